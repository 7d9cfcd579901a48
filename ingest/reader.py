"""The way in: what a file holds, and its pages. Each format's libraries load only when a file needs them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ingest.encodings import decode
from ingest.errors import MissingProgram, UnreadableFile, as_unreadable
from ingest.files.converters import djvu_sizes
from ingest.files.documents import WITH_PICTURES, open_document
from ingest.files.rendering import render_page
from ingest.files.styled import Typed
from ingest.formats import Format, identify
from ingest.markup import read_text
from ingest.options import Limits, ReadOptions
from ingest.pages import Origin, Page

_WORD = re.compile(r"\w{3}")
_ONLY_INK = "it has ink, but no print that could be read: a picture, handwriting or a very poor copy"
_NO_WORDS = "the file has no words in it, and any picture there is too small or of a kind that is not read"


@dataclass(frozen=True, slots=True)
class Survey:
    """`scanned` has the numbers of the pages that need OCR."""

    format: Format
    pages: int
    scanned: tuple[int, ...]


def survey(path: Path, options: ReadOptions, name: str | None = None) -> Survey:
    """A quick look at a file, without OCR. `name` is its name as ingested. Raises UnreadableFile."""
    with as_unreadable():
        limits = options.limits
        limits.check_size(path.stat().st_size)
        format_ = identify(path, name)
        if format_ is Format.PDF:
            return _survey_pdf(path, options)
        if format_ in (Format.IMAGE, Format.DJVU):
            written, scans = 0, _count_images(path, format_, limits)
        else:
            typed = _typed(path, format_, limits)
            written, scans = len(typed.pages), len(typed.scans)
        limits.check_pages(count := written + scans)
        return Survey(format_, count, tuple(range(written + 1, count + 1)))


def read_page(path: Path, number: int, options: ReadOptions, name: str | None = None) -> Page:
    """One page, counted from 1. If it cannot be read, its `failure` says why. Raises only MissingProgram."""
    return read_pages(path, [number], options, name)[0]


def read_pages(
    path: Path, numbers: Iterable[int], options: ReadOptions, name: str | None = None, other_ocr: Path | None = None
) -> list[Page]:
    """Like `read_page`, opening the file once for all the pages that need no OCR.

    `other_ocr` is an ALTO, hOCR or PAGE file, with another engine's reading of this one.
    """
    numbers = list(numbers)
    try:
        with as_unreadable():
            format_ = identify(path, name)
            if format_ in (Format.IMAGE, Format.DJVU):
                return [_read_scan(path, number, options, other_ocr) for number in numbers]
            if format_ is Format.PDF:
                typeset = _typeset_pages(path, numbers, options)
                return [
                    typeset.get(number) or _read_scan_in_pdf(path, number, options, other_ocr) for number in numbers
                ]
            typed = _typed(path, format_, options.limits)
    except UnreadableFile as error:
        return [Page(number, Origin.TEXT, failure=error.cause, transient=error.transient) for number in numbers]
    return [_page_of(typed, path, number, options) for number in numbers]


def _count_images(path: Path, format_: Format, limits: Limits) -> int:
    if format_ is Format.IMAGE:
        from ingest.files.images import count_pages

        return count_pages(path, limits)
    for size in (sizes := djvu_sizes(path, limits)):
        limits.check_pixels(*size)
    return len(sizes)


def _survey_pdf(path: Path, options: ReadOptions) -> Survey:
    from ingest.files.pdf_streams import check_streams
    from ingest.files.pdfs import open_pdf, scanned_pages

    with open_pdf(path, options) as document:
        count = len(document)
    options.limits.check_pages(count)
    check_streams(path, options)
    return Survey(Format.PDF, count, scanned_pages(path, range(1, count + 1), options))


def _typeset_pages(path: Path, numbers: list[int], options: ReadOptions) -> dict[int, Page]:
    """Those of the pages whose text layer can be read. The others are left to OCR."""
    from ingest.files.pdfs import scanned_pages

    scanned = scanned_pages(path, numbers, options)
    if not (typeset := [number for number in numbers if number not in scanned]):
        return {}
    from ingest.files.typeset import read_typeset

    return {page.number: _patched(page, path, options) for page in read_typeset(path, typeset, options)}


def _patched(page: Page, path: Path, options: ReadOptions) -> Page:
    """A typeset page with the print of its pictures and unmapped lines. If OCR fails, the rest of the page stands."""
    from ingest.files.pdf_letters import is_unmapped
    from ingest.files.pdfs import pasted_pictures

    pictures = pasted_pictures(path, page.number, options)
    if not (pictures or any(map(is_unmapped, page.lines))):
        return page
    from ingest.ocr.patches import with_patches
    from ingest.ocr.tesseract import Tesseract

    try:
        with as_unreadable():
            tesseract = Tesseract(options)
            page = with_patches(page, pictures, render_page(path, page.number, options), tesseract)
    except (MissingProgram, UnreadableFile) as error:
        return replace(page, lost=f"its pictures or unusual fonts were not read: {str(error).rstrip('.')}")
    if any(map(is_unmapped, page.lines)):
        return replace(page, lost="some of its lines are in a font that could not be read")
    return page


def _typed(path: Path, format_: Format, limits: Limits) -> Typed:
    if format_ in WITH_PICTURES:
        with open_document(path, format_, limits) as (typed, _):
            return typed
    if format_ is Format.ZIP:
        raise UnreadableFile("it is a ZIP file; unpack it")
    limits.check_text(path.stat().st_size)
    return Typed(_text_pages(path, format_, limits))


def _text_pages(path: Path, format_: Format, limits: Limits) -> Sequence[Page]:
    if format_ is Format.MAIL:
        from ingest.containers.mail import read_mail

        return read_mail(path, limits)
    if format_ is Format.RTF:
        from ingest.files.rich_text import read_rtf

        return read_rtf(path.read_bytes())
    if format_ is Format.HTML:
        from ingest.files.web_pages import read_html

        return read_html(path.read_bytes())
    return read_text(decode(path.read_bytes()), markdown=format_ is Format.MARKDOWN)


def _page_of(typed: Typed, path: Path, number: int, options: ReadOptions) -> Page:
    if number in typed.scanned:
        return _read_scan(path, number, options, None)
    if not 1 <= number <= len(typed.pages):
        return Page(number, Origin.TEXT, failure=f"there is no page {number}")
    page = typed.pages[number - 1]
    return page if any(each.lines for each in typed.pages) else replace(page, lost=_NO_WORDS)


def _read_scan_in_pdf(path: Path, number: int, options: ReadOptions, other_ocr: Path | None) -> Page:
    from ingest.files.text_ink import scan_hides_text

    page = _read_scan(path, number, options, other_ocr)
    return page if page.failure else replace(page, has_covered_text=scan_hides_text(path, number, options))


def _read_scan(path: Path, number: int, options: ReadOptions, other_ocr: Path | None) -> Page:
    from ingest.files.ocr_files import lines_of_page
    from ingest.ocr.scans import has_ink, read_image
    from ingest.ocr.tesseract import Tesseract

    tesseract = Tesseract(options)
    try:
        with as_unreadable():
            image = render_page(path, number, options)
            lines = read_image(image, tesseract, lines_of_page(other_ocr, number) if other_ocr else ())
            is_wordless = not any(_WORD.search(line.text) for line in lines)
            return Page(number, Origin.OCR, lines, lost=_ONLY_INK if is_wordless and has_ink(image) else None)
    except UnreadableFile as error:
        return Page(number, Origin.OCR, failure=error.cause, transient=error.transient)
