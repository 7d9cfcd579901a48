"""Takes files in: each is surveyed, copied among the originals and entered in the log, before any page is read."""

from collections.abc import Container, Iterable
from dataclasses import asdict

from corpus.catalogue import Catalogue
from corpus.decisions import Accession, DecisionLog, Document, document_id, with_accession
from corpus.errors import ArchiveError
from corpus.folder import Folder
from corpus.left_out import note_left_out
from dipzine.pages.stored import stored_pages
from dipzine.pipeline.accessioning import Accessioner
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.examining import Examined, examine
from dipzine.pipeline.page_text import NO_TESSERACT
from dipzine.pipeline.request import Request
from dipzine.wording import readable
from ingest.options import Limits


def admit(batch: Batch, catalogue: Catalogue, request: Request) -> tuple[dict[str, Document], set[str]]:
    """Takes the files in. Returns the documents that are in use, and the ids of those that were named."""
    log, held = batch.folder.decisions, catalogue.document_keys().keys()
    require_entries(log, held)
    accessions, finished = log.accessions(), held | log.rearranged()
    named = _take_in(batch, request, accessions, finished, Accessioner(batch, catalogue, request))
    if batch.left_out or batch.taken:
        note_left_out(batch.folder.left_out, batch.left_out, batch.taken)
    documents, pieces = log.documents(), log.pieces()
    batch.report.removed = sorted(accessions[id].name for id in named - documents.keys() - pieces.replaced())
    named |= {piece for id in named for piece, _ in pieces.pages_of(id)}
    if request.only_finished:
        documents = {id: each for id, each in documents.items() if id in finished or _is_read(batch.folder, each)}
    return documents, named & documents.keys()


def _is_read(folder: Folder, document: Document) -> bool:
    """Whether every page of the document is stored."""
    has_counts = all(folder.page_store.contents(part.sha256) for part in document.parts)
    return has_counts and all(page for _, _, page in stored_pages(folder, document))


def require_entries(log: DecisionLog, held: Iterable[str]) -> None:
    """Raise ArchiveError if the log has lost the entry of a document that the catalogue holds."""
    entered = {entry.document for entry in log.history() if isinstance(entry, Accession)}
    if lost := set(held) - entered - log.rearranged():
        raise ArchiveError(
            f"{log.path} has no entry for {len(lost)} of the archive's files. "
            "Restore it from a backup; or run `dipzine rebuild --accept-losses`, and ingest those files again."
        )


def _take_in(
    batch: Batch, request: Request, documents: dict[str, Document], finished: Container[str], accessioner: Accessioner
) -> set[str]:
    """Store and log each file, add it to `documents`, and return the ids of all that were named.

    One that was never `finished` is reported as new.
    """
    named: set[str] = set()
    limits = {name: value for name, value in asdict(batch.options.limits).items() if value > getattr(Limits(), name)}
    for examined in examine(batch, request.inputs, set(documents)):
        id = document_id(examined.parts)
        if id not in documents and examined.scanned == examined.pages and not batch.can_ocr(batch.options):
            batch.refuse(examined.input, NO_TESSERACT)
            continue
        if request.stated.number and named - {id}:
            batch.refuse(examined.input, "--number is for one issue, and this is another; ingest it without")
            continue
        try:
            _keep_originals(batch.folder, examined)
        except OSError as error:
            batch.refuse(examined.input, f"it could not be copied: {error.strerror or error}")
            continue
        batch.mended(examined.input)
        if examined.container:
            batch.report.unpacked.setdefault(readable(examined.container.path), []).append(id)
        for part, contents in zip(examined.parts, examined.contents, strict=False):
            batch.folder.page_store.keep_contents(part.sha256, contents)
        *folders, name = examined.input.place
        screened = request.screened and id not in documents
        entry = Accession(
            id, name, examined.parts, tuple(folders), **asdict(request.stated), limits=limits, screened=screened
        )
        (batch.report.known if id in finished or id in named else batch.report.added).append(id)
        if (document := with_accession(documents.get(id), entry)) != documents.get(id):
            accessioner.enter(entry, documents.get(id))
            documents[id] = document
        named.add(id)
    return named


def _keep_originals(folder: Folder, examined: Examined) -> None:
    for file, part in zip(examined.input.files, examined.parts, strict=True):
        folder.originals.keep(file, part.sha256)
        if part.other_ocr:
            folder.originals.keep(examined.input.other_ocr[file].file, part.other_ocr)
