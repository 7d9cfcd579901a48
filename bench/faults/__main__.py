import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

from bench import faults

TYPED = sorted((Path(__file__).parents[2] / "scripts" / "sample_zine").glob("*.txt"))


def small_scan(path: Path) -> Path:
    """Two pages, which need Tesseract."""
    pages = [Image.new("L", (1400, 400), 255) for _ in range(2)]
    for number, page in enumerate(pages, 1):
        words = f"BOWSPRIT No. 1\nThe anchor is on page {number}."
        ImageDraw.Draw(page).text((80, 80), words, font=ImageFont.load_default(44), fill=0, spacing=30)
    pages[0].save(path, save_all=True, append_images=pages[1:], dpi=(300, 300))
    return path


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.faults", description=faults.__doc__)
    parser.add_argument("--points", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=faults.COMMANDS, action="append")
    options, failed = parser.parse_args(), 0
    with TemporaryDirectory() as scratch:
        files = [*TYPED, small_scan(Path(scratch, "bowsprit-1.tif"))]
        for trial in faults.trials(Path(scratch), files, options.points, options.seed, options.only or faults.COMMANDS):
            outcome = "; ".join(trial.faults) or "nothing lost or misreported"
            print(f"{trial.command}, step {trial.step} ({trial.stage}): {outcome}", flush=True)
            failed += bool(trial.faults)
    print(f"{options.points - failed} of {options.points} kills did no harm")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
