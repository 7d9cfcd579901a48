"""Which issue of which zine each file is."""

import re
from collections import defaultdict
from collections.abc import Mapping

from extract.mastheads.file_names import read_file_name, read_folder_names
from extract.mastheads.titles import alike, title_key
from extract.source import IssueRef
from link.issues_evidence import Evidence, best_date, best_number
from link.namesakes import split_namesakes
from link.runs import Entry, mend_run
from link.title_candidates import nominate
from link.titles import choose_titles

_WITH_SERIES = re.compile(r"(.+?) \(([IVX]+)\)")


def identify_issues(files: Mapping[str, Evidence]) -> dict[str, IssueRef]:
    """Say which issue each file is. The answer depends on the set of files, and not on their order."""
    groups = by_title(choose_titles({id: nominate(evidence) for id, evidence in files.items()}))
    return {id: issue for title, group in groups.items() for id, issue in identify_run(title, group, files).items()}


def by_title(titles: Mapping[str, str | None]) -> dict[str | None, dict[str, str | None]]:
    """Each file's title, under that title without its series. No run depends on the files of another."""
    groups: dict[str | None, dict[str, str | None]] = defaultdict(dict)
    for id, title in sorted(titles.items()):
        found = _WITH_SERIES.fullmatch(title or "")
        groups[found[1] if found else title][id] = title
    return groups


def identify_run(
    title: str | None, titles: Mapping[str, str | None], files: Mapping[str, Evidence]
) -> dict[str, IssueRef]:
    """Say which issue each file is, in one of the groups from `by_title`."""
    entries = [_entry(id, files[id], title_key(title or ""), titles[id]) for id in titles]
    if not title:
        return {entry.id: IssueRef(None, entry.number, entry.year, entry.month) for entry in entries}
    issues, runs = {}, split_namesakes(entries)
    # The archivist's word on a few issues must not rename the rest.
    guessed = [entry for entry in entries if not files[entry.id].zine]
    alone = split_namesakes(guessed) if len(guessed) < len(entries) <= 2 * len(guessed) else {}
    for label, run in runs.items():
        mend_run(run)
        series = next(iter(alone)) if len(alone) == 1 else label
        in_series = f"{title} ({series})" if series else title
        for entry in run:
            zine = titles[entry.id] if files[entry.id].zine else in_series
            issues[entry.id] = IssueRef(zine, entry.number, entry.year, entry.month)
    return issues


def _entry(id: str, evidence: Evidence, key: str, own_title: str | None) -> Entry:
    number, sure_number = best_number(evidence, key)
    year, month, sure_date = best_date(evidence)
    series, folder = _series_and_folder(evidence, key)
    if stated := _WITH_SERIES.fullmatch(own_title or ""):
        series = stated[2]
    return Entry(id, number, year, month, sure_number, sure_date, evidence.masthead.editor, series, folder)


def _series_and_folder(evidence: Evidence, key: str) -> tuple[str | None, str | None]:
    """The series that a file's paths give to the title with this key, and the folder that is named for that title."""
    series, folder = None, None
    for place in evidence.places:
        file, above = read_file_name(place[-1]), read_folder_names(place[:-1])
        if key and key in title_key(above.title or ""):
            series = series or above.series
            folder = folder or next(name for name in reversed(place[:-1]) if not name.isdecimal())
        if alike(key, title_key(file.title or "")):
            series = file.series or series
    return series, folder
