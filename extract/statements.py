"""What a file says about games, before the board has had its say."""

from dataclasses import dataclass, field
from enum import StrEnum

from extract.game_facts import Form, GameFacts
from extract.parsing.vocabulary import Costs
from extract.source import Source

_UNDERLINED = 0.4


@dataclass(frozen=True, slots=True)
class Place:
    """A printed province: what each likely reading of it costs, and of its coast if it has one."""

    text: str
    costs: Costs
    coasts: Costs = field(default_factory=dict)

    @property
    def likeliest(self) -> str | None:
        return min(self.costs, key=self.costs.__getitem__, default=None)

    @property
    def meanings(self) -> list[str]:
        """The likeliest reading and any as likely, such as both senses of Liv."""
        dearest = self.cheapest + 0.5
        return [code for code, cost in self.costs.items() if cost <= dearest]

    @property
    def cheapest(self) -> float:
        return min(self.costs.values(), default=99.0)


# Among the retreats on offer, a place that is nowhere.
OFF_THE_BOARD = Place("OTB", {})


class Note(StrEnum):
    """A GM's remark on an order or a power."""

    FAILED = "failed"
    SUCCEEDED = "succeeded"
    CUT = "cut"
    VOID = "void"
    IMPOSSIBLE = "impossible"
    NO_UNIT = "no-unit"
    A_UNIT_IS_MISSING = "a-unit-is-missing"
    REMARKED_ON = "remarked-on"
    DISLODGED = "dislodged"
    ANNIHILATED = "annihilated"
    DISBANDED = "disbanded"
    NMR = "nmr"
    EVEN = "even"
    OUT = "out"


REMOVED = frozenset({Note.ANNIHILATED, Note.DISBANDED})


@dataclass(frozen=True, slots=True)
class Signs:
    """What is drawn or typed round an order. `underline` runs from 0 (none) to 1 (whole and sure)."""

    underline: float = 0.0
    bracketed: bool = False
    starred: bool = False
    origin_is_bold: bool = False
    end_is_bold: bool = False

    @property
    def is_underlined(self) -> bool:
        return self.underline >= _UNDERLINED

    @property
    def underline_confidence(self) -> float:
        """How far the ink is from the line between underlined and not."""
        return round(min(1.0, abs(self.underline - _UNDERLINED) / _UNDERLINED), 2)


@dataclass(frozen=True, slots=True)
class PrintedOrder:
    """An order, retreat, build or listed unit, with the cost of each reading of each part.

    `verbs` prices hold, move, support and convoy, and is empty for a bare unit. `failed` is None where the page does
    not say; `mark_confidence` is how surely the page says it. `sources` has one entry for each printed line.
    `frayed` is set where unreadable text touches the order, and may have been part of it.
    `retreats` are the provinces printed for a dislodged unit; with `offered`, they are all that the GM allows it.
    `retreat_text` is the words after the order that give them, or that say that the unit is gone.
    """

    text: str
    sources: tuple[Source, ...]
    origin: Place
    kinds: Costs = field(default_factory=dict)
    verbs: Costs = field(default_factory=dict)
    target_kinds: Costs = field(default_factory=dict)
    target: Place | None = None
    destination: Place | None = None
    via_convoy: bool = False
    target_nation: str | None = None
    notes: tuple[Note, ...] = ()
    retreats: tuple[Place, ...] = ()
    offered: bool = False
    retreat_text: str = ""
    frayed: bool = False
    signs: Signs = Signs()
    failed: bool | None = None
    mark_confidence: float = 1.0

    @property
    def source(self) -> Source:
        return self.sources[0]

    @property
    def verb(self) -> str | None:
        return min(self.verbs, key=self.verbs.__getitem__, default=None)

    @property
    def places(self) -> tuple[Place, ...]:
        return tuple(place for place in (self.origin, self.target, self.destination) if place)


@dataclass(frozen=True, slots=True)
class Scrap:
    """Text among the orders that was not read as one."""

    text: str
    sources: tuple[Source, ...]


@dataclass(frozen=True, slots=True)
class ChartLine:
    """A power's line in a centre chart. `whole` is false where only gains and losses are printed.

    `count` is of centres. `units` has each number of units that the line allows, and `due` its builds, or its removals
    if negative. A line is `conditional` if it hangs on a retreat, and `pending` are the centres that it queries.
    """

    source: Source
    centres: tuple[Place, ...] = ()
    lost: tuple[Place, ...] = ()
    home: bool = False
    count: int | None = None
    whole: bool = True
    text: str = ""
    units: tuple[int, ...] = ()
    due: int | None = None
    conditional: bool = False
    pending: tuple[Place, ...] = ()


