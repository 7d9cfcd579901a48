"""The clues at the top of an issue's first pages, where a masthead stands."""

import re
from collections.abc import Sequence

from extract.mastheads.clues import MASTHEAD_WEIGHT, Clues, DateClue, NumberClue
from extract.mastheads.dates import dates
from extract.mastheads.lines import is_prose, leading_title
from extract.mastheads.numbers import NUMBER, issue_number
from extract.mastheads.running_text import CAPITALISED, WELCOME
from extract.years import is_calendar_year

HEAD_LINES = 20
_REPORT = re.compile(r"\b[AF](?: |\()[A-Z]\w\w\)? ?[-SC]|^(?:AUSTRIA|Austria)(?::| \()")
_INTRODUCTION = re.compile(rf"(?i:\b(?:{WELCOME}|this is|you are reading) )(?:the )?({CAPITALISED}),? ?$")
_BEFORE_OWN_NUMBER = re.compile(rf"(?i)\b(?:this is|{WELCOME}) (?:[^.,]{{0,40}} )?(?=issue|number|no\.|#)")
_BEFORE_OTHER_NUMBER = re.compile(
    r"(?i)(?:\b(?:apt|apartment|box|route|r\.? ?r|rd|suite|room|flat|game|rule|tel|phone|boardman|miller|item|page"
    r"|last|next|in|for|since|see|from|until|back)\b[ .:]*)$"
)
_STREET_ADDRESS = re.compile(r"\d+ \w+.* (?:St|Ave|Rd)\b")
_INSIDE_PAGE = re.compile(r"(?i)\b(?:page|pg|p)\.? ?(?!1\b)\d{1,3}\b")
# TITLE 12, or with a sign that OCR has spoilt: TITLE Ko. 12
_UNSIGNED_NUMBER = re.compile(r"(\D{3,60}?)\s+(?:\w\w[.,] ?)?(\d{1,3}(?:[/-]\d{1,3})?)(?:\s+\S{1,2})*\s*")
_SIGN_ALONE = re.compile(r"\b(?:N[o0][.,]|Issue\b)")
_OTHER_DATE = re.compile(r"(?i)deadline|\bdue\b|founded|since|\best\b")


def read_head(clues: Clues, page: Sequence[str], trust: float) -> None:
    """Add the clues in a page's first lines. They weigh less the lower they stand, and less again under prose."""
    head = _Head(clues, page[:HEAD_LINES])
    for place, line in enumerate(head.lines):
        if _REPORT.search(line):
            break
        weight = trust * (1 - place / (2 * HEAD_LINES))
        introduced = _introduced_title(line)
        # Under a masthead, an introduction is a subzine's.
        if introduced and not clues.has_masthead():
            clues.add_title(introduced, MASTHEAD_WEIGHT)
        if introduced or is_prose(line):
            trust *= 0.8
            head.read_sentence(line[:200], weight)
        else:
            head.read_display_line(place, weight)


def _introduced_title(line: str) -> str | None:
    """The title in: Welcome to TITLE #12."""
    number = NUMBER.search(line)
    found = number and _INTRODUCTION.search(line[: number.start()])
    return found[1] if found else None


