"""The stretches of a passage that show why it was found."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import compress, count
from typing import NamedTuple

from ingest.hyphens import join_broken_words
from search.conditions import Condition, sought, stretches
from search.results import Excerpt
from search.words import located

WIDTH = 170
_BESIDE = 80  # characters on each side of an occurrence


class Match(NamedTuple):
    """Characters `start` to `end` of a passage. `phrase` tells which of a query's phrases they are."""

    start: int
    end: int
    terms: tuple[str, ...]
    phrase: int
    exact: bool


class Matched:
    """A passage with its `matches`, in order and apart. It begins at `column` of `line`."""

    def __init__(self, text: str, line: int, column: int, exact: Condition, tolerant: Condition) -> None:
        self._text, self._line, self._column = text, line, column
        words, self._starts, self._ends = located(text)
        sure = {(first, last) for first, last, _ in _stretches(words, exact)}
        self.matches: list[Match] = []
        for first, last, phrase in sorted(_stretches(words, tolerant), key=lambda each: (each[0], -each[1])):
            if not self.matches or self._starts[first] >= self.matches[-1].end:
                span = self._starts[first], self._ends[last]
                self.matches.append(Match(*span, tuple(words[first : last + 1]), phrase, (first, last) in sure))

    def excerpts(self) -> tuple[list[Excerpt], Excerpt]:
        """Excerpts that between them show every match, and the one with the most of the query's phrases."""
        if not self.matches:
            opening = self._excerpt([], self._starts[0] if self._starts else 0)
            return [opening], opening
        runs: list[list[Match]] = []
        for match in self.matches:
            if runs and match.end <= runs[-1][0].start + WIDTH * 2 // 3:
                runs[-1].append(match)
            else:
                runs.append([match])
        excerpts = [self._excerpt(run, run[0].start) for run in runs]
        merits = [(any(match.exact for match in run), len({match.phrase for match in run})) for run in runs]
        return excerpts, excerpts[merits.index(max(merits))]

    def in_context(self, match: Match) -> tuple[str, str, str]:
        """The words before a match, its own, and those after it."""
        start, end = self._from(match.start - _BESIDE), max(match.end, self._until(match.end + _BESIDE))
        before, after = self._plain(start, match.start), self._plain(match.end, end)
        return before.strip(), self._plain(match.start, match.end), after.strip()

    def place_of(self, at: int) -> tuple[int, int]:
        """The line and the column of a character."""
        lines = self._text.count("\n", 0, at)
        return self._line + lines, at - self._text.rfind("\n", 0, at) - 1 if lines else self._column + at

    def _excerpt(self, run: list[Match], anchor: int) -> Excerpt:
        """A run of matches on one line, with an ellipsis where it is cut."""
        start = self._from(anchor - WIDTH // 3) if anchor > WIDTH // 2 else 0
        end = max(run[-1].end + WIDTH // 5 if run else 0, start + WIDTH)
        end = max(self._until(end), run[-1].end if run else 0)
        shown, marks, done = "", [], start
        for match in (each for each in self.matches if start <= each.start and each.end <= end):
            shown = (shown + self._plain(done, match.start)).lstrip()
            own = self._plain(match.start, match.end)
            marks.append((bool(start) + len(shown), bool(start) + len(shown) + len(own)))
            shown, done = shown + own, match.end
        shown = (shown + self._plain(done, end)).strip()
        is_cut = end < len(self._text.rstrip())
        return Excerpt(*self.place_of(anchor), f"{'…' * bool(start)}{shown}{'…' * is_cut}", tuple(marks))

    def _from(self, limit: int) -> int:
        """Where the text starts, or else the first word from `limit` on."""
        return self._starts[bisect_left(self._starts, limit)] if limit > 0 else 0

    def _until(self, limit: int) -> int:
        """Where the text ends, or else the last word that fits within `limit`."""
        if len(self._text) <= limit:
            return len(self._text)
        fitting = bisect_right(self._ends, limit)
        return self._ends[fitting - 1] if fitting else 0

    def _plain(self, start: int, end: int) -> str:
        """A stretch on one line, with its broken words mended and single spaces."""
        return " ".join(f"|{join_broken_words(self._text[start:end])}|".split())[1:-1]


def _stretches(words: list[str], condition: Condition) -> Iterator[tuple[int, int, int]]:
    """Each match's first and last word, and the number of its phrase."""
    phrases = list(sought(condition))
    wanted = frozenset().union(*(word for phrase in phrases for word in phrase.words))
    places = defaultdict(list)
    for at in compress(count(), map(wanted.__contains__, words)):
        places[words[at]].append(at)
    for number, phrase in enumerate(phrases):
        own = [{at for term in word.intersection(places) for at in places[term]} for word in phrase.words]
        yield from ((first, last, number) for first, last in stretches(phrase, own))
