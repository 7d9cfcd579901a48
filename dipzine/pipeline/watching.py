"""Tells when the files in a scanner's folder are whole."""

import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dipzine.pipeline.inputs import Inputs, find_inputs
from dipzine.pipeline.page_jobs import survey_part
from dipzine.progress import Problem
from ingest.errors import UnreadableFile
from ingest.formats import Format, identify
from ingest.options import ReadOptions

# A scanner may stall in mid-file while its feeder is filled. After this long, the file is as whole as it will be.
PATIENCE = 600.0
_Stamp = tuple[int, int]


@dataclass(slots=True)
class WatchedFolders:
    """Gives out each file once it has not changed for `settle` seconds and ends as its format should."""

    folders: Sequence[Path]
    options: ReadOptions
    settle: float
    _seen: dict[Path, tuple[_Stamp, float]] = field(default_factory=dict)
    _taken: dict[Path, _Stamp] = field(default_factory=dict)
    _told: set[Problem] = field(default_factory=set)

    def ready(self, now: float) -> Inputs:
        """The files and problems that are new since the last call. A file comes again only if it changes."""
        inputs = find_inputs(self.folders, pages=False)
        ready = Inputs(problems=[problem for problem in inputs.problems if problem not in self._told])
        untold = [problem for problem in inputs.passed_over if problem not in self._told]
        told = self._told.intersection(inputs.passed_over)
        self._told, earlier, self._seen = told.union(inputs.problems), self._seen, {}
        for input in inputs.found:
            if not (stamp := _stamp(input.path)) or self._taken.get(input.path) == stamp:
                continue
            was, since = earlier.get(input.path, (None, now))
            self._seen[input.path] = stamp, (since := since if was == stamp else now)
            if now - since >= self.settle and (now - since >= PATIENCE or self._is_whole(input.path)):
                self._taken[input.path] = stamp
                ready.found.append(input)
        if ready.found:  # Other files are worth no ingest of their own.
            ready.passed_over = untold
            self._told.update(untold)
        return ready

    def _is_whole(self, path: Path) -> bool:
        try:
            if (format_ := identify(path)) is Format.ZIP:  # Its list of files, which this has read, comes last.
                return True
            if format_ is not Format.PDF:
                return bool(survey_part(path, self.options).pages)
            with path.open("rb") as file:  # A PDF that is cut short may open all the same.
                file.seek(max(0, file.seek(0, os.SEEK_END) - 1024))
                return file.read().rstrip(b"\0\t\n\r ").endswith(b"%%EOF")
        except (OSError, UnreadableFile):
            return False


def _stamp(path: Path) -> _Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


def ready_batches(folders: Sequence[Path], options: ReadOptions, settle: float) -> Iterator[Inputs]:
    """Watch the folders without end, and yield each batch of files that has become ready."""
    watched = WatchedFolders(folders, options, settle)
    while True:
        inputs = watched.ready(time.monotonic())
        if inputs.found or inputs.problems:
            yield inputs
        time.sleep(min(max(settle / 4, 0.05), 5))
