"""When the archive was last backed up and published. Losing this record loses nothing else."""

from contextlib import suppress
from datetime import UTC, datetime

import msgspec

from corpus.bags import is_bag
from corpus.changes import Removal, Withholding, change_id
from corpus.files import write_whole
from corpus.folder import Folder


class Copy(msgspec.Struct, frozen=True, kw_only=True):
    """A copy that was made in the folder `path`, when the log had so many `entries`."""

    path: str
    entries: int
    at: str = msgspec.field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))


class Publication(Copy, frozen=True, kw_only=True):
    """`hidden` has the ids of the withholdings and removals that the site follows."""

    url: str
    title: str
    unreviewed: bool
    hidden: tuple[str, ...]


class Upkeep(msgspec.Struct, frozen=True):
    backup: Copy | None = None
    publication: Publication | None = None


def read_upkeep(folder: Folder) -> Upkeep:
    try:
        return msgspec.json.decode((folder.root / "upkeep.json").read_bytes(), type=Upkeep)
    except (OSError, ValueError, msgspec.DecodeError):
        return Upkeep()


def note_upkeep(folder: Folder, **news: Copy) -> None:
    """Record a backup or a publication, unless the archive cannot be written to, or is itself a backup."""
    upkeep = msgspec.structs.replace(read_upkeep(folder), **news)
    with suppress(OSError):
        if not (folder.is_read_only() or is_bag(folder.root.parent)):
            write_whole(folder.root / "upkeep.json", msgspec.json.encode(upkeep))


def hidden_now(folder: Folder) -> tuple[str, ...]:
    """The ids of the withholdings, and of the removals of what was once shown."""
    log = folder.decisions.entries()
    return tuple(change_id(e) for e in log if isinstance(e, Withholding) or (isinstance(e, Removal) and not e.doubt))


def site_shows_too_much(folder: Folder) -> bool:
    """Whether something has been withheld or removed since the site was last published."""
    last = read_upkeep(folder).publication
    return bool(last and set(hidden_now(folder)) - set(last.hidden))
