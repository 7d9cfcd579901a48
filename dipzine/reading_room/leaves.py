"""One page of an issue, as a reader gets it."""

from dataclasses import dataclass, replace
from functools import lru_cache

from corpus.catalogue import Issue, PageText
from corpus.folder import Folder
from dipzine.reading_room.scans import Scan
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
    return None if page.origin is Origin.TEXT else Scan(folder.originals.path(page.original), page.original_page)


def leaf_of(folder: Folder, issue: Issue, page: PageText) -> Leaf:
    """The catalogue has the text as corrected, and the reading has the boxes. A corrected line keeps only its own."""
    reading = folder.readings.page(page.original, page.original_page)
    read = reading.page.lines if reading else ()
    lines = []
    for at, (text, public) in enumerate(zip(page.text.split("\n"), masked(page.text).split("\n"), strict=True)):
        line = read[at] if at < len(read) else Line(text)
        # A word's other readings would spell out what the mask hides.
        words = [replace(word, choices=()) for word in line.words]
        if line.text != text:
            line = Line(text)
            words = [replace(words[0], start=0, end=len(text), box=words[0].box.union(words[-1].box))] if words else []
        lines.append(Line(public, tuple(w for w in words if MASK not in public[w.start : w.end]), line.marks))
    return Leaf(issue, page.number, page.origin, tuple(lines) if page.text else (), scan_of(folder, page))
