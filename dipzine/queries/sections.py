"""What each stretch of an issue is, and whether its zine repeats it."""

from collections import defaultdict
from collections.abc import Iterable

from corpus.catalogue import Issue
from corpus.facts import Facts
from corpus.folder import Folder
from dipzine.queries.issues import find_issue
from extract.records.kinds import Paragraphs, Section
from link.notices import standing_digests, with_notices


class Sections:
    """The sections of an archive's issues. A zine's notices are worked out once, when it is first asked about."""

    def __init__(self, facts: Facts, issues: Iterable[Issue]) -> None:
        self._facts = facts
        self._runs: dict[str | None, list[str]] = defaultdict(list)
        for issue in issues:
            if issue.zine and not issue.copy_of:
                self._runs[issue.zine].append(issue.id)
        self._standing: dict[str | None, frozenset[int]] = {}

    def of(self, issue: Issue) -> list[Section]:
        """In order of page and line."""
        if issue.zine not in self._standing:
            self._standing[issue.zine] = standing_digests(map(self._paragraphs, self._runs[issue.zine]))
        sections = self._facts.of(issue.id, "sections", Section)
        return with_notices(sections, self._paragraphs(issue.id), self._standing[issue.zine])

    def _paragraphs(self, id: str) -> list[Paragraphs]:
        return self._facts.of(id, "paragraphs", Paragraphs)


def sections_of(folder: Folder, issue: str) -> list[Section]:
    found = find_issue(folder, issue)
    with folder.catalogue() as catalogue:
        return Sections(catalogue.facts, catalogue.issues()).of(found)
