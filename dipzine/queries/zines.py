"""Zines: what the archive holds of each, what is printed about it, and what is wanted."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from corpus.catalogue import Catalogue, Issue
from corpus.folder import Folder
from corpus.overrides import FileNames, Overrides
from dipzine.errors import NotFound, WrongUsage
from dipzine.queries.issues import in_shelf_order
from dipzine.queries.lookup import with_words_of
from dipzine.queries.marks import ALL, CLEAR, ELSEWHERE, NEVER, PAPER, WANTED, Marks
from dipzine.queries.records import Registers
from extract.mastheads.titles import as_title, title_key
from extract.records.kinds import Citation, Naming, Opening, Placing, Publisher, Renaming, Sighting
from extract.records.numbers import as_run, in_order
from extract.records.places import country_code
from link.bibliography import Dated, Editor, Life, Status, lives, overlaps
from link.missing import Break, Claim, Reason, Wanted, covered, wanted_of
from link.printed import Printed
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
    """`entries` are what surveys and directories print about it. `files` are the issues held, in order.

    `first_issue` and `last_issue` are the lowest and the highest that are held or named. `status` is the latest word
    on whether it is still published, and is of `status_year`. `elsewhere` are the issues that `other_archives` hold.
    """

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
    editors: tuple[Editor, ...] = ()
    first_issue: str | None = None
    last_issue: str | None = None
    status: Status | None = None
    status_year: int | None = None
    countries: tuple[str, ...] = ()
    former_titles: tuple[str, ...] = ()
    abbreviations: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()
    subzines: tuple[str, ...] = ()
    placings: tuple[Placing, ...] = ()
    elsewhere: tuple[str, ...] = ()
    other_archives: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Scope:
    """The zines that a wanted list is limited to: those of some years, of some countries, or that are partly held."""

    years: tuple[int, int] | None = None
    countries: frozenset[str] = frozenset()
    held: bool = False

    @classmethod
    def of(cls, years: str | None, countries: Iterable[str], held: bool) -> "Scope":
        """From `1975` or `1970-1979`, and from the countries' names or codes."""
        span = re.fullmatch(r"\s*(\d{4})(?:\s*[-–]\s*(\d{4}))?\s*", years or "")
        if years and (not span or span[1] > (span[2] or span[1])):
            raise WrongUsage(f"'{years}' is not a year or a span of years. Write it as 1975 or 1970-1979.")
        codes = {name: country_code(name) for name in countries}
        if unknown := [name for name, code in codes.items() if not code]:
            raise WrongUsage(f"'{unknown[0]}' is not a country that dipzine knows. Give a name, or a code such as GB.")
        first_and_last = (int(span[1]), int(span[2] or span[1])) if span else None
        return cls(first_and_last, frozenset(filter(None, codes.values())), held)


