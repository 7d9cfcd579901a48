"""The page types that every reader produces. Light enough to import anywhere."""

from dataclasses import dataclass
from enum import StrEnum
from functools import reduce


@dataclass(frozen=True, slots=True)
class Box:
    """A rectangle in fractions (0 to 1) of the page as a viewer shows the file, before any straightening."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def clipped(cls, *edges: float) -> "Box":
        """The box with these edges, kept within the page and rounded for storage."""
        return cls(*(round(min(max(float(edge), 0.0), 1.0), 5) for edge in edges))

    def overlaps(self, other: "Box", margin: float = 0) -> bool:
        across = min(self.right, other.right) - max(self.left, other.left)
        return min(across, min(self.bottom, other.bottom) - max(self.top, other.top)) > -margin

    def union(self, other: "Box") -> "Box":
        return Box(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )


@dataclass(frozen=True, slots=True)
class Word:
    """The word at `line.text[start:end]`.

    `choices` is empty, or has one string for each character: the other characters that it may be, likeliest first.
    """

    start: int
    end: int
    box: Box
    confidence: float = 1.0
    choices: tuple[str, ...] = ()


class MarkKind(StrEnum):
    UNDERLINE = "underline"
    STRIKE = "strike"


@dataclass(frozen=True, slots=True)
class Mark:
    """An underline or strike-out on `line.text[start:end]`. Under 0.5, it is a trace that is probably no mark."""

    kind: MarkKind
    start: int
    end: int
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Line:
    """A printed line, without markup. Indents and wide gaps are kept as spaces; an empty line parts paragraphs.

    `words` is empty where the file has no page image. `bold` has the spans that the file sets in bold type.
    """

    text: str
    words: tuple[Word, ...] = ()
    marks: tuple[Mark, ...] = ()
    bold: tuple[tuple[int, int], ...] = ()

    @property
    def box(self) -> Box | None:
        return reduce(Box.union, (word.box for word in self.words)) if self.words else None


class Origin(StrEnum):
    TEXT = "text"
    TYPESET = "typeset"
    OCR = "ocr"


@dataclass(frozen=True, slots=True)
class Page:
    """One page in reading order, numbered from 1.

    `failure` says why a page has no lines, if reading it failed. It is `transient` if the machine may be at fault.
    With `has_covered_text`, the file has words on this page that a viewer does not show, and that were not read.
    `lost` says why some or all of what a viewer does show gave no text, though reading did not fail.
    A page that `is_partly_typeset` had only its pictures or some lines read by OCR, whose words are never quite sure.
    """

    number: int
    origin: Origin
    lines: tuple[Line, ...] = ()
    failure: str | None = None
    transient: bool = False
    has_covered_text: bool = False
    lost: str | None = None
    is_partly_typeset: bool = False

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)
