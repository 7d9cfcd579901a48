"""How far a zine's numbers can be believed to go, when some of them may be misread."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from extract.mastheads.numbers import roman
from extract.records.numbers import parts

MOST_VOLUMES = 25
ISSUES_A_YEAR = 30


class KnownIssue(NamedTuple):
    """An issue that is held or named. It is doubted if it is more than `leap` above the next below."""

    label: str
    leap: int
    year: int | None = None


@dataclass(frozen=True, slots=True)
class Highest:
    """`believed` has the highest believable number of each volume, under 0 for whole numbers."""

    believed: dict[int, int]
    doubted: set[str]

    def labels(self) -> set[str]:
        """Every issue up to those numbers."""
        return {_label(volume, number) for volume, top in self.believed.items() for number in range(1, top + 1)}

    def exceeded_by(self, label: str) -> bool:
        volume, number, _ = parts(label)
        return number is not None and number > max(0, self.believed.get(volume, 0))


class _Point(NamedTuple):
    number: int
    leap: int
    year: int | None


def highest_numbers(issues: Iterable[KnownIssue]) -> Highest:
    """Doubt each volume's numbers from the top down, until one is near enough to the next below."""
    volumes: dict[int, list[_Point]] = defaultdict(list)
    for issue in issues:
        volume, number, _ = parts(issue.label)
        if number is not None:
            volumes[volume].append(_Point(number, issue.leap, issue.year))
    believed, doubted = {}, set()
    for volume, points in volumes.items():
        points.sort(key=lambda point: (point.number, point.leap))
        while points and not _top_is_believable(points):
            doubted.add(_label(volume, points.pop().number))
        believed[volume] = points[-1].number if points else 0
    # With whole numbers too, an earlier volume may be held under those. Otherwise it had at least a first issue.
    last_volume = max(believed, default=0)
    if 0 not in believed and last_volume <= MOST_VOLUMES:
        believed = dict.fromkeys(range(1, last_volume), 1) | believed
    return Highest(believed, doubted)


def _top_is_believable(points: Sequence[_Point]) -> bool:
    top = points[-1]
    below = points[-2] if len(points) > 1 else _Point(0, 0, None)
    years = top.year - below.year + 1 if top.year and below.year else 0
    return top.number - below.number <= max(top.leap, ISSUES_A_YEAR * years)


def _label(volume: int, number: int) -> str:
    return f"{roman(volume)}.{number}" if volume else str(number)
