"""Picks from a game's history the printing, the orders and the provinces that a finding turns on."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from adjudicator.board import province_of
from api.pages.seasons import record_of
from dipzine.reading_room.filters import concerns
from replay.history import Fault, Finding, Game, PhaseRecord, ReadOrder, Sequel

_OF_A_BATTLE = (Fault.MOVE, Fault.DISLODGEMENT)
_OF_A_POSITION = (Fault.UNIT, Fault.CENTRE, Fault.BUILD, Fault.REMOVAL, Fault.ENDING)


@dataclass(frozen=True, slots=True)
class Extract:
    """Some of the orders of one phase."""

    record: PhaseRecord
    orders: Sequence[ReadOrder]


@dataclass(frozen=True, slots=True)
class Evidence:
    """`records` are the finding's season as it was printed then. `corrected` is what a correction made of it.

    `afterwards` has the next season's orders for the units in the finding's provinces.
    """

    records: Sequence[PhaseRecord]
    provinces: Collection[str]
    extracts: Sequence[Extract]
    corrected: Sequence[Extract]
    afterwards: Extract | None


def evidence(game: Game, finding: Finding) -> Evidence:
    turn = _turn(finding.phase)
    standing = [record for record in game.phases if _turn(record.phase) == turn]
    first = [record for record in game.superseded if _turn(record.phase) == turn and finding.sequel is Sequel.CORRECTED]
    records = first or standing
    own = record_of(records, finding.phase)
    provinces = disputed = set(map(province_of, finding.provinces))
    if own and finding.fault in _OF_A_BATTLE:
        provinces = disputed | _deciding_provinces(own.orders, disputed)
    before = [record for record in game.phases if _turn(record.phase) == turn - 1 and finding.fault is Fault.UNIT]
    extracts = list(_extracts((*before, *records), finding, provinces))
    corrected = list(_extracts(standing, finding, provinces)) if first else []
    following = next((each for each in game.phases if _turn(each.phase) == turn + 1 and each.phase.endswith("M")), None)
    units_there = [o for o in following.orders if _unit(o) in disputed] if following else []
    return Evidence(
        records,
        provinces,
        extracts,
        corrected if _results(corrected) != _results(extracts) else [],
        Extract(following, units_there) if following and units_there else None,
    )


def _turn(phase: str) -> int:
    """Counts Springs and Falls. A Winter goes with its Fall."""
    return 2 * int(phase[1:-1] or 0) + (not phase.startswith("S"))


def _places(order: ReadOrder) -> list[str]:
    """The provinces that an order names, its unit's first."""
    return [province_of(word) for word in (order.order or "").split() if len(word) > 1 and word != "VIA"]


def _unit(order: ReadOrder) -> str | None:
    return next(iter(_places(order)), None)


def _verb(order: ReadOrder) -> str:
    return "".join((order.order or "").split()[2:3])


def _deciding_provinces(orders: Sequence[ReadOrder], disputed: set[str]) -> set[str]:
    """Where a unit that supports or convoys in the dispute was attacked, and where one that left was opposed."""
    moves = [_places(order) for order in orders if _verb(order) == "-"]
    attacked = [destination for _, destination in moves]
    occupied = set(map(_unit, orders))
    helpers = {_places(o)[0] for o in orders if _verb(o) in ("S", "C") and disputed.intersection(_places(o)[1:])}
    refuges = {destination for origin, destination in moves if origin in disputed}
    return helpers.intersection(attacked) | {code for code in refuges if code in occupied or attacked.count(code) > 1}


def _extracts(records: Sequence[PhaseRecord], finding: Finding, provinces: set[str]) -> Iterator[Extract]:
    def bears(order: ReadOrder, record: PhaseRecord) -> bool:
        if record.phase == finding.phase and concerns(order, finding):
            return True
        # Where a unit ends is shown by its own order, and not by the help that others give it.
        only_its_own = finding.fault in _OF_A_POSITION and _verb(order) in ("S", "C")
        return not provinces.isdisjoint(_places(order)[: 1 if only_its_own else None])

    for record in records:
        is_later_winter = record.phase.startswith("W") and finding.phase.startswith("F")
        if not is_later_winter and (orders := [order for order in record.orders if bears(order, record)]):
            yield Extract(record, orders)


def _results(extracts: Sequence[Extract]) -> set[object]:
    return {(order.order, order.published) for extract in extracts for order in extract.orders}
