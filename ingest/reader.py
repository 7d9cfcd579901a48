"""The way in: what a file holds, and its pages. Each format's libraries load only when a file needs them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from ingest.encodings import decode
from ingest.errors import UnreadableFile, as_unreadable
from ingest.files.rendering import render_page
from ingest.formats import Format, identify
from ingest.markup import read_text
from ingest.options import Limits, ReadOptions
from ingest.pages import Origin, Page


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
        if format_ is Format.IMAGE:
            from ingest.files.images import count_pages

            count = count_pages(path, limits)
        else:
            count = len(_text_pages(path, format_, limits))
        limits.check_pages(count)
        return Survey(format_, count, tuple(range(1, count + 1)) if format_ is Format.IMAGE else ())


def read_page(path: Path, number: int, options: ReadOptions, name: str | None = None) -> Page:
    """One page, counted from 1. If it cannot be read, its `failure` says why. Raises only MissingProgram."""
    return read_pages(path, [number], options, name)[0]


def read_pages(path: Path, numbers: Iterable[int], options: ReadOptions, name: str | None = None) -> list[Page]:
    """Like `read_page`, opening the file once for all the pages that need no OCR."""
    numbers = list(numbers)
    try:
        with as_unreadable():
            format_ = identify(path, name)
            if format_ is Format.IMAGE:
                return [_read_scan(path, number, options) for number in numbers]
            if format_ is Format.PDF:
                typeset = _typeset_pages(path, numbers, options)
                return [typeset.get(number) or _read_scan_in_pdf(path, number, options) for number in numbers]
            pages = {page.number: page for page in _text_pages(path, format_, options.limits)}
    except UnreadableFile as error:
        return [Page(number, Origin.TEXT, failure=error.cause, transient=error.transient) for number in numbers]
    return [pages.get(number) or Page(number, Origin.TEXT, failure=f"there is no page {number}") for number in numbers]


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

    return {page.number: page for page in read_typeset(path, typeset, options)}


def _text_pages(path: Path, format_: Format, limits: Limits) -> list[Page]:
    if format_ is Format.DOCX:
        from ingest.files.word_files import read_docx

        return read_docx(path, limits)
    limits.check_text(path.stat().st_size)
    if format_ is Format.HTML:
        from ingest.files.web_pages import read_html

        return read_html(path.read_bytes())
    return read_text(decode(path.read_bytes()), markdown=format_ is Format.MARKDOWN)


def _read_scan_in_pdf(path: Path, number: int, options: ReadOptions) -> Page:
    from ingest.files.text_ink import scan_hides_text

    page = _read_scan(path, number, options)
    return page if page.failure else replace(page, has_covered_text=scan_hides_text(path, number, options))


def _read_scan(path: Path, number: int, options: ReadOptions) -> Page:
    from ingest.ocr.scans import read_image
    from ingest.ocr.tesseract import Tesseract

    tesseract = Tesseract(options)
    try:
        with as_unreadable():
            return Page(number, Origin.OCR, read_image(render_page(path, number, options), tesseract))
    except UnreadableFile as error:
        return Page(number, Origin.OCR, failure=error.cause, transient=error.transient)
