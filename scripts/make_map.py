"""Cuts Natural Earth's coastlines along the borders in make_map.toml, and writes api/board/atlas.json.

npm pack world-atlas@2.0.2 && tar xzf world-atlas-2.0.2.tgz
uv run --with shapely python scripts/make_map.py package/land-50m.json
"""

import json
import sys
import tomllib
import zlib
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry as Shape

from adjudicator.board import BOARD

HERE = Path(__file__).parent
PLAN = tomllib.loads((HERE / "make_map.toml").read_text(encoding="utf-8"))
WIDTH, HEIGHT = 2000, 1880
FRAME = shapely.box(0, 0, WIDTH, HEIGHT)
MIDDLE, MIDDLE_AT = np.radians([11.5, 48.5]), np.array([915, 1155])
UNITS_PER_RADIAN, LENS = 3500, 0.24
SWITZERLAND = "SWI"
LETTER = 6.8
"""Half the width of a letter in a name."""


def project(degrees: np.ndarray) -> np.ndarray:
    """An azimuthal view through a lens, which gives the crowded middle of the board more room."""
    lon, lat = np.radians(degrees).T
    lon = lon - MIDDLE[0]
    east = np.cos(lat) * np.sin(lon)
    north = np.cos(MIDDLE[1]) * np.sin(lat) - np.sin(MIDDLE[1]) * np.cos(lat) * np.cos(lon)
    sine = np.hypot(east, north)
    scale = UNITS_PER_RADIAN * LENS * np.arcsinh(np.arcsin(sine) / LENS) / sine
    return MIDDLE_AT + np.column_stack([east * scale, -north * scale])


def points(text: str) -> np.ndarray:
    return project(np.array([pair.split(",") for pair in text.split()], dtype=float))


def curve(text: str, wander: float = 0) -> LineString:
    """A spline through the points. A land border wanders a little between them, as real ones do."""
    knots = points(text)
    slopes = np.gradient(knots, axis=0) * 0.8
    chance = np.random.default_rng(zlib.crc32(text.encode()))
    line = [knots[:1]]
    for (start, out), (end, into) in pairwise(zip(knots, slopes, strict=True)):
        t = np.linspace(0, 1, int(np.hypot(*(end - start)) / 12) + 2)[1:, None]
        run = (1 - t) ** 2 * ((1 + 2 * t) * start + t * out) + t**2 * ((3 - 2 * t) * end + (t - 1) * into)
        run[:-1] += chance.normal(0, wander, run[:-1].shape)
        line.append(run)
    return LineString(np.vstack(line))


def polygons(shape: Shape) -> list[Polygon]:
    return [part for part in shapely.get_parts(shape) if isinstance(part, Polygon)]


def read_land(path: Path) -> Shape:
    """Europe's land from a TopoJSON file, without the islets and inlets that are too fine to draw."""
    topology = json.loads(path.read_text(encoding="utf-8"))
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]

    def ring(numbers: Sequence[int]) -> np.ndarray:
        line = np.vstack([arcs[n] if n >= 0 else arcs[~n][::-1] for n in numbers])
        line[line[:, 0] < -168, 0] += 360  # Asia crosses the date line.
        return line

    world = topology["objects"]["land"]["geometries"][0]["arcs"]
    masses = (Polygon(ring(shore), [ring(lake) for lake in lakes]).buffer(0) for shore, *lakes in world)
    region = shapely.box(-26, 22, 95, 67) | shapely.box(0, 60, 95, 74)
    europe = shapely.union_all([mass & region for mass in masses if mass.bounds[0] > -26])
    land = shapely.transform(europe.segmentize(1), project)
    land = shapely.union_all([part.buffer(1.3).buffer(-1.9).buffer(0.6) for part in polygons(land)])
    land |= shapely.union_all([curve(canal).buffer(4, cap_style="flat") for canal in PLAN["canals"]])
    land -= shapely.union_all([curve(strait).buffer(3) for strait in PLAN["straits"]])
    kept = [
        Polygon(part.exterior, [lake for lake in part.interiors if Polygon(lake).area > 150])
        for part in polygons(land)
        if part.area > 130
    ]
    return shapely.set_precision(shapely.union_all(kept).simplify(1.5) & FRAME, 1)


