"""The read-only half of the JSON API. It needs no password, and shows what the researchers' pages show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import APIRouter, Depends, Path, Query, Request

from corpus.catalogue import GameSummary, Issue
from dipzine.queries.people import Career
from dipzine.queries.zines import Zine
from dipzine.reading_room import View
from dipzine.reading_room.addresses import issue_key
from dipzine.reading_room.filters import PublicFinding, PublicGame
from dipzine.register.statistics import Statistics
from extract.records.kinds import Opening, Placing, Publisher
from ingest.pages import Line, Origin
from link.missing import Wanted
from link.people import Person, slug
from replay.history import Verdict
from search.results import SearchResults

T = TypeVar("T")

_FURTHEST = 10_000_000


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why there is no answer, in a sentence."""

    detail: str


@dataclass(frozen=True, slots=True)
class Paged(Generic[T]):
    """Part of a list of `total` items."""

    total: int
    offset: int
    limit: int
    items: list[T]


@dataclass(frozen=True, slots=True)
class Window:
    limit: Annotated[int, Query(ge=0, le=500, description="The most items to give.")] = 50
    offset: Annotated[int, Query(ge=0, le=_FURTHEST, description="Skip this many first.")] = 0

    def on(self, items: Sequence[T]) -> Paged[T]:
        return Paged(len(items), self.offset, self.limit, list(items[self.offset : self.offset + self.limit]))


@dataclass(frozen=True, slots=True)
class IssueContents:
    """`pages` are the numbers of those that may be read. The addresses are paths on this server."""

    issue: Issue
    pages: list[int]
    address: str
    manifest: str


@dataclass(frozen=True, slots=True)
class PageContents:
    """A page's text with addresses masked, and its lines with their words' boxes. `image` is null if it has no scan."""

    issue: Issue
    number: int
    origin: Origin
    text: str
    lines: tuple[Line, ...]
    address: str
    image: str | None


def _view(request: Request) -> View:
    view: View = request.app.state.reading_room.view()
    return view


Now = Annotated[View, Depends(_view)]
Paging = Annotated[Window, Depends()]
IssueId = Annotated[str, Path(description="The issue's id, or its first 8 or more characters.")]
OneZine = Annotated[str | None, Query(description="Only this zine.")]

router = APIRouter(
    prefix="/api/v1", tags=["Reading"], responses={status: {"model": Refusal} for status in (400, 404, 503)}
)


def _titles(view: View, zine: str) -> set[str | None]:
    found = view.zines.find(zine)[1]
    return {found.title, *found.other_titles, *(issue.zine for issue in found.files)}


@router.get("/search")
def search(
    view: Now,
    q: Annotated[str, Query(max_length=1000, description="Words, phrases and operators.")] = "",
    zine: OneZine = None,
    issue: Annotated[str | None, Query(description="Only the issue with this id.")] = None,
    player: Annotated[list[str] | None, Query(description="Only passages that name each of these people.")] = None,
    year: Annotated[str | None, Query(description="A year, or a run such as 1970-1975.")] = None,
    game: Annotated[str | None, Query(description="Only passages about this game.")] = None,
    kind: Annotated[str | None, Query(description="A kind of content, such as report or article.")] = None,
    no_press: Annotated[bool, Query(description="Leave out the players' fiction.")] = False,
    exact: Annotated[bool, Query(description="Leave out words that OCR may have misread.")] = False,
    repeats: Annotated[bool, Query(description="Give each printing of a notice that a zine repeats.")] = False,
    sort: Literal["relevance", "oldest", "newest", "zine"] = "relevance",
    facets: Annotated[bool, Query(description="Count the hits by zine, year, person, game and kind.")] = False,
    limit: Annotated[int, Query(ge=0, le=200, description="The most hits to give.")] = 20,
    offset: Annotated[int, Query(ge=0, le=_FURTHEST, description="Skip this many first.")] = 0,
) -> SearchResults:
    """Answers as `dipzine search --json` does. A malformed query gets `help`."""
    filters = {"zine": zine, "issue": issue, "player": player, "year": year, "game": game, "kind": kind}
    options = {"without_press": no_press, "exact": exact, "repeats": repeats, "sort": sort}
    return view.search(q, **filters, **options, facets=facets, limit=limit, offset=offset)


