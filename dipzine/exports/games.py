"""One game as the `diplomacy` package's saved game, and as plain text."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from dipzine.errors import WrongUsage
from dipzine.wording import ending_sentence, gap_sentence, phase_title, players, printable
from replay.history import Game, Gap, Holding, PhaseRecord, Published, ReadOrder

POWERS = ("AUSTRIA", "ENGLAND", "FRANCE", "GERMANY", "ITALY", "RUSSIA", "TURKEY")


def saved_game(game: Game) -> dict[str, Any]:
    """The game in the `diplomacy` package's form.

    Each phase has the position as published, so a gap or a gamesmaster's error does not upset those after it.
    """
    if game.variant:
        raise WrongUsage(f"{game.id} is a variant, and a saved game needs the standard map. Use --format text.")
    if not game.phases:
        raise WrongUsage(f"The archive has no moves of {game.id}: it is only mentioned.")
    phases = []
    for record, following in zip(game.phases, (*game.phases[1:], None), strict=True):
        after = following.position if following else game.final_position
        phases.append(_phase(record.phase, record.position, record.orders, after))
    if game.final_phase and game.final_position:
        phases.append(_phase(game.final_phase, game.final_position, (), ()))
    return {"id": game.id, "map": "standard", "rules": ["NO_PRESS", "POWER_CHOICE"], "phases": phases}


def _phase(
    name: str, position: Sequence[Holding], orders: Sequence[ReadOrder], after: Sequence[Holding]
) -> dict[str, Any]:
    held = {power: Holding(power, (), ()) for power in POWERS} | {each.power.upper(): each for each in position}
    given = {power: _orders_of(power, orders) for power in POWERS}
    state = {
        "name": name,
        "note": "",
        "units": {power: _units(held[power]) for power in POWERS},
        "centers": {power: list(held[power].centres or ()) for power in POWERS},
        "retreats": {power: _retreats(held[power], given[power]) for power in POWERS},
    }
    return {"name": name, "state": state, "orders": given, "results": _results(orders, after), "messages": []}


def _orders_of(power: str, orders: Sequence[ReadOrder]) -> list[str]:
    return [each.order for each in orders if each.order and (each.power or "").upper() == power]


def _units(holding: Holding) -> list[str]:
    return [*holding.units, *(f"*{unit}" for unit in holding.dislodged)]


def _retreats(holding: Holding, orders: Sequence[str]) -> dict[str, list[str]]:
    """Where each dislodged unit did retreat. The zine does not show everywhere that it might have."""
    return {
        unit: [order.split()[-1] for order in orders if order.startswith(f"{unit} R ")] for unit in holding.dislodged
    }


def _results(orders: Sequence[ReadOrder], after: Sequence[Holding]) -> dict[str, list[str]]:
    results: dict[str, list[str]] = {}
    for order in orders:
        if order.order:
            words = order.order.split()
            moves = words[2:3] in (["-"], ["R"])
            failed = (order.as_published or order.replayed) is Published.FAILED
            results[" ".join(words[:2])] = ["bounce"] if moves and failed else []
    for holding in after:
        for unit in holding.dislodged:
            results.setdefault(unit, []).append("dislodged")
    return results


def game_text(game: Game) -> str:
    lines = [game.id + (f" (also {', '.join(game.names)})" if game.names else "")]
    lines += [f"{power}: {names}" for power, names in players(game.seats).items()]
    for record in with_gaps(game):
        if isinstance(record, Gap):
            lines += ["", gap_sentence(record)]
            continue
        lines += ["", *_phase_lines(record)]
        lines += [f"  {f.verdict.upper()}: {f.message}" for f in game.findings if f.phase == record.phase]
    if game.ending:
        lines += ["", ending_sentence(game.ending)]
    return "".join(printable(line) + "\n" for line in lines)


def with_gaps(game: Game) -> list[PhaseRecord | Gap]:
    """The game's phases and the gaps between them, in the order of play."""

    def when(entry: PhaseRecord | Gap) -> tuple[str, int, str]:
        phase = entry.first if isinstance(entry, Gap) else entry.phase
        return phase[1:-1], "SFW".find(phase[:1]), phase[-1:]

    return sorted((*game.phases, *game.gaps), key=when)


def _phase_lines(record: PhaseRecord) -> Iterator[str]:
    yield f"{phase_title(record.phase)} ({record.issue})"
    for power, orders in groupby(record.orders, key=lambda order: order.power):
        yield f"{power or 'Unknown power'}:{' no moves received' if power in record.nmr else ''}"
        for order in orders:
            text = order.order or f"(not read) {order.printed}"
            yield f"  {text}{' (failed)' if order.published is Published.FAILED else ''}"
    ordered = {order.power for order in record.orders}
    yield from (f"{power}: no moves received" for power in record.nmr if power not in ordered)
