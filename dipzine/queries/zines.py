"""Zines: what the archive holds of each, what is printed about it, and what is wanted."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches

from corpus.catalogue import Catalogue, Issue
from corpus.folder import Folder
from corpus.overrides import FileNames, Overrides
from dipzine.errors import NotFound
from dipzine.queries.issues import in_shelf_order
from dipzine.queries.lookup import with_words_of
from extract.mastheads.titles import title_key
from extract.records.kinds import Citation, ListEntry, ListKind, Opening, Publisher, Renaming, Sighting
from extract.records.numbers import as_run, in_order
from extract.records.spellings import likeness, spelling
from extract.source import Source
from link.missing import Break, Claim, Wanted, covered, wanted_of
from link.zines import Titles


@dataclass(frozen=True, slots=True)
class Holdings:
    """`issues` are in the archive as files; `on_paper` are not. `unnumbered` counts files with no number."""

    zine: str
    issues: tuple[str, ...]
    on_paper: tuple[str, ...] = ()
    unnumbered: int = 0
    boxes: tuple[str, ...] = ()

    @property
    def ranges(self) -> str:
        return as_run(self.issues)


@dataclass(frozen=True, slots=True)
class Zine:
    """`entries` are what surveys and directories print about it. `files` are the issues held, in order."""

    title: str
    other_titles: tuple[str, ...]
    publishers: tuple[str, ...]
    first_year: int | None
    last_year: int | None
    holdings: Holdings
    never_published: tuple[str, ...]
    wanted: Wanted | None
    files: tuple[Issue, ...]
    entries: tuple[Publisher, ...]


class Zines:
    """Gathers what is held and printed of each zine. `files` tells which rows of an imported catalogue are files."""

    def __init__(self, catalogue: Catalogue, overrides: Overrides, files: FileNames) -> None:
        self._facts, self._overrides = catalogue.facts, overrides
        self._issues = {issue.id: issue for issue in in_shelf_order(catalogue.issues())}
        self._publishers = self._facts.read("publishers", Publisher)
        self._lists = self._facts.read("lists", ListEntry)
        self._citations = self._facts.read("citations", Citation)
        self._openings = [opening for opening in self._facts.read("openings", Opening) if opening.zine]
        numbers: dict[str, set[str]] = defaultdict(set)
        for issue in self._issues.values():
            if issue.zine:
                numbers[issue.zine].update([issue.number] if issue.number else [])
        renamed = [(each.zine, each.former) for each in self._facts.read("renamings", Renaming)]
        self.titles = Titles(numbers, self._named(), renamed, overrides.merged("zine"), overrides.apart("zine"))
        self._held: dict[str, list[Issue]] = defaultdict(list)
        for issue in self._issues.values():
            if issue.zine:
                self._held[self.titles.of(issue.zine)].append(issue)
        self._marks: dict[str, dict[str, str]] = defaultdict(dict)
        self._boxes: dict[str, set[str]] = defaultdict(set)
        self._read_marks(files)
        self._claims: dict[str, list[Claim]] = defaultdict(list)
        for zine, claim in self._all_claims():
            self._claims[zine].append(claim)
        self._breaks: dict[str, list[Break]] = defaultdict(list)
        for gap in self._facts.read("breaks", Break):
            self._breaks[self.titles.of(gap.zine)].append(gap)

    def _named(self) -> Iterator[tuple[str, str | None]]:
        yield from ((entry.zine, f"directory {entry.source.sha256}") for entry in self._publishers if entry.zine)
        yield from ((entry.zine, f"{entry.kind} {entry.source.sha256}") for entry in self._lists)
        yield from ((citation.zine, None) for citation in self._citations if citation.sure)
        yield from ((o.zine, None) for o in self._openings if o.zine and o.name)
        yield from ((marking.zine, "archivist") for marking in self._overrides.markings)
        yield from ((row.zine, "archivist") for row in self._overrides.rows())

    def _read_marks(self, files: FileNames) -> None:
        for id, box in self._overrides.boxes.items():
            if (issue := self._issues.get(id)) and issue.zine:
                self._boxes[self.titles.of(issue.zine)].add(box)
        for row in self._overrides.rows():
            zine = self.titles.of(row.zine)
            self._boxes[zine].update([row.box] if row.box else [])
            if not files.find(row.file):
                self._marks[zine] |= dict.fromkeys(row.issues, "paper")
        for marking in self._overrides.markings:
            self._marks[self.titles.of(marking.zine)] |= dict.fromkeys(marking.issues, marking.status)

    def _where(self, source: Source) -> str:
        issue = self._issues.get(source.sha256)
        return str(issue.ref) if issue and issue.zine else source.file

    def _all_claims(self) -> Iterator[tuple[str, Claim]]:
        """Each printed claim that a zine or some of its issues exist, with that zine's title."""
        yield from self._claims_of_directories()
        for line in self._lists:
            # "15 on" does not say that there ever was a 15.
            verb = "on the wanted list in" if line.kind is ListKind.WANTED else "listed as held in"
            yield self.titles.of(line.zine), Claim(line.issues, f"{verb} {self._where(line.source)}", line.source)
        yield from self._claims_of_citations()
        for opening in self._openings:
            if known := self.titles.known(opening.zine or ""):
                yield known, Claim((), f"named in {self._where(opening.source)}", opening.source)

    def _claims_of_directories(self) -> Iterator[tuple[str, Claim]]:
        for entry in self._publishers:
            if entry.zine:
                zine, where = self.titles.of(entry.zine), self._where(entry.source)
                verb = "on hand, says" if entry.on_hand else "named in"
                yield zine, Claim(entry.on_hand, f"{verb} {where}", entry.source)
                if entry.last_issue:
                    yield zine, Claim((entry.last_issue,), f"the last issue known to {where}", entry.source)

    def _claims_of_citations(self) -> Iterator[tuple[str, Claim]]:
        for citation in self._citations:
            host = self._issues.get(citation.source.sha256)
            citing = host.zine if host else None
            cited = self.titles.known(citation.zine, citing)
            # A zine's talk of its own later issues is a plan, or its own number misread.
            cites_itself = citing and self.titles.of(citing) == cited
            if cited and citation.number and not cites_itself:
                yield cited, Claim((citation.number,), f"cited in {self._where(citation.source)}", citation.source)

    def every(self) -> list[str]:
        """Every title that is held, named or marked, in order."""
        return sorted({*self._held, *self._claims, *self._marks}, key=lambda title: (title_key(title), title))

    def matching(self, title: str) -> list[str]:
        """The zine of that title; else those whose titles have its words, as Lantern (I) and (II) do."""
        every = self.every()
        found = [zine for zine in every if zine == self.titles.known(title)]
        found = found or with_words_of(title, every)
        if not found:
            near = get_close_matches(title.title(), every, n=3, cutoff=0.7)
            hint = f"Did you mean {' or '.join(near)}?" if near else "`dipzine zines --all` lists what it has."
            raise NotFound(f"The archive has no zine called '{title}'. {hint}")
        return found

    def one(self, title: str) -> str:
        """The one zine that a title means. Raises NotFound if there are several."""
        found = self.matching(title)
        if len(found) > 1:
            raise NotFound(f"'{title}' fits several zines: {', '.join(found)}.")
        return found[0]

    def marked(self, zine: str, status: str) -> set[str]:
        return {label for label, mark in self._marks.get(zine, {}).items() if mark == status}

    def holdings(self, zine: str) -> Holdings:
        held = self._held.get(zine, [])
        numbers = {label for issue in held if issue.number for label in covered(issue.number)}
        paper = {label for number in self.marked(zine, "paper") for label in covered(number)} - numbers
        unnumbered = sum(not issue.number for issue in held)
        return Holdings(
            zine, tuple(in_order(numbers)), tuple(in_order(paper)), unnumbered, tuple(sorted(self._boxes.get(zine, ())))
        )

    def wanted(self, zine: str) -> Wanted | None:
        held = [issue.ref for issue in self._held.get(zine, [])]
        claims, breaks = self._claims.get(zine, []), self._breaks.get(zine, [])
        return wanted_of(zine, held, claims, breaks, self.marked(zine, "paper"), self.marked(zine, "never-published"))

    def wanted_list(self, zines: list[str]) -> list[Wanted]:
        """The zines' wanted issues: first those that would close gaps in games, then zines of which some are held."""
        found = [wanted for zine in zines if (wanted := self.wanted(zine))]
        return sorted(found, key=lambda wanted: (-len({g for r in wanted.reasons for g in r.games}), wanted.all))

    def described(self, titles: list[str]) -> list[Zine]:
        """The full record of each of these zines."""
        entries, editors, others = defaultdict(list), defaultdict(list), self.titles.others()
        for entry in self._publishers:
            if entry.zine:
                entries[self.titles.of(entry.zine)].append(entry)
        for seen in self._facts.read("editors", Sighting):
            editors[seen.source.sha256].append(seen.name)
        zines = []
        for title in titles:
            held = self._held.get(title, [])
            names = [
                *(name for issue in held for name in editors[issue.id]),
                *(e.name for e in entries[title] if e.name),
            ]
            years = [year for year in (*(issue.year for issue in held), *(e.year for e in entries[title])) if year]
            zine = Zine(
                title=title,
                other_titles=tuple(others.get(title, ())),
                publishers=_different(names),
                first_year=min(years, default=None),
                last_year=max(years, default=None),
                holdings=self.holdings(title),
                never_published=tuple(in_order(self.marked(title, "never-published"))),
                wanted=self.wanted(title),
                files=tuple(held),
                entries=tuple(entries[title]),
            )
            zines.append(zine)
        return zines


