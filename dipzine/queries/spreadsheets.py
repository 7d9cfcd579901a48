"""An archivist's catalogue or a donor's list, typed or from a spreadsheet."""

import csv
import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from corpus.decisions import HoldingsRow
from dipzine.queries.sheet_dates import puts_day_first, read_date
from extract.mastheads.numbers import stated_number
from extract.records.lists import items_in
from extract.records.numbers import RUN, Run, read_run
from ingest.errors import UnreadableFile

MOST_ROWS = 200_000
_MOST_ISSUES = 1_000_000
_MOST_BYTES = 100_000_000
_TURNED_INTO_A_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d{1,2}-[A-Za-z]{3}|[A-Za-z]{3}-\d\d")
_MOST_COLUMNS = 100
_OVERLONG = re.compile(r"\d{5}")
_COLUMNS = {
    "file": r"file|scan|path|pdf",
    "zine": r"(?:fan)?zine|title|magazine|publication|name",
    "volume": r"vol",
    "issues": r"issue(?! date)|numbers?\b|nos?\b|nr\b|#",
    "date": r"(?:issue )?date|year|published",
    "box": r"box|shelf|location",
}


@dataclass(slots=True)
class Sheet:
    """`unread` has each line that could not be read, with its number. In `whole`, all of a zine is meant."""

    rows: list[HoldingsRow] = field(default_factory=list)
    whole: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    _issues: int = 0

    def add(self, row: HoldingsRow) -> None:
        """Raises UnreadableFile once the ranges name more issues than there ever were."""
        self._issues += len(row.issues)
        if self._issues > _MOST_ISSUES:
            raise UnreadableFile(f"it names more than {_MOST_ISSUES:,} issues")
        self.rows.append(row)


def read_sheet(path: Path) -> Sheet:
    """Raises UnreadableFile, naming the file, if it is no list at all."""
    try:
        sheet = _read(path)
    except UnreadableFile as error:
        raise UnreadableFile(f"{path}: {error.cause}.") from error
    if not sheet.rows and not sheet.whole:
        raise UnreadableFile(
            f"{path}: no zine and issues found. Give columns named zine and issues, or lines such as 'Lantern 1-4, 7'."
        )
    return sheet


def typed_run(text: str) -> Run | None:
    """The run of issues that a person has typed, or None if any of it is not part of one."""
    has_more = _OVERLONG.search(text) or re.search(r"\w", re.sub(RUN, "", text))
    return None if has_more else read_run(text)


def read_cells(path: Path) -> list[list[str]]:
    """The rows of a CSV or XLSX file. Raises UnreadableFile, naming the file, if it is neither."""
    try:
        data = _workbook_bytes(path)
        table = _workbook(data) if data else _delimited(_text(path))
        if len(table) > MOST_ROWS:
            raise UnreadableFile(f"it has more than {MOST_ROWS:,} rows")
    except UnreadableFile as error:
        raise UnreadableFile(f"{path}: {error.cause}.") from error
    except csv.Error as error:
        raise UnreadableFile(f"{path}: it is not a CSV file ({error}).") from error
    return [[_plain(cell) for cell in row] for row in table]


def _read(path: Path) -> Sheet:
    if data := _workbook_bytes(path):
        return _from_cells(_workbook(data))
    text = _text(path)
    try:
        table = _delimited(text)
    except csv.Error:
        return _from_text(text)
    tabular = path.suffix.lower() in (".csv", ".tsv") or any("issues" in _header(row) for row in table[:5])
    return _from_cells(table) if tabular else _from_text(text)


def _workbook_bytes(path: Path) -> bytes | None:
    """The file's bytes if it is a workbook."""
    if path.stat().st_size > _MOST_BYTES:
        raise UnreadableFile("it is too large for a list")
    data = path.read_bytes()
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UnreadableFile("it is in an old Office format; save it as XLSX or CSV")
    return data if data.startswith(b"PK") and path.suffix.lower() != ".docx" else None


