"""The form of an entry in the log, the kinds that are made at the archivist's desk, and how any is undone."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime

import msgspec

from ingest.pages import Box


class Decision(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    """What every entry has. Its `kind` says which subclass it is."""

    at: str = msgspec.field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))


class Edit(msgspec.Struct, frozen=True, omit_defaults=True):
    """The words `quote` should read `text`. They are at `box` in the page's image, or else at `offset` in its text.

    `before` and `after` are the words beside them.
    """

    quote: str
    text: str
    box: Box | None = None
    offset: int = 0
    before: str = ""
    after: str = ""


class Correction(Decision, frozen=True, tag="correction"):
    """What a page really prints. Without `underlined`, the marks on the edited words stay as they were read.

    `typed` is the whole page as the archivist typed it in, in place of all that was read there.
    """

    document: str
    page: int
    edits: tuple[Edit, ...]
    underlined: bool | None = None
    note: str | None = None
    typed: str | None = None


class Details(Decision, frozen=True, tag="details"):
    """An issue's title, number or date, in place of our guess. It has none of those that are `cleared`."""

    document: str
    zine: str | None = None
    number: str | None = None
    date: str | None = None
    cleared: tuple[str, ...] = ()


class Review(Decision, frozen=True, tag="review"):
    """A finding or a doubtful record is `confirmed` or `dismissed`. `about` names it, for when it has gone."""

    finding: str
    status: str
    about: str
    note: str | None = None
    of_record: bool = False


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


class Removal(Decision, frozen=True, tag="removal"):
    """A document is taken out of use. `name`, `zine` and `number` say what it was.

    With a `doubt`, it was dipzine that held the document back, for that reason, until the archivist has looked at it.
    """

    document: str
    name: str
    zine: str | None = None
    number: str | None = None
    note: str | None = None
    doubt: str | None = None


class Division(Decision, frozen=True, tag="division"):
    """A file is several issues. `ranges` has the first and last page of each, and leaves no page out."""

    document: str
    name: str
    ranges: tuple[tuple[int, int], ...]


class Ordering(Decision, frozen=True, tag="order"):
    """The order in which a document's pages are read, such as `1b 2a 3`. With none, it is worked out again."""

    document: str
    pages: tuple[str, ...] = ()


class Joining(Decision, frozen=True, tag="joining"):
    """Several files are one issue, in this order. `names` and `pages` have the name and the page count of each."""

    documents: tuple[str, ...]
    names: tuple[str, ...]
    pages: tuple[int, ...]


class Intake(Decision, frozen=True, tag="batch"):
    """A named batch, to which later accessions belong. Undoing it undoes them. `serial` counts the batches."""

    name: str
    serial: int


class Undo(Decision, frozen=True, tag="undo"):
    """Cancels the latest earlier entry with this id, which may itself be an undo."""

    change: str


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
    holds.reverse()
    taken_back = {change_id(e) for e, held in zip(log, holds, strict=True) if isinstance(e, Intake) and not held}
    if not taken_back:
        return holds
    return [held and getattr(e, "batch", None) not in taken_back for e, held in zip(log, holds, strict=True)]
