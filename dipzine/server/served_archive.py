"""The archive as the desk uses it, which starts the background process and starts it again if it dies."""

import json
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from corpus.errors import ArchiveError
from corpus.folder import Folder
from dipzine.archive import Archive
from dipzine.errors import NotFound
from dipzine.pipeline.finishing import require_success
from dipzine.pipeline.public import follow_withholdings
from dipzine.pipeline.to_do import is_behind, is_unfinished, to_do
from dipzine.progress import Stage
from dipzine.server import background
from dipzine.server.inbox import Activity, Inbox, UploadState

_PATIENCE = 20
_CRASHES = 2
_DIED = "the process that was reading it died, perhaps for want of memory"


class ServedArchive(Archive):
    """An archive whose heavy work is done in another process, so that no search waits for it."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.inbox = Inbox(self._stored)
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._passwords: dict[str, str] = {}

    @property
    def _folder(self) -> Folder:
        """The archive as it is: the background process finishes what was stopped."""
        self._stored.require_whole_log()
        return self._stored

    def is_behind(self) -> bool:
        """Whether the replay and the index have yet to follow some decision."""
        return self._stored.exists() and is_behind(self._stored)

    def activity(self) -> Activity:
        """What the background process is doing. If it has gone, only the problem that stopped it."""
        last = self.inbox.activity()
        return last if self._process else Activity(problem=last.problem)

    def resume(self) -> None:
        """Take up whatever was left undone when the server last stopped."""
        with suppress(ArchiveError):
            has_work = self.inbox.retry_request.exists() or any(upload.is_pending for upload in self.inbox.uploads())
            if (has_work or is_unfinished(self._stored)) and self._stored.is_writable():
                self.wake()

    def retry(self) -> None:
        """Try failed pages and failed uploads again."""
        self.inbox.root.mkdir(exist_ok=True)
        self.inbox.retry_request.touch()
        for upload in self.inbox.uploads():
            if upload.state is UploadState.FAILED:
                self.inbox.save(replace(upload, state=UploadState.WAITING, message=None, crashes=0))
        self.wake()

    def unlock(self, batch: str, password: str) -> None:
        """Open a batch's locked PDFs with this password, for as long as the server runs."""
        if self._passwords.get(batch) != password:
            self._passwords[batch] = password
            self.wake()

    def retry_locked(self, id: str, password: str) -> None:
        """Try again, with this password, a locked upload and the others of its batch that are locked."""
        locked = [upload for upload in self.inbox.uploads() if upload.is_locked]
        if not (batch := next((upload.batch for upload in locked if upload.id == id), None)):
            raise NotFound("That file no longer waits for a password.")
        self.unlock(batch, password)
        for upload in locked:
            if upload.batch == batch:
                self.inbox.save(replace(upload, state=UploadState.WAITING, message=None))
        self.wake()

    def wake(self) -> None:
        """Tell the background process that there is work, starting it if need be."""
        if not self._process or self.inbox.activity().problem:
            self.inbox.report(Activity())
        with self._lock:
            if self._process is None:
                # -P keeps the current folder's files from being imported in place of ours.
                command = [sys.executable, "-P", "-m", background.__name__, str(self.path)]
                self._process = subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0, start_new_session=True)
                threading.Thread(target=self._watch, args=(self._process,), daemon=True).start()
            if self._process.stdin:
                with suppress(OSError):
                    self._process.stdin.write(f"{json.dumps(self._passwords)}\n".encode())

    def stop(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process and process.stdin:
            process.stdin.close()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()

    def _follow_up(self) -> None:
        """Follow a withholding at once. Have the background process follow the rest, and wait a few seconds for it."""
        require_success(follow_withholdings(self._stored))
        if not is_behind(self._stored):
            return
        self.wake()
        deadline = time.monotonic() + _PATIENCE
        while is_behind(self._stored):
            now = self.inbox.activity()
            if now.problem:
                raise ArchiveError(now.problem)
            if now.stage is Stage.WAITING_FOR_LOCK or time.monotonic() > deadline:
                return
            time.sleep(0.1)
        require_success(to_do(self._stored).failures)

    def _watch(self, process: subprocess.Popen[bytes]) -> None:
        """Wait for the process to end. If it died, try its uploads one by one, and give up the one to blame."""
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
