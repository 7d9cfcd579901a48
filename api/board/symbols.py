"""The inks, and the small figures that stand on the board."""

import cmath
from dataclasses import dataclass
from html import escape

from adjudicator.board import Power, UnitKind

INK, PAPER, SEA, LAND, BARRED = "#2b2722", "#fffdf6", "#dae7e7", "#f6f0df", "#d9d4c7"
ALARM, HIGHLIGHT = "#b3261e", "#d9531e"
SERIF = "'Times New Roman',Times,'Liberation Serif',serif"
SANS = "Arial,Helvetica,'Liberation Sans',sans-serif"


@dataclass(frozen=True, slots=True)
class Livery:
    """A power's colours, dark to pale, and the emblem on its supply centres."""

    ink: str
    tint: str
    wash: str
    emblem: str


LIVERIES = {
    Power.AUSTRIA: Livery("#a8322d", "#e9b3a6", "#f3d9cb", "m0-10 9 16h-18z"),
    Power.ENGLAND: Livery("#23357f", "#b3b4e0", "#d8d7ec", "m-3-10h6v7h7v6h-7v7h-6v-7h-7v-6h7z"),
    Power.FRANCE: Livery("#146c9c", "#9cc5e8", "#c8def1", "m0-11 8 11-8 11-8-11z"),
    Power.GERMANY: Livery("#3b3733", "#c9c2b4", "#e2dccd", "m-7-7h14v14h-14z"),
    Power.ITALY: Livery("#2c7038", "#b2d09f", "#dae5c4", "m0 10 9-16h-18z"),
    Power.RUSSIA: Livery("#74408c", "#e0c8dc", "#efe1e5", "m0-11 3 7 8 1-6 5 2 7-7-4-7 4 2-7-6-5 8-1z"),
    Power.TURKEY: Livery("#8f5f00", "#ecd287", "#f3e5b8", "m5-8a9.4 9.4 0 1 0 0 16a8.2 8.2 0 0 1 0-16z"),
}

# A field gun, whose wheel bears the letters, and a ship, whose hull does.
_FIGURES = {
    UnitKind.ARMY: "m-22-13 49-13 3 10-42 18zm10 14-18 19 5 4 20-13z",
    UnitKind.FLEET: "m-31 0h62q-4 16-13 24h-36q-9-8-13-24zm29-3v-25q-12 9-19 25zm4 0v-27q17 9 21 27z",
}


def xy(point: complex) -> str:
    return f"{round(point.real)} {round(point.imag)}"


def unit(power: Power, kind: UnitKind, at: complex, *, scale: float = 1, hollow: bool = False) -> str:
    """A unit's figure. Two letters name the power, because a lone A or F would be read as army or fleet."""
    ink = LIVERIES[power].ink
    body, trim = (PAPER, ink) if hollow else (ink, PAPER)
    wheel, baseline = ('<circle cy="4" r="20"/>', 11) if kind is UnitKind.ARMY else ("", 19)
    return (
        f'<g transform="translate({xy(at)}){f"scale({scale})" if scale != 1 else ""}" fill="{body}" stroke="{trim}">'
        f'<path d="{_FIGURES[kind]}"/>{wheel}'
        f'<text y="{baseline}" fill="{trim}" stroke="none">{power[:2]}</text></g>'
    )


def pieces(figures: str) -> str:
    """The group in which units and orders are drawn."""
    lettering = f'font-family="{SANS}" font-size="21" font-weight="bold"'
    return f'<g {lettering} fill="none" stroke-width="4" paint-order="stroke">{figures}</g>'


def centre(owner: Power | None, at: complex) -> str:
    ring = f'<circle cx="{at.real:.0f}" cy="{at.imag:.0f}"'
    if owner is None:
        return f'{ring} r="10" fill="{PAPER}" stroke="{INK}" stroke-width="2"/>{ring} r="4" fill="{INK}"/>'
    livery = LIVERIES[owner]
    return (
        f'{ring} r="13" fill="{PAPER}" stroke="{livery.ink}" stroke-width="1.5"/>'
        f'<path d="M{xy(at)}{livery.emblem}" fill="{livery.ink}"/>'
    )


def unknown_centre(at: complex) -> str:
    """A supply centre whose owner is not known."""
    ring = f'cx="{at.real:.0f}" cy="{at.imag:.0f}" r="11"'
    return f'<circle {ring} fill="{PAPER}" stroke="{INK}" stroke-width="2.5" stroke-dasharray="4 4.6"/>'


def burst(at: complex) -> str:
    rays = " ".join(xy(at + cmath.rect(33 if n % 2 else 46, n * cmath.pi / 12)) for n in range(24))
    return f'<path d="M{rays}z" fill="#ffcf5c" fill-opacity=".65" stroke="{ALARM}" stroke-width="2.5"/>'


def query(at: complex, ink: str) -> str:
    place = f'x="{at.real:.0f}" y="{at.imag + 13:.0f}"'
    return f'<text {place} font-size="38" fill="{ink}" stroke="{PAPER}" stroke-width="8">?</text>'


def svg(box: tuple[float, float, float, float], title: str, description: str, body: str) -> str:
    """A whole picture. With no size of its own, it fills the width that the page gives it."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(f"{side:.0f}" for side in box)}" role="img" '
        f'font-family="{SERIF}" text-anchor="middle" stroke-linejoin="round">'
        f"<title>{escape(title)}</title><desc>{escape(description)}</desc>{body}</svg>"
    )
