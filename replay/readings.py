"""The readings of one printed order, priced by the ink, the board and the seasons on both sides."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from adjudicator.board import Power, Terrain, UnitKind, in_play, province_of
from adjudicator.orders import Convoy, Hold, Move, MovementOrder, SupportHold, SupportMove, Unit
from extract.costs import (
    AGAINST_MARK,
    HABIT,
    ILLEGIBLE,
    IMPOSSIBLE,
    LOST_WORD,
    NO_TARGET,
    OTHER,
    OTHER_KIND,
    PLAIN,
    STRANGER,
    UNREAD,
    VOID,
)
from extract.statements import Note, Place, PrintedOrder
from replay.position import Position, Sightings, Stand, locations, stand
from replay.powers import Claim


@dataclass(frozen=True, slots=True)
class Reading:
    """A unit and its order, which is None if only the unit can be made out.

    `ink` is the cost of the slips assumed, `fit` of its oddity on this board, and `sequel` of what followed.
    """

    unit: Unit
    order: MovementOrder | None
    ink: float
    fit: float
    sequel: float = 0.0

    @property
    def cost(self) -> float:
        return self.ink + self.fit + self.sequel


@dataclass(slots=True)
class Context:
    """What the rest of the season and its neighbours say. `board` holds the readings so far, by province."""

    before: Position
    after: Sightings
    # Slips cost more in a report that shows none.
    scale: float
    echoes: dict[tuple[str, str], float]
    charted: set[tuple[Power, str]]
    helped: set[str]
    board: dict[str, Reading] = field(default_factory=dict)
    strays: set[Stand] = field(default_factory=set)
    # Provinces that printed retreats start or end in.
    retreating: set[str] = field(default_factory=set)
    expected: dict[tuple[Power, str], Unit] = field(init=False)

    def __post_init__(self) -> None:
        self.expected = {(unit.power, unit.province): unit for unit in self.before.units}

    def ink(self, place: Place, province: str) -> float:
        if province in place.costs:
            return place.costs[province] * self.scale
        same_initial = place.text[:1].upper() == province[0]
        return (
            max(ILLEGIBLE - 2 * same_initial, min(place.cheapest, 3.0) + 7.0) * self.scale
            if place.costs
            else ILLEGIBLE - 3 * same_initial
        )

    def unit_at(self, province: str) -> Unit | None:
        if reading := self.board.get(province):
            return reading.unit
        return next((unit for power in in_play().powers if (unit := self.expected.get((power, province)))), None)

    def order_at(self, province: str) -> MovementOrder | None:
        return reading.order if (reading := self.board.get(province)) else None

    def surprise(self, unit: Unit) -> float:
        expected = self.expected.get((unit.power, unit.province))
        if expected and expected.kind is unit.kind:
            return 0.0 if expected.location in (unit.location, unit.province) else 2.5
        if stand(unit) in self.before.possible or unit.power not in self.before.known:
            return 1.0 - 2.5 * (unit.province in self.helped and unit.power not in self.before.known)
        return OTHER_KIND if expected else STRANGER


def readings(claim: Claim, context: Context, margin: float) -> list[Reading]:
    """The readings that cost no more than `margin` over the best, cheapest first."""
    found: list[Reading] = []
    units = sorted(_units(claim, context), key=lambda found: found[1] + found[2])
    # The words as printed set a first bound, which spares pricing most of the far-fetched readings.
    best = min((r.cost for unit in units[:1] for r in _readings_of(*unit, claim, context, 0.0)), default=99.0)
    for unit, ink, fit in units:
        if ink + fit - 3.0 > best + margin:
            break
        own = list(_readings_of(unit, ink, fit, claim, context, best + margin + 3.0 - ink - fit))
        best = min(best, *(reading.cost for reading in own))
        found += own
    return sorted((reading for reading in found if reading.cost <= best + margin), key=lambda r: (r.cost, str(r.order)))


def _readings_of(
    unit: Unit, ink: float, fit: float, claim: Claim, context: Context, budget: float
) -> Iterator[Reading]:
    stays = min(1.5, context.after.cost(unit))
    yield Reading(unit, None, ink, fit + UNREAD, stays)
    for order, more_ink, more_fit in _orders(unit, claim.printed, context, budget):
        sequel = _sequel(order, claim.printed, context) if isinstance(order, Move) else stays
        habit = HABIT * (order in context.before.orders)
        yield Reading(unit, order, ink + more_ink, fit + more_fit - habit, sequel)


def _units(claim: Claim, context: Context) -> Iterator[tuple[Unit, float, float]]:
    printed = claim.printed
    standing = [province for power, province in context.expected if power is claim.power]
    for province in dict.fromkeys([*printed.origin.costs, *standing]):
        ink = context.ink(printed.origin, province)
        for kind in (kind for kind in UnitKind if in_play().can_stand(kind, province)):
            spots = locations(kind, province, printed.origin)
            expected = context.expected.get((claim.power, province))
            if len(spots) > 1 and not printed.origin.coasts:
                if expected and "/" in expected.location:
                    spots = [(expected.location, 0.0)]
                elif printed.verb != "move":
                    spots = [(province, 0.0)]
            for location, coast in spots:
                unit = Unit(claim.power, kind, location)
                surprise = context.surprise(unit)
                if Note.NO_UNIT in printed.notes:
                    surprise = 0.0 if surprise else OTHER_KIND
                yield unit, ink + (coast + printed.kinds.get(kind, 0.0)) * context.scale, surprise


_Priced = Iterator[tuple[MovementOrder, float, float]]


def _orders(unit: Unit, printed: PrintedOrder, context: Context, budget: float) -> _Priced:
    if printed.target:
        yield from _aid(unit, printed, printed.target, context, budget)
    elif printed.destination:
        yield from _moves(unit, printed, printed.destination, context, budget)
        # A hyphen and an S are easily confused where the supported unit's letter is not printed.
        for province in in_play().reach(unit.kind, unit.location) & printed.destination.costs.keys():
            if (target := context.unit_at(province)) and not isinstance(context.order_at(province), Move):
                yield (
                    SupportHold(unit, target.kind, target.location),
                    context.ink(printed.destination, province) + 7 * context.scale,
                    0.0,
                )
    else:
        yield Hold(unit), printed.verbs.get("hold", 2.5 if context.scale <= 1 else 0.0), 0.0
        if not printed.verbs or printed.frayed:
            # The rest of the order may be lost. Only the next season can supply it.
            for location in sorted(in_play().neighbours(unit.kind, unit.location)):
                yield Move(unit, location), LOST_WORD, 0.0


def _impossible(printed: PrintedOrder, possible: bool) -> float:
    if Note.IMPOSSIBLE in printed.notes:
        return 2.5 if possible else 0.0
    return 0.0 if possible else IMPOSSIBLE - 1.5 * bool(printed.failed) - 1.5 * (Note.VOID in printed.notes)


def _moves(unit: Unit, printed: PrintedOrder, place: Place, context: Context, budget: float) -> _Priced:
    reach, neighbours = in_play().reach(unit.kind, unit.location), in_play().neighbours(unit.kind, unit.location)
    carried = {
        r.order.destination
        for r in context.board.values()
        if isinstance(r.order, Convoy) and r.order.target == unit.province
    }
    # For an army, Tyr is never the sea.
    senses = {code: in_play().can_stand(unit.kind, code) for code in place.meanings}
    senseless = {code for code, fits in senses.items() if not fits and any(senses.values())}
    unprinted = () if budget < ILLEGIBLE - 3 else (*reach, *carried)
    for province in sorted({*place.costs, *unprinted} - {unit.province} - senseless):
        ink = context.ink(place, province)
        if ink > budget:
            continue
        echo = -context.echoes.get((unit.province, province), 0.0)
        spots = locations(unit.kind, province, place)
        if len(spots) > 1 and not place.coasts:
            spots = [spot for spot in spots if spot[0] in neighbours]
            spots = spots if len(spots) == 1 else [*spots, (province, -0.2 if printed.failed else 0.2)]
        for location, coast in spots:
            fit = _impossible(printed, location in neighbours or (location == province and province in reach))
            if (
                fit
                and Note.IMPOSSIBLE not in printed.notes
                and province not in reach
                and _could_sail(unit, province, context)
            ):
                fit = 0.0 if province in carried else 2.5
            yield Move(unit, location, printed.via_convoy), ink + coast * context.scale, fit + echo


def _could_sail(unit: Unit, province: str, context: Context) -> bool:
    if unit.kind is not UnitKind.ARMY or in_play().provinces[province].terrain is not Terrain.COAST:
        return False
    fleets = [*context.board, *(province for _, province in context.expected)] or in_play().seas
    return in_play().convoy_route_exists(unit.province, province, fleets)


def _aid(unit: Unit, printed: PrintedOrder, place: Place, context: Context, budget: float) -> _Priced:
    """Supports and convoys, which repeat another unit's order."""
    targets = {*place.costs, *(context.board if place.cheapest > 0 else ())} - {unit.province}
    for province in sorted(targets):
        ink = context.ink(place, province)
        if ink > budget:
            continue
        target, given = context.unit_at(province), context.order_at(province)
        kind = (
            target.kind
            if target
            else UnitKind(min(printed.target_kinds, key=printed.target_kinds.__getitem__, default="A"))
        )
        ink += min(3.0, printed.target_kinds.get(kind, 0.0))
        fit = 0.0 if target or not context.board else NO_TARGET
        goes = province_of(given.destination) if isinstance(given, Move) else None
        location = target.location if target else province
        for end, more in _ends(printed, province, goes, context):
            if ink + more > budget:
                continue
            void = _void(printed, given, agrees=end == goes, own=bool(target and target.power is unit.power))
            for order, verb, possible in _aiding(unit, kind, location, end, given):
                all_ink = ink + more + printed.verbs.get(verb, OTHER) * context.scale
                all_fit = fit + void + _impossible(printed, possible)
                if as_printed := _to_other_coast(order, printed, given):
                    yield as_printed, all_ink, all_fit
                    all_fit += PLAIN
                yield order, all_ink, all_fit


