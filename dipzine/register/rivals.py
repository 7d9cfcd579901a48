"""Whom a person played against, and who ran which games."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from dipzine.register.entries import Home, Player, RegisterEntry
from dipzine.register.finish import final_place
from extract.records.spellings import spelling


@dataclass(frozen=True, slots=True)
class Opponent:
    """Someone who played another power in these `games`. The counts are of those that both players saw out."""

    name: str
    person: str | None
    games: tuple[str, ...]
    ahead: int
    level: int
    behind: int


@dataclass(frozen=True, slots=True)
class Gamesmaster:
    """A GM and their games, of which some `finished` under them, were `orphaned` by them, or were `rescued`."""

    name: str
    person: str | None
    zines: tuple[str, ...]
    games: tuple[str, ...]
    finished: int
    orphaned: int
    rescued: int


def opponents(key: str, entries: Iterable[RegisterEntry]) -> list[Opponent]:
    """The opponents in these games of the player with this key, the most often met first."""
    names: dict[str, Player] = {}
    meetings: dict[str, dict[str, int | None]] = defaultdict(dict)
    for entry in entries:
        own = [player for player in entry.players if player.key == key]
        for other in entry.players if own else ():
            if other.name and other.key != key and (not other.power or other.power != own[-1].power):
                names.setdefault(other.key, other)
                meetings[other.key][entry.id] = _compared(entry, own[-1], other)
    found = []
    for other_key, games in meetings.items():
        other, results = names[other_key], list(games.values())
        counts = results.count(1), results.count(0), results.count(-1)
        found.append(Opponent(other.name or "", other.person, tuple(games), *counts))
    return sorted(found, key=lambda each: (-len(each.games), spelling(each.name).surname, each.name))


def _compared(entry: RegisterEntry, player: Player, other: Player) -> int | None:
    """1 if the player finished ahead of the other, 0 if level and -1 if behind. None if that is not known."""
    finishers = entry.finishers if entry.winners else ()
    if player not in finishers or other not in finishers:
        return None
    shares = player in entry.winners, other in entry.winners
    if any(shares):
        return shares[0] - shares[1]
    own, theirs = final_place(entry, player.power or ""), final_place(entry, other.power or "")
    return (own > theirs) - (own < theirs) if own and theirs else None


def gamesmasters(entries: Iterable[RegisterEntry]) -> list[Gamesmaster]:
    """Every GM, the busiest first."""
    spells: dict[str, list[tuple[RegisterEntry, Home]]] = defaultdict(list)
    for entry in entries:
        for home in entry.carriers:
            if home.gm:
                spells[home.key].append((entry, home))
    return sorted(map(_gamesmaster, spells.values()), key=lambda gm: (-len(gm.games), gm.name))


def _gamesmaster(spells: list[tuple[RegisterEntry, Home]]) -> Gamesmaster:
    homes = [home for _, home in spells]
    last = ((entry, home) for entry, home in spells if home == [each for each in entry.carriers if each.gm][-1])
    return Gamesmaster(
        name=homes[0].gm or "",
        person=homes[0].person,
        zines=tuple(dict.fromkeys(home.zine for home in homes if home.zine)),
        games=tuple(dict.fromkeys(entry.id for entry, _ in spells)),
        finished=sum(entry.result is not None and not home.orphaned for entry, home in last),
        orphaned=sum(home.orphaned for home in homes),
        rescued=sum(home.rescued for home in homes),
    )
