"""Writes a season's orders into the history, each as printed and as read."""

from adjudicator.board import province_of
from adjudicator.orders import Move, MovementOrder
from extract.slips import SIMILAR
from extract.statements import Place, PrintedOrder, Report
from replay.case import Case, name
from replay.decode import Decoded
from replay.history import Fault, Published, ReadOrder, Verdict
from replay.table import Judgement, Table

# With less of a lead than this over the next reading, a damaged order is a guess, and is left unread.
_GUESS = 0.4
_PUBLISHED = {True: Published.FAILED, False: Published.SUCCEEDED, None: None}


def transcribe(table: Table, judgement: Judgement, report: Report) -> tuple[ReadOrder, ...]:
    entries = [entry for entry in (*table.decoded, *table.phantoms) if not entry.doubled and not entry.implied]
    entries.sort(key=lambda entry: (entry.printed.source.page, entry.printed.source.offset))
    live = {id(entry) for entry in table.entries().values()}
    return tuple(_read(entry, judgement if id(entry) in live else None, report) for entry in entries)


def unjudged(power: str | None, printed: PrintedOrder) -> ReadOrder:
    """An order of a variant, which the standard map cannot read."""
    return ReadOrder(power, None, printed.text, _PUBLISHED[printed.failed], printed.source)


def _read(entry: Decoded, judgement: Judgement | None, report: Report) -> ReadOrder:
    printed, reading, power = entry.printed, entry.reading, entry.claim.power.value
    if not reading or not reading.order or (reading.ink > 4 and entry.lead < _GUESS + (reading.ink > 7) * reading.fit):
        return unjudged(power, printed)
    if not judgement and reading.ink > SIMILAR:
        return unjudged(power, printed)
    order, failed = reading.order, printed.failed
    notes = [f'"{place.text}" read as {name(province)}' for place, province in _changes(printed, order)]
    if not judgement:
        return ReadOrder(
            power,
            str(order),
            printed.text,
            _PUBLISHED[failed],
            printed.source,
            Published.FAILED,
            "There was no such unit.",
        )
    outcome = judgement.resolution.outcomes[order.unit.province]
    if (
        report.ocr
        and isinstance(order, Move)
        and failed is (order.unit.province in judgement.moved)
        and not printed.notes
    ):
        failed = not failed
        notes.append("the underline is taken as " + ("lost" if failed else "a stray mark"))
    replayed = _PUBLISHED[not outcome.succeeded]
    return ReadOrder(
        power,
        str(order),
        printed.text,
        _PUBLISHED[failed],
        printed.source,
        replayed,
        outcome.explain(),
        "; ".join(notes) or None,
    )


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
        if place and read and place.costs.get(province_of(read), 9) > 1.7
    ]


def audit_misprints(case: Case, table: Table) -> None:
    """Orders that plainly name one province and were played as another. Letters that look alike are only mended."""
    for entry in table.entries().values():
        order = entry.reading.order if entry.reading and not entry.implied else None
        for place, province in _changes(entry.printed, order) if order and entry.is_firm else ():
            if place.cheapest == 0 and place.likeliest and place.costs.get(province, 9) >= SIMILAR and order:
                message = (
                    f'"{entry.printed.text}" names {name(place.likeliest)}, but the game went on as if it named '
                    f"{name(province)}: {order}."
                )
                clouded = set(case.clouded)
                case.find(
                    Verdict.MISPRINT,
                    Fault.ORDER,
                    [order.unit.province, place.likeliest, province],
                    message,
                    entry.printed.source,
                )
                case.clouded = clouded
