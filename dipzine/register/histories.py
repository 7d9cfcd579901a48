"""What a game's history has to say in the register."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from dipzine.register.entries import GameFile, Testimony, Witness
from extract.game_facts import Carrier, Form, GameDate, GameFacts, Outcome, Tenure
from extract.records.names import is_name, is_sure_name, is_surname, tidy
from extract.records.spellings import may_be_same
from extract.results.tenures import handed_on
from extract.source import IssueRef, Source
from replay.accounts import first_year, is_belied
from replay.history import Ending, Game, Seat

_SHORT_GAME = 8
_SEASONS = {"S": "spring", "F": "fall", "W": "winter"}


def cited_files(game: Game) -> set[str]:
    """The hashes of the files whose issues `file_of` needs."""
    sources = [each.source for each in game.seats] + [each.source for each in game.trail]
    return {source.sha256 for source in (*sources, *([game.ending.source] if game.ending else []))}


def file_of(game: Game, issues: Mapping[str, IssueRef]) -> GameFile:
    """The game's accounts, and what its reports, rosters and mentions add to them."""
    history = _History(game, issues)
    parts = (history.accounts, history.ending, history.centres, history.players, history.carriers, history.board)
    seasons = sum(record.phase.endswith("M") for record in game.phases)
    return GameFile(game.id, game.names, game.variant, seasons, tuple(each for part in parts for each in part()))


def _date(phase: str) -> GameDate:
    return GameDate(int(phase[1:-1]), _SEASONS.get(phase[0]))


