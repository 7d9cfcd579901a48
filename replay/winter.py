"""Reads builds and removals, and so arrives at the next Spring's position. The adjudicator says which are legal."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from adjudicator.adjustments import resolve_adjustments
from adjudicator.board import Power, UnitKind, in_play
from adjudicator.orders import Build, Disband, Unit
from adjudicator.outcomes import Outcome, Reason
from adjudicator.phase import Phase, Season, Stage
from extract.costs import ILLEGIBLE, IMPOSSIBLE, LEGIBLE, PLAIN, SLIP_IN_LONG_WORD, UNSEEN
from extract.statements import Note, PrintedOrder
from replay.case import Case, holding
from replay.charts import Tally
from replay.figures import Account, centres_allowed
from replay.history import Fault, Published, ReadOrder
from replay.position import Owners, Stand, locations, stand
from replay.retreats import Retreats
from replay.verdict import Discrepancy, Evidence
from replay.wording import counted, listed, name

_MOST_INK = ILLEGIBLE - 1
# More centres than any power has units.
_PLENTY = 100
_REFUSALS = {Note.IMPOSSIBLE, Note.FAILED, Note.VOID, Note.NO_UNIT}
_BARS = {
    Reason.NOT_HOME_CENTRE: "it is not one of its home centres",
    Reason.NOT_OWNED: "it does not own that centre",
    Reason.OCCUPIED: "a unit already stands there",
    Reason.INLAND: "it has no coast",
}


@dataclass(slots=True)
class Winter:
    units: list[Unit] = field(default_factory=list)
    possible: set[Stand] = field(default_factory=set)
    orders: list[ReadOrder] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Adjustment:
    printed: PrintedOrder
    unit: Unit | None
    ink: float = 0.0

    @property
    def was_refused(self) -> bool:
        return bool(_REFUSALS.intersection(self.printed.notes)) or self.printed.signs.is_underlined


def winter_of(phase: Phase) -> Phase:
    return Phase(phase.year, Season.WINTER, Stage.ADJUSTMENT)


def play_winter(case: Case, board: Retreats, owners: Owners, tallies: dict[Power, Tally], whole: set[Power]) -> Winter:
    """Adjust as published, and record in the case what is wrong. `whole` are the powers whose every unit we know."""
    winter = Winter(possible=set(board.possible))
    for power in in_play().powers:
        own = _PowersWinter(case, power, board, owners)
        allowed = sum(owner is power for owner in owners.values()) if len(owners) == len(in_play().centres) else None
        found_before = len(case.discrepancies)
        if tally := tallies.get(power):
            by_chart = centres_allowed(case, Account(power, tally, owners, board, len(own.left), power in whole))
            allowed = allowed if by_chart is None else by_chart
        # Adjustments that follow a wrong figure are the same slip.
        follows_chart = any(found.evidence.followed for found in case.discrepancies[found_before:])
        case.record(map(own.wrong_site, own.builds))
        case.record(map(own.wrong_kind, own.builds))
        if allowed is not None and not follows_chart:
            case.record([own.wrong_number(allowed, sure=power in whole and not own.unplaced)])
        own.carry_over(winter, allowed)
        winter.orders += own.transcribe(None if follows_chart else allowed)
    return winter


class _PowersWinter:
    """One power's adjustments as read."""

    def __init__(self, case: Case, power: Power, board: Retreats, owners: Owners) -> None:
        self.case, self.power, self.board, self.owners = case, power, board, owners
        self.sections = [section for section in case.sections if section.power in (power, None)]
        self.units = [unit for unit in board.units if unit.power is power]
        self.unplaced = [Unit(*key) for key in sorted(board.possible) if key[0] is power]
        occupied = {unit.province for unit in board.units}
        self.free = {home for home in in_play().homes(power) - occupied if owners.get(home, power) is power}
        self.builds = _distinct([self._build(printed) for printed in self._printed_builds()])
        self.removals = _distinct([self._removal(printed) for printed in self._printed_removals()])
        self.built = [a.unit for a in self.builds if a.unit and not a.was_refused]
        self.gone = [a.unit for a in self.removals if a.unit and not a.was_refused]
        self.left = [unit for unit in self.units if unit not in self.gone] + self.built

    def _printed_builds(self) -> list[PrintedOrder]:
        """The power's own, and those in its home centres whose heading is lost. A list of its units is no builds."""
        found = []
        for section in self.case.sections:
            standing = [printed for printed in section.builds if self._stands(printed)]
            builds = [printed for printed in section.builds if len(standing) < 2 or printed not in standing]
            found += [printed for printed in builds if self._builder(printed, section.power) == self.power]
        return found

    def _builder(self, printed: PrintedOrder, heading: str | None) -> str | None:
        """A build in a home centre that its power still owns is that power's, whatever heading it stands under."""
        is_plain = printed.origin.likeliest and (printed.origin.cheapest <= PLAIN or not heading)
        home = in_play().provinces[printed.origin.likeliest or ""].home if is_plain else None
        is_homes_own = home and self.owners.get(printed.origin.likeliest or "", home) is home
        return home if is_homes_own or not heading else heading

    def _stands(self, printed: PrintedOrder) -> bool:
        return any(
            unit.province in printed.origin.meanings and printed.kinds.get(unit.kind) == 0 for unit in self.units
        )

    def _printed_removals(self) -> list[PrintedOrder]:
        provinces = {unit.province for unit in self.units}
        return [p for s in self.sections for p in s.removals if s.power or p.origin.likeliest in provinces]

    def _build(self, printed: PrintedOrder) -> _Adjustment:
        priced = []
        for province in sorted({*printed.origin.costs, *in_play().homes(self.power)}):
            for kind in UnitKind:
                for location, coast in locations(kind, province, printed.origin):
                    unit = Unit(self.power, kind, location)
                    ink = printed.origin.costs.get(province, ILLEGIBLE) + printed.kinds.get(kind, 0.0) + coast
                    oddities = (province not in self.free) + (not in_play().can_stand(kind, province))
                    priced.append((ink + (IMPOSSIBLE - 1) * oddities + self.case.after.cost(unit), ink, unit))
        _, ink, unit = min(priced, key=lambda found: found[0])
        return _Adjustment(printed, unit if ink <= _MOST_INK else None, ink)

    def _removal(self, printed: PrintedOrder) -> _Adjustment:
        def ink(unit: Unit) -> float:
            return printed.origin.costs.get(unit.province, ILLEGIBLE) + printed.kinds.get(unit.kind, 0.0) / 2

        dislodged = [unit for unit in self.board.dislodged if unit.power is self.power]
        if any(not ink(unit) for unit in dislodged) and not any(not ink(unit) for unit in self.units):
            # A dislodged unit that is disbanded is no removal.
            return _Adjustment(printed, None)
        units = [*self.units, *self.unplaced]
        best = min(units, key=lambda unit: ink(unit) + UNSEEN * self.case.next.shows(unit), default=None)
        is_plain = printed.origin.cheapest == 0
        if best and ink(best) <= _MOST_INK - LEGIBLE * is_plain:
            return _Adjustment(printed, best, ink(best))
        if not units and is_plain and printed.origin.likeliest and printed.kinds:
            kind = UnitKind(min(printed.kinds, key=printed.kinds.__getitem__))
            return _Adjustment(printed, Unit(self.power, kind, printed.origin.likeliest))
        return _Adjustment(printed, None)

    @property
    def is_announced(self) -> bool:
        """Whether the power's adjustments are printed, or said to be none."""
        return any(s.builds or s.removals or Note.EVEN in s.notes for s in self.sections if s.power)

    def _outcomes(self, orders: list[Build | Disband], centres: int) -> tuple[Outcome, ...]:
        """What the adjudicator makes of the orders, for a power with this many centres."""
        homes = [
            home for home in sorted(in_play().homes(self.power)) if self.owners.get(home, self.power) is self.power
        ]
        homes.sort(key=lambda home: all(unit.province != home for unit in self.built))
        # A chart may give only a count, so centres that are not at home need no names.
        owned = [*homes, *(f"centre {number}" for number in range(centres))][:centres]
        outcomes = resolve_adjustments(
            self.board.units, dict.fromkeys(owned, self.power), orders, self.case.rules
        ).outcomes
        return tuple(outcome for outcome in outcomes if outcome.order.unit.power is self.power)

    def wrong_site(self, build: _Adjustment) -> Discrepancy | None:
        case, unit = self.case, build.unit
        if not unit or build.was_refused:
            return None
        why = _BARS.get(self._outcomes([Build(unit)], len(in_play().centres))[0].reason)
        if not why:
            return None
        is_occupied = any(other.province == unit.province for other in self.board.units)
        never_played = case.after.is_legible(self.power) and not case.after.shows(unit)
        if never_played or (is_occupied and self._stands(build.printed)):
            # The GM refused it without a word, or it is a list of units that we took for builds.
            return None
        seen = case.after.shows(unit) and not is_occupied
        # A unit that is listed but gives no order next season may have been taken off again.
        lasted = seen and (case.next.shows(unit) or not case.next.covers(self.power))
        evidence = Evidence(
            quote=build.printed.text,
            source=build.printed.source,
            position_known=unit.province not in case.doubted or not self._is_site(unit),
            doubts=holding(
                (build.ink, f'"{build.printed.text}" cannot be read for certain'),
                (is_occupied and _may_have_left(case, unit.province), "the unit there may have moved away"),
            ),
            followed=True if lasted else None,
            needs_following=case.is_scan(build.printed.source),
        )
        kind = "an army" if unit.kind is UnitKind.ARMY else "a fleet"
        statement = f"{self.power} builds {kind} in {name(unit.province)}, but {why}."
        return case.discrepancy(Fault.BUILD, [unit.province], statement, evidence, winter_of(case.phase))

    def wrong_kind(self, build: _Adjustment) -> Discrepancy | None:
        """A build that plays on as the other kind of unit. One printed letter is no proof that the GM changed it."""
        unit, following = build.unit, self.case.next
        if not unit or following.shows(unit):
            return None
        other = next(kind for kind in UnitKind if kind is not unit.kind)
        if (self.power, other, unit.province) not in following.clear:
            return None
        evidence = Evidence(quote=build.printed.text, source=build.printed.source, followed=False)
        statement = f"{self.power} builds {unit}, but the game went on with {other} {unit.province}."
        return self.case.discrepancy(Fault.BUILD, [unit.province], statement, evidence, winter_of(self.case.phase))

    def _is_site(self, unit: Unit) -> bool:
        """Whether the unit could be built there in some position."""
        return unit.province in in_play().homes(self.power) and in_play().can_stand(unit.kind, unit.province)

    def wrong_number(self, allowed: int, *, sure: bool) -> Discrepancy | None:
        """Too many builds, or too many or too few removals."""
        case = self.case
        if not (self.units or self.built) or not case.doubted.isdisjoint(unit.province for unit in self.built):
            return None
        # Units that we cannot vouch for are not counted against the GM.
        unvouched = sum(unit.province in case.doubted and stand(unit) not in case.after.clear for unit in self.left)
        orders: list[Build | Disband] = [*map(Disband, self.gone), *map(Build, self.built)]
        reasons = {outcome.reason for outcome in self._outcomes(orders, allowed + unvouched)}
        state = f"{self.power} has {counted(allowed, 'centre')} and {counted(len(self.units), 'unit')}"
        due = allowed - len(self.units)
        has_too_many = len(self.left) > allowed + unvouched
        if Reason.NO_BUILD_DUE in reasons and has_too_many:
            statement = (
                f"{state}, which allows {counted(max(0, due), 'build')}, but it builds {listed(map(str, self.built))}."
            )
            return self._miscount(Fault.BUILD, self.built, statement, allowed)
        statement = (
            f"{state}, so it must remove {max(0, -due) or 'none'}, but it removes {listed(map(str, self.gone))}."
        )
        if Reason.REMOVED_BY_DEFAULT in reasons and has_too_many and self._may_have_kept_all():
            return self._miscount(Fault.REMOVAL, [*self.gone, *self.left], statement, allowed)
        has_too_few = sure and len(self.left) < allowed and not any(map(case.next.shows, self.gone))
        if has_too_few and Reason.NO_REMOVAL_DUE in {o.reason for o in self._outcomes(orders, allowed)}:
            return self._miscount(Fault.REMOVAL, self.gone, statement, allowed)
        return None

    def _plays_on_with_all(self) -> bool:
        following = self.case.next
        return all(map(following.shows, self.left)) and following.counts[self.power] >= len(self.left)

    def _may_have_kept_all(self) -> bool:
        """That a removal is not printed proves nothing, unless next season shows every unit or the list is whole."""
        has_own_list = any(s.removals for s in self.sections if s.power)
        return self._plays_on_with_all() or (has_own_list and not self.case.after.is_legible(self.power))

    def _miscount(self, fault: Fault, units: list[Unit], statement: str, allowed: int) -> Discrepancy:
        case = self.case
        adjustments = self.builds if fault is Fault.BUILD else self.removals
        line = next((s.chart for s in reversed(self.sections) if s.power and s.chart), None)
        quote = ", ".join(a.printed.text for a in adjustments) or (line.text if line else "")
        source = (
            adjustments[0].printed.source if adjustments else line.source if line else case.printings[0].report.source
        )
        confirmed = self._plays_on_with_all()
        all_plain = all(a.unit and a.ink <= SLIP_IN_LONG_WORD for a in (*self.builds, *self.removals))
        # One unit too many or too few is a slip; more than that is a misread chart.
        most_amiss = 1 if case.is_scan(source) else 2
        evidence = Evidence(
            quote=quote,
            source=source,
            position_known=bool(case.printings[0].report.orders),
            unread=() if confirmed else tuple(scrap.text for s in self.sections if s.power for scrap in s.scraps),
            doubts=holding(
                (abs(len(self.left) - allowed) > most_amiss, "so great a difference is likelier a misread chart"),
                (not confirmed and case.next.is_legible(self.power), "the next season's units do not agree"),
                (not all_plain and len(self.left) < allowed, "its adjustments cannot be read for certain"),
            ),
            followed=confirmed or None,
            needs_following=not all_plain or self.power in case.unsure or self.power not in case.before.known,
        )
        return case.discrepancy(fault, [unit.province for unit in units], statement, evidence, winter_of(case.phase))

    def carry_over(self, winter: Winter, allowed: int | None) -> None:
        """With adjustments not all printed, any unit may have gone, and any free home may have one."""
        all_read = all(adjustment.unit for adjustment in (*self.builds, *self.removals))
        too_many = allowed is None or len(self.left) > allowed
        # A line that says "even" beside a removal still to be made settles nothing.
        has_removed = bool(self.gone) or not too_many
        settled = all_read and (len(self.left) == allowed or (self.is_announced and has_removed))
        for unit in self.left:
            if too_many and not settled and not self.case.next.shows(unit):
                winter.possible.add(stand(unit))
            else:
                winter.units.append(unit)
        may_have_room = (
            allowed is None or len(self.left) < allowed or (not settled and not too_many and self.case.doubted)
        )
        if may_have_room or self.unplaced:
            winter.possible |= {(self.power, kind, home) for home in self.free for kind in UnitKind}

    def transcribe(self, allowed: int | None) -> Iterator[ReadOrder]:
        """The adjustments with the rules' answer to each. Without the centres `allowed`, only a wrong site has one."""
        made: list[Build | Disband] = [*map(Disband, self.gone), *map(Build, self.built)]
        outcomes = {} if allowed is None else {outcome.order: outcome for outcome in self._outcomes(made, allowed)}
        for adjustments, kind in ((self.builds, Build), (self.removals, Disband)):
            for each in adjustments:
                order = kind(each.unit) if each.unit else None
                published = Published.FAILED if each.was_refused else None
                read = ReadOrder(
                    self.power.value, str(order) if order else None, each.printed.text, published, each.printed.source
                )
                if order and (outcome := self._barred(order) or outcomes.get(order)):
                    replayed = Published.SUCCEEDED if outcome.succeeded else Published.FAILED
                    read = replace(read, replayed=replayed, reason=outcome.explain())
                yield read

    def _barred(self, order: Build | Disband) -> Outcome | None:
        """Why a build cannot be made there, however many are due."""
        outcomes = self._outcomes([order], _PLENTY) if isinstance(order, Build) else ()
        return next((each for each in outcomes if each.order == order and each.reason in _BARS), None)


def _distinct(adjustments: list[_Adjustment]) -> list[_Adjustment]:
    """Without the repeats of a doubled line or a reprint. A later word that one was refused prevails."""
    kept: dict[Unit | str, _Adjustment] = {}
    for adjustment in adjustments:
        key = adjustment.unit or adjustment.printed.text
        if key not in kept or adjustment.was_refused:
            kept[key] = adjustment
    return list(kept.values())


def _may_have_left(case: Case, province: str) -> bool:
    """Whether it is only we who say that a unit's move from here failed."""
    orders = (order for section in case.sections for order in section.orders)
    return any(order.verb == "move" and not order.failed and province in order.origin.meanings for order in orders)
