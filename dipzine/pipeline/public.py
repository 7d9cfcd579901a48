"""The public's own catalogue and index, made by the usual stages from an archive whose withheld pages are blank.

They exist only while something is withheld. They have their own lock, so a withholding waits for no ingest.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from corpus.decisions import Document
from corpus.errors import ArchiveError
from corpus.files import copy_folder
from corpus.folder import Folder
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.indexing import update_index
from dipzine.pipeline.results import IngestReport
from dipzine.pipeline.stages import derive
from dipzine.pipeline.workers import Workers
from dipzine.progress import OnProgress, Problem
from dipzine.queries.withheld import Withheld, applied, note_applied, withholdings_key, work_out
from extract.source import IssueRef
from ingest.options import ReadOptions
from search.store import engine_in_use


def public_is_behind(folder: Folder) -> bool:
    """Whether the public's catalogue has yet to follow a withholding, or the undoing of one."""
    return applied(folder) is None if withholdings_key(folder) else folder.public.derived.exists()


def follow_withholdings(folder: Folder, progress: OnProgress | None = None) -> list[Problem]:
    """Bring the public's catalogue into line with the withholdings, if it is not. Returns the jobs that failed."""
    if not public_is_behind(folder):
        return []
    with Workers() as pool, folder.public.writing():
        batch = Batch(folder, ReadOptions(), pool, progress)
        if public_is_behind(folder):  # Another may have done it while we waited.
            _update(batch, afresh=False)
    return batch.failures


def update_public(batch: Batch, *, afresh: bool) -> None:
    """Bring the public's catalogue and index into line with the archive's."""
    with batch.folder.public.writing():
        _update(batch, afresh=afresh)


def _update(batch: Batch, *, afresh: bool) -> None:
    folder, public = batch.folder, batch.folder.public
    if not (key := withholdings_key(folder)):
        return public.discard()
    with folder.catalogue() as catalogue:
        # A file that an ingest has not finished with may yet turn out to be of a withheld zine.
        filed = catalogue.facts.keys()
        issues = [issue for issue in catalogue.issues() if issue.id in filed]
    hidden, known = work_out(folder, issues), {issue.id: issue.ref for issue in issues}
    documents = _shown(folder.decisions.documents(), {issue.id: issue.pages for issue in issues}, hidden)
    own = replace(batch, folder=public, report=IngestReport(), failures=[])
    if afresh or not _can_be_updated(public):
        _start_from_whole(own, folder, documents, known)
    with public.catalogue() as catalogue:
        if applied(folder) != hidden:
            note_applied(catalogue, "", Withheld())
        derive(own, catalogue, documents, known)
        update_index(own, catalogue, afresh=afresh, engine=engine_in_use(folder.index))
        note_applied(catalogue, key, hidden)
    for failure in dict.fromkeys(own.failures):
        if failure not in batch.failures:
            batch.fail(failure.name, failure.cause)
    return None


def _shown(documents: Mapping[str, Document], sizes: Mapping[str, int], hidden: Withheld) -> dict[str, Document]:
    """The documents that have some page to show, each with its withheld pages marked. `sizes` counts their pages."""
    shown = {}
    for id in sorted(documents.keys() & sizes.keys()):
        blank = tuple(page for page in range(1, sizes[id] + 1) if hidden.covers(id, page))
        if len(blank) < sizes[id]:
            shown[id] = replace(documents[id], withheld=blank)
    return shown


def _can_be_updated(public: Folder) -> bool:
    with suppress(ArchiveError), public.catalogue() as catalogue:
        return catalogue.count_documents() > 0
    return False


def _start_from_whole(
    batch: Batch, whole: Folder, documents: Mapping[str, Document], known: Mapping[str, IssueRef]
) -> None:
    """Start from a copy of the archive's catalogue and index, so that only what the withheld pages touch is redone."""
    public, draft = batch.folder, batch.folder.draft
    draft.discard()
    draft.take_catalogue(whole)
    with draft.catalogue() as catalogue:
        derive(replace(batch, folder=draft), catalogue, documents, known)
    public.take_catalogue(draft)
    draft.discard()
    if not public.index.exists():
        copy_folder(whole.index, public.index)
