"""Sets a donor's list, or the archivist's own catalogue, beside what the archive holds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from corpus.catalogue import Issue
from corpus.decisions import ShelfRow
from corpus.overrides import FileNames
from dipzine.queries.spreadsheets import Sheet
from dipzine.queries.zines import Shelves
from extract.masthead_forms import alike, stated_date, title_key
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


def weigh_offer(sheet: Sheet, shelves: Shelves) -> Offer:
    known = {title_key(zine): zine for zine in shelves.every()}

    def zine_of(typed: str) -> str:
        key = title_key(typed)
        near = [
            other
            for other, _, _ in process.extract(key, list(known), scorer=Levenshtein.distance, score_cutoff=1)
            if len(key) > 6 and alike(key, other)
        ]
        return shelves.titles.known(typed) or (known[near[0]] if len(near) == 1 else typed)

    offered: dict[str, set[str]] = defaultdict(set)
    for row in sheet.rows:
        offered[zine_of(row.zine)].update(row.issues)
    for zine in map(zine_of, sheet.whole):
        wanted = shelves.wanted(zine)
        offered[zine].update(wanted.issues if wanted else (), shelves.holdings(zine).issues)
    found = []
    for zine, issues in offered.items():
        holdings, wanted = shelves.holdings(zine), shelves.wanted(zine)
        have = {*holdings.issues, *holdings.on_paper}
        needed = {issue for issue in issues if not have.issuperset(covered(issue))}
        first = {issue for issue in needed if wanted and set(wanted.first).intersection(covered(issue))}
        lists = (tuple(in_order(each)) for each in (needed, first, issues - needed))
        found.append(Offered(zine, next(lists), next(lists), next(lists), not have and not holdings.unnumbered))
    return Offer(
        tuple(sorted(found, key=lambda o: (not o.first, not o.needed, title_key(o.zine)))), tuple(sheet.unread)
    )


def compare(sheet: Sheet, files: FileNames, issues: Sequence[Issue]) -> ImportReport:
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


def _differences(row: ShelfRow, issue: Issue) -> Iterator[Disagreement]:
    if title_key(row.zine) != title_key(issue.zine or ""):
        yield Disagreement(issue.file, "zine", issue.zine, row.zine)
    if row.number and row.number != issue.number:
        yield Disagreement(issue.file, "number", issue.number, row.number)
    if row.date:
        year, month = stated_date(row.date)
        if year != issue.year or (month and issue.month and month != issue.month):
            ours = f"{issue.year}-{issue.month:02}" if issue.year and issue.month else str(issue.year or "") or None
            yield Disagreement(issue.file, "date", ours, row.date)
