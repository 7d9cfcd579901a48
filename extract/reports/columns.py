"""Puts tables into reading order: powers set side by side, and chart lines whose cells run onto further lines."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile

from extract.parsing.flow import Flow, Row
from extract.parsing.vocabulary import Role, Vocabulary
from ingest.pages import Line

_Piece = tuple[Row, int, int]
# The pieces of a table that opens the rows, in reading order, and how many rows it has.
_Table = tuple[list[_Piece], int]

_CELL = re.compile(r"\S+(?: \S+)*")
_HEADING = re.compile(r"(?P<power>[A-Za-z-]{5,15}):?(?: \([^()]{2,40}\):?)?")
_ADJUSTMENT = re.compile(r"(?i)\(?(?:builds?|removes?|disbands?|even|out|no change)\b")
_RULED = re.compile(r"\|( [^|]*\|.* )\| *")
# Typists and OCR let a cell start a little left of its heading.
_SLACK = 3
_MOST_ROWS = 80
_MOST_CELL_LINES = 5


def unfolded(flow: Flow, words: Vocabulary) -> Flow:
    """The same text with the columns of such tables one after another."""
    pieces: list[_Piece] = []
    at, changed = 0, False
    while at < len(flow.rows):
        row = flow.rows[at]
        is_spaced = "  " in row.line.text or "\t" in row.line.text
        rows = flow.rows[at : at + _MOST_ROWS] if is_spaced else ()
        table = (_side_by_side(rows, words) or _wrapped_chart_line(rows, words)) if rows else None
        own, size = table or ([(row, 0, len(row.line.text))], 1)
        pieces += own
        at, changed = at + size, changed or table is not None
    return flow.rearranged(pieces) if changed else flow


def _side_by_side(rows: Sequence[Row], words: Vocabulary) -> _Table | None:
    """Columns headed by powers, perhaps with the press beside them. More powers may follow down each column."""
    heads = [cell.group() for cell in _CELL.finditer(rows[0].line.text)]
    powers = sum(_is_power(head, words) for head in heads)
    has_press = len(heads) > 1 and words.best(heads[-1], Role.ZONE, 0) == "press"
    if len(heads) < 2 or powers + has_press < len(heads):
        return None
    edges = _edges(rows[0])
    size = 1
    for at, row in enumerate(rows[1:], 1):
        cells = list(_CELL.finditer(row.line.text))
        # A blank line may part the headings from their orders. After that, only a power's heading goes on.
        is_after_gap = at > size > 1
        if cells and is_after_gap and not any(_is_power(cell.group(), words) for cell in cells):
            break
        heads_anew = (
            len(cells) > 1 and _edges(row) != edges[: len(cells)] and all(_is_power(c.group(), words) for c in cells)
        )
        if heads_anew or any(_straddles(row, cell, edges) for cell in cells):
            break
        size = at + 1 if cells else size
    return [piece for column in _columns(rows[:size], edges) for piece in column], size


def _wrapped_chart_line(rows: Sequence[Row], words: Vocabulary) -> _Table | None:
    """A power, its centres and its adjustments, where the lines below go on with those cells."""
    cells = [cell.group() for cell in _CELL.finditer(rows[0].line.text)]
    is_chart_line = len(cells) == 3 and _ADJUSTMENT.match(cells[2]) and _is_power(cells[0], words)
    if not is_chart_line or "\t" in rows[0].line.text:
        return None
    edges = _edges(rows[0])
    below = list(takewhile(_goes_on_within(edges), rows[1 : 1 + _MOST_CELL_LINES]))
    if not below:
        return None
    margin, *others = _columns([rows[0], *below], edges)
    # A number under the power's name counts its centres, so it follows them.
    return [*margin[:1], *others[0], *margin[1:], *others[1]], 1 + len(below)


def _goes_on_within(edges: list[int]) -> Callable[[Row], bool]:
    def goes_on(row: Row) -> bool:
        cells = list(_CELL.finditer(row.line.text))
        has_label = bool(re.search(r"[^\W\d]", row.line.text[: max(0, edges[1] - _SLACK)]))
        return bool(cells) and not has_label and not any(_straddles(row, cell, edges) for cell in cells)

    return goes_on


def _edges(row: Row) -> list[int]:
    return [_position(row, cell.start()) for cell in _CELL.finditer(row.line.text)]


def _column_at(row: Row, at: int, edges: list[int]) -> int:
    slack = 0 if "\t" in row.line.text else _SLACK
    return max(0, bisect_right(edges, _position(row, at) + slack) - 1)


def _straddles(row: Row, cell: re.Match[str], edges: list[int]) -> bool:
    """Whether text runs well into the next column, as no cell of the table does."""
    overlap = max(cell.start(), cell.end() - 4 * _SLACK)
    return _column_at(row, overlap, edges) > _column_at(row, cell.start(), edges)


def _columns(rows: Sequence[Row], edges: list[int]) -> list[list[_Piece]]:
    columns: list[list[_Piece]] = [[] for _ in edges]
    for row in rows:
        for cell in _CELL.finditer(row.line.text):
            columns[_column_at(row, cell.start(), edges)].append((row, *cell.span()))
    return columns


def unruled(flow: Flow) -> Flow:
    """The same text with tabs for the bars of a ruled table, since a bar may also be a misread letter."""
    return flow.with_lines([_without_bars(row.line) for row in flow.rows])


def _without_bars(line: Line) -> Line:
    ruled = _RULED.fullmatch(line.text)
    return replace(line, text=(" " + ruled[1].replace("|", "\t")).ljust(len(line.text))) if ruled else line


def _is_power(cell: str, words: Vocabulary) -> bool:
    heading = _HEADING.fullmatch(cell)
    return bool(heading and words.best(heading["power"], Role.POWER, 5))


def _position(row: Row, start: int) -> int:
    text = row.line.text
    return text.count("\t", 0, start) if "\t" in text else start
