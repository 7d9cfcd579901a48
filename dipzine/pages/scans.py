"""Pictures of pages, at the sizes that the site shows."""

import io
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw

from corpus.catalogue import PageText
from corpus.folder import Folder
from dipzine.pages.stored import NO_LIMITS
from ingest.errors import UnreadableFile
from ingest.files.images import open_image, page_frames, shown_size
from ingest.files.pdfs import open_pdf
from ingest.files.rendering import image_file, render_page
from ingest.formats import Format, identify
from ingest.options import ReadOptions
from ingest.pages import Box, Origin

_FULL, _THUMBNAIL = 2600, 360
_OPTIONS = ReadOptions(limits=NO_LIMITS)
_CROP_MARGIN = 0.055


@dataclass(frozen=True, slots=True)
class Scan:
    """A page of an original. Pictures are JPEG. Each method raises UnreadableFile, as for a locked PDF."""

    original: str
    page: int
    path: Path = field(compare=False)

    @property
    def key(self) -> str:
        """A name for the picture that is never used for another."""
        return f"{self.original[:16]}-{self.page}"

    def picture(self) -> bytes:
        return _picture(self)

    def thumbnail(self) -> bytes:
        return _thumbnail(self)

    def crop(self, box: Box) -> bytes:
        """A few lines on each side of the box, which is outlined."""
        image = Image.open(io.BytesIO(self.picture())).convert("RGB")
        width, height = image.size
        outline = (box.left * width - 9, box.top * height - 5, box.right * width + 9, box.bottom * height + 5)
        ImageDraw.Draw(image).rectangle(outline, outline="#b3261e", width=5)
        top, bottom = max(0, box.top - _CROP_MARGIN), min(1, box.bottom + _CROP_MARGIN)
        return _jpeg(image.crop((0, int(top * height), width, int(bottom * height) + 1)))

    def shape(self) -> tuple[int, int]:
        """A width and height in the picture's proportions, found without drawing it."""
        try:
            if identify(self.path) is Format.PDF:
                with open_pdf(self.path, _OPTIONS) as document:
                    width, height = document.get_page_size(self.page - 1)
            else:
                with image_file(self.path, self.page, NO_LIMITS) as (file, page), open_image(file) as image:
                    image.seek(page_frames(image)[page - 1])
                    width, height = shown_size(image)
        except (OSError, RuntimeError, IndexError) as error:
            raise UnreadableFile("the original is missing or damaged") from error
        scale = _FULL / max(width, height, 1)
        return max(1, round(width * scale)), max(1, round(height * scale))


def suffix_of(original: Path) -> str:
    """What a download's name should end in, from the file's content. Empty if it is missing or damaged."""
    try:
        if (format_ := identify(original)) is not Format.IMAGE:
            return "doc" if format_ is Format.OLD_WORD else format_.value
        with open_image(original) as image:
            return {"JPEG": "jpg", "MPO": "jpg", "JPEG2000": "jp2"}.get(image.format or "", image.format or "").lower()
    except (OSError, UnreadableFile):
        return ""


@lru_cache(maxsize=64)
def _picture(scan: Scan) -> bytes:
    image = render_page(scan.path, scan.page, _OPTIONS)
    image.thumbnail((_FULL, _FULL))
    return _jpeg(image)


@lru_cache(maxsize=2000)
def _thumbnail(scan: Scan) -> bytes:
    image = Image.open(io.BytesIO(scan.picture()))
    image.thumbnail((_THUMBNAIL, _THUMBNAIL))
    return _jpeg(image)


def _jpeg(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "JPEG", quality=75)
    return stream.getvalue()


def scan_of(folder: Folder, page: PageText) -> Scan | None:
    """The page's image, or None for a page that was typed into a file."""
    if page.origin is Origin.TEXT:
        return None
    return Scan(page.original, page.original_page, folder.originals.path(page.original))
