"""Cuts a section's fields into entries, each about one zine or one publisher."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from extract.mastheads.titles import title_key
from extract.records.listings.cells import home_in, starts_in
from extract.records.listings.leads import is_a_heading, is_a_subheading
from extract.records.names import is_sure_name
from extract.records.places import is_place, whereabouts
from extract.records.tagged import HOLD_RECORDS, Break, Tagged
from extract.records.tagging.fields import Field
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.words import cues_in
from extract.records.values import date_in, name_of, title_of

_NEAR = 160
_LONGEST = 2500
_FEWEST_ALIKE = 3
_FAINT = 0.5
# A lone name that is less sure than this, inside an entry's passage, starts no entry.
_ASIDE = 0.75
_DOUBTFUL = 0.6
_MOST_WORDS = 4
_LISTS = (Kind.DIRECTORY, Kind.OPENINGS)
_LINKS = {"publish", "editor", "began", "zine", "open", "seat"}


@dataclass(frozen=True, slots=True)
class Entry:
    """Characters `start` to `end`, and the fields in them. `alike` counts the entries of its list with its shape.

    It `is_a_row` if its list's shape showed it, and not the tagger alone.
    """

    title: Field | None
    publisher: Field | None
    start: int = 0
    end: int = 0
    fields: tuple[Field, ...] = ()
    alike: int = 1
    is_a_row: bool = False

    @property
    def keys(self) -> list[Field]:
        return sorted(filter(None, (self.title, self.publisher)), key=lambda field: field.start)

    @property
    def shape(self) -> tuple[Tag, ...]:
        return tuple(field.tag for field in self.keys)

    @property
    def is_in_a_list(self) -> bool:
        return self.alike >= _FEWEST_ALIKE

    def first(self, tag: Tag) -> Field | None:
        return next((field for field in self.fields if field.tag is tag), None)


def find_entries(section: Tagged) -> list[Entry]:
    """Each publisher with the title beside them, and each title that stands at the head of something."""
    rows = [Entry(row.first(Tag.TITLE), row.first(Tag.PUBLISHER), is_a_row=True) for row in section.rows]
    rows = [row for row in rows if row.keys]
    keys = [field for field in section.fields if _is_key(field)]
    if section.forms and not rows:
        entries = list(_of_forms(section, keys))
    else:
        paired = _without_asides(section, _of_keys(section, keys, {key for row in rows for key in row.keys}))
        others = (entry for entry in paired if _stands_beside_rows(section, entry))
        entries = _bounded(section, sorted([*rows, *others], key=lambda entry: entry.keys[0].start))
        entries = _without_houses(entries)
        shapes = Counter(entry.shape for entry in entries)
        entries = [replace(entry, alike=shapes[entry.shape]) for entry in entries]
    return [_with_particulars(section, entry) for entry in entries] if section.kind in _LISTS else entries


def _of_keys(section: Tagged, keys: list[Field], taken: set[Field]) -> list[Entry]:
    free = [key for key in keys if key not in taken]
    paired = list(_paired(section, free, taken))
    if sum(len(entry.keys) == 2 for entry in paired) * 2 < len(paired):
        # Where entries seldom have both keys, a faint title is a stray word.
        return list(
            _paired(section, [key for key in free if key.tag is not Tag.TITLE or key.confidence > _FAINT], taken)
        )
    return paired


def _without_houses(entries: list[Entry]) -> list[Entry]:
    """In a list that gives no titles, the words between a name and its address are a college or a house."""
    untitled = sum(not entry.title and bool(entry.first(Tag.PLACE)) for entry in entries)
    if untitled < _FEWEST_ALIKE * (len(entries) - untitled):
        return entries
    is_a_house = (entry.shape == (Tag.PUBLISHER, Tag.TITLE) and not entry.is_a_row for entry in entries)
    return [replace(entry, title=None) if house else entry for entry, house in zip(entries, is_a_house, strict=True)]


def _stands_beside_rows(section: Tagged, entry: Entry) -> bool:
    """Inside a row, a lone name or title is only mentioned, unless it starts a paragraph."""
    is_inside = any(row.start <= entry.keys[0].start < row.end for row in section.rows)
    is_whole = len(entry.keys) == 2 and all(
        section.leads(entry.keys[0], Break.CLAUSE) and key.confidence > _FAINT for key in entry.keys
    )
    return not is_inside or is_whole or section.leads(entry.keys[0], Break.PARAGRAPH)


def _with_particulars(section: Tagged, entry: Entry) -> Entry:
    """The entry, with the home and the date that can be told by their form, where the tagger's fall short."""
    text, fields = section.flow.text, entry.fields
    if not (entry.publisher and (entry.title or entry.is_a_row)):
        return entry
    home = home_in(text, section.stretch.passages, entry.start, min(entry.end, entry.keys[-1].end + _NEAR), entry.keys)
    is_only_a_town = home and is_place(home.text) and not is_place(home.text, cities=False)
    home = home if _has_a_country(home) and not is_only_a_town else _subheading(section, entry) or home
    is_near = home and (entry.is_a_row or section.small_words(entry.publisher.end, home.start) < 3)
    if home and is_near and (entry.is_a_row or not _has_a_country(entry.first(Tag.PLACE))):
        fields = (home, *(field for field in fields if field.tag is not Tag.PLACE))
    dates = starts_in(text, entry.start, entry.end, [*entry.keys, *filter(None, [home])])
    has_a_month = any(date_in(field.text).month for field in fields if field.tag is Tag.DATE)
    if dates and (entry.is_a_row or (entry.is_in_a_list and not has_a_month)):
        fields = (*dates, *(field for field in fields if field.tag is not Tag.DATE))
    return replace(entry, fields=fields)


