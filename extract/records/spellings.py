"""How two spellings of a name resemble each other. Whether they are one person is for the evidence to say."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from rapidfuzz.distance import OSA

from extract.costs import SIMILAR
from extract.mastheads.titles import unaccented
from extract.parsing.slips import slip_cost
from extract.records.names import PARTICLES, SUFFIXES, is_given, is_nickname
from extract.records.words import table, word_list


class Need(IntEnum):
    """What two spellings must have in common before they are taken for one person's."""

    NOTHING = 0
    ZINE = 1  # They are printed in the same zine.
    TOWN = 2  # They live in the same town, or publish the same zine.
    SEAT = 3


@dataclass(frozen=True, slots=True)
class Spelling:
    """A name in lower case, without accents, stops or particles. `maiden` is the first half of a double surname."""

    given: tuple[str, ...]
    surname: str
    suffix: str = ""
    maiden: str = ""


@dataclass(frozen=True, slots=True)
class Likeness:
    why: str
    need: Need
    misread: bool = False


@lru_cache(maxsize=65_536)
def spelling(name: str) -> Spelling:
    words = re.findall(r"[^\W_]+(?:-[^\W_]+)*", re.sub("['’]", "", unaccented(name))) or [""]
    suffix = words.pop() if len(words) > 1 and words[-1] in SUFFIXES else ""
    maiden, _, surname = words.pop().rpartition("-")
    while words and words[-1] in PARTICLES and (len(words) > 1 or words[-1] in ("von", "ver", "de")):
        words.pop()
    return Spelling(tuple(words), surname, suffix, maiden)


def may_be_same(name: str, other: str) -> bool:
    """Whether two printed names could be one person's."""
    return name == other or likeness(spelling(name), spelling(other)) is not None


def is_common(surname: str) -> bool:
    return surname in word_list("common_surnames")


def likeness(one: Spelling, other: Spelling) -> Likeness | None:
    """None if the two cannot be one name."""
    if one.suffix and other.suffix and one.suffix != other.suffix:
        return None
    last = _surnames(one.surname, other.surname)
    first = _given_names(one.given, other.given) if last else None
    if not last or not first:
        return None
    need = max(last.need, first.need)
    if last.misread and first.need > Need.NOTHING:
        need = max(need, Need.TOWN)
    if is_common(one.surname) or is_common(other.surname) or one.maiden != other.maiden:
        need = max(need, Need.ZINE)
    if "jr" in {one.suffix} ^ {other.suffix}:
        need = Need.SEAT  # A father and a son share their town and their zines.
    why = " and ".join(part.why for part in (first, last) if part.why) or "the same name, more or less in full"
    return Likeness(why, need, first.misread or last.misread)


@lru_cache(maxsize=65_536)
def conflict(one: Spelling, other: Spelling) -> bool:
    """Whether both are clean and different names, as Christine and Christopher are, though Chris fits both."""
    if not (one.given and other.given):
        return False
    if (one.suffix and other.suffix and one.suffix != other.suffix) or _middles_differ(one.given, other.given):
        return True
    a, b = one.given[0], other.given[0]
    related = _given_names((a,), (b,)) or any(is_nickname(a, full) and is_nickname(b, full) for full in _full_names())
    return is_given(a) and is_given(b) and not related and min(len(a), len(b)) > 1


def _surnames(one: str, other: str) -> Likeness | None:
    if one == other:
        return Likeness("", Need.NOTHING)
    size = min(len(one), len(other))
    distance = OSA.distance(one.replace("rn", "m"), other.replace("rn", "m"), score_cutoff=3)
    if size < 4 or distance > 1 + (size > 4) + (size > 6):
        return None
    swapped = sorted(one) == sorted(other)
    mistakable = swapped or distance == 0 or (len(one) == len(other) and slip_cost(one, other) <= SIMILAR)
    if distance > 2 or (is_common(one) and is_common(other)) or one[1:] == other or other[1:] == one:
        need = Need.SEAT
    elif distance == 2:
        need = Need.ZINE if size > 7 else Need.TOWN
    elif size > 6 and max(len(one), len(other)) > 7:
        need = Need.NOTHING
    else:
        need = Need.ZINE if size > 6 or (size > 4 and mistakable) else Need.TOWN
    return Likeness("a misread surname", need, misread=True)


@lru_cache(maxsize=65_536)
def _given_names(one: tuple[str, ...], other: tuple[str, ...]) -> Likeness | None:
    if not one or not other:
        return Likeness("the surname alone", Need.SEAT)
    if _middles_differ(one, other):
        return None
    a, b = sorted((one[0], other[0]), key=len)
    if a == b or (len(a) == 1 and b in (*one[1:], *other[1:])):
        return Likeness("", Need.NOTHING if len(b) > 1 else Need.ZINE)
    if len(a) == 1:
        return (
            Likeness("an initial", Need.ZINE)
            if a in {b[0], *(full[0] for full in _full_names() if f"{full} {b}" in _usual())}
            else None
        )
    if is_nickname(a, b):
        usual = b.startswith(a[:3]) or f"{b} {a}" in _usual() or f"{a} {b}" in _usual()
        return Likeness("a nickname", Need.NOTHING if usual else Need.TOWN)
    return _misread_given(a, b)


def _misread_given(short: str, long: str) -> Likeness | None:
    distance = OSA.distance(short, long, score_cutoff=3)
    if is_given(short) and is_given(long):
        alike = len(short) > 4 and distance <= len(short) // 4 and short[0] == long[0]
        return Likeness("a given name spelt two ways", Need.SEAT, misread=True) if alike else None
    if len(short) < 3 or distance > 1 + (len(short) > 3) + (len(short) > 7):
        return None
    return Likeness("a misread given name", Need.ZINE if distance == 1 or len(short) > 7 else Need.TOWN, misread=True)


def _middles_differ(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    return any(a[0] != b[0] for a, b in zip(one[1:], other[1:], strict=False))


def _usual() -> list[str]:
    pairs: list[str] = table()["nicknames"]
    return pairs


@lru_cache(maxsize=1)
def _full_names() -> frozenset[str]:
    """The full names whose short forms are in common use."""
    return frozenset(pair.split()[0] for pair in _usual())