class Zines:
    """Gathers what is held and printed of each zine. `files` tells which rows of an imported catalogue are files."""

    def __init__(self, catalogue: Catalogue, overrides: Overrides, files: FileNames) -> None:
        self._facts, self._overrides = catalogue.facts, overrides
        self._issues = {issue.id: issue for issue in in_shelf_order(catalogue.issues())}
        self._printed = _printed(Registers.of(self._facts, self._issues.values(), overrides))
        numbers: dict[str, set[str]] = defaultdict(set)
        for issue in self._issues.values():
            if issue.zine:
                numbers[issue.zine].update([issue.number] if issue.number else [])
        self._renamed = [(each.zine, each.former) for each in self._facts.read("renamings", Renaming)]
        self.titles = Titles(numbers, self._named(), self._renamed, overrides.merged("zine"), overrides.apart("zine"))
        self._held: dict[str, list[Issue]] = defaultdict(list)
        for issue in self._issues.values():
            if issue.zine:
                self._held[self.titles.of(issue.zine)].append(issue)
        self._marks: dict[str, Marks] = defaultdict(Marks)
        self._boxes: dict[str, set[str]] = defaultdict(set)
        self._read_marks(files)
        self._claims: dict[str, list[Claim]] = defaultdict(list)
        for zine, claim in self._printed.claims(self.titles):
            self._claims[zine].append(claim)
        self._breaks: dict[str, list[Break]] = defaultdict(list)
        for gap in self._facts.read("breaks", Break):
            self._breaks[self.titles.of(gap.zine)].append(gap)

    def _named(self) -> Iterator[tuple[str, str | None]]:
        yield from self._printed.named()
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
                self._marks[zine].add(row.issues, PAPER)
        for marking in self._overrides.markings:
            self._marks[self.titles.of(marking.zine)].add(marking.issues, marking.status, marking.archive)

    def every(self) -> list[str]:
        """Every title that is held, named or marked, in order, but for those that the archivist says are false."""
        false = {self.titles.of(each.name) for each in self._overrides.hidden("zine")}
        return sorted(
            {*self._held, *({*self._claims, *self._marks} - false)}, key=lambda title: (title_key(title), title)
        )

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
        return self._marks.get(zine, Marks()).marked(status)

    def holdings(self, zine: str) -> Holdings:
        held = self._held.get(zine, [])
        numbers = {label for issue in held if issue.number for label in covered(issue.number)}
        paper = {label for number in self.marked(zine, "paper") for label in covered(number)} - numbers
        unnumbered = sum(not issue.number for issue in held)
        return Holdings(
            zine, tuple(in_order(numbers)), tuple(in_order(paper)), unnumbered, tuple(sorted(self._boxes.get(zine, ())))
        )

    def wanted(self, zine: str) -> Wanted | None:
        marks = self._marks.get(zine, Marks())
        asked = marks.marked(WANTED)
        by_hand = [Claim(tuple(in_order(asked)), "entered by hand")] if asked or marks.whole == WANTED else []
        held = [issue.ref for issue in self._held.get(zine, [])]
        claims, breaks = [*by_hand, *self._claims.get(zine, [])], self._breaks.get(zine, [])
        never = marks.marked(NEVER, ELSEWHERE)
        if marks.whole in (NEVER, PAPER, ELSEWHERE):
            # Only the issues that were marked again since are still wanted.
            every = wanted_of(zine, held, claims, breaks)
            never = set(every.issues if every else ()) - marks.marked(WANTED, CLEAR)
            claims = [claim for claim in claims if claim.issues and not claim.open_from]
        elif asked and not held and len(claims) == 1:
            # To ask for one issue by hand is not to ask for those before it.
            reasons = (Reason(as_run(asked), by_hand[0].why),)
            return Wanted(zine, tuple(in_order(asked)), reasons=reasons)
        return wanted_of(zine, held, claims, breaks, marks.marked(PAPER), never)

    def wanted_list(self, zines: list[str], scope: Scope | None = None) -> list[Wanted]:
        """The zines' wanted issues: first those that would close gaps in games, then zines of which some are held."""
        chosen = (zine for zine in zines if not scope or self._is_within(zine, scope))
        found = [wanted for zine in chosen if (wanted := self.wanted(zine))]
        return sorted(found, key=lambda wanted: (-len({g for r in wanted.reasons for g in r.games}), wanted.all))

    def _is_within(self, zine: str, scope: Scope) -> bool:
        """A zine with no years of its own goes by those of the issues that name it."""
        life = self._lives[zine]
        years = life.years or {claim.year for claim in self._claims.get(zine, ()) if claim.year}
        return (
            (not scope.years or overlaps(years, scope.years))
            and (not scope.countries or not scope.countries.isdisjoint(life.countries))
            and (not scope.held or bool(self._held.get(zine) or self.marked(zine, PAPER)))
        )

    @cached_property
    def _lives(self) -> defaultdict[str, Life]:
        found = lives(self._printed, self.titles)
        for zine, issues in self._held.items():
            for issue in issues:
                found[zine].appeared(issue.year)
        for seen in self._facts.read("editors", Sighting):
            if (held := self._issues.get(seen.source.sha256)) and held.zine:
                life = found[self.titles.of(held.zine)]
                life.edited.append(Dated(seen.name, held.year))
                life.countries.update([seen.country] if seen.country else [])
        return found

    def described(self, titles: list[str]) -> list[Zine]:
        """The full record of each of these zines."""
        others = self.titles.others()
        return [self._described(title, tuple(others.get(title, ()))) for title in titles]

    def _described(self, title: str, other_titles: tuple[str, ...]) -> Zine:
        life, holdings, marks = self._lives[title], self.holdings(title), self._marks.get(title, Marks())
        wanted, (status, status_year) = self.wanted(title), life.status
        named = {label for claim in self._claims.get(title, ()) for label in claim.issues}
        known = in_order({*holdings.issues, *holdings.on_paper, *named.intersection(wanted.issues if wanted else ())})
        return Zine(
            title=title,
            other_titles=other_titles,
            publishers=tuple(editor.name for editor in life.editors),
            first_year=min(life.years, default=None),
            last_year=max(life.years, default=None),
            holdings=holdings,
            never_published=(ALL,) if marks.whole == NEVER else tuple(in_order(marks.marked(NEVER))),
            wanted=wanted,
            files=tuple(self._held.get(title, [])),
            entries=tuple(life.entries),
            editors=life.editors,
            first_issue=known[0] if known else None,
            last_issue=known[-1] if known else None,
            status=status,
            status_year=status_year,
            countries=tuple(sorted(life.countries)),
            former_titles=tuple(sorted({as_title(old) for new, old in self._renamed if self.titles.of(new) == title})),
            abbreviations=tuple(sorted(life.abbreviations)),
            hosts=tuple(sorted(life.hosts)),
            subzines=tuple(sorted(life.subzines)),
            placings=tuple(life.placings),
            elsewhere=(ALL,) if marks.whole == ELSEWHERE else tuple(in_order(marks.marked(ELSEWHERE))),
            other_archives=tuple(sorted(marks.archives)),
        )


def _printed(registers: Registers) -> Printed:
    return Printed(
        registers.issues,
        registers.publishers(),
        registers.lists(),
        registers.facts.read("citations", Citation),
        registers.read("openings", Opening),
        registers.read("namings", Naming),
        registers.polls(),
    )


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


def all_wanted(folder: Folder, zine: str | None = None, scope: Scope | None = None) -> list[Wanted]:
    """The wanted list, of every zine or of those that a title means."""
    with open_zines(folder) as zines:
        return zines.wanted_list(zines.matching(zine) if zine else zines.every(), scope)


def all_holdings(folder: Folder) -> list[Holdings]:
    """The holdings of each zine of which anything is held, as a file or on paper."""
    with open_zines(folder) as zines:
        holdings = map(zines.holdings, zines.every())
        return [each for each in holdings if each.issues or each.on_paper or each.unnumbered]
