"""Reads HTML as a browser would show it, without running or fetching anything."""

import re
from dataclasses import dataclass, replace
from html.parser import HTMLParser

from ingest.encodings import decode
from ingest.files.styled import PageWriter, superscript
from ingest.pages import MarkKind, Page

_CHARSET = re.compile(rb"""(?:<meta[^>]*charset|<\?xml[^>]*encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_STYLE_SHEET = re.compile(r"<style[^>]*>(.*?)</style>", re.IGNORECASE | re.DOTALL)
_SELECTOR = re.compile(r"[\w-]*([.#][\w-]+)?")
_PARAGRAPH = re.compile("p|h[1-6]|pre|blockquote|table|[uod]l|hr|address|section|article|header|footer")
_LINE = re.compile("div|li|tr|d[dt]|center|caption|figcaption|form|nav|main|body")
_EMPTY = re.compile("br|hr|img|meta|link|input|wbr|col|base|area|source|embed|param")
_DEFAULT_STYLES = {
    selector: style
    for selectors, style in {
        "u ins": "text-decoration: underline",
        "s del strike": "text-decoration: line-through",
        "pre xmp listing plaintext textarea": "white-space: pre",
        "script style title template": "display: none",
        "b strong": "font-weight: bold",
        "sup": "vertical-align: super",
    }.items()
    for selector in selectors.split()
}
_BOLD_WEIGHTS = ("bold", "bolder", "600", "700", "800", "900")
# What an opening tag closes, for pages that leave out closing tags, and how far out it looks.
_CLOSES = {"td": ("td th", "tr table"), "th": ("td th", "tr table"), "tr": ("tr", "table"), "li": ("li", "ul ol")}


@dataclass(frozen=True, slots=True)
class _Element:
    tag: str = ""
    marks: frozenset[MarkKind] = frozenset()
    hidden: bool = False
    preformatted: bool = False
    raised: bool = False
    bold: bool = False

    def child(self, tag: str, style: str) -> "_Element":
        decorations = re.findall(r"text-decoration(?:-line)?\s*:([^;]*)", style)[-1:]
        marks = {
            kind
            for word, kind in (("underline", MarkKind.UNDERLINE), ("line-through", MarkKind.STRIKE))
            if any(word in decoration for decoration in decorations) and tag != "a"
        }
        weights = re.findall(r"font-weight\s*:\s*(\w+)", style)
        return replace(
            self,
            tag=tag,
            marks=self.marks | marks,
            hidden=self.hidden or bool(re.search(r"display\s*:\s*none", style)),
            preformatted=self.preformatted or bool(re.search(r"white-space\s*:\s*pre", style)),
            raised=self.raised or bool(re.search(r"vertical-align\s*:\s*super", style)),
            bold=weights[-1] in _BOLD_WEIGHTS if weights else self.bold,
        )


def read_html(data: bytes) -> list[Page]:
    declared = _CHARSET.search(data[:4096])
    return read_html_text(decode(data, declared[1].decode() if declared else None))


def read_html_text(text: str) -> list[Page]:
    parser = _Parser(_styles(text))
    parser.feed(re.sub(r"(<pre\b[^>]*>)\n", r"\1", text, flags=re.IGNORECASE))
    parser.close()
    return parser.writer.pages()


def _styles(text: str) -> dict[str, str]:
    """The page's rules for plain selectors: `u`, `.failed`, `span.c3`, `#x`."""
    styles = dict(_DEFAULT_STYLES)
    sheet = re.sub(r"/\*.*?\*/|<!--|-->", "", " ".join(_STYLE_SHEET.findall(text)).lower(), flags=re.DOTALL)
    for rule in re.sub(r"@media[^{]*\{(?:[^{}]*\{[^{}]*\})*\s*\}", "", sheet).split("}"):
        selectors, _, style = rule.rpartition("{")
        for selector in map(str.strip, selectors.rpartition(";")[2].split(",")):
            if _SELECTOR.fullmatch(selector):
                styles[selector] = f"{styles.get(selector, '')};{style}"
    return styles


class _Parser(HTMLParser):
    def __init__(self, styles: dict[str, str]) -> None:
        super().__init__()
        self.writer = PageWriter()
        self._styles = styles
        self._open = [_Element()]
        self._cell_has_text = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _CLOSES:
            self._close(*map(str.split, _CLOSES[tag]))
        elif tag == "p":
            self._close(["p"], ["td", "th", "div"])
        style = self._style(tag, {name: (value or "").lower() for name, value in attrs})
        element = self._open[-1].child(tag, style)
        if not element.hidden:
            if re.search(r"break-before\s*:\s*(always|page)", style):
                self.writer.end_page()
            self._begin(tag)
        if not _EMPTY.fullmatch(tag):
            self._open.append(element)

    def handle_endtag(self, tag: str) -> None:
        self._close([tag], [])
        # Word wraps every cell in a paragraph, which must not break the row.
        if self._in_cell() and tag != "tr":
            return
        if _PARAGRAPH.fullmatch(tag):
            self.writer.end_paragraph()
        elif _LINE.fullmatch(tag):
            self.writer.end_line()

    def handle_data(self, data: str) -> None:
        element = self._open[-1]
        if element.hidden:
            return
        if not element.preformatted:
            data = re.sub(r"[ \t\n\f]+", " ", data)
            if self.writer.line[-1:] in ("", " ", "\t"):
                data = data.lstrip(" ")
        self._cell_has_text |= bool(data.strip())
        self.writer.write(superscript(data) if element.raised else data, element.marks, bold=element.bold)

    def _style(self, tag: str, attributes: dict[str, str]) -> str:
        names = ["", *(f".{name}" for name in attributes.get("class", "").split()), f"#{attributes.get('id')}"]
        rules = [self._styles.get(prefix + name, "") for name in names for prefix in ("", tag)]
        return ";".join([*rules, attributes.get("style", ""), "display:none" * ("hidden" in attributes)])

    def _begin(self, tag: str) -> None:
        if tag in ("td", "th"):
            self.writer.next_cell()
            self._cell_has_text = False
        elif tag == "br":
            self.writer.write("\n")
        elif self._in_cell() and not self._cell_has_text and tag not in ("tr", "table"):
            return
        elif _PARAGRAPH.fullmatch(tag) and not self._in_cell():
            self.writer.end_paragraph()
        elif _PARAGRAPH.fullmatch(tag) or _LINE.fullmatch(tag):
            self.writer.end_line()

    def _in_cell(self) -> bool:
        return any(element.tag in ("td", "th") for element in self._open[-20:])

    def _close(self, tags: list[str], bounds: list[str]) -> None:
        for index in range(len(self._open) - 1, max(0, len(self._open) - 500), -1):
            if self._open[index].tag in tags:
                del self._open[index:]
                return
            if self._open[index].tag in bounds:
                return
