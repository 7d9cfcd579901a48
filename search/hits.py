"""From the places that an engine finds to what a reader is shown: hits, or every occurrence."""

from collections.abc import Iterator
from functools import lru_cache

from corpus.catalogue import Catalogue, Issue
from extract.source import Source
from search.conditions import Condition
from search.passages import Place
from search.results import Hit, Occurrence
from search.snippets import Matched


class Shower:
    """Reads passages from the catalogue. One that has changed since it was indexed gives nothing.

    `exact` and `tolerant` say what to mark. With `mask` addresses are hidden, and without `press` so is the press.
    """

    def __init__(self, catalogue: Catalogue, exact: Condition, tolerant: Condition, *, mask: bool, press: bool) -> None:
        self._catalogue, self._exact, self._tolerant = catalogue, exact, tolerant
        self._mask, self._press = mask, press
        self._page = lru_cache(maxsize=32)(self._read_page)

    def hit(self, place: Place, *, exact: bool, printings: int | None, in_issue: int) -> Hit | None:
        if not (found := self._matched(place)):
            return None
        issue, matched = found
        excerpts, best = matched.excerpts()
        return Hit(
            source=self._source(issue, place, best.line),
            zine=issue.zine,
            number=issue.number,
            year=issue.year,
            snippet=best.text,
            marks=best.marks,
            words=tuple(sorted({term for match in matched.matches for term in match.terms})),
            exact=exact,
            section=self._heading(place),
            excerpts=tuple(excerpts),
            phrases=tuple(sorted({" ".join(match.terms) for match in matched.matches})),
            printings=printings,
            in_issue=in_issue,
        )

    def occurrences(self, place: Place, *, repeated: bool) -> Iterator[Occurrence]:
        """Each match in a passage, or its first words if only a filter found it."""
        if not (found := self._matched(place)):
            return
        issue, matched = found
        about = issue.zine, issue.number, issue.year, issue.month, self._heading(place)
        for match in matched.matches:
            source = self._source(issue, place, matched.place_of(match.start)[0])
            yield Occurrence(source, *about, *matched.in_context(match), match.exact, repeated)
        if not matched.matches:
            _, opening = matched.excerpts()
            source = self._source(issue, place, opening.line)
            yield Occurrence(source, *about, "", "", opening.text, True, repeated)

    def _matched(self, place: Place) -> tuple[Issue, Matched] | None:
        issue, page = self._page(place.document, place.page)
        text = place.text(page, mask=self._mask, press=self._press)
        if not issue or text is None:
            return None
        return issue, Matched(text, place.line, place.column(page), self._exact, self._tolerant)

    def _heading(self, place: Place) -> str | None:
        return place.public_heading if self._mask else place.heading

    def _source(self, issue: Issue, place: Place, line: int) -> Source:
        _, page = self._page(place.document, place.page)
        offset = place.start - place.column(page)
        for _ in range(line - place.line):
            offset = page.index("\n", offset) + 1
        return Source(issue.file, issue.id, place.page, line, offset)

    def _read_page(self, document: str, number: int) -> tuple[Issue | None, str]:
        held = self._catalogue.versioned_issues([document]).get(document)
        return held.issue if held else None, "".join(page.text for page in self._catalogue.pages(document, number))
