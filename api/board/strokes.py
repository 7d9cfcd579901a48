"""The lines of the order notation: arrows, bars, convoys and retreats."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, pairwise

from api.board.symbols import ALARM, PAPER, xy
from replay.history import Published

_DASHES = {Published.SUCCEEDED: "", Published.FAILED: ' stroke-dasharray="12 8"', None: ' stroke-dasharray="3 4"'}
_HEAD = 22


class Track:
    """A smooth line through some points, measured along its length."""

    def __init__(self, knots: Sequence[complex]) -> None:
        ends = [2 * knots[0] - knots[1], *knots, 2 * knots[-1] - knots[-2]]
        self._points = [knots[0]]
        for before, start, end, after in zip(ends, ends[1:], ends[2:], ends[3:], strict=False):
            out, into = (end - before) / 2, (after - start) / 2
            for t in (step / 8 for step in range(1, 9)):
                leaving, arriving = (1 + 2 * t) * start + t * out, (3 - 2 * t) * end + (t - 1) * into
                self._points.append((1 - t) ** 2 * leaving + t**2 * arriving)
        self._marks = [0, *accumulate(abs(b - a) for a, b in pairwise(self._points))]
        self.length = self._marks[-1]

    @classmethod
    def bowed(cls, start: complex, end: complex, bow: float) -> "Track":
        """An arc that swings `bow` to the right of its way, so two opposed arcs part."""
        along, side = end - start, direction(end - start) * 1j * bow
        return cls([start + along * t + side * 4 * t * (1 - t) for t in (0, 0.25, 0.5, 0.75, 1)])

    def at(self, distance: float) -> complex:
        n = min(max(bisect(self._marks, distance), 1), len(self._marks) - 1)
        start, end = self._points[n - 1], self._points[n]
        return start + direction(end - start) * (distance - self._marks[n - 1])

    def heading(self, distance: float) -> complex:
        return direction(self.at(distance + 4) - self.at(distance - 4))

    def distance_to(self, point: complex) -> float:
        return min(abs(own - point) for own in self._points)

    def span(self, lead: float, gap: float, least: float = 34) -> tuple[float, float]:
        """Where to start and stop so as to clear the units at each end, as far as a short line can."""
        squeeze = min(1, max(self.length - least, 0) / (lead + gap))
        return lead * squeeze, self.length - gap * squeeze

    def between(self, start: float, end: float) -> str:
        """Path data for part of the track, as a chain of short curves."""
        count = int((end - start) / 80) + 1
        points = [_whole(self.at(start + (end - start) * n / count / 2)) for n in range(2 * count + 1)]
        curves = zip(points[::2], points[1::2], points[2::2], strict=False)
        return f"M{xy(points[0])}q" + " ".join(f"{xy(2 * (b - a) - (c - a) / 2)} {xy(c - a)}" for a, b, c in curves)


def _whole(point: complex) -> complex:
    return complex(round(point.real), round(point.imag))


def direction(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def _through(points: Sequence[complex]) -> str:
    corners = list(map(_whole, points))
    return f"M{xy(corners[0])}l" + " ".join(xy(b - a) for a, b in pairwise(corners)).replace(" -", "-")


def _line(data: str, ink: str, width: float, result: Published | None = Published.SUCCEEDED) -> str:
    """A line in a pale casing, which keeps it clear of the borders and names under it."""
    return (
        f'<path d="{data}" stroke="{PAPER}" stroke-width="{width + 4}" opacity=".7"/>'
        f'<path d="{data}" stroke="{ink}" stroke-width="{width}"{_DASHES[result]}/>'
    )


def _head(track: Track, end: float, ink: str, result: Published | None) -> str:
    """An arrow's head: hollow unless the move succeeded, as a short arrow has little room for dashes."""
    tip = track.at(end)
    heading = direction(tip - track.at(end - _HEAD))
    corners = [tip + heading * corner for corner in (0, -_HEAD + 9j, -_HEAD - 9j)]
    fill = ink if result is Published.SUCCEEDED else PAPER
    return f'<path d="{_through(corners)}z" fill="{fill}" stroke="{ink}" stroke-width="3"/>'


def arrow(track: Track, gap: float, ink: str, result: Published | None) -> str:
    start, end = track.span(24, gap)
    return _line(track.between(start, end - _HEAD), ink, 6, result) + _head(track, end, ink, result)


def bar(track: Track, gap: float, ink: str, result: Published | None) -> str:
    start, end = track.span(24, gap, least=20)
    tip, across = track.at(end), track.heading(end) * 13j
    stem = _line(track.between(start, end), ink, 3.5, result)
    return stem + _line(_through([tip - across, tip + across]), ink, 6)


def jagged(track: Track, gap: float, ink: str, result: Published | None) -> str:
    start, end = track.span(24, gap, least=56)
    neck = end - _HEAD
    teeth = max(int((neck - start) / 10), 3)
    along = (start + (neck - start) * (n + 0.5) / teeth for n in range(teeth))
    zigzag = [track.at(distance) + track.heading(distance) * 7j * (-1) ** n for n, distance in enumerate(along)]
    line = _line(_through([track.at(start), *zigzag, track.at(neck)]), ink, 4, result)
    return line + _head(track, end, ink, result)


def waves(at: complex, ink: str, result: Published | None) -> str:
    """The waves under a fleet that convoys."""
    return _line(f"M{xy(at - 39 + 34j)}q7-10 13 0t13 0 13 0 13 0 13 0 13 0", ink, 4, result)


def ring(at: complex, ink: str, result: Published | None) -> str:
    """The ring round a unit that is built."""
    return _line(f"M{xy(at - 37)}a37 37 0 0 0 74 0a37 37 0 0 0-74 0", ink, 4, result)


def cross(at: complex, result: Published | None) -> str:
    """The cross over a unit that is removed. Its middle is left open, so that the letters can be read."""
    arms = (_through([at + corner * 13, at + corner * 30]) for corner in (1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j))
    return _line("".join(arms), ALARM, 6, result)
