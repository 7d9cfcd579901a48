"""The default engine. Whoosh keeps the postings, and they are combined here.

Its own phrases cannot hold alternatives, and its filters and groups cost many times what a set does. Its cost is in
the number of postings, so it has one document for each issue, and a word's places there say which passages have it.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec
from whoosh import columns, fields, formats, index
from whoosh.codec.whoosh3 import W3Codec
from whoosh.filedb.filestore import FileStorage
from whoosh.reading import SegmentReader

from search.conditions import Condition, Either, Every, Label, Near, Phrase, sought, stretches
from search.engine import TALLIED, IndexedIssue
from search.passages import Place

# A word's place is one number: its issue, its passage there, its own number there, and last its flags.
_PASSAGE_BITS, _WORD_BITS, _FLAG_BITS = 24, 14, 2
_EVERY_PASSAGE = "*"
_USUAL_LENGTH = 250  # words in a passage
# Segments of a like size are merged, _MERGED at a time. Large ones are left alone, so that no update rewrites much.
_MERGED, _SIZES = 8, (100_000, 800_000, 6_400_000)  # bytes

_encode = msgspec.msgpack.encode
_numbers = msgspec.msgpack.Decoder(list[int]).decode
_labels = msgspec.msgpack.Decoder(dict[str, tuple[str, ...]]).decode
_place = msgspec.msgpack.Decoder(Place).decode


class _Issue(msgspec.Struct, array_like=True, gc=False):
    """Each list has an entry for each passage. Those that are raw are decoded only for the passages that match."""

    ranks: dict[str, str]
    lengths: list[int]
    labels: list[msgspec.Raw]
    places: list[msgspec.Raw]


class _Postings(fields.FieldType):  # type: ignore[misc]
    """A field that is given, for each term, the number of passages that have it and a list of numbers."""

    def __init__(self) -> None:
        super().__init__(formats.Positions(), None)

    def index(self, value: Mapping[str, tuple[int, list[int]]], **_: object) -> Iterator[tuple[bytes, int, int, bytes]]:
        return ((term.encode(), 1, passages, _encode(numbers)) for term, (passages, numbers) in value.items())


class WhooshEngine:
    def __init__(self, folder: Path, *, create: bool = False, unseen: int = 0) -> None:
        if create:
            folder.mkdir(parents=True)
            issue = fields.COLUMN(columns.VarBytesColumn())
            schema = fields.Schema(document=fields.ID(), issue=issue, terms=_Postings(), labels=_Postings())
            index.create_in(str(folder), schema)
        # With a memory map, Whoosh copies every segment whole each time that it is opened.
        self._index = FileStorage(str(folder), supports_mmap=False).open_index()
        self._open, self._unseen = ExitStack(), unseen
        whole = self._open.enter_context(self._index.reader())
        self._segments = [(reader, first) for reader, first in whole.leaf_readers() if reader.doc_count()]
        self._columns: dict[int, Any] = {}
        self._issues: dict[int, _Issue] = {}
        self._labels: dict[int, dict[str, tuple[str, ...]]] = {}
        self._places: dict[str, list[int]] = {}
        self._uses: dict[Phrase | Near, Counter[int]] = {}
        self._found: dict[Condition, set[int]] = {}

    def close(self) -> None:
        self._open.close()

    def replace(self, documents: Collection[str], issues: Iterable[IndexedIssue]) -> None:
        self.close()
        with self._index.writer(codec=W3Codec(compression=0), limitmb=256) as writer:
            writer.mergetype = _merge_small
            with writer.searcher() as searcher:
                for document in documents:
                    writer.delete_by_term("document", document, searcher=searcher)
            for issue in issues:
                postings = {"terms": _term_postings(issue), "labels": _label_postings(issue)}
                writer.add_document(document=issue.document, issue=_packed(issue), **postings)

    def frequency(self, term: str) -> int:
        return self._frequency("terms", term)

    def count(self, condition: Condition, *, once: bool = False) -> int:
        found = self._matches(condition)
        repeated = self._repeated(found) if once else set()
        return len(found) - len(repeated) + len({self._labels_of(each)["notice"] for each in repeated})

    def find(self, condition: Condition, order: str | None) -> Iterator[Place]:
        found = self._matches(condition)
        ranks = {issue: self._issue(issue).ranks[order or "zine"] for issue in {at >> _PASSAGE_BITS for at in found}}
        ranked = sorted(found, key=lambda passage: (ranks[passage >> _PASSAGE_BITS], passage))
        if not order:
            ranked.sort(key=self._scores(condition).__getitem__, reverse=True)
        for issue, number in map(_parted, ranked):
            yield _place(self._issue(issue).places[number])

    def tally(self, condition: Condition, field: str, limit: int, *, once: bool = False) -> Mapping[str, int]:
        found = self._matches(condition)
        repeated = self._repeated(found) if once else set()
        counts = Counter(chain.from_iterable([self._labels_of(each).get(field, ()) for each in found - repeated]))
        notices = {(value, own["notice"]) for own in map(self._labels_of, repeated) for value in own.get(field, ())}
        counts.update(value for value, _ in notices)
        return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:limit])

    def _repeated(self, passages: set[int]) -> set[int]:
        return passages & self._matches(Label("repeated", frozenset(["yes"])))

    def _matches(self, condition: Condition) -> set[int]:
        if condition not in self._found:
            self._found[condition] = self._match(condition)
        return self._found[condition]

    def _match(self, condition: Condition) -> set[int]:
        match condition:
            case Label(field, values):
                return self._labelled(f"{field}:{value}" for value in values)
            case Either(parts):
                return set().union(*map(self._matches, parts))
            case Every(parts, without):
                fewest, *others = sorted(map(self._matches, parts), key=len) or [self._labelled([_EVERY_PASSAGE])]
                found = fewest.intersection(*others)
                return found.difference(*map(self._matches, without)) if found else found
        return set(self._uses_of(condition))

    def _labelled(self, labels: Iterable[str]) -> set[int]:
        postings = chain.from_iterable(self._postings("labels", label) for label in labels)
        return {issue << _PASSAGE_BITS | number for issue, numbers in postings for number in numbers}

    def _uses_of(self, wanted: Phrase | Near) -> Counter[int]:
        """The passages with a phrase, and how often each has it."""
        if wanted not in self._uses:
            words = [list(chain.from_iterable(map(self._places_of, word))) for word in wanted.words]
            starts = words[0] if len(words) == 1 else [first for first, _ in stretches(wanted, words)]
            self._uses[wanted] = Counter([place >> _WORD_BITS for place in starts])
        return self._uses[wanted]

    def _places_of(self, term: str) -> list[int]:
        """Where a term stands, as numbers that go up by one from word to word."""
        if term not in self._places:
            self._places[term] = places = []
            for issue, own in self._postings("terms", term):
                first, unseen = issue << (_PASSAGE_BITS + _WORD_BITS), self._unseen
                places += [first | place >> _FLAG_BITS for place in own if not place & unseen]
        return self._places[term]

    def _scores(self, condition: Condition) -> dict[int, float]:
        """BM25."""
        found, total = self._matches(condition), self._frequency("labels", _EVERY_PASSAGE)
        scores = dict.fromkeys(found, 0.0)
        for uses in map(self._uses_of, dict.fromkeys(sought(condition))):
            rarity = math.log(1 + (total - len(uses) + 0.5) / (len(uses) + 0.5))
            for passage in found.intersection(uses):
                issue, number = _parted(passage)
                length = self._issue(issue).lengths[number] / _USUAL_LENGTH
                scores[passage] += rarity * uses[passage] / (uses[passage] + 0.3 + 0.9 * length)
        return scores

    def _frequency(self, field: str, term: str) -> int:
        return round(sum(reader.frequency(field, term) for reader, _ in self._segments))

    def _postings(self, field: str, term: str) -> Iterator[tuple[int, list[int]]]:
        for reader, first in self._segments:
            if (field, term) in reader:
                postings = reader.postings(field, term)
                while postings.is_active():
                    yield first + postings.id(), _numbers(postings.value())
                    postings.next()

    def _labels_of(self, passage: int) -> dict[str, tuple[str, ...]]:
        if passage not in self._labels:
            issue, number = _parted(passage)
            self._labels[passage] = _labels(self._issue(issue).labels[number])
        return self._labels[passage]

    def _issue(self, number: int) -> _Issue:
        if number not in self._issues:
            reader, first = next(segment for segment in reversed(self._segments) if segment[1] <= number)
            if first not in self._columns:
                self._columns[first] = reader.column_reader("issue", translate=False)
            self._issues[number] = msgspec.msgpack.decode(self._columns[first][number - first], type=_Issue)
        return self._issues[number]


def _parted(passage: int) -> tuple[int, int]:
    """A passage's issue, and its number there."""
    return divmod(passage, 1 << _PASSAGE_BITS)


