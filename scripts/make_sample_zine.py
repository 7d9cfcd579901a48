"""Types the invented sample zine on imaginary stencils, and "scans" it into corpus/sample/.

    .venv/bin/python scripts/make_sample_zine.py [FONT]

The text is in scripts/sample_zine/. FONT is a fixed-pitch TrueType font; the shipped scans use Liberation Mono.
The gamesmaster slips three times: Italy gets a build too many in No. 2, a cut support counts in No. 3, and a foreign
support is overlooked in No. 4. No. 5 is missing, and No. 3 has a scanner's name.
"""

import re
import sys
import time
import zlib
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

HERE = Path(__file__).parent
DPI = 240
PITCH, LEADING, MARGIN = DPI // 10, DPI // 5, int(DPI * 0.7)
PAPER, INK = np.array([243, 234, 210]), np.array([38, 36, 48])


def typed(text: str, font: ImageFont.FreeTypeFont, chance: np.random.Generator) -> Image.Image:
    """Ink on a black ground. Each key strikes a little off its place, and with its own force."""
    sheet = Image.new("L", (int(DPI * 8.5), DPI * 11))
    draw = ImageDraw.Draw(sheet)
    for row, line in enumerate(text.splitlines()):
        x, y = MARGIN, MARGIN + row * LEADING
        for place, piece in enumerate(re.split(r"</?u>", line)):
            if place % 2:
                draw.line((x, y + 7, x + len(piece) * PITCH, y + 7), fill=230, width=3)
            for letter in piece:
                at = (x + chance.normal(0, 0.5), y + chance.normal(0, 0.6))
                draw.text(at, letter, font=font, anchor="ls", fill=int(chance.uniform(200, 255)))
                x += PITCH
    return sheet


def scanned(ink: Image.Image, chance: np.random.Generator) -> Image.Image:
    askew = ink.rotate(chance.uniform(-0.7, 0.7), Image.Resampling.BICUBIC).filter(ImageFilter.GaussianBlur(0.9))
    patches = Image.fromarray(chance.uniform(1.0, 1.35, (12, 9)).astype(np.float32))
    density = np.asarray(askew) / 255 * np.asarray(patches.resize(ink.size, Image.Resampling.BICUBIC))
    density = np.clip(density + chance.normal(0, 0.02, density.shape), 0, 1)[..., None]
    return Image.fromarray((PAPER + (INK - PAPER) * density).astype(np.uint8))


def main() -> None:
    font = ImageFont.truetype(sys.argv[1] if len(sys.argv) > 1 else "LiberationMono-Regular.ttf", PITCH / 0.6)
    fixed = time.gmtime(0)  # So that a second run writes the same bytes.
    for source in sorted((HERE / "sample_zine").glob("*.txt")):
        chance = np.random.default_rng(zlib.crc32(source.stem.encode()))
        target = HERE.parent / "corpus" / "sample" / f"{source.stem}.pdf"
        page = scanned(typed(source.read_text("utf-8"), font, chance), chance)
        title = "An invented zine, written as a sample for dipzine"
        page.save(target, resolution=DPI, quality=55, title=title, creationDate=fixed, modDate=fixed)
        print(f"{target.name}: {target.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
