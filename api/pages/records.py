"""The front page, and the pages of people, zines, publishers, openings, statistics and the wanted list."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

from api.pages.visit import Part, Reply, Route, Visit
from api.templating import templates
from corpus.catalogue import Issue
from dipzine.errors import NotFound
from dipzine.queries.marks import ALL
from dipzine.queries.zine_facts import bibliography, poll_title, repeated
from dipzine.queries.zines import Zine
from extract.mastheads.titles import title_key
from extract.records.kinds import Role
from extract.records.numbers import as_run, in_order
from extract.records.spellings import spelling
from link.missing import covered

T = TypeVar("T")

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


def _lettered(things: Iterable[T], sort_name: Callable[[T], str], letter: str | None) -> tuple[list[str], str, list[T]]:
    """The letters in use, the one to show, and the things filed under it."""
    filed: dict[str, list[T]] = {}
    for thing in things:
        initial = sort_name(thing)[:1].lower()
        filed.setdefault(initial if "a" <= initial <= "z" else "other", []).append(thing)
    letters = sorted(filed, key=lambda each: (len(each), each))
    if letter and letter not in filed:
        raise NotFound("Nothing is filed under that letter.")
    letter = letter or next(iter(letters), "")
    return letters, letter, filed.get(letter, [])


def people(visit: Visit, letter: str | None = None) -> Reply:
    everyone = list(visit.view.people.entries.items())
    letters, letter, filed = _lettered(everyone, lambda entry: spelling(entry[1].name).surname, letter)
    if len(everyone) <= 100:
        letters, filed = [], everyone
    return visit.render("people.html", total=len(everyone), letters=letters, letter=letter, people=filed)


def person(visit: Visit, key: str) -> Reply:
    career = visit.view.career(visit.at(visit.view.people, key))
    chapters = {title: [e for e in career.events if e.role in roles] for title, roles in _CHAPTERS.items()}
    register, id = visit.view.register, career.person.id
    opponents = register.opponents(id) if register.has_played(id) else []
    return visit.render("person.html", person=career.person, chapters=chapters, opponents=opponents, most=_MOST_EVENTS)


def zines(visit: Visit, letter: str | None = None) -> Reply:
    every = list(visit.view.zines.entries.values())
    held = [zine for zine in every if zine.files or zine.holdings.on_paper]
    named = [zine for zine in every if not (zine.files or zine.holdings.on_paper)]
    letters, shown, filed = _lettered(named, lambda zine: title_key(zine.title), letter)
    return visit.render(
        "zines.html",
        held=[] if letter else held,
        unidentified=[] if letter else [issue for issue in visit.view.issues.values() if not issue.zine],
        total=len(named),
        letters=letters,
        letter=shown,
        named=filed,
    )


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
        games=[game for game in view.games.entries.values() if not titles.isdisjoint(game.zines)],
        articles=view.articles(zine.files),
    )


def statistics(visit: Visit) -> Reply:
    return visit.render("statistics.html", stats=visit.view.statistics)


def paged(section: str, rows: Callable[[Visit], Sequence[object]]) -> list[Route]:
    """The routes of a long list, whose template is named after its section."""

    def page(visit: Visit, number: int = 1) -> Reply:
        return visit.render(f"{section}.html", part=Part.of(rows(visit), number, f"{section}/"))

    return [(f"{section}/", page), (f"{section}/page/{{number:number}}/", page)]


def wanted_text(visit: Visit) -> Reply:
    by_title = sorted(visit.view.wanted, key=lambda wanted: title_key(wanted.zine))
    text = "; ".join(f"{wanted.zine} {wanted.ranges}" for wanted in by_title)
    return Reply(f"\ufeff{text}\n", "text/plain", download="wanted.txt")


ROUTES: list[Route] = [
    ("", front),
    ("people/", people),
    ("people/letter/{letter}/", people),
    ("people/{key}/", person),
    ("zines/", zines),
    ("zines/letter/{letter}/", zines),
    ("zines/{key}/", zine),
    ("statistics/", statistics),
    *paged("publishers", lambda visit: visit.view.publishers),
    *paged("openings", lambda visit: visit.view.openings),
    *paged("polls", lambda visit: visit.view.polls),
    *paged("wanted", lambda visit: visit.view.wanted),
    ("wanted/wanted.txt", wanted_text),
]
templates.filters |= {"by_poll": lambda placings: groupby(placings, key=poll_title), "repeated": repeated}
