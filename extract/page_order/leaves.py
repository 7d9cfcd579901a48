"""The printed pages on a scanned sheet, which may hold two side by side."""

from dataclasses import dataclass, replace
from itertools import accumulate

from ingest.pages import Box, Line, Page

# How far, as a share of the sheet, a page's print may reach over the middle.
_OFF_CENTRE = 0.08


@dataclass(frozen=True, slots=True)
class Leaf:
    """A page of a file, or its left (`a`) or right (`b`) `half`. Its lines follow the first `skipped` of the page's."""

    page: Page
    half: str = ""
    skipped: int = 0

    @property
    def name(self) -> str:
        return f"{self.page.number}{self.half}"


def halves(page: Page) -> tuple[Leaf, Leaf]:
    """A sheet's two pages. If its print runs across the middle, all of it is on the first."""
    fold = fold_of(page)
    at = len(page.lines) if fold is None else fold
    return Leaf(replace(page, lines=page.lines[:at]), "a"), Leaf(replace(page, lines=page.lines[at:]), "b", at)


def fold_of(page: Page) -> int | None:
    """How many lines are on the left of the sheet, if the rest are all on its right."""
    spans = _spans(page.lines)
    reach = list(accumulate((end for _, end in spans.values()), max, initial=0.0))
    rest = list(accumulate((start for start, _ in reversed(spans.values())), min, initial=1.0))[::-1]
    folds = [
        (left - right, at)
        for at, left, right in zip([*spans, len(page.lines)], reach, rest, strict=True)
        if left < min(right, 0.5 + _OFF_CENTRE) and right > 0.5 - _OFF_CENTRE
    ]
    return min(folds)[1] if folds else None


def _spans(lines: tuple[Line, ...]) -> dict[int, tuple[float, float]]:
    """Where each printed line starts and ends, across the sheet as it is held for reading."""
    printed = {at: line for at, line in enumerate(lines) if line.words}
    across = sum(line.words[-1].box.left - line.words[0].box.left for line in printed.values())
    down = sum(line.words[-1].box.top - line.words[0].box.top for line in printed.values())

    def span(box: Box) -> tuple[float, float]:
        start, end = (box.left, box.right) if abs(across) >= abs(down) else (box.top, box.bottom)
        return (start, end) if max(across, down, key=abs) >= 0 else (1 - end, 1 - start)

    return {at: span(box) for at, line in printed.items() if (box := line.box)}
