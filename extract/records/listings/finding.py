"""Finds every list in an issue that its shape gives away."""

import re
from collections.abc import Sequence

from extract.parsing.vocabulary import vocabulary
from extract.records.listings.addresses import find_address_lists, find_series
from extract.records.listings.cells import Cell, is_terse, names_of
from extract.records.listings.directories import find_directories
from extract.records.listings.rankings import find_ranked_lines, find_ratings
from extract.records.listings.rows import Listing, apart
from extract.records.listings.surveys import find_surveys
from extract.records.listings.waiting_lists import find_waiting_lists
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.passages import Passage
from extract.records.tagging.sections import Stretch
from extract.reports.asides import has_order

_PASSED_OVER = (Kind.REPORT, Kind.PRESS)
_UNIT = re.compile(r"(?:^|[:;,)\t] *)(?:[AFaf]|Army|Fleet)[ (]", re.MULTILINE)
_REACH = 120


def find_listings(text: str, stretches: Sequence[Stretch]) -> list[Listing]:
    passages = [
        passage
        for stretch in stretches
        for passage, chances in zip(stretch.passages, stretch.chances, strict=True)
        if sum(chances[kind] for kind in _PASSED_OVER) < 0.99 or len(passage.text) < 80
        if not _is_of_a_report(passage)
    ]
    names = _names(passages)
    directories = list(find_directories(text, passages, names))
    # Entries that fill their lines may have been taken for one paragraph.
    lines = [line for passage in passages for line in _lines(passage)]
    if len(lines) > len(passages):
        directories += find_directories(text, lines, _names(lines))
    # Where readings overlap the one with most rows stands, and a row with a title counts twice.
    lists = [*directories, *find_address_lists(text, passages, names)]
    lists.sort(key=lambda listing: -sum(2 if row.first(Tag.TITLE) else 1 for row in listing.rows))
    in_prose = [
        *find_series(text, passages),
        *find_surveys(text, passages, names),
    ]
    return apart(
        [
            *lists,
            *in_prose,
            *find_waiting_lists(text, passages),
            *find_ratings(text, passages),
            *find_ranked_lines(passages),
        ]
    )


def _is_of_a_report(passage: Passage) -> bool:
    """A power, its player and its orders repeat as regularly as any directory's entries."""
    start = passage.text[:_REACH]
    return bool(_UNIT.search(start)) and has_order(start, vocabulary())


def _names(passages: Sequence[Passage]) -> list[Cell]:
    return [name for at, passage in enumerate(passages) for name in names_of(passage, at)]


def _lines(passage: Passage) -> list[Passage]:
    """The lines of a passage, unless it is prose."""
    if not is_terse(passage.text):
        return [passage]
    lines = re.finditer(r"[^\n]+", passage.text)
    return [Passage(passage.start + line.start(), line[0], passage.parted and not line.start()) for line in lines]
