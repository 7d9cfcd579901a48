"""The hobby's records, worked out from a filtered catalogue."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from corpus.catalogue import Catalogue, Issue
from corpus.facts import Facts
from corpus.overrides import FileNames, Overrides
from dipzine.errors import NotFound
from dipzine.queries.people import People
from dipzine.queries.zines import Zine, Zines
from dipzine.reading_room.addresses import KeyTable
from dipzine.reading_room.filters import FilteredCatalogue
from extract.records.kinds import Publisher
from extract.records.spellings import spelling
from link.missing import Wanted
from link.people import Linked, Person


class LinkedPeople(People):
    """Links everyone once, so that it still answers after its catalogue is closed."""

    def __init__(self, catalogue: Catalogue, overrides: Overrides) -> None:
        super().__init__(catalogue, overrides)
        self._linked = {linked.person.id: linked for linked in self._link(None)}
        people = (linked.person for linked in self._linked.values())
        self.by_key = KeyTable("person", ((person, person.id, person.spellings) for person in people))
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

    def meant(self, game: str, name: str) -> Person | None:
        """Who is meant by a name in a game: whoever sat there, or else a full name's only bearer."""
        bearer = self.known(name) if " " in name else None
        return self.seated(game, name) or (bearer.person if bearer else None)


@dataclass(frozen=True, slots=True)
class ZineLists:
    zines: KeyTable[Zine]
    wanted: tuple[Wanted, ...]


def zine_lists(
    facts: Facts, shown: Collection[Issue], held: Collection[Issue], overrides: Overrides, files: FileNames
) -> ZineLists:
    """The public's zines and wanted list.

    A withheld issue is not shown as held, but neither is it wanted. A zine with all of them withheld is left out.
    """
    public = Zines(FilteredCatalogue(shown, facts), overrides, files)
    whole = public if len(shown) == len(held) else Zines(FilteredCatalogue(held, facts), overrides, files)
    closed = {whole.titles.of(i.zine) for i in held if i.zine} - {whole.titles.of(i.zine) for i in shown if i.zine}
    zines = public.described([title for title in public.every() if whole.titles.of(title) not in closed])
    if whole is not public:
        zines = [replace(zine, wanted=whole.wanted(whole.titles.of(zine.title))) for zine in zines]
    named = ((z, z.title, {*z.other_titles, *(issue.zine or "" for issue in z.files)}) for z in zines)
    return ZineLists(KeyTable("zine", named), tuple(whole.wanted_list([t for t in whole.every() if t not in closed])))


def by_surname(publishers: Iterable[Publisher]) -> list[Publisher]:
    return sorted(publishers, key=lambda p: (not p.name, spelling(p.name or "").surname, p.name or "", p.zine or ""))
