"""The issues of one zine that the archive lacks, and why each is believed to exist."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass

from extract.mastheads.numbers import roman
from extract.records.numbers import as_run, in_order, parts
from extract.source import IssueRef, Source

# A lone number is doubted if it is this far above the next below.
LEAP = 60
LEAP_OF_A_RANGE = 150
MOST_VOLUMES = 25
ISSUES_A_YEAR = 30


@dataclass(frozen=True, slots=True)
class Claim:
    """Something printed that says that these issues exist. With no issues, it only names the zine."""

    issues: tuple[str, ...]
    why: str
    source: Source | None = None


@dataclass(frozen=True, slots=True)
class Break:
    """Seasons missing from a game, between two issues of one zine that the archive holds."""

    game: str
    zine: str
    after: str
    before: str


@dataclass(frozen=True, slots=True)
class Reason:
    """`issues` is a run such as `1-3, 7`. `games` are those with a gap that these issues would close."""

    issues: str
    why: str
    source: Source | None = None
    games: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Wanted:
    """`first` are the issues that would close a gap in a game. `all` says that the archive holds none of the zine."""

    zine: str
    issues: tuple[str, ...]
    first: tuple[str, ...] = ()
    all: bool = False
    reasons: tuple[Reason, ...] = ()

    @property
    def ranges(self) -> str:
        return as_run(self.issues) or "(all)"


def covered(label: str) -> list[str]:
    """A double issue stands for both of its numbers."""
    found = re.fullmatch(r"([IVXLC]+\.)?([0-9]{1,4}(?:/[0-9]{1,4})+)", label)
    if not found:
        return [label]
    numbers = [int(number) for number in found[2].split("/")]
    spanned = range(numbers[0], numbers[-1] + 1) if 0 < numbers[-1] - numbers[0] < 4 else numbers
    return [f"{found[1] or ''}{number}" for number in spanned]


def wanted_of(
    zine: str,
    held: Sequence[IssueRef],
    claims: Sequence[Claim] = (),
    breaks: Sequence[Break] = (),
    on_paper: Set[str] = frozenset(),
    never: Set[str] = frozenset(),
) -> Wanted | None:
    """`on_paper` and `never` are what the archivist has marked as held on paper only, and as never published."""
    have = {label for number in (*(issue.number for issue in held), *on_paper) if number for label in covered(number)}
    believed, doubted = _tops(held, claims, on_paper)
    implied = {
        f"{roman(volume)}.{n}" if volume else str(n) for volume, top in believed.items() for n in range(1, top + 1)
    }
    claimed = [[label for number in claim.issues for label in covered(number)] for claim in claims]
    lone = {run for labels in claimed for run in as_run(labels).split(", ")}
    stated = {label for labels in claimed for label in labels if label in lone or not _above(label, believed)}
    unnumbered = _taken_by_unnumbered(held, implied - have)
    missing = (implied | stated) - have - unnumbered - {label for number in never for label in covered(number)}
    none_held = not held and not on_paper
    if not missing and not (none_held and claims and not never and not stated):
        return None
    reasons = list(_closing(breaks, missing))
    first = {label for gap in breaks for label in _between(gap, missing)}
    explained = set(first)
    for claim, labels in sorted(zip(claims, claimed, strict=True), key=lambda pair: len(pair[1]) or 10**6):
        if (new := missing.intersection(labels) - (explained if len(labels) > 1 else set())) or not (
            missing or reasons
        ):
            doubt = "; so high a number may be misread" if new & doubted else ""
            reasons.append(Reason(as_run(new), claim.why + doubt, claim.source))
            explained |= new
    reasons += _gaps(missing - explained, have, claims, sum(not issue.number for issue in held))
    reasons = list({(reason.issues, reason.why): reason for reason in reversed(reasons)}.values())[::-1]
    reasons.sort(
        key=lambda reason: (not reason.games, -len(reason.games), parts(reason.issues)[0], parts(reason.issues)[1] or 0)
    )
    return Wanted(zine, tuple(in_order(missing)), tuple(in_order(first)), none_held, tuple(reasons))


def _above(label: str, believed: dict[int, int]) -> bool:
    volume, number, _ = parts(label)
    return number is not None and number > max(0, believed.get(volume, 0))


def _tops(held: Sequence[IssueRef], claims: Sequence[Claim], on_paper: Set[str]) -> tuple[dict[int, int], set[str]]:
    """The highest believable number of each volume (0 for whole numbers), and the numbers that are doubted."""
    # Each point is a number, the leap that it may make alone, and its year.
    points: dict[int, list[tuple[int, int, int | None]]] = defaultdict(list)

    def add(label: str, leap: int, year: int | None = None) -> None:
        volume, number, _ = parts(covered(label)[-1])
        if number is not None:
            points[volume].append((number, leap, year))

    lone = len({issue.number for issue in held if issue.number}) == 1
    for issue in held:
        add(issue.number or "", 1000 if lone and not claims else LEAP_OF_A_RANGE if lone else LEAP, issue.year)
    for label in on_paper:
        add(label, 10_000)
    # One misprint is copied from zine to zine, so a number that is repeated counts once.
    for run in {run for claim in claims for run in as_run(claim.issues).split(", ")}:
        ends = re.fullmatch(r"([IVXLC]+\.)?([0-9]+)-([0-9]+)", run)
        for label in [f"{ends[1] or ''}{end}" for end in (ends[2], ends[3])] if ends else [run]:
            add(label, LEAP_OF_A_RANGE if ends else LEAP)
    believed, doubted = {}, set()
    for volume, found in points.items():
        found.sort(key=lambda point: point[:2])
        while found and not _believable(found):
            doubted.add(f"{roman(volume)}.{found.pop()[0]}".lstrip("."))
        believed[volume] = found[-1][0] if found else 0
    # With whole numbers too, an earlier volume may be held under those. Otherwise it had at least a first issue.
    if 0 not in believed and max(believed, default=0) <= MOST_VOLUMES:
        believed = dict.fromkeys(range(1, max(believed, default=0)), 1) | believed
    return believed, doubted


def _believable(points: list[tuple[int, int, int | None]]) -> bool:
    number, leap, year = points[-1]
    below, _, earlier = points[-2] if len(points) > 1 else (0, 0, None)
    years = year - earlier + 1 if year and earlier else 0
    return number - below <= max(leap, ISSUES_A_YEAR * years)


def _taken_by_unnumbered(held: Sequence[IssueRef], missing: set[str]) -> set[str]:
    """Gaps that are filled by as many unnumbered issues, dated between the gap's neighbours."""
    dates = {(issue.year, issue.month) for issue in held if not issue.number and issue.year and issue.month}
    numbered = sorted(
        (int(i.number), (i.year, i.month)) for i in held if i.number and i.number.isdecimal() and i.year and i.month
    )
    taken: set[str] = set()
    for (low, start), (high, end) in zip([(0, (0, 0)), *numbered], numbered, strict=False) if dates else ():
        gap = missing.intersection(map(str, range(low + 1, high)))
        if len(gap) <= sum(start < date < end for date in dates):
            taken |= gap
    return taken


