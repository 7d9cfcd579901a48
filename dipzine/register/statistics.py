"""Results by power and by player, and the commonest first moves."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from adjudicator.board import BOARD, Power
from dipzine.register.entries import RegisterEntry
from dipzine.register.point_count import PointCount, point_counts
from replay.history import Game


@dataclass(frozen=True, slots=True)
class FirstMoves:
    """The Spring 1901 orders of each power whose orders were all read."""

    game: str
    orders: dict[str, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class PowerRecord:
    power: str
    wins: int
    draws: int
    points: float


@dataclass(frozen=True, slots=True)
class OpeningCount:
    """`of` is the number of games in which this power's whole opening is known."""

    power: str
    orders: tuple[str, ...]
    games: int
    of: int


@dataclass(frozen=True, slots=True)
class Statistics:
    """`powers` rests on `finished_games`, `players` on `games_with_players`, and `openings` on `opened_games`.

    Those are standard games. `variant_players` rests on `finished_variants`, and `results` counts every result.
    """

    finished_games: int
    games_with_players: int
    opened_games: int
    powers: tuple[PowerRecord, ...]
    players: tuple[PointCount, ...]
    openings: tuple[OpeningCount, ...]
    results: int = 0
    finished_variants: int = 0
    variant_players: tuple[PointCount, ...] = ()


def first_moves(game: Game) -> FirstMoves | None:
    """A standard game's opening, if any power's is wholly known."""
    given: dict[str, list[str | None]] = defaultdict(list)
    for record in game.phases:
        for order in record.orders if record.phase == "S1901M" and not game.variant else ():
            if order.power and order.power not in record.nmr:
                given[order.power].append(order.order)
    whole = {
        power: tuple(sorted(filter(None, orders), key=lambda order: order[2:]))
        for power, orders in given.items()
        if all(orders) and len(orders) == len(BOARD.homes(Power(power)))
    }
    return FirstMoves(game.id, whole) if whole else None


def statistics(entries: Iterable[RegisterEntry], opened: Sequence[FirstMoves]) -> Statistics:
    """The statistics of the register's games."""
    with_results = [entry for entry in entries if entry.result]
    decided = [entry for entry in with_results if _sharing(entry) or entry.winners]
    finished = [entry for entry in decided if _sharing(entry) and not entry.variant]
    variants = [entry for entry in decided if entry.variant]
    with_players = [entry for entry in decided if not entry.variant and any(each.name for each in entry.players)]
    return Statistics(
        finished_games=len(finished),
        games_with_players=len(with_players),
        opened_games=len(opened),
        powers=tuple(_record(power.value, finished) for power in Power if finished),
        players=point_counts(with_players),
        openings=_openings(opened),
        results=len(with_results),
        finished_variants=len(variants),
        variant_players=point_counts(variants),
    )


def _sharing(entry: RegisterEntry) -> tuple[str, ...]:
    return entry.result.powers if entry.result and entry.result.result != "abandoned" else ()


def _record(power: str, finished: Sequence[RegisterEntry]) -> PowerRecord:
    shares = [1 / len(_sharing(entry)) for entry in finished if power in _sharing(entry)]
    wins = shares.count(1)
    return PowerRecord(power, wins, len(shares) - wins, round(sum(shares), 3))


def _openings(opened: Sequence[FirstMoves]) -> tuple[OpeningCount, ...]:
    played = Counter(opening for game in opened for opening in game.orders.items())
    known = Counter(power for game in opened for power in game.orders)
    counts = (OpeningCount(power, orders, count, known[power]) for (power, orders), count in played.items())
    return tuple(sorted(counts, key=lambda opening: (opening.power, -opening.games, opening.orders)))
