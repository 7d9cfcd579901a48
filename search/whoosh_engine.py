"""The default engine. Whoosh keeps the postings, and they are combined here.

Its own phrases cannot hold alternatives, and its filters and groups cost many times what a set does.
"""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from whoosh import analysis, fields, formats, index
from whoosh.filedb.filestore import FileStorage
from whoosh.reading import SegmentReader

from search.conditions import Condition, Either, Every, Label, Near, Phrase, Word, stretches
from search.engine import IndexedPage, Matches

Scores = dict[int, float]
_POSITIONS = formats.Positions()
_MERGED_BELOW = 256  # pages: larger segments are left alone, so that no update pays for rewriting the archive
_USUAL_LENGTH = 500  # words on a page


class _Page(msgspec.Struct, array_like=True, gc=False):
    length: int
    labels: dict[str, tuple[str, ...]]
    ranks: dict[str, str]


class _Labels(NamedTuple):
    """A segment's pages by number, and their numbers by field and value."""

    pages: dict[int, _Page]
    numbers: dict[tuple[str, str], list[int]]


# A segment never changes, but for losing pages, so its labels are read once. These are of the last index opened.
_kept: dict[tuple[str, int], _Labels] = {}


class WhooshEngine:
    def __init__(self, folder: Path, *, create: bool = False) -> None:
        if create:
            folder.mkdir(parents=True)
            words = fields.TEXT(analyzer=analysis.SpaceSeparatedTokenizer())
            index.create_in(str(folder), fields.Schema(document=fields.ID(), page=fields.STORED(), terms=words))
        # With a memory map, Whoosh copies every segment whole each time that it is opened.
        self._index = FileStorage(str(folder), supports_mmap=False).open_index()
        self._open = ExitStack()
        whole = self._open.enter_context(self._index.reader())
        self._segments = [(reader, first) for reader, first in whole.leaf_readers() if reader.doc_count()]
        self._read: dict[str, dict[int, bytes]] = {}
        self._found: dict[Condition, Scores] = {}

    def close(self) -> None:
        self._open.close()

    def replace(self, documents: Collection[str], pages: Iterable[IndexedPage]) -> None:
        self.close()
        with self._index.writer() as writer:
            writer.mergetype = _merge_small
            with writer.searcher() as searcher:
                for document in documents:
                    writer.delete_by_term("document", document, searcher=searcher)
            for page in pages:
                stored = msgspec.msgpack.encode((len(page.terms), page.labels, page.ranks))
                writer.add_document(document=page.labels["document"][0], page=stored, terms=" ".join(page.terms))

    def frequency(self, term: str) -> int:
        return sum(reader.doc_frequency("terms", term) for reader, _ in self._segments)

    def count(self, condition: Condition) -> int:
        return len(self._scores(condition))

    def find(self, condition: Condition, order: str | None, start: int, end: int) -> Matches:
        scores, pages = self._scores(condition), self._pages
        if order:
            first = heapq.nsmallest(end, scores, key=lambda n: pages[n].ranks[order])
        else:
            first = heapq.nsmallest(end, scores, key=lambda n: (-scores[n], pages[n].ranks["zine"]))
        return Matches(len(scores), tuple(pages[number].labels["page"][0] for number in first[start:]))

    def tally(self, condition: Condition, field: str, limit: int) -> Mapping[str, int]:
        pages = self._pages
        counts = Counter(chain.from_iterable([pages[n].labels.get(field, ()) for n in self._scores(condition)]))
        return dict(heapq.nsmallest(limit, counts.items(), key=lambda item: (-item[1], item[0])))

    @cached_property
    def _labels(self) -> list[tuple[_Labels, int]]:
        global _kept
        keys = [(reader.segment().segment_id(), reader.doc_count()) for reader, _ in self._segments]
        _kept = kept = {
            key: _kept.get(key) or _read_labels(reader) for key, (reader, _) in zip(keys, self._segments, strict=True)
        }
        return [(kept[key], first) for key, (_, first) in zip(keys, self._segments, strict=True)]

    @cached_property
    def _pages(self) -> dict[int, _Page]:
        return {first + number: page for labels, first in self._labels for number, page in labels.pages.items()}

    def _scores(self, condition: Condition) -> Scores:
        if condition not in self._found:
            self._found[condition] = self._weigh(condition)
        return self._found[condition]

    def _weigh(self, condition: Condition) -> Scores:
        match condition:
            case Label(field, values):
                lists = ((own.numbers.get((field, v), ()), first) for own, first in self._labels for v in values)
                return {first + number: 0.0 for numbers, first in lists for number in numbers}
            case Either(parts):
                sums: Scores = defaultdict(float)
                for number, score in chain.from_iterable(self._scores(part).items() for part in parts):
                    sums[number] += score
                return sums
            case Every(parts, without):
                return self._weigh_every(parts, without)
        return self._bm25(dict(self._uses(condition)))

    def _weigh_every(self, parts: tuple[Condition, ...], without: tuple[Condition, ...]) -> Scores:
        scores, *others = sorted(map(self._scores, parts), key=len) or [dict.fromkeys(self._pages, 0.0)]
        for other in others:
            scores = {number: score + other[number] for number, score in scores.items() if number in other}
        for other in map(self._scores, without if scores else ()):
            scores = {number: score for number, score in scores.items() if number not in other}
        return scores

    def _uses(self, wanted: Phrase | Near) -> Iterator[tuple[int, int]]:
        """The pages with a phrase, and how often each has it."""
        words = [self._postings_of(word) for word in wanted.words]
        if len(words) == 1:
            yield from ((number, sum(map(_POSITIONS.decode_frequency, own))) for number, own in words[0].items())
            return
        for number in set(words[0]).intersection(*words[1:]):
            places = [set(chain.from_iterable(map(_POSITIONS.decode_positions, word[number]))) for word in words]
            if uses := len(list(stretches(wanted, places))):
                yield number, uses

    def _bm25(self, uses: dict[int, int]) -> Scores:
        pages = self._pages
        rarity = math.log(1 + (len(pages) - len(uses) + 0.5) / (len(uses) + 0.5))
        return {n: rarity * k / (k + 0.3 + 0.9 * pages[n].length / _USUAL_LENGTH) for n, k in uses.items()}

    def _postings_of(self, word: Word) -> dict[int, list[bytes]]:
        merged = defaultdict(list)
        for term in word:
            if term not in self._read:
                self._read[term] = dict(self._postings(term))
            for number, positions in self._read[term].items():
                merged[number].append(positions)
        return merged

    def _postings(self, term: str) -> Iterator[tuple[int, bytes]]:
        for reader, first in self._segments:
            if ("terms", term) in reader:
                postings = reader.postings("terms", term)
                while postings.is_active():
                    yield first + postings.id(), postings.value()
                    postings.next()


def _read_labels(reader: Any) -> _Labels:
    decoder = msgspec.msgpack.Decoder(_Page)
    labels = _Labels({number: decoder.decode(stored["page"]) for number, stored in reader.iter_docs()}, {})
    for number, page in labels.pages.items():
        for field, values in page.labels.items():
            for value in values:
                labels.numbers.setdefault((field, value), []).append(number)
    return labels


def _merge_small(writer: Any, segments: list[Any]) -> list[Any]:
    """Joins the smallest four segments of a like size to the new one, and drops those with no pages left."""
    kept = [segment for segment in segments if segment.doc_count()]
    for below in (_MERGED_BELOW // 16, _MERGED_BELOW // 4, _MERGED_BELOW):
        if len(small := sorted((s for s in kept if s.doc_count() < below), key=lambda s: s.doc_count())[:4]) == 4:
            for segment in small:
                with SegmentReader(writer.storage, writer.schema, segment) as reader:
                    writer.add_reader(reader)
            return [segment for segment in kept if segment not in small]
    return kept
