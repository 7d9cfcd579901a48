"""The part of a page that the archivist must look at. Nothing is withheld or masked here."""

import io
import re
from dataclasses import dataclass

from PIL import Image, ImageChops

from corpus.catalogue import PageText
from corpus.folder import Folder
from dipzine.errors import NotFound
from dipzine.pages.anchors import loosely
from dipzine.pages.scans import scan_of
from dipzine.pages.stored import stored_pages
from ingest.errors import UnreadableFile
from ingest.pages import Box, Origin

# In fractions of the page: enough to see the neighbours, and narrow enough to read on a phone.
_ABOVE, _BESIDE, _NARROWEST = 0.04, 0.03, 0.5
# A single word means little without the rest of its line, as in a centre chart.
_ONE_WORD = 0.06
_CHARACTERS = 130


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Some words of a page, with what comes before and after. `scanned` says whether the page has an image."""

    before: str
    words: str
    after: str
    scanned: bool


def page_texts(folder: Folder, document: str, number: int | None = None) -> list[PageText]:
    """A document's pages, or one of them, even if it is out of use."""
    with folder.catalogue() as catalogue:
        if pages := catalogue.pages(document, number):
            return pages
    out_of_use = folder.decisions.documents(removed=True).get(document)
    return [
        PageText(page.number, part.sha256, original_page, page.origin, page.failure, page.text)
        for part, original_page, page in (stored_pages(folder, out_of_use) if out_of_use else ())
        if page and number in (None, page.number)
    ]


def excerpt(folder: Folder, document: str, page: int, offset: int, words: str | None = None) -> Excerpt:
    """The words at an offset, or else the rest of that line. No words at all give the top of the page."""
    pages = page_texts(folder, document, page)
    text = pages[0].text if pages else ""
    end = offset if words == "" else offset + len(text[offset : offset + _CHARACTERS].partition("\n")[0])
    near = loosely(words).finditer(text, max(0, offset - _CHARACTERS), end + _CHARACTERS + len(words)) if words else ()
    offset, end = min((found.span() for found in near), key=lambda span: abs(span[0] - offset), default=(offset, end))
    start, stop = max(0, offset - _CHARACTERS), end + _CHARACTERS * (4 if words == "" else 1)
    before = re.sub(r"^\S*\s*", "… ", text[start:offset]) if start else text[:offset]
    after = re.sub(r"\s*\S*$", " …", text[end:stop], count=1) if stop < len(text) else text[end:]
    return Excerpt(before, text[offset:end], after, any(each.origin is not Origin.TEXT for each in pages))


def picture(folder: Folder, document: str, page: int, box: Box | None = None) -> bytes:
    """As JPEG: the whole page, or what surrounds a box, which is highlighted."""
    pages = page_texts(folder, document, page)
    if not pages or not (scan := scan_of(folder, pages[0])):
        raise NotFound("The archive has no picture of that page.")
    try:
        whole = scan.picture()
    except UnreadableFile as error:
        raise NotFound(f"That page has no picture: {error.cause}.") from error
    if box is None:
        return whole
    image = Image.open(io.BytesIO(whole)).convert("RGB")
    width, height = image.size
    # A tint, since an outline could be taken for an underline, or hide one.
    tint = Image.new("RGB", image.size, "white")
    left, top, right, bottom = box.left * width, box.top * height, box.right * width, box.bottom * height
    tint.paste("#ffe27a", (round(left) - 6, round(top) - 4, round(right) + 6, round(bottom) + 8))
    image = ImageChops.multiply(image, tint)
    length = box.right - box.left
    span = 1 - 2 * _BESIDE if length < _ONE_WORD else min(1.0, max(_NARROWEST, length + 2 * _BESIDE))
    left = min(max(0.0, (box.left + box.right - span) / 2), 1 - span)
    part = Box.clipped(left, box.top - _ABOVE, left + span, box.bottom + _ABOVE)
    stream = io.BytesIO()
    edges = (part.left * width, part.top * height, part.right * width + 1, part.bottom * height + 1)
    image.crop(edges).save(stream, "JPEG", quality=80)
    return stream.getvalue()
