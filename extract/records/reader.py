"""Reads all of one file's records: first what each section is, and then the fields of those that hold records."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from extract.parsing.flow import Flow
from extract.parsing.vocabulary import vocabulary
from extract.records import sightings
from extract.records.articles import find_articles, find_press
from extract.records.citations import find_citations
from extract.records.entries import find_entries
from extract.records.kinds import BELIEVED, WORTH_ASKING, Content, Doubtable, Placing, Rating, Records
from extract.records.listings.finding import find_listings
from extract.records.listings.rows import with_listings
from extract.records.lists import find_lists
from extract.records.mentions import find_aliases, find_mentions
from extract.records.namings import find_namings, find_renamings
from extract.records.openings import find_openings, once_each
from extract.records.polls import find_polls
from extract.records.publishers import find_publishers, unread_entries
from extract.records.rosters import find_rosters
from extract.records.running_lines import without_running_lines
from extract.records.sections import page_paragraphs, page_sections
from extract.records.tagged import Tagged, tag_sections
from extract.records.tagging.forms import with_forms
from extract.records.tagging.labels import Kind
from extract.records.tagging.passages import find_passages
from extract.records.tagging.sections import Stretch, find_stretches
from extract.records.winners import find_winners
from extract.reports.game_headings import GameHeadings
from extract.source import FileRef
from extract.statements import PrintedSeat
from ingest.pages import Line, MarkKind, Page

T = TypeVar("T", bound=Doubtable | Rating)


def read_records(pages: Sequence[Page], file: FileRef) -> Records:
    pages = without_running_lines(pages)
    flow = Flow([replace(page, lines=tuple(map(_unstruck, page.lines))) for page in pages], file)
    passages = find_passages(flow.text)
    stretches = find_stretches(passages)
    listings = find_listings(flow.text, stretches)
    stretches = with_forms(with_listings(stretches, listings))
    press = tuple(find_press(flow))
    tagged = list(tag_sections(flow, stretches, listings, press))
    rosters = find_rosters(flow, vocabulary(), GameHeadings(flow, vocabulary()))
    seats = [seat for roster in rosters for seat in roster.seats]
    records = _believed(_with_grammars(_of_fields(tagged), flow, stretches))
    known = [*(seen for section in tagged for seen in sightings.of_section(section))]
    known += [*sightings.of_records(flow, records), *sightings.of_standby_lists(flow)]
    records = replace(
        records,
        sightings=(*known, *find_mentions(flow, known, {seat.name for seat in seats})),
        press=press,
        sections=tuple(page_sections(flow, stretches)),
        paragraphs=tuple(page_paragraphs(flow, passages)),
    )
    return replace(records, contents=_contents(records, seats))


def _unstruck(line: Line) -> Line:
    """The line with spaces for what is struck out."""
    text = line.text
    for mark in line.marks:
        if mark.kind is MarkKind.STRIKE and mark.confidence >= 0.5:
            text = text[: mark.start] + " " * len(text[mark.start : mark.end]) + text[mark.end :]
    return line if text is line.text else replace(line, text=text)


def _of_fields(tagged: list[Tagged]) -> Records:
    cut = [(section, find_entries(section)) for section in tagged]
    placed = [each for section in tagged for each in find_polls(section)]
    return Records(
        publishers=tuple(each for pair in cut for each in find_publishers(*pair)),
        openings=tuple(once_each(each for pair in cut for each in find_openings(*pair))),
        namings=tuple(each for pair in cut for each in find_namings(*pair)),
        renamings=tuple(each for pair in cut for each in find_renamings(*pair)),
        unread=tuple(each for pair in cut for each in unread_entries(*pair)),
        polls=tuple(each for each in placed if isinstance(each, Placing)),
        ratings=tuple(each for each in placed if isinstance(each, Rating)),
    )


def _with_grammars(records: Records, flow: Flow, stretches: list[Stretch]) -> Records:
    """With the records that have a fixed form: runs of numbers, game numbers, bylines and datelines."""
    starts = [stretch.start for stretch in stretches]

    def chance(at: int, *kinds: Kind) -> float:
        return stretches[max(0, bisect_right(starts, at) - 1)].chance(at, *kinds)

    lists, unread = find_lists(flow, lambda at: chance(at, Kind.LISTS))
    in_lists = {(entry.zine, number) for entry in lists for number in entry.issues}
    return replace(
        records,
        lists=tuple(lists),
        unread=(*records.unread, *unread),
        winners=tuple(find_winners(flow)),
        articles=tuple(find_articles(flow, lambda at: 1 - chance(at, Kind.PRESS, Kind.REPORT, Kind.OTHER_GAME))),
        aliases=tuple(find_aliases(flow, lambda at: chance(at, Kind.PRESS) > 0.5)),
        citations=tuple(cited for cited in find_citations(flow) if (cited.zine, cited.number) not in in_lists),
    )


def _believed(records: Records) -> Records:
    """The records, with the doubtful ones set apart and the unlikely ones dropped."""
    doubtful = _between(records, WORTH_ASKING, BELIEVED, Records())
    believed = _between(records, BELIEVED, 2, records)
    return replace(believed, ratings=_within(records.ratings, BELIEVED, 2), doubtful=doubtful)


def _between(records: Records, low: float, high: float, into: Records) -> Records:
    return replace(
        into,
        publishers=_within(records.publishers, low, high),
        openings=_within(records.openings, low, high),
        lists=_within(records.lists, low, high),
        polls=_within(records.polls, low, high),
        namings=_within(records.namings, low, high),
    )


def _within(records: Iterable[T], low: float, high: float) -> tuple[T, ...]:
    return tuple(record for record in records if low <= record.confidence < high)


def _contents(records: Records, seats: list[PrintedSeat]) -> tuple[Content, ...]:
    """What a search may ask of some lines: their kind of section, and the kinds of record that were read from them."""
    believed = (section for section in records.sections if section.confidence >= BELIEVED)
    kinds = {(section.page, section.kind, section.first, section.last) for section in believed}
    sources = {"roster": [seat.source for seat in seats], "article": [each.source for each in records.articles]}
    for kind in ("publishers", "openings", "lists", "ratings", "winners"):
        sources[kind] = [record.source for record in getattr(records, kind)]
    kinds |= {(source.page, kind, source.line, source.line) for kind, own in sources.items() for source in own}
    return tuple(Content(*kind) for kind in sorted(kinds))
