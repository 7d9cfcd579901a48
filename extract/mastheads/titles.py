"""How zines write their titles, and how OCR damages them."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from extract.parsing.slips import SHAPES

SMALL_WORDS = {"a", "an", "and", "at", "by", "de", "du", "for", "from", "in", "of", "on", "or", "the", "to", "von"}


def unaccented(text: str) -> str:
    """The text in small letters and without accents."""
    if text.isascii():
        return text.lower()
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))


def title_words(title: str) -> list[str]:
    """A title's words, in small letters and without accents."""
    return re.findall(r"[^\W_]+", unaccented(title).replace("&", " and "))


@lru_cache(maxsize=65_536)
def title_key(title: str) -> str:
    """What is left of a title without its case, accents, punctuation, spaces and leading article."""
    words = title_words(title)
    return "".join(words[1:] if len(words) > 1 and words[0] == "the" else words)


def same_shape(one: str, other: str) -> bool:
    """Whether two keys differ only in a few letters that OCR mistakes for each other."""
    if one == other:
        return True
    few = Levenshtein.distance(one, other) <= max(1, len(one) // 4)
    return few and len(one) > 4 and _shape(one) == _shape(other)


def alike(one: str, other: str) -> bool:
    """Whether either key could be a damaged reading of the other."""
    size = max(len(one), len(other))
    if abs(len(one) - len(other)) > size // 4:
        return False
    cost = (Levenshtein.distance(one, other) + Levenshtein.distance(_shape(one), _shape(other))) / 2
    return cost <= _allowed_damage(size)


def _allowed_damage(size: int) -> float:
    """Short titles are too easily alike, so they get little or none."""
    if size < 5:
        return 0
    return 0.5 if size == 5 else size / 5


def _shape(key: str) -> str:
    return key.replace("rn", "m").translate(SHAPES)


@lru_cache(maxsize=65_536)
def as_title(text: str) -> str:
    """A title in a catalogue's capitals, unless it came with its own."""
    words = text.split()
    if not (text.isupper() or text.islower()):
        return " ".join(words)

    def cased(place: int, word: str) -> str:
        if place and word.lower() in SMALL_WORDS:
            return word.lower()
        if re.fullmatch(r"[IVX]{2,4}|(?:\w\.){2,}\w?|[B-DF-HJ-NP-TV-XZ]{2,5}", word.upper()):
            return word.upper()
        return "-".join(piece.capitalize() for piece in word.split("-"))

    return " ".join(cased(place, word) for place, word in enumerate(words))


def is_title_like(text: str) -> bool:
    """Whether every word but the small ones starts with a capital."""
    words = re.findall(r"[^\W\d_][\w'’]*", text)
    return bool(words) and all(word[0].isupper() or word in SMALL_WORDS for word in words)
