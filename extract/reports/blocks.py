"""Groups a file's power paragraphs into blocks, each under one heading."""

import re
from dataclasses import dataclass, field, replace

from extract.game_ids import heading_id
from extract.parsing.flow import Flow
from extract.parsing.vocabulary import Vocabulary
from extract.reports.game_headings import GameHeadings
from extract.reports.grammar import Listing
from extract.reports.headings import Heading, ZoneHeading, find_headings
from extract.reports.looks import order_likeness
from extract.reports.paragraphs import find_paragraph
from extract.reports.power_headings import PowerHeading
from extract.reports.season_headings import SeasonHeading
from extract.reports.sections import fill_section
from extract.statements import Section

# How far, in characters, a heading's force reaches over prose.
REACH = 3000
_TOGETHER = 200
_MOVEMENT = ("spring", "fall", "autumn")
_LISTINGS = {listing.value: listing for listing in Listing}


@dataclass(slots=True)
class Block:
    """Paragraphs from `start` to `end`. Their heading lies between `after`, where the last block ended, and `start`."""

    after: int
    start: int
    end: int
    season: SeasonHeading | None
    zone: str | None
    sections: list[Section] = field(default_factory=list)

    def repeats(self, section: Section) -> bool:
        """Whether a power comes round again. Its own doubled or continued lines do not count."""
        if not section.power or (self.sections and self.sections[-1].power == section.power):
            return False
        return any(s.power == section.power and bool(s.orders) == bool(section.orders) for s in self.sections)

    def moves_on(self, section: Section, start: int) -> bool:
        """Whether a power's moves come well after a chart or a list, and so belong to something else."""
        has_moves = sum(bool(order.verbs) for order in section.orders) > 1
        is_listed = any(s.power == section.power and (s.chart or s.builds or s.units) for s in self.sections)
        return has_moves and is_listed and start - self.end > _TOGETHER


def find_blocks(flow: Flow, words: Vocabulary, games: GameHeadings) -> list[Block]:
    gatherer = _Gatherer(flow, words, games)
    headings = find_headings(flow, words)
    for at, heading in enumerate(headings):
        if not (isinstance(heading, ZoneHeading) and heading.zone == "unowned"):
            gatherer.take(heading, headings[at + 1 : at + 3])
    return gatherer.blocks


@dataclass(slots=True)
class _Gatherer:
    """Takes a file's headings in turn. `season` and `zone` are those that no paragraph has come under yet."""

    flow: Flow
    words: Vocabulary
    games: GameHeadings
    blocks: list[Block] = field(default_factory=list)
    season: SeasonHeading | None = None
    zone: ZoneHeading | None = None

    def take(self, heading: Heading, ahead: list[Heading]) -> None:
        self._note(heading)
        block = self._open_block(heading)
        in_force = _zone_in_force(self.season, self.zone, block)
        seen = {section.power for section in block.sections} if block else set()
        limit = _limit(self.flow, self.words, heading, ahead[0] if ahead else None, self.games)
        section, end = _section(self.flow, self.words, heading, limit, in_force, seen)
        if section is None:
            return
        is_subheaded = not section.heading and self.zone and not self.season
        if is_subheaded and self.blocks and _interrupts(self.blocks[-1], ahead):
            block = self.blocks[-1]
        elif block and block.moves_on(section, heading.start):
            block = self._begin(heading, None)
        elif not block or block.repeats(section):
            block = self._begin(heading, in_force if in_force != "press" else None)
        block.sections.append(section)
        block.end, self.season, self.zone = end, None, None

    def _note(self, heading: Heading) -> None:
        if isinstance(heading, SeasonHeading):
            self.season, self.zone = _season_in_force(self.flow, self.season, heading), None
        elif isinstance(heading, ZoneHeading):
            # A table's columns say less than a heading such as "Winter 1905 positions" does.
            says_less = heading.is_table and self.zone and self.zone.zone == "has"
            self.zone = self.zone if says_less else heading
        if self.season and not _reaches(self.season.end, heading.start, self.games, REACH):
            self.season = None
        if self.zone and not _reaches(self.zone.end, heading.start, self.games, None):
            self.zone = None

    def _open_block(self, heading: Heading) -> Block | None:
        """The last block, if a paragraph under this heading would go on with it."""
        has_own_heading = self.season or (self.zone and self.zone.zone != "press")
        if not self.blocks or has_own_heading or _new_game(self.flow, self.blocks[-1].end, heading.start, self.games):
            return None
        block = self.blocks[-1]
        if block.zone == "retreats" and _is_past_retreats(block, heading):
            block.zone = None
        return block

    def _begin(self, heading: Heading, zone: str | None) -> Block:
        after = self.blocks[-1].end if self.blocks else 0
        self.blocks.append(Block(after, heading.start, heading.end, self.season, zone))
        return self.blocks[-1]


