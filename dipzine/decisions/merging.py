"""The part of `Archive` that answers for the hobby's records, and takes the archivist's word on them."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Literal, TextIO, TypeVar

from corpus.catalogue import GameSummary, Issue
from corpus.decisions import Decision, Import, Marking, Merge, Split
from corpus.folder import Folder
from corpus.overrides import FileNames, Rulings
from dipzine.pipeline.inputs import readable
from dipzine.pipeline.results import NotFound, WrongUsage
from dipzine.queries.donations import ImportReport, Offer, compare, weigh_offer
from dipzine.queries.people import Career, People
from dipzine.queries.spreadsheets import read_sheet
from dipzine.queries.zines import Holdings, Shelves, Zine
from extract.records.kinds import Article, ListEntry, Opening, Press, Publisher, Rating, Unread, Winner
from extract.records.numbers import read_run
from link.missing import Wanted
from link.people import Join, Person, slug
from replay.history import Game
from replay.stats import Statistics

T = TypeVar("T")
Subject = Literal["person", "zine", "game"]
Status = Literal["never-published", "paper", "clear"]


class HobbyRecords(ABC):
    """No record holds a street address, telephone number or e-mail address."""

    _folder: Folder

    @abstractmethod
    def _follow_up(self) -> None:
        """Bring the replay and the index into line with the decisions."""

    @abstractmethod
    def issues(self) -> list[Issue]: ...

    @abstractmethod
    def issue(self, name: str) -> Issue: ...

    @abstractmethod
    def games(self) -> list[GameSummary]: ...

    @abstractmethod
    def game(self, name: str) -> Game: ...

    def people(self, query: str = "") -> list[Person]:
        """By surname: everyone, or those with a spelling that contains `query`."""
        with self._people() as people:
            return [p for p in people.everyone() if any(slug(query) in slug(name) for name in p.spellings)]

    def player(self, name: str) -> Career:
        """A person's dated career, by their id or any spelling of their name."""
        with self._people() as people:
            return people.career(name)

    def suggested_merges(self) -> list[Join]:
        """Pairs of people who may be one. `merge` or `split` settles a pair."""
        return [join for person in self.people() for join in person.suggestions if join.name < join.other]

    def stats(self) -> Statistics:
        with self._people() as people:
            return people.statistics()

    def zines(self) -> list[Zine]:
        """Every zine that the archive holds or has heard of, by title."""
        with self._shelves() as shelves:
            return shelves.zines(shelves.every())

    def zine(self, title: str) -> Zine:
        with self._shelves() as shelves:
            return shelves.zines([shelves.one(title)])[0]

    def wanted(self, *, zine: str | None = None) -> list[Wanted]:
        """What the archive lacks, and why each issue is believed to exist. Gaps in games come first."""
        with self._shelves() as shelves:
            return shelves.wanted_list(shelves.matching(zine) if zine else shelves.every())

    def offer(self, path: str | os.PathLike[str]) -> Offer:
        """Which of the issues in a donor's typed list, CSV or XLSX file the archive needs."""
        with self._shelves() as shelves:
            return weigh_offer(read_sheet(Path(path)), shelves)

    def holdings(self) -> list[Holdings]:
        with self._shelves() as shelves:
            return [h for h in map(shelves.holdings, shelves.every()) if h.issues or h.on_paper or h.unnumbered]

    def publishers(self) -> list[Publisher]:
        """The entries of every survey and directory."""
        return self._records("publishers", Publisher)

    def openings(self) -> list[Opening]:
        """Oldest first. One that names no zine or publisher is of the zine that prints it."""
        issues = {issue.id: issue for issue in self.issues()}
        dated = []
        for opening in self._records("openings", Opening):
            issue = issues[opening.source.sha256]
            zine = opening.zine or (None if opening.name else issue.zine)
            dated.append(replace(opening, zine=zine, year=issue.year, month=issue.month))
        return sorted(dated, key=lambda opening: (opening.year or 9999, opening.month or 0))

    def lists(self) -> list[ListEntry]:
        """The entries of printed wanted and holdings lists."""
        return self._records("lists", ListEntry)

    def ratings(self) -> list[Rating]:
        return self._records("ratings", Rating)

    def winners(self) -> list[Winner]:
        return self._records("winners", Winner)

    def articles(self, *, issue: str | None = None) -> list[Article]:
        return self._records("articles", Article, issue)

    def press(self, issue: str) -> list[Press]:
        """The stretches of an issue's text that are the players' fiction."""
        return self._records("press", Press, issue)

    def unread(self) -> list[Unread]:
        """Entries of lists that could not be read, as text."""
        return self._records("unread", Unread)

    def export_records(self, stream: TextIO, records: str) -> None:
        """Write one kind of record, named as in the JSON export, as CSV that is safe to open in a spreadsheet."""
        from dipzine.exports.records import write_csv

        write_csv(stream, self, records)

    def merge(self, what: Subject, name: str, other: str) -> None:
        """Make two people, zines or games one, known by the first name."""
        one, two = self._named(what, name), self._named(what, other)
        rulings = self._rulings()
        if one == two and one not in dict(rulings.split_off(what)):
            raise WrongUsage(f"'{name}' and '{other}' are already one {what}.")
        self._decide(Merge(what, one, two))

    def split(self, what: Subject, name: str, other: str | None = None, *, issue: str | None = None) -> None:
        """Keep two names apart; or say that in one `issue` the name is of another person, zine or game.

        A zine's issue that is split off takes the title `other`.
        """
        if bool(other) == bool(issue) and not (what == "zine" and issue):
            raise WrongUsage("Give either a second name to keep apart, or the issue in which the name is another's.")
        if what == "zine" and not other:
            raise WrongUsage("Give the title of the other zine too.")
        known = self._named(what, name)
        document = self.issue(issue).id if issue else None
        if what == "person":
            known = self._printed(name, document)
            other = other and self._printed(other, None)
        if other and not issue and slug(other) == slug(name):
            raise WrongUsage("Give two different names.")
        if what == "game" and other and not any({known, other} <= {*pair} for pair in self._rulings().merged(what)):
            raise WrongUsage(f"You have not merged {known} and {other}. To part a game's issues, give the issue.")
        self._decide(Split(what, name if what == "zine" else known, other, document))

    def mark(self, zine: str, issues: str, status: Status) -> None:
        """Mark a run such as `3, 7-9` as never published, or as held on paper only; or clear the mark."""
        run = read_run(issues)
        if status not in ("never-published", "paper", "clear"):
            raise WrongUsage(f"There is no mark '{status}'. Choose from never-published, paper and clear.")
        if not run or not run.issues or run.open_from:
            raise WrongUsage(f"'{issues}' is not a run of issues. Write it as '3, 7-9' or 'II.4'.")
        self._decide(Marking(self._named("zine", zine), run.issues, status))

    def import_holdings(self, path: str | os.PathLike[str]) -> ImportReport:
        """Take the archivist's own CSV or XLSX catalogue over our guesses. It replaces any of the same file name."""
        sheet = read_sheet(Path(path))
        report = compare(sheet, FileNames(self._folder.decisions.documents().values()), self.issues())
        self._decide(Import(readable(Path(path).name), tuple(sheet.rows)))
        return report

    def _named(self, what: str, name: str) -> str:
        if what == "person":
            return self.player(name).person.name
        if what == "game":
            return self.game(name).id
        if what != "zine":
            raise WrongUsage(f"Cannot merge or split a '{what}'. Choose from person, zine and game.")
        with self._shelves() as shelves:
            return shelves.one(name)

    def _printed(self, name: str, document: str | None) -> str:
        """The spelling that was asked for, as against the one that its person is listed under."""
        with self._people() as people:
            linked = people.find(name)
        printed = [seen.name for seen in linked.sightings if document in (None, seen.source.sha256)]
        if not printed:
            raise NotFound(f"That issue does not name {linked.person.name}.")
        return next(
            (each for each in printed if slug(each) == slug(name)), printed[0] if document else linked.person.name
        )

    def _decide(self, decision: Decision) -> None:
        self._folder.check()
        self._folder.decisions.append(decision)
        self._follow_up()

    def _rulings(self) -> Rulings:
        return Rulings.of(self._folder.decisions.entries())

    def _records(self, kind: str, record: type[T], issue: str | None = None) -> list[T]:
        issues = [self.issue(issue)] if issue else self.issues()
        with self._folder.catalogue() as catalogue:
            return [fact for each in issues for fact in catalogue.facts.of(each.id, kind, record)]

    @contextmanager
    def _people(self) -> Iterator[People]:
        with self._folder.catalogue() as catalogue:
            yield People(catalogue, self._rulings())

    @contextmanager
    def _shelves(self) -> Iterator[Shelves]:
        with self._folder.catalogue() as catalogue:
            rulings = self._rulings()
            files = FileNames(self._folder.decisions.documents().values() if rulings.imports else ())
            yield Shelves(catalogue, rulings, files)
