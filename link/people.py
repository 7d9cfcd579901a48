"""Which spellings are one person. A wrong merge is worse than a missed one, so a doubtful one is only suggested."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from extract.mastheads.titles import unaccented
from extract.records.kinds import Alias, Role, Sighting
from extract.records.names import is_given
from extract.records.spellings import spelling
from link.disjoint_sets import DisjointSets
from link.people_evidence import Bearer, fixed_order, gather
from link.people_groups import Group, Grouping, Join, vagueness
from link.people_headings import heading


@dataclass(frozen=True, slots=True)
class Person:
    """`suggestions` are others who may be the same person, and are kept apart until the archivist says so."""

    id: str
    name: str
    spellings: tuple[str, ...]
    places: tuple[str, ...]
    countries: tuple[str, ...]
    games: int
    zines: tuple[str, ...]
    appearances: int
    joins: tuple[Join, ...]
    suggestions: tuple[Join, ...]


@dataclass(frozen=True, slots=True)
class Linked:
    """Someone who is not `of_the_hobby` is only mentioned, as a singer is: they are found by name, and in no list."""

    person: Person
    sightings: tuple[Sighting, ...]
    of_the_hobby: bool = True


@dataclass(frozen=True, slots=True)
class Family:
    """Spellings that bear on one another and on no others, by their headings, and the people whom they name."""

    headings: set[str]
    people: list[Linked]


@dataclass(frozen=True, slots=True)
class Said:
    """The archivist's word. `split_off` pairs a name with a file in which it is someone else's.

    `listed` has people's ids and names, each with the name to list them under, or with None if they are false.
    """

    merged: Sequence[tuple[str, str]] = ()
    apart: Sequence[tuple[str, str]] = ()
    split_off: Sequence[tuple[str, str]] = ()
    listed: Sequence[tuple[str, str, str | None]] = ()


def link_people(
    sightings: Iterable[Sighting],
    hosts: Mapping[str, str | None],
    aliases: Iterable[Alias] = (),
    said: Said | None = None,
) -> list[Linked]:
    """Sort the sightings into people, whatever their order. `hosts` gives the zine of each file."""
    said = said or Said()
    bearers = gather(sightings, hosts, {(spelling(name), file) for name, file in said.split_off})
    people = (linked for family in link_families(bearers, aliases, said) for linked in family.people)
    return sorted(people, key=lambda linked: (spelling(linked.person.name).surname, linked.person.id))


def link_families(bearers: Iterable[Bearer], aliases: Iterable[Alias], said: Said) -> list[Family]:
    """Sort spellings into people. A family comes out the same, whichever others are linked beside it."""
    bearers = sorted(bearers, key=lambda bearer: fixed_order(bearer.sightings[0]))
    _vouch_for(bearers, said)
    grouping = Grouping(bearers, {frozenset(map(spelling, pair)) for pair in said.apart})
    for name, other in said.merged:
        grouping.join_stated(name, other, "the archivist says so")
    for alias in sorted(aliases, key=lambda alias: (alias.name, alias.other, alias.source.file)):
        where = f"{alias.source.file}, page {alias.source.page}, line {alias.source.line}"
        grouping.join_stated(alias.name, alias.other, f"a stated alias ({where})")
    grouping.join_alike()
    return [replace(family, people=list(_as_listed(family.people, said))) for family in _families(grouping)]


def _as_listed(people: Iterable[Linked], said: Said) -> Iterator[Linked]:
    """The people under the names that the archivist gave them, without those who are false."""
    false = {name for _, name, new in said.listed if not new}
    for linked in people:
        person = linked.person
        # One who was split off has a longer id, and shares only the spelling.
        is_plain = person.id == slug(person.name)
        names = [
            new
            for id, name, new in said.listed
            if id == person.id or (is_plain and id == slug(name) and name in person.spellings)
        ]
        if None not in names:
            name = next(filter(None, reversed(names)), person.name)
            spellings = tuple(dict.fromkeys((name, *person.spellings)))
            suggestions = tuple(join for join in person.suggestions if join.other not in false)
            yield replace(linked, person=replace(person, name=name, spellings=spellings, suggestions=suggestions))


def _families(grouping: Grouping) -> Iterator[Family]:
    headings = {bearer: heading(bearer.sightings[0]) for bearer in grouping.groups}
    tied = DisjointSets[str]()
    for one, other in grouping.ties:
        tied.join(headings[one], headings[other])
    families = defaultdict(list)
    for bearer, own in headings.items():
        families[tied.root(own)].append(bearer)
    for members in families.values():
        yield Family({headings[each] for each in members}, _people({each: grouping.groups[each] for each in members}))


def _vouch_for(bearers: Iterable[Bearer], said: Said) -> None:
    """Whoever the archivist has merged or split is a person, though the pages may only mention them."""
    named = {spelling(name) for pair in (*said.merged, *said.apart) for name in pair}
    for bearer in bearers:
        bearer.in_the_hobby |= bearer.firm and (bearer.spelling in named or bearer.is_split_off)


def slug(name: str) -> str:
    """A name as it appears in an id or an address: `ann-lovell`."""
    return "-".join(re.findall(r"[^\W_]+", unaccented(name)))


def _people(groups: Mapping[Bearer, Group]) -> list[Linked]:
    """A person for each group that is surely a name."""
    heads = {group: _head(group) for group in dict.fromkeys(groups.values()) if _is_a_name(group)}
    people = []
    for group, head in heads.items():
        others = ((groups[other], why) for other, why in reversed(group.doubts) if groups[other] is not group)
        doubts = {heads[other].name: why for other, why in others if _is_of_the_hobby(group) & _is_of_the_hobby(other)}
        suggestions = tuple(Join(head.name, other, doubts[other]) for other in sorted(doubts))
        people.append(_linked(group, head, suggestions))
    return people


def _is_a_name(group: Group) -> bool:
    return any(bearer.firm for bearer in group.bearers)


def _is_of_the_hobby(group: Group) -> bool:
    """Whether someone played, ran, published, wrote, was rated or was listed."""
    return any(bearer.in_the_hobby for bearer in group.bearers)


def _is_listed(group: Group) -> bool:
    """A bare surname may be any of its bearers, and some words in a player's place are no name at all."""
    is_named = any(bearer.spelling.given and _may_be_a_name(bearer.name) for bearer in group.bearers)
    return is_named and _is_of_the_hobby(group)


