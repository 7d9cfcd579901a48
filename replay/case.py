"""What every check of a season shares: the facts of the case, and the way to record a finding."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from adjudicator.board import BOARD, Power, province_of
from adjudicator.phase import Phase
from adjudicator.rules import Alternative, Rules, alternatives
from extract.source import IssueRef, Source
from extract.statements import Section
from replay.history import Fault, Finding, Sequel, Verdict
from replay.position import Position, Sightings, Stand
from replay.seasons import Printing


@dataclass(slots=True)
class Case:
    """One season under audit. `year` is the calendar year, which decides what rulings were defensible."""

    game: str
    phase: Phase
    rules: Rules
    year: int | None
    before: Position
    after: Sightings
    printings: list[Printing]
    # The fewest units that each power has in the nearest seasons that we hold on either side.
    strengths: Counter[Power]
    findings: list[Finding] = field(default_factory=list)
    # Provinces that a finding or an unread order has put in doubt. Nothing that follows from them is reported.
    clouded: set[str] = field(default_factory=set)
    # Powers whose orders are not all read with confidence, so that we may have lost or misplaced a unit of theirs.
    shaky: set[Power] = field(default_factory=set)
    # Where units ended that we expected, and whose orders we read with confidence.
    vouched: set[Stand] = field(default_factory=set)

    def afresh(self) -> "Case":
        """The same facts, with nothing concluded yet."""
        return replace(self, findings=[], clouded=set(), shaky=set(), vouched=set())

    @property
    def alternatives(self) -> tuple[Alternative, ...]:
        return alternatives(self.rules, self.year)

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

    def find(
        self,
        verdict: Verdict,
        fault: Fault,
        provinces: Iterable[str],
        message: str,
        source: Source,
        *,
        phase: Phase | None = None,
        rule: str | None = None,
        stood: bool | None = None,
    ) -> None:
        """Record a finding. Unless told otherwise, a ruling stood if the game is seen to go on."""
        codes = tuple(dict.fromkeys(map(province_of, provinces)))
        self.clouded.update(codes)
        if verdict is Verdict.MISPRINT and self.is_scan(source):
            return
        sequel = Sequel.STOOD if (bool(self.after) if stood is None else stood) else Sequel.UNKNOWN
        issue = self.issue_of(source)
        self.findings.append(
            Finding(self.game, str(phase or self.phase), verdict, fault, codes, message, source, issue, rule, sequel)
        )


def name(location: str) -> str:
    return BOARD.describe(location)


def listed(words: Iterable[str]) -> str:
    *others, last = list(words) or ["nothing"]
    return f"{', '.join(others)} and {last}" if others else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
