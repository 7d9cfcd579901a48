"""The findings, each with the print and the rules that it rests on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from markupsafe import Markup

from api.board import draw_phase, place_in
from api.pages.evidence import Evidence, evidence
from api.pages.issues import TypedLine, typed_lines
from api.pages.seasons import Estate, estates, has_map, record_of, replay_adds_to, retreats_after
from api.pages.visit import Reply, Route, Visit
from api.templating import templates
from dipzine.errors import NotFound
from dipzine.keys import key_of
from dipzine.reading_room.pages import PublicPage
from extract.source import Source
from ingest.pages import Box
from replay.history import Fault, Finding, Game

_LINES_AROUND = 2


@dataclass(frozen=True, slots=True)
class Excerpt:
    """The lines round a source. One that `has_crop` has a place on a scan."""

    source: Source
    lines: Sequence[TypedLine]
    has_crop: bool


@dataclass(frozen=True, slots=True)
class Crop:
    """A part of the map. A narrow screen shows it round the point `look`."""

    caption: str
    svg: Markup
    look: complex


def _page_of(visit: Visit, source: Source) -> PublicPage:
    return visit.view.page(visit.view.issue(source.sha256), source.page)


def _has_words(line: TypedLine) -> bool:
    return any(text.strip() for text, _ in line.pieces)


def _excerpt(visit: Visit, source: Source, before: int, after: int) -> Excerpt:
    """The source's line, with so many others on each side that are not blank."""
    page = _page_of(visit, source)
    near = [
        line
        for line in typed_lines(page, max(1, source.line - 2 * before), source.line + 2 * after)
        if _has_words(line)
    ]
    earlier, later = (
        [line for line in near if line.number < source.line],
        [line for line in near if line.number >= source.line],
    )
    lines = [*earlier[max(0, len(earlier) - before) :], *later[: after + 1]]
    return Excerpt(source, lines, bool(page.scan and source.box))


def _maps(game: Game, finding: Finding, found: Evidence) -> list[Crop]:
    """The provinces in question. A retreat is drawn with the moves that led to it."""
    is_retreat = finding.phase.endswith("R")
    record = record_of(found.records, f"{finding.phase[:-1]}M" if is_retreat else finding.phase)
    if not (record and has_map(game, record) and finding.provinces):
        return []
    retreats, focus = retreats_after(found.records, record), sorted(found.provinces)
    maps = {"As published": draw_phase(record, retreats=retreats, focus=focus)}
    judged = [order for each in found.extracts if each.record.phase == finding.phase for order in each.orders]
    if finding.fault is Fault.CENTRE:
        winter = record_of(found.records, f"W{finding.phase[1:-1]}A")
        maps |= (
            {"The centres, as published": draw_phase(winter, focus=focus)} if winter and winter is not record else {}
        )
    elif finding.fault not in (Fault.UNIT, Fault.ORDER) and replay_adds_to(judged):
        maps["By the rules"] = draw_phase(
            record, retreats=retreats if is_retreat else None, focus=focus, as_replayed=True
        )
    return [Crop(caption, Markup(svg), place_in(svg, finding.provinces[0])) for caption, svg in maps.items()]


def _estates(finding: Finding, found: Evidence) -> list[Estate]:
    """The centres of the powers that a finding about a chart or an adjustment speaks of."""
    winter = next((record for record in found.records if record.phase.startswith("W")), None)
    if not winter or finding.fault not in (Fault.CENTRE, Fault.BUILD, Fault.REMOVAL):
        return []

    def is_concerned(estate: Estate) -> bool:
        if finding.fault is not Fault.CENTRE:
            return estate.power in finding.message
        has_unit_there = any(order.power == estate.power for each in found.extracts for order in each.orders)
        return (
            has_unit_there
            or estate.power in finding.message
            or not {*(estate.centres or ()), *estate.lost}.isdisjoint(finding.provinces)
        )

    return list(filter(is_concerned, estates(found.records, winter)))


def finding(visit: Visit, key: str) -> Reply:
    finding = visit.at(visit.view.findings, key)
    game = visit.view.game(finding.game)
    found, record = evidence(game, finding), record_of(game.phases, finding.phase)
    following = game.phases[game.phases.index(record) + 1 :] if record else ()
    is_correction_shown = finding.correction and finding.correction.sha256 in visit.view.issues
    return visit.render(
        "finding.html",
        finding=finding,
        game=game,
        home=f"games/{visit.view.games.key_of(game.id)}/",
        record=record,
        evidence=found,
        estates=_estates(finding, found),
        maps=_maps(game, finding, found),
        excerpt=_excerpt(visit, finding.source, _LINES_AROUND, _LINES_AROUND),
        correction=_excerpt(visit, finding.correction, 0, _LINES_AROUND)
        if finding.correction and is_correction_shown
        else None,
        following=next((each for each in following if each.source.sha256 != finding.source.sha256), None),
    )


def crop(visit: Visit, key: str) -> Reply:
    finding = visit.at(visit.view.findings, key)
    # A chart's source is only where its line begins.
    return _crop(visit, finding.source, whole_line=finding.fault is Fault.CENTRE)


def correction_crop(visit: Visit, key: str) -> Reply:
    return _crop(visit, visit.at(visit.view.findings, key).correction, whole_line=True)


def _crop(visit: Visit, source: Source | None, *, whole_line: bool) -> Reply:
    page = source and _page_of(visit, source)
    if not (source and source.box and page and page.scan):
        raise NotFound("That has no place on a scan.")
    words = page.lines[source.line - 1].words if whole_line and source.line <= len(page.lines) else ()
    scan, box = page.scan, reduce(Box.union, (word.box for word in words), source.box)
    return Reply(lambda: scan.crop(box), "image/jpeg", key_of(scan.key, box)[:16])


def _quoted(finding: Finding) -> str | None:
    """The first words that a finding quotes from its page."""
    found = re.search(r'"([^"]+)"', finding.message)
    return found[1] if found else None


templates.filters["quoted"] = _quoted

ROUTES: list[Route] = [
    ("findings/{key}/", finding),
    ("findings/{key}/crop.jpg", crop),
    ("findings/{key}/correction.jpg", correction_crop),
]
