"""What a replay produces: a game's history and the findings against it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from extract.game_facts import Form, GameFacts
from extract.source import IssueRef, Source


class Published(StrEnum):
    SUCCEEDED = "succeeded"
    FAILED = "failed"


class Verdict(StrEnum):
    ERROR = "error"
    RULE_DIFFERENCE = "rule-difference"
    MISPRINT = "misprint"
    UNCLEAR = "unclear"


class Fault(StrEnum):
    """What kind of thing a finding is about."""

    ORDER = "order"
    MOVE = "move"
    DISLODGEMENT = "dislodgement"
    RETREAT = "retreat"
    UNIT = "unit"
    CENTRE = "centre"
    BUILD = "build"
    REMOVAL = "removal"
    ENDING = "ending"


class Sequel(StrEnum):
    """What became of a ruling."""

    STOOD = "stood"
    CORRECTED = "corrected"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Finding:
    """One slip. `message` is whole: what was published, what the rules give and why, and what followed."""

    game: str
    phase: str
    verdict: Verdict
    fault: Fault
    provinces: tuple[str, ...]
    message: str
    source: Source
    issue: IssueRef
    rule: str | None = None
    sequel: Sequel = Sequel.UNKNOWN
    correction: Source | None = None


@dataclass(frozen=True, slots=True)
class Seat:
    """A player of a power, as one issue prints it. A `standby` has been asked for orders, and may never have played."""

    power: str
    name: str
    replacement: bool
    source: Source
    standby: bool = False
    team: str | None = None
    also_printed: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ReadOrder:
    """An order as printed and as read. `replayed` and `reason` are the adjudicator's; `note` says what was mended."""

    power: str | None
    order: str | None
    printed: str
    published: Published | None
    source: Source
    replayed: Published | None = None
    reason: str | None = None
    note: str | None = None

    @property
    def as_published(self) -> Published | None:
        """The result that the page gives. It prints a retreat, a build or a removal as a thing done."""
        is_done = bool(self.printed) and (self.order or "").split()[2:3] in (["R"], ["B"], ["D"])
        return self.published or (Published.SUCCEEDED if is_done else None)


@dataclass(frozen=True, slots=True)
class Holding:
    """A power's units (`A PAR`, `F STP/NC`) and centres as a phase begins. `centres` is None where unknown."""

    power: str
    units: tuple[str, ...]
    centres: tuple[str, ...] | None
    dislodged: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Unread:
    """Words in a report that were not read as anything."""

    power: str | None
    text: str
    source: Source


@dataclass(frozen=True, slots=True)
class ChartRow:
    """A power's line in a centre chart, as printed and as read. `centres` is None unless it lists them all."""

    power: str
    printed: str
    centres: tuple[str, ...] | None
    source: Source


@dataclass(frozen=True, slots=True)
class PhaseRecord:
    """One phase (`S1901M`, `F1901R`, `W1901A`). `nmr` names the powers that sent no moves.

    `unchecked` says, in sentences, what the replay could not audit and why. A Winter has the `chart`.
    """

    phase: str
    orders: tuple[ReadOrder, ...]
    position: tuple[Holding, ...]
    source: Source
    issue: IssueRef
    nmr: tuple[str, ...] = ()
    unread: tuple[Unread, ...] = ()
    unchecked: tuple[str, ...] = ()
    chart: tuple[ChartRow, ...] = ()


@dataclass(frozen=True, slots=True)
class Gap:
    """Movement phases, `first` to `last`, that fall between two that the archive holds."""

    first: str
    last: str


@dataclass(frozen=True, slots=True)
class Stop:
    """A place in a game's trail: a zine that carried or mentioned it, or to which a move was only proposed."""

    zine: str | None
    gm: str | None
    local_name: str | None
    source: Source
    carried: bool = True
    proposed: bool = False


class Result(StrEnum):
    WIN = "win"
    DRAW = "draw"
    CONCESSION = "concession"
    ABANDONED = "abandoned"


@dataclass(frozen=True, slots=True)
class Ending:
    result: Result
    powers: tuple[str, ...]
    year: int | None
    source: Source


@dataclass(frozen=True, slots=True)
class PrintedAccount:
    """What a chart, an end-game report, a list or a heading says of the game as a whole."""

    form: Form
    facts: GameFacts
    issue: IssueRef
    source: Source


@dataclass(frozen=True, slots=True)
class Game:
    """A game's history. `superseded` holds first reports that a correction or a replayed season replaced.

    `final_position` is the board after the last phase, which `final_phase` would have been played from.
    `rules` is the rulebook's year, or None where nothing dates the game. `board` names the board of a variant
    that is judged.
    """

    id: str
    names: tuple[str, ...] = ()
    variant: bool = False
    rules: str | None = None
    seats: tuple[Seat, ...] = ()
    phases: tuple[PhaseRecord, ...] = ()
    superseded: tuple[PhaseRecord, ...] = ()
    gaps: tuple[Gap, ...] = ()
    trail: tuple[Stop, ...] = ()
    ending: Ending | None = None
    final_phase: str | None = None
    final_position: tuple[Holding, ...] = ()
    findings: tuple[Finding, ...] = ()
    board: str | None = None
    accounts: tuple[PrintedAccount, ...] = ()


def reproduced(phases: Iterable[PhaseRecord]) -> tuple[int, int]:
    """How many of the published results the replay gives, and how many it compared."""
    compared = [order for record in phases for order in record.orders if order.published and order.replayed]
    return sum(order.published is order.replayed for order in compared), len(compared)
