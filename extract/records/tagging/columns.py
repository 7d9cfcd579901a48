"""A table's columns as evidence: where most cells of a column are one kind of field, the others are too."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from extract.records.tagging.fields import Field, overlapping
from extract.records.tagging.labels import Tag
from extract.records.tagging.passages import Passage
from extract.records.tagging.words import cues_in

_CELL = re.compile(r"[^\s|](?:[^\s|]| {1,2}(?=[^\s|]))*")
# A cell of these is one field from end to end.
_WHOLE_CELLS = (Tag.TITLE, Tag.PUBLISHER, Tag.NAME, Tag.GAME, Tag.PLACE)
_COLUMN_NAMES = {"zine", "editor", "game", "player", "need", "fee", "began", "signed", "rating", "score", "issue"}
_FEWEST_ROWS = 3
_CONFIDENCE = 0.85

Cell = tuple[int, int, str]


def with_columns(fields: Sequence[Field], passages: Sequence[Passage]) -> list[Field]:
    """The fields, with each cell of a table tagged as most of its column is, and none in a row of column names."""
    found = list(fields)
    for rows in _tables(passages):
        if _names_columns(rows[0]):
            names, *rows = rows
            found = [field for field in found if not names[0][0] <= field.start < names[-1][1]]
        for column in zip(*rows, strict=True):
            found = _as_one_kind(found, column)
    return sorted(found, key=lambda field: field.start)


def column_named(name: str, passages: Sequence[Passage]) -> Iterator[tuple[int, str]]:
    """The offset and the words of each cell in a column whose name fits a pattern."""
    for names, *rows in _tables(passages):
        for at, (_, _, text) in enumerate(names):
            if re.fullmatch(name, text):
                yield from ((row[at][0], row[at][2]) for row in rows)


def _tables(passages: Sequence[Passage]) -> Iterator[list[list[Cell]]]:
    """The rows with as many cells, within each run of lines that have several."""
    for is_a_table, run in groupby(map(_cells, passages), key=lambda cells: len(cells) > 1):
        rows = list(run)
        for width, count in Counter(map(len, rows)).items():
            if is_a_table and count >= _FEWEST_ROWS:
                yield [row for row in rows if len(row) == width]


def _cells(passage: Passage) -> list[Cell]:
    cells = () if "\n" in passage.text else _CELL.finditer(passage.text)
    return [(passage.start + cell.start(), passage.start + cell.end(), cell[0]) for cell in cells]


def _names_columns(row: list[Cell]) -> bool:
    named = sum(bool(cues_in(text) & _COLUMN_NAMES) and len(text.split()) < 3 for _, _, text in row)
    return named > 1 and not any(char.isdigit() for _, _, text in row for char in text)


def _as_one_kind(fields: list[Field], column: Sequence[Cell]) -> list[Field]:
    votes: Counter[Tag] = Counter()
    for start, end, text in column:
        votes.update(each.tag for each in overlapping(fields, start, end) if len(each.text) * 4 >= len(text) * 3)
    tag = max(_WHOLE_CELLS, key=votes.__getitem__)
    if votes[tag] < 2 or votes[tag] * 2 < len(column) or sum(count >= votes[tag] for count in votes.values()) > 1:
        return fields
    for start, end, text in column:
        inside = overlapping(fields, start, end)
        is_read = any(each.tag is tag for each in inside) and (len(inside) > 1 or inside[0].confidence > _CONFIDENCE)
        if not is_read and text[0].isalnum() and not text.islower():
            fields = [*(each for each in fields if each not in inside), Field(tag, start, end, text, _CONFIDENCE)]
    return fields
