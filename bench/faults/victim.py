"""Runs a command in a process that counts its steps, and kills itself and its workers at one of them."""

import json
import multiprocessing
import os
import signal
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from dipzine import Progress, Stage
from dipzine.progress import OnProgress

Action = Callable[[OnProgress], object]
_SLOW_IMPORTS = ["bench.faults", "extract.records.reader", "extract.games", "replay.game", "spacy"]


class Step(NamedTuple):
    """`finished` counts the pages that were reported as read so far."""

    number: int
    stage: str
    finished: int


def run_until(fatal: int, action: Action, journal: Path) -> tuple[int | None, list[Step]]:
    """The exit status of the action when it is killed at this step, and the steps that it took. 0 lets it finish."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_SLOW_IMPORTS)
    process = context.Process(target=_victim, args=(fatal, action, journal))
    process.start()
    process.join()
    return process.exitcode, [Step(*json.loads(line)) for line in journal.read_text().splitlines()]


def _victim(fatal: int, action: Action, journal: Path) -> None:
    os.setsid()  # A group of its own, so that the kill reaches its workers and nothing else.
    last, lines = Step(0, "Starting", 0), journal.open("w", buffering=1)

    def step() -> None:
        nonlocal last
        last = last._replace(number=last.number + 1)
        print(json.dumps(last), file=lines)
        if last.number == fatal:
            os.killpg(0, signal.SIGKILL)

    def between_steps(function: Callable[..., Any]) -> Callable[..., Any]:
        def wrapped(*arguments: Any, **options: Any) -> Any:
            step()
            result = function(*arguments, **options)
            step()
            return result

        return wrapped

    def traced(*arguments: Any, connect: Any = sqlite3.connect, **options: Any) -> Any:
        db = connect(*arguments, **options)
        db.set_trace_callback(lambda sql: step() if sql.startswith(("COMMIT", "DELETE", "UPDATE")) else None)
        return db

    def told(progress: Progress) -> None:
        nonlocal last
        finished = progress.done if progress.stage is Stage.READING_PAGES else last.finished
        last = Step(last.number, progress.stage, finished)
        step()

    os.fsync, os.replace, os.rename, os.rmdir = map(between_steps, (os.fsync, os.replace, os.rename, os.rmdir))
    sqlite3.connect = traced
    action(told)
