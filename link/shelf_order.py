"""The order of issues on a shelf."""

import re

from extract.mastheads.numbers import ROMAN_VALUES
from extract.mastheads.titles import title_key
from extract.source import IssueRef


def shelf_order(issue: IssueRef) -> tuple[bool, str, str, bool, list[int], int, int]:
    """A sort key: by zine, then by number, then by date, with the unidentified last."""
    zine, numbers = issue.zine or "", number_order(issue.number)
    return not zine, title_key(zine), zine, not numbers, numbers, issue.year or 0, issue.month or 0


def number_order(number: str | None) -> list[int]:
    """A sort key for the numbers of one zine: 10 comes after 9, and II.1 after I.9."""
    parts = re.findall(r"^[IVXLC]+(?=\.)|[0-9]{1,9}", number or "")
    return [int(part) if part.isdecimal() else ROMAN_VALUES.get(part, 0) for part in parts]
