"""An archive's folder: where each kind of data lives, its format version, and the writers' lock."""

import json
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from corpus.catalogue import Catalogue
from corpus.decisions import DecisionLog
from corpus.errors import ArchiveError
from corpus.files import write_whole
from corpus.originals import Originals
from corpus.page_store import PageStore
from corpus.settings import TEMPLATE
from corpus.upgrades import MARKER as MARKER
from corpus.upgrades import upgrade, write_marker

FORMAT = 1
_PUBLIC = "public"
_LEAST_ROOM = 1_000_000  # bytes


@dataclass(frozen=True, slots=True)
class Folder:
    """An archive. `public` and `draft` are the same archive with another catalogue and index, in the folder `part`.

    For an archive that cannot be written, what is derived goes to the folder `stand_in` instead.
    """

    root: Path
    part: str = ""
    stand_in: Path | None = None

    @property
    def public(self) -> "Folder":
        """The archive with what is derived from the pages that are not withheld."""
        return replace(self, part=_PUBLIC)

    @property
    def draft(self) -> "Folder":
        """Where a new catalogue is made while the old one is in use."""
        return replace(self, part=f"{self.part or 'catalogue'}-draft")

    @property
    def is_public(self) -> bool:
        return self.part.startswith(_PUBLIC)

    @property
    def derived(self) -> Path:
        return self._written / self.part

    @property
    def _written(self) -> Path:
        return self.stand_in or self.root

    @property
    def _lock_file(self) -> Path:
        return self._written / ("public.lock" if self.is_public else "lock")

    @property
    def finding_records(self) -> Path:
        return self._written / "finding-ids.json"

    @property
    def left_out(self) -> Path:
        return self._written / "left-out.json"

    @property
    def originals(self) -> Originals:
        return Originals(self.root / "originals")

    @property
    def decisions(self) -> DecisionLog:
        return DecisionLog(self.root / "decisions.jsonl")

    @property
    def settings(self) -> Path:
        return self.root / "settings.toml"

    @property
    def page_store(self) -> PageStore:
        return PageStore(self._written / "readings", self.root / "readings" if self.stand_in else None)

    @property
    def index(self) -> Path:
        return self.derived / "index"

    @property
    def catalogue_file(self) -> Path:
        return self.derived / "catalogue.sqlite"

    def exists(self) -> bool:
        return (self.root / MARKER).is_file()

    def check(self) -> None:
        """Raises ArchiveError unless this is an archive that this release can use. An older one is migrated."""
        from filelock import FileLock

        if self.format() < FORMAT:
            with FileLock(self.root / "lock"), FileLock(self.decisions.path.with_suffix(".lock")):
                while (version := self.format()) < FORMAT:
                    upgrade(self.root, version)

    def format(self) -> int:
        """The archive's format. Raises ArchiveError if the archive is missing, or too new."""
        if not self.exists():
            raise ArchiveError(f"There is no archive at {self.root} yet. Start one with `dipzine ingest FOLDER`.")
        try:
            version = int(json.loads((self.root / MARKER).read_bytes())["format"])
            if version < 1:
                raise ValueError(version)
        except (ValueError, KeyError, TypeError) as error:
            raise ArchiveError(f'{self.root / MARKER} is damaged. It should read {{"format": {FORMAT}}}.') from error
        if version > FORMAT:
            raise ArchiveError(
                f"The archive at {self.root} has format {version}, and this dipzine reads up to {FORMAT}: upgrade it."
            )
        return version

    def is_read_only(self) -> bool:
        try:
            (self.root / MARKER).open("r+b").close()  # Windows' `access` knows nothing of read-only disks.
        except OSError:
            return True
        return not os.access(self.root, os.W_OK)

    def is_writable(self) -> bool:
        """Whether what is derived can be written, and there is room for it."""
        return bool(self.stand_in or not self.is_read_only()) and shutil.disk_usage(self._written).free > _LEAST_ROOM

    def has_writer(self) -> bool:
        """Whether some process holds the lock."""
        from filelock import FileLock, Timeout

        try:
            with FileLock(self._lock_file, timeout=0):
                return False
        except Timeout:
            return True
        except OSError:
            return False

    def require_whole_log(self) -> None:
        """Raise ArchiveError if the log has lost entries, one of which may be a withholding."""
        log = self.decisions
        if lost := log.lines_lost():
            what = f"{lost:,} {'entry' if lost == 1 else 'entries'}"
        elif not log.tally() and self._has_outlived(log):
            what = "entries"
        else:
            return
        raise ArchiveError(
            f"{log.path} has lost {what}, so something withheld might be shown. Copy it back from a backup. "
            "If what is missing cannot be had, run `dipzine rebuild --accept-losses`, and then say those things again."
        )

    def _has_outlived(self, log: DecisionLog) -> bool:
        """Whether the catalogue or the stored pages tell of more than the log has."""
        with suppress(ArchiveError), self.catalogue() as catalogue:
            if log.is_shorter_than(catalogue.stage_key("log")):
                return True
        return not log.snapshot().strip() and any(self.page_store.folder.glob("*/*/page-*"))

    @contextmanager
    def writing(self, waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Create the archive if need be, and hold its lock: writers take turns. The lock dies with its process."""
        from filelock import FileLock, Timeout

        self._create()
        self.check()
        lock = FileLock(self._lock_file)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            waiting()
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def catalogue(self, *, create: bool = False) -> Iterator[Catalogue]:
        """Open the catalogue on a connection of the caller's own, so that threads need share nothing."""
        self.check()
        path = self.catalogue_file
        if create:
            self.derived.mkdir(parents=True, exist_ok=True)
        elif not self.has_catalogue():
            fault = "empty" if path.exists() else "missing"
            raise ArchiveError(f"{path} is {fault}. `dipzine rebuild` makes it again from what the archive keeps.")
        try:
            catalogue = Catalogue(path)
            try:
                yield catalogue
            finally:
                catalogue.close()
        except sqlite3.OperationalError as error:
            raise ArchiveError(f"Cannot use {path}: {error}.{_advice(error)}") from error
        except sqlite3.DatabaseError as error:
            raise ArchiveError(
                f"{path} is damaged ({error}). `dipzine rebuild` makes it again, and nothing will be lost."
            ) from error

    def has_catalogue(self) -> bool:
        return self.catalogue_file.exists() and self.catalogue_file.stat().st_size > 0

    def has_sound_catalogue(self) -> bool:
        with suppress(ArchiveError), self.catalogue() as catalogue:
            return not catalogue.fault()
        return False

    def take_catalogue(self, source: "Folder") -> None:
        """Replace the catalogue with a copy of another. Hold the lock."""
        if not self.has_sound_catalogue():
            for path in self.derived.glob(f"{self.catalogue_file.name}*"):
                path.unlink()
        with source.catalogue() as new, self.catalogue(create=True) as catalogue:
            catalogue.take(new)

    def discard(self) -> None:
        """Delete a public or draft catalogue with its index. Hold the lock."""
        if self.part:
            shutil.rmtree(self.derived, ignore_errors=True)

    def sweep(self) -> None:
        """Delete the half-written files that crashes have left. Hold the lock."""
        for path in [*self.originals.folder.glob("*/.*.part"), *self.page_store.folder.glob("*/*/.*.part")]:
            path.unlink(missing_ok=True)

    def _create(self) -> None:
        if self.exists():
            return
        if self.root.is_file():
            raise ArchiveError(f"{self.root} is a file. An archive is a folder: choose another with --archive.")
        self.root.mkdir(parents=True, exist_ok=True)
        others = [path for path in self.root.iterdir() if not path.name.startswith(".")]
        if others and not self.exists() and not self.decisions.path.exists():
            raise ArchiveError(f"{self.root} holds other files. Give --archive a new or empty folder.")
        write_marker(self.root, FORMAT)
        if not self.settings.exists():
            write_whole(self.settings, TEMPLATE.encode())


def _advice(error: sqlite3.OperationalError) -> str:
    name = getattr(error, "sqlite_errorname", "SQLITE_ERROR")
    if name.startswith("SQLITE_READONLY"):
        return " Its disk is read-only, or full."
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return " If the disk is full, make room and run the command again: nothing that was stored is lost."
    return " `dipzine rebuild` makes it again." if name == "SQLITE_ERROR" else ""
