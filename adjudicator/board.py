"""Boards, and the one in play.

The standard board is in play unless a caller is within `playing_on`, as `decimal` has a current context.

A *province* is a three-letter code. A *location* is a province, or one of its coasts (``SPA/SC``).
Questions about a location that is not on the map get an empty answer, never an exception.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path

from adjudicator.board_file import BoardFile, ProvinceEntry, parse_board

Route = tuple[str, ...]
"""The seas of a convoy, in the order that the army crosses them."""

_NOWHERE: frozenset[str] = frozenset()
_COAST_NAMES = {"NC": "north coast", "SC": "south coast", "EC": "east coast", "WC": "west coast"}
_FOLDER = Path(__file__).with_name("boards")


class Power(StrEnum):
    """The standard powers are the members. Calling the class with any other name gives a variant's."""

    AUSTRIA = "Austria"
    ENGLAND = "England"
    FRANCE = "France"
    GERMANY = "Germany"
    ITALY = "Italy"
    RUSSIA = "Russia"
    TURKEY = "Turkey"

    @property
    def adjective(self) -> str:
        return in_play().file.powers[self].adjectives[0]

    @classmethod
    def _missing_(cls, value: object) -> "Power | None":
        return _variant_power(value) if isinstance(value, str) else None


@cache
def _variant_power(name: str) -> Power:
    """One object for each name, so that powers compare by identity as members do."""
    power = str.__new__(Power, name)
    power._name_, power._value_ = name.upper(), name
    return power


class UnitKind(StrEnum):
    ARMY = "A"
    FLEET = "F"


class Terrain(StrEnum):
    LAND = "land"
    COAST = "coast"
    SEA = "sea"


@dataclass(frozen=True, slots=True)
class Province:
    code: str
    name: str
    terrain: Terrain
    is_centre: bool
    home: Power | None
    """The power whose home centre this is."""
    coasts: tuple[str, ...]
    """Empty unless the province has two coasts."""
    country: Power | None = None
    """The power within whose borders the province lies, centre or not."""


def province_of(location: str) -> str:
    return location.partition("/")[0]


def _read_province(code: str, entry: ProvinceEntry) -> Province:
    terrain = Terrain.SEA if entry.army is None else Terrain.COAST if entry.fleet else Terrain.LAND
    country = Power(entry.country) if entry.country else None
    coasts = tuple(location for location in entry.fleet if location != code)
    return Province(code, entry.name, terrain, entry.centre, country if entry.centre else None, coasts, country)


class Board:
    """Provinces, and the ways between them."""

    def __init__(self, file: BoardFile) -> None:
        entries = file.provinces
        self.file = file
        self.name = file.name
        self.powers = tuple(map(Power, file.powers))
        self.provinces: Mapping[str, Province] = {code: _read_province(code, entries[code]) for code in entries}
        self.centres = frozenset(code for code, province in self.provinces.items() if province.is_centre)
        self.seas = frozenset(code for code, province in self.provinces.items() if province.terrain is Terrain.SEA)
        self._homes = {
            power: frozenset(code for code in self.centres if self.provinces[code].home is power)
            for power in self.powers
        }
        by_land = {code: frozenset(entry.army.split()) for code, entry in entries.items() if entry.army is not None}
        by_sea = {
            location: frozenset(neighbours.split())
            for entry in entries.values()
            for location, neighbours in entry.fleet.items()
        }
        for code, province in self.provinces.items():
            if province.coasts:
                by_sea[code] = _NOWHERE.union(*(by_sea[coast] for coast in province.coasts))
        self._neighbours = {UnitKind.ARMY: by_land, UnitKind.FLEET: by_sea}
        self._reach = {
            kind: {location: frozenset(map(province_of, near)) for location, near in ways.items()}
            for kind, ways in self._neighbours.items()
        }
        self._routes: dict[tuple[str, str], tuple[Route, ...]] = {}

    def homes(self, power: Power) -> frozenset[str]:
        """The power's home centres."""
        return self._homes[power]

    def can_stand(self, kind: UnitKind, location: str) -> bool:
        """Whether such a unit can be there. ``F SPA`` can: its coast is merely unknown."""
        return location in self._neighbours[kind]

    def neighbours(self, kind: UnitKind, location: str) -> frozenset[str]:
        """The locations one move away; from both coasts for a fleet whose coast is unknown."""
        return self._neighbours[kind].get(location, _NOWHERE)

    def reach(self, kind: UnitKind, location: str) -> frozenset[str]:
        """The provinces one move away, which are also those that the unit can support into."""
        return self._reach[kind].get(location, _NOWHERE)

    def convoy_routes(self, origin: str, destination: str, fleets: Collection[str]) -> list[Route]:
        """The chains of these fleets that join two coastal provinces with no fleet to spare."""
        ends = (province_of(origin), province_of(destination))
        routes = self._routes.get(ends)
        if routes is None:
            if ends[0] == ends[1] or not all(self._is_coastal(end) for end in ends):
                return []
            routes = self._routes[ends] = tuple(self._chains(ends[:1], ends[1]))
        afloat = frozenset(fleets)
        return [route for route in routes if afloat.issuperset(route)]

    def convoy_route_exists(self, origin: str, destination: str, fleets: Collection[str]) -> bool:
        """Whether fleets in these provinces could carry an army. Those not at sea are ignored."""
        return bool(self.convoy_routes(origin, destination, fleets))

    def describe(self, location: str) -> str:
        """The full name, such as "Spain (south coast)"."""
        code, _, coast = location.partition("/")
        if code not in self.provinces:
            return location
        name = self.provinces[code].name
        return f"{name} ({_COAST_NAMES[coast]})" if coast in _COAST_NAMES else name

    def _is_coastal(self, code: str) -> bool:
        return self.can_stand(UnitKind.ARMY, code) and self.can_stand(UnitKind.FLEET, code)

    def _chains(self, path: tuple[str, ...], destination: str) -> Iterator[Route]:
        """Extend a path, which starts ashore, by every sea that could not have been reached sooner."""
        shores = self._reach[UnitKind.FLEET]
        for sea in sorted(shores[path[-1]] & self.seas):
            if sea in path or not shores[sea].isdisjoint(path[:-1]):
                continue
            if destination in shores[sea]:
                yield (*path[1:], sea)
            else:
                yield from self._chains((*path, sea), destination)


@lru_cache(maxsize=32)
def read_board(text: str) -> Board:
    """The board that a file's text describes. Raises BoardError."""
    return Board(parse_board(text))


@cache
def shipped_boards() -> tuple[Board, ...]:
    """The variants' boards that come with dipzine."""
    paths = sorted(path for path in _FOLDER.glob("*.json") if path.stem != "standard")
    return tuple(read_board(path.read_text("utf-8")) for path in paths)


def shipped_board(name: str | None) -> Board | None:
    return next((board for board in shipped_boards() if board.name == name), None)


BOARD = read_board((_FOLDER / "standard.json").read_text("utf-8"))
"""The standard board."""

_IN_PLAY = ContextVar("board", default=BOARD)
in_play = _IN_PLAY.get
"""The board in play."""


@contextmanager
def playing_on(chosen: Board) -> Iterator[None]:
    token = _IN_PLAY.set(chosen)
    try:
        yield
    finally:
        _IN_PLAY.reset(token)
