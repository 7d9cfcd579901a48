"""Kills an ingest at seeded points, and checks that nothing is lost. It needs Tesseract, and Linux or macOS.

    .venv/bin/python -m bench.faults [--points 30] [--seed 1]

A point is one step of an ingest: just before or after a file is flushed or renamed, a statement that writes to the
catalogue or the index's ledger, or a report of progress. There the ingest and its workers are sent SIGKILL.
"""

import argparse
import io
import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from dipzine import Archive, Progress

ROOT = Path(__file__).parent.parent
TYPED = sorted((ROOT / "scripts" / "sample_zine").glob("*.txt"))


@dataclass(frozen=True)
class Trial:
    """`finished` counts the pages that were reported as read before the kill."""

    stage: str
    finished: int
    faults: list[str]


def make_files(folder: Path, scanned_pages: int) -> list[Path]:
    """The typed sample zine, and a small scan."""
    pages = [Image.new("L", (1400, 400), 255) for _ in range(scanned_pages)]
    for number, page in enumerate(pages, 1):
        words = f"BOWSPRIT No. 1\nThe anchor is on page {number}."
        ImageDraw.Draw(page).text((80, 80), words, font=ImageFont.load_default(44), fill=0, spacing=30)
    if not pages:
        return TYPED
    pages[0].save(folder / "bowsprit-1.tif", save_all=True, append_images=pages[1:], dpi=(300, 300))
    return [*TYPED, folder / "bowsprit-1.tif"]


def state(archive: Archive) -> tuple[str, list[tuple[str, int]]]:
    archive.export_json(stream := io.StringIO())
    return stream.getvalue(), sorted((hit.source.sha256, hit.source.page) for hit in archive.search("the").hits)


def run_until(step: int, archive: Path, files: list[Path]) -> tuple[int, list[tuple[int, str, int]]]:
    """The exit status of an ingest that is killed at this step, and each step's stage and pages read so far."""
    command = [sys.executable, "-m", "bench.faults", "--victim", str(step), str(archive), *map(str, files)]
    ran = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, start_new_session=True)
    return ran.returncode, [tuple(json.loads(line)) for line in ran.stdout.splitlines()]


def trials(scratch: Path, files: list[Path], points: int, seed: int) -> Iterator[Trial]:
    """The points are dealt to the stages in turn. Every other archive already holds a file, which must survive."""
    rng, plans = random.Random(seed), []
    for held in ([], files[:1]):
        whole = _holding(scratch / f"whole-{len(held)}", held)
        steps = defaultdict(list)
        for step, stage, _ in run_until(0, whole.path, files)[1]:
            steps[stage].append(step)
        plans.append((held, rng.sample(list(steps.values()), len(steps))))
    expected, pages = state(whole), sum(issue.pages for issue in whole.issues())
    for point in range(points):
        held, stages = plans[point % 2]
        choices = stages[point // 2 % len(stages)]
        step = choices.pop(rng.randrange(len(choices))) if len(choices) > 1 else choices[0]
        archive = _holding(scratch / f"killed-{point}", held)
        status, told = run_until(step, archive.path, files)
        _, stage, finished = told[-1]
        faults = [] if status == -signal.SIGKILL else [f"it was not killed, but ended with {status}"]
        if (archive.path / "dipzine-archive.json").exists() and not (found := archive.verify()).sound:
            faults.append(f"damage after the kill: {found.flaws}")
        report = archive.ingest(files)
        if report.problems or report.pages_read > pages - len(held) - finished:
            faults.append(f"read {report.pages_read} pages again, with the problems {report.problems}")
        if state(archive) != expected or archive.verify().flaws:
            faults.append("it did not end as an ingest that was never stopped")
        yield Trial(stage, finished, faults)


def _holding(path: Path, files: list[Path]) -> Archive:
    if files:
        Archive(path).ingest(files)
    return Archive(path)


def victim(fatal: int, archive: str, files: list[str]) -> None:
    steps, stage, finished = 0, "Starting", 0

    def step() -> None:
        nonlocal steps
        steps += 1
        print(json.dumps([steps, stage, finished]), flush=True)
        if steps == fatal:
            os.killpg(0, signal.SIGKILL)  # `run_until` gave this process and its workers a group of their own.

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
        nonlocal stage, finished
        stage, finished = progress.stage, progress.done if progress.stage == "Reading pages" else finished
        step()

    if os.getpgrp() != os.getpid():
        sys.exit("--victim is for this script's own use")
    os.fsync, os.replace, os.rename = map(between_steps, (os.fsync, os.replace, os.rename))
    sqlite3.connect = traced
    Archive(archive).ingest(files, progress=told, workers=2)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.faults", description=__doc__)
    parser.add_argument("--points", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--victim", nargs="+", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.victim:
        victim(int(options.victim[0]), options.victim[1], options.victim[2:])
        return 0
    failed = 0
    with TemporaryDirectory() as scratch:
        for trial in trials(Path(scratch), make_files(Path(scratch), 2), options.points, options.seed):
            print(f"{trial.stage}, with {trial.finished} pages read: {'; '.join(trial.faults) or 'nothing lost'}")
            failed += bool(trial.faults)
    print(f"{options.points - failed} of {options.points} kills lost nothing")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
