"""Takes another engine's reading of a page as one more reader. Its marks are never used: they come from the pixels.

What it counts for is learnt on the page itself, from how often it agrees with the words that we are sure of.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median

import numpy as np
from rapidfuzz.distance import Levenshtein

from ingest.files.ocr_files import TheirLine
from ingest.layout.glyphs import Glyph, Phrase
from ingest.ocr.fusion import chance_of, glyphs_of, odds_of, with_marks
from ingest.ocr.letters import View, score, spell
from ingest.ocr.tesseract import SeenWord
from ingest.ocr.tracks import Track
from ingest.ocr.treatment import CAPITAL, FULL_INK, Sheet

_SURE = 0.98
# An engine starts as if it had got so many letters right out of so many.
_HEAD_START = (19, 20)
_WORST_USEFUL = 0.7


@dataclass(frozen=True, slots=True)
class _Pair:
    """One of their lines, and our phrases over the same print, which may be none."""

    track: Track
    theirs: list[Glyph]
    ours: list[Phrase]

    def stretches(self) -> Iterator[tuple[list[Glyph], list[Glyph]]]:
        """The two readings in step: letter by letter where they can be, and else in runs."""
        ours = [glyph for phrase in self.ours for glyph in _then_a_space(phrase)][:-1]
        texts = ("".join(glyph.char for glyph in each) for each in (ours, self.theirs))
        start = first = 0
        for here, there, size in Levenshtein.opcodes(*texts).as_matching_blocks():
            if here - start != there - first:
                yield ours[start:here], self.theirs[first:there]
                start, first = here, there
            pairs = zip(ours[start : here + size], self.theirs[first : there + size], strict=True)
            yield from (([own], [other]) for own, other in pairs)
            start, first = here + size, there + size


def joined_by(lines: Sequence[TheirLine], phrases: list[Phrase], sheet: Sheet) -> list[tuple[list[Glyph], Track]]:
    """Our reading as runs of glyphs, with what the other engine's lines confirm, correct and add."""
    pairs, alone = _paired(lines, phrases, sheet)
    tests = [
        bool(other) and own[0].char == other[0].char
        for pair in pairs
        for own, other in pair.stretches()
        if own and own[0].char.isalnum() and min(glyph.confidence for glyph in own) > _SURE
    ]
    accuracy = (sum(tests) + _HEAD_START[0]) / (len(tests) + _HEAD_START[1])
    if accuracy < _WORST_USEFUL:  # It is a reading of some other page.
        pairs, alone = [], phrases
    merged = [(_merged(pair, accuracy, sheet), pair.track) for pair in pairs]
    return merged + [
        (list(phrase.glyphs), _level(phrase.left, phrase.right, phrase.middle, phrase.size)) for phrase in alone
    ]


def _level(left: float, right: float, middle: float, size: float) -> Track:
    return Track(np.array([left, right]), np.full(2, middle), size)


def _then_a_space(phrase: Phrase) -> list[Glyph]:
    return [*phrase.glyphs, Glyph(" ", phrase.right, phrase.right, phrase.middle, confidence=0.5)]


def _paired(lines: Sequence[TheirLine], phrases: list[Phrase], sheet: Sheet) -> tuple[list[_Pair], list[Phrase]]:
    """Their lines that lie on ink, each with our phrases there, and the phrases of ours that are left."""
    pairs: list[_Pair] = []
    for line in lines:
        places = sorted((*sheet.find(word.box), at) for at, word in enumerate(line))
        words = [SeenWord(line[at].text, int(x0), 0, int(x1), 0, line[at].confidence) for x0, x1, _, at in places]
        track = _level(places[0][0], places[-1][1], median(place[2] for place in places), CAPITAL)
        if _is_inked(track, sheet):
            pairs.append(_Pair(track, glyphs_of(words, track), []))
    alone = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.left):
        along = [pair for pair in pairs if _shared(phrase, pair.track) > 0]
        if not along:
            alone.append(phrase)
            continue
        first, *others = sorted(along, key=lambda pair: abs(pair.track.ys[0] - phrase.middle))
        first.ours.append(phrase)
        # They may have cut in two what we read as one phrase.
        for other in (
            other for other in others if not other.ours and abs(other.track.ys[0] - first.track.ys[0]) < CAPITAL / 2
        ):
            left, right = sorted((first.theirs, other.theirs), key=lambda glyphs: glyphs[0].left)
            first.theirs[:] = [*_then_a_space(Phrase(tuple(left), CAPITAL)), *right]
            pairs = [pair for pair in pairs if pair is not other]
    return pairs, alone


def _shared(phrase: Phrase, track: Track) -> float:
    """The length along which a phrase and a line run together."""
    is_level = abs(track.ys[0] - phrase.middle) < 0.75 * phrase.size
    return float(min(phrase.right, track.xs[-1]) - max(phrase.left, track.xs[0])) if is_level else 0


def _is_inked(track: Track, sheet: Sheet) -> bool:
    (left, right), middle = map(int, track.xs.clip(0)), max(int(track.ys[0]), CAPITAL // 2)
    band = sheet.ink[middle - CAPITAL // 2 : middle + CAPITAL // 2, left:right]
    return band.size > 0 and float((band.max(0) > 0.25 * FULL_INK).mean()) > 0.1


def _merged(pair: _Pair, accuracy: float, sheet: Sheet) -> list[Glyph]:
    letters = spell(pair.track, score(sheet.ink, pair.track, View()))
    glyphs: list[Glyph] = []
    for own, other in pair.stretches():
        theirs = odds_of(min(accuracy, 0.5 + min((glyph.confidence for glyph in other), default=1) / 2, 0.995))
        if len(own) == len(other):
            glyphs.append(_settled(own[0], other[0], theirs))
            continue
        # That we saw nothing there is weak evidence: faint print is what we are likeliest to miss.
        lead = theirs - (odds_of(min(glyph.confidence for glyph in own)) if own else 1)
        if lead > 0:
            glyphs += [replace(glyph, confidence=chance_of(lead)) for glyph in with_marks(other, letters)]
        else:
            glyphs += own
    if pair.ours:
        level = fmean(phrase.middle for phrase in pair.ours)
        return [replace(glyph, middle=level) if glyph.middle == pair.track.ys[0] else glyph for glyph in glyphs]
    return glyphs


def _settled(ours: Glyph, theirs: Glyph, weight: float) -> Glyph:
    if ours.char == theirs.char:
        # Engines make the same mistakes, so agreement counts for less than it seems to.
        return replace(ours, confidence=1 - (1 - ours.confidence) * math.exp(-weight / 2))
    lead = weight - odds_of(ours.confidence)
    winner, loser = (theirs, ours) if lead > 0 else (ours, theirs)
    choices = dict.fromkeys(loser.char + ours.choices)
    others = "".join(char for char in choices if char not in (winner.char, " "))
    return replace(ours, char=winner.char, confidence=chance_of(abs(lead)), choices=others)
