"""Receiving files and telling how they are getting on, for the pages and the API alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from starlette.datastructures import UploadFile

from api.desk.state import Desk
from corpus.donations import Donation
from dipzine.errors import WrongUsage
from dipzine.pipeline.finishing import left_undone, log_notices
from dipzine.pipeline.inputs import Inputs
from dipzine.pipeline.request import Stated
from dipzine.server.inbox import Activity, Upload, UploadState
from dipzine.wording import listed, single_line
from ingest.errors import MissingProgram


@dataclass(frozen=True, slots=True)
class UploadStatus:
    """`issue` is the id of the issue that it became. `message` says what went wrong with it or its pages.

    `changes` says what it changed about a file that was held already.
    """

    id: str
    name: str
    size: int
    state: UploadState
    issue: str | None
    message: str | None
    changes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Receipt:
    """The uploads are safely on the disk. Files that are no documents are `passed_over`."""

    uploads: list[UploadStatus]
    passed_over: list[str]


@dataclass(frozen=True, slots=True)
class Work:
    """`pending` counts the uploads still to be read. `behind` is true until the replay has followed every change.

    `missing` names the files that a browser began to send and that have not arrived. `notices` tell of unfinished work.
    """

    pending: int
    behind: bool
    activity: Activity
    missing: list[str]
    notices: list[str]

    @property
    def is_busy(self) -> bool:
        return bool(self.pending or self.behind or self.activity.stage) and not self.activity.problem


def receive(
    desk: Desk, files: Sequence[UploadFile], stated: Stated, pages: bool, batch: str | None, password: str | None
) -> Receipt:
    if not (named := [(file.filename, file.file) for file in files if file.filename]):
        raise WrongUsage("Choose some files or a folder first.")
    stated, batch = stated.checked(Inputs()), single_line(batch) or new_batch_name()
    if stated.lang and not set(stated.lang.split("+")) <= set(installed := languages()):
        raise WrongUsage(f"Tesseract cannot read '{stated.lang}' here. It has {listed(installed) or 'no language'}.")
    if password:
        desk.archive.unlock(batch, password)
    try:
        donation = Donation(stated.donor, stated.terms, stated.box)
        uploads, passed_over = desk.archive.inbox.receive(
            named, zine=stated.zine, pages=pages, batch=batch, lang=stated.lang, donation=donation
        )
    finally:
        desk.archive.wake()
    return Receipt(statuses(desk, uploads), passed_over)


def languages() -> list[str]:
    """Those in which scans can be read on this computer."""
    from ingest.ocr import tesseract

    try:
        return tesseract.languages()
    except MissingProgram:
        return []


def new_batch_name() -> str:
    return f"At the desk, {datetime.now():%Y-%m-%d %H:%M:%S}"


def statuses(desk: Desk, uploads: Sequence[Upload]) -> list[UploadStatus]:
    """How each upload stands now. The failures of its pages come from the catalogue, since a retry may mend them."""
    found = []
    with desk.folder.catalogue() as catalogue:
        failing = {document for document, _, _ in catalogue.failed_pages()}
        for upload in uploads:
            issue = upload.issue if upload.state in (UploadState.ADDED, UploadState.KNOWN) else None
            pages = catalogue.pages(issue) if issue in failing else []
            failures = [f"page {page.number}: {page.failure}" for page in pages if page.failure]
            message = ("; ".join(failures[:3]) or None) if issue else upload.message
            name = upload.place[-1]
            found.append(UploadStatus(upload.id, name, upload.size, upload.state, issue, message, upload.changes))
    return found


def work(desk: Desk, uploads: Sequence[Upload]) -> Work:
    archive, pending = desk.archive, sum(upload.is_pending for upload in uploads)
    notices = [] if pending else [*log_notices(desk.folder), *left_undone(desk.folder)]
    return Work(pending, archive.is_behind(), archive.activity(), archive.inbox.missing(), notices)