@dataclass(frozen=True, slots=True)
class _History:
    game: Game
    issues: Mapping[str, IssueRef]

    def _witness(self, source: Source, otherwise: Form = Form.NOTICE) -> Witness:
        """What a zine that has the game's moves says of it counts as its reports."""
        issue = self.issues.get(source.sha256)
        has_moves = issue and any(record.issue.zine == issue.zine for record in self.game.phases)
        return Witness(Form.REPORTS if has_moves else otherwise, issue, source)

    def _is_power(self, name: str) -> bool:
        """Whether a name can be one of the game's powers. A variant's are those that give orders."""
        ordering = (order.power for record in self.game.phases for order in record.orders)
        return name in ordering if self.game.variant and self.game.phases else True

    def accounts(self) -> Iterator[Testimony]:
        """Each account, without any result that the game went on to outlive."""
        for account in self.game.accounts:
            facts = account.facts
            if facts.outcome and is_belied(facts.outcome, self.game):
                facts = replace(facts, outcome=None)
            yield Testimony(Witness(account.form, account.issue, account.source), facts)

    def ending(self) -> Iterator[Testimony]:
        ending = self.game.ending
        if ending and not any(each.source == ending.source and each.facts.outcome for each in self.game.accounts):
            powers = tuple(sorted(filter(self._is_power, ending.powers)))
            outcome = Outcome(
                ending.result.value, powers, GameDate(ending.year) if ending.year else self._last_date(ending)
            )
            yield Testimony(self._witness(ending.source), GameFacts(outcome=outcome))

    def _last_date(self, ending: Ending) -> GameDate | None:
        """The last season held, if the ending is announced in that issue or the next, with no moves between."""
        if not self.game.phases:
            return None
        last, issue = self.game.phases[-1], self.issues.get(ending.source.sha256, IssueRef())
        numbers = [int(each.number) for each in (last.issue, issue) if each.number and each.number.isdecimal()]
        is_next = issue.zine == last.issue.zine and len(numbers) == 2 and numbers[1] == numbers[0] + 1
        return _date(last.phase) if is_next or ending.source.sha256 == last.source.sha256 else None

    def centres(self) -> Iterator[Testimony]:
        """Each year's counts by the replay. Phases before a year's Winter show those of the year before."""
        game, first = self.game, first_year(self.game) or 0
        positions = [(record.phase, record.position, record) for record in game.phases]
        if game.final_phase and game.phases and game.phases[-1].phase[0] != "S":
            positions.append((game.final_phase, game.final_position, game.phases[-1]))
        counted: set[tuple[str, int]] = set()
        for phase, position, record in positions:
            year = _date(phase).year - (not phase.startswith("W"))
            known = {each.power: len(each.centres) for each in position if each.centres is not None}
            counts = {power: {year: count} for power, count in known.items() if (power, year) not in counted}
            if counts and year >= first:
                counted.update((power, year) for power in counts)
                yield Testimony(Witness(Form.REPORTS, record.issue, record.source), GameFacts(centres=counts))

    def players(self) -> Iterator[Testimony]:
        """Each player where they are first printed, other than in an account."""
        seats = [seat for seat in self.game.seats if not seat.standby and self._is_named(seat)]
        form = Form.REPORTS if self.game.phases else Form.ROSTER
        for power in filter(self._is_power, dict.fromkeys(seat.power for seat in seats)):
            firsts = _first_printings([seat for seat in seats if seat.power == power])
            tenures = [Tenure(power, s.name, joined=self._joined(s), replacement=s.replacement) for s in firsts]
            for seat, tenure in zip(firsts, handed_on(tenures), strict=True):
                witness = Witness(form, self.issues.get(seat.source.sha256), seat.source)
                yield Testimony(witness, GameFacts(tenures=(tenure,)))

    def _is_named(self, seat: Seat) -> bool:
        """Whether a seat has a person's name, which no account in the same file gives."""
        same_file = (each for each in self.game.accounts if each.source.sha256 == seat.source.sha256)
        is_in_account = any(tenure.name == seat.name for each in same_file for tenure in each.facts.tenures)
        is_headline = seat.name.isupper() and len(seat.name.split()) > 1 and not is_sure_name(tidy(seat.name))
        # In a long game, a word that only one issue puts beside a power is a stray.
        is_repeated = len(self.game.phases) <= _SHORT_GAME or sum(s.name == seat.name for s in self.game.seats) > 1
        is_a_name = is_name(seat.name) or is_surname(seat.name)
        return is_a_name and (is_repeated or is_sure_name(seat.name)) and not (is_in_account or is_headline)

    def _joined(self, seat: Seat) -> GameDate | None:
        """A replacement joined in the season that is reported where they are first named."""
        phases = self.game.phases
        record = next((record for record in phases if record.source.sha256 == seat.source.sha256), None)
        return _date(record.phase) if seat.replacement and record and record is not phases[0] else None

    def carriers(self) -> Iterator[Testimony]:
        for stop in self.game.trail:
            is_known = any(each.source == stop.source and each.facts.carriers for each in self.game.accounts)
            gm = tidy(stop.gm or "")
            is_in_first_report = all(each.source.sha256 == stop.source.sha256 for each in self.game.phases[:1])
            is_headed_so = stop.carried and (is_name(gm) or is_in_first_report)
            is_gm = is_headed_so or (is_sure_name(gm) and not self._is_among_orders(stop.source))
            carrier = Carrier(stop.zine if stop.carried else None, gm if gm and is_gm else None)
            if (carrier.zine or carrier.gm) and not (is_known or stop.proposed):
                yield Testimony(self._witness(stop.source), GameFacts(carriers=(self._dated(carrier),)))

    def _is_among_orders(self, source: Source) -> bool:
        """Whether a place is on a line of orders, where "GM" is a player's joke or complaint."""
        records = (record for record in self.game.phases if record.source.sha256 == source.sha256)
        return any(
            (each.source.page, each.source.line) == (source.page, source.line) for r in records for each in r.orders
        )

    def _dated(self, carrier: Carrier) -> Carrier:
        """With the seasons that its zine is known to have carried, if the archive holds moves from another too."""
        phases = self.game.phases
        own = [record.phase for record in phases if record.issue.zine == carrier.zine]
        return replace(carrier, since=_date(own[0]), until=_date(own[-1])) if 0 < len(own) < len(phases) else carrier

    def board(self) -> Iterator[Testimony]:
        """The board on which a variant is played names it, if no heading does."""
        game = self.game
        if game.board and game.variant and game.phases and not any(each.facts.variant for each in game.accounts):
            witness = Witness(Form.REPORTS, game.phases[0].issue, game.phases[0].source)
            yield Testimony(witness, GameFacts(variant=game.board))


def _first_printings(seats: Sequence[Seat]) -> list[Seat]:
    firsts: list[Seat] = []
    for seat in seats:
        if not any(may_be_same(seat.name, other.name) for other in firsts):
            firsts.append(seat)
    return sorted(firsts, key=lambda seat: seat.replacement)
