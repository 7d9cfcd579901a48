"""A game's phases as a saved game has them: with retreats and adjustments only where a player has a choice."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from adjudicator.board import Board, Power, province_of
from adjudicator.movement import resolve
from adjudicator.orders import MovementOrder, Order, Unit, parse_order
from adjudicator.phase import Phase
from replay.history import Game, Holding, Published, ReadOrder


@dataclass(frozen=True, slots=True)
class Step:
    """A phase. `retreats` has the places open to each dislodged unit."""

    name: str
    position: tuple[Holding, ...]
    orders: tuple[ReadOrder, ...] = ()
    retreats: Mapping[str, list[str]] = field(default_factory=dict)
    dislodges: tuple[str, ...] = ()


def steps_of(game: Game, board: Board) -> Iterator[Step]:
    """The game's phases whose units are known. The board must be in play."""
    steps = list(_with_centres(_printed(game, board), board))
    for before, step, after in zip([None, *steps], steps, [*steps[1:], None], strict=False):
        if game.ending and step.name[-1] != "R" and _is_won(step, board):
            yield Step("COMPLETED", step.position)
            return
        if step.name.endswith("R"):
            step = _with_retreats(step, before)
        elif step.name.endswith("A"):
            step = replace(step, orders=tuple(each for each in step.orders if not _is_void(each, after)))
        elif before and before.name[0] == "F" and _follows(step, before):
            winter = Step(f"W{before.name[1:-1]}A", step.position)
            yield from [winter] if _has_choices(winter, board) else []
        if _has_choices(step, board):
            dislodges = tuple(unit for each in after.position for unit in each.dislodged) if after else ()
            yield replace(step, dislodges=dislodges)


def _printed(game: Game, board: Board) -> Iterator[Step]:
    for record in game.phases:
        if any(each.units for each in record.position):
            yield Step(record.phase, _of_every_power(board, record.position), record.orders)
    if game.final_phase and _is_settled(game):
        yield Step(game.final_phase, _of_every_power(board, game.final_position))


def _is_settled(game: Game) -> bool:
    """Whether the last position is wholly known, with no retreat still to come."""
    last, final = game.phases[-1], {each.power: each for each in game.final_position}
    if last.phase.endswith("M"):
        return all(each.power in final and len(final[each.power].units) >= len(each.units) for each in last.position)
    playing = (final.get(each.power) for each in last.position if each.units and each.centres != ())
    return all(each and each.units for each in playing)


def _follows(step: Step, before: Step) -> bool:
    """Whether no season's moves come between two phases."""
    return Phase.parse(step.name) <= Phase.parse(before.name).next_movement()


def _with_centres(steps: Iterable[Step], board: Board) -> Iterator[Step]:
    """The phases, with any centres that the reports leave unsure worked out from those before by the rules."""
    owners = {centre: power.value for power in board.powers for centre in board.homes(power)}
    before = None
    for step in steps:
        has_no_gap = _follows(step, before) if before else step.name == f"S{board.file.first_year:04}M"
        if not has_no_gap:
            owners = {}
        if before and before.name[0] == "F" and step.name[0] != "F":
            held = ((province_of(unit[2:]), each.power) for each in step.position for unit in each.units)
            owners |= {province: power for province, power in held if province in board.centres}
        known = [each for each in step.position if each.centres is not None]
        owners = {centre: power for centre, power in owners.items() if all(each.power != power for each in known)}
        owners |= {centre: each.power for each in known for centre in each.centres or ()}
        position = (replace(each, centres=_centres_of(each.power, owners)) for each in step.position)
        yield replace(step, position=tuple(position))
        before = step


def _centres_of(power: str, owners: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(sorted(centre for centre, owner in owners.items() if owner == power))


def _is_won(step: Step, board: Board) -> bool:
    return any(len(each.centres or ()) >= board.file.victory for each in step.position)


def _is_void(order: ReadOrder, after: Step | None) -> bool:
    """Whether a build was not allowed. The package keeps no such order."""
    unit, _, verb = (order.order or "").rpartition(" ")
    is_refused = (order.published or order.replayed) is Published.FAILED
    units = [each for holding in after.position for each in holding.units] if after else []
    return verb == "B" and is_refused and unit not in units


def _of_every_power(board: Board, position: Sequence[Holding]) -> tuple[Holding, ...]:
    held = {each.power: each for each in position}
    return tuple(held.get(power.value) or Holding(power.value, (), None) for power in board.powers)


def _has_choices(step: Step, board: Board) -> bool:
    if step.name.endswith("R"):
        return bool(step.retreats)
    if step.name.endswith("M") or step.orders:
        return True
    occupied = {province_of(unit[2:]) for each in step.position for unit in each.units}
    for each in step.position:
        due = len(each.centres or ()) - len(each.units)
        free_homes = board.homes(Power(each.power)).intersection(each.centres or ()) - occupied
        if due < 0 or (due > 0 and free_homes):
            return True
    return False


def _with_retreats(step: Step, moves: Step | None) -> Step:
    """The retreats without the units that have nowhere to go, which the package takes off at once."""
    is_own_season = moves and moves.name == f"{step.name[:-1]}M"
    dislodged = resolve(_units(moves), _movement_orders(moves)).dislodged if moves and is_own_season else {}
    given = [each.order for each in step.orders if each.order]
    retreats = {}
    for unit in (unit for each in step.position for unit in each.dislodged):
        printed = {order.split()[-1] for order in given if order.startswith(f"{unit} R ")}
        lawful = dislodged.get(province_of(unit[2:]))
        if not lawful or lawful.retreats:
            retreats[unit] = sorted(lawful.retreats if lawful else printed)
    position = (replace(each, dislodged=tuple(filter(retreats.__contains__, each.dislodged))) for each in step.position)
    orders = tuple(each for each in step.orders if " ".join((each.order or "").split()[:2]) in retreats)
    return replace(step, position=tuple(position), orders=orders, retreats=retreats)


def _units(step: Step) -> list[Unit]:
    held = (_parsed(each.power, f"{unit} H") for each in step.position for unit in each.units)
    return [order.unit for order in held if order]


def _parsed(power: str | None, order: str | None) -> Order | None:
    with suppress(ValueError):
        return parse_order(Power(power or ""), order or "")
    return None


def _movement_orders(step: Step) -> list[MovementOrder]:
    parsed = (_parsed(each.power, each.order) for each in step.orders)
    return [order for order in parsed if isinstance(order, MovementOrder)]
