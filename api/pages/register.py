"""The pages that are counted from the register: ratings, the timeline, a variant, and the dataset."""

from api.pages.visit import Part, Reply, Route, Visit
from dipzine.errors import NotFound
from dipzine.exports.dataset_tables import TABLES
from dipzine.register.standings import System
from dipzine.register.words import events_of, standings_table


def standings(visit: Visit, system: str = System.CALHAMER, number: int = 1) -> Reply:
    if system not in list(System):
        raise NotFound("There is no such rating system.")
    found = visit.view.register.standings(system)
    headings, rows = standings_table(found)
    part = Part.of(rows, number, f"ratings/{system}/")
    return visit.render("standings.html", standings=found, headings=headings, part=part)


def timeline(visit: Visit) -> Reply:
    return visit.render("timeline.html", years=[(year.year, events_of(year)) for year in visit.view.timeline])


def variant(visit: Visit, key: str) -> Reply:
    found = visit.at(visit.view.variants, key)
    return visit.render("variant.html", variant=found, entries=list(map(visit.view.register.entry, found.games)))


def dataset(visit: Visit) -> Reply:
    return Reply(lambda: visit.view.dataset, "application/zip", download="dataset.zip")


ROUTES: list[Route] = [
    ("ratings/{system}/", standings),
    ("ratings/{system}/page/{number:number}/", standings),
    ("timeline/", timeline),
    ("variants/{key}/", variant),
    ("data/", lambda visit: visit.render("data.html", tables=TABLES)),
    ("data/dataset.zip", dataset),
]
