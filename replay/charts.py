"""Reads a centre chart by the board."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from adjudicator.board import Power, in_play
from extract.costs import CENTRE_OF_ANOTHER, CENTRE_UNKNOWN, CENTRE_UNREAD, ILLEGIBLE
from extract.statements import ChartLine, Place, Section
from replay.position import Owners


@dataclass(slots=True)
class Tally:
    """A power's chart line as read: each centre with the cost of its ink, and the words that fit none."""

    line: ChartLine
    centres: dict[str, float] = field(default_factory=dict)
    unread: int = 0
    # Whether every centre listed is surely the power's, by the replay or by the rest of the chart.
    foreseen: bool = False

    @property
    def is_credible(self) -> bool:
        """Whether the list is near its count. One that is far off has run into another power's line."""
        return self.line.count is None or not self.line.whole or len(self.centres) <= self.line.count + 1

    @property
    def adds_up(self) -> bool:
        """Whether the line is a whole list that agrees with its own count."""
        return self.line.whole and not self.unread and self.line.count in (None, len(self.centres))


def chart_lines(sections: Iterable[Section], expected: Owners) -> dict[Power, ChartLine]:
    """Each power's line. One in a later issue replaces the first only if it agrees with the board.

    Charts are often reprinted, and a reprint may be cut short or stale; it says nothing new of what the GM ruled.
    """
    versions: dict[Power, dict[str, ChartLine]] = {}
    for section in sections:
        if section.power and (line := section.chart):
            issues = versions.setdefault(Power(section.power), {})
            held = issues.get(line.source.sha256)
            issues[line.source.sha256] = _joined(held, line) if held else line
    lines = {}
    for power, issues in versions.items():
        owned = {centre for centre, owner in expected.items() if owner is power}
        first, *later = sorted(issues.values(), key=lambda line: not line.whole)
        right = [line for line in later if line.whole and _plainly_listed(line, power) == owned]
        lines[power] = right[-1] if right else first
    return lines


def _joined(held: ChartLine, line: ChartLine) -> ChartLine:
    """Some GMs print the lists in one table and the figures in another."""
    if held.centres and line.centres:
        return line if 2 * len(line.centres) > len(held.centres) else held
    if line.centres:
        held, line = line, held
    return replace(
        held,
        count=line.count if held.count is None else held.count,
        units=held.units or line.units,
        due=line.due if held.due is None and not held.conditional else held.due,
        conditional=held.conditional or line.conditional,
        text=" ... ".join(filter(None, (held.text, line.text))),
    )


def _plainly_listed(line: ChartLine, power: Power) -> set[str | None]:
    centres = {next((code for code in place.meanings if code in in_play().centres), None) for place in line.centres}
    return centres | (in_play().homes(power) if line.home else set())


def read_chart(lines: dict[Power, ChartLine], expected: Owners) -> dict[Power, Tally]:
    tallies = {power: Tally(line) for power, line in lines.items()}
    words = [(power, place) for power, line in lines.items() for place in line.centres]
    done: set[int] = set()
    for cost, at, centre in sorted(_candidates(words, expected)):
        power, place = words[at]
        if at not in done and centre not in tallies[power].centres and cost < CENTRE_UNREAD:
            done.add(at)
            tallies[power].centres[centre] = place.costs.get(centre, ILLEGIBLE)
    for at, (power, _) in enumerate(words):
        tallies[power].unread += at not in done
    is_whole_chart = len(tallies) == len(in_play().powers) and not any(tally.unread for tally in tallies.values())
    listings = Counter(centre for tally in tallies.values() for centre in tally.centres)
    # A centre that was lost and not struck out is in its new owner's line too.
    unrivalled = {centre for centre, count in listings.items() if count == 1 and is_whole_chart} - expected.keys()
    for power, tally in tallies.items():
        tally.foreseen = all(expected.get(centre) is power or centre in unrivalled for centre in tally.centres)
        if tally.line.home:
            lost = {place.likeliest for place in tally.line.lost}
            others = {centre for other in tallies.values() if other is not tally for centre in other.centres}
            tally.centres |= dict.fromkeys(in_play().homes(power) - lost - others - tally.centres.keys(), 0.0)
    return tallies


def _candidates(words: list[tuple[Power, Place]], expected: Owners) -> list[tuple[float, int, str]]:
    """Each centre that each word may be, with the cost of its ink and of its surprise."""
    plainly = {
        centre: {power for power, place in words if place.costs.get(centre) == 0} for centre in in_play().centres
    }
    found = []
    for at, (power, place) in enumerate(words):
        owned = [centre for centre, owner in expected.items() if owner is power] if place.cheapest else []
        for centre in in_play().centres.intersection([*place.costs, *owned]):
            is_anothers = expected.get(centre) is not power
            surprise = CENTRE_OF_ANOTHER * is_anothers if centre in expected else CENTRE_UNKNOWN
            surprise += CENTRE_UNKNOWN * (is_anothers and bool(plainly[centre] - {power}))
            found.append((place.costs.get(centre, ILLEGIBLE) + surprise, at, centre))
    return found
