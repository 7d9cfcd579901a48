"""Reports that set the powers side by side, each over a column of its orders."""

import re
from bisect import bisect_right

from extract.parsing.flow import Flow, Row
from extract.parsing.vocabulary import Role, Vocabulary

_CELL = re.compile(r"\S+(?: \S+)*")
_HEADING = re.compile(r"(?P<power>[A-Za-z-]{5,15}):?(?: \([^()]{2,40}\):?)?")
_RULED = re.compile(r"\|( [^|]*\|.* )\| *")
# Typists and OCR let a cell start a little left of its heading.
_SLACK = 3


def unfolded(flow: Flow, words: Vocabulary) -> Flow:
    """The same text with such columns one after another."""
    pieces: list[tuple[Row, int, int]] = []
    columns: list[list[tuple[Row, int, int]]] = []
    edges: list[int] = []
    for row in flow.rows:
        cells = list(_CELL.finditer(row.line.text))
        heads = len(cells) >= 2 and all(_is_power(cell.group(), words) for cell in cells)
        # A blank line may part the headings from their orders, but ends the columns after that.
        if heads or (not cells and any(len(column) > 1 for column in columns)):
            pieces += [piece for column in columns for piece in column]
            edges = [_position(row, cell.start()) for cell in cells]
            columns = [[] for _ in edges]
        for cell in cells if columns else ():
            slack = 0 if "\t" in row.line.text else _SLACK
            columns[max(0, bisect_right(edges, _position(row, cell.start()) + slack) - 1)].append((row, *cell.span()))
        if not columns:
            pieces.append((row, 0, len(row.line.text)))
    pieces += [piece for column in columns for piece in column]
    return flow if all(end - start == len(row.line.text) for row, start, end in pieces) else flow.rearranged(pieces)


def unruled(flow: Flow) -> Flow:
    """The same text with tabs for the bars of a ruled table, since a bar may also be a misread letter."""
    return flow.retyped(_without_bars) if any(_RULED.fullmatch(row.line.text) for row in flow.rows) else flow


def _without_bars(text: str) -> str:
    ruled = _RULED.fullmatch(text)
    return (" " + ruled[1].replace("|", "\t")).ljust(len(text)) if ruled else text


def _is_power(cell: str, words: Vocabulary) -> bool:
    heading = _HEADING.fullmatch(cell)
    return bool(heading and words.best(heading["power"], Role.POWER, 5))


def _position(row: Row, start: int) -> int:
    text = row.line.text
    return text.count("\t", 0, start) if "\t" in text else start
