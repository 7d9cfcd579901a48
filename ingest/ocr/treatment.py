"""Separates ink from paper, and lays the page out straight at a standard size."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ingest.pages import Box

Grey = NDArray[np.uint8]

# On a sheet, paper is 0, the page's ordinary ink is FULL_INK, and capitals are CAPITAL pixels high.
FULL_INK, CAPITAL = 170, 24
_FAINTEST_INK = 14
_MOST_SHEET_PIXELS = 24e6


@dataclass(frozen=True, slots=True)
class Sheet:
    """A page's ink, straightened. `to_page` takes its pixels to fractions of the original page."""

    ink: Grey
    to_page: NDArray[np.float64]

    def locate(self, left: float, top: float, right: float, bottom: float) -> Box:
        (a, b, c), (d, e, f) = self.to_page.tolist()
        corners = ((left, top), (right, top), (left, bottom), (right, bottom))
        xs, ys = [a * x + b * y + c for x, y in corners], [d * x + e * y + f for x, y in corners]
        return Box.clipped(min(xs), min(ys), max(xs), max(ys))

    def find(self, box: Box) -> tuple[float, float, float]:
        """The left, right and middle of the level piece of line that a box on the page holds."""
        back = cv2.invertAffineTransform(self.to_page)
        x, y = back @ ((box.left + box.right) / 2, (box.top + box.bottom) / 2, 1)
        # The box's extent along the line, less what the line's own height adds to it on a leaning page.
        axis = int(abs(back[0, 1]) > abs(back[0, 0]))
        extent = (box.right - box.left, box.bottom - box.top)[axis] - 1.5 * CAPITAL * abs(self.to_page[axis, 1])
        half = max(extent / abs(self.to_page[axis, 0]) / 2, 1)
        return float(x - half), float(x + half), float(y)

    def untouched(self, grey: Grey) -> tuple[Grey, NDArray[np.float64]]:
        """The original page, turned by quarters to lie as the sheet does, and the matrix from it to the sheet."""
        to_sheet = cv2.invertAffineTransform(self.to_page) @ np.diag([1 / grey.shape[1], 1 / grey.shape[0], 1])
        while to_sheet[0, 0] < abs(to_sheet[0, 1]):
            to_sheet = to_sheet @ [[0, -1, grey.shape[1]], [1, 0, 0], [0, 0, 1]]
            grey = np.rot90(grey)
        return np.ascontiguousarray(grey), to_sheet

    def turned_over(self) -> "Sheet":
        height, width = self.ink.shape
        return Sheet(
            np.ascontiguousarray(self.ink[::-1, ::-1]), self.to_page @ [[-1, 0, width], [0, -1, height], [0, 0, 1]]
        )


def grey_of(image: Image.Image) -> Grey:
    """Dark on light, weighting each colour by how well it shows this page's ink."""
    if image.mode != "L":
        thumbnail = np.asarray(image.resize((400, 400), Image.Resampling.NEAREST)).reshape(-1, 3)
        light = thumbnail.sum(1)
        paper, ink = (thumbnail[light >= np.quantile(light, 0.5)], thumbnail[light <= np.quantile(light, 0.005)])
        weights = (paper.mean(0) - ink.mean(0)) ** 2 * (0.3, 0.5, 0.2) + 1e-6
        image = image.convert("L", (*(weights / weights.sum()).tolist(), 0))
    grey = np.asarray(image)
    return 255 - grey if _is_negative(grey) else grey


def _reduced(grey: Grey, longest: int) -> Grey:
    step = max(1, round(max(grey.shape) / longest))
    rows, columns = (max(1, size // step) for size in grey.shape)
    # Whole steps take OpenCV's fast path.
    return np.asarray(cv2.resize(grey[: rows * step, : columns * step], (columns, rows), interpolation=cv2.INTER_AREA))


def _is_negative(grey: Grey) -> bool:
    if np.median(grey[::16, ::16]) > 128:
        return False
    small = _reduced(grey, 800)
    detail = small.astype(np.float32) - cv2.medianBlur(small, 21)
    return float((detail**3).mean()) > 0


def ink_of(grey: Grey) -> Grey | None:
    """How much darker each pixel is than the paper around it. None for a blank page."""
    small = cv2.medianBlur(_reduced(grey, 700), 3)
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((15, 15), np.uint8)), (3, 3))
    paper = cv2.resize(paper, grey.shape[::-1], interpolation=cv2.INTER_LINEAR)
    darker = cv2.subtract(paper, grey)
    # The floor keeps the grain of a black border from being blown up.
    ink = cv2.divide(darker, np.maximum(paper, np.uint8(max(1, np.quantile(small[::4, ::4], 0.9) / 2))), scale=255)
    sample = np.ascontiguousarray(ink[::3, ::3])
    grain, spread = np.quantile(sample[::3, ::3], [0.5, 0.75])
    threshold, _ = cv2.threshold(sample, 0, 255, cv2.THRESH_OTSU)
    inked = sample[sample > max(threshold, grain + min(5 * (spread - grain), 40), grain + _FAINTEST_INK / 2)]
    if inked.size < 8 or (level := float(np.quantile(inked, 0.93)) - grain) < _FAINTEST_INK:
        return None
    table = ((np.arange(256) - grain) * FULL_INK / level).clip(0, 255).astype(np.uint8)
    return np.asarray(cv2.LUT(ink, table))


