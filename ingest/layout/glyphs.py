"""Characters in their places on an upright page: what both OCR and a PDF's text layer yield."""

from collections.abc import Callable
from dataclasses import dataclass

from ingest.pages import Box


@dataclass(frozen=True, slots=True)
class Glyph:
    """One character, or a space. `middle` is that of the small letters on its line.

    `underline` and `strike` are the chances that it bears that mark.
    """

    char: str
    left: float
    right: float
    middle: float
    confidence: float = 1.0
    choices: str = ""
    underline: float = 0.0
    strike: float = 0.0
    bold: bool = False


@dataclass(frozen=True, slots=True)
class Phrase:
    """Part of a printed line with no wide gap in it. `size` is the height of its capitals."""

    glyphs: tuple[Glyph, ...]
    size: float

    @property
    def middle(self) -> float:
        return (self.glyphs[0].middle + self.glyphs[-1].middle) / 2

    @property
    def left(self) -> float:
        return self.glyphs[0].left

    @property
    def right(self) -> float:
        return self.glyphs[-1].right

    @property
    def text(self) -> str:
        return "".join(glyph.char for glyph in self.glyphs)


# Takes left, top, right and bottom on the upright page to a box on the page as the file shows it.
Locate = Callable[[float, float, float, float], Box]
