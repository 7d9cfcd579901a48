"""A second reading of doubtful orders, from the page image."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from statistics import fmean
from typing import Protocol

from extract.parsing.vocabulary import Costs
from extract.reports.crops import Line, read_crop
from extract.source import Source
from extract.statements import Convention, Place, PrintedOrder, Report

# A reading that one look misses altogether is still not ruled out.
_UNSEEN = 7.0
# What a slip costs on top when every look reads the same word.
_AGREEMENT = 2.0


class SecondLook(Protocol):
    def __call__(self, sources: Sequence[Source]) -> Sequence[Sequence[Line]]:
        """For each source, fresh readings of its crop, made by other means than the first. There may be none."""


def look_again(orders: Sequence[PrintedOrder], report: Report, second_look: SecondLook) -> list[PrintedOrder]:
    """The orders with the costs of their words, and their underlines, averaged over every look."""
    answers = iter(second_look([source for order in orders for source in order.sources]))
    seen = []
    for order in orders:
        parts = [next(answers, ()) for _ in order.sources]
        looks = [[line for line in lines if line] for lines in zip_longest(*parts)]
        views = [view for lines in looks if len(lines) == len(parts) and (view := read_crop(lines))]
        seen.append(_merged(order, views, report) if views else order)
    return seen


def _shape(order: PrintedOrder) -> tuple[bool, bool, bool]:
    return bool(order.verbs), order.target is not None, order.destination is not None


def _damage(order: PrintedOrder) -> float:
    return sum(min(place.cheapest, _UNSEEN) for place in order.places) + 4.0 * (not order.verbs)


def _merged(order: PrintedOrder, views: list[PrintedOrder], report: Report) -> PrintedOrder:
    # The cleanest look settles what kind of order it is, and those that agree settle its words.
    model = min([order, *views], key=lambda view: _damage(view) - 2.0 * len(view.places) - (view is order))
    alike = [view for view in (order, *views) if _shape(view) == _shape(model)]
    merged = replace(
        order,
        frayed=all(view.frayed for view in alike),
        origin=_place([view.origin for view in alike]),
        kinds=_costs([view.kinds for view in alike]),
        verbs=_costs([view.verbs for view in alike]),
        target_kinds=_costs([view.target_kinds for view in alike]),
        target=_place([view.target for view in alike if view.target]) if model.target else None,
        destination=_place([view.destination for view in alike if view.destination]) if model.destination else None,
    )
    if order.failed is None or order.notes or report.convention is not Convention.UNDERLINE:
        return merged
    # The first look saw the whole line, so it counts double.
    agreement = fmean([order.mark_confidence] * 2 + [1 if _marked(view) == _marked(order) else -1 for view in views])
    return replace(merged, failed=order.failed == (agreement >= 0), mark_confidence=abs(agreement))


def _marked(order: PrintedOrder) -> bool:
    return order.signs.is_underlined


def _place(places: list[Place]) -> Place:
    return Place(places[0].text, _costs([p.costs for p in places]), _costs([p.coasts for p in places]))


def _costs(looks: list[Costs]) -> Costs:
    """Half the best look and half the average: one clear look counts for much, and agreement for more."""
    looks = [look for look in looks if look]
    merged = {}
    for value in sorted({value for look in looks for value in look}):
        costs = [min(look.get(value, _UNSEEN), _UNSEEN) for look in looks]
        merged[value] = round((min(costs) + fmean(costs)) / 2, 2)
    if len(looks) >= 3 and 0 in merged.values():
        return {value: cost + _AGREEMENT * (cost > 1) for value, cost in merged.items()}
    return merged
