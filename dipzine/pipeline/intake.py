"""Takes files in: each is surveyed, copied among the originals and entered in the log, before any page is read."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import partial

from corpus.catalogue import Catalogue
from corpus.decisions import Accession, DecisionLog, Document, Part, document_id, with_accession
from corpus.errors import ArchiveError
from corpus.folder import Folder
from corpus.originals import sha256_of
from corpus.page_store import Contents
from dipzine.pages.stored import stored_pages
from dipzine.pipeline.accessioning import Accessioner
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.inputs import Input, Inputs
from dipzine.pipeline.page_jobs import survey_part
from dipzine.pipeline.page_text import NO_TESSERACT
from dipzine.pipeline.request import Request
from dipzine.pipeline.workers import Crash
from dipzine.progress import Problem, Stage
from dipzine.wording import readable
from ingest.errors import UnreadableFile
from ingest.options import Limits, ReadOptions


@dataclass(frozen=True, slots=True)
class Examined:
    """`contents` has one entry a part, and is empty for a document that the archive already holds."""

    input: Input
    parts: tuple[Part, ...]
    contents: tuple[Contents, ...] = ()

    @property
    def pages(self) -> int:
        return sum(contents.pages for contents in self.contents)

    @property
    def scanned(self) -> int:
        return sum(len(contents.scanned) for contents in self.contents)


def admit(batch: Batch, catalogue: Catalogue, request: Request) -> tuple[dict[str, Document], set[str]]:
    """Takes the files in. Returns the documents that are in use, and the ids of those that were named."""
    log, held = batch.folder.decisions, catalogue.document_keys().keys()
    require_entries(log, held)
    accessions, finished = log.accessions(), held | log.rearranged()
    named = _take_in(batch, request, accessions, finished, Accessioner(batch, catalogue, request))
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
    named = set()
    limits = {name: value for name, value in asdict(batch.options.limits).items() if value > getattr(Limits(), name)}
    for examined in examine(batch, request.inputs, set(documents)):
        id, path = document_id(examined.parts), readable(examined.input.path)
        if id not in documents and examined.scanned == examined.pages and not batch.can_ocr(batch.options):
            batch.report.problems.append(Problem(path, NO_TESSERACT))
            continue
        try:
            for file, part in zip(examined.input.files, examined.parts, strict=True):
                batch.folder.originals.keep(file, part.sha256)
        except OSError as error:
            batch.report.problems.append(Problem(path, f"it could not be copied: {error.strerror or error}"))
            continue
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


def examine(batch: Batch, inputs: Inputs, known: Container[str]) -> Iterator[Examined]:
    """Hash each input, and count the pages of those not `known`. One that cannot be read becomes a problem instead."""
    new = []
    for input in batch.counted(Stage.CHECKING_FILES, inputs.found):
        try:
            if input.path.is_file() and input.path.stat().st_size > batch.options.limits.max_megabytes * 1e6:
                survey_part(input.path, batch.options)  # Refused at once, without hashing it all.
            parts = tuple(Part(sha256_of(file), name) for file, name in zip(input.files, input.names, strict=True))
        except (OSError, UnreadableFile) as error:
            batch.report.problems.append(Problem(readable(input.path), getattr(error, "strerror", None) or str(error)))
            continue
        if document_id(parts) in known:
            yield Examined(input, parts)
        else:
            new.append(Examined(input, parts))
    surveys = batch.workers.run(partial(_survey, batch.options), new)
    for examined, result in batch.counted(Stage.STORING_FILES, surveys, len(new)):
        if isinstance(result, Crash):
            batch.report.problems.append(Problem(readable(examined.input.path), result.cause))
        else:
            yield result


def _survey(options: ReadOptions, examined: Examined) -> Examined | Crash:
    found: list[Contents] = []
    refusals = []
    for file, part in zip(examined.input.files, examined.parts, strict=True):
        try:
            found.append(survey_part(file, options, part.name))
        except UnreadableFile as error:
            # One bad image among the pages of an issue becomes a failed page.
            found.append(Contents(1, (1,)))
            refusals.append(error.cause)
    if len(refusals) == len(found):
        return Crash(refusals[0])
    return Examined(examined.input, examined.parts, tuple(found))
