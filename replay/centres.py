"""Reads a centre chart by the board, and checks it against where the units ended."""

from collections import Counter
from dataclasses import dataclass, field, replace

from adjudicator.board import BOARD, Power
from adjudicator.orders import Unit
from extract.slips import OTHER
from extract.statements import ChartLine, Place, Section
from replay.case import Case, counted, name
from replay.history import Fault, Verdict
from replay.position import Owners, stand

_SURPRISE = 4.5
_UNKNOWN = 2.5
_UNREAD = 11.0


@dataclass(slots=True)
class Tally:
    """A power's chart line as read: each centre with the cost of its ink, and the words that fit none."""

    line: ChartLine
    centres: dict[str, float] = field(default_factory=dict)
    unread: int = 0
    # Whether the replay had already given the power every centre listed.
    foreseen: bool = False

    @property
    def adds_up(self) -> bool:
        """Whether the line is a whole list that agrees with its own count."""
        return self.line.whole and not self.unread and self.line.count in (None, len(self.centres))


def chart_lines(sections: list[Section]) -> dict[Power, ChartLine]:
    lines: dict[Power, ChartLine] = {}
    for section in sections:
        held = lines.get(Power(section.power)) if section.power else None
        if not section.power or not (line := section.chart):
            continue
        # Some GMs print the lists in one table and the counts in another.
        if held and held.centres and not line.centres:
            line = replace(held, count=line.count if held.count is None else held.count)
        lines[Power(section.power)] = line
    return lines


def read_chart(lines: dict[Power, ChartLine], expected: Owners) -> dict[Power, Tally]:
    tallies = {power: Tally(line) for power, line in lines.items()}
    words = [(power, place) for power, line in lines.items() for place in line.centres]
    plainly = {centre: {power for power, place in words if place.costs.get(centre) == 0} for centre in BOARD.centres}
    queue = []
    for at, (power, place) in enumerate(words):
        owned = [centre for centre, owner in expected.items() if owner is power] if place.cheapest else []
        for centre in BOARD.centres.intersection([*place.costs, *owned]):
            surprise = _UNKNOWN if centre not in expected else _SURPRISE * (expected[centre] is not power)
            surprise += _UNKNOWN * (expected.get(centre) is not power and bool(plainly[centre] - {power}))
            queue.append((_ink(place, centre) + surprise, at, centre))
    done: set[int] = set()
    for cost, at, centre in sorted(queue):
        power, place = words[at]
        if at not in done and centre not in tallies[power].centres and cost < _UNREAD:
            done.add(at)
            tallies[power].centres[centre] = _ink(place, centre)
    for at, (power, _) in enumerate(words):
        tallies[power].unread += at not in done
    for power, tally in tallies.items():
        tally.foreseen = all(expected.get(centre) is power for centre in tally.centres)
        lost = {place.likeliest for place in tally.line.lost}
        others = {centre for other in tallies.values() if other is not tally for centre in other.centres}
        if tally.line.home:
            tally.centres |= dict.fromkeys(BOARD.homes(power) - lost - others - tally.centres.keys(), 0.0)
    return tallies


def _ink(place: Place, centre: str) -> float:
    return place.costs.get(centre, 9.0)


def audit_centres(case: Case, units: list[Unit]) -> tuple[Owners, dict[Power, Tally]]:
    """The owners with which the game went on, and the chart as read."""
    occupiers = {unit.province: unit for unit in units if unit.province in BOARD.centres}
    expected = case.before.owners | {centre: unit.power for centre, unit in occupiers.items()}
    # A unit whose fate we cannot follow may or may not have taken a centre.
    doubtful = case.clouded | case.before.disputed
    tallies = read_chart(chart_lines(list(case.sections)), {c: o for c, o in expected.items() if c not in case.clouded})
    owners = {
        centre: owner
        for centre, owner in expected.items()
        if centre not in case.clouded or (centre in occupiers and not tallies)
    }
    for centre in sorted(BOARD.centres):
        claimants = [power for power, tally in tallies.items() if centre in tally.centres]
        lawful = expected.get(centre)
        if centre not in expected or centre in doubtful or claimants == [lawful]:
            _believe(owners, centre, claimants, tallies)
        elif claimants or (lawful in tallies and tallies[lawful].adds_up):
            _wrong_owner(case, centre, lawful, claimants, tallies, occupiers.get(centre), owners)
    if len(tallies) >= 2 and all(t.adds_up for t in tallies.values()) and {u.power for u in units} <= tallies.keys():
        # A centre that a whole chart does not list has never been taken.
        listings = Counter(centre for tally in tallies.values() for centre in tally.centres)
        if max(listings.values(), default=0) == 1:
            owners |= {c: None for c in BOARD.centres - owners.keys() - listings.keys() if not BOARD.provinces[c].home}
    return owners, tallies


def _believe(owners: Owners, centre: str, claimants: list[Power], tallies: dict[Power, Tally]) -> None:
    if len(claimants) == 1 and (owners.get(centre) is claimants[0] or tallies[claimants[0]].centres[centre] <= 3):
        owners[centre] = claimants[0]
    elif claimants or ((owner := owners.get(centre)) and owner in tallies and tallies[owner].adds_up):
        owners.pop(centre, None)


