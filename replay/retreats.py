"""Follows each dislodged unit to where it went. The adjudicator says where it could go."""

from dataclasses import dataclass, field, replace

from adjudicator.board import in_play, province_of
from adjudicator.movement import Aftermath
from adjudicator.orders import Disband, Retreat, Unit
from adjudicator.outcomes import Outcome, Reason
from adjudicator.phase import Phase, Season, Stage
from adjudicator.retreats import resolve_retreats
from extract.costs import ILLEGIBLE, IMPOSSIBLE, LEGIBLE, PLAIN, UNREAD
from extract.statements import Note, Place
from replay.case import Case, holding
from replay.dislodged import Notice, notices
from replay.doubt import board_is_partial
from replay.history import Fault, Published, ReadOrder
from replay.position import Stand, locations, stand
from replay.table import Judgement, Table
from replay.verdict import Discrepancy, Evidence
from replay.wording import listed, name, sentence

_BARS = {
    Reason.OCCUPIED: "it was occupied",
    Reason.LEFT_BY_STANDOFF: "it was left empty by a stand-off",
    Reason.ATTACKERS_ORIGIN: "its attacker came from there",
    Reason.IMPOSSIBLE: "it is not adjacent",
}


@dataclass(slots=True)
class Retreats:
    """The board after the retreats. `possible` are the places to which unprinted retreats may have gone.

    `undecided` has, for each unit whose retreat was still to come when its dislodgement was printed, where it might go.
    """

    units: list[Unit]
    dislodged: list[Unit]
    possible: set[Stand] = field(default_factory=set)
    orders: list[ReadOrder] = field(default_factory=list)
    undecided: dict[Unit, set[str]] = field(default_factory=dict)


def play_retreats(case: Case, table: Table, judgement: Judgement) -> Retreats:
    """Make the retreats as published, and record in the case what is wrong with them."""
    said = notices(case, table)
    ruled = {origin: judgement.scene.arrival(origin).location for origin in judgement.moved}
    aftermath = judgement.resolution.as_ruled(ruled)
    undisturbed = [
        unit for unit in aftermath.units if unit.province in said and judgement.scene.units.get(unit.province) == unit
    ]
    wrongly = [found for unit in undisturbed if (found := _falsely_dislodged(case, table, unit, said[unit.province]))]
    case.record(wrongly)
    if wrongly:
        aftermath = judgement.resolution.as_ruled(ruled, [found.provinces[0] for found in wrongly])
    board = _Board(case, table, aftermath, _settled_provinces(case, table, judgement))
    result = Retreats(list(aftermath.units), [aftermath.dislodged[at].unit for at in sorted(aftermath.dislodged)])
    landings = {
        unit: landing
        for unit in result.dislodged
        if (landing := board.follow(unit, said.get(unit.province, []), result))
    }
    outcomes = resolve_retreats(aftermath, [Retreat(unit, to.location) for unit, to in landings.items()]).outcomes
    for unit, landing in landings.items():
        clashed = outcomes[unit.province].reason is Reason.RETREAT_CLASH
        if not clashed or board.survives_clash(unit, landing, outcomes[unit.province], said, result):
            result.units.append(landing)
    result.orders = _with_rulings(result.orders, aftermath, landings)
    return result


def _with_rulings(orders: list[ReadOrder], aftermath: Aftermath, landings: dict[Unit, Unit]) -> list[ReadOrder]:
    """The retreats with the rules' answer to each. A removal that was not forced has only a reason."""
    retreats = [Retreat(unit, landing.location) for unit, landing in landings.items()]
    rulings: dict[str, tuple[Published | None, str]] = {}
    for outcome in resolve_retreats(aftermath, retreats).outcomes.values():
        unit = outcome.order.unit
        if outcome.reason is Reason.NOWHERE_TO_RETREAT:
            rulings[str(Disband(unit))] = Published.SUCCEEDED, outcome.explain()
        elif outcome.reason is Reason.NO_RETREAT_ORDERED:
            open_to = sorted(aftermath.dislodged[unit.province].retreats)
            rulings[str(Disband(unit))] = None, f"The moves left {listed(map(name, open_to))} open to it."
        else:
            result = Published.SUCCEEDED if outcome.succeeded else Published.FAILED
            rulings[str(outcome.order)] = result, outcome.explain()
    return [
        replace(read, replayed=ruling[0], reason=ruling[1]) if (ruling := rulings.get(read.order or "")) else read
        for read in orders
    ]


def _phase(case: Case) -> Phase:
    return Phase(case.phase.year, case.phase.season, Stage.RETREAT)


