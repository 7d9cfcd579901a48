"""Opens PDFs, tells scanned pages from typeset ones, and renders them."""

import ctypes
import math
import threading
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import reduce
from itertools import islice
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from ingest.errors import UnreadableFile
from ingest.files.pdf_streams import Size, mask_sizes
from ingest.options import Limits, ReadOptions
from ingest.pages import Box

_PRINT_SCALE = 300 / 72
_STAMP_CHARACTERS = 300
_PAGES_AN_OPENING = 10
_MOST_PICTURES = 1000
_GRID = 100_000
# PDFium must not be entered from two threads at once.
_LOCK = threading.RLock()


@contextmanager
def open_pdf(path: Path, options: ReadOptions) -> Iterator[pdfium.PdfDocument]:
    with _LOCK, path.open("rb") as file:
        try:
            try:
                document = pdfium.PdfDocument(file)
            except pdfium.PdfiumError:
                if not options.password:
                    raise
                document = pdfium.PdfDocument(file, options.password)
        except pdfium.PdfiumError as error:
            raise UnreadableFile(_refusal(error, options)) from error
        with closing(document):
            yield document


def _refusal(error: pdfium.PdfiumError, options: ReadOptions) -> str:
    if error.err_code == raw.FPDF_ERR_PASSWORD:
        if options.password:
            return "the PDF is locked, and the password given with --password is wrong"
        return "the PDF is locked; give its password with --password"
    if error.err_code == raw.FPDF_ERR_SECURITY:
        return "the PDF is locked by a rights-management scheme"
    return "the PDF is truncated or damaged, or has no pages"


def scanned_pages(path: Path, numbers: Sequence[int], options: ReadOptions) -> tuple[int, ...]:
    """Those of the pages that need OCR. Refuses a page with too many pixels."""
    scanned = []
    # PDFium keeps every image that it has met until the document is closed.
    for start in range(0, len(numbers), _PAGES_AN_OPENING):
        with open_pdf(path, options) as document:
            for number in numbers[start : start + _PAGES_AN_OPENING]:
                try:
                    with closing(document[number - 1]) as page:
                        if _is_scanned(page):
                            _check_pictures(page, options.limits)
                            scanned.append(number)
                except pdfium.PdfiumError:
                    scanned.append(number)  # Reading it will record the failure.
    return tuple(scanned)


def _is_scanned(page: pdfium.PdfPage) -> bool:
    """Whether the page's words are in a picture, or its text layer is hidden or unreadable."""
    objects = list(page.get_objects())
    with closing(page.get_textpage()) as layer:
        text = "".join(layer.get_text_range().split())
        if not text:
            return any(item.type != raw.FPDF_PAGEOBJ_TEXT for item in objects)
        if _is_garbled(text, layer):
            return True
    area = math.prod(page.get_size())
    shares = {index: _area(item) / area for index, item in enumerate(objects) if item.type == raw.FPDF_PAGEOBJ_IMAGE}
    covered = sum(shares.values())
    if len(text) < _STAMP_CHARACTERS:
        return covered > 0.25 or sum(item.type == raw.FPDF_PAGEOBJ_PATH for item in objects) > _STAMP_CHARACTERS
    has_old_ocr = covered > 0.25 and _text_is_hidden(objects, shares)
    is_stamped_scan = covered > 0.8 and len(text) < 2 * _STAMP_CHARACTERS
    return has_old_ocr or is_stamped_scan


def bounds_of(item: pdfium.PdfObject) -> tuple[float, float, float, float]:
    """An object's left, bottom, right and top on the page."""
    bounds: tuple[float, float, float, float] = item.get_bounds()
    return _placement(item.container).on_rect(*bounds) if item.container else bounds


def _text_is_hidden(objects: list[pdfium.PdfObject], shares: dict[int, float]) -> bool:
    """Whether most of the text is invisible or lies beneath a scan. `shares` has each image's share of the page."""
    scan = max((index for index, share in shares.items() if share > 0.5), default=-1)
    hidden = [
        index < scan or raw.FPDFTextObj_GetTextRenderMode(item) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
        for index, item in enumerate(objects)
        if item.type == raw.FPDF_PAGEOBJ_TEXT
    ]
    return sum(hidden) * 2 > len(hidden)


