"""The map under the units: sea, land, ownership and names."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cache

from adjudicator.board import BOARD, Power
from api.board import symbols
from api.board.atlas import ATLAS, Name
from api.board.symbols import BARRED, HIGHLIGHT, INK, LAND, LIVERIES, PAPER, SEA
from replay.history import ChartRow, Holding

# A neutral centre has None, and one whose owner is not known is left out.
Owners = Mapping[str, Power | None]

NAME_SIZE = 26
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
    return f'<g font-size="{NAME_SIZE}" fill="#38312a">{land}<g font-style="italic" fill="#38606f">{water}</g></g>'


def _tints(owners: Owners) -> str:
    """Each province's tint: a centre's is its owner's.

    The rest of a country has a paler wash, while it is known to hold a home centre.
    """
    standing = {power for power in Power if any(owners.get(home) == power for home in BOARD.homes(power))}
    fills: dict[str, list[str]] = {}
    for code, province in BOARD.provinces.items():
        if owner := owners.get(code):
            fills.setdefault(LIVERIES[owner].tint, []).append(code)
        elif province.country in standing and code not in BOARD.centres:
            fills.setdefault(LIVERIES[province.country].wash, []).append(code)
    return "".join(f'<path d="{_outlines(codes)}" fill="{fill}"/>' for fill, codes in fills.items())


def _spotlight(focus: Collection[str]) -> str:
    """Veil all but these provinces."""
    if not focus:
        return ""
    outlines = _outlines(focus)
    return f'<path d="{_SHEET}{outlines}" fill="{PAPER}" opacity=".5"/>' + _stroke(outlines, HIGHLIGHT, 3.5)


def owners_of(position: Sequence[Holding], chart: Sequence[ChartRow] = ()) -> Owners:
    """Who is known to own each centre: by the position, or else by those lines of the chart that are whole."""
    is_known = bool(position) and all(holding.centres is not None for holding in position)
    lists: Sequence[Holding | ChartRow] = position if is_known else [*position, *chart]
    listed = [(each.power, code) for each in lists for code in each.centres or ()]
    claims = Counter(code for _, code in set(listed))
    owned = {code: Power(power) for power, code in listed if power in LIVERIES and claims[code] == 1}
    return {code: owned.get(code) for code in sorted(BOARD.centres) if is_known or code in owned}


def draw_ground(owners: Owners, focus: Collection[str]) -> str:
    spots = {code: complex(*place.centre) for code, place in ATLAS.places.items() if place.centre}
    centres = (
        symbols.centre(owners[code], spot) if code in owners else symbols.unknown_centre(spot)
        for code, spot in spots.items()
    )
    return "".join(
        [
            f'<g fill-rule="evenodd"><path d="{_SHEET}" fill="{SEA}"/>',
            _stroke(ATLAS.shallows, "#cbdde0", 15),
            _stroke(ATLAS.sea_borders, "#7fa3b1", 2),
            f'<g stroke="{_SHORE}" stroke-width="1.4"><path d="{ATLAS.land}" fill="{LAND}"/>',
            _tints(owners),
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
