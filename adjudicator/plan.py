"""A season's orders matched with the units and with each other, before anything is decided."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from adjudicator.board import Power, Route, UnitKind, in_play, province_of
from adjudicator.legality import destination_of, is_possible
from adjudicator.orders import Convoy, Hold, Move, MovementOrder, SupportHold, SupportMove, Unit
from adjudicator.rules import Rules
from adjudicator.switches import AdjacentConvoy


@dataclass(slots=True, eq=False)
class Support:
    """A support that is in reach and matches the order that it names."""

    unit: Unit
    origin: str
    into: str
    for_move: bool


@dataclass(slots=True, eq=False)
class Attempt:
    """A move that the map allows."""

    unit: Unit
    origin: str
    into: str
    destination: str
    routes: list[Route] | None = None
    """The convoy routes ordered for an army that goes by sea; None for a unit that makes its own way."""
    may_walk: bool = False
    """Whether the army falls back on the land route if its convoy is broken."""
    supports: list[Support] = field(default_factory=list)


class Plan:
    """Every mapping is by the province in which the unit begins, but for ``attacks``, which is by destination."""

    def __init__(self, units: Iterable[Unit], orders: Iterable[MovementOrder], rules: Rules) -> None:
        self.rules = rules
        self.units = {province_of(unit.location): unit for unit in units}
        self.fleets = in_play().seas.intersection(self.units)
        self.orders: dict[str, MovementOrder] = {}
        self.conflicting: set[str] = set()
        self.moves: dict[str, Attempt] = {}
        self.attacks: dict[str, list[Attempt]] = {}
        self.supports: dict[str, Support] = {}
        self.hold_supports: dict[str, list[Support]] = {}
        self.convoys: dict[str, Attempt] = {}
        self._take(orders)
        if rules.implicit_orders:
            self._add_implicit_moves()
        self._match()

    def is_possible(self, order: MovementOrder) -> bool:
        """Whether the unit really in that province could obey, whatever kind and coast the order gives it."""
        return is_possible(replace(order, unit=self.units[order.unit.province]), self.fleets)

    def _take(self, orders: Iterable[MovementOrder]) -> None:
        for order in orders:
            origin = province_of(order.unit.location)
            unit = self.units.get(origin)
            if unit is None or unit.power != order.unit.power:
                continue
            earlier = self.orders.setdefault(origin, order)
            if earlier is order or not self.is_possible(order):
                continue
            if not self.is_possible(earlier):
                self.orders[origin] = order
            elif self._meaning(earlier) != self._meaning(order):
                self.conflicting.add(origin)

    def _meaning(self, order: MovementOrder) -> tuple[object, ...]:
        """What is left of an order without the details that two copies of it may differ in."""
        destination = getattr(order, "destination", "")
        if isinstance(order, Move):
            return (Move, destination_of(self.units[order.unit.province], destination, self.fleets))
        return (type(order), province_of(getattr(order, "target", "")), province_of(destination))

    def _add_implicit_moves(self) -> None:
        implied: list[Move] = []
        for order in self.orders.values():
            if isinstance(order, SupportMove | Convoy):
                target = self.units.get(province_of(order.target))
                if target and target.power == order.unit.power and target.province not in self.orders:
                    implied.append(Move(target, order.destination))
        self._take(implied)

    def _match(self) -> None:
        supports: list[tuple[str, SupportHold | SupportMove]] = []
        convoys: list[tuple[str, Convoy]] = []
        by_sea: list[Attempt] = []
        for origin, order in self.orders.items():
            if origin in self.conflicting or isinstance(order, Hold):
                continue
            if isinstance(order, Move):
                self._add_move(origin, order, by_sea)
            elif isinstance(order, Convoy):
                convoys.append((origin, order))
            elif isinstance(order, SupportHold | SupportMove):
                supports.append((origin, order))
        for origin, convoy in convoys:
            self._add_convoy(origin, convoy)
        for attempt in {*by_sea, *self.convoys.values()}:
            self._choose_route(attempt)
        for origin, support in supports:
            self._add_support(origin, support)

    def _add_move(self, origin: str, order: Move, by_sea: list[Attempt]) -> None:
        unit = self.units[origin]
        walks = order.destination in in_play().neighbours(unit.kind, unit.location)
        destination = order.destination if walks else destination_of(unit, order.destination, self.fleets)
        if destination is None:
            return
        attempt = self.moves[origin] = Attempt(unit, origin, province_of(destination), destination)
        self.attacks.setdefault(attempt.into, []).append(attempt)
        if (order.via_convoy or not walks) and unit.kind is UnitKind.ARMY:
            by_sea.append(attempt)

    def _add_convoy(self, origin: str, order: Convoy) -> None:
        attempt = self.moves.get(province_of(order.target))
        if attempt is None or attempt.unit.kind is not UnitKind.ARMY or attempt.into != province_of(order.destination):
            return
        if any(origin in route for route in in_play().convoy_routes(attempt.origin, attempt.into, self.fleets)):
            self.convoys[origin] = attempt

    def _choose_route(self, attempt: Attempt) -> None:
        fleets = [sea for sea, carried in self.convoys.items() if carried is attempt]
        routes = in_play().convoy_routes(attempt.origin, attempt.into, fleets)
        if attempt.into not in in_play().reach(UnitKind.ARMY, attempt.origin):
            attempt.routes = routes
        elif self._prefers_sea(attempt, routes, [self.units[sea].power for sea in fleets]):
            attempt.routes = routes
            attempt.may_walk = self.rules.adjacent_convoy == AdjacentConvoy.SWAP_ONLY

    def _prefers_sea(self, attempt: Attempt, routes: Sequence[Route], carriers: Sequence[Power]) -> bool:
        """Whether an army that could walk goes by convoy."""
        tagged = getattr(self.orders[attempt.origin], "via_convoy", False)
        match self.rules.adjacent_convoy:
            case AdjacentConvoy.WHENEVER_ORDERED:
                return bool(routes)
            case AdjacentConvoy.SWAP_ONLY:
                return attempt.into in self.moves and self.moves[attempt.into].into == attempt.origin
            case AdjacentConvoy.INTENT:
                # The 1982 book has no tag, so the words show intent only where there is a convoy to take.
                return attempt.unit.power in carriers or (tagged and bool(routes))
            case AdjacentConvoy.OWN_FLEET_OR_TAG:
                return attempt.unit.power in carriers or tagged
            case AdjacentConvoy.TAG_ONLY:
                return tagged

    def _add_support(self, origin: str, order: SupportHold | SupportMove) -> None:
        unit, target = self.units[origin], province_of(order.target)
        reach = in_play().reach(unit.kind, unit.location)
        if isinstance(order, SupportHold):
            if target in reach and self._takes_hold_support(target):
                support = self.supports[origin] = Support(unit, origin, target, False)
                self.hold_supports.setdefault(target, []).append(support)
        elif (attempt := self.moves.get(target)) and attempt.into in reach and _names(order.destination, attempt):
            support = self.supports[origin] = Support(unit, origin, attempt.into, True)
            attempt.supports.append(support)

    def _takes_hold_support(self, province: str) -> bool:
        if province not in self.units or province in self.moves:
            return False
        order = self.orders.get(province)
        if order is None:
            return self.rules.unordered_hold_support
        return self.rules.misordered_hold_support or not isinstance(order, Move) or province in self.conflicting


def _names(destination: str, attempt: Attempt) -> bool:
    """Whether a support's destination is the move's: it may leave out a fleet's coast, but not give the other."""
    if destination == attempt.destination:
        return True
    if province_of(destination) != attempt.into:
        return False
    return attempt.unit.kind is UnitKind.ARMY or destination not in in_play().provinces[attempt.into].coasts
