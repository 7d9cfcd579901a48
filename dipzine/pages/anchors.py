"""Ties a correction to its place on a page, and applies it however that page is read later."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import product

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from corpus.changes import Correction, Edit
from ingest.markup import read_text
from ingest.pages import Box, Line, Mark, MarkKind, Page, Word

_CONTEXT = 30
# Out of 100: how like its old surroundings a quotation's must be, and new OCR like the archivist's.
_SAME_CONTEXT, _SAME_WORDS = 70, 70
# Characters by which the boxes of two runs of OCR may disagree.
_SLACK = 8


@dataclass(frozen=True, slots=True)
class Span:
    """`page.lines[row].text[start:end]`."""

    row: int
    start: int
    end: int

    def offset(self, page: Page) -> int:
        return sum(len(line.text) + 1 for line in page.lines[: self.row]) + self.start

    def box(self, page: Page) -> Box | None:
        boxes = [word.box for word in page.lines[self.row].words if word.start < self.end and word.end > self.start]
        return reduce(Box.union, boxes) if boxes else None


def anchor(page: Page, span: Span, text: str) -> Edit:
    """The edit that puts `text` in a span. It takes in whole words, since only they have boxes."""
    line = page.lines[span.row].text
    start, end = span.start, span.end
    while start and not line[start - 1].isspace():
        start -= 1
    while end < len(line) and not line[end].isspace():
        end += 1
    whole = Span(span.row, start, end)
    text = (line[start : span.start] + text + line[span.end : end]).strip()
    return Edit(line[start:end], text, whole.box(page), whole.offset(page), *_context(page, whole))


def corrected(page: Page, corrections: Iterable[Correction]) -> tuple[Page, list[Correction]]:
    """The page as the archivist reads it, and those corrections that no longer fit it. Each is applied whole or not."""
    misfits: list[Correction] = []
    for correction in corrections:
        if correction.typed is not None:
            page, misfits = _typed_in(page, correction.typed), []
            continue
        spans = [_locate(page, edit) for edit in correction.edits]
        found = [(span, edit) for span, edit in zip(spans, correction.edits, strict=True) if span]
        if len(found) < len(spans):
            misfits.append(correction)
            continue
        lines = list(page.lines)
        for span, edit in sorted(found, key=lambda pair: -pair[0].start):
            lines[span.row] = _rewritten(lines[span.row], span, edit, correction.underlined)
        page = replace(page, lines=tuple(lines))
    return page, misfits


def _typed_in(page: Page, text: str) -> Page:
    """The page with the archivist's typing for its text, which is read as a text file would be."""
    lines = tuple(line for typed in read_text(text, markdown=False) for line in typed.lines)
    return replace(page, lines=lines, failure=None)


def touches(box: Box, other: Box) -> bool:
    """Whether two boxes share words. Those of neighbouring lines may graze."""
    height = min(box.bottom - box.top, other.bottom - other.top)
    shared = min(box.bottom, other.bottom) - max(box.top, other.top)
    return min(box.right, other.right) > max(box.left, other.left) and shared > height / 2


def loosely(words: str) -> re.Pattern[str]:
    """Finds the words however they are spaced."""
    return re.compile(r"\s+".join(map(re.escape, words.split())))


def _context(page: Page, span: Span) -> tuple[str, str]:
    text, at = page.text, span.offset(page)
    end = at + span.end - span.start
    before, after = text[max(0, at - 8 * _CONTEXT) : at], text[end : end + 8 * _CONTEXT]
    return " ".join(before.split())[-_CONTEXT:], " ".join(after.split())[:_CONTEXT]


def _locate(page: Page, edit: Edit) -> Span | None:
    """Find an edit's words on the page: by their box if it has an image, and else by their neighbours."""

    def likeness(span: Span) -> float:
        before, after = _context(page, span)
        return (fuzz.ratio(before, edit.before) + fuzz.ratio(after, edit.after)) / 2

    def distance(span: Span) -> int:
        return abs(span.offset(page) - edit.offset)

    quoted = [
        Span(row, *found.span())
        for row, line in enumerate(page.lines)
        for found in re.finditer(rf"(?<!\S){loosely(edit.quote).pattern}(?!\S)", line.text)
    ]
    if edit.box and any(line.words for line in page.lines):
        unchanged = (span for span in quoted if span.box(page) == edit.box and likeness(span) == 100)
        return next(unchanged, None) or _under(page, edit, edit.box)
    fitting = [span for span in quoted if likeness(span) >= _SAME_CONTEXT or not distance(span)]
    return max(fitting, key=lambda span: (likeness(span), -distance(span)), default=None)


def _under(page: Page, edit: Edit, box: Box) -> Span | None:
    """The span of whatever is now read in the edit's box. The image never changes, so that is what was corrected."""
    rows = {row: list(_within(line, box)) for row, line in enumerate(page.lines)}
    row = max(rows, key=lambda row: sum(_shared_area(word.box, box) for word in rows[row]))
    if not (words := rows[row]):
        return None
    start, end = words[0].start, words[-1].end
    if fitted := _fitted(page.lines[row].text, start, end, edit):
        return Span(row, *fitted)
    width = min(words[-1].box.right, box.right) - max(words[0].box.left, box.left)
    return Span(row, start, end) if width >= (box.right - box.left) / 2 else None


