"""Writes an issue's words as ALTO 4."""

from collections.abc import Sequence
from functools import reduce
from itertools import groupby
from typing import BinaryIO
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from ingest.options import ReadOptions
from ingest.outputs.writers import Original, printable, sized_pages
from ingest.pages import Box, Line, MarkKind, Page, Word

_ROOT = {
    "xmlns": "http://www.loc.gov/standards/alto/ns-v4#",
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:schemaLocation": "http://www.loc.gov/standards/alto/ns-v4# http://www.loc.gov/standards/alto/v4/alto-4-2.xsd",
}
_STYLES = {MarkKind.UNDERLINE: "underline", MarkKind.STRIKE: "strikethrough"}
_Size = tuple[int, int]


def write_alto(originals: Sequence[Original], file: BinaryIO, options: ReadOptions, title: str = "") -> None:
    """ALTO 4.2, in the pixels of each page's image. Raises UnreadableFile for an original that has no page images."""
    root = Element("alto", _ROOT)
    description = SubElement(root, "Description")
    SubElement(description, "MeasurementUnit").text = "pixel"
    source = SubElement(description, "sourceImageInformation")
    SubElement(source, "fileName").text = printable(originals[0].name or originals[0].path.name)
    SubElement(source, "documentIdentifier").text = printable(title)
    software = SubElement(SubElement(description, "Processing", ID="reading"), "processingSoftware")
    SubElement(software, "softwareName").text = "dipzine"
    layout = SubElement(root, "Layout")
    for number, (_, page, size) in enumerate(sized_pages(originals, options), 1):
        _add_page(layout, number, page, size)
    indent(root)
    ElementTree(root).write(file, "UTF-8", xml_declaration=True)


def _add_page(layout: Element, number: int, page: Page, size: _Size) -> None:
    facts = {"ID": f"page_{number}", "PHYSICAL_IMG_NR": str(number), "WIDTH": str(size[0]), "HEIGHT": str(size[1])}
    space = SubElement(SubElement(layout, "Page", facts), "PrintSpace", _place([Box(0, 0, 1, 1)], size))
    paragraphs = [list(lines) for is_printed, lines in groupby(page.lines, lambda line: bool(line.words)) if is_printed]
    for at, lines in enumerate(paragraphs, 1):
        boxes = [word.box for line in lines for word in line.words]
        block = SubElement(space, "TextBlock", {"ID": f"block_{number}_{at}", **_place(boxes, size)})
        for line in lines:
            row = SubElement(block, "TextLine", _place([word.box for word in line.words], size))
            for word in line.words:
                if len(row):
                    SubElement(row, "SP")
                SubElement(row, "String", _about(word, line) | _place([word.box], size))


def _about(word: Word, line: Line) -> dict[str, str]:
    """A word's text and confidence, and the marks that cover half of it or more."""
    styles = {
        _STYLES[mark.kind]
        for mark in line.marks
        if mark.confidence >= 0.5
        and 2 * (min(mark.end, word.end) - max(mark.start, word.start)) >= word.end - word.start
    }
    about = {"CONTENT": printable(line.text[word.start : word.end]), "WC": f"{word.confidence:.3f}"}
    return about | {"STYLE": " ".join(sorted(styles))} if styles else about


def _place(boxes: list[Box], size: _Size) -> dict[str, str]:
    box = reduce(Box.union, boxes)
    left, top = round(box.left * size[0]), round(box.top * size[1])
    width, height = round(box.right * size[0]) - left, round(box.bottom * size[1]) - top
    return {"HPOS": str(left), "VPOS": str(top), "WIDTH": str(width), "HEIGHT": str(height)}
