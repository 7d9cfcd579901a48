"""An issue as sections with their tagged fields, which is what records are read from."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache

from extract.parsing.flow import Flow
from extract.records.called import with_called_titles
from extract.records.kinds import Press
from extract.records.listings.cells import with_turned_names
from extract.records.listings.rows import Listing, Row, with_rows
from extract.records.names import is_sure_name
from extract.records.places import is_place
from extract.records.tagging.columns import with_columns
from extract.records.tagging.fields import Field, find_fields
from extract.records.tagging.forms import Form, find_forms, with_labels, with_offers
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.passages import Passage
from extract.records.tagging.sections import Stretch
from extract.records.tagging.shapes import (
    with_ranked_rows,
    with_series,
    with_shape,
    with_split_titles,
    with_whole_addresses,
    with_whole_phrases,
)
from extract.records.tagging.words import cues_in
from extract.records.words import sentences, small_words
from extract.source import Source

HOLD_RECORDS = (Kind.MASTHEAD, Kind.ADDRESSES, Kind.DIRECTORY, Kind.OPENINGS, Kind.POLL)
_PROSE = (Kind.LETTER, Kind.ARTICLE, Kind.NOTICE, Kind.LISTS)
# A paragraph of prose is tagged only if it has one of these cues.
_WORTH_TAGGING = {"zine", "publish", "editor", "issue", "folded", "open", "signed", "player", "award", "formerly"}
_CLAUSE_END = re.compile(r";\s|\),\s|[,)] and\s")
_PUBLISHES = re.compile(r"\s(?:(?:began|started|used)\sto\s|has\s)?(?:publish|edit)\w*\s(?!by)")
_SHORT = 90


class Break(IntEnum):
    """What stands between two places in a section."""

    NONE = 0
    CLAUSE = 1
    SENTENCE = 2
    LINE = 3
    PARAGRAPH = 4


@dataclass(frozen=True, slots=True)
class Tagged:
    """A section, or one paragraph of a section of prose."""

    flow: Flow
    stretch: Stretch
    fields: tuple[Field, ...]
    breaks: tuple[tuple[int, Break], ...]
    forms: tuple[Form, ...] = ()
    rows: tuple[Row, ...] = ()

    @property
    def kind(self) -> Kind:
        return self.stretch.kind

    def of(self, *tags: Tag) -> list[Field]:
        return [field for field in self.fields if field.tag in tags]

    def is_in_a_row(self, field: Field) -> bool:
        """Whether a list's shape showed a field, and not the tagger alone."""
        return any(field in row.fields for row in self.rows)

    def source(self, field: Field) -> Source:
        return self.flow.source(field.start, field.end)

    def breaks_in(self, start: int, end: int) -> Sequence[tuple[int, Break]]:
        """The breaks after one offset, up to and including another."""
        return self.breaks[self._place(start) : self._place(end)]

    def between(self, one: Field, other: Field) -> Break:
        first, second = sorted((one, other), key=lambda field: field.start)
        return max((kind for _, kind in self.breaks_in(first.end - 1, second.start)), default=Break.NONE)

    def unit(self, field: Field, least: Break) -> tuple[int, int]:
        """The span of the sentence, the passage or the paragraph that a field is in."""
        before, after = self.breaks[: self._place(field.start)], self.breaks[self._place(field.end - 1) :]
        start = next((at for at, kind in reversed(before) if kind >= least), self.stretch.start)
        return start, next((at for at, kind in after if kind >= least), self.stretch.end)

    def leads(self, field: Field, least: Break = Break.LINE) -> bool:
        """Whether no word comes before a field in its passage, or in its sentence."""
        return not re.search(r"[^\W\d]", self.flow.text[self.unit(field, least)[0] : field.start])

    def cues(self, start: int, end: int) -> set[str]:
        """The classes of cue word between two offsets."""
        return cues_in(self.flow.text[max(0, start) : end])

    def sentence_cues(self, field: Field) -> set[str]:
        return self.cues(*self.unit(field, Break.SENTENCE))

    def small_words(self, start: int, end: int) -> int:
        return small_words(self.flow.text[start:end])

    @property
    def line_above(self) -> str:
        """The line before the section, which may be its heading."""
        before = self.flow.text[max(0, self.stretch.start - _SHORT) : self.stretch.start]
        return before.rstrip().rpartition("\n")[2]

    @property
    def common_words(self) -> frozenset[str]:
        return common_words(self.flow.text)

    def lead_cues(self) -> set[str]:
        """Those of the section's heading and first lines, and of the line above, which may be the heading."""
        first = self.stretch.passages[:3]
        headings = [passage.text for passage in self.stretch.passages if len(passage.text) < _SHORT / 2]
        return cues_in(
            " ".join([self.line_above, first[0].text[:400], *(each.text[:200] for each in first[1:]), *headings[:8]])
        )

    def is_headed_by(self, cues: set[str], at: int) -> bool:
        """Whether a short line or a run-in heading with one of these cues comes before an offset in the section."""
        lines = [self.line_above, *(passage.text for passage in self.stretch.passages if passage.start < at)]
        heads = (line if len(line) < _SHORT else re.split(r"[.:?]", line)[0] for line in lines)
        return any(len(head) < _SHORT and not cues.isdisjoint(cues_in(head)) for head in heads)

    def _place(self, at: int) -> int:
        return bisect_right(self.breaks, at, key=lambda found: found[0])


