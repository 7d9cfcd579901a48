"""Which files are copies of one issue, and which copy is the best."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from extract.source import IssueRef
from ingest.pages import Page

_PHRASE = 4
# The share of a file's phrases that another must have. Two issues of a zine share their headings and players' names.
_SAME_DATE, _NO_DATE, _OTHER_DATE = 0.15, 0.35, 0.6
# A page is clear if it has this many phrases, and this share of its letters is legible.
_CLEAR_PHRASES, _CLEAR = 50, 0.7


@dataclass(frozen=True, slots=True)
class Copy:
    """`legible` counts the letters that were read, each by how surely. `clear` has the phrases of each clear page."""

    issue: IssueRef
    phrases: frozenset[int]
    clear: tuple[frozenset[int], ...]
    legible: float
    corrected: bool

    @classmethod
    def of(cls, issue: IssueRef, pages: Sequence[Page], corrected: bool) -> "Copy":
        """Reduce a file's pages to what comparing copies needs."""
        phrases, legible = [_phrases(page) for page in pages], [_legible(page) for page in pages]
        clear = tuple(
            own
            for page, own, letters in zip(pages, phrases, legible, strict=True)
            if len(own) >= _CLEAR_PHRASES and letters >= _CLEAR * sum(map(str.isalnum, page.text))
        )
        return cls(issue, frozenset().union(*phrases), clear, sum(legible), corrected)


def _phrases(page: Page) -> frozenset[int]:
    """A hash of each run of a few words."""
    words = re.findall(r"[^\W_]+", page.text.casefold())
    return frozenset(map(hash, zip(*(words[at:] for at in range(_PHRASE)), strict=False)))


def _legible(page: Page) -> float:
    spans: list[tuple[str, float]] = []
    for line in page.lines:
        spans += [(line.text[word.start : word.end], word.confidence) for word in line.words] or [(line.text, 1.0)]
    return sum(sum(map(str.isalnum, text)) * confidence**2 for text, confidence in spans)


def spare_copies(files: Mapping[str, Copy]) -> dict[str, str]:
    """Of files with one title and number, those that say what a better one says, each with that better one.

    A supplement, or an issue whose number was misread, says something else. A corrected copy is the better, so that no
    correction goes out of use.
    """
    read: list[str] = []
    spare = {}
    for id in sorted(files, key=lambda id: (not files[id].corrected, -files[id].legible, id)):
        if better := next((other for other in read if _repeats(files[id], files[other])), None):
            spare[id] = better
        else:
            read.append(id)
    return spare


def _repeats(copy: Copy, better: Copy) -> bool:
    """Whether a file says nothing that the better one does not."""
    if any(len(page & better.phrases) < _SAME_DATE * len(page) for page in copy.clear):
        return False  # It has a page that the better one lacks, which may hold a season.
    shared = len(copy.phrases & better.phrases) / max(1, len(copy.phrases))
    return shared >= _share_needed(copy.issue, better.issue)


def _share_needed(one: IssueRef, other: IssueRef) -> float:
    agree = [a == b for a, b in ((one.year, other.year), (one.month, other.month)) if a and b]
    if not all(agree):
        return _OTHER_DATE
    return _SAME_DATE if len(agree) == 2 else _NO_DATE
