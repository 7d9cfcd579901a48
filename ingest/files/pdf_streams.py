"""Measures a PDF's streams, so that they are held to the limits before any reader unpacks them whole."""

import base64
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pikepdf

from ingest.options import ReadOptions

Size = tuple[int, int]
_BLOCK = 1 << 20
# How far past the limit to go on counting, so that the message has a useful figure.
_COUNTED = 20


def check_streams(path: Path, options: ReadOptions) -> None:
    """Raise UnreadableFile if a page's drawing is over the limit on text."""
    most = _COUNTED * options.limits.most_text
    with suppress(pikepdf.PdfError, pikepdf.PasswordError), open_objects(path, options) as pdf:
        for number, page in enumerate(pdf.pages, 1):
            size = sum(unpacked_size(stream, most) for stream in _drawing(page.obj, set()))
            options.limits.check_text(size, f"page {number}, unpacked,")


@contextmanager
def open_objects(path: Path, options: ReadOptions) -> Iterator[pikepdf.Pdf]:
    """The PDF as its objects. The password is tried only if the file needs one."""
    with path.open("rb") as file:  # pikepdf cannot take a name that is not Unicode.
        try:
            pdf = pikepdf.open(file)
        except pikepdf.PasswordError:
            pdf = pikepdf.open(file, password=options.password or "")
        with pdf:
            yield pdf


def mask_sizes(path: Path, number: int, options: ReadOptions) -> dict[Size, Size]:
    """For each size of picture on a page, in pixels, that of the largest mask through which one is drawn."""
    sizes: dict[Size, Size] = {}
    with suppress(pikepdf.PdfError, pikepdf.PasswordError, LookupError), open_objects(path, options) as pdf:
        page = pdf.pages[number - 1].obj
        for picture in (each for holder in (page, *_drawing(page, set())) for each in _placed(holder)):
            for mask in (picture.get("/Mask"), picture.get("/SMask")):
                if isinstance(mask, pikepdf.Stream):
                    sizes[_size(picture)] = max(_size(mask), sizes.get(_size(picture), (0, 0)))
    return sizes


def _size(picture: pikepdf.Stream) -> Size:
    return int(picture["/Width"]), int(picture["/Height"])


def _placed(holder: pikepdf.Object) -> Iterator[pikepdf.Stream]:
    """The pictures and forms that a page or a form may draw."""
    resources = holder.get("/Resources")
    placed = resources.get("/XObject") if isinstance(resources, pikepdf.Dictionary) else None
    for _, each in placed.items() if isinstance(placed, pikepdf.Dictionary) else ():
        if isinstance(each, pikepdf.Stream):
            yield each


def _drawing(holder: pikepdf.Object, seen: set[tuple[int, int]]) -> Iterator[pikepdf.Stream]:
    """The streams that draw a page or a form, without its pictures."""
    contents = holder.get("/Contents")
    listed = list(contents.as_list()) if isinstance(contents, pikepdf.Array) else [contents]
    yield from (stream for stream in listed if isinstance(stream, pikepdf.Stream))
    for form in _placed(holder):
        if form.get("/Subtype") == "/Form" and form.objgen not in seen:
            seen.add(form.objgen)
            yield form
            yield from _drawing(form, seen)


def unpacked_size(stream: pikepdf.Object, most: int) -> int:
    """A stream's size, counted without keeping it. One that is not deflated counts as it is."""
    data, inflater, size = stream.read_raw_bytes(), zlib.decompressobj(), 0
    packed = len(data)
    with suppress(zlib.error, ValueError):
        if "/ASCII85Decode" in repr(stream.get("/Filter")):
            data = base64.a85decode(data.strip().removesuffix(b"~>"))
        while data and size <= most and not inflater.eof:
            size += len(inflater.decompress(data, _BLOCK))
            data = inflater.unconsumed_tail
    return max(size, packed)