def _is_garbled(text: str, layer: pdfium.PdfTextPage) -> bool:
    sample = range(0, layer.count_chars(), 5)
    unmapped = sum(raw.FPDFText_HasUnicodeMapError(layer, index) == 1 for index in sample)
    odd = sum(unicodedata.category(char)[0] == "C" or char == "\ufffd" for char in text) + 7 * text.count("(cid:")
    return unmapped > 0.2 * len(sample) or odd > 0.2 * len(text)


def _placement(item: pdfium.PdfObject) -> pdfium.PdfMatrix:
    """The matrix that puts an object on the page, through any forms that hold it."""
    matrix = item.get_matrix()
    while item := item.container:
        matrix = matrix.multiply(item.get_matrix())
    return matrix


def _area(picture: pdfium.PdfObject) -> float:
    matrix = _placement(picture)
    return float(abs(matrix.a * matrix.d - matrix.b * matrix.c))


def _resolution(picture: pdfium.PdfObject, masks: dict[Size, Size]) -> float:
    """The pixels to a point of a picture or of its mask, whichever is finer."""
    size = picture.get_px_size()
    return math.sqrt(max(math.prod(size), math.prod(masks.get(size, size))) / _area(picture))


def pasted_pictures(path: Path, number: int, options: ReadOptions) -> list[Box]:
    """Where a page has pictures that are large enough to hold print. Those that touch count as one."""
    with open_pdf(path, options) as document, closing(document[number - 1]) as page:
        width, height = page.get_size()
        boxes: list[Box] = []
        for picture in islice(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]), _MOST_PICTURES):
            left, bottom, right, top = bounds_of(picture)
            (x0, x1), (y0, y1) = map(sorted, zip(place_on(page, left, top), place_on(page, right, bottom), strict=True))
            box = Box.clipped(x0, y0, x1, y1)
            touched = [other for other in boxes if other.overlaps(box, margin=0.002)]
            boxes = [*(other for other in boxes if other not in touched), reduce(Box.union, touched, box)]
    sides = [sorted(((box.right - box.left) * width, (box.bottom - box.top) * height)) for box in boxes]
    return [box for box, (short, long) in zip(boxes, sides, strict=True) if short > 14 and long > 100]


def place_on(page: pdfium.PdfPage, x: float, y: float) -> tuple[float, float]:
    """A point of the page's own, in fractions of the page as it is shown."""
    across, down = ctypes.c_int(), ctypes.c_int()
    raw.FPDF_PageToDevice(page, 0, 0, _GRID, _GRID, 0, x, y, across, down)
    return across.value / _GRID, down.value / _GRID


def _check_pictures(page: pdfium.PdfPage, limits: Limits) -> None:
    for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        limits.check_pixels(*picture.get_px_size())


def render(path: Path, number: int, options: ReadOptions, most_pixels: float) -> Image.Image:
    """The page at the resolution of its scan, whatever size the PDF claims for it, or else at 300 dpi."""
    with open_pdf(path, options) as document:
        if number > len(document):
            raise UnreadableFile(f"there is no page {number}")
        with closing(document[number - 1]) as page:
            _check_pictures(page, options.limits)
            area = math.prod(page.get_size())
            masks = mask_sizes(path, number, options)
            for size in masks.values():
                options.limits.check_pixels(*size)
            pictures = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
            scans = [picture for picture in pictures if _area(picture) > area / 4]
            # A layered scan may keep its print in several patches, over a coarse picture of the paper.
            layers = [picture for picture in pictures if scans and _area(picture) > area / 20]
            scale = max((_resolution(layer, masks) for layer in layers), default=0)
            # A coarse picture may be only the backdrop to finer print.
            if not scans or (raw.FPDFPage_CountObjects(page) > 1 and area * scale**2 < 2e6):
                scale = max(scale, _PRINT_SCALE)
            # Just under the scan's own scale, or rounding up adds a pixel and blurs every row.
            scale = min(scale, math.sqrt(most_pixels / area)) * (1 - 1e-5)
            with closing(page.render(scale=scale)) as bitmap:
                image: Image.Image = bitmap.to_pil()
                return image
