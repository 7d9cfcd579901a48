"""Charts of a whole game: a row of centre counts for each power, under a row of years."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from extract.flow import Flow, Row
from extract.game_ids import heading_id
from extract.reports.finder import Placed
from extract.reports.headings import player_name
from extract.statements import CountRow, GameName
from extract.vocabulary import Role, Vocabulary

_YEARS = re.compile(r"[^\d]{0,30}(?P<years>(?:'?(?:19)?[0-4]\d[\s|]+){2,60}'?(?:19)?[0-4]\d)[\s|]*")
_ROW = re.compile(r"[\s|]*(?P<power>[A-Za-z-]+):?\s*(?:\((?P<player>[^()]{2,40})\))?:?(?P<counts>[\d\s|*+-]{3,400})")


def find_counts(flow: Flow, words: Vocabulary, placed: Sequence[Placed]) -> Iterator[CountRow]:
    rows = [row for row in flow.rows if row.line.text.strip()]
    starts = [report.start for report in placed]
    for at, row in enumerate(rows):
        header = _YEARS.fullmatch(row.line.text) if len(row.line.text) < 400 else None
        years = [1900 + int(year[-2:]) for year in re.findall(r"\d+", header["years"])] if header else []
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
            yield from _rows(flow, words, rows[at + 1 : at + 10], years, game)


def _rows(flow: Flow, words: Vocabulary, rows: list[Row], years: list[int], game: GameName) -> Iterator[CountRow]:
    for row in rows:
        match = _ROW.fullmatch(row.line.text)
        power = match and (words.best(match["power"], Role.POWER, 5) or words.best(match["power"], Role.SHORT_POWER, 0))
        if match and power:
            cells = [int(cell) if cell != "-" else 0 for cell in re.findall(r"\d{1,2}|(?<!\S)-(?!\S)", match["counts"])]
            player = player_name(match["player"]) if match["player"] and match["player"].strip(" ,-") else None
            if len(cells) <= len(years):
                yield CountRow(
                    game, power, player, dict(zip(years, cells, strict=False)), flow.source(row.start, row.end)
                )
