"""A printed line without its ornaments, and the title that it may start with."""

import re

from extract.mastheads.dates import SEASONS, month_number
from extract.mastheads.titles import is_title_like, title_key

LONGEST_HEAD_LINE = 130
_NOT_A_TITLE = re.compile(
    r"(?:austria|england|france|germany|italy|russia|turkey|press|contents|editorial|deadline|pages?|games?|letters?"
    r"|news|headlines|issue|vol|volume|no|number|the|this|it|dear|price|free|diplomacy|postaldiplomacy|welcome|to"
    r"|round|turn|rule|orders|moves|editor|publisher|gm|in|of|and|see|from|our|my|last|next|date|tel|whole|[ivxl]+)"
)
_NOT_IN_A_TITLE = re.compile(r"[():;@]|\b\d{4}[A-Z]| \d\d")
_SHORT_FIRST_WORD = re.compile(r"(?i:an?|at|by|de|dr|e[ln]|in|it|l[ae]|mr|my|no|o[fhn]|st|to|up|we)\.?|1[89]\d\d")
_SHORT_LAST_WORDS = {"II", "UP", "IT", "GO", "ME", "US", "ON"}


def without_ornaments(line: str) -> str:
    """The line without markup, rules and letter spacing. A wide gap stays as three or four spaces."""
    line = re.sub(r"^\s*#+ (?!\d)|[*_\\]+", "", line).replace("\t", "   ").strip()
    if re.match(r"(?:\w ){3}\w\b", line):  # S P A C E D  O U T
        line = re.sub(r"(?<=\b[^\W\d]) (?=[^\W\d]\b)", "", line)
        line = re.sub(r"(?<=[A-Z]) {2,4}(?=[A-Z]{2})", " ", line)
    line = re.sub(r"(?: ?[-=.~]){3,}", "   ", line)
    return re.sub(r" {4,}", "    ", line).strip()


def is_prose(line: str) -> bool:
    return len(line) > LONGEST_HEAD_LINE or len(re.findall(r"\b[a-z]{3,}\b", line)) > 5


def leading_title(text: str, *, any_case: bool = False) -> str | None:
    """The title at the start of a stretch of masthead. With `any_case`, only its first word needs a capital."""
    pieces = (piece.split() for piece in re.split(r"\s{3,}| [-–—|:=] ", text[:LONGEST_HEAD_LINE]))
    words = next(filter(None, map(_without_specks, pieces)), [])
    title = re.sub(r"^[\W_]+|(?:[^\w!?]|_)+$", "", " ".join(words))
    sentence_case = any_case and title[:1].isupper() and len(words) <= 5
    if not (is_title_like(title) or sentence_case):
        return None
    if len(words) > 7 or _NOT_IN_A_TITLE.search(title) or _is_common_word(title_key(title)):
        return None
    return title


def _is_common_word(key: str) -> bool:
    return len(key) <= 2 or key in SEASONS or bool(_NOT_A_TITLE.fullmatch(key) or month_number(key))


def _without_specks(words: list[str]) -> list[str]:
    """The words without the scraps that OCR reads on either side of them."""
    long = [at for at, word in enumerate(words) if re.search(r"[^\W\d_]{3}", word)]
    capitals = [at for at in long if re.search(r"[A-ZÀ-Þ]{3}", words[at])]
    if sum(len(words[at]) for at in capitals) > 0.6 * sum(len(words[at]) for at in long):
        long = capitals
    if not long:
        return []
    start, end = long[0], long[-1] + 1
    while start and _could_start_title(words[start - 1]):
        start -= 1
    if end < len(words) and _could_end_title(words[end]):
        end += 1
    return words[start:end]


def _could_start_title(short_word: str) -> bool:
    return bool(_SHORT_FIRST_WORD.fullmatch(short_word)) and not short_word.islower()


def _could_end_title(short_word: str) -> bool:
    return short_word.upper() in _SHORT_LAST_WORDS and short_word[0].isupper()
