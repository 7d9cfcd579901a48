"""Finds the lines of print on a sheet, following them where they bend, and cuts them out as strips."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from ingest.ocr.network import Floats
from ingest.ocr.treatment import CAPITAL, FULL_INK, Grey, blots_of, capital_height

_SHRINK = 3
_MARGIN = 2.5
_HEADLINE = 1.75 * CAPITAL


@dataclass(frozen=True, slots=True)
class Track:
    """The middle of a line, through the points `xs`, `ys`. Ordinary print has a `strength` of about 1."""

    xs: NDArray[np.float64]
    ys: NDArray[np.float64]
    size: float = CAPITAL
    strength: float = 1.0

    @property
    def left(self) -> float:
        return float(self.xs[0]) - _MARGIN * self.size

    @property
    def right(self) -> float:
        return float(self.xs[-1]) + _MARGIN * self.size

    def y_at(self, x: float) -> float:
        return float(np.interp(x, self.xs, self.ys))

    def cut(self, ink: Grey, height: int, across: float, down: float, shift: float = 0) -> Floats:
        """A level strip, with a pixel for every `across` by `down` of the sheet's, and its own ink near 1."""
        xs = self.left + np.arange(int((self.right - self.left) / across) // 4 * 4) * across
        ys = np.interp(xs, self.xs, self.ys) + shift + (np.arange(height)[:, None] - height / 2) * down
        top = min(max(int(ys.min()) - 2, 0), len(ink) - 1)
        band = ink[top : max(int(ys.max()) + 3, top + 1)]
        if down > 1.2:
            band = np.asarray(cv2.GaussianBlur(band, (0, 0), 0.35 * down))
        maps = np.tile(xs.astype(np.float32), (height, 1)), (ys - top).astype(np.float32)
        strip = cv2.remap(band, *maps, cv2.INTER_LINEAR).astype(np.float32)
        # Faint lines are raised only so far, since show-through is a faint line too.
        return strip / max(float(np.quantile(strip[height // 4 : -height // 4].max(0), 0.98)), 0.7 * FULL_INK)


def find_tracks(ink: Grey) -> list[Track]:
    """The sheet's lines, from the top down. Some will turn out to hold only specks or show-through."""
    blots = blots_of(np.ascontiguousarray(ink[::2, ::2])) * 2
    headlines = _headlines(blots)
    ridges = _join(_follow(_stroke_density(ink, headlines)))
    usual = float(np.quantile(np.concatenate([ridge[:, 2] for ridge in ridges]), 0.8)) if ridges else 1
    tracks = [_smooth(ridge, usual) for ridge in ridges if ridge[:, 2].max() > 0.07 * usual]
    return sorted(headlines + tracks, key=lambda track: float(track.ys[0]))


def own_size(track: Track, ink: Grey) -> float:
    """The height of this line's capitals, which may not be that of the page's."""
    strip = track.cut(ink, 4 * CAPITAL, 1, 1)
    blots = blots_of((strip * FULL_INK).clip(0, 255).astype(np.uint8))
    heights = blots[abs(blots[:, 1] - 2 * CAPITAL) < 0.4 * CAPITAL, 3]
    return capital_height(heights) if len(heights) > 2 else track.size


def _headlines(blots: NDArray[np.float64]) -> list[Track]:
    """Rows of large letters."""
    large = blots[(blots[:, 3] > _HEADLINE) & (blots[:, 3] < 16 * CAPITAL) & (blots[:, 2] < 3 * blots[:, 3])]
    rows: list[list[NDArray[np.float64]]] = []
    for blot in large[np.argsort(large[:, 0])]:
        for row in rows:
            x, y, _, height = row[-1]
            tallest = max(height, blot[3])
            if abs(blot[1] - y) < 0.3 * tallest and blot[0] - x < 5 * tallest and min(height, blot[3]) > 0.55 * tallest:
                row.append(blot)
                break
        else:
            rows.append([blot])
    tracks = []
    for letters in (np.array(row) for row in rows if len(row) > 1):
        size, middle = float(np.quantile(letters[:, 3], 0.75)), float(np.median(letters[:, 1]))
        near = blots[(abs(blots[:, 1] - middle) < 0.5 * size) & (blots[:, 3] > 0.4 * CAPITAL)]
        among = near[(near[:, 0] > letters[0, 0] - size) & (near[:, 0] < letters[-1, 0] + size)]
        # Otherwise they are letters of two lines that touch.
        if (among[:, 3] > max(0.5 * size, 1.2 * CAPITAL)).mean() > 0.6:
            ends = [letters[0, 0], letters[-1, 0]]
            for x, _, width, height in near[np.argsort(abs(near[:, 0] - np.mean(ends)))]:
                if (
                    height > max(0.5 * size, 1.2 * CAPITAL)
                    and ends[0] - 2 * size - width < x < ends[1] + 2 * size + width
                ):
                    ends = [min(ends[0], x), max(ends[1], x)]
            tracks.append(Track(np.array(ends), np.full(2, middle + 0.08 * size), size))
    return tracks


def _stroke_density(ink: Grey, headlines: list[Track]) -> Floats:
    """The density of upright strokes: underlines add nothing to it, and pale show-through little.

    It has a column for each CAPITAL pixels of the sheet, and a row for each _SHRINK.
    """
    rows, columns = len(ink) // _SHRINK, ink.shape[1] // CAPITAL
    firm = cv2.subtract(ink[: rows * _SHRINK, : columns * CAPITAL], np.array([0.22 * FULL_INK]))
    edges = cv2.absdiff(firm, np.roll(firm, 2, axis=1))
    for headline in headlines:
        top, bottom = (max(0, int(headline.ys[0] + side * 0.7 * headline.size)) for side in (-1, 1))
        edges[top:bottom, max(0, int(headline.xs[0] - headline.size)) : int(headline.xs[-1] + headline.size)] = 0
    return cv2.resize(edges, (columns, rows), interpolation=cv2.INTER_AREA).astype(np.float32)


def _smeared(strokes: Floats, down: float) -> Floats:
    """`down` is in heights of a capital."""
    return np.asarray(cv2.GaussianBlur(strokes, (0, 0), sigmaX=1.3, sigmaY=down * CAPITAL / _SHRINK))


def _least_nearby(density: Floats) -> Floats:
    return np.asarray(cv2.erode(density, np.ones((2 * CAPITAL // _SHRINK + 1, 1), np.uint8))[1:-1])


def _follow(strokes: Floats) -> list[NDArray[np.float64]]:
    """Ridges of the density, each as rows of x, y and height."""
    density = _smeared(strokes, 0.3)
    above, here, below = density[:-2], density[1:-1], density[2:]
    peaks = (here > above) & (here >= below) & (here > 0.04 * np.quantile(density, 0.999)) & (here > 0.3)
    # Print has paper above or below it, as the dots of a picture have not.
    paper = _least_nearby(density)
    # Between lines that are set close there is so little paper that it shows only with less smearing.
    is_set_close = (paper < 0.92 * here) & (_least_nearby(_smeared(strokes, 0.1)) < 0.5 * here)
    peaks &= (paper < 0.6 * here) | is_set_close
    ridges: list[list[tuple[float, float, float]]] = []
    growing: dict[int, list[tuple[float, float, float]]] = {}
    for column in range(density.shape[1]):
        grown = {}
        for row in np.flatnonzero(peaks[:, column]).tolist():
            low, top, high = density[row : row + 3, column].tolist()
            y = (row + 1.5 + (high - low) / (4 * top - 2 * low - 2 * high)) * _SHRINK
            before = next((near for near in (row, row - 1, row + 1) if near in growing), None)
            if before is None:
                ridges.append([])
            grown[row] = ridges[-1] if before is None else growing.pop(before)
            grown[row].append(((column + 0.5) * CAPITAL, y, top))
        growing = grown
    return [np.array(ridge) for ridge in ridges]


def _level(points: NDArray[np.float64]) -> float:
    return float(np.average(points[:, 1], weights=points[:, 2] ** 2))


def _join(ridges: list[NDArray[np.float64]]) -> list[NDArray[np.float64]]:
    """Joins ridges across faded patches and short gaps. They come sorted by where they start."""
    joined: list[NDArray[np.float64]] = []
    ends = np.empty((len(ridges), 2))
    for ridge in ridges:
        gaps, drops = ridge[0, 0] - ends[: len(joined), 0], abs(_level(ridge[:8]) - ends[: len(joined), 1])
        fits = np.flatnonzero((gaps > 0) & (gaps < (2 * _MARGIN + 1) * CAPITAL) & (drops < 0.4 * CAPITAL))
        if fits.size:
            index = int(fits[np.argmin(gaps[fits] + 4 * drops[fits])])
            joined[index] = np.vstack([joined[index], ridge])
        else:
            index = len(joined)
            joined.append(ridge)
        ends[index] = ridge[-1, 0], _level(joined[index][-8:])
    return joined


def _smooth(ridge: NDArray[np.float64], usual: float) -> Track:
    xs, ys, heights = ridge.T
    weights = np.exp(-0.5 * ((xs[:, None] - xs) / (4 * CAPITAL)) ** 2) * heights**2
    return Track(xs, weights @ ys / weights.sum(1), strength=float(heights.max()) / usual)
