"""Decides which blocks are game reports, and of which game and season."""

import re
from collections import Counter
from dataclasses import astuple, dataclass, replace

from adjudicator.board import in_play
from extract.costs import LOOKALIKE
from extract.parsing.flow import Flow
from extract.parsing.vocabulary import Vocabulary
from extract.reports.bare_units import sorted_sections
from extract.reports.blocks import REACH, Block, find_blocks
from extract.reports.captions import Caption, read_caption
from extract.reports.game_headings import GameHeadings, judge_name, names_variant, same_game
from extract.reports.marks import apply_marks, legend_in
from extract.reports.positions import has_moves
from extract.statements import GameName, PrintedOrder, Report, Section

GM = re.compile(
    r"\b(?:GM|G\.M\.|[Gg]ames?master|GAMES?MASTER)(?:ed by| is|:| -)? +(?:\S+@\S+/)?(?P<name>[A-Z][\w'.]+(?: "
    r"(?:von |van |de )?[A-Z][\w'-]+){0,2})"
)
_REVISED = re.compile(r"(?i)\b(?:correct(?:ed|ion)|revised|replay(?:ed)?|re-?adjudicat\w+|amended)\b")
_LATE_GAME_UNITS = 25
_FOREIGN_PLACES = 3
_MAIL_DATE = re.compile(r"(?m)^(?:Date:|:: Deadline:)[^\n]*?\b(19[89]\d|20[0-7]\d)\b")
_EXAMPLE = re.compile(
    r"(?i)\b(?:example|sample|suppose|imagine|puzzle|problem|hypothetical|consider|recommend\w*|suggest\w*)\b"
)


@dataclass(frozen=True, slots=True)
class Placed:
    """A report with its extent in the flow, from the top of its heading. Its paragraphs start at `body`."""

    report: Report
    start: int
    body: int
    end: int

    @property
    def game(self) -> GameName:
        """The best name for the report's game, which may be that of the report before."""
        return self.report.game if self.report.game.id else self.report.follows or self.report.game


def find_reports(flow: Flow, words: Vocabulary, games: GameHeadings, *, all_reports: bool = False) -> list[Placed]:
    placed: list[Placed] = []
    for block in find_blocks(flow, words, games):
        sections = sorted_sections(block)
        last = placed[-1] if placed else None
        heading = games.over(block.start)
        is_spent = heading is not None and any(p.start >= heading.start and has_moves(p.report) for p in placed[-4:])
        caption = read_caption(flow, words, block, None if is_spent else heading)
        if last and _continues(last, block, caption, sections):
            placed[-1] = Placed(
                replace(last.report, sections=last.report.sections + sections), last.start, last.body, block.end
            )
        elif _is_report(block, caption, sections, last) or (all_reports and _moving(sections)):
            placed.append(
                Placed(_report(flow, words, block, caption, sections, last), caption.start, block.start, block.end)
            )
    limits = [*(p.start for p in placed[1:]), len(flow.text)]
    legends = [
        legend_in(flow.text[p.start : min(limit, p.end + 400)]) for p, limit in zip(placed, limits, strict=False)
    ]
    preamble = legend_in(flow.text[: placed[0].start][-REACH:]) if placed else None
    reports = apply_marks([_reheaded(p.report) for p in placed], legends, preamble)
    return [replace(p, report=report) for p, report in zip(placed, reports, strict=True)]


def _reheaded(report: Report) -> Report:
    """Moves that follow Winter's builds or Summer's retreats, with no heading of their own, are the next season's."""
    if report.season not in ("winter", "summer") or not has_moves(report):
        return report
    if report.season == "summer":
        return replace(report, season="fall")
    last_moves = max(at for at, section in enumerate(report.sections) if section.orders)
    adjusts_first = any(section.builds or section.removals for section in report.sections[:last_moves])
    return replace(report, season="spring", year=report.year and report.year + 1) if adjusts_first else report


def _moving(sections: tuple[Section, ...]) -> list[Section]:
    return [section for section in sections if any(order.verbs for order in section.orders)]


