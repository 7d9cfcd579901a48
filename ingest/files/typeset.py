"""Reads the text layer of a typeset PDF page, and the rules drawn under or through it."""

import logging
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

import pdfplumber
from pdfplumber.page import Page as PdfPage
from pdfplumber.pdf import PDF

from ingest.files.styled import tidy
from ingest.files.text_ink import TextInk, text_ink
from ingest.layout.columns import arrange
from ingest.layout.glyphs import Glyph, Phrase
from ingest.options import ReadOptions
from ingest.pages import Box, Line, Origin, Page

# pdfminer warns of every small fault in a font, which no archivist can act on.
logging.getLogger("pdfminer").setLevel(logging.ERROR)
_CAPITAL_HEIGHT = 0.66
_LONGEST_SIGN = 3
_Rect = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class _Letter:
    text: str
    left: float
    right: float
    baseline: float
    em: float
    bold: bool


@dataclass(frozen=True, slots=True)
class _Rule:
    left: float
    right: float
    y: float


@dataclass(frozen=True, slots=True)
class _View:
    """Turns the page by quarters until its text is upright, and back."""

    page: _Rect
    quarters: int

    def upright(self, x: float, y: float) -> tuple[float, float]:
        return [(x, y), (-y, x), (-x, -y), (y, -x)][self.quarters]

    def rect(self, item: dict[str, Any]) -> _Rect:
        (x0, y0), (x1, y1) = self.upright(item["x0"], item["top"]), self.upright(item["x1"], item["bottom"])
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)

    def locate(self, left: float, top: float, right: float, bottom: float) -> Box:
        back = replace(self, quarters=-self.quarters % 4)
        x0, y0, x1, y1 = back.rect({"x0": left, "top": top, "x1": right, "bottom": bottom})
        x, y, width, height = self.page[0], self.page[1], self.page[2] - self.page[0], self.page[3] - self.page[1]
        return Box.clipped((x0 - x) / width, (y0 - y) / height, (x1 - x) / width, (y1 - y) / height)


def read_typeset(path: Path, numbers: Iterable[int], options: ReadOptions) -> Iterator[Page]:
    """The pages that pdfplumber can read. It gives up on faults that a viewer puts up with, and OCR can take those."""
    with suppress(Exception), _open(path, list(numbers), options) as pdf:
        for page in pdf.pages:
            with suppress(Exception), closing(page):
                seen = _seen(page, text_ink(path, page.page_number, options))
                is_covered = len(seen) < len(page.chars)
                yield Page(page.page_number, Origin.TYPESET, _read(page, seen), has_covered_text=is_covered)


def _open(path: Path, numbers: list[int], options: ReadOptions) -> PDF:
    try:
        return pdfplumber.open(path, pages=numbers)
    except Exception:
        # One password is given for a whole batch, so it is tried only on files that need one.
        if not options.password:
            raise
        return pdfplumber.open(path, pages=numbers, password=options.password)


def _quarters(char: dict[str, Any]) -> int:
    return round(math.atan2(char["matrix"][1], char["matrix"][0]) / (math.pi / 2)) % 4


def _seen(page: PdfPage, ink: TextInk) -> list[dict[str, Any]]:
    """The characters that a viewer shows, and the spaces."""
    left, top, right, bottom = _shown(page)

    def place(x: float, y: float) -> tuple[float, float]:
        return (x - left) / (right - left), (y - top) / (bottom - top)

    def is_seen(char: dict[str, Any]) -> bool:
        origin = place(char["matrix"][4] + page.mediabox[0], char["bottom"] + char["y0"] - char["matrix"][5])
        corners = place(char["x0"], char["top"]), place(char["x1"], char["bottom"])
        return ink.shows(char["text"], origin, *corners)

    unseen: set[int] = set()
    for is_shown, same in groupby((char for char in page.chars if char["text"].strip()), is_seen):
        run = list(same)
        # A lone sign that draws nothing is in a font that this computer lacks, and hides no word.
        is_a_sign = len(run) <= _LONGEST_SIGN and not any(c["text"].isascii() and c["text"].isalnum() for c in run)
        if not (is_shown or is_a_sign):
            unseen.update(map(id, run))
    return [char for char in page.chars if id(char) not in unseen]


def _read(page: PdfPage, chars: list[dict[str, Any]]) -> tuple[Line, ...]:
    lines: list[Line] = []
    for quarters, _ in Counter(map(_quarters, chars)).most_common():
        view = _View(_shown(page), quarters)
        letters = [_letter(char, view) for char in chars if _quarters(char) == quarters]
        rules = list(_rules(page, view, letters))
        rows = _rows(letter for letter in letters if letter.text.strip("_ "))
        phrases = [phrase for row in rows for phrase in _phrases(row, rules)]
        block = arrange(phrases, view.locate)
        lines += [Line(""), *block] if lines and block else block
    return tuple(lines)


