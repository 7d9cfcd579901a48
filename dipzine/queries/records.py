"""The records that issues print: directories, openings, polls, lists, ratings and articles."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from corpus.catalogue import Issue
from corpus.facts import Facts
from corpus.folder import Folder
from corpus.overrides import Overrides
from dipzine.queries.doubts import believed
from dipzine.queries.issues import all_issues, find_issue
from extract.records.kinds import Doubtable, ListEntry, Opening, Placing, Publisher
from extract.source import IssueRef
from link.repeats import openings_once, placings_once, publishers_once

T = TypeVar("T")
D = TypeVar("D", bound=Doubtable)


def printed_records(folder: Folder, kind: str, record: type[T], issue: str | None = None) -> list[T]:
    """The records of one kind from every issue, in shelf order, or from the issue that is named."""
    issues = [find_issue(folder, issue)] if issue else all_issues(folder)
    with folder.catalogue() as catalogue:
        return [fact for each in issues for fact in catalogue.facts.of(each.id, kind, record)]


@dataclass(frozen=True, slots=True)
class Registers:
    """The records that are believed, each repeated notice once. `issues` are in shelf order, by their ids."""

    facts: Facts
    issues: Mapping[str, IssueRef]
    overrides: Overrides

    @classmethod
    def of(cls, facts: Facts, issues: Iterable[Issue], overrides: Overrides) -> "Registers":
        return cls(facts, {issue.id: issue.ref for issue in issues}, overrides)

    def read(self, kind: str, record: type[D]) -> list[D]:
        """Every printing, in shelf order."""
        places = {id: place for place, id in enumerate(self.issues)}
        records = (each for each in believed(self.facts, kind, record, self.overrides) if each.source.sha256 in places)
        return sorted(records, key=lambda each: (places[each.source.sha256], each.source.page, each.source.offset))

    def publishers(self) -> list[Publisher]:
        return publishers_once(self.read("publishers", Publisher), self.issues)

    def lists(self) -> list[ListEntry]:
        return self.read("lists", ListEntry)

    def polls(self) -> list[Placing]:
        return placings_once(self.read("polls", Placing), self.issues)

    def openings(self) -> list[Opening]:
        """Each dated by its issue, oldest first. One with no zine or publisher is of the zine that prints it."""
        dated = []
        for opening in openings_once(self.read("openings", Opening), self.issues):
            issue = self.issues[opening.source.sha256]
            zine = opening.zine or (None if opening.name else issue.zine)
            dated.append(replace(opening, zine=zine, year=issue.year, month=issue.month))
        return sorted(dated, key=lambda opening: (opening.year or 9999, opening.month or 0))


@contextmanager
def open_registers(folder: Folder) -> Iterator[Registers]:
    issues = all_issues(folder)
    with folder.catalogue() as catalogue:
        yield Registers.of(catalogue.facts, issues, Overrides.of(folder.decisions.entries()))
