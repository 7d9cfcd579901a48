"""Cuts a section's fields into entries, each about one zine or one publisher."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from extract.mastheads.titles import title_key
from extract.records.names import is_sure_name
from extract.records.tagged import HOLD_RECORDS, Break, Tagged
from extract.records.tagging.fields import Field
from extract.records.tagging.labels import Tag
from extract.records.values import name_of, title_of

_NEAR = 160
_LONGEST = 2500
_FEWEST_ALIKE = 3
_FAINT = 0.5
_MOST_WORDS = 4
_LINKS = {"publish", "editor", "began", "zine", "open", "seat"}


@dataclass(frozen=True, slots=True)
class Entry:
    """Characters `start` to `end`, and the fields in them. `alike` counts the entries of its list with its shape."""

    title: Field | None
    publisher: Field | None
    start: int = 0
    end: int = 0
    fields: tuple[Field, ...] = ()
    alike: int = 1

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
    keys = [field for field in section.fields if _is_key(field)]
    if section.forms:
        return list(_of_forms(section, keys))
    paired = list(_paired(section, keys))
    if sum(len(entry.keys) == 2 for entry in paired) * 2 < len(paired):
        # Where entries seldom have both keys, a faint title is a stray word.
        paired = list(_paired(section, [key for key in keys if key.tag is not Tag.TITLE or key.confidence > _FAINT]))
    entries = _bounded(section, _without_asides(section, paired))
    shapes = Counter(entry.shape for entry in entries)
    return [replace(entry, alike=shapes[entry.shape]) for entry in entries]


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


def _paired(section: Tagged, keys: list[Field]) -> Iterator[Entry]:
    """Join the closest neighbours first. Between equals, the order that the list usually has decides."""
    pairs = [(one, other) for one, other in pairwise(keys) if one.tag is not other.tag and _fit(section, one, other)]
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
        elif entry.publisher or not last or section.leads(entry.keys[0]) or not (same_passage or last.publisher):
            kept.append(entry)
    return kept


def _same_title(one: Entry, other: Entry) -> bool:
    return bool(one.title and other.title and title_key(one.title.text) == title_key(other.title.text))


def _bounded(section: Tagged, entries: list[Entry]) -> list[Entry]:
    """Each entry runs from the last of the strongest breaks before it to where the next begins."""
    starts = []
    for last, entry in zip([None, *entries], entries, strict=False):
        first = entry.keys[0]
        breaks = section.breaks_in(last.keys[-1].end - 1 if last else -1, first.start)
        start = max(breaks, key=lambda found: (min(found[1], Break.LINE), found[0]))[0] if breaks else first.start
        in_prose = section.kind not in HOLD_RECORDS
        starts.append(max(start, section.unit(first, Break.SENTENCE)[0]) if in_prose else start)
    bounded = []
    for entry, start, limit in zip(entries, starts, [*starts[1:], section.stretch.end], strict=False):
        end = min(limit, start + _LONGEST)
        if section.kind not in HOLD_RECORDS:
            end = min(end, section.unit(entry.keys[-1], Break.SENTENCE)[1])
        fields = tuple(field for field in section.fields if start <= field.start < end)
        bounded.append(replace(entry, start=start, end=end, fields=fields))
    return bounded
