"""Tells documents from other files, by name and by content. Light enough to import anywhere."""

import mmap
import re
import zipfile
from enum import StrEnum
from pathlib import Path, PurePath

from ingest.errors import UnreadableFile


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    DOCX = "docx"
    ODT = "odt"
    RTF = "rtf"
    OLD_WORD = "Word or WordPerfect"
    MAIL = "e-mail"
    PDF = "pdf"
    IMAGE = "image"
    DJVU = "djvu"
    ZIP = "zip"
    MAILBOX = "mbox"


LITTER = "it is a hidden or system file"
OTHER_KIND = "it is of a kind that dipzine does not read"

_SUFFIXES = {
    suffix: format_
    for format_, suffixes in {
        Format.TEXT: ".txt .text",
        Format.MARKDOWN: ".md .markdown",
        Format.HTML: ".html .htm .xhtml",
        Format.DOCX: ".docx",
        Format.ODT: ".odt",
        Format.RTF: ".rtf",
        Format.OLD_WORD: ".doc .wpd .wp .wp5 .wp6 .wri",
        Format.MAIL: ".eml",
        Format.PDF: ".pdf",
        Format.IMAGE: ".png .jpg .jpeg .jpe .jfif .tif .tiff .jp2 .j2k .jpx .webp .avif .heic .heif .bmp .gif .pbm .pgm"
        " .ppm",
        Format.DJVU: ".djvu .djv",
        Format.ZIP: ".zip .cbz",
        Format.MAILBOX: ".mbox .mbx",
    }.items()
    for suffix in suffixes.split()
}
# Data, programs, checksums and unfinished downloads, many of which would pass for text.
_OTHER_SUFFIX = re.compile(
    r"\.(csv|tsv|jsonl?|xmp|svg|e?ps|css|js|py|sh|bat|exe|dll|ini|cfg|toml|ya?ml|log|url|lnk|db|sqlite|vcf|ics|md5|sfv"
    r"|sha\d*|torrent|mp[34]|tmp|part|partial|crdownload|lock)"
)
_LITTER_NAME = re.compile(r"\..*|~\$.*|thumbs\.db|desktop\.ini", re.DOTALL)
_SIGNATURES = {
    Format.IMAGE: re.compile(
        rb"\x89PNG|\xff\xd8\xff|II[*+]\0|MM\0[*+]|\0\0\0\x0cjP  |\xffO\xffQ|RIFF....WEBP|GIF8[79]a"
        rb"|....ftyp(avi[fs]|hei[cxms]|hev[cx]|m[is]f1)|BM....\0\0\0\0|P[1-6]\s+(#.*?\n)*\d+\s+\d+\s",
        re.DOTALL,
    ),
    Format.PDF: re.compile(rb"%PDF-"),
    Format.DJVU: re.compile(rb"AT&TFORM"),
    Format.RTF: re.compile(rb"(\xef\xbb\xbf)?\s*\{\\rtf"),
    Format.ZIP: re.compile(rb"PK(\x03\x04|\x05\x06)"),
    # Word 6 to 2003, Word 2, Word for DOS and Write, Word for the Mac, and WordPerfect.
    Format.OLD_WORD: re.compile(rb"\xd0\xcf\x11\xe0|\xdb\xa5-\0|[12]\xbe\0\0|\xfe7\0[#\x1c]|\xffWPC"),
}
_OTHER_SIGNATURES = {
    b"\x1f\x8b": "a gzip archive; unpack it",
    b"Rar!\x1a": "a RAR archive; unpack it",
    b"7z\xbc\xaf": "a 7-Zip archive; unpack it",
    b"version https://git-lfs": "a Git LFS pointer; fetch the file itself",
}
_HTML_START = re.compile(rb"\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*<(!doctype html|html|head|body)\b", re.I | re.DOTALL)
_MAIL_HEADERS = re.compile(rb"(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*){2,}")
_FROM_A_MAILER = re.compile(rb"^(received|mime-version|message-id|return-path):", re.I | re.M)
_ENCODED_BODY = re.compile(rb"^content-(type: *multipart|transfer-encoding: *(quoted|base64))", re.I | re.M)
_OCR_SIGNS = {
    "ALTO": re.compile(rb"<(\w+:)?alto\b"),
    "PAGE": re.compile(rb"<(\w+:)?PcGts\b"),
    "hOCR": re.compile(rb"class=['\"]ocr_page\b"),
}
_LABELS = {
    Format.PDF: "a PDF",
    Format.DOCX: "a Word file",
    Format.ODT: "an OpenDocument text",
    Format.IMAGE: "an image",
    Format.DJVU: "a DjVu file",
    Format.ZIP: "a ZIP file",
}
HEAD = 8192


