"""Printed lists of a power's units, the best witness of a position."""

from dataclasses import replace

from adjudicator.board import Power, UnitKind, in_play
from adjudicator.orders import Unit
from extract.costs import LEGIBLE
from extract.statements import PrintedOrder
from replay.case import Case
from replay.position import Position, locations, stand


def listed_units(case: Case) -> dict[Power, list[Unit]]:
    """Each power's units in the last list printed for the season, where all of that list can be read."""
    found = {}
    for section in case.sections:
        if section.power and section.units:
            units = [_unit(Power(section.power), printed) for printed in section.units]
            if all(units) and not section.scraps:
                found[Power(section.power)] = [unit for unit in units if unit]
    return found


def witnessed(case: Case, position: Position) -> Position:
    """The position with what the lists add. A power that we had not placed in full is picked up from its list.

    A list may be misprinted, or come before the adjustments, so the units that it leaves out stay possible.
    """
    for power, units in listed_units(case).items():
        ours = {stand(unit) for unit in position.units if unit.power is power}
        theirs = set(map(stand, units))
        if power in position.known and ours >= theirs:
            continue
        if power in position.known and theirs <= ours | position.possible:
            added = [unit for unit in units if stand(unit) not in ours and case.next.shows(unit)]
            position = replace(position, units=[*position.units, *added])
            continue
        others = [unit for unit in position.units if unit.power is not power]
        position = replace(
            position,
            units=others + [unit for unit in units if case.next.shows(unit) or not case.next.covers(power)],
            possible=position.possible | ours | theirs,
            known=position.known | {power},
            unsure=position.unsure | {power},
        )
    return position


def _unit(power: Power, printed: PrintedOrder) -> Unit | None:
    priced = [
        (ink + printed.kinds.get(kind, 0.0) + coast, Unit(power, kind, location))
        for province, ink in printed.origin.costs.items()
        for kind in UnitKind
        if printed.kinds and in_play().can_stand(kind, province)
        for location, coast in locations(kind, province, printed.origin)
    ]
    cost, unit = min(priced, key=lambda found: found[0], default=(0.0, None))
    has_no_coast = unit is not None and unit.location != unit.province and not printed.origin.coasts
    if unit and has_no_coast:
        unit = replace(unit, location=unit.province)
    return unit if cost <= LEGIBLE else None
