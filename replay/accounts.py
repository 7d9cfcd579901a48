"""Adds to a game's history what charts, end-game reports and lists of games say of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from extract.dossier import Dossier
from extract.game_facts import Outcome
from extract.records.spellings import may_be_same
from extract.results.zines import is_same_zine
from replay.history import Ending, Game, PrintedAccount, Result, Seat, Stop


def with_accounts(game: Game, dossier: Dossier) -> Game:
    """The game with its accounts, and with the players, zines and ending that only they give."""
    accounts = _distinct(dossier)
    return replace(
        game,
        accounts=accounts,
        seats=_with_seats(game.seats, accounts),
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


def _with_seats(seats: Sequence[Seat], accounts: Sequence[PrintedAccount]) -> tuple[Seat, ...]:
    found = list(seats)
    for seat in _seats(accounts):
        if not any(other.power == seat.power and may_be_same(other.name, seat.name) for other in found):
            found.append(seat)
    return tuple(found)


def _seats(accounts: Sequence[PrintedAccount]) -> Iterator[Seat]:
    for account in accounts:
        for tenure in account.facts.tenures:
            if tenure.power and tenure.name:
                yield Seat(tenure.power, tenure.name, tenure.replacement, account.source)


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
    """Whether the archive holds moves of a later year than that in which the game is said to have ended."""
    return bool(outcome.date and game.phases and outcome.date.year < int(game.phases[-1].phase[1:-1]))
