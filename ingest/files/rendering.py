"""Draws a page of a PDF, of an image file, or of a file that has scans inside it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from ingest.errors import UnreadableFile, as_unreadable
from ingest.files.converters import draw_djvu
from ingest.files.documents import WITH_PICTURES, open_document
from ingest.files.packages import copy_member
from ingest.formats import Format, identify
from ingest.options import Limits, ReadOptions

if TYPE_CHECKING:
    from PIL.Image import Image


# Two pages on one sheet at 300 dpi fit. More pixels cost memory and add nothing.
_MOST_PIXELS = 20e6
_NO_IMAGES = "the file has no page images"


def render_page(path: Path, number: int, options: ReadOptions) -> "Image":
    """The page's image, in grey or RGB, as the boxes of its words refer to it. Raises UnreadableFile."""
    with as_unreadable():
        if number < 1:
            raise UnreadableFile(f"there is no page {number}")
        if identify(path) is Format.PDF:
            from ingest.files.pdfs import render

            return render(path, number, options, _MOST_PIXELS)
        from ingest.files.images import load_page

        with image_file(path, number, options.limits) as (image, page):
            return load_page(image, page, options.limits, _MOST_PIXELS)


@contextmanager
def image_file(path: Path, number: int, limits: Limits) -> Iterator[tuple[Path, int]]:
    """An image file that has this page, for the time being, and the page's number there. Not for a PDF."""
    format_ = identify(path)
    if format_ is Format.IMAGE:
        yield path, number
        return
    with TemporaryDirectory(prefix="dipzine-") as folder:
        image = Path(folder, "page")
        if format_ is Format.DJVU:
            draw_djvu(path, number, image, limits)
        elif format_ in WITH_PICTURES:
            with open_document(path, format_, limits) as (typed, package):
                if number not in typed.scanned:
                    raise UnreadableFile(_NO_IMAGES)
                copy_member(package, typed.scanned[number], image)
        else:
            raise UnreadableFile(_NO_IMAGES)
        yield image, 1
