"""What a search engine must do. Parsing, tolerance of OCR, and snippets are ours, and the same for every engine."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

# For each word in turn, the terms that may stand there.
Phrase = tuple[frozenset[str], ...]
# A page must have one of these phrases.
Clause = tuple[Phrase, ...]


@dataclass(frozen=True, slots=True)
class IndexedPage:
    """`facets` are terms such as `zine:albion` and `year:1969`."""

    document: str
    page: int
    terms: Sequence[str]
    facets: Sequence[str]


@dataclass(frozen=True, slots=True)
class Selection:
    """Pages with every clause, one facet from each set, and not every clause of `unless`."""

    clauses: tuple[Clause, ...]
    facets: tuple[frozenset[str], ...] = ()
    unless: tuple[Clause, ...] = ()


@dataclass(frozen=True, slots=True)
class Matches:
    """The best pages, as document and page number, of `total`."""

    total: int
    pages: tuple[tuple[str, int], ...]


class Engine(Protocol):
    def replace(self, documents: Iterable[str], pages: Iterable[IndexedPage]) -> None:
        """Drop the pages of `documents` and add `pages`, all or nothing."""

    def size(self) -> int:
        """How many pages are indexed."""

    def frequency(self, term: str) -> int:
        """On how many pages a term stands."""

    def find(self, selection: Selection, limit: int) -> Matches: ...

    def close(self) -> None: ...
