"""Reads an e-mail: its sender, date and subject, its body, and what is attached to it."""

import mimetypes
import quopri
import re
from collections.abc import Iterator
from dataclasses import dataclass
from email import policy
from email.message import EmailMessage
from email.parser import BytesParser
from pathlib import Path

from ingest.encodings import decode
from ingest.files.styled import tidy
from ingest.files.web_pages import read_html_text
from ingest.formats import with_line_feeds
from ingest.markup import read_text
from ingest.options import Limits
from ingest.pages import Line, Origin, Page

_PARSER: "BytesParser[EmailMessage]" = BytesParser(EmailMessage, policy=policy.default)
_BODY_TYPES = ("text/plain", "text/html")


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    data: bytes
    is_inline_picture: bool


def open_message(path: Path, limits: Limits) -> EmailMessage:
    limits.check_text(path.stat().st_size, "the message")
    return _PARSER.parsebytes(with_line_feeds(path.read_bytes().removeprefix(b"\xef\xbb\xbf")))


def subject_of(data: bytes) -> str:
    return str(_PARSER.parsebytes(data, headersonly=True).get("Subject", ""))[:120]


def _leaves(part: EmailMessage) -> Iterator[EmailMessage]:
    """The parts of a message. Of alternatives there is one: the HTML if it has marks, and else the plain text."""
    if part.get_content_maintype() != "multipart":
        yield part
        return
    inner = [list(_leaves(each)) for each in part.iter_parts() if isinstance(each, EmailMessage)]
    if inner and part.get_content_subtype() == "alternative":
        marked = [leaves for leaves in inner if any(map(_has_marks, leaves))]
        pictures = [leaf for leaves in inner for leaf in leaves if not _is_body(leaf)]
        yield from (*filter(_is_body, (marked or inner)[0]), *pictures)
    else:
        yield from (leaf for leaves in inner for leaf in leaves)


def _is_body(part: EmailMessage) -> bool:
    return part.get_content_type() in _BODY_TYPES and not (part.is_attachment() or part.get_filename())


def _is_html(part: EmailMessage) -> bool:
    return part.get_content_subtype() == "html"


def _has_marks(part: EmailMessage) -> bool:
    pages = read_html_text(_text(part)) if _is_body(part) and _is_html(part) else ()
    return any(line.marks for page in pages for line in page.lines)


def _bytes(part: EmailMessage) -> bytes:
    if str(part.get("Content-Transfer-Encoding", "")).strip().lower() == "quoted-printable":
        # RFC 2045: spaces after the sign that folds a line were added on the way.
        encoded = str(part.get_payload()).encode("utf-8", "surrogateescape")
        if encoded.isascii() and not part.is_multipart():
            return quopri.decodestring(re.sub(rb"=[ \t]+(?=\r?\n)", b"=", encoded))
    data = (
        part.get_content().as_bytes() if part.get_content_type() == "message/rfc822" else part.get_payload(decode=True)
    )
    return data if isinstance(data, bytes) else b""


def _text(part: EmailMessage) -> str:
    text = decode(_bytes(part), part.get_content_charset(), may_be_empty=True)
    if str(part.get_param("format")).lower() != "flowed":
        return text
    # RFC 3676: a line that ends in a space goes on in the next, and a space at a line's start is stuffing.
    joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
    return re.sub(r"(?<!\n--) \n(?=[^\n>])", joint, re.sub(r"(?m)^ ", "", text))


def attachments(message: EmailMessage) -> Iterator[Attachment]:
    for part in _leaves(message):
        if not _is_body(part):
            name = part.get_filename() or f"attachment{mimetypes.guess_extension(part.get_content_type()) or ''}"
            yield Attachment(name, _bytes(part), part.get_content_maintype() == "image" and not part.is_attachment())


def has_body(message: EmailMessage) -> bool:
    return any(_text(part).strip() for part in _leaves(message) if _is_body(part))


def read_mail(path: Path, limits: Limits) -> list[Page]:
    """The body, under the headers that a mail program would show."""
    message = open_message(path, limits)
    headers = [f"{name}: {message[name]}" for name in ("From", "Date", "Subject") if name in message]
    pages = [[Line(" ".join(tidy(header).split())) for header in headers]]
    for part in filter(_is_body, _leaves(message)):
        first, *others = read_html_text(_text(part)) if _is_html(part) else read_text(_text(part), markdown=False)
        pages[-1] += [Line(""), *first.lines]
        pages += [list(page.lines) for page in others]
    return [Page(number, Origin.TEXT, tuple(lines)) for number, lines in enumerate(pages, 1)]
