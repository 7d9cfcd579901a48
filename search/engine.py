"""What a search engine must do. Parsing, tolerance of OCR, and snippets are ours, and the same for every engine."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from search.conditions import Condition

ENGINES = ("whoosh", "tantivy")
FACETS = ("zine", "year", "player", "game", "kind")
# `player` has the full names that the facet offers; `name` has every name, for the filter.
FIELDS = ("document", "page", "view", "name", *FACETS)
ORDERS = ("oldest", "newest", "zine")


@dataclass(frozen=True, slots=True)
class IndexedPage:
    """`labels` has the values of some of FIELDS, and `ranks` a text to sort by for each of ORDERS."""

    terms: Sequence[str]
    labels: Mapping[str, Sequence[str]]
    ranks: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Matches:
    """The `page` labels of some of `total`."""

    total: int
    pages: tuple[str, ...]


class Engine(Protocol):
    """It is opened for one search or one update, by one thread."""

    def replace(self, documents: Collection[str], pages: Iterable[IndexedPage]) -> None:
        """Drop the pages of `documents` and add `pages`, all or nothing."""

    def frequency(self, term: str) -> int:
        """On how many pages a term stands, at most: it is quick, and may count pages that were dropped."""

    def count(self, condition: Condition) -> int: ...

    def find(self, condition: Condition, order: str | None, start: int, end: int) -> Matches:
        """A slice of the pages that match, in one of ORDERS or else the best first."""

    def tally(self, condition: Condition, field: str, limit: int) -> Mapping[str, int]:
        """The commonest values of a field among the pages that match, with how many pages have each."""

    def close(self) -> None: ...
