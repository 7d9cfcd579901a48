"""Reads simulated pages of orders in typefaces that the network never saw, beside stock Tesseract.

python -m bench.ocr_faces --fonts FOLDER
"""

import argparse
import random
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
import pytesseract
from PIL import Image

from bench import ocr_copy
from bench.ocr_typewriter import BAND, Press, Typeface, Typist, find_font, noise
from ingest.ocr.scans import read_image
from ingest.ocr.tesseract import Tesseract
from ingest.options import ReadOptions
from ingest.pages import Line

FONTS = ("libertinus-mono*", "Go-Mono.ttf", "pt-mono*", "c0648bt_.pfb")
# The press, the colours of paper and ink, and the scan's size as a share of 300 dpi.
PROCESSES = {
    "offset": (Press(threshold=0.35), (250, 250, 250), (20, 20, 20), 1.0),
    "mimeo": (Press(1.0, 0.3, 4, 0.1, fading=0.85, breaking=0.65, specks=0.6), (228, 228, 228), (25, 25, 25), 1.0),
    "spirit": (Press(1.4, 0.25, 2, fading=0.8, breaking=0.4, show_through=0.3), (236, 222, 178), (115, 65, 165), 0.67),
}
WIDTH, LEADING, ROWS = 2500, 50, 24


def make_page(face: Typeface, process: str, rng: random.Random) -> tuple[Image.Image, list[tuple[str, bool]]]:
    """A scan, and its orders with whether each is underlined."""
    press, paper, colour, scale = PROCESSES[process]
    typist, style = Typist(face, jitter=0.8, clogging=0.04 * (process != "offset"), rule_weight=3), rng.randrange(2)
    typed, orders = np.zeros(((ROWS + 6) * LEADING, WIDTH), np.float32), []
    for row in range(3, ROWS + 3):
        text, underlined = "", []
        while len(text) < 42:
            orders.append((ocr_copy.order(rng, style), rng.random() < 0.3))
            text += orders[-1][0] + ", "
            underlined += [orders[-1][1]] * len(orders[-1][0]) + [False] * 2
        band, _ = typist.type(text, underlined, [False] * len(text), WIDTH - 100, rng)
        target = typed[row * LEADING : row * LEADING + BAND, 100:]
        np.maximum(target, band, out=target)
    ink = press.print(typed, np.roll(typed, 170, 0), rng)
    ink = cv2.warpAffine(ink, cv2.getRotationMatrix2D((WIDTH / 2, 700), rng.uniform(-1.5, 1.5), 1), ink.shape[::-1])
    ink = cv2.resize(cv2.GaussianBlur(ink, (0, 0), 0.8), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    pixels = paper + ink[..., None] * np.subtract(colour, paper) + 4 * noise(ink.shape, 1, rng)[..., None]
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8)), orders


def tally(lines: tuple[Line, ...], orders: list[tuple[str, bool]]) -> Counter[str]:
    counts = Counter(orders=len(orders))
    for order, underlined in orders:
        if line := next((line for line in lines if order in line.text), None):
            start = line.text.index(order)
            marks = [mark for mark in line.marks if mark.confidence >= 0.5]
            covered = sum(max(0, min(mark.end, start + len(order)) - max(mark.start, start)) for mark in marks)
            counts.update(exact=1, marks=int((covered > len(order) / 2) == underlined))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fonts", type=Path, action="append", default=[], help="a further folder of fonts")
    parser.add_argument("--pages", type=int, default=2, help="pages for each typeface and process")
    options = parser.parse_args()
    for name in FONTS:
        face = Typeface(find_font(name, options.fonts))
        for process in PROCESSES:
            ours, stock = Counter[str](), Counter[str]()
            for seed in range(options.pages):
                image, orders = make_page(face, process, random.Random(f"{name} {process} {seed}"))
                ours += tally(read_image(image, Tesseract(ReadOptions())), orders)
                image.format = "PPM"
                stock += tally(tuple(map(Line, pytesseract.image_to_string(image).splitlines())), orders)
            print(
                f"{name:17} {process:7} {ours['orders']} orders: {ours['exact'] / ours['orders']:.1%} exact "
                f"(stock {stock['exact'] / stock['orders']:.1%}), {ours['exact'] - ours['marks']} wrong marks"
            )


if __name__ == "__main__":
    main()
