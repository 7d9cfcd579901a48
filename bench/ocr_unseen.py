"""Prints pages in typefaces that the network never saw, and wears them with Augraphy, which must be installed.

python -m bench.ocr_unseen FOLDER --fonts FONTS [--face NAME] [TYPED.txt...]

With no text it invents a page of orders for each face. `bench.ocr_faces` reads those, and `dipzine ingest` any.
"""

import argparse
import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import augraphy
import cv2
import numpy as np
from PIL import Image

from bench import ocr_copy
from bench.ocr_fonts import BAND, DotMatrix, PrintHead, Typeball, Typeface, find_font
from bench.ocr_typewriter import Typist

LEADING, MARGIN, ROWS = 50, 120, 60


@dataclass(frozen=True)
class Face:
    """`size` is the scan's, as a share of the print's at 300 dpi. With a `pen`, underlines are drawn by hand."""

    font: str
    make: Callable[[Path], Typeface] = Typeface
    size: float = 0.67
    pen: bool = False


FACES = {
    "script-yellowtail": Face("yellowtail*", partial(Typeball, widening=1.25), pen=True),
    "script-marck": Face("marck-script*", partial(Typeball, widening=1.25), pen=True),
    "script-merienda": Face("merienda*", Typeball, pen=True),
    "italic-sometype": Face("sometype-mono*italic*", pen=True),
    "italic-spline": Face("spline-sans-mono*italic*", pen=True),
    "dots-gothic": Face("dotgothic16*", partial(DotMatrix, pixels=16, head=PrintHead(1.0, 1.2)), size=1),
    "dots-vt": Face("vt323*", partial(DotMatrix, pixels=25, head=PrintHead(1.1, 1.2)), size=1),
    "laser-pt-serif": Face("pt-serif*normal*"),
    "laser-pt-sans": Face("pt-sans*normal*"),
    "reduced-libertinus": Face("libertinus-mono*", size=0.5),
    "reduced-sono": Face("sono*", size=0.5),
}


def invented(rng: random.Random) -> str:
    style, lines = rng.randrange(2), []
    for _ in range(24):
        orders = [rng.choice(["{}", "{}", "<u>{}</u>"]).format(ocr_copy.order(rng, style)) for _ in range(3)]
        lines.append(", ".join(orders) + ".")
    return "\n".join(lines)


def typed(lines: list[str], typist: Typist, rng: random.Random) -> np.ndarray:
    """A clean page, black on white."""
    width = 2 * MARGIN + round(84 * typist.face.letter("n")[1])
    ink = np.zeros((len(lines) * LEADING + 2 * MARGIN, width), np.float32)
    for row, line in enumerate(lines):
        runs = re.split("</?u>", line)
        underlined = [bool(at % 2) for at, run in enumerate(runs) for _ in run]
        band, _ = typist.type("".join(runs), underlined, [False] * len(underlined), width - MARGIN, rng)
        target = ink[MARGIN + row * LEADING :][:BAND, MARGIN:]
        np.maximum(target, band, out=target)
    return (255 - 255 * ink).astype(np.uint8)


def worn(page: np.ndarray, face: Face, rng: random.Random) -> Image.Image:
    """The page photocopied, and scanned a little askew in black and white."""
    np.random.seed(rng.randrange(2**32))
    random.seed(rng.random())
    for wear in (
        augraphy.InkBleed(intensity_range=(0.4, 0.7), kernel_size=(3, 3), severity=(0.3, 0.5)),
        augraphy.Letterpress(n_samples=(100, 300), n_clusters=(300, 600), value_range=(150, 230), blur=1),
        augraphy.LowInkRandomLines(count_range=(8, 16), use_consistent_lines=False),
        augraphy.DirtyDrum(line_concentration=0.02, noise_intensity=0.1, line_width_range=(1, 2)),
        augraphy.SubtleNoise(subtle_range=20),
    ):
        page = wear(page)
    turn = cv2.getRotationMatrix2D((page.shape[1] / 2, page.shape[0] / 2), rng.uniform(-1, 1), 1)
    page = cv2.warpAffine(page, turn, page.shape[1::-1], borderValue=255)
    page = cv2.resize(cv2.GaussianBlur(page, (0, 0), 0.9), None, fx=face.size, fy=face.size)
    return Image.fromarray(page > rng.randint(150, 175))


def write(text: str, face: Face, fonts: list[Path], target: Path) -> None:
    rng = random.Random(target.stem)
    letters = face.make(find_font(face.font, fonts))
    typist = Typist(letters, jitter=0.3, clogging=0, rule_weight=3, ruled=True, pen=face.pen, nibs=(2, 3))
    lines = text.splitlines()
    first, *rest = (worn(typed(lines[at : at + ROWS], typist, rng), face, rng) for at in range(0, len(lines), ROWS))
    first.save(target, compression="group4", save_all=True, append_images=rest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("texts", type=Path, nargs="*", help="issues as text, with <u> round what is underlined")
    parser.add_argument("--fonts", type=Path, action="append", default=[], help="a further folder of fonts")
    parser.add_argument("--face", choices=FACES, default="script-yellowtail", help="for the texts")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for path in options.texts:
        write(path.read_text("utf-8"), FACES[options.face], options.fonts, options.folder / f"{path.stem}.tif")
    for name in () if options.texts else FACES:
        (options.folder / f"{name}.txt").write_text(text := invented(random.Random(name)), "utf-8")
        write(text, FACES[name], options.fonts, options.folder / f"{name}.tif")


if __name__ == "__main__":
    main()
