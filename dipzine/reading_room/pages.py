"""One page of an issue, as a reader gets it."""

from dataclasses import dataclass
from functools import lru_cache

from corpus.catalogue import Issue, PageText
from corpus.decisions import Document
from corpus.folder import Folder
from dipzine.pages.scans import Scan
from dipzine.pipeline.page_text import corrected_page
from extract.records.places import MASK, mask_contacts
from ingest.pages import Line, Origin

masked = lru_cache(maxsize=256)(mask_contacts)


@dataclass(frozen=True, slots=True)
class Leaf:
    """`scan` is None for a page that was typed into a file. A page that could not be read has no lines."""

    issue: Issue
    number: int
    origin: Origin
    lines: tuple[Line, ...]
    scan: Scan | None

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)


def scan_of(folder: Folder, page: PageText) -> Scan | None:
    return (
        None
        if page.origin is Origin.TEXT
        else Scan(page.original, page.original_page, folder.originals.path(page.original))
    )


def leaf_of(folder: Folder, issue: Issue, document: Document | None, page: PageText) -> Leaf:
    """With its corrections. If its reading is gone, the catalogue still has the text, though not the boxes."""
    read = corrected_page(folder, document, page.number) if document else None
    lines = read.lines if read and read.text == page.text else tuple(map(Line, page.text.split("\n")))
    public = tuple(map(_masked_line, lines, masked(page.text).split("\n"))) if page.text else ()
    return Leaf(issue, page.number, page.origin, public, scan_of(folder, page))


def _masked_line(line: Line, text: str) -> Line:
    """A masked word's other readings would spell it out, so it has no entry."""
    if text == line.text:
        return line
    return Line(text, tuple(word for word in line.words if MASK not in text[word.start : word.end]), line.marks)