def _between(gap: Break, missing: Iterable[str]) -> set[str]:
    low, high = parts(covered(gap.after)[-1])[:2], parts(gap.before)[:2]
    if low[1] is None or high[1] is None:
        return set()
    return {label for label in missing if parts(label)[1] is not None and low < parts(label)[:2] < high}


def _closing(breaks: Sequence[Break], missing: set[str]) -> Iterator[Reason]:
    games: dict[str, set[str]] = defaultdict(set)
    for gap in breaks:
        games[as_run(_between(gap, missing))].add(gap.game)
    for run in filter(None, games):
        names = tuple(sorted(games[run]))
        yield Reason(run, f"would close a gap in {', '.join(names)}", None, names)


def _gaps(missing: set[str], have: set[str], claims: Sequence[Claim], unnumbered: int) -> Iterator[Reason]:
    """Issues that nothing names, but that come before one that is held or named."""
    caveat = f"; the archive also has {unnumbered} with no number" if unnumbered else ""
    later = [(label, f"the archive holds {label}", None) for label in in_order(have)[-1:]]
    named = {label: claim for claim in reversed(claims) for number in claim.issues[-1:] for label in covered(number)}
    for label, why, source in [
        *later,
        *((label, f"{label} is {named[label].why}", named[label].source) for label in in_order(named)),
    ]:
        top = parts(label)
        before = {
            other
            for other in missing
            if top[1] is not None and parts(other)[:2] <= top[:2] and bool(parts(other)[0]) == bool(top[0])
        }
        if before:
            yield Reason(as_run(before), f"a gap in the run: {why}{caveat}", source)
            missing = missing - before
    if missing:
        yield Reason(as_run(missing), f"a gap in the run{caveat}")
