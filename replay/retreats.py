"""Follows each dislodged unit to where it went, and checks that it could go there."""

from dataclasses import dataclass, field

from adjudicator.board import BOARD, province_of
from adjudicator.orders import Disband, Retreat, Unit
from adjudicator.phase import Phase, Season, Stage
from extract.statements import Note, Place, PrintedOrder
from replay.case import Case, name, sentence
from replay.history import Fault, ReadOrder, Verdict
from replay.position import Stand, locations, stand
from replay.table import Judgement, Table

_NOTICES = {Note.DISLODGED, Note.ANNIHILATED}


@dataclass(slots=True)
class Retreats:
    """The board after the retreats. `possible` are the places to which unprinted retreats may have gone."""

    units: list[Unit]
    dislodged: list[Unit]
    possible: set[Stand] = field(default_factory=set)
    orders: list[ReadOrder] = field(default_factory=list)


def notices(case: Case, table: Table) -> dict[str, PrintedOrder]:
    """What is printed about each dislodged unit, by its province. A retreat printed later replaces an offer."""
    found = {at: e.printed for at, e in table.entries().items() if _NOTICES.intersection(e.printed.notes)}
    units = table.units()
    attacked = set(table.scene().entrants)
    for printed in (retreat for section in case.sections for retreat in section.retreats):

        def cost(unit: Unit, printed: PrintedOrder = printed) -> float:
            ink = printed.origin.costs.get(unit.province, 9.0) + printed.kinds.get(unit.kind, 0.0) / 2
            return ink + 3.0 * (unit.province not in attacked)

        if units and cost(best := min(units, key=cost)) <= 7:
            found[best.province] = printed
    return found


def audit_retreats(case: Case, table: Table, judgement: Judgement) -> Retreats:
    scene, printed = judgement.scene, notices(case, table)
    standing, attackers = scene.outcome(judgement.moved)
    for province in sorted(printed.keys() - attackers.keys()):
        unit = scene.units.get(province)
        if unit and unit in standing and _falsely_dislodged(case, table, unit, printed[province]):
            standing.remove(unit)
            attackers[province] = ""
    result = Retreats(standing, [scene.units[province] for province in sorted(attackers)])
    occupied = {unit.province for unit in standing}
    landed: dict[str, list[tuple[Unit, PrintedOrder | None]]] = {}
    for unit in result.dislodged:
        bars = _bars(unit, attackers[unit.province], occupied, judgement)
        if landing := _follow(case, table, unit, printed.get(unit.province), bars, result):
            landed.setdefault(landing.province, []).append((landing, printed.get(unit.province)))
    for arrivals in landed.values():
        result.units += [arrivals[0][0]] if len(arrivals) == 1 else _clash(case, arrivals)
    return result


def _phase(case: Case) -> Phase:
    return Phase(case.phase.year, case.phase.season, Stage.RETREAT)


def _bars(unit: Unit, attacker: str, occupied: set[str], judgement: Judgement) -> dict[str, str]:
    """The provinces closed to a retreat, each with the reason."""
    lawful = judgement.resolution.dislodged.get(unit.province)
    bars = dict.fromkeys(judgement.resolution.standoffs, "it was left empty by a stand-off")
    victor = judgement.scene.units.get(attacker)
    by_land = victor and unit.province in BOARD.reach(victor.kind, victor.location)
    if by_land and not (lawful and attacker in map(province_of, lawful.retreats)):
        bars[attacker] = "its attacker came from there"
    return bars | dict.fromkeys(occupied, "it was occupied")


