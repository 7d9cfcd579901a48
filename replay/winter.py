"""Reads and checks builds and removals, and so arrives at the next Spring's position."""

from dataclasses import dataclass, field

from adjudicator.board import BOARD, Power, UnitKind
from adjudicator.orders import Build, Disband, Unit
from adjudicator.phase import Phase, Season, Stage
from extract.statements import Note, PrintedOrder, Section
from replay.case import Case, counted, listed, name
from replay.centres import Tally, audit_count
from replay.history import Fault, ReadOrder, Verdict
from replay.position import Owners, Stand, locations, stand
from replay.retreats import Retreats

_LEGIBLE = 8.0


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


def winter_of(phase: Phase) -> Phase:
    return Phase(phase.year, Season.WINTER, Stage.ADJUSTMENT)


def audit_winter(case: Case, board: Retreats, owners: Owners, tallies: dict[Power, Tally], whole: set[Power]) -> Winter:
    """`whole` are the powers whose every unit is accounted for."""
    winter = Winter(possible=set(board.possible))
    occupied = {unit.province for unit in board.units}
    for power in Power:
        sections = [section for section in case.sections if section.power in (power, None)]
        units = [unit for unit in board.units if unit.power is power]
        builds = _distinct([_build(case, p, power, owners, occupied) for p in _own(sections, power, units, "builds")])
        unsure = [Unit(*key) for key in sorted(board.possible) if key[0] is power]
        removals = _distinct(
            [_removal(case, p, power, [*units, *unsure]) for p in _own(sections, power, units, "removals")]
        )
        built, gone = ([a.unit for a in found if a.unit] for found in (builds, removals))
        left = [unit for unit in units if unit not in gone] + built
        allowed = _allowed(case, power, tallies.get(power), owners, len(left))
        _check_sites(case, power, builds, owners, occupied)
        _check_numbers(case, sections, units, builds, removals, allowed, sure=power in whole and not unsure)
        settled = all(a.unit for a in (*builds, *removals)) and (len(left) == allowed or _announced(sections, power))
        _carry_over(case, winter, power, left, owners, occupied, settled=settled, allowed=allowed)
        for adjustments, kind in ((builds, Build), (removals, Disband)):
            winter.orders += [
                ReadOrder(power.value, str(kind(a.unit)) if a.unit else None, a.printed.text, None, a.printed.source)
                for a in adjustments
            ]
    return winter


def _own(sections: list[Section], power: Power, units: list[Unit], listing: str) -> list[PrintedOrder]:
    """A power's adjustments. Those under no heading are its own if they are in its home centres or of its units."""
    places = BOARD.homes(power) if listing == "builds" else {unit.province for unit in units}
    return [p for s in sections for p in getattr(s, listing) if s.power or p.origin.likeliest in places]


def _distinct(adjustments: list[_Adjustment]) -> list[_Adjustment]:
    """Without the repeats of a doubled line or a reprint."""
    return list({a.unit or a.printed.text: a for a in reversed(adjustments)}.values())[::-1]


def _announced(sections: list[Section], power: Power) -> bool:
    return any(s.builds or s.removals or Note.EVEN in s.notes for s in sections if s.power == power)


def _build(case: Case, printed: PrintedOrder, power: Power, owners: Owners, occupied: set[str]) -> _Adjustment:
    priced = []
    for province in sorted({*printed.origin.costs, *BOARD.homes(power)}):
        free = province in BOARD.homes(power) and owners.get(province, power) is power and province not in occupied
        for kind in UnitKind:
            for location, coast in locations(kind, province, printed.origin):
                unit = Unit(power, kind, location)
                ink = printed.origin.costs.get(province, 9.0) + printed.kinds.get(kind, 0.0) + coast
                odd = 4.5 * (not free) + 4.5 * (not BOARD.can_stand(kind, province))
                priced.append((ink + odd + case.after.cost(unit), ink, unit))
    _, ink, unit = min(priced, key=lambda found: found[0])
    return _Adjustment(printed, unit if ink <= _LEGIBLE else None, ink)


def _removal(case: Case, printed: PrintedOrder, power: Power, units: list[Unit]) -> _Adjustment:
    def ink(unit: Unit) -> float:
        return printed.origin.costs.get(unit.province, 9.0) + printed.kinds.get(unit.kind, 0.0) / 2

    best = min(units, key=lambda unit: ink(unit) + 3.0 * case.after.shows(unit), default=None)
    if best and ink(best) <= _LEGIBLE - 2 * (printed.origin.cheapest == 0):
        return _Adjustment(printed, best, ink(best))
    province = printed.origin.likeliest
    if not units and province and not printed.origin.cheapest and printed.kinds:
        return _Adjustment(printed, Unit(power, UnitKind(min(printed.kinds, key=printed.kinds.__getitem__)), province))
    return _Adjustment(printed, None)


def _allowed(case: Case, power: Power, tally: Tally | None, owners: Owners, units: int) -> int | None:
    if tally and (count := audit_count(case, power, tally, owners, units)) is not None:
        return count
    return sum(owner is power for owner in owners.values()) if len(owners) == len(BOARD.centres) else None


