"""What the archivist says at the desk: corrections, an issue's details, reviews, withholding, and undoing."""

import hashlib
from collections import Counter
from collections.abc import Sequence

import msgspec

from corpus.decisions import KINDS, Decision
from ingest.pages import Box


class Correction(Decision, frozen=True, tag="correction"):
    """The words `quote` should read `text`. They are at `box` in the page's image, or else at `offset` in its text.

    `before` and `after` are the words beside them. Without `underlined`, any marks stay as they were read.
    """

    document: str
    page: int
    quote: str
    text: str
    box: Box | None = None
    offset: int = 0
    before: str = ""
    after: str = ""
    underlined: bool | None = None
    note: str | None = None


class Details(Decision, frozen=True, tag="details"):
    """An issue's title, number or date, in place of our guess."""

    document: str
    zine: str | None = None
    number: str | None = None
    date: str | None = None


class Review(Decision, frozen=True, tag="review"):
    """A finding is `confirmed` or `dismissed`. `about` says which in words, for when the finding has gone."""

    finding: str
    status: str
    about: str
    note: str | None = None


class Withholding(Decision, frozen=True, tag="withholding"):
    """A `page`, an `issue` or a `zine` is kept from the public. `documents` are those that it meant at the time."""

    what: str
    documents: tuple[str, ...]
    zine: str | None = None
    number: str | None = None
    page: int | None = None
    note: str | None = None


class SetAside(Decision, frozen=True, tag="set-aside"):
    """An item of the review queue is to be left as it is."""

    item: str
    about: str


class Undo(Decision, frozen=True, tag="undo"):
    """Cancels the latest earlier entry with this id, which may itself be an undo."""

    change: str


KINDS |= {"correction": Correction, "details": Details, "review": Review, "withholding": Withholding}
KINDS |= {"set-aside": SetAside, "undo": Undo}


def change_id(entry: Decision) -> str:
    return hashlib.sha256(msgspec.json.encode(entry, order="sorted")).hexdigest()[:10]


def standing(log: Sequence[Decision]) -> list[bool]:
    """For each entry, whether it still holds."""
    undone: Counter[str] = Counter()
    holds = []
    for entry in reversed(log):
        if cancelled := bool(undone) and (id := change_id(entry)) in undone:
            undone -= Counter([id])
        elif isinstance(entry, Undo):
            undone[entry.change] += 1
        holds.append(not cancelled)
    return holds[::-1]
