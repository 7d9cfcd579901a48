"""What work costs in an archive, beside the same work in a larger one. Times are processor seconds.

    python -m bench.scale [hobby] [real] [surnames] [--issues 300] [--words 300] [--turns 5] [--keep FOLDER]

`hobby` compares a generated hobby (bench/hobby.py) with one ten times its size. `real` adds a real issue to 8 and to
48, and `surnames` lists the people of 60 and of 120 games that have a Smith: both need ../shared. Commands are timed
whole, with the program's start. `--keep` keeps the archives, and uses those that are there.
"""

import argparse
import re
import shutil
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx
from starlette.testclient import TestClient

from api.app import create_app
from bench import hobby
from bench.commands import REAL_ISSUES, SHARED, Cost, cost_of, dipzine, start
from dipzine import Archive
from link.people import slug

Work = Callable[[Path, int], Cost]


def archives(root: Path, name: str, files: Sequence[Path], smaller: int) -> list[Path]:
    """Two archives, of the first files and of all. The larger grows from the smaller."""
    pair = [root / f"{name}-{size}" for size in (smaller, len(files))]
    if not pair[0].exists():
        dipzine(pair[0], "ingest", *files[:smaller])
    if not pair[1].exists():
        shutil.copytree(pair[0], pair[1])
    dipzine(pair[0], "ingest")
    Archive(pair[1]).ingest(files[smaller:])
    return pair


def compare(pair: Sequence[Path], works: Mapping[str, Work], turns: int) -> None:
    """Each is done to copies, by turns, so that a change in the machine's speed falls on both alike."""
    print(f"\n{'':<40}{pair[0].name:>14}{pair[1].name:>14}{'ratio':>7}{'MB':>6}")
    with TemporaryDirectory() as scratch:
        copies = [shutil.copytree(archive, Path(scratch, archive.name)) for archive in pair]
        for name, work in works.items():
            costs = [[work(archive, turn) for archive in copies] for turn in range(turns)]
            small, large = (median(cost.seconds for cost in own) for own in zip(*costs, strict=True))
            most = max(cost.megabytes for _, cost in costs)
            print(f"{name:<40}{small:>14.3f}{large:>14.3f}{large / small:>7.2f}{f'{most:.0f}' if most else '':>6}")


def start_server(archive: Path, _: int) -> Cost:
    """Until it has given its front page."""
    with start(archive, "serve", "--port", 0, "--no-browser", output=subprocess.PIPE) as server:
        try:
            assert server.stdout
            address = re.findall(r"http://\S+", server.stdout.readline())[0]
            httpx.get(address, timeout=120, trust_env=False).raise_for_status()
        finally:
            server.terminate()
        return cost_of(server, must_succeed=False)


def page_after(decide: Callable[[Archive, int], str], *, with_decision: bool) -> Work:
    """The first page that a running server gives after a decision. `decide` makes one, and gives the address."""
    clients: dict[Path, TestClient] = {}

    def work(path: Path, turn: int) -> Cost:
        archive = Archive(path)
        if path not in clients:
            clients[path] = TestClient(create_app(archive), base_url="http://localhost")
            clients[path].get("/").raise_for_status()
        asked = time.process_time()
        address = decide(archive, turn)
        decided = time.process_time()
        clients[path].get(address).raise_for_status()
        return Cost(time.process_time() - (asked if with_decision else decided))

    return work


def generated(root: Path, issues: int, words: int, turns: int) -> None:
    pair = archives(root, "hobby", hobby.write_issues(root / "issues", 10 * issues, words), issues)
    player = hobby.reader(1, 5)

    def add(archive: Path, turn: int) -> Cost:
        return dipzine(archive, "ingest", hobby.write_issue(root / "new", 1, hobby.ISSUES_A_ZINE + 1 + turn, words))

    def correct(archive: Path, turn: int) -> Cost:
        change = ("--page", 1, "--was", "F Tri-Alb", "--to", "F Tri - Alb")
        return dipzine(archive, "correct", f"{hobby.title(turn // 6)} {1 + turn % 6 * 5}", *change)

    def merge(archive: Archive, turn: int, seat: int) -> str:
        one, other = [*dict.fromkeys(each.name for each in archive.game(hobby.game_id(turn, 0)).seats)][seat : seat + 2]
        archive.merge("person", one, other)
        return f"/people/{slug(one)}/"

    works: dict[str, Work] = {
        "Adding an issue": add,
        "One correction": correct,
        "A merge, and the first page after it": page_after(partial(merge, seat=0), with_decision=True),
        "That page alone": page_after(partial(merge, seat=2), with_decision=False),
        "player": lambda archive, _: dipzine(archive, "player", player),
        "people NAME": lambda archive, _: dipzine(archive, "people", player),
        "search --player": lambda archive, _: dipzine(archive, "search", "--player", player),
        "Starting the server": start_server,
    }
    compare(pair, works, turns)


def real(root: Path, turns: int) -> None:
    """The same issues are added to both, each after those that it follows."""
    files = sorted(REAL_ISSUES.iterdir())
    pair = archives(root, "real", [*files[40:48], *files[:40]], 8)
    compare(pair, {"Adding a real issue": lambda archive, turn: dipzine(archive, "ingest", files[48 + turn])}, turns)


def surnames(root: Path, turns: int) -> None:
    halves = [sorted((SHARED / "cases" / "growth" / name).iterdir()) for name in ("smiths-1", "smiths-2")]
    pair = archives(root, "smiths", [*halves[0], *halves[1]], len(halves[0]))
    compare(pair, {"people": lambda archive, _: dipzine(archive, "people")}, turns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["hobby", *["real", "surnames"] * SHARED.is_dir()])
    parser.add_argument("--issues", type=int, default=300, help="in the smaller hobby")
    parser.add_argument("--words", type=int, default=300, help="of letters in each of its issues")
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--keep", type=Path)
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        root = given.keep or Path(scratch)
        if "hobby" in given.parts:
            generated(root, given.issues, given.words, given.turns)
        if "real" in given.parts:
            real(root, given.turns)
        if "surnames" in given.parts:
            surnames(root, given.turns)


if __name__ == "__main__":
    main()
