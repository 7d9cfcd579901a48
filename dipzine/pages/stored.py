"""A document's pages as they are stored, with the archivist's corrections applied."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from corpus.decisions import Document, Part
from corpus.folder import Folder
from corpus.page_store import Contents
from dipzine.pages.anchors import corrected
from ingest.options import Limits
from ingest.pages import Page

# For opening a file again: it was taken in, so no limit should stop that.
NO_LIMITS = Limits(max_megabytes=1e6, max_pages=1_000_000, max_megapixels=1e4, max_text_megabytes=1e6)
PAGES_GONE = "some of its kept pages are gone; the next `dipzine ingest` reads them again"


def stored_pages(folder: Folder, document: Document) -> Iterator[tuple[Part, int, Page | None]]:
    """For each page: its original, its number there, and the corrected page, or None if it is not stored."""
    for number, (part, original_page) in enumerate(_places(folder, document), 1):
        yield part, original_page, _corrected(_stored(folder, part, original_page, number), document)


def all_pages(folder: Folder, document: Document) -> list[Page] | None:
    """The document's corrected pages, or None if any of them is not stored."""
    pages = [page for _, _, page in stored_pages(folder, document)]
    return [page for page in pages if page] if all(pages) else None


def stored_page(folder: Folder, document: Document, number: int) -> Page | None:
    """One page as it was read, without corrections."""
    place = next(islice(_places(folder, document), number - 1, None), None)
    return _stored(folder, *place, number) if place else None


def corrected_page(folder: Folder, document: Document, number: int) -> Page | None:
    """One page with its corrections made."""
    return _corrected(stored_page(folder, document, number), document)


def _places(folder: Folder, document: Document) -> Iterator[tuple[Part, int]]:
    for part in document.parts:
        contents = folder.page_store.contents(part.sha256)
        yield from ((part, original_page) for original_page in page_range(document, contents))


def page_range(document: Document, contents: Contents | None) -> range:
    first, last = document.pages or (1, contents.pages if contents else 1)
    return range(first, last + 1)


def _stored(folder: Folder, part: Part, original_page: int, number: int) -> Page | None:
    stored = folder.page_store.page(part.sha256, original_page)
    return replace(stored.page, number=number) if stored else None


def _corrected(page: Page | None, document: Document) -> Page | None:
    if not page:
        return None
    if page.number in document.withheld:
        return Page(page.number, page.origin)
    return corrected(page, (each for each in document.corrections if each.page == page.number))[0]
