"""The default engine."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from whoosh import analysis, fields, index, query
from whoosh.query import spans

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
        # Facets go in the query, since Whoosh takes an empty `filter` to mean everything.
        facets = [query.Or([query.Term("facets", facet) for facet in sorted(group)]) for group in selection.facets]
        wanted = query.And([*map(_clause, selection.clauses), *facets])
        found = self._scores(wanted)
        if selection.unless and found:
            for number in self._scores(query.And([*map(_clause, selection.unless)])):
                found.pop(number, None)
        ranked = sorted(found.items(), key=lambda item: -item[1])
        # Ties at the cut are fetched too, so that a page's rank does not depend on when it was added.
        best = [(score, self._searcher.stored_fields(n)) for n, score in ranked if score >= ranked[:limit][-1][1]]
        pages = sorted((-score, stored["document"], stored["page"]) for score, stored in best)
        return Matches(len(found), tuple((document, page) for _, document, page in pages[:limit]))

    def _scores(self, wanted: Any) -> dict[int, float]:
        results = self._searcher.search(wanted, limit=None)
        return {number: round(score, 6) for number, score in results.items()}


def _clause(clause: Clause) -> Any:
    return query.Or([_phrase(phrase) for phrase in clause])


def _phrase(phrase: Phrase) -> Any:
    words = [query.Or([query.Term("terms", term) for term in sorted(word)]).normalize() for word in phrase]
    return words[0] if len(words) == 1 else spans.SpanNear2(words, slop=1, ordered=True, mindist=1)
