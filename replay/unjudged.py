"""Gives a variant's orders their structure from the ink alone, and judges none of them."""

from collections.abc import Callable, Iterator

from adjudicator.board import Power, UnitKind
from adjudicator.orders import (
    Build,
    Convoy,
    Disband,
    Hold,
    Move,
    MovementOrder,
    Order,
    Retreat,
    SupportHold,
    SupportMove,
    Unit,
)
from adjudicator.phase import Phase, Season, Stage
from extract.costs import LEGIBLE
from extract.statements import REMOVED, Place, PrintedOrder, Section
from replay.history import PhaseRecord, ReadOrder
from replay.seasons import Turn
from replay.transcript import PUBLISHED, unread_in

Namer = Callable[[Place], str]
"""Gives a printed place's code, or nothing if it cannot be read."""


def on_the_map(place: Place) -> str:
    """The code on the board in play, where the ink leaves no doubt of it."""
    return place.meanings[0] if len(place.meanings) == 1 and place.cheapest <= LEGIBLE else ""


def unjudged_phases(turns: list[Turn], name_of: Namer) -> Iterator[PhaseRecord]:
    for turn in turns:
        if turn.moves:
            report, issue = turn.moves[-1].report, turn.moves[-1].issue
            orders = tuple(
                as_printed(_power(section), printed, movement_order(_power(section), printed, name_of))
                for section in report.sections
                for printed in section.orders
            )
            yield PhaseRecord(str(turn.phase), orders, (), report.source, issue, unread=unread_in(report.sections))
        yield from sequels_of(turn, name_of)


def sequels_of(turn: Turn, name_of: Namer) -> Iterator[PhaseRecord]:
    """The retreats and the adjustments that are printed for a season."""
    stages = (
        (Phase(turn.phase.year, turn.phase.season, Stage.RETREAT), _retreats),
        (Phase(turn.phase.year, Season.WINTER, Stage.ADJUSTMENT), _adjustments),
    )
    for phase, orders_in in stages:
        found = [
            (printing.issue, as_printed(_power(section), printed, order))
            for printing in turn.printings
            for section in printing.report.sections
            for printed, order in orders_in(section, name_of)
        ]
        if found and (phase.stage is Stage.RETREAT or turn.phase.season is Season.FALL):
            orders = tuple({(order.power, order.order or order.printed): order for _, order in found}.values())
            yield PhaseRecord(str(phase), orders, (), found[0][1].source, found[0][0])


def unit_of(power: str | None, printed: PrintedOrder, location: str) -> Unit | None:
    kind = _kind(printed.kinds)
    return Unit(Power(power), kind, location) if power and kind and location else None


def movement_order(power: str | None, printed: PrintedOrder, name_of: Namer) -> MovementOrder | None:
    """None if any part of it cannot be read."""
    unit = unit_of(power, printed, name_of(printed.origin))
    if not unit or not all(map(name_of, printed.places)):
        return None
    target, destination = (name_of(place) if place else None for place in (printed.target, printed.destination))
    if not target:
        return Move(unit, destination, printed.via_convoy) if destination else Hold(unit)
    if not destination:
        return SupportHold(unit, _kind(printed.target_kinds), target)
    if printed.verb == "convoy":
        return Convoy(unit, target, destination)
    return SupportMove(unit, _kind(printed.target_kinds), target, destination)


def _retreats(section: Section, name_of: Namer) -> Iterator[tuple[PrintedOrder, Order | None]]:
    for printed in section.retreats:
        unit = unit_of(_power(section), printed, name_of(printed.origin))
        if printed.destination:
            destination = name_of(printed.destination)
            yield printed, Retreat(unit, destination) if unit and destination else None
        elif not REMOVED.isdisjoint(printed.notes):
            yield printed, Disband(unit) if unit else None


def _adjustments(section: Section, name_of: Namer) -> Iterator[tuple[PrintedOrder, Order | None]]:
    for kind, units in ((Build, section.builds), (Disband, section.removals)):
        for printed in units:
            unit = unit_of(_power(section), printed, name_of(printed.origin))
            yield printed, kind(unit) if unit else None


def _kind(costs: dict[str, float]) -> UnitKind | None:
    return next((UnitKind(kind) for kind, cost in costs.items() if cost <= LEGIBLE), None)


def _power(section: Section) -> str | None:
    return section.power or section.heading or None


def as_printed(power: str | None, printed: PrintedOrder, order: Order | None) -> ReadOrder:
    return ReadOrder(power, str(order) if order else None, printed.text, PUBLISHED[printed.failed], printed.source)
