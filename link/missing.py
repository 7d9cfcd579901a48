"""The issues of one zine that the archive lacks, and why each is believed to exist."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import pairwise

from extract.records.numbers import as_run, in_order, parts
from extract.source import IssueRef, Source
from link.highest_numbers import Highest, KnownIssue, highest_numbers

# A lone number is doubted if it is this far above the next below.
LEAP = 60
LEAP_OF_A_RANGE = 150
LEAP_OF_THE_ONLY_ISSUE = 1000
LEAP_ON_PAPER = 10_000


@dataclass(frozen=True, slots=True)
class Claim:
    """Something printed that says that these issues exist. With no issues, it only names the zine.

    `year` is when it was printed. `open_from` is the 15 of "15 on", which does not say that there ever was a 15.
    `unseen` says that the zine may never have been published.
    """

    issues: tuple[str, ...]
    why: str
    source: Source | None = None
    year: int | None = None
    open_from: str | None = None
    unseen: bool = False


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
    """`first` are the issues that would close a gap in a game. `all` says that the archive holds none of the zine.

    From `open_from` on, any issues that there were are wanted. An `unseen` zine may never have been published.
    """

    zine: str
    issues: tuple[str, ...]
    first: tuple[str, ...] = ()
    all: bool = False
    reasons: tuple[Reason, ...] = ()
    open_from: str | None = None
    unseen: bool = False

    @property
    def ranges(self) -> str:
        """The issues as a wanted list prints them."""
        run = as_run(self.issues)
        if self.open_from:
            run = (
                f"{run} on" if self.open_from in self.issues else ", ".join(filter(None, (run, f"{self.open_from} on")))
            )
        return (run or "(all)") + " (may never have been published)" * self.unseen


def covered(label: str) -> list[str]:
    """The numbers that a label stands for: a double issue has two."""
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
    """What is wanted of a zine, if anything.

    `on_paper` and `never` are what the archivist has marked as held on paper only, and as never published.
    """
    have = set(_all_covered([*(issue.number for issue in held), *on_paper]))
    highest = highest_numbers([*_held_issues(held, on_paper, claims), *_claimed_issues(claims, bool(have))])
    implied, stated = highest.labels(), _believed_claims(claims, highest)
    missing = (implied | stated) - have - _taken_by_unnumbered(held, implied - have) - set(_all_covered(never))
    none_held = not held and not on_paper
    known_only_by_name = none_held and claims and not never and not stated
    onwards = _onwards(claims, have | set(never), missing)
    if not missing and not known_only_by_name and not onwards:
        return None
    first = {label for gap in breaks for label in _between(gap, missing)}
    claimed, explained = _claim_reasons(claims, missing, first, highest.doubted)
    gaps = _gap_reasons(missing - explained, have, claims, sum(not issue.number for issue in held))
    reasons = _in_order_of_use([*_game_reasons(breaks, missing), *claimed, *gaps, *onwards])
    open_from = onwards[0].issues.removesuffix(" on") if onwards else None
    # A doubt stands until some other issue shows the zine.
    doubting = {claim.source.sha256 for claim in claims if claim.unseen and claim.source}
    unseen = none_held and bool(claims) and all(claim.source and claim.source.sha256 in doubting for claim in claims)
    unseen = unseen and all(claim.unseen or not claim.issues for claim in claims)
    return Wanted(zine, tuple(in_order(missing)), tuple(in_order(first)), none_held, reasons, open_from, unseen)


def _onwards(claims: Sequence[Claim], settled: Set[str], missing: Set[str]) -> list[Reason]:
    """The reason for an open end such as "15 on", unless a later issue is known."""
    ends = {claim.open_from: claim for claim in claims if claim.open_from}
    last = in_order(ends)[-1:]
    if not last or last[0] in settled or in_order({*settled, *missing, *last})[-1:] != last:
        return []
    return [Reason(f"{last[0]} on", ends[last[0]].why, ends[last[0]].source)]


def _all_covered(numbers: Iterable[str | None]) -> list[str]:
    return [label for number in numbers if number for label in covered(number)]


def _held_issues(held: Sequence[IssueRef], on_paper: Set[str], claims: Sequence[Claim]) -> Iterator[KnownIssue]:
    leap = LEAP
    if len({issue.number for issue in held if issue.number}) == 1:
        leap = LEAP_OF_A_RANGE if claims else LEAP_OF_THE_ONLY_ISSUE
    for issue in held:
        yield KnownIssue(covered(issue.number or "")[-1], leap, issue.year)
    for label in on_paper:
        yield KnownIssue(covered(label)[-1], LEAP_ON_PAPER)


def _claimed_issues(claims: Sequence[Claim], any_held: bool) -> list[KnownIssue]:
    """The lone numbers and the ends of ranges. One misprint is copied from zine to zine, so each counts once."""
    runs = {run: claim.year for claim in claims for run in as_run(claim.issues).split(", ") if run}
    known = []
    for run, year in runs.items():
        if ends := re.fullmatch(r"((?:[IVXLC]+\.)?)([0-9]+)-([0-9]+)", run):
            known += [KnownIssue(ends[1] + end, LEAP_OF_A_RANGE, year) for end in (ends[2], ends[3])]
        else:
            known.append(KnownIssue(covered(run)[-1], LEAP, year))
    # With nothing held, there is nothing for the lowest number to be too far above.
    lowest = [] if any_held else in_order(issue.label for issue in known if issue.label != "1")[:1]
    return [issue._replace(leap=LEAP_OF_THE_ONLY_ISSUE) if issue.label in lowest else issue for issue in known]


def _believed_claims(claims: Sequence[Claim], highest: Highest) -> set[str]:
    """The issues claimed, without the ranges that go too high. A lone number is kept, however high."""
    claimed = [_all_covered(claim.issues) for claim in claims]
    lone = {run for labels in claimed for run in as_run(labels).split(", ")}
    return {label for labels in claimed for label in labels if label in lone or not highest.exceeded_by(label)}


def _taken_by_unnumbered(held: Sequence[IssueRef], missing: set[str]) -> set[str]:
    """Gaps that are filled by as many unnumbered issues, dated between the gap's neighbours."""
    dated = [(issue.number or "", (issue.year, issue.month)) for issue in held if issue.year and issue.month]
    unnumbered = {date for number, date in dated if not number}
    if not unnumbered:
        return set()
    numbered = sorted((int(number), date) for number, date in dated if number.isdecimal())
    taken: set[str] = set()
    for (low, start), (high, end) in pairwise([(0, (0, 0)), *numbered]):
        gap = missing.intersection(map(str, range(low + 1, high)))
        if len(gap) <= sum(start < date < end for date in unnumbered):
            taken |= gap
    return taken


