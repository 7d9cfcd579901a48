"""Reads a season's orders together: each unit gets one, and each helps to read the others."""

from dataclasses import dataclass

from adjudicator.board import Power, UnitKind, in_play, province_of
from adjudicator.orders import Move
from extract.costs import DOUBLED, FIRM_DAMAGE, FIRM_LEAD, IMPOSSIBLE, LOOKALIKE, NOISE, PLAIN, SIMILAR, STRANGER, VOID
from extract.statements import Note, PrintedOrder, Report
from replay.position import Position, Sightings, stand
from replay.powers import Claim
from replay.readings import Context, Reading, readings

_ROUNDS = 3
_MARGIN = STRANGER
_POACHING = SIMILAR
_WAITING = LOOKALIKE


@dataclass(slots=True)
class Decoded:
    """A printed order with its reading. `lead` is how much more the nearest other reading, its `rival`, would cost.

    A `doubled` order is a second copy of another. An `implied` one is not printed, but named in a support.
    """

    claim: Claim
    reading: Reading | None = None
    lead: float = 0.0
    rival: Reading | None = None
    doubled: bool = False
    implied: bool = False

    @property
    def printed(self) -> PrintedOrder:
        return self.claim.printed

    @property
    def is_firm(self) -> bool:
        reading = self.reading
        if not reading or not reading.order or self.lead < FIRM_LEAD:
            return False
        # An odd order is believed only if it is cleanly printed.
        damage = reading.ink + LOOKALIKE * self.printed.frayed
        is_odd = reading.fit >= IMPOSSIBLE - VOID
        return damage <= (2 * PLAIN if is_odd else FIRM_DAMAGE)


def decode(
    report: Report, claims: list[Claim], retreats: list[PrintedOrder], before: Position, after: Sightings
) -> tuple[list[Decoded], Context]:
    charted = {
        (Power(section.power), centre.likeliest)
        for section in report.sections
        if section.power and section.chart
        for centre in section.chart.centres
        if centre.likeliest
    }
    context = Context(before, after, slip_scale(report), _echoes(claims), charted, _helped(claims))
    for printed in (*retreats, *(claim.printed for claim in claims if claim.printed.retreats)):
        places = (printed.origin, *printed.retreats) if printed.retreats else printed.places
        context.retreating |= {code for place in places for code, cost in place.costs.items() if cost <= 2}
    decoded: list[Decoded] = []
    options: list[list[Reading]] = [[] for _ in claims]
    for _ in range(_ROUNDS):
        for at, claim in enumerate(claims):
            if not options[at] or not _is_plain(claim, options[at]):
                options[at] = readings(claim, context, _MARGIN)
        previous, decoded = decoded, _assign(claims, options)
        update(context, decoded)
        if [d.reading and d.reading.order for d in decoded] == [d.reading and d.reading.order for d in previous]:
            break
    return decoded, context


def slip_scale(report: Report) -> float:
    places = [place for order in report.orders for place in order.places]
    slips = sum(place.cheapest > 1.5 for place in places)
    return 1.0 if slips > 0.03 * len(places) else 1.25 if slips else 1.5


def _is_plain(claim: Claim, options: list[Reading]) -> bool:
    """Whether a reading owes nothing to the rest of the season, and need not be priced again."""
    return claim.printed.target is None and options[0].cost <= 0 and not options[0].ink


def _echoes(claims: list[Claim]) -> dict[tuple[str, str], float]:
    """The moves that supports and convoys repeat, and how clearly."""
    echoes: dict[tuple[str, str], float] = {}
    for printed in (claim.printed for claim in claims):
        if printed.target and printed.destination:
            for origin, first in printed.target.costs.items():
                for destination, second in printed.destination.costs.items():
                    if (clarity := 1.8 - 0.6 * (first + second)) > 0:
                        echoes[origin, destination] = min(3.0, echoes.get((origin, destination), 0.0) + clarity)
    return echoes


def _helped(claims: list[Claim]) -> set[str]:
    """The provinces that a neighbour is plainly ordered to support in place."""
    return {
        target
        for printed in (claim.printed for claim in claims)
        if printed.target and not printed.destination and printed.target.cheapest <= 2
        for origin in printed.origin.meanings
        for target in printed.target.meanings
        if any(target in in_play().reach(kind, origin) for kind in UnitKind)
    }


