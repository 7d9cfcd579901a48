"""A season as it is now read, and what the rules and the GM made of it."""

from dataclasses import dataclass, replace

from adjudicator.board import province_of
from adjudicator.movement import Resolution, resolve
from adjudicator.orders import Hold, Move, MovementOrder, SupportMove, Unit
from adjudicator.rules import Rules
from replay.decode import Decoded
from replay.readings import Context, Reading
from replay.ruling import Dispute, Moved, Scene, Witnesses

Swap = tuple[Decoded, Reading]


@dataclass(frozen=True, slots=True)
class Judgement:
    """The moves as the rules have them, and as the game went on."""

    resolution: Resolution
    scene: Scene
    moved: Moved
    disputes: list[Dispute]


@dataclass(slots=True)
class Table:
    """`idle` units are on the board with no order that we can read. A `swap` tries another reading of one order."""

    decoded: list[Decoded]
    idle: list[Unit]
    context: Context
    witnesses: Witnesses
    # Orders for units that do not seem to exist.
    phantoms: list[Decoded]

    def played(self, swap: Swap | None = None) -> dict[str, Swap]:
        """Each ordered unit's entry and reading, by province. Of two that claim a province, the likelier has it."""
        found = [
            swap if swap and entry is swap[0] else (entry, entry.reading) for entry in self.decoded if entry.reading
        ]
        return {pair[1].unit.province: pair for pair in sorted(found, key=lambda pair: -pair[1].cost)}

    def entries(self) -> dict[str, Decoded]:
        return {province: entry for province, (entry, _) in self.played().items()}

    def units(self, swap: Swap | None = None) -> list[Unit]:
        ordered = (reading.unit for _, reading in self.played(swap).values())
        return list({unit.province: unit for unit in (*self.idle, *ordered)}.values())

    def orders(self, swap: Swap | None = None) -> list[MovementOrder]:
        return [reading.order for entry, reading in self.played(swap).values() if reading.order and not entry.implied]

    def resolve(self, rules: Rules, swap: Swap | None = None) -> Resolution:
        return resolve(self.units(swap), self.orders(swap), rules)

    def scene(self, swap: Swap | None = None) -> Scene:
        played = self.played(swap)
        moves = [reading.order for _, reading in played.values() if isinstance(reading.order, Move)]
        return Scene(self.units(swap), moves, {at: entry.printed for at, (entry, _) in played.items()}, self.witnesses)

    def lawful(self, rules: Rules, swap: Swap | None = None) -> Moved:
        """The units that move under these rules."""
        played = self.played(swap)
        moved = self.resolve(rules, swap).moved
        return frozenset(at for at in moved if at in played and isinstance(played[at][1].order, Move))

    def judge(self, rules: Rules) -> Judgement:
        scene, lawful = self.scene(), self.lawful(rules)
        disputes = scene.disputes(lawful)
        ruled = lawful.symmetric_difference(origin for dispute in disputes for origin in dispute.moves)
        return Judgement(self.resolve(rules), scene, ruled, disputes)

    def imply_moves(self) -> None:
        """Some GMs move an unordered unit if its own power supports the move. Allow for that having been done."""
        for entry, reading in self.played().values():
            support = reading.order
            if isinstance(support, SupportMove):
                unit = next(
                    (u for u in self.idle if (u.power, u.province) == (support.unit.power, support.target[:3])), None
                )
                if unit and entry.is_firm:
                    claim = replace(entry.claim, printed=replace(entry.printed, failed=None, notes=(), retreats=()))
                    move = Reading(unit, Move(unit, support.destination), 0.0, 0.0)
                    self.decoded.append(Decoded(claim, move, entry.lead, implied=True))
                    self.idle.remove(unit)

    def involved(self, scene: Scene, dispute: Dispute) -> list[Decoded]:
        """The orders that bear on a dispute: its moves, those that meet or aid them, and those that bear on these."""
        provinces = {province for origin in dispute.moves for province in scene.touches(origin)}
        played = self.played()
        near = {at for at, (_, reading) in played.items() if _named(reading.order or Hold(reading.unit)) & provinces}
        return [
            entry for at, (entry, _) in played.items() if at in near or (at in scene.moves and scene.touches(at) & near)
        ]


def _named(order: MovementOrder) -> set[str]:
    places = (getattr(order, part, order.unit.location) for part in ("target", "destination"))
    return {order.unit.province, *map(province_of, places)}
