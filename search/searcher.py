"""One search, from its query to its hits, facets and suggestions."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from corpus.catalogue import Catalogue
from search.conditions import Condition, Either, Every, Label, Phrase, label, sought
from search.engine import MASKED, PRESS, Engine
from search.hits import Shower
from search.ledger import Ledger
from search.passages import Place
from search.queries import MOST_CHARACTERS, parse
from search.results import Facets, FacetValue, Hit, Occurrence, SearchResults
from search.spelling import Speller
from search.store import open_index
from search.words import spans

MOST_HITS = 1000
_MOST_VALUES = {"zine": 30, "year": 200, "game": 12, "kind": 20}
_MOST_PEOPLE = 8
_MOST_BREADTH = 2_000_000  # Facets go through the matches many times over.
_REPEATED = label("repeated", "yes")


@dataclass(frozen=True, slots=True)
class Named:
    """A person, and the labels of the passages that name them."""

    id: str
    name: str
    spellings: tuple[str, ...]
    passages: Label


@dataclass(frozen=True, slots=True)
class Request:
    """A passage must meet all of `filters` and none of `hidden`. `order` is one of the engines', or None for relevance.

    `marked` phrases are marked in snippets, though not sought. With `repeats`, each printing of a notice is a hit.
    """

    text: str
    filters: tuple[Condition, ...]
    hidden: tuple[Label, ...]
    marked: tuple[Phrase, ...]
    press: bool
    exact: bool
    order: str | None
    repeats: bool
    mask: bool

    @property
    def unseen(self) -> int:
        return MASKED * self.mask | PRESS * (not self.press)


Who = Callable[[str], Named | None]


def find(
    index: Path, catalogue: Catalogue, request: Request, limit: int, offset: int, who: Who | None
) -> SearchResults:
    """Facets are counted if there is a `who`, which gives the person that a printed name belongs to."""
    parsed = parse(request.text)
    if parsed.condition is None and not request.filters:
        return SearchResults(0, (), help=parsed.help)
    with open_index(index, request.unseen) as (engine, ledger):
        search = _Search(engine, ledger, request, parsed.condition)
        total, printed = search.totals()
        places = list(islice(search.places(), offset, offset + min(limit, MOST_HITS))) if offset < total else []
        printings, in_issue = search.counts([place for place, _ in places])
        facets = search.facets(who) if who and total else Facets()
        suggestions = tuple(search.suggestions()) if parsed.condition else ()
    shower = search.shower(catalogue)
    hits: list[Hit | None] = [
        shower.hit(place, exact=exact, printings=printings.get(place.notice or ""), in_issue=in_issue[place.document])
        for place, exact in places
    ]
    notes = " ".join(filter(None, [parsed.help, *search.notes])) or None
    return SearchResults(total, tuple(filter(None, hits)), facets, suggestions, notes, repeats=printed - total)


def occurrences(index: Path, catalogue: Catalogue, request: Request, most_passages: int | None) -> Iterator[Occurrence]:
    """Every match in every passage that is found."""
    condition = parse(request.text).condition
    if condition is None and not request.filters:
        return
    with open_index(index, request.unseen) as (engine, ledger):
        search = _Search(engine, ledger, request, condition)
        places = [place for place, _ in islice(search.places(), most_passages)]
    shower = search.shower(catalogue)
    printings = Counter(place.notice for place in places if place.notice)
    for place in places:
        yield from shower.occurrences(place, repeated=printings[place.notice or ""] > 1)


class _Search:
    def __init__(self, engine: Engine, ledger: Ledger, request: Request, typed: Condition | None) -> None:
        self._engine, self._request, self._typed = engine, request, typed
        self._once = not request.repeats
        self._speller = Speller(engine, ledger)
        self._exact = self._speller.exact(self._filtered(typed))
        self._loose = self._exact if request.exact else self._speller.tolerant(self._filtered(typed))
        too_wide = sorted(self._speller.too_wide)
        self.notes = [f"{pattern} fits too many words: only the commonest were used." for pattern in too_wide]

    def _filtered(self, typed: Condition | None) -> Condition:
        return Every((*([typed] if typed else []), *self._request.filters), self._request.hidden)

    def totals(self) -> tuple[int, int]:
        """How many hits there are, and how many with every printing of a notice."""
        return self._engine.count(self._loose, once=self._once), self._engine.count(self._loose)

    def places(self) -> Iterator[tuple[Place, bool]]:
        """The passages in order, each with whether it has the very words."""
        shown: set[str] = set()
        for condition, order, is_exact in self._tiers():
            for place in self._engine.find(condition, order):
                if place.notice not in shown:
                    yield place, is_exact
                if place.notice and self._once:
                    shown.add(place.notice)

    def _tiers(self) -> Iterator[tuple[Condition, str | None, bool]]:
        """Exact hits, and then near ones. By relevance, each kind ends with the notices, as they were first printed."""
        near = [] if self._loose == self._exact else [Every((self._loose,), (self._exact,))]
        for condition in (self._exact, *near):
            is_exact = condition is self._exact
            if self._request.order:
                yield condition, self._request.order, is_exact
            else:
                yield Every((condition,), (_REPEATED,)), None if any(sought(condition)) else "zine", is_exact
                yield Every((condition, _REPEATED)), "oldest", is_exact

    def counts(self, places: list[Place]) -> tuple[dict[str, int], dict[str, int]]:
        """For these passages' notices and for their issues, how many passages match."""

        def counted(field: str, values: set[str]) -> dict[str, int]:
            among = Every((self._loose, label(field, *values)))
            return dict(self._engine.tally(among, field, len(values))) if values else {}

        notices = {place.notice for place in places if place.notice}
        return counted("notice", notices), counted("document", {place.document for place in places})

    def shower(self, catalogue: Catalogue) -> Shower:
        request = self._request
        exact, tolerant = (Either((condition, *request.marked)) for condition in (self._exact, self._loose))
        own_words = self._exact if any(sought(self._exact)) else exact
        return Shower(catalogue, own_words, tolerant, mask=request.mask, press=request.press)

    def facets(self, who: Who) -> Facets:
        def values(field: str) -> tuple[FacetValue, ...]:
            counts = self._engine.tally(self._loose, field, _MOST_VALUES[field], once=self._once)
            return _commonest_first([FacetValue(value, value, count) for value, count in counts.items()])

        if self._speller.breadth(self._loose) > _MOST_BREADTH:
            self.notes.append("The query has too many common words for its hits to be counted in facets.")
            return Facets()
        facets = Facets(**{field: values(field) for field in _MOST_VALUES})
        names = self._engine.tally(self._loose, "player", _MOST_PEOPLE + 4, once=self._once)
        people = [
            FacetValue(named.id, named.name, self._engine.count(Every((self._loose, named.passages)), once=self._once))
            for named in set(filter(None, map(who, names)))
        ]
        years = tuple(sorted(facets.year, key=lambda year: year.value))
        return replace(facets, year=years, player=_commonest_first(people)[:_MOST_PEOPLE])

    def suggestions(self) -> Iterator[str]:
        """The query with its rare words respelt, if that finds the very words in a passage that the reader may see."""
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
