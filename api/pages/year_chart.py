"""A search's hits by year, as bars."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from search.results import FacetValue

WIDTH, HEIGHT, TOP, BASE = 288, 104, 18, 84
_LABEL_WIDTH = 34


@dataclass(frozen=True, slots=True)
class Bar:
    """A year's place in the chart. One with no hits has no height."""

    year: int
    count: int
    left: float
    width: float
    height: float
    is_labelled: bool
    is_tallest: bool


def year_bars(counts: Sequence[FacetValue], held: Iterable[int]) -> list[Bar]:
    """A bar for each year from the archive's first to its last, so that the years without a word show too."""
    hits = {int(each.value): each.count for each in counts}
    known = {*hits, *held}
    if not hits or len(known) < 2:
        return []
    years = range(min(known), max(known) + 1)
    width, tallest = WIDTH / len(years), max(hits, key=hits.__getitem__)
    step = next(step for step in (1, 2, 5, 10, 20, 50, 1000) if step * width >= _LABEL_WIDTH)
    bars = []
    for at, year in enumerate(years):
        count, middle = hits.get(year, 0), (at + 0.5) * width
        height = max(2, (BASE - TOP) * count / hits[tallest]) if count else 0
        has_room = _LABEL_WIDTH / 2.4 <= middle <= WIDTH - _LABEL_WIDTH / 2.4
        sizes = round(at * width, 1), round(width, 1), round(height, 1)
        bars.append(Bar(year, count, *sizes, is_labelled=has_room and year % step == 0, is_tallest=year == tallest))
    return bars
