"""What was read from each original, a small file a page. It is derived, but it is the part that takes weeks."""

import gzip
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec

from corpus.files import write_whole
from ingest.pages import Line, Page

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Contents:
    """How many pages an original has, and which of them need OCR."""

    pages: int
    scanned: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class StoredPage:
    """A page, with the version of the reader and the language that gave it. `failures` counts those in a row.

    `other_ocr` is the hash of any other engine's reading that went into it.
    """

    reader: str
    lang: str
    page: Page
    failures: int = 0
    other_ocr: str | None = None


@dataclass(frozen=True, slots=True)
class PageStore:
    """The `readings/` folder. A missing or damaged entry is given as None, so that its page is simply read again.

    Entries that it lacks are looked for in the read-only folder `beneath`, if there is one.
    """

    folder: Path
    beneath: Path | None = None

    def contents(self, sha256: str) -> Contents | None:
        return self._load(sha256, "contents", Contents)

    def keep_contents(self, sha256: str, contents: Contents) -> None:
        self._save(sha256, "contents", contents)

    def page(self, sha256: str, number: int) -> StoredPage | None:
        return self._load(sha256, f"page-{number:04}", StoredPage)

    def keep_page(self, sha256: str, stored: StoredPage) -> None:
        self._save(sha256, f"page-{stored.page.number:04}", stored)

    def look(self, sha256: str, key: str) -> tuple[Line, ...] | None:
        """The answer to a second look at a crop."""
        return self._load(sha256, f"look-{key}", tuple[Line, ...])

    def keep_look(self, sha256: str, key: str, lines: tuple[Line, ...]) -> None:
        self._save(sha256, f"look-{key}", lines)

    def _path(self, sha256: str, entry: str) -> Path:
        return self.folder / sha256[:2] / sha256 / f"{entry}.json.gz"

    def _save(self, sha256: str, entry: str, value: object) -> None:
        write_whole(self._path(sha256, entry), gzip.compress(msgspec.json.encode(value), 5, mtime=0))

    def _load(self, sha256: str, entry: str, kind: type[T]) -> T | None:
        try:
            return msgspec.json.decode(gzip.decompress(self._path(sha256, entry).read_bytes()), type=kind)
        except (FileNotFoundError, gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError):
            return PageStore(self.beneath)._load(sha256, entry, kind) if self.beneath else None
