"""The search page, and its matches as CSV. On a published site the page is a frame, which a script fills."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from api.pages import year_chart
from api.pages.visit import Reply, Route, Visit
from dipzine.errors import NotFound, WrongUsage
from dipzine.exports.occurrences import occurrence_table
from dipzine.exports.tables import write_table
from dipzine.queries.searching import SORTS
from dipzine.reading_room.addresses import name_key
from search.results import Excerpt, Hit, SearchResults

HITS_A_PAGE = 20
MOST_IN_CSV = 10_000  # passages
FILTERS = {"zine": "Zine", "year": "Year", "player": "Person", "game": "Game", "kind": "Kind of content"}
_SINGLE = ("q", "zine", "issue", "year", "game", "kind", "exact", "no_press", "repeats", "sort")
_MOST_PAGES = 10_000
_MOST_MARKED = 60


@dataclass(frozen=True, slots=True)
class Form:
    """What a reader has asked for. Each field has one value, but for `player`."""

    fields: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, visit: Visit) -> "Form":
        fields = [(name, visit.query.get(name, "").strip()) for name in _SINGLE]
        fields += [("player", name.strip()) for name in dict.fromkeys(visit.every("player"))]
        return cls(tuple((name, value) for name, value in fields if value and (name != "sort" or value in SORTS[1:])))

    def __getitem__(self, name: str) -> str:
        return dict(self.fields).get(name, "")

    @property
    def filters(self) -> list[tuple[str, str]]:
        return [(name, value) for name, value in self.fields if name in (*FILTERS, "issue")]

    def adding(self, name: str, value: object) -> "Form":
        kept = self.fields if name == "player" else [field for field in self.fields if field[0] != name]
        return replace(self, fields=(*kept, (name, str(value))))

    def without(self, name: str, value: str) -> "Form":
        return replace(self, fields=tuple(field for field in self.fields if field != (name, value)))

    def options(self) -> dict[str, Any]:
        """The same, as a search's options."""
        return {
            **{name: value for name, value in self.filters if name != "player"},
            "player": [value for name, value in self.fields if name == "player"],
            "exact": bool(self["exact"]),
            "without_press": bool(self["no_press"]),
            "repeats": bool(self["repeats"]),
            "sort": self["sort"] or SORTS[0],
        }


def search(visit: Visit) -> Reply:
    if visit.published:
        return visit.render("published_search.html")
    asked, typed = Form.of(visit), visit.query.get("page", "")
    number = min(max(int(typed), 1), _MOST_PAGES) if typed.isdecimal() and len(typed) < 9 else 1
    found = None
    if asked["q"] or asked.filters:
        try:
            window = {"limit": HITS_A_PAGE, "offset": (number - 1) * HITS_A_PAGE}
            found = visit.view.search(asked["q"], facets=True, **window, **asked.options())
        except (NotFound, WrongUsage) as error:
            found = SearchResults(0, (), help=str(error))
    return visit.render(
        "search.html",
        asked=asked,
        found=found,
        filters=FILTERS,
        number=number,
        last=-(-found.total // HITS_A_PAGE) if found else 0,
        address=lambda form, page="search": f"{visit.link(page)}?{urlencode(form.fields)}",
        in_viewer=lambda hits, hit, excerpt: _in_viewer(visit, hits, hit, excerpt),
        pieces=_pieces,
        chart=year_chart,
        bars=year_chart.year_bars(found.facets.year, visit.view.years) if found and not asked["year"] else [],
        most_in_csv=MOST_IN_CSV,
    )


def as_csv(visit: Visit) -> Reply:
    asked = Form.of(visit)
    query, table = asked["q"], io.StringIO()
    write_table(table, occurrence_table(visit.view.occurrences(query, most_passages=MOST_IN_CSV, **asked.options())))
    # The byte order mark tells a spreadsheet the encoding.
    return Reply(f"\ufeff{table.getvalue()}", "text/csv", download=f"{name_key(f'search {query[:40]}')}.csv")


def _in_viewer(visit: Visit, hits: Sequence[Hit], hit: Hit, excerpt: Excerpt) -> str:
    """The address of an excerpt, with the phrases of all these hits to mark."""
    phrases = list(dict.fromkeys(phrase for each in (hit, *hits) for phrase in each.phrases))[:_MOST_MARKED]
    asked = {"find": " ".join(f'"{phrase}"' if " " in phrase else phrase for phrase in phrases), "at": excerpt.column}
    query = f"?{urlencode(asked)}" if phrases else ""
    return f"{visit.issue(hit.source.sha256, f'{hit.source.page}/')}{query}#line-{excerpt.line}"


def _pieces(excerpt: Excerpt) -> Iterator[tuple[str, bool]]:
    """The excerpt in runs, each with whether it matched."""
    at = 0
    for start, end in excerpt.marks:
        yield excerpt.text[at:start], False
        yield excerpt.text[start:end], True
        at = end
    yield excerpt.text[at:], False


ROUTES: list[Route] = [("search", search), ("search/", search), ("search/occurrences.csv", as_csv)]
