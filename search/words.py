"""Text to search terms. Engines are given terms, never text, so that all of them agree on what a word is."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

# 1975-A is one word, as 1975A is. Single letters count: they are armies, fleets and supports.
_WORD = re.compile(r"\d{4}-[A-Za-z]{1,2}(?![^\W_])|[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*")
_UNSPLIT = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "-": None})
_LONGEST = 60
# Letters that worn type turns into one another, each group folded to its first.
_SHAPES = str.maketrans({c: g[0] for g in ("ceoa0", "il1t", "hbk", "nmu", "rx", "s5", "fp", "vyw", "gq") for c in g})


@lru_cache(maxsize=100_000)
def fold(word: str) -> str:
    """Without case or accents."""
    if word.isascii():
        return word[:_LONGEST].lower().replace("-", "")
    letters = unicodedata.normalize("NFKD", word[:_LONGEST]).casefold().translate(_UNSPLIT)
    return "".join(letter for letter in letters if letter.isalnum())[:_LONGEST] or "_"


def terms(text: str) -> list[str]:
    return list(map(fold, _WORD.findall(text)))


def spans(text: str) -> Iterator[tuple[str, int, int]]:
    """Each term, with where it starts and ends in the text."""
    return ((fold(found[0]), *found.span()) for found in _WORD.finditer(text))


def shape(term: str) -> str:
    """The same for terms that differ only in letters that OCR confuses."""
    return term.replace("rn", "m").translate(_SHAPES)
