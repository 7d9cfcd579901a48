"""The stage that puts each document's text in the catalogue, and reads its masthead."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from corpus.catalogue import Catalogue, PageText
from corpus.decisions import Document
from corpus.folder import Folder
from dipzine.keys import key_of
from dipzine.pages.stored import stored_pages
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.staleness import document_key, stale_documents
from dipzine.pipeline.workers import Crash
from dipzine.progress import Stage
from extract.mastheads.clues import Masthead
from extract.mastheads.reader import read_masthead
from extract.page_order.orders import reading_order
from ingest.pages import Origin, Page


@dataclass(frozen=True, slots=True)
class _Collated:
    """`content` is a hash of all that later stages read. `lost` says why pages gave no text, by their numbers."""

    pages: list[PageText]
    content: str
    masthead: Masthead
    lost: dict[int, str]
    reordered: tuple[str, ...]


def catalogue_documents(batch: Batch, catalogue: Catalogue, documents: Mapping[str, Document]) -> None:
    """Store the corrected text and the masthead of each stale document, and mark it current."""
    stale = stale_documents(catalogue, documents)
    results = batch.workers.run(partial(_collate, batch.folder), stale)
    for document, result in batch.counted(Stage.READING_MASTHEADS, results, len(stale)):
        if isinstance(result, Crash):
            batch.fail(document.name, result.cause)
            if batch.folder.is_public:  # Its old text may have a page that is now withheld.
                catalogue.remove_documents([document.id])
            continue
        catalogue.put_document(document.id, document.name, result.content, result.pages)
        catalogue.put_statements(document.id, "masthead", key_of(result.masthead, document), result.masthead)
        catalogue.put_statements(document.id, "lost", key_of(result.lost), result.lost)
        if result.reordered and document.id in batch.report.added:
            batch.report.reordered[document.name] = result.reordered
        catalogue.mark_current(document.id, document_key(document))


def _collate(folder: Folder, document: Document) -> _Collated:
    pages, texts = [], []
    for number, (part, original_page, kept) in enumerate(stored_pages(folder, document), 1):
        pages.append(page := kept or Page(number, Origin.OCR, failure="its original cannot be opened"))
        texts.append(PageText(number, part.sha256, original_page, page.origin, page.failure, page.text))
    content = key_of([key_of(page) for page in pages], document.corrections, document.order)
    lost = {page.number: page.lost for page in pages if page.lost}
    order = reading_order(pages, document.order)
    reordered = () if order.is_as_scanned else order.names
    return _Collated(texts, content, read_masthead(order.pages, document.places), lost, reordered)
