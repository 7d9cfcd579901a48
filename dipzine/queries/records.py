"""The records that issues print: directories, openings, lists, ratings and articles."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from corpus.catalogue import Issue
from corpus.folder import Folder
from dipzine.queries.issues import all_issues, find_issue
from extract.records.kinds import Opening

T = TypeVar("T")


def printed_records(folder: Folder, kind: str, record: type[T], issue: str | None = None) -> list[T]:
    """The records of one kind from every issue, in shelf order, or from the issue that is named."""
    issues = [find_issue(folder, issue)] if issue else all_issues(folder)
    with folder.catalogue() as catalogue:
        return [fact for each in issues for fact in catalogue.facts.of(each.id, kind, record)]


def all_openings(folder: Folder) -> list[Opening]:
    """Every game opening, oldest first."""
    issues = {issue.id: issue for issue in all_issues(folder)}
    return dated_openings(printed_records(folder, "openings", Opening), issues)


def dated_openings(openings: Iterable[Opening], issues: Mapping[str, Issue]) -> list[Opening]:
    """Date each opening by its issue, oldest first. One with no zine or publisher is of the zine that prints it."""
    dated = []
    for opening in openings:
        issue = issues[opening.source.sha256]
        zine = opening.zine or (None if opening.name else issue.zine)
        dated.append(replace(opening, zine=zine, year=issue.year, month=issue.month))
    return sorted(dated, key=lambda opening: (opening.year or 9999, opening.month or 0))
