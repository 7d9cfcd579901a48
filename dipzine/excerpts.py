"""The part of a page that the archivist must look at. Nothing is withheld or masked here."""

import io
from dataclasses import dataclass

from PIL import Image, ImageDraw

from corpus.folder import Folder
from dipzine.reading_room.scans import Scan
from dipzine.results import NotFound
from ingest.errors import UnreadableFile
from ingest.pages import Box, Origin

# In fractions of the page: enough to see the neighbours, and narrow enough to read on a phone.
_ABOVE, _BESIDE, _NARROWEST = 0.04, 0.03, 0.5


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Some lines of a page, of which `line` is the one meant. `scanned` says whether the page has an image."""

    before: str
    line: str
    after: str
    scanned: bool


def excerpt(folder: Folder, document: str, page: int, line: int, around: int = 2) -> Excerpt:
    with folder.catalogue() as catalogue:
        pages = catalogue.pages(document, page)
    lines = pages[0].text.split("\n") if pages else []
    parts = (lines[max(0, line - 1 - around) : line - 1], lines[line - 1 : line], lines[line : line + around])
    before, meant, after = map("\n".join, parts)
    return Excerpt(before, meant, after, any(p.origin is not Origin.TEXT and not p.failure for p in pages))


def picture(folder: Folder, document: str, page: int, box: Box | None = None) -> bytes:
    """As JPEG: the whole page, or what surrounds a box, which is outlined."""
    with folder.catalogue() as catalogue:
        pages = catalogue.pages(document, page)
    if not pages:
        raise NotFound("The archive has no such page.")
    try:
        whole = Scan(folder.originals.path(pages[0].original), pages[0].original_page).picture()
    except UnreadableFile as error:
        raise NotFound(f"That page has no picture: {error.cause}.") from error
    if box is None:
        return whole
    image = Image.open(io.BytesIO(whole)).convert("RGB")
    width, height = image.size
    outline = (box.left * width - 8, box.top * height - 7, box.right * width + 8, box.bottom * height + 13)
    ImageDraw.Draw(image).rectangle(outline, outline="#c46a00", width=4)
    span = min(1.0, max(_NARROWEST, box.right - box.left + 2 * _BESIDE))
    left = min(max(0.0, (box.left + box.right - span) / 2), 1 - span)
    part = Box.clipped(left, box.top - _ABOVE, left + span, box.bottom + _ABOVE)
    stream = io.BytesIO()
    edges = (part.left * width, part.top * height, part.right * width + 1, part.bottom * height + 1)
    image.crop(edges).save(stream, "JPEG", quality=80)
    return stream.getvalue()
