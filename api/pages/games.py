"""The games, and each game's own page."""

from dataclasses import replace

from api.board import draw_key, draw_position
from api.pages.chart import chart
from api.pages.seasons import SVG, game_at
from api.pages.visit import Reply, Route, Visit
from dipzine.errors import NotFound
from dipzine.exports.games import game_text, with_gaps
from dipzine.exports.saved_games import can_be_saved, saved_game
from dipzine.exports.whole import as_json
from dipzine.register.entries import RegisterEntry
from extract.records.spellings import may_be_same
from replay.history import Game, Seat, Stop


def _standbys(game: Game, entry: RegisterEntry) -> list[Seat]:
    """Those who were asked for orders and never played, each where they are first named."""
    played = [(player.power, player.name or "") for player in entry.players]
    found = []
    for seat in game.seats:
        if seat.standby and not any(power == seat.power and may_be_same(name, seat.name) for power, name in played):
            played.append((seat.power, seat.name))
            found.append(seat)
    return found


def _trail(game: Game, entry: RegisterEntry) -> list[Stop]:
    """The zines that only mentioned the game, or to which a move was proposed."""
    others = (stop for stop in game.trail if stop.proposed or not (stop.carried or stop.zine in entry.zines))
    return list({(stop.zine, stop.proposed): stop for stop in others}.values())


def game(visit: Visit, key: str) -> Reply:
    game = game_at(visit, key)
    entry = visit.view.entry(game.id)
    return visit.render(
        "game.html",
        entry=entry,
        is_saved=can_be_saved(game),
        game=game,
        home=f"games/{key}/",
        standbys=_standbys(game, entry),
        trail=_trail(game, entry),
        chart=chart(entry),
        steps=with_gaps(game),
    )


def last_map(visit: Visit, key: str) -> Reply:
    game = game_at(visit, key)
    if game.variant or not game.final_position:
        raise NotFound("There is no map of that game.")
    return Reply(draw_position(game.final_position), SVG)


def text(visit: Visit, key: str) -> Reply:
    game = game_at(visit, key)
    # The text form cannot say that a finding is unreviewed.
    confirmed = tuple(each for each in game.findings if each.review == "confirmed")
    return Reply("\ufeff" + game_text(replace(game, findings=confirmed)), "text/plain", download=f"{key}.txt")


def saved(visit: Visit, key: str) -> Reply:
    game = game_at(visit, key)
    if not can_be_saved(game):
        raise NotFound("There is no saved game of that game.")
    return Reply(as_json(saved_game(game)), "application/json", download=f"{key}.json")


ROUTES: list[Route] = [
    ("games/key.svg", lambda visit: Reply(draw_key(), SVG)),
    ("games/{key}/", game),
    ("games/{key}/map.svg", last_map),
    ("games/{key}/game.txt", text),
    ("games/{key}/game.json", saved),
]