def _fitted(line: str, start: int, end: int, edit: Edit) -> tuple[int, int] | None:
    """Move a span's ends to where the line reads most like the words meant. None if it nowhere does.

    Boxes can be a word out, and the archivist may have supplied words that the old OCR lacked and the new one has.
    """
    meant = (edit.quote, edit.text) if len(edit.text) >= len(edit.quote) else (edit.quote,)
    reach = _SLACK + max(0, len(edit.text) - len(edit.quote))
    words = list(re.finditer(r"\S+", line))
    starts = [start, *(word.start() for word in words if -reach <= word.start() - start <= _SLACK)]
    ends = [end, *(word.end() for word in words if -_SLACK <= word.end() - end <= reach)]

    agreement: dict[tuple[tuple[int, int], str], int] = {}
    for left, right in product(starts, ends):
        overlaps = left < end and right > start
        if overlaps and not _takes_neighbour(line[left:start], line[end:right], edit):
            agreement |= {((left, right), each): score for each, score in _agreements(line[left:right], meant)}
    return max(agreement, key=agreement.__getitem__)[0] if agreement else None


def _takes_neighbour(head: str, tail: str, edit: Edit) -> bool:
    """Whether the text added at either end is only what stood beside the edit when it was made."""
    head, tail = head.strip(), tail.strip()
    takes_before = bool(head) and f" {edit.before}".endswith(f" {head}")
    takes_after = bool(tail) and f"{edit.after} ".startswith(f"{tail} ")
    return takes_before or takes_after


def _agreements(text: str, meant: Iterable[str]) -> Iterator[tuple[str, int]]:
    """Each of the wordings that the text is like, with its length less the differences."""
    for each in meant:
        if fuzz.ratio(text, each) >= _SAME_WORDS:
            yield each, len(each) - Indel.distance(text, each)


def _within(line: Line, box: Box) -> Iterator[Word]:
    """The words in a box, and its share of one that has been run together with a neighbour."""
    for word in line.words:
        if touches(word.box, box):
            size = word.end - word.start
            pitch = (word.box.right - word.box.left) / size
            head, tail = (max(0.0, over / pitch) for over in (box.left - word.box.left, word.box.right - box.right))
            head, tail = (round(over) if over >= 1.25 else 0 for over in (head, tail))
            if head + tail < size and _shared_area(word.box, box) > pitch * (word.box.bottom - word.box.top) / 4:
                yield replace(word, start=word.start + head, end=word.end - tail)


def _shared_area(box: Box, other: Box) -> float:
    width = min(box.right, other.right) - max(box.left, other.left)
    return max(0.0, width) * max(0.0, min(box.bottom, other.bottom) - max(box.top, other.top))


def _rewritten(line: Line, span: Span, edit: Edit, underlined: bool | None) -> Line:
    """The line with an edit made, and its words and marks moved to fit."""
    head, tail = line.text[: span.start], line.text[span.end :]
    lead, trail = " " * bool(head[-1:].strip()), " " * bool(tail[:1].strip())
    new = lead + edit.text + trail
    start, end = span.start, span.start + len(new)

    def moved(at: int) -> int:
        if at >= span.end:
            return at + end - span.end
        return at if at <= start else start + round((at - start) * len(new) / (span.end - start))

    words = _words_before(line, start)
    if edit.box and line.words:
        words += _laid_out(edit.text, start + len(lead), edit.box)
    words += _words_after(line, span.end, moved)
    marks = [replace(mark, start=moved(mark.start), end=moved(mark.end)) for mark in line.marks]
    if underlined is not None:
        marks = _unmarked(marks, start, end)
    if underlined:
        marks.append(Mark(MarkKind.UNDERLINE, start, end))
    kept = sorted((mark for mark in marks if mark.start < mark.end), key=lambda mark: mark.start)
    bold = tuple((moved(first), moved(last)) for first, last in line.bold)
    return Line(head + new + tail, tuple(words), tuple(kept), bold)


def _words_before(line: Line, start: int) -> list[Word]:
    return [
        replace(word, end=min(word.end, start), choices=word.choices[: start - word.start])
        for word in line.words
        if word.start < start
    ]


def _words_after(line: Line, end: int, moved: Callable[[int], int]) -> Iterator[Word]:
    for word in line.words:
        if word.end > end:
            cut = max(0, end - word.start)
            yield replace(word, start=moved(word.start + cut), end=moved(word.end), choices=word.choices[cut:])


def _unmarked(marks: Iterable[Mark], start: int, end: int) -> list[Mark]:
    """The parts of each mark that lie before `start` and after `end`. Some may be empty."""
    parts = []
    for mark in marks:
        parts += [replace(mark, end=min(mark.end, start)), replace(mark, start=max(mark.start, end))]
    return parts


def _laid_out(text: str, start: int, box: Box) -> Iterator[Word]:
    """Sure words, spread evenly across the box as a typewriter would."""
    pitch = (box.right - box.left) / max(1, len(text))
    for found in re.finditer(r"\S+", text):
        left, right = (box.left + pitch * at for at in found.span())
        yield Word(start + found.start(), start + found.end(), Box.clipped(left, box.top, right, box.bottom))
