"""How zines write their titles, numbers and dates, and how OCR damages them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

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
_UNITS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_NUMBER_WORDS = {word: n for n, word in enumerate(_UNITS)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
_ROMAN = (("C", 100), ("XC", 90), ("L", 50), ("XL", 40), ("X", 10), ("IX", 9), ("V", 5), ("IV", 4), ("I", 1))
_AS_DIGITS = str.maketrans("OoQDlIi|!]Zz$SsGbB", "000011111122555668")
_SMALL_WORDS = {"a", "an", "and", "at", "by", "de", "du", "for", "from", "in", "of", "on", "or", "the", "to", "von"}
# Letters that worn type turns into one another, each group folded to its first.
_ALIKE = ("ce", "od0q", "il1tj", "fp", "mnuwh", "b8r", "s5", "vy", "g6", "z2")
_SHAPES = str.maketrans({letter: group[0] for group in _ALIKE for letter in group})

_WORD = "|".join(sorted(_NUMBER_WORDS, key=len, reverse=True))
_DIGITS = r"(?-i:[0-9OolI|$SZB\]]{0,3}[0-9][0-9OolI|$S\]]{0,3})"
_VALUE = (
    rf"(?:{_DIGITS}(?: ?(?:/|-|–|&|\+|and) ?#?\d{{1,4}}|\.\d{{1,2}}|½|(?-i:[a-dA-D]))?"
    rf"|(?:{_WORD})(?:[- ](?:{_WORD}|hundred|and)){{0,4}}|(?-i:[IVXLC]{{1,8}}))(?![^\W_])"
)
_SIGN = r"(?:\b(?:n[o0°º]s?|nr|num|n[uv](?:m|rn)[bh][ec]rs?|nummer|num[eé]ro)(?![a-z]{2})[.,:;]? {0,3}#?|[#№] ?)"
_ISSUE = r"\b(?:[il1]ssu[ec]s?|ish|edition|ausgabe)\b[.:]? {0,3}"
NUMBER = re.compile(
    rf"(?:\bv[o0][l1I](?:ume)?[.,:]? {{0,3}}(?P<volume>\d{{1,2}}|[IVXLl1]{{1,7}}|{_WORD})\b[\s,;:.–-]{{0,40}})?"
    rf"(?P<whole>\bwhole )?(?:{_ISSUE}{_SIGN}?|{_SIGN})(?P<value>{_VALUE})",
    re.IGNORECASE,
)


def unaccented(text: str) -> str:
    if text.isascii():
        return text.lower()
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))


def title_key(title: str) -> str:
    """What is left of a title without its case, accents, punctuation, spaces and leading article."""
    words = re.findall(r"[^\W_]+", unaccented(title).replace("&", " and "))
    return "".join(words[1:] if len(words) > 1 and words[0] == "the" else words)


def same_shape(one: str, other: str) -> bool:
    """Whether two keys differ only in a few letters that OCR mistakes for each other."""
    few = Levenshtein.distance(one, other) <= max(1, len(one) // 4)
    return one == other or (few and len(one) > 4 and _shape(one) == _shape(other))


def alike(one: str, other: str) -> bool:
    """Whether either key could be a damaged reading of the other."""
    size = max(len(one), len(other))
    if abs(len(one) - len(other)) > size // 4:
        return False
    cost = (Levenshtein.distance(one, other) + Levenshtein.distance(_shape(one), _shape(other))) / 2
    return cost <= (0.5 if size == 5 else 0 if size < 5 else size / 5)


def _shape(key: str) -> str:
    return key.replace("rn", "m").translate(_SHAPES)


def as_title(text: str) -> str:
    """A title in a catalogue's capitals, unless it came with its own."""
    words = text.split()
    if not (text.isupper() or text.islower()):
        return " ".join(words)

    def cased(place: int, word: str) -> str:
        if place and word.lower() in _SMALL_WORDS:
            return word.lower()
        if re.fullmatch(r"[IVX]{2,4}|(?:\w\.){2,}\w?|[B-DF-HJ-NP-TV-XZ]{2,5}", word.upper()):
            return word.upper()
        return "-".join(piece.capitalize() for piece in word.split("-"))

    return " ".join(cased(place, word) for place, word in enumerate(words))


def is_title_like(text: str) -> bool:
    """Every word but the small ones starts with a capital."""
    words = re.findall(r"[^\W\d_][\w'’]*", text)
    return bool(words) and all(word[0].isupper() or word in _SMALL_WORDS for word in words)


def roman(value: int) -> str:
    numeral = ""
    for letters, worth in _ROMAN:
        count, value = divmod(value, worth)
        numeral += letters * count
    return numeral


ROMAN_VALUES = {roman(value): value for value in range(1, 400)}


def whole_number(text: str) -> int | None:
    """12, XII, twelve, or OCR's l2."""
    words = [word for word in re.split(r"[- ]", text.lower()) if word != "and"]
    if words and all(word in _NUMBER_WORDS or word == "hundred" for word in words):
        value = 0
        for word in words:
            value = value * 100 if word == "hundred" else value + _NUMBER_WORDS[word]
        return value
    if text in ROMAN_VALUES:
        return ROMAN_VALUES[text]
    digits = text.translate(_AS_DIGITS)
    return int(digits) if re.fullmatch(r"[0-9]{1,4}", digits) else None


def issue_number(value: str, volume: str | None = None) -> str | None:
    """The catalogue's form of a printed number: `12`, `14/15`, `III.2`, `1.5` or `7a`."""
    number = _plain_number(value.replace("½", ".5"))
    if number and volume:
        numeral = volume.replace("l", "I").upper()
        count = whole_number(numeral.replace("1", "I") if re.search("[IVX]", numeral) else numeral)
        count = count or whole_number(volume)
        return f"{roman(count)}.{number}" if count else number
    return number


def _plain_number(value: str) -> str | None:
    if re.fullmatch(r"[0-9]{1,4}(?:\.[0-9]{1,2}|[a-dA-D])", value):
        return re.sub(r"^0+(?=\d)", "", value.lower())
    if pair := re.fullmatch(r"(\S+?) ?(?:/|-|–|&|\+|and) ?#?([0-9]{1,4})", value, re.IGNORECASE):
        first = whole_number(pair[1])
        if first is None:
            return None
        last = int(str(first)[: -len(pair[2])] + pair[2])  # 101-02 ends at 102.
        return "/".join(map(str, range(first, last + 1))) if 0 < last - first <= 3 else str(first)
    number = whole_number(value)
    return None if number is None else str(number)


def stated_number(text: str) -> str:
    """An archivist's own words for a number, in the catalogue's form where they have one."""
    text = " ".join(text.split())
    if found := NUMBER.fullmatch(text) or (text[:1].isdecimal() and NUMBER.fullmatch(f"#{text}")):
        number = issue_number(found["value"], found["volume"])
        if number and ("/" in number or not re.search(r"\d ?[/&+–-]", text)):
            return number
    return text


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
