"""Holds what a PDF's pages unpack to within the limits, before any reader unpacks them whole."""

import base64
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import pikepdf

from ingest.options import ReadOptions

_BLOCK = 1 << 20
# How far past the limit to go on counting, so that the message has a useful figure.
_COUNTED = 20


def check_streams(path: Path, options: ReadOptions) -> None:
    """Raise UnreadableFile if a page's drawing is over the limit on text."""
    most = _COUNTED * options.limits.most_text
    with suppress(pikepdf.PdfError, pikepdf.PasswordError), _open(path, options) as pdf:
        for number, page in enumerate(pdf.pages, 1):
            size = sum(_unpacked_size(stream, most) for stream in _drawing(page.obj, set()))
            options.limits.check_text(size, f"page {number}, unpacked,")


def _open(path: Path, options: ReadOptions) -> pikepdf.Pdf:
    try:
        return pikepdf.open(path)
    except pikepdf.PasswordError:
        return pikepdf.open(path, password=options.password or "")


def _drawing(holder: pikepdf.Object, seen: set[tuple[int, int]]) -> Iterator[pikepdf.Stream]:
    """The streams that draw a page or a form, without its pictures."""
    contents = holder.get("/Contents")
    listed = list(contents.as_list()) if isinstance(contents, pikepdf.Array) else [contents]
    yield from (stream for stream in listed if isinstance(stream, pikepdf.Stream))
    resources = holder.get("/Resources")
    forms = resources.get("/XObject") if isinstance(resources, pikepdf.Dictionary) else None
    for _, form in forms.items() if isinstance(forms, pikepdf.Dictionary) else ():
        if isinstance(form, pikepdf.Stream) and form.get("/Subtype") == "/Form" and form.objgen not in seen:
            seen.add(form.objgen)
            yield form
            yield from _drawing(form, seen)


def _unpacked_size(stream: pikepdf.Stream, most: int) -> int:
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
