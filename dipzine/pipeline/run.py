"""An ingest, step by step.

Each stage stores its rows with their keys, and redoes only those whose key has changed. So a run that is stopped
anywhere is finished by the next.
"""

from collections.abc import Mapping
from contextlib import closing, nullcontext, suppress

from corpus.catalogue import Catalogue
from corpus.changes import Review, SetAside, Undo, Withholding
from corpus.decisions import Accession, Document
from corpus.errors import ArchiveError
from corpus.folder import Folder
from corpus.overrides import Overrides
from corpus.settings import Settings
from dipzine.keys import key_of
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.cluster import Cluster
from dipzine.pipeline.house_rules import checked_settings
from dipzine.pipeline.identifying import identify
from dipzine.pipeline.indexing import engine_advice, update_index
from dipzine.pipeline.intake import admit, require_entries
from dipzine.pipeline.mastheads import catalogue_documents
from dipzine.pipeline.page_text import read_pages, worth_retrying
from dipzine.pipeline.records import file_records
from dipzine.pipeline.replaying import replay_games
from dipzine.pipeline.request import Request
from dipzine.pipeline.results import IngestReport
from dipzine.pipeline.statements import extract_statements
from dipzine.pipeline.workers import Workers
from dipzine.progress import OnProgress, Stage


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
        batch.report.passed_over = request.inputs.passed_over
        batch.report.problems = request.inputs.problems
        with folder.writing(waiting=lambda: batch.tell(Stage.WAITING_FOR_LOCK)):
            followed = _decisions_key(folder)  # Taken first, since decisions may be added while we work.
            settings = checked_settings(folder.settings)
            if request.afresh:
                _clear_derived(folder)
            with folder.catalogue(create=True) as catalogue:
                _run_stages(batch, catalogue, request, settings, cluster)
                _note_finished(folder, catalogue, followed)
    batch.report.advice = engine_advice(folder)
    return batch.report


def _run_stages(
    batch: Batch, catalogue: Catalogue, request: Request, settings: Settings, cluster: Cluster | None
) -> None:
    documents, named = admit(batch, catalogue, request)
    retry = _to_retry(batch.folder, catalogue, request, documents, named)
    reread = _to_reread(request, documents, named)
    overrides = Overrides.of(batch.folder.decisions.entries())
    catalogue.remove_documents(catalogue.document_keys().keys() - documents.keys())

    read_pages(batch, catalogue, documents, retry, reread, cluster)
    catalogue_documents(batch, catalogue, documents)
    identify(batch.folder, catalogue, documents, overrides)
    extract_statements(batch, catalogue, documents, settings)
    replay_games(batch, catalogue, documents, settings, overrides)
    file_records(batch, catalogue, documents)

    catalogue.set_stage_key("index", "changing")  # So that `verify` can tell a stopped update from damage.
    update_index(batch, catalogue, afresh=request.afresh)
    catalogue.set_stage_key("index", "whole")


def is_behind(folder: Folder) -> bool:
    """Whether the replay and the index have yet to follow some decision."""
    with folder.catalogue() as catalogue:
        return _decisions_key(folder) != (catalogue.stage_key("decisions") or "")


def catch_up(folder: Folder, progress: OnProgress | None = None) -> None:
    """Bring the replay and the index into line with the decisions. Unfinished OCR is left for an ingest."""
    ingest(folder, Request(only_finished=True), progress=progress)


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


def _decisions_key(folder: Folder) -> str:
    """A hash of the decisions that the replay or the index must follow."""
    idle = (Accession, Review, SetAside, Undo, Withholding)
    entries = [entry for entry in folder.decisions.entries() if not isinstance(entry, idle)]
    return key_of(entries) if entries else ""


def _note_finished(folder: Folder, catalogue: Catalogue, followed: str) -> None:
    catalogue.set_stage_key("decisions", followed)
    if folder.decisions.begins_with(catalogue.stage_key("log")):  # A broken seal stays for `verify` to find.
        catalogue.set_stage_key("log", folder.decisions.seal())


def _clear_derived(folder: Folder) -> None:
    """Empty the catalogue, unless it is the only witness to entries that the log has lost."""
    held: list[str] = []
    with suppress(ArchiveError), folder.catalogue() as catalogue:
        held = [] if catalogue.fault() else list(catalogue.document_keys())
    require_entries(folder.decisions, held)
    folder.clear_derived()
