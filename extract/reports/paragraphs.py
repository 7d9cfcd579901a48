"""Decides which lines under a heading are its paragraph, and lifts out the name that hangs in the margin."""

import re
from dataclasses import dataclass, field

from extract.parsing.flow import Flow
from extract.parsing.vocabulary import Role, Vocabulary
from extract.reports.asides import blanked, find_asides, find_particulars, has_order, is_plain_word, opens_with_order
from extract.reports.figures import Figures, lift_figures
from extract.reports.lattice import WORD
from extract.reports.looks import is_player, opens_report, order_likeness, player_name
from extract.reports.marks import is_legend
from extract.reports.orders import Passage
from extract.statements import Scrap
from ingest.pages import Page

_MOST_ROWS = 120
_CELL_LINES = 8
_LONGEST_RUN_ON = 200
_SENTENCE = re.compile(r"\b[a-z]{2,} [a-z]{2,} [a-z]{2,}\b")
_DATELINE = re.compile(
    r"\s*(?P<place>[A-Z][A-Za-z]{3,})(?: to [\w ]{3,20}| ?- ?\w{4,}| \(\w+\))?: \W?(?:I |[A-Z][a-z])"
)
_TELLS_RESULT = re.compile(r"(?i)retreat|dislodg|build|remov|cent(?:er|re)|units")
_RUINED = re.compile(r"\b[AF][ (]\w{3}\b|\b[A-Z]\w\w\)?-[A-Z]\w\w\b")
_IN_MARGIN = re.compile(
    r"\s{0,8}(?:\S? ?[(\[{]? ?(?P<a>[^\W\d][^()\n;:]{2,30}?) ?[)\]}]|[(\[{]?(?P<b>[A-Z][a-z]{3,})\S{0,2}(?:\s{2,}"
    r"|\t|\s*$)|[(\[{](?P<c>[A-Z][a-z]{4,})\S? )"
)
_OPENS_IN_MARGIN = re.compile(r"\s{0,8}\((?P<a>[A-Z][\w'.-]+,?)")
_CLOSES_IN_MARGIN = re.compile(r"\s{0,8}(?P<a>[A-Z][\w'. -]{1,24})\)")


@dataclass(frozen=True, slots=True)
class Paragraph:
    """`passage` has neither the `asides` nor the `figures`. `ruins` are lines too damaged to parse."""

    passage: Passage
    player: str | None
    figures: Figures
    ruins: tuple[Scrap, ...]
    asides: tuple[Scrap, ...]


def find_paragraph(
    flow: Flow, words: Vocabulary, start: int, limit: int, *, nameless: bool, goes_on: bool
) -> Paragraph:
    """The report's text between two headings. `goes_on` says that the next heading belongs to the same report."""
    lines = flow.text[start:limit].split("\n", _MOST_ROWS)[:_MOST_ROWS]
    player = _lift_name(lines, words) if nameless else None
    sorter = _LineSorter(flow, words, flow.row_at(start).page, goes_on)
    at = start
    for line in lines:
        sorter.take(line, at)
        at += len(line) + 1
    figures, text = lift_figures("\n".join(sorter.kept).rstrip())
    return Paragraph(Passage(flow, words, start, text), player, figures, tuple(sorter.ruins), tuple(sorter.asides))


