"""The key to the map, drawn with the map's own symbols."""

from functools import cache

from adjudicator.board import Power, UnitKind
from api.board import strokes, symbols
from api.board.strokes import Track
from api.board.symbols import BARRED, INK, LIVERIES
from replay.history import Published

_COLUMN, _ROW, _ROWS = 380, 76, 13
_DESCRIPTION = (
    "A gun is an army and a ship is a fleet; each bears the first two letters of its power. "
    "A supply centre shows its owner's emblem and tint, or a broken ring if that is not known. "
    "Arrows are moves and lines that end in a bar are supports. "
    "Solid lines succeed, broken lines fail, and dotted lines have no known result. A question mark is a void order, "
    "waves are a convoy, a burst is a dislodgement, a jagged line is a retreat, a ring is a build and a cross is a "
    "removal. A hollow unit is one that the position does not hold. Grey land is impassable."
)


def _swatch(fill: str) -> str:
    return f'<rect x="-52" y="-26" width="104" height="52" rx="4" fill="{fill}"/>'


def _power(power: Power) -> str:
    return (
        _swatch(LIVERIES[power].tint) + symbols.unit(power, UnitKind.ARMY, -18, scale=0.85) + symbols.centre(power, 31)
    )


def _entries() -> dict[str, str]:
    good, bad = Published.SUCCEEDED, Published.FAILED
    army, fleet = (symbols.unit(Power.GERMANY, kind, 0) for kind in UnitKind)
    hollow = symbols.unit(Power.GERMANY, UnitKind.ARMY, 0, hollow=True)
    line = Track([-76, 52])

    def small(figure: str) -> str:
        return f'<g transform="scale(.75)">{figure}</g>'

    return {
        **{str(power): _power(power) for power in Power},
        "Army": army,
        "Fleet": fleet,
        "Not in the position": hollow,
        "Neutral centre": symbols.centre(None, 0),
        "Owner not known": symbols.unknown_centre(0),
        "Impassable": _swatch(BARRED),
        "Move succeeds": strokes.arrow(line, 0, INK, good),
        "Move fails": strokes.arrow(line, 0, INK, bad),
        "Result unknown": strokes.arrow(line, 0, INK, None),
        "Support": strokes.bar(line, 0, INK, good),
        "Support fails": strokes.bar(line, 0, INK, bad),
        "Void support": strokes.bar(line, 30, INK, bad) + symbols.query(44, INK),
        "Convoy": small(fleet + strokes.waves(0, INK, good)),
        "Dislodged": small(symbols.burst(0) + army),
        "Retreat": strokes.jagged(line, 0, INK, good),
        "Build": small(army + strokes.ring(0, INK, good)),
        "Removal": small(army + strokes.cross(0, good)),
    }


@cache
def draw_key() -> str:
    """The legend, in two columns, so that it can be read at the width of a phone."""
    width, height = 2 * _COLUMN, _ROWS * _ROW + 24
    body = f'<rect width="{width}" height="{height}" fill="{symbols.PAPER}"/>'
    for n, (words, figure) in enumerate(_entries().items()):
        column, row = divmod(n, _ROWS)
        body += (
            f'<g transform="translate({column * _COLUMN + 70} {row * _ROW + 50})">{symbols.pieces(figure)}'
            f'<text x="72" y="9" font-size="27" text-anchor="start" fill="{INK}">{words}</text></g>'
        )
    return symbols.svg((0, 0, width, height), "Key to the map", _DESCRIPTION, body)
