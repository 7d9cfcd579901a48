"""Infers what the GM ruled, from the marks and from everything printed afterwards."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import combinations

from adjudicator.board import Power, province_of
from adjudicator.legality import landing
from adjudicator.orders import Move, Unit
from extract.costs import (
    ABSURD,
    BENEFIT_OF_DOUBT,
    CHART,
    CLEAR,
    CONFIRMED,
    MARK,
    NO_NOTICE,
    NOTICE,
    PER_MOVE,
    TWO_IN_ONE,
    UNSEEN,
)
from extract.statements import PrintedOrder
from replay.position import Owners, Sightings

Moved = frozenset[str]


@dataclass(slots=True)
class Witnesses:
    """What the zine printed about the outcome. Provinces are those in which units began."""

    after: Sightings
    owners_before: Owners
    # Units said to be dislodged, and whether the report says so of any unit.
    notices: set[str] = field(default_factory=set)
    charted: dict[str, Power] = field(default_factory=dict)
    charted_powers: set[Power] = field(default_factory=set)
    removed: set[tuple[Power, str]] = field(default_factory=set)
    built: set[str] = field(default_factory=set)
    # Set in Fall where a unit that is not seen again may have been removed without our seeing it.
    removals_unknown: bool = False


@dataclass(frozen=True, slots=True)
class Dispute:
    """Moves that the GM ruled otherwise than the rules do.

    `margin` is how much better the ruling fits the evidence than the rules' result; `confirmation` is the part of that
    which owes nothing to the marks; `residue` is the evidence that even the ruling leaves unexplained.
    """

    moves: frozenset[str]
    margin: float
    confirmation: float
    residue: float

    @property
    def is_confirmed(self) -> bool:
        """Whether a retreat, the chart or the next season bears the ruling out."""
        return self.confirmation >= CONFIRMED

    @property
    def is_clear(self) -> bool:
        """Whether the evidence is worth at least one sure mark."""
        return self.margin >= CLEAR


class Scene:
    """One reading of a season, against which any outcome can be weighed."""

    def __init__(
        self, units: Iterable[Unit], moves: Iterable[Move], printed: Mapping[str, PrintedOrder], witnesses: Witnesses
    ) -> None:
        self.units = {unit.province: unit for unit in units}
        self.moves = {move.unit.province: move for move in moves}
        self.printed = printed
        self.witnesses = witnesses
        self.entrants: dict[str, list[str]] = {}
        for origin, move in self.moves.items():
            self.entrants.setdefault(province_of(move.destination), []).append(origin)

    def arrival(self, origin: str) -> Unit:
        move = self.moves[origin]
        unit = move.unit
        return Unit(unit.power, unit.kind, landing(unit.kind, unit.location, move.destination) or move.destination)

    def outcome(self, moved: Moved) -> tuple[list[Unit], dict[str, str]]:
        """The units left standing, and the dislodged with where each attacker came from."""
        dislodged = {
            into: origin
            for origin in sorted(moved)
            if (into := self.arrival(origin).province) in self.units and into not in moved
        }
        standing = [self.arrival(at) if at in moved else unit for at, unit in self.units.items() if at not in dislodged]
        return standing, dislodged

    def cost(self, moved: Moved, provinces: Iterable[str] | None = None, *, marks: bool = True) -> float:
        """How badly an outcome fits the evidence about these provinces, or about all of them."""
        total = 0.0
        for province in {*self.units, *self.entrants, *self.witnesses.notices} if provinces is None else provinces:
            total += self._province(province, moved)
            printed = self.printed.get(province) if marks and province in self.moves else None
            if printed and printed.failed is (province in moved):
                total += MARK * printed.mark_confidence
        return total

    def _province(self, province: str, moved: Moved) -> float:
        witnesses = self.witnesses
        entrants = [origin for origin in self.entrants.get(province, ()) if origin in moved]
        stayer = self.units.get(province) if province not in moved else None
        cost = TWO_IN_ONE * max(0, len(entrants) - 1)
        if stayer and entrants:
            cost += ABSURD * (stayer.power is self.units[entrants[0]].power) + NO_NOTICE * (
                province not in witnesses.notices
            )
        elif province in witnesses.notices:
            cost += NOTICE
        if entrants and province in moved and province_of(self.moves[province].destination) == entrants[0]:
            cost += ABSURD / 2
        present = [self.arrival(origin) for origin in entrants] or ([stayer] if stayer else [])
        return cost + sum(map(self._standing, present)) + (0.0 if present else self._empty(province))

    def _standing(self, unit: Unit) -> float:
        witnesses = self.witnesses
        unseen = 0.0 if (unit.power, unit.province) in witnesses.removed else witnesses.after.cost(unit)
        cost = min(unseen, UNSEEN / 2) if witnesses.removals_unknown else unseen
        owner = witnesses.charted.get(unit.province)
        if owner is not unit.power and (
            owner or (unit.power in witnesses.charted_powers and unit.province in witnesses.owners_before)
        ):
            cost += CHART
        return cost + CHART * (unit.province in witnesses.built)

    def _empty(self, province: str) -> float:
        witnesses = self.witnesses
        owner = witnesses.charted.get(province)
        changed = owner is not None and witnesses.owners_before.get(province, owner) is not owner
        return CHART * changed

    def disputes(self, adjudicated: Moved) -> list[Dispute]:
        found = []
        for origins, provinces in self._tangles():
            if (lawful := self.cost(adjudicated, provinces)) <= BENEFIT_OF_DOUBT:
                continue
            marked = {
                at
                for at in origins
                if (p := self.printed.get(at))
                and p.mark_confidence
                and p.failed is not None
                and p.failed is (at in adjudicated)
            }
            starts = (frozenset[str](), frozenset(marked))
            flips = min(
                (self._climb(start, origins, provinces, adjudicated) for start in starts),
                key=lambda best: (best[0], sorted(best[1])),
            )[1]
            if flips:
                ruled = adjudicated ^ flips
                residue = self.cost(ruled, provinces)
                confirmation = self.cost(adjudicated, provinces, marks=False) - self.cost(ruled, provinces, marks=False)
                found.append(Dispute(flips, lawful - residue, confirmation, residue))
        return found

    def _climb(
        self, flips: frozenset[str], origins: list[str], provinces: set[str], adjudicated: Moved
    ) -> tuple[float, frozenset[str]]:
        def weigh(trial: frozenset[str]) -> float:
            return self.cost(adjudicated ^ trial, provinces) + BENEFIT_OF_DOUBT * bool(trial) + PER_MOVE * len(trial)

        pairs = (pair for pair in combinations(origins, 2) if self.touches(pair[0]) & self.touches(pair[1]))
        steps = [*(frozenset([origin]) for origin in origins), *map(frozenset, pairs)]
        best = weigh(flips)
        while True:
            cost, trial = min(((weigh(flips ^ step), flips ^ step) for step in steps), key=lambda found: found[0])
            if cost >= best:
                return best, flips
            best, flips = cost, trial

    def touches(self, origin: str) -> set[str]:
        return {origin, province_of(self.moves[origin].destination)}

    def _tangles(self) -> list[tuple[list[str], set[str]]]:
        """Groups of moves that share provinces. The evidence on one group says nothing of another."""
        groups: list[tuple[list[str], set[str]]] = []
        for origin in sorted(self.moves):
            origins, provinces = [origin], self.touches(origin)
            for group in [group for group in groups if group[1] & self.touches(origin)]:
                groups.remove(group)
                origins, provinces = group[0] + origins, provinces | group[1]
            groups.append((origins, provinces))
        return groups
