"""John Leeder's ODDMOD rating system, as Diplomacy World 12 sets it out.

docs/register.md lists what the article leaves open, and what we chose.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from adjudicator.board import BOARD, Power
from dipzine.register.entries import Player, RegisterEntry
from dipzine.register.finish import Place, Tier, final_place, last_counted, place_at
from extract.game_facts import LEFT_EARLY, Fate, GameDate

# The article gives none. Only differences count, and this is midway between the two ratings of its example.
STARTING_RATING = 600.0
_BASIC_ADJUSTMENT = 50
_FIRST_YEAR = BOARD.file.first_year
_MOVES_BEFORE = {None: 0, "spring": 0, "summer": 1, "fall": 1, "autumn": 2, "winter": 2}


class NotRatable(Exception):
    """The register knows too little of the game, or the system excludes it. The message says which."""


@dataclass(frozen=True, slots=True)
class Adjustment:
    """What one game did to one player's rating. `change` is `score` times `fraction`, which is the article's F."""

    game: str
    power: str
    before: float
    score: float
    fraction: float

    @property
    def change(self) -> float:
        return self.score * self.fraction


def gain(rating: float, beaten: float) -> float:
    """What a player gains, and the other loses, when the first beats the second."""
    return max(0.0, _BASIC_ADJUSTMENT + (beaten - rating) / 10)


def score_against(place: Place, rating: float, other_place: Place, other_rating: float) -> float:
    """A player's adjustment against one other. In a tie each gets half of what a win would have brought."""
    if place == other_place:
        return gain(rating, other_rating) / 2
    return gain(rating, other_rating) if place > other_place else -gain(other_rating, rating)


def adjustments(entry: RegisterEntry, ratings: Mapping[str, float]) -> list[tuple[Player, Adjustment]]:
    """Each player's adjustment for a finished standard game, from the ratings before it. Raises NotRatable."""
    seats = {power: [player for player in own if player.name] for power, own in entry.seats.items()}
    if not all(seats.get(power) for power in Power):
        raise NotRatable("not all of its players are known")
    seats = {power.value: seats[power] for power in Power}
    if len({(player.key, power) for power, own in seats.items() for player in own}) > len(_keys(seats)):
        raise NotRatable("one person played two powers")
    return [(player, _adjustment(entry, player, seats, ratings)) for own in seats.values() for player in own]


def _keys(seats: Mapping[str, Sequence[Player]]) -> set[str]:
    return {player.key for own in seats.values() for player in own}


def _adjustment(
    entry: RegisterEntry, player: Player, seats: Mapping[str, Sequence[Player]], ratings: Mapping[str, float]
) -> Adjustment:
    power, rating = player.power or "", ratings.get(player.key, STARTING_RATING)
    left = _date_of(player.left) if player.fate in LEFT_EARLY else None
    places = dict(_places(entry, player, left))
    score = 0.0
    for other, own in seats.items():
        if other != power:
            opponent = ratings.get(_holder(own, left).key, STARTING_RATING)
            score += score_against(places[power], rating, places[other], opponent)
    fraction = _fraction(entry, player, left) if _is_scaled(player, score) else 1.0
    return Adjustment(entry.id, power, rating, score, fraction)


def _date_of(date: GameDate | None) -> GameDate:
    if not date:
        raise NotRatable("it is not known when a player was replaced")
    return date


def _places(entry: RegisterEntry, player: Player, left: GameDate | None) -> Iterator[tuple[str, Place]]:
    """Each power's place at the end, or when this player left. One who drops out is as if eliminated then."""
    for power in Power:
        if not left:
            place = final_place(entry, power)
        elif power == player.power and player.fate is Fate.DROPPED:
            place = Place(Tier.ELIMINATED, last_counted(left) + 1)
        else:
            place = place_at(entry, power, left, len(BOARD.homes(power)), _FIRST_YEAR)
        if not place:
            raise NotRatable("not all of its centre counts are known")
        yield power.value, place


def _holder(players: Sequence[Player], date: GameDate | None) -> Player:
    """Who played a power at a date, or at the end."""
    for player in players[:-1] if date else ():
        if date and _moves_before(_date_of(player.left)) >= _moves_before(date):
            return player
    return players[-1]


def _is_scaled(player: Player, score: float) -> bool:
    """Whether a score is multiplied by F. Nobody softens a loss by leaving, save a replacement who resigns."""
    if score > 0:
        return player.replacement or player.fate in LEFT_EARLY
    return player.replacement and player.fate is not Fate.DROPPED


def _fraction(entry: RegisterEntry, player: Player, left: GameDate | None) -> float:
    """The share of the game's Spring and Fall moves that a player took part in."""
    end = entry.result and entry.result.date
    if not end:
        raise NotRatable("it is not known how long it lasted")
    whole = 2 * (end.year - _FIRST_YEAR) + (1 if end.season in ("spring", "summer") else 2)
    first = _moves_before(_date_of(player.joined)) if player.replacement else 0
    if left:
        last = _moves_before(left)
    elif player.fate is Fate.ELIMINATED and player.left:
        last = _moves_before(GameDate(player.left.year, "winter"))
    else:
        last = whole
    return min(1.0, max(0, last - first) / max(1, whole))


def _moves_before(date: GameDate) -> int:
    return 2 * (date.year - _FIRST_YEAR) + _MOVES_BEFORE[date.season]