def _to_other_coast(order: MovementOrder, printed: PrintedOrder, given: MovementOrder | None) -> SupportMove | None:
    """A support that names the coast to which the fleet was not ordered. GMs may void it, or overlook the coast."""
    if not (isinstance(order, SupportMove) and isinstance(given, Move) and printed.destination):
        return None
    named = [f"{order.destination}/{coast}" for coast, cost in printed.destination.coasts.items() if cost == 0]
    coasts = in_play().provinces[order.destination].coasts
    differs = len(named) == 1 and named[0] in coasts and given.destination in coasts and given.destination != named[0]
    return replace(order, destination=named[0]) if differs else None


def _ends(printed: PrintedOrder, target: str, goes: str | None, context: Context) -> list[tuple[str | None, float]]:
    """Where a helped unit is said to go (None to stay), at what cost in ink. `goes` is its own order."""
    if printed.destination:
        ends = sorted({*printed.destination.costs, *filter(None, [goes])} - {target})
        return [(end, context.ink(printed.destination, end)) for end in ends]
    return [(None, 0.0), *([(goes, (LOST_WORD - 3 * printed.frayed) * context.scale)] if goes else [])]


def _void(printed: PrintedOrder, given: MovementOrder | None, *, agrees: bool, own: bool) -> float:
    if given is None:
        return 0.5
    if Note.VOID in printed.notes:
        return VOID if agrees else -0.5
    return 0.0 if agrees else VOID + 1.5 * own


