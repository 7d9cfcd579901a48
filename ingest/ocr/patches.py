"""Reads the parts of a typeset page that its text layer does not give: pasted pictures, and lines in unmapped fonts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import groupby
from statistics import fmean

from PIL import Image, ImageDraw, ImageOps

from ingest.files.pdf_letters import is_unmapped
from ingest.ocr.scans import read_image
from ingest.ocr.tesseract import Tesseract
from ingest.pages import Box, Line, Origin, Page

_BORDER = 30  # pixels
_MOST_PATCHES = 20
_RUN_OF_WORDS = re.compile(r"\S+(?: \S+){2,}")
# So that a word from OCR can always be told from a typeset one.
_SUREST = 0.998


def with_patches(page: Page, pictures: Sequence[Box], image: Image.Image, tesseract: Tesseract) -> Page:
    """The page with what OCR reads in its unmapped lines, and in those of its pictures that are mostly print."""
    lines: list[Line] = []
    for unmapped, run in groupby(page.lines, is_unmapped):
        same = list(run)
        read = _read(image, _around(same), tesseract) if unmapped else []
        lines += read or same
    typed = [word.box for line in lines for word in line.words]
    for box in typed:
        ImageDraw.Draw(image).rectangle(_pixels(box, image), "white")
    for picture in sorted(pictures, key=lambda box: (box.top, box.left))[:_MOST_PATCHES]:
        if _is_print(read := _read(image, picture, tesseract)):
            at = _place_for(picture, lines)
            lines[at:at] = [*[Line("")] * (at > 0), *read, *[Line("")] * (at < len(lines))]
    if tuple(lines) == page.lines:
        return page
    return replace(page, origin=Origin.OCR, lines=tuple(lines), is_partly_typeset=True)


def _around(lines: Sequence[Line]) -> Box:
    """The box of some lines, with room for letters whose widths the file may have wrong."""
    boxes = [box for line in lines if (box := line.box)]
    box, height = reduce(Box.union, boxes), min(box.bottom - box.top for box in boxes)
    return Box.clipped(box.left - height / 2, box.top - height / 10, box.right + height / 2, box.bottom + height / 10)


def _pixels(box: Box, image: Image.Image) -> tuple[int, int, int, int]:
    width, height = image.size
    return round(box.left * width), round(box.top * height), round(box.right * width), round(box.bottom * height)


def _read(image: Image.Image, box: Box, tesseract: Tesseract) -> list[Line]:
    left, top, _, _ = edges = _pixels(box, image)
    crop = ImageOps.expand(image.crop(edges), _BORDER, "white")

    def on_page(inner: Box) -> Box:
        xs = [(left - _BORDER + x * crop.width) / image.width for x in (inner.left, inner.right)]
        ys = [(top - _BORDER + y * crop.height) / image.height for y in (inner.top, inner.bottom)]
        return Box.clipped(xs[0], ys[0], xs[1], ys[1])

    return [
        replace(
            line,
            words=tuple(
                replace(word, box=on_page(word.box), confidence=min(word.confidence, _SUREST)) for word in line.words
            ),
        )
        for line in read_image(crop, tesseract)
    ]


def _is_print(lines: Sequence[Line]) -> bool:
    """Whether a picture holds legible sentences or orders, as against a map's names or a photograph's grain."""
    in_runs = list(_confidences_in_runs(lines))
    return 2 * len(in_runs) > sum(len(line.words) for line in lines) and fmean(in_runs) > 0.6


def _confidences_in_runs(lines: Sequence[Line]) -> Iterator[float]:
    for line in lines:
        for run in _RUN_OF_WORDS.finditer(line.text):
            yield from (word.confidence for word in line.words if run.start() <= word.start < run.end())


def _place_for(picture: Box, lines: Sequence[Line]) -> int:
    """How many lines come before a picture: all down to the last that is above it in its own column."""
    boxes = {at: box for at, line in enumerate(lines, 1) if (box := line.box)}
    above = [at for at, box in boxes.items() if box.top < picture.top]
    in_column = [at for at in above if boxes[at].left < picture.right and boxes[at].right > picture.left]
    return max(in_column or above, default=0)
