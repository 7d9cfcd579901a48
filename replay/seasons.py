"""Sorts a game's reports into seasons, mending garbled headings by the sequence and the position."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import pairwise

from adjudicator.phase import Phase, Season, Stage
from extract.dossier import Dossier
from extract.reports.positions import follows_from, is_opening, likeness
from extract.source import IssueRef
from extract.statements import Erratum, PrintedOrder, Report, Section

FIRST = Phase(1901, Season.SPRING, Stage.MOVEMENT)
_HALVES = {"spring": Season.SPRING, "summer": Season.SPRING}
_SAME_ORDERS = 0.75
_FITS = 0.8


@dataclass(frozen=True, slots=True)
class Printing:
    report: Report
    issue: IssueRef


@dataclass(slots=True)
class Turn:
    """All that was printed about one Spring or Fall and what followed it.

    `moves` are the versions of the movement report, the one that counts last. `sequels` are retreats, charts and
    adjustments that were printed apart from it.
    """

    phase: Phase
    moves: list[Printing] = field(default_factory=list)
    sequels: list[Printing] = field(default_factory=list)
    errata: list[tuple[Erratum, IssueRef]] = field(default_factory=list)


def sort_into_turns(dossier: Dossier) -> list[Turn]:
    printings = [Printing(report, c.issue) for c in dossier.clippings for report in c.statements.reports]
    # Where Fall has the moves, Autumn is for retreats.
    if any(p.report.season == "fall" and p.report.orders for p in printings):
        printings = [
            _as_retreats(p) if p.report.season == "autumn" and len(p.report.orders) <= 8 else p for p in printings
        ]
    moves = [printing for printing in printings if printing.report.orders]
    phases = dict(zip(map(id, moves), _settle_phases([p.report for p in moves]), strict=True))
    turns: dict[Phase, Turn] = {}

    def turn(phase: Phase) -> Turn:
        return turns.setdefault(phase, Turn(phase))

    latest = None
    for printing in printings:
        if phase := phases.get(id(printing)):
            latest = phase
            if phase != FIRST and (parts := _split_off_last_season(printing, phase)):
                printing = parts[0]
                turn(phase.previous_movement()).sequels.append(parts[1])
            _add_version(turn(phase), printing)
        elif not printing.report.orders and (phase := _printed_phase(printing.report) or latest):
            turn(phase).sequels.append(printing)
    _file_errata(dossier, turns)
    return [turns[phase] for phase in sorted(turns)]


def _printed_phase(report: Report) -> Phase | None:
    if not report.season or not report.year:
        return None
    phase = Phase(report.year, _HALVES.get(report.season, Season.FALL), Stage.MOVEMENT)
    return phase if phase >= FIRST else None


def _settle_phases(reports: list[Report]) -> list[Phase | None]:
    """A heading yields to the position only when its neighbours in print agree against it."""
    phases = [_printed_phase(report) for report in reports]
    # How well each report plays on from the one before, and so is the next season.
    links = [
        0.0 if _same_season(*pair, *printed) else follows_from(*pair)
        for pair, printed in zip(pairwise(reports), pairwise(phases), strict=True)
    ]
    settled = []
    for at, (report, own) in enumerate(zip(reports, phases, strict=True)):
        votes: dict[Phase, float] = defaultdict(float)
        for step in (-2, -1, 1, 2):
            fit = min(links[max(0, min(at, at + step)) : max(at, at + step)], default=0.0)
            if fit >= (_FITS if own else _FITS - 0.1) and (implied := _implied(at, step, phases)):
                votes[implied] += fit
        if is_opening(report) and (report.year in (None, 1901) or at == 0):
            votes[FIRST] += 2
        # What can be read of a garbled heading counts too.
        best = max(votes, key=lambda phase: votes[phase] + _agreement(report, phase), default=None)
        outvoted = best and own and votes[best] > votes[own] + 1.5 and not _in_order(at, phases)
        settled.append(best if best and (outvoted or not own) else own or _guessed(report))
    return settled


def _guessed(report: Report) -> Phase | None:
    """With a year but no season, a centre chart shows that it is Fall."""
    season = "fall" if any(section.chart for section in report.sections) else "spring"
    return _printed_phase(replace(report, season=season))


def _agreement(report: Report, phase: Phase) -> int:
    half = _HALVES.get(report.season, Season.FALL) if report.season else None
    return 2 * (half is phase.season) + (report.year == phase.year)


def _implied(at: int, step: int, phases: list[Phase | None]) -> Phase | None:
    """The phase of a report, counted from that of the report `step` places away."""
    phase = phases[at + step] if 0 <= at + step < len(phases) else None
    for _ in range(abs(step)):
        phase = phase and (phase.next_movement() if step < 0 else phase.previous_movement())
    return phase if phase and phase >= FIRST else None


def _in_order(at: int, phases: list[Phase | None]) -> bool:
    """Whether a heading can be right, with at most a season missing on either side."""
    near = [phase for phase in phases[max(0, at - 1) : at + 2] if phase]
    steps = pairwise(near)
    return all(later in (earlier.next_movement(), earlier.next_movement().next_movement()) for earlier, later in steps)


def _same_season(before: Report, after: Report, first: Phase | None, second: Phase | None) -> bool:
    return (first == second or None in (first, second)) and likeness(before, after) >= _SAME_ORDERS


def _as_retreats(printing: Printing) -> Printing:
    sections = tuple(replace(s, orders=(), retreats=(*s.retreats, *s.orders)) for s in printing.report.sections)
    return replace(printing, report=replace(printing.report, sections=sections))


def _split_off_last_season(printing: Printing, phase: Phase) -> tuple[Printing, Printing] | None:
    """Retreats printed ahead of a power's moves, and builds printed with Spring moves, close the season before."""
    report = printing.report
    winter = phase.season is Season.SPRING and any(section.builds or section.removals for section in report.sections)
    this, last = [], []
    for at, section in enumerate(report.sections):
        first = next((_place(later.orders[0]) for later in report.sections[at:] if later.orders), (0, 0))
        ahead = bool(section.orders) or not any(earlier.orders for earlier in report.sections[:at])
        early = tuple(retreat for retreat in section.retreats if ahead and _place(retreat) < first and retreat.verbs)
        kept = replace(section, retreats=tuple(retreat for retreat in section.retreats if retreat not in early))
        gone = replace(section, orders=(), retreats=early, units=(), scraps=())
        this.append(replace(kept, builds=(), removals=(), chart=None) if winter else kept)
        last.append(gone if winter else replace(gone, builds=(), removals=(), chart=None, notes=()))
    if not winter and not any(section.retreats for section in last):
        return None
    return (
        replace(printing, report=replace(report, sections=tuple(this))),
        replace(printing, report=replace(report, sections=tuple(last))),
    )


