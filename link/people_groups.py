"""Joining spellings into groups, a group for each person, on the strength of what they have in common."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from rapidfuzz.distance import OSA

from extract.records.spellings import Likeness, Need, Spelling, conflict, likeness, spelling
from link.people_evidence import Bearer, are_two, in_common, needed
from link.people_headings import blocks_of, mates_in


@dataclass(frozen=True, slots=True)
class Join:
    """Why two spellings are, or may be, one person's."""

    name: str
    other: str
    reason: str


@dataclass(frozen=True, slots=True)
class _Pair:
    """Two spellings that are alike. `shared` is the strongest thing they have in common, and `evidence` says what."""

    one: Bearer
    other: Bearer
    like: Likeness
    shared: Need
    evidence: str

    def mate_of(self, bearer: Bearer) -> Bearer:
        return self.other if bearer is self.one else self.one


@dataclass(eq=False)
class Group:
    """One person's spellings. `preferred` is the one that an alias or the archivist put first."""

    bearers: list[Bearer]
    joins: list[Join] = field(default_factory=list)
    preferred: Bearer | None = None
    doubts: list[tuple[Bearer, str]] = field(default_factory=list)


def vagueness(name: Spelling) -> int:
    """0 for a full name, 1 for initials and a surname, and 2 for a bare surname."""
    if not name.given:
        return 2
    return int(all(len(word) == 1 for word in name.given))


class Grouping:
    """Starts with each spelling in a group of its own. `apart` has the pairs that the archivist keeps apart.

    `ties` collects the pairs that bear on one another, whether they are joined or not.
    """

    def __init__(self, bearers: list[Bearer], apart: set[frozenset[Spelling]]) -> None:
        self.groups = {bearer: Group([bearer]) for bearer in bearers}
        self.ties: list[tuple[Bearer, Bearer]] = []
        self._apart = apart
        self._joinable = [bearer for bearer in bearers if not bearer.is_split_off]
        self._named: dict[Spelling, list[Bearer]] = defaultdict(list)
        for bearer in self._joinable:
            self._named[bearer.spelling].append(bearer)

    def join_stated(self, name: str, other: str, reason: str) -> None:
        """Join two names that are said to be one person's."""
        for one, two in product(self._named[spelling(name)], self._named[spelling(other)]):
            self.ties.append((one, two))
            if not self._is_settled(one, two):
                self._join(one, two, reason)
                self.groups[one].preferred = self.groups[one].preferred or one

    def join_alike(self) -> None:
        """Join the like spellings that have enough in common, and note as doubts those that nearly have."""
        pairs = [pair for pair in _pairs(self._joinable) if _is_founded(pair) or _worth_asking(pair)]
        self.ties += [(pair.one, pair.other) for pair in pairs]
        fits: dict[Bearer, list[_Pair]] = defaultdict(list)
        for pair in filter(_is_founded, pairs):
            for bearer in (pair.one, pair.other):
                if _is_named_in_full(pair.mate_of(bearer)):
                    fits[bearer].append(pair)
        for pair in sorted(pairs, key=_rank):
            one, other = pair.one, pair.other
            if self._is_settled(one, other) or self._are_two(one, other):
                continue
            if _is_founded(pair) and not any(self._has_rival(pair, bearer, fits[bearer]) for bearer in (one, other)):
                self._join(one, other, f"{pair.like.why}; {pair.evidence}")
            elif _worth_asking(pair):
                evidence = f"; {pair.evidence}" if pair.shared else ""
                self.groups[one].doubts.append((other, pair.like.why + evidence))
                self.groups[other].doubts.append((one, pair.like.why + evidence))

    def _has_rival(self, pair: _Pair, bearer: Bearer, fits: list[_Pair]) -> bool:
        """Whether this spelling fits someone else as well: Chris Lee, beside both Christine and Christopher."""
        mate = pair.mate_of(bearer)
        vague = vagueness(bearer.spelling) > vagueness(mate.spelling)
        for fit in fits:
            rival = fit.mate_of(bearer)
            is_someone_else = self.groups[rival] not in (self.groups[mate], self.groups[bearer])
            if not (is_someone_else and _is_as_good(fit, pair)):
                continue
            if not are_two(bearer, rival) and (vague or self._are_two(mate, rival)):
                return True
        return False

    def _is_settled(self, one: Bearer, other: Bearer) -> bool:
        """Whether two spellings are in one group already, or in groups that the archivist keeps apart."""
        if self.groups[one] is self.groups[other]:
            return True
        across = self._across(one, other) if self._apart else ()
        return any(frozenset((a.spelling, b.spelling)) in self._apart for a, b in across)

    def _are_two(self, one: Bearer, other: Bearer) -> bool:
        """Whether anything in their groups shows that two spellings belong to two people."""
        has_stated_alias = self.groups[one].preferred or self.groups[other].preferred
        for a, b in self._across(one, other):
            same_surname = a.spelling.surname == b.spelling.surname
            is_the_pair = {a, b} == {one, other}
            if (same_surname or is_the_pair) and are_two(a, b):
                return True
            given_names_count = is_the_pair or not has_stated_alias
            if same_surname and given_names_count and conflict(a.spelling, b.spelling):
                return True
        return False

    def _across(self, one: Bearer, other: Bearer) -> Iterator[tuple[Bearer, Bearer]]:
        return product(self.groups[one].bearers, self.groups[other].bearers)

    def _join(self, one: Bearer, other: Bearer, reason: str) -> None:
        kept, gone = self.groups[one], self.groups[other]
        kept.bearers += gone.bearers
        kept.joins += [*gone.joins, Join(one.name, other.name, reason)]
        kept.doubts += gone.doubts
        kept.preferred = kept.preferred or gone.preferred
        self.groups.update(dict.fromkeys(gone.bearers, kept))