def _may_have_left(case: Case, province: str) -> bool:
    """Whether it is only we who say that a unit's move from here failed."""
    orders = (order for section in case.sections for order in section.orders)
    return any(order.verb == "move" and not order.failed and province in order.origin.meanings for order in orders)


def _check_sites(case: Case, power: Power, builds: list[_Adjustment], owners: Owners, occupied: set[str]) -> None:
    for build in builds:
        if not (unit := build.unit) or unit.province in case.clouded:
            continue
        faults = {
            "it is not one of its home centres": unit.province not in BOARD.homes(power),
            "it does not own that centre": owners.get(unit.province, power) is not power,
            "a unit already stands there": unit.province in occupied,
            "it has no coast": not BOARD.can_stand(unit.kind, unit.province),
        }
        if why := next((reason for reason, holds in faults.items() if holds), None):
            source = build.printed.source
            seen = case.after.shows(unit) and unit.province not in occupied
            disproved = case.after.is_legible(power) and not case.after.shows(unit)
            firm = not build.ink and not disproved and (seen or not case.is_scan(source)) and not build.printed.notes
            firm = firm and not (unit.province in occupied and _may_have_left(case, unit.province))
            message = (
                f"{power} builds {'an army' if unit.kind is UnitKind.ARMY else 'a fleet'} in "
                f"{name(unit.province)}, but {why}."
            )
            if not build.printed.notes:
                case.find(
                    Verdict.ERROR if firm else Verdict.UNCLEAR,
                    Fault.BUILD,
                    [unit.province],
                    message,
                    source,
                    phase=winter_of(case.phase),
                    stood=seen,
                )


def _check_numbers(
    case: Case,
    sections: list[Section],
    units: list[Unit],
    builds: list[_Adjustment],
    removals: list[_Adjustment],
    allowed: int | None,
    *,
    sure: bool,
) -> None:
    built, gone = ([a.unit for a in found if a.unit and not a.printed.notes] for found in (builds, removals))
    everyone = [*units, *built]
    if allowed is None or not everyone or case.clouded.intersection(unit.province for unit in built):
        return
    power, left = everyone[0].power, len(everyone) - len(gone)
    # Units that we cannot vouch for are not counted against the GM.
    vouched = left - sum(
        unit.province in case.clouded and stand(unit) not in case.after.clear for unit in units if unit not in gone
    )
    state = f"{power} has {counted(allowed, 'centre')} and {counted(len(units), 'unit')}"
    kept = [unit for unit in everyone if unit not in gone]
    confirmed = all(map(case.after.shows, kept)) and case.after.counts[power] >= len(kept)
    disproved = case.after.is_legible(power) and not confirmed
    plain = all(a.unit and a.ink <= 4 for a in (*builds, *removals)) and not any(s.scraps for s in sections if s.power)
    verdict = Verdict.ERROR if confirmed or (plain and not disproved and power not in case.shaky) else Verdict.UNCLEAR
    # One unit too many or too few is a slip; more than that is a misread chart.
    verdict = (
        verdict if abs(left - allowed) <= 1 + (not case.is_scan(case.printings[0].report.source)) else Verdict.UNCLEAR
    )
    phase = winter_of(case.phase)
    if built and vouched > allowed:
        message = (
            f"{state}, which allows {counted(max(0, allowed - len(units)), 'build')}, "
            f"but it builds {listed(map(str, built))}."
        )
        case.find(
            verdict,
            Fault.BUILD,
            [u.province for u in built],
            message,
            builds[0].printed.source,
            phase=phase,
            stood=confirmed,
        )
    elif vouched > allowed and (confirmed or (_announced(sections, power) and not disproved)):
        message = f"{state}, so it must remove {len(units) - allowed}, but it removes {listed(map(str, gone))}."
        source = (
            removals[0].printed.source
            if removals
            else next((s.source for s in reversed(sections) if s.power), case.printings[0].report.source)
        )
        case.find(
            verdict,
            Fault.REMOVAL,
            [u.province for u in (*gone, *kept)][:12],
            message,
            source,
            phase=phase,
            stood=confirmed,
        )
    elif gone and sure and left < allowed and not any(map(case.after.shows, gone)):
        message = (
            f"{state}, so it must remove {max(0, len(units) - allowed) or 'none'}, "
            f"but it removes {listed(map(str, gone))}."
        )
        case.find(
            verdict if plain else Verdict.UNCLEAR,
            Fault.REMOVAL,
            [u.province for u in gone],
            message,
            removals[0].printed.source,
            phase=phase,
        )


def _carry_over(
    case: Case,
    winter: Winter,
    power: Power,
    units: list[Unit],
    owners: Owners,
    occupied: set[str],
    *,
    settled: bool,
    allowed: int | None,
) -> None:
    """Where the adjustments are not all printed, any unit may have gone and any free home centre may have one."""
    may_remove = not settled and (allowed is None or len(units) > allowed)
    for unit in units:
        if may_remove and not case.after.shows(unit):
            winter.possible.add(stand(unit))
        else:
            winter.units.append(unit)
    if allowed is None or len(units) < allowed or (not settled and len(units) <= allowed and case.clouded):
        free = (home for home in BOARD.homes(power) if home not in occupied and owners.get(home, power) is power)
        winter.possible |= {(power, kind, home) for home in free for kind in UnitKind}
