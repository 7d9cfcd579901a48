"""The order of issues on a shelf."""

import re

from extract.mastheads.numbers import ROMAN_VALUES
from extract.mastheads.titles import title_key
from extract.source import IssueRef


def shelf_order(issue: IssueRef) -> tuple[bool, str, str, bool, list[int], int, int]:
    """A sort key: by zine and then by number, with the unidentified last."""
    parts = re.findall(r"^[IVXLC]+(?=\.)|[0-9]{1,9}", issue.number or "")
    numbers = [int(part) if part.isdecimal() else ROMAN_VALUES.get(part, 0) for part in parts]
    zine = issue.zine or ""
    return not zine, title_key(zine), zine, not numbers, numbers, issue.year or 0, issue.month or 0
