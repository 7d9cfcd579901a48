"""Gives each section of a page a title, for hits and for a table of contents. A game's parts are named after it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extract.records.kinds import Section
from extract.records.tagging.labels import Kind

_UNHEADED = {
    Kind.MASTHEAD: "Masthead",
    Kind.CONTENTS: "Contents",
    Kind.REPORT: "Game report",
    Kind.ADDRESSES: "Addresses",
    Kind.DIRECTORY: "Directory",
    Kind.OPENINGS: "Game openings",
    Kind.LISTS: "Lists",
    Kind.POLL: "Poll",
    Kind.LETTER: "Letter",
    Kind.PRESS: "Press",
    Kind.OTHER_GAME: "Another game",
}
_OF_A_GAME = (Kind.REPORT, Kind.ADDRESSES, Kind.PRESS)
# With no heading, these may be a GM's notes in the midst of a game.
_MAY_BE_NOTES = (Kind.ARTICLE, Kind.NOTICE, Kind.OTHER_GAME)
# Centre counts, orders, seats and deadlines are often alone on a line in capitals, but head nothing.
_NO_HEADING = re.compile(
    r"\(\d+\)|\b[AF] \w{3}-\w{3}\b"
    r"|(?i:^(?:austria|england|france|germany|italy|russia|turkey):|\bdeadline |\bdue date )"
)


class ReportLine(NamedTuple):
    """A line on which a game's report begins."""

    line: int
    game: str
    title: str


class Part(NamedTuple):
    """Lines `first` to `last` of a page. `game` is the id of the game that they belong to."""

    first: int
    last: int
    kind: str
    title: str | None
    game: str | None = None


def outline(sections: Sequence[Section], reports: Sequence[ReportLine]) -> Iterator[Part]:
    """A part for each of a page's sections."""
    for run in _runs(sections, reports):
        games = Counter((each.game, each.title) for section in run for each in _reports_in(section, reports))
        for section in run:
            title = _title(section)
            if games:
                ((game, name), _), *_ = games.most_common(1)
                is_an_annex = section.kind in (Kind.ADDRESSES, Kind.PRESS) and not _reports_in(section, reports)
                title = f"{name}: {section.kind}" if is_an_annex else name
            yield Part(section.first, section.last, section.kind, title, game if games else None)


def _title(section: Section) -> str | None:
    is_sound = section.heading and not _NO_HEADING.search(section.heading)
    return section.heading if is_sound else _UNHEADED.get(Kind(section.kind))


def _runs(sections: Sequence[Section], reports: Sequence[ReportLine]) -> list[list[Section]]:
    """A game's report, with the addresses, notes and press that follow it, is one run. Other sections stand alone."""
    runs: list[list[Section]] = []
    for section in sections:
        if runs and _goes_on(runs[-1], section, reports):
            runs[-1].append(section)
        else:
            runs.append([section])
    return runs


def _goes_on(run: Sequence[Section], section: Section, reports: Sequence[ReportLine]) -> bool:
    games = {each.game for above in run for each in _reports_in(above, reports)}
    if own := {each.game for each in _reports_in(section, reports)}:
        return own <= games
    is_notes = section.kind in _MAY_BE_NOTES and not section.heading
    follows_the_press = run[-1].kind == Kind.PRESS and section.kind != Kind.PRESS
    return bool(games) and (section.kind in _OF_A_GAME or is_notes) and not follows_the_press


def _reports_in(section: Section, reports: Sequence[ReportLine]) -> list[ReportLine]:
    return [each for each in reports if section.first <= each.line <= section.last]
