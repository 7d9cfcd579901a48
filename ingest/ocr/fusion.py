"""Merges the network's and Tesseract's readings of a line.

The network knows worn typewriting, and Tesseract knows English and printers' type. Where they differ, the one with
the better evidence wins, and the other's letter becomes the first choice.
"""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from rapidfuzz.distance import Levenshtein

from ingest.layout.glyphs import Glyph
from ingest.ocr.letters import Letter, Reading
from ingest.ocr.network import ALPHABET, UPSIDE_DOWN
from ingest.ocr.tesseract import SeenWord
from ingest.ocr.tracks import Track

_PLAIN = str.maketrans("‘’“”—–", "''\"\"--")
_LEAST_CHOICE, _MOST_CHOICES = 0.002, 4


@dataclass(frozen=True, slots=True)
class Trust:
    """What the network's evidence counts for against Tesseract's: on which letter it is, and on how many there are."""

    shapes: float
    spacing: float
    # Tesseract makes accents and letters of specks, but is seldom this sure of them.
    speck: float = 0.8


def glyph_of(letter: Letter, track: Track) -> Glyph:
    choices = ""
    if letter.confidence < 1 - _LEAST_CHOICE:
        likeliest = np.argsort(letter.chances)[::-1][1 : _MOST_CHOICES + 1].tolist()
        choices = "".join(ALPHABET[index] for index in likeliest if letter.chances[index] > _LEAST_CHOICE)
    return Glyph(
        letter.char,
        letter.left,
        letter.right,
        track.y_at(letter.left),
        letter.confidence,
        choices.replace(" ", "").replace(UPSIDE_DOWN, ""),
        letter.underline,
        letter.strike,
    )


def glyphs_of(words: Sequence[SeenWord], track: Track) -> list[Glyph]:
    """Tesseract's words as glyphs, each of which has its word's confidence."""
    glyphs: list[Glyph] = []
    for word in words:
        middle, width = track.y_at(word.left), (word.right - word.left) / len(word.text)
        if glyphs:
            glyphs.append(Glyph(" ", glyphs[-1].right, word.left, middle, min(word.confidence, glyphs[-1].confidence)))
        for index, char in enumerate(word.text):
            glyphs.append(
                Glyph(char, word.left + index * width, word.left + (index + 1) * width, middle, word.confidence)
            )
    return glyphs


def trust_in(reading: Reading, lang: str) -> Trust:
    if lang != "eng":
        return Trust(0.3, 0.3, speck=0.3)
    return Trust(1.7, 1.7) if reading.is_typewritten else Trust(0.45, 0.2, speck=0.5)


def agreement(lines: Sequence[tuple[Reading, Sequence[SeenWord]]]) -> float:
    """The share of the network's sure letters that Tesseract reads alike. It is 1 if they are too few to tell."""
    agreed = [
        same
        for reading, words in lines
        for same, (start, end), _ in _stretches(reading.letters, glyphs_of(words, reading.track))
        for letter in reading.letters[start:end]
        if letter.char.isalnum() and letter.confidence > 0.8
    ]
    return sum(agreed) / len(agreed) if len(agreed) > 50 else 1


def fuse(letters: Sequence[Letter], words: Sequence[SeenWord], track: Track, trust: Trust) -> list[Glyph]:
    letters = letters[letters[0].char == " " : len(letters) - (letters[-1].char == " ")]
    theirs = glyphs_of(words, track)
    glyphs: list[Glyph] = []
    for agreed, (start, end), (first, last) in _stretches(letters, theirs):
        own, other = letters[start:end], theirs[first:last]
        if agreed:
            glyphs += [
                _confirmed(glyph_of(letter, track), glyph, trust) for letter, glyph in zip(own, other, strict=True)
            ]
        elif len(own) == len(other):
            glyphs += [_settled(letter, glyph, track, trust.shapes) for letter, glyph in zip(own, other, strict=True)]
        else:
            around = letters[max(start - 1, 0) : end + 1], theirs[max(first - 1, 0) : last + 1]
            lead = _lead(own or around[0], other or around[1], trust)
            if lead > 0 and theirs and not _is_speck(own, other, trust):
                glyphs += [_capped(glyph, chance_of(lead)) for glyph in with_marks(other, own or letters)]
            else:
                glyphs += [glyph_of(letter, track) for letter in own]
    return glyphs


