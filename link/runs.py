"""A zine's issues in sequence, and the misread numbers and years that the sequence puts right."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein


@dataclass(slots=True)
class Entry:
    """One file in a run. A `sure` number or date is the archivist's, or rests on two kinds of evidence."""

    id: str
    number: str | None
    year: int | None
    month: int | None
    sure_number: bool
    sure_date: bool
    editor: str | None
    series: str | None
    folder: str | None

    @property
    def count(self) -> int | None:
        """The whole number that the issue's number starts with."""
        whole = re.match(r"[0-9]+", self.number or "")
        return int(whole[0]) if whole else None

    @property
    def when(self) -> int | None:
        """The date, counted in months."""
        return self.year * 12 + self.month if self.year and self.month else None


@dataclass(frozen=True, slots=True)
class _Dated:
    """An entry that has both a whole number and a month."""

    entry: Entry
    count: int
    when: int


def mend_run(run: Sequence[Entry]) -> None:
    """Numbers and dates rise together. Where one issue breaks step, or lacks either, supply it from its neighbours."""
    steady = _steady(run)
    if len(steady) < 2:
        return
    trusted = {each.entry.id for each in steady}
    taken = {int(part) for each in steady for part in (each.entry.number or "").split("/") if part.isdecimal()}
    for entry in sorted(run, key=lambda entry: entry.id):
        if entry.id in trusted or not _may_be_mended(entry, len(steady)):
            continue
        if not entry.sure_number and (number := _number_by_date(entry, steady, taken)):
            entry.number = str(number)
            taken.add(number)
        elif not entry.sure_date:
            entry.year = _year_by_number(entry, steady) or entry.year


def _may_be_mended(entry: Entry, witnesses: int) -> bool:
    """Two issues can supply what a third lacks, but it takes three to overrule it."""
    if not entry.number:
        return True
    return entry.number.isdecimal() and (witnesses >= 3 or not entry.year)


def _steady(run: Sequence[Entry]) -> list[_Dated]:
    """The longest chain of issues whose numbers and dates rise together, at a pace that a duplicator could keep."""
    dated = [_Dated(entry, entry.count, entry.when) for entry in run if entry.count is not None and entry.when]
    dated.sort(key=lambda each: (each.when, each.count, each.entry.id))
    # For each issue, the worth of the best chain that ends with it, and the issue before it there.
    chains: list[tuple[int, int | None]] = []
    for at, each in enumerate(dated):
        before = [(chains[i][0], i) for i in range(max(0, at - 12), at) if _follows(dated[i], each)]
        worth, previous = max(before) if before else (0, None)
        chains.append((worth + 2 + each.entry.sure_number, previous))
    end = max(range(len(dated)), key=lambda at: chains[at][0], default=None)
    steady = []
    while end is not None:
        steady.append(dated[end])
        end = chains[end][1]
    return steady[::-1]


def _follows(one: _Dated, other: _Dated) -> bool:
    numbers, months = other.count - one.count, other.when - one.when
    if numbers == 0:
        return months == 0  # Two copies.
    return 0 < numbers <= 4 * (months + 1) and months <= 12 + 6 * numbers


def _number_by_date(entry: Entry, steady: Sequence[_Dated], taken: set[int]) -> int | None:
    """The number that an issue's date gives it, if there is only one that it can be."""
    if not entry.when:
        return None
    earlier = [other.count for other in steady if other.when < entry.when]
    later = [other.count for other in steady if other.when > entry.when]
    if earlier and later:
        free = [number for number in range(earlier[-1] + 1, later[0]) if number not in taken]
        if len(free) == 1 and later[0] - earlier[-1] <= 6:
            return free[0]
        return _misread_number(entry, free)
    if earlier:
        return _number_beyond(entry, steady[-3:], abs(entry.when - steady[-1].when), step=1)
    return _number_beyond(entry, steady[2::-1], abs(entry.when - steady[0].when), step=-1)


def _number_beyond(entry: Entry, end: Sequence[_Dated], months: int, step: int) -> int | None:
    """The number of an issue dated so many months beyond one end of the chain, whose outermost issue is last."""
    edge = end[-1].count
    monthly = len(end) == 3 and len({each.when - each.count for each in end}) == 1
    if not entry.number and monthly and 0 < months <= 2:
        return max(0, edge + step * months)
    if months > 6:
        return None
    free = [edge + step * issues for issues in range(1, months + 2)]
    return _misread_number(entry, [number for number in free if number > 0])


def _misread_number(entry: Entry, free: Sequence[int]) -> int | None:
    """The one free number that is a single slip from the issue's own, unless its own is free."""
    if not entry.number or entry.count in free:
        return None
    near = [number for number in free if Levenshtein.distance(str(number), entry.number) <= 1]
    return near[0] if len(near) == 1 else None


def _year_by_number(entry: Entry, steady: Sequence[_Dated]) -> int | None:
    """The year that an issue's number gives it, if that is at most a single slip from its own."""
    if entry.count is None:
        return None
    at = bisect_right([other.count for other in steady], entry.count)
    if not entry.month:
        around = [each.entry.year for each in steady[max(0, at - 1) : at + 1]]
        return around[0] if len(around) == 2 and around[0] == around[1] else None
    months = _possible_months(entry.count, steady, at)
    years = [(when - entry.month) // 12 for when in months if (when - entry.month) % 12 == 0]
    if len(years) != 1:
        return None
    too_unlike = entry.year and Levenshtein.distance(str(years[0]), str(entry.year)) > 1
    return None if too_unlike else years[0]


def _possible_months(count: int, steady: Sequence[_Dated], at: int) -> range:
    """The months in which an issue can have appeared, if its number puts it before `steady[at]`."""
    if 0 < at < len(steady):
        return range(steady[at - 1].when, steady[at].when + 1)
    edge = steady[-1] if at else steady[0]
    if abs(count - edge.count) > 2:
        return range(0)
    return range(edge.when, edge.when + 6) if at else range(edge.when - 5, edge.when + 1)
