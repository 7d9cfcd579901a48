"""The engine for large archives."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

import tantivy
from tantivy import Occur, Query

from search.conditions import Condition, Either, Every, Label, Near, Phrase
from search.engine import FACETS, FIELDS, ORDERS, IndexedPage, Matches

_WRITER_BYTES = 128_000_000


class TantivyEngine:
    def __init__(self, folder: Path, *, create: bool = False) -> None:
        if create:
            folder.mkdir(parents=True)
        self._index = tantivy.Index(_schema(), str(folder)) if create else tantivy.Index.open(str(folder))
        self._index.config_reader("manual")
        self._schema, self._searcher = self._index.schema, self._index.searcher()
        self._queries: dict[Condition, Query] = {}

    def close(self) -> None:
        """Its files are let go with the last reference to them."""
        self.__dict__.clear()

    def replace(self, documents: Collection[str], pages: Iterable[IndexedPage]) -> None:
        writer = self._index.writer(_WRITER_BYTES, 1)
        try:
            for document in documents:
                writer.delete_documents_by_term("document", document)
            for page in pages:
                values: dict[str, Any] = {field: list(own) for field, own in page.labels.items() if own}
                ranks = {f"by_{order}": rank for order, rank in page.ranks.items()}
                writer.add_document(tantivy.Document(terms=" ".join(page.terms), **values, **ranks))
            writer.commit()
        finally:
            writer.wait_merging_threads()

    def frequency(self, term: str) -> int:
        return self._searcher.doc_freq("terms", term)

    def count(self, condition: Condition) -> int:
        # Unlike a search, this works out no scores.
        counted = self._searcher.aggregate(self._query(condition), {"n": {"value_count": {"field": "by_zine"}}})
        return int(counted["n"]["value"])

    def find(self, condition: Condition, order: str | None, start: int, end: int) -> Matches:
        found: Any = self._searcher.search(
            self._query(condition),
            max(1, min(end, self._searcher.num_docs)),
            order_by_field=order and f"by_{order}",
            order=tantivy.Order.Asc,
        )
        return Matches(found.count, tuple(self._searcher.doc(at)["page"][0] for _, at in found.hits[start:end]))

    def tally(self, condition: Condition, field: str, limit: int) -> Mapping[str, int]:
        asked = {"values": {"terms": {"field": field, "size": limit, "segment_size": 10 * limit}}}
        found = self._searcher.aggregate(self._query(condition), asked)["values"]
        counts = {bucket["key"]: bucket["doc_count"] for bucket in found["buckets"]}
        if found["doc_count_error_upper_bound"]:  # Each segment gave only its own commonest.
            return {value: self.count(Every((condition, Label(field, frozenset([value]))))) for value in counts}
        return counts

    def _query(self, condition: Condition) -> Query:
        if condition not in self._queries:
            self._queries[condition] = self._translate(condition)
        return self._queries[condition]

    def _translate(self, condition: Condition) -> Query:
        match condition:
            case Label(field, values):
                return Query.const_score_query(self._any(field, values, "basic"), 0)
            case Either(parts):
                return Query.boolean_query([(Occur.Should, self._query(part)) for part in parts])
            case Every(parts, without):
                wanted = [(Occur.Must, self._query(part)) for part in parts] or [(Occur.Must, Query.all_query())]
                return Query.boolean_query([*wanted, *((Occur.MustNot, self._query(part)) for part in without)])
            case Phrase((word,)):
                return self._any("terms", word, "freq")
        if not all(condition.words):
            return Query.empty_query()
        # Two words at one place, with slop, may stand in either order.
        step, slop = (0, condition.within) if isinstance(condition, Near) else (1, 0)
        # Terms are letters and digits, so they need no escaping.
        words: list[Any] = [(at * step, "|".join(sorted(word))) for at, word in enumerate(condition.words)]
        plain = all(len(word) == 1 for word in condition.words)
        return (Query.phrase_query if plain else Query.regex_phrase_query)(self._schema, "terms", words, slop)

    def _any(self, field: str, terms: frozenset[str], detail: str) -> Query:
        if len(terms) > 20 and detail == "basic":
            return Query.term_set_query(self._schema, field, sorted(terms))
        each = [Query.term_query(self._schema, field, term, detail) for term in sorted(terms)]
        return each[0] if len(each) == 1 else Query.boolean_query([(Occur.Should, query) for query in each])


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("terms", tokenizer_name="whitespace")
    for field in FIELDS:
        builder.add_text_field(field, field == "page", field in FACETS, "raw", "basic")
    for order in ORDERS:
        builder.add_text_field(f"by_{order}", fast=True, tokenizer_name="raw", index_option="basic")
    return builder.build()
