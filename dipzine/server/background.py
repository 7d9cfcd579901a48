"""The process that reads uploads and follows up corrections while the site is served.

All that it has to do can be told from the disk, so it can be stopped at any moment and started again.
"""

import json
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from corpus.errors import ArchiveError
from corpus.folder import Folder
from dipzine.pipeline import run
from dipzine.pipeline.inputs import Inputs
from dipzine.pipeline.request import Request
from dipzine.pipeline.results import IngestReport
from dipzine.pipeline.to_do import is_behind, is_unfinished
from dipzine.progress import Progress, Stage
from dipzine.server.inbox import Activity, Inbox, Upload, UploadState
from dipzine.wording import readable
from ingest.options import ReadOptions

# Enough files at a time to fill the cores, and few enough that issues appear as the work goes on.
_FILES_A_BATCH = 12


class _Overtaken(Exception):
    """A correction should not wait for the OCR, which goes on afterwards from the last finished page."""


class Worker:
    """`woken` is set whenever the server has new work. `passwords` open the locked PDFs of each batch."""

    def __init__(self, folder: Folder, woken: threading.Event) -> None:
        self.inbox = Inbox(folder)
        self._folder = folder
        self._woken = woken
        self._told = 0.0
        self.passwords: dict[str | None, str] = {}

    def work(self) -> None:
        """Go on until nothing is left to do, or until a problem stops the work."""
        try:
            while self._step():
                pass
        except (ArchiveError, OSError, ValueError) as error:
            self.inbox.report(Activity(problem=str(error)))
        else:
            self.inbox.report(Activity())

    def _step(self) -> bool:
        self._woken.clear()
        with suppress(_Overtaken):
            if is_unfinished(self._folder):
                run.catch_up(self._folder, self._tell)
            elif batch := self._next_batch():
                self._read(batch)
            elif self.inbox.retry_request.exists():
                run.ingest(self._folder, Request(retry=True), progress=self._tell_or_give_way)
                self.inbox.retry_request.unlink(missing_ok=True)
            else:
                return False
        return True

    def _next_batch(self) -> list[Upload]:
        pending = [upload for upload in self.inbox.uploads() if upload.is_pending]
        if pending and pending[0].crashes:
            return pending[:1]
        alike = (each for each in pending if (each.stated, each.batch) == (pending[0].stated, pending[0].batch))
        return [upload for upload in alike if not upload.crashes][:_FILES_A_BATCH]

    def _read(self, batch: list[Upload]) -> None:
        for upload in batch:
            self.inbox.save(replace(upload, state=UploadState.READING))
        inputs = Inputs([self.inbox.input(upload) for upload in batch])
        first = batch[0]
        options = ReadOptions(first.lang or ReadOptions().lang, self.passwords.get(first.batch))
        request = Request(inputs, first.stated, options, batch=first.batch, screened=True)
        report = run.ingest(self._folder, request, progress=self._tell_or_give_way)
        for upload in batch:
            self.inbox.save(self._outcome(upload, report))

    def _outcome(self, upload: Upload, report: IngestReport) -> Upload:
        if upload.issue in (*report.added, *report.known):
            changes = tuple(change for file in report.changed if file.id == upload.issue for change in file.changes)
            state = UploadState.KNOWN if upload.known else UploadState.ADDED
            return replace(upload, state=state, message=None, changes=changes)
        path = readable(self.inbox.input(upload).path)
        names = {path, upload.place[-1], *upload.files}
        causes = [each.cause for each in report.problems if each.name in names or Path(each.name).is_relative_to(path)]
        if within := report.unpacked.get(path):
            state = UploadState.ADDED if set(within) & set(report.added) else UploadState.KNOWN
            return replace(upload, state=state, issue=within[0], message=None)
        if causes and report.missing_program:
            causes.append(report.missing_program)
        return replace(upload, state=UploadState.FAILED, message="; ".join(causes[:3]) or None)

    def _tell(self, progress: Progress) -> None:
        if not progress.done or time.monotonic() - self._told > 0.3:
            self._told = time.monotonic()
            self.inbox.report(Activity(progress.stage, progress.done, progress.total))

    def _tell_or_give_way(self, progress: Progress) -> None:
        self._tell(progress)
        if progress.stage is Stage.READING_PAGES and self._woken.is_set():
            self._woken.clear()
            if is_behind(self._folder):
                raise _Overtaken


def _serve(path: Path) -> None:
    """Work whenever a line comes on standard input, and stop at its end, which means that the server has gone.

    Each line has the passwords of the batches, as JSON, so that they need never be on the disk.
    """
    from filelock import FileLock

    woken = threading.Event()
    worker = Worker(Folder(path), woken)

    def listen() -> None:
        with open(
            sys.stdin.fileno(), "rb", buffering=0, closefd=False
        ) as lines:  # A buffer's lock would delay the exit.
            for line in lines:
                worker.passwords = json.loads(line)
                woken.set()
        os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # Which stops the OCR's processes too.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's business.
    threading.Thread(target=listen, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)  # Readers come first.
    worker.inbox.root.mkdir(exist_ok=True)
    while woken.wait():
        with FileLock(worker.inbox.root / "lock"):  # Two servers may share an archive.
            worker.work()


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
