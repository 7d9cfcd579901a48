"""The word lists in `words.toml`, and numbers and sums of money as zines write them."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from extract.mastheads.numbers import whole_number

COUNT = r"(?:\d{1,2}|(?i:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve))"
MONEY = (
    r"(?:(?:US|A|C)?[$£€] ?(?:\d{1,3}(?:\.\d\d)?|\.\d\d)|\b\d{1,3}(?:\.\d\d)? ?(?:¢|p\b|c\b|cents\b|pence\b"
    r"|dollars\b|pounds\b))"
)
MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:i[l1])?|May|June?|Ju[l1]y?|Aug(?:ust)?|Sep(?:t|tember)?"
    r"|[O0]ct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)"
)
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:St|Dr|Rd|Mr|Jr|No|Pl)\.)(?<!\b(?:Ave|Ont|Vol|Apt)\.)\s+(?=[A-Z(\"“])"
)


@cache
def table() -> dict[str, Any]:
    return tomllib.loads(files("extract.records").joinpath("words.toml").read_text("utf-8"))


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(table()[name].split())


def count(text: str) -> int | None:
    return 1 if text.lower() in ("a", "an") else whole_number(text)


def sentences(text: str) -> list[tuple[int, str]]:
    """Each sentence with its offset."""
    starts = [0, *(found.end() for found in _SENTENCE_END.finditer(text))]
    return [(start, text[start:end]) for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]


def small_words(text: str) -> int:
    """How many words are in small letters: few in an entry, and many in prose."""
    return len(re.findall(r"(?<![\w'’@.])[a-z]{2,}\b(?![@.]\w)", text))


def one_line(text: str) -> str:
    return " ".join(text.split())
