"""The issues that the archive lacks."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from extract.masthead_forms import ROMAN_VALUES, roman, title_key
from extract.source import IssueRef


@dataclass(frozen=True, slots=True)
class Wanted:
    zine: str
    issues: tuple[str, ...]

    @property
    def ranges(self) -> str:
        return as_ranges(self.issues)


def wanted_issues(held: Iterable[IssueRef]) -> list[Wanted]:
    """For each zine, the numbers from 1 to the highest held that are missing; by volume where it has volumes."""
    zines: dict[str, dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
    for issue in held:
        found = re.fullmatch(r"(?:([IVXLC]+)\.)?([0-9]{1,4}(?:/[0-9]{1,4})*)(\.[0-9]+|[a-z])?", issue.number or "")
        if issue.zine and found:
            numbers = [int(number) for number in found[2].split("/")]
            # Holding 7a or 7.5 shows that there was a 7, and is not the same as holding it.
            zines[issue.zine][ROMAN_VALUES.get(found[1], 0)].update([-numbers[0]] if found[3] else numbers)
    lists = [Wanted(zine, _missing(zines[zine])) for zine in sorted(zines, key=lambda zine: (title_key(zine), zine))]
    return [wanted for wanted in lists if wanted.issues]


def _missing(volumes: dict[int, set[int]]) -> tuple[str, ...]:
    missing = []
    if 0 in volumes:
        missing += [str(n) for n in range(1, max(map(abs, volumes[0])) + 1) if n not in volumes[0]]
    # With whole numbers too, an earlier volume may be held under those. Otherwise it had at least a first issue.
    for volume in sorted(volumes.keys() - {0}) if 0 in volumes else range(1, max(volumes) + 1):
        held = volumes.get(volume, set())
        missing += [f"{roman(volume)}.{n}" for n in range(1, max(map(abs, held), default=1) + 1) if n not in held]
    return tuple(missing)


def as_ranges(issues: Iterable[str]) -> str:
    """`1-3, 7, II.1-4`"""
    runs: list[tuple[str, int, int]] = []
    for issue in issues:
        volume, dot, number = issue.rpartition(".")
        if runs and runs[-1][0] == volume + dot and runs[-1][2] == int(number) - 1:
            runs[-1] = (volume + dot, runs[-1][1], int(number))
        else:
            runs.append((volume + dot, int(number), int(number)))
    return ", ".join(f"{volume}{first}" + (f"-{last}" if last > first else "") for volume, first, last in runs)


def shelf_order(issue: IssueRef) -> tuple[bool, str, str, bool, list[int], int, int]:
    """A sort key: by zine and then by number, with the unidentified last."""
    parts = re.findall(r"^[IVXLC]+(?=\.)|[0-9]{1,9}", issue.number or "")
    numbers = [int(part) if part.isdecimal() else ROMAN_VALUES.get(part, 0) for part in parts]
    zine = issue.zine or ""
    return not zine, title_key(zine), zine, not numbers, numbers, issue.year or 0, issue.month or 0
