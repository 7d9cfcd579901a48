"""The hobby's rating systems, recomputed from the register."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from adjudicator.board import Power
from dipzine.register.entries import Player, RegisterEntry
from dipzine.register.finish import final_centres
from dipzine.register.oddmod import STARTING_RATING, Adjustment, NotRatable, adjustments
from dipzine.register.point_count import point_counts
from extract.game_facts import Fate

T = TypeVar("T")


class System(StrEnum):
    CALHAMER = "calhamer"
    ODDMOD = "oddmod"
    SHORT_GAME = "short-game"


@dataclass(frozen=True, slots=True)
class Standing:
    """A player's line. `score` is points, a rating, or wins of both kinds, and `games` counts those rated.

    Only the Short Game Winner has `short_wins` and `eliminations`, and only ODDMOD `adjustments`.
    """

    name: str
    person: str | None
    score: float
    games: int
    wins: int
    draws: int
    short_wins: int = 0
    eliminations: int = 0
    adjustments: tuple[Adjustment, ...] = ()


@dataclass(frozen=True, slots=True)
class LeftOut:
    """Finished games that a system could not rate, and why."""

    reason: str
    games: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Standings:
    """A rating list, the best first. It rests on `games`; `unfinished` counts those with no known result."""

    system: System
    title: str
    method: str
    players: tuple[Standing, ...]
    games: tuple[str, ...]
    left_out: tuple[LeftOut, ...]
    unfinished: int


class _Sieve:
    """Passes on the games that can be rated, and keeps the reasons for the rest."""

    def __init__(self, entries: Iterable[RegisterEntry]) -> None:
        self.finished = sorted((entry for entry in entries if entry.result), key=_order_of_finishing)
        self.rated: list[str] = []
        self.left_out: dict[str, list[str]] = defaultdict(list)

    def rate(self, rate: Callable[[RegisterEntry], T]) -> Iterable[T]:
        """What `rate` makes of each game in turn, unless it raises NotRatable."""
        for entry in self.finished:
            try:
                if entry.variant:
                    raise NotRatable("it is a variant")
                rating = rate(entry)
            except NotRatable as reason:
                self.left_out[str(reason)].append(entry.id)
            else:
                self.rated.append(entry.id)
                yield rating


def _order_of_finishing(entry: RegisterEntry) -> tuple[int, int, int, str]:
    year = entry.ended or entry.ended_by or entry.began or 0
    return year, entry.began or 0, len(entry.id), entry.id


def standings(entries: Sequence[RegisterEntry], system: System) -> Standings:
    """The rating list of one system."""
    sieve = _Sieve(entries)
    title, method, rate = _SYSTEMS[system]
    players = tuple(rate(sieve))
    left_out = tuple(LeftOut(reason, tuple(sorted(games))) for reason, games in sorted(sieve.left_out.items()))
    return Standings(system, title, method, players, tuple(sieve.rated), left_out, len(entries) - len(sieve.finished))


def _decided(entry: RegisterEntry) -> RegisterEntry:
    """The game, if somebody is known to have won or drawn it."""
    if entry.result and entry.result.result == "abandoned":
        raise NotRatable("it was abandoned")
    if not entry.winners:
        raise NotRatable("it is not known who won or drew it")
    return entry


def _calhamer(sieve: _Sieve) -> list[Standing]:
    counts = point_counts(sieve.rate(_decided))
    return [Standing(each.name, each.person, each.points, each.games, each.wins, each.draws) for each in counts]


def _oddmod(sieve: _Sieve) -> list[Standing]:
    ratings: dict[str, float] = {}
    careers: dict[str, list[tuple[Player, Adjustment]]] = defaultdict(list)
    for adjusted in sieve.rate(lambda entry: adjustments(_decided(entry), ratings)):
        for player, adjustment in adjusted:
            ratings[player.key] = ratings.get(player.key, STARTING_RATING) + adjustment.change
            careers[player.key].append((player, adjustment))
    lines = []
    for key, career in careers.items():
        player, fates = career[0][0], Counter(player.fate for player, _ in career)
        own = tuple(adjustment for _, adjustment in career)
        games, tally = len({each.game for each in own}), (fates[Fate.WON], fates[Fate.DREW])
        lines.append(Standing(player.name or "", player.person, round(ratings[key], 1), games, *tally, adjustments=own))
    return sorted(lines, key=lambda line: (-line.score, line.name))


class _Finish(StrEnum):
    WIN = "outright win"
    SHORT_WIN = "short game win"
    DRAW = "draw"
    ELIMINATION = "elimination"
    LOSS = "loss"  # To an outright win.


def _short_game(sieve: _Sieve) -> list[Standing]:
    players: dict[str, Player] = {}
    tallies: dict[str, Counter[_Finish]] = defaultdict(Counter)
    for finishes in sieve.rate(_finishes):
        for player, finish in finishes:
            players.setdefault(player.key, player)
            tallies[player.key][finish] += 1
    lines = [_short_game_line(players[key], tally) for key, tally in tallies.items()]
    return sorted(lines, key=lambda line: (-line.wins, -line.short_wins, -line.draws, line.eliminations, line.name))


def _short_game_line(player: Player, tally: Counter[_Finish]) -> Standing:
    wins, short = tally[_Finish.WIN], tally[_Finish.SHORT_WIN]
    counts = (tally.total(), wins, tally[_Finish.DRAW], short, tally[_Finish.ELIMINATION])
    return Standing(player.name or "", player.person, wins + short, *counts)


def _finishes(entry: RegisterEntry) -> list[tuple[Player, _Finish]]:
    """How the game ended for each player. Anything but an outright win is a halt, which the largest power wins."""
    if entry.result and entry.result.result == "win":
        lost = {Fate.WON: _Finish.WIN, Fate.ELIMINATED: _Finish.ELIMINATION}
        return [(each, lost.get(each.fate or Fate.SURVIVED, _Finish.LOSS)) for each in _decided(entry).finishers]
    centres = {power.value: final_centres(entry, power) for power in Power}
    if None in centres.values():
        raise NotRatable("its last centre counts are not known")
    if not entry.finishers:
        raise NotRatable("none of its players is known")
    most = max(count or 0 for count in centres.values())
    largest = [power for power, count in centres.items() if count == most]

    def finish(power: str) -> _Finish:
        if largest == [power]:
            return _Finish.SHORT_WIN
        return _Finish.DRAW if centres[power] else _Finish.ELIMINATION

    return [(player, finish(player.power)) for player in entry.finishers if player.power and player.power in centres]


_SYSTEMS: dict[System, tuple[str, str, Callable[[_Sieve], list[Standing]]]] = {
    System.CALHAMER: (
        "Calhamer Point Count",
        "A win or a concession is worth 1 point, and those who draw share 1. It goes to whoever finished the game.",
        _calhamer,
    ),
    System.ODDMOD: (
        "ODDMOD",
        "John Leeder's system (Diplomacy World 12) rates every player against every other by order of finish, weighted "
        f"by their ratings. The article gives no starting rating: here everyone starts at {STARTING_RATING:.0f}.",
        _oddmod,
    ),
    System.SHORT_GAME: (
        "Short Game Winner",
        "As God Save The Zine 3 reports it: a game that is halted is won by the largest power, and drawn by every "
        "other survivor. Where two are equally large, we count no winner. Outright wins rank first.",
        _short_game,
    ),
}
