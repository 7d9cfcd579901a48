"""Finds where a PDF page's text can be seen, by drawing the page with its text and without.

That one test leaves out text that is cropped, clipped, invisible, painted over, or the colour of its background.
"""

import ctypes
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from pypdfium2 import raw

from ingest.files.pdfs import bounds_of, open_pdf, place_on
from ingest.options import ReadOptions

_SCALE, _MOST_PIXELS = 2, 6e6
_THICKEST_RULE = 4  # points
_FAINTEST, _PALE = 12, 200  # of 255
# A letter is judged by the middle of its box, where its neighbours' ink does not reach.
_INSET = 0.22
# Two libraries may put one place this far apart, in fractions of the page.
_NEAR = 0.0006

Point = tuple[float, float]


class _Layer(Enum):
    """Text that may be unseen is drawn apart, so that other text in the same place cannot pass for it."""

    PLAIN = auto()
    PALE = auto()
    BENEATH = auto()


@dataclass(frozen=True, slots=True)
class TextInk:
    """`pixels` says where each layer changes the page. `origins` has where the characters of the unusual layers start.

    Places are in fractions of the page as it is shown.
    """

    pixels: Mapping[_Layer, NDArray[np.bool_]]
    origins: Mapping[tuple[str, int], list[tuple[Point, _Layer]]]

    def shows(self, char: str, origin: Point, corner: Point, opposite: Point) -> bool:
        """Whether a character can be seen, given where it starts and two corners of its box."""
        pixels = self.pixels[self._layer(char, origin)]
        inset = _INSET if char.isalnum() else 0
        across, down = (_span(corner[axis], opposite[axis], pixels.shape[1 - axis], inset) for axis in (0, 1))
        return bool(pixels[down, across].any())

    def _layer(self, char: str, origin: Point) -> _Layer:
        near = (each for step in (-1, 0, 1) for each in self.origins.get((char[0], _band(origin) + step), ()))
        return next((layer for place, layer in near if math.dist(place, origin) < _NEAR), _Layer.PLAIN)


def text_ink(path: Path, number: int, options: ReadOptions) -> TextInk:
    """Where the page's text shows. The page is changed only in memory."""
    with open_pdf(path, options) as document, closing(document[number - 1]) as page:
        layers = _layers(list(page.get_objects()))
        origins = defaultdict(list)
        for char, origin, layer in _unusual_characters(page, layers):
            origins[char, _band(origin)].append((origin, layer))
        modes = {text: raw.FPDFTextObj_GetTextRenderMode(text) for text in layers}

        def drawn(shown: _Layer | None) -> NDArray[np.int16]:
            for text, layer in layers.items():
                raw.FPDFTextObj_SetTextRenderMode(
                    text, modes[text] if layer is shown else raw.FPDF_TEXTRENDERMODE_INVISIBLE
                )
            scale = min(_SCALE, math.sqrt(_MOST_PIXELS / math.prod(page.get_size())))
            with closing(page.render(scale=scale, grayscale=True)) as bitmap:
                return np.array(bitmap.to_numpy(), dtype=np.int16).reshape(bitmap.height, bitmap.width)

        bare = drawn(None)
        pixels = {layer: np.abs(drawn(layer) - bare) > _FAINTEST for layer in {_Layer.PLAIN, *layers.values()}}
    return TextInk(pixels, origins)


def scan_hides_text(path: Path, number: int, options: ReadOptions) -> bool:
    """Whether a scanned page has a box painted over its picture, or words of an older OCR outside its crop box."""
    with open_pdf(path, options) as document, closing(document[number - 1]) as page:
        objects, (left, bottom, right, top) = list(page.get_objects()), page.get_bbox()
        pictures = [at for at, item in enumerate(objects) if item.type == raw.FPDF_PAGEOBJ_IMAGE]
        above = objects[pictures[0] :] if pictures else []
        boxes = [bounds_of(item) for item in above if item.type == raw.FPDF_PAGEOBJ_PATH and _is_patch(item)]
        words = [bounds_of(item) for item in objects if item.type == raw.FPDF_PAGEOBJ_TEXT]
        return (
            any(min(x1 - x0, y1 - y0) > _THICKEST_RULE for x0, y0, x1, y1 in boxes)
            or any(x1 < left or x0 > right or y1 < bottom or y0 > top for x0, y0, x1, y1 in words)
            or not {raw.FPDF_ANNOT_SQUARE, raw.FPDF_ANNOT_REDACT}.isdisjoint(_annotation_kinds(page))
        )


def _annotation_kinds(page: pdfium.PdfPage) -> Iterator[int]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        raw.FPDFPage_CloseAnnot(annotation)
        yield kind


def _band(origin: Point) -> int:
    return int(origin[1] / _NEAR)


def _span(start: float, end: float, size: int, inset: float) -> slice:
    margin = (end - start) * inset
    return slice(max(0, math.floor((start + margin) * size)), max(0, math.floor((end - margin) * size) + 1))


def _layers(objects: Sequence[pdfium.PdfObject]) -> dict[pdfium.PdfObject, _Layer]:
    """The layer of each text object, by whether it is pale, or is invisible or has a patch painted over it."""
    patches = np.array([(at, *bounds_of(item)) for at, item in enumerate(objects) if _is_patch(item)]).reshape(-1, 5)
    places, lefts, bottoms, rights, tops = patches.T
    layers = {}
    for at, item in enumerate(objects):
        if item.type == raw.FPDF_PAGEOBJ_TEXT:
            left, bottom, right, top = bounds_of(item)
            middle = (bottom + top) / 2
            over = (places > at) & (lefts < right) & (rights > left) & (bottoms < middle) & (tops > middle)
            if over.any() or raw.FPDFTextObj_GetTextRenderMode(item) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
                layers[item] = _Layer.BENEATH
            else:
                layers[item] = _Layer.PALE if _is_pale(item) else _Layer.PLAIN
    return layers


def _is_patch(item: pdfium.PdfObject) -> bool:
    """Whether an object is a picture or a filled shape."""
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    if item.type == raw.FPDF_PAGEOBJ_PATH:
        raw.FPDFPath_GetDrawMode(item, fill, stroke)
    return bool(fill.value or item.type == raw.FPDF_PAGEOBJ_IMAGE)


def _is_pale(text: pdfium.PdfObject) -> bool:
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    raw.FPDFPageObj_GetFillColor(text, red, green, blue, alpha)
    return min(red.value, green.value, blue.value) > _PALE or alpha.value < 255 - _PALE


def _unusual_characters(
    page: pdfium.PdfPage, layers: Mapping[pdfium.PdfObject, _Layer]
) -> Iterator[tuple[str, Point, _Layer]]:
    """Each character that is not in the plain layer, with where it starts."""
    unusual = {
        ctypes.addressof(text.raw.contents): layer for text, layer in layers.items() if layer is not _Layer.PLAIN
    }
    if not unusual:
        return
    x, y = ctypes.c_double(), ctypes.c_double()
    with closing(page.get_textpage()) as text:
        for index in range(text.count_chars()):
            owner = raw.FPDFText_GetTextObject(text, index)
            if owner and (layer := unusual.get(ctypes.addressof(owner.contents))):
                raw.FPDFText_GetCharOrigin(text, index, x, y)
                yield chr(raw.FPDFText_GetUnicode(text, index)), place_on(page, x.value, y.value), layer
