"""The players: they follow a recorded game while the position allows, and otherwise make for the nearest centres."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from random import Random

from adjudicator.adjustments import Owners
from adjudicator.board import BOARD, Power, UnitKind, province_of
from adjudicator.legality import destination_of, is_possible
from adjudicator.orders import Convoy, Hold, Move, MovementOrder, Order, SupportHold, SupportMove, Unit

# A blunder into one of these could not be told from the other province of the same abbreviation.
_NAMESAKES = {"LVP", "LVN", "TYR", "TYS", "NWY", "NWG", "BAL", "BAR"}


def ways(unit: Unit) -> list[str]:
    return sorted(BOARD.neighbours(unit.kind, unit.location))


def choose_orders(units: Sequence[Unit], owners: Owners, recorded: Iterable[Order], rng: Random) -> list[MovementOrder]:
    """One order for each unit."""
    board = {unit.province: unit for unit in units}
    orders = {
        order.unit.province: adapted
        for order in recorded
        if isinstance(order, MovementOrder) and (adapted := _adapt(order, board))
    }
    for power in Power:
        steps = _steps_to({centre for centre in BOARD.centres if owners.get(centre) is not power})
        own = [unit for unit in units if unit.power is power]
        for unit in rng.sample(own, len(own)):
            if unit.province not in orders:
                for order in _invent(unit, board, orders, steps, rng):
                    orders[order.unit.province] = order
    return [orders[unit.province] for unit in units]


def _adapt(order: MovementOrder, board: dict[str, Unit]) -> MovementOrder | None:
    """The recorded order as a postal player would write it, unless its units are no longer there."""
    unit = order.unit
    if board.get(unit.province) != unit:
        return None
    if isinstance(order, Move):
        destination = destination_of(unit, order.destination, board)
        return Move(unit, destination) if destination else None
    if isinstance(order, Hold):
        return order
    target = board.get(province_of(order.target))
    if target is None:
        return None
    if isinstance(order, Convoy):
        return order if target.kind is UnitKind.ARMY and is_possible(order, board) else None
    order = replace(order, target_kind=target.kind, target=target.province)
    return order if is_possible(order, board) else None


def _steps_to(goals: Collection[str]) -> dict[str, int]:
    steps = dict.fromkeys(BOARD.provinces, 9)
    frontier, distance = set(goals), 0
    while frontier:
        steps.update(dict.fromkeys(frontier, distance))
        frontier = {
            near for here in frontier for kind in UnitKind for near in BOARD.reach(kind, here) if steps[near] == 9
        }
        distance += 1
    return steps


def _invent(
    unit: Unit, board: dict[str, Unit], orders: dict[str, MovementOrder], steps: dict[str, int], rng: Random
) -> list[MovementOrder]:
    """The unit's order, with that of any unit that acts with it."""
    reach = BOARD.reach(unit.kind, unit.location)
    near = [board[province] for province in sorted(reach) if province in board]
    friends = [other for other in near if other.power is unit.power]
    idle = [friend for friend in friends if friend.province not in orders]
    moves = [order for order in orders.values() if isinstance(order, Move) and order.unit.power is unit.power]
    taken = {province_of(move.destination) for move in moves}
    if rng.random() < 0.04 and (blunder := _blunder(unit, board, rng)):
        return [blunder]
    attacks = [move for move in moves if province_of(move.destination) in reach & board.keys()]
    attacks = [move for move in attacks if board[province_of(move.destination)].power is not unit.power]
    if attacks and rng.random() < 0.8:
        move = rng.choice(attacks)
        return [SupportMove(unit, move.unit.kind, move.unit.province, province_of(move.destination))]
    if unit.province in BOARD.seas and rng.random() < 0.5:
        shores = sorted(shore for shore in reach - BOARD.seas - taken if steps[shore] == 0)
        armies = [friend for friend in idle if friend.kind is UnitKind.ARMY and friend.province not in shores]
        if armies and shores:
            army, shore = rng.choice(armies), rng.choice(shores)
            return [Convoy(unit, army.province, shore), Move(army, shore)]
    leaving = {move.unit.province for move in moves}
    staying = [friend for friend in friends if friend.province not in leaving]
    closed = taken | {friend.province for friend in staying}
    free = [way for way in ways(unit) if province_of(way) not in closed]
    if free and rng.random() < (0.8 if steps[unit.province] else 0.25):
        return [Move(unit, min(free, key=lambda way: steps[province_of(way)] + 1.6 * rng.random()))]
    if not staying or len(friends) == len(near):
        return [Hold(unit)]
    friend = rng.choice(staying)
    support = SupportHold(unit, friend.kind, friend.province)
    if friend in idle and unit.province in BOARD.reach(friend.kind, friend.location):
        return [support, SupportHold(friend, unit.kind, unit.province)]
    return [support]


def _blunder(unit: Unit, board: dict[str, Unit], rng: Random) -> MovementOrder | None:
    """A move of two steps, or support for a move that a neighbour may only have promised."""
    reach = BOARD.reach(unit.kind, unit.location)
    choices: list[MovementOrder]
    if rng.random() < 0.25:
        beyond = {far for near in reach for far in BOARD.reach(unit.kind, near)} - _NAMESAKES - {unit.province}
        choices = [Move(unit, far) for far in sorted(beyond) if not is_possible(Move(unit, far), BOARD.seas)]
    else:
        choices = [
            SupportMove(unit, other.kind, other.province, into)
            for other in board.values()
            if other.power is not unit.power
            for into in sorted(reach & BOARD.reach(other.kind, other.location))
        ]
    return rng.choice(choices) if choices else None
