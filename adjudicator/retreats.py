"""Resolve the retreats that follow a movement phase."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from adjudicator.board import province_of
from adjudicator.legality import lacks_coast, landing
from adjudicator.movement import Aftermath, Dislodgement, Resolution
from adjudicator.orders import Disband, Order, Retreat, Unit
from adjudicator.outcomes import Outcome, Reason


@dataclass(frozen=True, slots=True)
class RetreatResolution:
    outcomes: Mapping[str, Outcome]
    """For every dislodged unit, by the province it was dislodged from."""
    ignored: tuple[Outcome, ...]
    """The orders given to units that were not dislodged."""
    moved: Mapping[str, str]
    removed: tuple[Unit, ...]
    units: tuple[Unit, ...]
    """All the units on the board afterwards."""


def resolve_retreats(resolution: Resolution | Aftermath, orders: Iterable[Order]) -> RetreatResolution:
    """Retreat or remove each dislodged unit. Of several orders for one unit, the first legal one counts."""
    dislodged = resolution.dislodged
    chosen: dict[str, Outcome] = {}
    ignored = []
    for order in orders:
        province = order.unit.province
        if province not in dislodged or dislodged[province].unit.power != order.unit.power:
            ignored.append(Outcome(order, False, Reason.NOT_DISLODGED))
        elif province not in chosen or not chosen[province].succeeded:
            chosen[province] = _judge(order, dislodged[province], resolution)
    outcomes = {province: chosen.get(province) or _unordered(dislodged[province]) for province in dislodged}
    heading = {
        province: destination
        for province, outcome in outcomes.items()
        if outcome.succeeded and (destination := _landing(outcome.order, dislodged[province].unit))
    }
    moved = {}
    for province, destination in heading.items():
        into = province_of(destination)
        rivals = [other for other in sorted(heading) if other != province and province_of(heading[other]) == into]
        if rivals:
            by = tuple(dislodged[rival].unit for rival in rivals)
            outcomes[province] = Outcome(outcomes[province].order, False, Reason.RETREAT_CLASH, by)
        else:
            moved[province] = destination
    units = {province: dislodgement.unit for province, dislodgement in dislodged.items()}
    removed = tuple(unit for province, unit in units.items() if province not in moved)
    retreated = (Unit(unit.power, unit.kind, moved[province]) for province, unit in units.items() if province in moved)
    return RetreatResolution(outcomes, tuple(ignored), moved, removed, (*resolution.units, *retreated))


def _landing(order: Order, unit: Unit) -> str | None:
    return landing(unit.kind, unit.location, order.destination) if isinstance(order, Retreat) else None


def _unordered(dislodgement: Dislodgement) -> Outcome:
    reason = Reason.NO_RETREAT_ORDERED if dislodgement.retreats else Reason.NOWHERE_TO_RETREAT
    return Outcome(Disband(dislodgement.unit), True, reason)


def _judge(order: Order, dislodgement: Dislodgement, resolution: Resolution | Aftermath) -> Outcome:
    """The outcome of the order if no other unit retreats to the same province."""
    if isinstance(order, Disband):
        return Outcome(order, True, Reason.DISBANDED)
    if not isinstance(order, Retreat):
        return Outcome(order, False, Reason.WRONG_PHASE)
    destination = _landing(order, dislodgement.unit)
    if destination is None:
        unclear = lacks_coast(dislodgement.unit, order.destination)
        return Outcome(order, False, Reason.COAST_NEEDED if unclear else Reason.IMPOSSIBLE)
    if destination in dislodgement.retreats:
        return Outcome(order, True, Reason.RETREATED)
    into = province_of(destination)
    if occupants := tuple(unit for unit in resolution.units if unit.province == into):
        return Outcome(order, False, Reason.OCCUPIED, occupants)
    return Outcome(order, False, Reason.LEFT_BY_STANDOFF if into in resolution.standoffs else Reason.ATTACKERS_ORIGIN)
