"""Boards for a variant whose map is not known. Resolving a conflict needs no map, only that the orders be legal."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from adjudicator.board import BOARD, Board, UnitKind
from adjudicator.board_file import BoardFile, PowerEntry, ProvinceEntry
from adjudicator.orders import Convoy, Move, MovementOrder, SupportHold, SupportMove, Unit

UNMAPPED = "unmapped"


def board_of_names(places: Iterable[str], powers: Iterable[str], first_year: int, ignored: Iterable[str] = ()) -> Board:
    """A board with no borders, on which a variant's own words can be read. A place's code is its name."""
    provinces = {place: ProvinceEntry(place.title(), army="") for place in places}
    return Board(BoardFile(UNMAPPED, first_year, 0, _powers(powers), provinces, ignored_words=tuple(ignored)))


def board_allowing(units: Sequence[Unit], orders: Sequence[MovementOrder]) -> Board:
    """A board with just the borders that make these orders legal.

    An army that fleets are ordered to carry is taken to need all of them, and to have no way by land.
    """
    carriers: dict[tuple[str, str], list[str]] = defaultdict(list)
    for order in orders:
        if isinstance(order, Convoy):
            carriers[order.target, order.destination].append(order.unit.province)
    borders: dict[UnitKind, dict[str, set[str]]] = {kind: defaultdict(set) for kind in UnitKind}
    places = {unit.province for unit in units}
    for order in orders:
        unit, goal = order.unit, _goal(order)
        places |= {goal, getattr(order, "target", goal)}
        is_carried = isinstance(order, Move) and unit.kind is UnitKind.ARMY and (unit.province, goal) in carriers
        if is_carried:
            for here, there in pairwise([unit.province, *carriers[unit.province, goal], goal]):
                borders[UnitKind.FLEET][here].add(there)
        elif goal != unit.province and not isinstance(order, Convoy):
            borders[unit.kind][unit.province].add(goal)
    seas = {sea for fleets in carriers.values() for sea in fleets}
    provinces = {
        place: ProvinceEntry(
            place.replace("_", " ").title(),
            army=None if place in seas else " ".join(borders[UnitKind.ARMY][place]),
            fleet={place: " ".join(borders[UnitKind.FLEET][place])},
        )
        for place in places
    }
    return Board(BoardFile(UNMAPPED, 1, 0, _powers({unit.power.value for unit in units}), provinces))


def _goal(order: MovementOrder) -> str:
    """The province that the order must be able to reach."""
    if isinstance(order, Move | SupportMove | Convoy):
        return order.destination
    return order.target if isinstance(order, SupportHold) else order.unit.province


def _powers(names: Iterable[str]) -> dict[str, PowerEntry]:
    standard = BOARD.file.powers
    return {name: PowerEntry(standard[name].adjectives if name in standard else (name,), ()) for name in names}
