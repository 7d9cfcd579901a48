"""Keeps the public view in step with an archive that others are writing to."""

import threading
from dataclasses import replace
from pathlib import Path

from corpus.catalogue import Issue
from corpus.decisions import Accession
from corpus.folder import Folder
from corpus.overrides import Rulings
from dipzine.archive import Archive
from dipzine.queries.reviews import reviews
from dipzine.queries.withheld import Withheld, withheld
from dipzine.reading_room.cache import Edition, Memory
from dipzine.reading_room.view import View


class ReadingRoom:
    """Threads may share one. Without `unreviewed`, only confirmed findings are shown."""

    def __init__(self, archive: Archive, *, unreviewed: bool = True) -> None:
        self._folder, self._unreviewed = Folder(archive.path), unreviewed
        self._memory, self._lock = Memory(), threading.Lock()
        self._view: View | None = None

    def view(self) -> View:
        """The archive as it is now. Raises ArchiveError if it is missing or damaged."""
        root = self._folder.root
        with self._lock:
            files = (root / "catalogue.sqlite-wal", root / "catalogue.sqlite", self._folder.decisions.path)
            stamp = tuple(map(_stamp, files))
            if not self._view or self._view.edition.stamp != stamp:
                self._view = self._look(stamp)
            return self._view

    def _look(self, stamp: object) -> View:
        with self._folder.catalogue() as catalogue:
            issues, filed = catalogue.issues(), catalogue.facts.keys()
        log = self._folder.decisions.entries()
        hidden = withheld(self._folder)
        if hidden:
            hidden = _with_newcomers(hidden, [issue for issue in issues if issue.id not in filed])
        said = [entry for entry in log if not isinstance(entry, Accession)]
        edition = Edition(stamp, (said, hidden))
        return View(
            self._folder,
            edition,
            self._memory,
            issues,
            Rulings.of(log),
            hidden,
            reviews(self._folder),
            self._unreviewed,
        )


def _with_newcomers(hidden: Withheld, unfinished: list[Issue]) -> Withheld:
    """A file that is still being identified may turn out to be of a withheld zine."""
    return replace(hidden, documents=hidden.documents | {issue.id for issue in unfinished if not issue.zine})


def _stamp(path: Path) -> tuple[int, int] | None:
    """SQLite's log comes and goes with its readers, but is empty unless something was written."""
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_mtime_ns, status.st_size) if status.st_size else None