def _aiding(
    unit: Unit, kind: UnitKind, target: str, end: str | None, given: MovementOrder | None
) -> Iterator[tuple[MovementOrder, str, bool]]:
    reach = in_play().reach(unit.kind, unit.location)
    if end is None:
        yield SupportHold(unit, kind, target), "support", province_of(target) in reach
        return
    agrees = isinstance(given, Move) and province_of(given.destination) == end
    by_sea = kind is UnitKind.ARMY and all(
        in_play().provinces[code].terrain is Terrain.COAST for code in (province_of(target), end)
    )
    can_get = agrees or by_sea or end in in_play().reach(kind, target)
    yield SupportMove(unit, kind, target, end), "support", end in reach and can_get
    yield Convoy(unit, province_of(target), end), "convoy", unit.province in in_play().seas and by_sea


def _sequel(move: Move, printed: PrintedOrder, context: Context) -> float:
    """How badly the next season and the chart agree with a move, whichever way it went."""
    there = Unit(move.unit.power, move.unit.kind, move.destination)
    against = AGAINST_MARK * printed.mark_confidence
    arrived = context.after.cost(there) + against * (printed.failed is True)
    arrived -= 4.0 * (stand(there) in context.strays) + 1.0 * ((there.power, there.province) in context.charted)
    stayed = context.after.cost(move.unit) * (move.unit.province not in context.retreating) + against * (
        printed.failed is False
    )
    return min(arrived, stayed)