def _interrupts(block: Block, ahead: list[Heading]) -> bool:
    """Whether retreats or builds stand between one power's moves and the next's, as some web sites print them."""
    following = next((heading for heading in ahead if not isinstance(heading, ZoneHeading)), None)
    moved = {section.power for section in block.sections if section.orders and section.power}
    is_new_power = isinstance(following, PowerHeading) and following.power not in {None, *moved}
    return is_new_power and bool(moved) and not block.zone


def _is_past_retreats(block: Block, heading: Heading) -> bool:
    """Whether moves have begun, after retreats that stood over them with no heading between."""
    names_player = isinstance(heading, PowerHeading) and bool(heading.player)
    is_unheaded = not any(section.heading for section in block.sections)
    return (names_player and is_unheaded) or any(order.target for s in block.sections for order in s.orders)


def _reaches(start: int, end: int, games: GameHeadings, furthest: int | None) -> bool:
    """Whether a heading still holds. A game's heading ends it, unless the two stand together."""
    interrupted = any(game.start - start > _TOGETHER for game in games.between(start, end))
    return not interrupted and (furthest is None or end - start <= furthest)


def _zone_in_force(season: SeasonHeading | None, zone: ZoneHeading | None, block: Block | None) -> str | None:
    if zone:
        return None if zone.zone == "orders" else zone.zone
    if season and season.season == "summer":
        return "retreats"
    return block.zone if block else None


def _season_in_force(flow: Flow, earlier: SeasonHeading | None, heading: SeasonHeading) -> SeasonHeading:
    """Of "Fall 1901 and Winter 1901" on one line, the season with moves."""
    together = earlier and flow.row_at(earlier.start) is flow.row_at(heading.start) and heading.start - earlier.end < 8
    return earlier if earlier and together and heading.season not in _MOVEMENT else heading


def _new_game(flow: Flow, start: int, end: int, games: GameHeadings) -> bool:
    if end - start > REACH or games.between(start, end):
        return True
    # A heading too damaged to be found may still show a number.
    lines = flow.text[start:end].split("\n")[1:]
    short = (line for line in lines if len(line.split()) <= 8 and not re.search(r"\b[a-z]+ [a-z]+\b", line))
    return any(map(heading_id, short))


@dataclass(frozen=True, slots=True)
class _Limit:
    """Where a paragraph must end, and the heading there."""

    at: int
    following: Heading | None


def _limit(flow: Flow, words: Vocabulary, heading: Heading, following: Heading | None, games: GameHeadings) -> _Limit:
    limit = max(heading.end, following.start if following else len(flow.text))
    if isinstance(following, SeasonHeading):
        top = max(heading.end, flow.row_at(limit).start)
        limit = top if order_likeness(flow.text[top:limit], words) < 0.7 else limit
    if next_games := games.between(heading.end, limit):
        return _Limit(next_games[0].start, None)
    return _Limit(limit, following)


def _section(
    flow: Flow, words: Vocabulary, heading: Heading, limit: _Limit, zone: str | None, seen: set[str | None]
) -> tuple[Section | None, int]:
    """The paragraph under a heading. Under a season or zone, that is one whose power's heading is lost."""
    following = limit.following
    source = flow.source(heading.start, heading.end)
    if isinstance(heading, PowerHeading):
        section = Section(heading.power, heading.printed, heading.player, source)
    elif zone == "press":
        return None, 0
    else:
        section = Section(None, "", None, source)
    goes_on = isinstance(following, PowerHeading) and following.power not in {*seen, section.power}
    nameless = bool(section.heading) and not section.player
    paragraph = find_paragraph(
        flow, words, heading.end, limit.at, nameless=nameless, goes_on=goes_on and bool(section.heading)
    )
    section, end = fill_section(section, paragraph, _LISTINGS.get(zone or "", Listing.ORDERS))
    units = [*section.orders, *section.retreats, *section.builds, *section.removals, *section.units]
    if not section.heading:
        solid = [
            unit
            for unit in units
            if unit.kinds and unit.origin.cheapest <= 2 and (unit.verbs or unit.retreats or unit.notes or zone)
        ]
        return (
            replace(section, chart=None) if solid and len(section.scraps) + len(section.asides) <= len(solid) else None
        ), end
    if zone == "press" and (section.scraps or section.asides or not section.orders or section.power in seen):
        return None, 0
    return (section if units or section.chart or section.notes or (section.player and seen) else None), end