def _assign(claims: list[Claim], options: list[list[Reading]]) -> list[Decoded]:
    """Cheapest first, so that clear orders take their units before doubtful ones choose."""
    decoded = [Decoded(claim) for claim in claims]
    taken: dict[tuple[Power, str], Reading] = {}
    named = {code for claim in claims for code, cost in claim.printed.origin.costs.items() if not cost}
    waits = [_WAITING * _fits_two(found) for found in options]
    queue = [
        (reading.cost + _POACHING * _poaches(claims[at], reading, named) + waits[at], at, rank, False)
        for at, found in enumerate(options)
        for rank, reading in enumerate(found)
    ]
    queue += [(found[0].cost + DOUBLED, at, 0, True) for at, found in enumerate(options) if found]
    # The same words under the same power are a doubled line, whatever else they might be made to mean.
    seen: dict[tuple[Power, str, str], int] = {}
    for at, claim in enumerate(claims):
        once = claim.printed.origin.cheapest > 0 or len(claim.printed.origin.meanings) == 1
        decoded[at].doubled = (
            seen.setdefault((claim.power, claim.printed.origin.text, claim.printed.text), at) != at and once
        )
    for cost, at, rank, as_double in sorted(queue):
        entry, reading = decoded[at], options[at][rank]
        key = (reading.unit.power, reading.unit.province)
        if entry.reading or entry.doubled or cost > NOISE:
            continue
        if as_double:
            # A copy repeats the order, or is too ruined to tell. Any other order is better given another unit.
            entry.doubled = key in taken and (reading.order == taken[key].order or reading.ink > 3)
        elif key not in taken:
            entry.reading = taken[key] = reading
    # A unit that is given two orders may have been played by either, or by neither.
    spare = [
        found[0]
        for entry, found in zip(decoded, options, strict=True)
        if found and not entry.reading and not entry.doubled
    ]
    twice = {reading.unit for reading in spare if reading.ink <= 2}
    for entry, found in zip(decoded, options, strict=True):
        if own := entry.reading:
            free = (
                r
                for r in found
                if r.order and r.order != own.order and taken.get((r.unit.power, r.unit.province), own) is own
            )
            entry.rival = next(free, None)
            entry.lead = entry.rival.cost - own.cost if entry.rival else _MARGIN
            if entry.rival and not own.ink:
                # What follows may belie a plain order, but that makes it no less plain.
                entry.lead = max(entry.lead, entry.rival.ink + entry.rival.fit - own.fit - 2.0)
            entry.lead *= own.unit not in twice
    return decoded


def _fits_two(options: list[Reading]) -> bool:
    """Whether an order suits two units, as `A Liv H` may, and so can take the one that other orders leave."""
    return (
        len({reading.unit for reading in options[:2] if reading.ink < 1 and reading.cost <= options[0].cost + _WAITING})
        > 1
    )


def _poaches(claim: Claim, reading: Reading, named: set[str]) -> bool:
    """Whether a reading needs a slip to reach a province whose unit another order names outright."""
    province = reading.unit.province
    return claim.printed.origin.costs.get(province) != 0 and province in named


def update(context: Context, decoded: list[Decoded]) -> None:
    """Bring the context into line with the readings."""
    found = [entry.reading for entry in decoded if entry.reading and Note.NO_UNIT not in entry.printed.notes]
    context.board = {reading.unit.province: reading for reading in sorted(found, key=lambda r: -r.cost)}
    explained = {stand(reading.unit) for reading in found} | {stand(unit) for unit in context.before.units}
    for reading in found:
        if isinstance(reading.order, Move):
            explained.add((reading.unit.power, reading.unit.kind, province_of(reading.order.destination)))
    # A unit read as going to a stray keeps the credit for it in the next round.
    context.strays |= {
        (power, kind, province)
        for power, kind, province in context.after.clear - explained
        if province not in context.retreating
        and not (context.after.follows_builds and province in in_play().homes(power))
    }
