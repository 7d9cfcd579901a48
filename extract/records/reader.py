"""Reads all of one file's records."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from extract.parsing.flow import Flow
from extract.parsing.vocabulary import vocabulary
from extract.records.articles import find_articles, find_contents, find_press
from extract.records.citations import find_citations, find_renamings
from extract.records.entries import find_entries
from extract.records.kinds import Article, Content, Opening, OpeningKind, Records, Role, Sighting
from extract.records.lists import find_lists
from extract.records.mentions import find_aliases, find_mentions
from extract.records.names import each_person
from extract.records.news import find_news
from extract.records.openings import find_waiting_lists
from extract.records.publishers import find_directory
from extract.records.results import find_ratings, find_winners
from extract.records.rosters import find_rosters
from extract.reports.game_headings import GameHeadings
from extract.source import FileRef
from extract.statements import PrintedSeat
from ingest.pages import Page

# A power's name, and then an order.
_ORDERS = re.compile(
    r"\b(?i:austria|england|france|germany|italy|russia|turkey)\b[^a-z]{0,12}(?:[^.]{0,40}?[:;)\n]\s{0,30})?"
    r"(?:[AF]|Army|Fleet)[ (]+[A-Z]"
)


def read_records(pages: Sequence[Page], file: FileRef) -> Records:
    flow = Flow(pages, file)
    entries = find_entries(flow)
    contents = list(find_contents(flow))
    seats = [
        seat for roster in find_rosters(flow, vocabulary(), GameHeadings(flow, vocabulary())) for seat in roster.seats
    ]
    articles = find_articles(flow, contents)
    waiting = find_waiting_lists(flow, entries)
    directory = find_directory(flow, entries, _lines(seats, contents, articles, waiting))
    lists, unread = find_lists(flow)
    in_lists = {(entry.zine, number) for entry in lists for number in entry.issues}
    records = Records(
        publishers=tuple(directory.publishers),
        openings=(*directory.openings, *waiting, *find_news(flow, entries, _lines(directory.openings, waiting))),
        lists=tuple(lists),
        ratings=tuple(find_ratings(flow)),
        winners=tuple(find_winners(flow)),
        articles=tuple(articles),
        press=tuple(find_press(flow)),
        aliases=tuple(find_aliases(flow)),
        citations=tuple(cited for cited in find_citations(flow) if (cited.zine, cited.number) not in in_lists),
        renamings=(*directory.renamings, *find_renamings(flow)),
        unread=(*directory.unread, *unread),
    )
    known = [
        replace(seen, name=name) for seen in (*directory.listed, *_named(records)) for name in each_person(seen.name)
    ]
    sightings = (*known, *find_mentions(flow, known, {seat.name for seat in seats}))
    return replace(records, sightings=sightings, contents=_contents(pages, records, seats))


def _contents(pages: Sequence[Page], records: Records, seats: list[PrintedSeat]) -> tuple[Content, ...]:
    kinds = {(page.number, "report") for page in pages if len(_ORDERS.findall(page.text)) >= 3}
    kinds |= {(span.page, "press") for span in records.press}
    kinds |= {(seat.source.page, "roster") for seat in seats}
    kinds |= {(article.source.page, "article") for article in records.articles}
    for kind in ("publishers", "openings", "lists", "ratings", "winners"):
        kinds |= {(record.source.page, kind) for record in getattr(records, kind)}
    return tuple(Content(*kind) for kind in sorted(kinds))


def _lines(*records: Iterable[PrintedSeat | Article | Opening]) -> set[tuple[int, int]]:
    return {(record.source.page, record.source.line) for kind in records for record in kind}


def _named(records: Records) -> Iterator[Sighting]:
    for entry in records.publishers:
        if entry.name:
            since = f"since {entry.year}" if entry.year else None if entry.zine else "in a survey of publishers"
            # A directory has a line for each zine, and so may name one person twice.
            roll = None if entry.zine else "survey"
            yield Sighting(
                entry.name,
                Role.PUBLISHER,
                entry.source,
                entry.place,
                entry.country,
                entry.zine,
                detail=since,
                roll=roll,
            )
    for opening in records.openings:
        if opening.name:
            role = Role.PUBLISHER if opening.zine or opening.kind is OpeningKind.LIST else Role.MENTIONED
            yield Sighting(
                opening.name, role, opening.source, opening.place, opening.country, opening.zine, detail="has openings"
            )
        roll = f"waiting@{opening.source.page}.{opening.source.offset}"
        for name in opening.signed_up:
            yield Sighting(name, Role.WAITING, opening.source, detail=opening.game_type, roll=roll)
    for rating in records.ratings:
        detail = f"{rating.system or 'rating'} {rating.score:g}, placed {rating.rank}"
        yield Sighting(
            rating.name,
            Role.RATED,
            rating.source,
            country=rating.country,
            detail=detail,
            roll=f"ratings@{rating.system}",
        )
    for winner in records.winners:
        result = "won" if winner.shared == 1 else f"shared by {winner.shared}"
        yield Sighting(winner.name, Role.WINNER, winner.source, game=winner.game, power=winner.power, detail=result)
    for article in records.articles:
        for author in article.authors:
            yield Sighting(author, Role.AUTHOR, article.source, detail=article.title)
    for alias in records.aliases:
        for name in (alias.name, alias.other):
            yield Sighting(name, Role.MENTIONED, alias.source)
