"""Turns the characters that a PDF page draws into the letters that a reader sees."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from statistics import median
from typing import Any

from ingest.files.styled import tidy
from ingest.files.symbols import as_symbol, family_of
from ingest.pages import Box, Line

Char = dict[str, Any]
Rect = tuple[float, float, float, float]
UNKNOWN = "\ufffd"
_ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_SLANTED = 10  # degrees
_WATERMARK_SIZE = 2  # times the body's


@dataclass(frozen=True, slots=True)
class Letter:
    text: str
    left: float
    right: float
    baseline: float
    em: float
    bold: bool


@dataclass(frozen=True, slots=True)
class View:
    """Turns the page by quarters until its text is upright, and back."""

    page: Rect
    quarters: int

    def upright(self, x: float, y: float) -> tuple[float, float]:
        return [(x, y), (-y, x), (-x, -y), (y, -x)][self.quarters]

    def rect(self, item: Char) -> Rect:
        (x0, y0), (x1, y1) = self.upright(item["x0"], item["top"]), self.upright(item["x1"], item["bottom"])
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)

    def locate(self, left: float, top: float, right: float, bottom: float) -> Box:
        back = replace(self, quarters=-self.quarters % 4)
        x0, y0, x1, y1 = back.rect({"x0": left, "top": top, "x1": right, "bottom": bottom})
        x, y, width, height = self.page[0], self.page[1], self.page[2] - self.page[0], self.page[3] - self.page[1]
        return Box.clipped((x0 - x) / width, (y0 - y) / height, (x1 - x) / width, (y1 - y) / height)

    def find(self, box: Box) -> Rect:
        """Where a box on the page lies when the page is upright."""
        x, y, width, height = self.page[0], self.page[1], self.page[2] - self.page[0], self.page[3] - self.page[1]
        edges = x + box.left * width, y + box.top * height, x + box.right * width, y + box.bottom * height
        return self.rect(dict(zip(("x0", "top", "x1", "bottom"), edges, strict=True)))


def is_unmapped(line: Line) -> bool:
    """Whether a line has a word or more of characters that stand for no letter, and not just a bullet."""
    return UNKNOWN * 3 in line.text


def _degrees(char: Char) -> float:
    return math.degrees(math.atan2(char["matrix"][1], char["matrix"][0]))


def quarters_of(char: Char) -> int:
    return round(_degrees(char) / 90) % 4


def _extent(char: Char) -> float:
    return float(max(char["width"], char["height"]))


def without_watermarks(chars: Sequence[Char]) -> list[Char]:
    """The characters, less words that are large or slanted and lie across the text, or are both."""
    if not (level := [char for char in chars if not _is_slanted(char)]):
        return list(chars)
    body = median(map(_extent, level))

    def style(char: Char) -> tuple[bool, bool]:
        return _is_slanted(char), _extent(char) >= _WATERMARK_SIZE * body

    plain = [char for char in chars if not any(style(char)) and char["text"].strip()]
    kept: list[Char] = []
    for oddities, same in groupby(chars, style):
        run = list(same)
        is_watermark = len(run) > 2 and (all(oddities) or (any(oddities) and _lies_across(run, plain)))
        kept += [] if is_watermark else run
    return kept


def _is_slanted(char: Char) -> bool:
    return abs((_degrees(char) + 45) % 90 - 45) > _SLANTED


def _lies_across(run: Sequence[Char], others: Sequence[Char]) -> bool:
    """Whether half of the run's letters have another's middle well within them."""
    letters = [char for char in run if char["text"].strip()][:30]

    def covers(char: Char, other: Char) -> bool:
        across, down = (abs(char[a] + char[b] - other[a] - other[b]) for a, b in (("x0", "x1"), ("top", "bottom")))
        return bool(across < char["width"] and down < 0.6 * char["height"])

    return 2 * sum(any(covers(char, other) for other in others) for char in letters) >= len(letters)


def letters_of(chars: Sequence[Char], view: View) -> list[Letter]:
    """The letters, each with its accent. All those of a font that has no way back to letters are UNKNOWN."""
    texts = [_text(char) for char in chars]
    counts = Counter((char["fontname"], text == UNKNOWN) for char, text in zip(chars, texts, strict=True))
    broken = {font for font, _ in counts if counts[font, True] > 2 + 0.5 * counts[font, False]}
    letters = [
        _letter(char, UNKNOWN if text and char["fontname"] in broken else text, view)
        for char, text in zip(chars, texts, strict=True)
    ]
    return list(_accented(letters))


def _text(char: Char) -> str:
    text: str = char["text"]
    if family := family_of(str(char["fontname"])):
        return as_symbol(family, text).strip()
    if text in _ACCENTS or not text.strip():
        return text.strip()
    shown = " ".join(tidy(text).split())
    is_unmapped = text.startswith("(cid:") or unicodedata.category((shown or text)[0]) in ("Co", "Cc")
    return UNKNOWN if is_unmapped else shown


def _letter(char: Char, text: str, view: View) -> Letter:
    left, top, right, bottom = view.rect(char)
    _, baseline = view.upright(char["matrix"][4], char["bottom"] + char["y0"] - char["matrix"][5])
    if not top <= baseline <= bottom:
        baseline = bottom - 0.2 * (bottom - top)
    return Letter(text, left, right, baseline, max(bottom - top, 1), "bold" in str(char["fontname"]).lower())


def _accented(letters: list[Letter]) -> Iterator[Letter]:
    """Joins each accent that is drawn by itself, as TeX draws them, to the letter over or under which it stands."""
    accents = {at: mark for at, letter in enumerate(letters) if (mark := _combining(letter.text))}
    bases = [at for at, letter in enumerate(letters) if letter.text.isalpha() and at not in accents] if accents else []
    joined = set()
    for at, mark in accents.items():
        if (base := next((base for base in bases if _bears(letters[base], letters[at])), None)) is not None:
            text = unicodedata.normalize("NFC", letters[base].text.replace("ı", "i") + mark)
            letters[base] = replace(letters[base], text=text)
            joined.add(at)
    return (letter for at, letter in enumerate(letters) if at not in joined)


def _combining(text: str) -> str | None:
    return text if len(text) == 1 and unicodedata.combining(text) else _ACCENTS.get(text)


def _bears(letter: Letter, accent: Letter) -> bool:
    # An accent with no width of its own hangs back over the letter before it.
    middle = (accent.left + accent.right) / 2 - (0.1 * accent.em if accent.right - accent.left < 0.01 else 0)
    return letter.left < middle < letter.right and abs(letter.baseline - accent.baseline) < 0.45 * letter.em
