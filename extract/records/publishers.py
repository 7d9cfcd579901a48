"""Publishers, from the entries of directories and surveys, and from sentences that say who publishes what."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from extract.contacts import mask_contacts
from extract.game_ids import find_ids
from extract.records.entries import Entry
from extract.records.kinds import Publisher, Unread
from extract.records.places import Whereabouts, has_address, whereabouts
from extract.records.support import UNSUPPORTED, confidence_of, is_credited, is_listed, is_offered
from extract.records.tagged import Break, Tagged
from extract.records.tagging.fields import Field
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.passages import Passage
from extract.records.tagging.words import cues_in
from extract.records.values import YEAR, Date, date_in, issues_of, name_of, title_of, words_of
from extract.records.words import one_line

_FOOTNOTE = r"[¹²³⁴⁵⁶⁷⁸⁹⁰]+|[*†‡]+|\[\d{1,2}\]|\^\d{1,2}| ?\([a-z\d]\)"
_YEAR_HEADING = re.compile(rf"\W*(?:[A-Z][a-z]+ (?:in|of) )?({YEAR})(?:\W*$|:)")
_PARTICULARS = (Tag.PLACE, Tag.DATE, Tag.ISSUE, Tag.SUB)
_LONGEST_HEADING = 60


@dataclass(frozen=True, slots=True)
class Heading:
    """What the headings above an entry say of it."""

    year: int | None = None
    active: bool | None = None


def find_publishers(section: Tagged, entries: Sequence[Entry]) -> Iterator[Publisher]:
    homes: dict[str | None, tuple[str | None, str | None]] = {}
    for entry in entries:
        if entry.publisher and (section.forms or _is_registered(section, entry, entries)):
            publisher = _publisher(section, entry, heading_of(section, entry))
            if not publisher.country and "address above" in section.flow.text[entry.start : entry.end].lower():
                place, country = homes.get(publisher.name, (None, None))
                publisher = replace(publisher, place=place, country=country)
            homes.setdefault(publisher.name, (publisher.place, publisher.country))
            yield publisher


def _is_registered(section: Tagged, entry: Entry, entries: Sequence[Entry]) -> bool:
    """Whether an entry belongs in the list of publishers. A remark in passing only names a zine and its editor."""
    if section.kind in (Kind.MASTHEAD, Kind.POLL, Kind.ADDRESSES) or is_offered(section, entry):
        return False
    if entry.is_a_row:
        return True
    has_a_home = bool(entry.first(Tag.PLACE))
    if not entry.title:
        # A survey may give no titles, but in a list that does, a name alone is someone who is only mentioned.
        return section.kind is Kind.DIRECTORY and has_a_home and entry.is_in_a_list and entry.alike * 2 > len(entries)
    has_particulars = any(each.tag in _PARTICULARS and each.confidence > 0.3 for each in entry.fields)
    is_one_of_many = entry.is_in_a_list and (has_particulars or section.small_words(entry.start, entry.end) < 8)
    if is_listed(section, entry) and (section.leads(entry.keys[0], Break.CLAUSE) or is_one_of_many):
        return section.kind is Kind.DIRECTORY or not entry.first(Tag.OPEN) or has_a_home
    start, end = section.unit(entry.keys[0], Break.LINE)
    beside = [other for other in entries if start <= other.start < end and len(other.keys) == 2]
    is_in_a_survey = len(beside) > 1 and any(
        date_in(each.text).month for each in section.of(Tag.DATE) if start <= each.start < end
    )
    first, last = entry.keys
    is_an_editor = "editor" in section.cues(max(start, first.start - 15), last.start)
    return has_a_home or is_in_a_survey or is_an_editor


def _publisher(section: Tagged, entry: Entry, heading: Heading) -> Publisher:
    text = section.flow.text[entry.start : entry.end]
    home, last_issue = home_of(section, entry), issues_of(entry.first(Tag.ISSUE))
    publisher = Publisher(
        name_of(entry.publisher),
        title_of(entry.title),
        section.source(entry.keys[0]),
        home.place,
        home.country,
        year=heading.year,
        active=False if entry.first(Tag.FOLDED) else heading.active,
        games=_games(text) if section.kind is Kind.DIRECTORY else (),
        subscription=words_of(entry.first(Tag.SUB)),
        game_fee=words_of(entry.first(Tag.FEE)),
        on_hand=issues_of(entry.first(Tag.HELD)),
        last_issue=last_issue[0] if last_issue else None,
        confidence=round(confidence_of(section, entry) * (1 if is_credited(section, entry) else UNSUPPORTED), 2),
    )
    return _with_start(publisher, section, entry)


def _with_start(publisher: Publisher, section: Tagged, entry: Entry) -> Publisher:
    # Far down a review, a date is of some game or event.
    fields = [field for field in _dates(section, entry) if entry.is_a_row or _is_of_the_start(section, entry, field)]
    if not fields:
        return publisher
    text, field, date = section.flow.text, fields[0], date_in(fields[0].text)
    apart = date_in(fields[1].text) if fields[1:] else Date()
    if bool(date.year) != bool(apart.year) and bool(date.month) != bool(apart.month):
        date = Date(date.year or apart.year, date.month or apart.month, date.day or apart.day)
    mark = re.compile(_FOOTNOTE).match(text, field.end)
    note = mark and re.compile(rf"(?m)^ *{re.escape(mark[0].strip())}(?![¹²³⁴-⁹⁰])(.+(?:, *\n.+)?)").search(
        text, field.end
    )
    return replace(
        publisher,
        year=date.year or publisher.year,
        month=date.month,
        day=date.day,
        had_break=bool(mark),
        footnote=mask_contacts(one_line(note[1])) if note else None,
    )


def _is_of_the_start(section: Tagged, entry: Entry, date: Field) -> bool:
    before = section.cues(max(entry.start, date.start - 50), date.start)
    if re.search(r", I [a-z]", section.flow.text[entry.keys[-1].end : date.start]):
        return False
    is_near = section.small_words(entry.keys[-1].end, date.start) < 4
    return is_near or ("game" not in before and section.small_words(entry.keys[-1].end, date.start) < 15)


def _dates(section: Tagged, entry: Entry) -> list[Field]:
    """An entry's dates, without the heading over the next entries. In a list, an untagged one may lead."""
    text, key = section.flow.text, entry.keys[0]
    dates = [field for field in entry.fields if field.tag is Tag.DATE and date_in(field.text) != Date()]
    below = [field for field in dates if field.start > key.start and section.between(key, field) >= Break.LINE]
    headings = [field for field in below if _YEAR_HEADING.match(section.flow.row_at(field.start).line.text)]
    own = [field for field in dates if field not in headings]
    lead = text[entry.start : key.start].strip()
    if not own and entry.is_in_a_list and len(lead) < 20 and date_in(lead).month:
        return [Field(Tag.DATE, entry.start, entry.start + len(lead), lead, key.confidence)]
    return own


