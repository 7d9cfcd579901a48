"""Phases a second, beside the ``diplomacy`` package's ``process()`` on the same recorded phases in the same run.

Run from the checkout: python -m bench.adjudication [--games 40] [ARCHIVE]
"""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from time import process_time

from diplomacy import Game

from adjudicator.adjustments import resolve_adjustments, update_owners
from adjudicator.board import Power
from adjudicator.movement import resolve
from adjudicator.orders import SupportHold, SupportMove
from adjudicator.phase import Stage
from adjudicator.retreats import resolve_retreats
from adjudicator.rules import preset
from tests.adjudicator.games import Turn, read_games

ARCHIVE = Path(__file__).resolve().parents[2] / "shared" / "games" / "droidippy.tar.gz"
RULES = preset("1982")
TARGET = 5


def time_ours(turns: Sequence[Turn], with_reasons: bool) -> float:
    """CPU seconds to reach each next position, with its retreat options and centres."""
    start = process_time()
    for turn in turns:
        if turn.phase.stage is Stage.MOVEMENT:
            resolution = resolve(turn.units, turn.orders, RULES)
            units = resolution.units
            if with_reasons:
                list(resolution.outcomes.values())
        elif turn.phase.stage is Stage.RETREAT:
            units = resolve_retreats(resolution, turn.orders).units
        else:
            units = resolve_adjustments(turn.units, turn.owners, turn.orders, RULES).units
        update_owners(turn.owners, units, turn.phase.season, RULES)
    return process_time() - start


def peer_game(turn: Turn, before: Turn) -> Game:
    """The peer's game at this turn, with the orders entered."""
    start = before if turn.phase.stage is Stage.RETREAT else turn
    game = Game()
    game.set_current_phase(str(start.phase))
    game.clear_units()
    game.clear_centers()
    for power in Power:
        game.set_units(power.upper(), [str(unit) for unit in start.units if unit.power is power])
        game.set_centers(power.upper(), [centre for centre, owner in start.owners.items() if owner is power])
    if start is not turn:
        enter_orders(game, start)
        game.process()
    enter_orders(game, turn)
    return game


def enter_orders(game: Game, turn: Turn) -> None:
    kinds = {unit.province: unit.kind for unit in turn.units}
    orders = [
        replace(order, target_kind=kinds.get(order.target[:3]))
        if isinstance(order, SupportHold | SupportMove)
        else order
        for order in turn.orders
    ]
    for power in Power:
        game.set_orders(power.upper(), [str(order) for order in orders if order.unit.power is power])


def time_peer(turns: Sequence[Turn]) -> float:
    """CPU seconds in ``process()`` alone: setting up positions and entering orders is not counted."""
    seconds = 0.0
    for before, turn in zip([turns[0], *turns], turns, strict=False):
        game = peer_game(turn, before)
        if game.get_current_phase() == str(turn.phase):
            start = process_time()
            game.process()
            seconds += process_time() - start
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", nargs="?", type=Path, default=ARCHIVE, help="the recorded Droidippy games")
    parser.add_argument("--games", type=int, default=40, help="how many of them to play")
    options = parser.parse_args()
    if not options.archive.is_file():
        parser.error(f"{options.archive} is missing")
    phases, peer, ours, explained = 0, 0.0, 0.0, 0.0
    # Game by game, so that a change in the machine's load falls on both alike.
    for _, recorded in islice(read_games(options.archive), max(options.games, 1)):
        turns = recorded[:-1]
        phases += len(turns)
        ours += time_ours(turns, with_reasons=False)
        explained += time_ours(turns, with_reasons=True)
        peer += time_peer(turns)
    print(f"{phases} phases")
    for name, seconds in [("diplomacy process()", peer), ("adjudicator", ours), ("with every reason", explained)]:
        print(f"{name:20} {phases / seconds:8.0f} phases a second {peer / seconds:6.1f} x")
    return 0 if peer / ours >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
