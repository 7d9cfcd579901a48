"""People and their careers, as the archive has linked them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches

from rapidfuzz import process
from rapidfuzz.distance import OSA

from corpus.catalogue import Catalogue
from corpus.folder import Folder
from corpus.people import StoredPeople
from dipzine.errors import NotFound
from extract.mastheads.titles import as_title, title_key
from extract.records.kinds import Role, Sighting
from extract.records.spellings import likeness, spelling
from extract.source import IssueRef, Source
from link.people import Person, slug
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
    """Answers questions about people from their stored links. Only `find` knows those who are merely mentioned."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._stored = catalogue, catalogue.people

    def everyone(self) -> list[Person]:
        return self._stored.everyone(Person)

    def spelt_with(self, part: str) -> list[Person]:
        return self._stored.printed_with(Person, slug(part)) if slug(part) else self.everyone()

    def called(self, name: str) -> list[Person]:
        """Those who have this id, or are printed under this name but for case and punctuation."""
        return self._stored.with_id(Person, name) or self._stored.printed_as(Person, slug(name))

    def surnamed(self, name: str) -> list[Person]:
        return self._stored.surnamed(Person, [spelling(name).surname])

    def seated(self, game: str, name: str) -> Person | None:
        """Who is meant by a name in a game's reports."""
        return next(iter(self._stored.in_game(Person, game, slug(name), name)), None)

    def sightings(self, person: Person) -> list[Sighting]:
        return self._stored.sightings(Sighting, person.id)

    def find(self, name: str) -> Person:
        """The person with this id or printed spelling, or the only one whom the name fits."""
        surname_first = name.count(",") == 1 and not spelling(name).suffix
        typed = " ".join(reversed(name.split(",", 1))) if surname_first else name
        listed, mentioned = (_candidates(stored, name, typed) for stored in (self._stored, self._stored.unlisted))
        for fits in _ways_to_fit(name, typed):
            fitting = list(filter(fits, listed)) or list(filter(fits, mentioned))
            if len(fitting) > 1:
                choices = ", ".join(f"{each.name} ({each.id})" for each in fitting[:12])
                raise NotFound(f"'{name}' fits several people: {choices}{' and others' * (len(fitting) > 12)}.")
            if fitting:
                return fitting[0]
        raise NotFound(f"The archive has nobody called '{name}'. {self._hint(typed)}")

    def _hint(self, typed: str) -> str:
        close = process.extract(spelling(typed).surname, self._stored.surnames(), scorer=OSA.distance, score_cutoff=3)
        people = self._stored.surnamed(Person, [surname for surname, _, _ in close])
        near = get_close_matches(typed.title(), [person.name for person in people], n=3, cutoff=0.6)
        return f"Did you mean {' or '.join(near)}?" if near else "`dipzine people` lists who it has."

    def career(self, person: Person) -> Career:
        sightings = self.sightings(person)
        issues = self._catalogue.versioned_issues({seen.source.sha256 for seen in sightings})
        events = [_event(seen, held.issue.ref) for seen in sightings if (held := issues.get(seen.source.sha256))]
        return Career(person, tuple(_once_each(sorted(events, key=_in_order_of_printing))))


def _candidates(stored: StoredPeople, name: str, typed: str) -> list[Person]:
    if found := stored.with_id(Person, name):
        return found
    alike = (*stored.printed_as(Person, slug(typed)), *stored.surnamed(Person, [spelling(typed).surname]))
    return list(dict.fromkeys(alike))


def _event(seen: Sighting, issue: IssueRef) -> Event:
    zine = seen.zine and as_title(seen.zine)
    return Event(seen.role, seen.name, issue, seen.source, seen.game, seen.power, zine, seen.detail)


def _in_order_of_printing(event: Event) -> tuple[int, int, str, int, int, int]:
    """On one line, the fullest name comes first."""
    issue, source = event.issue, event.source
    return issue.year or 9999, issue.month or 0, source.file, source.page, source.line, -len(event.printed)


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
        yield People(catalogue)


def all_people(folder: Folder, query: str = "") -> list[Person]:
    """Everyone, or those with a spelling that contains `query`, by surname."""
    with open_people(folder) as people:
        return people.spelt_with(query)


def suggested_merges(people: Iterable[Person]) -> list[Join]:
    """Each pair of people who may be one, once."""
    return [join for person in people for join in person.suggestions if join.name < join.other]
