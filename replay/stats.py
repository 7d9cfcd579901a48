"""Statistics over game histories. Variants are left out, since their powers and maps differ."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from adjudicator.board import Power
from replay.history import Game, Result, Seat


@dataclass(frozen=True, slots=True)
class Outcome:
    """What statistics need of one game. `players` is the last to hold each power; `openings` is Spring 1901."""

    game: str
    result: Result | None
    powers: tuple[str, ...]
    players: dict[str, Seat]
    openings: dict[str, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class PowerRecord:
    power: str
    wins: int
    draws: int
    points: float


@dataclass(frozen=True, slots=True)
class PointCount:
    """The Calhamer Point Count: 1 for a win, and 1/n for an n-way draw. `games` counts finished games played."""

    name: str
    points: float
    wins: int
    draws: int
    games: int


@dataclass(frozen=True, slots=True)
class OpeningCount:
    """`of` is the number of games in which this power's whole opening is known."""

    power: str
    orders: tuple[str, ...]
    games: int
    of: int


@dataclass(frozen=True, slots=True)
class Statistics:
    """`powers` rests on `finished_games`, `players` on `games_with_players`, and `openings` on `opened_games`."""

    finished_games: int
    games_with_players: int
    opened_games: int
    powers: tuple[PowerRecord, ...]
    players: tuple[PointCount, ...]
    openings: tuple[OpeningCount, ...]


def outcome(game: Game) -> Outcome | None:
    if game.variant:
        return None
    openings: dict[str, list[str | None]] = defaultdict(list)
    for record in game.phases:
        for order in record.orders if record.phase == "S1901M" else ():
            if order.power and order.power not in record.nmr:
                openings[order.power].append(order.order)
    whole = {
        power: tuple(sorted(filter(None, orders), key=lambda order: order[2:]))
        for power, orders in openings.items()
        if all(orders) and len(orders) == (4 if power == Power.RUSSIA else 3)
    }
    ending = game.ending if game.ending and game.ending.powers and game.ending.result is not Result.ABANDONED else None
    if not ending and not whole:
        return None
    players = {seat.power: seat for seat in game.seats if ending and not seat.standby}
    return Outcome(game.id, ending.result if ending else None, ending.powers if ending else (), players, whole)


def statistics(outcomes: Iterable[Outcome], person: Callable[[str, Seat], str]) -> Statistics:
    """`person` gives the name of whoever holds a seat in a game, the same under all of their spellings."""
    games = list(outcomes)
    finished = [game for game in games if game.result]
    by_power: dict[str, list[float]] = {power.value: [] for power in Power}
    by_player: dict[str, list[float]] = defaultdict(list)
    for game in finished:
        for power in by_power:
            share = 1 / len(game.powers) if power in game.powers else 0.0
            by_power[power].append(share)
            if power in game.players:
                by_player[person(game.game, game.players[power])].append(share)
    players = [PointCount(name, round(sum(s), 3), *_tally(s), len(s)) for name, s in by_player.items()]
    opened = Counter((power, orders) for game in games for power, orders in game.openings.items())
    known = Counter(power for game in games for power in game.openings)
    openings = [OpeningCount(power, orders, count, known[power]) for (power, orders), count in opened.items()]
    return Statistics(
        finished_games=len(finished),
        games_with_players=sum(bool(game.players) for game in finished),
        opened_games=sum(bool(game.openings) for game in games),
        powers=tuple(PowerRecord(power, *_tally(s), round(sum(s), 3)) for power, s in by_power.items() if finished),
        players=tuple(sorted(players, key=lambda player: (-player.points, player.name))),
        openings=tuple(sorted(openings, key=lambda opening: (opening.power, -opening.games, opening.orders))),
    )


def _tally(shares: list[float]) -> tuple[int, int]:
    return shares.count(1), sum(0 < share < 1 for share in shares)
