"""Finds a withheld page in another copy of its issue by its words, since the copy may number its pages otherwise."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

_WORD = re.compile(r"[^\W_]+")
_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
# Shares of a page's phrases. OCR that gets nine words in ten right, in both copies, leaves two fifths in common.
_MUCH, _SOME, _A_TRACE = 0.3, 0.15, 0.05
_FEW = 3
# A file is cut into about so many stretches, each of at most so many phrases.
_STRETCHES, _LONGEST_STRETCH = 20, 40
# Shares of a whole file.
_MOST, _NEARLY_ALL = 0.75, 0.95

Phrases = frozenset[int]


class Phrasing:
    """The runs of a few words in a file."""

    def __init__(self, pages: Iterable[str]) -> None:
        self._texts = list(pages)

    @cached_property
    def pages(self) -> dict[int, Phrases]:
        return {n: frozenset(_runs(_WORD.findall(text.casefold()), 4)) for n, text in enumerate(self._texts, 1)}

    @cached_property
    def prose(self) -> list[int]:
        """The runs of longer words, in order. They leave out the orders, which any two games have in common."""
        return list(_runs(_LONG_WORD.findall("\n".join(self._texts).casefold()), 3))

    @cached_property
    def whole(self) -> Phrases:
        return self.of(self.pages)

    def of(self, pages: Iterable[int]) -> Phrases:
        return frozenset().union(*(self.pages.get(page, ()) for page in pages))


def stock_phrases(issues: Iterable[Iterable[Phrasing]]) -> Phrases:
    """The runs of prose that many issues have, each issue being given as its known copies."""
    counts = Counter(phrase for copies in issues for phrase in {each for copy in copies for each in copy.prose})
    return frozenset(phrase for phrase, count in counts.items() if count > _FEW)


def is_within(one: Phrasing, other: Phrasing) -> bool:
    """Whether one file has nearly all of the other, word for word."""
    short, long = sorted((one.whole, other.whole), key=len)
    return len(short) >= _LONGEST_STRETCH and _share(short, long) >= _NEARLY_ALL


def is_poor_copy(one: Phrasing, other: Phrasing, stock: Phrases) -> bool:
    """Whether one file is within the other, though either may be badly read.

    Two issues of a zine share some stretches whole and others not at all. Copies share a little of every stretch.
    """
    short, long = ([each for each in prose if each not in stock] for prose in sorted((one.prose, other.prose), key=len))
    if len(set(short)) < _FEW:
        return False
    size, known = min(_LONGEST_STRETCH, -(-len(short) // _STRETCHES)), set(long)
    shared = [not known.isdisjoint(short[at : at + size]) for at in range(0, len(short), size)]
    return sum(shared) >= _MOST * len(shared)


def pages_in_copy(source: Phrasing, withheld: Collection[int], copy: Phrasing) -> tuple[set[int], bool]:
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


def _runs(words: Sequence[str], length: int) -> Iterator[int]:
    return map(hash, zip(*(words[at:] for at in range(length)), strict=False))


def _share(phrases: Phrases, among: Phrases) -> float:
    return len(phrases & among) / len(phrases) if phrases else 0
