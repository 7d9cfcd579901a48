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
    """Every printing of one spelling."""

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

    @property
    def name(self) -> str:
        return max(sorted(self.forms), key=lambda form: (not form.isascii(), self.forms[form]))

    def add(self, seen: Sighting, host: str | None) -> None:
        self.sightings.append(seen)
        self.forms[seen.name] += 1
        self.files.add(seen.source.sha256)
        self.hosts.add(host or seen.source.file)
        self.firm |= seen.role is not Role.POSSIBLE
        self.towns.update([seen.place] if seen.place else [])
        self.countries.update([seen.country] if seen.country else [])
        self.zines.update([title_key(seen.zine)] if seen.zine and seen.role is Role.PUBLISHER else [])
        self.seats.update([(seen.game, seen.power)] if seen.game and seen.power else [])
        self.rolls.update([(seen.source.sha256, seen.roll)] if seen.roll else [])


def gather(
    sightings: Iterable[Sighting], hosts: Mapping[str, str | None], split_off: Set[tuple[Spelling, str]]
) -> list[Bearer]:
    """In an order that does not depend on the sightings'."""
    bearers: dict[Key, Bearer] = {}
    for seen in sorted(
        sightings, key=lambda s: (s.name, s.source.sha256, s.source.page, s.source.line, s.role, s.game or "")
    ):
        name, file = spelling(seen.name), seen.source.sha256
        tag = file if (name, file) in split_off else "" if name.given else seen.game or file
        if (name, tag) not in bearers:
            bearers[name, tag] = Bearer(name, tag)
        bearers[name, tag].add(seen, hosts.get(file))
    return list(bearers.values())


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
    if one.countries and other.countries and not one.countries & other.countries:
        return max(like.need, Need.TOWN)
    moved = one.towns and other.towns and not one.towns & other.towns
    # A misreading is rare. A spelling that keeps coming back is someone's own.
    both_settled = min(len(one.files), len(other.files)) > 2 and len(one.files) < 8 * len(other.files) < 64 * len(
        one.files
    )
    if (moved and (like.misread or like.need > Need.NOTHING)) or (like.misread and both_settled):
        return max(like.need, Need.TOWN)
    return like.need
