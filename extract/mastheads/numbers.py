"""How zines write their issue numbers, and how OCR damages them."""

import re

from extract.parsing.slips import as_digits

_UNITS = (
    "zero one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {word: n for n, word in enumerate(_UNITS.split())}
_NUMBER_WORDS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_ROMAN = (("C", 100), ("XC", 90), ("L", 50), ("XL", 40), ("X", 10), ("IX", 9), ("V", 5), ("IV", 4), ("I", 1))
_IN_DISPLAY_TYPE = str.maketrans("]$b", "156")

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


def mend_digits(text: str) -> str:
    """`l2` as `12`, with a few more look-alikes than running text has."""
    return as_digits(text.translate(_IN_DISPLAY_TYPE))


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
    digits = mend_digits(text)
    return int(digits) if re.fullmatch(r"[0-9]{1,4}", digits) else None


def issue_number(value: str, volume: str | None = None) -> str | None:
    """The catalogue's form of a printed number: `12`, `14/15`, `III.2`, `1.5` or `7a`."""
    number = _plain_number(value.replace("½", ".5"))
    count = _volume_number(volume) if volume else None
    return f"{roman(count)}.{number}" if number and count else number


def _volume_number(volume: str) -> int | None:
    numeral = volume.replace("l", "I").upper()
    if re.search("[IVX]", numeral):
        numeral = numeral.replace("1", "I")
    return whole_number(numeral) or whole_number(volume)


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
    found = NUMBER.fullmatch(f"#{text}" if text[:1].isdecimal() else text)
    number = found and issue_number(found["value"], found["volume"])
    if not number:
        return text
    lost_a_part = "/" not in number and re.search(r"\d ?[/&+–-]", text)  # 3-20 is no double issue.
    return text if lost_a_part else number
