"""The index on disk. A manifest names the generation in use: a folder with an engine's files and their ledger."""

import errno
import os
import re
import shutil
import sqlite3
import uuid
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from corpus.errors import ArchiveError
from corpus.files import sync_file, sync_folder, write_whole
from search.contents import LineLabel
from search.engine import Engine
from search.ledger import Ledger
from search.opening import open_engine

MEND = "`dipzine reindex` makes it again."
_GENERATION = re.compile(r"(whoosh|tantivy)-[0-9a-f]{12}")
# A larger ledger is left to SQLite's check, which passes over unused bytes, so that an update need not read it all.
_SEALED_BYTES = 4_000_000


class BrokenIndex(ArchiveError):
    """Making the index again will mend it."""


class _Manifest(msgspec.Struct, forbid_unknown_fields=True):
    generation: str = msgspec.field(name="edition")
    code: str
    seal: int


@dataclass(frozen=True, slots=True)
class Generation:
    """One build of the index. `code` is a hash of the code that made it."""

    folder: Path
    code: str

    @classmethod
    def current(cls, index: Path) -> "Generation":
        manifest = _manifest(index)
        return cls(index / manifest.generation, manifest.code)

    @classmethod
    def create(cls, index: Path, engine: str, code: str) -> "Generation":
        """Make an empty generation, which nobody reads until it is published."""
        generation = cls(index / f"{engine}-{uuid.uuid4().hex[:12]}", code)
        open_engine(engine, generation._files, create=True).close()
        with closing(Ledger(generation._ledger, create=True)) as ledger:
            ledger.finish({}, (), generation.checksums(ledger))
        return generation

    @property
    def engine_name(self) -> str:
        return self.folder.name.partition("-")[0]

    @property
    def _files(self) -> Path:
        return self.folder / "engine"

    @property
    def _ledger(self) -> Path:
        return self.folder / "ledger.sqlite"

    def engine(self, unseen: int = 0) -> closing[Engine]:
        return closing(open_engine(self.engine_name, self._files, unseen=unseen))

    def ledger(self) -> closing[Ledger]:
        return closing(Ledger(self._ledger))

    def publish(self) -> None:
        manifest = _Manifest(self.folder.name, self.code, self._seal())
        write_whole(self.folder.parent / "manifest.json", msgspec.json.encode(manifest))

    def sweep(self) -> None:
        """Remove every other generation. One that Windows will not let go of waits for the next time."""
        for path in self.folder.parent.iterdir():
            if path != self.folder and path.is_dir():
                shutil.rmtree(path, ignore_errors=True)

    def checksums(self, ledger: Ledger) -> dict[str, tuple[int, int]]:
        """Flush the engine's new files, and give the size and checksum of all.

        Engines never change a file, but for Tantivy's lists, so the known ones are not read again.
        """
        known, files = ledger.files(), {}
        for name, size in self._sizes().items():
            if name in known and not name.endswith(".json"):
                files[name] = known[name]
            else:
                sync_file(self._files / name)
                files[name] = (size, _checksum(self._files / name))
        sync_folder(self._files)
        return files

    def is_whole(self, ledger: Ledger) -> bool:
        """Whether every file is there at its right size."""
        return {name: size for name, (size, _) in ledger.files().items()}.items() <= self._sizes().items()

    def faults(self) -> Iterator[str]:
        """What is wrong with the files, from their bytes alone: nothing of the engine's is loaded."""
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
        """The size of each of the engine's files, without empty locks and what a file manager leaves."""
        stray = (".DS_Store", "Thumbs.db", "desktop.ini")
        sizes = {path.name: path.stat().st_size for path in self._files.iterdir() if path.is_file()}
        return {name: size for name, size in sizes.items() if size and name not in stray and not name.startswith("._")}

    def _seal(self) -> int:
        small = self._ledger.stat().st_size < _SEALED_BYTES
        return zlib.crc32(self.code.encode(), _checksum(self._ledger) if small else 0)


def engine_in_use(index: Path) -> str:
    """The name of the index's engine: from the manifest or, if that is lost, from the folders' names."""
    try:
        with mendable():
            return Generation.current(index).engine_name
    except BrokenIndex:
        return "tantivy" if any(index.glob("tantivy-*")) else "whoosh"


def check(index: Path) -> list[str]:
    try:
        with mendable():
            return [f"The search index is damaged: {fault}. {MEND}" for fault in Generation.current(index).faults()]
    except BrokenIndex as error:
        return [str(error)]


def labels_from_games(index: Path, document: str) -> set[LineLabel]:
    """What the games say of a document's lines, or nothing while the index is broken."""
    with suppress(BrokenIndex), mendable(), Generation.current(index).ledger() as ledger:
        return ledger.labels(document)
    return set()


@contextmanager
def open_index(index: Path, unseen: int) -> Iterator[tuple[Engine, Ledger]]:
    with mendable(), ExitStack() as stack:
        for last_try in (False, True):
            generation = Generation.current(index)
            try:
                opened = stack.enter_context(generation.engine(unseen)), stack.enter_context(generation.ledger())
                break
            except Exception:  # A writer may have swept it away this moment.
                if last_try:
                    raise
        yield opened


@contextmanager
def mendable() -> Iterator[None]:
    """Turn whatever a damaged index raises into BrokenIndex, even a panic of Tantivy's, which is no Exception."""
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
    """Raise OSError for a full disk, of which Tantivy tells only in words."""
    try:
        yield
    except (ValueError, sqlite3.OperationalError) as error:
        sqlite_is_full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        if sqlite_is_full or re.search("No space left|not enough space", str(error)):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from error
        raise


def _manifest(index: Path) -> _Manifest:
    manifest = msgspec.json.decode((index / "manifest.json").read_bytes(), type=_Manifest)
    if not _GENERATION.fullmatch(manifest.generation):
        raise ValueError(manifest.generation)
    return manifest


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum
