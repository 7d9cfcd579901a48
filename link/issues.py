"""Which issue of which zine each file is."""

import re
from collections import defaultdict
from collections.abc import Mapping

from rapidfuzz.distance import Levenshtein

from extract.mastheads.abbreviations import has_letters_of
from extract.mastheads.dates import stated_date
from extract.mastheads.file_names import guess_from_names, read_file_name, read_folder_names
from extract.mastheads.numbers import stated_number
from extract.mastheads.titles import alike, title_key
from extract.source import IssueRef
from link.runs import Entry, mend, split
from link.titles import Evidence, choose_titles, nominate

_SERIES = re.compile(r"(.+?) \(([IVX]+)\)")


def identify_issues(files: Mapping[str, Evidence]) -> dict[str, IssueRef]:
    """The answer depends on the set of files, and not on their order."""
    shelves = by_title(choose_titles({id: nominate(evidence) for id, evidence in files.items()}))
    return {id: issue for title, shelf in shelves.items() for id, issue in identify_run(title, shelf, files).items()}


def by_title(titles: Mapping[str, str | None]) -> dict[str | None, dict[str, str | None]]:
    """Each file's title, under that title without its series. No run depends on the files of another."""
    bare = {title: stated[1] if (stated := _SERIES.fullmatch(title or "")) else title for title in set(titles.values())}
    shelves: dict[str | None, dict[str, str | None]] = defaultdict(dict)
    for id in sorted(titles):
        shelves[bare[titles[id]]][id] = titles[id]
    return shelves


def identify_run(
    title: str | None, titles: Mapping[str, str | None], files: Mapping[str, Evidence]
) -> dict[str, IssueRef]:
    entries = [_entry(id, files[id], title) for id in titles]
    for entry in entries:
        if stated := _SERIES.fullmatch(titles[entry.id] or ""):
            entry.series = stated[2]
    issues = {}
    for series, run in (split(entries) if title else {None: entries}).items():
        if title:
            mend(run)
        for entry in run:
            zine = files[entry.id].zine and titles[entry.id]
            zine = zine or (f"{title} ({series})" if series else title)
            issues[entry.id] = IssueRef(zine, entry.number, entry.year, entry.month)
    return issues


def _entry(id: str, evidence: Evidence, title: str | None) -> Entry:
    key = title_key(title or "")
    number, sure_number = _number(evidence, key)
    year, month, sure_date = _date(evidence)
    series, folder = None, None
    for place in evidence.places:
        file, above = read_file_name(place[-1]), read_folder_names(place[:-1])
        if key and key in title_key(above.title or ""):
            series, folder = series or above.series, folder or next(f for f in place[-2::-1] if not f.isdecimal())
        if alike(key, title_key(file.title or "")):
            series = file.series or series
    return Entry(id, number, year, month, sure_number, sure_date, evidence.masthead.editor, series, folder)


def _number(evidence: Evidence, title: str) -> tuple[str | None, bool]:
    if evidence.number:
        return stated_number(evidence.number), True
    named = _named_numbers(evidence, title)
    printed: dict[str, float] = defaultdict(float)
    for clue in evidence.masthead.numbers:
        # An editor who starts from the last issue's file may forget its page headings.
        stale = clue.running and clue.text.isdecimal() and str(int(clue.text) + 1) in named
        if not stale and (clue.of is None or alike(clue.of, title)):
            printed[clue.text] += clue.weight
    weights = {number: printed.get(number, 0) + named.get(number, 0) for number in {*printed, *named}}
    for number, weight in named.items():
        for other in printed.keys() - {number}:
            if number in other.split("/") or re.sub(r"\D+", "/", other).strip("/") == number:
                weights[other] += weight + 1  # A file called 14 holds 14/15.
            elif evidence.masthead.scanned and weight > 3 and Levenshtein.distance(number, other) <= 1:
                weights[number] += printed[other]  # The likelier slip is OCR's.
    best = max(sorted(weights), key=weights.__getitem__, default=None)
    if best and re.match(r"[IVXL]+\.", best):
        whole = [n for n in sorted(weights) if n[0].isdecimal() and weights[n] >= 3 and n != best.partition(".")[2]]
        best = max(whole, key=weights.__getitem__, default=best)
    return best, best in printed and best in named


def _named_numbers(evidence: Evidence, title: str) -> dict[str, float]:
    weights: dict[str, float] = {}
    for place in evidence.places:
        name = read_file_name(place[-1])
        own = title_key(name.title or "")
        fits = not own or alike(own, title) or has_letters_of(own, title) or (len(own) > 3 and own in title)
        # The 3 of batch-3 says nothing about a zine with another name.
        if name.number and fits and (title or not name.bare):
            printed = any(clue.text == name.by_volume for clue in evidence.masthead.numbers)
            number = name.by_volume if name.by_volume and printed else name.number
            weights[number] = max(weights.get(number, 0), 2 if name.bare else 3.2)
    return weights


def _date(evidence: Evidence) -> tuple[int | None, int | None, bool]:
    if evidence.date:
        return *stated_date(evidence.date), True
    printed = [(clue.weight, clue.year, clue.month) for clue in evidence.masthead.dates]
    names = (guess_from_names(place) for place in evidence.places)
    # A name's date may be the day of the scanning, so a legible masthead beats it.
    named = [(2.0, name.year, name.month) for name in names if name.year]
    clues = sorted([*printed, *named], key=lambda clue: -clue[0])
    year = next((year for _, year, _ in clues if year), None)
    month = next((month for _, of, month in clues if month and of in (year, None)), None)
    return year, month, any(of == year for _, of, _ in printed) and any(of == year for _, of, _ in named)
