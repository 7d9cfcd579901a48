"""Sorts a game's statements into seasons. Each season is the sum of all that was printed about it, in any issue."""

import re
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise

from adjudicator.phase import Phase, Season
from extract.dossier import Dossier
from extract.reports.positions import has_moves
from extract.source import IssueRef
from extract.statements import Erratum, Note, PrintedOrder, Report, Section
from replay.calendar import first_phase, half_of, printed_phase, settle_phases, skips_a_year

# A correction is looked for in this many of the game's later issues.
_CORRECTED_WITHIN = 2
# A later report with fewer of a season's orders than this share mends the first, and does not replace it.
_WHOLE_REPORT = 0.7
_MOST_RETREATS = 8


@dataclass(frozen=True, slots=True)
class Printing:
    """A report, or the part of one that belongs to a season. `clipping` counts the game's issues in order.

    `run` counts the stretches of them that are numbered without a break.
    """

    report: Report
    issue: IssueRef
    clipping: int = 0
    run: int = 0

    def with_sections(self, sections: list[Section]) -> "Printing":
        return replace(self, report=replace(self.report, sections=tuple(sections)))


@dataclass(frozen=True, slots=True)
class LaterNote:
    """A GM's note in an issue after a season's report, which may correct it."""

    erratum: Erratum
    issue: IssueRef
    clipping: int


@dataclass(slots=True)
class Turn:
    """All that was printed about one Spring or Fall and what followed it.

    `moves` are the whole versions of the movement report, the one that counts last, and `amendments` restate a few of
    its orders. `sequels` are retreats, unit lists, charts and adjustments. `follows_on` is set where no season is
    missing before this one, and `after_break` where an issue may be, with retreats, builds or a correction in it.
    """

    phase: Phase
    moves: list[Printing] = field(default_factory=list)
    amendments: list[Printing] = field(default_factory=list)
    sequels: list[Printing] = field(default_factory=list)
    notes: list[LaterNote] = field(default_factory=list)
    follows_on: bool = False
    after_break: bool = False

    @property
    def printings(self) -> list[Printing]:
        return [*self.moves, *self.sequels]


def sort_into_turns(dossier: Dossier) -> list[Turn]:
    breaks = (_may_lack_issues(*pair) for pair in pairwise(clipping.issue for clipping in dossier.clippings))
    runs = list(accumulate(breaks, initial=0))
    printings = [
        Printing(report, clipping.issue, at, runs[at])
        for at, clipping in enumerate(dossier.clippings)
        for report in clipping.statements.reports
    ]
    moves = _movement_reports(printings)
    settled = settle_phases([printings[at].report for at in moves], [printings[at].run for at in moves])
    phases = dict(zip(moves, settled, strict=True))
    turns = _Turns()
    latest, latest_run = None, 0
    for at, printing in enumerate(printings):
        if phase := phases.get(at):
            latest, latest_run = phase, printing.run
            turns.add_moves(phase, printing)
        elif at not in phases:
            coming = next((phases[later] for later in moves if later > at and phases[later]), None)
            # With issues missing since the last moves, only its own heading can date a report.
            if phase := _season_followed(printing.report, latest if printing.run == latest_run else None, coming):
                turns.add_sequel(phase, printing)
    ordered = [turns.by_phase[phase] for phase in sorted(turns.by_phase)]
    _link_up(ordered)
    _file_notes(dossier, ordered)
    return ordered


def _movement_reports(printings: list[Printing]) -> list[int]:
    """Where Fall has the moves, Autumn is for retreats."""
    moves_in_fall = any(p.report.season == "fall" and p.report.orders for p in printings)

    def is_retreats(report: Report) -> bool:
        return moves_in_fall and report.season == "autumn" and len(report.orders) <= _MOST_RETREATS

    return [at for at, p in enumerate(printings) if has_moves(p.report) and not is_retreats(p.report)]


def _season_followed(report: Report, latest: Phase | None, coming: Phase | None) -> Phase | None:
    """The season that a report with no moves belongs to, between the moves printed before it and after it."""
    if not latest and coming == first_phase():
        # The starting position, whatever its heading.
        return None
    named = printed_phase(report)
    if named and report.season == "spring" and any(_is_of_winter(section) for section in report.sections):
        named = named.previous_movement()
    if not named or not latest:
        return named or latest or (coming.previous_movement() if coming else None)
    none_missing = coming == latest.next_movement()
    if named > latest and not none_missing and (coming is None or named < coming):
        return named
    is_old_chart = named < latest and not any(s.retreats or s.builds or s.removals or s.units for s in report.sections)
    return named if is_old_chart and latest.season is Season.SPRING else latest


def _is_of_winter(section: Section) -> bool:
    return bool(section.builds or section.removals or section.chart)


