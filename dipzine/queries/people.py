"""People and their careers, worked out from the few surnames that a question touches."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from corpus.catalogue import Catalogue
from corpus.overrides import Rulings
from dipzine.pipeline.results import NotFound
from extract.masthead_forms import as_title, title_key
from extract.records.kinds import EDITOR, Alias, Role, Sighting
from extract.records.spellings import likeness, spelling
from extract.source import IssueRef, Source
from link.people import Linked, Person, Said, link_people, slug
from replay.history import Seat
from replay.stats import Outcome, Statistics, statistics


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
    def __init__(self, catalogue: Catalogue, rulings: Rulings) -> None:
        self._facts = catalogue.facts
        self._issues = {issue.id: issue.ref for issue in catalogue.issues()}
        self._said = Said(rulings.merged("person"), rulings.apart("person"), rulings.split_off("person"))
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
        return self._link(None)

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
        """By id, by any printed spelling, or by a name that only one person fits."""
        typed = " ".join(reversed(name.split(",", 1))) if name.count(",") == 1 and not spelling(name).suffix else name
        asked = spelling(typed)
        people = self._around({asked.surname, *(name.split("-")[-3:] if name == slug(name) else ())})

        def fits(other: str) -> bool:
            like = likeness(asked, spelling(other))
            return bool(like and not like.misread and spelling(other).given)

        for fitting in (
            [linked for linked in people if linked.person.id == name],
            [linked for linked in people if asked.given and linked.person.id == slug(typed)],
            [linked for linked in people if asked.given and slug(typed) in map(slug, linked.person.spellings)],
            [linked for linked in people if any(map(fits, linked.person.spellings))],
            [linked for linked in people if asked in map(spelling, linked.person.spellings)],
        ):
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

    def statistics(self) -> Statistics:
        outcomes = self._facts.read("outcomes", Outcome)
        surnames = {spelling(seat.name).surname for game in outcomes for seat in game.players.values()}
        people = self._around(surnames) if len(surnames) < 200 else self._link(None)
        names = {(seen.game, seen.name): linked.person.name for linked in people for seen in linked.sightings}

        def person(game: str, seat: Seat) -> str:
            return names.get((game, seat.name), seat.name)

        return statistics(outcomes, person)


def _once_each(events: list[Event]) -> Iterator[Event]:
    """A seat or a zine is told once, where it is first printed, and a line that tells more is not also a mention."""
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
