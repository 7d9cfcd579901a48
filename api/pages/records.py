"""The front page, and the pages of a person, a zine and the statistics."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from api.pages.lists import listed_games
from api.pages.visit import Reply, Route, Visit
from corpus.catalogue import Issue
from dipzine.queries.marks import ALL
from dipzine.queries.zine_facts import bibliography
from dipzine.queries.zines import Zine
from extract.records.kinds import Role
from extract.records.numbers import as_run, in_order
from link.missing import covered

_ON_THE_FRONT = 12
_MOST_EVENTS = 300
_LONGEST_RUN_OF_CELLS = 30
_CHAPTERS = {
    "Games": (Role.PLAYER, Role.GM, Role.STANDBY, Role.WINNER),
    "Zines published": (Role.PUBLISHER,),
    "Articles": (Role.AUTHOR,),
    "Letters": (Role.CORRESPONDENT,),
    "Ratings and awards": (Role.RATED,),
    "Lists and mentions": (Role.WAITING, Role.LISTED, Role.MENTIONED, Role.POSSIBLE),
}


def front(visit: Visit) -> Reply:
    view = visit.view
    held = sorted((zine for zine in view.zines.entries.values() if zine.files), key=lambda zine: -len(zine.files))
    games = sorted((game for game in view.games.entries.values() if game.seasons), key=lambda game: -game.seasons)
    return visit.render(
        "front.html",
        issues=sum(not issue.copy_of for issue in view.issues.values()),
        pages=sum(len(view.page_numbers(issue)) for issue in view.issues.values()),
        years=sorted({issue.year for issue in view.issues.values() if issue.year}),
        zines=held,
        games=games,
        most=_ON_THE_FRONT,
    )


def person(visit: Visit, key: str) -> Reply:
    career = visit.view.career(visit.at(visit.view.people, key))
    chapters = {title: [e for e in career.events if e.role in roles] for title, roles in _CHAPTERS.items()}
    opponents = visit.view.opponents(career.person)
    return visit.render("person.html", person=career.person, chapters=chapters, opponents=opponents, most=_MOST_EVENTS)


@dataclass(frozen=True, slots=True)
class Cell:
    """A square in a zine's grid: one issue, or a long run of wanted ones."""

    label: str
    status: str
    issue: Issue | None = None


def _grid(zine: Zine) -> list[Cell]:
    statuses = {
        "wanted": zine.wanted.issues if zine.wanted else (),
        "most-wanted": zine.wanted.first if zine.wanted else (),
        "paper": zine.holdings.on_paper,
        "never": [label for label in zine.never_published if label != ALL],
    }
    cells = {label: Cell(label, status) for status, labels in statuses.items() for label in labels}
    read = [issue for issue in zine.files if not issue.copy_of]
    cells |= {label: Cell(label, "held", issue) for issue in read for label in covered(issue.number or "") if label}
    return _folded(cells[label] for label in in_order(cells))


def _folded(cells: Iterable[Cell]) -> list[Cell]:
    """The cells, with each long run of wanted issues made one."""
    grid = []
    for status, alike in groupby(cells, key=lambda cell: cell.status):
        run = list(alike)
        is_long = status == "wanted" and len(run) > _LONGEST_RUN_OF_CELLS
        grid += [Cell(as_run(cell.label for cell in run), status)] if is_long else run
    return grid


def zine(visit: Visit, key: str) -> Reply:
    view = visit.view
    zine = visit.at(view.zines, key)
    titles = {zine.title, *zine.other_titles}
    return visit.render(
        "zine.html",
        zine=zine,
        facts=bibliography(zine),
        grid=_grid(zine),
        games=[game for game in listed_games(view) if not titles.isdisjoint((*game.summary.zines, *game.entry.zines))],
        articles=view.articles(zine.files),
    )


def statistics(visit: Visit) -> Reply:
    return visit.render("statistics.html", stats=visit.view.statistics)


ROUTES: list[Route] = [
    ("", front),
    ("people/{key}/", person),
    ("zines/{key}/", zine),
    ("statistics/", statistics),
]
