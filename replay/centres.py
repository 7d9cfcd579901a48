"""Checks a centre chart against where the units ended. The adjudicator says who owns what."""

from collections import Counter
from dataclasses import dataclass, replace

from adjudicator.adjustments import update_owners
from adjudicator.board import Power, in_play
from adjudicator.orders import Unit
from adjudicator.phase import Season
from adjudicator.rules import Alternative, Rules
from extract.costs import ILLEGIBLE, OTHER, SIMILAR
from replay.case import Case, holding
from replay.charts import Tally, chart_lines, read_chart
from replay.history import Fault, Verdict
from replay.position import Owners, stand
from replay.retreats import Retreats
from replay.verdict import Discrepancy, Evidence
from replay.wording import name


def owners_after(owners: Owners, units: list[Unit], season: Season, rules: Rules) -> Owners:
    """The owners after a season's retreats. Those that were unknown stay so, unless the centre is taken."""
    owned = {centre: owner for centre, owner in owners.items() if owner}
    return dict.fromkeys(owners) | dict(update_owners(owned, units, season, rules))


def _lawful(case: Case, units: list[Unit], rules: Rules) -> Owners:
    after_spring = owners_after(case.before.owners, case.before.units, Season.SPRING, rules)
    return owners_after(after_spring, units, Season.FALL, rules)


def play_centres(case: Case, board: Retreats) -> tuple[Owners, dict[Power, Tally]]:
    """The owners with which the game went on, and the chart as read. What is wrong is recorded in the case."""
    lawful = _lawful(case, board.units, case.rules)
    sure = {centre: owner for centre, owner in lawful.items() if centre not in case.doubted}
    tallies = read_chart(chart_lines(case.sections, lawful), sure)
    occupiers = {unit.province: unit for unit in board.units if unit.province in in_play().centres}
    owners = sure if tallies else sure | {centre: lawful[centre] for centre in occupiers}
    # A chart printed before a retreat was made is not wrong to miss the centre that it took.
    awaited = {centre for centres in board.undecided.values() for centre in centres} & occupiers.keys()
    awaited |= {code for tally in tallies.values() for place in tally.line.pending for code in place.meanings}
    chart = _Chart(case, board.units, tallies, owners)
    for centre in sorted(in_play().centres - (awaited & sure.keys())):
        claimants = [power for power, tally in tallies.items() if centre in tally.centres]
        owner = lawful.get(centre)
        if centre not in sure or centre in case.before.disputed or claimants == [owner]:
            chart.believe(centre, claimants)
        elif claimants or (owner in tallies and tallies[owner].adds_up):
            chart.dispute(centre, owner, claimants, occupiers.get(centre))
    chart.fill_in_neutrals()
    return owners, tallies


