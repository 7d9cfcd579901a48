"""One page of an issue, as a reader gets it."""

from dataclasses import dataclass
from functools import lru_cache

from corpus.catalogue import Issue, PageText
from corpus.decisions import Document
from corpus.folder import Folder
from dipzine.pages.scans import Scan, scan_of
from dipzine.pages.stored import corrected_page
from extract.contacts import MASK, mask_contacts
from ingest.pages import Line, Origin

masked = lru_cache(maxsize=256)(mask_contacts)


@dataclass(frozen=True, slots=True)
class PublicPage:
    """A page with its addresses masked. `scan` is None if it was typed into a file; a failed page has no lines."""

    issue: Issue
    number: int
    origin: Origin
    lines: tuple[Line, ...]
    scan: Scan | None

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)


def public_page(folder: Folder, issue: Issue, document: Document | None, page: PageText) -> PublicPage:
    """The page, corrected and masked. If it is no longer stored, the catalogue has its text, though no boxes."""
    read = corrected_page(folder, document, page.number) if document else None
    lines = read.lines if read and read.text == page.text else tuple(map(Line, page.text.split("\n")))
    public = tuple(map(_masked_line, lines, masked(page.text).split("\n"))) if page.text else ()
    return PublicPage(issue, page.number, page.origin, public, scan_of(folder, page))


def _masked_line(line: Line, text: str) -> Line:
    """The line with its masked text, and without the masked words, whose candidates would spell them out."""
    if text == line.text:
        return line
    return Line(text, tuple(word for word in line.words if MASK not in text[word.start : word.end]), line.marks)
