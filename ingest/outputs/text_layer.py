"""Lays invisible text over a scanned PDF page, in place of any that an older OCR left there."""

from collections.abc import Sequence
from itertools import groupby
from statistics import median

import pikepdf
from pikepdf import Dictionary, Matrix, Name

from ingest.pages import Line

# The text is never drawn, so Courier's shapes do not matter: each font maps its codes to the characters we need.
_CODES = range(33, 256)
_ADVANCE = 0.6
_SHOWS_TEXT = ("Tj", "TJ", "'", '"')
_INVISIBLE = 3
_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Zine def /CMapType 2 def
1 begincodespacerange <00> <FF> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


class TextLayer:
    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self._pdf = pdf
        self._cleared: set[tuple[int, int]] = set()
        self._fonts = pdf.make_indirect(Dictionary())
        self._characters = {chr(code): code - _CODES.start for code in range(_CODES.start, 127)}

    def add(self, page: pikepdf.Page, lines: Sequence[Line]) -> None:
        _hide_old_reading(page.obj, self._cleared)
        to_page = _from_fractions(page)
        quarters = _quarters_turned(lines)
        commands = [command for line in lines for command in self._line(line, quarters, to_page)]
        form = self._pdf.make_stream("\n".join([f"BT {_INVISIBLE} Tr", *commands, "ET"]).encode())
        form.Subtype, form.BBox, form.Resources = Name.Form, page.mediabox, Dictionary(Font=self._fonts)
        # Pages may share their resources, so each page's form has a name of its own.
        name = page.add_resource(form, Name.XObject, Name(f"/Reading{len(self._pdf.pages)}"))
        self._cleared.add(form.objgen)
        page.contents_add(b"q\n", prepend=True)
        page.contents_add(f"\nQ {name} Do".encode())

    def finish(self) -> None:
        """Makes the fonts, now that all the characters are known."""
        characters = list(self._characters)
        for index, start in enumerate(range(0, len(characters), len(_CODES))):
            pairs = [(32, " "), *zip(_CODES, characters[start:], strict=False)]
            entries = (
                f"1 beginbfchar <{code:02X}> <{char.encode('utf-16-be').hex()}> endbfchar" for code, char in pairs
            )
            self._fonts[f"/F{index}"] = Dictionary(
                Type=Name.Font,
                Subtype=Name.Type1,
                BaseFont=Name.Courier,
                Encoding=Name.WinAnsiEncoding,
                FirstChar=32,
                LastChar=255,
                Widths=[round(_ADVANCE * 1000)] * 224,
                ToUnicode=self._pdf.make_stream(_CMAP.format("\n".join(entries)).encode()),
            )

    def _line(self, line: Line, quarters: int, to_page: Matrix) -> list[str]:
        commands = []
        for word in line.words:
            box, text = word.box, line.text[word.start : word.end]
            # The foot of the word's start, then the foot of its end and the head of its start.
            corners = [(box.left, box.bottom), (box.right, box.bottom), (box.right, box.top), (box.left, box.top)]
            (x, y), (x1, y1), (x2, y2) = (to_page.transform(corners[(quarters + step) % 4]) for step in (0, 1, 3))
            width = _ADVANCE * len(text)
            matrix = (x1 - x) / width, (y1 - y) / width, x2 - x, y2 - y, x + (x2 - x) / 4, y + (y2 - y) / 4
            commands.append(" ".join(f"{number:.3f}" for number in matrix) + " Tm")
            codes = [divmod(self._characters.setdefault(char, len(self._characters)), len(_CODES)) for char in text]
            for font, run in groupby(codes, key=lambda code: code[0]):
                commands.append(f"/F{font} 1 Tf <{bytes(_CODES[code] for _, code in run).hex()}> Tj")
            commands.append("( ) Tj")
        return commands


def _from_fractions(page: pikepdf.Page) -> Matrix:
    """From fractions of the page as a viewer shows it, to the page's own coordinates."""
    box = pikepdf.Rectangle(page.cropbox) & pikepdf.Rectangle(page.mediabox)
    turns = [(1, 0, 0, -1, 0, 1), (0, 1, 1, 0, 0, 0), (-1, 0, 0, 1, 1, 0), (0, -1, -1, 0, 1, 1)]
    return Matrix(*turns[int(page.obj.get("/Rotate", 0)) // 90 % 4]) @ Matrix(
        box.width, 0, 0, box.height, box.llx, box.lly
    )


def _quarters_turned(lines: Sequence[Line]) -> int:
    """How many quarter turns anticlockwise the print lies, from the way its lines run."""
    ends = [(line.words[0].box, line.words[-1].box) for line in lines if len(line.words) > 1]
    if not ends:
        return 0
    right = median(last.left + last.right - first.left - first.right for first, last in ends)
    down = median(last.top + last.bottom - first.top - first.bottom for first, last in ends)
    return max(range(4), key=[right, -down, -right, down].__getitem__)


def _hide_old_reading(holder: pikepdf.Object, seen: set[tuple[int, int]]) -> None:
    """Removes invisible text from a page or form, and from the forms in it. Visible stamps stay."""
    seen.add(holder.objgen)
    kept, modes, changed = [], [0], False
    for instruction in pikepdf.parse_content_stream(holder):
        operator = str(instruction.operator)
        if operator == "q":
            modes.append(modes[-1])
        elif operator == "Q" and len(modes) > 1:
            modes.pop()
        elif operator == "Tr" and instruction.operands:
            modes[-1] = int(instruction.operands[0])
        if operator in _SHOWS_TEXT and modes[-1] == _INVISIBLE:
            changed = True
        else:
            kept.append(instruction)
    if changed:
        if not isinstance(holder, pikepdf.Stream):
            pikepdf.Page(holder).contents_coalesce()
        stream = holder if isinstance(holder, pikepdf.Stream) else holder.Contents
        stream.write(pikepdf.unparse_content_stream(kept))
    for form in holder.get("/Resources", Dictionary()).get("/XObject", Dictionary()).as_dict().values():
        if form.get("/Subtype") == Name.Form and form.objgen not in seen:
            _hide_old_reading(form, seen)