def _follow(
    case: Case, table: Table, unit: Unit, printed: PrintedOrder | None, bars: dict[str, str], result: Retreats
) -> Unit | None:
    """Where the unit ends, if that is known and it survives."""
    open_to = [spot for spot in sorted(BOARD.neighbours(unit.kind, unit.location)) if province_of(spot) not in bars]
    places = _places(printed, table)
    if printed and not places and Note.ANNIHILATED in printed.notes:
        result.orders.append(ReadOrder(unit.power.value, str(Disband(unit)), printed.text, None, printed.source))
        return None
    landing = _read_landing(case, unit, places[0], open_to) if len(places) == 1 else None
    if printed and landing and (landing.location not in open_to or not _was_declined(case, landing)):
        result.orders.append(
            ReadOrder(unit.power.value, str(Retreat(unit, landing.location)), printed.text, None, printed.source)
        )
        if landing.location not in open_to:
            _illegal(case, unit, landing, bars, printed, plain=places[0].costs.get(landing.province, 9) <= 0.5)
        if not places[0].cheapest and landing.province not in places[0].meanings:
            # Nobody is accused on a word that we changed from what is plainly printed.
            case.clouded.update([landing.province, *places[0].meanings])
        _allow_for_early_chart(case, landing, printed)
        return landing
    accounted = {stand(other) for other in result.units}
    options = [Unit(unit.power, unit.kind, spot) for spot in open_to]
    seen = [option for option in options if case.after.shows(option) and stand(option) not in accounted]
    # In Fall, a unit seen in a home centre may be a build.
    sure = [
        option
        for option in seen
        if case.phase.season is Season.SPRING or option.province not in BOARD.homes(unit.power)
    ]
    if len(sure) == 1:
        source = printed.source if printed else case.printings[0].report.source
        note = "not printed; inferred from the next season"
        result.orders.append(
            ReadOrder(unit.power.value, str(Retreat(unit, sure[0].location)), "", None, source, note=note)
        )
        _allow_for_early_chart(case, sure[0], None)
        return sure[0]
    if not seen and case.after.shows(unit) and unit.province not in case.clouded:
        _still_there(case, table, unit)
    # A retreat that we could not read may have been to a closed province.
    around = (Unit(unit.power, unit.kind, spot) for spot in sorted(BOARD.neighbours(unit.kind, unit.location)))
    unexplained = case.after.clear - accounted
    if not seen and (strays := [option for option in around if stand(option) in unexplained]):
        options += strays
        case.shaky.add(unit.power)
    result.possible |= {stand(option) for option in options}
    case.clouded.update(option.province for option in options)
    return None


def _was_declined(case: Case, landing: Unit) -> bool:
    """Whether the one retreat printed was only on offer, since the unit is never seen there."""
    removed = (r.origin.meanings for s in case.sections if s.power == landing.power for r in s.removals)
    return (
        case.after.covers(landing.power)
        and not case.after.shows(landing)
        and not any(landing.province in r for r in removed)
    )


def _allow_for_early_chart(case: Case, landing: Unit, printed: PrintedOrder | None) -> None:
    """A chart printed before a retreat was made is not wrong to miss the centre that it took."""
    if any(s.chart and not (printed and s.chart.source.sha256 == printed.source.sha256) for s in case.sections):
        taken = case.before.owners.get(landing.province) is not landing.power
        case.clouded.update([landing.province] if taken and landing.province in BOARD.centres else [])


def _places(printed: PrintedOrder | None, table: Table) -> tuple[Place, ...]:
    if printed is None:
        return ()
    is_order = any(entry.printed is printed for entry in table.decoded)
    return printed.retreats or ((printed.destination,) if printed.destination and not is_order else ())


def _read_landing(case: Case, unit: Unit, place: Place, open_to: list[str]) -> Unit | None:
    removed = {r.origin.likeliest for s in case.sections if s.power == unit.power for r in s.removals}
    priced = []
    for province in {*place.costs, *map(province_of, open_to)} - {unit.province}:
        for location, coast in locations(unit.kind, province, place) if BOARD.can_stand(unit.kind, province) else ():
            landing = Unit(unit.power, unit.kind, location)
            unseen = 0.0 if province in removed else case.after.cost(landing)
            priced.append((place.costs.get(province, 9.0) + coast + 4.5 * (location not in open_to) + unseen, location))
    cost, location = min(priced, default=(99.0, ""))
    return Unit(unit.power, unit.kind, location) if cost <= 10 else None