@router.get("/issues")
def issues(view: Now, window: Paging, zine: OneZine = None) -> Paged[Issue]:
    """The issues, by zine and then by number."""
    return window.on(view.zines.find(zine)[1].files if zine else list(view.issues.values()))


@router.get("/issues/{issue}")
def issue(view: Now, issue: IssueId) -> IssueContents:
    found = view.issue(issue)
    address = f"/issues/{issue_key(found.id)}/"
    return IssueContents(found, view.page_numbers(found), address, f"{address}manifest.json")


@router.get("/issues/{issue}/pages/{number}")
def page(view: Now, issue: IssueId, number: int) -> PageContents:
    page = view.page(view.issue(issue), number)
    address = f"/issues/{issue_key(page.issue.id)}/{number}/"
    image = f"{address}scan.jpg" if page.scan else None
    return PageContents(page.issue, number, page.origin, page.text, page.lines, address, image)


@router.get("/games")
def games(view: Now, window: Paging, zine: OneZine = None) -> Paged[GameSummary]:
    """The games by id, with those that are only mentioned."""
    titles = _titles(view, zine) if zine else None
    return window.on([game for game in view.games.entries.values() if not titles or titles.intersection(game.zines)])


@router.get("/games/{game:path}")
def game(view: Now, game: Annotated[str, Path(description="Its id, or another of its names.")]) -> PublicGame:
    return view.game(game)


@router.get("/findings")
def findings(
    view: Now,
    window: Paging,
    game: Annotated[str | None, Query(description="Only this game.")] = None,
    zine: OneZine = None,
    verdict: Verdict | None = None,
    review: Literal["confirmed", "unreviewed"] | None = None,
) -> Paged[PublicFinding]:
    """The findings by game, and then in the order of play."""
    titles, id = _titles(view, zine) if zine else None, view.games.find(game)[1].id if game else None
    found = [f for f in view.findings.entries.values() if id in (None, f.game) and verdict in (None, f.verdict)]
    return window.on([f for f in found if review in (None, f.review) and (not titles or f.issue.zine in titles)])


@router.get("/findings/{finding}")
def finding(view: Now, finding: str) -> PublicFinding:
    return view.findings.find(finding)[1]


@router.get("/people")
def people(
    view: Now, window: Paging, q: Annotated[str, Query(description="Part of any spelling.")] = ""
) -> Paged[Person]:
    """The people, by surname."""
    part, everyone = slug(q), view.people.entries.values()
    return window.on([p for p in everyone if not part or any(part in slug(name) for name in p.spellings)])


@router.get("/people/{person}")
def person(view: Now, person: Annotated[str, Path(description="Their id, or any printed spelling.")]) -> Career:
    return view.career(view.people.find(person)[1])


@router.get("/zines")
def zines(view: Now, window: Paging) -> Paged[Zine]:
    """Every zine that the archive holds or has heard of, by title."""
    return window.on(list(view.zines.entries.values()))


@router.get("/zines/{zine:path}")
def zine(view: Now, zine: Annotated[str, Path(description="Any of its titles.")]) -> Zine:
    return view.zines.find(zine)[1]


@router.get("/publishers")
def publishers(view: Now, window: Paging) -> Paged[Publisher]:
    """The entries of every survey and directory, by surname."""
    return window.on(view.publishers)


@router.get("/openings")
def openings(view: Now, window: Paging) -> Paged[Opening]:
    """Places that were offered in games, oldest first."""
    return window.on(view.openings)


@router.get("/polls")
def polls(view: Now, window: Paging) -> Paged[Placing]:
    """The places of zines and people in polls, and the winners of awards."""
    return window.on(view.polls)


@router.get("/wanted")
def wanted(view: Now, window: Paging) -> Paged[Wanted]:
    """What the archive lacks. Issues that would close gaps in games come first."""
    return window.on(view.wanted)


@router.get("/statistics")
def statistics(view: Now) -> Statistics:
    return view.statistics
