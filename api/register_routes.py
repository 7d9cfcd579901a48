"""The register's part of the read-only JSON API."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Query

from api.public_routes import Now, OneZine, Paged, Paging, Refusal
from dipzine.exports.saved_games import saved_game
from dipzine.register.entries import RegisterEntry
from dipzine.register.other_games import OtherGame
from dipzine.register.rivals import Gamesmaster, Opponent
from dipzine.register.standings import Standings, System
from dipzine.register.timeline import TimelineYear
from dipzine.register.variants import Variant

OneGame = Annotated[str, Path(description="Its id, or another of its numbers or titles.")]

router = APIRouter(
    prefix="/api/v1", tags=["The register"], responses={status: {"model": Refusal} for status in (400, 404, 503)}
)


@router.get("/register")
def register(
    view: Now,
    window: Paging,
    zine: OneZine = None,
    player: Annotated[str | None, Query(description="Only this player's games.")] = None,
    gm: Annotated[str | None, Query(description="Only this gamesmaster's games.")] = None,
    variant: Annotated[str | None, Query(description="Only games of this variant.")] = None,
    finished: Annotated[bool | None, Query(description="Only games with a known result, or without.")] = None,
) -> Paged[RegisterEntry]:
    """Every game's entry, in the order of their numbers."""
    return window.on(view.register.entries(zine=zine, player=player, gm=gm, variant=variant, finished=finished))


@router.get("/register/{game:path}")
def entry(view: Now, game: OneGame) -> RegisterEntry:
    """A game's numbers, zines, GMs, players, centres and result, and where its sources differ."""
    return view.register.entry(game)


@router.get("/saved-games/{game:path}")
def saved(view: Now, game: OneGame) -> dict[str, Any]:
    """A game as the `diplomacy` package saves it."""
    return saved_game(view.game(game))


@router.get("/standings/{system}")
def standings(view: Now, system: System) -> Standings:
    """A rating list recomputed from the register, with the games that it rests on and those that it left out."""
    return view.register.standings(system)


@router.get("/opponents/{player}")
def opponents(view: Now, window: Paging, player: Annotated[str, Path(description="A name or id.")]) -> Paged[Opponent]:
    """A player's record against each opponent, the most often met first."""
    return window.on(view.register.opponents(player))


@router.get("/gamesmasters")
def gamesmasters(view: Now, window: Paging) -> Paged[Gamesmaster]:
    """Every gamesmaster with their games, the busiest first."""
    return window.on(view.register.gamesmasters())


@router.get("/timeline")
def timeline(view: Now, window: Paging) -> Paged[TimelineYear]:
    """The zines and games that started and ended in each year."""
    return window.on(view.timeline)


@router.get("/variants")
def variants(view: Now, window: Paging) -> Paged[Variant]:
    """Every variant that is described or played, by name."""
    return window.on(view.register.variants())


@router.get("/variants/{variant:path}")
def variant(view: Now, variant: Annotated[str, Path(description="A name or a Miller code.")]) -> Variant:
    return view.register.variant(variant)


@router.get("/other-games")
def other_games(view: Now, window: Paging) -> Paged[OtherGame]:
    """The postal games that are not Diplomacy, by kind."""
    return window.on(view.register.other_games())