def _term_postings(issue: IndexedIssue) -> dict[str, tuple[int, list[int]]]:
    places = defaultdict(list)
    passages: Counter[str] = Counter()
    for number, passage in enumerate(issue.passages):
        passages.update(set(passage.terms))
        for word, (term, flags) in enumerate(zip(passage.terms, passage.flags, strict=True), number << _WORD_BITS):
            places[term].append(word << _FLAG_BITS | flags)
    return {term: (passages[term], own) for term, own in places.items()}


def _label_postings(issue: IndexedIssue) -> dict[str, tuple[int, list[int]]]:
    numbers = defaultdict(list)
    for number, passage in enumerate(issue.passages):
        numbers[_EVERY_PASSAGE].append(number)
        for field, values in passage.labels.items():
            for value in values if field != "player" else ():  # Filters use `name`.
                numbers[f"{field}:{value}"].append(number)
    return {label: (len(own), own) for label, own in numbers.items()}


def _packed(issue: IndexedIssue) -> bytes:
    labels = [{field: own for field, own in each.labels.items() if field in TALLIED} for each in issue.passages]
    lengths, places = [len(each.terms) for each in issue.passages], [each.place for each in issue.passages]
    return _encode((issue.ranks, lengths, labels, places))


def _merge_small(writer: Any, segments: Sequence[Any]) -> list[Any]:
    """Join some segments of a like size to the new one, and drop those with no issues left."""
    kept = [segment for segment in segments if segment.doc_count()]
    sizes = [writer.storage.file_length(segment.make_filename(segment.COMPOUND_EXT)) for segment in kept]
    for least, most in zip((0, *_SIZES), _SIZES, strict=False):
        alike = [segment for segment, size in zip(kept, sizes, strict=True) if least <= size < most][:_MERGED]
        if len(alike) == _MERGED:
            for segment in alike:
                with SegmentReader(writer.storage, writer.schema, segment) as reader:
                    writer.add_reader(reader)
            return [segment for segment in kept if segment not in alike]
    return kept