def _has_a_country(place: Field | None) -> bool:
    return bool(place and whereabouts(place.text).country)


def _subheading(section: Tagged, entry: Entry) -> Field | None:
    """The country or the region that an entry is listed under."""
    above = [passage for passage in section.stretch.passages if passage.start < entry.start and is_a_heading(passage)]
    places = (passage for passage in above[-1:] if is_a_subheading(passage) and is_place(passage.text))
    return next((Field(Tag.PLACE, each.start, each.end, each.text.strip(), 1) for each in places), None)


def _of_forms(section: Tagged, keys: list[Field]) -> Iterator[Entry]:
    """An entry for each form. Its title comes before the publisher or just after, and may be a picture that is lost."""
    for form in section.forms:
        own = [key for key in keys if form.start <= key.start < form.end]
        named = [key for key in own if key.tag is Tag.PUBLISHER]
        homes = [field.start for field in section.of(Tag.PLACE) if form.start <= field.start < form.end]
        publisher = next(iter([key for key in named if homes and key.start < homes[0]][-1:] or named), None)
        reach = publisher.end + _NEAR // 4 if publisher else form.start + _NEAR // 4
        titles = [key for key in own if key.tag is Tag.TITLE and key.start < reach]
        above = [key for key in titles if publisher and key.start < publisher.start]
        fields = tuple(field for field in section.fields if form.start <= field.start < form.end)
        if publisher or titles:
            yield Entry(
                next(iter(above[-1:] or titles), None), publisher, form.start, form.end, fields, len(section.forms)
            )


def _is_key(field: Field) -> bool:
    if field.tag is Tag.TITLE:
        return bool(title_of(field))
    return field.tag is Tag.PUBLISHER and bool(name_of(field))


def _paired(section: Tagged, keys: list[Field], taken: set[Field]) -> Iterator[Entry]:
    """Join the closest neighbours first. Between equals, the order that the list usually has decides."""
    pairs = [(one, other) for one, other in pairwise(keys) if one.tag is not other.tag and _fit(section, one, other)]
    pairs = [pair for pair in pairs if not any(pair[0].start < key.start < pair[1].start for key in taken)]
    usual = keys[0].tag if keys else None
    mates: dict[Field, Field] = {}
    for one, other in sorted(pairs, key=lambda pair: (_closeness(section, *pair), pair[0].tag is not usual)):
        if one not in mates and other not in mates:
            mates[one], mates[other] = other, one
    for key in keys:
        mate = mates.get(key)
        if not mate or key.start < mate.start:
            yield Entry(key, mate) if key.tag is Tag.TITLE else Entry(mate, key)


def _closeness(section: Tagged, one: Field, other: Field) -> Break:
    """A title that is a line to itself heads what follows, however far below."""
    start, end = section.unit(one, Break.LINE)
    heads = one.tag is Tag.TITLE and end - start < len(one.text) + 15
    return min(section.between(one, other), Break.LINE if heads else Break.PARAGRAPH)


