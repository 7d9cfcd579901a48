"""Keeps the public view in step with an archive that others are writing to."""

import threading
from collections.abc import Sequence
from pathlib import Path

from corpus.changes import Review
from corpus.decisions import Accession, Decision, Merge, Split
from corpus.errors import ArchiveError
from corpus.folder import Folder
from dipzine.archive import Archive
from dipzine.pipeline.finishing import finished, require_complete
from dipzine.pipeline.public import follow_withholdings
from dipzine.pipeline.to_do import Step, to_do
from dipzine.progress import OnProgress
from dipzine.queries.withheld import Withheld, applied, withholdings_key
from dipzine.reading_room.cache import ArchiveState, Cache
from dipzine.reading_room.view import View


class ReadingRoom:
    """Threads may share one. Without `unreviewed`, only confirmed findings are shown."""

    def __init__(self, archive: Archive, *, unreviewed: bool = True) -> None:
        self._stored, self._unreviewed = Folder(archive.path), unreviewed
        self._cache, self._lock = Cache(), threading.Lock()
        self._folder: Folder | None = None
        self._view: View | None = None

    def view(self, progress: OnProgress | None = None) -> View:
        """The archive as it is now. The first view finishes stopped work. Raises ArchiveError for damage."""
        with self._lock:
            folder = self._folder = self._folder or finished(self._stored, progress, for_public=True)
            if not self._view or self._view.state.stamp != _stamp(folder):
                self._view = self._new_view(folder, progress)
            return self._view

    def complete_view(self, progress: OnProgress | None = None) -> View:
        """The same, but raises ArchiveError if the archive is half way through a change, or lacks anything."""
        view = self.view(progress)
        require_complete(self._folder or self._stored)
        return view

    def _new_view(self, folder: Folder, progress: OnProgress | None) -> View:
        folder.require_whole_log()
        if withholdings_key(folder):
            follow_withholdings(folder, progress)
        stamp, log = _stamp(folder), folder.decisions.entries()
        hidden = applied(folder) if withholdings_key(folder) else Withheld()
        if hidden is None:
            raise ArchiveError("Something has been withheld just now. Try again in a moment.")
        said = [entry for entry in log if not isinstance(entry, Accession)]
        state = ArchiveState(stamp, (said, hidden), self._lasting(folder, said, hidden))
        return View(folder, state, self._cache, log, hidden, self._unreviewed)

    def _lasting(self, folder: Folder, said: Sequence[Decision], hidden: Withheld) -> ArchiveState | None:
        """The last view's lasting state if it still holds, or else a new one. There is none during an ingest."""
        left = to_do(folder)
        if left.step is not Step.WHOLE:
            return None
        state = ArchiveState(left.contents, ([entry for entry in said if not _is_of_people_or_findings(entry)], hidden))
        earlier = self._view and self._view.state.lasting
        return earlier if earlier == state else state


def _is_of_people_or_findings(entry: Decision) -> bool:
    if isinstance(entry, Review):
        return not entry.of_record
    return isinstance(entry, Merge | Split) and entry.what == "person"


def _stamp(folder: Folder) -> object:
    """Something that changes with any write to the log or to either catalogue."""
    catalogues = (each.catalogue_file for each in (folder, folder.public))
    files = [path for file in catalogues for path in (file, file.with_name(f"{file.name}-wal"))]
    return tuple(map(_time_and_size, (*files, folder.decisions.path)))


def _time_and_size(path: Path) -> tuple[int, int] | None:
    """None if the file is missing or empty, as SQLite's log is until something is written."""
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_mtime_ns, status.st_size) if status.st_size else None