def _settled_provinces(case: Case, table: Table, judgement: Judgement) -> set[str]:
    """The provinces that are surely as empty as they seem, and that no GM could think barred by a failed move."""
    if board_is_partial(case, table, strictly=True) or case.unread:
        return set()
    unplaced = {province for _, _, province in case.before.possible} - table.entries().keys()
    maybe_held = unplaced if any(Note.NMR in section.notes for section in case.sections) else set()
    return (
        in_play().provinces.keys() - case.doubted - case.before.disputed - maybe_held - judgement.scene.entrants.keys()
    )


@dataclass(frozen=True, slots=True)
class _Board:
    """The board as the moves left it."""

    case: Case
    table: Table
    aftermath: Aftermath
    settled: set[str]

    def open_to(self, unit: Unit) -> list[str]:
        return sorted(self.aftermath.dislodged[unit.province].retreats)

    def bar(self, unit: Unit, location: str) -> str | None:
        """Why the unit may not retreat there, if it may not."""
        outcome = resolve_retreats(self.aftermath, [Retreat(unit, location)]).outcomes[unit.province]
        return _BARS.get(outcome.reason)

    def follow(self, unit: Unit, said: list[Notice], result: Retreats) -> Unit | None:
        """Where the unit ends, if that is known and it survives."""
        case = self.case
        last = next((notice for notice in reversed(said) if notice.choice or notice.is_removal), None)
        first_issue = case.printings[0].report.source.sha256
        if self.open_to(unit) and not (last and last.printed.source.sha256 == first_issue):
            result.undecided[unit] = set(map(province_of, self.open_to(unit)))
        landing = self._read_landing(unit, last.choice) if last and last.choice else None
        is_legal = landing is not None and not self.bar(unit, landing.location)
        if last and landing and not is_legal:
            case.record([self._illegal(unit, landing, last)])
        elif offer := next((notice for notice in said if notice.printed.offered or len(notice.places) > 1), None):
            case.record([self._wrong_offer(unit, offer)], doubts_provinces=False)
        elif said and said[0].is_removal:
            case.record([self._wrong_annihilation(unit, said[0])], doubts_provinces=False)
        if last and last.is_removal:
            result.orders.append(_read(Disband(unit), last))
            return None
        if last and last.choice and landing and not (is_legal and _was_declined(case, landing)):
            result.orders.append(_read(Retreat(unit, landing.location), last))
            if not last.choice.cheapest and landing.province not in last.choice.meanings:
                # Nobody is accused on a word that we changed from what is plainly printed.
                case.doubted.update([landing.province, *last.choice.meanings])
            return landing
        return self._infer(unit, said, result)

    def _read_landing(self, unit: Unit, place: Place) -> Unit | None:
        case, open_to = self.case, self.open_to(unit)
        removed = {r.origin.likeliest for s in case.sections if s.power == unit.power for r in s.removals}
        priced = []
        for province in {*place.costs, *map(province_of, open_to)} - {unit.province}:
            for location, coast in (
                locations(unit.kind, province, place) if in_play().can_stand(unit.kind, province) else ()
            ):
                unseen = 0.0 if province in removed else case.after.cost(Unit(unit.power, unit.kind, location))
                odd = (IMPOSSIBLE - 1) * (location not in open_to)
                priced.append((place.costs.get(province, ILLEGIBLE) + coast + odd + unseen, location))
        cost, location = min(priced, default=(0.0, ""))
        return Unit(unit.power, unit.kind, location) if location and cost <= UNREAD + PLAIN else None

    def _infer(self, unit: Unit, said: list[Notice], result: Retreats) -> Unit | None:
        """Where later print shows a unit whose retreat is not printed. Failing that, each open province is doubted."""
        case = self.case
        accounted = {stand(other) for other in result.units}
        options = [replace(unit, location=spot) for spot in self.open_to(unit)]
        seen = [option for option in options if case.after.shows(option) and stand(option) not in accounted]
        # In Fall, a unit seen in a home centre may be a build.
        may_be_built = in_play().homes(unit.power) if case.phase.season is Season.FALL else frozenset()
        sure = [option for option in seen if option.province not in may_be_built]
        if len(sure) == 1:
            source = said[-1].printed.source if said else case.printings[0].report.source
            order = str(Retreat(unit, sure[0].location))
            note = "not printed; inferred from the next season"
            result.orders.append(ReadOrder(unit.power.value, order, "", None, source, note=note))
            return sure[0]
        if not seen:
            case.record([_still_there(case, self.table, unit)])
            # A retreat that we could not read may have been to a closed province.
            around = (replace(unit, location=spot) for spot in sorted(in_play().neighbours(unit.kind, unit.location)))
            if strays := [option for option in around if stand(option) in case.after.clear - accounted]:
                options += strays
                case.unsure.add(unit.power)
        result.possible |= {stand(option) for option in options}
        case.doubted.update(option.province for option in options)
        return None

    def _is_known(self, unit: Unit, location: str) -> bool:
        """Whether what bars a retreat is beyond doubt."""
        doubted = self.case.doubted
        is_adjacent = province_of(location) in in_play().reach(unit.kind, unit.location)
        around = in_play().reach(unit.kind, location) if is_adjacent else frozenset()
        return doubted.isdisjoint({unit.province, province_of(location), *around})

    def _illegal(self, unit: Unit, landing: Unit, notice: Notice) -> Discrepancy:
        case, place, source = self.case, notice.places[0], notice.printed.source
        confirmed = case.after.shows(landing)
        disproved = case.after.is_legible(unit.power) and not confirmed and case.phase.season is Season.SPRING
        evidence = Evidence(
            quote=notice.quote,
            source=source,
            position_known=self._is_known(unit, landing.location),
            doubts=holding(
                (place.costs.get(landing.province, ILLEGIBLE) > PLAIN, f'"{place.text}" cannot be read for certain'),
                (disproved, "the unit is not there afterwards"),
                (Note.IMPOSSIBLE in notice.printed.notes, "the GM may have refused it"),
            ),
            followed=confirmed or None,
            needs_following=case.is_scan(source),
        )
        why = self.bar(unit, landing.location)
        statement = sentence(f"{unit.describe()} is published as retreating to {name(landing.location)}, but {why}.")
        return case.discrepancy(Fault.RETREAT, [unit.province, landing.province], statement, evidence, _phase(case))

    def _wrong_offer(self, unit: Unit, offer: Notice) -> Discrepancy | None:
        """A list of retreats that has a closed province, or lacks an open one."""
        case, source = self.case, offer.printed.source
        open_to = set(map(province_of, self.open_to(unit)))
        places = [place for place in offer.places if place.costs or place.text != "OTB"]
        # A word that is a likely slip for an open province is that province.
        named = {code for place in places for code, cost in place.costs.items() if cost <= LEGIBLE + 1} & open_to
        barred = [p.meanings[0] for p in places if p.cheapest <= PLAIN and not named.intersection(p.costs)]
        illegible = [place.text for place in places if place.cheapest > PLAIN and not named.intersection(place.costs)]
        barred = [code for code in barred if self._is_known(unit, code) and self.bar(unit, code)]
        lacking = sorted((open_to & self.settled) - named) if offer.printed.offered and not illegible else []
        # A list of the player's own, in order of preference, may name any province.
        if not offer.printed.offered and not any(case.after.shows(replace(unit, location=code)) for code in barred):
            return None
        if not barred and not lacking:
            return None
        faults = [f"is offered {name(code)} for its retreat, but {self.bar(unit, code)}" for code in barred]
        faults += [f"is not offered {listed(map(name, lacking))}, which was open to it"] * bool(lacking)
        taken = any(case.after.shows(replace(unit, location=code)) for code in barred)
        took_unlisted = any(case.after.shows(replace(unit, location=code)) for code in lacking)
        evidence = Evidence(
            quote=offer.quote,
            source=source,
            position_known=unit.province not in case.doubted,
            doubts=holding(
                (offer.printed.frayed, "part of the list cannot be read"),
                (not lacking and all(map(self._rests_on_one_move, barred)), "the move there may be misprinted"),
            )
            + case.copying_doubt(source),
            followed=True if taken else None,
            needs_following=case.is_scan(source),
        )
        statement = sentence(f"{unit.describe()} {', and '.join(faults)}.")
        statement += " It went there all the same." * took_unlisted
        return case.discrepancy(Fault.RETREAT, [unit.province, *barred, *lacking], statement, evidence, _phase(case))

    def _rests_on_one_move(self, province: str) -> bool:
        """Whether a province is barred only by a unit that has just moved in, and that nothing later shows there."""
        occupier = next((unit for unit in self.aftermath.units if unit.province == province), None)
        return occupier is not None and occupier not in self.table.units() and not self.case.after.shows(occupier)

    def _wrong_annihilation(self, unit: Unit, notice: Notice) -> Discrepancy | None:
        case, source = self.case, notice.printed.source
        open_to = sorted(set(map(province_of, self.open_to(unit))) & self.settled)
        # The dislodged units of a power that sent no moves are removed, and so are those of one with no centre left.
        is_silent = any(s.power == unit.power and {Note.NMR, Note.OUT}.intersection(s.notes) for s in case.sections)
        is_forced = Note.ANNIHILATED in notice.printed.notes and Note.DISBANDED not in notice.printed.notes
        with_the_moves = source.sha256 == case.printings[0].report.source.sha256
        if not open_to or is_silent or not (is_forced and with_the_moves and case.offers_retreats):
            return None
        retreated = any(case.after.shows(replace(unit, location=code)) for code in open_to)
        evidence = Evidence(
            quote=notice.quote,
            source=source,
            position_known=unit.province not in case.doubted,
            followed=True if case.after.covers(unit.power) and not retreated else None,
            doubts=holding((case.is_scan(source), "a unit that closed the way may be misread"))
            + case.copying_doubt(source),
        )
        statement = sentence(
            f"{unit.describe()} is annihilated, though it could retreat to {listed(map(name, open_to))}."
        )
        return case.discrepancy(Fault.RETREAT, [unit.province, *open_to], statement, evidence, _phase(case))

    def survives_clash(
        self, unit: Unit, landing: Unit, outcome: Outcome, said: dict[str, list[Notice]], result: Retreats
    ) -> bool:
        """Whether a unit plays on though another retreated to the same province."""
        case = self.case
        survives = case.after.shows(landing) and all(other.province != landing.province for other in result.units)
        if survives and all(said.get(other.province) for other in (unit, *outcome.by)):
            notice = said[unit.province][-1]
            evidence = Evidence(
                quote=notice.quote,
                source=notice.printed.source,
                position_known=landing.province not in case.doubted,
                followed=True,
            )
            statement = (
                f"Two units retreat to {name(landing.province)}, so both should be removed, "
                f"but {landing.describe()} plays on."
            )
            case.record([case.discrepancy(Fault.RETREAT, [landing.province], statement, evidence, _phase(case))])
        return survives