@lru_cache(maxsize=1)
def common_words(text: str) -> frozenset[str]:
    """The words that an issue has in small letters, and that are so no names."""
    return frozenset(re.findall(r"(?<![\w./@])[a-z]{3,}\b(?![.@]\w)", text))


def tag_sections(
    flow: Flow, stretches: Sequence[Stretch], listings: Sequence[Listing], press: Sequence[Press]
) -> Iterator[Tagged]:
    """The sections that may hold records. Reports, press and other games hold none."""
    for stretch in stretches:
        if stretch.kind in HOLD_RECORDS:
            rows = [row for each in listings for row in each.rows if stretch.start <= row.start < stretch.end]
            yield _tagged(flow, stretch, rows)
        elif stretch.kind in _PROSE:
            for passage, chances in zip(stretch.passages, stretch.chances, strict=True):
                if _is_worth_tagging(passage, stretch.kind) and not _is_press(flow, passage, press):
                    yield _tagged(flow, Stretch(stretch.kind, (passage,), (chances,)))


def _is_press(flow: Flow, passage: Passage, press: Sequence[Press]) -> bool:
    row = flow.row_at(passage.start)
    return any(span.page == row.page.number and span.start <= row.start - row.page_start < span.end for span in press)


def _is_worth_tagging(passage: Passage, kind: Kind) -> bool:
    may_head_a_letter = kind is Kind.LETTER and (len(passage.text) < _SHORT or ":" in passage.text[:40])
    return may_head_a_letter or not _WORTH_TAGGING.isdisjoint(cues_in(passage.text))


def _as_listed(field: Field) -> Field:
    """Whoever is listed in a directory or under openings is a publisher, unless the name is a place's."""
    if field.tag not in (Tag.NAME, Tag.PUBLISHER):
        return field
    return replace(field, tag=Tag.PLACE if is_place(field.text) else Tag.PUBLISHER)


def _if_a_title(field: Field, text: str) -> Iterator[Field]:
    """Any field but a title as it is. A person who publishes is no title, and nor is a faint everyday word."""
    if field.tag is not Tag.TITLE:
        yield field
    elif is_sure_name(field.text) and _PUBLISHES.match(text, field.end):
        yield replace(field, tag=Tag.PUBLISHER)
    elif field.confidence > 0.7 or not (field.text.istitle() and field.text.lower() in common_words(text)):
        yield field


def _tagged(flow: Flow, stretch: Stretch, rows: Sequence[Row] = ()) -> Tagged:
    breaks: dict[int, Break] = {}
    for passage in stretch.passages:
        breaks |= {passage.start + found.end(): Break.CLAUSE for found in _CLAUSE_END.finditer(passage.text)}
        breaks |= {passage.start + at: Break.SENTENCE for at, _ in sentences(passage.text)}
        breaks[passage.start] = Break.PARAGRAPH if passage.parted else Break.LINE
    breaks |= {
        row.start: Break.LINE
        for row in rows
        if not any(0 <= row.start - at < 8 and kind >= Break.LINE for at, kind in breaks.items())
    }
    fields = with_whole_phrases(find_fields(flow.text, stretch.passages, stretch.kind), flow.text)
    fields = with_whole_addresses(with_columns(fields, stretch.passages), flow.text)
    fields = [each for field in with_split_titles(fields, flow.text) for each in _if_a_title(field, flow.text)]
    fields = with_turned_names(fields, stretch.passages) if stretch.kind in HOLD_RECORDS else fields
    fields = with_called_titles(fields, stretch.passages, flow.text)
    if stretch.kind in (Kind.DIRECTORY, Kind.OPENINGS):
        fields = [_as_listed(field) for field in fields]
    forms = find_forms(stretch.passages) if stretch.kind is Kind.DIRECTORY else []
    rows = rows if len(rows) >= len(forms) else ()
    if forms:
        fields = with_labels(fields, stretch.passages, forms)
    elif stretch.kind is Kind.POLL:
        fields = with_ranked_rows(fields, stretch.passages)
    elif stretch.kind in (Kind.DIRECTORY, Kind.OPENINGS):
        fields = with_series(with_shape(fields, stretch.passages), flow.text)
    if stretch.kind is Kind.DIRECTORY:
        fields = with_offers(fields, stretch.passages)
    return Tagged(
        flow, stretch, tuple(with_rows(fields, rows)), tuple(sorted(breaks.items())), tuple(forms), tuple(rows)
    )
