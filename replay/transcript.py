"""Writes a season's orders into the history, each as printed and as read."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from adjudicator.board import UnitKind, province_of
from adjudicator.orders import Move, MovementOrder, SupportHold, SupportMove
from extract.costs import ILLEGIBLE, MENDED, SIMILAR
from extract.statements import Place, PrintedOrder, Report, Section
from replay.case import Case
from replay.decode import Decoded
from replay.history import Fault, Published, ReadOrder, Unread
from replay.table import Judgement, Table
from replay.verdict import Discrepancy, Evidence
from replay.wording import name

# With less of a lead than this over the next reading, a damaged order is a guess, and is left unread.
_GUESS = 0.4
PUBLISHED = {True: Published.FAILED, False: Published.SUCCEEDED, None: None}


def transcribe(table: Table, judgement: Judgement, report: Report) -> tuple[ReadOrder, ...]:
    entries = [entry for entry in (*table.decoded, *table.phantoms) if not entry.doubled and not entry.implied]
    entries.sort(key=lambda entry: (entry.printed.source.page, entry.printed.source.offset))
    live = {id(entry) for entry in table.entries().values()}
    return tuple(_read(entry, judgement if id(entry) in live else None, report) for entry in entries)


def _unread(power: str | None, printed: PrintedOrder) -> ReadOrder:
    return ReadOrder(power, None, printed.text, PUBLISHED[printed.failed], printed.source)


def _read(entry: Decoded, judgement: Judgement | None, report: Report) -> ReadOrder:
    printed, reading, power = entry.printed, entry.reading, entry.claim.power.value
    if not reading or not reading.order or (reading.ink > 4 and entry.lead < _GUESS + (reading.ink > 7) * reading.fit):
        return _unread(power, printed)
    if not judgement and reading.ink > SIMILAR:
        return _unread(power, printed)
    order, failed = _with_printed_kind(reading.order, printed, report), printed.failed
    notes = [f'"{place.text}" read as {name(province)}' for place, province in _changes(printed, order)]
    if not judgement:
        return ReadOrder(
            power,
            str(order),
            printed.text,
            PUBLISHED[failed],
            printed.source,
            Published.FAILED,
            "There was no such unit.",
        )
    outcome = judgement.resolution.outcomes[order.unit.province]
    is_overruled = isinstance(order, Move) and failed is (order.unit.province in judgement.moved)
    if is_overruled and not printed.mark_confidence and not report.ocr:
        failed = not failed
        notes.append("its result was corrected later")
    elif is_overruled and report.ocr and not printed.notes:
        failed = not failed
        notes.append("the underline is taken as " + ("lost" if failed else "a stray mark"))
    replayed = PUBLISHED[not outcome.succeeded]
    return ReadOrder(
        power,
        str(order),
        printed.text,
        PUBLISHED[failed],
        printed.source,
        replayed,
        outcome.explain(),
        "; ".join(notes) or None,
    )


def _with_printed_kind(order: MovementOrder, printed: PrintedOrder, report: Report) -> MovementOrder:
    """A support keeps the letter that the player gave the unit, even the wrong one."""
    kind = next((UnitKind(kind) for kind, cost in printed.target_kinds.items() if cost == 0), None)
    if isinstance(order, SupportHold | SupportMove) and kind and not report.ocr and not _changes(printed, order):
        return replace(order, target_kind=kind)
    return order


def _changes(printed: PrintedOrder, order: MovementOrder) -> list[tuple[Place, str]]:
    """The printed provinces that were read as something else."""
    pairs = (
        (printed.origin, order.unit.location),
        (printed.target, getattr(order, "target", None)),
        (printed.destination, getattr(order, "destination", None)),
    )
    return [
        (place, province_of(read))
        for place, read in pairs
        if place and read and place.costs.get(province_of(read), ILLEGIBLE) > MENDED
    ]


def audit_misprints(case: Case, table: Table) -> Iterator[Discrepancy]:
    """Orders that plainly name one province and were played as another. Letters that look alike are only mended."""
    for entry in table.entries().values():
        order = entry.reading.order if entry.reading and not entry.implied and entry.is_firm else None
        for place, province in _changes(entry.printed, order) if order else ():
            if order and place.cheapest == 0 and place.likeliest and place.costs.get(province, ILLEGIBLE) >= SIMILAR:
                statement = (
                    f'"{entry.printed.text}" names {name(place.likeliest)}, but the game went on as if it named '
                    f"{name(province)}: {order}."
                )
                evidence = Evidence(quote=entry.printed.text, source=entry.printed.source, followed=False)
                yield case.discrepancy(
                    Fault.ORDER, [order.unit.province, place.likeliest, province], statement, evidence
                )


def unread_in(sections: Iterable[Section]) -> tuple[Unread, ...]:
    """All the words under the powers' headings that were read as nothing."""
    scraps = ((section, scrap) for section in sections for scrap in (*section.scraps, *section.asides))
    found = (Unread(section.power, scrap.text, scrap.sources[0]) for section, scrap in scraps if scrap.sources)
    return tuple(sorted(found, key=lambda each: (each.source.sha256, each.source.page, each.source.offset)))
