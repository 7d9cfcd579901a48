"""Finds a withheld page in another copy of its issue by its words, since the copy may number its pages otherwise."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

_WORD = re.compile(r"[^\W_]+")
_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
# Shares of phrases. OCR that gets nine words in ten right, in both copies, leaves them two fifths in common.
_NEARLY_ALL, _MUCH, _SOME, _A_TRACE = 0.8, 0.3, 0.15, 0.05
# Counts of phrases.
_FEW, _MANY = 3, 50

Phrases = frozenset[int]


class Wording:
    """The runs of a few words in a file."""

    def __init__(self, pages: Iterable[str]) -> None:
        self._texts = list(pages)

    @cached_property
    def pages(self) -> dict[int, Phrases]:
        return {number: _phrases(_WORD.findall(text.casefold()), 4) for number, text in enumerate(self._texts, 1)}

    @cached_property
    def prose(self) -> Phrases:
        """The runs of longer words. They leave out the orders, which any two games have in common."""
        return _phrases(_LONG_WORD.findall("\n".join(self._texts).casefold()), 3)

    def of(self, pages: Iterable[int]) -> Phrases:
        return frozenset().union(*(self.pages.get(page, ()) for page in pages))


def is_copy(one: Wording, other: Wording, *, of_one_run: bool) -> bool:
    """Whether one file is within the other. Two numbers `of_one_run` need far more in common, since a zine repeats."""
    least, share = (_MANY, _NEARLY_ALL) if of_one_run else (_FEW, _MUCH)
    return len(one.prose & other.prose) >= max(least, share * min(len(one.prose), len(other.prose)))


def pages_in_copy(source: Wording, withheld: Collection[int], copy: Wording) -> tuple[set[int], bool]:
    """The copy's pages that have words of the source's withheld pages, and whether it is sure that no others do.

    It is sure if each withheld page was found, or if every other page of the copy is one that the source shows.
    """
    shown = source.of(source.pages.keys() - set(withheld))
    secret = source.of(withheld) - shown
    shared = {number: len(phrases & secret) for number, phrases in copy.pages.items()}
    found = {n for n, count in shared.items() if count >= max(min(_FEW, len(secret)), _A_TRACE * len(copy.pages[n]), 1)}
    # A page that breaks elsewhere leaves a line or two on the next.
    found |= {number for number, count in shared.items() if count and found & {number - 1, number + 1}}
    in_found = copy.of(found)
    each_is_found = all(_share(source.of([page]) - shown, in_found) >= _SOME for page in withheld)
    rest_is_shown = all(_share(copy.pages[number], shown) >= _MUCH for number in copy.pages.keys() - found)
    return found, each_is_found or rest_is_shown


def _phrases(words: Sequence[str], length: int) -> Phrases:
    return frozenset(map(hash, zip(*(words[at:] for at in range(length)), strict=False)))


def _share(phrases: Phrases, among: Phrases) -> float:
    return len(phrases & among) / len(phrases) if phrases else 0