def _wrong_owner(
    case: Case,
    centre: str,
    lawful: Power | None,
    claimants: list[Power],
    tallies: dict[Power, Tally],
    occupier: Unit | None,
    owners: Owners,
) -> None:
    others = [power for power in claimants if power is not lawful]
    # A line that lists more than it counts has lost a strike-out, and shows nothing.
    if (
        others
        and not tallies[others[0]].adds_up
        and (lawful in claimants or lawful not in tallies or not tallies[lawful].adds_up)
    ):
        return
    if lawful and not others and case.rules.spring_raid is False and not occupier and _raided(case, centre):
        message = f"{name(centre)} is dropped from {lawful}'s centres after a foreign unit stood there in Spring."
        case.find(
            Verdict.RULE_DIFFERENCE, Fault.CENTRE, [centre], message, tallies[lawful].line.source, rule="spring_raid"
        )
        owners[centre] = None
        return
    lines = [tallies[power] for power in (*others, lawful) if power in tallies]
    given = f"gives {name(centre)} to {' and '.join(claimants)}" if claimants else f"gives {name(centre)} to no one"
    if occupier:
        why = f"{occupier.describe()} stood there after the Fall moves, which makes it {occupier.power.adjective}"
    else:
        why = f"no unit stood there after the Fall moves, so it stays {lawful.adjective if lawful else 'neutral'}"
    plain = all(tally.adds_up for tally in lines) and all(tallies[power].centres[centre] <= 3 for power in others)
    if lawful in tallies and not claimants:
        # Its line must not hold a word that could be this centre and is not plainly another of its own.
        spare = (
            place
            for place in tallies[lawful].line.centres
            if not any(owners.get(code) is lawful for code in place.meanings)
        )
        plain = plain and not any(place.costs.get(centre, 9) <= OTHER for place in spare)
    # With no count to check it by, a word may have been dropped or misprinted.
    corroborated = all(tally.line.count is not None for tally in lines) or (len(lines) == 2 and lawful not in claimants)
    if occupier:
        sure = (
            occupier.power not in case.shaky | case.before.shaky or stand(occupier) in case.after.clear | case.vouched
        )
    else:
        sure = not {*claimants, lawful} & (case.shaky | case.before.shaky)
    verdict = Verdict.ERROR if plain and corroborated and sure else Verdict.UNCLEAR
    if swapped := _misprinted(centre, others, lawful, tallies, case):
        verdict, why = Verdict.MISPRINT, f"{why}; {name(swapped)} seems to be meant"
    case.find(
        verdict,
        Fault.CENTRE,
        [centre, *filter(None, [swapped])],
        f"The chart {given}, but {why}.",
        lines[0].line.source,
    )
    if verdict is Verdict.ERROR and len(claimants) < 2:
        owners[centre] = claimants[0] if claimants else None
    elif verdict is not Verdict.MISPRINT:
        owners.pop(centre, None)


def _raided(case: Case, centre: str) -> bool:
    raider = any(
        unit.province == centre and unit.power is not case.before.owners.get(centre) for unit in case.before.units
    )
    return raider and any(other.switch == "spring_raid" for other in case.alternatives)


def _misprinted(
    centre: str, others: list[Power], lawful: Power | None, tallies: dict[Power, Tally], case: Case
) -> str | None:
    """The centre that a line leaves out, if it lists in its place one that its owner also lists."""
    if len(others) != 1 or (lawful and (lawful not in tallies or centre not in tallies[lawful].centres)):
        return None
    listed = {code for tally in tallies.values() for code in tally.centres}
    return next(
        (code for code, owner in sorted(case.before.owners.items()) if owner is others[0] and code not in listed), None
    )


def audit_count(case: Case, power: Power, tally: Tally, owners: Owners, units: int) -> int | None:
    """The number of centres that the power was allowed. `units` is how many it has after its adjustments."""
    line = tally.line
    owned = [centre for centre, owner in owners.items() if owner is power]
    listed = line.whole and not tally.unread and set(tally.centres) == set(owned)
    if line.count is None or not (listed or (not line.centres and len(owners) == len(BOARD.centres))):
        # A count that nothing bears out may be misread.
        borne_out = line.count in (len(owned), len(tally.centres) + tally.unread) or not line.centres
        return len(owned) if listed else line.count if borne_out else None
    # A count above the list may mean a word dropped, and one below it a strike-out lost, unless the board says not.
    known = len(owners) == len(BOARD.centres) or line.count < len(owned)
    if line.count != len(owned) and (power in case.shaky or not known or not tally.foreseen):
        return None
    if line.count != len(owned) and not case.clouded.intersection(owned):
        message = f"{power} is credited with {counted(line.count, 'centre')} but owns {len(owned)}"
        if units == line.count:
            case.find(
                Verdict.ERROR,
                Fault.CENTRE,
                sorted(owned)[:12],
                f"{message}, and its adjustments follow the wrong count.",
                line.source,
            )
            return line.count
        if listed and units == len(owned):
            clouded = set(case.clouded)
            case.find(
                Verdict.MISPRINT,
                Fault.CENTRE,
                sorted(owned)[:12],
                f"{message}. Its adjustments are right.",
                line.source,
            )
            case.clouded = clouded
    return max(line.count, len(owned)) if units > len(owned) else len(owned)
