"""Reads RTF files. striprtf gives only their words, so each change of look is first written in as a character."""

import re
from enum import IntFlag

from striprtf.striprtf import PATTERN, font_table_group, remove_pict_groups, rtf_to_text

from ingest.files.styled import PageWriter
from ingest.files.symbols import family_of, symbol
from ingest.pages import MarkKind, Page


class _Look(IntFlag):
    UNDERLINE = 1
    STRIKE = 2
    BOLD = 4
    HIDDEN = 8


# Characters that Unicode keeps for a program's own use, one for each look.
_PLAIN = 0xFDD0
_LOOKS = re.compile("([\ufdd0-\ufddf])")
_SWITCHES = {
    _Look.UNDERLINE: re.compile(r"ul(d|db|dash\w*|hwave|ldash|th\w*|w|wave|dbwave|none)?"),
    _Look.STRIKE: re.compile("striked?"),
    _Look.BOLD: re.compile("b"),
    _Look.HIDDEN: re.compile("v|deleted"),
}
_BREAKS = {"page": "\f", "cell": "\t", "nestcell": "\t", "_": "-", "-": ""}
_FONT = re.compile(r"\\f(\d+)((?:[^;{}]|\{[^{}]*\})*);")
_SYMBOL_FIELD = re.compile(r'\{\\field\s*\{\\\*\\fldinst[^"]{0,200}?SYMBOL (\d+) \\\\f "([^"]+)"')
_CODE_PAGES = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}


def read_rtf(data: bytes) -> list[Page]:
    declared = re.search(rb"\\(mac|pca?)\b", data[:40])
    encoding = _CODE_PAGES[declared[1].decode()] if declared else "cp1252"
    source = _SYMBOL_FIELD.sub(_with_its_symbol, remove_pict_groups(data.decode("latin-1")))
    source = re.sub(r"\\pict\b(?:[^{}]+|\{[^{}]*\})*+", "", source)
    source = re.sub("[\x80-\xff]", lambda byte: f"\\'{ord(byte[0]):02x}", source[source.index("{") :])
    text = rtf_to_text(_with_looks(source), encoding, errors="replace")
    writer, look = PageWriter(), _Look(0)
    for piece in _LOOKS.split(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")):
        if _LOOKS.match(piece):
            look = _Look(ord(piece) - _PLAIN)
        elif _Look.HIDDEN not in look:
            marks = [kind for kind in MarkKind if _Look[kind.name] in look]
            writer.write(piece.replace("\r", "\n"), marks, bold=_Look.BOLD in look)
    return writer.pages()


def _escaped(text: str) -> str:
    return text.replace("•", r"\bullet ")


def _with_its_symbol(field: re.Match[str]) -> str:
    family = family_of(field[2])
    return (_escaped(symbol(family, int(field[1]))) if family else "") + field[0]


def _symbol_fonts(source: str) -> dict[str, str | None]:
    fonts = _FONT.findall(font_table_group(source))
    return {number: family_of(re.sub(r"\{.*?\}|\\\w+", "", about).strip()) for number, about in fonts}


def _with_looks(source: str) -> str:
    """The source with a look's character wherever the look changes, and with symbols and breaks as plain text."""
    fonts = _symbol_fonts(source)
    look, family = _Look(0), None
    outer: list[tuple[_Look, str | None]] = []
    written: list[str] = []
    for token in PATTERN.finditer(source):
        word, value, byte, sign, brace, _ = token.groups()
        before, text = look, _BREAKS.get(word or sign, token[0])
        if brace == "{":
            outer.append((look, family))
        elif brace and outer:
            look, family = outer.pop()
        elif word == "f":
            family = fonts.get(value)
        elif word:
            look = _switched(look, word, value)
        elif byte and family:
            # After a \u, this stands in for it, and one character must be left to be skipped.
            text = "?" if re.match(r"\\u-?\d", written[-1]) else "{" + _escaped(symbol(family, int(byte, 16))) + "}"
        written.append(text + (chr(_PLAIN + look) if look != before else ""))
    return "".join(written)


def _switched(look: _Look, word: str, value: str | None) -> _Look:
    if word == "plain":
        return _Look(0)
    for part, words in _SWITCHES.items():
        if words.fullmatch(word):
            return look & ~part if value == "0" or word == "ulnone" else look | part
    return look
