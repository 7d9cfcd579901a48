"""The process that reads uploads and follows up corrections while the site is served, and its keeper.

All that it has to do can be told from the disk, so it can be stopped at any moment and started again.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from corpus.errors import ArchiveError
from dipzine.archive import Archive
from dipzine.pipeline.inputs import Inputs, readable
from dipzine.pipeline.intake import Stated
from dipzine.pipeline.results import IngestReport, Progress
from dipzine.server.inbox import Activity, Inbox, Upload, UploadState
from ingest.options import ReadOptions

# Enough files at a time to fill the cores, and few enough that issues appear as the work goes on.
_FILES_A_BATCH = 12
_PATIENCE = 20
_CRASHES = 2
_DIED = "the process that was reading it died, perhaps for want of memory"


class ServedArchive(Archive):
    """An archive whose heavy work is done in another process, so that no search waits for it."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.inbox = Inbox(self._folder)
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def is_behind(self) -> bool:
        """Whether the replay and the index have yet to follow some decision."""
        return self._folder.exists() and self._is_behind()

    def activity(self) -> Activity:
        """What a process that has gone last reported is no longer so."""
        last = self.inbox.activity()
        return last if self._process else Activity(problem=last.problem)

    def resume(self) -> None:
        """Take up whatever was left undone when the server last stopped."""
        with suppress(ArchiveError):
            if self._retry_request.exists() or self.is_behind() or any(u.is_pending for u in self.inbox.uploads()):
                self.wake()

    def retry(self) -> None:
        """Try failed pages and failed uploads again."""
        self.inbox.root.mkdir(exist_ok=True)
        self._retry_request.touch()
        for upload in self.inbox.uploads():
            if upload.state is UploadState.FAILED:
                self.inbox.save(replace(upload, state=UploadState.WAITING, message=None, crashes=0))
        self.wake()

    def wake(self) -> None:
        if not self._process or self.inbox.activity().problem:
            self.inbox.report(Activity())
        with self._lock:
            if self._process is None:
                # -P keeps the current folder's files from being imported in place of ours.
                command = [sys.executable, "-P", "-m", __name__, str(self.path)]
                self._process = subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0, start_new_session=True)
                threading.Thread(target=self._watch, args=(self._process,), daemon=True).start()
            if self._process.stdin:
                with suppress(OSError):
                    self._process.stdin.write(b"\n")

    def stop(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process and process.stdin:
            process.stdin.close()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()

    @property
    def _retry_request(self) -> Path:
        return self.inbox.root / "retry"

    def _follow_up(self) -> None:
        """Most changes are followed within a few seconds. The rest are not waited for."""
        if self._is_behind():
            self.wake()
        deadline = time.monotonic() + _PATIENCE
        while self._is_behind() and time.monotonic() < deadline:
            now = self.inbox.activity()
            if now.problem or (now.stage or "").startswith("Waiting"):
                return
            time.sleep(0.1)

    def _watch(self, process: subprocess.Popen[bytes]) -> None:
        """If it dies, its uploads are tried one by one, and the one to blame is given up."""
        crashed = process.wait() != 0
        with self._lock:
            if self._process is not process:
                return
            self._process = None
        if not crashed:
            return
        suspects = [upload for upload in self.inbox.uploads() if upload.state is UploadState.READING]
        for upload in suspects:
            lost = upload.crashes + 1 >= _CRASHES
            state, message = (UploadState.FAILED, _DIED) if lost else (UploadState.WAITING, None)
            self.inbox.save(replace(upload, state=state, message=message, crashes=upload.crashes + 1))
        self.inbox.report(Activity(problem=None if suspects else "The background process stopped unexpectedly."))
        if suspects:
            self.wake()


class _Overtaken(Exception):
    """A correction should not wait for the OCR, which goes on afterwards from the last finished page."""


class _Worker(ServedArchive):
    def work(self, woken: threading.Event) -> None:
        self._woken, self._told = woken, 0.0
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
            if self._is_behind():
                self._catch_up(self._tell)
            elif batch := self._next_batch():
                self._read(batch)
            elif self._retry_request.exists():
                self.ingest(retry=True, progress=self._tell_or_give_way)
                self._retry_request.unlink(missing_ok=True)
            else:
                return False
        return True

    def _next_batch(self) -> list[Upload]:
        pending = [upload for upload in self.inbox.uploads() if upload.is_pending]
        if pending and pending[0].crashes:
            return pending[:1]
        return [upload for upload in pending if upload.zine == pending[0].zine and not upload.crashes][:_FILES_A_BATCH]

    def _read(self, batch: list[Upload]) -> None:
        for upload in batch:
            self.inbox.save(replace(upload, state=UploadState.READING))
        inputs = Inputs([self.inbox.input(upload) for upload in batch])
        report = self._ingest(inputs, Stated(batch[0].zine), ReadOptions(), progress=self._tell_or_give_way)
        for upload in batch:
            self.inbox.save(self._outcome(upload, report))

    def _outcome(self, upload: Upload, report: IngestReport) -> Upload:
        names = {readable(self.inbox.input(upload).path), upload.place[-1], *upload.files}
        problems = [problem for problem in report.problems if problem.name in names]
        # Each picture of a folder is page 1 of its own file.
        causes = [
            f"{p.name}, {p.cause}" if len(upload.files) > 1 and p.name in upload.files else p.cause for p in problems
        ]
        if causes and report.missing_program:
            causes.append(report.missing_program)
        state = UploadState.KNOWN if upload.known else UploadState.ADDED
        taken = upload.issue in (*report.added, *report.known)
        return replace(upload, state=state if taken else UploadState.FAILED, message="; ".join(causes[:3]) or None)

    def _tell(self, progress: Progress) -> None:
        if not progress.done or time.monotonic() - self._told > 0.3:
            self._told = time.monotonic()
            self.inbox.report(Activity(progress.stage, progress.done, progress.total))

    def _tell_or_give_way(self, progress: Progress) -> None:
        self._tell(progress)
        if progress.stage == "Reading pages" and self._woken.is_set():
            self._woken.clear()
            if self._is_behind():
                raise _Overtaken


def _serve(path: Path) -> None:
    """Each line of standard input says that there may be work. Its end says that the server has gone."""
    from filelock import FileLock

    woken = threading.Event()

    def listen() -> None:
        while os.read(sys.stdin.fileno(), 4096):
            woken.set()
        os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # Which stops the OCR's processes too.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's business.
    threading.Thread(target=listen, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)  # Readers come first.
    worker = _Worker(path)
    worker.inbox.root.mkdir(exist_ok=True)
    while woken.wait():
        with FileLock(worker.inbox.root / "lock"):  # Two servers may share an archive.
            worker.work(woken)


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
