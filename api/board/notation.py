"""Lays a scene's units and orders out on the board."""

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from adjudicator.board import BOARD, UnitKind, province_of
from adjudicator.orders import Build, Convoy, Disband, Move, Order, Retreat, SupportHold, SupportMove, Unit
from api.board import strokes, symbols
from api.board.atlas import stand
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
        self._spots: dict[Unit, complex] = {}
        self._occupied: dict[str, complex] = {}
        for unit in (*scene.units, *scene.phantoms):
            spot = stand(unit.location)
            while spot in self._spots.values():
                spot += 44 + 34j
            self._spots[unit] = spot
            self._occupied.setdefault(unit.province, spot)
        moves = [ruling for ruling in scene.rulings if isinstance(ruling.order, Move)]
        self._tracks = {move.order: self._route(move.order) for move in moves if isinstance(move.order, Move)}

    def draw(self, focus: Collection[str]) -> str:
        """Orders that have nothing to do with the provinces in focus are faint."""
        scene = self._scene
        bursts = "".join(symbols.burst(self._spots[unit]) for unit in scene.units if unit in scene.dislodged)
        near = [ruling for ruling in scene.rulings if not focus or not provinces_of(ruling.order).isdisjoint(focus)]
        far = "".join(self._order(ruling) for ruling in scene.rulings if ruling not in near)
        involved = set(focus).union(*(provinces_of(ruling.order) for ruling in near))
        units = ""
        for unit, spot in self._spots.items():
            figure = symbols.unit(unit.power, unit.kind, spot, hollow=unit in scene.phantoms)
            if not focus or unit.province in involved:
                units += figure
            else:
                far += figure
        faint = f'<g opacity=".35">{far}</g>' if far else ""
        return symbols.pieces(faint + bursts + units + "".join(map(self._order, near)))

    def _spot(self, location: str) -> complex:
        return self._occupied.get(province_of(location), stand(location))

    def _goal(self, location: str) -> complex:
        """Where a move ends: on the coast that it names, or else at the unit that it meets."""
        return stand(location) if "/" in location else self._spot(location)

    def _route(self, move: Move) -> Track:
        start, end = self._spots[move.unit], self._goal(move.destination)
        if seas := self._crossing(move):
            # The arrow passes under each fleet, through its waves.
            return Track([start, *(self._spot(sea) + 46j for sea in seas), end])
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
        others = [s for s in self._spots.values() if s not in (start, end) and abs(s - start) + abs(s - end) < reach]
        tried: list[tuple[float, Track]] = []
        for track in tracks:
            crowding = sum(max(_CLEAR - track.distance_to(spot), 0) for spot in others)
            if not crowding:
                return track
            tried.append((crowding + 3 * len(tried), track))
        return min(tried, key=lambda trial: trial[0])[1]

    def _order(self, ruling: Ruling) -> str:
        order, result = ruling.order, ruling.result
        spot, ink = self._spots[order.unit], symbols.LIVERIES[order.unit.power].ink
        if isinstance(order, Retreat | Build | Disband):
            # Reports print these as things done, so they seldom have a result.
            result = result or Published.SUCCEEDED
        match order:
            case Move():
                goal = province_of(order.destination)
                gap = _CLEAR if goal in self._occupied else 4 if result is Published.SUCCEEDED else 16
                return strokes.arrow(self._tracks[order], gap, ink, result)
            case Retreat():
                gap = _CLEAR if province_of(order.destination) in self._occupied else 4
                return strokes.jagged(self._clear_way(spot, self._goal(order.destination), 0), gap, ink, result)
            case SupportHold() | SupportMove():
                return self._support(order, ink, result)
            case Convoy():
                void = symbols.query(spot + 50 + 22j, ink) if self._scene.is_void(order) else ""
                return strokes.waves(spot, ink, result) + void
            case Build():
                return strokes.ring(spot, ink, result)
            case Disband():
                return strokes.cross(spot, result)
        return ""

    def _support(self, order: SupportHold | SupportMove, ink: str, result: Published | None) -> str:
        """A support meets the arrow that it helps. With no arrow, it points at the province that it is given into."""
        start = self._spots[order.unit]
        if isinstance(order, SupportHold):
            track, gap = self._clear_way(start, self._spot(order.target), 14), _CLEAR + 2
        elif move := self._supported(order):
            track, gap = self._clearest(start, move.at(move.length), _approaches(start, move)), 11
        else:
            track, gap = self._clear_way(start, self._goal(order.destination), 14), _CLEAR + 2
        mark = ""
        if self._scene.is_void(order):
            end = track.span(24, gap, least=20)[1]
            mark = symbols.query(track.at(end - 12) + track.heading(end) * 27j, ink)
        return strokes.bar(track, gap, ink, result) + mark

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
    for swing in (0.45, 0.2, 0.8, 1.1):
        pull = meeting + side * max(abs(offset) * swing, 34)
        yield Track([(1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t**2 * meeting for t in (0, 0.3, 0.6, 0.8, 1)])
