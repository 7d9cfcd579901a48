"""Tables with a row of column names, whether ruled, tabbed or spaced."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from extract.parsing.flow import Flow

_RULE = re.compile(r"[\s|:=_+-]*")
_WIDE = re.compile(r"\S+(?: \S+)*")


@dataclass(frozen=True, slots=True)
class TableRow:
    """`year` is that of a heading between the rows above."""

    start: int
    end: int
    cells: dict[str, str]
    year: int | None


def cells(line: str) -> list[str]:
    """A row's cells. Only tabs and rules can mark an empty one."""
    if "|" in line:
        return [cell.strip() for cell in line.strip().removeprefix("|").removesuffix("|").split("|")]
    return [cell.strip() for cell in line.split("\t")] if "\t" in line else _WIDE.findall(line)


def is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line))


def _under(header: str, line: str) -> list[str]:
    """A row's cells, one for each column."""
    found = cells(line)
    starts = [cell.start() for cell in _WIDE.finditer(header)]
    if "|" in line or "\t" in line or "\t" in header or len(found) == len(starts):
        return found
    placed = [""] * len(starts)
    for cell in _WIDE.finditer(line):
        column = min(range(len(starts)), key=lambda at: abs(starts[at] - cell.start()))
        placed[column] = f"{placed[column]} {cell[0]}".strip()
    return placed


def find_tables(flow: Flow, columns: Mapping[str, str]) -> Iterator[list[TableRow]]:
    """Tables with at least two of these columns, each given as a pattern for the start of its name."""
    pattern = re.compile("|".join(f"(?P<{name}>{form})" for name, form in columns.items()), re.IGNORECASE)
    header, names, blanks, year = "", list[str | None](), 0, None
    rows: list[TableRow] = []
    for row in flow.rows:
        text = row.line.text
        printed = cells(text)
        if is_rule(text):
            blanks += not text.strip()
            continue
        named = [
            found.lastgroup if len(cell) < 28 and (found := pattern.match(cell)) else None for cell in printed[:20]
        ]
        known = set(named) - {None}
        is_header = len(known) >= 2 and len(known) * 2 >= len(printed) and not re.search(r"\d", text)
        if heading := re.fullmatch(r"\W*([0-9]{4})\W*", text):
            year = int(heading[1])
        elif is_header or len(printed) < 2 or blanks > (2 if len(printed) == len(names) else 0):
            if rows:
                yield rows
            header, names, rows, year = text, named if is_header else [], [], year if is_header else None
        elif names:
            merged: dict[str, str] = {}
            for name, cell in zip(names, _under(header, text), strict=False):
                if name and cell:
                    merged[name] = f"{merged[name]}, {cell}" if name in merged else cell
            rows.append(TableRow(row.start, row.end, merged, year))
        blanks = 0
    if rows:
        yield rows
