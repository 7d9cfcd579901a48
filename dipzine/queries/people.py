"""People and their careers, worked out from the few surnames that a question touches."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from corpus.catalogue import Catalogue
from corpus.folder import Folder
from corpus.overrides import Overrides
from dipzine.errors import NotFound
from extract.mastheads.titles import as_title, title_key
from extract.records.kinds import EDITOR, Alias, Role, Sighting
from extract.records.spellings import likeness, spelling
from extract.source import IssueRef, Source
from link.people import Linked, Person, Said, link_people, slug
from link.people_groups import Join


@dataclass(frozen=True, slots=True)
class Event:
    """A line of a career, dated by the issue that prints it. `detail` is a result, a title or a rating."""

    role: Role
    printed: str
    issue: IssueRef
    source: Source
    game: str | None = None
    power: str | None = None
    zine: str | None = None
    detail: str | None = None


@dataclass(frozen=True, slots=True)
class Career:
    person: Person
    events: tuple[Event, ...]


class People:
    """Joins the printed spellings of names into people, and answers questions about them."""

    def __init__(self, catalogue: Catalogue, overrides: Overrides) -> None:
        self._facts = catalogue.facts
        self._issues = {issue.id: issue.ref for issue in catalogue.issues()}
        self._said = Said(overrides.merged("person"), overrides.apart("person"), overrides.split_off("person"))
        self._aliases = self._facts.read("aliases", Alias)

    @cached_property
    def _surnames(self) -> list[str]:
        return self._facts.headings("sightings")

    def _link(self, surnames: Iterable[str] | None) -> list[Linked]:
        hosts = {id: issue.zine for id, issue in self._issues.items()}
        sightings = [
            replace(seen, zine=hosts.get(seen.source.sha256))
            if seen.detail == EDITOR and seen.role is Role.PUBLISHER
            else seen
            for seen in self._facts.read("sightings", Sighting, surnames)
            if seen.source.sha256 in hosts
        ]
        return link_people(sightings, hosts, self._aliases, self._said)

    def linked(self) -> list[Linked]:
        return [linked for linked in self._link(None) if linked.of_the_hobby]

    def everyone(self) -> list[Person]:
        return [linked.person for linked in self.linked()]

    def _around(self, surnames: set[str]) -> list[Linked]:
        """Everyone with a surname like these, and with any that those people also go by."""
        stated = [*self._said.merged, *((alias.name, alias.other) for alias in self._aliases)]
        pairs = [{spelling(name).surname for name in pair} for pair in stated]
        seeds = set(surnames)
        while True:
            seeds = seeds.union(*(pair for pair in pairs if pair & seeds))
            near = {
                found[0]
                for seed in seeds
                for found in process.extract_iter(
                    seed,
                    self._surnames,
                    scorer=OSA.distance,
                    score_cutoff=min(3, max(0, len(seed) - 2) // 2 + (len(seed) > 4)),
                )
            }
            people = self._link(near)
            names = ({spelling(name).surname for name in linked.person.spellings} for linked in people)
            grown = seeds.union(*(each for each in (*names, *pairs) if each & seeds))
            if grown == seeds:
                return people
            seeds = grown

    def find(self, name: str) -> Linked:
        """The person with this id or printed spelling, or the only one whom the name fits."""
        surname_first = name.count(",") == 1 and not spelling(name).suffix
        typed = " ".join(reversed(name.split(",", 1))) if surname_first else name
        surnames = {spelling(typed).surname}
        if name == slug(name):  # An id, in which the surname is one of the last few words.
            surnames.update(name.split("-")[-3:])
        people = self._around(surnames)
        for fits in _ways_to_fit(name, typed):
            fitting = [linked for linked in people if fits(linked.person)]
            fitting = [linked for linked in fitting if linked.of_the_hobby] or fitting
            if len(fitting) > 1:
                choices = ", ".join(f"{each.person.name} ({each.person.id})" for each in fitting[:12])
                raise NotFound(f"'{name}' fits several people: {choices}{' and others' * (len(fitting) > 12)}.")
            if fitting:
                return fitting[0]
        near = get_close_matches(typed.title(), [linked.person.name for linked in people], n=3, cutoff=0.6)
        hint = f"Did you mean {' or '.join(near)}?" if near else "`dipzine people` lists who it has."
        raise NotFound(f"The archive has nobody called '{name}'. {hint}")

    def career(self, name: str) -> Career:
        linked = self.find(name)
        events = [
            Event(
                s.role,
                s.name,
                self._issues[s.source.sha256],
                s.source,
                s.game,
                s.power,
                s.zine and as_title(s.zine),
                s.detail,
            )
            for s in linked.sightings
        ]
        events.sort(
            key=lambda e: (
                e.issue.year or 9999,
                e.issue.month or 0,
                e.source.file,
                e.source.page,
                e.source.line,
                -len(e.printed),
            )
        )
        return Career(linked.person, tuple(_once_each(events)))

    def naming(self, names: Iterable[str]) -> Callable[[str, str], Person | None]:
        """Who is meant by each of these names in a game: whoever sat there, or else the name's only bearer."""
        surnames = {spelling(name).surname for name in names}
        people = self._around(surnames) if len(surnames) < 200 else self._link(None)
        seated = {(seen.game, seen.name): linked.person for linked in people for seen in linked.sightings}
        bearers = Counter(name for linked in people for name in linked.person.spellings if " " in name)
        only = {name: linked.person for linked in people for name in linked.person.spellings if bearers[name] == 1}
        return lambda game, name: seated.get((game, name)) or only.get(name)


def _ways_to_fit(name: str, typed: str) -> Iterator[Callable[[Person], bool]]:
    """Tests of whether a person is the one named, the strictest first. `typed` has the given name first."""
    asked = spelling(typed)

    def is_a_form(other: str) -> bool:
        like = likeness(asked, spelling(other))
        return bool(like and not like.misread and spelling(other).given)

    yield lambda person: person.id == name
    if asked.given:
        yield lambda person: person.id == slug(typed)
        yield lambda person: slug(typed) in map(slug, person.spellings)
    yield lambda person: any(map(is_a_form, person.spellings))
    yield lambda person: asked in map(spelling, person.spellings)


def _once_each(events: list[Event]) -> Iterator[Event]:
    """The events, with each seat or zine only where it is first printed.

    A line that says more of someone is not also given as a mention.
    """
    told = {(e.source.sha256, e.source.page, e.source.line) for e in events if e.role is not Role.MENTIONED}
    seen: set[object] = set()
    for event in events:
        line = (event.source.sha256, event.source.page, event.source.line)
        if event.game:
            key: object = (event.role, event.game, event.power)
        elif event.role is Role.PUBLISHER:
            key = (title_key(event.zine or ""), event.detail)
        else:
            key = (event.role, line, event.detail)
        if key not in seen and not (event.role is Role.MENTIONED and line in told):
            seen.add(key)
            yield event


@contextmanager
def open_people(folder: Folder) -> Iterator[People]:
    """The archive's people, for as long as its catalogue is open."""
    with folder.catalogue() as catalogue:
        yield People(catalogue, Overrides.of(folder.decisions.entries()))


def all_people(folder: Folder, query: str = "") -> list[Person]:
    """Everyone, or those with a spelling that contains `query`, by surname."""
    with open_people(folder) as people:
        everyone = people.everyone()
    return [person for person in everyone if any(slug(query) in slug(name) for name in person.spellings)]


def suggested_merges(people: Iterable[Person]) -> list[Join]:
    """Each pair of people who may be one, once."""
    return [join for person in people for join in person.suggestions if join.name < join.other]