def _pairs(bearers: list[Bearer]) -> Iterator[_Pair]:
    """The like spellings that share a block, of which at least one is surely a name."""
    blocks = defaultdict(list)
    for at, bearer in enumerate(bearers):
        for block in blocks_of(bearer):
            blocks[block].append(at)
    close: set[tuple[int, int]] = set()
    for block, members in blocks.items():
        names = [bearers[at].spelling for at in members] if len(members) > 1 else []
        for own, mates in enumerate(mates_in(block, names, names)):
            close.update((members[own], members[mate]) for mate in mates if own < mate)
    for one, other in ((bearers[a], bearers[b]) for a, b in sorted(close)):
        if (one.firm or other.firm) and (like := likeness(one.spelling, other.spelling)):
            yield _Pair(one, other, like, *in_common(one, other))


def _rank(pair: _Pair) -> tuple[int, int, bool, int]:
    """The best-founded pairs go first, and initials and bare surnames last, when their owners are settled."""
    vaguest = max(vagueness(pair.one.spelling), vagueness(pair.other.spelling))
    return vaguest, -max(pair.shared, Need.ZINE), pair.like.misread, pair.like.need


def _is_founded(pair: _Pair) -> bool:
    """Whether two spellings share as much as their likeness needs."""
    one, other = pair.one, pair.other
    one_is_bare = bool(one.spelling.given) != bool(other.spelling.given)
    if one_is_bare and pair.shared < Need.SEAT:
        # A report's bare surname is the one bearer of it whom the same issue names in full.
        return one.spelling.surname == other.spelling.surname and bool(one.files & other.files)
    return pair.shared >= needed(one, other, pair.like)


def _is_as_good(pair: _Pair, other: _Pair) -> bool:
    return pair.shared >= other.shared and pair.like.misread <= other.like.misread


def _is_named_in_full(bearer: Bearer) -> bool:
    return bearer.firm and vagueness(bearer.spelling) == 0


def _worth_asking(pair: _Pair) -> bool:
    """Whether a pair that was not joined is likely enough to put to the archivist."""
    if not (pair.one.firm and pair.other.firm):
        return False
    one, other = pair.one.spelling, pair.other.spelling
    if not (one.given and other.given):
        return pair.shared >= Need.ZINE and one.surname == other.surname and one != other
    nearly_founded = pair.like.need - pair.shared <= 1
    long_surnames = min(len(one.surname), len(other.surname)) > 5
    one_slip_apart = OSA.distance(one.surname, other.surname) < 2
    return nearly_founded and (long_surnames or one_slip_apart or pair.shared > Need.ZINE)
