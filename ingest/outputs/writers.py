"""Writes an issue out as a searchable PDF, or as hOCR."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import reduce
from html import escape
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

import pikepdf

from ingest.errors import UnreadableFile
from ingest.files.rendering import image_file, render_page
from ingest.formats import Format, identify
from ingest.options import ReadOptions
from ingest.outputs.image_pages import add_image_page
from ingest.outputs.text_layer import TextLayer
from ingest.pages import Box, Line, MarkKind, Origin, Page


@dataclass(frozen=True, slots=True)
class Original:
    """One of an issue's files, and the pages read from it, numbered as in that file. `name` is its name as ingested."""

    path: Path
    pages: Sequence[Page]
    name: str | None = None


def write_searchable_pdf(originals: Sequence[Original], file: BinaryIO, options: ReadOptions, title: str = "") -> None:
    """The originals' pages, their images untouched, with our reading as invisible text over each scanned page.

    A whole PDF keeps its bookmarks, links and title. Raises UnreadableFile for an original that has no page images.
    """
    with ExitStack() as stack:
        sources = [stack.enter_context(_open(each.path, options)) if _is_pdf(each) else None for each in originals]
        first = sources[0] if len(sources) == 1 else None
        if first is not None and len(first.pages) == len(originals[0].pages):
            pdf = first
        else:
            pdf = stack.enter_context(pikepdf.new())
            for original, source in zip(originals, sources, strict=True):
                _add_pages(pdf, original, source, options)
        layer = TextLayer(pdf)
        for sheet, page in zip(pdf.pages, (page for each in originals for page in each.pages), strict=True):
            if page.origin is Origin.OCR and page.lines:
                layer.add(sheet, _read_by_ocr(page))
        layer.finish()
        if title and not str(pdf.docinfo.get("/Title", "")):
            pdf.docinfo["/Title"] = title
        pdf.save(file, deterministic_id=True)


def _add_pages(pdf: pikepdf.Pdf, original: Original, source: pikepdf.Pdf | None, options: ReadOptions) -> None:
    for page in original.pages:
        if source is not None:
            pdf.pages.append(source.pages[page.number - 1])
            continue
        with image_file(original.path, page.number, options.limits) as (image, number):
            add_image_page(pdf, image, number)


def _read_by_ocr(page: Page) -> Sequence[Line]:
    if not page.is_partly_typeset:
        return page.lines
    return [line for line in page.lines if any(word.confidence < 1 for word in line.words)]


def sized_pages(
    originals: Sequence[Original], options: ReadOptions
) -> Iterator[tuple[Original, Page, tuple[int, int]]]:
    """Each page with its original, and the size of its image."""
    for original in originals:
        _is_pdf(original)
        for page in original.pages:
            yield original, page, (0, 0) if page.failure else render_page(original.path, page.number, options).size


def write_hocr(originals: Sequence[Original], file: BinaryIO, options: ReadOptions, title: str = "") -> None:
    """hOCR 1.2, in the pixels of each page's image. Marks are `<u>` and `<del>`.

    Raises UnreadableFile for an original that has no page images.
    """
    file.write(_HOCR_HEAD.format(title=_xml(title)).encode())
    for index, (original, page, size) in enumerate(sized_pages(originals, options)):
        image = (original.name or original.path.name).replace('"', "'").replace(";", ",")
        facts = f'image "{image}"; bbox 0 0 {size[0]} {size[1]}; ppageno {index}'
        parts = [f'<div class="ocr_page" id="page_{index + 1}" title="{_xml(facts)}">', *_hocr_page(page, size)]
        file.write("\n".join([*parts, "</div>\n"]).encode())
    file.write(b"</body>\n</html>\n")


_HOCR_HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml">
<head>
<title>{title}</title>
<meta http-equiv="Content-Type" content="text/html; charset=utf-8"/>
<meta name="ocr-system" content="dipzine"/>
<meta name="ocr-capabilities" content="ocr_page ocr_par ocr_line ocrx_word ocrp_wconf"/>
</head>
<body>
"""


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else "\ufffd" for char in text)


def _xml(text: str) -> str:
    return escape(printable(text))


def _hocr_page(page: Page, size: tuple[int, int]) -> Iterator[str]:
    def bbox(boxes: list[Box]) -> str:
        box = reduce(Box.union, boxes)
        edges = box.left * size[0], box.top * size[1], box.right * size[0], box.bottom * size[1]
        return "bbox " + " ".join(str(round(edge)) for edge in edges)

    for printed, group in groupby(page.lines, key=lambda line: bool(line.words)):
        if not printed:
            continue
        lines = list(group)
        yield f'<p class="ocr_par" title="{bbox([word.box for line in lines for word in line.words])}">'
        for line in lines:
            words = " ".join(
                f'<span class="ocrx_word" title="{bbox([word.box])}; x_wconf {round(100 * word.confidence)}">'
                f"{_marked(line, word.start, word.end)}</span>"
                for word in line.words
            )
            yield f'<span class="ocr_line" title="{bbox([word.box for word in line.words])}">{words}</span>'
        yield "</p>"


def _marked(line: Line, start: int, end: int) -> str:
    def kinds(index: int) -> list[MarkKind]:
        return [mark.kind for mark in line.marks if mark.start <= index < mark.end and mark.confidence >= 0.5]

    result = ""
    for run_kinds, indexes in groupby(range(start, end), key=kinds):
        text = _xml("".join(line.text[index] for index in indexes))
        for kind in run_kinds:
            text = f"<u>{text}</u>" if kind is MarkKind.UNDERLINE else f"<del>{text}</del>"
        result += text
    return result


def _is_pdf(original: Original) -> bool:
    """Whether the original is a PDF, as against images. Raises UnreadableFile if it is neither."""
    format_ = identify(original.path, original.name)
    if format_ is not Format.PDF and any(page.origin is Origin.TEXT and not page.failure for page in original.pages):
        raise UnreadableFile(f"it came in as {format_}, so it has no page images")
    return format_ is Format.PDF


def _open(path: Path, options: ReadOptions) -> pikepdf.Pdf:
    for password in ("", options.password or ""):
        try:
            return pikepdf.open(path, password=password)
        except pikepdf.PasswordError:
            continue
        except pikepdf.PdfError as error:
            raise UnreadableFile("the PDF is too damaged to copy") from error
    raise UnreadableFile("the PDF is locked; give its password with --password")
