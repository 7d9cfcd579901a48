"""Where a statement was printed."""

from dataclasses import dataclass

from ingest.pages import Box


@dataclass(frozen=True, slots=True)
class FileRef:
    """An original: its name as ingested, and the hash that identifies it."""

    name: str
    sha256: str


@dataclass(frozen=True, slots=True)
class Source:
    """Part of one line. Pages and lines count from 1; `offset` counts characters into the page's text."""

    file: str
    sha256: str
    page: int
    line: int
    offset: int = 0
    box: Box | None = None


@dataclass(frozen=True, slots=True)
class IssueRef:
    """The issue that a file turned out to be."""

    zine: str | None = None
    number: str | None = None
    year: int | None = None
    month: int | None = None

    def __str__(self) -> str:
        return " ".join(part for part in (self.zine or "an unidentified zine", self.number) if part)
