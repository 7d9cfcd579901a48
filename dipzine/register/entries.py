"""An entry of the register, and the sources that it is made from."""

from dataclasses import dataclass, field

from extract.game_facts import LEFT_EARLY, Fate, Form, GameDate, GameFacts, Outcome
from extract.source import IssueRef, Source
from link.people import slug


@dataclass(frozen=True, slots=True)
class Witness:
    """Who says so: a place in an issue, or the archivist. `sheet` names an imported file and its row."""

    form: Form
    issue: IssueRef | None = None
    source: Source | None = None
    sheet: str | None = None


@dataclass(frozen=True, slots=True)
class Testimony:
    """What one source says of a game."""

    witness: Witness
    facts: GameFacts


@dataclass(frozen=True, slots=True)
class GameFile:
    """All that is known of one game, source by source. `seasons` counts the moves that the archive holds."""

    id: str
    names: tuple[str, ...] = ()
    variant: bool = False
    seasons: int = 0
    testimony: tuple[Testimony, ...] = ()


@dataclass(frozen=True, slots=True)
class Player:
    """One player's time as one power. `person` is their id among the archive's people, if they are one of them.

    `name` is None where the power played on with nobody known in the seat.
    """

    power: str | None
    name: str | None
    witness: Witness
    fate: Fate | None = None
    joined: GameDate | None = None
    left: GameDate | None = None
    replacement: bool = False
    person: str | None = None

    @property
    def key(self) -> str:
        """The same for one person in every game."""
        return self.person or slug(self.name or "")


@dataclass(frozen=True, slots=True)
class Home:
    """A zine or GM that ran the game. The game was `orphaned` there, or was `rescued` there as an orphan."""

    zine: str | None
    gm: str | None
    witness: Witness
    since: GameDate | None = None
    until: GameDate | None = None
    orphaned: bool = False
    rescued: bool = False
    person: str | None = None

    @property
    def key(self) -> str:
        """The same for one GM in every game."""
        return self.person or slug(self.gm or "")


@dataclass(frozen=True, slots=True)
class Version:
    says: str
    witness: Witness


@dataclass(frozen=True, slots=True)
class Disagreement:
    """A point on which the sources differ. The entry follows the first version."""

    subject: str
    versions: tuple[Version, ...]


@dataclass(frozen=True, slots=True)
class RegisterEntry:
    """One game. `began`, `ended` and `ended_by` are years of the calendar; every other date is the game's own.

    `ended_by` is the year in which the result was first printed. `centres` has each power's count at the end of each
    year. `seasons` counts the Spring and Fall moves that the archive holds.
    """

    id: str
    numbers: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()
    variant: bool = False
    variant_name: str | None = None
    began: int | None = None
    ended: int | None = None
    ended_by: int | None = None
    carriers: tuple[Home, ...] = ()
    orphan: bool = False
    players: tuple[Player, ...] = ()
    centres: dict[str, dict[int, int]] = field(default_factory=dict)
    result: Outcome | None = None
    result_witness: Witness | None = None
    seasons: int = 0
    disagreements: tuple[Disagreement, ...] = ()
    witnesses: tuple[Witness, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        """Its numbers and titles, other than its id."""
        return tuple(name for name in (*self.numbers, *self.titles) if name != self.id)

    @property
    def zines(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(home.zine for home in self.carriers if home.zine))

    @property
    def winners(self) -> tuple[Player, ...]:
        """The named players who won or drew."""
        return tuple(player for player in self.players if player.name and player.fate in (Fate.WON, Fate.DREW))

    @property
    def finishers(self) -> tuple[Player, ...]:
        """The named players who were the last of their powers, and did not leave them."""
        return tuple(player for player in self.players if player.name and player.fate not in LEFT_EARLY)

    @property
    def years(self) -> list[int]:
        """The game years for which any power's centres are known."""
        return sorted({year for counts in self.centres.values() for year in counts})

    @property
    def seats(self) -> dict[str, list[Player]]:
        """Each power's players in turn."""
        found: dict[str, list[Player]] = {}
        for player in self.players:
            if player.power:
                found.setdefault(player.power, []).append(player)
        return found
