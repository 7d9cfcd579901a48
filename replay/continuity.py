"""Checks that a season's units are those that the last one left."""

from dataclasses import replace

from adjudicator.board import BOARD, Power
from adjudicator.orders import Move, Unit
from extract.statements import Note
from replay.case import Case, name, sentence
from replay.decode import Decoded
from replay.history import Fault, Verdict
from replay.position import stand
from replay.seasons import FIRST


def muster(case: Case, decoded: list[Decoded]) -> tuple[list[Unit], list[Decoded]]:
    """The expected units that have no order but are still on the board, and the orders for units that are not."""
    before = case.before
    ordered = {(entry.reading.unit.power, entry.reading.unit.province): entry for entry in decoded if entry.reading}
    missing = [unit for unit in before.units if (unit.power, unit.province) not in ordered]
    expected = {(unit.power, unit.province): unit for unit in before.units}
    case.shaky |= {power for power in Power if _is_damaged(case, power, decoded)}
    phantoms = []
    for key, entry in ordered.items():
        unit = _unit(entry)
        if Note.NO_UNIT in entry.printed.notes and key not in expected:
            phantoms.append(entry)
        elif key in expected:
            if expected[key].kind is not unit.kind:
                _changed_kind(case, entry, expected[key])
        elif unit.power in before.known and stand(unit) not in before.possible:
            twin = _twin(unit, missing)
            if not _appeared(case, entry, twin):
                phantoms.append(entry)
            elif twin:
                missing.remove(twin)
    return [unit for unit in missing if not _vanished(case, unit, decoded)], phantoms


def _unit(entry: Decoded) -> Unit:
    assert entry.reading
    return entry.reading.unit


def _twin(unit: Unit, missing: list[Unit]) -> Unit | None:
    """The missing unit that a stranger most likely is."""
    alike = [other for other in missing if (other.power, other.kind) == (unit.power, unit.kind)]
    return min(alike, key=lambda other: unit.province not in BOARD.reach(other.kind, other.location), default=None)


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
    clean = entry.is_firm and entry.printed.origin.cheapest <= 0.5 and 0 in entry.printed.kinds.values()
    # On a scan, a lost heading or line in another power's paragraph can put a unit in this one.
    suspects = set(Power) if case.is_scan(entry.printed.source) else {entry.claim.power}
    # Another start is likelier a variant than a slip.
    return clean and case.phase != FIRST and not suspects & (case.shaky | case.before.shaky)


def _is_damaged(case: Case, power: Power, decoded: list[Decoded]) -> bool:
    own = [entry for entry in decoded if entry.claim.power is power and not entry.doubled]
    sections = [section for section in case.sections if section.orders and section.power in (power, None)]
    if own and not any(section.power for section in sections):
        return True
    # On a scan, what looks like an order printed twice is more often a support that has come apart.
    if case.printings[0].report.ocr and any(entry.doubled and entry.claim.power is power for entry in decoded):
        return True
    return any(s.scraps for s in sections) or not all(entry.is_firm and not entry.printed.frayed for entry in own)


def _changed_kind(case: Case, entry: Decoded, expected: Unit) -> None:
    unit = _unit(entry)
    if unit.province in case.before.disputed:
        return
    kind = "an army" if unit.kind == "A" else "a fleet"
    message = sentence(f"{expected.describe()} is printed as {kind}")
    if _lasts(case, entry, unit) and not _lasts(case, entry, expected):
        verdict = Verdict.ERROR if _is_plain(case, entry) else Verdict.UNCLEAR
        case.find(verdict, Fault.UNIT, [unit.province], f"{message}, and plays on as one.", entry.printed.source)
    elif _lasts(case, entry, expected):
        case.find(
            Verdict.MISPRINT, Fault.UNIT, [unit.province], f"{message}, but for this season only.", entry.printed.source
        )
        assert entry.reading
        order = entry.reading.order
        entry.reading = replace(entry.reading, unit=expected, order=order and replace(order, unit=expected))
    else:
        case.find(
            Verdict.UNCLEAR,
            Fault.UNIT,
            [unit.province],
            f"{message}. Nothing later shows which it was.",
            entry.printed.source,
        )


