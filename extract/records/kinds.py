"""What a file says about people and zines. No record holds a street address, telephone number or e-mail address."""

from dataclasses import dataclass
from enum import StrEnum

from extract.source import Source

# The `detail` of a publisher who is named in the masthead, and so publishes whichever zine the file turns out to be.
EDITOR = "editor"


@dataclass(frozen=True, slots=True)
class Publisher:
    """An entry in a survey or directory. `year`, `month` and `day` say when the publishing began."""

    name: str | None
    zine: str | None
    source: Source
    place: str | None = None
    country: str | None = None
    year: int | None = None
    month: int | None = None
    day: int | None = None
    had_break: bool = False
    footnote: str | None = None
    active: bool | None = None
    games: tuple[str, ...] = ()
    subscription: str | None = None
    game_fee: str | None = None
    on_hand: tuple[str, ...] = ()
    last_issue: str | None = None


class OpeningKind(StrEnum):
    LIST = "list"
    WAITING_LIST = "waiting-list"
    NEWS = "news"


@dataclass(frozen=True, slots=True)
class Opening:
    """Places in a game. `name` is the publisher's; `year` and `month` are the issue's, once that is known."""

    kind: OpeningKind
    source: Source
    name: str | None = None
    zine: str | None = None
    game_type: str | None = None
    wanted: int | None = None
    signed_up: tuple[str, ...] = ()
    fee: str | None = None
    gm: str | None = None
    place: str | None = None
    country: str | None = None
    year: int | None = None
    month: int | None = None


class ListKind(StrEnum):
    WANTED = "wanted"
    HELD = "held"


@dataclass(frozen=True, slots=True)
class ListEntry:
    """One title of a printed wanted or holdings list. `open_from` is the 15 of "15 on"."""

    kind: ListKind
    zine: str
    printed: str
    issues: tuple[str, ...]
    open_from: str | None
    all: bool
    source: Source


@dataclass(frozen=True, slots=True)
class Rating:
    name: str
    score: float
    rank: int
    system: str | None
    country: str | None
    source: Source


@dataclass(frozen=True, slots=True)
class Winner:
    """A line in a list of winners. `shared` is the number of players who share the result."""

    game: str
    name: str
    power: str | None
    year: int | None
    shared: int
    source: Source


@dataclass(frozen=True, slots=True)
class Article:
    """`page` is the number that the contents page gives."""

    title: str
    authors: tuple[str, ...]
    source: Source
    page: int | None = None
    variant_rules: bool = False


@dataclass(frozen=True, slots=True)
class Press:
    """The players' fiction: characters `start` to `end` of a page's text."""

    page: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Content:
    """A kind of content that a page has."""

    page: int
    kind: str


class Role(StrEnum):
    """Why a name is on the page."""

    PLAYER = "player"
    GM = "gm"
    STANDBY = "standby"
    PUBLISHER = "publisher"
    AUTHOR = "author"
    RATED = "rated"
    WINNER = "winner"
    WAITING = "waiting"
    LISTED = "listed"
    MENTIONED = "mentioned"
    POSSIBLE = "possible"  # Capitalised words, which count only if someone is known by them.


@dataclass(frozen=True, slots=True)
class Sighting:
    """One printing of a name. Two names with the same `roll` are in a list that has each person once."""

    name: str
    role: Role
    source: Source
    place: str | None = None
    country: str | None = None
    zine: str | None = None
    game: str | None = None
    power: str | None = None
    detail: str | None = None
    roll: str | None = None


@dataclass(frozen=True, slots=True)
class Alias:
    """Two names that the page says are one person's. `name` is the real one."""

    name: str
    other: str
    source: Source


@dataclass(frozen=True, slots=True)
class Citation:
    """A title and number in running text. Unless `sure`, it counts only if the title is known to be a zine's."""

    zine: str
    number: str | None
    sure: bool
    source: Source


@dataclass(frozen=True, slots=True)
class Renaming:
    zine: str
    former: str
    source: Source


@dataclass(frozen=True, slots=True)
class Unread:
    """An entry that could not be read, in a list whose other entries could."""

    kind: str
    text: str
    source: Source


@dataclass(frozen=True, slots=True)
class Records:
    publishers: tuple[Publisher, ...] = ()
    openings: tuple[Opening, ...] = ()
    lists: tuple[ListEntry, ...] = ()
    ratings: tuple[Rating, ...] = ()
    winners: tuple[Winner, ...] = ()
    articles: tuple[Article, ...] = ()
    press: tuple[Press, ...] = ()
    sightings: tuple[Sighting, ...] = ()
    aliases: tuple[Alias, ...] = ()
    citations: tuple[Citation, ...] = ()
    renamings: tuple[Renaming, ...] = ()
    unread: tuple[Unread, ...] = ()
    contents: tuple[Content, ...] = ()
