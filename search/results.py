"""What a search answers."""

from dataclasses import dataclass

from extract.source import Source


@dataclass(frozen=True, slots=True)
class Hit:
    """A page that was found. `marks` are the matches within `snippet`.

    `words` are the terms that matched anywhere on the page, without case or accents, to box on its image.
    """

    source: Source
    zine: str | None
    number: str | None
    year: int | None
    snippet: str
    marks: tuple[tuple[int, int], ...]
    words: tuple[str, ...]
    exact: bool


@dataclass(frozen=True, slots=True)
class FacetValue:
    """`value` goes back to the search as a filter, which then finds `count` pages. `label` is for showing."""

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
class SearchResults:
    """`suggestions` are whole queries, respelt. `help` says what was wrong with the query; there may still be hits."""

    total: int
    hits: tuple[Hit, ...]
    facets: Facets = Facets()
    suggestions: tuple[str, ...] = ()
    help: str | None = None
