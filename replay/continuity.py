"""Checks that a season's units are those that the last one left."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from adjudicator.board import Power, in_play
from adjudicator.orders import Move, Unit
from extract.costs import ILLEGIBLE, PLAIN, SIMILAR
from extract.statements import Note
from replay.calendar import first_phase
from replay.case import Case, holding
from replay.decode import Decoded
from replay.history import Fault, Verdict
from replay.position import Position, stand
from replay.powers import Claim
from replay.verdict import Evidence
from replay.wording import listed, name, sentence

# A GM misplaces one unit at a time. With more strangers than this, it is we who have lost the thread.
_MOST_STRANGERS_OF_A_POWER = 1
_MOST_STRANGERS = 2


def pick_up_thread(case: Case, orders: list[Claim]) -> None:
    """Forget the position that we had reached, wherever the season's units are too far from it."""
    before = case.before
    expected = {(power, province) for power, _, province in (*map(stand, before.units), *before.possible)}
    ordered = {(claim.power, code) for claim in orders for code in claim.printed.origin.meanings}

    def is_stranger(claim: Claim) -> bool:
        origin = claim.printed.origin
        is_plain = origin.cheapest <= PLAIN and Note.NO_UNIT not in claim.printed.notes
        near = {code for code, cost in origin.costs.items() if cost <= SIMILAR}
        # A slip explains the order only if it leads to a unit that has no other.
        near = {code for code in near if code in origin.meanings or (claim.power, code) not in ordered}
        return is_plain and not any((claim.power, code) in expected or code in before.disputed for code in near)

    strangers = Counter(claim.power for claim in orders if claim.power in before.known and is_stranger(claim))
    if strangers.total() > _MOST_STRANGERS:
        case.before, case.lost_thread = Position(), True
        case.unchecked.append(
            "The units are not where our reading of the last season left them. The replay starts afresh here."
        )
    elif lost := sorted(power for power, count in strangers.items() if count > _MOST_STRANGERS_OF_A_POWER):
        units = [unit for unit in before.units if unit.power not in lost]
        case.before = replace(before, units=units, known=before.known - set(lost), unsure=before.unsure | set(lost))
        case.unchecked.append(f"The units of {listed(lost)} are not where our reading of the last season left them.")


def check_units(case: Case, decoded: list[Decoded]) -> tuple[list[Unit], list[Decoded]]:
    """The expected units that have no order but are still on the board, and the orders for units that are not."""
    before = case.before
    ordered = {(entry.reading.unit.power, entry.reading.unit.province): entry for entry in decoded if entry.reading}
    missing = [unit for unit in before.units if (unit.power, unit.province) not in ordered]
    expected = {(unit.power, unit.province): unit for unit in before.units}
    for power in in_play().powers:
        _account_for_ink(case, power, decoded, all_ordered=all(unit.power is not power for unit in missing))
    phantoms = []
    for key, entry in ordered.items():
        unit = _unit(entry)
        if key in expected:
            if expected[key].kind is not unit.kind and stand(unit) not in before.possible:
                _changed_kind(case, entry, expected[key])
        elif Note.NO_UNIT in entry.printed.notes or _is_guess(case, entry):
            phantoms.append(entry)
        elif unit.power in before.known and stand(unit) not in before.possible:
            twin = _twin(unit, missing)
            is_retreat = stand(unit) in before.dislodged and entry.printed.verb == "move"
            if is_retreat or Note.A_UNIT_IS_MISSING in entry.printed.notes or not _appeared(case, entry, twin):
                phantoms.append(entry)
            elif twin:
                missing.remove(twin)
    _join_swaps(case)
    return [unit for unit in missing if not _vanished(case, unit, decoded)], phantoms


def _join_swaps(case: Case) -> None:
    """An army and a fleet that change places on one line are one slip."""
    for one, other in pairwise([found for found in case.discrepancies if found.fault is Fault.UNIT]):
        same_line = replace(one.evidence.source, offset=0, box=None) == replace(
            other.evidence.source, offset=0, box=None
        )
        is_swap = len(one.provinces) == len(other.provinces) == 1 and one.evidence.followed and other.evidence.followed
        if same_line and is_swap and one in case.discrepancies:
            evidence = replace(one.evidence, quote=f"{one.evidence.quote}, {other.evidence.quote}")
            joined = case.discrepancy(
                Fault.UNIT, one.provinces + other.provinces, f"{one.statement} {other.statement}", evidence
            )
            case.discrepancies[:] = [joined if d is one else d for d in case.discrepancies if d is not other]


def _is_guess(case: Case, entry: Decoded) -> bool:
    """Whether an order is unread, and nothing else shows its unit. Such an order puts none on the board."""
    assert entry.reading
    unit = entry.reading.unit
    is_unread = not entry.reading.order or (
        entry.printed.origin.costs.get(unit.province, ILLEGIBLE) > SIMILAR and not entry.is_firm
    )
    is_plain_unit = entry.printed.origin.costs.get(unit.province) == 0 and entry.printed.kinds.get(unit.kind) == 0
    return is_unread and not is_plain_unit and stand(unit) not in case.before.possible and not _lasts(case, entry, unit)


