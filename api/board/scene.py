"""What there is to draw, gathered from records that may be partial or misread."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from adjudicator.board import BOARD, Power, UnitKind, province_of
from adjudicator.orders import Build, Convoy, Disband, Move, Order, Retreat, SupportHold, SupportMove, Unit, parse_order
from api.board.atlas import ATLAS
from replay.history import Holding, PhaseRecord, Published, ReadOrder


@dataclass(frozen=True, slots=True)
class Ruling:
    order: Order
    result: Published | None


@dataclass(frozen=True, slots=True)
class Scene:
    """`units` includes the `dislodged`. A `phantom` is ordered, but is not in the position."""

    units: tuple[Unit, ...]
    dislodged: frozenset[Unit] = frozenset()
    phantoms: tuple[Unit, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    undrawn: int = 0

    def orders_from(self, location: str) -> list[Order]:
        return [ruling.order for ruling in self.rulings if ruling.order.unit.province == province_of(location)]

    def is_void(self, order: SupportHold | SupportMove | Convoy) -> bool:
        """Whether the unit that is helped was ordered otherwise. An order that we lack proves nothing."""
        given = self.orders_from(order.target)
        moves = [province_of(other.destination) for other in given if isinstance(other, Move)]
        if isinstance(order, SupportHold):
            return bool(moves)
        return bool(given) and province_of(order.destination) not in moves


def _on_map(location: str) -> str:
    """The location, without a coast that its province lacks. Raises ValueError if there is no such province."""
    if province_of(location) not in ATLAS.places:
        raise ValueError(f"{location!r} is not on the board")
    return location if location in ATLAS.places else province_of(location)


def _unit(power: str, text: str) -> Unit:
    """Raises ValueError for a unit that the standard board cannot have."""
    if power not in list(Power):
        raise ValueError(f"{power!r} is not one of the seven powers")
    kind, _, location = text.partition(" ")
    return Unit(Power(power), UnitKind(kind), _on_map(location))


def _units(position: Sequence[Holding], *, dislodged: bool = False) -> Iterator[Unit]:
    for holding in position:
        for text in holding.dislodged if dislodged else holding.units:
            with suppress(ValueError):
                yield _unit(holding.power, text)


def _same(unit: Unit, among: Iterable[Unit]) -> Unit | None:
    """The unit that is meant, though its coast or kind may be given otherwise."""
    return next((other for other in among if (other.power, other.province) == (unit.power, unit.province)), None)


def _read(read: ReadOrder, units: Sequence[Unit]) -> Order:
    """An order as the map draws it. Raises ValueError for one that cannot be placed on the board."""
    text = read.order or ""
    power = read.power or next((unit.power for unit in units if unit.province == text[2:5]), "")
    order = parse_order(Power(power), text)
    unit = _unit(power, str(order.unit))
    order = replace(order, unit=unit if isinstance(order, Build) else _same(unit, units) or unit)
    if isinstance(order, SupportHold | SupportMove | Convoy):
        order = replace(order, target=_on_map(order.target))
    if isinstance(order, Move | Retreat | SupportMove | Convoy):
        order = replace(order, destination=_on_map(order.destination))
    if isinstance(order, Move | Retreat) and unit.kind is UnitKind.FLEET:
        order = replace(order, destination=_landfall(order.unit, order.destination))
    return order


def _ruling(read: ReadOrder, units: Sequence[Unit], *, as_replayed: bool) -> Ruling:
    return Ruling(_read(read, units), read.replayed if as_replayed else read.as_published)


def _landfall(fleet: Unit, destination: str) -> str:
    """The coast that a fleet makes for, where its order names none and it can reach only one."""
    coasts = [near for near in BOARD.neighbours(UnitKind.FLEET, fleet.location) if province_of(near) == destination]
    return coasts[0] if len(coasts) == 1 else destination


def _overrun(units: Iterable[Unit], rulings: Sequence[Ruling]) -> Iterator[Unit]:
    """The units that stayed where another arrived. One whose order or result we lack may have left."""
    moves = [(ruling.order, ruling.result) for ruling in rulings if isinstance(ruling.order, Move)]
    entered = {
        province_of(move.destination): move.unit.power for move, result in moves if result is Published.SUCCEEDED
    }
    stayed = {ruling.order.unit for ruling in rulings}
    stayed -= {move.unit for move, result in moves if result is not Published.FAILED}
    return (unit for unit in units if unit in stayed and entered.get(unit.province, unit.power) != unit.power)


def position_scene(position: Sequence[Holding]) -> Scene:
    dislodged = list(_units(position, dislodged=True))
    return Scene(tuple(dict.fromkeys([*_units(position), *dislodged])), frozenset(dislodged))


def phase_scene(phase: PhaseRecord, retreats: PhaseRecord | None, *, as_replayed: bool) -> Scene:
    start = position_scene(phase.position)
    records = [*phase.orders, *(retreats.orders if retreats else ())]
    rulings = []
    for read in records:
        with suppress(ValueError):
            rulings.append(_ruling(read, start.units, as_replayed=as_replayed))
    dislodged = {*start.dislodged, *_overrun(start.units, rulings)}
    later = [_same(unit, start.units) or unit for unit in _units(retreats.position if retreats else (), dislodged=True)]
    undrawn = len(records) - len(rulings)
    if as_replayed:
        # The retreats follow the published result, so they may concern a unit that the rules leave in place.
        spared = set(later) - dislodged
        rulings = [r for r in rulings if r.order.unit not in spared or not isinstance(r.order, Retreat | Disband)]
    else:
        told = {r.order.unit for r in rulings if isinstance(r.order, Retreat | Disband) and r.result}
        dislodged.update(told.intersection(later))
    units = tuple(dict.fromkeys([*start.units, *later]))
    ordered = dict.fromkeys(ruling.order.unit for ruling in rulings if not isinstance(ruling.order, Build))
    phantoms = tuple(unit for unit in ordered if unit not in units)
    return Scene(units, frozenset(dislodged), phantoms, tuple(rulings), undrawn)
