"""A file's pages as one run of text, with the way back from any span to the page."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from statistics import fmean

from extract.source import FileRef, Source
from ingest.pages import Box, Line, MarkKind, Origin, Page, Word


@dataclass(frozen=True, slots=True)
class Row:
    """A line and its span in the flow. It `is_cell` if it is only part of the printed line."""

    start: int
    end: int
    line: Line
    page: Page
    number: int
    page_start: int
    is_cell: bool = False


class Flow:
    """Reports run over line ends and page breaks, so they are read from this and not page by page."""

    def __init__(self, pages: Sequence[Page], file: FileRef) -> None:
        self.file = file
        rows = []
        at = 0
        for page in pages:
            page_start = at
            for number, line in enumerate(page.lines, 1):
                rows.append(Row(at, at + len(line.text), line, page, number, page_start))
                at += len(line.text) + 1
        self._lay(rows)

    def rearranged(self, pieces: Sequence[tuple[Row, int, int]]) -> "Flow":
        """A flow with a line for each (row, start, end), whose sources still point to the page as printed."""
        flow, rows, at = Flow((), self.file), [], 0
        for row, start, end in pieces:
            line = Line(
                row.line.text[start:end],
                tuple(replace(word, start=word.start - start, end=word.end - start) for word in row.line.words),
                tuple(replace(mark, start=mark.start - start, end=mark.end - start) for mark in row.line.marks),
                tuple((first - start, last - start) for first, last in row.line.bold),
            )
            offset = row.start + start - row.page_start
            rows.append(Row(at, at + end - start, line, row.page, row.number, at - offset, line.text != row.line.text))
            at += end - start + 1
        flow._lay(rows)
        return flow

    def with_lines(self, lines: Sequence[Line]) -> "Flow":
        """A flow with other lines in the same places. Each must be as long as the one that it replaces."""
        if all(line is row.line for line, row in zip(lines, self.rows, strict=True)):
            return self
        flow = Flow((), self.file)
        flow._lay([replace(row, line=line) for row, line in zip(self.rows, lines, strict=True)])
        return flow

    def _lay(self, rows: list[Row]) -> None:
        self.rows: list[Row] = rows
        self.text: str = "\n".join(row.line.text for row in self.rows)
        self._starts = [row.start for row in self.rows]

    def row_index(self, at: int) -> int:
        return bisect_right(self._starts, at) - 1

    def row_at(self, at: int) -> Row:
        return self.rows[self.row_index(at)]

    def source(self, start: int, end: int) -> Source:
        """The first line of a span."""
        row = self.row_at(start)
        boxes = [word.box for word in _words(row, start, end)]
        box = reduce(Box.union, boxes) if boxes else None
        return Source(self.file.name, self.file.sha256, row.page.number, row.number, start - row.page_start, box)

    def is_ocr(self, at: int) -> bool:
        return self.row_at(at).page.origin is Origin.OCR

    def confidence(self, start: int, end: int) -> float:
        return min((word.confidence for word in _words(self.row_at(start), start, end)), default=1.0)

    def legibility(self, start: int, end: int) -> float:
        """The mean confidence of the words on a span's lines."""
        rows = self.rows[self.row_index(start) : self.row_index(end) + 1]
        return round(fmean([word.confidence for row in rows for word in row.line.words] or [1]), 2)

    def choices(self, start: int, end: int) -> tuple[str, ...]:
        """The OCR's other candidates for each character of part of a word, in lower case."""
        row = self.row_at(start)
        for word in _words(row, start, end):
            first = start - row.start - word.start
            if first >= 0 and any(found := word.choices[first : first + end - start]):
                return tuple(others.lower() for others in found)
        return ()

    def is_bold(self, at: int) -> bool:
        row = self.row_at(at)
        return any(start <= at - row.start < end for start, end in row.line.bold)

    def marked(self, kind: MarkKind, spans: Sequence[tuple[int, int]]) -> float:
        """The share of the spans' characters that bear a mark, each counted by the mark's confidence."""
        covered = 0.0
        for start, end in spans:
            row = self.row_at(start)
            for mark in row.line.marks:
                if mark.kind is kind:
                    covered += mark.confidence * max(
                        0, min(end, row.start + mark.end) - max(start, row.start + mark.start)
                    )
        return min(1.0, covered / max(1, sum(end - start for start, end in spans)))


def _words(row: Row, start: int, end: int) -> Iterator[Word]:
    return (
        word for word in row.line.words if row.start + word.start < min(end, row.end) and row.start + word.end > start
    )