def _appeared(case: Case, entry: Decoded, twin: Unit | None) -> bool:
    """Whether a unit that should not be there really is."""
    unit, source = _unit(entry), entry.printed.source
    provinces = [unit.province, *([twin.province] if twin else [])]
    if case.before.disputed.intersection(provinces):
        case.clouded.update(provinces)
        return True
    lasts = _lasts(case, entry, unit)
    if entry.is_firm and unit.power in case.before.shaky and (lasts or not case.after.covers(unit.power)):
        # We are likelier to have lost track of it than the GM.
        case.clouded.update(provinces)
        case.shaky.add(unit.power)
        return True
    if not lasts and (case.after.covers(unit.power) or entry.printed.failed or not entry.is_firm):
        # The player ordered a unit that he did not have, or we misread one that he had.
        case.clouded.update(provinces)
        return False
    if twin:
        message = f"{twin.describe()} reappears in {name(unit.location)}, though no move or retreat took it there."
    else:
        message = f"{unit.describe()} appears from nowhere: no move, retreat or build put it there."
    verdict = (
        Verdict.ERROR if lasts and _is_plain(case, entry) and not (twin and case.after.shows(twin)) else Verdict.UNCLEAR
    )
    case.find(verdict, Fault.UNIT, provinces, sentence(message), source)
    if verdict is Verdict.UNCLEAR:
        case.shaky.add(unit.power)
    return True


def _vanished(case: Case, unit: Unit, decoded: list[Decoded]) -> bool:
    """Whether a unit without an order is gone. Many GMs do not print unordered units, so it must stay gone."""
    own = [entry for entry in decoded if entry.claim.power is unit.power]
    taken = any(entry.reading and entry.reading.unit.province == unit.province for entry in decoded)
    sections = [section for section in case.sections if section.power == unit.power]
    if not own and any(Note.NMR in section.notes for section in sections):
        return taken
    if unit.province in case.before.disputed:
        case.clouded.add(unit.province)
        return stand(unit) not in case.after.clear
    legible = bool(own) and unit.power not in case.shaky | case.before.shaky
    case.clouded.add(unit.province)
    # Next season's unit in that province may be a comrade that took its place.
    replaced = legible and any(_takes_its_place(case, entry, unit, own) for entry in own)
    if (stand(unit) in case.after.clear and not replaced) or _accounted_for(case, unit):
        return taken
    if not legible or (case.after.shows(unit) and not replaced) or not case.after.covers(unit.power):
        case.shaky.add(unit.power)
        return taken
    near = BOARD.reach(unit.kind, unit.location)
    ordered_to = {
        order.destination[:3] for entry in own if entry.reading and isinstance(order := entry.reading.order, Move)
    }
    placed = {_unit(entry).province for entry in own if entry.reading} | ordered_to
    # Its order may have been dropped from the page, and have moved it.
    moved_off = any(
        stand_[0] is unit.power and stand_[2] in near - placed - BOARD.homes(unit.power) for stand_ in case.after.clear
    )
    if moved_off or not (taken or case.after.is_legible(unit.power)):
        return taken
    scan = case.is_scan(own[0].printed.source)
    message = sentence(
        f"{unit.describe()} is missing from this season on, though it was neither destroyed nor removed."
    )
    verdict = (
        Verdict.UNCLEAR
        if scan
        or _may_be_another(case, unit, own)
        or not _lists_every_unit(decoded)
        or not case.after.is_legible(unit.power)
        else Verdict.ERROR
    )
    case.find(verdict, Fault.UNIT, [unit.province], message, own[0].printed.source)
    return True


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
    return any(printed.origin.costs.get(unit.province, 9) <= 3 for printed in others)


def _lists_every_unit(decoded: list[Decoded]) -> bool:
    """A GM who prints holds prints idle units too."""
    return any(entry.printed.verb == "hold" for entry in decoded)
