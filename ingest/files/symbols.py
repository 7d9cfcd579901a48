"""Reads the arrows and bullets of symbol fonts, whose codes are those of ordinary letters."""

import re

ARROW = "->"
_RIGHT_ARROWS = {
    "wingdings3": tuple(bytes.fromhex("22 5f 67 75 7d 84 92 96 9a 9e a2 a6 aa c6 d2 da e2")),
    "wingdings": (0xD8, 0xDC, 0xE0, 0xE8, 0xF0),
    "dingbats": (0xD4, 0xD5, *range(0xD9, 0xF0)),
    "symbol": (0xAE, 0xDE),
}
# What Word's AutoCorrect makes of a typed arrow, wherever the font's name has been lost.
PRIVATE_ARROWS = dict.fromkeys((0xF0E0, 0xF0E8, 0xF0AE), ARROW)
_FAMILY = re.compile(r"(?:[a-z]{6}\+)?(?:itc)?(?:zapf)?(wingdings3|wingdings|dingbats|symbol(?!a))")
# Adobe's standard encoding, where it differs from Windows' and the Mac's.
_STANDARD = {"ﬁ": 0xAE, "Ł": 0xE8}


def family_of(font: str) -> str | None:
    """The symbol family that a font's name shows, if any."""
    found = _FAMILY.match(font.lower().replace(" ", ""))
    return found[1] if found else None


def symbol(family: str, code: int) -> str:
    """The text of a code in a symbol font. Only Symbol has figures and punctuation where other fonts do."""
    if code in _RIGHT_ARROWS[family]:
        return ARROW
    is_plain = code == ord(" ") or (family == "symbol" and code < 0x7F)
    return chr(code) if is_plain else "•"


def as_symbol(family: str, text: str) -> str:
    """What a symbol font shows where a PDF, by any of the usual encodings, says that it has `text`."""
    if unmapped := re.fullmatch(r"\(cid:(\d+)\)", text):
        return symbol(family, int(unmapped[1]))
    if len(text) != 1:
        return text
    if 0xF020 <= ord(text) <= 0xF0FF:
        return symbol(family, ord(text) & 0xFF)
    codes = [*text.encode("cp1252", "ignore"), *text.encode("mac_roman", "ignore"), _STANDARD.get(text)]
    if any(code in _RIGHT_ARROWS[family] for code in codes):
        return ARROW
    return symbol(family, ord(text)) if family != "symbol" and ord(text) < 0x100 else text