def blots_of(ink: Grey) -> NDArray[np.float64]:
    """The centre x, centre y, width and height of each connected blot that could be a letter."""
    mask = cv2.threshold(ink, 0.4 * FULL_INK, 1, cv2.THRESH_BINARY)[1]
    stats = cv2.connectedComponentsWithStats(mask)[2][1:].astype(np.float64)
    left, top, width, height, area = stats.T
    longer = np.maximum(width, height)
    letters = (longer >= 5) & (longer < 6 * np.minimum(width, height)) & (area > 0.12 * width * height)
    return np.column_stack([left + width / 2, top + height / 2, width, height]).compress(letters, axis=0)


def letter_blots(ink: Grey) -> Iterator[NDArray[np.float64]]:
    """The blots as they are; and then, if they may be a printer's separate dots, with those run together."""
    if len(blots := blots_of(ink)):
        yield blots
    reach = 2 * max(1, round(max(ink.shape) / 1500)) + 1
    joined = blots_of(np.asarray(cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8))))
    if len(joined) > 20 and (not len(blots) or capital_height(joined[:, 3]) > 1.3 * capital_height(blots[:, 3])):
        yield joined


def capital_height(heights: NDArray[np.float64]) -> float:
    """The height of capitals, from those of the blots: most are small letters or specks, and a few are brackets."""
    heights = np.sort(heights)
    weights = np.cumsum(np.minimum(heights, 4 * np.median(heights)) ** 2)
    rough = heights[np.searchsorted(weights, weights[-1] * 0.4)]
    letters = heights[(heights > 0.55 * rough) & (heights < 1.7 * rough)]
    return float(np.quantile(letters, [0.6, 0.7, 0.8, 0.88]).mean())


def line_directions(blots: NDArray[np.float64]) -> list[float]:
    """The angles, near level and near upright, along which the blots line up, the clearer first."""
    size = capital_height(blots[:, 2:].max(1))
    x, y = blots[blots[:, 2:].max(1) > 0.5 * size, :2][:20000].T

    def alignment(degrees: float) -> float:
        across = (y * math.cos(math.radians(degrees)) - x * math.sin(math.radians(degrees))) * 8 / size
        counts = np.bincount((across - across.min()).astype(int)).astype(np.float32)
        profile = np.pad(counts, 32)[None]
        lines = cv2.GaussianBlur(profile, (0, 0), 2.5) - cv2.GaussianBlur(profile, (0, 0), 8)
        return float((lines**2).sum())

    def best(around: float) -> float:
        if len(x) < 12:
            return around
        rough = max((around + step / 2 for step in sorted(range(-30, 31), key=abs)), key=alignment)
        return max((rough + step / 16 for step in sorted(range(-6, 7), key=abs)), key=alignment)

    return sorted((best(0), best(90)), key=alignment, reverse=True)


def straighten(ink: Grey, degrees: float, capital: float) -> Sheet:
    """Turns lines that run at this angle level, and scales capitals of this height to CAPITAL."""
    height, width = ink.shape
    scale = min(CAPITAL / max(capital, 6), math.sqrt(_MOST_SHEET_PIXELS / ink.size), 20000 / max(ink.shape))
    if scale < 0.6:
        size = max(1, round(width * scale)), max(1, round(height * scale))
        ink = np.asarray(cv2.resize(ink, size, interpolation=cv2.INTER_AREA))
        (height, width), scale = ink.shape, 1
    matrix = cv2.getRotationMatrix2D((0, 0), degrees, scale)
    corners = matrix[:, :2] @ [[0, width, 0, width], [0, 0, height, height]]
    matrix[:, 2] = CAPITAL - corners.min(1)
    columns, rows = (np.ptp(corners, axis=1) + 2 * CAPITAL).astype(int).tolist()
    straight = cv2.warpAffine(ink, matrix, (columns, rows), flags=cv2.INTER_CUBIC if scale > 1.4 else cv2.INTER_LINEAR)
    return Sheet(np.asarray(straight), np.asarray(cv2.invertAffineTransform(matrix)) / [[width], [height]])
