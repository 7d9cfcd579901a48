"""Adds to a game's history what charts, end-game reports and lists of games say of it."""

from collections.abc import Sequence
from dataclasses import replace

from extract.dossier import Dossier
from extract.game_facts import GameDate, GameFacts, Outcome
from extract.results.zines import is_same_zine
from replay.history import Ending, Game, PrintedAccount, Result, Stop


def with_accounts(game: Game, dossier: Dossier) -> Game:
    """The game with its accounts, and with the zines and the ending that only they give."""
    accounts = tuple(replace(each, facts=_in_own_century(each.facts, game)) for each in _distinct(dossier))
    return replace(
        game,
        accounts=accounts,
        trail=_with_stops(game.trail, accounts),
        ending=_ending(game, accounts),
    )


def _distinct(dossier: Dossier) -> tuple[PrintedAccount, ...]:
    """The accounts without their reprints: the most trusted kind first, and of each kind the latest."""
    found: list[PrintedAccount] = []
    for clipping in dossier.clippings:
        for account in clipping.statements.accounts:
            if not any((other.form, other.facts) == (account.form, account.facts) for other in found):
                found.append(PrintedAccount(account.form, account.facts, clipping.issue, account.source))
    found.reverse()
    return tuple(sorted(found, key=lambda account: account.form.rank))


def first_year(game: Game) -> int | None:
    """The first game year that the archive holds or lacks, if it holds any moves."""
    phases = (*(record.phase for record in game.phases[:1]), *(gap.first for gap in game.gaps))
    return min((int(phase[1:-1]) for phase in phases), default=None)


def _in_own_century(facts: GameFacts, game: Game) -> GameFacts:
    """The facts in a variant's own calendar, since years of two figures have been taken for 19xx."""
    if not game.variant or not (first := first_year(game)):
        return facts

    def year(printed: int) -> int:
        return first - 1 + (printed - first + 1) % 100 if printed // 100 == 19 else printed

    def date(printed: GameDate | None) -> GameDate | None:
        return replace(printed, year=year(printed.year)) if printed else None

    return replace(
        facts,
        centres={power: {year(each): count for each, count in own.items()} for power, own in facts.centres.items()},
        tenures=tuple(replace(each, joined=date(each.joined), left=date(each.left)) for each in facts.tenures),
        outcome=replace(facts.outcome, date=date(facts.outcome.date)) if facts.outcome else None,
    )


def _with_stops(trail: Sequence[Stop], accounts: Sequence[PrintedAccount]) -> tuple[Stop, ...]:
    found = list(trail)
    for account in accounts:
        for carrier in account.facts.carriers:
            carried = [stop.zine for stop in found if stop.carried and stop.zine]
            if carrier.zine and not any(is_same_zine(carrier.zine, zine) for zine in carried):
                found.append(Stop(carrier.zine, carrier.gm, None, account.source))
    return tuple(found)


def _ending(game: Game, accounts: Sequence[PrintedAccount]) -> Ending | None:
    """The ending that the reports give, unless they give none or name nobody."""
    if game.ending and (game.ending.powers or game.ending.result is Result.ABANDONED):
        return game.ending
    for account in accounts:
        outcome = account.facts.outcome
        if outcome and not is_belied(outcome, game) and (outcome.powers or not game.ending):
            year = outcome.date.year if outcome.date else None
            return Ending(Result(outcome.result), outcome.powers, year, account.source)
    return game.ending


def is_belied(outcome: Outcome, game: Game) -> bool:
    """Whether the archive holds moves from well after the game is said to have ended. Headings may skip a year."""
    return bool(outcome.date and game.phases and outcome.date.year + 1 < int(game.phases[-1].phase[1:-1]))
