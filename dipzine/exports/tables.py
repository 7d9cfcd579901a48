"""CSV that is safe to open in a spreadsheet, and the findings in that form."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import TextIO

from replay.history import Finding

Table = tuple[Sequence[str], Iterable[Sequence[object]]]

_COLUMNS = [
    "game",
    "phase",
    "verdict",
    "fault",
    "provinces",
    "message",
    "rule",
    "sequel",
    "zine",
    "number",
    "year",
    "file",
    "page",
    "line",
]


def write_findings(stream: TextIO, findings: Iterable[Finding]) -> None:
    """Write a row of CSV for each finding."""
    write_table(stream, (_COLUMNS, map(_finding_row, findings)))


def _finding_row(finding: Finding) -> Sequence[object]:
    issue, source = finding.issue, finding.source
    what = (finding.game, finding.phase, finding.verdict, finding.fault, " ".join(finding.provinces))
    why = (finding.message, finding.rule, finding.sequel)
    return *what, *why, issue.zine, issue.number, issue.year, source.file, source.page, source.line


def cell(value: object) -> str:
    """A value as a cell's text. One that starts like a formula gains an apostrophe, so that it is not run."""
    text = "" if value is None else re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(value))
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@＝＋－＠") else text


def write_table(stream: TextIO, table: Table) -> None:
    writer = csv.writer(stream)
    writer.writerow(table[0])
    writer.writerows(map(cell, row) for row in table[1])
