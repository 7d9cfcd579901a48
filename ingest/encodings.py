"""Turns a text file's bytes into text."""

import re

from charset_normalizer import from_bytes

from ingest.errors import UnreadableFile

# Unicode, and the Western code pages of Windows, the Mac and DOS. With more, English that has a few accents is misread.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman", "cp850"]
_CONTROL = re.compile("[\x00-\x07\x0e-\x19\x1c-\x1f]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_NOT_TEXT = "mislabelled: it holds binary data, not text"


def decode(data: bytes, declared: str | None = None, *, may_be_empty: bool = False) -> str:
    """The text, with line feeds for line ends. `declared` is the encoding that a web page claims."""
    best = from_bytes(
        data,
        cp_isolation=[*_ENCODINGS, declared or "utf_8"],
        cp_exclusion=["latin_1"],  # As in browsers, a claim of Latin-1 means Windows-1252.
        threshold=0.5,  # Rules and boxes drawn in type look like noise to the library.
        language_threshold=1,  # Its guess at the language tips English with one ’ away from Windows-1252.
    ).best()
    if best is None:
        raise UnreadableFile(_NOT_TEXT)
    # Old transfers pad a file with NULs or DOS end-of-file marks.
    text = _COLOUR_CODE.sub("", str(best).rstrip("\0\x1a"))
    if len(_CONTROL.findall(text)) > 2 + len(text) / 50:
        raise UnreadableFile(_NOT_TEXT)
    if not (text.strip() or may_be_empty):
        raise UnreadableFile("the file is empty")
    return re.sub(r"\r*\n|[\r\x85\u2028\u2029]", "\n", text)