def faces(lines: Iterable[Shape], grid: float | None = None) -> list[Polygon]:
    return polygons(shapely.polygonize(shapely.get_parts(shapely.union_all(list(lines), grid_size=grid))))


def cut(area: Shape, lines: Iterable[Shape]) -> list[Polygon]:
    return [face for face in faces([area.boundary, *lines]) if area.contains(face.representative_point())]


def divide(land: Shape) -> tuple[dict[str, Shape], Shape]:
    """Each province's shape, and the land that is out of play. Neighbours share their corners exactly."""
    land = shapely.set_precision(land, 0)
    pieces = cut(land, (curve(line, wander=1.5) for line in PLAN["borders"]))
    pieces += cut(FRAME - land, map(curve, PLAN["sea_borders"]))
    free = faces((piece.boundary for piece in pieces), grid=1)
    shapes = {}
    for code, text in PLAN["places"].items():
        seeds = shapely.multipoints(points(text))
        own = [face for face in free if face.intersects(seeds)]
        if not own:
            sys.exit(f"{code} is not fenced off from its neighbours: check the borders round {text}")
        free = [face for face in free if face not in own]
        shapes[code] = shapely.multipolygons(own)
    return shapes, shapely.union_all([face for face in free if land.contains(face.representative_point())])


def path(shape: Shape) -> str:
    """SVG path data, in whole relative steps."""
    lines = shapely.get_rings(polygons(shape)) if shape.area else shapely.get_parts(shapely.line_merge(shape))
    data = ""
    for line in lines:
        corners = np.rint(line.coords).astype(int)
        steps = " ".join(map(str, np.diff(corners[: -1 if shape.area else None], axis=0).ravel())).replace(" -", "-")
        data += f"M{corners[0, 0]} {corners[0, 1]}l{steps}{'z' if shape.area else ''}"
    return data


def shared(shapes: Iterable[tuple[Shape, Shape]]) -> Shape:
    meetings = shapely.get_parts([a.boundary & b.boundary for a, b in shapes if a.intersects(b)])
    return shapely.multilinestrings([line for line in meetings if line.length])


def hatching(area: Shape) -> Shape:
    return shapely.multilinestrings([[(x, 0), (x - HEIGHT, HEIGHT)] for x in range(0, WIDTH + HEIGHT, 11)]) & area


def whole(point: Iterable[float]) -> list[int]:
    return [round(value) for value in point]


def lettering(middle: Iterable[float], words: str, slant: int = 0) -> dict[str, Any]:
    x, y = whole(middle)
    return {"x": x, "y": y, "words": words, "slant": slant}


def spots(around: Sequence[float], reach: int, step: int) -> np.ndarray:
    steps = np.arange(-reach, reach + 1, step)
    return np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2) + around


def boxes(middles: np.ndarray, half_width: float, half_height: float) -> np.ndarray:
    x, y = middles.T
    return shapely.box(x - half_width, y - half_height, x + half_width, y + half_height)


