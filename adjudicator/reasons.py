"""Outcomes of a movement phase, worked out from the judge's decisions when someone asks for them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from adjudicator.board import UnitKind, in_play, province_of
from adjudicator.judge import Judge
from adjudicator.legality import lacks_coast
from adjudicator.orders import Convoy, Hold, Move, MovementOrder, SupportHold, SupportMove, Unit
from adjudicator.outcomes import Outcome, Reason
from adjudicator.plan import Attempt, Support


def _units(parties: Iterable[Attempt | Support]) -> tuple[Unit, ...]:
    return tuple(party.unit for party in sorted(parties, key=lambda party: party.origin))


class Outcomes(Mapping[str, Outcome]):
    """The outcome for every unit, by the province in which it began."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._plan = judge.plan
        self._known: dict[str, Outcome] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._plan.units)

    def __len__(self) -> int:
        return len(self._plan.units)

    def __contains__(self, province: object) -> bool:
        return province in self._plan.units

    def __getitem__(self, province: str) -> Outcome:
        if province not in self._known:
            outcome = self._judge_order(province, self._plan.orders.get(province) or Hold(self._plan.units[province]))
            if not self._judge.leaves(province) and (dislodgers := self._judge.dislodgers(province)):
                outcome = replace(outcome, dislodged_by=_units(dislodgers))
            self._known[province] = outcome
        return self._known[province]

    def _judge_order(self, province: str, order: MovementOrder) -> Outcome:
        plan = self._plan
        if province in plan.moves:
            return self._move(order, plan.moves[province])
        if province in plan.supports:
            cutter = self._judge.cutter(plan.supports[province])
            if cutter:
                return Outcome(order, False, Reason.CUT, (cutter.unit,))
            return Outcome(order, True, Reason.SUPPORTED)
        if province in plan.convoys:
            return self._convoy(order, province)
        if province in plan.conflicting:
            return Outcome(order, False, Reason.CONFLICTING_ORDERS)
        if isinstance(order, Move | SupportHold | SupportMove | Convoy):
            return self._unmatched(order, plan.units[province])
        return self._hold(order, province)

    def _unmatched(self, order: MovementOrder, unit: Unit) -> Outcome:
        plan = self._plan
        if isinstance(order, Move) and lacks_coast(unit, order.destination):
            return Outcome(order, False, Reason.COAST_NEEDED)
        if isinstance(order, Move) and unit.kind is UnitKind.ARMY:
            by_sea = in_play().convoy_route_exists(unit.location, order.destination, in_play().seas)
            return Outcome(order, False, Reason.NO_CONVOY if by_sea else Reason.IMPOSSIBLE)
        if not plan.is_possible(order):
            return Outcome(order, False, Reason.IMPOSSIBLE)
        if isinstance(order, SupportHold):
            target = province_of(order.target)
            if target in plan.units and target not in plan.moves:
                return Outcome(order, False, Reason.UNSUPPORTABLE, (plan.units[target],))
        return Outcome(order, False, Reason.VOID)

    def _hold(self, order: MovementOrder, province: str) -> Outcome:
        judge = self._judge
        supports = self._plan.hold_supports.get(province, ())
        given = judge.given(supports)
        dislodgers = judge.dislodgers(province)
        attacks = dislodgers or filter(judge.arrives, self._plan.attacks.get(province, ()))
        attack = max((judge.contest(attempt)[0] for attempt in attacks), default=0)
        strength = 1 + len(given)
        reason = Reason.DISLODGED if dislodgers else Reason.BELEAGUERED if attack > strength else Reason.HELD
        lost = self._lost(supports, given)
        return Outcome(order, not dislodgers, reason, _units(dislodgers), strength, attack, _units(given), lost)

    def _convoy(self, order: MovementOrder, sea: str) -> Outcome:
        attempt = self._plan.convoys[sea]
        if self._judge.dislodgers(sea):
            return self._hold(order, sea)
        if sea in self._judge.paradox:
            return Outcome(order, False, Reason.PARADOX)
        if not self._judge.goes_by_sea(attempt):
            return Outcome(order, False, Reason.CONVOY_UNUSED)
        if not attempt.routes:
            return Outcome(order, False, Reason.NO_CONVOY)
        return Outcome(order, True, Reason.CONVOYED)

    def _move(self, order: MovementOrder, attempt: Attempt) -> Outcome:
        judge = self._judge
        if attempt.origin in judge.paradox:
            return Outcome(order, False, Reason.PARADOX)
        if not judge.arrives(attempt):
            return self._stranded(order, attempt)
        attack, resistance = judge.contest(attempt)
        given = judge.given(attempt.supports)
        lost = self._lost(attempt.supports, given)
        defender = self._plan.units[attempt.into] if resistance else None
        if defender and not attack:
            return Outcome(order, False, Reason.OWN_UNIT, (defender,), 1 + len(given), resistance, _units(given))
        barred = [support for support in given if defender and support.unit.power == defender.power]
        rivals = {
            rival: judge.prevent_strength(rival, attempt)
            for rival in self._plan.attacks[attempt.into]
            if rival is not attempt
        }
        opposition = max((resistance, *rivals.values()))
        succeeded = judge.succeeds(attempt.origin)
        by: tuple[Unit, ...] = ()
        if attack > opposition:
            reason = Reason.MOVED if succeeded else Reason.PARADOX
        elif defender and resistance == opposition:
            reason, by = Reason.HEAD_ON if judge.opponent(attempt) else Reason.REPELLED, (defender,)
        else:
            reason, by = Reason.STANDOFF, _units(rival for rival in rivals if rivals[rival] == opposition)
        counted = _units(support for support in given if support not in barred)
        discounted = self._discounted(rival for rival in rivals if not rivals[rival])
        return Outcome(order, succeeded, reason, by, attack, opposition, counted, lost, _units(barred), discounted)

    def _discounted(self, rivals: Iterable[Attempt]) -> tuple[tuple[Unit, Reason], ...]:
        def why(rival: Attempt) -> Reason:
            if not self._judge.arrives(rival):
                return Reason.NO_CONVOY
            return Reason.HEAD_ON if self._judge.leaves(rival.into) else Reason.OWN_UNIT

        return tuple((rival.unit, why(rival)) for rival in sorted(rivals, key=lambda rival: rival.origin))

    def _stranded(self, order: MovementOrder, attempt: Attempt) -> Outcome:
        if not attempt.routes:
            return Outcome(order, False, Reason.NO_CONVOY)
        seas = sorted({sea for route in attempt.routes for sea in route})
        if self._judge.paradox.intersection(seas):
            return Outcome(order, False, Reason.PARADOX)
        dislodged = tuple(self._plan.units[sea] for sea in seas if not self._judge.succeeds(sea))
        return Outcome(order, False, Reason.CONVOY_DISRUPTED, dislodged)

    def _lost(self, supports: Sequence[Support], given: Sequence[Support]) -> tuple[Outcome, ...]:
        return tuple(self[origin] for origin in sorted(support.origin for support in supports if support not in given))
