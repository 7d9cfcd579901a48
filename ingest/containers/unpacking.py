"""Takes the files out of a ZIP, a mailbox, an e-mail or a PDF portfolio."""

import io
import mailbox
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from ingest.containers import mail
from ingest.errors import UnreadableFile, as_unreadable
from ingest.files.packages import is_scan_sized, open_member, open_package
from ingest.formats import HEAD, Format, head_of, identify, refusal_by_name, signed_format, with_line_feeds
from ingest.options import ReadOptions

_PORTFOLIO_COVER = re.compile(r"portfolio|package|acrobat|adobe reader", re.IGNORECASE)
_LONGEST_COVER = 600


@dataclass(frozen=True, slots=True)
class Member:
    """A file that was inside another, with its folders there and then its name. With a `refusal` it has no `path`."""

    place: tuple[str, ...]
    path: Path | None = None
    refusal: str = ""


@dataclass(frozen=True, slots=True)
class Unpacked:
    """A container `has_own_text` if it is a document too, as a message is."""

    members: list[Member]
    has_own_text: bool = False


def is_container(path: Path, name: str, options: ReadOptions) -> bool:
    """Whether a file may hold others. One that cannot be opened holds none."""
    with suppress(UnreadableFile), as_unreadable():
        format_ = identify(path, name)
        if format_ is Format.PDF:
            from ingest.files.pdf_streams import open_objects

            with open_objects(path, options) as pdf:
                return "/Collection" in pdf.Root and bool(pdf.attachments)
        return format_ in (Format.ZIP, Format.MAILBOX, Format.MAIL)
    return False


class Unpacker:
    """Unpacks one file into `scratch`, and any that were in it. Together they are held to the limits of one file."""

    def __init__(self, scratch: Path, options: ReadOptions) -> None:
        self._scratch, self._options, self._limits = scratch, options, options.limits
        self._bytes = self._files = self._written = 0

    def unpack(self, path: Path, name: str) -> Unpacked:
        """Raises UnreadableFile."""
        with as_unreadable():
            self._limits.check_size(path.stat().st_size)
            format_ = identify(path, name)
            if format_ is Format.MAIL:
                return self._message(path)
            if format_ is Format.PDF:
                return self._portfolio(path)
            members = list(self._zip(path) if format_ is Format.ZIP else self._mailbox(path))
        if not members:
            raise UnreadableFile("there is nothing in it")
        return Unpacked(members)

    def _count(self, files: int, size: int) -> None:
        self._files, self._bytes = self._files + files, self._bytes + size
        self._limits.check_files(self._files)
        self._limits.check_size(self._bytes, "unpacked, it")

    def _keep(self, name: str, data: IO[bytes]) -> Member:
        # A member's own name could lead anywhere, so it is never used as a path.
        return Member(_place(name), self._written_out(data))

    def _written_out(self, data: IO[bytes]) -> Path:
        self._written += 1
        with (path := self._scratch / str(self._written)).open("wb") as copy:
            shutil.copyfileobj(data, copy)
        return path

    def _zip(self, path: Path) -> Iterator[Member]:
        with open_package(path) as package:
            members = [each for each in package.infolist() if not each.is_dir() and "__MACOSX/" not in each.filename]
            self._count(len(members), sum(member.file_size for member in members))
            yield from map(partial(self._zipped, package), members)

    def _zipped(self, package: zipfile.ZipFile, member: zipfile.ZipInfo) -> Member:
        place = _place(member.filename)
        if refusal_by_name(place[-1]):
            return self._keep(member.filename, io.BytesIO())
        try:
            with open_member(package, member, self._options.password) as data:
                head = data.read(HEAD)
                if not (signed_format(head) or head.startswith(b"From ")):
                    self._limits.check_text(member.file_size, "unpacked, it")
                data.seek(0)
                return self._keep(member.filename, data)
        except UnreadableFile as error:
            return Member(place, refusal=error.cause)
        except (zipfile.BadZipFile, zlib.error, EOFError):
            return Member(place, refusal="the file is truncated or damaged")

    def _mailbox(self, path: Path) -> Iterator[Member]:
        if b"\n" not in head_of(path):
            self._limits.check_text(path.stat().st_size, "the mailbox")
            path = self._written_out(io.BytesIO(with_line_feeds(path.read_bytes())))
        with closing(mailbox.mbox(path, create=False)) as box:
            self._count(len(box), path.stat().st_size)
            for key in box.iterkeys():
                data = re.sub(rb"(?m)^>(>*From )", rb"\1", box.get_bytes(key))
                yield self._keep(f"{mail.subject_of(data) or 'message'}.eml".replace("/", "-"), io.BytesIO(data))

    def _message(self, path: Path) -> Unpacked:
        message = mail.open_message(path, self._limits)
        members = []
        for attached in mail.attachments(message):
            self._count(1, len(attached.data))
            is_ornament = attached.is_inline_picture and not is_scan_sized(io.BytesIO(attached.data))
            if not is_ornament:
                members.append(self._keep(attached.name, io.BytesIO(attached.data)))
        return Unpacked(members, has_own_text=not members or mail.has_body(message))

    def _portfolio(self, path: Path) -> Unpacked:
        from ingest.files.pdf_streams import open_objects, unpacked_size

        members = []
        with open_objects(path, self._options) as pdf:
            for key, attached in pdf.attachments.items():
                file = attached.get_file()
                self._count(1, unpacked_size(file.obj, int(self._limits.max_megabytes * 1e6)))
                members.append(self._keep(attached.filename or key, io.BytesIO(file.read_bytes())))
        return Unpacked(members, has_own_text=not self._is_stock_cover(path))

    def _is_stock_cover(self, path: Path) -> bool:
        """Whether a portfolio's own pages only tell the reader to get another viewer."""
        from ingest.files.pdfs import open_pdf

        with open_pdf(path, self._options) as document, closing(document[0]) as page:
            text = page.get_textpage().get_text_range()
            return len(document) == 1 and len(text) < _LONGEST_COVER and bool(_PORTFOLIO_COVER.search(text))


def _place(name: str) -> tuple[str, ...]:
    parts = (" ".join(part.split()) for part in re.split(r"[/\\]", name))
    return tuple(part for part in parts if part.strip(".")) or ("unnamed",)
