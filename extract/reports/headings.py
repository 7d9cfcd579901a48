"""Finds the headings that give a report its shape: seasons, powers and zones such as "Retreats"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from extract.parsing.flow import Flow, Row
from extract.parsing.vocabulary import Role, Vocabulary, squeeze
from extract.reports.looks import zone_named
from extract.reports.power_headings import PowerHeading, power_headings
from extract.reports.season_headings import SeasonHeading, season_headings

_ZONE = re.compile(r"[\s\W]{0,8}(?P<words>[A-Za-z]+(?:\W{1,3}[A-Za-z]+){0,5})[\W_]*")
_HEADS_TALK = re.compile(r"(?i)\W*(?:(?:[\w'’]+:? ){1,3}press|addresses(?: \w+){1,4})\W*")
_OPEN_THEIR_LINE = ("press", "retreats", "unowned")


@dataclass(frozen=True, slots=True)
class ZoneHeading:
    start: int
    end: int
    zone: str
    is_table: bool = False


Heading = SeasonHeading | PowerHeading | ZoneHeading


def find_headings(flow: Flow, words: Vocabulary) -> list[Heading]:
    found: list[Heading] = []
    previous = ""
    for row in flow.rows:
        if row.line.text.strip():
            seasons = list(season_headings(row, words))
            powers = power_headings(row, previous, flow.text[row.end + 1 : row.end + 60], words)
            # A heading that broke over the line has been taken already.
            powers = [power for power in powers if not found or power.start >= found[-1].end]
            found += sorted([*seasons, *powers, *_zones(row, seasons, powers, words)], key=lambda h: h.start)
            previous = row.line.text
    return found


def _zone_of_table(text: str, words: Vocabulary) -> str | None:
    """What a table holds, if the line names its columns."""
    cells = re.split(r"\s*\t\s*|\s{2,}", text.strip()) if len(text) < 120 else []
    zones = {words.best(cell, Role.ZONE, 0) for cell in cells[1:]}
    if len(cells) < 2 or not words.exact(squeeze(cells[0])).keys() <= {Role.HEADING} or re.search(r"[\d,]", text):
        return None
    if "has" in zones:
        return None
    return next((zone for zone in ("orders", "owns", "adjustments", "builds") if zone in zones), None)


def _zones(
    row: Row, seasons: list[SeasonHeading], powers: list[PowerHeading], words: Vocabulary
) -> Iterator[ZoneHeading]:
    text = row.line.text
    if not powers and not seasons and (zone := _zone_of_table(text, words)):
        yield ZoneHeading(row.start, row.end, zone, is_table=True)
        return
    end = powers[0].start - row.start if powers else len(text)
    before_colon = text.find(":", 0, 30) + 1
    # "Retreats for Autumn 1902: ..." has its units on the same line.
    for stop in dict.fromkeys((end if end <= 120 else 0, min(end, before_colon))):
        own = [season for season in seasons if season.end - row.start <= stop]
        zone = _zone_of_label(text[:stop], [(s.start - row.start, s.end - row.start) for s in own], words)
        is_adjustments_cell = row.is_cell and zone in ("builds", "removes")
        if zone and (stop == end or zone in _OPEN_THEIR_LINE) and not is_adjustments_cell:
            at = max([row.start, *(season.end for season in own)])
            yield ZoneHeading(at, max(at, row.start + stop), zone)
            return


def _zone_of_label(label: str, seasons: list[tuple[int, int]], words: Vocabulary) -> str | None:
    """The zone that a heading names. Beside a season it may also have the game's title."""
    if _HEADS_TALK.fullmatch(label):
        return "press"
    if seasons:
        parts = [label[seasons[-1][1] :], label[: seasons[0][0]]]
    else:
        parts = [re.sub(r"(?i)^\s*(?:spring|summer|fall|autumn|winter) ", "", label)]
    found = (_ZONE.fullmatch(part) for part in parts)
    return next(filter(None, (zone_named(label["words"], words) for label in found if label)), None)
