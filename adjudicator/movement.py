"""Resolve a Spring or Fall movement phase."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from adjudicator.board import in_play, province_of
from adjudicator.judge import Judge
from adjudicator.legality import is_possible
from adjudicator.orders import MovementOrder, Unit
from adjudicator.outcomes import Outcome, Reason
from adjudicator.plan import Plan
from adjudicator.reasons import Outcomes
from adjudicator.rules import LATEST, Rules

__all__ = ["Aftermath", "Dislodgement", "Outcome", "Reason", "Resolution", "is_possible", "resolve"]


@dataclass(frozen=True, slots=True)
class Dislodgement:
    unit: Unit
    attacker_origin: str
    retreats: frozenset[str]
    """The locations open to it; with none, the unit is lost."""


@dataclass(frozen=True, slots=True)
class Aftermath:
    """The board between a season's moves and its retreats."""

    units: tuple[Unit, ...]
    dislodged: Mapping[str, Dislodgement]
    standoffs: frozenset[str]


class Resolution:
    """The result of a movement phase. Every mapping is by the province in which the unit began.

    Only ``moved`` is worked out in advance, so that trying many readings of a season stays cheap.
    """

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self.moved: Mapping[str, str] = {
            origin: attempt.destination for origin, attempt in judge.plan.moves.items() if judge.succeeds(origin)
        }

    @cached_property
    def outcomes(self) -> Mapping[str, Outcome]:
        return Outcomes(self._judge)

    @cached_property
    def dislodged(self) -> Mapping[str, Dislodgement]:
        judge, units = self._judge, self._judge.plan.units
        dislodged = {}
        for province in judge.plan.attacks:
            if province in units and province not in self.moved and (attackers := judge.dislodgers(province)):
                dislodged[province] = self._dislodgement(
                    province, [attack.origin for attack in attackers], self._closed
                )
        return dislodged

    def as_ruled(self, moved: Mapping[str, str], also_dislodged: Collection[str] = ()) -> Aftermath:
        """The board if these moves succeed instead, as when a gamesmaster's ruling stands though it is wrong."""
        if moved == self.moved and not also_dislodged:
            return Aftermath(self.units, self.dislodged, self.standoffs)
        units = self._judge.plan.units
        entrants = {province_of(destination): origin for origin, destination in moved.items()}
        stayed = units.keys() - moved.keys()
        losers = (stayed & entrants.keys()).union(also_dislodged)
        standing = tuple(
            Unit(unit.power, unit.kind, moved.get(origin, unit.location))
            for origin, unit in units.items()
            if origin not in losers
        )
        occupied = {unit.province for unit in standing}
        standoffs = self.standoffs - occupied
        dislodged = {
            province: self._dislodgement(
                province, [entrants[province]] if province in entrants else [], standoffs | occupied
            )
            for province in losers
        }
        return Aftermath(standing, dislodged, standoffs)

    def _dislodgement(self, province: str, attackers: list[str], closed: frozenset[str]) -> Dislodgement:
        judge = self._judge
        unit, moves = judge.plan.units[province], judge.plan.moves
        barred = closed.union(
            origin for origin in attackers if origin not in moves or not judge.goes_by_sea(moves[origin])
        )
        ways = in_play().neighbours(unit.kind, unit.location)
        return Dislodgement(
            unit, min(attackers, default=""), frozenset(way for way in ways if province_of(way) not in barred)
        )

    @cached_property
    def standoffs(self) -> frozenset[str]:
        """The provinces left empty because the units moving there kept each other out."""
        judge = self._judge
        return frozenset(
            province
            for province, attempts in judge.plan.attacks.items()
            if len(attempts) > 1 and province not in self._occupied and sum(map(judge.arrives, attempts)) > 1
        )

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        """The units on the board afterwards, without the dislodged."""
        moved, dislodged = self.moved, self.dislodged
        return tuple(
            Unit(unit.power, unit.kind, moved[origin]) if origin in moved else unit
            for origin, unit in self._judge.plan.units.items()
            if origin not in dislodged
        )

    @cached_property
    def _occupied(self) -> set[str]:
        judge = self._judge
        stayed = judge.plan.units.keys() - self.moved.keys()
        if not judge.rules.beleaguered_garrison:
            stayed = {province for province in stayed if not judge.dislodgers(province)}
        return stayed.union(map(province_of, self.moved.values()))

    @cached_property
    def _closed(self) -> frozenset[str]:
        return self.standoffs | self._occupied


def resolve(units: Iterable[Unit], orders: Iterable[MovementOrder], rules: Rules = LATEST) -> Resolution:
    """Adjudicate the orders. None of them can raise an error.

    An order belongs to its power's unit in that province, whatever kind or coast it gives the unit, and is ignored
    if there is no such unit. A unit holds if it has no order, an impossible one, or several that conflict.
    """
    return Resolution(Judge(Plan(units, orders, rules)))
