"""Which spellings are one person. A wrong merge is worse than a missed one, so a doubtful one is only suggested."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from extract.mastheads.titles import unaccented
from extract.records.kinds import Alias, Role, Sighting
from extract.records.names import is_given
from extract.records.spellings import Likeness, Need, Spelling, conflict, likeness, spelling
from link.people_evidence import Bearer, are_two, gather, in_common, needed


@dataclass(frozen=True, slots=True)
class Join:
    """Why two spellings are, or may be, one person's."""

    name: str
    other: str
    reason: str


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
    person: Person
    sightings: tuple[Sighting, ...]


@dataclass(frozen=True, slots=True)
class Said:
    """The archivist's word. `split_off` pairs a name with a file in which it is someone else's."""

    merged: Sequence[tuple[str, str]] = ()
    apart: Sequence[tuple[str, str]] = ()
    split_off: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True, slots=True)
class _Pair:
    one: Bearer
    other: Bearer
    like: Likeness
    shared: Need
    evidence: str


@dataclass(eq=False)
class _Group:
    bearers: list[Bearer]
    joins: list[Join] = field(default_factory=list)
    preferred: Bearer | None = None
    doubts: list[tuple[Bearer, str]] = field(default_factory=list)


def link_people(
    sightings: Iterable[Sighting],
    hosts: Mapping[str, str | None],
    aliases: Iterable[Alias] = (),
    said: Said | None = None,
) -> list[Linked]:
    """`hosts` gives the zine of each file. The answer does not depend on the order of the sightings."""
    said = said or Said()
    bearers = gather(sightings, hosts, {(spelling(name), file) for name, file in said.split_off})
    linker = _Linker(bearers, {frozenset(map(spelling, pair)) for pair in said.apart})
    for name, other in said.merged:
        linker.stated(name, other, "the archivist says so")
    for alias in sorted(aliases, key=lambda alias: (alias.name, alias.other, alias.source.file)):
        where = f"{alias.source.file}, page {alias.source.page}, line {alias.source.line}"
        linker.stated(alias.name, alias.other, f"a stated alias ({where})")
    linker.weigh(list(_pairs(bearers)))
    return linker.people()


def slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", unaccented(name)))


def _pairs(bearers: list[Bearer]) -> Iterator[_Pair]:
    """Spellings with the same surname, or a like one and the same seat or start of the given name."""
    blocks: dict[object, list[int]] = defaultdict(list)
    for at, bearer in enumerate(bearers):
        if not (bearer.spelling.given and bearer.tag):
            for block in (bearer.spelling.surname, *bearer.seats, *((name[:3],) for name in bearer.spelling.given[:1])):
                blocks[block].append(at)
    close = set()
    for members in blocks.values():
        surnames = [bearers[at].spelling.surname for at in members]
        for at in (at for at in members if bearers[at].firm):
            surname = bearers[at].spelling.surname
            near = process.extract_iter(
                surname, surnames, scorer=OSA.distance, score_cutoff=3 if len(members) < 20 else 2
            )
            close |= {
                (min(at, members[place]), max(at, members[place])) for _, _, place in near if members[place] != at
            }
    for one, other in ((bearers[a], bearers[b]) for a, b in sorted(close)):
        if like := likeness(one.spelling, other.spelling):
            yield _Pair(one, other, like, *in_common(one, other))


def _vagueness(name: Spelling) -> int:
    return 2 if not name.given else int(all(len(word) == 1 for word in name.given))


