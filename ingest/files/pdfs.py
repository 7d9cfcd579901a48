"""Opens PDFs, tells scanned pages from typeset ones, and renders them."""

import math
import threading
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from ingest.errors import UnreadableFile
from ingest.options import Limits, ReadOptions

_PRINT_SCALE = 300 / 72
_STAMP_CHARACTERS = 300
_PAGES_AN_OPENING = 10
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
            scans = [picture for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]) if _area(picture) > area / 4]
            scale = max((math.sqrt(math.prod(scan.get_px_size()) / _area(scan)) for scan in scans), default=0)
            # A coarse picture may be only the backdrop to finer print.
            if not scans or (raw.FPDFPage_CountObjects(page) > 1 and area * scale**2 < 2e6):
                scale = max(scale, _PRINT_SCALE)
            # Just under the scan's own scale, or rounding up adds a pixel and blurs every row.
            scale = min(scale, math.sqrt(most_pixels / area)) * (1 - 1e-5)
            with closing(page.render(scale=scale)) as bitmap:
                image: Image.Image = bitmap.to_pil()
                return image
