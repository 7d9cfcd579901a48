"""The order in which a document's pages are read."""

from corpus.decisions import Document
from corpus.errors import ArchiveError
from corpus.folder import Folder
from dipzine.pages.stored import all_pages
from extract.page_order.orders import reading_order


def page_order(folder: Folder, document: Document) -> tuple[str, ...]:
    """Each page by its number in the file, with `a` or `b` for the left or right half of a sheet."""
    if (pages := all_pages(folder, document)) is None:
        raise ArchiveError(f"{document.name} has pages that are not read yet. `dipzine ingest` reads them.")
    return reading_order(pages, document.order).names
