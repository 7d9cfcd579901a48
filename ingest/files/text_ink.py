"""Finds where a PDF page's text can be seen, by drawing the page with its text and without.

That one test leaves out text that is cropped, clipped, invisible, painted over, or the colour of its background.
"""

import math
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from pypdfium2 import raw

from ingest.files.pdfs import open_pdf
from ingest.options import ReadOptions

_SCALE, _MOST_PIXELS = 2, 6e6
_FAINTEST = 12  # of 255
# A letter is judged by the middle of its box, where its neighbours' ink does not reach.
_INSET = 0.22


@dataclass(frozen=True, slots=True)
class TextInk:
    """For each pixel of the page as it is shown, whether text changes it."""

    pixels: NDArray[np.bool_]

    def shows(self, left: float, top: float, right: float, bottom: float, *, is_letter: bool) -> bool:
        """Whether a character can be seen. Its box is in fractions of the page."""
        height, width = self.pixels.shape
        inset = _INSET if is_letter else 0
        return bool(self.pixels[_span(top, bottom, height, inset), _span(left, right, width, inset)].any())


def _span(start: float, end: float, size: int, inset: float) -> slice:
    margin = (end - start) * inset
    return slice(max(0, math.floor((start + margin) * size)), max(0, math.floor((end - margin) * size) + 1))


def text_ink(path: Path, number: int, options: ReadOptions) -> TextInk:
    with open_pdf(path, options) as document, closing(document[number - 1]) as page:
        with_text = _drawn(page)
        for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):  # Only in memory: the file is never saved.
            raw.FPDFTextObj_SetTextRenderMode(text, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
        difference = np.abs(with_text - _drawn(page))
    return TextInk(np.asarray(np.maximum.reduce([difference[..., colour] for colour in range(3)]) > _FAINTEST))


def _drawn(page: pdfium.PdfPage) -> NDArray[np.int16]:
    scale = min(_SCALE, math.sqrt(_MOST_PIXELS / math.prod(page.get_size())))
    with closing(page.render(scale=scale)) as bitmap:
        return np.array(bitmap.to_numpy(), dtype=np.int16)
