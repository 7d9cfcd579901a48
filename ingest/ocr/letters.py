"""Turns the network's scores along a track into letters."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median

import numpy as np

from ingest.ocr import network
from ingest.ocr.network import ALPHABET, LATE, STEP, STRIKE, UNDERLINE, UPSIDE_DOWN, Floats
from ingest.ocr.tracks import Track
from ingest.ocr.treatment import Grey


@dataclass(slots=True)
class Letter:
    """A letter or a space. `chances` is over ALPHABET, and `whole` is the chance that its bounds are right."""

    left: float
    right: float
    chances: Floats
    whole: float
    underline: float
    strike: float
    char: str = field(init=False)
    confidence: float = field(init=False)

    def __post_init__(self) -> None:
        best = int(self.chances.argmax())
        self.char, self.confidence = ALPHABET[best], float(self.chances[best]) * self.whole

    @classmethod
    def space(cls, left: float, right: float) -> "Letter":
        return cls(left, right, np.eye(1, len(ALPHABET), dtype=np.float32)[0], 1, 0, 0)


@dataclass(frozen=True, slots=True)
class Reading:
    """A line, and what the network reads along it."""

    track: Track
    letters: list[Letter]

    @property
    def is_typewritten(self) -> bool:
        """Whether the narrow letters take as much room as the others."""
        narrow, wide = (
            [letter.right - letter.left for letter in self.letters if letter.char in kind]
            for kind in ("iljtfrI().,;:", "ABCDEFGHKMNOPRSTUVWabdeghmnopuw")
        )
        return not (narrow and wide) or median(narrow) > 0.75 * median(wide)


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
    cuts = np.array(_without_slivers([0, *(np.flatnonzero(starts) + 1).tolist(), len(scores)], scores))
    firsts, lengths = cuts[:-1], np.diff(cuts)
    # The steps in the middle of a letter see it best.
    place = np.arange(len(scores)) - firsts.repeat(lengths)
    weights = (np.sin(np.pi * (place + 1) / (lengths.repeat(lengths) + 1)) ** 2).astype(np.float32)
    weights /= np.add.reduceat(weights, firsts).repeat(lengths)
    means = _softmax(np.add.reduceat(scores[:, :LATE] * weights[:, None], firsts))
    marks = np.add.reduceat(flags[:, [UNDERLINE - LATE, STRIKE - LATE]] * weights[:, None], firsts).tolist()
    # A letter is whole if its two halves are plain, and a space if no letter may hide within it.
    halves = 1.1 * (np.maximum.reduceat(late, firsts) - np.minimum.reduceat(late, firsts))
    within = np.where((place > 0) & (place < lengths.repeat(lengths) - 1), chances[:, 0], 1)
    spaces = means.argmax(1) == 0
    wholes = np.where(spaces, np.minimum.reduceat(within, firsts), halves.clip(0, 1)).tolist()
    edges = (track.left + cuts * STEP * track.size / network.CAPITAL / network.SQUEEZE).tolist()
    letters: list[Letter] = []
    for index, mean in enumerate(means):
        left = letters.pop().left if index and spaces[index] and spaces[index - 1] else edges[index]
        letters.append(Letter(left, edges[index + 1], mean, wholes[index], *marks[index]))
    return letters


def _without_slivers(cuts: list[int], scores: Floats) -> list[int]:
    """Give each piece that is one step wide, as no letter is, to the neighbour that it resembles."""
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