def _account_for_ink(case: Case, power: Power, decoded: list[Decoded], *, all_ordered: bool) -> None:
    """Note what is unread in a power's orders. It hides nothing if every unit that the power has is ordered."""
    own = [entry for entry in decoded if entry.claim.power is power and not entry.doubled]
    sections = [section for section in case.printings[0].report.sections if section.power in (power, None)]
    scraps = [scrap.text for section in sections if section.orders for scrap in section.scraps]
    scraps += [entry.printed.text for entry in own if not entry.reading]
    if scraps and not (all_ordered and power in case.before.known):
        case.unread[power] = tuple(scraps)
    if _is_damaged(case, power, decoded):
        case.unsure.add(power)


def _unit(entry: Decoded) -> Unit:
    assert entry.reading
    return entry.reading.unit


def _twin(unit: Unit, missing: list[Unit]) -> Unit | None:
    """The missing unit that a stranger most likely is."""
    alike = [other for other in missing if (other.power, other.kind) == (unit.power, unit.kind)]
    return min(alike, key=lambda other: unit.province not in in_play().reach(other.kind, other.location), default=None)


def _lasts(case: Case, entry: Decoded, unit: Unit) -> bool:
    """Whether later print shows the unit, where it stands, where it was ordered or where it could retreat."""
    order = entry.reading.order if entry.reading else None
    ends = [unit]
    if isinstance(order, Move) and not entry.printed.failed:
        ends = [replace(unit, location=order.destination), *(ends if entry.printed.failed is None else ())]
    ends += [replace(unit, location=place.likeliest) for place in entry.printed.retreats if place.likeliest]
    removed = [
        r.origin.likeliest
        for s in case.sections
        if s.power == unit.power
        for r in s.removals
        if r.kinds.get(unit.kind) == 0
    ]
    return any(case.after.shows(end) or end.province in removed for end in ends)


def _is_plain(case: Case, entry: Decoded) -> bool:
    """Whether the unit is printed so clearly, among paragraphs so whole, that it cannot be our misreading."""
    clean = entry.is_firm and entry.printed.origin.cheapest <= PLAIN and 0 in entry.printed.kinds.values()
    # On a scan, a lost heading or line in another power's paragraph can put a unit in this one.
    suspects = set(in_play().powers) if case.is_scan(entry.printed.source) else {entry.claim.power}
    # Another start is likelier a variant than a slip.
    return clean and case.phase != first_phase() and not suspects & (case.unsure | case.before.unsure)


def _is_damaged(case: Case, power: Power, decoded: list[Decoded]) -> bool:
    own = [entry for entry in decoded if entry.claim.power is power and not entry.doubled]
    sections = [section for section in case.sections if section.orders and section.power in (power, None)]
    if own and not any(section.power for section in sections):
        return True
    # What looks like an order printed twice is more often a support that has come apart.
    if any(entry.doubled and entry.claim.power is power for entry in decoded):
        return True
    return any(s.scraps for s in sections) or not all(entry.is_firm and not entry.printed.frayed for entry in own)


def _unit_evidence(case: Case, entry: Decoded, *, followed: bool | None) -> Evidence:
    """The evidence on an order for a unit that should not be as it is printed."""
    return Evidence(
        quote=entry.printed.text,
        source=entry.printed.source,
        unread=case.unread_of([entry.claim.power]),
        doubts=holding((not _is_plain(case, entry), "the unit may be misread, here or in the season before")),
        followed=followed,
        needs_following=True,
    )


def _changed_kind(case: Case, entry: Decoded, expected: Unit) -> None:
    unit = _unit(entry)
    if unit.province in case.before.disputed:
        return
    statement = sentence(f"{expected.describe()} is printed as {'an army' if unit.kind == 'A' else 'a fleet'}")
    followed = None
    if _lasts(case, entry, expected):
        statement, followed = f"{statement}, but for this season only", False
        assert entry.reading
        order = entry.reading.order
        entry.reading = replace(entry.reading, unit=expected, order=order and replace(order, unit=expected))
    elif _lasts(case, entry, unit):
        statement, followed = f"{statement}, and plays on as one", True
    evidence = _unit_evidence(case, entry, followed=followed)
    case.record([case.discrepancy(Fault.UNIT, [unit.province], f"{statement}.", evidence)])


