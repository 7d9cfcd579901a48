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
from ingest.files.rendering import render_page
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


def write_searchable_pdf(originals: Sequence[Original], file: BinaryIO, options: ReadOptions) -> None:
    """The originals' pages, their images untouched, with our reading as invisible text over each scanned page.

    Raises UnreadableFile for an original that has no page images.
    """
    with ExitStack() as stack:
        pdf = stack.enter_context(pikepdf.new())
        layer = TextLayer(pdf)
        for original in originals:
            is_pdf = _format(original) is Format.PDF
            source = stack.enter_context(_open(original.path, options)) if is_pdf else None
            for page in original.pages:
                if source is None:
                    add_image_page(pdf, original.path, page.number)
                else:
                    pdf.pages.append(source.pages[page.number - 1])
                if page.origin is Origin.OCR and page.lines:
                    layer.add(pdf.pages[-1], page.lines)
        layer.finish()
        pdf.save(file, deterministic_id=True)


def write_hocr(originals: Sequence[Original], file: BinaryIO, options: ReadOptions, title: str = "") -> None:
    """hOCR 1.2, in the pixels of each page's image. Marks are `<u>` and `<del>`.

    Raises UnreadableFile for an original that has no page images.
    """
    file.write(_HOCR_HEAD.format(title=_xml(title)).encode())
    for index, (original, page) in enumerate((one, page) for one in originals for page in one.pages):
        _format(original)
        size = (0, 0) if page.failure else render_page(original.path, page.number, options).size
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


def _xml(text: str) -> str:
    return escape("".join(char if char.isprintable() else "\ufffd" for char in text))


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


def _format(original: Original) -> Format:
    format_ = identify(original.path, original.name)
    if format_ not in (Format.PDF, Format.IMAGE):
        raise UnreadableFile(f"it came in as {format_}, so it has no page images")
    return format_


def _open(path: Path, options: ReadOptions) -> pikepdf.Pdf:
    for password in ("", options.password or ""):
        try:
            return pikepdf.open(path, password=password)
        except pikepdf.PasswordError:
            continue
        except pikepdf.PdfError as error:
            raise UnreadableFile("the PDF is too damaged to copy") from error
    raise UnreadableFile("the PDF is locked; give its password with --password")
