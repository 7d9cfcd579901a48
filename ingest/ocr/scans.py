"""Reads a page image: finds its ink and its lines, reads each line with two readers, and merges what they say."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean, median

import numpy as np
from PIL import Image, ImageOps

from ingest.files.ocr_files import TheirLine
from ingest.layout.columns import arrange
from ingest.layout.glyphs import Glyph, Phrase
from ingest.ocr.first_look import one_core, read_tracks, upright_sheet
from ingest.ocr.fusion import agreement, fuse, glyph_of, glyphs_of, trust_in, with_marks
from ingest.ocr.letters import Reading, View, score, spell
from ingest.ocr.network import UPSIDE_DOWN
from ingest.ocr.other_engines import joined_by
from ingest.ocr.strips import read_strips
from ingest.ocr.templates import templates_of
from ingest.ocr.tesseract import AUTOMATIC_LAYOUT, SeenWord, Tesseract
from ingest.ocr.tracks import Track
from ingest.ocr.treatment import CAPITAL, Grey, Sheet, grey_of
from ingest.pages import Line

# Below this share of the page's print read with confidence, the untouched page gets its turn.
_GOOD_ENOUGH = 0.8
# Agreeing with less than this share of the sure letters, Tesseract does not know the typeface.
_BAFFLED = 0.8
# How far from the paper plain ink is, of 255, and the share of a blank page that specks may cover.
_PLAIN_INK, _SPECKS = 45, 0.002


def has_ink(image: Image.Image) -> bool:
    """Whether there is more on a page than specks, a scanner's border or what shows through."""
    grey = np.asarray(ImageOps.contain(image.convert("L"), (400, 400), Image.Resampling.BOX), np.int16)
    inner = grey[len(grey) // 12 : -len(grey) // 12, grey.shape[1] // 12 : -grey.shape[1] // 12]
    return inner.size > 0 and float((abs(inner - np.median(inner)) > _PLAIN_INK).mean()) > _SPECKS


def read_image(image: Image.Image, tesseract: Tesseract, theirs: Sequence[TheirLine] = ()) -> tuple[Line, ...]:
    """The page's lines. `theirs` are the same lines as another engine read them."""
    with one_core():
        grey = grey_of(image)
        if not (upright := upright_sheet(grey)):
            return ()
        sheet, tracks = upright
        readings = []
        for reading in read_tracks(sheet.ink, tracks):
            tesseract.seconds_left()
            readings.append(reading)
        phrases = _merge(sheet.ink, readings, tesseract)
        if _share_read(phrases, [reading.track for reading in readings]) < _GOOD_ENOUGH:
            untouched = list(_read_untouched(grey, sheet, tesseract))
            if sum(map(_worth, untouched)) > sum(map(_worth, phrases)):
                phrases = untouched
        if theirs:
            phrases = [phrase for run in joined_by(theirs, phrases, sheet) for phrase in _phrases(*run)]
        return arrange(phrases, sheet.locate)


def _merge(ink: Grey, readings: list[Reading], tesseract: Tesseract) -> list[Phrase]:
    """One reading of the sheet, from the network's lines and, where they leave any doubt, Tesseract's."""
    phrases: list[Phrase] = []
    doubtful = []
    for reading in readings:
        if tesseract.lang == "eng" and _is_plain(reading):
            phrases += _phrases([glyph_of(letter, reading.track) for letter in reading.letters], reading.track)
        else:
            doubtful.append(reading)
    templates = templates_of(ink, [reading for reading in readings if doubtful and reading.is_typewritten])
    seen = list(zip(doubtful, read_strips(ink, doubtful, tesseract), strict=True))
    is_baffled = tesseract.lang == "eng" and agreement(seen) < _BAFFLED
    for reading, words in seen:
        letters = templates.refine(reading) if reading.is_typewritten else reading.letters
        if is_baffled and fmean([word.confidence for word in words] or [0]) < _GOOD_ENOUGH:
            words = []
        phrases += _phrases(fuse(letters, words, reading.track, trust_in(reading, tesseract.lang)), reading.track)
    return _without_doubles(phrases)


def _is_plain(reading: Reading) -> bool:
    """Whether a line is typewriting so clear that Tesseract could not outweigh the network on any letter."""
    printed = [letter.confidence for letter in reading.letters if letter.char != " "]
    return len(printed) > 10 and min(printed) > 0.95 and reading.is_typewritten


def _share_read(phrases: list[Phrase], tracks: list[Track]) -> float:
    """Confidence, lowered by whatever length of bold line gave no words."""
    if not phrases:
        return 0 if tracks else 1
    confidence = fmean(glyph.confidence for phrase in phrases for glyph in phrase.glyphs if glyph.char != " ")
    printed = sum(len(track.xs) * CAPITAL * min(track.strength, 1) for track in tracks if track.strength > 0.4)
    return confidence * min(1, 1.25 * sum(phrase.right - phrase.left for phrase in phrases) / max(printed, 1))


def _read_untouched(grey: Grey, sheet: Sheet, tesseract: Tesseract) -> Iterator[Phrase]:
    """Tesseract's own reading of the page, only turned upright, with the network's marks."""
    turned, to_sheet = sheet.untouched(grey)
    for line in tesseract.read([turned], AUTOMATIC_LAYOUT)[0]:
        words = [_moved(word, to_sheet) for word in line]
        size = max(float(np.quantile([word.bottom - word.top for word in words], 0.4)), CAPITAL / 3)
        xs = np.array([min(word.left for word in words), max(word.right for word in words)], float)
        track = Track(xs, np.full(2, median(word.top + word.bottom for word in words) / 2 + 0.08 * size), size)
        glyphs = with_marks(glyphs_of(words, track), spell(track, score(sheet.ink, track, View())))
        yield from _phrases([replace(glyph, confidence=glyph.confidence**0.3) for glyph in glyphs], track)


def _moved(word: SeenWord, matrix: np.ndarray) -> SeenWord:
    x, y = matrix @ ((word.left + word.right) / 2, (word.top + word.bottom) / 2, 1)
    across, down = np.hypot(*matrix[0, :2]) * np.array([word.right - word.left, word.bottom - word.top]) / 2
    return SeenWord(word.text, int(x - across), int(y - down), int(x + across), int(y + down), word.confidence)


def _phrases(glyphs: Sequence[Glyph], track: Track) -> Iterator[Phrase]:
    """Parts a line at its wide gaps, and drops the pieces that are only dirt."""
    glyphs = [glyph for glyph in glyphs if glyph.char != UPSIDE_DOWN]
    groups: list[list[Glyph]] = []
    for word in re.finditer(r"\S+", "".join(glyph.char for glyph in glyphs)):
        if groups and glyphs[word.start()].left - groups[-1][-1].right < 1.5 * track.size:
            groups[-1] += glyphs[word.start() - 1 : word.end()]
        else:
            groups.append(glyphs[word.start() : word.end()])
    return (Phrase(tuple(group), track.size) for group in groups if not _is_dirt(group, track))


def _is_dirt(glyphs: list[Glyph], track: Track) -> bool:
    printed = [glyph for glyph in glyphs if glyph.char != " "]
    confidence = fmean(glyph.confidence for glyph in printed)
    if not any(glyph.char.isalnum() for glyph in printed):
        return confidence < 0.9 or all(glyph.char in ".,':;\"" for glyph in printed)
    return confidence < (0.8 if track.strength < 0.25 else 0.6 if len(printed) < 4 else 0.5)


def _worth(phrase: Phrase) -> float:
    return sum(glyph.confidence**2 for glyph in phrase.glyphs if glyph.char != " ")


def _without_doubles(phrases: list[Phrase]) -> list[Phrase]:
    """Where two tracks ran over the same print, keeps the better reading."""
    kept: list[Phrase] = []
    places = np.empty((len(phrases), 5))
    for phrase in sorted(phrases, key=_worth, reverse=True):
        left, right, first, last, size = places[: len(kept)].T
        along = (((phrase.left + phrase.right) / 2 - left) / np.maximum(right - left, 1)).clip(0, 1)
        near = abs(first + along * (last - first) - phrase.middle) < 0.45 * (size + phrase.size)
        shared = np.minimum(right, phrase.right) - np.maximum(left, phrase.left)
        if shared[near].clip(0).sum() < 0.5 * (phrase.right - phrase.left):
            places[len(kept)] = (
                phrase.left,
                phrase.right,
                phrase.glyphs[0].middle,
                phrase.glyphs[-1].middle,
                phrase.size,
            )
            kept.append(phrase)
    return kept
