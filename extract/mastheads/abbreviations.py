"""The short forms that a title takes in a file's name: `ww`, `woodwall`, `wdnwlls` or `walls` for Wooden Walls."""

import re
from collections.abc import Sequence

from extract.mastheads.titles import SMALL_WORDS, title_key, title_words


def abbreviates(short: str, title: str) -> bool:
    """Whether the key `short` is the title's initials, the starts of its words, its consonants or some of its words."""
    key = title_key(title)
    if not 1 < len(short) < len(key) or not short.isalpha():
        return False
    if _starts_words(short, title_words(title)) or is_part_of(short, title):
        return True
    return not re.search("[aeiou]", short[1:]) and len(short) > 2 and has_letters_of(short, key)


def is_part_of(short: str, title: str) -> bool:
    """Whether the key `short` is whole words of the title, and so could be a title itself."""
    words = title_words(title)
    runs = ("".join(words[start:end]) for end in range(len(words) + 1) for start in range(end))
    return short in runs


def has_letters_of(short: str, key: str) -> bool:
    """Whether `short` starts as the key does, perhaps after a T for The, and its letters come in the key's order."""
    if short[:1] != key[:1]:
        short = short.removeprefix("t")
    letters = iter(key)
    return short[:1] == key[:1] and all(letter in letters for letter in short)


def _starts_words(short: str, words: Sequence[str]) -> bool:
    """Whether `short` joins the starts of the first words. Small words may be left out."""
    rests = {short}
    for word in words:
        skipped = rests if word in SMALL_WORDS else set()
        starts = [word[:size] for size in range(1, len(word) + 1)]
        rests = skipped | {rest.removeprefix(start) for rest in rests for start in starts if rest.startswith(start)}
        if "" in rests:
            return True
    return False
