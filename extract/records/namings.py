"""Titles that an issue gives as zines', whether in a directory, a review or a letter."""

import re
from collections.abc import Iterator, Sequence

from extract.mastheads.titles import title_key
from extract.records.entries import Entry
from extract.records.kinds import BELIEVED, Naming, Renaming
from extract.records.listings.cells import PHRASE
from extract.records.names import is_title
from extract.records.places import is_place
from extract.records.publishers import heading_of
from extract.records.support import UNSUPPORTED, confidence_of, is_called_a_zine, is_credited
from extract.records.tagged import Break, Tagged
from extract.records.tagging.fields import Field
from extract.records.tagging.labels import Kind, Tag
from extract.records.values import issues_of, name_of, title_of
from extract.records.words import one_line

_RENAMED = re.compile(rf"(?P<old>{PHRASE.pattern})\shas\sbeen\sre(?:named|titled)\s(?P<new>{PHRASE.pattern})")
_ABBREVIATION = re.compile(r" \(([A-Z][A-Za-z&]{1,6})\)")


def find_namings(section: Tagged, entries: Sequence[Entry]) -> Iterator[Naming]:
    """The placings of a poll name their zines themselves, and a masthead names a zine that is held."""
    if section.kind in (Kind.POLL, Kind.ADDRESSES):
        entries = [entry for entry in entries if entry.title and is_called_a_zine(section, entry.title)]
    for entry in entries:
        if entry.title and (section.kind is not Kind.MASTHEAD or entry.first(Tag.HOST)):
            yield _of_entry(section, entry, entry.title)
    if section.kind not in (Kind.MASTHEAD, Kind.POLL, Kind.ADDRESSES):
        heads = {entry.title for entry in entries}
        for field in section.of(Tag.TITLE, Tag.HOST):
            if field not in heads and (title := title_of(field)):
                unseen = _is_unseen(section, field)
                confidence = _of_title(section, field, unseen or _is_a_host(section, field))
                yield Naming(title, section.source(field), unseen=unseen, confidence=confidence)


def _is_a_host(section: Tagged, title: Field) -> bool:
    """A zine may be said to be in a town or in a format, but a subzine is in its host."""
    before = section.flow.text[section.unit(title, Break.SENTENCE)[0] : title.start]
    is_said = re.search(r"(?i)sub-?\w?zine|carried|appears|host|parent", before)
    return title.tag is Tag.HOST and bool(is_said) and not is_place(title.text)


def _of_title(section: Tagged, title: Field, is_borne_out: bool) -> float:
    """The confidence in a title by itself. Among forms, everything that is said is about zines."""
    if is_called_a_zine(section, title):
        return round(1 - (1 - title.confidence) / 3, 2)
    return round(title.confidence * (1 if is_borne_out else 0.7 if section.forms else UNSUPPORTED), 2)


def _of_entry(section: Tagged, entry: Entry, title: Field) -> Naming:
    issue = entry.first(Tag.ISSUE)
    is_reviewed = (
        section.kind is Kind.DIRECTORY
        and issue
        and (section.leads(entry.keys[0]) or section.between(title, issue) < Break.SENTENCE)
    )
    numbers = issues_of(issue) if issue and (is_reviewed or _adjoins(issue, title)) else ()
    as_entry = confidence_of(section, entry) if section.kind is not Kind.OPENINGS or entry.first(Tag.PLACE) else 0
    under_folds = section.kind is Kind.DIRECTORY and heading_of(section, entry).active is False
    unseen, host = _is_unseen(section, title), entry.first(Tag.HOST)
    return Naming(
        title_of(title) or "",
        section.source(title),
        editor=name_of(entry.publisher) if as_entry >= BELIEVED and is_credited(section, entry) else None,
        number=numbers[0] if numbers else None,
        host=title_of(host) if host and _is_a_host(section, host) else None,
        abbreviation=_abbreviation(section, title),
        folded=not unseen and (under_folds or bool(entry.first(Tag.FOLDED))),
        unseen=unseen,
        confidence=max(as_entry, _of_title(section, title, unseen)),
    )


def _adjoins(number: Field, title: Field) -> bool:
    return max(number.start - title.end, title.start - number.end) < 12


def _abbreviation(section: Tagged, title: Field) -> str | None:
    """Letters in brackets after a title, if they are taken from it in order."""
    found = _ABBREVIATION.match(section.flow.text, title.end)
    letters = iter(title.text.lower())
    return found[1] if found and found[1][-1].isupper() and all(each in letters for each in found[1].lower()) else None


def _is_unseen(section: Tagged, title: Field) -> bool:
    """Whether the title's own sentence doubts it, or a sentence that leads into a list of bare titles."""
    for doubt in section.of(Tag.UNSEEN):
        between = [field for field in section.fields if doubt.start < field.start < title.start]
        bare = all(field.tag in (Tag.TITLE, Tag.ISSUE) for field in between)
        leads_in = doubt.start < title.start and bare and title.start - doubt.end < 60 * (len(between) + 1)
        if leads_in or section.between(doubt, title) < Break.SENTENCE:
            return True
    return False


def find_renamings(section: Tagged, entries: Sequence[Entry]) -> Iterator[Renaming]:
    for said in _RENAMED.finditer(section.flow.text, section.stretch.start, section.stretch.end):
        if is_title(said["old"]) and is_title(said["new"]) and not section.of(Tag.FORMER):
            yield Renaming(one_line(said["new"]), one_line(said["old"]), section.flow.source(*said.span("old")))
    for entry in entries:
        former, zine = entry.first(Tag.FORMER), title_of(entry.title)
        sure = former and former.confidence > 0.8 and confidence_of(section, entry) > 0.7
        if former and sure and zine and (title := title_of(former)) and title_key(title) != title_key(zine):
            yield Renaming(zine, title, section.source(former))
