"""Reads a page image: finds its ink and its lines, reads each line with two readers, and merges what they say."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from statistics import fmean

import cv2
import numpy as np
from PIL import Image
from threadpoolctl import threadpool_limits

from ingest.fusion import fuse
from ingest.glyphs import Glyph, Phrase
from ingest.layout import arrange
from ingest.letters import View, legibility, score, spell
from ingest.network import UPSIDE_DOWN
from ingest.pages import Line
from ingest.strips import Reading, read_strips
from ingest.tesseract import Tesseract
from ingest.tracks import Track, find_tracks, own_size
from ingest.treatment import Grey, Sheet, blots_of, capital_height, grey_of, ink_of, line_directions, straighten

_OTHER_VIEWS = (View(zoom=1.1, stretch=1.1, shift=0.03, gamma=0.8), View(zoom=0.93, stretch=0.95, shift=-0.03))
_SURE = 0.9


@contextmanager
def one_core() -> Iterator[None]:
    """Pages are read side by side, so threads within a page would only fight over the cores."""
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        with threadpool_limits(1):
            yield
    finally:
        cv2.setNumThreads(threads)


def read_image(image: Image.Image, tesseract: Tesseract) -> tuple[Line, ...]:
    with one_core():
        grey = grey_of(image)
        if not (upright := upright_sheet(grey)):
            return ()
        sheet, tracks = upright
        readings = []
        for track in tracks:
            tesseract.seconds_left()
            if not _shows_through(sheet.ink, track) and _is_print(reading := _read_track(sheet.ink, track)):
                readings.append(reading)
        trust = _trust(readings, tesseract.lang)
        seen = read_strips(sheet.ink, readings, tesseract)
        phrases = _without_doubles(
            [
                phrase
                for reading, words in zip(readings, seen, strict=True)
                for phrase in phrases_of(fuse(reading.letters, words, reading.track, trust), reading.track)
            ]
        )
        return arrange(phrases, sheet.locate)


def upright_sheet(grey: Grey) -> tuple[Sheet, list[Track]] | None:
    """The page the right way up, with its lines. None if it is blank."""
    ink = ink_of(grey)
    if ink is None or not len(blots := blots_of(ink)):
        return None
    best: tuple[float, Sheet, list[Track]] | None = None
    for degrees in line_directions(blots):
        sheet = straighten(ink, degrees, capital_height(blots[:, 3 if degrees < 45 else 2]))
        for over in (False, True):
            sheet = sheet.turned_over() if over else sheet
            tracks = find_tracks(sheet.ink)
            # Pages are mostly the right way up, and other alphabets are illegible any way up.
            merit = _sample(sheet.ink, tracks) + (15 if degrees < 45 and not over else 0)
            if best is None or merit > best[0]:
                best = merit, sheet, tracks
            if merit > 50:
                return sheet, tracks
    return best and best[1:]


def _sample(ink: Grey, tracks: list[Track]) -> float:
    """The legibility of parts of the boldest lines."""
    boldest = sorted(tracks, key=lambda track: -min(track.strength, 1) * len(track.xs))[:12:2]
    parts = [replace(track, xs=track.xs[-20:], ys=track.ys[-20:]) for track in boldest]
    return sum(legibility(spell(part, score(ink, part, View()))) for part in parts)


def _shows_through(ink: Grey, track: Track) -> bool:
    """Whether the line is pale, and reads no better than its mirror image."""
    if track.strength > 0.5 or track.cut(ink, 16, 1.5, 1.5).max() > 0.75:
        return False
    own = legibility(spell(track, score(ink, track, View())))
    return own < 1 or own < 1 + legibility(spell(track, score(ink, track, View(gamma=0.7, mirrored=True))))


def _read_track(ink: Grey, track: Track) -> Reading:
    """Looks harder at a line that is not plain at first sight."""
    scores = score(ink, track, View())
    letters = spell(track, scores)
    printed = [letter.confidence for letter in letters if letter.char != " "]
    if not printed or min(printed) > _SURE:
        return Reading(track, letters)
    if fmean(printed) < _SURE and abs((size := own_size(track, ink)) / track.size - 1) > 0.15:
        resized = replace(track, size=size)
        other = score(ink, resized, View())
        if legibility(spell(resized, other)) > legibility(letters) + 1:
            track, scores = resized, other
    scores = (scores + sum(score(ink, track, view) for view in _OTHER_VIEWS)) / (1 + len(_OTHER_VIEWS))
    return Reading(track, spell(track, scores))


def _is_print(reading: Reading) -> bool:
    """Whether the line is worth Tesseract's time, and not specks or show-through."""
    return legibility(reading.letters) > 0.5 or (reading.track.strength > 0.4 and len(reading.track.xs) > 1)


def _trust(readings: Sequence[Reading], lang: str) -> float:
    return 1.0 if lang == "eng" else 0.3


def phrases_of(glyphs: Sequence[Glyph], track: Track) -> Iterator[Phrase]:
    """Parts a line at its wide gaps, and drops the pieces that are only dirt."""
    glyphs = [glyph for glyph in glyphs if glyph.char != UPSIDE_DOWN]
    text = "".join(glyph.char for glyph in glyphs)
    groups: list[list[Glyph]] = []
    for word in re.finditer(r"\S+", text):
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
    return confidence < (0.8 if track.strength < 0.25 else 0.6 if len(printed) < 4 else 0.4)


def _worth(phrase: Phrase) -> float:
    return sum(glyph.confidence**2 for glyph in phrase.glyphs if glyph.char != " ")


def _without_doubles(phrases: list[Phrase]) -> list[Phrase]:
    """Where two tracks ran over the same print, keeps the better reading."""
    kept: list[Phrase] = []
    places = np.empty((len(phrases), 4))
    for phrase in sorted(phrases, key=_worth, reverse=True):
        left, right, middle, size = places[: len(kept)].T
        shared = np.minimum(right, phrase.right) - np.maximum(left, phrase.left)
        near = abs(middle - phrase.middle) < 0.45 * (size + phrase.size)
        if shared[near].clip(0).sum() < 0.5 * (phrase.right - phrase.left):
            places[len(kept)] = phrase.left, phrase.right, phrase.middle, phrase.size
            kept.append(phrase)
    return kept