class _Linker:
    def __init__(self, bearers: list[Bearer], apart: set[frozenset[Spelling]]) -> None:
        self._groups = {bearer: _Group([bearer]) for bearer in bearers}
        self._apart = apart
        self._named: dict[Spelling, list[Bearer]] = defaultdict(list)
        for bearer in bearers:
            if not (bearer.spelling.given and bearer.tag):
                self._named[bearer.spelling].append(bearer)

    def stated(self, name: str, other: str, reason: str) -> None:
        for one, two in product(self._named[spelling(name)], self._named[spelling(other)]):
            if self._groups[one] is not self._groups[two] and not self._parted(one, two):
                self._join(one, two, reason)
                self._groups[one].preferred = self._groups[one].preferred or one

    def weigh(self, pairs: list[_Pair]) -> None:
        """The best-founded pairs go first, and initials and bare surnames last, when their owners are settled."""
        fits: dict[Bearer, list[_Pair]] = defaultdict(list)
        for pair in pairs:
            fits[pair.one].append(pair)
            fits[pair.other].append(pair)

        def rank(pair: _Pair) -> tuple[int, int, bool, int]:
            return (
                max(_vagueness(pair.one.spelling), _vagueness(pair.other.spelling)),
                -max(pair.shared, Need.ZINE),
                pair.like.misread,
                pair.like.need,
            )

        for pair in sorted(pairs, key=rank):
            one, other = pair.one, pair.other
            if self._groups[one] is self._groups[other] or self._parted(one, other) or self._are_two(one, other):
                continue
            if self._holds(pair) and not any(self._has_rival(pair, bearer, fits[bearer]) for bearer in (one, other)):
                self._join(one, other, f"{pair.like.why}; {pair.evidence}")
            elif one.firm and other.firm and _worth_asking(pair):
                evidence = f"; {pair.evidence}" if pair.shared else ""
                self._groups[one].doubts.append((other, pair.like.why + evidence))
                self._groups[other].doubts.append((one, pair.like.why + evidence))

    def _holds(self, pair: _Pair) -> bool:
        one, other = pair.one, pair.other
        if bool(one.spelling.given) != bool(other.spelling.given) and pair.shared < Need.SEAT:
            # A report's bare surname is the one bearer of it whom the same issue names in full.
            return one.spelling.surname == other.spelling.surname and bool(one.files & other.files)
        return pair.shared >= needed(one, other, pair.like)

    def _has_rival(self, pair: _Pair, bearer: Bearer, fits: list[_Pair]) -> bool:
        """Whether this spelling fits someone else as well: Chris Lee, beside both Christine and Christopher."""
        mate = pair.other if bearer is pair.one else pair.one
        vague = _vagueness(bearer.spelling) > _vagueness(mate.spelling)
        for fit in fits:
            rival = fit.other if bearer is fit.one else fit.one
            if self._groups[rival] in (self._groups[mate], self._groups[bearer]) or not rival.firm:
                continue
            as_good = fit.shared >= pair.shared and fit.like.misread <= pair.like.misread and self._holds(fit)
            if (
                as_good
                and _vagueness(rival.spelling) == 0
                and not are_two(bearer, rival)
                and (vague or self._are_two(mate, rival))
            ):
                return True
        return False

    def _parted(self, one: Bearer, other: Bearer) -> bool:
        return any(frozenset((a.spelling, b.spelling)) in self._apart for a, b in self._across(one, other))

    def _are_two(self, one: Bearer, other: Bearer) -> bool:
        if any(
            are_two(a, b)
            for a, b in self._across(one, other)
            if a.spelling.surname == b.spelling.surname or {a, b} == {one, other}
        ):
            return True
        return any(
            a.spelling.surname == b.spelling.surname and conflict(a.spelling, b.spelling)
            for a, b in self._across(one, other)
            if not (self._groups[a].preferred or self._groups[b].preferred) or {a, b} == {one, other}
        )

    def _across(self, one: Bearer, other: Bearer) -> Iterator[tuple[Bearer, Bearer]]:
        return product(self._groups[one].bearers, self._groups[other].bearers)

    def _join(self, one: Bearer, other: Bearer, reason: str) -> None:
        kept, gone = self._groups[one], self._groups[other]
        kept.bearers += gone.bearers
        kept.joins += [*gone.joins, Join(one.name, other.name, reason)]
        kept.doubts += gone.doubts
        kept.preferred = kept.preferred or gone.preferred
        self._groups.update(dict.fromkeys(gone.bearers, kept))

    def people(self) -> list[Linked]:
        groups = [group for group in dict.fromkeys(self._groups.values()) if any(b.firm for b in group.bearers)]
        heads = {group: _head(group) for group in groups}
        people = []
        for group, head in heads.items():
            doubts = {
                heads[self._groups[other]].name: why
                for other, why in reversed(group.doubts)
                if self._groups[other] is not group
            }
            suggestions = tuple(Join(head.name, other, doubts[other]) for other in sorted(doubts))
            people.append(_linked(group, head, suggestions))
        return sorted(people, key=lambda linked: (spelling(linked.person.name).surname, linked.person.id))


def _worth_asking(pair: _Pair) -> bool:
    if not (pair.one.spelling.given and pair.other.spelling.given):
        return (
            pair.shared >= Need.ZINE
            and pair.one.spelling.surname == pair.other.spelling.surname
            and pair.one.spelling != pair.other.spelling
        )
    one, other = pair.one.spelling.surname, pair.other.spelling.surname
    return pair.like.need - pair.shared <= 1 and (
        min(len(one), len(other)) > 5 or OSA.distance(one, other) < 2 or pair.shared > Need.ZINE
    )


def _head(group: _Group) -> Bearer:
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
            -_vagueness(name),
            any(map(is_given, name.given)),
            len(files[name.surname]),
            uses[name.surname],
            len(bearer.files),
            len(bearer.sightings),
            bearer.name,
        )

    return group.preferred or max(group.bearers, key=merit)


def _linked(group: _Group, head: Bearer, suggestions: tuple[Join, ...]) -> Linked:
    sightings = [
        replace(s, role=Role.MENTIONED) if s.role is Role.POSSIBLE else s for b in group.bearers for s in b.sightings
    ]
    zines = {seen.zine.casefold(): seen.zine for seen in sightings if seen.zine and seen.role is Role.PUBLISHER}
    person = Person(
        id=slug(f"{head.name} {head.tag[:24] if len(head.tag) < 64 else head.tag[:8]}"),
        name=head.name,
        spellings=tuple(sorted({seen.name for seen in sightings}, key=lambda name: (name != head.name, name))),
        places=tuple(town for town, _ in Counter(sorted(seen.place for seen in sightings if seen.place)).most_common()),
        countries=tuple(sorted({seen.country for seen in sightings if seen.country})),
        games=len({seen.game for seen in sightings if seen.role in (Role.PLAYER, Role.WINNER)}),
        zines=tuple(sorted(zines.values())),
        appearances=len(sightings),
        joins=tuple(dict.fromkeys(join for join in group.joins if join.name != join.other)),
        suggestions=suggestions,
    )
    return Linked(person, tuple(sightings))
