"""What the sections, notices and press of a page mean for its passages."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from corpus.catalogue import Catalogue, Issue
from extract.records.kinds import Content, Paragraphs, Press, Section
from extract.records.tagging.labels import Kind
from extract.records.words import one_line
from search.outline import Part, ReportLine, outline
from search.passages import Span

_MOST_IN_A_SCRAP = 25  # words
_NEARBY_LINES = 8


@dataclass(slots=True)
class Layout:
    """A page's parts, in order. Each of `repeated` is a paragraph's first and last line, and its digest."""

    zine: str | None
    parts: list[Part] = field(default_factory=list)
    repeated: list[tuple[int, int, int]] = field(default_factory=list)
    contents: list[Content] = field(default_factory=list)
    press: list[Span] = field(default_factory=list)

    def starts(self, line_starts: Sequence[int]) -> Iterator[int]:
        """Where a long page must be cut, given where each line starts and the last ends."""
        lines = [part.first for above, part in pairwise(self.parts) if above.title != part.title]
        lines += [line for first, last, _ in self.repeated for line in (first, last + 1)]
        return (line_starts[line - 1] for line in lines if line < len(line_starts))

    def part(self, first: int, last: int) -> Part | None:
        """The one that has most of some lines."""
        touched = [each for each in self.parts if each.first <= last and first <= each.last]
        return max(touched, key=lambda each: min(each.last, last) - max(each.first, first), default=None)

    def notice(self, first: int, last: int, terms: Sequence[str]) -> str | None:
        """If some lines are a notice, an id that its other printings share.

        A list of addresses is one however few issues print it, and whatever sums of money stand in it. So are a few
        words between two repeated paragraphs.
        """
        for start, end, digest in self.repeated:
            if start <= first and last <= end:
                return f"{digest} {self.zine}"
        kinds = {each.kind for each in self.parts if each.first <= last and first <= each.last}
        is_a_scrap = len(terms) <= _MOST_IN_A_SCRAP and self._is_among_notices(first, last)
        if self.zine and (kinds == {Kind.ADDRESSES} or is_a_scrap):
            return f"{zlib.crc32(' '.join(filter(str.isalpha, terms)).encode())} {self.zine}"
        return None

    def _is_among_notices(self, first: int, last: int) -> bool:
        follows = any(0 < first - end <= _NEARBY_LINES for _, end, _ in self.repeated)
        return follows and any(0 < start - last <= _NEARBY_LINES for start, _, _ in self.repeated)

    def kinds(self, first: int, last: int) -> set[str]:
        return {each.kind for each in self.contents if each.first <= last and first <= each.last}

    def table_of_contents(self, page: str, masked_page: str) -> list[Part]:
        """The parts that begin under a new title, but for a game's addresses and its notes."""
        left_out = {None, *self.covered_titles(page, masked_page)}
        listed: list[Part] = []
        for part in self.parts:
            goes_on = listed and part.game and part.game == listed[-1].game and part.kind != Kind.PRESS
            is_new = not listed or part.title != listed[-1].title
            if is_new and not goes_on and part.title not in left_out:
                listed.append(part)
        return listed

    def covered_titles(self, page: str, masked_page: str) -> set[str]:
        """The titles that the page's mask covers, as it may a line in the middle of an address."""
        printed, shown = one_line(page), one_line(masked_page)
        titles: Iterable[str] = filter(None, {part.title for part in self.parts})
        return {title for title in titles if title not in shown and title in printed}


def page_layouts(catalogue: Catalogue, issue: Issue, reports: Mapping[int, Sequence[ReportLine]]) -> dict[int, Layout]:
    """`reports` are by page, as is the answer."""
    facts, standing = catalogue.facts, catalogue.notices(issue.id)
    layouts: dict[int, Layout] = defaultdict(lambda: Layout(issue.zine))
    sections = defaultdict(list)
    for section in facts.of(issue.id, "sections", Section):
        sections[section.page].append(section)
    for number, own in sections.items():
        layouts[number].parts += outline(own, reports.get(number, ()))
    for page in facts.of(issue.id, "paragraphs", Paragraphs):
        layouts[page.page].repeated += [span for span in page.spans if span[2] in standing]
    for content in facts.of(issue.id, "contents", Content):
        layouts[content.page].contents.append(content)
    for press in facts.of(issue.id, "press", Press):
        layouts[press.page].press.append((press.start, press.end))
    return layouts