def _delimited(text: str) -> list[list[str]]:
    first = text.lstrip().partition("\n")[0]
    return list(csv.reader(io.StringIO(text), delimiter=max(",;\t", key=first.count)))


def _text(path: Path) -> str:
    from ingest.encodings import decode
    from ingest.options import ReadOptions
    from ingest.reader import read_pages, survey

    if path.suffix.lower() in (".pdf", ".docx", ".html", ".htm", ".md"):
        pages = read_pages(path, range(1, survey(path, ReadOptions()).pages + 1), ReadOptions())
        return "\n".join(page.text for page in pages)
    return re.sub(r"\r\n?", "\n", decode(path.read_bytes())).replace("\0", "")


def _workbook(data: bytes) -> list[list[str]]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in packed.infolist()) > _MOST_BYTES:
                raise UnreadableFile("it is too large for a list")
            sheets = load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
            for sheet in sheets:
                sheet.reset_dimensions()  # Many programs state them wrongly.
            rows = (row[:_MOST_COLUMNS] for sheet in sheets for row in sheet.iter_rows(values_only=True))
            return [[_shown(value) for value in row] for row in islice(rows, MOST_ROWS + 1)]
    except UnreadableFile:
        raise
    except Exception as error:  # A damaged workbook can raise anything.
        raise UnreadableFile("it is not an XLSX workbook, or is damaged") from error


def _shown(value: object) -> str:
    if isinstance(value, datetime.date):
        return f"{value:%Y-%m-%d}"
    return "" if value is None else str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _header(row: list[str]) -> dict[str, int]:
    named: dict[str, int] = {}
    for at, cell in enumerate(row):
        name = next((name for name, form in _COLUMNS.items() if re.match(form, cell.strip(), re.IGNORECASE)), None)
        if name and len(cell) < 24 and not re.search(r"\d", cell):
            named.setdefault(name, at)
    return named if "zine" in named and len(named) > 1 else {}


def _from_cells(table: list[list[str]]) -> Sheet:
    if len(table) > MOST_ROWS:
        raise UnreadableFile(f"it has more than {MOST_ROWS:,} rows")
    sheet, zine = Sheet(), ""
    columns = {} if any(map(_header, table[:10])) else {"zine": 0, "issues": 1}
    headings: list[str] = []
    day_first = puts_day_first(cell for row in table for cell in row)
    for number, row in enumerate(table, 1):
        if header := _header(row):
            columns, headings = header, row
        elif columns and any(cell.strip() for cell in row):
            cells = _cells(row, columns, headings)
            # A title is often typed once, above its issues.
            zine = cells.get("zine") or zine
            try:
                _add(sheet, zine, cells, _other_cells(row, columns, headings), day_first)
            except ValueError as error:
                sheet.unread.append(f"row {number}: {', '.join(filter(None, row))[:120]} ({error})")
    return sheet


def _cells(row: list[str], columns: dict[str, int], headings: list[str]) -> dict[str, str]:
    """A row's cells by their columns' names. With only titles and issues, the issues may run on across the row."""
    cells = {name: _plain(row[at]) for name, at in columns.items() if at < len(row)}
    if _runs_across(columns):
        unheaded = (cell for at, cell in enumerate(row) if at == 1 or (at > 1 and not "".join(headings[at : at + 1])))
        runs = [cell for cell in map(_plain, unheaded) if re.fullmatch(RUN, cell)]
        cells["issues"] = ", ".join(runs) or cells.get("issues", "")
    return cells


def _other_cells(row: list[str], columns: dict[str, int], headings: list[str]) -> dict[str, str]:
    """The cells of the columns that we do not know, by their headings or else by their numbers."""
    other: dict[str, str] = {}
    for at, cell in enumerate(map(_plain, row)):
        heading = _plain(headings[at]) if at < len(headings) else ""
        continues_issues = not heading and _runs_across(columns) and re.fullmatch(RUN, cell)
        if cell and at not in columns.values() and not continues_issues:
            other[heading if heading and heading not in other else f"column {at + 1}"] = cell
    return other


