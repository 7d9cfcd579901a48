"""The half of `Archive` that opens the folder, takes files in and keeps them safe."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Literal

from corpus.folder import Folder
from dipzine.errors import WrongUsage
from dipzine.maintenance.backups import Backup, back_up, unpack
from dipzine.maintenance.verifying import Verification, verify
from dipzine.pipeline import finishing, indexing, planning, run
from dipzine.pipeline.request import Request, Stated, StrPath, as_paths, checked_request
from dipzine.pipeline.results import IngestPlan, IngestReport
from dipzine.pipeline.watching import ready_batches
from dipzine.progress import OnProgress
from dipzine.wording import single_line
from ingest.options import Limits, ReadOptions


class ArchiveKeeping:
    """These methods work on the archive as it is stored, whatever state it was left in."""

    def __init__(self, path: StrPath | None = None) -> None:
        """The archive at `path`, else at `$DIPZINE_ARCHIVE`, else in the user's data folder."""
        from platformdirs import user_data_path

        path = path or os.environ.get("DIPZINE_ARCHIVE") or user_data_path("dipzine", appauthor=False) / "archive"
        self._stored = Folder(Path(path).expanduser().absolute())

    @property
    def path(self) -> Path:
        return self._stored.root

    @property
    def _folder(self) -> Folder:
        """The archive to answer from, once any work that was stopped has been finished."""
        return finishing.finished(self._stored)

    def notices(self) -> list[str]:
        """Why answers may be incomplete, such as OCR that was stopped, and what to do about it."""
        return list(finishing.notices(self._stored))

    # Taking files in

    def ingest(
        self,
        paths: StrPath | Iterable[StrPath] = (),
        *,
        zine: str | None = None,
        number: str | None = None,
        date: str | None = None,
        pages: bool = False,
        lang: str | None = None,
        donor: str | None = None,
        terms: Literal["gift", "loan"] | None = None,
        box: str | None = None,
        batch: str | None = None,
        password: str | None = None,
        limits: Limits | None = None,
        retry: bool = False,
        reread: bool = False,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: OnProgress | None = None,
    ) -> IngestReport:
        """Add files and folders, creating the archive if need be, and bring everything in it up to date.

        Files that cannot be read are in the report's `problems`. Raises WrongUsage for options that make no sense.
        With the address of a Dask `scheduler`, its workers do the OCR. The files are one `batch`, for `undo`.
        """
        request = checked_request(
            paths, Stated(zine, number, date, lang, donor, terms, box), password, limits, pages=pages
        )
        request = replace(request, retry=retry, reread=reread, batch=single_line(batch))
        return run.ingest(self._stored, request, workers, scheduler, progress)

    def watch(
        self,
        folders: StrPath | Iterable[StrPath],
        *,
        zine: str | None = None,
        lang: str | None = None,
        donor: str | None = None,
        terms: Literal["gift", "loan"] | None = None,
        box: str | None = None,
        batch: str | None = None,
        password: str | None = None,
        limits: Limits | None = None,
        settle: float = 10,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: OnProgress | None = None,
    ) -> Iterator[IngestReport]:
        """Ingest each file in the folders once it is whole and has not changed for `settle` seconds, without end.

        Yields a report for each lot that is taken. The files are left where they are.
        """
        paths = as_paths(folders)
        if not paths or not all(path.is_dir() for path in paths):
            raise WrongUsage("Name the folders to watch, which must exist: dipzine ingest --watch FOLDER")
        request = checked_request(paths, Stated(zine, None, None, lang, donor, terms, box), password, limits)
        name = single_line(batch)
        for inputs in ready_batches(paths, request.options, settle):
            yield run.ingest(self._stored, replace(request, inputs=inputs, batch=name), workers, scheduler, progress)

    def plan(
        self,
        paths: StrPath | Iterable[StrPath],
        *,
        zine: str | None = None,
        number: str | None = None,
        date: str | None = None,
        pages: bool = False,
        password: str | None = None,
        limits: Limits | None = None,
        workers: int | None = None,
        progress: OnProgress | None = None,
    ) -> IngestPlan:
        """What `ingest` would do, without OCR and without writing anything."""
        request = checked_request(paths, Stated(zine, number, date), password, limits, pages=pages)
        return planning.plan(self._stored, request, workers, progress)

    # Maintenance

    def verify(self, *, progress: OnProgress | None = None) -> Verification:
        """Check the originals, decisions, stored pages, catalogue and index. Damage is reported, and not raised."""
        return verify(self._stored, progress)

    def rebuild(
        self,
        *,
        password: str | None = None,
        workers: int | None = None,
        accept_losses: bool = False,
        progress: OnProgress | None = None,
    ) -> IngestReport:
        """Make the catalogue and the index again. Only pages whose stored text is gone or damaged are read again.

        With `accept_losses`, a log that has lost entries is taken as it is.
        """
        self._stored.check()
        request = Request(options=ReadOptions(password=password), afresh=True, accept_losses=accept_losses)
        return run.ingest(self._stored, request, workers, progress=progress)

    def reindex(self, *, engine: str | None = None, progress: OnProgress | None = None) -> None:
        """Make the search index again from the catalogue. It keeps its engine unless `whoosh` or `tantivy` is named."""
        indexing.reindex(self._stored, engine=engine, progress=progress)

    def backup(self, target: StrPath, *, progress: OnProgress | None = None) -> Backup:
        """Write a BagIt bag in a new or empty folder. The desk's password and tokens are left out."""
        return back_up(self._stored, Path(target).expanduser(), progress)

    def restore(
        self,
        bag: StrPath,
        *,
        password: str | None = None,
        workers: int | None = None,
        progress: OnProgress | None = None,
    ) -> IngestReport:
        """Make this archive, which must not exist yet, from a backup. Damaged files are in the report's `problems`."""
        problems = unpack(Path(bag).expanduser(), self._stored, progress)
        report = self.rebuild(password=password, workers=workers, progress=progress)
        return replace(report, problems=[*problems, *report.problems])
