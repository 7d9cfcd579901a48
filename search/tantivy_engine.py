"""The engine for large archives."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec
import tantivy
from tantivy import Occur, Query

from search.conditions import Condition, Either, Every, Label, Near, Phrase, label
from search.engine import FIELDS, MASKED, ORDERS, PRESS, TALLIED, IndexedIssue, IndexedPassage
from search.passages import Place

_WRITER_BYTES = 128_000_000
_FIRST_FETCH = 64
_NOTICES = {"printings": {"value_count": {"field": "notice"}}, "notices": {"cardinality": {"field": "notice"}}}
# It keeps the place of an unseen word, and no query has it.
_GAP = "~"


class TantivyEngine:
    def __init__(self, folder: Path, *, create: bool = False, unseen: int = 0) -> None:
        if create:
            folder.mkdir(parents=True)
        self._index = tantivy.Index(_schema(), str(folder)) if create else tantivy.Index.open(str(folder))
        self._index.config_reader("manual")
        self._schema, self._searcher = self._index.schema, self._index.searcher()
        self._queries: dict[Condition, Query] = {}
        self._view = label("view", str(unseen))

    def close(self) -> None:
        """Its files are let go with the last reference to them."""
        self.__dict__.clear()

    def replace(self, documents: Collection[str], issues: Iterable[IndexedIssue]) -> None:
        writer = self._index.writer(_WRITER_BYTES, 1)
        try:
            for document in documents:
                writer.delete_documents_by_term("document", document)
            for issue in issues:
                for number, passage in enumerate(issue.passages):
                    for each in _documents(passage, {f"by_{by}": f"{r} {number:07}" for by, r in issue.ranks.items()}):
                        writer.add_document(each)
            writer.commit()
        finally:
            writer.wait_merging_threads()

    def frequency(self, term: str) -> int:
        return self._searcher.doc_freq("terms", term)

    def count(self, condition: Condition, *, once: bool = False) -> int:
        # Unlike a search, this works out no scores.
        asked = {"passages": {"value_count": {"field": "by_zine"}}}
        if once:
            asked |= _NOTICES
        counts = self._aggregate(condition, asked)
        return int(counts["passages"]["value"]) - (_spare(counts) if once else 0)

    def find(self, condition: Condition, order: str | None) -> Iterator[Place]:
        query, done, limit = self._query(Every((condition, self._view))), 0, _FIRST_FETCH
        by = order and f"by_{order}"
        while True:
            found: Any = self._searcher.search(query, limit, count=False, order_by_field=by, order=tantivy.Order.Asc)
            for _, address in found.hits[done:]:
                yield msgspec.msgpack.decode(self._searcher.doc(address)["place"][0], type=Place)
            if len(found.hits) < limit:
                return
            done, limit = limit, 8 * limit

    def tally(self, condition: Condition, field: str, limit: int, *, once: bool = False) -> Mapping[str, int]:
        values: dict[str, Any] = {"terms": {"field": field, "size": limit, "segment_size": 10 * limit}}
        if once:
            values["aggs"] = _NOTICES
        found = self._aggregate(condition, {"values": values})["values"]
        if found["doc_count_error_upper_bound"]:  # Each segment gave only its own commonest.
            named = [bucket["key"] for bucket in found["buckets"]]
            return {value: self.count(Every((condition, label(field, value))), once=once) for value in named}
        return {bucket["key"]: bucket["doc_count"] - (_spare(bucket) if once else 0) for bucket in found["buckets"]}

    def _aggregate(self, condition: Condition, asked: dict[str, Any]) -> dict[str, Any]:
        return self._searcher.aggregate(self._query(Every((condition, self._view))), asked)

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


def _spare(counts: Mapping[str, Any]) -> int:
    """How many printings of notices there are, beyond one of each."""
    return int(round(counts["printings"]["value"]) - round(counts["notices"]["value"]))


def _documents(passage: IndexedPassage, ranks: Mapping[str, str]) -> Iterator[tantivy.Document]:
    """A passage, once for each different text that it has with and without its addresses and its press."""
    views = defaultdict(list)
    for unseen in (0, MASKED, PRESS, MASKED | PRESS):
        shown = (_GAP if flags & unseen else term for term, flags in zip(passage.terms, passage.flags, strict=True))
        views[" ".join(shown)].append(str(unseen))
    labels: dict[str, Any] = {field: list(own) for field, own in passage.labels.items() if own}
    for text, names in views.items():
        document = tantivy.Document(terms=text, view=names, **labels, **ranks)
        document.add_bytes("place", msgspec.msgpack.encode(passage.place))
        yield document


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("terms", tokenizer_name="whitespace")
    builder.add_bytes_field("place", stored=True, indexed=False)
    for field in ("view", *FIELDS):
        builder.add_text_field(field, False, field in TALLIED, "raw", "basic")
    for order in ORDERS:
        builder.add_text_field(f"by_{order}", fast=True, tokenizer_name="raw", index_option="basic")
    return builder.build()
