"""The log as bytes: lines that are only ever added, and a tally by which a lost one is noticed."""

import hashlib
import os
from codecs import BOM_UTF8
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import msgspec

from corpus.files import replacing, sync_folder


class Tally(msgspec.Struct, frozen=True):
    """How many lines have been written, and the log's size after the last."""

    lines: int
    size: int


@dataclass(frozen=True, slots=True)
class LogFile:
    path: Path

    @property
    def tally_file(self) -> Path:
        return self.path.with_suffix(".tally")

    @property
    def set_aside_file(self) -> Path:
        """Where a line goes that a crash cut short."""
        return self.path.with_name(f"{self.path.stem}-set-aside.txt")

    def append_line(self, line: bytes) -> None:
        """Add a line, and return once it is on the disk. The log has its own lock, so this waits for no ingest."""
        from filelock import FileLock

        with FileLock(self.path.with_suffix(".lock")), self.path.open("a+b") as log:
            tally = self.tally()
            if tally and tally.size == log.tell():
                before = tally.lines
            else:
                self._end_last_line(log)
                before = max(_count(self.snapshot()), tally.lines if tally else 0)
            log.write(line + b"\n")
            log.flush()
            os.fsync(log.fileno())
            self._keep_tally(Tally(before + 1, log.tell()))
        sync_folder(self.path.parent)

    def snapshot(self) -> bytes:
        """The log as it is, without a line that is half written."""
        data = self._bytes()
        return data.removesuffix(_torn_end(data))

    def is_torn(self) -> bool:
        """Whether the log ends in half a line."""
        return bool(_torn_end(self._bytes()))

    def tally(self) -> Tally | None:
        try:
            return msgspec.json.decode(self.tally_file.read_bytes(), type=Tally)
        except (OSError, ValueError, msgspec.DecodeError):
            return None

    def lines_lost(self) -> int:
        """How many fewer lines the log has than were written to it."""
        tally = self.tally()  # Read first, since a writer may add to both meanwhile.
        return max(0, tally.lines - _count(self.snapshot())) if tally else 0

    def start_tally(self) -> None:
        """Take the log as it is for whole. The size is left unsaid, so that the next line checks how the log ends."""
        from filelock import FileLock

        with suppress(OSError), FileLock(self.path.with_suffix(".lock")):
            self._keep_tally(Tally(_count(self.snapshot()), -1))

    def seal(self) -> str:
        """The length and hash of the lines so far, with which the log should begin for ever."""
        return _seal(self.snapshot())

    def begins_with(self, seal: str | None) -> bool:
        return not seal or _seal(self.snapshot()[: _length(seal)]) == seal

    def is_shorter_than(self, seal: str | None) -> bool:
        return len(self.snapshot()) < _length(seal or "")

    def _bytes(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    def _end_last_line(self, log: BinaryIO) -> None:
        """Make the log end with a line end. Half a line is first copied to the set-aside file."""
        data = self._bytes()
        if torn := _torn_end(data):
            with self.set_aside_file.open("ab") as aside:
                aside.write(torn + b"\n")
                aside.flush()
                os.fsync(aside.fileno())
            log.truncate(len(data) - len(torn))
        elif data and not data.endswith(b"\n"):
            log.write(b"\n")

    def _keep_tally(self, tally: Tally) -> None:
        # A tally that lags does no harm, so it is not worth a flush or a failure.
        with suppress(OSError), replacing(self.tally_file, flush=False) as draft:
            draft.write_bytes(msgspec.json.encode(tally))


def _torn_end(data: bytes) -> bytes:
    """The last line if it is only the start of an entry. One that is whole but mistyped is not torn."""
    last = data[data.rfind(b"\n") + 1 :]
    written = last.removeprefix(BOM_UTF8).rstrip(b"\0")  # A power cut may leave zeros where the rest was to go.
    if not written.strip():
        return last if b"\0" in last else b""
    try:
        msgspec.json.decode(written.decode(errors="replace"))
    except msgspec.DecodeError as error:
        is_closed = written.count(b"}") >= written.count(b"{")
        return last if "truncated" in str(error) and not is_closed else b""
    return b""


def _count(data: bytes) -> int:
    return sum(1 for line in data.removeprefix(BOM_UTF8).split(b"\n") if line.strip())


def _seal(data: bytes) -> str:
    return f"{len(data)} {hashlib.sha256(data).hexdigest()}"


def _length(seal: str) -> int:
    length = seal.partition(" ")[0]
    return int(length) if length.isdecimal() else 0
