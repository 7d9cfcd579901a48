"""How zines write their dates, and how OCR damages them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from extract.mastheads.numbers import _AS_DIGITS
from extract.mastheads.titles import alike, same_shape, unaccented

FIRST_YEAR, LAST_YEAR = 1960, 2079  # Postal play began in 1963, and a game's own calendar stops well short of it.
MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_FOREIGN_MONTHS = (
    "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre",
    "januar februar marz april mai juni juli august september oktober november dezember",
    "januari februari maart april mei juni juli augustus september oktober november december",
)
_MONTH_NUMBERS = (
    {name: n for names in _FOREIGN_MONTHS for n, name in enumerate(names.split(), 1)}
    | {form: n for n, name in enumerate(MONTHS, 1) for form in (name, name[:3])}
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
    for found in _DATE.finditer(line):
        year: int | None
        month: int | None
        if found["iso"]:
            year, month = int(found["iso"]), int(found["iso_month"])
        elif found["short"]:
            one, two = int(found["one"]), int(found["two"])
            # 3/4/76 is March in America and April in Britain.
            year, month = _year(found["short"]), min(one, two) if max(one, two) > 12 or one == two else None
            if not 1 <= min(one, two) <= 12 or max(one, two) > 31:
                continue
        else:
            month = month_number(found["name"])
            short = len(found["year"]) == 2
            if month is None and (short or found["name"].lower() not in SEASONS):
                continue
            year = None if short and int(found["year"]) <= 31 else _year(found["year"])
        if year and not FIRST_YEAR <= year <= LAST_YEAR:
            year = None
        if year or month:
            yield PrintedDate(year, month, *found.span())


def _year(text: str) -> int | None:
    digits = text.lstrip("'’").translate(_AS_DIGITS)
    if re.fullmatch(r"[0-9]{2}", digits):
        return int(digits) + (1900 if int(digits) >= FIRST_YEAR % 100 else 2000)
    if century := re.fullmatch(r".?(9[6-9][0-9]|0[0-7][0-9])", digits):
        return int(century[1]) + (1000 if century[1][0] == "9" else 2000)
    return None


def month_number(word: str) -> int | None:
    word = unaccented(word)
    if word in _MONTH_NUMBERS:
        return _MONTH_NUMBERS[word]
    near = [n for n, name in enumerate(MONTHS, 1) if same_shape(word, name) or (len(name) > 4 and alike(word, name))]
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
