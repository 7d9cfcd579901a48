"""Keeps the public view in step with an archive that others are writing to."""

import threading
from dataclasses import replace
from pathlib import Path

from corpus.catalogue import Issue
from corpus.decisions import Accession
from corpus.folder import Folder
from corpus.overrides import Overrides
from dipzine.archive import Archive
from dipzine.queries.reviews import reviews
from dipzine.queries.withheld import Withheld, withheld
from dipzine.reading_room.cache import ArchiveState, Cache
from dipzine.reading_room.view import View


class ReadingRoom:
    """Threads may share one. Without `unreviewed`, only confirmed findings are shown."""

    def __init__(self, archive: Archive, *, unreviewed: bool = True) -> None:
        self._folder, self._unreviewed = Folder(archive.path), unreviewed
        self._cache, self._lock = Cache(), threading.Lock()
        self._view: View | None = None

    def view(self) -> View:
        """The archive as it is now. Raises ArchiveError if it is missing or damaged."""
        root = self._folder.root
        with self._lock:
            files = (root / "catalogue.sqlite-wal", root / "catalogue.sqlite", self._folder.decisions.path)
            stamp = tuple(map(_stamp, files))
            if not self._view or self._view.state.stamp != stamp:
                self._view = self._new_view(stamp)
            return self._view

    def _new_view(self, stamp: object) -> View:
        with self._folder.catalogue() as catalogue:
            issues, filed = catalogue.issues(), catalogue.facts.keys()
        log = self._folder.decisions.entries()
        hidden = withheld(self._folder)
        if hidden:
            hidden = _with_newcomers(hidden, [issue for issue in issues if issue.id not in filed])
        said = [entry for entry in log if not isinstance(entry, Accession)]
        state = ArchiveState(stamp, (said, hidden))
        return View(
            self._folder,
            state,
            self._cache,
            issues,
            Overrides.of(log),
            hidden,
            reviews(self._folder),
            self._unreviewed,
        )


def _with_newcomers(hidden: Withheld, unfinished: list[Issue]) -> Withheld:
    """Also withhold the files that are still being identified, which may turn out to be of a withheld zine."""
    return replace(hidden, documents=hidden.documents | {issue.id for issue in unfinished if not issue.zine})


def _stamp(path: Path) -> tuple[int, int] | None:
    """A file's time and size, or None if it is missing or empty, as SQLite's log is until something is written."""
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_mtime_ns, status.st_size) if status.st_size else None
