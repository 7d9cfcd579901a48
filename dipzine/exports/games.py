"""One game as the `diplomacy` package's saved game, and as plain text."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from dipzine.pipeline.results import WrongUsage
from dipzine.wording import ending_sentence, gap_sentence, phase_title, players, printable
from replay.history import Game, Gap, Holding, PhaseRecord, Published, ReadOrder

POWERS = ("AUSTRIA", "ENGLAND", "FRANCE", "GERMANY", "ITALY", "RUSSIA", "TURKEY")


def saved_game(game: Game) -> dict[str, Any]:
    """Each phase has the position as published, so a gap or a gamesmaster's error does not upset those after it."""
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
    held = {power: Holding(power, (), ()) for power in POWERS} | {h.power.upper(): h for h in position}
    given = {power: [o.order for o in orders if o.order and (o.power or "").upper() == power] for power in POWERS}
    results: dict[str, list[str]] = {}
    for order in orders:
        if order.order:
            unit, words = " ".join(order.order.split()[:2]), order.order.split()
            failed = (order.published or order.replayed) is Published.FAILED
            results[unit] = ["bounce"] if failed and words[2:3] in (["-"], ["R"]) else []
    for unit in (unit for holding in after for unit in holding.dislodged):
        results.setdefault(unit, []).append("dislodged")
    state = {
        "name": name,
        "note": "",
        "units": {p: [*held[p].units, *(f"*{unit}" for unit in held[p].dislodged)] for p in POWERS},
        "centers": {p: list(held[p].centres or ()) for p in POWERS},
        # The zine shows where a unit did retreat, and not everywhere that it might have.
        "retreats": {
            p: {unit: [o.split()[-1] for o in given[p] if o.startswith(f"{unit} R ")] for unit in held[p].dislodged}
            for p in POWERS
        },
    }
    return {"name": name, "state": state, "orders": given, "results": results, "messages": []}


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
