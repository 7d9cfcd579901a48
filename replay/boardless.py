"""Replays a variant that has no board, taking each order as legal unless the GM says that it is not."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from adjudicator.board import playing_on
from adjudicator.movement import Resolution, resolve
from adjudicator.orders import Hold, Move, MovementOrder, Unit
from adjudicator.rules import Rules
from adjudicator.unmapped import board_allowing
from extract.statements import Note, Place, PrintedOrder, Section
from replay.findings import finding
from replay.history import Fault, Finding, Holding, PhaseRecord, Published, ReadOrder, reproduced
from replay.place_names import PlaceNames, meant_among
from replay.seasons import Turn
from replay.transcript import PUBLISHED, unread_in
from replay.unjudged import as_printed, movement_order, sequels_of, unit_of
from replay.verdict import Discrepancy, Evidence, verdict

# Where the standard rules give fewer of the published results than this share, the game has rules of its own.
_STANDARD_RULES = 0.85
_SET_ASIDE = frozenset({Note.IMPOSSIBLE, Note.VOID})
_NO_BOARD = "the variant's board is not known, and it or a rule of the variant may explain it"
_TAKEN_AS_LEGAL = "With no board, each order is taken as legal. Retreats, centres and builds are not checked."


@dataclass(frozen=True, slots=True)
class _Entry:
    printed: PrintedOrder
    power: str | None
    order: MovementOrder | None


def replay_boardless(
    game: str, turns: list[Turn], names: PlaceNames, rules: Rules
) -> tuple[list[PhaseRecord], list[Finding]] | None:
    """The seasons and their differences, or None if the standard rules do not give most of the results."""
    phases, findings = [], []
    standing: list[Unit] = []
    for turn in turns:
        if turn.moves:
            record, found, standing = _play(game, turn, names, standing if turn.follows_on else [], rules)
            phases.append(record)
            findings += found
        phases += sequels_of(turn, names.of)
        standing = _adjusted(standing, turn, names)
    agreed, compared = reproduced(phases)
    return (phases, findings) if agreed >= _STANDARD_RULES * compared else None


def _play(
    game: str, turn: Turn, names: PlaceNames, before: list[Unit], rules: Rules
) -> tuple[PhaseRecord, list[Finding], list[Unit]]:
    printing = turn.moves[-1]
    sections = printing.report.sections
    entries = _entries(sections, names, before)
    live = {e.order.unit.province: e for e in reversed(entries) if e.order and Note.NO_UNIT not in e.printed.notes}
    silent = tuple(dict.fromkeys(s.power for s in sections if s.power and Note.NMR in s.notes))
    orders = [_as_allowed(entry.order, entry.printed) for entry in live.values() if entry.order]
    ordering = {order.unit.power for order in orders}
    units = [order.unit for order in orders]
    units += [unit for unit in before if unit.power in silent and unit.power not in ordering]
    with playing_on(board_allowing(units, orders)):
        resolution = resolve(units, orders, rules)
        read = [_read(entry, resolution if _is_live(entry, live) else None) for entry in entries]
    record = PhaseRecord(
        str(turn.phase),
        tuple(read),
        _holdings(units),
        printing.report.source,
        printing.issue,
        silent,
        unread_in(sections),
        (_TAKEN_AS_LEGAL,),
    )
    found = [
        finding(game, discrepancy, given, printing.issue)
        for discrepancy in _differences(turn, entries, read)
        if (given := verdict(discrepancy.evidence, scanned=printing.report.ocr))
    ]
    return record, found, _as_published(units, live)


def _is_live(entry: _Entry, live: dict[str, _Entry]) -> bool:
    return bool(entry.order and live.get(entry.order.unit.province) is entry)


def _entries(sections: tuple[Section, ...], names: PlaceNames, before: list[Unit]) -> list[_Entry]:
    """A unit's name is held to where its power's units stood, and a helped unit's to this season's orders."""
    printed = [(section.power, order) for section in sections for order in section.orders]
    named = {names.of(order.origin) for _, order in printed}
    origins: dict[str, str] = {}
    for power, order in printed:
        name = names.of(order.origin)
        is_expected = any(unit.province == name for unit in before)
        unordered = (unit.province for unit in before if unit.power == power and unit.province not in named)
        origins[name] = name if is_expected else meant_among(name, unordered)
    goals = {names.of(order.destination) for _, order in printed if order.destination and order.verb == "move"}

    def namer(order: PrintedOrder) -> Callable[[Place], str]:
        def name_of(place: Place) -> str:
            name = names.of(place)
            if place is order.target:
                return meant_among(origins.get(name, name), origins.values())
            is_helped_into = place is order.destination and order.target and name not in origins
            return meant_among(name, goals) if is_helped_into else origins.get(name, name)

        return name_of

    return [_Entry(order, power, movement_order(power, order, namer(order))) for power, order in printed]


def _as_allowed(order: MovementOrder, printed: PrintedOrder) -> MovementOrder:
    return order if _SET_ASIDE.isdisjoint(printed.notes) else Hold(order.unit)


def _read(entry: _Entry, resolution: Resolution | None) -> ReadOrder:
    printed, order = entry.printed, entry.order
    read = as_printed(entry.power, printed, order)
    if not order or not resolution:
        return read
    if not _SET_ASIDE.isdisjoint(printed.notes):
        return replace(read, note="the GM set it aside")
    outcome = resolution.outcomes[order.unit.province]
    return replace(read, replayed=PUBLISHED[not outcome.succeeded], reason=outcome.explain())


def _differences(turn: Turn, entries: list[_Entry], read: list[ReadOrder]) -> Iterator[Discrepancy]:
    """One for each group of moves that differ in the same provinces."""
    reported: set[str] = set()
    for entry, order in zip(entries, read, strict=True):
        differs = order.published and order.replayed and order.published is not order.replayed
        if not differs or not isinstance(entry.order, Move):
            continue
        provinces = (entry.order.unit.province, entry.order.destination)
        if reported.isdisjoint(provinces):
            result = "fails" if order.replayed is Published.FAILED else "succeeds"
            statement = (
                f'The order "{order.printed}" of {entry.power} is published as having {order.published}. '
                f"If every order is legal, it {result}. {order.reason}"
            )
            evidence = Evidence(quote=order.printed, source=order.source, doubts=(_NO_BOARD,))
            yield Discrepancy(turn.phase, Fault.MOVE, provinces, statement, evidence)
        reported.update(provinces)


def _as_published(units: list[Unit], live: dict[str, _Entry]) -> list[Unit]:
    """Where the GM's own marks leave the units. One that another has moved in on is off the board until it retreats."""
    moved = {
        origin: entry.order.destination
        for origin, entry in live.items()
        if isinstance(entry.order, Move) and not entry.printed.failed
    }
    kept = (unit for unit in units if unit.province in moved or unit.province not in moved.values())
    return [replace(unit, location=moved.get(unit.province, unit.location)) for unit in kept]


def _adjusted(units: list[Unit], turn: Turn, names: PlaceNames) -> list[Unit]:
    """The units after the retreats, builds and removals that are printed."""
    standing = {unit.province: unit for unit in units}
    for section in (section for printing in turn.printings for section in printing.report.sections):
        for removal in section.removals:
            standing.pop(names.of(removal.origin), None)
        arrivals = [(unit, unit.destination) for unit in section.retreats if unit.destination]
        arrivals += [(unit, unit.origin) for unit in (*section.builds, *section.units)]
        for printed, place in arrivals:
            if unit := unit_of(section.power, printed, names.of(place)):
                standing[unit.province] = unit
    return list(standing.values())


def _holdings(units: list[Unit]) -> tuple[Holding, ...]:
    powers = sorted({unit.power for unit in units})
    return tuple(
        Holding(power.value, tuple(sorted(str(unit) for unit in units if unit.power is power)), None)
        for power in powers
    )
