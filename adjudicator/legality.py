"""Whether an order could work at all, whatever the other units do."""

from collections.abc import Collection

from adjudicator.board import UnitKind, in_play, province_of
from adjudicator.orders import Convoy, Move, Order, Retreat, SupportHold, SupportMove, Unit


def landing(kind: UnitKind, location: str, destination: str) -> str | None:
    """Where a unit's own move would put it, or None if it cannot make that move.

    A coast that is needless or does not exist is overlooked, and a missing one is inferred if only one is in reach.
    """
    neighbours = in_play().neighbours(kind, location)
    if destination in neighbours:
        return destination
    into = province_of(destination)
    if into in neighbours:
        return into
    coasts = [neighbour for neighbour in neighbours if province_of(neighbour) == into]
    if len(coasts) == 1 and destination not in in_play().provinces[into].coasts:
        return coasts[0]
    return None


def lacks_coast(unit: Unit, destination: str) -> bool:
    """Whether the unit could reach both coasts of a destination that names neither."""
    province = in_play().provinces.get(destination)
    return bool(
        province and province.coasts and in_play().neighbours(unit.kind, unit.location).issuperset(province.coasts)
    )


def destination_of(unit: Unit, destination: str, fleets: Collection[str]) -> str | None:
    """As ``landing``, but an army may also be carried by ``fleets``."""
    direct = landing(unit.kind, unit.location, destination)
    if (
        direct is None
        and unit.kind is UnitKind.ARMY
        and in_play().convoy_route_exists(unit.location, destination, fleets)
    ):
        return province_of(destination)
    return direct


def is_possible(order: Order, fleets: Collection[str]) -> bool:
    """Whether the map allows the order, given the seas that hold fleets."""
    unit = order.unit
    match order:
        case Move():
            return destination_of(unit, order.destination, fleets) is not None
        case Retreat():
            return landing(unit.kind, unit.location, order.destination) is not None
        case SupportHold():
            return province_of(order.target) in in_play().reach(unit.kind, unit.location)
        case SupportMove():
            return _can_support_move(order, fleets)
        case Convoy():
            routes = in_play().convoy_routes(order.target, order.destination, {unit.location, *fleets})
            return unit.kind is UnitKind.FLEET and any(unit.location in route for route in routes)
        case _:
            return in_play().can_stand(unit.kind, unit.location)


def _can_support_move(order: SupportMove, fleets: Collection[str]) -> bool:
    unit, origin, into = order.unit, province_of(order.target), province_of(order.destination)
    if origin == unit.province or into not in in_play().reach(unit.kind, unit.location):
        return False
    kinds = (order.target_kind,) if order.target_kind else tuple(UnitKind)
    if any(into in in_play().reach(kind, origin) for kind in kinds):
        return True
    # A fleet cannot both carry an army and support it.
    return UnitKind.ARMY in kinds and in_play().convoy_route_exists(origin, into, set(fleets) - {unit.location})