def _shown(page: PdfPage) -> _Rect:
    """The crop box, which pdfplumber misplaces on a turned page."""
    media, crop = page.page_obj.mediabox, page.page_obj.cropbox
    margins = [crop[0] - media[0], media[3] - crop[3], media[2] - crop[2], crop[1] - media[1]]
    left, top, right, bottom = (max(0, margins[(side - page.rotation // 90) % 4]) for side in range(4))
    x0, y0, x1, y1 = page.mediabox
    return x0 + left, y0 + top, x1 - right, y1 - bottom


def _rows(letters: Iterable[_Letter]) -> list[list[_Letter]]:
    rows: list[list[_Letter]] = []
    for letter in sorted(letters, key=lambda letter: letter.baseline):
        if not rows or letter.baseline - rows[-1][0].baseline > 0.25 * letter.em:
            rows.append([])
        rows[-1].append(letter)
    return rows


def _letter(char: dict[str, Any], view: _View) -> _Letter:
    left, top, right, bottom = view.rect(char)
    _, baseline = view.upright(char["matrix"][4], char["bottom"] + char["y0"] - char["matrix"][5])
    if not top <= baseline <= bottom:
        baseline = bottom - 0.2 * (bottom - top)
    text = "\ufffd" if char["text"].startswith("(cid:") else " ".join(tidy(char["text"]).split())
    return _Letter(text, left, right, baseline, max(bottom - top, 1), "bold" in str(char["fontname"]).lower())


def _rules(page: PdfPage, view: _View, letters: list[_Letter]) -> Iterator[_Rule]:
    """Whatever may underline or strike out: drawn lines, typed underscores and a reader's annotations."""
    yield from _drawn_rules(page, view)
    for letter in letters:
        if letter.text == "_":
            yield _Rule(letter.left, letter.right, letter.baseline + 0.1 * letter.em)
    for note in page.annots:
        left, top, right, bottom = view.rect(note)
        share = {"Underline": 0.9, "StrikeOut": 0.5}.get(getattr(note["data"].get("Subtype"), "name", ""))
        if share and bottom - top < 24:
            yield _Rule(left, right, top + share * (bottom - top))


def _drawn_rules(page: PdfPage, view: _View) -> Iterator[_Rule]:
    """Thin level lines, other than the borders of tables."""
    shapes = [view.rect(shape) for shape in page.lines + page.rects + page.curves]
    uprights = [shape for shape in shapes if shape[2] - shape[0] < 2.5 and shape[3] - shape[1] > 6]
    for left, top, right, bottom in shapes:
        if bottom - top < 2.5 and right - left > 2:
            sides = (u for u in uprights if u[1] - 2 < top < u[3] + 2)
            if not any(min(abs(side[0] - left), abs(side[0] - right)) < 2 for side in sides):
                yield _Rule(left, right, (top + bottom) / 2)


def _phrases(row: list[_Letter], rules: list[_Rule]) -> Iterator[Phrase]:
    row.sort(key=lambda letter: letter.left)
    rules = [rule for rule in rules if _may_mark(rule, row)]
    last = row[0]
    glyphs = list(_glyphs(last, rules))
    for letter in row[1:]:
        gap = (letter.left - last.right) / letter.em
        printed_twice = letter.text == last.text and letter.left - last.left < 0.3 * (last.right - last.left)
        if printed_twice:  # To look bold.
            continue
        slashed_out = gap < -0.3 and (letter.text == "/") != (last.text == "/")
        if slashed_out:
            glyphs[-1] = replace(glyphs[-1], char=(last if letter.text == "/" else letter).text[0], strike=1.0)
            continue
        if gap > 1:
            yield _phrase(glyphs, last)
            glyphs = []
        elif gap > 0.15:
            glyphs += _glyphs(replace(letter, text=" ", left=last.right, right=letter.left), rules)
        glyphs += _glyphs(letter, rules)
        last = letter
    yield _phrase(glyphs, last)


def _may_mark(rule: _Rule, row: list[_Letter]) -> bool:
    """Whether a rule is near the row. One that runs far past the text divides the page, and marks nothing."""
    em = row[0].em
    is_level = abs(rule.y - row[0].baseline) < 2 * em
    return is_level and row[0].left - 3 * em < rule.left and rule.right < row[-1].right + 3 * em


def _phrase(glyphs: list[Glyph], last: _Letter) -> Phrase:
    return Phrase(tuple(glyphs), _CAPITAL_HEIGHT * last.em)


def _glyphs(letter: _Letter, rules: list[_Rule]) -> list[Glyph]:
    centre = (letter.left + letter.right) / 2
    drops = [(rule.y - letter.baseline) / letter.em for rule in rules if rule.left <= centre <= rule.right]
    underline, strike = any(-0.05 < drop < 0.3 for drop in drops), any(-0.5 < drop < -0.12 for drop in drops)
    middle = letter.baseline - 0.26 * letter.em
    return [
        Glyph(char, letter.left, letter.right, middle, underline=underline, strike=strike, bold=letter.bold)
        for char in letter.text
    ]
