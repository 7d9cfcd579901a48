"""Decides which lines under a heading are its paragraph, and lifts out the name that hangs in the margin."""

import re
from dataclasses import dataclass

from extract.flow import Flow
from extract.reports.headings import is_player, order_likeness, player_name
from extract.reports.lattice import WORD
from extract.reports.marks import is_legend
from extract.reports.orders import Passage
from extract.statements import Scrap
from extract.vocabulary import Role, Vocabulary

_MOST_ROWS = 120
_DATELINE = re.compile(
    r"\s*(?P<place>[A-Z][A-Za-z]{3,})(?: to [\w ]{3,20}| ?- ?\w{4,}| \(\w+\))?: \W?(?:I |[A-Z][a-z])"
)
_RUINED = re.compile(r"\b[AF][ (]\w{3}\b|\b[A-Z]\w\w\)?-[A-Z]\w\w\b")
_IN_MARGIN = re.compile(
    r"\s{0,8}(?:\S? ?[(\[{]? ?(?P<a>[^\W\d][^()\n;:]{2,30}?) ?[)\]}]|[(\[{]?(?P<b>[A-Z][a-z]{3,})\S{0,2}(?:\s{2,}"
    r"|\t|\s*$)|[(\[{](?P<c>[A-Z][a-z]{4,})\S? )"
)
_OPENS_IN_MARGIN = re.compile(r"\s{0,8}\((?P<a>[A-Z][\w'.-]+,?)")
_CLOSES_IN_MARGIN = re.compile(r"\s{0,8}(?P<a>[A-Z][\w'. -]{1,24})\)")


@dataclass(frozen=True, slots=True)
class Paragraph:
    passage: Passage
    player: str | None
    ruins: tuple[Scrap, ...]


def find_paragraph(
    flow: Flow, words: Vocabulary, start: int, limit: int, *, nameless: bool, goes_on: bool
) -> Paragraph:
    """The report's text between two headings. `goes_on` says that the next heading belongs to the same report."""
    lines = flow.text[start:limit].split("\n", _MOST_ROWS)[:_MOST_ROWS]
    player = _lift_name(lines, words) if nameless else None
    kept: list[str] = []
    ruins = []
    last = interrupted = ""
    page = flow.row_at(start).page
    at = start
    for line in lines:
        if not WORD.search(line):
            keep = not interrupted
        elif is_legend(line) or (kept and _is_press(line, words)):
            keep = False
        elif interrupted:
            turned = flow.row_at(at).page is not page and len(interrupted) < 80
            keep = _resumes(
                line, interrupted, words, unfinished=goes_on or not last or _unfinished(last), turned=turned
            )
        else:
            keep = order_likeness(line, words) >= 0.5 or (
                len(WORD.findall(line)) <= 2 and (not kept or bool(kept[-1].strip()))
            )
        if keep and WORD.search(line):
            last, interrupted, page = line, "", flow.row_at(at).page
        elif WORD.search(line):
            # A line that is half orders, and no sentence, is a ruined one.
            if not interrupted and _RUINED.search(line) and not re.search(r"\b[a-z]{2,} [a-z]{2,} [a-z]{2,}\b", line):
                ruins.append(Scrap(line.strip(), (flow.source(at, at + len(line)),)))
            interrupted = line
        kept.append(line if keep else " " * len(line))
        at += len(line) + 1
    return Paragraph(Passage(flow, words, start, "\n".join(kept).rstrip()), player, tuple(ruins))


def _is_press(line: str, words: Vocabulary) -> bool:
    """Whether a line opens with a dateline or as a sentence, whatever orders it goes on to quote."""
    dateline = _DATELINE.match(line)
    if dateline and words.best(dateline["place"], Role.PLACE, 0):
        return True
    small = [word for word in WORD.findall(line[:80])[:5] if word.islower() and len(word) > 2]
    return sum(words.exact(word).keys() <= {Role.PROSE} and not words.best(word, Role.HOLD, 4) for word in small) >= 3


def _unfinished(line: str) -> bool:
    return bool(re.search(r"(?:[,-]|\b[AFSC])$", line.rstrip()))


def _resumes(line: str, prose: str, words: Vocabulary, *, unfinished: bool, turned: bool) -> bool:
    """Whether a line after prose takes up the report again, and is not that prose quoting orders."""
    keyword = re.match(r"\s*([A-Za-z]{4,9}):", line)
    if keyword and words.best(keyword[1], Role.KEYWORD, 4) and len(prose) < 80:
        return order_likeness(line, words) >= 0.6
    if min(order_likeness(line, words, 30), order_likeness(line, words, 4) + 0.1) < 0.8 or re.match(
        r"\s*\w{4,}[^:,;]{0,20}:", line
    ):
        return False
    leads_in = len(prose) > 40 and not re.search(r"[.!?)\"”]\s*$", prose)
    return turned or (unfinished and not leads_in and not prose.rstrip().endswith(":"))


def _lift_name(lines: list[str], words: Vocabulary) -> str | None:
    """Blank out and return the name under a power's heading."""
    below = [at for at, line in enumerate(lines[:5]) if at and line.strip()][:2]
    if not below:
        return None
    matches = [_OPENS_IN_MARGIN.match(lines[below[0]]), _CLOSES_IN_MARGIN.match(lines[below[-1]])]
    if not all(matches) or re.match(r"[^(]*\([^(]*\)", lines[below[0]]):
        matches = [_IN_MARGIN.match(lines[below[0]])]
    found = [match for match in matches if match]
    name = " ".join(match[match.lastgroup or "a"] for match in found)
    if len(found) < len(matches) or len(name) < 4 or not is_player(name, words) or words.best(name, Role.KEYWORD, 5):
        return None
    for at, match in zip(below, found, strict=False):
        lines[at] = " " * match.end() + lines[at][match.end() :]
    return player_name(name)