def _continues(last: Placed, block: Block, caption: Caption, sections: tuple[Section, ...]) -> bool:
    """Whether a block is the last report's retreats, chart or adjustments."""
    is_headed = caption.heading is not None or bool(caption.game.id and not caption.in_prose)
    if (is_headed and not same_game(caption.game, last.game)) or block.start - last.end > REACH:
        return False
    season = block.season
    # "Adjustments for 1902" may close 1901.
    years_apart = abs(season.year - last.report.year) if season and season.year and last.report.year else 0
    if years_apart > bool(block.zone):
        return False
    if moving := _moving(sections):
        # A chart line that OCR has made look like an order, or the rest of a report that something interrupted.
        if block.zone:
            return 2 * len(moving) < len(sections)
        seen = {section.power for section in last.report.sections if section.orders}
        same = not season or (season.season, season.year) == (last.report.season, last.report.year)
        return (
            same
            and len(seen) < len(in_play().powers)
            and all(s.power and s.power not in seen and not s.scraps for s in moving)
            and bool(season or caption.game.id)
        )
    if season and season.season == "winter" and last.report.season == "spring":
        return False
    if season and season.season in ("spring", "fall") and not block.zone and not last.report.orders:
        return False
    return bool(block.zone or season) or (len(sections) >= 3 and block.start - last.end < 400)


def _is_report(block: Block, caption: Caption, sections: tuple[Section, ...], last: Placed | None) -> bool:
    """Articles and press quote orders too, but seldom with a game, a season and the players."""
    moving, players = len(_moving(sections)), sum(bool(section.player) for section in sections)
    numbered = bool(caption.game.id or caption.heading) and not caption.in_prose
    if not moving:
        is_headed = block.season or (block.zone and (last or numbered))
        is_of_a_game = caption.game != GameName() or players >= 3 or last
        return bool(is_headed and is_of_a_game) and _names_units_or_centres(sections)
    if players >= 3 or (numbered and moving >= (2 if block.season else 4)):
        return True
    if not block.season or _EXAMPLE.search(caption.text):
        return False
    has_whole_board = sum(len(section.orders) for section in sections) >= _LATE_GAME_UNITS
    return numbered or moving >= (2 if players >= 2 or has_whole_board else 4)


def _names_units_or_centres(sections: tuple[Section, ...]) -> bool:
    units = [unit for s in sections for unit in (*s.retreats, *s.builds, *s.removals, *s.units) if unit.kinds]
    centres = [centre for s in sections if s.chart for centre in s.chart.centres]
    return any(not unit.origin.cheapest for unit in units) or sum(not centre.cheapest for centre in centres) >= 8


def _report(
    flow: Flow, words: Vocabulary, block: Block, caption: Caption, sections: tuple[Section, ...], last: Placed | None
) -> Report:
    game, season = caption.game, block.season
    earlier = last.report if last else None
    gm = GM.search(caption.text)
    follows = last.game if last and not game.id and not caption.heading else None
    return Report(
        game=game,
        season=season.season if season else None,
        year=season.year if season else None,
        sections=sections,
        source=flow.source(*((season.start, season.end) if season else (block.start, block.end))),
        follows=follows,
        gm=gm["name"].rstrip(".") if gm else earlier.gm if earlier and follows else None,
        variant=_is_variant(caption, sections, words)
        or bool(follows and earlier and earlier.variant and not game.title),
        revised=bool(_REVISED.search(caption.text)),
        by_program=any(map(judge_name, caption.text.split("\n"))),
        ocr=flow.is_ocr(block.start),
        legibility=flow.legibility(block.start, block.end),
        lines_above=caption.lines_above,
        mailed=int(dates[-1]) if (dates := _MAIL_DATE.findall(flow.text, 0, block.start)) else None,
    )


def _is_variant(caption: Caption, sections: tuple[Section, ...], words: Vocabulary) -> bool:
    if caption.heading and caption.heading.variant:
        return True
    naming = [line for line in caption.text.split("\n") if any(n and n in line for n in astuple(caption.game))]
    if names_variant("" if caption.in_prose else " ".join(naming), caption.game, words):
        return True
    moving = _moving(sections)
    strange = {section.heading for section in moving if section.heading and not section.power}
    known = {section.power for section in moving if section.power}
    orders = [order for section in moving for order in section.orders]
    return (
        len(strange) > len(known) + 1
        or len(strange) + len(known) > len(in_play().powers) + (len(strange) == 1 and not _off_map(orders))
        or _off_map(orders) > max(4, 0.3 * len(orders))
        or len(_foreign_places(orders)) >= _FOREIGN_PLACES
    )


def _foreign_places(orders: list[PrintedOrder]) -> set[str]:
    """The names that are no likely slip for a province, and that typed orders use more than once."""
    typed = (order for order in orders if order.source.box is None)
    used = Counter(place.text.lower() for order in typed for place in order.places if place.cheapest > LOOKALIKE)
    return {name for name, times in used.items() if times > 1}


def _off_map(orders: list[PrintedOrder]) -> int:
    """How many units stand on well-formed names that are no likely slip for a province."""
    return sum(bool(re.fullmatch(r"[A-Z][a-z]{2,}|[A-Z]{3}", o.origin.text)) and o.origin.cheapest > 4 for o in orders)
