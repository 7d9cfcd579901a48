"""Tells print from what shows through from overleaf, which reads better in a mirror."""

from dataclasses import replace
from itertools import groupby
from statistics import fmean

from ingest.ocr.letters import Letter, Reading, View, legibility, score, spell
from ingest.ocr.network import UPSIDE_DOWN
from ingest.ocr.treatment import Grey

_MIRROR = View(gamma=0.75, mirrored=True)


def is_ghost(ink: Grey, reading: Reading) -> bool:
    """Whether the whole line is pale, and reads no better than its mirror image."""
    track = reading.track
    if track.strength > 0.4 or track.cut(ink, 16, 1.5, 1.5).max() > 0.75:
        return False
    own = legibility(reading.letters)
    return own < 0.8 or own < 0.5 + legibility(spell(track, score(ink, track, _MIRROR)))


def without_ghosts(ink: Grey, reading: Reading) -> Reading | None:
    """Blanks the doubtful words that read better in a mirror, since a line often runs on into one from overleaf.

    None if that leaves nothing.
    """
    track, letters = reading.track, reading.letters
    runs = [list(run) for _, run in groupby(letters, key=lambda letter: letter.char == " ")]
    suspects = _suspects(runs, track.size)
    if not any(suspects):
        return reading
    mirrored = spell(track, score(ink, track, _MIRROR))
    if not any(map(_is_sure_word, runs)) and legibility(mirrored) > 2 + 1.5 * max(legibility(letters), 0):
        return None

    kept: list[Letter] = []
    for run, suspect in zip(runs, suspects, strict=True):
        if suspect and _reads_backwards(run, reading, mirrored):
            run = [Letter.space(run[0].left, run[-1].right)]
        if kept and kept[-1].char == run[0].char == " ":
            run = [replace(run[0], left=kept.pop().left)]
        kept += run
    return Reading(track, kept) if len(kept) == len(letters) or legibility(kept) > 0.8 else None


def _is_sure_word(run: list[Letter]) -> bool:
    """A long word may end in doubt, where show-through touches it."""
    sure = [letter for letter in run if _sureness(letter) > 0.9]
    return 1 < len(run) == len(sure) or sum(letter.char.isalnum() for letter in sure) >= 5


def _reads_backwards(run: list[Letter], reading: Reading, mirrored: list[Letter]) -> bool:
    track, letters = reading.track, reading.letters
    left, right = run[0].left - 2.5 * track.size, run[-1].right + 2.5 * track.size
    axis = letters[0].left + letters[-1].right
    backwards = legibility([one for one in mirrored if left < axis - one.right < right])
    return backwards > max(1.5, 1 + legibility([one for one in letters if left < one.left < right]))


def _suspects(runs: list[list[Letter]], size: float) -> list[bool]:
    gaps = [0, *(run[-1].right - run[0].left for run in runs[:-1])]
    return [_is_suspect(run, gap / size) for run, gap in zip(runs, gaps, strict=True)]


def _is_suspect(run: list[Letter], gap_before: float) -> bool:
    """A doubtful word, or a short one far from the rest: some letters are their own mirror images."""
    return run[0].char != " " and (fmean(map(_sureness, run)) < 0.8 or (len(run) < 4 and gap_before > 5))


def _sureness(letter: Letter) -> float:
    return 0 if letter.char == UPSIDE_DOWN else letter.confidence
