"""What the models know of a word: its form, its shape, and the class that it is in."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from extract.records.names import PARTICLES, is_given
from extract.records.places import is_place

_FIGURES = (
    ("year", r"(?:19[5-9]|20[0-4])\d"),
    ("game-year", r"19[0-4]\d"),
    ("game-id", r"(?:19|20)?\d\d[A-Z]{1,2}[a-z]{0,3}\d{0,2}"),
    ("ordinal", r"\d+(?:st|nd|rd|th)"),
    ("decimal", r"\d*\.\d+"),
    ("pence", r"\d+[pc¢]"),
    ("9", r"\d"),
    ("99", r"\d\d"),
    ("999", r"\d{3}"),
    ("9999", r"\d{4}"),
    ("99999", r"\d{5,}"),
)
_LINK = re.compile(r"(?:(?<=www)|(?<=http))[.:]\S+")
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_SAME_MARKS = {"–": "-", "—": "-", "--": "-", "“": '"', "”": '"', "``": '"', "''": '"', "’": "'", "’s": "'s"}
_SAME_MARKS |= {"£": "$", "€": "$", "[": "(", "]": ")", "|": "\t"}


class Word(NamedTuple):
    """`sort` is the most telling of the cue, the class of name and the shape."""

    form: str
    shape: str
    cue: str
    sort: str

    @property
    def is_capitalised(self) -> bool:
        return self.shape in ("Xx", "XX", "X", "X.")


@cache
def cues() -> dict[str, str]:
    """The class of each word in `cues.toml`."""
    table = tomllib.loads(files(__package__).joinpath("cues.toml").read_text("utf-8"))
    return {word: cue for cue, words in table.items() for word in words.split()}


@lru_cache(maxsize=100_000)
def describe(text: str) -> Word:
    text = _SAME_MARKS.get(text, text)
    shape, lower = _shape(text), text.lower()
    cue = cues().get(lower) or cues().get(lower.rstrip(".")) or ("zine" if lower.endswith("zine") else "")
    if lower in _NUMBER_WORDS.split():
        return Word(lower, shape, "", "count")
    if not text[0].isalpha():
        return Word(shape if shape != "sign" else lower[:3], shape, cue, cue or (shape if shape != "sign" else text[0]))
    if text[0].islower():
        return Word(lower, shape, cue, cue or ("particle" if lower in PARTICLES else shape))
    named = "given" if is_given(lower) else "region" if is_place(text) else ""
    return Word(lower, shape, cue, f"{cue or named}{shape}")


def cues_in(text: str) -> set[str]:
    """The classes of the cue words in a text."""
    return {describe(word).cue for word in re.findall(r"\w+|#", _LINK.sub(" ", text))} - {""}


def _shape(text: str) -> str:
    if "@" in text or text.startswith(("http", "www.")):
        return "link"
    if any(char.isdigit() for char in text):
        return next((name for name, form in _FIGURES if re.fullmatch(form, text)), "code")
    if not text[0].isalpha():
        return "sign"
    if text[0].islower():
        return "xx"
    if len(text.rstrip(".")) == 1:
        return "X." if text.endswith(".") else "X"
    return "XX" if text.isupper() else "Xx"
