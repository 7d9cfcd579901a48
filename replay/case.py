"""What every audit of a season shares: the facts of the case, and the discrepancies found so far."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from adjudicator.board import Power, in_play, province_of
from adjudicator.board_file import SpecialRule
from adjudicator.phase import Phase
from adjudicator.rules import Alternative, Rules, alternatives
from extract.costs import LEAST_LEGIBLE
from extract.source import IssueRef, Source
from extract.statements import Section
from replay.history import Fault, Verdict
from replay.position import Position, Sightings, Stand
from replay.seasons import Printing
from replay.verdict import Discrepancy, Evidence, verdict

_MOST_PROVINCES = 12
_OF_CENTRES = (Fault.CENTRE, Fault.BUILD, Fault.REMOVAL)


@dataclass(frozen=True, slots=True)
class Rulebook:
    """A game's rules. `year` is the calendar year, which decides what other rulings were defensible.

    Where the rules are not `known`, `rules` are a guess, and every ruling of any year is defensible.
    """

    rules: Rules
    year: int | None
    known: bool = True

    @property
    def title(self) -> str:
        return f"the {self.rules.edition} rules" if self.known else "every rulebook"


@dataclass(slots=True)
class Case:
    """One season under audit. `after` has the units in all that was printed later, and `next` in the next moves."""

    phase: Phase
    rulebook: Rulebook
    before: Position
    after: Sightings
    next: Sightings
    printings: list[Printing]
    # The fewest units that each power has in the nearest seasons that we hold on either side.
    strengths: Counter[Power]
    # Whether this GM prints the retreats on offer, and so means by "annihilated" that there was none.
    offers_retreats: bool = False
    # Whether the report is being checked by itself, as by its GM, to whom a forgotten mark is an error like any other.
    is_draft: bool = False
    # The provinces and powers that the GM names later, in owning to a wrong ruling.
    owned_up: frozenset[str] = frozenset()
    # Set where the units are not where our reading of the last season left them.
    lost_thread: bool = False
    discrepancies: list[Discrepancy] = field(default_factory=list)
    # What could not be audited, in sentences.
    unchecked: list[str] = field(default_factory=list)
    # Provinces that a finding or an unread order has put in doubt. Nothing that follows from them is reported.
    doubted: set[str] = field(default_factory=set)
    # Powers whose orders are not all read with confidence, so that we may have lost or misplaced a unit of theirs.
    unsure: set[Power] = field(default_factory=set)
    # Where units ended that we expected, and whose orders we read with confidence.
    vouched: set[Stand] = field(default_factory=set)
    # Each power's text that was not read, where it may hide an order.
    unread: dict[Power, tuple[str, ...]] = field(default_factory=dict)

    def afresh(self) -> "Case":
        """The same facts, with nothing concluded yet."""
        return replace(self, discrepancies=[], unchecked=[], doubted=set(), unsure=set(), vouched=set(), unread={})

    @property
    def rules(self) -> Rules:
        return self.rulebook.rules

    @property
    def alternatives(self) -> tuple[Alternative, ...]:
        return alternatives(self.rules, self.rulebook.year)

    @property
    def sections(self) -> Iterator[Section]:
        return (section for printing in self.printings for section in printing.report.sections)

    def printing_of(self, source: Source) -> Printing:
        return next((p for p in self.printings if p.report.source.sha256 == source.sha256), self.printings[0])

    def issue_of(self, source: Source) -> IssueRef:
        return self.printing_of(source).issue

    def is_scan(self, source: Source) -> bool:
        """Whether we read it from an image, so that a slip is likelier ours than the typist's."""
        return self.printing_of(source).report.ocr

    def copying_doubt(self, source: Source) -> tuple[str, ...]:
        """A judge does not miscount or overlook a province, but whoever copies out its results may."""
        by_program = self.printing_of(source).report.by_program
        return holding((by_program, "the results are a program's, and may have been miscopied"))

    def unread_of(self, powers: Iterable[Power]) -> tuple[str, ...]:
        return tuple(text for power in sorted(set(powers)) for text in self.unread.get(power, ()))

    def verdict_on(self, evidence: Evidence) -> Verdict | None:
        return verdict(evidence, scanned=self.is_scan(evidence.source))

    def discrepancy(
        self, fault: Fault, provinces: Iterable[str], statement: str, evidence: Evidence, phase: Phase | None = None
    ) -> Discrepancy:
        codes = tuple(dict.fromkeys(map(province_of, provinces)))[:_MOST_PROVINCES]
        special = (name for name, rule in in_play().file.special_rules.items() if self._bears_on(rule, fault, codes))
        evidence = replace(evidence, doubts=(*(f"{rule} may explain it" for rule in special), *evidence.doubts))
        is_illegible = self.printing_of(evidence.source).report.legibility < LEAST_LEGIBLE
        evidence = replace(evidence, doubts=(*evidence.doubts, *holding((is_illegible, "the page reads too badly"))))
        return Discrepancy(phase or self.phase, fault, codes, statement, evidence)

    def _bears_on(self, rule: SpecialRule, fault: Fault, provinces: tuple[str, ...]) -> bool:
        """A rule on centres bears on every count of a season in which its power names the province."""
        if rule.affects == "moves":
            return fault not in _OF_CENTRES and not set(rule.provinces).isdisjoint(provinces)
        own = [section for section in self.sections if rule.power in (None, section.power)]
        places = [place for section in own for order in section.orders for place in order.places]
        places += [place for section in own if section.chart for place in section.chart.centres]
        return fault in _OF_CENTRES and any(code in rule.provinces for place in places for code in place.meanings)

    def record(self, found: Iterable[Discrepancy | None], *, doubts_provinces: bool = True) -> None:
        """Keep what an audit returns. One slip is one finding, so later audits pass over its provinces."""
        for discrepancy in filter(None, found):
            self.discrepancies.append(discrepancy)
            if doubts_provinces:
                self.doubted.update(discrepancy.provinces)


def holding(*doubts: tuple[object, str]) -> tuple[str, ...]:
    """Of pairs of a condition and a doubt, the doubts whose condition holds."""
    return tuple(doubt for condition, doubt in doubts if condition)
