"""One game on the terminal."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from rich.text import Text

from dipzine.cli.terminal import packed, say, table, text
from dipzine.cli.views.lists import citation, show_finding, verdicts_sentence
from dipzine.cli.views.register_views import show_particulars
from dipzine.errors import NotFound, WrongUsage
from dipzine.exports.games import with_gaps
from dipzine.register.entries import RegisterEntry
from dipzine.register.words import result_sentence
from dipzine.wording import counted, gap_sentence, phase_title, variant_standing
from replay.history import Game, Gap, PhaseRecord, Published, ReadOrder, Stop, Verdict
from replay.still_due import still_due
from replay.typed_position import position_lines


def show_game(game: Game, entry: RegisterEntry | None = None) -> None:
    _heading(game)
    if entry:
        show_particulars(entry)
    if others := [stop for stop in game.trail if stop.proposed or not stop.carried or stop.local_name]:
        say()
        table(("Zine", "Gamesmaster", "Called", "Standing", "Source"), map(_stop, others))
    for record in with_gaps(game):
        if isinstance(record, Gap):
            say()
            say((gap_sentence(record), "yellow"))
            continue
        _phase_heading(game, record)
        by_power = groupby(record.orders, key=lambda order: order.power)
        table(("", ""), ((power or "?", packed(map(_order, orders), 12)) for power, orders in by_power), 2)
        _passed_over(record)
    say()
    if not game.phases:
        say("The archive has none of its moves.")
    if entry and entry.result:
        say((f"{result_sentence(entry)}.", "bold"))
    if game.phases:
        say((f"* failed, as published. For one season in full: dipzine game {_quoted(game.id)} --phase SEASON", "dim"))
        _findings(game)


def only_season(game: Game, season: str) -> Game:
    found = re.fullmatch(r"(?:([sfaw])[a-z]* ?)?'?(\d{2}|\d{4})([mra])?", season.strip().lower())
    if not found:
        raise WrongUsage(f"'{season}' is not a season. Write F1902, 'Fall 1902' or 1902.")
    letter, year = (found[1] or ".").replace("a", "f"), found[2].rjust(4, ".")
    wanted = re.compile(f"{letter}{year}{found[3] or '.'}", re.IGNORECASE)
    phases = tuple(record for record in game.phases if wanted.fullmatch(record.phase))
    if not phases:
        raise NotFound(f"The archive has no report of {season} in {game.id}.")
    return replace(game, phases=phases, findings=tuple(f for f in game.findings if wanted.fullmatch(f.phase)))


def show_seasons(game: Game) -> None:
    _heading(game)
    for record in game.phases:
        _phase_heading(game, record)
        rows = []
        for power, orders in groupby(record.orders, key=lambda order: order.power):
            for place, order in enumerate(orders):
                replayed = text((order.replayed or "", "bold red" if _differs(order) else ""))
                rows.append(("" if place else power, order.printed, order.order or "?", order.published, replayed))
        table(("Power", "Printed", "Read as", "Published", "Replay"), rows, 2)
        notes = [(order.order or order.printed, why) for order in record.orders if (why := _why(order))]
        if notes:
            say()
            table(("", ""), notes, 2)
        _passed_over(record)
    _findings(game)


def show_checked(games: Sequence[Game]) -> None:
    for place, game in enumerate(games):
        if place:
            say()
        show_seasons(game)
        _new_position(game)


def _new_position(game: Game) -> None:
    if not game.final_position:
        return
    is_wrong = any(finding.verdict is Verdict.ERROR for finding in game.findings)
    say()
    say((f"The new position{', as published' if is_wrong else ''}", "bold"))
    for line in position_lines(game.final_position):
        say(line, indent=2)
    for due in still_due(game):
        say(due)


def _differs(order: ReadOrder) -> bool:
    return bool(order.published and order.replayed and order.published != order.replayed)


def _why(order: ReadOrder) -> str:
    reason = order.reason if _differs(order) or order.replayed is Published.FAILED else None
    return " ".join(filter(None, (reason, order.note)))


def _heading(game: Game) -> None:
    names = f"also called {', '.join(game.names)}" if game.names else None
    notes = "; ".join(filter(None, (names, _rules(game))))
    say((game.id, "bold"), f" ({notes})" if notes else "")


def _rules(game: Game) -> str | None:
    if game.variant:
        return variant_standing(game)
    if game.rules:
        return f"{game.rules} rules"
    return "rules unknown, since nothing dates it" if game.phases else None


def _passed_over(record: PhaseRecord) -> None:
    for unread in record.unread:
        under = f" under {unread.power}" if unread.power else ""
        say((f'Not read{under}: "{unread.text}"', "yellow"), indent=2)
    for sentence in record.unchecked:
        say((sentence, "yellow"), indent=2)


def _phase_heading(game: Game, record: PhaseRecord) -> None:
    say()
    say((phase_title(record.phase), "bold"), "  ", (citation(record.issue, record.source), "dim"))
    for first in (earlier for earlier in game.superseded if earlier.phase == record.phase):
        say((f"Replaces the report in {citation(first.issue, first.source)}.", "dim"), indent=2)
    if not record.orders and not record.nmr:
        say("No orders.", indent=2)
    if record.nmr:
        say(f"No moves received from {', '.join(record.nmr)}.", indent=2)


def _findings(game: Game) -> None:
    for finding in game.findings:
        say()
        show_finding(finding)
    if not game.variant or game.board:
        seasons = counted(sum(record.phase.endswith("M") for record in game.phases), "season")
        say()
        say(f"{verdicts_sentence(game.findings) or 'No findings'} in {seasons}.")


def _order(order: ReadOrder) -> Text:
    words = order.order or f'"{order.printed}"'
    return text((words, "underline"), "*") if order.published is Published.FAILED else text(words)


def _stop(stop: Stop) -> tuple[str | None, ...]:
    standing = "proposed" if stop.proposed else "carried" if stop.carried else "mentioned"
    return stop.zine, stop.gm, stop.local_name, standing, f"{stop.source.file}, page {stop.source.page}"


def _quoted(name: str) -> str:
    return name if name.isalnum() else f'"{name}"'
