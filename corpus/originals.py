"""Each ingested file, byte for byte, named by its SHA-256."""

import hashlib
import shutil
from dataclasses import dataclass
from pathlib import Path

from corpus.files import replacing, sync_folder


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@dataclass(frozen=True, slots=True)
class Originals:
    folder: Path

    def path(self, sha256: str) -> Path:
        return self.folder / sha256[:2] / sha256

    def keep(self, source: Path, sha256: str) -> None:
        """Copy `source` in, unless a sound copy is here. Raises OSError if the copy does not have this hash."""
        target = self.path(sha256)
        if target.exists() and sha256_of(target) == sha256:
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        with replacing(target) as draft:
            shutil.copyfile(source, draft)
            if sha256_of(draft) != sha256:
                raise OSError("it changed while it was being copied")
        for folder in (self.folder, self.folder.parent):  # Either may have gained a folder just now.
            sync_folder(folder)
