"""What a search engine must do. Parsing, tolerance of OCR, and snippets are ours, and the same for every engine."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from search.conditions import Condition
from search.passages import Place

ENGINES = ("whoosh", "tantivy")
FACETS = ("zine", "year", "player", "game", "kind")
# Passages with the same `notice` are printings of one, and all of those have the label `repeated`.
TALLIED = ("document", "notice", *FACETS)
# `player` has the full names that the facet offers; `name` has every name, for the filter.
FIELDS = ("page", "name", "repeated", *TALLIED)
ORDERS = ("oldest", "newest", "zine")
# The flags of words that some searches leave out. Such a word still parts its neighbours.
MASKED, PRESS = 1, 2


@dataclass(frozen=True, slots=True)
class IndexedPassage:
    """`flags` has an entry for each term, and `labels` the values of some of FIELDS."""

    place: Place
    terms: Sequence[str]
    flags: Sequence[int]
    labels: Mapping[str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class IndexedIssue:
    """`ranks` has a text to sort by for each of ORDERS. The passages are in the order of printing."""

    document: str
    ranks: Mapping[str, str]
    passages: Sequence[IndexedPassage]


class Engine(Protocol):
    """It is opened for one search or one update, by one thread. Where `once` is true, a notice counts once."""

    def replace(self, documents: Collection[str], issues: Iterable[IndexedIssue]) -> None:
        """Drop the passages of `documents` and add those of `issues`, all or nothing."""

    def frequency(self, term: str) -> int:
        """In how many passages a term stands, at most: it is quick, and may count those that are dropped or unseen."""

    def count(self, condition: Condition, *, once: bool = False) -> int: ...

    def find(self, condition: Condition, order: str | None) -> Iterator[Place]:
        """The passages that match, in one of ORDERS or else the best first."""

    def tally(self, condition: Condition, field: str, limit: int, *, once: bool = False) -> Mapping[str, int]:
        """The commonest values of one of TALLIED among the passages that match, with how many have each."""

    def close(self) -> None: ...
