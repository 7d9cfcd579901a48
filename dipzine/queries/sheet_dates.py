"""Dates as spreadsheets write them, such as `25/05/1974`, `Sep-76` and `25-May-74`."""

import re
from collections.abc import Iterable

from extract.mastheads.dates import month_number, stated_date
from extract.years import full_year

_TIME = re.compile(r"[ T]\d{1,2}:\d\d(?::\d\d)?(?: ?[AP]M)?$", re.IGNORECASE)
_FIGURES = re.compile(r"(\d{1,2})[/.-](\d{1,2})[/.-](\d{4}|\d\d)")
_MONTH_AND_YEAR = re.compile(r"(\d{1,2})[/.-](\d{4})")
_WORDS = re.compile(r"(?:(\d{1,2})[-/. ]+)?([^\W\d_]{3,9})[-/. ]+(\d{4}|\d\d)")
_YEAR_FIRST = re.compile(r"(\d\d)-([^\W\d_]{3,9})")


def puts_day_first(cells: Iterable[str]) -> bool | None:
    """Whether a sheet writes the day before the month. None if no date shows that, or if its dates disagree."""
    dates = filter(None, (_FIGURES.fullmatch(_TIME.sub("", cell.strip())) for cell in cells))
    orders = {int(found[1]) > 12 for found in dates if (int(found[1]) > 12) != (int(found[2]) > 12)}
    return orders.pop() if len(orders) == 1 else None


def read_date(typed: str, day_first: bool | None) -> tuple[str | None, str | None]:
    """As much of a date as is sure, as `1974-05` or `1974`; and why the rest is not, if any is not."""
    try:
        year, month, doubt = _parts(_TIME.sub("", typed), day_first)
    except ValueError:
        return None, "it is not a date"
    if not year:
        return None, doubt
    return f"{year}-{month:02}" if month else str(year), doubt


def _parts(text: str, day_first: bool | None) -> tuple[int | None, int | None, str | None]:
    if found := _FIGURES.fullmatch(text):
        return _in_figures(int(found[1]), int(found[2]), _year(found[3]), day_first)
    if found := _MONTH_AND_YEAR.fullmatch(text):
        return *stated_date(f"{found[2]}-{found[1]}"), None
    if found := _YEAR_FIRST.fullmatch(text):
        text = f"{found[2]}-{found[1]}"
    if (found := _WORDS.fullmatch(text)) and (month := month_number(found[2])):
        if not found[1] and 1 <= int(found[3]) <= 31:
            return None, None, f"{found[3]} may be a day or a year"
        return _year(found[3]), month, None
    return *stated_date(text), None


def _in_figures(one: int, two: int, year: int, day_first: bool | None) -> tuple[int, int | None, str | None]:
    low, high = sorted((one, two))
    if not 1 <= low <= 12 or high > 31:
        raise ValueError
    if high > 12 or low == high:
        return year, low, None
    if day_first is None:
        return year, None, "the day may come first or the month, so only the year is used"
    return year, two if day_first else one, None


def _year(digits: str) -> int:
    return int(digits) if len(digits) == 4 else full_year(int(digits))
