"""End-game reports: a chart, a cast with its fates, or both, with the game that they stand under."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from extract.game_facts import Carrier, Form, GameFacts, Outcome, Tenure
from extract.game_ids import find_ids, heading_id, in_full, is_numbered
from extract.mastheads.titles import as_title
from extract.parsing.flow import Flow
from extract.parsing.vocabulary import vocabulary
from extract.records.names import is_sure_name, is_title, tidy
from extract.records.spellings import may_be_same
from extract.reports.game_headings import GameHeadings, is_sentence, read_name
from extract.results.casts import find_casts
from extract.results.charts import find_charts
from extract.results.lines import TextLine, above
from extract.results.outcomes import read_outcome
from extract.results.particulars import read_particulars
from extract.results.tenures import outcome_of
from extract.results.terms import DATE
from extract.source import Source
from extract.statements import Account, GameName, Report

# How many lines over and under a chart or cast may be part of its report.
_ABOVE, _BELOW = 12, 6
# How far, in characters, a game's heading may stand over its report.
_REACH = 8000
_LONGEST_HEADING = 130
_SAME_CAST = 4
_ZINE_AND_GM = re.compile(r"[\s:,-]+(?P<zine>[^()\"“]{2,50}?) \((?:GM:? )?(?P<gm>[^()]{5,40})\)")


@dataclass(frozen=True, slots=True)
class _Block:
    """A chart or a cast, which fills the lines from `first` up to `end`."""

    first: int
    end: int
    tenures: tuple[Tenure, ...]
    centres: dict[str, dict[int, int]]
    rows: dict[str, int]


def find_end_games(
    flow: Flow, lines: Sequence[TextLine], headings: GameHeadings, reports: Sequence[Report]
) -> Iterator[Account]:
    """An account for each chart or cast whose game is known."""
    blocks = _blocks(flow, lines)
    game: GameName | None = None
    for at, block in enumerate(blocks):
        earlier = blocks[at - 1] if at else None
        floor = earlier.end if earlier else 0
        top = next((n for n in above(lines, block.first + 1, _ABOVE) if n >= floor and _number_in(lines[n])), None)
        if top is not None:
            game = GameName(_number_in(lines[top]))
        elif not (earlier and _goes_on(earlier, block)):
            game = _with_same_players(block, reports) or _unnumbered(lines, block, headings)
            game = game or _last_reported(lines[block.first].source(flow), block, reports)
        if game:
            head = lines[max(floor, block.first - 3) if top is None else top : block.first + 1]
            ceiling = blocks[at + 1].first if at + 1 < len(blocks) else len(lines)
            facts = _facts(block, head, _foot(lines[block.end : min(ceiling, block.end + _BELOW)]))
            form = Form.END_GAME if facts.outcome else Form.CHART if block.centres else Form.ROSTER
            rows = {power: lines[line].source(flow) for power, line in block.rows.items()}
            yield Account(game, form, lines[block.first].source(flow), facts, rows)


def _blocks(flow: Flow, lines: Sequence[TextLine]) -> list[_Block]:
    charts = list(find_charts(lines))
    blocks = [_Block(chart.first, chart.end, chart.tenures, chart.centres, chart.rows) for chart in charts]
    starts = [line.start for line in lines]
    for cast in find_casts(flow.text, [(lines[chart.first], lines[chart.end - 1]) for chart in charts]):
        first, end = bisect_right(starts, cast.start) - 1, bisect_right(starts, cast.end - 1)
        blocks.append(_Block(max(first, 0), end, cast.tenures, {}, {}))
    return sorted(blocks, key=lambda block: block.first)


def _goes_on(earlier: _Block, block: _Block) -> bool:
    """Whether a block is more of the report above it: a cast by its chart, or a chart's later years."""
    if block.first - earlier.end > _BELOW:
        return False
    years = [{year for own in each.centres.values() for year in own} for each in (earlier, block)]
    return any(years) and years[0].isdisjoint(years[1])


