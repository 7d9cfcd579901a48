"""Writes that survive a crash: beside their place, flushed, then renamed."""

import os
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

# Seconds between tries at a rename. Windows refuses one while a reader or a virus scanner has the file open.
_RENAME_WAITS = (0.02, 0.05, 0.1, 0.25, 0.5, 1, 1, 2)


@contextmanager
def replacing(target: Path, *, flush: bool = True) -> Iterator[Path]:
    """A path to write to, which becomes `target` if the block succeeds and is removed if it does not.

    Without `flush` a power cut may lose the file, which suits only the many small ones that can be made again.
    """
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        yield draft
        if flush:
            sync_file(draft)
        _rename(draft, target)
        if flush:
            sync_folder(target.parent)
    except OSError as error:
        if error.filename in (None, str(draft)) and error.errno:
            error.filename = str(target)  # A message should name the file that the user knows.
        raise
    finally:
        with suppress(OSError):  # On a read-only disk this fails too, and would hide the first error.
            draft.unlink()


def _rename(draft: Path, target: Path) -> None:
    for wait in _RENAME_WAITS:
        try:
            draft.replace(target)
            return
        except PermissionError:
            time.sleep(wait)
    draft.replace(target)


def copy_folder(source: Path, target: Path) -> None:
    """Copy the files of a folder, without their permissions. One that goes meanwhile is passed over."""
    for folder, _, names in os.walk(source):
        (into := target / Path(folder).relative_to(source)).mkdir(parents=True, exist_ok=True)
        for name in names:
            with suppress(FileNotFoundError):
                shutil.copyfile(Path(folder, name), into / name)


def write_whole(target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with replacing(target) as draft:
        draft.write_bytes(data)


def sync_file(path: Path) -> None:
    """Return once the file's bytes are on the disk."""
    with path.open("r+b") as written:
        os.fsync(written.fileno())


def sync_folder(folder: Path) -> None:
    """Make a new name in `folder` durable. Windows cannot open a folder, and journals its names anyway."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        except OSError:
            pass  # Some network file systems refuse; the file itself is already flushed.
        finally:
            os.close(descriptor)
