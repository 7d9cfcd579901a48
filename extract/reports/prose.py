"""The paragraphs round the reports, each with the game whose part of the issue it stands in."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from extract.game_ids import FoundId, find_ids, in_full
from extract.parsing.flow import Flow
from extract.parsing.vocabulary import Vocabulary
from extract.reports.blocks import REACH
from extract.reports.finder import Placed
from extract.reports.game_headings import GameHeadings
from extract.reports.looks import order_likeness
from extract.statements import GameName

LONGEST = 1500
SENTENCE = re.compile(r"(?:[^.!?]|(?<=\b[A-Z])\.|(?<=\bNo)\.|[.!?](?=\w)){1,600}[.!?]*")
# How near a report, in characters, a paragraph must stand to be beside it.
_NEAR = 300
_PRESS_HEADING = re.compile(r"(?i)[^.\n]{0,30}\b(?:press|propaganda|end-? ?game statements?)\b[^.\n]{0,20}")
_NOTES_HEADING = re.compile(r"(?i)[^.\n]{0,20}\b(?:notes?|corrections?|errat(?:a|um))\b[^.\n]{0,20}")
_DATELINE = re.compile(r"\s*(?:\([^()\n]{2,90}\)|[A-Z][\w'. /&>–—-]{2,40}):")
_OPENS_NOTE = re.compile(r"\W*(?:CORRECTIONS?|Corrections?|ERRAT(?:A|UM)|Errat(?:a|um)|OOPS|Oops|NOTE|N\.?B)\b")
_GMS_OWN = re.compile(
    r"(?i)\W*(?:results?|gm|games?|end|notes?|corrections?|errat\w+|n\.?b|oops|(?:my )?(?:error|mistake)|\d+\w*)\b"
)


@dataclass(frozen=True, slots=True)
class Prose:
    """A paragraph. `under` is the game in whose part of the issue it stands, and `beside` the report next to it.

    `is_press` is set on what the players wrote, which proves nothing.
    """

    start: int
    text: str
    ids: list[FoundId]
    under: GameName | None
    beside: Placed | None
    is_press: bool
    in_report: bool

    @property
    def named(self) -> GameName | None:
        """The one game whose number the paragraph gives."""
        return GameName(self.ids[0].id) if len({in_full(found.id) for found in self.ids}) == 1 else None


def find_prose(flow: Flow, words: Vocabulary, placed: Sequence[Placed], headings: GameHeadings) -> Iterator[Prose]:
    starts = [report.start for report in placed]
    press_from = -1
    for start, end in _paragraphs(flow):
        text = flow.text[start:end]
        at = bisect_right(starts, start) - 1
        above = placed[at] if at >= 0 else None
        below = (
            placed[at + 1]
            if at + 1 < len(placed) and placed[at + 1].start - end < (3 if headings.over(end) else _NEAR)
            else None
        )
        heading = headings.over(end)
        if heading and above and heading.start > above.end:
            above = None
        began = max(heading.end if heading else -1, above.end if above else -1)
        if _PRESS_HEADING.fullmatch(text.strip()):
            press_from = start
        elif _NOTES_HEADING.fullmatch(text.strip()):
            press_from = -1
        is_press = _has_dateline(text) or (press_from > began and not text.lstrip("( ").startswith("GM"))
        in_reach = began >= 0 and start - began <= REACH
        beside = above if above and start <= above.end + _NEAR else below
        headed = heading.game if heading else None
        under = (_game_of(above) if above else headed) if in_reach else None
        is_among_orders = above is not None and above.body <= start < above.end and not _OPENS_NOTE.match(text)
        in_report = is_among_orders and (":" in text[:40] or order_likeness(text, words) >= 0.5)
        yield Prose(
            start, text, list(find_ids(text)), _game_of(beside) if beside else under, beside, is_press, in_report
        )


def _game_of(placed: Placed) -> GameName:
    """A report with no number is linked to its game later, and what stands by it goes along."""
    return placed.report.game if placed.report.game.id else GameName()


def _has_dateline(text: str) -> bool:
    dateline = _DATELINE.match(text)
    is_clause = dateline is not None and len(re.findall(r"\b[a-z]+\b", dateline.group())) > 2 and text[0] != "("
    return dateline is not None and not is_clause and not _GMS_OWN.match(text)


def _paragraphs(flow: Flow) -> Iterator[tuple[int, int]]:
    """Runs of lines. A short line that ends a sentence or is a heading ends one too, as blank lines get lost."""
    start = None
    for row in flow.rows:
        text = row.line.text.strip()
        if start is not None and _OPENS_NOTE.match(text):
            yield start, row.start - 1
            start = None
        if text and start is None:
            start = row.start
        closes = len(text) < 50 and (text[-1:] in ".!" or not re.search(r"\b[a-z]{3,}\b", text))
        if start is not None and (not text or closes or row.end - start > LONGEST or row is flow.rows[-1]):
            yield start, row.end
            start = None
