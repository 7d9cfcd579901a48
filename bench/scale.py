"""What adding an issue and rebuilding cost, in an archive and in one ten times its size. Linux or macOS.

    .venv/bin/python -m bench.scale [--pages 2000] [--engine whoosh]

The pages are generated text. Each zine has 20 issues of 20 short pages, and runs the sample zine's game four times
over under numbers of its own; each issue names a game of the zine before it. Times are processor seconds.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
from contextlib import suppress
from itertools import accumulate, product
from pathlib import Path
from tempfile import TemporaryDirectory

from dipzine import Archive, Progress

ROOT = Path(__file__).parent.parent
ISSUES, PAGES, WORDS = 20, 20, 30
_TYPED = ("marmalade-gazette-1", "marmalade-gazette-2", "scan-0042", "marmalade-gazette-4", "marmalade-gazette-6")
_SEASONS = [(ROOT / "scripts" / "sample_zine" / f"{name}.txt").read_text("utf-8") for name in _TYPED]
_SYLLABLES = ["".join(pair) for pair in product("bcdfglmnprstv", "aeiou")]
_VOCABULARY = ["".join(random.Random(rank).choices(_SYLLABLES, k=2 + rank % 3)) for rank in range(20_000)]
_ZIPF = list(accumulate(1 / rank for rank in range(1, len(_VOCABULARY) + 1)))
_MONTHS = "January February March April May June July August September October November December"
_LETTERS = ["".join(pair) for pair in product("ABCDEFGHJKLMNPRSTUVWXYZ", repeat=2)]


def game_id(zine: int, round_: int) -> str:
    return f"{1970 + round_ + zine // len(_LETTERS) * 5}{_LETTERS[zine % len(_LETTERS)]}"


def write_issue(folder: Path, zine: int, number: int) -> Path:
    rng, (round_, season) = random.Random(f"{zine} {number}"), divmod(number - 1, len(_SEASONS))
    title = " ".join("".join(random.Random(f"{zine} {word}").choices(_SYLLABLES, k=3)) for word in range(2)).title()
    report = _SEASONS[season][_SEASONS[season].index("\n1974ZQ") :].replace("1974ZQ", game_id(zine, round_))
    date = f"{_MONTHS.split()[number % 12]} {1974 + number // 12}"
    pages = [
        f"{title.upper()}     No. {number}     {date}\n\nWe hear that {game_id(max(zine - 1, 0), 0)} is late.\n{report}"
    ]
    for _ in range(PAGES - 1):
        words = rng.choices(_VOCABULARY, cum_weights=_ZIPF, k=WORDS)
        pages.append("\n".join(" ".join(words[at : at + 10]) + "." for at in range(0, WORDS, 10)))
    folder.mkdir(exist_ok=True)
    (path := folder / f"{title} {number}.txt").write_text("\n\f".join(pages), "utf-8")
    return path


def dipzine(archive: Path, *words: object) -> tuple[float, float]:
    """A command's processor seconds, and the peak megabytes of its largest process."""
    command = [sys.executable, "-m", "dipzine", "--archive", str(archive), *map(str, words)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=ROOT)
    _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return used.ru_utime + used.ru_stime, used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def _stop_once_read(progress: Progress) -> None:
    if progress.stage == "Reading mastheads":
        raise KeyboardInterrupt


def build(scratch: Path, pages: int, engine: str) -> tuple[float, float]:
    """Makes an archive, and returns the seconds and megabytes of its rebuild."""
    scratch.mkdir()
    archive, zines = scratch / "archive", max(1, pages // (ISSUES * PAGES))
    first, *_ = [write_issue(scratch / "held", *issue) for issue in product(range(zines), range(1, ISSUES + 1))]
    dipzine(archive, "ingest", first)
    dipzine(archive, "reindex", "--engine", engine)
    with suppress(KeyboardInterrupt):  # The rebuild does the rest.
        Archive(archive).ingest(scratch / "held", progress=_stop_once_read)
    return dipzine(archive, "rebuild", "--workers", 2)


def add_issue(scratch: Path, number: int) -> float:
    return dipzine(scratch / "archive", "ingest", write_issue(scratch / "new", 0, ISSUES + number))[0]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.scale", description=__doc__)
    parser.add_argument("--pages", type=int, default=2000, help="in the smaller archive")
    parser.add_argument("--engine", choices=("whoosh", "tantivy"), default="whoosh")
    options = parser.parse_args()
    sizes = (options.pages, 10 * options.pages)
    with TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(pages)) for pages in sizes]
        rebuilds = [build(folder, pages, options.engine) for folder, pages in zip(folders, sizes, strict=True)]
        # By turns, so that a change in the machine's speed falls on both alike.
        turns = [[add_issue(folder, number) for folder in folders] for number in range(1, 10)]
    adds = [statistics.median(times) for times in zip(*turns, strict=True)]
    for pages, (seconds, megabytes), add in zip(sizes, rebuilds, adds, strict=True):
        print(f"{pages:,} pages: rebuild {seconds:.1f} s in {megabytes:.0f} MB; adding an issue {add:.2f} s")
    adding, rebuilding = adds[1] / adds[0], rebuilds[1][0] / rebuilds[0][0]
    print(
        f"Ten times the pages: adding an issue takes {adding:.2f} times as long, and a rebuild {rebuilding:.1f} times"
    )
    return int(adding > 1.5 or rebuilding > 12 or rebuilds[1][1] > 1000)


if __name__ == "__main__":
    sys.exit(main())
