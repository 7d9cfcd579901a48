"""Surveys in prose: sentence after sentence, each with a person, a title and the date on which it began."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from extract.records.listings.cells import Cell, is_surely_a_name, is_wording, phrases_of, places_of
from extract.records.listings.leads import lead_of
from extract.records.listings.rows import Listing, Row, field
from extract.records.names import is_given
from extract.records.places import is_place
from extract.records.tagging.fields import Field
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.passages import Passage
from extract.records.tagging.tokens import is_function_word
from extract.records.tagging.words import cues_in
from extract.records.values import YEAR, date_in, dates_in
from extract.records.words import sentences

_CLAUSE_END = re.compile(r";\s(?![^()]*\))|[,)]\s(?:and|while|but|whereas)\s|\),\s|\sand\s(?![^()]*\))")
_IN_A_TOWN = re.compile(r"(?:\b(?:[Ii]n|[Oo]f|[Ff]rom|[Aa]t)\s|,\s|\()\Z")
_OF_OTHER_THINGS = {"arts", "sport", "convention", "award", "poll", "body", "power", "won", "folded"}
_STARTED = re.compile(r"\s(?:started|launched|founded|publishes|edits|runs|of\s[A-Z]|has\s(?:run|edited|published))")


def find_surveys(text: str, passages: Sequence[Passage], names: Sequence[Cell]) -> Iterator[Listing]:
    """`names` is everything in the passages that is shaped like a name."""
    runs: list[list[tuple[int, Row]]] = []
    for at, group in groupby(names, key=lambda name: name.at):
        if re.search(YEAR, passages[at].text):
            for row in _rows(text, passages[at], at, list(group)):
                runs.append([*runs.pop(), (at, row)] if runs and at - runs[-1][-1][0] < 3 else [(at, row)])
    for run in runs:
        rows = [row for _, row in run]
        lead = lead_of(passages, rows[0].start, run[0][0])
        dates = [date_in(date.text) for row in rows if (date := row.first(Tag.DATE))]
        cues = [cues_in(text[row.start : row.end]) for row in rows]
        is_of_zines = lead.speaks_of_zines or any(each & {"zine", "publish", "editor"} for each in cues)
        is_of_starts = any(each & {"began", "publish"} for each in cues) and any(date.month for date in dates)
        if (len(dates) > 1 or len(rows) > 2) and is_of_zines and is_of_starts and not lead.is_of_other_things:
            yield Listing(Kind.DIRECTORY, passages[run[0][0]].start, tuple(rows))


def _rows(text: str, passage: Passage, at: int, names: list[Cell]) -> Iterator[Row]:
    people = [name for name in names if is_surely_a_name(name) or _acts_as_a_person(name)]
    for start, end in _clauses(text, passage, people):
        own = [name for name in people if start <= name.start < end]
        own = [name for name in own if is_surely_a_name(name)] or own
        if len(own) != 1 or cues_in(text[start:end]) & _OF_OTHER_THINGS:
            continue
        publisher = own[0].tagged(Tag.PUBLISHER)
        dates = [field(Tag.DATE, date.start(), date[0]) for date in dates_in(text, start, end) if date_in(date[0]).year]
        places = [place.tagged(Tag.PLACE) for place in places_of(passage, at) if not place.overlaps(publisher)]
        phrases = [cell for cell in phrases_of(passage, at, [publisher, *dates, *places]) if start <= cell.start < end]
        title = _title(phrases, publisher)
        if title and (dates or _is_linked(text, title, own[0])):
            yield Row(start, end, (publisher, title.tagged(Tag.TITLE), *dates[:1]))


def _acts_as_a_person(name: Cell) -> bool:
    """For a name whose given name is not known."""
    is_an_agent = re.search(r"\b(?:by|which)\s\Z", name.before) or _STARTED.match(name.after)
    return bool(is_an_agent) and not is_place(name.text)


def _is_linked(text: str, title: Cell, name: Cell) -> bool:
    first, last = sorted((title, name), key=lambda cell: cell.start)
    between = text[first.end : last.start]
    is_owned = re.fullmatch(r"['’]s?\s|,?\s(?:comes\s)?from\s", between)
    return bool(is_owned or (len(between) < 40 and cues_in(between) & {"publish", "editor", "zine"}))


def _clauses(text: str, passage: Passage, names: list[Cell]) -> Iterator[tuple[int, int]]:
    """The sentences, each cut at the strongest break between any two people in it."""
    for offset, sentence in sentences(passage.text):
        start, end = passage.start + offset, passage.start + offset + len(sentence)
        cuts = []
        for one, other in pairwise(name for name in names if start <= name.start < end):
            breaks = list(_CLAUSE_END.finditer(text, one.end, other.start))
            cuts += [found.end() for found in sorted(breaks, key=lambda found: found[0][0].isspace())[:1]]
        yield from pairwise([start, *cuts, end])


def _title(phrases: list[Cell], publisher: Field) -> Cell | None:
    """The only phrase that is left. One after `in` or `of` is a town, unless there is no other."""
    left = [
        cell for cell in phrases if not (is_wording(cell.text) or is_function_word(cell.text) or is_given(cell.text))
    ]
    if len(left) > 1:
        left = [
            cell
            for cell in left
            if not _IN_A_TOWN.search(cell.before) or re.search(r"(?:issue|editor) of\s\Z", cell.before)
        ]
    if len(left) > 1:
        left = [cell for cell in left if not (" " not in cell.text and re.search(r"(?:^|[.!?]\s+)\Z", cell.before))]
    return left[0] if len(left) == 1 and abs(left[0].start - publisher.start) < 160 else None
