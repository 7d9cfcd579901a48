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
from corpus.readings import Readings
from corpus.settings import TEMPLATE

FORMAT = 1
MARKER = "dipzine-archive.json"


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
    def readings(self) -> Readings:
        return Readings(self.root / "readings")

    @property
    def index(self) -> Path:
        return self.root / "index"

    def exists(self) -> bool:
        return (self.root / MARKER).is_file()

    def check(self) -> None:
        """Raises ArchiveError unless this is an archive that this release can use."""
        if not self.exists():
            raise ArchiveError(f"There is no archive at {self.root} yet. Start one with `dipzine ingest FOLDER`.")
        try:
            version = int(json.loads((self.root / MARKER).read_bytes())["format"])
        except (ValueError, KeyError, TypeError) as error:
            raise ArchiveError(f'{self.root / MARKER} is damaged. It should read {{"format": {FORMAT}}}.') from error
        if version > FORMAT:
            raise ArchiveError(
                f"The archive at {self.root} has format {version}, and this dipzine reads up to {FORMAT}: upgrade it."
            )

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
        """A connection of the caller's own, so that threads need share nothing."""
        self.check()
        path = self.root / "catalogue.sqlite"
        if not create and not path.exists():
            raise ArchiveError(f"{path} is missing. `dipzine ingest` makes it again from what the archive keeps.")
        try:
            catalogue = Catalogue(path)
            try:
                yield catalogue
            finally:
                catalogue.close()
        except sqlite3.OperationalError as error:
            raise ArchiveError(f"Cannot use {path}: {error}.") from error
        except sqlite3.DatabaseError as error:
            raise ArchiveError(
                f"{path} is damaged ({error}). Delete that one file and run `dipzine ingest`: nothing will be lost."
            ) from error

    def _create(self) -> None:
        if self.exists():
            return
        if self.root.is_file():
            raise ArchiveError(f"{self.root} is a file. An archive is a folder: choose another with --archive.")
        self.root.mkdir(parents=True, exist_ok=True)
        others = [path for path in self.root.iterdir() if not path.name.startswith(".")]
        if others and not self.exists() and not self.decisions.path.exists():
            raise ArchiveError(f"{self.root} holds other files. Give --archive a new or empty folder.")
        write_whole(self.root / MARKER, json.dumps({"format": FORMAT}).encode() + b"\n")
        if not self.settings.exists():
            write_whole(self.settings, TEMPLATE.encode())
