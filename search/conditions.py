"""What a passage must have: the tree that queries are parsed into, and that engines answer."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

# The terms that may stand in one place.
Word = frozenset[str]


@dataclass(frozen=True, slots=True)
class Phrase:
    words: tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class Near:
    """Two words in either order, at most `within` places apart."""

    words: tuple[Word, ...]
    within: int


@dataclass(frozen=True, slots=True)
class Label:
    """The passage has one of these values in a field such as `zine` or `year`."""

    field: str
    values: frozenset[str]


@dataclass(frozen=True, slots=True)
class Every:
    """All of `parts`, and none of `without`. With no parts, any passage will do."""

    parts: tuple["Condition", ...]
    without: tuple["Condition", ...] = ()


@dataclass(frozen=True, slots=True)
class Either:
    parts: tuple["Condition", ...]


Condition = Phrase | Near | Label | Every | Either


def phrase(terms: Iterable[str]) -> Phrase:
    return Phrase(tuple(frozenset([term]) for term in terms))


def label(field: str, *values: str) -> Label:
    return Label(field, frozenset(values))


def respelt(condition: Condition, change: Callable[[Word, bool], Word], *, excluded: bool) -> Condition:
    """The condition with each word changed, and those under a NOT only if `excluded`.

    `change` is told if a word stands alone.
    """
    match condition:
        case Phrase(words):
            return Phrase(tuple(change(word, len(words) == 1) for word in words))
        case Near(words, within):
            return Near(tuple(change(word, False) for word in words), within)
        case Either(parts):
            return Either(tuple(respelt(part, change, excluded=excluded) for part in parts))
        case Every(parts, without):
            without = tuple(respelt(part, change, excluded=True) for part in without) if excluded else without
            return Every(tuple(respelt(part, change, excluded=excluded) for part in parts), without)
    return condition


def sought(condition: Condition) -> Iterator[Phrase | Near]:
    """The phrases that a passage may have been found for."""
    if isinstance(condition, Every | Either):
        for part in condition.parts:
            yield from sought(part)
    elif not isinstance(condition, Label):
        yield condition


def stretches(wanted: Phrase | Near, places: Sequence[Collection[int]]) -> Iterator[tuple[int, int]]:
    """The first and last place of each stretch to mark, given the places of each word."""
    if isinstance(wanted, Near):
        for own, others in ((places[0], sorted(places[1])), (places[1], sorted(places[0]))):
            for at in own:
                if bisect_left(others, at - wanted.within) < bisect_right(others, at + wanted.within):
                    yield at, at
    else:
        starts = set(places[0])
        for step, later in enumerate(places[1:], 1):
            starts.intersection_update([at - step for at in later])
        yield from ((at, at + len(places) - 1) for at in starts)
