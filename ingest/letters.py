"""Turns the network's scores along a track into letters."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ingest import network
from ingest.network import ALPHABET, LATE, STEP, STRIKE, UNDERLINE, UPSIDE_DOWN, Floats
from ingest.tracks import Track
from ingest.treatment import Grey


@dataclass(frozen=True, slots=True)
class Letter:
    """A letter or a space. `chances` is over ALPHABET, and `whole` is the chance that it is just one letter."""

    left: float
    right: float
    chances: Floats
    whole: float
    underline: float
    strike: float

    @property
    def char(self) -> str:
        return ALPHABET[int(self.chances.argmax())]

    @property
    def confidence(self) -> float:
        return float(self.chances.max()) * self.whole


@dataclass(frozen=True, slots=True)
class View:
    """A way to cut a strip: magnified, stretched sideways, moved down by a share of a capital, darkened or mirrored."""

    zoom: float = 1.0
    stretch: float = 1.0
    shift: float = 0.0
    gamma: float = 1.0
    mirrored: bool = False


def score(ink: Grey, track: Track, view: View) -> Floats:
    """The network's scores, at the steps of the plain view."""
    down = track.size / network.CAPITAL
    across = down / network.SQUEEZE
    strip = track.cut(ink, network.HEIGHT, across / view.stretch, down / view.zoom, view.shift * track.size)
    scores = network.run((strip[:, ::-1] if view.mirrored else strip) ** view.gamma)
    if view.stretch == 1:
        return scores
    steps = int((track.right - track.left) / across) // 4 * 4 // STEP
    places = ((np.arange(steps) + 0.5) * view.stretch - 0.5).clip(0, len(scores) - 1.001)
    before, share = places.astype(int), (places % 1).astype(np.float32)[:, None]
    blend: Floats = scores[before] * (1 - share) + scores[before + 1] * share
    return blend


def spell(track: Track, scores: Floats) -> list[Letter]:
    """The letters, with one space for each gap between words."""
    chances = _softmax(scores[:, :LATE])
    flags = 1 / (1 + np.exp(-scores.clip(-30, 30)[:, LATE:]))
    late, inked = flags[:, 0], chances[:, 0] < 0.5
    starts = (inked[1:] != inked[:-1]) | (inked[1:] & (late[:-1] >= 0.5) & (late[1:] < 0.5))
    step = STEP * track.size / network.CAPITAL / network.SQUEEZE
    letters: list[Letter] = []
    for start, end in pairwise(_without_slivers([0, *(np.flatnonzero(starts) + 1).tolist(), len(scores)], scores)):
        # The steps in the middle of a letter see it best.
        weights = np.hanning(end - start + 2)[1:-1].astype(np.float32)
        weights /= weights.sum()
        mean = _softmax(weights @ scores[start:end, :LATE])
        whole = 1.0 if mean.argmax() == 0 else min(1.0, 1.1 * float(np.ptp(late[start:end])))
        underline, strike = (weights @ flags[start:end])[[UNDERLINE - LATE, STRIKE - LATE]].tolist()
        left = (
            letters.pop().left
            if letters and letters[-1].char == " " and mean.argmax() == 0
            else track.left + start * step
        )
        letters.append(Letter(left, track.left + end * step, mean, whole, underline, strike))
    return letters


def _without_slivers(cuts: list[int], scores: Floats) -> list[int]:
    """No letter is one step wide: such a piece goes to the neighbour that it resembles."""
    index = 1
    while index < len(cuts) - 2:
        start, end = cuts[index], cuts[index + 1]
        if end - start > 1:
            index += 1
            continue
        best = scores[start, :LATE].argmax()
        del cuts[index if scores[start - 1, best] > scores[end, best] else index + 1]
    return cuts


def _softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    chances: Floats = powers / powers.sum(-1, keepdims=True)
    return chances


def legibility(letters: Sequence[Letter]) -> float:
    """The number of sure letters and figures, less the doubtful and upside-down ones."""
    return sum(
        -1 if letter.char == UPSIDE_DOWN else 2 * letter.confidence - 1
        for letter in letters
        if letter.char.isalnum() or letter.char == UPSIDE_DOWN
    )
