"""Uses a page's sure letters as templates for its doubtful ones: a typewriter has one shape for each letter."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ingest.ocr.known_words import settled_letters
from ingest.ocr.letters import Letter, Reading
from ingest.ocr.network import ALPHABET, Floats
from ingest.ocr.treatment import CAPITAL, Grey

_HEIGHT, _SLACK = 28, 2
_SCALE = 1.5
_SURE, _FAIRLY_SURE, _MOST_EXAMPLES = 0.97, 0.8, 30
# With fewer of its letters than this read surely, a page is in a strange typeface.
_FAMILIAR = 0.96


def templates_of(ink: Grey, readings: Sequence[Reading]) -> "Templates":
    """A page's templates. Those of a strange typeface are learnt twice, the second time from what the first read."""
    printed = [letter.confidence for reading in readings for letter in reading.letters if letter.char.isalnum()]
    if len(printed) < 100 or np.mean(np.array(printed) > 0.9) > _FAMILIAR:
        return Templates(ink, readings)
    first = Templates(ink, readings, strange=True)
    return Templates(ink, [Reading(reading.track, first.refine(reading)) for reading in readings], strange=True)


class Templates:
    """The mean shape of each letter that the page shows plainly."""

    def __init__(self, ink: Grey, readings: Sequence[Reading], *, strange: bool = False) -> None:
        """In a `strange` typeface, the letters of known words are the examples, whatever the network made of them."""
        self._ink, self._strange = ink, strange
        readings = [reading for reading in readings if reading.track.size == CAPITAL]
        widths = [one.right - one.left for reading in readings for one in reading.letters if one.char.isalnum()]
        self._width = round(float(np.median(widths or [CAPITAL])) / _SCALE)
        sure: defaultdict[str, list[Floats]] = defaultdict(list)
        settled: defaultdict[str, list[Floats]] = defaultdict(list)
        for reading in readings:
            known = dict(settled_letters(reading.letters)) if strange else {}
            for at, (letter, patch) in enumerate(zip(reading.letters, self._patches(reading), strict=True)):
                if letter.char == " " or max(letter.underline, letter.strike) >= 0.5:
                    continue
                if at in known:
                    settled[known[at]].append(patch)
                elif letter.confidence > (_FAIRLY_SURE if strange else _SURE):
                    sure[letter.char].append(patch)
        examples = sure | {char: own if len(own) > 1 else own + sure[char] for char, own in settled.items()}
        self._known = np.array([ALPHABET.index(char) for char in examples], int)
        self._shapes = np.array([self._mean(patches[:_MOST_EXAMPLES]) for patches in examples.values()])

    def refine(self, reading: Reading) -> list[Letter]:
        """The line's letters, with each doubtful one moved towards the templates that it resembles."""
        if self._strange:
            return self._weighed(reading, network=0.7, resemblance=25, below=2)
        return self._weighed(reading, network=1, resemblance=15, below=0.995)

    def match(self, reading: Reading) -> list[Letter]:
        """The line's letters as the templates see them. The network only breaks ties, and names rare letters."""
        return self._weighed(reading, network=0.25, resemblance=40, below=2)

    def _weighed(self, reading: Reading, network: float, resemblance: float, below: float) -> list[Letter]:
        letters = list(reading.letters)
        doubtful = [index for index, one in enumerate(letters) if one.char != " " and one.confidence < below]
        if not (doubtful and len(self._known)):
            return letters
        patches = list(self._patches(reading))
        for index in doubtful:
            letter = letters[index]
            if not self._strange and _is_clogged(patches[index]):
                continue
            likeness = self._likeness(patches[index], letter.underline > 0.5)
            # Letters that have no template keep the share that the network gave them.
            chances, known = letter.chances.copy(), letter.chances[self._known]
            weights = (known + 1e-9) ** network * np.exp(resemblance * (likeness - likeness.max()))
            chances[self._known] = weights * known.sum() / weights.sum()
            letters[index] = replace(letter, chances=chances)
        return letters

    def _likeness(self, patch: Floats, underlined: bool) -> Floats:
        """The patch's correlation with each template, leaving out the rows of an underline."""
        seen = self._width * (_HEIGHT // 2 + 4 if underlined else _HEIGHT)
        likeness: Floats = (_unit(self._placings(patch)[:, :seen]) @ _unit(self._shapes[:, :seen]).T).max(0)
        return likeness

    def _patches(self, reading: Reading) -> Iterator[Floats]:
        track, width = reading.track, self._width + 2 * _SLACK
        scale = _SCALE * track.size / CAPITAL
        strip = np.sqrt(track.cut(self._ink, _HEIGHT, scale, scale).clip(0.1, 1))
        strip = cv2.copyMakeBorder(strip, 0, 0, width, width, cv2.BORDER_REPLICATE)
        for letter in reading.letters:
            left = round(((letter.left + letter.right) / 2 - track.left) / scale + width / 2)
            yield strip[:, left : left + width]

    def _placings(self, patch: Floats) -> Floats:
        """The patch at each small shift, one to a row."""
        windows = sliding_window_view(patch, (_HEIGHT - 2 * _SLACK, self._width))
        return windows.reshape((2 * _SLACK + 1) ** 2, -1)

    def _mean(self, patches: list[Floats]) -> Floats:
        placings = _unit(np.array([self._placings(patch) for patch in patches]))
        rough = placings[:, placings.shape[1] // 2].mean(0)
        mean: Floats = placings[np.arange(len(patches)), (placings @ rough).argmax(1)].mean(0)
        return mean


def _is_clogged(patch: Floats) -> bool:
    """Whether the letter's loop is filled with ink, which makes any round letter look most like an e."""
    middle = patch[_HEIGHT // 2 - 3 : _HEIGHT // 2 + 4, patch.shape[1] // 2 - 2 : patch.shape[1] // 2 + 3]
    return middle.size > 0 and float(np.quantile(middle, 0.25)) > 0.8 * float(patch.max())


def _unit(vectors: Floats) -> Floats:
    centred = vectors - vectors.mean(-1, keepdims=True)
    unit: Floats = centred / (np.linalg.norm(centred, axis=-1, keepdims=True) + 1e-6)
    return unit
