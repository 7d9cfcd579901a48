"""Checks the figures in a power's chart line: how many centres it has, and how many builds or removals."""

from dataclasses import dataclass

from adjudicator.adjustments import adjustments_due
from adjudicator.board import Power, in_play
from replay.case import Case, holding
from replay.charts import Tally
from replay.history import Fault
from replay.position import Owners
from replay.retreats import Retreats
from replay.verdict import Discrepancy, Evidence
from replay.wording import counted


@dataclass(frozen=True, slots=True)
class Account:
    """A power's Winter. `units` is how many it has after its adjustments, and `whole` that we know of them all."""

    power: Power
    tally: Tally
    owners: Owners
    board: Retreats
    units: int
    whole: bool

    @property
    def owned(self) -> list[str]:
        return sorted(centre for centre, owner in self.owners.items() if owner is self.power)

    @property
    def is_listed(self) -> bool:
        """Whether the line lists just the centres that the power owns."""
        return self.tally.line.whole and not self.tally.unread and set(self.tally.centres) == set(self.owned)


def centres_allowed(case: Case, account: Account) -> int | None:
    """The number of centres by which the power adjusted. A wrong figure is recorded in the case."""
    tally, owned = account.tally, len(account.owned)
    count = tally.line.count
    all_known = len(account.owners) == len(in_play().centres)
    if count is None or not (account.is_listed or (not tally.line.centres and all_known)):
        case.record([_wrong_adjustment(case, account)], doubts_provinces=False)
        # A count that nothing bears out may be misread.
        borne_out = count == len(tally.centres) + tally.unread or not tally.line.centres
        borne_out = borne_out or (count == owned and all_known)
        return owned if account.is_listed else count if borne_out else None
    if count == owned or tally.line.conditional:
        case.record([_wrong_adjustment(case, account)], doubts_provinces=False)
        return owned
    # A count above the list may mean a word dropped, and one below it a strike-out lost, unless the board says not.
    if account.power in case.unsure or not (all_known or count < owned) or not tally.foreseen:
        return None
    if case.doubted.isdisjoint(account.owned):
        found = _wrong_adjustment(case, account) if account.units != count else None
        case.record([found or _wrong_count(case, account, count)], doubts_provinces=account.units == count)
    return count if account.units == count else max(count, owned) if account.units > owned else owned


def _wrong_count(case: Case, account: Account, count: int) -> Discrepancy | None:
    owned, line = len(account.owned), account.tally.line
    statement = f"{account.power} is credited with {counted(count, 'centre')} but owns {owned}"
    if account.units == count:
        statement += ", and its adjustments follow the wrong count."
    elif account.is_listed and account.units == owned:
        statement += ". Its adjustments are right."
    else:
        return None
    evidence = Evidence(quote=line.text, source=line.source, followed=account.units == count)
    return case.discrepancy(Fault.CENTRE, account.owned, statement, evidence)


def _wrong_adjustment(case: Case, account: Account) -> Discrepancy | None:
    """A line that announces a number of builds or removals that no way of retreating would make right."""
    power, board, line = account.power, account.board, account.tally.line
    at_stake = {centre for centres in board.undecided.values() for centre in centres} & in_play().centres
    is_undecided = any(unit.power is power for unit in board.undecided) or not at_stake.isdisjoint(account.owned)
    if line.due is None or not account.is_listed or is_undecided:
        return None
    owners = dict.fromkeys(account.owned, power)
    due = adjustments_due(board.units, owners)[power]
    free = len(in_play().homes(power).intersection(owners) - {unit.province for unit in board.units})
    if line.due in (due, min(due, free)):
        return None
    units = len(owners) - due
    centres = len(owners) if line.count is None else line.count
    # A second figure that leads to the first, or the GM's own word, shows that it is no slip of the typewriter.
    is_reckoned = any(centres - counted_units == line.due for counted_units in line.units or (units,))
    is_reckoned = is_reckoned or power in case.owned_up
    is_net_gain = line.due == len(owners) - sum(owner is power for owner in case.before.owners.values())
    if is_net_gain and not is_reckoned:
        return None
    adjusted = any(s.builds or s.removals for s in case.sections if s.power == power) or case.next.covers(power)
    followed = adjusted and account.units - units == line.due
    put_right = adjusted and account.units - units in (due, min(due, free)) and not is_reckoned
    evidence = Evidence(
        quote=line.text,
        source=line.source,
        position_known=account.whole and case.doubted.isdisjoint(account.owned) and not _may_have_more(case, account),
        unread=case.unread_of([power]),
        doubts=holding((power in case.unsure, "not every order can be read for certain"))
        + case.copying_doubt(line.source),
        followed=True if followed else False if put_right else None,
        needs_following=not is_reckoned or case.is_scan(line.source),
    )
    statement = (
        f"The chart gives {power} {_adjustments(line.due)}, but with {counted(len(owners), 'centre')} and "
        f"{counted(units, 'unit')} it has {_adjustments(due)}."
    )
    return case.discrepancy(Fault.CENTRE, account.owned, statement, evidence)


def _may_have_more(case: Case, account: Account) -> bool:
    """Whether the GM's board may hold more or fewer of the power's units than ours."""
    has_unplaced = any(power is account.power for power, _, _ in account.board.possible)
    touched = {unit.province for unit in account.board.dislodged if unit.power is account.power}
    return has_unplaced or not case.doubted.isdisjoint(touched)


def _adjustments(due: int) -> str:
    return counted(abs(due), "build" if due > 0 else "removal") if due else "no build or removal"
