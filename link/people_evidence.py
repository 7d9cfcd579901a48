"""What is known of each spelling of a name, and what two spellings have in common."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field

from extract.mastheads.titles import title_key
from extract.records.kinds import Role, Sighting
from extract.records.spellings import Likeness, Need, Spelling, spelling

# A spelling, and what sets these printings of it apart: a game for a bare surname, or a file that was split off.
Key = tuple[Spelling, str]


@dataclass(eq=False)
class Bearer:
    """Every printing of one spelling. A `firm` one is surely a name, though perhaps a singer's or a general's."""

    spelling: Spelling
    tag: str
    sightings: list[Sighting] = field(default_factory=list)
    forms: Counter[str] = field(default_factory=Counter)
    hosts: set[str] = field(default_factory=set)
    files: set[str] = field(default_factory=set)
    towns: set[str] = field(default_factory=set)
    countries: set[str] = field(default_factory=set)
    zines: set[str] = field(default_factory=set)
    seats: set[tuple[str, str]] = field(default_factory=set)
    rolls: set[tuple[str, str]] = field(default_factory=set)
    firm: bool = False
    in_the_hobby: bool = False

    @property
    def name(self) -> str:
        return max(sorted(self.forms), key=lambda form: (not form.isascii(), self.forms[form]))

    @property
    def is_split_off(self) -> bool:
        """Whether the archivist has said that these printings of a full name are someone else's."""
        return bool(self.spelling.given and self.tag)

    def add(self, seen: Sighting, host: str | None) -> None:
        """Take in one printing, from an issue of the zine `host`."""
        self.sightings.append(seen)
        self.forms[seen.name] += 1
        self.files.add(seen.source.sha256)
        self.hosts.add(host or seen.source.file)
        self.firm |= seen.role is not Role.POSSIBLE
        self.in_the_hobby |= seen.role not in (Role.POSSIBLE, Role.MENTIONED)
        if seen.place:
            self.towns.add(seen.place)
        if seen.country:
            self.countries.add(seen.country)
        if seen.zine and seen.role is Role.PUBLISHER:
            self.zines.add(title_key(seen.zine))
        if seen.game and seen.power:
            self.seats.add((seen.game, seen.power))
        if seen.roll:
            self.rolls.add((seen.source.sha256, seen.roll))


def gather(
    sightings: Iterable[Sighting], hosts: Mapping[str, str | None], split_off: Set[tuple[Spelling, str]]
) -> list[Bearer]:
    """Gather the sightings by spelling, in an order that does not depend on theirs."""
    bearers: dict[Key, Bearer] = {}
    for seen in sorted(sightings, key=fixed_order):
        name = spelling(seen.name)
        tag = _tag(name, seen, split_off)
        if (name, tag) not in bearers:
            bearers[name, tag] = Bearer(name, tag)
        bearers[name, tag].add(seen, hosts.get(seen.source.sha256))
    return list(bearers.values())


def fixed_order(seen: Sighting) -> tuple[str, str, int, int, Role, str]:
    return seen.name, seen.source.sha256, seen.source.page, seen.source.line, seen.role, seen.game or ""


def _tag(name: Spelling, seen: Sighting, split_off: Set[tuple[Spelling, str]]) -> str:
    """The second half of a `Key`."""
    file = seen.source.sha256
    if (name, file) in split_off:
        return file
    if name.given:
        return ""
    return seen.game or file


def in_common(one: Bearer, other: Bearer) -> tuple[Need, str]:
    """The strongest thing that two spellings share."""
    if seats := one.seats & other.seats:
        return Need.SEAT, "both hold {1} in {0}".format(*min(seats))
    if towns := one.towns & other.towns:
        return Need.TOWN, f"both live in {min(towns)}"
    if one.zines & other.zines:
        return Need.TOWN, "both publish the same zine"
    if hosts := one.hosts & other.hosts:
        return Need.ZINE, f"both are printed in {min(hosts)}"
    return Need.NOTHING, "nobody else fits"


def are_two(one: Bearer, other: Bearer) -> bool:
    """Whether the pages show two people: two entries in one list, or two powers in one game."""
    if one.seats & other.seats:
        return False
    return bool(one.rolls & other.rolls or {game for game, _ in one.seats} & {game for game, _ in other.seats})


def needed(one: Bearer, other: Bearer, like: Likeness) -> Need:
    """What the likeness needs, and more if something speaks against it."""
    abroad = _differ(one.countries, other.countries)
    moved = _differ(one.towns, other.towns) and (like.misread or like.need > Need.NOTHING)
    no_misreading = like.misread and _both_recur(one, other)
    if abroad or moved or no_misreading:
        return max(like.need, Need.TOWN)
    return like.need


def _differ(one: Set[str], other: Set[str]) -> bool:
    """Whether both are known, and they have nothing in common."""
    return bool(one and other) and one.isdisjoint(other)


def _both_recur(one: Bearer, other: Bearer) -> bool:
    """A misreading is rare. A spelling that keeps coming back is someone's own."""
    fewer, more = sorted((len(one.files), len(other.files)))
    return fewer > 2 and more < 8 * fewer
