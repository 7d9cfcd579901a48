"""One game as the `diplomacy` package saves it. Each phase has the position as published."""

from typing import Any

from adjudicator.board import BOARD, Board, playing_on, shipped_board
from dipzine.errors import WrongUsage
from dipzine.exports.checksums import checksum
from dipzine.exports.saved_phases import Step, steps_of
from replay.history import Game, Holding, Published

# NO_CHECK lets an impossible order stand as its player wrote it, and fail.
_RULES = ("NO_PRESS", "POWER_CHOICE", "NO_CHECK")


def can_be_saved(game: Game) -> bool:
    """Whether the game has moves, on a board that the package has too."""
    return bool(_board(game)) and _has_position(game)


def _has_position(game: Game) -> bool:
    return any(each.units for record in game.phases for each in record.position)


def _board(game: Game) -> Board | None:
    return shipped_board(game.board) if game.variant else BOARD


def saved_game(game: Game) -> dict[str, Any]:
    """The game in the package's form. A gap or a gamesmaster's error does not upset the phases after it."""
    if not (board := _board(game)):
        raise WrongUsage(f"{game.id} is a variant whose map the diplomacy package lacks. Use --format text.")
    if not _has_position(game):
        raise WrongUsage(f"The archive has no moves of {game.id}.")
    with playing_on(board):
        phases = [_phase(board, step) for step in steps_of(game, board)]
    return {"id": game.id, "map": board.name.lower(), "rules": list(_RULES), "phases": phases}


def _phase(board: Board, step: Step) -> dict[str, Any]:
    held = {each.power.upper(): each for each in step.position}
    state = {
        "name": step.name,
        "note": "",
        "zobrist_hash": checksum(board, step.position),
        "units": {power: [*each.units, *(f"*{unit}" for unit in each.dislodged)] for power, each in held.items()},
        "centers": {power: list(each.centres or ()) for power, each in held.items()},
        "retreats": {power: {unit: step.retreats[unit] for unit in each.dislodged} for power, each in held.items()},
    }
    orders = {power: _orders_of(each, step) for power, each in held.items()}
    return {"name": step.name, "state": state, "orders": orders, "results": _results(step), "messages": []}


def _orders_of(holding: Holding, step: Step) -> list[str]:
    return [each.order for each in step.orders if each.order and each.power == holding.power]


def _results(step: Step) -> dict[str, list[str]]:
    results: dict[str, list[str]] = {}
    for order in step.orders:
        if order.order:
            words = order.order.split()
            moves = words[2:3] in (["-"], ["R"])
            failed = (order.published or order.replayed) is Published.FAILED
            results[" ".join(words[:2])] = ["bounce"] if moves and failed else []
    for unit in step.dislodges:
        results.setdefault(unit, []).append("dislodged")
    return results
