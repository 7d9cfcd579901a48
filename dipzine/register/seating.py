"""Each power's players in turn, from sources that each know some of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from dipzine.register.entries import Disagreement, Player, Testimony, Version
from extract.game_facts import LEFT_EARLY, Fate, Form, GameDate, Outcome
from extract.records.spellings import may_be_same, spelling

# A source of these kinds that names several powers gives all who played them.
_FINAL = (Form.BY_HAND, Form.IMPORTED, Form.JUDGE, Form.END_GAME)
_WHOLE_CAST = 3
_SHARED = (Fate.WON, Fate.DREW)


def players_of(said: Sequence[Testimony]) -> tuple[list[Player], list[Disagreement]]:
    """The players by power and in turn, and those whom the final word on the game leaves out."""
    seats: dict[str | None, list[Player]] = {}
    closed: set[str | None] = set()
    doubted: dict[str | None, list[Player]] = {}
    for each in sorted(said, key=lambda each: not _is_whole_cast(each)):
        for power, players in _by_power(each).items():
            strangers = _strangers(seats, players) if power is None else _take_in(seats.setdefault(power, []), players)
            if power in closed:
                _add(doubted.setdefault(power, []), _take_in(doubted[power], strangers))
            else:
                _add(seats.setdefault(power, []), strangers)
            if power and _is_whole_cast(each):
                closed.add(power)
    players = [player for power in sorted(seats, key=lambda power: power or "~") for player in _in_turn(seats[power])]
    return players, [_disagreement(seats[power], others) for power, others in doubted.items() if others]


def _is_whole_cast(testimony: Testimony) -> bool:
    named = {tenure.power for tenure in testimony.facts.tenures if tenure.name}
    return testimony.witness.form in _FINAL and len(named) >= _WHOLE_CAST


def _by_power(testimony: Testimony) -> dict[str | None, list[Player]]:
    found: dict[str | None, list[Player]] = {}
    for each in testimony.facts.tenures:
        player = Player(each.power, each.name, testimony.witness, each.fate, each.joined, each.left, each.replacement)
        found.setdefault(each.power, []).append(player)
    return found


def _is_same(one: Player, other: Player) -> bool:
    """Within one power of one game, a shared surname is enough."""
    if not one.name or not other.name:
        return False
    return may_be_same(one.name, other.name) or spelling(one.name).surname == spelling(other.name).surname


def _take_in(known: list[Player], players: Sequence[Player]) -> list[Player]:
    """Complete the known players from another source's, and return those who are new."""
    strangers = []
    for player in players:
        at = next((at for at, other in enumerate(known) if _is_same(player, other)), None)
        if at is not None:
            known[at] = _completed(known[at], player)
        elif player.name or not known:
            strangers.append(player)
    return strangers


def _strangers(seats: Mapping[str | None, list[Player]], players: Sequence[Player]) -> list[Player]:
    """Complete the known players from a list of winners that gives no powers, and return those who are new."""
    for known in seats.values():
        players = [player for player in players if _take_in(known, [player])]
    return list(players)


def _completed(player: Player, other: Player) -> Player:
    # Reports show that a player has gone, but not why. They also go on naming one who has.
    is_vague = player.fate is None or (player.fate is Fate.REPLACED and other.fate in LEFT_EARLY)
    is_final = player.witness.form in _FINAL and other.witness.form not in _FINAL
    if is_final and other.fate is Fate.REPLACED and player.fate not in LEFT_EARLY:
        other = replace(other, fate=None, left=None)
    return replace(
        player,
        name=player.name if " " in (player.name or "") else max(player.name or "", other.name or "", key=len),
        fate=other.fate if is_vague and other.fate else player.fate,
        joined=player.joined or (other.joined if player.replacement else None),
        left=player.left or other.left,
    )


def _add(known: list[Player], strangers: Sequence[Player]) -> None:
    """Put a first player before those who are known to be replacements, and any other after them."""
    for player in strangers:
        comes_first = known and known[0].replacement and not player.replacement and player.fate not in _SHARED
        known.insert(0 if comes_first else len(known), player)


def _in_turn(players: Sequence[Player]) -> list[Player]:
    """The players, with everyone but the last of a power as having left, and everyone but the first as joining."""
    if not players or players[0].power is None:
        return list(players)
    left = [replace(player, fate=player.fate or Fate.REPLACED) for player in players[:-1]]
    first, *later = (*left, players[-1])
    return [first, *(replace(player, replacement=True) for player in later)]


def _disagreement(known: Sequence[Player], others: Sequence[Player]) -> Disagreement:
    followed = Version(", ".join(player.name or "nobody named" for player in known), known[0].witness)
    versions = (Version(player.name or "", player.witness) for player in others)
    return Disagreement(f"{known[0].power}'s players", (followed, *versions))


def with_fates(
    players: Sequence[Player], centres: Mapping[str, Mapping[int, int]], result: Outcome | None
) -> tuple[Player, ...]:
    """The players, with the fate of each power's last as the result and the centres give it."""
    last: dict[str | None, Player] = {player.power: player for player in players if player.power}
    return tuple(
        _with_fate(player, centres.get(player.power or "", {}), result) if last.get(player.power) is player else player
        for player in players
    )


def _with_fate(player: Player, counts: Mapping[int, int], result: Outcome | None) -> Player:
    if player.fate in (Fate.RESIGNED, Fate.DROPPED):
        return player
    if result and player.power in result.powers:
        return replace(player, fate=Fate.DREW if result.result == "draw" else Fate.WON, left=result.date)
    if result and player.fate in _SHARED and (result.powers or result.result == "abandoned"):
        # A more trusted source gives another result.
        player = replace(player, fate=None, left=None)
    last_year = max(counts, default=None)
    if last_year and not counts[last_year] and player.fate in (None, Fate.ELIMINATED):
        out = GameDate(last_year, "fall") if counts.get(last_year - 1) else None
        return replace(player, fate=Fate.ELIMINATED, left=player.left or out)
    if player.fate is None and result and result.powers and last_year and is_final_count(last_year, result):
        return replace(player, fate=Fate.SURVIVED, left=result.date)
    return player


def is_final_count(year: int, result: Outcome) -> bool:
    """Whether the centres at the end of a year are those with which the game finished."""
    if not result.date:
        return False
    ends_before_the_fall = result.date.season in ("spring", "summer")
    return year >= result.date.year - ends_before_the_fall
