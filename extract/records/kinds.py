"""What a file says about people and zines. No record holds a street address, telephone number or e-mail address."""

from dataclasses import dataclass
from enum import StrEnum

from extract.source import IssueRef, Source

# A record with less confidence than the first waits in the review queue. One with less than the second is dropped.
BELIEVED, WORTH_ASKING = 0.6, 0.35

# The `detail` of a publisher who is named in the masthead, and so publishes whichever zine the file turns out to be.
EDITOR = "editor"


@dataclass(frozen=True, slots=True)
class Repeats:
    """A record that a zine printed in several issues: how many, and the first and the last of them."""

    issues: int
    first: IssueRef
    last: IssueRef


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
    confidence: float = 1.0
    repeats: Repeats | None = None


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
    confidence: float = 1.0
    repeats: Repeats | None = None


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
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Rating:
    name: str
    score: float
    rank: int
    system: str | None
    country: str | None
    source: Source
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Placing:
    """A zine's or a person's place in a poll. The winner of an award has rank 1."""

    poll: str | None
    year: int | None
    rank: int
    source: Source
    zine: str | None = None
    name: str | None = None
    score: float | None = None
    confidence: float = 1.0
    repeats: Repeats | None = None


@dataclass(frozen=True, slots=True)
class Winner:
    """A line in a list of winners. `shared` is the number of players who share the result."""

    game: str
    name: str
    power: str | None
    year: int | None
    shared: int
    source: Source
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Article:
    """`page` is the number that the contents page gives."""

    title: str
    authors: tuple[str, ...]
    source: Source
    page: int | None = None
    variant_rules: bool = False
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Press:
    """The players' fiction: characters `start` to `end` of a page's text."""

    page: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Section:
    """Lines `first` to `last` of a page, and the kind of thing that they are.

    They are `repeated` if the zine prints them word for word in several issues, which one file cannot tell.
    """

    kind: str
    page: int
    first: int
    last: int
    confidence: float = 1.0
    heading: str | None = None
    repeated: bool = False


@dataclass(frozen=True, slots=True)
class Paragraphs:
    """A page's paragraphs of prose: the first line, the last line and a digest of the words of each."""

    page: int
    spans: tuple[tuple[int, int, int], ...]


@dataclass(frozen=True, slots=True)
class Content:
    """A kind of content that lines `first` to `last` of a page have."""

    page: int
    kind: str
    first: int
    last: int


class Role(StrEnum):
    """Why a name is on the page."""

    PLAYER = "player"
    GM = "gm"
    STANDBY = "standby"
    PUBLISHER = "publisher"
    AUTHOR = "author"
    CORRESPONDENT = "correspondent"
    RATED = "rated"
    WINNER = "winner"
    WAITING = "waiting"
    LISTED = "listed"
    # These two count only if someone in the hobby is known by the name.
    MENTIONED = "mentioned"
    POSSIBLE = "possible"  # Capitalised words that may be no name at all.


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
    """A title and number in running text. It counts only if the title is known to be a zine's."""

    zine: str
    number: str | None
    source: Source


@dataclass(frozen=True, slots=True)
class Naming:
    """A title that is printed as a zine's, and what is said of the zine there.

    `host` carries it as a subzine. `unseen` is for one that may never have been published.
    """

    zine: str
    source: Source
    editor: str | None = None
    number: str | None = None
    host: str | None = None
    abbreviation: str | None = None
    folded: bool = False
    unseen: bool = False
    confidence: float = 1.0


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
    """`doubtful` has the records that are not `BELIEVED`, and so are in none of the other fields."""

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
    polls: tuple[Placing, ...] = ()
    namings: tuple[Naming, ...] = ()
    sections: tuple[Section, ...] = ()
    paragraphs: tuple[Paragraphs, ...] = ()
    doubtful: "Records | None" = None


Doubtable = Publisher | Opening | ListEntry | Placing | Naming
# The kinds of record that may wait in the review queue, by their names in `Records`.
DOUBTABLE: dict[str, type[Doubtable]] = {
    "publishers": Publisher,
    "openings": Opening,
    "lists": ListEntry,
    "polls": Placing,
    "namings": Naming,
}


def doubtful(kind: str) -> str:
    """The name that the doubtful records of a kind are filed under."""
    return f"doubtful {kind}"