def home_of(section: Tagged, entry: Entry) -> Whereabouts:
    """The town and country in the entry's first address, which the tagger may have cut short or in pieces."""
    text = section.flow.text
    places = [field for field in entry.fields if field.tag is Tag.PLACE]
    start = places[0].start if places else entry.keys[-1].end
    tagged = max((field.end for field in places if field.start - start < 120), default=start)
    others = (field.start for field in entry.fields if field.start >= tagged and field.tag is not Tag.PLACE)
    clause = section.unit(places[0] if places else entry.keys[-1], Break.CLAUSE)[1]
    reach = max(tagged, min(clause, next(others, entry.end), tagged + 40))
    ends = (tagged, reach) if places or not section.small_words(start, reach) else ()
    homes = (whereabouts(re.sub(r"\n +", " ", text[start:end])) for end in ends)
    return next((home for home in homes if home.country), Whereabouts())


def _games(text: str) -> tuple[str, ...]:
    """The games in an entry, without the former numbers that are given in brackets."""
    own = re.sub(r"(?<=\w) \([^()]*\)", "", text) if text.count("(") > 1 else text
    return tuple(dict.fromkeys(game.id for game in find_ids(mask_contacts(one_line(own)))))


def heading_of(section: Tagged, entry: Entry) -> Heading:
    heading = Heading()
    for passage in section.stretch.passages:
        if passage.start > entry.start:
            break
        if year := _YEAR_HEADING.match(passage.text):
            heading = replace(heading, year=int(year[1]))
        elif _is_heading(section, passage):
            cues = cues_in(passage.text.partition(":")[0])
            if cues & {"folded", "active", "zine"}:
                heading = Heading(None, False if "folded" in cues else "active" in cues or None)
    return heading


def _is_heading(section: Tagged, passage: Passage) -> bool:
    """Whether a passage is short and has no entry, or starts with a few words before a colon and then has several."""
    head, colon, rest = passage.text.partition(":")
    keys = [field for field in section.of(Tag.TITLE, Tag.PUBLISHER) if passage.start <= field.start < passage.end]
    if len(head) > _LONGEST_HEADING or any(key.start < passage.start + len(head) for key in keys):
        return False
    return len(keys) > 2 if colon and rest.strip() else passage.parted and not head.rstrip().endswith(".")


def unread_entries(section: Tagged, entries: Sequence[Entry]) -> Iterator[Unread]:
    """The numbered lines of a directory that have an address, and gave no entry."""
    if section.kind is not Kind.DIRECTORY or not any(entry.is_in_a_list for entry in entries):
        return
    for passage in section.stretch.passages:
        read = any(passage.start <= entry.keys[0].start < passage.end for entry in entries)
        if not read and re.match(r"\s*\d{1,3}\.\s", passage.text) and has_address(passage.text):
            text = mask_contacts(one_line(passage.text))[:200]
            yield Unread("publisher", text, section.flow.source(passage.start, passage.end))
