"""Reads the text layer of a typeset PDF page, and the rules drawn under or through it."""

import logging
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

import pdfplumber
from pdfplumber.page import Page as PdfPage
from pdfplumber.pdf import PDF

from ingest.files.pdf_letters import UNKNOWN, Char, Letter, Rect, View, letters_of, quarters_of, without_watermarks
from ingest.files.pdf_notes import Notes, notes_on
from ingest.files.symbols import family_of
from ingest.files.text_ink import TextInk, text_ink
from ingest.layout.columns import arrange
from ingest.layout.glyphs import Glyph, Phrase
from ingest.options import ReadOptions
from ingest.pages import Line, MarkKind, Origin, Page

# pdfminer warns of every small fault in a font, which no archivist can act on.
logging.getLogger("pdfminer").setLevel(logging.ERROR)
_CAPITAL_HEIGHT = 0.66
_LONGEST_SIGN = 3
_LARGEST_NOTE, _TALLEST_MARK = 11, 40  # points


@dataclass(frozen=True, slots=True)
class _Rule:
    left: float
    right: float
    y: float


def read_typeset(path: Path, numbers: Iterable[int], options: ReadOptions) -> Iterator[Page]:
    """The pages that pdfplumber can read. It gives up on faults that a viewer puts up with, and OCR can take those."""
    with suppress(Exception), _open(path, list(numbers), options) as pdf:
        for page in pdf.pages:
            with suppress(Exception), closing(page):
                seen = _seen(page, text_ink(path, page.page_number, options))
                is_covered = len(seen) < len(page.chars)
                yield Page(
                    page.page_number, Origin.TYPESET, _read(page, without_watermarks(seen)), has_covered_text=is_covered
                )


def _open(path: Path, numbers: list[int], options: ReadOptions) -> PDF:
    try:
        return pdfplumber.open(path, pages=numbers)
    except Exception:
        # One password is given for a whole batch, so it is tried only on files that need one.
        if not options.password:
            raise
        return pdfplumber.open(path, pages=numbers, password=options.password)


def _seen(page: PdfPage, ink: TextInk) -> list[Char]:
    """The characters that a viewer shows, and the spaces."""
    left, top, right, bottom = _shown(page)

    def place(x: float, y: float) -> tuple[float, float]:
        return (x - left) / (right - left), (y - top) / (bottom - top)

    def is_seen(char: Char) -> bool:
        origin = place(char["matrix"][4] + page.mediabox[0], char["bottom"] + char["y0"] - char["matrix"][5])
        corners = place(char["x0"], char["top"]), place(char["x1"], char["bottom"])
        return ink.shows(char["text"], origin, *corners)

    unseen: set[int] = set()
    for is_shown, same in groupby((char for char in page.chars if char["text"].strip()), is_seen):
        run = list(same)
        # A lone sign that draws nothing is in a font that this computer lacks, and hides no word.
        is_a_sign = len(run) <= _LONGEST_SIGN and not any(c["text"].isascii() and c["text"].isalnum() for c in run)
        if not (is_shown or is_a_sign or all(family_of(str(char["fontname"])) for char in run)):
            unseen.update(map(id, run))
    return [char for char in page.chars if id(char) not in unseen]


def _read(page: PdfPage, chars: list[Char]) -> tuple[Line, ...]:
    lines: list[Line] = []
    notes = notes_on(page.page_obj)
    for quarters, _ in Counter(map(quarters_of, chars)).most_common():
        view = View(_shown(page), quarters)
        letters = letters_of([char for char in chars if quarters_of(char) == quarters], view)
        rows = _rows(letter for letter in letters if letter.text.strip("_ "))
        rules = [*_drawn_rules(page, view), *_typed_rules(letters), *_noted_rules(notes, view, rows)]
        phrases = [phrase for row in rows for phrase in _phrases(row, rules)]
        block = arrange([*phrases, *(() if lines else _noted_phrases(notes, view))], view.locate)
        lines += [Line(""), *block] if lines and block else block
    return tuple(lines)


