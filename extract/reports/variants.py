"""Finds the parts of an issue that are played on another board, so that each can be read in that board's words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from adjudicator.board import Board
from extract.game_ids import is_numbered, numbers_variant
from extract.parsing.flow import Flow
from extract.parsing.vocabulary import vocabulary
from extract.reports.game_headings import GameHeading, GameHeadings, same_game
from extract.reports.own_names import board_in
from extract.source import Source
from extract.statements import Announcement, Erratum, GameName, GameStatements, Report

_Statement = TypeVar("_Statement", Report, Announcement, Erratum)


@dataclass(frozen=True, slots=True)
class Part:
    """The lines from a game's heading to the next game's."""

    flow: Flow
    board: Board

    def laid_over(self, standard: GameStatements, own: GameStatements) -> GameStatements:
        """A file's statements, with this part's as read on its board. A standard game with no heading ends the part."""
        rows = self.flow.rows
        start, end = (rows[0].page.number, rows[0].number), (rows[-1].page.number, rows[-1].number + 1)
        others = (_line(report.source) for report in standard.reports if not report.variant and report.orders)
        end = min((line for line in others if start < line < end), default=end)

        def merged(outside: tuple[_Statement, ...], inside: tuple[_Statement, ...]) -> tuple[_Statement, ...]:
            kept = [each for each in outside if not start <= _line(each.source) < end]
            kept += [each for each in inside if _line(each.source) < end]
            return tuple(sorted(kept, key=lambda each: _line(each.source)))

        reports = tuple(replace(report, variant=True, board=self.board.name) for report in own.reports)
        return replace(
            standard,
            reports=merged(standard.reports, reports),
            endings=merged(standard.endings, own.endings),
            errata=merged(standard.errata, own.errata),
        )


def parts_on_boards(
    flow: Flow, headings: GameHeadings, found: GameStatements, boards: Sequence[Board], chosen: Mapping[str, str]
) -> Iterator[Part]:
    """The parts that name a board or are `chosen` one, and those of other variants that have places of their own."""
    variant_lines = [_line(report.source) for report in found.reports if report.variant]
    headed = list(headings.with_ends(len(flow.text)))
    for heading, end in (*_unheaded(flow, found, headed[0][0].start if headed else len(flow.text)), *headed):
        rows = flow.rows[flow.row_index(heading.start) : flow.row_index(end - 1) + 1]
        board = _board_chosen(heading.game, boards, chosen)
        board = board or _board_named(flow.text[heading.start : heading.end], heading, boards)
        first, last = ((row.page.number, row.number) for row in (rows[0], rows[-1]))
        if not board and (heading.variant or any(first <= line <= last for line in variant_lines)):
            board = board_in(flow.text[heading.start : end], vocabulary())
        if board:
            yield Part(flow.rearranged([(row, 0, len(row.line.text)) for row in rows]), board)


def _unheaded(flow: Flow, found: GameStatements, end: int) -> Iterator[tuple[GameHeading, int]]:
    """The variants above the first game's heading, each from the line of its season to the next report."""
    rows = {(row.page.number, row.number): row for row in flow.rows if row.start < end}
    above = [(report, rows[line]) for report in found.reports if (line := _line(report.source)) in rows]
    ends = [*(row.start for _, row in above[1:]), end]
    for (report, row), until in zip(above, ends, strict=False):
        if report.variant and row.start < until:
            yield GameHeading(row.start, row.end, report.game, variant=True), until


def _board_chosen(game: GameName, boards: Sequence[Board], chosen: Mapping[str, str]) -> Board | None:
    names = (board for name, board in chosen.items() if same_game(game, GameName(name.replace(" ", ""))))
    titles = (board for name, board in chosen.items() if same_game(game, GameName(title=name)))
    name = next(names, None) or next(titles, None)
    return next((board for board in boards if board.name == name), None)


def _board_named(line: str, heading: GameHeading, boards: Sequence[Board]) -> Board | None:
    """A standard game may be nicknamed anything, so a name counts beside "Diplomacy" or a variant's number."""
    number = heading.game.id or ""
    if is_numbered(number) and not numbers_variant(number):
        return None
    for board in boards:
        name = re.escape(board.name)
        pattern = rf"\b{name}\b" if numbers_variant(number) else rf"\b{name} (?:dip|variant)|variant:? +{name}\b"
        if re.search(pattern, line, re.IGNORECASE):
            return board
    return None


def _line(source: Source) -> tuple[int, int]:
    return source.page, source.line
