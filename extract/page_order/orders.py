"""Tries each way in which paper gets scanned, and keeps the one that the page numbers and running text bear out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, zip_longest
from typing import TypeVar

from extract.page_order.clues import Edges, edges_of, join
from extract.page_order.leaves import Leaf, fold_of, halves
from ingest.pages import Origin, Page

T = TypeVar("T")

# What a page number in its place and a masthead on the first page count for, beside a sentence that runs on.
_NUMBER, _MASTHEAD = 2.0, 3.0
# The lead that another order needs over that of the scan, and over its nearest rival.
_TO_MOVE, _TO_BE_SURE = 2.9, 0.9


@dataclass(frozen=True, slots=True)
class ReadingOrder:
    """An order that is not `sure` is the best of several that fit about as well."""

    leaves: tuple[Leaf, ...]
    sure: bool = True

    @property
    def pages(self) -> list[Page]:
        return [leaf.page for leaf in self.leaves]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(leaf.name for leaf in self.leaves)

    @property
    def is_as_scanned(self) -> bool:
        places = [(leaf.page.number, leaf.half) for leaf in self.leaves]
        return places == sorted(places)


def reading_order(pages: Sequence[Page], stated: Sequence[str] = ()) -> ReadingOrder:
    """`stated` is the archivist's order, such as `1b 2a 3`. Any page that it leaves out comes last."""
    whole = [Leaf(page) for page in pages]
    if stated:
        order = ReadingOrder(_as_stated(whole, stated))
        return ReadingOrder(tuple(whole)) if order.is_as_scanned else order
    if len(pages) < 2 or any(page.origin is Origin.TEXT and page.lines for page in pages):
        return ReadingOrder(tuple(whole))
    rivals = [_best(list(_page_orders(whole)))]
    if 2 * sum(0 < (fold_of(page) or 0) < len(page.lines) for page in pages) >= len(pages):
        rivals.append(_best(list(_sheet_orders([halves(page) for page in pages]))))
    order = max(rivals, key=lambda rival: rival[0])[1]
    return ReadingOrder(tuple(whole)) if order.is_as_scanned else order


def _as_stated(whole: list[Leaf], stated: Sequence[str]) -> tuple[Leaf, ...]:
    halved = {name.rstrip("ab") for name in stated if not name.isdigit()}
    leaves = [each for leaf in whole for each in (halves(leaf.page) if leaf.name in halved else [leaf])]
    places = {name: at for at, name in enumerate(stated)}
    return tuple(sorted(leaves, key=lambda leaf: places.get(leaf.name, len(places))))


def _best(orders: list[list[Leaf]]) -> tuple[float, ReadingOrder]:
    """The order that fits best, and its lead over the first, which is that of the scan."""
    edges = {leaf.name: edges_of(leaf.page) for leaf in orders[0]}
    if by_number := _by_printed_numbers(orders[0], edges):
        orders.append(by_number)
    fits: dict[tuple[str, ...], tuple[float, list[Leaf]]] = {}
    for at, order in enumerate(orders):
        # Orders that differ only in where the blank pages go are one.
        printed = tuple(leaf.name for leaf in order if not edges[leaf.name].is_blank)
        fit = _fit([edges[leaf.name] for leaf in order]) - _TO_MOVE * bool(at)
        if printed not in fits or fit > fits[printed][0]:
            fits[printed] = fit, order
    (fit, best), *others = sorted(fits.values(), key=lambda pair: -pair[0])
    rival = max((other for other, order in others if order is not orders[0]), default=fit - 2 * _TO_BE_SURE)
    return fit - _fit(list(edges.values())), ReadingOrder(tuple(best), sure=fit - rival > _TO_BE_SURE)


def _fit(pages: list[Edges]) -> float:
    in_step = Counter(number - at for at, page in enumerate(pages) for number in page.numbers)
    printed = [page for page in pages if not page.is_blank]
    # One number alone is in step with itself, and a file of several issues has a run of numbers for each.
    numbered = sum(count - 1 for count in in_step.values())
    return _NUMBER * numbered + _MASTHEAD * pages[0].has_masthead + sum(join(*pair) for pair in pairwise(printed))


def _by_printed_numbers(leaves: list[Leaf], edges: dict[str, Edges]) -> list[Leaf] | None:
    """Pages shuffled any way at all, if nearly every one has a number of its own. The rest fill the gaps."""
    counts = Counter(number for each in edges.values() for number in each.numbers)
    own = {
        numbers[0]: leaf
        for leaf in leaves
        if len(numbers := [n for n in edges[leaf.name].numbers if counts[n] == 1 and 1 <= n <= len(leaves)]) == 1
    }
    if len(own) < 0.7 * len(leaves):
        return None
    placed = {leaf.name for leaf in own.values()}
    rest = iter(
        sorted((leaf for leaf in leaves if leaf.name not in placed), key=lambda x: not edges[x.name].has_masthead)
    )
    return [own.get(number) or next(rest) for number in range(1, len(leaves) + 1)]


def _page_orders(sides: list[T]) -> Iterator[list[T]]:
    """As scanned; all the fronts and then the backs, reversed or not; and from the last to the first."""
    yield sides
    fronts, backs = sides[: (len(sides) + 1) // 2], sides[(len(sides) + 1) // 2 :]
    for turned in (backs[::-1], backs):
        yield [side for side in chain.from_iterable(zip_longest(fronts, turned)) if side is not None]
    yield sides[::-1]


def _sheet_orders(sides: list[tuple[Leaf, Leaf]]) -> Iterator[list[Leaf]]:
    """As scanned; a booklet's loose sheets, in each way that pages are scanned; and a stapled one, cover first."""
    as_scanned = list(chain.from_iterable(sides))
    yield as_scanned
    inner_sides_first = [sides[at ^ 1] for at in range(len(sides))] if len(sides) % 2 == 0 else sides
    for order in (*_page_orders(sides), inner_sides_first):
        # The outer side of a sheet has its early page on the right, and the inner side on the left.
        yield [side[1 - at % 2] for at, side in enumerate(order)] + [s[at % 2] for at, s in enumerate(order)][::-1]
    yield [*as_scanned[1:], as_scanned[0]]
