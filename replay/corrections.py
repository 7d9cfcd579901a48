"""A season as it was first printed and as it was later put right, and the print that corrected each error."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from extract.reports.positions import likeness
from extract.source import IssueRef, Source
from extract.statements import ChartLine, Note, PrintedOrder, Section
from replay.history import Fault
from replay.seasons import LaterNote, Printing, Turn
from replay.verdict import Discrepancy

_SAME_ORDERS = 0.9
_OF_THE_CHART = (Fault.CENTRE, Fault.BUILD, Fault.REMOVAL)


@dataclass(frozen=True, slots=True)
class Correction:
    source: Source
    issue: IssueRef


def may_be_corrected(turn: Turn) -> bool:
    """Whether anything printed later restates the season, or may speak of it."""
    return len(turn.moves) > 1 or bool(turn.amendments or turn.notes) or any(_changed_lines(turn))


def as_first_printed(turn: Turn) -> list[Printing]:
    """The first report of the moves, and the first word on everything else before any was restated."""
    first = turn.moves[:1]
    restated = min((printing.clipping for printing in (*turn.moves[1:], *turn.amendments)), default=None)
    sequels = [printing for printing in turn.sequels if restated is None or printing.clipping < restated]
    changed = {id(line) for line, _ in _changed_lines(turn)}
    built_in = min((p.clipping for p in (*first, *sequels) for s in p.report.sections if s.builds), default=0)

    def unchanged(section: Section, clipping: int) -> Section:
        section = replace(section, chart=None) if id(section.chart) in changed else section
        corrected = (
            named_in_notes(turn, until=clipping) if clipping > min(p.clipping for p in turn.printings) else set()
        )
        section = replace(section, retreats=tuple(r for r in section.retreats if not _provinces(r) & corrected))
        # A build that is refused in a later issue was allowed at first.
        return replace(section, builds=tuple(b for b in section.builds if clipping == built_in or not b.notes))

    return first + [p.with_sections([unchanged(s, p.clipping) for s in p.report.sections]) for p in sequels]


def as_it_stands(turn: Turn, set_aside: set[str]) -> list[Printing]:
    """The last report of the moves with later orders put in, and its sequels.

    What the report says of results in the provinces `set_aside`, or in those of a changed order, no longer counts.
    """
    if not turn.moves:
        return list(turn.sequels)
    last = turn.moves[-1]
    given = {order.origin.likeliest: order for order in last.report.orders}
    later = [
        (s.power, o)
        for p in turn.amendments
        if p.clipping >= last.clipping
        for s in p.report.sections
        for o in s.orders
    ]
    noted = (order for note in turn.notes if note.erratum.admits for order in note.erratum.orders)
    later += [(None, order) for order in noted if order.origin.likeliest in set_aside & given.keys()]
    for _, order in later:
        if (old := given.get(order.origin.likeliest)) is None or _meaning(old) != _meaning(order):
            set_aside = set_aside | _provinces(order) | (_provinces(old) if old else set())
    sections = [_amended(section, later, set_aside) for section in last.report.sections]
    sequels = [printing for printing in turn.sequels if printing.clipping >= last.clipping or len(turn.moves) == 1]
    return [last.with_sections(sections), *sequels]


def named_in_notes(turn: Turn, until: int | None = None) -> set[str]:
    """The provinces that a later note names while owning to an error, or that a changed order touches."""
    notes = [note for note in turn.notes if until is None or note.clipping <= until]
    noted = {province for note in notes if note.erratum.admits for province in note.erratum.provinces}
    return noted | {
        code for printing in turn.amendments for order in printing.report.orders for code in _provinces(order)
    }


def owned_up(turn: Turn) -> frozenset[str]:
    """The provinces and powers that a later note names while owning to more than a slip in the printing."""
    errata = (note.erratum for note in turn.notes)
    admissions = (each for each in errata if each.admits and not each.of_the_printing)
    return frozenset(name for each in admissions for name in (*each.provinces, *each.powers))


def correction_of(error: Discrepancy, turn: Turn, *, changed: bool) -> Correction | None:
    """Where an error was put right in print. `changed` says that the game is seen to go on without it.

    That is a report or chart that restates it, or a note that speaks of it. A note need not own to an error if the
    first issue bore the error out, since then it was no slip of the typewriter and the change was the GM's doing.
    """
    provinces = set(error.provinces)
    printed_in = next((p.clipping for p in turn.printings if _holds(p, error.evidence.source)), 0)
    if changed:
        for source, printing, touched in _restatements(turn, error.fault):
            if printing.clipping > printed_in and (touched is None or touched & provinces):
                return Correction(source, printing.issue)
    for note in turn.notes:
        if note.clipping > printed_in and _speaks_of(note, error, changed=changed):
            return Correction(note.erratum.source, note.issue)
    return None


def _speaks_of(note: LaterNote, error: Discrepancy, *, changed: bool) -> bool:
    erratum = note.erratum
    names_province = not set(error.provinces).isdisjoint(erratum.provinces)
    if erratum.of_the_printing and not error.evidence.followed:
        return False
    names_power = error.fault is Fault.CENTRE and any(power in error.statement for power in erratum.powers)
    if not changed:
        return erratum.admits and (names_province or names_power) and not error.evidence.followed
    if erratum.admits:
        return names_province or names_power
    return names_province and bool(error.evidence.followed)


def _holds(printing: Printing, source: Source) -> bool:
    return printing.report.source.sha256 == source.sha256


def _restatements(turn: Turn, fault: Fault) -> Iterator[tuple[Source, Printing, set[str] | None]]:
    """Later print that restates part of the season, with the provinces that it touches, or None for all."""
    for printing in turn.moves[1:]:
        # A season that is played again with new orders has a new chart, which corrects nothing in the old one.
        if fault not in _OF_THE_CHART or not _has_new_orders(turn.moves[0], printing):
            yield printing.report.source, printing, None
    for printing in turn.amendments:
        for order in printing.report.orders:
            yield order.source, printing, _provinces(order)
    for line, printing in _changed_lines(turn) if fault in _OF_THE_CHART else ():
        yield line.source, printing, {code for place in line.centres for code in place.meanings} or None


def _has_new_orders(first: Printing, later: Printing) -> bool:
    return likeness(first.report, later.report) < _SAME_ORDERS


def _changed_lines(turn: Turn) -> Iterator[tuple[ChartLine, Printing]]:
    """Chart lines that say something else than the same power's line in an earlier issue."""
    first: dict[str | None, tuple[ChartLine, int]] = {}
    for printing in (*turn.moves[:1], *turn.sequels):
        for section in printing.report.sections:
            if line := section.chart:
                earlier, clipping = first.setdefault(section.power, (line, printing.clipping))
                if clipping < printing.clipping and _differ(earlier, line):
                    yield line, printing


