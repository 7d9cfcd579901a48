"""The log's entries that put right what was derived, and the one that says whom a collector should tell."""

from corpus.changes import Decision


class Rename(Decision, frozen=True, tag="rename"):
    """A person, zine or game that was listed as `name` is listed as `new`. A person also has their `id`."""

    what: str
    name: str
    new: str
    id: str | None = None


class Hiding(Decision, frozen=True, tag="hiding"):
    """A person, zine or game of this `name` is false. Or else the record that says `name` is, in these `documents`."""

    what: str
    name: str
    id: str | None = None
    documents: tuple[str, ...] = ()
    note: str | None = None


class Addition(Decision, frozen=True, tag="addition"):
    """A page has a record that was missed, in the line that reads `quote` if one was chosen.

    `title` is a game's, a poll's or an article's. `number` is a rank, or the places that are wanted.
    """

    what: str
    document: str
    page: int
    quote: str | None = None
    name: str | None = None
    zine: str | None = None
    title: str | None = None
    place: str | None = None
    country: str | None = None
    year: int | None = None
    number: int | None = None
    note: str | None = None


class Seating(Decision, frozen=True, tag="seating"):
    """In a `game`, the `power`'s player who `was` read in these spellings is `name`, or with none is no player.

    With no spellings, `name` is a player who was missed.
    """

    game: str
    power: str
    name: str | None = None
    was: tuple[str, ...] = ()
    note: str | None = None


class Contact(Decision, frozen=True, tag="contact"):
    """Whom a collector should tell, and how. With no `text`, nobody is named."""

    text: str | None = None


CURATIONS = (Rename, Hiding, Addition, Seating, Contact)
