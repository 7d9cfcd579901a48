"""What is known of the board between seasons, looking forward from the last and back from the next."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from adjudicator.board import Power, UnitKind, in_play
from adjudicator.orders import MovementOrder, Unit, opening_units
from extract.costs import UNSEEN
from extract.statements import Note, Place, PrintedOrder, Section
from replay.history import Holding

Stand = tuple[Power, UnitKind, str]
Owners = dict[str, Power | None]


def stand(unit: Unit) -> Stand:
    """A unit without its coast."""
    return unit.power, unit.kind, unit.province


@dataclass(slots=True)
class Position:
    """The board as the last season left it.

    `units` are sure. `possible` are units that may stand there instead, such as unprinted retreats and builds; they
    need no explaining if they turn up. `owners` lacks the centres whose owner is unknown; None is neutral.
    """

    units: list[Unit] = field(default_factory=list)
    possible: set[Stand] = field(default_factory=set)
    known: set[Power] = field(default_factory=set)
    owners: Owners = field(default_factory=dict)
    # Provinces that an earlier finding is about, so that its consequences are not reported again.
    disputed: set[str] = field(default_factory=set)
    # Powers whose last orders were not all read with confidence.
    unsure: set[Power] = field(default_factory=set)
    orders: set[MovementOrder] = field(default_factory=set)
    # Where units were dislodged from. An order for one there is its retreat.
    dislodged: set[Stand] = field(default_factory=set)
    # Powers whose units the last season took as printed, so that nothing would have shown a misprint.
    seen_once: set[Power] = field(default_factory=set)

    def put_in_question(self, provinces: set[str]) -> None:
        """Forget who stands in these provinces and who owns them, since the GM may have put that right."""
        self.disputed |= provinces
        self.owners = {centre: owner for centre, owner in self.owners.items() if centre not in provinces}

    @classmethod
    def opening(cls) -> "Position":
        owners: Owners = {centre: in_play().provinces[centre].home for centre in in_play().centres}
        return cls(list(opening_units()), known=set(in_play().powers), owners=owners)


def holdings(units: Iterable[Unit], owners: Owners, dislodged: Iterable[Unit] = ()) -> tuple[Holding, ...]:
    standing, retreating = list(units), list(dislodged)
    complete = len(owners) == len(in_play().centres)
    return tuple(
        Holding(
            power.value,
            tuple(sorted(str(unit) for unit in standing if unit.power is power)),
            tuple(sorted(centre for centre, owner in owners.items() if owner is power)) if complete else None,
            tuple(sorted(str(unit) for unit in retreating if unit.power is power)),
        )
        for power in in_play().powers
    )


class Sightings:
    """Where later print shows units to be, from its ink alone, so that no earlier reading can colour it."""

    def __init__(
        self, sections: Iterable[Section] = (), *, listed: Iterable[Section] = (), follows_builds: bool = False
    ) -> None:
        self.follows_builds = follows_builds
        self._costs: dict[tuple[Power | None, UnitKind, str], float] = {}
        self._unseen: dict[Power, float] = {}
        self.clear: set[Stand] = set()
        self.counts: Counter[Power | None] = Counter()
        for section in sections:
            self._add(section, section.orders)
        ordered = Counter(self.counts)
        for section in listed:
            self._add(section, section.units)
        # A unit that is listed and then ordered is one unit.
        self.counts = Counter({power: ordered[power] or count for power, count in self.counts.items()})

    def _add(self, section: Section, units: Iterable[PrintedOrder]) -> None:
        power = Power(section.power) if section.power else None
        for printed in (unit for unit in units if Note.NO_UNIT not in unit.notes):
            self.counts[power] += 1
            costs = dict(_stands(printed))
            least = min(costs.values(), default=UNSEEN * 2)
            for (kind, location), cost in costs.items():
                for key in {(power, kind, location), (power, kind, location[:3])}:
                    self._costs[key] = min(cost - least, self._costs.get(key, UNSEEN))
            if not power:
                continue
            near = {(power, kind, location[:3]) for (kind, location), cost in costs.items() if cost < least + 1.5}
            if len(near) == 1 and least <= 2:
                self.clear |= near
            damaged = least > 4 or bool(section.scraps)
            self._unseen[power] = min(self._unseen.get(power, UNSEEN), 2.0 if damaged else UNSEEN)

    def __bool__(self) -> bool:
        return bool(self._unseen)

    def covers(self, power: Power) -> bool:
        return power in self._unseen

    def is_legible(self, power: Power) -> bool:
        return self._unseen.get(power) == UNSEEN

    def cost(self, unit: Unit) -> float:
        """The cost of believing that the unit stands there: nothing if it is seen, or if its power is not printed."""
        keys = ((power, unit.kind, unit.location) for power in (unit.power, None))
        return min(self._unseen.get(unit.power, 0.0), *(self._costs.get(key, UNSEEN) for key in keys))

    def shows(self, unit: Unit) -> bool:
        return self.covers(unit.power) and self.cost(Unit(unit.power, unit.kind, unit.province)) < 1.5


def locations(kind: UnitKind, province: str, place: Place) -> list[tuple[str, float]]:
    """The spots in a province where such a unit can stand, and what each costs given the printed coast."""
    coasts = in_play().provinces[province].coasts if kind is UnitKind.FLEET else ()
    return [(coast, place.coasts.get(coast[-2:], 4.0) if place.coasts else 0.0) for coast in coasts] or [
        (province, 0.0)
    ]


def _stands(printed: PrintedOrder) -> Iterable[tuple[tuple[UnitKind, str], float]]:
    goal = printed.destination or printed.target
    for province, ink in printed.origin.costs.items():
        for kind in UnitKind:
            if not in_play().can_stand(kind, province):
                continue
            for location, coast in locations(kind, province, printed.origin):
                reach = in_play().reach(kind, location)
                far = (
                    goal
                    and printed.verb != "convoy"
                    and not any(goal.costs.get(code, 9) <= goal.cheapest + 3 for code in reach)
                )
                yield (kind, location), ink + coast + printed.kinds.get(kind, 0.0) + (1.5 if far else 0.0)
