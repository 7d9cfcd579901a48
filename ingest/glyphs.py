"""Characters in their places on an upright page: what both OCR and a PDF's text layer yield."""

from collections.abc import Callable
from dataclasses import dataclass

from ingest.pages import Box


@dataclass(frozen=True, slots=True)
class Glyph:
    """One character, or a space. `underline` and `strike` are the chances that it bears that mark."""

    char: str
    left: float
    right: float
    confidence: float = 1.0
    choices: str = ""
    underline: float = 0.0
    strike: float = 0.0


@dataclass(frozen=True, slots=True)
class Phrase:
    """Part of a printed line with no wide gap in it. `size` is the height of its capitals."""

    glyphs: tuple[Glyph, ...]
    middle: float
    size: float

    @property
    def left(self) -> float:
        return self.glyphs[0].left

    @property
    def right(self) -> float:
        return self.glyphs[-1].right

    @property
    def top(self) -> float:
        return self.middle - 0.7 * self.size

    @property
    def bottom(self) -> float:
        return self.middle + 0.8 * self.size

    @property
    def text(self) -> str:
        return "".join(glyph.char for glyph in self.glyphs)


# Takes left, top, right and bottom on the upright page to a box on the page as the file shows it.
Locate = Callable[[float, float, float, float], Box]
