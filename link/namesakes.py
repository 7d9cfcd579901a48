"""Telling apart zines that share a title, by their editors, folders, numbers and years."""

import re
from collections import defaultdict
from collections.abc import Sequence

from extract.mastheads.numbers import roman
from extract.mastheads.titles import alike, title_key
from link.runs import Entry


def split_namesakes(entries: Sequence[Entry]) -> dict[str | None, list[Entry]]:
    """The zines that share a title, by what tells each apart (`I`, `II`); a lone zine is under None."""
    ordered = sorted(entries, key=_by_date)
    named: dict[str, list[Entry]] = defaultdict(list)
    for entry in ordered:
        if entry.series:
            named[entry.series].append(entry)
    runs = list(named.values())
    for entry in ordered:
        if not entry.series:
            _add_to_a_run(entry, runs)
    runs = _without_strays(runs)
    if len(runs) == 1:
        # A bracket in one lone zine's file names is as likely to be a note as a series.
        series = runs[0][0].series
        return {series if re.fullmatch("[IVX]+", series or "") else None: runs[0]}
    labels = (label for n in range(1, len(runs) + 1) if (label := roman(n)) not in named)
    return {run[0].series or next(labels): run for run in runs}


def _by_date(entry: Entry) -> tuple[bool, int, int, int, str]:
    """Namesakes repeat one another's numbers, so only dates can put their issues in order."""
    return entry.year is None, entry.year or 0, entry.month or 0, entry.count or 0, entry.id


def _add_to_a_run(entry: Entry, runs: list[list[Entry]]) -> None:
    """Add an issue to the nearest run that it can belong to, or start another."""
    fitting = [run for run in runs if not _clash(_nearest(run, entry), entry)]
    if fitting:
        min(fitting, key=lambda run: _distance(_nearest(run, entry), entry)).append(entry)
    else:
        runs.append([entry])


def _nearest(run: Sequence[Entry], entry: Entry) -> Entry:
    return min(run[-50:], key=lambda other: _distance(other, entry))


def _distance(one: Entry, other: Entry) -> tuple[bool, bool, int, int]:
    same_folder = one.folder and one.folder == other.folder
    years = abs(one.year - other.year) if one.year and other.year else 50
    numbers = abs(one.count - other.count) if one.count and other.count else 1000
    return not _same_editor(one, other), not same_folder, years, numbers


def _same_editor(one: Entry, other: Entry) -> bool:
    if not (one.editor and other.editor):
        return False
    return alike(title_key(one.editor.split()[-1]), title_key(other.editor.split()[-1]))


def _other_editor(one: Entry, other: Entry) -> bool:
    """Whether both issues name an editor, and not the same one."""
    return bool(one.editor and other.editor) and not _same_editor(one, other)


def _clash(one: Entry, other: Entry) -> bool:
    """Whether two issues cannot be of one zine. Zines change hands, so a new editor alone is not enough."""
    if _same_editor(one, other) or one.count is None or other.count is None:
        return False
    other_editor = _other_editor(one, other)
    if other_editor and one.count == other.count:
        return True
    if not (one.year and other.year):
        return False
    years, numbers = other.year - one.year, other.count - one.count
    if years < 0:
        years, numbers = -years, -numbers
    if numbers <= 0 and years >= 2:
        return True
    other_folder = bool(one.folder and other.folder) and one.folder != other.folder
    backwards = numbers <= 0 and years == 1
    too_slow = years >= 4 and numbers < years
    return (other_editor or other_folder) and (backwards or too_slow)


def _without_strays(runs: list[list[Entry]]) -> list[list[Entry]]:
    """Move each lone issue into a run where it fills a place: it only has a misread year."""
    homes = [run for run in runs if len(run) > 1]
    strays = [run for run in runs if len(run) == 1 and not (run[0].series or run[0].sure_date)]
    for run in strays:
        if home := next((home for home in homes if _fills_a_place(run[0], home)), None):
            home.append(run.pop())
    return [run for run in runs if run]


def _fills_a_place(stray: Entry, run: Sequence[Entry]) -> bool:
    counts = {entry.count for entry in run if entry.count is not None}
    is_near = any(abs(count - (stray.count or 0)) <= 2 for count in counts)
    return is_near and stray.count not in counts and not any(_other_editor(stray, entry) for entry in run)
