"""What a search answers."""

from dataclasses import dataclass

from extract.source import Source


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Some words around one match or several, which are its `marks`. The first is at `column` of `line`, from 0."""

    line: int
    column: int
    text: str
    marks: tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Hit:
    """A passage that was found. `excerpts` show every match, and the best is the `snippet`, with its `marks`.

    `words` are the terms that matched, without case or accents, and `phrases` the same as they stand together.
    `section` is the heading above it. A notice that its zine repeats has the number of its `printings` that match.
    `in_issue` counts the passages of its issue that match.
    """

    source: Source
    zine: str | None
    number: str | None
    year: int | None
    snippet: str
    marks: tuple[tuple[int, int], ...]
    words: tuple[str, ...]
    exact: bool
    section: str | None = None
    excerpts: tuple[Excerpt, ...] = ()
    phrases: tuple[str, ...] = ()
    printings: int | None = None
    in_issue: int = 1


@dataclass(frozen=True, slots=True)
class Occurrence:
    """One match, between the words `before` and `after` it. It is `repeated` if other printings of its notice match."""

    source: Source
    zine: str | None
    number: str | None
    year: int | None
    month: int | None
    section: str | None
    before: str
    match: str
    after: str
    exact: bool
    repeated: bool


@dataclass(frozen=True, slots=True)
class FacetValue:
    """`value` goes back to the search as a filter, which then has `count` hits. `label` is for showing."""

    value: str
    label: str
    count: int


@dataclass(frozen=True, slots=True)
class Facets:
    """Each is named after its filter. Years are in order; the others have their commonest values first."""

    zine: tuple[FacetValue, ...] = ()
    year: tuple[FacetValue, ...] = ()
    player: tuple[FacetValue, ...] = ()
    game: tuple[FacetValue, ...] = ()
    kind: tuple[FacetValue, ...] = ()


@dataclass(frozen=True, slots=True)
class Subject:
    """A `person`, `game` or `zine`, as `kind` says, that a query names."""

    kind: str
    id: str
    name: str


@dataclass(frozen=True, slots=True)
class SearchResults:
    """`suggestions` are whole queries, respelt. `help` says what was wrong with the query; there may still be hits.

    `repeats` counts the further printings of notices, which are not in `total`.
    """

    total: int
    hits: tuple[Hit, ...]
    facets: Facets = Facets()
    suggestions: tuple[str, ...] = ()
    help: str | None = None
    subjects: tuple[Subject, ...] = ()
    repeats: int = 0

    def by_issue(self, *, notices_apart: bool) -> list[list[Hit]]:
        """The hits in groups, each of one issue. Near matches have groups of their own, as repeated notices may."""
        groups: dict[object, list[Hit]] = {}
        for hit in self.hits:
            groups.setdefault((hit.source.sha256, hit.exact, notices_apart and bool(hit.printings)), []).append(hit)
        return [sorted(group, key=lambda hit: (hit.source.page, hit.source.line)) for group in groups.values()]
