"""Whole pictures of the board, each with its description in words."""

from collections.abc import Collection, Iterator, Sequence

from adjudicator.board import BOARD, Power, province_of
from adjudicator.phase import Phase
from api.board.atlas import ATLAS, stand
from api.board.ground import NAME_SIZE, Owners, draw_ground, owners_of
from api.board.notation import Layout, provinces_of
from api.board.scene import Scene, phase_scene, position_scene
from api.board.symbols import svg
from dipzine.wording import order_words
from replay.history import Holding, PhaseRecord

_MARGIN, _LEAST_WIDTH, _SHAPE = 100, 620, 4 / 3
# The size, in pixels, at which the provinces' names are easily read.
_LEGIBLE = 12


def draw_phase(
    phase: PhaseRecord, *, retreats: PhaseRecord | None = None, focus: Sequence[str] = (), as_replayed: bool = False
) -> str:
    """The board as the phase begins, with its orders and the `retreats` that followed.

    Results are those that were published, or with `as_replayed` the replay's. The two are never mixed.
    `focus` crops the picture to some provinces. Whatever cannot be placed on the standard board is left out.
    """
    provinces = sorted(BOARD.provinces.keys() & {province_of(location.upper()) for location in focus})
    try:
        title = f"Map of {Phase.parse(phase.phase).title}"
    except ValueError:
        title = "Map of the orders"
    title += ", as replayed" if as_replayed else ""
    title += f": {', '.join(map(BOARD.describe, provinces))}" if provinces else ""
    scene = phase_scene(phase, retreats, as_replayed=as_replayed)
    return _draw(title, scene, owners_of(phase.position, phase.chart), provinces)


def draw_position(position: Sequence[Holding]) -> str:
    """The board with its units and the owners of its supply centres."""
    return _draw("Map of the position", position_scene(position), owners_of(position), ())


def legible_width(picture: str | None = None) -> int:
    """The width in pixels at which the names on a picture, or on the whole board, are easily read."""
    return (_window(picture)[2] if picture else ATLAS.width) * _LEGIBLE // NAME_SIZE


def place_in(picture: str, province: str) -> complex:
    """Where a province is in a picture, in fractions of its sides."""
    left, top, width, height = _window(picture)
    spot = stand(province_of(province)) - complex(left, top)
    return complex(spot.real / width, spot.imag / height)


def _window(picture: str) -> list[int]:
    return [int(side) for side in picture.partition('viewBox="')[2].partition('"')[0].split()]


def middle_of(phase: PhaseRecord) -> complex:
    """The ordered unit that is nearest to all the others, in fractions of the board's sides."""
    spots = [stand(ruling.order.unit.location) for ruling in phase_scene(phase, None, as_replayed=False).rulings]
    middle = min(spots, key=lambda spot: sum(abs(spot - other) for other in spots), default=stand("MUN"))
    return complex(middle.real / ATLAS.width, middle.imag / ATLAS.height)


def _draw(title: str, scene: Scene, owners: Owners, focus: Collection[str]) -> str:
    box = _crop(scene, focus) if focus else (0, 0, ATLAS.width, ATLAS.height)
    description = " ".join(_describe(scene, owners, focus)) or "No units are shown."
    return svg(box, title, description, draw_ground(owners, focus) + Layout(scene).draw(focus))


def _crop(scene: Scene, focus: Collection[str]) -> tuple[float, float, float, float]:
    """A window on the provinces in focus and on the units whose orders concern them."""
    named = (provinces_of(ruling.order) for ruling in scene.rulings)
    shown = set(focus).union(*(provinces for provinces in named if not provinces.isdisjoint(focus)))
    spots = [stand(location) for code in shown for location in (code, *BOARD.provinces[code].coasts)]
    xs, ys = [spot.real for spot in spots], [spot.imag for spot in spots]
    wide, high = max(xs) - min(xs) + 2 * _MARGIN, max(ys) - min(ys) + 2 * _MARGIN
    width = min(max(wide, high * _SHAPE, _LEAST_WIDTH), ATLAS.width)
    height = min(max(high, width / _SHAPE), ATLAS.height)
    left = min(max((min(xs) + max(xs) - width) / 2, 0), ATLAS.width - width)
    top = min(max((min(ys) + max(ys) - height) / 2, 0), ATLAS.height - height)
    return left, top, width, height


def _describe(scene: Scene, owners: Owners, focus: Collection[str]) -> Iterator[str]:
    for power in Power:
        yield from _describe_power(power, scene, owners, focus)
    if scene.undrawn and not focus:
        yield f"Orders that could not be drawn: {scene.undrawn}."


def _describe_power(power: Power, scene: Scene, owners: Owners, focus: Collection[str]) -> Iterator[str]:
    def is_shown(provinces: set[str]) -> bool:
        return not focus or not provinces.isdisjoint(focus)

    facts = [
        f"{unit.kind.name.lower()} in {BOARD.describe(unit.location)}{' (dislodged)' * (unit in scene.dislodged)}"
        for unit in scene.units
        if unit.power is power and is_shown({unit.province})
    ]
    centres = [BOARD.describe(code) for code, owner in owners.items() if owner is power and is_shown({code})]
    orders = [
        f"{order_words(str(ruling.order))} {ruling.result or 'result unknown'}"
        for ruling in scene.rulings
        if ruling.order.unit.power is power and is_shown(provinces_of(ruling.order))
    ]
    for heading, items in (("units", facts), ("centres", centres), ("orders", orders)):
        if items:
            yield f"{power.adjective} {heading}: {', '.join(items)}."
