"""Reads what has been added over a PDF page: underlines and strike-outs, typed notes and filled fields."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import PDFStream, resolve1
from pdfminer.utils import decode_text

from ingest.files.styled import tidy
from ingest.pages import Box, MarkKind

_MARKS = {"Underline": MarkKind.UNDERLINE, "Squiggly": MarkKind.UNDERLINE, "StrikeOut": MarkKind.STRIKE}
_HIDDEN, _PASSWORD = 0b100010, 1 << 13


@dataclass(slots=True)
class Notes:
    """Each mark has a box for every line that it runs along."""

    marks: list[tuple[MarkKind, Box]] = field(default_factory=list)
    texts: list[tuple[str, Box]] = field(default_factory=list)


def notes_on(page: PDFPage) -> Notes:
    notes = Notes()
    for note in map(resolve1, resolve1(page.annots) or ()):
        if not isinstance(note, dict) or "Rect" not in note or resolve1(note.get("F", 0)) & _HIDDEN:
            continue
        kind, outline = _name(note.get("Subtype")), _box(_numbers(note["Rect"]), page)
        if kind in _MARKS:
            corners = _numbers(note.get("QuadPoints", ()))
            boxes = [_box(corners[at : at + 8], page) for at in range(0, len(corners) - 7, 8)]
            notes.marks += [(_MARKS[kind], box) for box in boxes or [outline]]
        elif (text := _typed(note, kind)).strip() and outline.left < outline.right and outline.top < outline.bottom:
            notes.texts.append((text, outline))
    return notes


def _typed(note: dict[str, Any], kind: str) -> str:
    is_text_field = kind == "Widget" and _name(_inherited(note, "FT")) in ("Tx", "Ch")
    if kind == "FreeText":
        value = resolve1(note.get("Contents"))
    elif is_text_field and not (_inherited(note, "Ff") or 0) & _PASSWORD:
        value = _inherited(note, "V")
    else:
        return ""
    data = value.get_data() if isinstance(value, PDFStream) else value
    return "\n".join(map(tidy, decode_text(data).splitlines())) if isinstance(data, bytes) else ""


def _inherited(note: dict[str, Any], key: str) -> Any:
    return next((resolve1(each[key]) for each in _lineage(note) if key in each), None)


def _lineage(note: Any) -> Iterator[dict[str, Any]]:
    for _ in range(20):
        if isinstance(note, dict):
            yield note
            note = resolve1(note.get("Parent"))


def _name(value: object) -> str:
    return str(getattr(resolve1(value), "name", ""))


def _numbers(array: object) -> list[float]:
    return [float(resolve1(number)) for number in resolve1(array)]


def _box(points: list[float], page: PDFPage) -> Box:
    """The bounds of some points, given as x and y by turns, on the page as it is shown."""
    left, bottom = (max(page.mediabox[side], page.cropbox[side]) for side in (0, 1))
    right, top = (min(page.mediabox[side], page.cropbox[side]) for side in (2, 3))
    xs, ys = [(x - left) / (right - left) for x in points[::2]], [(top - y) / (top - bottom) for y in points[1::2]]
    for _ in range(page.rotate // 90 % 4):
        xs, ys = [1 - y for y in ys], xs
    return Box.clipped(min(xs), min(ys), max(xs), max(ys))
