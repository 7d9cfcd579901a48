"""Sorts a donor's files by what they hold: documents, page images, other programs' OCR, and the rest."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path, PurePath

from ingest.encodings import decode
from ingest.errors import UnreadableFile, as_unreadable
from ingest.formats import OTHER_KIND, Format, head_of, identify, named_format, ocr_kind, refusal_by_name

_OCR_WORDS = ("alto", "page", "pagexml", "hocr", "ocr", "xml", "html", "htm", "xhtml")
_ADDED_TO_A_NAME = re.compile(rf"(?:[._-](?:{'|'.join(_OCR_WORDS)}))+$")
_DATA = re.compile(r"\s*(<\?xml|\{\s*\"|#!/)")


class Kind(Enum):
    """A `PAGED` file is a PDF or DjVu. Like an image, it may have its `OCR` beside it."""

    DOCUMENT = auto()
    PAGED = auto()
    IMAGE = auto()
    OCR = auto()
    # hOCR in an HTML file, which is read as a web page if its scan is not there.
    OCR_OR_DOCUMENT = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Sorted:
    """`cause` says why a file of the `OTHER` kind is passed over. One that `may_be_a_page` could be a camera's."""

    kind: Kind
    cause: str = ""
    may_be_a_page: bool = False


_KINDS = {Format.IMAGE: Kind.IMAGE, Format.PDF: Kind.PAGED, Format.DJVU: Kind.PAGED}


def sort_file(path: Path, name: str) -> Sorted:
    """A file named as a document counts as one even if it cannot be opened, so that it is reported as failed."""
    if refusal := refusal_by_name(name):
        return Sorted(Kind.OTHER, refusal)
    named = named_format(name)
    try:
        with as_unreadable():
            if path.exists() and not path.is_file():
                return Sorted(Kind.OTHER, "it is a device or a pipe")
            if (format_ := identify(path, name)) in (Format.TEXT, Format.HTML) and ocr_kind(path):
                return Sorted(Kind.OCR_OR_DOCUMENT if named else Kind.OCR)
            if format_ is Format.TEXT and not named and not _is_prose(head_of(path)):
                raise UnreadableFile(OTHER_KIND)
    except UnreadableFile as error:
        if not named:
            return Sorted(Kind.OTHER, error.cause, may_be_a_page=True)
        format_ = named
    return Sorted(_KINDS.get(format_, Kind.DOCUMENT))


def _is_prose(head: bytes) -> bool:
    """Whether the start of a file is text with words in it, and not data or a program."""
    try:
        text = decode(head)
    except UnreadableFile:
        return False
    words = re.findall(r"[A-Za-z]{2,}", text)
    return not _DATA.match(text) and len(words) > 2 and sum(map(len, words)) > len("".join(text.split())) / 5


def pair_with_scans(kinds: Mapping[PurePath, Kind]) -> dict[PurePath, PurePath]:
    """Each scan's OCR file: one of its name in its folder, in a folder such as `alto` within that, or beside that."""
    scans: dict[str, list[PurePath]] = defaultdict(list)
    for path in (path for path, kind in kinds.items() if kind in (Kind.IMAGE, Kind.PAGED)):
        for name in {path.name, path.stem}:
            scans[name.casefold()].append(path)
    pairs: dict[PurePath, PurePath] = {}
    for ocr in (path for path, kind in kinds.items() if kind in (Kind.OCR, Kind.OCR_OR_DOCUMENT)):
        stem, folder = ocr.stem.casefold(), ocr.parent
        alike = scans.get(stem) or scans.get(_ADDED_TO_A_NAME.sub("", stem), [])
        near = [scan for scan in alike if scan.parent == folder]
        if not near and folder.name.casefold() in _OCR_WORDS:
            near = [scan for scan in alike if folder.parent in (scan.parent, scan.parent.parent)]
        for scan in near:
            pairs.setdefault(scan, ocr)
    return pairs
