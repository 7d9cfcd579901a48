"""Charts of a whole game: a row of centre counts for each power, under a row of years."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from extract.costs import OTHER
from extract.game_ids import heading_id
from extract.parsing.flow import Flow, Row
from extract.parsing.vocabulary import Role, Vocabulary
from extract.reports.finder import Placed
from extract.reports.looks import is_player, player_name
from extract.reports.season_headings import game_year
from extract.statements import CountRow, GameName

_MOST_ROWS = 32
_SUCCESSOR = re.compile(r"\s*\((?P<player>[A-Z][^()]{2,40})\)")
_YEARS = re.compile(r"[^\d]{0,30}(?P<years>(?:'?(?:\d\d){1,2}[\s|]+){2,60}'?(?:\d\d){1,2})[\s|]*")
_ROW = re.compile(r"[\s|]*(?P<power>[A-Za-z-]+):?\s*(?:\((?P<player>[^()]{2,40})\))?:?(?P<counts>[\d\s|*!#+-]{3,400})")


def find_counts(flow: Flow, words: Vocabulary, placed: Sequence[Placed]) -> Iterator[CountRow]:
    rows = [row for row in flow.rows if row.line.text.strip()]
    starts = [report.start for report in placed]
    for at, row in enumerate(rows):
        header = _YEARS.fullmatch(row.line.text) if len(row.line.text) < 400 else None
        years = [game_year(year) or 0 for year in re.findall(r"\d+", header["years"])] if header else []
        if not years or years != list(range(years[0], years[0] + len(years))):
            continue
        named = next(
            filter(
                None, (heading_id(above.line.text) for above in rows[max(0, at - 3) : at] if len(above.line.text) < 100)
            ),
            None,
        )
        last = bisect_right(starts, row.start) - 1
        if game := GameName(named.id) if named else placed[last].game if last >= 0 else None:
            yield from _rows(flow, words, rows[at + 1 : at + _MOST_ROWS], years, game)


def _rows(flow: Flow, words: Vocabulary, rows: list[Row], years: list[int], game: GameName) -> list[CountRow]:
    """Each power's row, with the players that the lines under it name as taking over."""
    found: list[CountRow] = []
    for row in rows:
        match = _ROW.fullmatch(row.line.text)
        power = match and (
            words.best(match["power"], Role.POWER, OTHER) or words.best(match["power"], Role.SHORT_POWER, 0)
        )
        if len(row.line.text) > 100 or _YEARS.fullmatch(row.line.text) or any(each.power == power for each in found):
            break
        if match and power:
            cells = [int(cell) if cell != "-" else 0 for cell in re.findall(r"\d{1,2}|(?<!\S)-(?!\S)", match["counts"])]
            player = player_name(match["player"]) if re.search(r"[^\W\d]", match["player"] or "") else None
            if len(cells) <= len(years):
                found.append(
                    CountRow(
                        game, power, player, dict(zip(years, cells, strict=False)), flow.source(row.start, row.end)
                    )
                )
        elif found and (successor := _SUCCESSOR.match(row.line.text)) and is_player(successor["player"], words):
            found[-1] = replace(found[-1], successors=(*found[-1].successors, player_name(successor["player"])))
    return found
