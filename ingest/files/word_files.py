"""Reads DOCX files: the text that Word shows, with its underlines and strike-outs."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ingest.files.packages import open_package, scans_among, xml_parts
from ingest.files.styled import PageWriter, Typed, superscript
from ingest.files.symbols import family_of, symbol
from ingest.options import Limits
from ingest.pages import MarkKind

_OFF = ("0", "false", "off", "none")
# Deleted revisions, and the second copy of each text box that is kept for old versions of Word.
_UNSEEN = ("del", "moveFrom", "Fallback", "pPr", "rPr")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "cr": "\n", "br": "\n", "noBreakHyphen": "-"}


def read_docx(path: Path, limits: Limits) -> Typed:
    with open_package(path) as package:
        names = sorted(name for name in package.namelist() if name.startswith("word/"))
        stored = xml_parts(package, (name for name in names if name.endswith((".xml", ".rels"))), limits)

        def parts(*prefixes: str) -> list[Element]:
            return [_parse(data) for name, data in stored.items() if name.removeprefix("word/").startswith(prefixes)]

        reader, body = _Reader(parts("styles.")), parts("document")[0]
        for part in (*parts("header"), body, *parts("footnotes", "endnotes", "footer")):
            reader.read(part)
            reader.writer.end_paragraph()
        return Typed(reader.writer.pages(), scans_among(package, _pictures(body, parts("_rels/document")), limits))


def _pictures(body: Element, links: list[Element]) -> Iterator[str]:
    """The names in the package of the body's pictures, in order."""
    targets = {link.get("Id"): link.get("Target", "") for part in links for link in part}
    for picture in _seen(body, "blip", "imagedata"):
        target = targets.get(picture.get("embed") or picture.get("id"), "")
        yield posixpath.normpath(posixpath.join("word", target)).lstrip("/")


def _parse(data: bytes) -> Element:
    """Drops the namespaces, which differ between the two dialects of DOCX."""
    root = ElementTree.fromstring(data)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
    return root


def _settings(properties: Element | None) -> dict[str, str]:
    return {} if properties is None else {child.tag: child.get("val", "on") for child in properties}


def _seen(parent: Element, *tags: str) -> Iterator[Element]:
    """The outermost elements with these tags, through whatever links, revisions and fields wrap them."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _seen(child, *tags)


class _Reader:
    def __init__(self, style_sheets: list[Element]) -> None:
        self.writer = PageWriter()
        self._styles = {style.get("styleId"): style for sheet in style_sheets for style in sheet.iter("style")}

    def read(self, container: Element) -> None:
        for block in _seen(container, "p", "tbl"):
            self._block(block)
            self.writer.write("\n")

    def _block(self, block: Element) -> None:
        if block.tag == "p":
            self._paragraph(block)
            return
        for row in _seen(block, "tr"):
            for cell in _seen(row, "tc"):
                self.writer.next_cell()
                for index, inner in enumerate(_seen(cell, "p", "tbl")):
                    if index:
                        self.writer.end_line()
                    self._block(inner)
            self.writer.end_line()

    def _paragraph(self, paragraph: Element) -> None:
        settings = _settings(paragraph.find("pPr"))
        if settings.get("pageBreakBefore", "off") not in _OFF:
            self.writer.end_page()
        inherited = self._style(settings.get("pStyle"))
        for run in _seen(paragraph, "r"):
            own = _settings(run.find("rPr"))
            look = inherited | self._style(own.get("rStyle")) | own
            if look.get("vanish", "off") in _OFF:
                self._run(run, look)
        for box in _seen(paragraph, "txbxContent"):
            self.writer.end_line()
            self.read(box)

    def _run(self, run: Element, look: dict[str, str]) -> None:
        kinds = (("u", MarkKind.UNDERLINE), ("strike", MarkKind.STRIKE), ("dstrike", MarkKind.STRIKE))
        marks = [
            kind for name, kind in kinds if look.get(name, "off") not in _OFF and look.get("rStyle") != "Hyperlink"
        ]
        for part in run:
            if part.tag == "br" and part.get("type") == "page":
                self.writer.end_page()
            elif part.tag == "sym":
                family = family_of(part.get("font", "")) or "wingdings"
                self.writer.write(symbol(family, int(part.get("char", "20"), 16) & 0xFF), marks)
            else:
                text = (part.text or "") if part.tag == "t" else _CHARACTERS.get(part.tag, "")
                text = superscript(text) if look.get("vertAlign") == "superscript" else text
                self.writer.write(text, marks, bold=look.get("b", "off") not in _OFF)

    def _style(self, name: str | None, depth: int = 0) -> dict[str, str]:
        if (style := self._styles.get(name)) is None or depth > 20:
            return {}
        return self._style(_settings(style).get("basedOn"), depth + 1) | _settings(style.find("rPr"))
