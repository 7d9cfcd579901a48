"""Gives orders back to their power where its heading is lost or ruined."""

from dataclasses import dataclass

from rapidfuzz.fuzz import ratio

from adjudicator.board import Power, UnitKind, in_play
from adjudicator.orders import Unit
from extract.statements import PrintedOrder, Report, Section
from replay.position import Position, Sightings

_ENOUGH = 2.5


@dataclass(frozen=True, slots=True)
class Claim:
    """A printed order and the power that gave it."""

    power: Power
    printed: PrintedOrder


def claims(report: Report, before: Position, after: Sightings) -> list[Claim]:
    sections = [section for section in report.sections if section.orders]
    alive = {unit.power for unit in before.units} | (set(in_play().powers) - before.known)
    missing = alive - {Power(section.power) for section in sections if section.power}
    ties = _Ties(report, before, after)
    found: list[Claim] = []
    for section in sections:
        previous = found[-1].power if found else None
        power = Power(section.power) if section.power else _whose(section, previous, missing, ties)
        orders = section.orders
        missing.discard(power)
        while split := _lost_heading(orders, power, missing, ties, anywhere=power in before.known):
            found += [Claim(power, order) for order in orders[: split[0]]]
            orders, power = orders[split[0] :], split[1]
            missing.discard(power)
        found += [Claim(power, order) for order in orders]
    return found


class _Ties:
    """How strongly the board, the chart and the next season tie printed units to a power."""

    def __init__(self, report: Report, before: Position, after: Sightings) -> None:
        self._standing = {(unit.power, unit.province) for unit in before.units}
        self._after = after
        self._charted = {(s.power, c.likeliest) for s in report.sections if s.chart for c in s.chart.centres}

    def __call__(self, orders: tuple[PrintedOrder, ...], power: Power) -> float:
        units = {order.origin.likeliest: order for order in orders}
        return sum(self._tie(order, province, power) for province, order in units.items() if province)

    def _tie(self, order: PrintedOrder, province: str, power: Power) -> float:
        if any((power, code) in self._standing for code, cost in order.origin.costs.items() if cost <= 2):
            return 3.0
        ends = [
            province,
            *filter(None, [order.destination.likeliest if order.destination and order.verb == "move" else None]),
        ]
        if any(self._after.shows(Unit(power, kind, end)) for kind in UnitKind for end in ends):
            return 2.0
        at_home = in_play().provinces[province].country is power
        return 1.2 if at_home else 1.0 if (power.value, province) in self._charted else 0.0


def _next_in_order(power: Power, previous: Power | None, missing: set[Power]) -> bool:
    powers = in_play().powers
    later = powers[powers.index(previous) + 1 :] if previous else powers
    return power is next((other for other in later if other in missing), None)


def _whose(section: Section, previous: Power | None, missing: set[Power], ties: _Ties) -> Power:
    def fit(power: Power) -> float:
        spelling = ratio(section.heading.lower(), power.lower()) / 50
        return ties(section.orders, power) + spelling + (power in missing) + _next_in_order(power, previous, missing)

    return max(in_play().powers, key=fit)


def _lost_heading(
    orders: tuple[PrintedOrder, ...], power: Power, missing: set[Power], ties: _Ties, *, anywhere: bool
) -> tuple[int, Power] | None:
    """Where in a paragraph a missing power's orders begin."""
    best, found = _ENOUGH, None
    for at in range(1, min(len(orders), 36)) if missing else ():
        new_line = orders[at].source.line != orders[at - 1].sources[-1].line
        for other in sorted(missing) if new_line or anywhere else ():
            tail = orders[at : at + 20]
            gain = ties(tail, other) - ties(tail, power) + _next_in_order(other, power, missing) * 0.5
            if gain > best:
                best, found = gain, (at, other)
    return found
