"""The hobby's records, worked out from a screened catalogue."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from corpus.catalogue import Catalogue, Issue
from corpus.facts import Facts
from corpus.overrides import FileNames, Rulings
from dipzine.pipeline.results import NotFound
from dipzine.queries.people import People
from dipzine.queries.zines import Shelves, Zine
from dipzine.reading_room.addresses import Register
from dipzine.reading_room.filters import ScreenedCatalogue
from extract.records.kinds import Opening, Publisher
from extract.records.spellings import spelling
from link.missing import Wanted
from link.people import Linked, Person
from replay.stats import Outcome, Statistics, statistics


class Everyone(People):
    """Links everyone once, so that it still answers after its catalogue is closed."""

    def __init__(self, catalogue: Catalogue, rulings: Rulings) -> None:
        super().__init__(catalogue, rulings)
        self._linked = {linked.person.id: linked for linked in self._link(None)}
        people = (linked.person for linked in self._linked.values())
        self.register = Register("person", ((person, person.id, person.spellings) for person in people))
        self._seated = {
            (seen.game, seen.name): linked.person
            for linked in self._linked.values()
            for seen in linked.sightings
            if seen.game
        }
        self._bearers: dict[str, list[Linked]] = defaultdict(list)
        for linked in self._linked.values():
            for name in {seen.name for seen in linked.sightings}:
                self._bearers[name].append(linked)

    def known(self, name: str) -> Linked | None:
        """By id, or by a name that is printed for one person alone."""
        bearers = self._bearers.get(name, [])
        return self._linked.get(name) or (bearers[0] if len(bearers) == 1 else None)

    def find(self, name: str) -> Linked:
        if name not in self._linked:
            raise NotFound("The archive has no such person.")
        return self._linked[name]

    def seated(self, game: str, name: str) -> Person | None:
        return self._seated.get((game, name))

    def tally(self, outcomes: Iterable[Outcome]) -> Statistics:
        return statistics(outcomes, lambda game, seat: (self.seated(game, seat.name) or seat).name)


@dataclass(frozen=True, slots=True)
class Stock:
    zines: Register[Zine]
    wanted: tuple[Wanted, ...]


def stock_of(
    facts: Facts, shown: Collection[Issue], held: Collection[Issue], rulings: Rulings, files: FileNames
) -> Stock:
    """A withheld issue is not shown as held, but neither is it wanted. A zine with all of them withheld is left out."""
    public = Shelves(ScreenedCatalogue(shown, facts), rulings, files)
    whole = public if len(shown) == len(held) else Shelves(ScreenedCatalogue(held, facts), rulings, files)
    closed = {whole.titles.of(i.zine) for i in held if i.zine} - {whole.titles.of(i.zine) for i in shown if i.zine}
    zines = public.zines([title for title in public.every() if whole.titles.of(title) not in closed])
    if whole is not public:
        zines = [replace(zine, wanted=whole.wanted(whole.titles.of(zine.title))) for zine in zines]
    named = ((z, z.title, {*z.other_titles, *(issue.zine or "" for issue in z.files)}) for z in zines)
    return Stock(Register("zine", named), tuple(whole.wanted_list([t for t in whole.every() if t not in closed])))


def by_surname(publishers: Iterable[Publisher]) -> list[Publisher]:
    return sorted(publishers, key=lambda p: (not p.name, spelling(p.name or "").surname, p.name or "", p.zine or ""))


def dated_openings(openings: Iterable[Opening], issues: Mapping[str, Issue]) -> list[Opening]:
    """Oldest first. One that names no zine or publisher is of the zine that prints it."""
    dated = [
        replace(each, zine=each.zine or (None if each.name else issue.zine), year=issue.year, month=issue.month)
        for each in openings
        for issue in [issues[each.source.sha256]]
    ]
    return sorted(dated, key=lambda opening: (opening.year or 9999, opening.month or 0))
