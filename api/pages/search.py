"""The search page. On a published site it is a frame, which a script fills from Pagefind's index."""

from collections.abc import Iterator

from api.pages.visit import Reply, Route, Visit
from dipzine.errors import NotFound, WrongUsage
from dipzine.queries.searching import SORTS
from search.results import Hit, SearchResults

HITS_A_PAGE = 20
FILTERS = {"zine": "Zine", "year": "Year", "player": "Person", "game": "Game", "kind": "Kind of content"}
_MOST_PAGES = 10_000


def search(visit: Visit) -> Reply:
    if visit.published:
        return visit.render("published_search.html")
    asked = {name: visit.query.get(name, "").strip() for name in ("q", *FILTERS, "exact", "no_press", "sort")}
    asked["sort"] = asked["sort"] if asked["sort"] in SORTS[1:] else ""
    typed = visit.query.get("page", "")
    number = min(max(int(typed), 1), _MOST_PAGES) if typed.isdecimal() and len(typed) < 9 else 1
    found = None
    if asked["q"] or any(asked[name] for name in FILTERS):
        try:
            found = visit.view.search(
                asked["q"],
                **{name: asked[name] or None for name in FILTERS},
                exact=bool(asked["exact"]),
                without_press=bool(asked["no_press"]),
                sort=asked["sort"] or SORTS[0],
                limit=HITS_A_PAGE,
                offset=(number - 1) * HITS_A_PAGE,
                facets=True,
            )
        except (NotFound, WrongUsage) as error:
            found = SearchResults(0, (), help=str(error))
    return visit.render(
        "search.html",
        asked=asked,
        found=found,
        filters=FILTERS,
        number=number,
        last=-(-found.total // HITS_A_PAGE) if found else 0,
        varied=lambda **changes: visit.search_link(**asked | changes),
        pieces=_pieces,
    )


def _pieces(hit: Hit) -> Iterator[tuple[str, bool]]:
    """The snippet in runs, each with whether it matched."""
    at = 0
    for start, end in hit.marks:
        yield hit.snippet[at:start], False
        yield hit.snippet[max(at, start) : end], True
        at = max(at, end)
    yield hit.snippet[at:], False


ROUTES: list[Route] = [("search", search), ("search/", search)]