@dataclass(frozen=True, slots=True)
class Section:
    """What a report prints under one power's heading. `power` is None where the heading is lost or not standard.

    What was not read is in `scraps` if it may be the ruin of an order, and in `asides` if it is plain words.
    """

    power: str | None
    heading: str
    player: str | None
    source: Source
    orders: tuple[PrintedOrder, ...] = ()
    retreats: tuple[PrintedOrder, ...] = ()
    builds: tuple[PrintedOrder, ...] = ()
    removals: tuple[PrintedOrder, ...] = ()
    units: tuple[PrintedOrder, ...] = ()
    chart: ChartLine | None = None
    notes: tuple[Note, ...] = ()
    scraps: tuple[Scrap, ...] = ()
    asides: tuple[Scrap, ...] = ()


class Convention(StrEnum):
    """How a GM shows that an order failed."""

    UNDERLINE = "underline"
    WORD = "word"
    BRACKETS = "brackets"
    ASTERISK = "asterisk"
    LOWER_CASE = "lower-case"
    END_IN_CAPITALS = "end-in-capitals"
    END_IN_BOLD = "end-in-bold"
    BOLD = "bold"


@dataclass(frozen=True, slots=True)
class GameName:
    """How a heading or sentence names a game. `id` is a Boardman, Miller or house number."""

    id: str | None = None
    title: str | None = None


@dataclass(frozen=True, slots=True)
class Report:
    """One season of one game, with whatever retreats, chart and adjustments are printed with it.

    `season` is the heading's word (spring, summer, fall, autumn, winter). `follows` is the game named earlier in the
    file, for a report with no number of its own. `convention` is set where this report's own failure marks are seen.
    `mailed` is the calendar year in the head of the mail that carried it. A report `by_program` is a judge's.
    `lines_above` are the lone lines over the report that could be a title, nearest first. `legibility` is the
    OCR's mean confidence in its words.
    `board` names the board on which a variant's report was read.
    """

    game: GameName
    season: str | None
    year: int | None
    sections: tuple[Section, ...]
    source: Source
    follows: GameName | None = None
    gm: str | None = None
    variant: bool = False
    revised: bool = False
    ocr: bool = False
    convention: Convention | None = None
    legend_inverts: bool = False
    by_program: bool = False
    mailed: int | None = None
    legibility: float = 1.0
    lines_above: tuple[str, ...] = ()
    board: str | None = None

    @property
    def orders(self) -> list[PrintedOrder]:
        return [order for section in self.sections for order in section.orders]

    @property
    def players(self) -> dict[str, str]:
        return {s.power or s.heading: s.player for s in reversed(self.sections) if s.player}


@dataclass(frozen=True, slots=True)
class Mention:
    """A game named outside a report. `moved_to` is a zine to which it goes, or may go if `proposed`.

    `also_titled` stands beside its number, as in "Heron (1980XY)". It is its title only if reports are headed so.
    """

    game: GameName
    source: Source
    renamed_from: str | None = None
    also: tuple[str, ...] = ()
    zine: str | None = None
    gm: str | None = None
    moved_to: str | None = None
    proposed: bool = False
    also_titled: str | None = None


@dataclass(frozen=True, slots=True)
class Announcement:
    """A printed end of a game: win, draw, concession or abandoned. `size` is the n of an n-way draw."""

    game: GameName
    result: str
    source: Source
    powers: tuple[str, ...] = ()
    size: int | None = None
    year: int | None = None


@dataclass(frozen=True, slots=True)
class Erratum:
    """A GM's note that may correct an earlier report. It `admits` an error, or only names provinces.

    `orders` are what should have stood, with their results. A note `of_the_printing` speaks of a typo or a map.
    """

    game: GameName
    source: Source
    season: str | None = None
    year: int | None = None
    provinces: tuple[str, ...] = ()
    orders: tuple[PrintedOrder, ...] = ()
    powers: tuple[str, ...] = ()
    admits: bool = True
    of_the_printing: bool = False


@dataclass(frozen=True, slots=True)
class PrintedSeat:
    """A player of a power. `power` is a standard power's full name, or a variant's own. A `former` one has left."""

    power: str
    name: str
    source: Source
    replacement: bool = False
    standby: bool = False
    team: str | None = None
    former: bool = False


@dataclass(frozen=True, slots=True)
class Roster:
    """Who plays in a game, printed apart from its moves."""

    game: GameName
    seats: tuple[PrintedSeat, ...]
    source: Source
    gm: str | None = None


@dataclass(frozen=True, slots=True)
class Account:
    """What a chart, an end-game report, a list or a heading says of a game as a whole.

    `rows` has the place of each power's row in a chart.
    """

    game: GameName
    form: Form
    source: Source
    facts: GameFacts
    rows: dict[str, Source] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class GameStatements:
    reports: tuple[Report, ...] = ()
    mentions: tuple[Mention, ...] = ()
    endings: tuple[Announcement, ...] = ()
    errata: tuple[Erratum, ...] = ()
    rosters: tuple[Roster, ...] = ()
    accounts: tuple[Account, ...] = ()
