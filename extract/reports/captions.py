"""Says which game a block of paragraphs is of, from the lines just over it and the game heading in force."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from extract.game_ids import heading_id
from extract.parsing.flow import Flow
from extract.parsing.vocabulary import Vocabulary
from extract.reports.blocks import REACH, Block
from extract.reports.game_headings import GameHeading, is_sentence, judge_name, looks_ahead, read_name, same_game
from extract.reports.lattice import WORD
from extract.reports.season_headings import without_seasons
from extract.statements import GameName

_HEADING_LINES = 8
_MOST_TITLE_WORDS = 5
# A heading this near, in characters, is the block's own whatever headline stands between.
_NEAR = 400
_Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Caption:
    """What stands over a block. `in_prose` is set where the game is only named in a sentence.

    `heading` is the game heading that the name comes from, if it comes from one.
    """

    start: int
    game: GameName
    text: str
    in_prose: bool = False
    heading: GameHeading | None = None
    lines_above: tuple[str, ...] = ()


def read_caption(flow: Flow, words: Vocabulary, block: Block, heading: GameHeading | None) -> Caption:
    """`heading` is the game heading in force, if no moves have been printed under it yet."""
    near = replace(_near_caption(flow, words, block), lines_above=_lone_titles(flow, words, block))
    if _is_headline(flow, near, block):
        near = replace(near, game=GameName())
    own = near.game
    if not heading or (own.id and not near.in_prose and not same_game(own, heading.game)):
        return near
    is_same = same_game(own, heading.game)
    title_elsewhere = not is_same and block.start - heading.end > _NEAR and _titles_season(flow, own, block)
    if title_elsewhere and heading.game.title:
        return near
    game = GameName(heading.game.id or (own.id if is_same else None), heading.game.title or own.title)
    text = flow.text[heading.start : heading.end] + "\n" + near.text
    return Caption(min(near.start, max(heading.start, block.after)), game, text, heading=heading)


def _is_headline(flow: Flow, near: Caption, block: Block) -> bool:
    """Whether the words in capitals over a season are this issue's news, with the game's title further up."""
    title = near.game.title or ""
    has_rival = any(line != title for line in near.lines_above)
    stands_above = not near.game.id and not _titles_season(flow, near.game, block)
    return title.isupper() and " " in title and has_rival and stands_above


def _lone_titles(flow: Flow, words: Vocabulary, block: Block) -> tuple[str, ...]:
    """The short lines over a block that stand alone and could be a title. Other issues show which one is."""
    first, last = flow.row_index(max(block.after, block.start - REACH)), flow.row_index(block.start)
    lines = [row.line.text.strip() for row in flow.rows[first:last]]
    lone = [line for above, line in pairwise(lines) if not above and 0 < len(line.split()) <= _MOST_TITLE_WORDS]
    titles = (read_name(line, words).title for line in reversed(lone[-_HEADING_LINES:]) if ":" not in line)
    return tuple(dict.fromkeys(filter(None, titles)))


def _titles_season(flow: Flow, game: GameName, block: Block) -> bool:
    """Whether a title shares its line with the season, and so is surer than a line that merely stands above."""
    return bool(block.season and game.title and game.title in flow.row_at(block.season.start).line.text)


def _near_caption(flow: Flow, words: Vocabulary, block: Block) -> Caption:
    season = block.season
    end = block.start
    if season and season.end > end:
        # No power's heading follows, so the game's number may be on the rest of the line.
        end = min(flow.row_at(season.start).end, season.end + 70)
    rows = flow.rows[flow.row_index(max(block.after, end - REACH)) : flow.row_index(end) + 1]
    spans = [(max(row.start, block.after), min(row.end, max(end, block.start))) for row in rows]
    spans = [span for span in spans if WORD.search(flow.text, *span)]
    if not spans:
        return Caption(block.start, GameName(), "")
    seasoned = (at for at, (start, stop) in enumerate(spans) if season and start <= season.start < stop)
    anchor = next(seasoned, len(spans) - 1)
    lines = [flow.text[start:stop] for start, stop in spans]
    if season and spans[anchor][0] <= season.start:
        lines[anchor] = flow.text[spans[anchor][0] : min(spans[anchor][1], season.end + 70)]
    game, top, in_prose = _nearest_name(lines, anchor, words, has_season=bool(season))
    above = spans[max(0, top - 1)]
    shown = above[0] if above[1] - above[0] < 80 else spans[top][0]
    return Caption(min(spans[top][0], block.start), game, flow.text[shown : max(end, block.start)][:600], in_prose)


def _nearest_name(lines: list[str], anchor: int, words: Vocabulary, *, has_season: bool) -> tuple[GameName, int, bool]:
    """The game named nearest to the line `anchor`, the line at which its caption starts, and whether it is prose."""
    below = range(anchor + 1, min(anchor + 3, len(lines)))
    above = range(anchor - 1, max(-1, anchor - _HEADING_LINES), -1)
    title, top = None, anchor
    for at in (anchor, *below, *above):
        line = lines[at]
        name, in_prose = _named(line, words)
        is_adjacent = at in (anchor, anchor - 1)
        if name.id and (is_adjacent or not in_prose) and not looks_ahead(without_seasons(line, words)):
            title = judge_name(lines[anchor]) or name.title or _quoted_above(lines, at, words) or title
            return GameName(name.id, title), min(at, anchor), in_prose
        heads_season = is_adjacent and has_season and not (at and _ends_a_cell(lines[at - 1], line))
        if name.title and not title and (at == anchor or heads_season):
            title, top = name.title, at
    return GameName(title=title), top, False


def _ends_a_cell(above: str, line: str) -> bool:
    """Whether a line is the rest of a table's cell, as the end of an address is."""
    indent = len(line) - len(line.lstrip())
    return indent > 2 and len(above) > indent and above[indent - 2 : indent] == "  " and above[indent] != " "


def _named(line: str, words: Vocabulary) -> tuple[GameName, bool]:
    """The game that a line names, and whether the line is a sentence."""
    rest = without_seasons(line[:2000], words)
    if is_sentence(rest) and not judge_name(line):
        found = heading_id(rest)
        return GameName(found.id if found else None), True
    return read_name(line, words), False


def _quoted_above(lines: list[str], at: int, words: Vocabulary) -> str | None:
    is_quoted = at > 0 and re.fullmatch(r"\s*[\"“].*[\"”]\s*", lines[at - 1])
    return read_name(lines[at - 1], words).title if is_quoted else None
