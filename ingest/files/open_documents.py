"""Reads OpenDocument text (ODT), with its underlines and strike-outs."""

import re
from pathlib import Path

from odfdo import Document, Element

from ingest.files.packages import open_package, scans_among, xml_parts
from ingest.files.styled import PageWriter, Typed
from ingest.options import Limits
from ingest.pages import MarkKind

_Look = dict[str, str]
_PARAGRAPHS = ("text:p", "text:h")
_UNSEEN = ("text:tracked-changes", "office:annotation", "text:note-citation", "svg:title", "svg:desc")
_CHARACTERS = {"text:tab": "\t", "text:line-break": "\n"}
_LINES = {"style:text-underline-style": MarkKind.UNDERLINE, "style:text-line-through-style": MarkKind.STRIKE}
_MOST_SPACES = 200


def read_odt(path: Path, limits: Limits) -> Typed:
    with open_package(path) as package:
        xml_parts(package, {"content.xml", "styles.xml"}.intersection(package.namelist()), limits)
        document = Document(path)
        reader = _Reader(document, has_styles="styles.xml" in package.namelist())
        for part in (*reader.margins("header"), document.body, *reader.margins("footer")):
            reader.read(part, {}, in_paragraph=False)
            reader.writer.end_paragraph()
        return Typed(reader.writer.pages(), scans_among(package, reader.pictures, limits))


class _Reader:
    def __init__(self, document: Document, has_styles: bool) -> None:
        self.writer = PageWriter()
        self.pictures: list[str] = []
        self._roots = [document.content.root, *([document.styles.root] if has_styles else [])]
        styles = (style for root in reversed(self._roots) for style in root.get_elements("//style:style"))
        self._styles = {style.attributes.get("style:name"): style for style in styles}
        self._cell_is_new: bool | None = None

    def margins(self, kind: str) -> list[Element]:
        """The first header or footer."""
        return self._roots[-1].get_elements(f"//style:{kind}")[:1]

    def read(self, element: Element, inherited: _Look, in_paragraph: bool) -> None:
        attributes = element.attributes
        own = {} if element.tag == "text:a" else self._style(attributes.get("text:style-name"))
        look = inherited | own
        if element.tag in _UNSEEN or look.get("text:display") == "none":
            return
        if own.get("fo:break-before") == "page":
            self.writer.end_page()
        self._begin(element, attributes, look)
        in_paragraph |= element.tag in _PARAGRAPHS
        is_spacing = element.tag in (*_CHARACTERS, "text:s")
        self._write(element.text if in_paragraph and not is_spacing else "", look)
        for child in element.children:
            self.read(child, look, in_paragraph)
            self._write((child.tail or "") if in_paragraph else "", look)
        self._end(element)
        if own.get("fo:break-after") == "page":
            self.writer.end_page()

    def _begin(self, element: Element, attributes: dict[str, str], look: _Look) -> None:
        if element.tag == "table:table-cell":
            self.writer.next_cell()
            self._cell_is_new = True
        elif element.tag in _PARAGRAPHS and not self._cell_is_new:
            self.writer.end_line()
        elif element.tag == "draw:image":
            self.pictures.append(attributes.get("xlink:href", ""))
        elif element.tag == "text:s":
            self.writer.write(" " * min(int(attributes.get("text:c", 1)), _MOST_SPACES), _marks(look))
        else:
            self.writer.write(_CHARACTERS.get(element.tag, ""), _marks(look))

    def _end(self, element: Element) -> None:
        if element.tag == "table:table-row":
            self.writer.end_line()
            self._cell_is_new = None
        elif element.tag in _PARAGRAPHS and self._cell_is_new is None:
            self.writer.write("\n")
        elif element.tag in _PARAGRAPHS:
            self._cell_is_new = False

    def _write(self, text: str, look: _Look) -> None:
        self.writer.write(re.sub(r"[ \t\r\n]+", " ", text), _marks(look), bold=look.get("fo:font-weight") == "bold")

    def _style(self, name: str | None, depth: int = 0) -> _Look:
        if name is None or (style := self._styles.get(name)) is None or depth > 20:
            return {}
        own = {key: value for properties in style.children for key, value in properties.attributes.items()}
        return self._style(style.attributes.get("style:parent-style-name"), depth + 1) | own


def _marks(look: _Look) -> list[MarkKind]:
    return [kind for name, kind in _LINES.items() if look.get(name, "none") != "none"]
