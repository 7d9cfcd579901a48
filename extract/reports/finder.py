"""Decides which blocks are game reports, and of which game and season."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from extract.flow import Flow
from extract.game_ids import heading_id, heading_name, is_miller
from extract.reports.blocks import REACH, Block, find_blocks
from extract.reports.headings import seasons_in
from extract.reports.lattice import WORD
from extract.reports.marks import apply_marks, legend_in
from extract.statements import GameName, Note, PrintedOrder, Report, Section
from extract.vocabulary import Role, Vocabulary

_HEADING_LINES = 8
GM = re.compile(
    r"\b(?:GM|G\.M\.|[Gg]ames?master|GAMES?MASTER)(?:ed by| is|:| -)? +(?:\S+@\S+/)?(?P<name>[A-Z][\w'.]+(?: "
    r"(?:von |van |de )?[A-Z][\w'-]+){0,2})"
)
_REVISED = re.compile(r"(?i)\b(?:correct(?:ed|ion)|revised|replay(?:ed)?|re-?adjudicat\w+|amended)\b")
# An e-mail judge ends its heading with the game's name and the turn's number.
_JUDGE_NAME = re.compile(r"\((\w{2,20})\.\d{3}\)\s*$")
_EXAMPLE = re.compile(
    r"(?i)\b(?:example|sample|suppose|imagine|puzzle|problem|hypothetical|consider|recommend\w*|suggest\w*)\b"
)


@dataclass(frozen=True, slots=True)
class Placed:
    """A report with its extent in the flow, from the top of its heading."""

    report: Report
    start: int
    end: int

    @property
    def game(self) -> GameName:
        """The best name for the report's game, which may be that of the report before."""
        return self.report.game if self.report.game.id else self.report.follows or self.report.game


@dataclass(frozen=True, slots=True)
class _Caption:
    """The lines over a block. `in_prose` is set where game and season are only named in a sentence."""

    start: int
    game: GameName
    text: str
    in_prose: bool


def find_reports(flow: Flow, words: Vocabulary, *, all_reports: bool = False) -> list[Placed]:
    placed: list[Placed] = []
    for block in find_blocks(flow, words):
        sections = tuple(_sorted(section, block) for section in block.sections)
        caption = _caption(flow, words, block)
        last = placed[-1] if placed else None
        if last and _continues(last, block, caption, sections):
            placed[-1] = Placed(replace(last.report, sections=last.report.sections + sections), last.start, block.end)
        elif _is_report(block, caption, sections, last) or (all_reports and _moving(sections)):
            placed.append(Placed(_report(flow, words, block, caption, sections, last), caption.start, block.end))
    limits = [*(p.start for p in placed[1:]), len(flow.text)]
    legends = [
        legend_in(flow.text[p.start : min(limit, p.end + 400)]) for p, limit in zip(placed, limits, strict=False)
    ]
    preamble = legend_in(flow.text[: placed[0].start][-REACH:]) if placed else None
    reports = apply_marks([p.report for p in placed], legends, preamble)
    return [replace(p, report=report) for p, report in zip(placed, reports, strict=True)]


def _sorted(section: Section, block: Block) -> Section:
    """Bare units are retreats, builds or a position, by where they stand."""
    season = block.season.season if block.season else None
    retreats = [o for o in section.orders if not o.verbs and (o.retreats or Note.ANNIHILATED in o.notes)]
    orders = [order for order in section.orders if not any(order is retreat for retreat in retreats)]
    section = replace(section, orders=tuple(orders), retreats=(*section.retreats, *retreats))
    if any(order.verbs for order in orders) or Note.NMR in section.notes:
        return section
    if season == "winter" or block.zone == "adjustments":
        return replace(section, orders=(), builds=(*section.builds, *orders))
    if section.chart and block.zone in ("builds", "owns"):
        return replace(section, orders=(), builds=(*section.builds, *orders))
    if any(order.verbs for other in block.sections for order in other.orders):
        return section
    return replace(section, orders=(), units=(*section.units, *orders))


def _caption(flow: Flow, words: Vocabulary, block: Block) -> _Caption:
    season = block.season
    end = block.start
    if season and season.end > end:
        # No power's heading follows, so the game's number may be on the rest of the line.
        end = min(flow.row_at(season.start).end, season.end + 70)
    rows = flow.rows[flow.row_index(max(block.after, end - REACH)) : flow.row_index(end) + 1]
    spans = [(max(row.start, block.after), min(row.end, max(end, block.start))) for row in rows]
    spans = [span for span in spans if WORD.search(flow.text, *span)]
    anchor = next((at for at, span in enumerate(spans) if season and span[0] <= season.start < span[1]), len(spans) - 1)
    nearest = [anchor, *range(anchor + 1, min(anchor + 3, len(spans))), *range(anchor - 1, anchor - _HEADING_LINES, -1)]
    game, top, in_prose = GameName(), anchor, False
    for at in (at for at in nearest if 0 <= at < len(spans)):
        start, stop = spans[at]
        line = flow.text[start:stop]
        if season and at == anchor:
            before, after = flow.text[start : season.start], flow.text[season.end : stop]
            line = before if heading_id(before) or not heading_id(after[:70]) else after[:70]
        elif repeated := next(seasons_in(line[:200], words), None):
            line = line[: repeated.start] + line[repeated.end :]
        name, prose = _named(line)
        if at == anchor and (judged := _JUDGE_NAME.search(flow.text, start, stop)):
            name = GameName(name.id, judged[1])
        if name.id and (not prose or at in (anchor, anchor - 1)) and "deadline" not in line.lower():
            above = flow.text[slice(*spans[at - 1])] if at else ""
            title = (
                name.title
                or game.title
                or (heading_name(above).title if re.fullmatch(r"\s*[\"“].*[\"”]\s*", above) else None)
            )
            game, top, in_prose = GameName(name.id, title), min(at, anchor), prose
            break
        if not game.title and not prose and (at == anchor or (at == anchor - 1 and season)):
            game, top = name, at if name.title else anchor
    start = spans[top][0] if spans else block.start
    shown = spans[max(0, top - 1)][0] if spans and spans[max(0, top - 1)][1] - spans[max(0, top - 1)][0] < 80 else start
    return _Caption(min(start, block.start), game, flow.text[shown : max(end, block.start)][:600], in_prose)