def _fit(section: Tagged, one: Field, other: Field) -> bool:
    """Whether two keys are close enough to be one entry's. The title that heads a review reaches to its end."""
    between = section.between(one, other)
    if section.flow.text[one.end : other.start] == " to ":
        return False  # A dateline.
    if (
        one.tag is Tag.TITLE
        and other.confidence < _DOUBTFUL
        and section.small_words(one.end, other.start) > _MOST_WORDS
    ):
        return False
    heads_a_review = section.kind in HOLD_RECORDS and one.tag is Tag.TITLE and section.leads(one)
    if between < Break.LINE and heads_a_review and _is_credited(other):
        return True
    if other.start - one.end > _NEAR or _closeness(section, one, other) is Break.PARAGRAPH:
        return False
    words = section.small_words(one.end, other.start)
    if between < Break.SENTENCE:
        return words <= _MOST_WORDS or (words <= 2 * _MOST_WORDS and bool(section.cues(one.end, other.start) & _LINKS))
    return section.kind in HOLD_RECORDS and words <= _MOST_WORDS + 3 * section.leads(one)


def _is_credited(publisher: Field) -> bool:
    """Whether a name that is far down a review is surely the editor's."""
    return publisher.confidence >= 0.9 and is_sure_name(publisher.text)


def _without_asides(section: Tagged, entries: list[Entry]) -> list[Entry]:
    """Without the lone titles that a review names in passing, and its own title when that comes again."""
    if section.kind not in HOLD_RECORDS:
        return entries
    kept: list[Entry] = []
    for entry in entries:
        last = kept[-1] if kept else None
        same_passage = last and section.between(last.keys[-1], entry.keys[0]) < Break.LINE
        if last and last.title and same_passage and _same_title(last, entry):
            kept[-1] = Entry(last.title, last.publisher or entry.publisher)
        elif (
            last and same_passage and not (entry.title or last.publisher) and _fit(section, last.keys[0], entry.keys[0])
        ):
            kept[-1] = Entry(last.title, entry.publisher)
        elif last and same_passage and not entry.title and entry.keys[0].confidence < _ASIDE:
            continue
        elif (
            entry.publisher
            or not last
            or section.leads(entry.keys[0])
            or not (same_passage or (last.publisher and not _is_numbered(section, entry)))
        ):
            kept.append(entry)
    return kept


def _is_numbered(section: Tagged, entry: Entry) -> bool:
    """Whether an issue's number follows a title in its sentence, as in a review."""
    _, end = section.unit(entry.keys[0], Break.SENTENCE)
    return any(entry.keys[0].end <= issue.start < end for issue in section.of(Tag.ISSUE))


def _same_title(one: Entry, other: Entry) -> bool:
    return bool(one.title and other.title and title_key(one.title.text) == title_key(other.title.text))


def _asides_below(section: Tagged, start: int, end: int) -> Iterator[int]:
    """Where a footnote starts, or a line that heads the next entries."""
    for passage in section.stretch.passages:
        is_a_footnote = re.match(r"\s*[*†¹²³]\S", passage.text)
        heads_others = passage.parted and is_a_subheading(passage) and not re.search("[a-z]", passage.text)
        sorts_others = is_a_heading(passage) and len(passage.text) < 30 and cues_in(passage.text) >= {"zine", "folded"}
        if start < passage.start < end and (is_a_footnote or heads_others or sorts_others):
            yield passage.start


def _bounded(section: Tagged, entries: list[Entry]) -> list[Entry]:
    """Each entry runs from the last of the strongest breaks before it to where the next begins."""
    starts = []
    for last, entry in zip([None, *entries], entries, strict=False):
        first = entry.keys[0]
        breaks = section.breaks_in(last.keys[-1].end - 1 if last else -1, first.start)
        start = max(breaks, key=lambda found: (min(found[1], Break.LINE), found[0]))[0] if breaks else first.start
        start = next((row.start for row in section.rows if first in row.fields), start)
        in_prose = section.kind not in HOLD_RECORDS
        starts.append(max(start, section.unit(first, Break.SENTENCE)[0]) if in_prose else start)
    bounded = []
    for entry, start, limit in zip(entries, starts, [*starts[1:], section.stretch.end], strict=False):
        end = min(limit, start + _LONGEST, *_asides_below(section, entry.keys[-1].end, limit))
        if section.kind not in HOLD_RECORDS:
            end = min(end, section.unit(entry.keys[-1], Break.SENTENCE)[1])
        fields = tuple(field for field in section.fields if start <= field.start < end)
        bounded.append(replace(entry, start=start, end=end, fields=fields))
    return bounded
