"""Sets a page upright and has the network read each of its lines."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from statistics import fmean

import cv2
from threadpoolctl import threadpool_limits

from ingest.ocr.letters import Letter, Reading, View, legibility, score, spell
from ingest.ocr.network import Floats
from ingest.ocr.show_through import is_ghost, without_ghosts
from ingest.ocr.tracks import Track, find_tracks, own_size
from ingest.ocr.treatment import Grey, Sheet, capital_height, ink_of, letter_blots, line_directions, straighten

_OTHER_VIEWS = (View(zoom=1.1, stretch=1.1, shift=0.03, gamma=0.8), View(zoom=0.93, stretch=0.95, shift=-0.03))
_SURE = 0.9
# In letters of legibility: enough to stop turning the page, and the head start of the way it came.
_PLAINLY_UPRIGHT, _AS_GIVEN = 50, 4


@contextmanager
def one_core() -> Iterator[None]:
    """Keep the libraries to one thread. Pages are read side by side, so more would only fight over the cores."""
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        with threadpool_limits(1):
            yield
    finally:
        cv2.setNumThreads(threads)


def upright_sheet(grey: Grey) -> tuple[Sheet, list[Track]] | None:
    """The page the right way up, with its lines. None if it is blank."""
    ink = ink_of(grey)
    if ink is None:
        return None
    best: tuple[float, Sheet, list[Track]] | None = None
    ways = ((letters, angle) for letters in letter_blots(ink) for angle in line_directions(letters))
    for blots, degrees in ways:
        sheet = straighten(ink, degrees, capital_height(blots[:, 3 if degrees < 45 else 2]))
        for over in (False, True):
            sheet = sheet.turned_over() if over else sheet
            tracks = find_tracks(sheet.ink)
            # Other alphabets are illegible any way up, and then the page stays as it is.
            merit = max(_sample(sheet.ink, tracks), 0) + (_AS_GIVEN if degrees < 45 and not over else 0)
            if merit > _PLAINLY_UPRIGHT:
                return sheet, tracks
            if best is None or merit > best[0]:
                best = merit, sheet, tracks
    return best[1:] if best else None


def _sample(ink: Grey, tracks: list[Track]) -> float:
    """The legibility of parts of the boldest lines."""
    boldest = sorted(tracks, key=lambda track: -min(track.strength, 1) * len(track.xs))[:8]
    parts = [replace(track, xs=track.xs[-20:], ys=track.ys[-20:]) for track in boldest]
    own = sum(_legibility(ink, part, View()) for part in parts)
    # A page of little but show-through is upright when that is a plain mirror image.
    return (
        own
        if own > _PLAINLY_UPRIGHT
        else max(own, 0.8 * sum(_legibility(ink, part, View(mirrored=True)) for part in parts))
    )


def _legibility(ink: Grey, track: Track, view: View) -> float:
    return legibility(spell(track, score(ink, track, view)))


def read_tracks(ink: Grey, tracks: list[Track]) -> Iterator[Reading]:
    """The lines that may hold print, and not just specks or show-through."""
    for track in tracks:
        scores = score(ink, track, View())
        letters = spell(track, scores)
        if is_ghost(ink, Reading(track, letters)):
            continue
        reading = without_ghosts(ink, _read_closely(ink, track, scores, letters))
        # A bold line that the network cannot read may yet be type that Tesseract can.
        if reading and (legibility(reading.letters) > 0.5 or (track.strength > 0.4 and len(track.xs) > 1)):
            yield reading


def _read_closely(ink: Grey, track: Track, scores: Floats, letters: list[Letter]) -> Reading:
    """Looks harder at a line that is not plain at first sight."""
    printed = [letter.confidence for letter in letters if letter.char != " "]
    if min(printed) > _SURE if printed else track.strength < 0.4:
        return Reading(track, letters)
    if fmean(printed or [0]) < _SURE and abs((size := own_size(track, ink)) / track.size - 1) > 0.15:
        resized = replace(track, size=size)
        other = score(ink, resized, View())
        if legibility(respelt := spell(resized, other)) > legibility(letters) + 1:
            track, scores, letters = resized, other, respelt
    reading = Reading(track, letters)
    # Printers' type is mostly left to Tesseract, and what is no print at all gains nothing.
    if not reading.is_typewritten or legibility(letters) < 0:
        return reading
    scores = (scores + sum(score(ink, track, view) for view in _OTHER_VIEWS)) / (1 + len(_OTHER_VIEWS))
    return Reading(track, spell(track, scores))
