"""One game as plain text."""

from collections.abc import Iterator
from itertools import groupby

from dipzine.wording import ending_sentence, gap_sentence, phase_title, players, printable
from replay.history import Game, Gap, PhaseRecord, Published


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