class _Head:
    """The first lines of one page."""

    def __init__(self, clues: Clues, lines: Sequence[str]) -> None:
        self.lines = lines
        self._clues = clues
        self._headings: list[tuple[int, str]] = []  # Titles printed without a number, each with its place.

    def read_sentence(self, line: str, weight: float) -> None:
        """Read a masthead written as a sentence: This is TITLE 12, published on 3 May 1976 by ..."""
        if re.search(r"(?i)\b(?:this is|welcome to|published|dated)\b", line):
            self._read_dates(line, weight / 2)
        lead = _BEFORE_OWN_NUMBER.search(line)
        found = lead and NUMBER.match(line, lead.end())
        if found and (number := issue_number(found["value"], found["volume"])):
            self._clues.numbers.append(NumberClue(number, 4 * weight))

    def read_display_line(self, place: int, weight: float) -> None:
        """Read a line that may hold any of a title, a number and a date."""
        is_first_number = not self._clues.numbers
        line = self._read_dates(self.lines[place], weight)
        dated = line != self.lines[place]
        before = self._read_numbers(line, weight, dated=dated, prominent=dated or place < 3)
        if before is None:
            self._read_heading(place, line, weight, dated=dated)
        elif title := leading_title(before, any_case=place == 0 and before.endswith("  ")):
            self._clues.titles[title] += weight * (5 if is_first_number else 2)
        elif is_first_number:
            self._read_title_near_number(place, line, weight)

    def _read_heading(self, place: int, line: str, weight: float, *, dated: bool) -> None:
        if title := leading_title(line):
            weight *= 1.5 if self._clues.titles else 2.5
            self._clues.add_title(title, weight * 1.4 if dated else weight)
            self._headings.append((place, title))

    def _read_title_near_number(self, place: int, line: str, weight: float) -> None:
        """A title that is not before the number is after it, or over it (perhaps with a motto between), or under it."""
        if not self._headings and (title := leading_title(NUMBER.sub("", line))):
            self._clues.titles[title] += weight * 4
            return
        above = [title for at, title in self._headings if place - at <= 4]
        if near := above or self.lines[place + 1 :]:
            self._clues.add_title(near[0], weight * 2.5)

    def _read_dates(self, line: str, weight: float) -> str:
        """Add the line's first date, and return the line without its dates."""
        found = list(dates(line))
        if _OTHER_DATE.search(line):
            if year := next((date.year for date in found if date.year), None):
                self._clues.dates.append(DateClue(year, None, weight / 2))
            return line
        if not found:
            return self._read_lone_year(line, weight)
        self._clues.dates.append(DateClue(found[0].year, found[0].month, 5 * weight))
        for date in reversed(found):
            line = f"{line[: date.start]}   {line[date.end :]}"
        return line

    def _read_lone_year(self, line: str, weight: float) -> str:
        """Add a year that is set apart at the end of the line, and return the line without it."""
        found = re.search(r"(?<![\w#/-])(?:19|20)\d\d\s*$", line)
        if not found or not is_calendar_year(int(found[0])):
            return line
        before = line[: found.start()]
        if not re.search(r"^$|\s\s$|[,©)] ?$", before):
            return line
        self._clues.dates.append(DateClue(int(found[0]), None, 2.5 * weight))
        return before

    def _read_numbers(self, line: str, weight: float, *, dated: bool, prominent: bool) -> str | None:
        """Add the line's issue numbers. Return what stands before the first, or None if it has none."""
        found = [match for match in NUMBER.finditer(line) if not _numbers_something_else(match)]
        running = bool(_INSIDE_PAGE.search(line))
        for match in found:
            volume = None if match["whole"] else match["volume"]
            if number := issue_number(match["value"], volume):
                strength = _strength(match, prominent=prominent)
                self._clues.numbers.append(NumberClue(number, weight * strength, running=running))
        if found:
            return line[: found[0].start()]
        if prominent:
            return self._read_unsigned_number(line, weight * (3.5 if dated else 3))
        return None

    def _read_unsigned_number(self, line: str, weight: float) -> str | None:
        """As `_read_numbers`, where either the sign or the number after it is missing."""
        found = _UNSIGNED_NUMBER.fullmatch(line)
        if found and leading_title(found[1]) and (number := issue_number(found[2])):
            self._clues.numbers.append(NumberClue(number, weight))
            return found[1]
        sign = _SIGN_ALONE.search(line)
        return line[: sign.start()] if sign else None


def _numbers_something_else(number: re.Match[str]) -> bool:
    line = number.string
    in_address = number[0].startswith("#") and _STREET_ADDRESS.match(line)
    return bool(in_address or _BEFORE_OTHER_NUMBER.search(line[: number.start()]))


def _strength(number: re.Match[str], *, prominent: bool) -> float:
    """How far a number is believed: less if OCR has damaged it, and least if it is mentioned in passing."""
    line, value = number.string, number["value"]
    among_words = not number["volume"] and len(line.split()) - len(number[0].split()) > 4
    sentence_goes_on = re.match(r" ?[a-z]{2}", line[number.end() :])
    if not prominent and (among_words or sentence_goes_on):
        return 2
    damaged = re.search(r"\d", value) and re.search(r"[OolI|$SZ\]]", value)
    return 3.5 if damaged else 5
