"""A game's supply centres, year by year."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from adjudicator.board import Power
from api.board.symbols import LIVERIES, Livery
from dipzine.register.entries import RegisterEntry

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 520, 320, 34, 96, 16, 32
_LABEL_HEIGHT = 17
_MOST_YEAR_LABELS = 8


@dataclass(frozen=True, slots=True)
class Trace:
    """One power's line. `path` breaks where a year is not known."""

    power: str
    livery: Livery
    path: str
    points: list[tuple[int, int]]
    label_y: int


@dataclass(frozen=True, slots=True)
class Chart:
    """`counts` has each power's centres at the end of each year that is known. The axes map places to labels."""

    years: list[int]
    counts: dict[str, dict[int, int]]
    traces: list[Trace]
    across: dict[int, int]
    up: dict[int, int]


def chart(entry: RegisterEntry) -> Chart | None:
    """The game's counts. Only the standard powers have colours, so a game of others gets no lines."""
    counts, years = entry.centres, entry.years
    if not years:
        return None
    most = max(6, *(count for known in counts.values() for count in known.values()))
    span = years[-1] - years[0]

    def x(year: int) -> int:
        return round(LEFT + 12 + (year - years[0]) * (WIDTH - LEFT - RIGHT - 12) / max(span, 1))

    def y(count: int) -> int:
        return round(HEIGHT - BOTTOM - count * (HEIGHT - TOP - BOTTOM) / most)

    across = {x(year): year for year in range(years[0], years[-1] + 1, span // _MOST_YEAR_LABELS + 1)}
    up = {y(count): count for count in range(0, most + 1, 2 if most <= 12 else 3)}
    return Chart(years, counts, _traces(counts, x, y) if span and counts.keys() <= set(Power) else [], across, up)


def _traces(counts: Mapping[str, Mapping[int, int]], x: Callable[[int], int], y: Callable[[int], int]) -> list[Trace]:
    """Each power's line, with its label moved down until it clears those of the stronger powers."""
    traces, below = [], TOP - _LABEL_HEIGHT
    last = {power: known[max(known)] for power, known in counts.items()}
    for place, power in enumerate(sorted(last, key=lambda power: -last[power])):
        known = dict(sorted(counts[power].items()))
        path = "".join(f"{'L' if year - 1 in known else 'M'}{x(year)} {y(count)}" for year, count in known.items())
        lowest = HEIGHT - BOTTOM - (len(last) - 1 - place) * _LABEL_HEIGHT
        below = min(max(y(last[power]), below + _LABEL_HEIGHT), lowest)
        traces.append(Trace(power, LIVERIES[Power(power)], path, [(x(k), y(v)) for k, v in known.items()], below))
    return traces
