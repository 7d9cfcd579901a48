"""The typefaces of simulated pages: outline fonts as they are, set to a typeball's fixed pitch, or printed in dots."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from ingest.ocr.network import Floats

CAPITAL, BAND, BASELINE = 28, 64, 44
_BEARING = 14

# Each font, with its share of the samples of its kind. The families in `bench.ocr_unseen` are kept out, for testing.
TYPEWRITER = {
    "GNUTypewriter.ttf": 9, "special-elite*": 7, "cutive-mono*": 5, "cutive-latin*": 2, "Courier Prime.otf": 5,
    "Courier Prime Bold.otf": 2, "c0419bt_.pfb": 4, "c0583bt_.pfb": 2, "FreeMono.ttf": 3, "FreeMonoBold.ttf": 3,
    "NimbusMonoPS-Regular.otf": 2, "NimbusMonoPS-Bold.otf": 2, "TlwgTypist.ttf": 2, "TlwgTypewriter-Bold.ttf": 1,
    "LiberationMono-Regular.ttf": 3, "LiberationMono-Bold.ttf": 1, "cmuntt.ttf": 4, "lmmonolt10-regular.otf": 2,
    "xanh-mono*normal*": 2, "ibm-plex-mono*normal*": 2, "Anonymous Pro.ttf": 2, "DejaVuSansMono.ttf": 2,
    "NotoMono-Regular.ttf": 1, "Inconsolata.otf": 1, "OCRB.otf": 1, "LeagueMono-Light.otf": 1,
    "Courier Prime Sans.otf": 1, "cmunbtl.ttf": 1, "FantasqueSansMono-Regular.otf": 1, "JetBrainsMono-Regular.ttf": 1,
    "mononoki-Regular.ttf": 1, "monof55.ttf": 1, "space-mono*normal*": 1, "dm-mono*normal*": 1, "lekton*normal*": 1,
    "victor-mono*normal*": 1, "3270-Regular.ttf": 1,
}  # fmt: skip
ITALIC_TYPEWRITER = {
    "Courier Prime Italic.otf": 3, "cmunit.ttf": 3, "FreeMonoOblique.ttf": 1, "victor-mono*italic*": 6,
    "ibm-plex-mono*italic*": 3, "xanh-mono*italic*": 2, "space-mono*italic*": 1, "dm-mono*italic*": 2,
    "FantasqueSansMono-Italic.otf": 2, "JetBrainsMono-Italic.ttf": 1, "monof56.ttf": 2, "mononoki-Italic.ttf": 1,
    "LiberationMono-Italic.ttf": 1, "Courier Prime Sans Italic.otf": 1, "lekton*italic*": 1, "Anonymous Pro I.ttf": 1,
}  # fmt: skip
SCRIPT = {
    "DancingScript-Regular.otf": 3, "Ecolier-court.ttf": 1, "KaushanScript-Regular.otf": 1, "courgette*": 2,
    "Z003-MediumItalic.otf": 2, "bad-script*": 2, "grand-hotel*": 2, "cookie*": 2, "damion*": 2, "satisfy*": 2,
    "nova-script*": 1, "ComicNeue-Italic.otf": 1, "playwrite-us-trad*": 3, "petit-formal-script*": 2, "sacramento*": 1,
    "niconne*": 1, "kalam*": 1, "norican*": 1,
}  # fmt: skip
PRINTERS_TYPE = {
    "LiberationSerif-Regular.ttf": 5, "LiberationSerif-Bold.ttf": 2, "LiberationSerif-Italic.ttf": 2,
    "LiberationSans-Regular.ttf": 4, "LiberationSans-Bold.ttf": 2, "LiberationSans-Italic.ttf": 1,
    "LiberationSansNarrow-Regular.ttf": 2, "NimbusRoman-Regular.otf": 2, "NimbusSans-Regular.otf": 2,
    "C059-Roman.otf": 2, "C059-Italic.otf": 1, "C059-Bold.otf": 1, "URWBookman-Light.otf": 2, "P052-Roman.otf": 2,
    "P052-Italic.otf": 1, "URWGothic-Book.otf": 2, "cmunorm.ttf": 1, "cmunvt.ttf": 1, "cmunrm.ttf": 1, "cmunti.ttf": 1,
    "DejaVuSans.ttf": 2, "DejaVuSerif.ttf": 1, "DejaVuSerifCondensed.ttf": 1, "Carlito-Regular.ttf": 2,
    "Caladea-Regular.ttf": 2, "EBGaramond08-Regular.otf": 2, "LinLibertine_R.otf": 1, "LinBiolinum_R.otf": 1,
    "Vollkorn-Regular.ttf": 1, "OldStandard-Regular.ttf": 1, "RobotoSlab-Regular.otf": 1, "Lato-Regular.ttf": 1,
    "GilliusADF-Regular.otf": 1, "Cabin-Regular.otf": 1, "ComicNeue-Regular.otf": 1, "lora*normal*": 1,
    "lora*italic*": 1, "crimson-text*normal*": 1, "libre-baskerville*normal*": 1, "zilla-slab*normal*": 1,
}  # fmt: skip
# X11's screen fonts, each with its height in pixels, have the few dots a letter that printers had.
DOTS = {
    "5x7.pcf.gz": 7, "5x8.pcf.gz": 8, "6x9.pcf.gz": 9, "6x10.pcf.gz": 10, "6x12.pcf.gz": 12, "6x13.pcf.gz": 13,
    "7x13.pcf.gz": 13, "7x14.pcf.gz": 14, "8x13.pcf.gz": 13, "8x13O.pcf.gz": 13, "9x15.pcf.gz": 15, "8x16.pcf.gz": 16,
    "12x24.pcf.gz": 24, "clR6x8.pcf.gz": 8, "clR7x8.pcf.gz": 8, "clR8x8.pcf.gz": 8, "clB8x8.pcf.gz": 8,
    "clI8x8.pcf.gz": 8, "clR6x10.pcf.gz": 10, "clR8x10.pcf.gz": 10, "clR6x12.pcf.gz": 12, "clR5x8.pcf.gz": 8,
}  # fmt: skip


class Typeface:
    """A font's letters as tiles, with capitals CAPITAL pixels high."""

    def __init__(self, path: Path, capital: float = CAPITAL) -> None:
        _, top, _, bottom = ImageFont.truetype(path, 200).getbbox("H")
        self._font = ImageFont.truetype(path, 200 * capital / (bottom - top))
        self._tiles: dict[tuple[str, int], tuple[Floats, float]] = {}

    @property
    def fixed_pitch(self) -> bool:
        return abs(self.letter("i")[1] - self.letter("M")[1]) < 1

    def letter(self, char: str, clog: int = 0) -> tuple[Floats, float]:
        """The letter's tile and its advance. Clog 1 fills its loops with ink, and greater ones leave a blot."""
        if (char, clog) not in self._tiles:
            tile, advance = self._drawn(char)
            if clog == 1:
                outlines, _ = cv2.findContours((tile > 100).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
                cv2.drawContours(tile, outlines, -1, 255, cv2.FILLED)
            elif clog:
                left, top, width, height = cv2.boundingRect((tile > 100).astype(np.uint8))
                radius = round(min(width, height) * (0.14 + 0.05 * clog))
                cv2.circle(tile, (left + width // 2, top + height // 2 + clog % 2), radius, 255, cv2.FILLED)
            self._tiles[char, clog] = tile.astype(np.float32) / 255, advance
        return self._tiles[char, clog]

    def _drawn(self, char: str) -> tuple[NDArray[np.uint8], float]:
        advance = self._font.getlength(char)
        image = Image.new("L", (round(advance) + 2 * _BEARING, BAND))
        ImageDraw.Draw(image).text((_BEARING, BASELINE), char, 255, self._font, anchor="ls")
        return np.array(image), advance


class Typeball(Typeface):
    """A proportional font as a typewriter would have it: wide letters narrowed, and all given the same room."""

    def __init__(self, path: Path, widening: float = 1.0) -> None:
        super().__init__(path)
        self._widening = widening
        self._pitch = max(1.15 * widening * self._font.getlength("n"), 0.72 * CAPITAL)

    def _drawn(self, char: str) -> tuple[NDArray[np.uint8], float]:
        tile, advance = super()._drawn(char)
        scale = min(1.1 * self._widening, 1.05 * self._pitch / max(advance, 1))
        return cv2.resize(tile, None, fx=scale, fy=1, interpolation=cv2.INTER_AREA), self._pitch


@dataclass(frozen=True)
class PrintHead:
    """A letter's width as a share of a capital's height, and a dot's as a share of the distance between pins."""

    pitch: float = 1.0
    dot: float = 1.0
    double_strike: bool = False


class DotMatrix(Typeface):
    """A font printed in dots. `pixels` is a bitmap font's own height, or the size at which to draw an outline font."""

    def __init__(self, path: Path, pixels: int, head: PrintHead) -> None:
        self._font, self._head, self._tiles = ImageFont.truetype(path, pixels), head, {}
        rows = np.flatnonzero(self._dots("H").any(1))
        self._foot, self._down = rows[-1], CAPITAL / (rows[-1] - rows[0] + head.dot)
        self._across = head.pitch * CAPITAL / self._font.getlength("0", "1")

    def _dots(self, char: str) -> NDArray[np.bool_]:
        image = Image.new("1", (48, 48))
        ImageDraw.Draw(image).text((8, 32), char, 1, self._font, anchor="ls")
        return np.array(image)

    def _drawn(self, char: str) -> tuple[NDArray[np.uint8], float]:
        advance, radius = self._font.getlength(char, "1") * self._across, self._head.dot * self._down / 2
        tile = np.zeros((BAND, round(advance) + 2 * _BEARING), np.uint8)
        for row, column in np.argwhere(self._dots(char)):
            y = BASELINE - radius + (row - self._foot) * self._down
            for pass_ in range(1 + self._head.double_strike):
                x = _BEARING + (column - 7.3 + pass_ / 2) * self._across
                cv2.circle(tile, (round(8 * x), round(8 * y)), round(8 * (radius - 0.4)), 255, -1, cv2.LINE_AA, 3)
        return tile, advance


@dataclass(frozen=True)
class Kind:
    """Typefaces that may lend each other letters, with their shares."""

    faces: list[Typeface]
    shares: list[int]

    def pick(self, rng: random.Random) -> Typeface:
        return rng.choices(self.faces, self.shares)[0]


def training_kinds(folders: Sequence[Path], rng: random.Random) -> dict[str, Kind]:
    def plain(fonts: dict[str, int]) -> Kind:
        return Kind([Typeface(find_font(name, folders)) for name in fonts], list(fonts.values()))

    def head() -> PrintHead:
        return PrintHead(rng.uniform(0.68, 1.3), rng.uniform(0.62, 1.4), rng.random() < 0.3)

    def often(name: str, times: int) -> list[Path]:
        return [find_font(name, folders)] * times

    balls = [
        Typeball(path, rng.uniform(1, 1.4))
        for name, share in (SCRIPT | {name: 1 for name in PRINTERS_TYPE if "talic" in name}).items()
        for path in often(name, 2 * share)
    ]
    dots = [DotMatrix(path, size, head()) for name, size in DOTS.items() for path in often(name, 6)]
    dots += [DotMatrix(path, rng.randint(11, 22), head()) for name in TYPEWRITER for path in often(name, 2)]
    return {
        "typewriter": plain(TYPEWRITER),
        "italic": plain(ITALIC_TYPEWRITER),
        "typeball": Kind(balls, [1] * len(balls)),
        "script": plain(SCRIPT),
        "printers": plain(PRINTERS_TYPE),
        "dots": Kind(dots, [1] * len(dots)),
    }


def find_font(name: str, folders: Sequence[Path]) -> Path:
    for folder in (*folders, Path("/usr/share/fonts"), Path("/usr/share/texmf/fonts")):
        for path in sorted(folder.rglob(name)):
            return path
    raise SystemExit(f"No font {name}: docs/scans.md lists the font packages")
