"""The map under the units: sea, land, ownership and names."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache

from adjudicator.board import BOARD, Power
from api.board import symbols
from api.board.atlas import ATLAS, Name
from api.board.symbols import BARRED, HIGHLIGHT, INK, LAND, LIVERIES, PAPER, SEA
from replay.history import Holding

_SHORE, _BORDER = "#5d8494", "#7d705c"
_SHEET = f"M0 0H{ATLAS.width}V{ATLAS.height}H0z"


def _stroke(data: str, ink: str, width: float) -> str:
    return f'<path d="{data}" fill="none" stroke="{ink}" stroke-width="{width}"/>'


def _outlines(provinces: Collection[str]) -> str:
    return "".join(ATLAS.places[code].outline for code in sorted(provinces))


def _letter(name: Name) -> str:
    turn = f' transform="rotate({name.slant} {name.x} {name.y})"' if name.slant else ""
    lines = name.words.split("|")
    top = name.y + 8 - 13 * (len(lines) - 1)
    return "".join(f'<text x="{name.x}" y="{top + 26 * n}"{turn}>{line}</text>' for n, line in enumerate(lines))


@cache
def _names() -> str:
    ashore = BOARD.provinces.keys() - BOARD.seas
    land = "".join(_letter(place.name) for code, place in ATLAS.places.items() if code in ashore)
    water = "".join(_letter(place.name) for code, place in ATLAS.places.items() if code not in ashore)
    return (
        f'<g font-size="26" fill="#38312a">{land}</g><g font-size="25" font-style="italic" fill="#38606f">{water}</g>'
    )


def _tints(owners: Mapping[str, Power], fallen: Collection[Power]) -> str:
    """Each province's tint: a centre's is its owner's.

    The rest of a country has a paler wash, until its last home centre falls.
    """
    fills: dict[str, list[str]] = {}
    for code, province in BOARD.provinces.items():
        if code in owners:
            fills.setdefault(LIVERIES[owners[code]].tint, []).append(code)
        elif province.country and province.country not in fallen:
            fills.setdefault(LIVERIES[province.country].wash, []).append(code)
    return "".join(f'<path d="{_outlines(codes)}" fill="{fill}"/>' for fill, codes in fills.items())


def _spotlight(focus: Collection[str]) -> str:
    """Veil all but these provinces."""
    if not focus:
        return ""
    outlines = _outlines(focus)
    return f'<path d="{_SHEET}{outlines}" fill="{PAPER}" opacity=".5"/>' + _stroke(outlines, HIGHLIGHT, 3.5)


def owners_of(position: Sequence[Holding]) -> dict[str, Power]:
    return {
        code: Power(holding.power)
        for holding in position
        if holding.power in LIVERIES
        for code in holding.centres or ()
        if code in BOARD.centres
    }


def draw_ground(owners: Mapping[str, Power], focus: Collection[str]) -> str:
    fallen = [power for power in Power if all(owners.get(home, power) != power for home in BOARD.homes(power))]
    centres = (
        symbols.centre(owners.get(code), complex(*place.centre)) for code, place in ATLAS.places.items() if place.centre
    )
    return "".join(
        [
            f'<g fill-rule="evenodd"><path d="{_SHEET}" fill="{SEA}"/>',
            _stroke(ATLAS.shallows, "#cbdde0", 15),
            _stroke(ATLAS.sea_borders, "#7fa3b1", 2),
            f'<g stroke="{_SHORE}" stroke-width="1.4"><path d="{ATLAS.land}" fill="{LAND}"/>',
            _tints(owners, fallen),
            f'<path d="{ATLAS.barred}" fill="{BARRED}"/></g>',
            _stroke(ATLAS.hatching, "#a59d8b", 1.5),
            _stroke(ATLAS.borders, _BORDER, 1.6),
            _stroke(ATLAS.frontiers, _BORDER, 3.4),
            _stroke(ATLAS.canals, _SHORE, 8),
            f'<g stroke-linecap="square">{_stroke(ATLAS.canals, SEA, 5)}</g>',
            _spotlight(focus),
            _stroke(_SHEET, INK, 3),
            "</g>",
            *centres,
            _names(),
        ]
    )
