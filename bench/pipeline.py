"""What everything after OCR costs, and how quickly the command line starts.

    .venv/bin/python -m bench.pipeline [FOLDER...]

The folders hold issues as text; by default, the typed and real sets in ../shared, or else the sample zine. The peer
for the pipeline is stock Whoosh merely indexing the same text, and for the start, an empty Typer program.
"""

import os
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from whoosh import fields, index

from dipzine import Archive, Progress

ROOT = Path(__file__).parent.parent
PAGE = 3000  # characters


def cpu_seconds() -> float:
    """Of this process, and of the workers that have ended."""
    return sum(os.times()[:4])


def pipeline(files: list[Path], scratch: Path, workers: int | None) -> tuple[float, Counter[str]]:
    """Processor seconds for a whole ingest, and the clock time of each stage."""
    stages: Counter[str] = Counter()
    stage, since = "Starting", time.perf_counter()

    def note(progress: Progress) -> None:
        nonlocal stage, since
        stages[stage] += round(1000 * (time.perf_counter() - since))
        stage, since = progress.stage, time.perf_counter()

    start = cpu_seconds()
    report = Archive(scratch / "archive").ingest(files, progress=note, workers=workers)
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


def main() -> None:
    shared = [ROOT.parent / "shared" / "sets" / name / "issues" for name in ("typed", "real")]
    folders = [Path(name) for name in sys.argv[1:]] or [f for f in shared if f.is_dir()]
    for folder in folders or [ROOT / "scripts" / "sample_zine"]:
        files = sorted(folder.rglob("*.txt"))
        texts = [file.read_text("utf-8") for file in files]
        pages = sum(map(len, texts)) / PAGE
        print(f"{folder}: {len(files)} files, {pages:.0f} pages of {PAGE:,} characters")
        # Each worker starts cold, and cores that share a cache slow one another.
        for label, workers in (("one worker", 1), ("every core", None)):
            with TemporaryDirectory() as scratch:
                (ours, stages), peer = pipeline(files, Path(scratch), workers), stock_whoosh(texts, Path(scratch))
            print(f"  {label}: {ours / pages:.3f} CPU s a page, {ours / peer:.1f} times stock Whoosh's indexing alone")
        print("  " + ", ".join(f"{stage.lower()} {ms / stages.total():.0%}" for stage, ms in stages.most_common(4)))
    clock, cpu = start_up("-m", "dipzine")
    _, empty = start_up("-c", "import typer; a = typer.Typer(rich_markup_mode=None); a.command('x')(lambda: 0); a()")
    print(f"dipzine --help: {clock:.2f} s ({cpu:.2f} CPU s), {cpu / empty:.1f} times an empty Typer program")


if __name__ == "__main__":
    main()
