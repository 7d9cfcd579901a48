"""Zines and games starting and ending, year by year."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from dipzine.register.entries import RegisterEntry


@dataclass(frozen=True, slots=True)
class ZineSpan:
    """A zine's first and last known years. It `began` then, or is only first heard of; and it may have `folded`."""

    title: str
    first: int | None
    began: bool
    folded: int | None


@dataclass(frozen=True, slots=True)
class TimelineYear:
    """What is known to have happened in a year of the calendar.

    The `zines_first_seen` may have begun earlier, and the `games_over_by` may have ended earlier.
    """

    year: int
    zines_began: tuple[str, ...] = ()
    zines_first_seen: tuple[str, ...] = ()
    zines_folded: tuple[str, ...] = ()
    games_began: tuple[str, ...] = ()
    games_ended: tuple[str, ...] = ()
    games_over_by: tuple[str, ...] = ()


def timeline(entries: Iterable[RegisterEntry], zines: Iterable[ZineSpan]) -> list[TimelineYear]:
    """Each year in which anything is known to have started or ended, in order."""
    events: list[tuple[int | None, str, str]] = []
    for zine in zines:
        events.append((zine.first, "zines_began" if zine.began else "zines_first_seen", zine.title))
        events.append((zine.folded, "zines_folded", zine.title))
    for entry in entries:
        events.append((entry.began, "games_began", entry.id))
        events.append((entry.ended or entry.ended_by, "games_ended" if entry.ended else "games_over_by", entry.id))
    years: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for year, kind, name in events:
        if year:
            years[year][kind].append(name)
    return [TimelineYear(year, **{kind: tuple(names) for kind, names in years[year].items()}) for year in sorted(years)]
