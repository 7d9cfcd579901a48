"""The hobby's records, worked out from a filtered catalogue."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from corpus.catalogue import Issue
from corpus.facts import Facts
from corpus.folder import Folder
from corpus.overrides import FileNames, Overrides
from dipzine.queries.people import all_people, open_people
from dipzine.queries.zines import Zine, Zines
from dipzine.reading_room.addresses import KeyTable, is_hashed
from dipzine.reading_room.filters import FilteredCatalogue
from extract.records.kinds import Publisher
from extract.records.spellings import spelling
from link.missing import Wanted
from link.people import Person, slug

_MOST_LOOKED_UP = 100


class PeopleByKey(KeyTable[Person]):
    """A page that names a few people reads only them. All are read once some page needs them, or many are named."""

    def __init__(self, folder: Folder) -> None:
        self._kind, self._folder = "person", folder
        self._asked: dict[str, KeyTable[Person]] = {}

    @cached_property
    def entries(self) -> dict[str, Person]:  # type: ignore[override]
        return self._everyone.entries

    @cached_property
    def former(self) -> dict[str, str]:  # type: ignore[override]
        return self._everyone.former

    def key_of(self, name: str | None) -> str | None:
        return self._table_for(name).key_of(name) if name else None

    def find(self, name: str) -> tuple[str, Person]:
        return self._table_for(name).find(name)

    def _table_for(self, name: str) -> KeyTable[Person]:
        if "_everyone" in vars(self) or len(self._asked) > _MOST_LOOKED_UP:
            return self._everyone
        if name not in self._asked:
            with open_people(self._folder) as people:
                self._asked[name] = _by_key(people.called(slug(name)))
        return self._everyone if is_hashed(name) and not self._asked[name].entries else self._asked[name]

    @cached_property
    def _everyone(self) -> KeyTable[Person]:
        return _by_key(all_people(self._folder))


def _by_key(people: Iterable[Person]) -> KeyTable[Person]:
    return KeyTable("person", ((person, person.id, person.spellings) for person in people))


@dataclass(frozen=True, slots=True)
class ZineLists:
    """`shelves` has a withheld issue as held, since it is not needed, but no zine that is withheld whole."""

    zines: KeyTable[Zine]
    wanted: tuple[Wanted, ...]
    shelves: Zines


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
    wanted = whole.wanted_list([title for title in whole.every() if title not in closed])
    admitted = [issue for issue in held if not issue.zine or whole.titles.of(issue.zine) not in closed]
    shelves = Zines(FilteredCatalogue(admitted, facts), overrides, files) if closed else whole
    return ZineLists(KeyTable("zine", named), tuple(wanted), shelves)


def by_surname(publishers: Iterable[Publisher]) -> list[Publisher]:
    return sorted(publishers, key=lambda p: (not p.name, spelling(p.name or "").surname, p.name or "", p.zine or ""))
