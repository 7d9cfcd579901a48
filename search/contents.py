"""What the index holds of an issue: its passages, each with its terms and its labels."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from corpus.catalogue import Catalogue, Issue, PageText
from extract.contacts import MASK, mask_contacts
from extract.mastheads.titles import title_key
from extract.records.kinds import Role, Sighting
from extract.records.tagging.labels import Kind
from link.shelf_order import number_order
from search.engine import MASKED, PRESS, IndexedIssue, IndexedPassage
from search.layout import Layout, covered_headings, page_layouts
from search.passages import Place, Span, checksum, cut
from search.words import located

# The kinds of section, and then the kinds of record that are no section of their own.
KINDS = (*(kind.value for kind in Kind), "roster", "publishers", "ratings", "winners")
_MASKED_RUN = re.compile(f"{MASK}+(?: {MASK}+)*")


class LineLabel(NamedTuple):
    """A label of the passage that has one line."""

    document: str
    page: int
    line: int
    field: str
    value: str


class PublicPassage(NamedTuple):
    """A passage as the public may search it. It starts at `column` of `line`, and a masked word's term is None."""

    page: int
    line: int
    column: int
    heading: str | None
    notice: str | None
    text: str
    terms: list[str | None]


def page_label(document: str, page: int) -> str:
    return f"{document}:{page}"


def name_label(name: str, document: str) -> str:
    """A name as the index files it. A bare surname is one person's only within its issue, and so carries its id."""
    return name if " " in name else f"{name} in {document[:16]}"


def game_labels(catalogue: Catalogue, id: str) -> set[LineLabel]:
    """The lines that report or mention a game, and that seat its players."""
    game = catalogue.game(id)
    sources = [seat.source for seat in game.seats] + [stop.source for stop in game.trail]
    sources += [game.ending.source] if game.ending else []
    for record in (*game.phases, *game.superseded):
        sources += [record.source, *(order.source for order in record.orders)]
    seated = _name_labels(catalogue.facts.of(f"game:{id}", "sightings", Sighting))
    return {LineLabel(source.sha256, source.page, source.line, "game", id) for source in sources}.union(seated)


def indexed_issue(catalogue: Catalogue, issue: Issue, from_games: Iterable[LineLabel]) -> IndexedIssue:
    on_page = defaultdict(list)
    for mark in sorted({*from_games, *_name_labels(catalogue.facts.of(issue.id, "sightings", Sighting))}):
        on_page[mark.page].append(mark)
    layouts = page_layouts(catalogue, issue)
    passages: list[IndexedPassage] = []
    for page in catalogue.pages(issue.id):
        shared = {
            "document": [issue.id],
            "page": [page_label(issue.id, page.number)],
            "zine": [issue.zine] if issue.zine else [],
            "year": [str(issue.year)] if issue.year else [],
        }
        passages += _passages(issue.id, page, shared, on_page[page.number], layouts[page.number])
    return IndexedIssue(issue.id, ranks(issue), passages)


def public_passages(catalogue: Catalogue, issue: Issue) -> Iterator[PublicPassage]:
    pages = {page.number: page.text for page in catalogue.pages(issue.id)}
    for passage in indexed_issue(catalogue, issue, ()).passages:
        place, page = passage.place, pages[passage.place.page]
        shown = [None if flags & MASKED else term for term, flags in zip(passage.terms, passage.flags, strict=True)]
        text = place.text(page, mask=True, press=True) or ""
        yield PublicPassage(place.page, place.line, place.column(page), place.public_heading, place.notice, text, shown)


def _passages(
    document: str, page: PageText, shared: Mapping[str, list[str]], marks: Sequence[LineLabel], layout: Layout
) -> Iterator[IndexedPassage]:
    """The passages of one page. `marks` are in the order of their lines."""
    line_starts = [0, *accumulate(len(line) + 1 for line in page.text.split("\n"))]
    shown = mask_contacts(page.text)
    masked = [run.span() for run in _MASKED_RUN.finditer(shown)]
    covered = covered_headings(layout.sections, page.text, shown)
    lines = [mark.line for mark in marks]
    for start, end in cut(page.text, layout.starts(line_starts)):
        text = page.text[start:end]
        first, last = bisect_right(line_starts, start), bisect_right(line_starts, max(start, end - 1))
        words, starts, ends = located(text)
        flags = [0] * len(words)
        addresses, press = (
            tuple(_hide(span, flag, flags, starts, ends) for span in _within(spans, start, end))
            for flag, spans in ((MASKED, masked), (PRESS, layout.press))
        )
        inked = [bisect_right(line_starts, start + at) for at in (starts[0], ends[-1] - 1)] if words else [first, last]
        notice, heading = layout.notice(*inked), layout.heading(*inked)
        own = {(mark.field, mark.value) for mark in marks[bisect_left(lines, first) : bisect_right(lines, last)]}
        own |= {("kind", kind) for kind in (*layout.kinds(*inked), *["press"] * bool(press))}
        own |= {("notice", notice), ("repeated", "yes")} if notice else set()
        labels = defaultdict(list, shared)
        for field, value in sorted(own):
            labels[field].append(value)
        where = document, page.number, start, end, first, checksum(text)
        place = Place(*where, addresses, press, heading, None if heading in covered else heading, notice)
        yield IndexedPassage(place, words, flags, dict(labels))


def _within(spans: Iterable[Span], start: int, end: int) -> tuple[Span, ...]:
    """The parts of some spans of a page that are in a passage, counted from its start."""
    return tuple((max(at, start) - start, min(to, end) - start) for at, to in spans if at < end and to > start)


def _hide(span: Span, flag: int, flags: list[int], starts: Sequence[int], ends: Sequence[int]) -> Span:
    """Flag each word that a span touches, and return the span widened to the whole of them."""
    start, end = span
    for at in range(bisect_right(ends, start), bisect_left(starts, end)):
        flags[at] |= flag
        start, end = min(start, starts[at]), max(end, ends[at])
    return start, end


def _name_labels(sightings: Iterable[Sighting]) -> Iterator[LineLabel]:
    for seen in sightings:
        where = seen.source.sha256, seen.source.page, seen.source.line
        yield LineLabel(*where, "name", name_label(seen.name, seen.source.sha256))
        if " " in seen.name and seen.role is not Role.POSSIBLE:
            yield LineLabel(*where, "player", seen.name)


def ranks(issue: Issue) -> dict[str, str]:
    """Texts that sort as the issues should. What is unknown goes last in every order."""
    number = "".join(f"{part:09}" for part in number_order(issue.number)[:2]) or "~"
    date = f"{issue.year:04}{issue.month or 0:02}" if issue.year else "~"
    zine = f"0{title_key(issue.zine)} {issue.zine}" if issue.zine else "1"
    backwards = str.maketrans("0123456789", "9876543210")
    by_order = {
        "oldest": f"{date} {zine} {number}",
        "newest": f"{date.translate(backwards)} {zine} {number.translate(backwards)}",
        "zine": f"{zine} {number} {date}",
    }
    return {order: f"{rank} {issue.id[:16]}" for order, rank in by_order.items()}
