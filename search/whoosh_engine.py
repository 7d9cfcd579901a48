"""The default engine."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from whoosh import analysis, fields, index, query

from search.engine import Clause, IndexedPage, Matches, Phrase, Selection


class WhooshEngine:
    def __init__(self, folder: Path, *, create: bool = False) -> None:
        if create:
            folder.mkdir(parents=True)
            schema = fields.Schema(
                document=fields.ID(stored=True),
                page=fields.STORED(),
                terms=fields.TEXT(analyzer=analysis.SpaceSeparatedTokenizer()),
                facets=fields.KEYWORD(),
            )
            index.create_in(str(folder), schema)
        self._index = index.open_dir(str(folder))

    @cached_property
    def _searcher(self) -> Any:
        return self._index.searcher()

    def close(self) -> None:
        if searcher := self.__dict__.pop("_searcher", None):
            searcher.close()

    def replace(self, documents: Iterable[str], pages: Iterable[IndexedPage]) -> None:
        self.close()
        with self._index.writer() as writer:
            with writer.searcher() as searcher:
                for document in documents:
                    writer.delete_by_term("document", document, searcher=searcher)
            for page in pages:
                writer.add_document(
                    document=page.document, page=page.page, terms=" ".join(page.terms), facets=" ".join(page.facets)
                )

    def size(self) -> int:
        return int(self._searcher.doc_count())

    def frequency(self, term: str) -> int:
        return int(self._searcher.doc_frequency("terms", term))

    def find(self, selection: Selection, limit: int) -> Matches:
        scores = self._scores(selection.clauses, selection.facets)
        unwanted = self._scores(selection.unless, selection.facets) if selection.unless and scores else {}
        ranked = sorted(((score, n) for n, score in scores.items() if n not in unwanted), reverse=True)
        # Ties at the cut are fetched too, so that a page's rank does not depend on when it was added.
        cut = ranked[:limit][-1][0] if ranked else 0
        best = [(score, self._searcher.stored_fields(n)) for score, n in ranked if score >= cut]
        pages = sorted((-score, stored["document"], stored["page"]) for score, stored in best)
        return Matches(len(ranked), tuple((document, page) for _, document, page in pages[:limit]))

    def _scores(self, clauses: Sequence[Clause], facets: Sequence[frozenset[str]]) -> dict[int, float]:
        """Whoosh finds the pages with the words. Its phrases cannot hold alternatives, so order is checked here."""
        wanted = [query.Or([query.And([_any("terms", word) for word in phrase]) for phrase in c]) for c in clauses]
        # Facets go in the query, since Whoosh takes an empty `filter` to mean everything.
        results = self._searcher.search(query.And([*wanted, *(_any("facets", f) for f in facets)]), limit=None)
        scores = {number: round(score, 6) for number, score in results.items()}
        for clause in clauses:
            if any(len(phrase) > 1 for phrase in clause):
                kept = set().union(*(self._in_order(phrase, sorted(scores)) for phrase in clause))
                scores = {number: scores[number] for number in kept}
        return scores

    def _in_order(self, phrase: Phrase, pages: list[int]) -> set[int]:
        starts = self._places(phrase[0], pages)
        for step, word in enumerate(phrase[1:], 1):
            places = self._places(word, sorted(starts))
            starts = {n: kept for n in places if (kept := starts[n] & {place - step for place in places[n]})}
        return set(starts)

    def _places(self, word: frozenset[str], pages: list[int]) -> dict[int, set[int]]:
        places: dict[int, set[int]] = defaultdict(set)
        for reader, first in self._searcher.reader().leaf_readers():
            own = [number - first for number in pages if 0 <= number - first < reader.doc_count_all()]
            for postings in (reader.postings("terms", term) for term in word if ("terms", term) in reader):
                for number in own:
                    if postings.is_active() and postings.id() < number:
                        postings.skip_to(number)
                    if postings.is_active() and postings.id() == number:
                        places[first + number].update(postings.value_as("positions"))
        return places


def _any(field: str, terms: frozenset[str]) -> Any:
    return query.Or([query.Term(field, term) for term in sorted(terms)])
