"""The notices that a zine repeats: paragraphs that it prints word for word in issue after issue."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace

from extract.records.kinds import Paragraphs, Section
from link.repeats import STANDING


def standing_digests(issues: Iterable[Iterable[Paragraphs]]) -> frozenset[int]:
    """The digests of the paragraphs that several of a zine's issues print."""
    printings: Counter[int] = Counter()
    for pages in issues:
        printings.update({digest for page in pages for _, _, digest in page.spans})
    return frozenset(digest for digest, issue_count in printings.items() if issue_count >= STANDING)


def with_notices(sections: Iterable[Section], pages: Iterable[Paragraphs], standing: Set[int]) -> list[Section]:
    """An issue's sections, cut so that each run of standing paragraphs is a section that is `repeated`."""
    spans = {page.page: [span[:2] for span in page.spans if span[2] in standing] for page in pages}
    return [part for section in sections for part in _cut(section, _joined(spans.get(section.page, ())))]


def _joined(spans: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Spans with no more than a blank line between them, as one."""
    joined: list[tuple[int, int]] = []
    for first, last in spans:
        follows = joined and first - joined[-1][1] <= 2
        joined.append((joined.pop()[0] if follows else first, last))
    return joined


def _cut(section: Section, spans: Iterable[tuple[int, int]]) -> Iterator[Section]:
    at = section.first
    for first, last in spans:
        start, end = max(first, at), min(last, section.last)
        if start <= end:
            if start > at:
                yield replace(section, first=at, last=start - 1)
            yield replace(section, first=start, last=end, repeated=True)
            at = end + 1
    if at <= section.last:
        yield replace(section, first=at)
