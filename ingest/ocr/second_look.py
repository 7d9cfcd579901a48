"""Reads small parts of a page again, by other means than the first pass."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from ingest.files.rendering import render_page
from ingest.layout.glyphs import Glyph, Phrase
from ingest.layout.lines import write_row
from ingest.ocr.first_look import one_core, read_tracks, upright_sheet
from ingest.ocr.fusion import glyph_of, glyphs_of
from ingest.ocr.letters import Reading, View, score, spell
from ingest.ocr.network import UPSIDE_DOWN
from ingest.ocr.strips import clean_strip, on_sheet
from ingest.ocr.templates import templates_of
from ingest.ocr.tesseract import ONE_LINE, Tesseract
from ingest.ocr.tracks import Track
from ingest.ocr.treatment import CAPITAL, FULL_INK, Grey, Sheet, grey_of
from ingest.options import ReadOptions
from ingest.pages import Box, Line

_FRESH_VIEWS = (View(zoom=1.05, stretch=1.2, gamma=0.7), View(zoom=0.88, shift=0.06, gamma=1.2))


def look_again(
    path: Path, page_number: int, boxes: Sequence[Box], options: ReadOptions
) -> tuple[tuple[Line, ...], ...]:
    """Three fresh readings of each box, which holds part of one printed line. A box with no print has none.

    1. The network, on other scales and inkings than before, with its own marks.
    2. The page's sure letters as templates, with underlines found as long level strokes.
    3. Tesseract on that line alone, with underlines found as an inked row below the letters.

    A box's readings do not depend on the other boxes. Raises UnreadableFile and MissingProgram.
    """
    tesseract = Tesseract(options)
    with one_core():
        upright = upright_sheet(grey_of(render_page(path, page_number, options))) if boxes else None
        if not upright:
            return ((),) * len(boxes)
        sheet, tracks = upright
        readings = list(read_tracks(sheet.ink, tracks))
        templates = templates_of(sheet.ink, readings)
        crops = [_crop(sheet, readings, box) for box in boxes]
        strips = [np.pad(_alone(sheet.ink, crop), CAPITAL // 2, constant_values=255) for crop in crops if crop]
        seen = iter(tesseract.read(strips, ONE_LINE))
        answers: list[tuple[Line, ...]] = []
        for crop in crops:
            if not crop:
                answers.append(())
                continue
            track = crop.track
            words = [on_sheet(word, track, CAPITAL // 2) for line in next(seen) for word in line]
            matched = [glyph_of(letter, track) for letter in templates.match(crop)]
            opinions = (
                [glyph_of(letter, track) for letter in crop.letters],
                _underlined(matched, track, _level_strokes(sheet.ink, track)),
                _underlined(glyphs_of(words, track), track, _inked_row(sheet.ink, crop)),
            )
            answers.append(tuple(_lines(opinions, track, sheet)))
        return tuple(answers)


def _crop(sheet: Sheet, readings: list[Reading], box: Box) -> Reading | None:
    """The network's fresh reading of the letters in the box. It sees their neighbours, as it needs to."""
    left, right, middle = sheet.find(box)
    centre = (left + right) / 2
    near = [
        reading.track
        for reading in readings
        if reading.track.left < centre < reading.track.right
        and abs(reading.track.y_at(centre) - middle) < 0.6 * reading.track.size
    ]
    line = max(near, key=lambda track: track.strength, default=Track(np.array([centre]), np.array([middle])))
    xs = np.linspace(left, right, 12)
    track = replace(line, xs=xs, ys=np.interp(xs, line.xs, line.ys))
    scores = np.mean([score(sheet.ink, track, view) for view in _FRESH_VIEWS], axis=0)
    letters = [letter for letter in spell(track, scores) if left < (letter.left + letter.right) / 2 < right]
    return Reading(track, letters) if any(letter.char != " " for letter in letters) else None


def _columns(crop: Reading) -> slice:
    """Where the crop's letters lie on a strip with capitals CAPITAL high."""
    edges = crop.letters[0].left, crop.letters[-1].right
    return slice(*(round((x - crop.track.left) * CAPITAL / crop.track.size) for x in edges))


def _alone(ink: Grey, crop: Reading) -> Grey:
    strip = clean_strip(ink, crop, floor=0.2)
    columns = _columns(crop)
    strip[:, : columns.start] = strip[:, columns.stop :] = 255
    return strip


def _foot(ink: Grey, track: Track) -> np.ndarray:
    """Which pixels are inked, from just under the baseline to the foot of the descenders."""
    scale = track.size / CAPITAL
    strip = track.cut(ink, 2 * CAPITAL, scale, scale)
    # Judged against the letters just above, so that faded rules count and show-through does not.
    nearby = cv2.dilate(strip[CAPITAL // 2 : 3 * CAPITAL // 2].max(0, keepdims=True), np.ones((1, CAPITAL), np.uint8))
    inked = strip[CAPITAL + 10 : CAPITAL + 21] > np.maximum(0.45 * nearby, 40 / FULL_INK)
    return np.asarray(inked, np.uint8)


def _level_strokes(ink: Grey, track: Track) -> np.ndarray:
    """For each column, whether a level stroke longer than any letter's foot runs under it."""
    mended = cv2.morphologyEx(cv2.dilate(_foot(ink, track), np.ones((2, 1))), cv2.MORPH_CLOSE, np.ones((1, 5)))
    return np.asarray(cv2.morphologyEx(mended, cv2.MORPH_OPEN, np.ones((1, CAPITAL - 3)))[2:].max(0))


def _inked_row(ink: Grey, crop: Reading) -> np.ndarray:
    """For each column, whether the row below the letters that is fullest across the crop is mostly ink around it."""
    rows = cv2.dilate(_foot(ink, crop.track), np.ones((3, 1)))[3:].astype(np.float32)
    fullest = rows[int(rows[:, _columns(crop)].sum(1).argmax())]
    return np.asarray(np.convolve(fullest, np.ones(CAPITAL + 1), "same") > 0.6 * CAPITAL)


def _underlined(glyphs: list[Glyph], track: Track, ruled: np.ndarray) -> list[Glyph]:
    def share(glyph: Glyph) -> float:
        left, right = (max(0, round((x - track.left) * CAPITAL / track.size)) for x in (glyph.left, glyph.right))
        under = ruled[left : right + 1]
        return float(under.mean()) if len(under) else 0

    return [replace(glyph, underline=share(glyph)) for glyph in glyphs]


def _lines(opinions: Sequence[list[Glyph]], track: Track, sheet: Sheet) -> Iterator[Line]:
    for glyphs in opinions:
        printed = [index for index, glyph in enumerate(glyphs) if glyph.char not in (" ", UPSIDE_DOWN)]
        if printed:
            kept = tuple(glyph for glyph in glyphs[printed[0] : printed[-1] + 1] if glyph.char != UPSIDE_DOWN)
            yield write_row([Phrase(kept, track.size)], kept[0].left, track.size, sheet.locate)
