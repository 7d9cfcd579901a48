"""Uploaded files, kept on the disk until the archive has them. Their names are data, and never become paths."""

import re
import shutil
import time
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import BinaryIO

import msgspec

from corpus.decisions import Part, document_id
from corpus.donations import Donation
from corpus.files import replacing, sync_folder, write_whole
from corpus.folder import Folder
from corpus.originals import sha256_of
from dipzine.pipeline.inputs import Input
from dipzine.pipeline.request import Stated
from dipzine.progress import Stage
from dipzine.wording import single_line
from ingest.formats import is_image, natural_key, refusal_by_name

_NAMELESS = ("unnamed",)
_LONGEST_NAME = 200
_A_DAY = 24 * 3600


class UploadState(StrEnum):
    WAITING = "waiting"
    READING = "reading"
    ADDED = "added"
    KNOWN = "known"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Upload:
    """A file, or a folder of page images. `place` is its folders and then its name. `issue` is the id it will have.

    `message` says why it failed. `changes` says what it changed about a file that was held already.
    """

    id: str
    place: tuple[str, ...]
    files: tuple[str, ...]
    size: int
    issue: str
    zine: str | None
    known: bool
    state: UploadState = UploadState.WAITING
    message: str | None = None
    crashes: int = 0
    batch: str | None = None
    changes: tuple[str, ...] = ()
    lang: str | None = None
    donation: Donation = field(default_factory=Donation)

    @property
    def is_pending(self) -> bool:
        return self.state in (UploadState.WAITING, UploadState.READING)

    @property
    def is_locked(self) -> bool:
        """Whether it failed for want of the right password."""
        return self.state is UploadState.FAILED and "is locked" in (self.message or "")

    @property
    def stated(self) -> Stated:
        gave = self.donation
        return Stated(self.zine, lang=self.lang, donor=gave.donor, terms=gave.terms, box=gave.box)


@dataclass(frozen=True, slots=True)
class Activity:
    """What the background process is doing, or the `problem` that stopped it."""

    stage: Stage | None = None
    done: int = 0
    total: int = 0
    problem: str | None = None


@dataclass(frozen=True, slots=True)
class _Names:
    """A set of files' names, kept in a file of its own."""

    path: Path

    def read(self) -> list[str]:
        try:
            return msgspec.json.decode(self.path.read_bytes(), type=list[str])
        except (FileNotFoundError, msgspec.DecodeError):
            return []

    def change(self, change: Callable[[set[str]], set[str]]) -> None:
        from filelock import FileLock

        self.path.parent.mkdir(exist_ok=True)
        with FileLock(self.path.with_suffix(".lock")):
            old = set(self.read())
            if (new := change(old)) != old:
                write_whole(self.path, msgspec.json.encode(sorted(new, key=natural_key)))


