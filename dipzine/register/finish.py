"""The order in which a game's powers finished."""

from enum import IntEnum
from typing import NamedTuple

from dipzine.register.entries import RegisterEntry
from dipzine.register.seating import is_final_count
from extract.game_facts import Fate, GameDate


class Tier(IntEnum):
    ELIMINATED = 0
    SURVIVED = 1
    SHARED = 2  # It won, or is in the draw.


class Place(NamedTuple):
    """The greater place beats the lesser. `measure` is a survivor's centres, or the year in which a power went out."""

    tier: Tier
    measure: int = 0


def year_out(entry: RegisterEntry, power: str) -> int | None:
    """The year in which a power was eliminated, if it was and the year is known."""
    counts = entry.centres.get(power, {})
    if charted := next((year for year, count in counts.items() if not count and counts.get(year - 1)), None):
        return charted
    ends = (player.left for player in entry.players if player.power == power and player.fate is Fate.ELIMINATED)
    return next((date.year for date in ends if date), None)


def final_centres(entry: RegisterEntry, power: str) -> int | None:
    """A power's centres when the game ended, if they are known."""
    counts = entry.centres.get(power)
    if year_out(entry, power) or (counts and not counts[max(counts)]):
        return 0
    if counts and entry.result and is_final_count(max(counts), entry.result):
        return counts[max(counts)]
    return None


def final_place(entry: RegisterEntry, power: str) -> Place | None:
    """A power's place at the end. A voted draw or a concession stands whatever the centres were."""
    if entry.result and power in entry.result.powers:
        return Place(Tier.SHARED)
    if out := year_out(entry, power):
        return Place(Tier.ELIMINATED, out)
    centres = final_centres(entry, power)
    return Place(Tier.SURVIVED, centres) if centres else None


def place_at(entry: RegisterEntry, power: str, date: GameDate, home_centres: int, first_year: int) -> Place | None:
    """A power's place, had the game ended at a date."""
    year = last_counted(date)
    out = year_out(entry, power)
    if out and out <= year:
        return Place(Tier.ELIMINATED, out)
    centres = home_centres if year < first_year else entry.centres.get(power, {}).get(year)
    return Place(Tier.SURVIVED, centres) if centres else None


def last_counted(date: GameDate) -> int:
    """The last year whose centres had been counted when a player left at this date."""
    return date.year if date.season in ("autumn", "winter") else date.year - 1
