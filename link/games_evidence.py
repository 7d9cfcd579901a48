"""How strongly the players and the position tie a report to a run of other reports."""

from dataclasses import dataclass, field

from rapidfuzz.fuzz import ratio

from extract.reports.positions import follows_from, is_opening, likeness
from extract.source import IssueRef
from extract.statements import Report

_NEIGHBOURS = 3


@dataclass(frozen=True, slots=True, eq=False)
class Appearance:
    """A report in the file that is `file`th in order of publication."""

    file: int
    issue: IssueRef
    report: Report


@dataclass(slots=True)
class Run:
    """Reports taken to be of one game. `also` are house numbers that it went by."""

    appearances: list[Appearance] = field(default_factory=list)
    also: list[str] = field(default_factory=list)

    def add(self, seen: Appearance) -> None:
        self.appearances.append(seen)

    def remove(self, seen: Appearance) -> None:
        self.appearances.remove(seen)

    def stands_alone(self) -> bool:
        """Whether reports with no number or title are a game. One season without players is an article's example."""
        reports = [seen.report for seen in self.appearances if seen.report.orders]
        return len(reports) > 1 or any(len(report.players) >= 2 for report in reports)


def kinship(seen: Appearance, run: Run) -> float:
    """Positive evidence that a report belongs with the run's others; negative that it does not."""
    others = sorted(
        (other for other in run.appearances if other is not seen), key=lambda other: abs(other.file - seen.file)
    )
    if not others:
        return 0.0
    near = others[:_NEIGHBOURS]
    players = max(_shared_players(seen.report, other.report) for other in near)
    return players + _position(seen, near, others)


def _shared_players(first: Report, second: Report) -> float:
    ours, theirs = first.players, second.players
    alike = [
        ratio(ours[p].split()[-1].lower(), theirs[p].split()[-1].lower()) >= 72 for p in ours.keys() & theirs.keys()
    ]
    return sum(alike) - 0.7 * (len(alike) - sum(alike))


def _turn(report: Report) -> int | None:
    return report.year * 2 + (report.season not in ("spring", "summer")) if report.year and report.season else None


def _position(seen: Appearance, near: list[Appearance], others: list[Appearance]) -> float:
    report, turn = seen.report, _turn(seen.report)
    if not report.orders:
        return 0.0
    moving = [other for other in others if other.report.orders]
    # The same season with other orders is another game, unless it is marked as a replay.
    twins = [other for other in moving if turn and _turn(other.report) == turn]
    if twins and not report.revised and len(report.orders) > 8:
        return 2.0 if any(likeness(report, twin.report) >= 0.6 for twin in twins) else -2.0
    fits = []
    for other in moving:
        theirs = _turn(other.report)
        if abs(theirs - turn) == 1 if turn and theirs else other in near:
            earlier = theirs < turn if turn and theirs else other.file <= seen.file
            before, after = (other.report, report) if earlier else (report, other.report)
            # Every game starts alike, so a fit with the first season says less.
            fits.append((follows_from(before, after) - (0.75 if is_opening(before) else 0.6)) * 14)
    return max(-3.0, min(4.5, max(fits, default=0.0)))
