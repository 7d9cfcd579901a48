"""The slips that a GM can make. Each function lists every slip of one kind that the season offers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from adjudicator.adjustments import Owners
from adjudicator.board import BOARD, UnitKind, province_of
from adjudicator.legality import landing
from adjudicator.movement import Resolution
from adjudicator.orders import Convoy, Hold, Move, Unit
from adjudicator.outcomes import Reason
from bench.house_styles.players import ways
from bench.house_styles.records import Account, Entry, Kind, Rulings

Provinces = frozenset[str]


def in_position(kind: Kind, units: Sequence[Unit]) -> Iterator[tuple[Provinces, list[Unit]]]:
    """The position as it was wrongly set up for the season."""
    occupied = {unit.province for unit in units}
    for unit in units:
        others = [other for other in units if other != unit]
        other_kind = UnitKind.ARMY if unit.kind is UnitKind.FLEET else UnitKind.FLEET
        two_coasts = BOARD.provinces[unit.province].coasts
        if kind is Kind.VANISHES and sum(other.power is unit.power for other in others) > 1:
            yield frozenset([unit.province]), others
        elif kind is Kind.APPEARS:
            for way in ways(unit):
                if province_of(way) not in occupied:
                    yield frozenset([province_of(way)]), [*units, replace(unit, location=way)]
        elif kind is Kind.CHANGES_TYPE and BOARD.can_stand(other_kind, unit.location) and not two_coasts:
            yield frozenset([unit.province]), [*others, replace(unit, kind=other_kind)]


def in_moves(kind: Kind, rulings: Rulings, books: Sequence[Resolution]) -> Iterator[tuple[Provinces, Rulings]]:
    """One move ruled the wrong way. ``books`` is the season under every defensible rule, the game's own first."""
    for origin, entry in rulings.items():
        if not isinstance(entry.order, Move) or entry.dislodged:
            continue
        into = province_of(entry.order.destination)
        involved = frozenset([origin, into])
        disputed = any(
            (origin in book.moved, into in book.dislodged) != _fate(origin, into, books[0]) for book in books
        )
        # The slip must not change what becomes of any third unit.
        entangled = any(
            (isinstance(other.order, Move) and province_of(other.order.destination) == origin)
            or (other.dislodged and involved & BOARD.reach(other.unit.kind, other.unit.location))
            for province, other in rulings.items()
            if province not in involved
        )
        if not disputed and not entangled and (changed := _reverse(kind, entry, entry.order, rulings, books[0])):
            yield involved, {**rulings, **{wrong.unit.province: wrong for wrong in changed}}


def _fate(origin: str, into: str, resolution: Resolution) -> tuple[bool, bool]:
    return origin in resolution.moved, into in resolution.dislodged


def _reverse(kind: Kind, entry: Entry, move: Move, rulings: Rulings, truth: Resolution) -> list[Entry]:
    into = province_of(move.destination)
    defender = rulings.get(into)
    occupied = {unit.province for unit in truth.units}
    stopped = replace(entry, failed=True, reason=Reason.STANDOFF, arrives=None)
    arrives = landing(move.unit.kind, move.unit.location, move.destination)
    admitted = replace(entry, failed=False, reason=Reason.MOVED, arrives=arrives)
    if defender is None or defender.arrives:
        swapped = defender is not None and province_of(defender.arrives or "") == move.unit.province
        if kind is not Kind.WRONG_MOVE or swapped:
            return []
        if entry.arrives:
            return [stopped]
        return [admitted] if arrives and entry.reason is Reason.STANDOFF and into not in occupied else []
    if isinstance(defender.order, Convoy) or defender.unit.power is move.unit.power:
        return []
    if kind is Kind.MISSED_DISLODGEMENT and entry.arrives:
        failed = defender.failed and not isinstance(defender.order, Hold)
        reason = Reason.CUT if defender.reason is Reason.DISLODGED else defender.reason
        return [stopped, replace(defender, failed=failed, reason=reason, dislodged=False, options=())]
    if kind is Kind.FALSE_DISLODGEMENT and arrives and not defender.dislodged:
        closed = occupied | truth.standoffs
        options = tuple(way for way in ways(defender.unit) if province_of(way) not in closed)
        if defender.failed or isinstance(defender.order, Hold):
            return [admitted, replace(defender, failed=True, dislodged=True, options=options)]
    return []


def in_retreats(rulings: Rulings, books: Sequence[Resolution]) -> Iterator[tuple[Provinces, Rulings]]:
    """A retreat to the attacker's origin, or to a province left empty by a stand-off."""
    occupied = {province_of(entry.ends) for entry in rulings.values() if entry.ends}
    occupied |= {province_of(way) for entry in rulings.values() for way in entry.options}
    for origin, entry in rulings.items():
        if not all(origin in book.dislodged for book in books):
            continue
        for way in ways(entry.unit):
            if province_of(way) not in occupied and not any(way in book.dislodged[origin].retreats for book in books):
                wrong = replace(entry, retreat=way, options=tuple(sorted([*entry.options, way])))
                yield frozenset([origin, province_of(way)]), {**rulings, origin: wrong}


def in_owners(before: Owners, after: Owners) -> Iterator[tuple[Provinces, Owners]]:
    """A capture that the chart overlooks."""
    for centre, owner in after.items():
        if before.get(centre) is not owner:
            others = {other: power for other, power in after.items() if other != centre}
            yield frozenset([centre]), {**others, centre: before[centre]} if centre in before else others


def in_account(kind: Kind, account: Account, units: Sequence[Unit]) -> Iterator[tuple[Provinces, Account]]:
    """A wrong build or removal, or a wrong total on which the adjustments then rest."""
    power, due = account.power, account.due
    occupied = {unit.province for unit in [*units, *account.builds]}
    kept = [unit for unit in units if unit.power is power and unit not in account.removals]
    homes, centres = BOARD.homes(power), frozenset(account.centres)
    extra = [Unit(power, UnitKind.ARMY, home) for home in sorted((homes & centres) - occupied)]
    one_more = [
        replace(account, due=due + 1, builds=(*account.builds, unit)) for unit in extra if due == len(account.builds)
    ]
    one_fewer = [replace(account, due=due - 1, removals=(*account.removals, unit)) for unit in kept[1:] if due <= 0]
    if kind is Kind.WRONG_COUNT:
        for wrong in one_more + one_fewer[:1]:
            last = (wrong.builds or wrong.removals)[-1]
            yield centres | {last.province}, replace(wrong, count=account.count + wrong.due - due)
    elif kind is Kind.ILLEGAL_BUILD:
        for wrong in one_more:
            yield frozenset(unit.province for unit in wrong.builds), wrong
        # Either a centre that is not a home centre, or a home centre that has been lost.
        for site in sorted((homes ^ centres) - occupied) if account.builds else ():
            yield frozenset([site]), replace(account, builds=(*account.builds[1:], Unit(power, UnitKind.ARMY, site)))
    elif kind is Kind.ILLEGAL_REMOVAL:
        for wrong in one_fewer:
            yield frozenset(unit.province for unit in wrong.removals), wrong
        if account.removals and kept:
            involved = frozenset(unit.province for unit in [*kept, *account.removals])
            yield involved, replace(account, due=due + 1, removals=account.removals[1:])
