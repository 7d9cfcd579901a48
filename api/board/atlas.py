"""The board's shapes, as scripts/make_map.py wrote them. A point is the complex number x + yj, with y downwards."""

from dataclasses import dataclass
from pathlib import Path

import msgspec


@dataclass(frozen=True, slots=True)
class Name:
    x: int
    y: int
    words: str
    """A bar (|) starts a new line."""
    slant: int


@dataclass(frozen=True, slots=True)
class Place:
    """A province, or one of its coasts, which has no outline."""

    stand: tuple[int, int]
    name: Name
    outline: str = ""
    centre: tuple[int, int] | None = None


@dataclass(frozen=True, slots=True)
class Atlas:
    """The strings are SVG path data."""

    width: int
    height: int
    land: str
    shallows: str
    """A rough copy of the coast, for the shading beside it."""
    barred: str
    """Land that no unit may enter."""
    hatching: str
    belts: str
    """The waters between Denmark's islands, which belong to it."""
    borders: str
    frontiers: str
    """The borders of the great powers."""
    sea_borders: str
    canals: str
    places: dict[str, Place]


ATLAS = msgspec.json.decode(Path(__file__).with_name("atlas.json").read_bytes(), type=Atlas)


def stand(location: str) -> complex:
    """Where a unit is drawn."""
    return complex(*ATLAS.places[location].stand)
