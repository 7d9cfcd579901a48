"""Simulates typewriters, pens, duplicators and scanners. Images here are ink: 0 is paper, and 1 is full ink."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

import cv2
import numpy as np

from bench.ocr_fonts import BAND, BASELINE, Typeface
from ingest.ocr.network import Floats

_ACCENTED = {"a": "äàå", "e": "éè", "o": "öô", "u": "ü", "c": "ç", "'": "‘’", '"': "“”"}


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
    pen: bool = False
    nibs: tuple[int, ...] = (1, 2, 2, 3)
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
            if under and not self.pen:
                self._rule(band, x, edges[-1], BASELINE + self.rule_drop + slope * (x - width / 2), rng)
            if out and self.overtype:
                self._strike(band, self.overtype, x, rng)
            elif out:
                self._rule(band, x, edges[-1], BASELINE - 12 + slope * (x - width / 2), rng)
        for under, run in groupby(range(len(edges) - 1), underlined.__getitem__):
            if under and self.pen:
                places = list(run)
                self._pen_stroke(band, edges[places[0]], edges[places[-1] + 1], rng)
        return band[8:-8, :width], edges

    def _pen_stroke(self, band: Floats, left: float, right: float, rng: random.Random) -> None:
        """An underline by hand, which leans, wavers, and starts and stops only near its words."""
        xs = np.linspace(left + rng.gauss(0, 4), right + rng.gauss(0, 5), 24)
        ends = [8 + BASELINE + min(max(self.rule_drop + rng.gauss(0, 3), -1), 13) for _ in range(2)]
        ys = np.linspace(*ends, 24) + rng.uniform(0, 2) * np.sin(xs / rng.uniform(15, 70) + rng.uniform(0, 7))
        points = np.round(np.column_stack([xs, ys])).astype(np.int32)
        cv2.polylines(band, [points], False, rng.uniform(0.75, 1), rng.choice(self.nibs))

    def _strike(self, band: Floats, char: str, x: float, rng: random.Random) -> float:
        clogged = char in "oeabdgpq" and rng.random() < self.clogging * {"o": 4, "e": 2}.get(char, 1)
        tile, advance = self.face.letter(char, clogged * (rng.randint(1, 5) if char == "o" else 1))
        if char == " ":
            return advance
        if self.borrowed and char in self.borrowed[0]:
            tile, own_advance = self.borrowed[1].letter(char)
            advance = advance if self.face.fixed_pitch else own_advance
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


def in_one_bit(ink: Floats, scale: float, rng: random.Random) -> Floats:
    """The ink as a black-and-white scan shows it, at a resolution that is this share of its own."""
    small = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR)
    small += rng.uniform(0, 0.09) * noise(small.shape, 1, rng)
    black = (small > rng.uniform(0.3, 0.55) * max(float(ink.max()), 0.6)).astype(np.float32)
    return cv2.resize(black, ink.shape[::-1], interpolation=cv2.INTER_LINEAR)