def _shown(page: PdfPage) -> Rect:
    """The crop box, which pdfplumber misplaces on a turned page."""
    media, crop = page.page_obj.mediabox, page.page_obj.cropbox
    margins = [crop[0] - media[0], media[3] - crop[3], media[2] - crop[2], crop[1] - media[1]]
    left, top, right, bottom = (max(0, margins[(side - page.rotation // 90) % 4]) for side in range(4))
    x0, y0, x1, y1 = page.mediabox
    return x0 + left, y0 + top, x1 - right, y1 - bottom


def _rows(letters: Iterable[Letter]) -> list[list[Letter]]:
    rows: list[list[Letter]] = []
    for letter in sorted(letters, key=lambda letter: letter.baseline):
        if not rows or letter.baseline - rows[-1][0].baseline > 0.25 * letter.em:
            rows.append([])
        rows[-1].append(letter)
    return rows


def _typed_rules(letters: list[Letter]) -> Iterator[_Rule]:
    return (_Rule(one.left, one.right, one.baseline + 0.1 * one.em) for one in letters if one.text == "_")


def _noted_rules(notes: Notes, view: View, rows: list[list[Letter]]) -> Iterator[_Rule]:
    """A reader's annotations, each as a rule on the row that is nearest to the middle of its box."""
    for kind, box in notes.marks:
        left, top, right, bottom = view.find(box)
        crossed = [row[0] for row in rows if any(left < one.right and one.left < right for one in row)]
        offsets = {abs(one.baseline - 0.3 * one.em - (top + bottom) / 2): one for one in crossed}
        if offsets and bottom - top < _TALLEST_MARK and min(offsets) < 0.8 * (row := offsets[min(offsets)]).em:
            yield _Rule(left, right, row.baseline + (0.1 if kind is MarkKind.UNDERLINE else -0.3) * row.em)


def _noted_phrases(notes: Notes, view: View) -> Iterator[Phrase]:
    """The lines of typed notes and filled fields, laid out evenly in their boxes."""
    for text, box in notes.texts:
        left, top, right, bottom = view.find(box)
        is_one_line = bottom - top < 2.2 * _LARGEST_NOTE
        longest = len(text) if is_one_line else max(20, int((right - left) / (0.45 * _LARGEST_NOTE)))
        rows = [row for line in text.splitlines() for row in textwrap.wrap(line, longest)]
        step = bottom - top if is_one_line and len(rows) == 1 else min(1.2 * _LARGEST_NOTE, (bottom - top) / len(rows))
        em = min(step / 1.2, _LARGEST_NOTE)
        for down, row in enumerate(rows):
            width, middle = min(0.5 * em, (right - left) / len(row)), top + (down + 0.5) * step
            glyphs = (Glyph(char, left + at * width, left + (at + 1) * width, middle) for at, char in enumerate(row))
            yield Phrase(tuple(glyphs), _CAPITAL_HEIGHT * em)


def _drawn_rules(page: PdfPage, view: View) -> Iterator[_Rule]:
    """Thin level lines, other than the borders of tables."""
    shapes = [view.rect(shape) for shape in page.lines + page.rects + page.curves]
    uprights = [shape for shape in shapes if shape[2] - shape[0] < 2.5 and shape[3] - shape[1] > 6]
    for left, top, right, bottom in shapes:
        if bottom - top < 2.5 and right - left > 2:
            sides = (u for u in uprights if u[1] - 2 < top < u[3] + 2)
            if not any(min(abs(side[0] - left), abs(side[0] - right)) < 2 for side in sides):
                yield _Rule(left, right, (top + bottom) / 2)


def _phrases(row: list[Letter], rules: list[_Rule]) -> Iterator[Phrase]:
    row.sort(key=lambda letter: letter.left)
    rules = [rule for rule in rules if _may_mark(rule, row)]
    last = row[0]
    glyphs = list(_glyphs(last, rules))
    for letter in row[1:]:
        gap = (letter.left - last.right) / letter.em
        shift = max(0.3 * (last.right - last.left), 0.13 * last.em)
        if letter.text == last.text != UNKNOWN and letter.left - last.left < shift:  # Printed twice, to look bold.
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


def _may_mark(rule: _Rule, row: list[Letter]) -> bool:
    """Whether a rule is near the row. One that runs far past the text divides the page, and marks nothing."""
    em = row[0].em
    is_level = abs(rule.y - row[0].baseline) < 2 * em
    return is_level and row[0].left - 3 * em < rule.left and rule.right < row[-1].right + 3 * em


def _phrase(glyphs: list[Glyph], last: Letter) -> Phrase:
    return Phrase(tuple(glyphs), _CAPITAL_HEIGHT * last.em)


def _glyphs(letter: Letter, rules: list[_Rule]) -> list[Glyph]:
    centre = (letter.left + letter.right) / 2
    drops = [(rule.y - letter.baseline) / letter.em for rule in rules if rule.left <= centre <= rule.right]
    underline, strike = any(-0.05 < drop < 0.3 for drop in drops), any(-0.5 < drop < -0.12 for drop in drops)
    middle = letter.baseline - 0.26 * letter.em
    return [
        Glyph(char, letter.left, letter.right, middle, underline=underline, strike=strike, bold=letter.bold)
        for char in letter.text
    ]
