"""The Calhamer Point Count: each game is worth one point, which its winner takes or those who draw it share."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from dipzine.register.entries import Player, RegisterEntry


@dataclass(frozen=True, slots=True)
class PointCount:
    """`games` counts the finished games in which they were the last to play a power."""

    name: str
    points: float
    wins: int
    draws: int
    games: int
    person: str | None = None


def point_counts(entries: Iterable[RegisterEntry]) -> tuple[PointCount, ...]:
    """Everyone who finished one of these games, the highest first."""
    results: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    players: dict[str, Player] = {}
    for entry in entries:
        for player in entry.finishers:
            players.setdefault(player.key, player)
        is_draw = bool(entry.result and entry.result.result == "draw")
        for key in {player.key for player in entry.finishers}:
            results[key].append((sum(_share(entry) for each in entry.winners if each.key == key), is_draw))
    counts = (_count(players[key], own) for key, own in results.items())
    return tuple(sorted(counts, key=lambda count: (-count.points, count.name)))


def _share(entry: RegisterEntry) -> float:
    size = entry.result and (len(entry.result.powers) or entry.result.size)
    return 1 / (size or len(entry.winners))


def _count(player: Player, results: list[tuple[float, bool]]) -> PointCount:
    scored = [is_draw for share, is_draw in results if share]
    points = round(sum(share for share, _ in results), 3)
    return PointCount(player.name or "", points, scored.count(False), scored.count(True), len(results), player.person)
