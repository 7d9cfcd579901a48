"""The stretch of a page that shows why it was found."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, count

from search.conditions import Condition, sought, stretches
from search.contents import mended
from search.words import located, terms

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
    words, starts, ends = located(text)

    def matches(condition: Condition) -> list[tuple[int, int, int]]:
        return sorted((starts[first], ends[last], phrase) for first, last, phrase in _matches(words, condition))

    found = matches(tolerant)
    anchors = matches(exact) or found or [(0, 0, 0)]

    def phrases_near(start: int) -> int:
        near = found[bisect_left(found, (start - WIDTH // 3,)) : bisect_left(found, (start + WIDTH * 2 // 3,))]
        return len({phrase for _, end, phrase in near if end <= start + WIDTH * 2 // 3})

    anchor, anchor_end, _ = max(anchors[:200], key=lambda match: phrases_near(match[0]))
    start = starts[bisect_left(starts, anchor - WIDTH // 3)] if anchor > WIDTH // 2 else 0
    end = max(anchor_end, _last_end(text, ends, start + WIDTH))
    shown, marks = _marked(text, start, end, found)
    matched = {term for stretch in {text[at:to] for at, to, _ in found} for term in terms(stretch)}
    return Snippet(shown, tuple(marks), _line_of(page, text[:anchor]), tuple(sorted(matched)))


def _last_end(text: str, ends: list[int], limit: int) -> int:
    """Where the text ends, or else the last word that fits within `limit`."""
    if len(text) <= limit:
        return len(text)
    fitting = bisect_right(ends, limit)
    return ends[fitting - 1] if fitting else 0


def _marked(text: str, start: int, end: int, found: list[tuple[int, int, int]]) -> tuple[str, list[tuple[int, int]]]:
    """The stretch on one line, with an ellipsis where it is cut, and the places of the matches in it."""
    shown = "…" if start else ""
    marks, done = [], start
    for at, to, _ in sorted(found, key=lambda match: (match[0], -match[1])):
        if at >= done and to <= end:
            before = shown + _one_line(text[done:at], after=shown)
            shown = before + _one_line(text[at:to], after=before)
            marks.append((len(before), len(shown)))
            done = to
    shown = (shown + _one_line(text[done:end], after=shown)).rstrip()
    is_cut = end < len(text.rstrip())
    return f"{shown}…" if is_cut else shown, marks


def _matches(words: list[str], condition: Condition) -> Iterator[tuple[int, int, int]]:
    """Each match's first and last word, and the number of its phrase."""
    phrases = list(sought(condition))
    wanted = frozenset().union(*(word for phrase in phrases for word in phrase.words))
    places = defaultdict(list)
    for at in compress(count(), map(wanted.__contains__, words)):
        places[words[at]].append(at)
    for number, phrase in enumerate(phrases):
        own = [{at for term in word.intersection(places) for at in places[term]} for word in phrase.words]
        yield from ((first, last, number) for first, last in stretches(phrase, own))


def _one_line(text: str, after: str) -> str:
    squeezed = " ".join(f"|{text}|".split())[1:-1]
    return squeezed if after else squeezed.lstrip()


def _line_of(page: str, before: str) -> int:
    """The line of the page on which `before` ends. Letters are counted, since mending words takes out line ends."""
    if page.startswith(before):
        return before.count("\n") + 1
    left = sum(map(str.isalnum, before))
    for number, line in enumerate(page.split("\n"), 1):
        left -= sum(map(str.isalnum, line))
        if left < 0:
            return number
    return 1
