"""An ingest, step by step.

Each stage stores its rows with their keys, and redoes only those whose key has changed. So a run that is stopped
anywhere is finished by the next.
"""

from collections.abc import Mapping
from contextlib import closing, nullcontext, suppress
from dataclasses import replace

from corpus.catalogue import Catalogue
from corpus.decisions import Document
from corpus.errors import ArchiveError
from corpus.folder import Folder
from corpus.storage import storage_warning
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.cluster import Cluster
from dipzine.pipeline.code_hashes import code_of
from dipzine.pipeline.house_rules import checked_settings
from dipzine.pipeline.indexing import engine_advice, update_index
from dipzine.pipeline.intake import admit, require_entries
from dipzine.pipeline.page_text import read_pages, worth_retrying
from dipzine.pipeline.public import update_public
from dipzine.pipeline.request import Request
from dipzine.pipeline.results import IngestReport
from dipzine.pipeline.screening import hold_back_strays
from dipzine.pipeline.stages import derive
from dipzine.pipeline.to_do import Step, decisions_key, mark, note_finished, to_do, to_do_in
from dipzine.pipeline.workers import Workers
from dipzine.progress import OnProgress, Stage
from dipzine.queries.finding_ids import keep_records
from dipzine.queries.withheld import unsure_copies


def ingest(
    folder: Folder,
    request: Request,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: OnProgress | None = None,
) -> IngestReport:
    """Take the request's files in and bring the archive up to date, holding its lock throughout."""
    with Workers(workers) as pool, nullcontext() if scheduler is None else closing(Cluster(scheduler)) as cluster:
        batch = Batch(folder, request.options, pool, progress, ocr_on_cluster=cluster is not None)
        batch.report.problems = request.inputs.problems
        with folder.writing(waiting=lambda: batch.tell(Stage.WAITING_FOR_LOCK)):
            _run(batch, request, cluster)
    batch.report.advice = engine_advice(folder)
    if not request.only_finished:
        warnings = (storage_warning(folder.root), *(copy.message for copy in unsure_copies(folder)))
        batch.report.warnings = [warning for warning in warnings if warning]
    return batch.report


def catch_up(folder: Folder, progress: OnProgress | None = None) -> IngestReport:
    """Follow the decisions, and finish what was stopped. Files with unread pages are left for an ingest."""
    return ingest(folder, Request(only_finished=True), progress=progress)


def pipeline_code() -> str:
    """A hash of the code of every stage."""
    return code_of(__name__)


def _run(batch: Batch, request: Request, cluster: Cluster | None) -> None:
    folder = batch.folder
    _check_log(folder, request)
    followed = decisions_key(folder)  # Taken first, since decisions may be added while we work.
    checked_settings(folder.settings)
    folder.draft.discard()
    with suppress(ArchiveError):  # The findings as they were, which an older release or a stopped run may have made.
        left = to_do(folder)
        if (left.step, left.code) != (Step.WHOLE, pipeline_code()) or not folder.finding_records.exists():
            keep_records(folder)
    unread = _rebuild_catalogue(batch, request) if request.afresh else _update_catalogue(batch, request, cluster)
    keep_records(folder)
    with folder.catalogue() as catalogue:
        update_index(batch, catalogue, afresh=request.afresh)
        update_public(batch, afresh=request.afresh)
        note_finished(folder, catalogue, followed, pipeline_code(), unread, batch.failures)


def _check_log(folder: Folder, request: Request) -> None:
    if request.accept_losses:
        folder.decisions.history()
        folder.decisions.start_tally()
    folder.require_whole_log()
    if not folder.decisions.tally() and not folder.stand_in:
        folder.decisions.start_tally()


def _update_catalogue(batch: Batch, request: Request, cluster: Cluster | None) -> int:
    """Take the files in, read their pages and run the stages. Returns how many files are left unread."""
    with batch.folder.catalogue(create=True) as catalogue:
        mark(catalogue, Step.READING if to_do_in(catalogue).step in (Step.WHOLE, Step.READING) else Step.CHANGING)
        documents, named = admit(batch, catalogue, request)
        retry = _to_retry(batch.folder, catalogue, request, documents, named)
        read_pages(batch, catalogue, documents, retry, _to_reread(request, documents, named), cluster)
        mark(catalogue, Step.CHANGING)
        documents = hold_back_strays(batch.folder, catalogue, documents)
        derive(batch, catalogue, documents)
    return len(batch.folder.decisions.documents().keys() - documents.keys()) if request.only_finished else 0


def _rebuild_catalogue(batch: Batch, request: Request) -> int:
    """Make a new catalogue beside the old one, which it replaces only when it is whole."""
    folder, old = batch.folder, None
    if folder.has_sound_catalogue():
        with folder.catalogue() as catalogue:
            old = to_do_in(catalogue)
            # The old catalogue may be the only witness to entries that the log has lost.
            require_entries(folder.decisions, () if request.accept_losses else catalogue.document_keys())
    folder.sweep()
    unread = _update_catalogue(replace(batch, folder=folder.draft), request, None)
    if batch.failures and old and old.step is Step.WHOLE and not old.failures and not request.accept_losses:
        folder.draft.discard()
        causes = "".join(f"\n{failure.name}: {failure.cause}." for failure in batch.failures)
        raise ArchiveError(f"The rebuild failed, so the old catalogue is still in use.{causes}")
    folder.take_catalogue(folder.draft)
    folder.draft.discard()
    return unread


def _to_retry(
    folder: Folder, catalogue: Catalogue, request: Request, documents: Mapping[str, Document], named: set[str]
) -> set[str]:
    """The documents whose failed pages are tried again."""
    if request.retry:
        return set(documents)
    if request.only_finished:
        return named
    return named | worth_retrying(folder, catalogue)


def _to_reread(request: Request, documents: Mapping[str, Document], named: set[str]) -> set[str]:
    """The documents whose older OCR is redone: those named, or all if no file was named."""
    if not request.reread:
        return set()
    return named if request.inputs.found else set(documents)
