"""What everything after OCR costs, and how quickly the command line starts.

    python -m bench.pipeline [FOLDER...] [--issues N]

The folders hold issues as text or HTML; by default, real ones in ../shared, or else those of a generated hobby. The
peer for the pipeline is stock Whoosh merely indexing the same text, and for the start, an empty Typer program.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from whoosh import fields, index

from bench import hobby
from bench.commands import REAL_ISSUES
from bench.search import DENSE_WORDS, page_texts
from dipzine import Archive, Progress

PAGE = 3000  # characters


def cpu_seconds() -> float:
    """Of this process, and of the workers that have ended."""
    return sum(os.times()[:4])


def pipeline(files: list[Path], scratch: Path) -> tuple[float, Counter[str]]:
    """Processor seconds for a whole ingest with one worker, and the clock time of each stage."""
    stages: Counter[str] = Counter()
    stage, since = "Starting", time.perf_counter()

    def note(progress: Progress) -> None:
        nonlocal stage, since
        stages[stage] += round(1000 * (time.perf_counter() - since))
        stage, since = progress.stage, time.perf_counter()

    start = cpu_seconds()
    report = Archive(scratch / "archive").ingest(files, progress=note, workers=1)
    note(Progress("", 0, 0))
    if report.problems:
        sys.exit(f"the ingest had problems: {report.problems}")
    return cpu_seconds() - start, stages


def stock_whoosh(texts: list[str], scratch: Path) -> float:
    start = cpu_seconds()
    with index.create_in(str(scratch), fields.Schema(text=fields.TEXT)).writer() as writer:
        for text in texts:
            writer.add_document(text=text)
    return cpu_seconds() - start


def start_up(*arguments: str) -> tuple[float, float]:
    """The median clock and processor seconds of nine runs."""
    runs = []
    for _ in range(9):
        clock, cpu = time.perf_counter(), cpu_seconds()
        subprocess.run([sys.executable, *arguments, "--help"], check=True, capture_output=True)
        runs.append((time.perf_counter() - clock, cpu_seconds() - cpu))
    return statistics.median(clock for clock, _ in runs), statistics.median(cpu for _, cpu in runs)


def compare(files: list[Path]) -> None:
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        ours, stages = pipeline(files, scratch)
        texts = page_texts(Archive(scratch / "archive"))
        peer, pages = stock_whoosh(texts, scratch), sum(map(len, texts)) / PAGE
    print(f"{files[0].parent}: {len(files)} files, {pages:.0f} pages of {PAGE:,} characters")
    print(f"  {ours / pages:.3f} CPU s a page, {ours / peer:.1f} times stock Whoosh's indexing alone")
    print("  " + ", ".join(f"{stage.lower()} {ms / stages.total():.0%}" for stage, ms in stages.most_common(5)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path, default=[REAL_ISSUES] * REAL_ISSUES.is_dir())
    parser.add_argument("--issues", type=int, default=24, help="the most to take from each folder")
    given = parser.parse_args()
    for folder in given.folders:
        compare(sorted(path for path in folder.rglob("*") if path.is_file())[: given.issues])
    if not given.folders:
        with TemporaryDirectory() as scratch:
            compare(hobby.write_issues(Path(scratch), given.issues, DENSE_WORDS))
    clock, cpu = start_up("-m", "dipzine")
    _, empty = start_up("-c", "import typer; a = typer.Typer(rich_markup_mode=None); a.command('x')(lambda: 0); a()")
    print(f"dipzine --help: {clock:.2f} s ({cpu:.2f} CPU s), {cpu / empty:.1f} times an empty Typer program")


if __name__ == "__main__":
    main()