def _position(label: str) -> tuple[int, int] | None:
    """A label's volume and number, if it has a number."""
    volume, number, _ = parts(label)
    return None if number is None else (volume, number)


def _between(gap: Break, missing: Iterable[str]) -> set[str]:
    """The missing issues that fall within a gap in a game."""
    low, high = _position(covered(gap.after)[-1]), _position(gap.before)
    if not (low and high):
        return set()
    return {label for label in missing if (position := _position(label)) and low < position < high}


def _up_to(last: str, missing: Iterable[str]) -> set[str]:
    """The missing issues up to this one that are numbered as it is: by volume, or by whole number."""
    top = _position(last)
    if not top:
        return set()
    positions = {label: position for label in missing if (position := _position(label))}
    return {label for label, position in positions.items() if position <= top and bool(position[0]) == bool(top[0])}


def _game_reasons(breaks: Sequence[Break], missing: set[str]) -> Iterator[Reason]:
    """Reasons for the issues that would close a gap in a game."""
    games: dict[str, set[str]] = defaultdict(set)
    for gap in breaks:
        games[as_run(_between(gap, missing))].add(gap.game)
    for run in filter(None, games):
        names = tuple(sorted(games[run]))
        yield Reason(run, f"would close a gap in {', '.join(names)}", None, names)


def _claim_reasons(
    claims: Sequence[Claim], missing: set[str], explained: set[str], doubted: set[str]
) -> tuple[list[Reason], set[str]]:
    """Reasons from what is printed, the narrowest claims first, and all the issues that are explained after them."""
    reasons: list[Reason] = []
    claimed = [(claim, _all_covered(claim.issues)) for claim in claims]
    for claim, labels in sorted(claimed, key=lambda pair: (not pair[1], len(pair[1]), not pair[0].unseen)):
        new = missing.intersection(labels)
        if len(labels) > 1:
            new -= explained
        only_names_the_zine = not missing and not reasons and not claim.open_from
        if new or only_names_the_zine:
            doubt = "; so high a number may be misread" if new & doubted else ""
            reasons.append(Reason(as_run(new), claim.why + doubt, claim.source))
            explained = explained | new
    return reasons, explained


def _gap_reasons(missing: set[str], have: set[str], claims: Sequence[Claim], unnumbered: int) -> Iterator[Reason]:
    """Reasons for the issues that nothing names, but that come before one that is held or named."""
    caveat = f"; the archive also has {unnumbered} with no number" if unnumbered else ""
    named = {label: claim for claim in reversed(claims) for label in _all_covered(claim.issues[-1:])}
    last_held = [(label, f"the archive holds {label}", None) for label in in_order(have)[-1:]]
    last_named = [(label, f"{label} is {named[label].why}", named[label].source) for label in in_order(named)]
    for label, why, source in [*last_held, *last_named]:
        if before := _up_to(label, missing):
            yield Reason(as_run(before), f"a gap in the run: {why}{caveat}", source)
            missing = missing - before
    if missing:
        yield Reason(as_run(missing), f"a gap in the run{caveat}")


def _in_order_of_use(reasons: Sequence[Reason]) -> tuple[Reason, ...]:
    """Each reason once: those that help the most games first, and then by number."""
    last_first = {(reason.issues, reason.why): reason for reason in reversed(reasons)}
    unique = list(last_first.values())[::-1]

    def rank(reason: Reason) -> tuple[int, int, int]:
        volume, number, _ = parts(reason.issues)
        return -len(reason.games), volume, number or 0

    return tuple(sorted(unique, key=rank))
