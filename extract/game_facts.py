"""What one source can say of a whole game: who ran it, who played, their centres, and how it ended."""

from dataclasses import dataclass, field
from enum import StrEnum

SEASONS = ("spring", "summer", "fall", "autumn", "winter")


@dataclass(frozen=True, slots=True)
class GameDate:
    """A year of the game, and one of its SEASONS if that is printed."""

    year: int
    season: str | None = None

    def __str__(self) -> str:
        return f"{self.season.title()} {self.year}" if self.season else str(self.year)


class Fate(StrEnum):
    """How a player's part in a game ended. One who is `replaced` left for a reason that is not printed."""

    RESIGNED = "resigned"
    DROPPED = "dropped"
    REPLACED = "replaced"
    ELIMINATED = "eliminated"
    SURVIVED = "survived"
    DREW = "drew"
    WON = "won"


LEFT_EARLY = frozenset({Fate.RESIGNED, Fate.DROPPED, Fate.REPLACED})


@dataclass(frozen=True, slots=True)
class Tenure:
    """One player's time as one power. A list of winners may lack the power, and a chart the name."""

    power: str | None
    name: str | None
    fate: Fate | None = None
    joined: GameDate | None = None
    left: GameDate | None = None
    replacement: bool = False


@dataclass(frozen=True, slots=True)
class Carrier:
    """A zine or GM that ran the game. It `orphaned` the game if it is said to have folded or dropped it.

    The game has left a `former` one, and began in the `first`.
    """

    zine: str | None = None
    gm: str | None = None
    since: GameDate | None = None
    until: GameDate | None = None
    orphaned: bool = False
    former: bool = False
    first: bool = False


@dataclass(frozen=True, slots=True)
class Outcome:
    """A `win`, `concession`, `draw` or `abandoned` game. `size` is the n of an n-way draw."""

    result: str
    powers: tuple[str, ...] = ()
    date: GameDate | None = None
    size: int | None = None


class Form(StrEnum):
    """The kinds of source, the most trusted first."""

    BY_HAND = "entered by hand"
    IMPORTED = "imported register"
    JUDGE = "judge's summary"
    END_GAME = "end-game report"
    REPORTS = "season reports"
    CHART = "chart"
    ROSTER = "roster"
    LISTING = "list of games"
    NOTICE = "notice"
    HEADING = "heading"

    @property
    def rank(self) -> int:
        return list(Form).index(self)


@dataclass(frozen=True, slots=True)
class GameFacts:
    """`other_names` are second numbers and local titles. `centres` has each power's counts by game year.

    `began` and `ended` are years of the calendar.
    """

    other_names: tuple[str, ...] = ()
    variant: str | None = None
    carriers: tuple[Carrier, ...] = ()
    tenures: tuple[Tenure, ...] = ()
    centres: dict[str, dict[int, int]] = field(default_factory=dict)
    outcome: Outcome | None = None
    orphan: bool = False
    began: int | None = None
    ended: int | None = None