def furnish(code: str, ground: Shape, land: Shape) -> dict[str, Any]:
    """Place a land province's unit, name and supply centre so that they keep clear of each other and of its borders."""
    province = BOARD.provinces[code]
    near = ground.buffer(130)
    foreign, outside = ((land & near) - ground).simplify(2) | (near - FRAME), (near - ground).simplify(2)

    def spill(shapes: np.ndarray) -> np.ndarray:
        abroad, afloat = (shapely.area(shapely.intersection(shapes, area)) for area in (foreign, outside))
        return (3 * abroad + afloat) / 10

    def best(places: np.ndarray, half: tuple[float, float], pull: Any, count: int) -> tuple[np.ndarray, np.ndarray]:
        places = places[shapely.contains_xy(ground.buffer(12), *places.T)]
        cost = spill(boxes(places, *half)) + np.hypot(*(places - pull).T) * 0.45
        keep = np.argsort(cost)[:count]
        return places[keep], cost[keep]

    def clash(a: np.ndarray, b: np.ndarray, apart: tuple[float, float]) -> np.ndarray:
        return np.clip(apart - np.abs(a[:, None] - b[None]), 0, None).min(axis=-1) * 60

    fixed = code in PLAN["stands"]
    heart = points(PLAN["stands"][code])[0] if fixed else np.array(shapely.maximum_inscribed_circle(ground).coords[0])
    units, unit_cost = best(spots(heart, 0 if fixed else 36, 6), (24, 22), heart, 70)
    city = points(PLAN["places"][code])[0]
    marks, mark_cost = best(spots(city, 60, 6), (13, 13), city, 120)
    mark_cost += 300 * ~shapely.contains_xy(ground.buffer(-5), *marks.T)
    coasts = np.array([points(PLAN["stands"][coast])[0] for coast in province.coasts]).reshape(-1, 2)
    mark_cost += clash(marks, coasts, (44, 40)).sum(axis=1)
    if code in PLAN["names"]:
        middle, words, *slant = PLAN["names"][code]
        names, name_cost = points(middle), np.zeros(1)
    else:
        words, slant, below = province.name, [], heart + np.array([0, 20])
        names, name_cost = best(spots(below, 102, 6), (LETTER * len(words), 12), below, 400)
    half = LETTER * len(words)
    name_cost += clash(names, coasts, (half + 30, 40)).sum(axis=1)
    cost = (1.5 * unit_cost[:, None] + name_cost + clash(units, names, (half + 28, 41)))[:, :, None]
    if province.is_centre:
        cost = cost + mark_cost + clash(units, marks, (46, 42))[:, None] + clash(names, marks, (half + 15, 26))
    unit, name, mark = np.unravel_index(cost.argmin(), cost.shape)
    centre = whole(marks[mark]) if province.is_centre else None
    return {"stand": whole(units[unit]), "name": lettering(names[name], words, *slant), "centre": centre}


def lettered(location: str, stand: str) -> dict[str, Any]:
    """A sea or a coast, whose name the plan places."""
    middle, words, *slant = PLAN["names"][location]
    return {"stand": whole(points(stand)[0]), "name": lettering(points(middle)[0], words, *slant)}


def make_atlas(source: Path) -> dict[str, Any]:
    land = read_land(source)
    shapes, barred = divide(land)
    barred |= shapes[SWITZERLAND]
    land = shapely.set_precision(land, 0)
    ashore = {
        code: shapely.multipolygons([part for part in polygons(shape) if land.contains(part.representative_point())])
        for code, shape in shapes.items()
        if code not in BOARD.seas
    }
    places = {}
    for code, province in BOARD.provinces.items():
        if code in BOARD.seas:
            places[code] = lettered(code, PLAN["places"][code]) | {"outline": path(shapes[code])}
        else:
            places[code] = furnish(code, ashore[code], land) | {"outline": path(ashore[code])}
        places |= {coast: lettered(coast, PLAN["stands"][coast]) for coast in province.coasts}
    belts = shapely.multipolygons([part for part in polygons(shapes["DEN"]) if part not in polygons(ashore["DEN"])])
    waters = [belts, *(shapes[sea] for sea in sorted(BOARD.seas))]
    country = {code: province.country for code, province in BOARD.provinces.items()}
    pairs = [((ashore[a], ashore[b]), country.get(a) != country.get(b)) for a, b in combinations(ashore, 2)]
    return {
        "width": WIDTH,
        "height": HEIGHT,
        "land": path(land),
        "shallows": path(land.simplify(4)),
        "barred": path(barred),
        "hatching": path(hatching(shapes[SWITZERLAND])),
        "belts": path(belts),
        "borders": path(shared(pair for pair, is_frontier in pairs if not is_frontier)),
        "frontiers": path(shared(pair for pair, is_frontier in pairs if is_frontier)),
        "sea_borders": path(shared(combinations(waters, 2))),
        "canals": path(shapely.multilinestrings([curve(canal) for canal in PLAN["canals"]])),
        "places": places,
    }


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    atlas = make_atlas(Path(sys.argv[1]))
    entries = ",\n".join(f"{json.dumps(code)}: {json.dumps(place)}" for code, place in atlas.pop("places").items())
    text = f'{json.dumps(atlas, indent=0)[:-2]},\n"places": {{\n{entries}\n}}}}\n'
    (HERE.parent / "api" / "board" / "atlas.json").write_text(text, encoding="utf-8")