def _different(names: list[str]) -> tuple[str, ...]:
    """Each publisher once, in their commonest spelling."""
    kept: list[str] = []
    for name, _ in Counter(names).most_common():
        if not any(likeness(spelling(name), spelling(other)) for other in kept):
            kept.append(name)
    return tuple(kept)


@contextmanager
def open_zines(folder: Folder) -> Iterator[Zines]:
    """The archive's zines, for as long as its catalogue is open."""
    with folder.catalogue() as catalogue:
        overrides = Overrides.of(folder.decisions.entries())
        files = FileNames(folder.decisions.documents().values() if overrides.imports else ())
        yield Zines(catalogue, overrides, files)


def all_zines(folder: Folder) -> list[Zine]:
    """Every zine that the archive holds or has heard of, by title."""
    with open_zines(folder) as zines:
        return zines.described(zines.every())


def all_wanted(folder: Folder, zine: str | None = None) -> list[Wanted]:
    """The wanted list, of every zine or of those that a title means."""
    with open_zines(folder) as zines:
        return zines.wanted_list(zines.matching(zine) if zine else zines.every())


def all_holdings(folder: Folder) -> list[Holdings]:
    """The holdings of each zine of which anything is held, as a file or on paper."""
    with open_zines(folder) as zines:
        holdings = map(zines.holdings, zines.every())
        return [each for each in holdings if each.issues or each.on_paper or each.unnumbered]
