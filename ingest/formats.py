"""Tells documents from other files, by name and by content. Light enough to import anywhere."""

import re
from enum import StrEnum
from pathlib import Path, PurePath

from ingest.errors import UnreadableFile


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    DOCX = "docx"
    PDF = "pdf"
    IMAGE = "image"


_SUFFIXES = {
    suffix: format_
    for format_, suffixes in {
        Format.TEXT: ".txt .text",
        Format.MARKDOWN: ".md .markdown",
        Format.HTML: ".html .htm .xhtml",
        Format.DOCX: ".docx",
        Format.PDF: ".pdf",
        Format.IMAGE: ".png .jpg .jpeg .jpe .jfif .tif .tiff .jp2 .j2k .jpx .webp .avif .bmp .gif .pbm .pgm .ppm",
    }.items()
    for suffix in suffixes.split()
}
_IMAGE_SIGNATURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|II[*+]\0|MM\0[*+]|\0\0\0\x0cjP  |\xffO\xffQ|RIFF....WEBP|....ftypavi[fs]|GIF8[79]a"
    rb"|BM....\0\0\0\0|P[1-6]\s+(#.*?\n)*\d+\s+\d+\s",
    re.DOTALL,
)
_HTML_START = re.compile(rb"\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*<(!doctype html|html|head|body)\b", re.I | re.DOTALL)
_OTHER_SIGNATURES = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Word file; save it as a plain DOCX or PDF",
    b"{\\rtf": "an RTF file; save it as DOCX or PDF",
    b"\x1f\x8b": "a gzip archive; unpack it",
    b"version https://git-lfs": "a Git LFS pointer; fetch the file itself",
}
_LABELS = {Format.PDF: "a PDF", Format.DOCX: "a Word file", Format.IMAGE: "an image"}


def _named_format(path: PurePath | str) -> Format | None:
    return _SUFFIXES.get(PurePath(path).suffix.lower())


def is_document(path: PurePath | str) -> bool:
    """Whether the name is that of a file we read, and not a hidden file or Word's lock file."""
    return _named_format(path) is not None and not PurePath(path).name.startswith((".", "~$"))


def is_image(path: PurePath | str) -> bool:
    return is_document(path) and _named_format(path) is Format.IMAGE


def natural_key(name: PurePath | str) -> tuple[tuple[str | int, ...], str]:
    """A sort key that puts `page2` before `Page10`, and `page` before both."""
    text = str(name)
    stem = text.removesuffix(PurePath(text).suffix) if _named_format(text) else text
    parts = re.split(r"(\d+)", stem.casefold())
    return tuple(int(part) if index % 2 else part for index, part in enumerate(parts)), text


def identify(path: Path, name: str | None = None) -> Format:
    """The format that the content shows. The name only chooses among kinds of text, and exposes mislabelled files."""
    with path.open("rb") as file:
        head = file.read(2048)
    if not head:
        raise UnreadableFile("the file is empty")
    named = _named_format(name or path)
    if _IMAGE_SIGNATURE.match(head):
        return Format.IMAGE
    # Mail and download tools put headers before a PDF, and viewers put up with them.
    if head.startswith(b"%PDF-") or (b"%PDF-" in head and named in (Format.PDF, None)):
        return Format.PDF
    if head.startswith(b"PK\x03\x04"):
        return Format.DOCX
    for signature, description in _OTHER_SIGNATURES.items():
        if head.startswith(signature):
            raise UnreadableFile(f"mislabelled: it is {description}")
    is_html = _HTML_START.match(head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe"))
    if named in _LABELS:
        content = "a web page, perhaps from a failed download" if is_html else "something else"
        raise UnreadableFile(f"mislabelled: named as {_LABELS[named]}, but it holds {content}")
    return Format.HTML if is_html else named or Format.TEXT
