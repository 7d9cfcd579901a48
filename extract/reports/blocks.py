"""Groups a file's power paragraphs into blocks, each under one heading."""

import re
from dataclasses import dataclass, field, replace

from extract.flow import Flow
from extract.game_ids import heading_id
from extract.reports.grammar import Listing
from extract.reports.headings import Heading, PowerHeading, SeasonHeading, ZoneHeading, find_headings, order_likeness
from extract.reports.paragraphs import find_paragraph
from extract.reports.sections import fill_section
from extract.statements import Section
from extract.vocabulary import Vocabulary

# How far, in characters, a heading's force reaches over prose.
REACH = 3000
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


def find_blocks(flow: Flow, words: Vocabulary) -> list[Block]:
    blocks: list[Block] = []
    season: SeasonHeading | None = None
    zone: ZoneHeading | None = None
    headings = find_headings(flow, words)
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        last = blocks[-1] if blocks else None
        if isinstance(heading, SeasonHeading):
            season, zone = _season_in_force(flow, season, heading), None
        elif isinstance(heading, ZoneHeading):
            zone = heading
        if season and heading.start - season.end > REACH:
            season = None
        after = last.end if last else 0
        fresh = (
            not last
            or bool(season)
            or (zone is not None and zone.zone != "press")
            or _new_game(flow, after, heading.start)
        )
        in_force = zone.zone if zone else last.zone if last and not fresh else None
        if season and season.season == "summer":
            in_force = "retreats"
        seen = set() if fresh or not last else {section.power for section in last.sections}
        section, end = _section(flow, words, heading, following, in_force, seen)
        if section is None:
            continue
        if fresh or not last or last.repeats(section):
            last = Block(after, heading.start, end, season, in_force if in_force != "press" else None)
            blocks.append(last)
        last.sections.append(section)
        last.end, season, zone = end, None, None
    return blocks


def _season_in_force(flow: Flow, earlier: SeasonHeading | None, heading: SeasonHeading) -> SeasonHeading:
    """Of "Fall 1901 and Winter 1901" on one line, the season with moves."""
    together = earlier and flow.row_at(earlier.start) is flow.row_at(heading.start) and heading.start - earlier.end < 8
    return earlier if earlier and together and heading.season not in _MOVEMENT else heading


def _new_game(flow: Flow, start: int, end: int) -> bool:
    if end - start > REACH:
        return True
    lines = flow.text[start:end].split("\n")[1:]
    return any(
        len(line.split()) <= 8 and not re.search(r"\b[a-z]+ [a-z]+\b", line) and heading_id(line) for line in lines
    )


def _section(
    flow: Flow, words: Vocabulary, heading: Heading, following: Heading | None, zone: str | None, seen: set[str | None]
) -> tuple[Section | None, int]:
    """The paragraph under a heading. Under a season or zone, that is one whose power's heading is lost."""
    limit = max(heading.end, following.start if following else len(flow.text))
    if isinstance(following, SeasonHeading):
        top = max(heading.end, flow.row_at(limit).start)
        limit = top if order_likeness(flow.text[top:limit], words) < 0.7 else limit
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
        flow, words, heading.end, limit, nameless=nameless, goes_on=goes_on and bool(section.heading)
    )
    section, end = fill_section(section, paragraph.passage, _LISTINGS.get(zone or "", Listing.ORDERS))
    section = replace(section, player=section.player or paragraph.player, scraps=section.scraps + paragraph.ruins)
    units = [*section.orders, *section.retreats, *section.builds, *section.removals, *section.units]
    if not section.heading:
        solid = [
            unit for unit in units if unit.kinds and unit.origin.cheapest <= 2 and (unit.verbs or unit.retreats or zone)
        ]
        return (replace(section, chart=None) if solid and len(section.scraps) <= len(solid) else None), end
    if zone == "press" and (section.scraps or not section.orders or section.power in seen):
        return None, 0
    return (section if units or section.chart or section.notes or (section.player and seen) else None), end
