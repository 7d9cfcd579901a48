"""What the sections, notices and press of a page mean for its passages."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from corpus.catalogue import Catalogue, Issue
from extract.records.kinds import Content, Paragraphs, Press, Section
from extract.records.words import one_line
from search.passages import Span

# In characters. A shorter section with no heading is most often a piece of its neighbour.
_LEAST_SECTION = 300


@dataclass(slots=True)
class Layout:
    """A page's parts, in order. Each of `notices` is a paragraph's first and last line, and the id of its printings."""

    sections: list[Section] = field(default_factory=list)
    notices: list[tuple[int, int, str]] = field(default_factory=list)
    contents: list[Content] = field(default_factory=list)
    press: list[Span] = field(default_factory=list)

    def starts(self, line_starts: Sequence[int]) -> Iterator[int]:
        """Where a long page must be cut, given where each line starts and the last ends."""

        def offset(line: int) -> int:
            return min(line_starts[min(line, len(line_starts)) - 1], line_starts[-1] - 1)

        for above, section in pairwise(self.sections):
            sizes = (offset(each.last + 1) - offset(each.first) for each in (above, section))
            if section.heading or min(sizes) >= _LEAST_SECTION:
                yield offset(section.first)
        for first, last, _ in self.notices:
            yield from (offset(first), offset(last + 1))

    def notice(self, first: int, last: int) -> str | None:
        """The id of the notice that some lines are within, if they are."""
        return next((id for start, end, id in self.notices if start <= first and last <= end), None)

    def heading(self, first: int, last: int) -> str | None:
        """That of the section which has most of some lines."""
        touched = [each for each in self.sections if each.first <= last and first <= each.last]
        main = max(touched, key=lambda each: min(each.last, last) - max(each.first, first), default=None)
        return main.heading if main else None

    def kinds(self, first: int, last: int) -> set[str]:
        return {each.kind for each in self.contents if each.first <= last and first <= each.last}


def page_layouts(catalogue: Catalogue, issue: Issue) -> dict[int, Layout]:
    facts, standing = catalogue.facts, catalogue.notices(issue.id)
    layouts: dict[int, Layout] = defaultdict(Layout)
    for section in facts.of(issue.id, "sections", Section):
        layouts[section.page].sections.append(section)
    for page in facts.of(issue.id, "paragraphs", Paragraphs):
        own = ((first, last, f"{digest} {issue.zine}") for first, last, digest in page.spans if digest in standing)
        layouts[page.page].notices += own
    for content in facts.of(issue.id, "contents", Content):
        layouts[content.page].contents.append(content)
    for press in facts.of(issue.id, "press", Press):
        layouts[press.page].press.append((press.start, press.end))
    return layouts


def covered_headings(sections: Iterable[Section], page: str, masked_page: str) -> set[str]:
    """The headings that the page's mask covers, as it may a line in the middle of an address."""
    printed, shown = one_line(page), one_line(masked_page)
    return {each.heading for each in sections if each.heading and each.heading in printed and each.heading not in shown}
