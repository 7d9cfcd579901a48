"""Joins the spellings of a variant's places, where no board says which places there are."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from rapidfuzz.distance import DamerauLevenshtein

from extract.statements import Place, Report

_COMPASS = re.compile(r"(?:NORTH|SOUTH|EAST|WEST|UPPER|LOWER)\w*|[NSEW]{1,2}")
_KINDS_OF_WATER = frozenset({"SEA", "OCEAN", "BAY", "GULF", "OF", "THE"})
_SHORTEST_WITH_A_SLIP = 5


class PlaceNames:
    """A rare spelling is a commoner one if the two are alike and never stand for two units at once."""

    def __init__(self, reports: Sequence[Report]) -> None:
        orders = [order for report in reports for order in report.orders]
        self._uses = Counter(_spelling(place.text) for order in orders for place in order.places)
        self._apart = [{_spelling(order.origin.text) for order in report.orders} for report in reports]
        self._apart += [{_spelling(place.text) for place in order.places} for order in orders]
        self._joined: dict[str, str] = {}

    def of(self, place: Place) -> str:
        """The place's commonest spelling, in capitals, with underscores for spaces."""
        spelling = _spelling(place.text)
        if spelling not in self._joined:
            self._joined[spelling] = self._commonest(spelling)
        return self._joined[spelling]

    def _commonest(self, spelling: str) -> str:
        commoner = [other for other, uses in self._uses.items() if (uses, other) > (self._uses[spelling], spelling)]
        alike = [other for other in commoner if are_alike(spelling, other) and not self._are_apart(spelling, other)]
        joined = {self._commonest(other) for other in alike}
        return joined.pop() if len(joined) == 1 else spelling

    def _are_apart(self, one: str, other: str) -> bool:
        return any(one in names and other in names for names in self._apart)


def meant_among(name: str, candidates: Iterable[str]) -> str:
    """The name itself if it is a candidate, or else the only candidate that it may shorten or misspell."""
    pool = set(candidates)
    if name in pool:
        return name
    alike = [other for other in pool if are_alike(name, other) or _shortens(*sorted((name, other), key=len))]
    return alike[0] if len(alike) == 1 else name


def are_alike(one: str, other: str) -> bool:
    """Whether two names differ only by spaces, by a slip or a clipping in a word, or by a word such as Sea."""
    if one.replace("_", "") == other.replace("_", ""):
        return True
    first, second = one.split("_"), other.split("_")
    if len(first) != len(second):
        first, second = ([word for word in words if word not in _KINDS_OF_WATER] for words in (first, second))
        # The Bay of Bengal is not Bengal, but the Ionian is the Ionian Sea.
        return first == second and (len(first) > 1 or first[:1] == [one.split("_")[0]] == [other.split("_")[0]])
    return all(_is_same_word(a, b, may_be_clipped=len(first) > 1) for a, b in zip(first, second, strict=True))


def _is_same_word(one: str, other: str, *, may_be_clipped: bool) -> bool:
    short, long = sorted((one, other), key=len)
    if short == long or (may_be_clipped and long.startswith(short) and len(long) > 2):
        return True
    if len(short) < _SHORTEST_WITH_A_SLIP or (_COMPASS.fullmatch(short) and _COMPASS.fullmatch(long)):
        return False
    return DamerauLevenshtein.distance(short, long) <= 1 + (len(short) > 8)


def _shortens(short: str, long: str) -> bool:
    initials = "".join(word[:1] for word in long.split("_"))
    return len(short) >= 3 and (long.startswith(short) or initials == short)


def _spelling(text: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", text.upper().replace("'", "")))
