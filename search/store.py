"""The index on disk. A manifest names the edition in use: a folder with an engine's files and their ledger."""

import errno
import os
import re
import shutil
import sqlite3
import uuid
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec

from corpus.errors import ArchiveError
from corpus.files import sync_folder, write_whole
from search.engine import Engine, open_engine
from search.ledger import Ledger

MEND = "`dipzine reindex` makes it again."
_EDITION = re.compile(r"(whoosh|tantivy)-[0-9a-f]{12}")
# A larger ledger is left to SQLite's check, which passes over unused bytes, so that an update need not read it all.
_SEALED_BYTES = 4_000_000


class BrokenIndex(ArchiveError):
    """Making the index again will mend it."""


class _Manifest(msgspec.Struct, forbid_unknown_fields=True):
    edition: str
    code: str
    seal: int


@dataclass(frozen=True, slots=True)
class Edition:
    """`code` stands for the code that made it."""

    folder: Path
    code: str

    @classmethod
    def current(cls, index: Path) -> "Edition":
        manifest = _manifest(index)
        return cls(index / manifest.edition, manifest.code)

    @classmethod
    def create(cls, index: Path, engine: str, code: str) -> "Edition":
        """An empty one, which nobody reads until it is published."""
        edition = cls(index / f"{engine}-{uuid.uuid4().hex[:12]}", code)
        open_engine(engine, edition._files, create=True).close()
        with closing(Ledger(edition._ledger, create=True)) as ledger:
            ledger.finish({}, (), edition.checksums(ledger))
        return edition

    @property
    def engine_name(self) -> str:
        return self.folder.name.partition("-")[0]

    @property
    def _files(self) -> Path:
        return self.folder / "engine"

    @property
    def _ledger(self) -> Path:
        return self.folder / "ledger.sqlite"

    def engine(self) -> closing[Engine]:
        return closing(open_engine(self.engine_name, self._files))

    def ledger(self) -> closing[Ledger]:
        return closing(Ledger(self._ledger))

    def publish(self) -> None:
        manifest = _Manifest(self.folder.name, self.code, self._seal())
        write_whole(self.folder.parent / "manifest.json", msgspec.json.encode(manifest))

    def sweep(self) -> None:
        """Remove every other edition. One that Windows will not let go of waits for the next time."""
        for path in self.folder.parent.iterdir():
            if path != self.folder and path.is_dir():
                shutil.rmtree(path, ignore_errors=True)

    def checksums(self, ledger: Ledger) -> dict[str, tuple[int, int]]:
        """Engines never change a file, but for Tantivy's lists, so only new ones are read. They are flushed too."""
        known, files = ledger.files(), {}
        for name, size in self._sizes().items():
            if name in known and not name.endswith(".json"):
                files[name] = known[name]
            else:
                with (self._files / name).open("r+b") as written:
                    os.fsync(written.fileno())
                files[name] = (size, _checksum(self._files / name))
        sync_folder(self._files)
        return files

    def is_whole(self, ledger: Ledger) -> bool:
        """A quick look, at the files' names and sizes."""
        return {name: size for name, (size, _) in ledger.files().items()}.items() <= self._sizes().items()

    def faults(self) -> Iterator[str]:
        """It reads bytes, and loads nothing of the engine's."""
        with self.ledger() as ledger:
            if not ledger.is_sound():
                yield "its ledger is altered"
            elif ledger.pending():
                yield "an update of it was not finished"
            else:
                known, present = ledger.files(), self._sizes()
                yield from (f"{name} does not belong in it" for name in sorted(present.keys() - known.keys()))
                for name, (size, checksum) in known.items():
                    if name not in present:
                        yield f"its file {name} is missing"
                    elif (size, checksum) != (present[name], _checksum(self._files / name)):
                        yield f"its file {name} is altered"
                if self._seal() != _manifest(self.folder.parent).seal:
                    yield "its ledger or manifest is altered"

    def _sizes(self) -> dict[str, int]:
        """Lock files are empty, and what a file manager leaves is no part of the index."""
        stray = (".DS_Store", "Thumbs.db", "desktop.ini")
        sizes = {path.name: path.stat().st_size for path in self._files.iterdir() if path.is_file()}
        return {name: size for name, size in sizes.items() if size and name not in stray}

    def _seal(self) -> int:
        small = self._ledger.stat().st_size < _SEALED_BYTES
        return zlib.crc32(self.code.encode(), _checksum(self._ledger) if small else 0)


def engine_in_use(index: Path) -> str:
    """The folders' names still tell, if the manifest is lost."""
    try:
        with mendable():
            return Edition.current(index).engine_name
    except BrokenIndex:
        return "tantivy" if any(index.glob("tantivy-*")) else "whoosh"


def check(index: Path) -> list[str]:
    try:
        with mendable():
            return [f"The search index is damaged: {fault}. {MEND}" for fault in Edition.current(index).faults()]
    except BrokenIndex as error:
        return [str(error)]


@contextmanager
def reading(index: Path) -> Iterator[tuple[Engine, Ledger]]:
    with mendable(), ExitStack() as stack:
        for last_try in (False, True):
            edition = Edition.current(index)
            try:
                opened = stack.enter_context(edition.engine()), stack.enter_context(edition.ledger())
                break
            except Exception:  # A writer may have swept it away this moment.
                if last_try:
                    raise
        yield opened


@contextmanager
def mendable() -> Iterator[None]:
    """A damaged index can raise anything, even a panic of Tantivy's, which is no Exception."""
    try:
        with naming_a_full_disk():
            yield
    except BaseException as error:
        if isinstance(error, ArchiveError) or not (isinstance(error, Exception) or "Panic" in type(error).__name__):
            raise
        if getattr(error, "errno", None) in (errno.ENOSPC, errno.EACCES, errno.EROFS):
            raise  # The disk is at fault, and making the index again would not help.
        raise BrokenIndex(f"The search index is missing or damaged ({type(error).__name__}). {MEND}") from error


@contextmanager
def naming_a_full_disk() -> Iterator[None]:
    """Tantivy and SQLite tell of it only in words."""
    try:
        yield
    except (ValueError, sqlite3.OperationalError) as error:
        if re.search("No space left|not enough space|disk is full", str(error)):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from error
        raise


def _manifest(index: Path) -> _Manifest:
    manifest = msgspec.json.decode((index / "manifest.json").read_bytes(), type=_Manifest)
    if not _EDITION.fullmatch(manifest.edition):
        raise ValueError(manifest.edition)
    return manifest


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum
