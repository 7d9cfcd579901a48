"""Everything that one file says about games."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from adjudicator.board import Board, in_play, playing_on, shipped_boards
from extract.page_order.leaves import Leaf
from extract.parsing.flow import Flow
from extract.parsing.vocabulary import Role, Vocabulary, vocabulary
from extract.records.rosters import find_rosters
from extract.reports.arrows import with_arrows
from extract.reports.columns import unfolded, unruled
from extract.reports.endings import find_endings
from extract.reports.errata import find_errata
from extract.reports.finder import find_reports
from extract.reports.game_headings import GameHeadings
from extract.reports.mentions import find_mentions
from extract.reports.prose import find_prose
from extract.reports.underlines import underlined
from extract.reports.variants import Part, parts_on_boards
from extract.results.reader import find_accounts, second_numbers
from extract.source import FileRef
from extract.statements import GameStatements
from ingest.pages import Origin, Page

_KEY = re.compile(r"\b([A-Z][A-Za-z]{1,3}) ?= ?([A-Z][a-z]+(?:[ -](?:of )?[A-Z][a-z]+){0,2})")


def read_games(
    pages: Sequence[Page],
    file: FileRef,
    abbreviations: Mapping[str, str] | None = None,
    *,
    all_reports: bool = False,
    boards: Sequence[Board] = (),
    board_of_game: Mapping[str, str] | None = None,
    leaves: Sequence[Leaf] | None = None,
) -> GameStatements:
    """With `all_reports`, any orders under a power are a report, as in a file that a GM has typed for checking.

    `boards` are an archivist's own, beside those that are shipped. `board_of_game` names a game's board by its
    number or title. `leaves` are the parts of the pages to read, in their order, if that is not the pages' own.
    """
    flow = Flow(pages, file) if leaves is None else _in_order(Flow(pages, file), leaves)
    words = vocabulary(_habits(flow) | _printed_key(flow.text) | dict(abbreviations or {}))
    flow = unfolded(unruled(underlined(with_arrows(flow))), words)
    headings = GameHeadings(flow, words)
    found = replace(_read(flow, words, headings, all_reports), rosters=tuple(find_rosters(flow, words, headings)))
    for part in parts_on_boards(flow, headings, found, (*boards, *shipped_boards()), board_of_game or {}):
        found = part.laid_over(found, _read_on_board(part, all_reports))
    accounts = find_accounts(flow, words, headings, found.reports)
    return replace(found, accounts=accounts, mentions=(*found.mentions, *second_numbers(accounts)))


def _read_on_board(part: Part, all_reports: bool) -> GameStatements:
    with playing_on(part.board):
        words = vocabulary()
        return _read(part.flow, words, GameHeadings(part.flow, words), all_reports)


def _read(flow: Flow, words: Vocabulary, headings: GameHeadings, all_reports: bool) -> GameStatements:
    placed = find_reports(flow, words, headings, all_reports=all_reports)
    prose = list(find_prose(flow, words, placed, headings))
    return GameStatements(
        reports=tuple(p.report for p in placed),
        mentions=find_mentions(flow, prose),
        endings=tuple(find_endings(flow, words, prose)),
        errata=tuple(find_errata(flow, words, prose)),
    )


def _in_order(flow: Flow, leaves: Sequence[Leaf]) -> Flow:
    rows = {(row.page.number, row.number): row for row in flow.rows}
    chosen = [rows[leaf.page.number, leaf.skipped + at] for leaf in leaves for at, _ in enumerate(leaf.page.lines, 1)]
    return flow.rearranged([(row, 0, len(row.line.text)) for row in chosen])


def _habits(flow: Flow) -> dict[str, str]:
    """Rare abbreviations that an issue uses again and again in orders, and so are no slips."""
    if any(row.page.origin is Origin.OCR for row in flow.rows):
        return {}
    used = Counter(re.findall(r"(?:\b[AF][ (]|-)([A-Z][a-z]{2})\b", flow.text))
    named = {code for form in used if (code := vocabulary().best(form, Role.PLACE, 0))}
    return {form: code for form, code in in_play().file.rare.items() if used[form.title()] > 1 and code not in named}


def _printed_key(text: str) -> dict[str, str]:
    """Abbreviations that the issue explains itself, as in "NOS = North Sea"."""
    words = vocabulary()
    key = {}
    for form, name in _KEY.findall(text):
        code = words.best(name, Role.PLACE, 0) if len(name) > 3 else None
        if (
            code
            and words.exact(form.lower()).keys() <= {Role.PLACE}
            and words.exact(form.lower()).get(Role.PLACE) != {code: 0}
        ):
            key[form] = code
    return key