def named_format(path: PurePath | str) -> Format | None:
    return _SUFFIXES.get(PurePath(path).suffix.lower())


def refusal_by_name(path: PurePath | str) -> str | None:
    """Why a file of this name is no document, whatever it holds."""
    path = PurePath(path)
    if _LITTER_NAME.fullmatch(path.name.lower()):
        return LITTER
    return OTHER_KIND if _OTHER_SUFFIX.fullmatch(path.suffix.lower()) else None


def is_image(path: PurePath | str) -> bool:
    return named_format(path) is Format.IMAGE and not refusal_by_name(path)


def natural_key(name: PurePath | str) -> tuple[tuple[str | int, ...], str]:
    """A sort key that puts `page2` before `Page10`, and `page` before both."""
    text = str(name)
    stem = re.sub(r"\.[A-Za-z]\w{1,7}$", "", text)
    parts = re.split(r"(\d+)", stem.casefold())
    return tuple(int(part) if index % 2 else part for index, part in enumerate(parts)), text


def signed_format(head: bytes) -> Format | None:
    """The format that a file's first bytes declare. Text declares none."""
    return next((format_ for format_, signature in _SIGNATURES.items() if signature.match(head)), None)


def head_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(HEAD)


def identify(path: Path, name: str | None = None) -> Format:
    """The format that the content shows. The name only chooses among kinds of text, and exposes mislabelled files."""
    if not (head := head_of(path)):
        raise UnreadableFile("the file is empty")
    named, signed = named_format(name or path), signed_format(head)
    if signed is Format.ZIP:
        return _zipped_format(path)
    if head.startswith(b"\xd0\xcf"):
        _require_word(path)
    if signed:
        return signed
    # Mail and download tools put headers before a PDF, and viewers put up with them.
    if b"%PDF-" in head[:2048] and named in (Format.PDF, None):
        return Format.PDF
    for signature, description in _OTHER_SIGNATURES.items():
        if head.startswith(signature):
            raise UnreadableFile(f"it is {description}")
    return _text_format(head, named)


def _text_format(head: bytes, named: Format | None) -> Format:
    is_html = _HTML_START.match(head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe"))
    if named in _LABELS:
        content = "a web page, perhaps from a failed download" if is_html else "something else"
        raise UnreadableFile(f"mislabelled: named as {_LABELS[named]}, but it holds {content}")
    if is_html or named in (Format.HTML, Format.MARKDOWN):
        return Format.MARKDOWN if named is Format.MARKDOWN and not is_html else Format.HTML
    return _mail_format(head.removeprefix(b"\xef\xbb\xbf"), named) or Format.TEXT


def with_line_feeds(mail: bytes) -> bytes:
    """An old Mac's mail, whose lines end in carriage returns alone, as other mail is."""
    return re.sub(rb"\r(?!\n)", b"\n", mail)


def _mail_format(head: bytes, named: Format | None) -> Format | None:
    """Mail that was saved as a text file is read as it stands, unless its body is encoded."""
    head = with_line_feeds(head)
    is_mailbox = head.startswith(b"From ")
    if not (headers := _MAIL_HEADERS.match(head.partition(b"\n")[2] if is_mailbox else head)):
        return None
    sign = _ENCODED_BODY if named is Format.TEXT else _FROM_A_MAILER
    if named in (Format.MAIL, Format.MAILBOX) or sign.search(headers[0]):
        return Format.MAILBOX if is_mailbox else Format.MAIL
    return None


def ocr_kind(path: Path) -> str | None:
    """`ALTO`, `PAGE` or `hOCR`, if the file is another engine's reading of a scan."""
    head = head_of(path).replace(b"\0", b"")
    return next((kind for kind, sign in _OCR_SIGNS.items() if sign.search(head)), None)


def _zipped_format(path: Path) -> Format:
    try:
        with zipfile.ZipFile(path) as package:
            names = package.namelist()
            if "mimetype" in names:
                with package.open("mimetype") as label:
                    if label.read(100).startswith(b"application/vnd.oasis.opendocument.text"):
                        return Format.ODT
    except zipfile.BadZipFile as error:
        raise UnreadableFile("the file is truncated or damaged") from error
    if any(name.startswith("word/document") for name in names):
        return Format.DOCX
    if "mimetype" in names or "[Content_Types].xml" in names:
        raise UnreadableFile("it is a spreadsheet, a slide show or an e-book; save it as PDF")
    return Format.ZIP


def _require_word(path: Path) -> None:
    """Raises UnreadableFile for the other files that share old Word's wrapper."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        if all(data.find(stream.encode("utf-16-le")) < 0 for stream in ("WordDocument", "PerfectOffice_MAIN")):
            raise UnreadableFile("it is a password-protected Word file, or another Office file; save it as PDF")
