"""Rough comparisons of reports by where their units stand, from the ink alone."""

from adjudicator.orders import opening_units
from extract.statements import Place, PrintedOrder, Report

_Stand = tuple[str | None, str]
_MOST_RETREATS = 8


def _near(place: Place | None) -> list[str]:
    return place.meanings if place else []


def _ends(order: PrintedOrder) -> list[str]:
    """Where a unit may stand after its order."""
    moves = order.verb == "move"
    stays = _near(order.origin) if not moves or order.failed is not False else []
    goes = _near(order.destination) if moves and not order.failed else []
    return [*stays, *goes, *(code for place in order.retreats for code in _near(place))]


def has_moves(report: Report) -> bool:
    """Whether a report is of a Spring or Fall's moves, and not of retreats or of an order or two put right."""
    moving = [section for section in report.sections if any(order.verbs for order in section.orders)]
    if report.season in ("summer", "winter"):
        return len(moving) >= 3 and len(report.orders) > _MOST_RETREATS
    return bool(moving)


def follows_from(before: Report, after: Report) -> float:
    """The share of the later report's units that stand where the earlier one may have left them."""
    left: set[_Stand] = set()
    for section in before.sections:
        left |= {(section.power, code) for order in section.orders for code in _ends(order)}
        left |= {(section.power, code) for unit in (*section.builds, *section.units) for code in _near(unit.origin)}
        left |= {(None, code) for retreat in section.retreats for code in _near(retreat.destination)}
    anywhere = {code for _, code in left}
    fits = [
        any(
            (s.power, code) in left or (None, code) in left or (not s.power and code in anywhere)
            for code in _near(o.origin)
        )
        for s in after.sections
        for o in s.orders
        if o.origin.cheapest <= 2.5
    ]
    return sum(fits) / len(fits) if len(fits) >= 4 else 0.0


def likeness(first: Report, second: Report) -> float:
    """The share of orders that two reports have in common."""
    one, other = ({tuple(p.likeliest for p in order.places) for order in report.orders} for report in (first, second))
    return len(one & other) / max(1, min(len(one), len(other)))


def is_opening(report: Report) -> bool:
    """Whether the units stand as a game begins."""
    origins = [_near(order.origin) for order in report.orders if order.origin.cheapest <= 2.5]
    opening = {unit.province for unit in opening_units()}
    at_home = sum(not opening.isdisjoint(codes) for codes in origins)
    return len(origins) >= 2 * len(opening) / 3 and at_home >= 0.9 * len(origins)
