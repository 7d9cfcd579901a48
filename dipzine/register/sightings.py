"""The people of a game, for their careers."""

from collections.abc import Iterator

from dipzine.register.entries import RegisterEntry
from extract.game_facts import LEFT_EARLY, Fate
from extract.records.kinds import Role, Sighting
from extract.records.names import tidy
from extract.records.spellings import may_be_same
from replay.history import Game, Seat


def sightings_of(game: Game, entry: RegisterEntry) -> Iterator[Sighting]:
    """Each place where a player or a GM of the game is named."""
    for seat in game.seats:
        if seat.standby:
            role, notes = Role.STANDBY, [seat.team]
        else:
            role, notes = Role.PLAYER, ["replacement" if seat.replacement else None, seat.team, _fate(seat, entry)]
        detail = ", ".join(filter(None, notes)) or None
        for name in (seat.name, *seat.also_printed):
            yield Sighting(name, role, seat.source, game=game.id, power=seat.power, detail=detail)
    gms = [(tidy(stop.gm), stop.zine, stop.source) for stop in game.trail if stop.gm and not stop.proposed]
    for home in entry.carriers:
        if home.gm and home.witness.source and all(home.gm != name for name, _, _ in gms):
            gms.append((home.gm, home.zine, home.witness.source))
    yield from (Sighting(name, Role.GM, source, zine=zine, game=game.id) for name, zine, source in gms)
    seated = {(seat.power, seat.name) for seat in game.seats}
    for player in entry.players:
        if player.name and player.witness.source and (player.power, player.name) not in seated:
            role = Role.PLAYER if player.power else Role.WINNER
            yield Sighting(player.name, role, player.witness.source, game=game.id, power=player.power)


def _fate(seat: Seat, entry: RegisterEntry) -> str | None:
    """How the game ended for a player, if it has."""
    players = entry.seats.get(seat.power, [])
    own = next((player for player in reversed(players) if may_be_same(player.name or "", seat.name)), None)
    if own and own.fate in (Fate.RESIGNED, Fate.DROPPED, Fate.ELIMINATED):
        return own.fate.value
    if not own or own.fate in LEFT_EARLY:
        return f"replaced by {players[-1].name}" if players and players[-1].name else None
    if not (result := entry.result):
        return None
    if not result.powers:
        return result.result
    if seat.power not in result.powers:
        return "lost"
    return f"{len(result.powers)}-way draw" if result.result == "draw" else "won"
