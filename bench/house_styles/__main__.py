"""Print games in many house styles with planted errors, and score dipzine on them. All the pages are simulated."""

import argparse
import json
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.house_styles.game import Record
from bench.house_styles.records import Kind
from bench.house_styles.scoring import Row, score
from bench.house_styles.styles import STYLES
from bench.house_styles.zines import publish, write_set
from tests.adjudicator.games import read_games

ARCHIVE = Path(__file__).resolve().parents[3] / "shared" / "games" / "droidippy.tar.gz"


def read_records() -> list[Record]:
    if not ARCHIVE.is_file():
        print(f"{ARCHIVE} is missing, so every game is self-played", file=sys.stderr)
        return []
    games = read_games(ARCHIVE)  # type: ignore[no-untyped-call]
    return [{turn.phase: turn.orders for turn in turns} for _, turns in games]


def ingest_and_export(folder: Path) -> Row:
    program = shutil.which("dipzine", path=Path(sys.executable).parent) or "dipzine"
    command = [program, "--archive", str(folder / "archive")]
    try:
        subprocess.run([*command, "ingest", str(folder / "issues")], stdout=subprocess.DEVNULL, check=True)
        export: Row = json.loads(subprocess.check_output([*command, "export", "--format", "json"]))
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"dipzine failed: {error}")
    return export


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.house_styles", description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument(
        "--write", type=Path, metavar="DIR", help="write the issues and their key here, and do not score"
    )
    parser.add_argument("--style", choices=STYLES, metavar="NAME", help=f"only this zine: {', '.join(STYLES)}")
    parser.add_argument("--slips", action="store_true", help="add light OCR slips")
    parser.add_argument("--misses", action="store_true", help="list each miss and false accusation")
    options = parser.parse_args()
    records = read_records()
    planted: Counter[Kind] = Counter()
    # Every zine is made even if one is wanted, since the errors planted in each depend on those before.
    zines = {name: publish(style, options.seed, planted, records, options.slips) for name, style in STYLES.items()}
    issues = [issue for name, zine in zines.items() if options.style in (None, name) for issue in zine]
    if options.write:
        write_set(options.write, issues)
        seasons = [season.report for issue in issues for season in issue.seasons]
        print(f"{len(issues)} issues, {len(seasons)} seasons, {sum(bool(s.error) for s in seasons)} planted errors")
        return 0
    with TemporaryDirectory() as scratch:
        write_set(Path(scratch), issues)
        tally = score(issues, ingest_and_export(Path(scratch)))
    print(*(tally.misses if options.misses else ()), tally.table(), sep="\n")
    return 0 if tally.meets_targets else 1


if __name__ == "__main__":
    sys.exit(main())