def _appeared(case: Case, entry: Decoded, twin: Unit | None) -> bool:
    """Whether a unit that should not be there really is."""
    unit = _unit(entry)
    provinces = [unit.province, *([twin.province] if twin else [])]
    case.doubted.update(provinces)
    if case.before.disputed.intersection(provinces):
        return True
    lasts, seen_later = _lasts(case, entry, unit), case.after.covers(unit.power)
    if entry.is_firm and unit.power in case.before.unsure and (lasts or not seen_later):
        # We are likelier to have lost track of it than the GM.
        case.unsure.add(unit.power)
        return True
    if not lasts and (seen_later or entry.printed.failed or not entry.is_firm):
        # The player ordered a unit that he did not have, or we misread one that he had.
        return False
    if twin:
        statement = f"{twin.describe()} reappears in {name(unit.location)}, though no move or retreat took it there."
    else:
        statement = f"{unit.describe()} appears from nowhere: no move, retreat or build put it there."
    twin_plays_on = twin is not None and case.after.shows(twin)
    evidence = _unit_evidence(case, entry, followed=True if lasts and not twin_plays_on else None)
    if twin and unit.power in case.before.seen_once:
        evidence = replace(evidence, doubts=(*evidence.doubts, "its place may be misprinted in the season before"))
    case.record([case.discrepancy(Fault.UNIT, provinces, sentence(statement), evidence)])
    if case.verdict_on(evidence) is not Verdict.ERROR:
        case.unsure.add(unit.power)
    return True


def _vanished(case: Case, unit: Unit, decoded: list[Decoded]) -> bool:
    """Whether a unit without an order is gone. Many GMs do not print unordered units, so it must stay gone."""
    own = [entry for entry in decoded if entry.claim.power is unit.power]
    taken = any(entry.reading and entry.reading.unit.province == unit.province for entry in decoded)
    if not own and any(Note.NMR in section.notes for section in case.sections if section.power == unit.power):
        return taken
    case.doubted.add(unit.province)
    if unit.province in case.before.disputed:
        return stand(unit) not in case.after.clear
    legible = bool(own) and unit.power not in case.unsure | case.before.unsure
    # Next season's unit in that province may be a comrade that took its place.
    replaced = legible and any(_takes_its_place(case, entry, unit, own) for entry in own)
    if (stand(unit) in case.after.clear and not replaced) or _accounted_for(case, unit):
        return taken
    if not legible or (case.after.shows(unit) and not replaced) or not case.after.covers(unit.power):
        case.unsure.add(unit.power)
        return taken
    if _moved_unprinted(case, unit, own) or not (taken or case.after.is_legible(unit.power)):
        return taken
    source = own[0].printed.source
    evidence = Evidence(
        quote=", ".join(entry.printed.text for entry in own),
        source=source,
        unread=case.unread_of([unit.power]),
        doubts=holding(
            (case.is_scan(source), "its line may have been lost from the scan"),
            (_may_be_another(case, unit, own), "an order read as another unit's may be its own"),
            (not _lists_every_unit(decoded), "this GM may leave out units that have no order"),
        ),
        followed=case.after.is_legible(unit.power) or None,
        needs_following=True,
    )
    statement = sentence(
        f"{unit.describe()} is missing from this season on, though it was neither destroyed nor removed."
    )
    case.record([case.discrepancy(Fault.UNIT, [unit.province], statement, evidence)])
    return True


def _moved_unprinted(case: Case, unit: Unit, own: list[Decoded]) -> bool:
    """Whether a unit turns up one step away, so that its order may only have been dropped from the page."""
    readings = [entry.reading for entry in own if entry.reading]
    placed = {reading.unit.province for reading in readings}
    placed |= {reading.order.destination[:3] for reading in readings if isinstance(reading.order, Move)}
    free = in_play().reach(unit.kind, unit.location) - placed - in_play().homes(unit.power)
    return any(power is unit.power and province in free for power, _, province in case.after.clear)


def _takes_its_place(case: Case, entry: Decoded, unit: Unit, own: list[Decoded]) -> bool:
    """Whether an order is published as moving into a unit's province, and next season bears that out."""
    order = entry.reading.order if entry.reading else None
    if not isinstance(order, Move) or order.destination[:3] != unit.province or entry.printed.failed is not False:
        return False
    followed = any(
        other.reading
        and isinstance(move := other.reading.order, Move)
        and move.destination[:3] == order.unit.province
        and other.printed.failed is False
        for other in own
    )
    return followed or not case.after.shows(order.unit)


def _may_be_another(case: Case, unit: Unit, own: list[Decoded]) -> bool:
    """Whether an order for a comrade could be this unit's: by a name that fits both, or where it was last sent."""
    sent = {o.destination[:3] for o in case.before.orders if isinstance(o, Move) and o.unit == unit}
    return any(
        unit.province in entry.printed.origin.meanings
        or (_unit(entry).kind is unit.kind and _unit(entry).province in sent)
        for entry in own
        if entry.reading
    )


def _accounted_for(case: Case, unit: Unit) -> bool:
    """Whether the rest of the report mentions the unit as retreating, removed or standing."""
    others = (p for s in case.sections for p in (*s.retreats, *s.removals, *s.units))
    return any(printed.origin.costs.get(unit.province, ILLEGIBLE) <= SIMILAR for printed in others)


def _lists_every_unit(decoded: list[Decoded]) -> bool:
    """A GM who prints holds prints idle units too."""
    return any(entry.printed.verb == "hold" for entry in decoded)
