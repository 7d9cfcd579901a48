"""The stretch of a page that shows why it was found."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass

from search.conditions import Condition, sought, stretches
from search.contents import mended
from search.words import spans

WIDTH = 170


@dataclass(frozen=True, slots=True)
class Snippet:
    """`marks` are the matches in `text`. `words` are the terms matched anywhere on the page, to box on its image."""

    text: str
    marks: tuple[tuple[int, int], ...]
    line: int
    words: tuple[str, ...]


def snippet(page: str, exact: Condition, tolerant: Condition) -> Snippet:
    text = mended(page)
    words = list(spans(text))
    found = _matches(words, tolerant)
    anchors = _matches(words, exact) or found or [(0, 0, 0)]

    def phrases_near(start: int) -> int:
        near = found[bisect_left(found, (start - WIDTH // 3,)) : bisect_left(found, (start + WIDTH * 2 // 3,))]
        return len({phrase for _, end, phrase in near if end <= start + WIDTH * 2 // 3})

    anchor, anchor_end, _ = max(anchors[:200], key=lambda match: phrases_near(match[0]))
    start = words[bisect_left(words, anchor - WIDTH // 3, key=lambda word: word[1])][1] if anchor > WIDTH // 2 else 0
    fitting = bisect_right(words, start + WIDTH, key=lambda word: word[2])
    end = max(anchor_end, len(text) if len(text) <= start + WIDTH else words[fitting - 1][2] if fitting else 0)
    shown, marks, done = "…" if start else "", [], start
    for at, to, _ in sorted(found, key=lambda match: (match[0], -match[1])):
        if at >= done and to <= end:
            shown += _one_line(text[done:at], after=shown)
            marks.append((len(shown), len(shown := shown + _one_line(text[at:to], after=shown))))
            done = to
    shown = (shown + _one_line(text[done:end], after=shown)).rstrip() + ("…" if end < len(text.rstrip()) else "")
    matched = {term for stretch in {text[at:to] for at, to, _ in found} for term, _, _ in spans(stretch)}
    return Snippet(shown, tuple(marks), _line_of(page, text[:anchor]), tuple(sorted(matched)))


def _matches(words: list[tuple[str, int, int]], condition: Condition) -> list[tuple[int, int, int]]:
    """Each match's start, end and phrase, in the order of the page."""
    phrases = list(sought(condition))
    wanted = frozenset().union(*(word for phrase in phrases for word in phrase.words))
    places = defaultdict(list)
    for at in [at for at, word in enumerate(words) if word[0] in wanted]:
        places[words[at][0]].append(at)
    return sorted(
        (words[first][1], words[last][2], number)
        for number, phrase in enumerate(phrases)
        for first, last in stretches(
            phrase, [{at for term in word.intersection(places) for at in places[term]} for word in phrase.words]
        )
    )


def _one_line(text: str, after: str) -> str:
    squeezed = " ".join(f"|{text}|".split())[1:-1]
    return squeezed if after else squeezed.lstrip()


def _line_of(page: str, before: str) -> int:
    """Mending broken words takes out line ends but no letters, so letters are counted."""
    if page.startswith(before):
        return before.count("\n") + 1
    left = sum(map(str.isalnum, before))
    for number, line in enumerate(page.split("\n"), 1):
        left -= sum(map(str.isalnum, line))
        if left < 0:
            return number
    return 1