class _Turns:
    def __init__(self) -> None:
        self.by_phase: dict[Phase, Turn] = {}

    def _turn(self, phase: Phase) -> Turn:
        return self.by_phase.setdefault(phase, Turn(phase))

    def add_moves(self, phase: Phase, printing: Printing) -> None:
        printing, closing = _split_off_last_season(printing, phase)
        if closing and phase != first_phase():
            self._turn(phase.previous_movement()).sequels.append(closing)
        turn = self._turn(phase)
        if turn.moves and len(printing.report.orders) < _WHOLE_REPORT * len(turn.moves[-1].report.orders):
            self.add_sequel(phase, printing, restates=True)
        else:
            _add_version(turn, printing)

    def add_sequel(self, phase: Phase, printing: Printing, *, restates: bool = False) -> None:
        """An order in such a report restates one of the season's if it is for the same unit, or else is a retreat."""
        if phase.season is Season.SPRING and phase != first_phase():
            printing, closing = _split_off_winter(printing)
            if closing:
                self._turn(phase.previous_movement()).sequels.append(closing)
        turn = self._turn(phase)
        first = turn.moves[-1].report.orders if turn.moves else []
        dislodged = {order.origin.likeliest for order in first if Note.DISLODGED in order.notes}
        standing = {order.origin.likeliest for order in first}
        says_corrected = printing.report.revised or restates

        def is_restated(order: PrintedOrder) -> bool:
            unit = order.origin.likeliest
            may_be_retreat = order.verb == "move" and not order.notes and (unit in dislodged or not says_corrected)
            return bool(order.verbs) and (restates or (unit in standing and not may_be_retreat))

        restated, rest = [], []
        for section in printing.report.sections:
            orders = tuple(filter(is_restated, section.orders))
            retreats = tuple(order for order in section.orders if not is_restated(order) and order.verb == "move")
            restated.append(Section(section.power, section.heading, section.player, section.source, orders))
            rest.append(replace(section, orders=(), retreats=(*section.retreats, *retreats)))
        if any(section.orders for section in restated):
            turn.amendments.append(printing.with_sections(restated))
        turn.sequels.append(printing.with_sections(rest))


def _split_off_winter(printing: Printing) -> tuple[Printing, Printing | None]:
    """A chart, builds and removals that are printed with Spring close the year before."""
    sections = printing.report.sections
    if not any(map(_is_of_winter, sections)):
        return printing, None
    own = [replace(section, builds=(), removals=(), chart=None) for section in sections]
    # Only where there are adjustments is a lack of them news, and a list of units the Winter's.
    adjusts = any(section.builds or section.removals for section in sections)
    winter = [
        replace(section, orders=(), retreats=(), units=(), scraps=(), asides=(), notes=section.notes * adjusts)
        for section in sections
    ]
    return printing.with_sections(own), printing.with_sections(winter)


def _split_off_last_season(printing: Printing, phase: Phase) -> tuple[Printing, Printing | None]:
    """Retreats printed ahead of a power's moves, and Winter's business printed with Spring, close the season before."""
    printing, winter = _split_off_winter(printing) if phase.season is Season.SPRING else (printing, None)
    sections = printing.report.sections
    own, earlier = [], list(winter.report.sections if winter else ())
    for at, section in enumerate(sections):
        first = next((_place(later.orders[0]) for later in sections[at:] if later.orders), (0, 0))
        ahead = bool(section.orders) or not any(before.orders for before in sections[:at])
        early = tuple(retreat for retreat in section.retreats if ahead and _place(retreat) < first)
        disbanded = tuple(removal for removal in section.removals if section.orders and _place(removal) < first)
        retreats = tuple(retreat for retreat in section.retreats if retreat not in early)
        own.append(replace(section, retreats=retreats, removals=section.removals[len(disbanded) :]))
        early += tuple(replace(unit, notes=(Note.DISBANDED,)) for unit in disbanded)
        if early:
            earlier.append(Section(section.power, section.heading, section.player, section.source, retreats=early))
    return printing.with_sections(own), printing.with_sections(earlier) if earlier else None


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


def _link_up(turns: list[Turn]) -> None:
    """Mark the turns that follow on. Where the GM skipped a year, what he printed under it joins the turn before."""
    played = [turn for turn in turns if turn.moves]
    for earlier, later in pairwise(played):
        unplayed = [turn for turn in turns if earlier.phase < turn.phase < later.phase]
        printings = [earlier.moves[-1], *(sequel for turn in (earlier, *unplayed) for sequel in turn.sequels)]
        summed = printings[0].with_sections([s for printing in printings for s in printing.report.sections])
        # In a stalemate, the units do not show that a year's issues are missing.
        could_be_missing = earlier.moves[-1].run != later.moves[0].run
        if not could_be_missing and skips_a_year(earlier.phase, later.phase, summed.report, later.moves[-1].report):
            later.follows_on = True
            for between in unplayed:
                earlier.sequels += between.sequels
                turns.remove(between)
            earlier.sequels.sort(key=lambda printing: printing.clipping)
    for earlier, later in pairwise(turns):
        later.follows_on |= later.phase == earlier.phase.next_movement()
        later.after_break = len({printing.run for printing in (*earlier.printings, *later.printings[:1])}) > 1


def _may_lack_issues(earlier: IssueRef, later: IssueRef) -> bool:
    """Whether their numbers leave room for an issue between. A game that changes zine may have passed through any."""
    first, last = (re.findall(r"(?<![\d.])\d+|(?<=[IVXLC]\.)\d+", issue.number or "") for issue in (earlier, later))
    if not first or not last:
        return False
    return earlier.zine != later.zine or int(last[0]) > int(first[-1]) + 1


def _file_notes(dossier: Dossier, turns: list[Turn]) -> None:
    """A note may be about any season of the last few issues, unless it names one."""
    for at, clipping in enumerate(dossier.clippings):
        recent = [
            turn
            for turn in turns
            if any(0 < at - printing.clipping <= _CORRECTED_WITHIN for printing in turn.printings)
        ]
        for erratum in clipping.statements.errata:
            named = [t for t in turns if (t.phase.year, t.phase.season) == (erratum.year, half_of(erratum.season))]
            for turn in {id(turn): turn for turn in (*recent, *named)}.values():
                turn.notes.append(LaterNote(erratum, clipping.issue, at))