@dataclass(frozen=True, slots=True)
class _Chart:
    """A chart under audit. `owners` is brought into line with it, centre by centre."""

    case: Case
    units: list[Unit]
    tallies: dict[Power, Tally]
    owners: Owners

    def believe(self, centre: str, claimants: list[Power]) -> None:
        owners, tallies = self.owners, self.tallies
        owner = owners.get(centre)
        is_plain = all(tallies[power].is_credible and tallies[power].centres[centre] <= SIMILAR for power in claimants)
        if len(claimants) == 1 and (owner is claimants[0] or is_plain):
            owners[centre] = claimants[0]
        elif claimants or (owner in tallies and tallies[owner].adds_up):
            owners.pop(centre, None)

    def fill_in_neutrals(self) -> None:
        """A centre that a whole chart does not list has never been taken."""
        tallies = self.tallies
        has_every_power = len(tallies) >= 2 and {unit.power for unit in self.units} <= tallies.keys()
        listings = Counter(centre for tally in tallies.values() for centre in tally.centres)
        if has_every_power and all(t.adds_up for t in tallies.values()) and set(listings.values()) == {1}:
            unlisted = in_play().centres - self.owners.keys() - listings.keys()
            self.owners.update({centre: None for centre in unlisted if not in_play().provinces[centre].home})

    def dispute(self, centre: str, lawful: Power | None, claimants: list[Power], occupier: Unit | None) -> None:
        others = [power for power in claimants if power is not lawful]
        owner_omits_it = lawful in self.tallies and lawful not in claimants and self.tallies[lawful].adds_up
        # A line that lists more than it counts has lost a strike-out, and shows nothing.
        if others and not self.tallies[others[0]].adds_up and not owner_omits_it:
            return
        found = self._wrong_owner(centre, lawful, claimants, occupier)
        given = self.case.verdict_on(found.evidence)
        self.case.record([found])
        if given in (Verdict.ERROR, Verdict.RULE_DIFFERENCE) and len(claimants) < 2:
            self.owners[centre] = claimants[0] if claimants else None
        elif found.evidence.followed is not False:
            self.owners.pop(centre, None)

    def _wrong_owner(
        self, centre: str, lawful: Power | None, claimants: list[Power], occupier: Unit | None
    ) -> Discrepancy:
        case = self.case
        others = [power for power in claimants if power is not lawful]
        lines = [self.tallies[power] for power in (*others, lawful) if power in self.tallies]
        statement = f"The chart gives {name(centre)} to {' and '.join(claimants) or 'no one'}, but "
        if occupier:
            statement += (
                f"{occupier.describe()} stood there after the Fall moves, which makes it {occupier.power.adjective}"
            )
        else:
            statement += (
                f"no unit stood there after the Fall moves, so it stays {lawful.adjective if lawful else 'neutral'}"
            )
        # With no count to check it by, a word may have been dropped or misprinted.
        both_lines_agree = len(lines) == 2 and lawful not in claimants
        corroborated = both_lines_agree or all(_has_figures(tally) for tally in lines)
        is_seen_there = not occupier and any(at == centre and power in others for power, _, at in case.after.clear)
        evidence = Evidence(
            quote=lines[0].line.text,
            source=lines[0].line.source,
            doubts=holding(
                (not self._is_plain(centre, lawful, claimants, lines), "the chart cannot be read for certain"),
                (not corroborated, "a word may have been dropped or misprinted"),
                (not self._is_sure(lawful, claimants, occupier), "not every order can be read for certain"),
                (is_seen_there, "a unit of that power turns up there next season, so an order may be misprinted"),
            ),
            followed=True if case.after and self._plays_on_by(lines) else None,
            defence=self._defence(centre, claimants),
        )
        if meant := self._meant(centre, others, lawful):
            statement += f"; {name(meant)} seems to be meant"
        if meant or self._is_stale_word(centre, lawful, claimants):
            evidence = replace(evidence, followed=False)
        return case.discrepancy(Fault.CENTRE, [centre, *filter(None, [meant])], f"{statement}.", evidence)

    def _plays_on_by(self, lines: list[Tally]) -> bool:
        """Whether no power has more units next season than these lines allow it."""
        counts = self.case.after.counts
        return all(counts[power] <= len(tally.centres) for power, tally in self.tallies.items() if tally in lines)

    def _defence(self, centre: str, claimants: list[Power]) -> Alternative | None:
        charted = claimants[0] if claimants else None
        others = self.case.alternatives if len(claimants) < 2 else ()
        return next((o for o in others if _lawful(self.case, self.units, o.rules).get(centre) is charted), None)

    def _is_plain(self, centre: str, lawful: Power | None, claimants: list[Power], lines: list[Tally]) -> bool:
        if not all(tally.adds_up and tally.centres.get(centre, 0.0) <= SIMILAR for tally in lines):
            return False
        if claimants or lawful not in self.tallies:
            return True
        # The owner's line must not hold a word that could be this centre and is not plainly another of its own.
        words = self.tallies[lawful].line.centres
        spare = (place for place in words if not any(self.owners.get(code) is lawful for code in place.meanings))
        return all(place.costs.get(centre, ILLEGIBLE) > OTHER for place in spare)

    def _is_sure(self, lawful: Power | None, claimants: list[Power], occupier: Unit | None) -> bool:
        unsure = self.case.unsure | self.case.before.unsure
        if occupier:
            return occupier.power not in unsure or stand(occupier) in self.case.after.clear | self.case.vouched
        return unsure.isdisjoint({*claimants, lawful})

    def _is_stale_word(self, centre: str, lawful: Power | None, claimants: list[Power]) -> bool:
        """Whether only the list is wrong: the line's own figures, or the next season's units, fit the right owners."""
        if lawful in claimants:
            wrong = next(power for power in claimants if power is not lawful)
            # Two powers cannot both have it, so it is an error only if the wrong one plays on with a unit too many.
            return self.case.next.counts[wrong] <= sum(owner is wrong for owner in self.owners.values())
        if not lawful or claimants:
            return False
        line = self.tallies[lawful].line
        owned = sum(owner is lawful for owner in self.owners.values())
        if line.count is None and len(line.units) == 1 and line.due is not None:
            return line.units[0] + line.due == owned
        return line.count is None and self.case.next.counts[lawful] == owned

    def _meant(self, centre: str, others: list[Power], lawful: Power | None) -> str | None:
        """The centre that a line leaves out, if it lists in its place one that its owner also lists."""
        owner_lists_it = lawful is None or (lawful in self.tallies and centre in self.tallies[lawful].centres)
        if len(others) != 1 or not owner_lists_it:
            return None
        charted = {code for tally in self.tallies.values() for code in tally.centres}
        held = (code for code, owner in sorted(self.case.before.owners.items()) if owner is others[0])
        return next((code for code in held if code not in charted), None)


def _has_figures(tally: Tally) -> bool:
    """Whether a line says how many centres it lists, outright or by its units and builds."""
    line = tally.line
    by_units = len(line.units) == 1 and line.due is not None and line.units[0] + line.due == len(tally.centres)
    return line.count is not None or by_units