def _named(line: str) -> tuple[GameName, bool]:
    """The game that a line names, and whether the line is a sentence and not a heading."""
    found = heading_id(line[:2000])
    prose = len(re.findall(r"\b(?!of the|the game|game |number )[a-z]{2,}\b", line[:2000])) >= 4 and not (
        found and found.start < 3
    )
    return (GameName(found.id if found else None) if prose else heading_name(line[:200])), prose


def _moving(sections: tuple[Section, ...]) -> list[Section]:
    return [section for section in sections if any(order.verbs for order in section.orders)]


def _continues(last: Placed, block: Block, caption: _Caption, sections: tuple[Section, ...]) -> bool:
    """Whether a block is the last report's retreats, chart or adjustments."""
    if (
        caption.game.id and caption.game.id != last.report.game.id and not caption.in_prose
    ) or block.start - last.end > REACH:
        return False
    season = block.season
    if season and season.year and last.report.year and season.year != last.report.year and not block.zone:
        return False
    if moving := _moving(sections):
        # A chart line that OCR has made look like an order, or the rest of a report that something interrupted.
        if block.zone:
            return 2 * len(moving) < len(sections)
        seen = {section.power for section in last.report.sections if section.orders}
        same = not season or (season.season, season.year) == (last.report.season, last.report.year)
        return (
            same
            and len(seen) < 7
            and all(s.power and s.power not in seen and not s.scraps for s in moving)
            and bool(season or caption.game.id)
        )
    if season and season.season == "winter" and last.report.season == "spring":
        return False
    return bool(block.zone or season) or (len(sections) >= 3 and block.start - last.end < 400)


def _is_report(block: Block, caption: _Caption, sections: tuple[Section, ...], last: Placed | None) -> bool:
    """Articles and press quote orders too, but seldom with a game, a season and the players."""
    moving, players = len(_moving(sections)), sum(bool(section.player) for section in sections)
    numbered = bool(caption.game.id) and not caption.in_prose
    if not moving:
        units = [unit for s in sections for unit in (*s.retreats, *s.builds, *s.removals) if unit.kinds]
        centres = [centre for s in sections if s.chart for centre in s.chart.centres]
        adjusts = any(not unit.origin.cheapest for unit in units) or sum(not c.cheapest for c in centres) >= 8
        return (
            adjusts
            and bool(block.season)
            and (bool(caption.game.id) or players >= 3 or bool(last) or bool(caption.game.title))
        )
    if players >= 3 or (numbered and moving >= 2 and (block.season is not None or moving >= 4)):
        return True
    if _EXAMPLE.search(caption.text):
        return False
    return (
        (moving >= 4 and bool(block.season))
        or (players >= 2 and moving >= 2 and bool(block.season))
        or (numbered and bool(block.season))
    )


def _report(
    flow: Flow, words: Vocabulary, block: Block, caption: _Caption, sections: tuple[Section, ...], last: Placed | None
) -> Report:
    game, season = caption.game, block.season
    earlier = last.report if last else None
    gm = GM.search(caption.text)
    follows = last.game if last and not game.id else None
    return Report(
        game=game,
        season=season.season if season else None,
        year=season.year if season else None,
        sections=sections,
        source=flow.source(*((season.start, season.end) if season else (block.start, block.end))),
        follows=follows,
        gm=gm["name"].rstrip(".") if gm else earlier.gm if earlier and follows else None,
        variant=_is_variant(caption, sections, words),
        revised=bool(_REVISED.search(caption.text)),
        ocr=flow.is_ocr(block.start),
    )


def _is_variant(caption: _Caption, sections: tuple[Section, ...], words: Vocabulary) -> bool:
    if caption.game.id and is_miller(caption.game.id):
        return True
    # A standard game may be nicknamed anything, so a variant's name counts only where no Boardman number is given.
    tokens = [token.lower() for token in WORD.findall(caption.text if not caption.in_prose else "")]
    phrases = {*tokens, *map("".join, pairwise(tokens))}
    numbered = bool(caption.game.id and caption.game.id[0].isdigit())
    title = (caption.game.title or "").lower()
    if "variant" in phrases or (
        not numbered and any(Role.VARIANT in words.exact(p) and p[:4] in title for p in phrases)
    ):
        return True
    moving = _moving(sections)
    strange = {section.heading for section in moving if section.heading and not section.power}
    known = {section.power for section in moving if section.power}
    orders = [order for section in moving for order in section.orders]
    return (
        len(strange) > len(known) + 1
        or len(strange) + len(known) > 7 + (len(strange) == 1 and not _off_map(orders))
        or _off_map(orders) > max(4, 0.3 * len(orders))
    )


def _off_map(orders: list[PrintedOrder]) -> int:
    """How many units stand on well-formed names that are no likely slip for a province."""
    return sum(bool(re.fullmatch(r"[A-Z][a-z]{2,}|[A-Z]{3}", o.origin.text)) and o.origin.cheapest > 4 for o in orders)