def _read(order: Retreat | Disband, notice: Notice) -> ReadOrder:
    """A retreat with its own words, which may follow those of the unit's move."""
    printed = notice.printed
    return ReadOrder(order.unit.power.value, str(order), printed.retreat_text or printed.text, None, printed.source)


def _was_declined(case: Case, landing: Unit) -> bool:
    """Whether the one retreat printed was only on offer, since the unit is never seen there."""
    removed = (r.origin.meanings for s in case.sections if s.power == landing.power for r in s.removals)
    is_unseen = case.after.covers(landing.power) and not case.after.shows(landing)
    return is_unseen and not any(landing.province in meanings for meanings in removed)


def _falsely_dislodged(case: Case, table: Table, unit: Unit, said: list[Notice]) -> Discrepancy | None:
    """A unit that nothing displaced, and that was really sent into retreat."""
    notice = said[0]
    if case.after.shows(unit) or unit.province in case.doubted or notice.printed.origin.cheapest > LEGIBLE:
        return None
    # "A Vie disbands" in Winter is a removal.
    if case.phase.season is Season.FALL and all(each.is_removal and not each.printed.verbs for each in said):
        return None
    defence = next((o for o in case.alternatives if unit.province in table.resolve(o.rules).dislodged), None)
    damaged_nearby = not case.doubted.isdisjoint(in_play().reach(unit.kind, unit.location))
    all_firm = all(entry.is_firm or entry.doubled for entry in table.decoded)
    evidence = Evidence(
        quote=notice.quote,
        source=notice.printed.source,
        unread=case.unread_of(case.unread),
        doubts=holding(
            (damaged_nearby or not all_firm, "not every order can be read for certain"),
            (unit.power not in case.before.known, "the position before is not known in full"),
        ),
        followed=case.after.is_legible(unit.power) or None,
        needs_following=True,
        defence=defence,
    )
    statement = sentence(f"{unit.describe()} is published as dislodged, but no unit moved into {name(unit.province)}.")
    statement += "" if defence else f" {table.resolve(case.rules).outcomes[unit.province].explain()}"
    return case.discrepancy(Fault.DISLODGEMENT, [unit.province], statement, evidence)


def _still_there(case: Case, table: Table, unit: Unit) -> Discrepancy | None:
    """A unit that was dislodged, and is printed in the same province next season beside its attacker."""
    sharing = {power for power, _, province in case.next.clear if province == unit.province}
    entry = table.entries().get(unit.province)
    if not entry or len(sharing) < 2 or stand(unit) not in case.next.clear or unit.province in case.doubted:
        return None
    source = entry.printed.source
    evidence = Evidence(
        quote=entry.printed.text,
        source=source,
        doubts=holding((case.is_scan(source), "one of the two may be misread")),
        followed=True,
    )
    statement = sentence(
        f"{unit.describe()} was dislodged but never retreated: next season it shares the province with its attacker."
    )
    return case.discrepancy(Fault.DISLODGEMENT, [unit.province], statement, evidence)
