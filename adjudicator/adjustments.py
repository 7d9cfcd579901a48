"""Supply centres, builds, removals and victory."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from adjudicator.board import Power, UnitKind, in_play, province_of
from adjudicator.orders import Build, Disband, Order, Unit
from adjudicator.outcomes import Outcome, Reason
from adjudicator.phase import Season
from adjudicator.rules import LATEST, Rules
from adjudicator.switches import DefaultRemoval, Victory

Owners = Mapping[str, Power]
"""The owner of each supply centre that has one."""


@dataclass(frozen=True, slots=True)
class AdjustmentResolution:
    outcomes: tuple[Outcome, ...]
    """One for each order, as they were given, and then one for each removal made by default."""
    built: tuple[Unit, ...]
    removed: tuple[Unit, ...]
    units: tuple[Unit, ...]
    """All the units on the board afterwards."""


def opening_owners() -> dict[str, Power]:
    return {centre: power for power in in_play().powers for centre in sorted(in_play().homes(power))}


def update_owners(owners: Owners, units: Iterable[Unit], season: Season, rules: Rules = LATEST) -> dict[str, Power]:
    """The owners once a season's moves and retreats have left the units where they are."""
    occupiers = {unit.province: unit.power for unit in units if unit.province in in_play().centres}
    if season is not Season.SPRING:
        return {**owners, **occupiers}
    if rules.spring_raid:
        return {centre: owner for centre, owner in owners.items() if occupiers.get(centre, owner) == owner}
    return dict(owners)


def adjustments_due(units: Iterable[Unit], owners: Owners) -> dict[Power, int]:
    """Each power's centres less its units: builds if positive, removals if negative."""
    centres, forces = Counter(owners.values()), Counter(unit.power for unit in units)
    return {power: centres[power] - forces[power] for power in in_play().powers}


def resolve_adjustments(
    units: Iterable[Unit], owners: Owners, orders: Iterable[Order], rules: Rules = LATEST
) -> AdjustmentResolution:
    """Carry out the orders in turn, skipping those that cannot be. Builds may be waived; removals may not."""
    board = {unit.province: unit for unit in units}
    due = adjustments_due(board.values(), owners)
    outcomes, built, removed = [], [], []
    for order in orders:
        unit = order.unit
        if isinstance(order, Build):
            outcome = _judge_build(order, board, owners, due[unit.power])
            if outcome.succeeded:
                board[unit.province] = _as_built(unit)
                built.append(board[unit.province])
                due[unit.power] -= 1
        elif isinstance(order, Disband):
            outcome = _judge_removal(order, board, due[unit.power])
            if outcome.succeeded:
                removed.append(board.pop(unit.province))
                due[unit.power] += 1
        else:
            outcome = Outcome(order, False, Reason.WRONG_PHASE)
        outcomes.append(outcome)
    for power in in_play().powers:
        for unit in default_removals(board.values(), owners, power, -due[power], rules):
            removed.append(board.pop(unit.province))
            outcomes.append(Outcome(Disband(unit), True, Reason.REMOVED_BY_DEFAULT))
    return AdjustmentResolution(tuple(outcomes), tuple(built), tuple(removed), tuple(board.values()))


def _as_built(unit: Unit) -> Unit:
    """The unit without a coast that it has no use for."""
    if unit.kind is UnitKind.FLEET and in_play().provinces[unit.province].coasts:
        return unit
    return Unit(unit.power, unit.kind, unit.province)


def _judge_build(order: Build, board: Mapping[str, Unit], owners: Owners, due: int) -> Outcome:
    unit, centre = order.unit, order.unit.province
    if centre not in in_play().homes(unit.power):
        return Outcome(order, False, Reason.NOT_HOME_CENTRE)
    if owners.get(centre) != unit.power:
        return Outcome(order, False, Reason.NOT_OWNED)
    if centre in board:
        return Outcome(order, False, Reason.OCCUPIED, (board[centre],))
    if not in_play().can_stand(unit.kind, centre):
        return Outcome(order, False, Reason.INLAND)
    coasts = in_play().provinces[centre].coasts
    if unit.kind is UnitKind.FLEET and coasts and unit.location not in coasts:
        return Outcome(order, False, Reason.COAST_NEEDED)
    return Outcome(order, due > 0, Reason.BUILT if due > 0 else Reason.NO_BUILD_DUE)


def _judge_removal(order: Disband, board: Mapping[str, Unit], due: int) -> Outcome:
    unit = board.get(order.unit.province)
    if unit is None or unit.power != order.unit.power:
        return Outcome(order, False, Reason.NO_SUCH_UNIT)
    return Outcome(order, due < 0, Reason.DISBANDED if due < 0 else Reason.NO_REMOVAL_DUE)


def default_removals(
    units: Iterable[Unit], owners: Owners, power: Power, count: int, rules: Rules = LATEST
) -> tuple[Unit, ...]:
    """The ``count`` units that a power loses if it names none: the farthest, then fleets, then by province name."""
    if count <= 0:
        return ()
    goals: Collection[str]
    match rules.default_removal:
        case DefaultRemoval.HOME_CENTRE:
            goals = in_play().homes(power)
        case DefaultRemoval.HOME_COUNTRY:
            goals = {code for code, province in in_play().provinces.items() if province.country == power}
        case DefaultRemoval.OWNED_CENTRE:
            goals = {centre for centre, owner in owners.items() if owner == power}

    def precedence(unit: Unit) -> tuple[int, bool, str]:
        # Armies count steps over water under every book; fleets count steps over land only since 2023.
        afloat = unit.kind is UnitKind.FLEET and rules.default_removal != DefaultRemoval.OWNED_CENTRE
        distance = _steps(unit.location, goals, [UnitKind.FLEET] if afloat else list(UnitKind))
        return -distance, unit.kind is UnitKind.ARMY, in_play().describe(unit.province)

    return tuple(sorted((unit for unit in units if unit.power == power), key=precedence)[:count])


def _steps(start: str, goals: Collection[str], kinds: Collection[UnitKind]) -> int:
    """The fewest moves to a goal, by the ways open to any of these kinds of unit."""
    # Whatever can go over land can also get from one coast of a province to the other.
    amphibious = UnitKind.ARMY in kinds
    ways = in_play().reach if amphibious else in_play().neighbours
    frontier = {province_of(start) if amphibious else start}
    seen, steps = set(frontier), 0
    while frontier:
        if any(province_of(location) in goals for location in frontier):
            return steps
        frontier = {near for location in frontier for kind in kinds for near in ways(kind, location)} - seen
        seen |= frontier
        steps += 1
    return len(in_play().provinces)


def winner(units: Iterable[Unit], owners: Owners, rules: Rules = LATEST) -> Power | None:
    """The power that has won, if any, in a position after the Winter adjustments."""
    by_centres = rules.victory == Victory.EIGHTEEN_CENTRES
    counts = Counter(owners.values() if by_centres else (unit.power for unit in units))
    needed = counts.total() // 2 + 1 if rules.victory == Victory.MOST_UNITS else in_play().file.victory
    return next((power for power, count in counts.items() if count >= needed), None)
