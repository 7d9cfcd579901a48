"""Reads all that one file says of whole games, of variants, and of games other than Diplomacy."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from extract.game_ids import is_numbered
from extract.parsing.flow import Flow
from extract.parsing.vocabulary import Vocabulary, vocabulary
from extract.records.kinds import Section
from extract.records.tagging.labels import Kind
from extract.reports.game_headings import GameHeadings
from extract.reports.prose import find_prose
from extract.results.end_games import find_end_games
from extract.results.judges import find_summaries
from extract.results.lines import text_lines
from extract.results.listings import find_listings
from extract.results.orphans import find_orphans
from extract.results.other_games import OtherGameTurn, find_other_games
from extract.results.variants import VariantNotice, find_variants, variants_in_headings
from extract.source import FileRef, Source
from extract.statements import Account, Mention, Report
from ingest.pages import Page

_NO_REPORTS = (Kind.PRESS, Kind.OPENINGS, Kind.CONTENTS, Kind.DIRECTORY)
_SURE = 0.9


@dataclass(frozen=True, slots=True)
class Pastimes:
    variants: tuple[VariantNotice, ...]
    other_games: tuple[OtherGameTurn, ...]


def find_accounts(
    flow: Flow, words: Vocabulary, headings: GameHeadings, reports: Sequence[Report]
) -> tuple[Account, ...]:
    """Everything that a file says of whole games."""
    lines = text_lines(flow)
    summaries = list(find_summaries(flow, lines))
    in_summaries = {at for _, places in summaries for at in places}
    others = [line for at, line in enumerate(lines) if at not in in_summaries]
    return (
        *(account for account, _ in summaries),
        *find_end_games(flow, others, headings, reports),
        *find_listings(flow, lines),
        *find_orphans(flow, find_prose(flow, words, [], headings)),
        *variants_in_headings(flow, headings, reports),
    )


def second_numbers(accounts: Iterable[Account]) -> Iterator[Mention]:
    """A mention for each account that gives its game another number, by which the two are linked."""
    for account in accounts:
        if numbers := tuple(filter(is_numbered, account.facts.other_names)):
            yield Mention(account.game, account.source, also=numbers)


def read_pastimes(pages: Sequence[Page], file: FileRef, sections: Iterable[Section] = ()) -> Pastimes:
    """The variants that a file describes, and the other games that it reports outside its press and its openings."""
    flow = Flow(pages, file)
    lines = text_lines(flow)
    elsewhere = [each for each in sections if each.kind in _NO_REPORTS and each.confidence >= _SURE]
    turns = find_other_games(flow, lines, GameHeadings(flow, vocabulary()))
    played = (turn for turn in turns if not any(_is_within(turn.source, section) for section in elsewhere))
    return Pastimes(tuple(find_variants(flow, lines)), tuple(played))


def _is_within(source: Source, section: Section) -> bool:
    """Whether a section runs on both sides of a heading. One that only ends in it has taken it from the next."""
    return source.page == section.page and section.first < source.line < section.last