def _illegal(
    case: Case, unit: Unit, landing: Unit, bars: dict[str, str], printed: PrintedOrder, *, plain: bool
) -> None:
    provinces = [unit.province, landing.province]
    if case.clouded.intersection(provinces) or (
        case.clouded & BOARD.reach(landing.kind, landing.location) and landing.province in bars
    ):
        case.clouded.update(provinces)
        return
    why = bars.get(landing.province, "it is not adjacent")
    message = sentence(f"{unit.describe()} is published as retreating to {name(landing.location)}, but {why}.")
    confirmed = case.after.shows(landing)
    disproved = case.after.is_legible(unit.power) and not confirmed and case.phase.season is Season.SPRING
    firm = plain and not disproved and (confirmed or not case.is_scan(printed.source))
    case.find(
        Verdict.ERROR if firm else Verdict.UNCLEAR,
        Fault.RETREAT,
        provinces,
        message,
        printed.source,
        phase=_phase(case),
        stood=confirmed,
    )


def _clash(case: Case, arrivals: list[tuple[Unit, PrintedOrder | None]]) -> list[Unit]:
    """Units that retreat to one province are all removed."""
    survivors = [(unit, printed) for unit, printed in arrivals if case.after.shows(unit)][:1]
    for unit, printed in survivors:
        if printed and unit.province not in case.clouded and all(notice for _, notice in arrivals):
            message = (
                f"Two units retreat to {name(unit.province)}, so both should be removed, "
                f"but {unit.describe()} plays on."
            )
            case.find(Verdict.ERROR, Fault.RETREAT, [unit.province], message, printed.source, phase=_phase(case))
    case.clouded.add(arrivals[0][0].province)
    return [unit for unit, _ in survivors]


def _falsely_dislodged(case: Case, table: Table, unit: Unit, printed: PrintedOrder) -> bool:
    """Whether a unit that nothing displaced was really sent into retreat."""
    if case.after.shows(unit) or unit.province in case.clouded or printed.origin.cheapest > 2:
        return False
    message = sentence(f"{unit.describe()} is published as dislodged, but no unit moved into {name(unit.province)}.")
    lawful = table.resolve(case.rules)
    if other := next((o for o in case.alternatives if unit.province in table.resolve(o.rules).dislodged), None):
        message += f" That follows {other.title}, which was defensible at the time: {other.description}"
        case.find(
            Verdict.RULE_DIFFERENCE, Fault.DISLODGEMENT, [unit.province], message, printed.source, rule=other.switch
        )
        return True
    nearby = BOARD.reach(unit.kind, unit.location)
    whole = (
        not case.clouded & nearby
        and all(entry.is_firm or entry.doubled for entry in table.decoded)
        and unit.power in case.before.known
    )
    firm = whole and case.after.is_legible(unit.power)
    message += f" {lawful.outcomes[unit.province].explain()}"
    case.find(Verdict.ERROR if firm else Verdict.UNCLEAR, Fault.DISLODGEMENT, [unit.province], message, printed.source)
    return True


def _still_there(case: Case, table: Table, unit: Unit) -> None:
    """A unit that was dislodged, and is printed in the same province next season beside its attacker."""
    others = [stand_ for stand_ in case.after.clear if stand_[2] == unit.province and stand_[0] is not unit.power]
    if others and stand(unit) in case.after.clear:
        entry = table.entries().get(unit.province)
        source = entry.printed.source if entry else case.printings[0].report.source
        message = sentence(
            f"{unit.describe()} was dislodged but never retreated: "
            "next season it shares the province with its attacker."
        )
        case.find(
            Verdict.UNCLEAR if case.is_scan(source) else Verdict.ERROR,
            Fault.DISLODGEMENT,
            [unit.province],
            message,
            source,
        )