def _runs_across(columns: dict[str, int]) -> bool:
    return len(columns) == 2 and columns.get("issues") == 1


def _plain(cell: str) -> str:
    """Without what spreadsheets add: a leading apostrophe, or the `.0` of a whole number."""
    text = unicodedata.normalize("NFC", " ".join(cell.split())).removeprefix("'")
    whole = re.fullmatch(r"(\d{1,6})(?:\.0+)?", text)
    return str(int(whole[1])) if whole and not text.startswith("0") else text


def _add(sheet: Sheet, zine: str, cells: dict[str, str], other: dict[str, str], day_first: bool | None) -> None:
    """Add one row to the sheet. Raises ValueError, with the reason, if the row cannot be read."""
    printed = cells.get("issues", "")
    if _TURNED_INTO_A_DATE.fullmatch(printed):
        raise ValueError("the spreadsheet has turned its issues into a date")
    run = read_run(f"Vol. {cells['volume']}, {printed}" if cells.get("volume") else printed)
    file, date, box = (cells.get(name) or None for name in ("file", "date", "box"))
    is_a_run = run and re.fullmatch(rf"{RUN}\.?", printed)
    garbled = printed and not is_a_run
    if not zine or garbled or not any((run, file, date)):
        raise ValueError("no title and issues")
    if run and run.all:
        sheet.whole.append(zine)
        return
    when, doubt = read_date(date, day_first) if date else (None, None)
    if date and doubt:
        sheet.unread.append(f"the date '{date}' of {zine} {printed}: {doubt}")
        other = other | {"date as typed": date}
    issues = run.issues if run else ()
    sheet.add(HoldingsRow(zine, issues, _one_number(issues), when, file, box, other))


def _one_number(issues: Sequence[str]) -> str | None:
    """The number of the one file that these issues could be: a single issue, or a double one."""
    is_double = len(issues) == 2 and all(map(str.isdecimal, issues)) and int(issues[1]) - int(issues[0]) == 1
    if len(issues) != 1 and not is_double:
        return None
    try:
        return stated_number("/".join(issues))
    except ValueError:
        return None


def _from_text(text: str) -> Sheet:
    sheet, read = Sheet(), set[int]()
    for item in items_in(text):
        if item.run and not _OVERLONG.search(text, item.start, item.end + 5):
            read.update(range(item.start, item.end))
            if item.run.all:
                sheet.whole.append(item.zine)
            else:
                sheet.add(HoldingsRow(item.zine, (*item.run.issues, *filter(None, [item.run.open_from]))))
    for number, start, line in _pieces(text.split("\n")):
        if re.search(r"\d", line) and read.isdisjoint(range(start, start + len(line))):
            if row := _title_and_run(line):
                sheet.add(row)
            else:
                sheet.unread.append(f"line {number}: {line.strip()[:120]}")
    return sheet


def _title_and_run(line: str) -> HoldingsRow | None:
    """The row in a line such as `lantern: 1-4`, which is too loosely typed for a printed list."""
    found = re.fullmatch(rf"\W*(.+?)[\s:,–—-]+({RUN})\W*", line) if len(line) < 300 else None
    if not found or not (run := typed_run(found[2])):
        return None
    title = found[1]
    could_be_title = re.search(r"[^\W\d]{2}", title) and len(title.split()) < 6
    return HoldingsRow(title, run.issues) if could_be_title else None


def _pieces(lines: Iterable[str]) -> Iterator[tuple[int, int, str]]:
    """Each stretch between semicolons, with its line's number and its offset."""
    at = 0
    for number, line in enumerate(lines, 1):
        for piece in line.split(";"):
            yield number, at, piece
            at += len(piece) + 1