@dataclass(frozen=True, slots=True)
class Inbox:
    folder: Folder

    @property
    def root(self) -> Path:
        return self.folder.root / "inbox"

    @property
    def retry_request(self) -> Path:
        """A file that exists while failed pages wait to be tried again."""
        return self.root / "retry"

    @property
    def _missing(self) -> "_Names":
        return _Names(self.root / "missing.json")

    @property
    def _passed_over(self) -> "_Names":
        return _Names(self.root / "passed-over.json")

    def expect(self, names: Iterable[str]) -> None:
        """Note the files that are about to be sent. Each is `missing` until it has arrived."""
        places = (_place(name) for name in names)
        self._missing.change(lambda missing: missing | {"/".join(place) for place in places if _is_document(place)})

    def missing(self) -> list[str]:
        return self._missing.read()

    def forget_missing(self) -> None:
        self._missing.change(lambda _: set())

    def passed_over(self) -> list[str]:
        """The files that were sent and are no documents, with their folders. They stay listed until forgotten."""
        return self._passed_over.read()

    def forget_passed_over(self) -> None:
        self._passed_over.change(lambda _: set())

    def receive(
        self,
        files: Iterable[tuple[str, BinaryIO]],
        *,
        zine: str | None = None,
        pages: bool = False,
        batch: str | None = None,
        lang: str | None = None,
        donation: Donation | None = None,
    ) -> tuple[list[Upload], list[str]]:
        """The uploads, once they are safely on the disk, and the names of files that are no documents."""
        groups: dict[tuple[tuple[str, ...], int], list[tuple[str, BinaryIO]]] = defaultdict(list)
        passed_over, sent = [], []
        for count, (sent_as, stream) in enumerate(files, 1):
            sent.append(place := _place(sent_as))
            *folders, name = place
            if not _is_document(place):
                passed_over.append(place)
            elif pages and is_image(name):
                groups[tuple(folders) or ("pages",), 0].append((name, stream))
            else:
                groups[(*folders, name), count].append((name, stream))
        with self.folder.catalogue() as catalogue:
            held = set(catalogue.document_keys())
        uploads = []
        for (place, _), group in groups.items():
            kept = self._keep(place, group)
            said = replace(kept, zine=single_line(zine), batch=single_line(batch), lang=lang)
            self.save(upload := replace(said, known=kept.issue in held, donation=donation or Donation()))
            uploads.append(upload)
        if uploads:
            sync_folder(self.root)
        if self._missing.path.exists():
            self._missing.change(lambda missing: _without(missing, sent))
        if passed_over:
            self._passed_over.change(lambda listed: listed | set(map("/".join, passed_over)))
        return uploads, [place[-1] for place in passed_over]

    def uploads(self) -> list[Upload]:
        """Every upload, oldest first."""
        found = []
        for path in sorted(self.root.glob("*/upload.json")):
            with suppress(FileNotFoundError, msgspec.DecodeError):
                found.append(msgspec.json.decode(path.read_bytes(), type=Upload))
        return found

    def save(self, upload: Upload) -> None:
        """Store an upload's state, and delete its files once the archive has its own copies."""
        write_whole(self.root / upload.id / "upload.json", msgspec.json.encode(upload))
        if upload.state in (UploadState.ADDED, UploadState.KNOWN):
            for file in self.input(upload).files:
                file.unlink(missing_ok=True)

    def input(self, upload: Upload) -> Input:
        files = tuple(self.root / upload.id / str(number) for number in range(len(upload.files)))
        return Input(files[0] if len(files) == 1 else files[0].parent, files, upload.place, upload.files)

    def clear(self) -> None:
        """Forget the uploads that are done with, and what a crash left of any that never arrived whole."""
        done = {upload.id for upload in self.uploads() if not upload.is_pending}
        for path in self.root.glob("*-*"):
            stray = not (path / "upload.json").exists() and time.time() - path.stat().st_mtime > _A_DAY
            if path.name in done or stray:
                shutil.rmtree(path, ignore_errors=True)

    def activity(self) -> Activity:
        try:
            return msgspec.json.decode((self.root / "activity.json").read_bytes(), type=Activity)
        except (OSError, msgspec.DecodeError):
            return Activity()

    def report(self, activity: Activity) -> None:
        with suppress(OSError):  # Progress is not worth stopping for.
            write_whole(self.root / "activity.json", msgspec.json.encode(activity))

    def _keep(self, place: tuple[str, ...], files: list[tuple[str, BinaryIO]]) -> Upload:
        """Copy the files into a folder of their own. It is an upload once its record is saved."""
        folder = self.root / f"{time.time_ns():x}-{uuid.uuid4().hex[:8]}"
        folder.mkdir(parents=True)
        parts, size = [], 0
        try:
            for number, (name, stream) in enumerate(sorted(files, key=lambda file: natural_key(file[0]))):
                with replacing(folder / str(number)) as draft, draft.open("wb") as copy:
                    shutil.copyfileobj(stream, copy)
                    size += copy.tell()
                parts.append(Part(sha256_of(folder / str(number)), name))
        except OSError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return Upload(folder.name, place, tuple(part.name for part in parts), size, document_id(parts), None, False)


def _is_document(place: tuple[str, ...]) -> bool:
    return place != _NAMELESS and not refusal_by_name(place[-1]) and "__MACOSX" not in place


def _without(missing: set[str], sent: Iterable[tuple[str, ...]]) -> set[str]:
    """The names that are still missing. A file that is sent again without its folder counts, if only one fits."""
    for name in map("/".join, sent):
        fitting = {name} if name in missing else {other for other in missing if other.endswith(f"/{name}")}
        missing = missing - fitting if len(fitting) == 1 else missing
    return missing


def _place(sent_as: str) -> tuple[str, ...]:
    """A file's nearest folders and its name, which are clues to its title and number."""
    parts = (single_line(part[-_LONGEST_NAME:]) for part in re.split(r"[/\\]", sent_as))
    return tuple(part for part in parts if part and part.strip("."))[-4:] or _NAMELESS
