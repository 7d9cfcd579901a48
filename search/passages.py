"""Cuts a page into passages, which are what a search finds, and says where each one is."""

import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import pairwise

import msgspec

from extract.contacts import MASK

# In characters. A page of up to SHORT_PAGE is one passage. A longer one is cut near to every _USUAL.
SHORT_PAGE = 6000
_LEAST, _USUAL, _MOST = 600, 1200, 3000
_SENTENCE_END = r"""(?<=[.!?:"'”)])"""
# Where a passage may end, the best first. A phrase is not found across a cut, so few should fall within a sentence.
_ENDS = [
    re.compile(form)
    for form in (
        rf"{_SENTENCE_END}[ \t]*\n(?:[ \t]*\n)+",
        r"(?<![-\u00ad\u2010¬\s])[ \t]*\n(?:[ \t]*\n)+(?![ \t]*[a-z])",
        rf"{_SENTENCE_END}[ \t]*\n(?![ \t]*[a-z])",
        r"(?<=[a-z]{4}[.!?]) +(?=[A-Z])",
        r"(?<![-\u00ad\u2010¬\s])[ \t]*\n",
        r"(?<![-\u00ad\u2010¬\s])\s+",
    )
]

Span = tuple[int, int]


class Place(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A passage: characters `start` to `end` of a page, beginning on `line`. `masked` and `press` are spans of it.

    `heading` is its section's, and `public_heading` the same with addresses masked. Passages with the same `notice`
    are printings of one.
    """

    document: str
    page: int
    start: int
    end: int
    line: int
    checksum: int
    masked: tuple[Span, ...] = ()
    press: tuple[Span, ...] = ()
    heading: str | None = None
    public_heading: str | None = None
    notice: str | None = None

    def text(self, page: str, *, mask: bool, press: bool) -> str | None:
        """The passage as a search sees it, or None if the page has changed since it was indexed."""
        text = page[self.start : self.end]
        if checksum(text) != self.checksum:
            return None
        text = _covered(text, self.masked if mask else (), MASK)
        return _covered(text, () if press else self.press, " ")

    def column(self, page: str) -> int:
        """How many characters of its first line stand before the passage."""
        return self.start - page.rfind("\n", 0, self.start) - 1


def checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def cut(page: str, section_starts: Iterable[int]) -> Iterator[Span]:
    """The passages of a page. On a long one, each section starts a new passage."""
    if len(page) <= SHORT_PAGE:
        yield 0, len(page)
        return
    for start, end in pairwise(sorted({0, *section_starts, len(page)})):
        while start < end:
            stop = _end_of_passage(page, start, end)
            if not page[start:stop].isspace():
                yield start, stop
            start = stop


def _end_of_passage(page: str, start: int, end: int) -> int:
    if end - start <= _USUAL + _LEAST:
        return end
    last = min(start + _MOST, end)
    for pattern in _ENDS:
        # The end of a section is as good as any, and leaves no scrap behind.
        stops = [found.end() for found in pattern.finditer(page, start + _LEAST, last) if found.end() < last]
        if stops or last == end:
            return min(stops or [end], key=lambda stop: abs(stop - start - _USUAL))
    return last


def _covered(text: str, spans: Iterable[Span], cover: str) -> str:
    """The text with all but the spaces and line ends in some spans replaced."""
    for start, end in spans:
        text = text[:start] + re.sub(r"\S", cover, text[start:end]) + text[end:]
    return text
