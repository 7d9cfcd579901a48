"""How strongly the players and the position tie a report to a run of other reports."""

import math
from collections import Counter
from dataclasses import dataclass, field, fields, replace
from typing import Any

from rapidfuzz.fuzz import ratio

from extract.reports.positions import follows_from, has_moves, is_opening, likeness
from extract.source import IssueRef
from extract.statements import GameStatements, Report
from link.shelf_order import shelf_order

_NEIGHBOURS = 3
_WORST_FIT = -3.0


@dataclass(frozen=True, slots=True, eq=False)
class Appearance:
    """A report in the file that is `file`th in order of publication."""

    file: int
    issue: IssueRef
    report: Report


@dataclass(slots=True)
class Run:
    """Reports taken to be of one game. `also` are house numbers that it went by.

    `title` is set where it is known only from the lines that recur over the reports.
    """

    appearances: list[Appearance] = field(default_factory=list)
    also: list[str] = field(default_factory=list)
    title: str | None = None

    def add(self, seen: Appearance) -> None:
        self.appearances.append(seen)

    def remove(self, seen: Appearance) -> None:
        self.appearances.remove(seen)

    def recurring_lines(self) -> list[str]:
        """The lone lines that stand over the reports in most of their issues, commonest first."""
        by_file = {seen.file: seen.report.lines_above for seen in reversed(self.appearances)}
        times = Counter(line for lines in by_file.values() for line in lines)
        return [line for line, count in times.most_common() if count > max(1, len(by_file) / 2)]

    def stands_alone(self) -> bool:
        """Whether reports with no number or title are a game. One season without players is an article's example."""
        reports = [seen.report for seen in self.appearances if seen.report.orders]
        return len(reports) > 1 or any(len(report.players) >= 2 for report in reports)


def kinship(seen: Appearance, run: Run, enough: float = math.inf) -> float:
    """Positive evidence that a report belongs with the run's others; negative that it does not.

    Positions are slow to compare, and are not where the players alone make it `enough`.
    """
    others = sorted(
        (other for other in run.appearances if other is not seen), key=lambda other: abs(other.file - seen.file)
    )
    if not others:
        return 0.0
    near = others[:_NEIGHBOURS]
    players = max(_shared_players(seen.report, other.report) for other in near)
    if players + _WORST_FIT >= enough:
        return enough
    return players + _position(seen, near, others)


def is_in_step(seen: Appearance, run: Run) -> bool:
    """Whether a report could go on from the run's report above it: the same kind of game, at about that season."""
    above = [other.report for other in run.appearances if other.file == seen.file and other is not seen]
    own = half_years(seen.report)
    seasons = [turn for report in above if (turn := half_years(report))]
    is_near = not own or not seasons or any(abs(own - turn) <= 2 for turn in seasons)
    return is_near and (not seen.report.variant or any(report.variant for report in above))


def _shared_players(first: Report, second: Report) -> float:
    ours, theirs = first.players, second.players
    alike = [
        ratio(ours[p].split()[-1].lower(), theirs[p].split()[-1].lower()) >= 72 for p in ours.keys() & theirs.keys()
    ]
    return sum(alike) - 0.7 * (len(alike) - sum(alike))


def half_years(report: Report) -> int | None:
    """A number for a report's season, which goes up by one with each Spring and Fall."""
    return report.year * 2 + (report.season not in ("spring", "summer")) if report.year and report.season else None


def publication(issue: IssueRef, statements: GameStatements) -> tuple[Any, ...]:
    """Sorts a zine's files as they were published."""
    first = next(item for part in fields(statements) for item in getattr(statements, part.name))
    # Files with no number, such as a judge's mail, go by the first season that they report.
    seasons = [turn for report in statements.reports if (turn := half_years(report))]
    return (
        shelf_order(replace(issue, year=None, month=None)),
        min(seasons, default=0) * (not issue.number),
        shelf_order(issue),
        first.source.sha256,
    )


def _position(seen: Appearance, near: list[Appearance], others: list[Appearance]) -> float:
    report, turn = seen.report, half_years(seen.report)
    if not has_moves(report):
        return 0.0
    moving = [other for other in others if has_moves(other.report)]
    # The same season with other orders is another game, unless it is marked as a replay.
    twins = [other for other in moving if turn and half_years(other.report) == turn]
    if twins and not report.revised and len(report.orders) > 8:
        return 2.0 if any(likeness(report, twin.report) >= 0.6 for twin in twins) else -2.0
    fits = []
    for other in moving:
        theirs = half_years(other.report)
        if abs(theirs - turn) == 1 if turn and theirs else other in near:
            earlier = theirs < turn if turn and theirs else other.file <= seen.file
            before, after = (other.report, report) if earlier else (report, other.report)
            # Every game starts alike, so a fit with the first season says less.
            fits.append((follows_from(before, after) - (0.75 if is_opening(before) else 0.6)) * 14)
    return max(_WORST_FIT, min(4.5, max(fits, default=0.0)))
