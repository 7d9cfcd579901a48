"""Runs jobs on every core, a few at a time, and outlives a worker that dies."""

import gc
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from ingest.errors import is_transient

Job = TypeVar("Job")
Result = TypeVar("Result")

# One process a core: the libraries' own threads would only fight over them.
_ONE_THREAD = dict.fromkeys(("OMP_THREAD_LIMIT", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1")
_WORTH_A_POOL = 16


@dataclass(frozen=True, slots=True)
class Crash:
    """A job raised, or took its process down. It is `transient` if the machine may be at fault."""

    cause: str
    transient: bool = False


DIED = Crash("the process that was working on it died, perhaps for want of memory", transient=True)


class Workers:
    """A pool of processes, which start when they are first needed."""

    def __init__(self, count: int | None = None) -> None:
        import loky

        self.count: int = count or loky.cpu_count()
        self._pool: Any = None

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._stop(kill=kind is not None)

    def run(
        self, work: Callable[[Job], Result], jobs: Sequence[Job], *, heavy: bool = False
    ) -> Iterator[tuple[Job, Result | Crash]]:
        """Each job with its result, as they finish. A few light jobs are done here, sooner than a pool can start."""
        if not heavy and len(jobs) < (2 if self._pool else _WORTH_A_POOL):
            yield from ((job, attempt(work, job)) for job in jobs)
            return
        waiting = iter(jobs)
        flying: dict[Future[Result | Crash], Job] = {}
        while True:
            for job in islice(waiting, 2 * self.count - len(flying)):
                flying[self._submit(work, job)] = job
            if not flying:
                return
            done, _ = wait(flying, return_when=FIRST_COMPLETED)
            if any(future.exception() for future in done):
                yield from self._one_by_one(work, flying)
                flying.clear()
            else:
                yield from ((flying.pop(future), future.result()) for future in done)

    def _one_by_one(
        self, work: Callable[[Job], Result], flying: dict[Future[Result | Crash], Job]
    ) -> Iterator[tuple[Job, Result | Crash]]:
        """Run each failed job alone, to find which one killed the worker and so failed the others."""
        wait(flying)
        self._stop(kill=True)
        for future, job in flying.items():
            again = self._submit(work, job) if future.exception() else future
            if again.exception():
                self._stop(kill=True)
                yield job, DIED
            else:
                yield job, again.result()

    def _submit(self, work: Callable[[Job], Result], job: Job) -> "Future[Result | Crash]":
        import loky

        self._pool = self._pool or loky.ProcessPoolExecutor(
            self.count, initializer=_start_worker, initargs=(os.getpid(),), env=_ONE_THREAD
        )
        future: Future[Result | Crash] = Future()
        try:
            future = self._pool.submit(attempt, work, job)
        except BrokenExecutor as error:
            future.set_exception(error)
        return future

    def _stop(self, kill: bool) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=kill)
            self._pool = None


def attempt(work: Callable[[Job], Result], job: Job) -> Result | Crash:
    """Do one job, and return a Crash in place of any exception."""
    try:
        return work(job)
    except OSError as error:
        return Crash(error.strerror or str(error), is_transient(error))
    except Exception as error:  # One odd file or game must not cost the batch.
        if os.environ.get("DIPZINE_DEBUG"):
            import traceback

            traceback.print_exc()
        return Crash(f"dipzine failed on it ({type(error).__name__}: {error})", is_transient(error))


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's business.
    gc.set_threshold(50_000)  # Reading makes many small records, and few cycles.

    def leave_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=leave_with_parent, daemon=True).start()
