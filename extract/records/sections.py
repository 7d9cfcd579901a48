"""An issue's sections and paragraphs, page by page, as search and the viewer use them."""

import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean

from extract.contacts import mask_contacts
from extract.parsing.flow import Flow
from extract.records.kinds import Paragraphs, Section
from extract.records.tagging.labels import Kind
from extract.records.tagging.passages import Passage
from extract.records.tagging.sections import Stretch
from extract.records.words import one_line

_LONGEST_HEADING = 70
# In the other kinds, a short line is an entry, a power or a dateline.
_HEADED_WITHIN = (Kind.ARTICLE, Kind.NOTICE, Kind.LETTER)
_FEWEST_WORDS = 12


def page_sections(flow: Flow, stretches: Sequence[Stretch]) -> Iterator[Section]:
    """A section that runs over a page's end is given for each page, under the same heading."""
    for stretch in stretches:
        confidence = round(fmean(chances[stretch.kind] for chances in stretch.chances), 2)
        for passages in _under_headings(stretch):
            heading = one_line(passages[0].text).strip(" *=-_#:") if _is_a_heading(passages[0]) else None
            for page, first, last in _lines(flow, passages[0].start, passages[-1].end):
                yield Section(stretch.kind.value, page, first, last, confidence, heading)


def page_paragraphs(flow: Flow, passages: Sequence[Passage]) -> Iterator[Paragraphs]:
    """The paragraphs of prose on each page, with digests that do not depend on how they were wrapped."""
    pages: dict[int, list[tuple[int, int, int]]] = {}
    for passage in passages:
        words = re.findall(r"[^\W_]+", passage.text)
        if sum(word.islower() for word in words) >= _FEWEST_WORDS:
            digest = zlib.crc32("".join(words).lower().encode())
            for page, first, last in _lines(flow, passage.start, passage.end):
                pages.setdefault(page, []).append((first, last, digest))
    return (Paragraphs(page, tuple(spans)) for page, spans in pages.items())


def _lines(flow: Flow, start: int, end: int) -> Iterator[tuple[int, int, int]]:
    """Each page of a span, with the span's first and last line there."""
    rows = flow.rows[flow.row_index(start) : flow.row_index(end) + 1]
    for page, group in groupby(rows, key=lambda row: row.page.number):
        lines = [row.number for row in group]
        yield page, lines[0], lines[-1]


def _under_headings(stretch: Stretch) -> list[list[Passage]]:
    parts = [[stretch.passages[0]]]
    for passage in stretch.passages[1:]:
        follows_prose = len(parts[-1][-1].text) > _LONGEST_HEADING
        if stretch.kind in _HEADED_WITHIN and follows_prose and passage.parted and _is_a_heading(passage):
            parts.append([])
        parts[-1].append(passage)
    return parts


def _is_a_heading(passage: Passage) -> bool:
    text = one_line(passage.text)
    words = re.findall(r"[^\W\d_][\w'’]*", text)
    is_capitalised = sum(word[0].isupper() for word in words) * 2 > len(words)
    is_short = len(text) <= _LONGEST_HEADING and not re.search(r"[a-z][.,]$|\t", passage.text.strip())
    return is_short and is_capitalised and mask_contacts(text) == text
