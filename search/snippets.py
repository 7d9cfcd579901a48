"""The stretch of a page that shows why it was found."""

from collections.abc import Sequence
from dataclasses import dataclass

from ingest.hyphens import join_broken_words
from search.engine import Clause
from search.words import spans

WIDTH = 170


@dataclass(frozen=True, slots=True)
class Snippet:
    """`marks` are the matches in `text`. `words` are the terms matched anywhere on the page, to box on its image."""

    text: str
    marks: tuple[tuple[int, int], ...]
    line: int
    words: tuple[str, ...]


def snippet(page: str, exact: Sequence[Clause], tolerant: Sequence[Clause]) -> Snippet:
    text = join_broken_words(page)
    words = list(spans(text))
    found = _matches(words, tolerant)
    anchors = _matches(words, exact) or found or [(0, 0, 0)]

    def clauses_near(start: int) -> int:
        return len({clause for at, end, clause in found if start - WIDTH // 3 <= at and end <= start + WIDTH * 2 // 3})

    anchor, anchor_end, _ = max(anchors[:200], key=lambda match: clauses_near(match[0]))
    start = min((at for _, at, _ in words if at >= anchor - WIDTH // 3), default=0) if anchor > WIDTH // 2 else 0
    end = max((to for _, _, to in words if to <= start + WIDTH), default=0) if len(text) > start + WIDTH else len(text)
    end = max(end, anchor_end)
    shown, marks, done = "…" if start else "", [], start
    for at, to, _ in found:
        if at >= done and to <= end:
            shown += _one_line(text[done:at], after=shown)
            marks.append((len(shown), len(shown := shown + _one_line(text[at:to], after=shown))))
            done = to
    shown = (shown + _one_line(text[done:end], after=shown)).rstrip() + ("…" if end < len(text.rstrip()) else "")
    matched = sorted({term for at, to, _ in found for term, _, _ in spans(text[at:to])})
    return Snippet(shown, tuple(marks), _line_of(page, text[:anchor]), tuple(matched))


def _matches(words: Sequence[tuple[str, int, int]], clauses: Sequence[Clause]) -> list[tuple[int, int, int]]:
    """Each match's start, end and clause, in the order of the page."""
    return sorted(
        (words[at][1], words[at + len(phrase) - 1][2], number)
        for number, clause in enumerate(clauses)
        for phrase in clause
        for at in range(len(words) - len(phrase) + 1)
        if words[at][0] in phrase[0] and all(words[at + n][0] in word for n, word in enumerate(phrase))
    )


def _one_line(text: str, after: str) -> str:
    squeezed = " ".join(f"|{text}|".split())[1:-1]
    return squeezed if after else squeezed.lstrip()


def _line_of(page: str, before: str) -> int:
    """Mending broken words takes out line ends but no letters, so letters are counted."""
    left = sum(char.isalnum() for char in before)
    for number, line in enumerate(page.split("\n"), 1):
        left -= sum(char.isalnum() for char in line)
        if left < 0:
            return number
    return 1
