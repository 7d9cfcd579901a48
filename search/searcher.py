"""One search, from its query to its hits, facets and suggestions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from corpus.catalogue import Catalogue
from extract.contacts import mask_contacts
from extract.records.kinds import Press
from extract.source import Source
from search.conditions import Condition, Either, Every, Label, Phrase, label, sought
from search.contents import view_name, without_press
from search.engine import Engine
from search.ledger import Ledger
from search.queries import MOST_CHARACTERS, parse
from search.results import Facets, FacetValue, Hit, SearchResults
from search.snippets import snippet
from search.spelling import Speller
from search.store import open_index
from search.words import spans

MOST_HITS = 1000
_MOST_VALUES = {"zine": 30, "year": 200, "game": 12, "kind": 20}
_MOST_PEOPLE = 8
_MOST_BREADTH = 1_000_000  # Facets go through the matches many times over.
_masked = lru_cache(maxsize=256)(mask_contacts)


@dataclass(frozen=True, slots=True)
class Named:
    """A person, and the labels of the pages that name them."""

    id: str
    name: str
    spellings: tuple[str, ...]
    pages: Label


@dataclass(frozen=True, slots=True)
class Request:
    """A page must meet all of `filters` and none of `hidden`. `order` is one of the engines', or None for relevance.

    `marked` phrases are marked in snippets, though not sought. Facets are counted if there is a `who`, which gives
    the person that a printed name belongs to.
    """

    text: str
    filters: tuple[Condition, ...]
    hidden: tuple[Label, ...]
    marked: tuple[Phrase, ...]
    press: bool
    exact: bool
    order: str | None
    limit: int
    offset: int
    mask: bool
    who: Callable[[str], Named | None] | None


def find(index: Path, catalogue: Catalogue, request: Request) -> SearchResults:
    parsed = parse(request.text)
    if parsed.condition is None and not request.filters:
        return SearchResults(0, (), help=parsed.help)
    with open_index(index) as (engine, ledger):
        search = _Search(engine, ledger, request, parsed.condition)
        total, pages = search.pages()
        facets = search.facets(request.who) if request.who and total else Facets()
        suggestions = tuple(search.suggestions()) if parsed.condition else ()
    notes = [parsed.help, *search.notes]
    hits = tuple(search.hits(catalogue, pages))
    return SearchResults(total, hits, facets, suggestions, " ".join(filter(None, notes)) or None)


class _Search:
    def __init__(self, engine: Engine, ledger: Ledger, request: Request, typed: Condition | None) -> None:
        self._engine, self._request, self._typed = engine, request, typed
        self._speller = Speller(engine, ledger, label("view", view_name(press=True, masked=request.mask)))
        self._exact = self._speller.exact(self._filtered(typed))
        self._loose = self._exact if request.exact else self._speller.tolerant(self._filtered(typed))
        too_wide = sorted(self._speller.too_wide)
        self.notes = [f"{pattern} fits too many words: only the commonest were used." for pattern in too_wide]

    def _filtered(self, typed: Condition | None) -> Condition:
        view = label("view", view_name(press=self._request.press, masked=self._request.mask))
        return Every((*([typed] if typed else []), *self._request.filters, view), self._request.hidden)

    def pages(self) -> tuple[int, dict[str, bool]]:
        """How many there are, and the ones asked for, each with whether it has the very words."""
        engine, start = self._engine, self._request.offset
        end = start + min(self._request.limit, MOST_HITS)
        order = self._request.order or (None if any(sought(self._exact)) else "zine")
        if self._loose == self._exact:
            found = engine.find(self._exact, order, start, end)
            return found.total, dict.fromkeys(found.pages, True)
        if order:
            found = engine.find(self._loose, order, start, end)
            sure = engine.find(Every((label("page", *found.pages), self._exact)), order, 0, end - start).pages
            return found.total, {page: page in sure for page in found.pages}
        found = engine.find(self._exact, None, start, end)
        if found.total >= end:
            return engine.count(self._loose), dict.fromkeys(found.pages, True)
        near = engine.find(Every((self._loose,), (self._exact,)), None, max(0, start - found.total), end - found.total)
        return found.total + near.total, dict.fromkeys(found.pages, True) | dict.fromkeys(near.pages, False)

    def hits(self, catalogue: Catalogue, pages: dict[str, bool]) -> Iterator[Hit]:
        held = catalogue.versioned_issues({page.rpartition(":")[0] for page in pages})
        exact = self._exact if any(sought(self._exact)) else Either(self._request.marked)
        loose = Either((self._loose, *self._request.marked))
        for key, is_exact in pages.items():
            id, _, number = key.rpartition(":")
            press = [] if self._request.press else catalogue.facts.of(id, "press", Press)
            for page in catalogue.pages(id, int(number)) if id in held else ():
                text = without_press(_masked(page.text) if self._request.mask else page.text, page.number, press)
                shown, issue = snippet(text, exact, loose), held[id].issue
                line_start = sum(len(line) + 1 for line in page.text.split("\n")[: shown.line - 1])
                source = Source(issue.file, id, page.number, shown.line, line_start)
                yield Hit(source, issue.zine, issue.number, issue.year, shown.text, shown.marks, shown.words, is_exact)

    def facets(self, who: Callable[[str], Named | None]) -> Facets:
        def values(field: str) -> tuple[FacetValue, ...]:
            counts = self._engine.tally(self._loose, field, _MOST_VALUES[field])
            return _commonest_first([FacetValue(value, value, count) for value, count in counts.items()])

        if self._speller.breadth(self._loose) > _MOST_BREADTH:
            self.notes.append("The query has too many common words for its pages to be counted in facets.")
            return Facets()
        facets = Facets(**{field: values(field) for field in _MOST_VALUES})
        names = self._engine.tally(self._loose, "player", _MOST_PEOPLE + 4)
        people = [
            FacetValue(named.id, named.name, self._engine.count(Every((self._loose, named.pages))))
            for named in set(filter(None, map(who, names)))
        ]
        years = tuple(sorted(facets.year, key=lambda year: year.value))
        return replace(facets, year=years, player=_commonest_first(people)[:_MOST_PEOPLE])

    def suggestions(self) -> Iterator[str]:
        """The query with its rare words respelt, if that finds the very words on a page that the reader may see."""
        typed = {term for each in sought(self._typed or Every(())) for word in each.words for term in word}
        choices = {term: others for term in sorted(typed)[:8] if (others := self._speller.respellings(term))}
        offered = 0
        for rank in range(max(map(len, choices.values()), default=0)):
            chosen = {term: others[min(rank, len(others) - 1)] for term, others in choices.items()}
            text = _replaced(self._request.text[:MOST_CHARACTERS], chosen)
            condition = parse(text).condition
            # Under an OR, the other words could find pages for a word that only hidden pages have.
            words = [parse(other).condition for other in chosen.values()]
            if all(self._engine.count(self._speller.exact(self._filtered(each))) for each in (*words, condition)):
                yield text
                if (offered := offered + 1) == 3:
                    return


def _commonest_first(values: list[FacetValue]) -> tuple[FacetValue, ...]:
    return tuple(sorted(values, key=lambda each: (-each.count, each.label, each.value)))


def _replaced(text: str, words: dict[str, str]) -> str:
    for term, start, end in reversed(list(spans(text))):
        if term in words:
            text = text[:start] + (words[term].title() if text[start].isupper() else words[term]) + text[end:]
    return text
