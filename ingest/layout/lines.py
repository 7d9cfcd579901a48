"""Writes rows of phrases out as lines, with their spacing, words and marks."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean, median

from ingest.layout.glyphs import Glyph, Locate, Phrase
from ingest.pages import Line, Mark, MarkKind, Word

_TRACE = 0.2
_PARAGRAPH_GAP = 1.45


def rows_of(phrases: Sequence[Phrase]) -> list[list[Phrase]]:
    """Groups the phrases that stand side by side, from the top down."""
    # One of two facing pages may lean after the sheet as a whole is straight.
    slopes = [
        (phrase.glyphs[-1].middle - phrase.glyphs[0].middle) / (phrase.right - phrase.left)
        for phrase in phrases
        if phrase.right - phrase.left > 15 * phrase.size
    ]
    slope = median(slopes) if len(slopes) > 2 else 0

    def level(phrase: Phrase) -> float:
        return phrase.middle - slope * (phrase.left + phrase.right) / 2

    def belongs(phrase: Phrase, row: list[Phrase]) -> bool:
        longest = max(row, key=lambda other: len(other.glyphs))
        overlap = max(min(phrase.right, other.right) - max(phrase.left, other.left) for other in row)
        return abs(level(phrase) - level(longest)) < 0.7 * max(phrase.size, longest.size) and overlap < phrase.size

    rows: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=level):
        if rows and belongs(phrase, rows[-1]):
            rows[-1].append(phrase)
        else:
            rows.append([phrase])
    return [sorted(row, key=lambda phrase: phrase.left) for row in rows]


def pitch_of(phrases: Sequence[Phrase]) -> float:
    """The usual width of a character."""
    width = sum(phrase.right - phrase.left for phrase in phrases)
    return max(width / sum(len(phrase.glyphs) for phrase in phrases), 1e-3)


def write_block(phrases: Sequence[Phrase], locate: Locate) -> list[Line]:
    """The lines of one column, with an empty line wherever the page leaves one."""
    rows = rows_of(phrases)
    margin, pitch = min(phrase.left for phrase in phrases), pitch_of(phrases)
    steps = [below[0].glyphs[0].middle - above[0].glyphs[0].middle for above, below in pairwise(rows)]
    size = median(phrase.size for phrase in phrases)
    plausible = sorted(step for step in steps if step > 1.2 * size)
    leading = min(plausible[len(plausible) // 5] if plausible else math.inf, 4 * size if len(steps) > 5 else 2.2 * size)
    lines = []
    for row, step in zip(rows, [0.0, *steps], strict=True):
        if step > _PARAGRAPH_GAP * leading:
            lines.append(Line(""))
        lines.append(write_row(row, margin, pitch, locate))
    return lines


def write_row(row: Sequence[Phrase], margin: float, pitch: float, locate: Locate) -> Line:
    glyphs: list[Glyph] = []
    words: list[Word] = []
    for index, phrase in enumerate(row):
        spaces = round((phrase.left - margin) / pitch) - len(glyphs)
        if index:
            gap = round((phrase.left - row[index - 1].right) / pitch)
            spaces = max(spaces, 2) if gap > 2 else max(gap, 1)
        elif phrase.left - margin < 0.4 * phrase.size:
            spaces = 0  # Only the side bearing of a large letter.
        glyphs += [Glyph(" ", phrase.left, phrase.left, phrase.middle)] * min(spaces, 200)
        words += _words(phrase, len(glyphs), locate)
        glyphs += phrase.glyphs
    text = "".join(glyph.char for glyph in glyphs)
    marks = [
        *_marks(MarkKind.UNDERLINE, text, [glyph.underline for glyph in glyphs]),
        *_marks(MarkKind.STRIKE, text, [glyph.strike for glyph in glyphs]),
    ]
    weights = "".join("b" if glyph.bold else " " for glyph in glyphs)
    bold = tuple(run.span() for run in re.finditer("b+", weights))
    return Line(text, tuple(words), tuple(sorted(marks, key=lambda mark: mark.start)), bold)


def _words(phrase: Phrase, offset: int, locate: Locate) -> Iterator[Word]:
    for match in re.finditer(r"\S+", phrase.text):
        glyphs = phrase.glyphs[match.start() : match.end()]
        middle = glyphs[len(glyphs) // 2].middle
        box = locate(glyphs[0].left, middle - 0.75 * phrase.size, glyphs[-1].right, middle + 0.75 * phrase.size)
        # A doubtful space may be a letter of this word that has faded away.
        around = phrase.glyphs[max(match.start() - 1, 0) : match.end() + 1]
        confidence = round(math.prod(glyph.confidence for glyph in around), 3)
        choices = tuple(glyph.choices for glyph in glyphs)
        yield Word(offset + match.start(), offset + match.end(), box, confidence, choices if any(choices) else ())


def _level(char: str, chance: float) -> str:
    """`#` for a firm mark, `+` for a trace, `.` for an unmarked letter or figure, and a space for anything else."""
    if chance >= 0.5:
        return "#"
    if chance >= _TRACE:
        return "+"
    return "." if char.isalnum() else " "


def _marks(kind: MarkKind, text: str, chances: list[float]) -> Iterator[Mark]:
    """Firm marks, bridging a letter where the rule is broken, and then the traces that touch none of them."""
    levels = "".join(_level(char, chance) for char, chance in zip(text, chances, strict=True))
    for run in re.finditer(r"[#+]+(?:\.[#+]+)*", levels):
        firm = [match.span() for match in re.finditer(r"#+(?:[+.]+#+)*", run[0])]
        start, end = (run.start() + offset for offset in (firm[0] if firm else (0, len(run[0]))))
        marked = text[start:end]
        start, end = start + len(marked) - len(marked.lstrip()), start + len(marked.rstrip())
        if any(char.isalnum() for char in marked):
            confidence = fmean(chances[start:end])
            # Nobody marks a letter or two of a word: that is a scratch, or a rule from overleaf.
            within = text[start - 1 : start].isalpha() or text[end : end + 1].isalpha()
            if confidence < 1 and within and end - start < 4 and text[start:end].isalpha():
                confidence *= 0.45
            yield Mark(kind, start, end, round(confidence, 3))