def _may_be_a_name(name: str) -> bool:
    words = name.split()
    return len(words) <= 5 and not (name.isupper() and len(words) > 3) and not {"the", "in", "and"} & set(words)


def _head(group: Group) -> Bearer:
    """The spelling that a person is listed under: a whole, clean name, in as many places as can be."""
    files: dict[str, set[str]] = defaultdict(set)
    uses: Counter[str] = Counter()
    for bearer in group.bearers:
        files[bearer.spelling.surname] |= bearer.files
        # A list is typed with more care than a paragraph.
        uses[bearer.spelling.surname] += sum(2 if s.role is Role.MENTIONED else 3 for s in bearer.sightings)

    def merit(bearer: Bearer) -> tuple[int, bool, int, int, int, int, str]:
        name = bearer.spelling
        return (
            -vagueness(name),
            any(map(is_given, name.given)),
            len(files[name.surname]),
            uses[name.surname],
            len(bearer.files),
            len(bearer.sightings),
            bearer.name,
        )

    return group.preferred or max(group.bearers, key=merit)


def _linked(group: Group, head: Bearer, suggestions: tuple[Join, ...]) -> Linked:
    sightings = [_confirmed(seen) for bearer in group.bearers for seen in bearer.sightings]
    towns = Counter(sorted(seen.place for seen in sightings if seen.place))
    is_file_hash = len(head.tag) >= 64
    tag = head.tag[:8] if is_file_hash else head.tag[:24]
    zines = {seen.zine.casefold(): seen.zine for seen in sightings if seen.zine and seen.role is Role.PUBLISHER}
    person = Person(
        id=slug(f"{head.name} {tag}"),
        name=head.name,
        spellings=tuple(sorted({seen.name for seen in sightings}, key=lambda name: (name != head.name, name))),
        places=tuple(town for town, _ in towns.most_common()),
        countries=tuple(sorted({seen.country for seen in sightings if seen.country})),
        games=len({seen.game for seen in sightings if seen.role in (Role.PLAYER, Role.WINNER)}),
        zines=tuple(sorted(zines.values())),
        appearances=len(sightings),
        joins=tuple(dict.fromkeys(join for join in group.joins if join.name != join.other)),
        suggestions=suggestions,
    )
    return Linked(person, tuple(sightings), _is_listed(group))


def _confirmed(seen: Sighting) -> Sighting:
    """Words that might have been a name are a mention, once they are joined to a person."""
    return replace(seen, role=Role.MENTIONED) if seen.role is Role.POSSIBLE else seen
