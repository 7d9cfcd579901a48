"""Receiving files and telling how they are getting on, for the pages and the API alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from starlette.datastructures import UploadFile

from api.desk.state import Desk
from dipzine.errors import WrongUsage
from dipzine.server.inbox import Activity, Upload, UploadState


@dataclass(frozen=True, slots=True)
class UploadStatus:
    """`issue` is the id of the issue that it became. `message` says what went wrong with it or its pages."""

    id: str
    name: str
    size: int
    state: UploadState
    issue: str | None
    message: str | None

    @classmethod
    def of(cls, upload: Upload) -> "UploadStatus":
        issue = upload.issue if upload.state in (UploadState.ADDED, UploadState.KNOWN) else None
        return cls(upload.id, upload.place[-1], upload.size, upload.state, issue, upload.message)


@dataclass(frozen=True, slots=True)
class Receipt:
    """The uploads are safely on the disk. Files that are no documents are `passed_over`."""

    uploads: list[UploadStatus]
    passed_over: list[str]


@dataclass(frozen=True, slots=True)
class Work:
    """`pending` counts the uploads still to be read. `behind` is true until the replay has followed every change."""

    pending: int
    behind: bool
    activity: Activity

    @property
    def is_busy(self) -> bool:
        return bool(self.pending or self.behind or self.activity.stage) and not self.activity.problem


def receive(desk: Desk, files: Sequence[UploadFile], zine: str | None, pages: bool) -> Receipt:
    if not (named := [(file.filename, file.file) for file in files if file.filename]):
        raise WrongUsage("Choose some files or a folder first.")
    try:
        uploads, passed_over = desk.archive.inbox.receive(named, zine=zine, pages=pages)
    finally:
        desk.archive.wake()
    return Receipt(list(map(UploadStatus.of, uploads)), passed_over)


def work(desk: Desk, uploads: Sequence[Upload]) -> Work:
    return Work(sum(upload.is_pending for upload in uploads), desk.archive.is_behind(), desk.archive.activity())