@dataclass(slots=True)
class _LineSorter:
    """Takes the lines under a heading in turn. `kept` has them all, with what is not the report's blanked out."""

    flow: Flow
    words: Vocabulary
    page: Page
    goes_on: bool
    kept: list[str] = field(default_factory=list)
    ruins: list[Scrap] = field(default_factory=list)
    asides: list[Scrap] = field(default_factory=list)
    # The last line of the report, and the last of the other lines since then.
    last: str = ""
    interruption: str = ""

    def take(self, line: str, at: int) -> None:
        if not WORD.search(line):
            self.kept.append(" " * len(line) if self.interruption else line)
        elif self._belongs(line, at):
            self.last, self.interruption, self.page = line, "", self.flow.row_at(at).page
            self.kept.append(self._without_asides(line, at))
        else:
            # A line that is half orders is a ruined one, unless it is a sentence outside the report.
            is_amid_orders = self.goes_on and bool(self.kept) and bool(self.kept[-1].strip())
            if not self.interruption and _RUINED.search(line) and (is_amid_orders or not _SENTENCE.search(line)):
                self.ruins.append(Scrap(line.strip(), (self.flow.source(at, at + len(line)),)))
            self.interruption = line
            self.kept.append(" " * len(line))

    @property
    def _has_ended(self) -> bool:
        return self.last.rstrip().endswith(".")

    def _without_asides(self, line: str, at: int) -> str:
        line = blanked(line, find_particulars(line, self.words))
        spans = find_asides(line, self.words)
        self.asides += [Scrap(line[start:end], (self.flow.source(at + start, at + end),)) for start, end in spans]
        return blanked(line, spans)

    def _belongs(self, line: str, at: int) -> bool:
        words = self.words
        if is_legend(line):
            return False
        if self._carries_orders(line):
            return True
        if self.kept and _is_press(line, words):
            return False
        if self.interruption:
            turned = self.flow.row_at(at).page is not self.page and len(self.interruption) < 80
            unfinished = self.goes_on or not self.last or _unfinished(self.last)
            return _resumes(line, self.interruption, words, unfinished=unfinished, turned=turned)
        if self.kept and _leads_in(line, words):
            return False
        is_tail = len(WORD.findall(line)) <= 2 and (not self.kept or bool(self.kept[-1].strip()))
        return is_tail or order_likeness(line, words) >= 0.5

    def _carries_orders(self, line: str) -> bool:
        """Whether a line is the report's by its place and its orders, whatever other words it has."""
        words = self.words
        if not self.kept:
            return opens_report(line, words)
        has_content = any(has_order(kept, words) for kept in self.kept)
        if "\t" in line and not has_content and len(self.kept) <= _CELL_LINES:
            # The cell beside an address of several lines.
            return any(opens_with_order(cell, words) for cell in line.split("\t"))
        if self.interruption:
            return False
        # Between one power's orders and the next's, a line that follows straight on is more of them.
        is_within = self.goes_on and (_unfinished(self.last) or (bool(self.kept[-1].strip()) and not self._has_ended))
        runs_on = is_within or _ends_in_words(self.last, words)
        is_own_paragraph = len(line) >= _LONGEST_RUN_ON or bool(_DATELINE.match(line)) or _leads_in(line, words)
        return opens_with_order(line, words) or (runs_on and not is_own_paragraph and has_order(line, words))


def _is_press(line: str, words: Vocabulary) -> bool:
    """Whether a line opens with a dateline or as a sentence, whatever orders it goes on to quote."""
    dateline = _DATELINE.match(line)
    if dateline and words.best(dateline["place"], Role.PLACE, 0):
        return True
    small = [word for word in WORD.findall(line[:80])[:5] if word.islower() and len(word) > 2]
    small = [word for word in small if word not in words.parts]
    return sum(words.exact(word).keys() <= {Role.PROSE} and not words.best(word, Role.HOLD, 4) for word in small) >= 3


def _leads_in(line: str, words: Vocabulary) -> bool:
    """Whether a line opens with words of its own and a colon, as one that quotes orders does."""
    lead = line.partition(":")[0] if ":" in line[:60] else ""
    has_own_words = any(is_plain_word(token, words) for token in WORD.findall(lead))
    return len(lead.split()) > 2 and has_own_words and not has_order(lead, words) and not _TELLS_RESULT.search(lead)


def _ends_in_words(line: str, words: Vocabulary) -> bool:
    """Whether a line of orders breaks off in the middle of a remark."""
    tail = line.rstrip().rpartition(",")[2]
    return tail[-1:].isalpha() and any(is_plain_word(token, words) for token in WORD.findall(tail))


def _unfinished(line: str) -> bool:
    return bool(re.search(r"(?:[,;-]|\b[AFSC])$", line.rstrip()))


def _resumes(line: str, prose: str, words: Vocabulary, *, unfinished: bool, turned: bool) -> bool:
    """Whether a line after prose takes up the report again, and is not that prose quoting orders."""
    keyword = re.match(r"\s*([A-Za-z]{4,9}):", line)
    if keyword and words.best(keyword[1], Role.KEYWORD, 4) and len(prose) < 80:
        return order_likeness(line, words) >= 0.6
    if min(order_likeness(line, words, 30), order_likeness(line, words, 4) + 0.1) < 0.8 or re.match(
        r"\s*\w{4,}[^:,;]{0,20}:", line
    ):
        return False
    leads_in = len(prose) > 40 and not re.search(r"[.!?;)\"”]\s*$", prose)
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