def _lead(own: Sequence[Letter], other: Sequence[Glyph], trust: Trust) -> float:
    """By how much Tesseract's evidence for a stretch outweighs the network's, in log odds."""
    ours = trust.spacing * odds_of(min((letter.confidence for letter in own), default=0))
    return _weight(min((glyph.confidence for glyph in other), default=0)) - ours


def _is_speck(own: Sequence[Letter], other: Sequence[Glyph], trust: Trust) -> bool:
    """Whether Tesseract adds something doubtful where the network saw no letter."""
    added = [glyph.confidence for glyph in other if glyph.char != " "]
    return not any(letter.char.isalnum() for letter in own) and min(added, default=1) < trust.speck


def _stretches(
    letters: Sequence[Letter], theirs: Sequence[Glyph]
) -> Iterator[tuple[bool, tuple[int, int], tuple[int, int]]]:
    """Stretches of the two readings, in which by turns they agree and differ."""
    start = first = 0
    ours, plain = "".join(letter.char for letter in letters), "".join(_plain(glyph.char) for glyph in theirs)
    for here, there, size in Levenshtein.opcodes(ours, plain).as_matching_blocks():
        if (start, first) != (here, there):
            yield False, (start, here), (first, there)
        start, first = here + size, there + size
        yield True, (here, start), (there, first)


@cache
def _plain(char: str) -> str:
    """The letter without its accent, as the network would read it."""
    return unicodedata.normalize("NFD", char.translate(_PLAIN))[0]


@cache
def _weight(confidence: float) -> float:
    """The evidence, in log odds, of a word that Tesseract gives with this confidence."""
    return float(np.interp(confidence, (0, 0.6, 0.85, 0.92, 0.96), (0, 0.6, 1.5, 3, 5)))


def odds_of(chance: float) -> float:
    chance = min(max(chance, 0.5), 0.9999)
    return math.log(chance / (1 - chance))


def chance_of(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


def _confirmed(ours: Glyph, theirs: Glyph, trust: Trust) -> Glyph:
    accented = theirs.char.isalpha() and theirs.confidence > trust.speck
    # The two often make the same mistake, so agreement counts for less than it seems to.
    doubt = (1 - ours.confidence) * math.exp(-_weight(theirs.confidence) / 2)
    confidence = ours.confidence / (ours.confidence + doubt)
    return replace(ours, char=theirs.char if accented else ours.char, confidence=confidence)


def _settled(letter: Letter, theirs: Glyph, track: Track, trust: float) -> Glyph:
    ours = glyph_of(letter, track)
    if (index := ALPHABET.find(_plain(theirs.char))) < 0:
        against = odds_of(ours.confidence)
    else:
        against = math.log(float(letter.chances.max()) / max(float(letter.chances[index]), 1e-6))
    lead = _weight(theirs.confidence) - (0 if ours.char == UPSIDE_DOWN else trust * against)
    winner, loser = (theirs, ours) if lead >= 0 else (ours, theirs)
    choices = dict.fromkeys(loser.char + ours.choices if abs(lead) < 4 else ours.choices)
    confidence = min(chance_of(abs(lead)), max(ours.confidence, theirs.confidence))
    others = "".join(char for char in choices if char not in (winner.char, " ", UPSIDE_DOWN))
    return replace(ours, char=winner.char, confidence=confidence, choices=others)


def _capped(theirs: Glyph, confidence: float) -> Glyph:
    return replace(theirs, confidence=min(confidence, theirs.confidence**0.3))


def with_marks(theirs: Sequence[Glyph], letters: Sequence[Letter]) -> Iterator[Glyph]:
    """Tesseract's glyphs, with the marks that the network saw at their places."""
    for glyph in theirs:
        centre = (glyph.left + glyph.right) / 2
        nearest = min(letters, key=lambda letter: max(letter.left - centre, centre - letter.right), default=None)
        yield replace(glyph, underline=nearest.underline, strike=nearest.strike) if nearest else glyph
