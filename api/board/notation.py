"""Lays a scene's units and orders out on the board."""

import cmath
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from adjudicator.board import BOARD, UnitKind, province_of
from adjudicator.orders import Build, Convoy, Disband, Move, Order, Retreat, SupportHold, SupportMove, Unit
from api.board import strokes, symbols
from api.board.atlas import ATLAS, stand
from api.board.scene import Ruling, Scene
from api.board.strokes import Track, direction
from replay.history import Published

_CLEAR = 36
"""How far from a unit's middle a line stops."""


def provinces_of(order: Order) -> set[str]:
    """The provinces that an order names."""
    named = [order.unit.location]
    if isinstance(order, SupportHold | SupportMove | Convoy):
        named.append(order.target)
    if isinstance(order, Move | Retreat | SupportMove | Convoy):
        named.append(order.destination)
    return set(map(province_of, named))


class Layout:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._taken: list[complex] = []
        self._occupied: dict[str, complex] = {}
        self._spots = {unit: self._place(unit) for unit in (*scene.units, *scene.phantoms)}
        orders = dict.fromkeys(ruling.order for ruling in scene.rulings)
        self._yards = {order: self._place(order.unit) for order in orders if isinstance(order, Build)}
        self._tracks = {order: self._route(order) for order in orders if isinstance(order, Move)}

    def draw(self, focus: Collection[str]) -> str:
        """Draw the units and orders. Whatever has nothing to do with the provinces in focus is faint."""
        scene = self._scene
        if not focus:
            return symbols.pieces(self._layer(self._spots, scene.rulings))
        near = [ruling for ruling in scene.rulings if not provinces_of(ruling.order).isdisjoint(focus)]
        involved = set(focus).union(*(provinces_of(ruling.order) for ruling in near))
        faint = self._layer(
            [unit for unit in self._spots if unit.province not in involved],
            [ruling for ruling in scene.rulings if ruling not in near],
        )
        clear = self._layer([unit for unit in self._spots if unit.province in involved], near)
        return symbols.pieces(f'<g opacity=".35">{faint}</g>{clear}')

    def _layer(self, units: Collection[Unit], rulings: Collection[Ruling]) -> str:
        """Arrows lie over other lines, and units over arrows; only a removal's cross lies over a unit."""
        scene, spots = self._scene, self._spots
        return "".join(
            [
                *(symbols.burst(spots[unit]) for unit in units if unit in scene.dislodged),
                *(self._order(ruling) for ruling in rulings if not isinstance(ruling.order, Move | Disband)),
                *(self._order(ruling) for ruling in rulings if isinstance(ruling.order, Move)),
                *(symbols.unit(unit.power, unit.kind, spots[unit], hollow=unit in scene.phantoms) for unit in units),
                *(self._order(ruling) for ruling in rulings if isinstance(ruling.order, Disband)),
            ]
        )

    def _place(self, unit: Unit) -> complex:
        """Where to draw a unit. A second one in a province stands beside the first, on the side with most room."""
        spot = stand(unit.location)
        if spot in self._taken:
            name = ATLAS.places[unit.province].name
            obstacles = [*self._taken, complex(name.x, name.y)]
            around = (spot + cmath.rect(60, eighth * cmath.pi / 4) for eighth in range(8))
            on_sheet = (p for p in around if _CLEAR < p.real < ATLAS.width - _CLEAR and p.imag < ATLAS.height - _CLEAR)
            spot = min(on_sheet, key=lambda p: sum(1 / (1 + abs(p - other)) ** 4 for other in obstacles))
        self._taken.append(spot)
        self._occupied.setdefault(unit.province, spot)
        return spot

    def _spot(self, location: str) -> complex:
        return self._occupied.get(province_of(location), stand(location))

    def _goal(self, location: str) -> complex:
        """Where a move ends: on the coast that it names, or else at the unit that it meets."""
        return stand(location) if "/" in location else self._spot(location)

    def _gap(self, destination: str, if_empty: float) -> float:
        return _CLEAR if self._goal(destination) in self._taken else if_empty

    def _route(self, move: Move) -> Track:
        start, end = self._spots[move.unit], self._goal(move.destination)
        if seas := self._crossing(move):
            return Track([start, *(self._spot(sea) + 8j for sea in seas), end])
        others = self._scene.orders_from(move.destination)
        if any(isinstance(other, Move) and province_of(other.destination) == move.unit.province for other in others):
            side = direction(end - start) * 11j
            return Track.bowed(start + side, end + side, 8)
        return self._clear_way(start, end, 0)

    def _crossing(self, move: Move) -> tuple[str, ...]:
        """The seas of a convoyed move, by the shortest chain of fleets that were ordered to carry it."""
        origin, goal = move.unit.province, province_of(move.destination)
        fleets = [
            order.unit.province
            for order in (ruling.order for ruling in self._scene.rulings)
            if isinstance(order, Convoy) and (order.target, province_of(order.destination)) == (origin, goal)
        ]
        routes = BOARD.convoy_routes(origin, goal, fleets) if fleets and move.unit.kind is UnitKind.ARMY else []
        return min(
            routes,
            key=lambda seas: sum(abs(stand(a) - stand(b)) for a, b in pairwise([origin, *seas, goal])),
            default=(),
        )

    def _clear_way(self, start: complex, end: complex, bow: float) -> Track:
        """An arc that swings round any unit standing in the way."""
        return self._clearest(start, end, (Track.bowed(start, end, swing) for swing in (bow, 24, -24, 48, -48)))

    def _clearest(self, start: complex, end: complex, tracks: Iterable[Track]) -> Track:
        """The first track that runs over no unit but those at its ends, or else the one that does so least."""
        reach = abs(end - start) + 120
        others = [s for s in self._taken if s not in (start, end) and abs(s - start) + abs(s - end) < reach]
        tried: list[tuple[float, Track]] = []
        for track in tracks:
            crowding = sum(max(_CLEAR - track.distance_to(spot), 0) for spot in others)
            if not crowding:
                return track
            tried.append((crowding + 3 * len(tried), track))
        return min(tried, key=lambda trial: trial[0])[1]

    def _order(self, ruling: Ruling) -> str:
        order, result = ruling.order, ruling.result
        ink = symbols.LIVERIES[order.unit.power].ink
        spot = self._yards[order] if isinstance(order, Build) else self._spots[order.unit]
        match order:
            case Move():
                gap = self._gap(order.destination, 4 if result is Published.SUCCEEDED else 16)
                return strokes.arrow(self._tracks[order], gap, ink, result)
            case Retreat():
                track = self._clear_way(spot, self._goal(order.destination), 0)
                return strokes.jagged(track, self._gap(order.destination, 4), ink, result)
            case SupportHold() | SupportMove():
                return self._support(order, ink, result)
            case Convoy():
                void = symbols.query(spot + 50 + 22j, ink) if self._is_queried(order, result) else ""
                return strokes.waves(spot, ink, result) + void
            case Build():
                figure = symbols.unit(order.unit.power, order.unit.kind, spot, hollow=result is Published.FAILED)
                return strokes.ring(spot, ink, result) + figure
            case Disband():
                return strokes.cross(spot, result)
        return ""

    def _support(self, order: SupportHold | SupportMove, ink: str, result: Published | None) -> str:
        """Draw a support, to meet the arrow that it helps or else to point at the province it is given into."""
        start = self._spots[order.unit]
        if isinstance(order, SupportMove) and (move := self._supported(order)):
            track, gap = self._clearest(start, move.at(move.length), _approaches(start, move)), 1
        else:
            end = self._spot(order.target) if isinstance(order, SupportHold) else self._goal(order.destination)
            # Well bowed, to keep clear of any order that comes the other way.
            track, gap = self._clear_way(start, end, min(16 + abs(end - start) / 10, 40)), _CLEAR + 2
        mark = ""
        if self._is_queried(order, result):
            end = track.span(24, gap, least=20)[1]
            mark = symbols.query(track.at(end - 12) + track.heading(end) * 27j, ink)
        return strokes.bar(track, gap, ink, result) + mark

    def _is_queried(self, order: SupportHold | SupportMove | Convoy, result: Published | None) -> bool:
        """Whether an order that is drawn as failing did so because it was void."""
        return result is Published.FAILED and self._scene.is_void(order)

    def _supported(self, order: SupportMove) -> Track | None:
        ends = (province_of(order.target), province_of(order.destination))
        made = (t for move, t in self._tracks.items() if (move.unit.province, province_of(move.destination)) == ends)
        return next(made, None)


def _approaches(start: complex, move: Track) -> Iterator[Track]:
    """Curves that come in to the side of an arrow, the most natural first."""
    distance = max(move.length - 80, move.length * 0.42)
    meeting, heading = move.at(distance), move.heading(distance)
    offset = (start - meeting) / heading
    side = heading * (1j if offset.imag > 0 else -1j)
    meeting += side * 10
    for swing in (0.45, 0.2, 0.8, 1.1):
        pull = meeting + side * max(abs(offset) * swing, 26)
        yield Track(
            [(1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t**2 * meeting for t in (0, 0.3, 0.6, 0.8, 0.93, 1)]
        )
