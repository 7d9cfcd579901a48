"""The games, and each game's own page."""

from dataclasses import dataclass, replace

from api.board import draw_key, draw_position
from api.pages.chart import chart
from api.pages.seasons import SVG, game_at
from api.pages.visit import Reply, Route, Visit
from dipzine.errors import NotFound
from dipzine.exports.games import game_text, with_gaps
from replay.history import Game, Seat, Stop


@dataclass(frozen=True, slots=True)
class Player:
    """`key` is that of their own page, if they have one."""

    name: str
    key: str | None
    seat: Seat


def _players(visit: Visit, game: Game) -> dict[str, list[Player]]:
    """Each power's players in turn. A name is printed anew every season, and is given once."""
    powers: dict[str, dict[str, Player]] = {}
    for seat in game.seats:
        person = visit.view.seated(game.id, seat.name)
        player = Player(
            person.name if person else seat.name, visit.view.people.key_of(person.id if person else None), seat
        )
        known = powers.setdefault(seat.power, {}).get(player.name)
        if not known or (known.seat.standby and not seat.standby):
            powers[seat.power][player.name] = player
    return {power: list(powers[power].values()) for power in sorted(powers)}


def _trail(game: Game) -> list[Stop]:
    first: dict[object, Stop] = {}
    for stop in game.trail:
        first.setdefault((stop.zine, stop.gm, stop.local_name, stop.carried, stop.proposed), stop)
    return list(first.values())


def game(visit: Visit, key: str) -> Reply:
    game = game_at(visit, key)
    return visit.render(
        "game.html",
        game=game,
        home=f"games/{key}/",
        players=_players(visit, game),
        trail=_trail(game),
        chart=chart(game),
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


ROUTES: list[Route] = [
    ("games/key.svg", lambda visit: Reply(draw_key(), SVG)),
    ("games/{key}/", game),
    ("games/{key}/map.svg", last_map),
    ("games/{key}/game.txt", text),
]
