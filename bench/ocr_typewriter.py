"""Simulates typewriters and duplicators. Images here are ink: 0 is paper, and 1 is full ink."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ingest.ocr.network import Floats

CAPITAL, BAND, BASELINE = 28, 64, 44
_BEARING = 10
_ACCENTED = {"a": "äàå", "e": "éè", "o": "öô", "u": "ü", "c": "ç", "'": "‘’", '"': "“”"}


class Typeface:
    """A font's letters as tiles, with capitals CAPITAL pixels high."""

    def __init__(self, path: Path) -> None:
        _, top, _, bottom = ImageFont.truetype(path, 200).getbbox("H")
        self._font = ImageFont.truetype(path, 200 * CAPITAL / (bottom - top))
        self._tiles: dict[tuple[str, int], tuple[Floats, float]] = {}
        self.fixed_pitch = abs(self._font.getlength("i") - self._font.getlength("M")) < 1

    def letter(self, char: str, clog: int = 0) -> tuple[Floats, float]:
        """The letter's tile and its advance. Clog 1 fills its loops with ink, and greater ones leave a blot."""
        if (char, clog) not in self._tiles:
            advance = self._font.getlength(char)
            image = Image.new("L", (round(advance) + 2 * _BEARING, BAND))
            ImageDraw.Draw(image).text((_BEARING, BASELINE), char, 255, self._font, anchor="ls")
            tile = np.array(image)
            if clog == 1:
                outlines, _ = cv2.findContours((tile > 100).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
                cv2.drawContours(tile, outlines, -1, 255, cv2.FILLED)
            elif clog:
                left, top, width, height = cv2.boundingRect((tile > 100).astype(np.uint8))
                radius = round(min(width, height) * (0.14 + 0.05 * clog))
                cv2.circle(tile, (left + width // 2, top + height // 2 + clog % 2), radius, 255, cv2.FILLED)
            self._tiles[char, clog] = tile.astype(np.float32) / 255, advance
        return self._tiles[char, clog]


@dataclass(frozen=True)
class Typist:
    """One machine and its habits. `borrowed` letters come from another face, which makes faces that no font has."""

    face: Typeface
    spacing: float = 1.0
    jitter: float = 0.5
    unevenness: float = 0.2
    clogging: float = 0.05
    rule_drop: int = 6
    rule_weight: int = 2
    ruled: bool = False
    overtype: str = "/"
    letter_for_one: bool = False
    accents: float = 0.0
    borrowed: tuple[str, Typeface] | None = None

    def type(
        self, text: str, underlined: Sequence[bool], struck: Sequence[bool], width: int, rng: random.Random
    ) -> tuple[Floats, list[float]]:
        """A band of ink `width` wide, and the edges of the letters' cells, as far as they fit."""
        band = np.zeros((BAND + 16, width + 200), np.float32)
        edges = [20.0 + rng.random()]
        slope = rng.uniform(-0.006, 0.006) if self.ruled else 0
        for char, under, out in zip(text, underlined, struck, strict=True):
            if (x := edges[-1]) > width:
                break
            advance = self._strike(band, "l" if char == "1" and self.letter_for_one else char, x, rng)
            edges.append(x + advance * self.spacing)
            if under:
                self._rule(band, x, edges[-1], BASELINE + self.rule_drop + slope * (x - width / 2), rng)
            if out and self.overtype:
                self._strike(band, self.overtype, x, rng)
            elif out:
                self._rule(band, x, edges[-1], BASELINE - 12 + slope * (x - width / 2), rng)
        return band[8:-8, :width], edges

    def _strike(self, band: Floats, char: str, x: float, rng: random.Random) -> float:
        clogged = char in "oeabdgpq" and rng.random() < self.clogging * {"o": 4, "e": 2}.get(char, 1)
        tile, advance = self.face.letter(char, clogged * (rng.randint(1, 5) if char == "o" else 1))
        if char == " ":
            return advance
        if self.borrowed and char in self.borrowed[0]:
            tile = self.borrowed[1].letter(char)[0]
        if char in _ACCENTED and rng.random() < self.accents:
            tile = self.face.letter(rng.choice(_ACCENTED[char]))[0]
        left = round(x + (advance * self.spacing - tile.shape[1]) / 2 + rng.gauss(0, self.jitter))
        top = min(max(round(8 + rng.gauss(0, self.jitter)), 0), 16)
        force = 1 - self.unevenness * rng.random()
        if rng.random() < self.unevenness / 3:
            tile = tile * _slant(rng.choice([-1, 1]))
        target = band[top : top + BAND, max(left, 0) : max(left, 0) + tile.shape[1]]
        np.maximum(target, tile * force, out=target)
        return advance

    def _rule(self, band: Floats, left: float, right: float, y: float, rng: random.Random) -> None:
        typed = not self.ruled
        top = round(8 + y + typed * rng.gauss(0, 0.6 * self.jitter))
        gap = rng.choice([0, 0, 1, self.rule_drop % 5]) * typed
        target = band[top : top + self.rule_weight, round(left) + gap : round(right)]
        np.maximum(target, 1 - self.unevenness * rng.random() * (1 if typed else 0.3), out=target)


@cache
def _slant(direction: int) -> Floats:
    """A type slug that strikes harder at its head or its foot."""
    return np.clip(0.8 + direction * (np.arange(BAND, dtype=np.float32) - 32) / 40, 0.2, 1)[:, None]


@cache
def _noise_sheet() -> Floats:
    return np.random.default_rng(0).standard_normal((3400, 2800), np.float32)


def noise(shape: tuple[int, ...], grain: float, rng: random.Random) -> Floats:
    """Smooth noise with a deviation near 1, in blotches `grain` pixels wide."""
    rows, columns = (size if grain == 1 else int(size / grain) + 2 for size in shape)
    top, left = rng.randrange(3400 - rows), rng.randrange(2800 - columns)
    coarse = _noise_sheet()[top : top + rows, left : left + columns]
    return coarse if grain == 1 else cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC)


@dataclass(frozen=True)
class Press:
    """How a duplicator and the years treat the typing."""

    spread: float = 0.8
    threshold: float = 0.45
    sharpness: float = 3.0
    roughness: float = 0.05
    fading: float = 0.0
    patch: float = 40.0
    breaking: float = 0.5
    holes: float = 0.0
    specks: float = 0.0
    show_through: float = 0.0

    def print(self, typed: Floats, back: Floats, rng: random.Random) -> Floats:
        """The ink on the sheet. `back` is the typing on its other side."""
        shape = typed.shape
        faded = self.fading * np.clip(0.45 * noise(shape, self.patch, rng) + 0.25 * noise(shape, 10, rng) + 0.2, 0, 1)
        soft = cv2.GaussianBlur(typed, (0, 0), self.spread)
        soft *= 1 - self.breaking * faded
        if self.holes:
            # Where the stencil was not cut through, parts of letters are simply missing.
            cut = noise(shape, rng.uniform(8, 26), rng) + 1.5 * faded - (2.9 - self.holes)
            soft *= 1 - rng.uniform(0.7, 1) * np.clip(cut * rng.uniform(1.5, 4), 0, 1)
        soft += np.minimum(soft * 4, 1) * self.roughness * noise(shape, 2, rng)
        ink = np.clip((soft - self.threshold) * self.sharpness + min(0.5, self.threshold * self.sharpness), 0, 1)
        ink *= 1 - (1 - self.breaking) * faded
        for _ in range(int(self.specks * typed.size / 1e4 + rng.random())):
            centre, radius = (rng.randrange(shape[1]), rng.randrange(shape[0])), rng.choice([0, 1, 1, 1, 2, 2, 3])
            cv2.ellipse(
                ink,
                centre,
                (radius + rng.choice([0, 0, 1, 2]), radius),
                rng.randrange(180),
                0,
                360,
                rng.uniform(0.4, 1),
                -1,
            )
        if self.show_through:
            ghost = cv2.GaussianBlur(back[:, ::-1], (0, 0), rng.uniform(0.8, 2.2))
            ink += (1 - ink) * ghost * (self.show_through / max(float(ghost.max()), 0.3))
        return ink


def find_font(name: str, folders: Sequence[Path]) -> Path:
    for folder in (*folders, Path("/usr/share/fonts"), Path("/usr/share/texmf/fonts")):
        for path in sorted(folder.rglob(name)):
            return path
    raise SystemExit(f"No font {name}: docs/scans.md lists the font packages")
