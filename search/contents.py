"""What the index holds of an issue: its passages, each with its terms and its labels."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from corpus.catalogue import Catalogue, Issue, PageText
from extract.contacts import MASK, mask_contacts
from extract.mastheads.titles import as_title, title_key
from extract.records.kinds import Role, Sighting
from extract.records.tagging.labels import Kind
from link.shelf_order import number_order
from replay.history import Game
from search.engine import MASKED, PRESS, IndexedIssue, IndexedPassage
from search.layout import Layout, page_layouts
from search.outline import ReportLine
from search.passages import Place, Span, checksum, cut
from search.words import located

# The kinds of section, and then the kinds of record that are no section of their own.
KINDS = (*(kind.value for kind in Kind), "roster", "publishers", "ratings", "winners")
# Not a field of the index. Its value is a game's id and, on a second line, its title.
_REPORT = "report"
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
    """The lines that report or mention a game, that seat its players, and on which its reports begin."""
    game = catalogue.game(id)
    sources = [seat.source for seat in game.seats] + [stop.source for stop in game.trail]
    sources += [game.ending.source] if game.ending else []
    for record in (*game.phases, *game.superseded):
        sources += [record.source, *(order.source for order in record.orders)]
    seated = _name_labels(catalogue.facts.of(f"game:{id}", "sightings", Sighting))
    reports = [stop.source for stop in game.trail if stop.carried] + [record.source for record in game.phases]
    labels = {LineLabel(source.sha256, source.page, source.line, "game", id) for source in sources}
    labels |= {LineLabel(each.sha256, each.page, each.line, _REPORT, f"{id}\n{_title(game)}") for each in reports}
    return labels.union(seated)


def _title(game: Game) -> str:
    title = next((name for name in game.names if not any(map(str.isdigit, name))), None)
    return f"{as_title(title)} ({game.id})" if title and title.casefold() not in game.id.casefold() else game.id


def layouts_of(catalogue: Catalogue, issue: Issue, from_games: Iterable[LineLabel]) -> dict[int, Layout]:
    reports = defaultdict(list)
    for mark in sorted(from_games):
        if mark.field == _REPORT:
            reports[mark.page].append(ReportLine(mark.line, *mark.value.split("\n", 1)))
    return page_layouts(catalogue, issue, reports)


def indexed_issue(catalogue: Catalogue, issue: Issue, from_games: Collection[LineLabel]) -> IndexedIssue:
    on_page = defaultdict(list)
    for mark in sorted({*from_games, *_name_labels(catalogue.facts.of(issue.id, "sightings", Sighting))}):
        if mark.field != _REPORT:
            on_page[mark.page].append(mark)
    layouts = layouts_of(catalogue, issue, from_games)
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


def public_passages(catalogue: Catalogue, issue: Issue, from_games: Collection[LineLabel]) -> Iterator[PublicPassage]:
    pages = {page.number: page.text for page in catalogue.pages(issue.id)}
    for passage in indexed_issue(catalogue, issue, from_games).passages:
        place, page = passage.place, pages[passage.place.page]
        shown = [None if flags & MASKED else term for term, flags in zip(passage.terms, passage.flags, strict=True)]
        text = place.text(page, mask=True, press=True) or ""
        yield PublicPassage(place.page, place.line, place.column(page), place.public_heading, place.notice, text, shown)


def _passages(
    document: str, page: PageText, shared: Mapping[str, list[str]], marks: Sequence[LineLabel], layout: Layout
) -> Iterator[IndexedPassage]:
    """The passages of one page. `marks` are in the order of their lines."""
    line_starts = [0, *accumulate(len(line) + 1 for line in page.text.split("\n"))]
    line_of = partial(bisect_right, line_starts)
    shown = mask_contacts(page.text)
    masked = [run.span() for run in _MASKED_RUN.finditer(shown)]
    covered = layout.covered_titles(page.text, shown)
    lines = [mark.line for mark in marks]
    for start, end in cut(page.text, layout.starts(line_starts)):
        text = page.text[start:end]
        first, last = line_of(start), line_of(max(start, end - 1))
        words, starts, ends = located(text)
        flags = [0] * len(words)
        addresses, press = (
            tuple(_hide(span, flag, flags, starts, ends) for span in _within(spans, start, end))
            for flag, spans in ((MASKED, masked), (PRESS, layout.press))
        )
        inked = (line_of(start + starts[0]), line_of(start + ends[-1] - 1)) if words else (first, last)
        notice, part = layout.notice(*inked, words), layout.part(*inked)
        heading = part.title if part else None
        own = {(mark.field, mark.value) for mark in marks[bisect_left(lines, first) : bisect_right(lines, last)]}
        own |= {("kind", kind) for kind in (*layout.kinds(*inked), *["press"] * bool(press))}
        own |= {("game", part.game)} if part and part.game else set()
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
