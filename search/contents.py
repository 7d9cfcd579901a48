"""What the index holds of each page: its terms, in each view, and its labels."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from corpus.catalogue import Catalogue, Issue
from extract.contacts import mask_contacts
from extract.mastheads.titles import title_key
from extract.records.kinds import Content, Press, Role, Sighting
from extract.records.tagging.labels import Kind
from ingest.hyphens import join_broken_words
from link.shelf_order import number_order
from search.engine import IndexedPage
from search.words import terms

# The kinds of section, and then the kinds of record that are no section of their own.
KINDS = (*(kind.value for kind in Kind), "roster", "publishers", "ratings", "winners")
# A page is indexed once for each different text that it has in these views: with and without its press, and with and
# without its addresses.
WHOLE = "whole"
_BROKEN = re.compile(r"[-\u00ad\u2010¬][ \t]*\r?\n")


class PageLabel(NamedTuple):
    """A label of one page."""

    document: str
    page: int
    field: str
    value: str


def view_name(*, press: bool, masked: bool) -> str:
    return f"{'masked ' * masked}{WHOLE if press else 'no-press'}"


def page_label(document: str, page: int) -> str:
    return f"{document}:{page}"


def name_label(seen: Sighting) -> str:
    """A name as the index files it. A bare surname is one person's only within its issue, and so carries its id."""
    return seen.name if " " in seen.name else f"{seen.name} in {seen.source.sha256[:16]}"


def game_labels(catalogue: Catalogue, id: str) -> set[PageLabel]:
    """The pages that report or mention a game, and that seat its players."""
    game = catalogue.game(id)
    sources = [seat.source for seat in game.seats] + [stop.source for stop in game.trail]
    sources += [game.ending.source] if game.ending else []
    for record in (*game.phases, *game.superseded):
        sources += [record.source, *(order.source for order in record.orders)]
    seated = _name_labels(catalogue.facts.of(f"game:{id}", "sightings", Sighting))
    return {PageLabel(source.sha256, source.page, "game", id) for source in sources}.union(seated)


def indexed_pages(catalogue: Catalogue, issue: Issue, from_games: Iterable[PageLabel]) -> Iterator[IndexedPage]:
    facts = catalogue.facts
    kinds = (PageLabel(issue.id, each.page, "kind", each.kind) for each in facts.of(issue.id, "contents", Content))
    marked: dict[int, dict[str, list[str]]] = defaultdict(dict)
    for mark in sorted({*from_games, *kinds, *_name_labels(facts.of(issue.id, "sightings", Sighting))}):
        marked[mark.page].setdefault(mark.field, []).append(mark.value)
    shared = {"document": [issue.id], "zine": [issue.zine] if issue.zine else []}
    shared["year"] = [str(issue.year)] if issue.year else []
    press, ranks = facts.of(issue.id, "press", Press), _ranks(issue)
    for page in catalogue.pages(issue.id):
        labels = {**shared, **marked[page.number], "page": [page_label(issue.id, page.number)]}
        own = {order: f"{rank} {issue.id[:8]} {page.number:05}" for order, rank in ranks.items()}
        views = defaultdict(list)
        for masked, text in ((False, page.text), (True, mask_contacts(page.text))):
            views[text].append(view_name(press=True, masked=masked))
            views[without_press(text, page.number, press)].append(view_name(press=False, masked=masked))
        for text, names in views.items():
            yield IndexedPage(terms(mended(text)), {**labels, "view": names}, own)


def mended(text: str) -> str:
    """The text with the words that a line's end broke made whole."""
    return join_broken_words(text) if _BROKEN.search(text) else text


def without_press(text: str, page: int, press: Sequence[Press]) -> str:
    """The text with the press turned to spaces, so that lines and offsets still hold."""
    for span in press:
        if span.page == page:
            blank = "\n".join(" " * len(line) for line in text[span.start : span.end].split("\n"))
            text = text[: span.start] + blank + text[span.end :]
    return text


def _name_labels(sightings: Iterable[Sighting]) -> Iterator[PageLabel]:
    for seen in sightings:
        yield PageLabel(seen.source.sha256, seen.source.page, "name", name_label(seen))
        if " " in seen.name and seen.role is not Role.POSSIBLE:
            yield PageLabel(seen.source.sha256, seen.source.page, "player", seen.name)


def _ranks(issue: Issue) -> dict[str, str]:
    """Texts that sort as the issues should. What is unknown goes last in every order."""
    number = "".join(f"{part:09}" for part in number_order(issue.number)[:2]) or "~"
    date = f"{issue.year:04}{issue.month or 0:02}" if issue.year else "~"
    zine = f"0{title_key(issue.zine)} {issue.zine}" if issue.zine else "1"
    backwards = str.maketrans("0123456789", "9876543210")
    return {
        "oldest": f"{date} {zine} {number}",
        "newest": f"{date.translate(backwards)} {zine} {number.translate(backwards)}",
        "zine": f"{zine} {number} {date}",
    }