def _place(printed: PrintedOrder) -> tuple[int, int]:
    return printed.source.page, printed.source.offset


def _add_version(turn: Turn, printing: Printing) -> None:
    """A replayed or corrected season replaces the first report. Of a reprint, the more legible copy is read."""
    if not turn.moves:
        turn.moves.append(printing)
        return
    held = turn.moves[-1]
    later_issue = printing.issue.zine == held.issue.zine and printing.issue != held.issue
    if printing.report.revised or (later_issue and _differs(held.report, printing.report)):
        turn.moves.append(printing)
    elif not held.report.revised and _legibility(printing.report) > _legibility(held.report):
        turn.moves[-1] = printing


def _differs(first: Report, second: Report) -> bool:
    """Whether some unit is plainly given another order or result."""

    def plain(report: Report) -> dict[str | None, tuple[object, ...]]:
        clean = [o for o in report.orders if not any(p.cheapest for p in o.places) and o.mark_confidence >= 0.9]
        return {o.origin.likeliest: (o.failed, o.verb, *(place.likeliest for place in o.places)) for o in clean}

    old, new = plain(first), plain(second)
    both_marked = bool(first.convention and second.convention)
    return any(old[unit][not both_marked :] != new[unit][not both_marked :] for unit in old.keys() & new.keys())


def _legibility(report: Report) -> tuple[bool, float]:
    def worth(section: Section) -> float:
        return sum(4 - min(4, sum(p.cheapest for p in o.places)) for o in section.orders) + 4 * bool(section.chart)

    return report.convention is not None, sum(map(worth, report.sections))


def _file_errata(dossier: Dossier, turns: dict[Phase, Turn]) -> None:
    """An erratum that names no season is about the last one printed before it."""
    where = {id(p.report): turn for turn in turns.values() for p in turn.moves}
    latest: Turn | None = None
    for clipping in dossier.clippings:
        here = [(r, where[id(r)]) for r in clipping.statements.reports if id(r) in where]
        for erratum in clipping.statements.errata:
            half = _HALVES.get(erratum.season or "", Season.FALL)
            named = turns.get(Phase(erratum.year, half, Stage.MOVEMENT)) if erratum.season and erratum.year else None
            if turn := named if erratum.year else latest:
                turn.errata.append((erratum, clipping.issue))
        latest = max((turn for _, turn in here), key=lambda turn: turn.phase, default=latest)
