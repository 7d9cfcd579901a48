"""Sets a donor's list, or the archivist's own catalogue, beside what the archive holds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from corpus.catalogue import Issue
from corpus.decisions import HoldingsRow
from corpus.overrides import FileNames
from dipzine.queries.spreadsheets import Sheet
from dipzine.queries.zines import Zines
from extract.mastheads.dates import stated_date
from extract.mastheads.titles import alike, title_key
from extract.records.numbers import in_order
from link.missing import covered


@dataclass(frozen=True, slots=True)
class Offered:
    """One zine of an offer. `first` are those of `needed` that would close a gap in a game; `held` counts paper too."""

    zine: str
    needed: tuple[str, ...]
    first: tuple[str, ...]
    held: tuple[str, ...]
    new_zine: bool


@dataclass(frozen=True, slots=True)
class Offer:
    zines: tuple[Offered, ...]
    unread: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Disagreement:
    """`what` is zine, number or date; or file, where the catalogue names one that the archive lacks."""

    file: str
    what: str
    ours: str | None
    yours: str


@dataclass(frozen=True, slots=True)
class ImportReport:
    rows: int
    matched_files: int
    disagreements: tuple[Disagreement, ...]
    unread: tuple[str, ...]


def weigh_offer(sheet: Sheet, zines: Zines) -> Offer:
    """Sort a donor's list into what the archive needs and what it has. Zines that close a game's gap come first."""
    known = {title_key(zine): zine for zine in zines.every()}
    offered: dict[str, set[str]] = defaultdict(set)
    for row in sheet.rows:
        offered[_title_meant(row.zine, zines, known)].update(row.issues)
    for typed in sheet.whole:
        zine = _title_meant(typed, zines, known)
        wanted = zines.wanted(zine)
        offered[zine].update(wanted.issues if wanted else (), zines.holdings(zine).issues)
    found = [_weighed(zine, issues, zines) for zine, issues in offered.items()]
    found.sort(key=lambda each: (not each.first, not each.needed, title_key(each.zine)))
    return Offer(tuple(found), tuple(sheet.unread))


def _title_meant(typed: str, zines: Zines, known: Mapping[str, str]) -> str:
    """The archive's title for a typed one, which may have one slip if it is long."""
    if title := zines.titles.known(typed):
        return title
    key = title_key(typed)
    close = process.extract(key, list(known), scorer=Levenshtein.distance, score_cutoff=1)
    near = [other for other, _, _ in close if alike(key, other)]
    return known[near[0]] if len(key) > 6 and len(near) == 1 else typed


def _weighed(zine: str, issues: set[str], zines: Zines) -> Offered:
    holdings, wanted = zines.holdings(zine), zines.wanted(zine)
    have = {*holdings.issues, *holdings.on_paper}
    closing_gaps = set(wanted.first if wanted else ())
    needed = {issue for issue in issues if not have.issuperset(covered(issue))}
    first = {issue for issue in needed if closing_gaps.intersection(covered(issue))}
    return Offered(
        zine,
        needed=tuple(in_order(needed)),
        first=tuple(in_order(first)),
        held=tuple(in_order(issues - needed)),
        new_zine=not have and not holdings.unnumbered,
    )


def compare(sheet: Sheet, files: FileNames, issues: Sequence[Issue]) -> ImportReport:
    """Where the archivist's catalogue differs from what the archive has for the same files."""
    by_id = {issue.id: issue for issue in issues}
    found: list[Disagreement] = []
    matched = 0
    for row in sheet.rows:
        document = files.find(row.file)
        if document and document.id in by_id:
            matched += 1
            found += _differences(row, by_id[document.id])
        elif row.file:
            found.append(Disagreement(row.file, "file", None, " ".join(filter(None, (row.zine, row.number)))))
    unread = (*sheet.unread, *(f"{zine}: 'all' does not say which issues are held" for zine in sheet.whole))
    return ImportReport(len(sheet.rows), matched, tuple(found), unread)


def _differences(row: HoldingsRow, issue: Issue) -> Iterator[Disagreement]:
    if title_key(row.zine) != title_key(issue.zine or ""):
        yield Disagreement(issue.file, "zine", issue.zine, row.zine)
    if row.number and row.number != issue.number:
        yield Disagreement(issue.file, "number", issue.number, row.number)
    if row.date:
        year, month = stated_date(row.date)
        if year != issue.year or (month and issue.month and month != issue.month):
            ours = f"{issue.year}-{issue.month:02}" if issue.year and issue.month else str(issue.year or "") or None
            yield Disagreement(issue.file, "date", ours, row.date)
