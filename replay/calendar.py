"""Says which season each report of moves is of.

Headings go stale or garbled, and GMs skip years. The position settles it.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

from adjudicator.board import in_play
from adjudicator.phase import Phase, Season, Stage
from extract.costs import MISSED_SEASON, OUT_OF_ORDER, OUT_OF_STEP, WRONG_SEASON, WRONG_YEAR
from extract.reports.positions import follows_from, is_opening, likeness
from extract.statements import Report

_HALVES = {"spring": Season.SPRING, "summer": Season.SPRING}
# Shares of a report's units or orders.
_SAME_ORDERS = 0.75
_PLAYS_ON = 0.8
_PLAYS_ON_EXACTLY = 0.97
# How many reports away a heading may be and still date this one.
_REACH = 3


@dataclass(frozen=True, slots=True)
class _Link:
    """How a report stands to the one printed before it."""

    fit: float
    same_orders: bool
    same_units: bool


def first_phase() -> Phase:
    return Phase(in_play().file.first_year, Season.SPRING, Stage.MOVEMENT)


def half_of(season: str | None) -> Season:
    return _HALVES.get(season or "", Season.FALL)


def printed_phase(report: Report) -> Phase | None:
    """The season of moves that a report's heading names, or follows."""
    if not report.season or not report.year:
        return None
    phase = Phase(report.year, half_of(report.season), Stage.MOVEMENT)
    return phase if phase >= first_phase() else None


def skips_a_year(earlier: Phase, later: Phase, before: Report, after: Report) -> bool:
    """Whether two reports are of one season and the next, though their headings have a year between."""
    return _seasons_between(earlier, later) == 3 and follows_from(before, after) >= _PLAYS_ON_EXACTLY


def settle_phases(reports: list[Report], runs: list[int]) -> list[Phase | None]:
    """The dating of reports, given in order of print, that does least violence to their headings and positions.

    Reports in different `runs` have issues missing between them, so no position overrules their headings.
    """
    if not reports:
        return []
    links = [_link(*pair) for pair in pairwise(reports)]
    printed = [printed_phase(report) for report in reports]
    for at in range(len(links)):
        if runs[at] != runs[at + 1] and printed[at] and printed[at + 1]:
            links[at] = replace(links[at], fit=0.0)
    paths: dict[Phase | None, tuple[float, list[Phase | None]]] = {None: (0.0, [])}
    for at, report in enumerate(reports):
        link = links[at - 1] if at else None
        ahead = {}
        for phase in _candidates(at, reports, printed, links):
            ways = ((cost + _step(last, phase, link), path) for last, (cost, path) in paths.items())
            cost, path = min(ways, key=lambda way: way[0])
            ahead[phase] = cost + _against_heading(report, phase), [*path, phase]
        paths = ahead
    return min(paths.values(), key=lambda way: way[0])[1]


def _link(before: Report, after: Report) -> _Link:
    one, other = ({order.origin.likeliest for order in report.orders} for report in (before, after))
    same_units = len(one & other) >= _PLAYS_ON * min(len(one), len(other))
    return _Link(follows_from(before, after), likeness(before, after) >= _SAME_ORDERS, same_units)


def _candidates(at: int, reports: list[Report], printed: list[Phase | None], links: list[_Link]) -> list[Phase | None]:
    """The report's own heading, and what the reports that it plays on from, or that play on from it, make it."""
    report = reports[at]
    found = [printed[at] or _guessed(report)]
    if is_opening(report) and (report.year in (None, first_phase().year) or at == 0):
        found.append(first_phase())
    if at and (repeated := printed[at]) and repeated == printed[at - 1] and not links[at - 1].same_units:
        found.append(repeated.next_movement())
    least = _PLAYS_ON if printed[at] else _PLAYS_ON - 0.1
    for other in range(max(0, at - _REACH), min(len(reports), at + _REACH + 1)):
        between = links[min(at, other) : max(at, other)]
        if between and (phase := printed[other]) and all(link.fit >= least for link in between):
            found.append(_shifted(phase, at - other))
    return [phase for phase in dict.fromkeys(found) if phase is None or phase >= first_phase()]


def _guessed(report: Report) -> Phase | None:
    """With a year but no season, a centre chart shows that it is Fall."""
    season = "fall" if any(section.chart for section in report.sections) else "spring"
    return printed_phase(replace(report, season=season))


def _against_heading(report: Report, phase: Phase | None) -> float:
    if phase is None:
        return OUT_OF_STEP
    wrong_season = report.season is not None and half_of(report.season) is not phase.season
    wrong_year = report.year is not None and report.year != phase.year
    mistimes_opening = phase != first_phase() and is_opening(report)
    return WRONG_SEASON * wrong_season + WRONG_YEAR * wrong_year + OUT_OF_STEP * mistimes_opening


def _step(earlier: Phase | None, later: Phase | None, link: _Link | None) -> float:
    """The cost of believing that two reports, printed one after the other, are of these seasons."""
    if not (earlier and later and link):
        return 0.0
    seasons = _seasons_between(earlier, later)
    if seasons == 0 and link.same_orders:
        return 0.0
    if seasons == 0 and not link.same_units and link.fit >= _PLAYS_ON - 0.2:
        # A season that is played again starts from the same units.
        return OUT_OF_STEP
    if link.fit < _PLAYS_ON:
        return OUT_OF_ORDER * (seasons < 0)
    if seasons == 1:
        return 0.0
    return MISSED_SEASON if seasons in (2, 3) else OUT_OF_STEP


def _seasons_between(earlier: Phase, later: Phase) -> int:
    return 2 * (later.year - earlier.year) + later.season - earlier.season


def _shifted(phase: Phase, seasons: int) -> Phase:
    for _ in range(abs(seasons)):
        phase = phase.next_movement() if seasons > 0 else phase.previous_movement()
    return phase
