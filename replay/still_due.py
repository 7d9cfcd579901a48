"""The retreats, builds and removals that a game's last report leaves to be made."""

from collections.abc import Iterator

from adjudicator.board import BOARD, Power, playing_on, shipped_board
from adjudicator.movement import resolve
from adjudicator.orders import MovementOrder, parse_order, parse_unit
from adjudicator.rules import LATEST, preset
from replay.history import Game, PhaseRecord
from replay.wording import name, sentence


def still_due(game: Game) -> list[str]:
    """A sentence for each."""
    with playing_on(shipped_board(game.board) or BOARD):
        retreats = list(_retreats(game))
        return retreats + list(_adjustments(game, after_retreats=bool(retreats)))


def _retreats(game: Game) -> Iterator[str]:
    at = max((at for at, record in enumerate(game.phases) if record.phase.endswith("M")), default=None)
    following = () if at is None else game.phases[at + 1 : at + 2]
    if at is None or not following:
        return
    moves, retreats = game.phases[at], following[0]
    units = [parse_unit(held.power, unit) for held in moves.position for unit in held.units]
    dislodged = resolve(units, _orders(moves), preset(game.rules) if game.rules else LATEST).dislodged
    for held in retreats.position:
        for unit in (parse_unit(held.power, words) for words in held.dislodged):
            is_ordered = any((order.order or "").startswith(f"{unit} ") for order in retreats.orders)
            if not is_ordered and unit.province in dislodged:
                places = ", ".join(map(name, sorted(dislodged[unit.province].retreats)))
                fate = f"may retreat to {places} or off the board" if places else "has no retreat"
                yield sentence(f"{unit.describe()} is dislodged, and {fate}.")


def _adjustments(game: Game, *, after_retreats: bool) -> Iterator[str]:
    follows_fall = (game.final_phase or "").startswith("S")
    for held in game.final_position if follows_fall else ():
        due = 0 if held.centres is None else len(held.centres) - len(held.units)
        if due:
            duty = f"may build {due}" if due > 0 else f"must remove {-due}"
            yield f"{held.power} {duty}{', before any retreat' if after_retreats else ''}."


def _orders(record: PhaseRecord) -> list[MovementOrder]:
    orders = (parse_order(Power(read.power), read.order) for read in record.orders if read.power and read.order)
    return [order for order in orders if isinstance(order, MovementOrder)]
