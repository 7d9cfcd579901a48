"""An archive's folder: where each kind of data lives, its format version, and the writers' lock."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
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


@dataclass(frozen=True, slots=True)
class Folder:
    root: Path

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
        return PageStore(self.root / "readings")

    @property
    def index(self) -> Path:
        return self.root / "index"

    @property
    def catalogue_file(self) -> Path:
        return self.root / "catalogue.sqlite"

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

    @contextmanager
    def writing(self, waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Create the archive if need be, and hold its lock: writers take turns. The lock dies with its process."""
        from filelock import FileLock, Timeout

        self._create()
        self.check()
        lock = FileLock(self.root / "lock")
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
        if not create and not path.exists():
            raise ArchiveError(f"{path} is missing. `dipzine rebuild` makes it again from what the archive keeps.")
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

    def clear_derived(self) -> None:
        """Empty the catalogue, or delete it if it is damaged, and sweep up after crashes. Hold the lock."""
        try:
            with self.catalogue() as catalogue:
                if not (damaged := bool(catalogue.fault())):
                    catalogue.clear()
        except ArchiveError:
            damaged = True
        drafts = [*self.originals.folder.glob("*/.*.part"), *self.page_store.folder.glob("*/*/.*.part")]
        for path in [*drafts, *(self.root.glob(f"{self.catalogue_file.name}*") if damaged else ())]:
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
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return " If the disk is full, make room and run the command again: nothing that was stored is lost."
    return " `dipzine rebuild` makes it again." if name == "SQLITE_ERROR" else ""
