"""Takes from a document's records those that the archivist says are false, and adds those that were missed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from corpus.curation import Addition, Hiding
from corpus.decisions import Document
from dipzine.pages.anchors import loosely
from dipzine.queries.record_words import KINDS, Record, record_words
from extract.game_ids import in_full, is_numbered
from extract.records.kinds import Article, Opening, OpeningKind, Placing, Publisher, Records, Role, Sighting
from extract.source import Source
from extract.statements import GameName, Mention
from ingest.pages import Page


def curated(records: Records, pages: Sequence[Page], document: Document) -> Records:
    """The entries are followed in their order, so a record that is hidden can be added again as it should be."""
    for entry in document.curations:
        if isinstance(entry, Hiding):
            records = _without(records, entry)
        elif source := _source(entry, pages, document):
            for record in _added(entry, source):
                field = next(field for field, kind in KINDS.values() if isinstance(record, kind))
                records = _with(records, field, [*getattr(records, field), record])
    return records


def added_games(document: Document) -> list[Addition]:
    return [entry for entry in document.curations if isinstance(entry, Addition) and entry.what == "game"]


def mentions_added(pages: Sequence[Page], document: Document) -> Iterator[Mention]:
    """A mention for each game that the archivist has added from this document."""
    for entry in added_games(document):
        if (source := _source(entry, pages, document)) and entry.title:
            game = GameName(id=in_full(entry.title)) if is_numbered(entry.title) else GameName(title=entry.title)
            yield Mention(game, source, gm=entry.name, zine=entry.zine)


def _without(records: Records, hiding: Hiding) -> Records:
    """Without the record, and without the sightings of the people whom it names."""
    field = KINDS[hiding.what][0]
    false = [record for record in getattr(records, field) if record_words(record) == hiding.name]
    records = _with(records, field, [record for record in getattr(records, field) if record not in false])
    named = {(name, each.source.page, each.source.line) for each in false for name in _names_in(each)}
    sightings = (seen for seen in records.sightings if (seen.name, seen.source.page, seen.source.line) not in named)
    return replace(records, sightings=tuple(sightings))


def _with(records: Records, field: str, own: Sequence[Record]) -> Records:
    changes: dict[str, Any] = {field: tuple(own)}
    return replace(records, **changes)


def _names_in(record: Record) -> Sequence[str | None]:
    if isinstance(record, Sighting):
        return ()
    return record.authors if isinstance(record, Article) else [getattr(record, "name", None)]


def _source(entry: Addition, pages: Sequence[Page], document: Document) -> Source | None:
    """Where its line is, or else the first words of it that the page has. None if the page is withheld."""
    page = next((page for page in pages if page.number == entry.page), None)
    if not page or page.number in document.withheld:
        return None
    searches = (
        loosely(words).search(page.text) for words in (entry.quote, entry.name, entry.zine, entry.title) if words
    )
    offset = next((found.start() for found in searches if found), 0)
    return Source(document.name, document.id, page.number, page.text.count("\n", 0, offset) + 1, offset)


def _added(entry: Addition, source: Source) -> Iterator[Record]:
    """The record, and a sighting of the person whom it names. A game is added elsewhere."""
    name, zine, place, country = entry.name, entry.zine, entry.place, entry.country
    role, detail = Role.PUBLISHER, None
    match entry.what:
        case "publisher":
            yield Publisher(name, zine, source, place, country, entry.year)
        case "opening":
            yield Opening(OpeningKind.LIST, source, name, zine, entry.title, entry.number, place=place, country=country)
        case "poll":
            yield Placing(entry.title, entry.year, entry.number or 1, source, zine, name)
            role, detail = Role.RATED, entry.title
        case "article":
            yield Article(entry.title or "", (name,) if name else (), source)
            role, detail = Role.AUTHOR, entry.title
        case "person":
            role = Role.LISTED
        case _:
            return
    if name:
        yield Sighting(name, role, source, place, country, zine if role is Role.PUBLISHER else None, detail=detail)
