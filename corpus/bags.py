"""BagIt 1.0 (RFC 8493): a folder of files under `data/`, with a manifest of their hashes."""

import hashlib
import io
import re
import shutil
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import BinaryIO

from corpus.errors import ArchiveError
from corpus.files import replacing, write_whole
from corpus.originals import sha256_of

_MANIFEST, _TAG_MANIFEST = "manifest-sha256.txt", "tagmanifest-sha256.txt"
_INFO, _DECLARATION = "bag-info.txt", "bagit.txt"


def copy_hashed(source: BinaryIO, target: Path) -> str:
    """Copy a stream to a file, and return the SHA-256 of what was copied."""
    digest = hashlib.sha256()
    target.parent.mkdir(parents=True, exist_ok=True)
    with replacing(target) as draft, draft.open("wb") as copy:
        while block := source.read(1 << 20):
            digest.update(block)
            copy.write(block)
    return digest.hexdigest()


class BagWriter:
    """Writes a bag, which is none until it is finished. Names must have no `%` or line end."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self.hashes: dict[str, str] = {}
        self.size = 0

    def add(self, name: str, source: BinaryIO | bytes) -> None:
        target = self._root / "data" / name
        self.hashes[name] = copy_hashed(io.BytesIO(source) if isinstance(source, bytes) else source, target)
        self.size += target.stat().st_size

    def finish(self, facts: Mapping[str, str]) -> None:
        info = {"Bagging-Date": date.today(), "Payload-Oxum": f"{self.size}.{len(self.hashes)}", **facts}
        tags = {
            _MANIFEST: "".join(f"{sha256}  data/{name}\n" for name, sha256 in sorted(self.hashes.items())),
            _INFO: "".join(f"{label}: {value}\n" for label, value in info.items()),
            _DECLARATION: "BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n",
        }
        listed = "".join(f"{hashlib.sha256(text.encode()).hexdigest()}  {name}\n" for name, text in tags.items())
        for name, text in {_TAG_MANIFEST: listed, **tags}.items():
            write_whole(self._root / name, text.encode())


def is_bag(root: Path) -> bool:
    """Whether a folder is a finished bag. Its declaration is written last."""
    return (root / _DECLARATION).is_file()


def clear_bag(root: Path) -> None:
    """Delete what has been written of a bag that was not finished."""
    shutil.rmtree(root / "data", ignore_errors=True)
    for path in [*(root / name for name in (_DECLARATION, _MANIFEST, _TAG_MANIFEST, _INFO)), *root.glob(".*.part")]:
        path.unlink(missing_ok=True)


def read_manifest(root: Path) -> dict[str, str]:
    """Each payload file's hash, by its name under `data/`. The names are not yet safe to use as paths."""
    if not is_bag(root) or not (root / _MANIFEST).is_file():
        raise ArchiveError(
            f"{root} is not a finished backup: it has no {_DECLARATION} or no {_MANIFEST}. "
            "If it was stopped, run `dipzine backup` again."
        )
    sealed = _hashes(root / _TAG_MANIFEST).get(_MANIFEST) if (root / _TAG_MANIFEST).is_file() else None
    if sealed and sealed != sha256_of(root / _MANIFEST):
        raise ArchiveError(f"{root / _MANIFEST} has changed since the backup was made, so its files cannot be checked.")
    return {name.removeprefix("data/"): sha256 for name, sha256 in _hashes(root / _MANIFEST).items()}


def _hashes(manifest: Path) -> dict[str, str]:
    lines = re.findall(r"(?m)^([0-9a-fA-F]{64})[ \t]+(.+)$", manifest.read_text("utf-8-sig", "replace"))
    return {name: sha256.lower() for sha256, name in lines}