def _number_in(line: TextLine) -> str | None:
    """The number of the game that a line heads. Prose heads one only by starting with its number."""
    text = DATE.sub(lambda date: " " * len(date[0]), line.text[:200])
    found = heading_id(text)
    if not found:
        return None
    starts_it = not re.search(r"\w", re.sub(r"(?i)game", "", text[: found.start]))
    is_heading = len(line.text) <= _LONGEST_HEADING and not is_sentence(text)
    is_sure = is_heading or any(find_ids(text[: found.end + 1]))
    ids = {in_full(each.id) for each in find_ids(text)}
    return found.id if is_sure and (starts_it or (is_heading and len(ids) < 2)) and _is_id(found.id) else None


def _is_id(id: str) -> bool:
    """A year with a word after it, as in "1975 Poll", is no game's number."""
    return not is_numbered(id) or bool(re.fullmatch(r"\d+[A-Z]{1,3}(?:[a-z]{1,2}\d{0,3})?", id))


def _with_same_players(block: _Block, reports: Sequence[Report]) -> GameName | None:
    """The game of a report in this file that has most of the block's players as the same powers."""
    named = [tenure for tenure in block.tenures if tenure.name]
    for report in reports:
        players, game = report.players, _game_of(report)
        shared = sum(may_be_same(each.name or "", players.get(each.power or "", "?")) for each in named)
        if shared >= _SAME_CAST and game != GameName():
            return game
    return None


def _unnumbered(lines: Sequence[TextLine], block: _Block, headings: GameHeadings) -> GameName | None:
    """The game of a block with no number over it: the one that a title there names, or else the heading in force."""
    start = lines[block.first].start
    heading = headings.over(start)
    if heading and start - heading.end <= _REACH:
        return heading.game
    short = (lines[n].text for n in above(lines, block.first, 3) if len(lines[n].text) < 60)
    title = next(filter(None, (read_name(text, vocabulary()).title for text in short)), None)
    return GameName(title=title) if title and block.tenures else None


def _last_reported(source: Source, block: _Block, reports: Sequence[Report]) -> GameName | None:
    """The game of a bare chart that nothing heads: that of the last report over it."""
    over = [report for report in reports if (report.source.page, report.source.line) < (source.page, source.line)]
    return _game_of(over[-1]) if over and not block.tenures else None


def _game_of(report: Report) -> GameName:
    return report.game if report.game.id else report.follows or report.game


def _foot(lines: Sequence[TextLine]) -> list[TextLine]:
    """The lines under a block, up to the next game's heading."""
    end = next((at for at, line in enumerate(lines) if _number_in(line)), len(lines))
    return list(lines[:end])


def _facts(block: _Block, head: Sequence[TextLine], foot: Sequence[TextLine]) -> GameFacts:
    said = read_particulars("\n".join(line.text for line in (*head, *foot)))
    said = said if said.outcome else replace(said, outcome=_headline(head))
    tenures = block.tenures or said.tenures
    outcome = outcome_of(block.tenures) or said.outcome
    if outcome and said.outcome and not outcome.date:
        outcome = replace(outcome, date=said.outcome.date)
    carriers = said.carriers or (_beside_number(head[0].text) if outcome else ())
    return replace(said, tenures=tenures, centres=block.centres, outcome=outcome, carriers=carriers)


def _beside_number(heading: str) -> tuple[Carrier, ...]:
    """The zine and GM in a custodian's heading, such as `1984AB  Lantern (Ann Lee)`."""
    number = heading_id(heading)
    found = _ZINE_AND_GM.fullmatch(heading, number.end) if number else None
    if found and is_title(found["zine"]) and is_sure_name(tidy(found["gm"])):
        return (Carrier(as_title(found["zine"]), tidy(found["gm"])),)
    return ()


def _headline(head: Sequence[TextLine]) -> Outcome | None:
    """A result that has a line to itself over the block."""
    said = (read_outcome(line.text) for line in head[:-1] if len(line.text) <= _LONGEST_HEADING)
    return next((each.outcome for each in said if each and each.outcome and each.outcome.powers), None)