def _differ(one: ChartLine, other: ChartLine) -> bool:
    centres = [{place.likeliest for place in line.centres} for line in (one, other)]
    figures = ((one.count, other.count), (one.due, other.due))
    return (all(centres) and centres[0] != centres[1]) or any(
        None not in pair and pair[0] != pair[1] for pair in figures
    )


def _amended(section: Section, later: list[tuple[str | None, PrintedOrder]], set_aside: set[str]) -> Section:
    restated = {order.origin.likeliest: order for power, order in later if power in (None, section.power)}
    orders = []
    for order in section.orders:
        if new := restated.get(order.origin.likeliest):
            orders.append(new)
        elif _provinces(order) & set_aside:
            orders.append(replace(order, mark_confidence=0.0, notes=(), retreats=(), offered=False))
        else:
            orders.append(order)
    retreats = tuple(retreat for retreat in section.retreats if not _provinces(retreat) & set_aside)
    was_heard = any(power == section.power for power, _ in later)
    if was_heard and Note.NMR in section.notes and not section.orders:
        orders += restated.values()
    notes = tuple(note for note in section.notes if not (was_heard and note is Note.NMR))
    return replace(section, orders=tuple(orders), retreats=retreats, notes=notes)


def _meaning(order: PrintedOrder) -> tuple[object, ...]:
    return order.verb, order.failed, *(place.likeliest for place in order.places)


def _provinces(order: PrintedOrder) -> set[str]:
    return {code for place in order.places for code in place.meanings}
