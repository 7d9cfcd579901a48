"""Text to search terms. Engines are given terms, never text, so that all of them agree on what a word is."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from extract.parsing.slips import SHAPES
from ingest.hyphens import join_broken_words

# It stands for the hyphen and line end within a broken word, which so keeps its place in the text.
_FILLER = "\0"
# 1975-A is one word, as 1975A is. Single letters count: they are armies, fleets and supports.
_WORD = re.compile(r"(\d{4}-\0*[A-Za-z]{1,2}(?![^\W_]|\0)|[^\W_]+(?:[\u0300-\u036f\0]+[^\W_]*)*)")
_ASCII_WORD = re.compile(  # The same, but quicker.
    r"([0-9A-Za-z][0-9A-Za-z\0]*(?:-(?<=(?<![0-9A-Za-z\0])[0-9]{4}-)\0*[A-Za-z]{1,2}(?![0-9A-Za-z\0]))?)"
)
_UNSPLIT = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "-": None})
_LONGEST = 60


@lru_cache(maxsize=100_000)
def fold(word: str) -> str:
    """The word without case or accents."""
    letters = unicodedata.normalize("NFKD", word.replace(_FILLER, "")[:_LONGEST]).casefold().translate(_UNSPLIT)
    return "".join(letter for letter in letters if letter.isalnum())[:_LONGEST] or "_"


def terms(text: str) -> list[str]:
    """The terms of a text. A word that a line's end broke is one."""
    return _folded((_ASCII_WORD if text.isascii() else _WORD).findall(_whole(text)))


def located(text: str) -> tuple[list[str], list[int], list[int]]:
    """The terms, where each starts in the text, and where each ends."""
    pieces = (_ASCII_WORD if text.isascii() else _WORD).split(_whole(text))
    edges = list(accumulate(map(len, pieces)))
    return _folded(pieces[1::2]), edges[:-1:2], edges[1::2]


def spans(text: str) -> Iterator[tuple[str, int, int]]:
    return zip(*located(text), strict=True)


def _whole(text: str) -> str:
    return join_broken_words(text.replace(_FILLER, " "), _FILLER)


def _folded(words: list[str]) -> list[str]:
    if (joined := " ".join(words)).isascii() and max(map(len, words), default=0) <= _LONGEST:
        return joined.lower().replace("-", "").replace(_FILLER, "").split()
    return list(map(fold, words))


def shape(term: str) -> str:
    """The term with look-alike letters made the same, so that OCR's slips of it have one shape."""
    return term.replace("rn", "m").translate(SHAPES)
