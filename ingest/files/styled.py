"""Builds pages from runs of text that may be underlined, struck out or bold."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from ingest.files.symbols import PRIVATE_ARROWS
from ingest.pages import Line, Mark, MarkKind, Origin, Page

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_SPELT_OUT = _LIGATURES | PRIVATE_ARROWS
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000\x0b\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\x00-\x08\x0d-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]")


def superscript(text: str) -> str:
    return text.translate(_SUPERSCRIPTS)


def tidy(text: str) -> str:
    """The text as it looks: one kind of space, whole accented letters, and nothing invisible."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", _ODD_SPACE.sub(" ", text))).translate(_SPELT_OUT)


@dataclass(frozen=True, slots=True)
class Typed:
    """A file's typed pages, and the names of the `scans` that are pasted in it. Each scan is a page, after those."""

    written: Sequence[Page]
    scans: Sequence[str] = ()

    @property
    def pages(self) -> Sequence[Page]:
        """The typed pages. There are none in a file that is only scans."""
        return self.written if not self.scans or any(page.lines for page in self.written) else ()

    @property
    def scanned(self) -> dict[int, str]:
        """The scans, by their page numbers."""
        return dict(enumerate(self.scans, len(self.pages) + 1))


@dataclass(frozen=True, slots=True)
class _Run:
    text: str
    marks: frozenset[MarkKind]
    bold: bool


class PageWriter:
    """Collects runs of text. A line feed ends a line, and a form feed ends a page."""

    def __init__(self) -> None:
        self._pages: list[list[Line]] = [[]]
        self._runs: list[_Run] = []

    @property
    def line(self) -> str:
        """The text of the unfinished line."""
        return "".join(run.text for run in self._runs)

    def write(self, text: str, marks: Iterable[MarkKind] = (), *, bold: bool = False) -> None:
        kinds = frozenset(marks)
        for part in re.split(r"([\n\f])", tidy(text)):
            if part == "\n":
                self._finish_line()
            elif part == "\f":
                self.end_line()
                self._pages.append([])
            elif part:
                self._runs.append(_Run(part, kinds, bold))

    def end_line(self) -> None:
        """Ends the line, if one has begun."""
        if self.line.strip():
            self._finish_line()
        self._runs = []

    def next_cell(self) -> None:
        """Parts the cells of a table's row with tabs."""
        if self._runs:
            self.write("\t")

    def end_page(self) -> None:
        """Ends the page, if one has begun."""
        self.end_line()
        if any(line.text for line in self._pages[-1]):
            self._pages.append([])

    def end_paragraph(self) -> None:
        self.end_line()
        if self._pages[-1] and self._pages[-1][-1].text:
            self._finish_line()

    def pages(self) -> list[Page]:
        self.end_line()
        for lines in self._pages:
            while lines and not lines[-1].text:
                lines.pop()
        while len(self._pages) > 1 and not self._pages[-1]:
            self._pages.pop()
        return [Page(number, Origin.TEXT, tuple(lines)) for number, lines in enumerate(self._pages, 1)]

    def _finish_line(self) -> None:
        marks = sorted((mark for kind in MarkKind for mark in self._marks(kind)), key=lambda mark: mark.start)
        bold = tuple(self._spans(lambda run: run.bold))
        self._pages[-1].append(Line(self.line.rstrip(), marks=tuple(marks), bold=bold))
        self._runs = []

    def _marks(self, kind: MarkKind) -> Iterator[Mark]:
        return (Mark(kind, *span) for span in self._spans(lambda run: kind in run.marks))

    def _spans(self, is_wanted: Callable[[_Run], bool]) -> Iterator[tuple[int, int]]:
        """Where the line's wanted runs stand, without the spaces at their ends."""
        start = 0
        for wanted, runs in groupby(self._runs, key=is_wanted):
            text = "".join(run.text for run in runs)
            if wanted and text.strip():
                yield start + len(text) - len(text.lstrip()), start + len(text.rstrip())
            start += len(text)
