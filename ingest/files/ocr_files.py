"""Reads the words that another engine found in a scan, from ALTO, hOCR or PAGE."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from lxml import etree, html

from ingest.encodings import decode
from ingest.errors import UnreadableFile, as_unreadable
from ingest.files.styled import tidy
from ingest.formats import ocr_kind
from ingest.options import Limits
from ingest.pages import Box

_Element: TypeAlias = etree._Element
_Edges = Sequence[float]
_HOCR_LINES = {"ocr_line", "ocrx_line", "ocr_header", "ocr_caption", "ocr_textfloat"}


@dataclass(frozen=True, slots=True)
class TheirWord:
    """`confidence` runs from 0 to 1, and is 1 where the file gives none."""

    text: str
    box: Box
    confidence: float


TheirLine = Sequence[TheirWord]


def count_pages(path: Path, limits: Limits) -> int:
    """Raises UnreadableFile for a file that cannot be used."""
    with as_unreadable():
        limits.check_text(path.stat().st_size)
        return sum(1 for _ in _pages(path))


def lines_of_page(path: Path, number: int) -> list[TheirLine]:
    page = next((lines for at, lines in enumerate(_pages(path), 1) if at == number), [])
    return [line for line in page if line]


def _pages(path: Path) -> Iterator[list[TheirLine]]:
    if (kind := ocr_kind(path)) == "hOCR":
        root = html.fromstring(re.sub(r"^\s*<\?xml[^>]*>", "", decode(path.read_bytes())))
        return (list(_hocr(page)) for page in _of_class(root, {"ocr_page"}))
    try:
        root = etree.fromstring(path.read_bytes(), etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise UnreadableFile(f"the {kind} file is truncated or damaged") from error
    return (list(_alto(page) if kind == "ALTO" else _page_xml(page)) for page in root.iter("{*}Page"))


def _words(text: str, edges: _Edges, size: _Edges, confidence: float) -> Iterator[TheirWord]:
    """The words of a piece of text, which share its box by their lengths."""
    if not (size[0] and size[1]):
        raise UnreadableFile("it does not give the size of its pages")
    text, (left, top, right, bottom) = tidy(text).strip(), edges
    for word in re.finditer(r"\S+", text):
        start, end = (left + (right - left) * at / len(text) for at in word.span())
        box = Box.clipped(start / size[0], top / size[1], end / size[0], bottom / size[1])
        yield TheirWord(word[0], box, min(confidence, 1))


def _alto(page: _Element) -> Iterator[TheirLine]:
    def edges(element: _Element) -> _Edges:
        left, top, width, height = (float(element.get(name, 0)) for name in ("HPOS", "VPOS", "WIDTH", "HEIGHT"))
        return left, top, left + width, top + height

    space = page.find("{*}PrintSpace")
    size = edges(page if page.get("WIDTH") or space is None else space)[2:]
    for line in page.iter("{*}TextLine"):
        words: list[TheirWord] = []
        for string in line.iter("{*}String"):
            hyphen = "-" * any(after.tag.endswith("HYP") for after in string.xpath("following-sibling::*[1]"))
            place = edges(string if string.get("WIDTH") else line)
            words += _words(string.get("CONTENT", "") + hyphen, place, size, float(string.get("WC", 1)))
        yield words


def _page_xml(page: _Element) -> Iterator[TheirLine]:
    size = float(page.get("imageWidth", 0)), float(page.get("imageHeight", 0))

    def words(element: _Element) -> Iterator[TheirWord]:
        outline, reading = element.find("{*}Coords"), element.find("{*}TextEquiv")
        if outline is None or reading is None:
            return
        listed = outline.get("points") or " ".join(f"{point.get('x')},{point.get('y')}" for point in outline)
        xs, ys = zip(*(map(float, point.split(",")) for point in listed.split()), strict=True)
        text = reading.findtext("{*}Unicode") or ""
        yield from _words(text, (min(xs), min(ys), max(xs), max(ys)), size, float(reading.get("conf", 1)))

    for line in page.iter("{*}TextLine"):
        yield [word for each in line.iter("{*}Word") for word in words(each)] or list(words(line))


def _of_class(root: _Element, classes: set[str]) -> list[_Element]:
    return [node for node in root.iter("*") if classes.intersection(node.get("class", "").split())]


def _hocr(page: _Element) -> Iterator[TheirLine]:
    def numbers(element: _Element, name: str) -> list[float]:
        found = re.search(rf"\b{name} ([-\d. ]+)", element.get("title", ""))
        return [float(number) for number in found[1].split()] if found else []

    size = numbers(page, "bbox")[2:] or (0, 0)
    for line in _of_class(page, _HOCR_LINES):
        words: list[TheirWord] = []
        marked = _of_class(line, {"ocrx_word", "ocr_word"})
        for part in marked or [line]:
            text, confidence = "".join(map(str, part.itertext())), (numbers(part, "x_wconf") or [100])[0] / 100
            if edges := numbers(part, "bbox"):
                words += _words("".join(text.split()) if marked else text, edges, size, confidence)
        yield words
