"""Draws a page of a PDF or of an image file."""

from pathlib import Path
from typing import TYPE_CHECKING

from ingest.errors import UnreadableFile, as_unreadable
from ingest.formats import Format, identify
from ingest.options import ReadOptions

if TYPE_CHECKING:
    from PIL.Image import Image


# Two pages on one sheet at 300 dpi fit. More pixels cost memory and add nothing.
_MOST_PIXELS = 20e6


def render_page(path: Path, number: int, options: ReadOptions) -> "Image":
    """The page's image, in grey or RGB, as the boxes of its words refer to it. Raises UnreadableFile."""
    with as_unreadable():
        format_ = identify(path)
        if number < 1:
            raise UnreadableFile(f"there is no page {number}")
        if format_ is Format.IMAGE:
            from ingest.files.images import load_page

            return load_page(path, number, options.limits, _MOST_PIXELS)
        if format_ is Format.PDF:
            from ingest.files.pdfs import render

            return render(path, number, options, _MOST_PIXELS)
    raise UnreadableFile("the file has no page images")
