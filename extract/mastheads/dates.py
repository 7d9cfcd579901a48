"""How zines write their dates, and how OCR damages them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from extract.mastheads.numbers import mend_digits
from extract.mastheads.titles import alike, same_shape, unaccented
from extract.years import full_year, is_calendar_year

_ENGLISH_MONTHS = "january february march april may june july august september october november december"
_FOREIGN_MONTHS = (
    "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre",
    "januar februar marz april mai juni juli august september oktober november dezember",
    "januari februari maart april mei juni juli augustus september oktober november december",
)
_MONTHS = {name: n for n, name in enumerate(_ENGLISH_MONTHS.split(), 1)}
_MONTH_NUMBERS = (
    {name: n for names in _FOREIGN_MONTHS for n, name in enumerate(names.split(), 1)}
    | {form: n for name, n in _MONTHS.items() for form in (name, name[:3])}
    | {"sept": 9, "christmas": 12, "xmas": 12}
)
SEASONS = ("spring", "summer", "fall", "autumn", "winter", "easter")


@dataclass(frozen=True, slots=True)
class PrintedDate:
    """`year` is None where OCR has spoilt it."""

    year: int | None
    month: int | None
    start: int
    end: int


_DATE = re.compile(
    r"(?:\b\d{1,2}(?:st|nd|rd|th)?\.? (?:of )?)?(?<![^\W\d_])(?P<name>[^\W\d_]\w{2,9})\.?"
    r"(?: ?[/–-] ?[^\W\d_]{3,9}\.?)?(?: \d{1,2}(?:st|nd|rd|th)?(?=[,. ]{1,3}['’]?\d))?[,.]? {0,3}"
    r"(?P<year>(?<=[ ,.])[^\s,]?[0-9]{2}\S?(?<![,.;)])|[12lI][90][\dOolISB]{2}|['’]\d\d)(?![^\W_])"
    r"|\b(?P<iso>(?:19|20)\d\d)-(?P<iso_month>0[1-9]|1[0-2])\b(?:-\d\d)?"
    r"|(?<![\d/.-])(?P<one>\d{1,2})(?P<mark>[/.-])(?P<two>\d{1,2})(?P=mark)(?P<short>(?:19|20)?\d\d)\b"
)


def dates(line: str) -> Iterator[PrintedDate]:
    """The dates in a line. A game's season and year is none."""
    for found in _DATE.finditer(line):
        year, month = _year_and_month(found)
        if year and not is_calendar_year(year):
            year = None
        if year or month:
            yield PrintedDate(year, month, *found.span())


def _year_and_month(found: re.Match[str]) -> tuple[int | None, int | None]:
    if found["iso"]:
        return int(found["iso"]), int(found["iso_month"])
    if found["short"]:
        return _in_figures(int(found["one"]), int(found["two"]), found["short"])
    return _in_words(found["name"], found["year"])


def _in_figures(one: int, two: int, year: str) -> tuple[int | None, int | None]:
    low, high = sorted((one, two))
    if not 1 <= low <= 12 or high > 31:
        return None, None
    ambiguous = low < high <= 12  # 3/4/76 is March in America and April in Britain.
    return _year(year), None if ambiguous else low


def _in_words(name: str, year: str) -> tuple[int | None, int | None]:
    month = month_number(name)
    short = len(year) == 2
    is_season = name.lower() in SEASONS and not short
    if month is None and not is_season:
        return None, None
    could_be_day = short and int(year) <= 31
    return None if could_be_day else _year(year), month


def _year(text: str) -> int | None:
    """The year in 1976, '76, or OCR's l976 or .976."""
    digits = mend_digits(text.lstrip("'’"))
    if re.fullmatch(r"[0-9]{2}", digits):
        return full_year(int(digits))
    if found := re.fullmatch(r".?(?:(9[6-9][0-9])|(0[0-7][0-9]))", digits):
        return 1000 + int(found[1]) if found[1] else 2000 + int(found[2])
    return None


def month_number(word: str) -> int | None:
    """The month, from 1, that a word names or is OCR's reading of."""
    word = unaccented(word)
    if word in _MONTH_NUMBERS:
        return _MONTH_NUMBERS[word]
    near = [n for name, n in _MONTHS.items() if same_shape(word, name) or (len(name) > 4 and alike(word, name))]
    return near[0] if len(near) == 1 else None


def stated_date(text: str) -> tuple[int, int | None]:
    """The year and month in an archivist's date. Raises ValueError if there is no year."""
    text = text.strip()
    if found := re.fullmatch(r"([12][0-9]{3})(?:[-/](0?[1-9]|1[0-2])(?:[-/](?:0?[1-9]|[12][0-9]|3[01]))?)?", text):
        return int(found[1]), int(found[2]) if found[2] else None
    for date in dates(text):
        if date.year and (date.start, date.end) == (0, len(text)):
            return date.year, date.month
    raise ValueError(f"'{text}' is not a date. Write 1976, 1976-03 or 'March 1976'.")
