"""Shows Tesseract the lines that were found, one under another, free of specks between them and of underlines."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from ingest.ocr.letters import Reading
from ingest.ocr.tesseract import ONE_BLOCK, SeenWord, Tesseract
from ingest.ocr.tracks import Track
from ingest.ocr.treatment import CAPITAL, Grey

_HEIGHT, _LEADING = 42, 60
_LINES_A_STACK = 250


def read_strips(ink: Grey, readings: Sequence[Reading], tesseract: Tesseract) -> list[list[SeenWord]]:
    """Tesseract's words for each line, with the sheet's x."""
    batches = [readings[first : first + _LINES_A_STACK] for first in range(0, len(readings), _LINES_A_STACK)]
    stacks = [_stack([clean_strip(ink, reading) for reading in batch]) for batch in batches]
    result = []
    for batch, lines in zip(batches, tesseract.read(stacks, ONE_BLOCK), strict=True):
        words: list[list[SeenWord]] = [[] for _ in batch]
        for word in (word for line in lines for word in line):
            index = min(max(round((word.top + word.bottom) / 2 / _LEADING) - 1, 0), len(batch) - 1)
            words[index].append(on_sheet(word, batch[index].track))
        result += words
    return result


def on_sheet(word: SeenWord, track: Track, border: int = 0) -> SeenWord:
    """A word seen on the track's strip, with the sheet's x."""
    left, right = (round(track.left + (x - border) * track.size / CAPITAL) for x in (word.left, word.right))
    return replace(word, left=left, right=right)


def _stack(strips: list[Grey]) -> Grey:
    stack = np.full((_LEADING * (len(strips) + 1), max(strip.shape[1] for strip in strips)), 255, np.uint8)
    for index, strip in enumerate(strips):
        top = _LEADING * (index + 1) - _HEIGHT // 2
        stack[top : top + _HEIGHT, : strip.shape[1]] = strip
    return stack


def clean_strip(ink: Grey, reading: Reading, floor: float = 0.12) -> Grey:
    """The line in black on white, with capitals CAPITAL high. Ink paler than `floor` is taken for paper."""
    track = reading.track
    scale = track.size / CAPITAL
    strip = track.cut(ink, _HEIGHT, scale, scale)
    foot = strip[_HEIGHT // 2 + CAPITAL // 3 + 1 :]
    rules = cv2.dilate(
        cv2.morphologyEx(foot, cv2.MORPH_OPEN, np.ones((1, 2 * CAPITAL // 3), np.uint8)), np.ones((3, 5), np.uint8)
    )
    for letter in reading.letters:
        left, right = (round((x - track.left) / scale) for x in (letter.left, letter.right))
        if letter.underline > 0.5:
            foot[:, left:right] *= rules[:, left:right] < 0.25
        if letter.char == " " and right - left > 1.5 * CAPITAL and letter.confidence > 0.98:
            strip[:, left + CAPITAL // 2 : right - CAPITAL // 2] = 0
    return np.asarray(255 - 255 * ((strip - floor) / (0.9 - floor)).clip(0, 1), np.uint8)
