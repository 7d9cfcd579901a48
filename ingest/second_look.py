"""Reads small parts of a page again, by other means than the first pass."""

from collections.abc import Sequence
from pathlib import Path

from ingest.ocr import read_image
from ingest.options import ReadOptions
from ingest.pages import Box, Line
from ingest.reader import render_page
from ingest.tesseract import Tesseract


def look_again(
    path: Path, page_number: int, boxes: Sequence[Box], options: ReadOptions
) -> tuple[tuple[Line, ...], ...]:
    """For each box, which holds part of one printed line, fresh readings of it."""
    page = render_page(path, page_number, options)
    readings = []
    for box in boxes:
        crop = page.crop(
            (
                box.left * page.width - 6,
                box.top * page.height - 4,
                box.right * page.width + 6,
                box.bottom * page.height + 6,
            )
        )
        lines = read_image(crop, Tesseract(options))
        readings.append(tuple(Line(line.text, marks=line.marks) for line in lines[:1]))
    return tuple(readings)
