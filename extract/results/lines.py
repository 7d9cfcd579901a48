"""A file's lines without the blank ones, which some formats add and others lose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from extract.parsing.flow import Flow
from extract.source import Source


@dataclass(frozen=True, slots=True)
class TextLine:
    """`start` is the offset of `text` in the flow."""

    start: int
    text: str
    follows_blank: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def source(self, flow: Flow) -> Source:
        return flow.source(self.start, self.end)


def text_lines(flow: Flow) -> list[TextLine]:
    lines = []
    follows_blank = True
    for row in flow.rows:
        text = row.line.text
        if stripped := text.strip():
            lines.append(TextLine(row.start + len(text) - len(text.lstrip()), stripped, follows_blank))
        follows_blank = not stripped
    return lines


def above(lines: Sequence[TextLine], at: int, most: int) -> Iterator[int]:
    """The places of the lines over one, nearest first."""
    return iter(range(at - 1, max(-1, at - 1 - most), -1))
