"""Decodes a text file, however it was saved."""

import codecs
import re
from contextlib import suppress

from ingest.errors import UnreadableFile

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROL = re.compile("[\x00-\x07\x0e-\x19\x1c-\x1f]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_WESTERN = ("cp1252", "mac_roman", "cp850", "cp437")
_LIKELY = re.compile(
    r"(?<=[A-Za-z])[à-öø-üß](?![A-Z][a-z])|(?<![A-Za-z])[À-ÖØ-Üà-ü](?=[a-z])|(?<=[A-Z])[À-ÖØ-Ü](?![a-z])"
    r"|£(?=\d)|(?<![A-Za-z])[“‘](?=\w)|(?<=\S)”(?!\w)|’(?=(?:s|t|d|m|ll|re|ve)?\b)|(?<= )[–—](?= )|[─═]{2}"
)


def decode(data: bytes, declared: str | None = None) -> str:
    """The text, with line feeds for line ends. `declared` is the encoding that a web page claims."""
    # Old transfers pad a file with NULs or DOS end-of-file marks.
    text = _COLOUR_CODE.sub("", _decode(data, declared).rstrip("\0\x1a"))
    if len(_CONTROL.findall(text)) > 2 + len(text) / 50:
        raise UnreadableFile("mislabelled: it holds binary data, not text")
    if not text.strip():
        raise UnreadableFile("the file is empty")
    return re.sub(r"\r*\n|[\r\x85\u2028\u2029]", "\n", text)


def _decode(data: bytes, declared: str | None) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 4:
        return data.decode("utf-16-le" if odd > even else "utf-16-be", "replace")
    with suppress(UnicodeDecodeError):
        return data.decode()
    mostly = data.decode(errors="surrogateescape")
    if re.search("[\u00a0-\u024f\u2010-\u2026]", mostly):
        # UTF-8 with pieces pasted in from a Windows file.
        return re.sub("[\udc80-\udcff]", lambda m: bytes([ord(m[0]) & 0xFF]).decode("cp1252", "replace"), mostly)
    with suppress(LookupError, UnicodeError):
        # As in browsers, a claim of Latin-1 means Windows-1252.
        if declared and codecs.lookup(declared).name not in ("iso8859-1", "utf-16"):
            return data.decode(declared)
    return _guess(data)


def _guess(data: bytes) -> str:
    if len(re.findall(rb"[\xc0-\xff]{4}", data)) * 4 > len(re.findall(rb"[A-Za-z]", data)):
        from charset_normalizer import from_bytes

        if best := from_bytes(data).best():
            return str(best)
    # Statistical detectors go astray on English with a few accents, so judge those few in their places.
    return max((data.decode(name, "replace") for name in _WESTERN), key=lambda text: len(_LIKELY.findall(text)))
