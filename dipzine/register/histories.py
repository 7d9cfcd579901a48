"""What a game's history has to say in the register."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dipzine.register.entries import GameFile, Testimony, Witness
from extract.contacts import mask_contacts
from extract.game_facts import Carrier, Form, GameDate, GameFacts, Outcome, Tenure
from extract.records.names import tidy
from extract.records.spellings import may_be_same
from extract.results.tenures import handed_on
from extract.source import Source
from replay.accounts import is_belied
from replay.history import Game, PhaseRecord, PrintedAccount, Seat

_SEASONS = {"S": "spring", "F": "fall", "W": "winter"}


def file_of(game: Game) -> GameFile:
    """The game's accounts, and what its reports, rosters and mentions add to them."""
    accounts = (Testimony(Witness(a.form, a.issue, a.source), _credible(a, game)) for a in game.accounts)
    testimony = (*accounts, *_ending(game), *_centres(game), *_players(game), *_carriers(game), *_board(game))
    seasons = sum(record.phase.endswith("M") for record in game.phases)
    return GameFile(game.id, game.names, game.variant, seasons, testimony)


def _credible(account: PrintedAccount, game: Game) -> GameFacts:
    """The account without a result that the game went on to outlive."""
    outcome = account.facts.outcome
    return replace(account.facts, outcome=None) if outcome and is_belied(outcome, game) else account.facts


def _witness(game: Game, source: Source) -> Witness:
    """A source that is in an issue with the game's moves is one of its reports."""
    record = _printed_with(game, source)
    return Witness(Form.REPORTS, record.issue, source) if record else Witness(Form.NOTICE, None, source)


def _printed_with(game: Game, source: Source) -> PhaseRecord | None:
    return next((record for record in game.phases if record.source.sha256 == source.sha256), None)


def _is_from_account(game: Game, source: Source) -> bool:
    return any(account.source == source for account in game.accounts)


def _date(phase: str) -> GameDate:
    return GameDate(int(phase[1:-1]), _SEASONS.get(phase[0]))


def _ending(game: Game) -> Iterator[Testimony]:
    ending = game.ending
    if ending and not (_is_from_account(game, ending.source) and any(a.facts.outcome for a in game.accounts)):
        date = GameDate(ending.year) if ending.year else None
        outcome = Outcome(ending.result.value, tuple(sorted(ending.powers)), date)
        yield Testimony(_witness(game, ending.source), GameFacts(outcome=outcome))


def _centres(game: Game) -> Iterator[Testimony]:
    """Each year's counts by the replay. Centres change hands after the Fall, so earlier phases show the last year's."""
    if not game.phases:
        return
    first_year = min(_date(phase).year for phase in (game.phases[0].phase, *(gap.first for gap in game.gaps)))
    positions = [(record.phase, record.position, record) for record in game.phases]
    if game.final_phase and game.phases[-1].phase[0] != "S":
        positions.append((game.final_phase, game.final_position, game.phases[-1]))
    counted: set[tuple[str, int]] = set()
    for phase, position, record in positions:
        year = _date(phase).year - (not phase.startswith("W"))
        known = {each.power: len(each.centres) for each in position if each.centres is not None}
        counts = {power: {year: count} for power, count in known.items() if (power, year) not in counted}
        if counts and year >= first_year:
            counted.update((power, year) for power in counts)
            yield Testimony(Witness(Form.REPORTS, record.issue, record.source), GameFacts(centres=counts))


def _players(game: Game) -> Iterator[Testimony]:
    """Each player where they are first printed. A replacement joined in the season that that issue reports."""
    seats = [seat for seat in game.seats if not seat.standby and not _is_from_account(game, seat.source)]
    for power in dict.fromkeys(seat.power for seat in seats):
        firsts = _first_printings([seat for seat in seats if seat.power == power])
        tenures = [_tenure(game, seat, is_first=seat is firsts[0]) for seat in firsts]
        for seat, tenure in zip(firsts, handed_on(tenures), strict=True):
            yield Testimony(_witness(game, seat.source), GameFacts(tenures=(tenure,)))


def _first_printings(seats: Sequence[Seat]) -> list[Seat]:
    firsts: list[Seat] = []
    for seat in seats:
        if not any(may_be_same(seat.name, other.name) for other in firsts):
            firsts.append(seat)
    return sorted(firsts, key=lambda seat: seat.replacement)


def _tenure(game: Game, seat: Seat, *, is_first: bool) -> Tenure:
    record = None if is_first else _printed_with(game, seat.source)
    joined = _date(record.phase) if record and record is not game.phases[0] else None
    return Tenure(seat.power, mask_contacts(seat.name), joined=joined, replacement=seat.replacement)


def _carriers(game: Game) -> Iterator[Testimony]:
    for stop in game.trail:
        is_known = any(a.source == stop.source and a.facts.carriers for a in game.accounts)
        if is_known or stop.proposed or not (stop.gm or stop.carried):
            continue
        carrier = Carrier(stop.zine if stop.carried else None, stop.gm and tidy(stop.gm))
        if carrier.zine or carrier.gm:
            yield Testimony(_witness(game, stop.source), GameFacts(carriers=(_dated(carrier, game),)))


def _dated(carrier: Carrier, game: Game) -> Carrier:
    """With the seasons that its zine is known to have carried, if the archive holds moves from another too."""
    own = [record.phase for record in game.phases if record.issue.zine == carrier.zine]
    if not own or len({record.issue.zine for record in game.phases}) < 2:
        return carrier
    return replace(carrier, since=_date(own[0]), until=_date(own[-1]))


def _board(game: Game) -> Iterator[Testimony]:
    """The board on which a variant is played names it, if no heading does."""
    if game.board and game.variant and game.phases and not any(account.facts.variant for account in game.accounts):
        yield Testimony(_witness(game, game.phases[0].source), GameFacts(variant=game.board))
