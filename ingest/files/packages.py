"""Opens ZIP files, which DOCX and ODT files are too, and unpacks nothing that is over the limits."""

import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from ingest.errors import UnreadableFile
from ingest.formats import Format, signed_format
from ingest.options import Limits

# In pixels. A smaller picture in a document or a message is an ornament, and no scan.
_SHORTEST_SCAN, _SMALLEST_SCAN = 600, 150_000


@contextmanager
def open_package(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as package:
            yield package
    except (zipfile.BadZipFile, zlib.error, EOFError, SyntaxError) as error:
        raise UnreadableFile("the file is truncated or damaged") from error


def open_member(package: zipfile.ZipFile, member: zipfile.ZipInfo, password: str | None = None) -> IO[bytes]:
    """The member, which is never unpacked beyond the size that the package states for it."""
    # Python unpacks the other methods a whole block at a time, however large that turns out.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableFile("it is packed by an unusual method; unpack it with another program")
    try:
        return package.open(member, pwd=password.encode() if password else None)
    except RuntimeError as error:
        raise UnreadableFile("it is locked; give its password with --password") from error


def xml_parts(package: zipfile.ZipFile, names: Iterable[str], limits: Limits) -> dict[str, bytes]:
    """The parts that hold a document's text."""
    members = [package.getinfo(name) for name in names]
    limits.check_text(sum(member.file_size for member in members), "the unpacked text")
    parts = {}
    for member in members:
        with open_member(package, member) as part:
            parts[member.filename] = part.read(member.file_size + 1)
    if any(b"<!ENTITY" in data for data in parts.values()):  # They can multiply the text a hundredfold.
        raise UnreadableFile("the file defines XML entities; open it in a word processor, and save it again")
    return parts


def is_scan_sized(picture: IO[bytes]) -> bool:
    """Whether this is an image that is large enough to hold print."""
    if signed_format(picture.read(64)) is not Format.IMAGE:
        return False
    from ingest.files.images import size_of

    picture.seek(0)
    width, height = size_of(picture)
    return max(width, height) >= _SHORTEST_SCAN and width * height >= _SMALLEST_SCAN


def scans_among(package: zipfile.ZipFile, names: Iterable[str], limits: Limits) -> list[str]:
    """Those of a document's pictures that may be scans, each once."""
    held = set(package.namelist())
    members = [package.getinfo(name) for name in dict.fromkeys(names) if name in held]
    limits.check_size(sum(member.file_size for member in members), "unpacked, it")
    scans = []
    for member in members:
        with open_member(package, member) as picture:
            if is_scan_sized(picture):
                scans.append(member.filename)
    return scans


def copy_member(path: Path, name: str, target: Path) -> None:
    with open_package(path) as package, open_member(package, package.getinfo(name)) as part, target.open("wb") as copy:
        shutil.copyfileobj(part, copy)
