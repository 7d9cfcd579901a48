"""Times the web site on a simulated archive of 5,000 pages, then sets 20 readers on it during an ingest.

python -m bench.site [--pages N] [--keep DIR]
"""

import argparse
import re
import subprocess
import sys
import textwrap
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import accumulate, product
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx

from api.app import create_app
from bench.house_styles import STYLES, prose
from bench.house_styles.records import Kind
from bench.house_styles.zines import publish
from dipzine import Archive
from tests.api.browser import serving

READERS, SAMPLES, TARGET_MS = 20, 21, 200
PEER = "static file (the peer)"
SCANS = sorted((Path(__file__).parents[1] / "corpus" / "sample").glob("*.pdf"))
_SYLLABLES = [start + vowel for start in "bdfghklmnprstvwz" for vowel in "aeiou"]
WORDS = ["".join(parts) + "n" for parts in product(_SYLLABLES, repeat=3)]
Random(0).shuffle(WORDS)
WORDS = WORDS[:30_000]
_ZIPF = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))

Asker = Callable[[Random], str]


def prose_page(rng: Random) -> str:
    """About 3,000 characters of invented words, as unevenly common as real ones, with two people's names."""
    words = rng.choices(WORDS, cum_weights=_ZIPF, k=370)
    for _ in range(2):
        words.insert(rng.randrange(len(words)), prose.person(rng))
    return textwrap.fill(" ".join(words), 76)


def write_zines(folder: Path, pages: int) -> None:
    """Sixteen zines with their games, each issue filled out with prose."""
    planted: Counter[Kind] = Counter()
    issues = [issue for style in STYLES.values() for issue in publish(style, 1, planted, [], False)]
    rng = Random(1)
    folder.mkdir(parents=True, exist_ok=True)
    for at, issue in enumerate(issues):
        more = [prose_page(rng) for _ in range(len(range(at, pages, len(issues))) - 1)]
        (folder / f"{issue.file}.txt").write_text("\f".join([issue.text, *more]), "utf-8")


def dipzine(archive: Path, *words: object) -> list[str]:
    return [sys.executable, "-m", "dipzine", "--archive", str(archive), *map(str, words)]


@contextmanager
def served(archive: Path) -> Iterator[str]:
    command = dipzine(archive, "serve", "--port", 0, "--no-browser")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield re.findall(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


def askers(client: httpx.Client) -> dict[str, Asker]:
    """For each kind of page, a way to pick one at random."""

    def listed(name: str) -> list[dict[str, str]]:
        return list(client.get(f"/api/v1/{name}?limit=500").json()["items"])

    issues, people, findings = listed("issues"), listed("people"), listed("findings")
    seasons = [(game["id"], game["first"]) for game in listed("games") if game["first"] and "/" not in game["id"]]
    print(f"{sum(int(i['pages']) for i in issues):,} pages, {len(issues)} issues, {len(seasons)} games")

    def word(rng: Random) -> str:
        return WORDS[int(len(WORDS) ** rng.uniform(0.2, 0.9))]

    def page(rng: Random) -> str:
        issue = rng.choice(issues)
        return f"/issues/{issue['id'][:16]}/{rng.randint(1, int(issue['pages']))}/"

    lists = ("", "zines/", "games/", "findings/", "people/", "publishers/", "openings/", "statistics/", "wanted/")
    return {
        PEER: lambda rng: "/static/site.css",
        "search: word": lambda rng: f"/search?q={word(rng)}",
        "search: phrase": lambda rng: f'/search?q="{rng.choice(WORDS[:40])} {rng.choice(WORDS[:40])}"',
        "search: player": lambda rng: f"/search?player={rng.choice(people)['id']}",
        "viewer": page,
        "issue": lambda rng: f"/issues/{rng.choice(issues)['id'][:16]}/",
        "game": lambda rng: f"/games/{rng.choice(seasons)[0]}/",
        "season": lambda rng: "/games/{}/{}/".format(*rng.choice(seasons)),
        "map": lambda rng: "/games/{}/{}/map.svg".format(*rng.choice(seasons)),
        "finding": lambda rng: f"/findings/{rng.choice(findings)['id']}/",
        "person": lambda rng: f"/people/{rng.choice(people)['id']}/",
        "zine": lambda rng: f"/zines/{rng.choice(issues)['zine']}/",
        "lists": lambda rng: f"/{rng.choice(lists)}",
    }


def connect(address: str) -> httpx.Client:
    return httpx.Client(base_url=address, timeout=120, follow_redirects=True, trust_env=False)


class Timing(NamedTuple):
    """In milliseconds. `processor` is this process's, which other programs on a busy machine do not inflate."""

    wall: float
    processor: float
    came: bool


def timed(client: httpx.Client, address: str) -> Timing:
    wall, processor = time.perf_counter(), time.process_time()
    try:
        came = client.get(address).status_code == 200
    except httpx.HTTPError:
        came = False
    if not came:
        print(f"failed: {address}", file=sys.stderr)
    return Timing((time.perf_counter() - wall) * 1000, (time.process_time() - processor) * 1000, came)


def one_reader(client: httpx.Client, kinds: dict[str, Asker]) -> bool:
    rng = Random(2)
    rounds = [{kind: timed(client, ask(rng)) for kind, ask in kinds.items()} for _ in range(SAMPLES)]
    walls = {kind: median(each[kind].wall for each in rounds) for kind in kinds}
    used = {kind: median(each[kind].processor for each in rounds) for kind in kinds}
    print(f"{'One reader, medians':24}{'wall ms':>10}{'processor ms':>14}{'times the peer':>16}")
    for kind in kinds:
        print(f"{kind:24}{walls[kind]:10.0f}{used[kind]:14.1f}{used[kind] / used[PEER]:16.1f}")
    return all(timing.came for each in rounds for timing in each.values()) and max(walls.values()) < TARGET_MS


def many_readers(address: str, kinds: dict[str, Asker], ingest: list[str]) -> bool:
    """Each reader waits about a second between pages, which is far quicker than anyone reads."""

    def read(seed: int) -> list[Timing]:
        rng, seen = Random(seed), []
        with connect(address) as client:
            while writer.poll() is None:
                seen.append(timed(client, rng.choice(list(kinds.values())[1:])(rng)))
                time.sleep(rng.uniform(0.5, 1.5))
        return seen

    with subprocess.Popen(ingest, stdout=subprocess.DEVNULL) as writer, ThreadPoolExecutor(READERS) as pool:
        seen = [each for reader in pool.map(read, range(READERS)) for each in reader]
    errors = sum(not timing.came for timing in seen)
    print(f"{READERS} readers during an ingest: {len(seen):,} requests, {errors} errors, ", end="")
    print(f"median {median(timing.wall for timing in seen):.0f} ms")
    return not errors and not writer.returncode


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.site", description=__doc__)
    parser.add_argument("--pages", type=int, default=5000)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the archive here, for the next run")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        archive, zines, arrival = folder / "archive", folder / "zines", Path(scratch) / "arrival.txt"
        if not zines.exists():
            write_zines(zines, options.pages)
        subprocess.run(dipzine(archive, "ingest", zines), stdout=subprocess.DEVNULL, check=True)
        arrival.write_text("\f".join(prose_page(Random()) for _ in range(100)), "utf-8")
        with serving(create_app(Archive(archive))) as address, connect(address) as client:
            kinds = askers(client)
            quick = one_reader(client, kinds)
        with served(archive) as address:
            sound = many_readers(address, kinds, dipzine(archive, "ingest", arrival, *SCANS))
    return 0 if quick and sound else 1


if __name__ == "__main__":
    sys.exit(main())
