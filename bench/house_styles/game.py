"""A game as its GM runs it: always onward from the position that was published."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from random import Random
from typing import TypeVar

from adjudicator.adjustments import Owners, opening_owners, update_owners
from adjudicator.board import BOARD, Power, UnitKind, province_of
from adjudicator.movement import resolve
from adjudicator.orders import Build, Disband, Move, Order, Retreat, Unit, opening_units
from adjudicator.outcomes import Reason
from adjudicator.phase import Phase, Season, Stage
from adjudicator.rules import EDITIONS, alternatives, edition_of, preset
from bench.house_styles import errors
from bench.house_styles.players import choose_orders, ways
from bench.house_styles.records import Account, Entry, Kind, Planted, Report, Rulings, centres_of, rulings_of

Record = Mapping[Phase, Sequence[Order]]
"""The orders that people gave in a recorded game."""
T = TypeVar("T")

_IN_MOVES = (Kind.WRONG_MOVE, Kind.MISSED_DISLODGEMENT, Kind.FALSE_DISLODGEMENT)


class Game:
    def __init__(self, year: int, rng: Random, record: Record | None = None) -> None:
        self.rules = preset(edition_of(year))
        self.phase = Phase(1901, Season.SPRING, Stage.MOVEMENT)
        self.units: Sequence[Unit] = opening_units()
        self.owners: Owners = opening_owners()
        self._rng, self.record = rng, record or {}
        # Games that straddle a new edition may follow either.
        books = [preset(edition) for edition in EDITIONS if int(edition) <= year + 2]
        self._defensible = [
            self.rules,
            *books,
            *(way.rules for then in (year, year + 2) for way in alternatives(self.rules, then)),
        ]
        self._numbers: dict[Unit, int] = {}
        self._wanted: Kind | None = None
        self._planted: Planted | None = None

    def play(self, error: Kind | None = None) -> Report:
        """The next Spring or Fall, with an error of this kind if the season offers one."""
        self._wanted, self._planted = error, None
        phase = self.phase
        if error:
            self.units = self._slip(errors.in_position(error, self.units), phase, self.units)
        nmr = frozenset(power for power in Power if self._rng.random() < 0.03 and phase.year > 1901)
        entries = self._number(self._move(nmr).values())
        self._numbers = {replace(entry.unit, location=entry.ends): entry.number for entry in entries if entry.ends}
        entries += self._stray_orders(nmr)
        self.units = list(self._numbers)
        accounts = self._adjust() if phase.season is Season.FALL else ()
        self.phase = phase.next_movement()
        return Report(phase, tuple(entries), nmr, accounts, self._planted)

    def _slip(self, slips: Iterable[tuple[frozenset[str], T]], phase: Phase, right: T) -> T:
        """One of the wrong versions, or the right one if there is none."""
        choices = list(slips)
        if not choices or self._wanted is None:
            return right
        provinces, wrong = self._rng.choice(choices)
        self._planted = Planted(self._wanted, phase, provinces)
        return wrong

    def _move(self, nmr: frozenset[Power]) -> Rulings:
        chosen = choose_orders(self.units, self.owners, self.record.get(self.phase, ()), self._rng)
        orders = [order for order in chosen if order.unit.power not in nmr]
        rulings: Rulings = rulings_of(resolve(self.units, orders, self.rules))
        books = [resolve(self.units, orders, rules) for rules in self._defensible] if self._wanted else []
        if self._wanted in _IN_MOVES:
            rulings = self._slip(errors.in_moves(self._wanted, rulings, books), self.phase, rulings)
        retreats = replace(self.phase, stage=Stage.RETREAT)
        rulings = self._retreat(rulings, self.record.get(retreats, ()), nmr)
        if self._wanted is Kind.ILLEGAL_RETREAT:
            rulings = self._slip(errors.in_retreats(rulings, books), retreats, rulings)
        return rulings

    def _retreat(self, rulings: Rulings, recorded: Sequence[Order], nmr: frozenset[Power]) -> Rulings:
        wishes = {order.unit: order.destination for order in recorded if isinstance(order, Retreat)}
        taken: set[str] = set()
        after = dict(rulings)
        for origin, entry in rulings.items():
            free = [way for way in entry.options if province_of(way) not in taken]
            if free and entry.unit.power not in nmr and self._rng.random() < 0.93:
                way = wishes[entry.unit] if wishes.get(entry.unit) in free else self._rng.choice(free)
                taken.add(province_of(way))
                after[origin] = replace(entry, retreat=way)
        return after

    def _number(self, entries: Iterable[Entry]) -> list[Entry]:
        """A unit keeps its number for life, and a new one takes its power's lowest free number."""
        numbers = {unit: self._numbers[unit] for unit in self.units if unit in self._numbers}
        for unit in self.units:
            used = {number for other, number in numbers.items() if other.power is unit.power}
            numbers.setdefault(unit, next(number for number in count(1) if number not in used))
        return sorted((replace(entry, number=numbers[entry.unit]) for entry in entries), key=lambda entry: entry.number)

    def _stray_orders(self, nmr: frozenset[Power]) -> list[Entry]:
        """Now and then a player orders a unit that is not there."""
        unit = self._rng.choice(self.units)
        empty = [way for way in ways(unit) if all(other.province != province_of(way) for other in self.units)]
        if self._planted or unit.power in nmr or not empty or self._rng.random() > 0.1:
            return []
        ghost = replace(unit, location=self._rng.choice(empty))
        order = Move(ghost, self._rng.choice(ways(ghost)))
        return [Entry(order, failed=True, reason=Reason.NO_SUCH_UNIT)]

    def _adjust(self) -> tuple[Account, ...]:
        winter = Phase(self.phase.year, Season.WINTER, Stage.ADJUSTMENT)
        before = self.owners
        self.owners = update_owners(before, self.units, Season.FALL, self.rules)
        if self._wanted is Kind.WRONG_OWNER:
            self.owners = self._slip(errors.in_owners(before, self.owners), winter, self.owners)
        accounts = {power: self._account(power, before, self.record.get(winter, ())) for power in Power}
        if self._wanted:
            slips = [
                (provinces, {**accounts, power: wrong})
                for power in Power
                for provinces, wrong in errors.in_account(self._wanted, accounts[power], self.units)
            ]
            accounts = self._slip(slips, winter, accounts)
        self.units = [unit for unit in self.units if unit not in accounts[unit.power].removals]
        self.units += [unit for account in accounts.values() for unit in account.builds]
        return tuple(account for account in accounts.values() if account.centres or account.held or account.due)

    def _account(self, power: Power, before: Owners, recorded: Sequence[Order]) -> Account:
        centres = centres_of(power, self.owners)
        own = [unit for unit in self.units if unit.power is power]
        due = len(centres) - len(own)
        sites = sorted(BOARD.homes(power).intersection(centres) - {unit.province for unit in self.units})
        builds = []
        for site in sites:
            ports = [port for port in BOARD.provinces[site].coasts or [site] if BOARD.can_stand(UnitKind.FLEET, port)]
            choices = [Unit(power, UnitKind.ARMY, site), *(Unit(power, UnitKind.FLEET, port) for port in ports)]
            builds.append(max(choices, key=lambda unit: (Build(unit) in recorded, self._rng.random())))
        builds.sort(key=lambda unit: (Build(unit) not in recorded, self._rng.random()))
        own.sort(key=lambda unit: (Disband(unit) not in recorded, unit.province in centres, self._rng.random()))
        waived = self._rng.random() < 0.04
        built, removed = builds[: max(due - waived, 0)], own[: max(-due, 0)]
        return Account(power, centres, centres_of(power, before), len(centres), due, tuple(built), tuple(removed))
