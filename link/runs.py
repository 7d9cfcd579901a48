"""A zine's issues in sequence: telling apart zines that share a title, and mending misread numbers and years."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from extract.mastheads.numbers import roman
from extract.mastheads.titles import alike, title_key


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
        whole = re.match(r"[0-9]+", self.number or "")
        return int(whole[0]) if whole else None

    @property
    def when(self) -> int | None:
        return self.year * 12 + self.month if self.year and self.month else None


def split(entries: Sequence[Entry]) -> dict[str | None, list[Entry]]:
    """The zines that share a title, by what tells each apart (`I`, `II`); a lone zine is under None."""
    ordered = sorted(entries, key=lambda e: (e.year is None, e.year or 0, e.month or 0, e.count or 0, e.id))
    named: dict[str, list[Entry]] = defaultdict(list)
    for entry in ordered:
        if entry.series:
            named[entry.series].append(entry)
    runs = list(named.values())
    for entry in (entry for entry in ordered if not entry.series):
        fitting = [run for run in runs if not _clash(_nearest(run, entry), entry)]
        if fitting:
            min(fitting, key=lambda run: _distance(_nearest(run, entry), entry)).append(entry)
        else:
            runs.append([entry])
    runs = _without_strays(runs)
    if len(runs) == 1:
        # A bracket in one lone zine's file names is as likely to be a note as a series.
        series = runs[0][0].series
        return {series if series and re.fullmatch("[IVX]+", series) else None: runs[0]}
    labels = (label for n in range(1, len(runs) + 1) if (label := roman(n)) not in named)
    return {run[0].series or next(labels): run for run in runs}


def _nearest(run: Sequence[Entry], entry: Entry) -> Entry:
    return min(run[-50:], key=lambda other: _distance(other, entry))


def _distance(one: Entry, other: Entry) -> tuple[bool, bool, int, int]:
    years = abs(one.year - other.year) if one.year and other.year else 50
    numbers = abs(one.count - other.count) if one.count and other.count else 1000
    return not _same_editor(one, other), not one.folder or one.folder != other.folder, years, numbers


def _same_editor(one: Entry, other: Entry) -> bool | None:
    if not (one.editor and other.editor):
        return None
    return alike(title_key(one.editor.split()[-1]), title_key(other.editor.split()[-1]))


def _clash(one: Entry, other: Entry) -> bool:
    """Whether two issues cannot be of one zine. Zines change hands, so a new editor alone is not enough."""
    editor = _same_editor(one, other)
    if editor or one.count is None or other.count is None:
        return False
    apart = editor is False or bool(one.folder and other.folder and one.folder != other.folder)
    if not (one.year and other.year):
        return editor is False and one.count == other.count
    years, numbers = other.year - one.year, other.count - one.count
    if years < 0:
        years, numbers = -years, -numbers
    if numbers <= 0 and years >= 2:
        return True
    backwards = (numbers <= 0 and years == 1) or (numbers == 0 and editor is False)
    return apart and (backwards or (years >= 4 and numbers < years))


def _without_strays(runs: list[list[Entry]]) -> list[list[Entry]]:
    """One issue that fills a place in a run, by the same hand for all we know, only has a misread year."""
    kept = [run for run in runs if len(run) > 1 or run[0].series or run[0].sure_date]
    for run in [run for run in runs if not any(run is other for other in kept)]:
        stray = run[0]
        for home in kept:
            counts = {entry.count for entry in home if entry.count is not None}
            fits = stray.count not in counts and any(abs(count - (stray.count or 0)) <= 2 for count in counts)
            if fits and len(home) > 1 and not any(_same_editor(stray, entry) is False for entry in home):
                home.append(run.pop())
                break
    return [run for run in runs if run]


def mend(run: Sequence[Entry]) -> None:
    """Numbers and dates rise together. Where one issue breaks step, or lacks either, its neighbours supply it."""
    steady = _steady(run)
    if len(steady) < 2:
        return
    trusted = {entry.id for entry in steady}
    taken = {int(n) for entry in steady for n in (entry.number or "").split("/") if n.isdecimal()}
    for entry in sorted(run, key=lambda entry: entry.id):
        if entry.id in trusted or (entry.number and not entry.number.isdecimal()):
            continue
        if len(steady) < 3 and entry.number and entry.year:
            continue
        if not entry.sure_number and (number := _number_by_date(entry, steady, taken)):
            entry.number = str(number)
            taken.add(number)
        elif not entry.sure_date:
            entry.year = _year_by_number(entry, steady) or entry.year


def _steady(run: Sequence[Entry]) -> list[Entry]:
    """The longest chain of issues whose numbers and dates rise together, at a pace that a duplicator could keep."""
    dated = sorted((e for e in run if e.count is not None and e.when), key=lambda e: (e.when, e.count, e.id))
    chains: list[tuple[int, int | None]] = []
    for at, entry in enumerate(dated):
        before = [(chains[i][0], i) for i in range(max(0, at - 12), at) if _follows(dated[i], entry)]
        length, previous = max(before) if before else (0, None)
        chains.append((length + 2 + entry.sure_number, previous))
    end = max(range(len(dated)), key=lambda at: chains[at][0], default=None)
    steady = []
    while end is not None:
        steady.append(dated[end])
        end = chains[end][1]
    return steady[::-1]


def _follows(one: Entry, other: Entry) -> bool:
    numbers, months = (other.count or 0) - (one.count or 0), (other.when or 0) - (one.when or 0)
    if numbers == 0:
        return months == 0  # Two copies.
    return 0 < numbers <= 4 * (months + 1) and months <= 12 + 6 * numbers


def _number_by_date(entry: Entry, steady: Sequence[Entry], taken: set[int]) -> int | None:
    if not entry.when:
        return None
    earlier = [other.count or 0 for other in steady if (other.when or 0) < entry.when]
    later = [other.count or 0 for other in steady if (other.when or 0) > entry.when]
    if earlier and later:
        free = [n for n in range(earlier[-1] + 1, later[0]) if n not in taken]
        if len(free) == 1 and later[0] - earlier[-1] <= 6:
            return free[0]
    else:
        edge = steady[-1] if earlier else steady[0]
        months = abs(entry.when - (edge.when or 0))
        last_three = steady[-3:] if earlier else steady[:3]
        monthly = len(steady) > 2 and len({(e.when or 0) - (e.count or 0) for e in last_three}) == 1
        if not entry.number and monthly and 0 < months <= 2:
            return max(0, (edge.count or 0) + (months if earlier else -months))
        steps = range(1, months + 2) if months <= 6 else ()
        free = [n for step in steps if (n := (edge.count or 0) + (step if earlier else -step)) > 0]
    near = [n for n in free if entry.number and Levenshtein.distance(str(n), entry.number) <= 1]
    return near[0] if len(near) == 1 and entry.count not in free else None


def _year_by_number(entry: Entry, steady: Sequence[Entry]) -> int | None:
    if entry.count is None:
        return None
    at = bisect_right([other.count or 0 for other in steady], entry.count)
    before, after = steady[at - 1] if at else None, steady[at] if at < len(steady) else None
    if before and after and not entry.month:
        return before.year if before.year == after.year else None
    low = before.when if before else (after.when or 0) - 5 if after and (after.count or 0) - entry.count <= 2 else None
    high = after.when if after else (low or 0) + 5 if before and entry.count - (before.count or 0) <= 2 else None
    if not (low and high and entry.month):
        return None
    years = [year for year in range(low // 12 - 1, high // 12 + 1) if low <= year * 12 + entry.month <= high]
    if len(years) != 1 or (entry.year and Levenshtein.distance(str(years[0]), str(entry.year)) > 1):
        return None
    return years[0]
