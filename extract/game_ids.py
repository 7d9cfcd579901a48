"""Boardman numbers (1966AD), Miller numbers (1966Ad), their short forms (66AD), and house numbers (69/1)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from extract.slips import as_digits, mend_cues
from extract.statements import GameName

_NUMBER = re.compile(
    r"(?<![\w$£/.#])(?<!\d-)(?P<year>19[6-9]\d|20[0-4]\d|\d\d)-?(?P<letters>[A-Z]{1,3}(?:[a-z]{1,2}\d{0,2})?)(?![\w/])"
)
# In a heading, slips and a space are allowed, since nothing else there looks like this.
_IN_HEADING = re.compile(
    r"(?<![\w$£/.#-])(?P<year>[1lI][9g][6-9SBG][\dOlISB]|2[0O][0-4O]\d)(?:[ -](?=[A-Z]{1,2}[a-z]?\b))?"
    r"(?P<letters>[A-Za-z][A-Za-z\d]{0,3})(?![\w/])"
)
_HOUSE = re.compile(
    r"(?:(?<![\w/])(?P<zine>[A-Z][A-Za-z]+) (?P<number>\d\d/\d{1,2})(?![\w/])|\b(?i:game) "
    r"(?:(?i:no)\.? ?|#)?(?P<plain>\d{1,4})\b)"
)
_NOT_LETTERS = {"AM", "PM", "TH", "ST", "ND", "RD", "MM", "CM", "KM", "KB", "MB"}
REPORT_CUES = ("orders", "moves", "results", "report", "adjudication", "replay", "for", "of")
_REPORT_OF = re.compile(
    r"(?i)(?:game|report|(?:movement |retreat |adjustment )?(?:results|orders|moves|adjudication)(?: for| of)?)\b\W*"
)
_QUOTED = re.compile(r"[\"“]([^\"“”\n]{2,40})[\"”]")
_TITLE_EDGES = " \t.,:;-–—()[]\"“”'*=_|"


@dataclass(frozen=True, slots=True)
class FoundId:
    id: str
    start: int
    end: int


def find_ids(text: str, *, heading: bool = False) -> Iterator[FoundId]:
    """Boardman and Miller numbers in running text."""
    for match in _NUMBER.finditer(text):
        year, letters = match["year"], match["letters"]
        measure = letters.upper() in _NOT_LETTERS and (year <= "31" or not heading)
        if len(year) == 4 or not (measure or "31" < year < "63" or "-" in match.group()):
            yield FoundId(year + letters, match.start(), match.end())


def heading_id(text: str) -> FoundId | None:
    for match in _IN_HEADING.finditer(text):
        letters = match["letters"]
        if not (letters == "s" and match["year"].endswith("0")):
            return FoundId(
                as_digits(match["year"]) + (letters.upper() if letters[0].islower() else letters), *match.span()
            )
    if found := next(find_ids(text, heading=True), None):
        return found
    if house := _HOUSE.search(text):
        name = f"{house['zine'].title()} {house['number']}" if house["zine"] else f"Game {house['plain']}"
        return FoundId(name, *house.span())
    return None


def heading_name(text: str) -> GameName:
    """The number and title in a heading from which the season has been cut."""
    found = heading_id(text)
    if quoted := _QUOTED.search(text):
        return GameName(found.id if found else None, quoted[1].strip(_TITLE_EDGES))
    before, after = (text[: found.start], text[found.end :]) if found else (text, "")
    before = re.sub(
        r"(?i)^\W*(?:of|in|for) (?:the )?(?:\w+ )?game |\(?\b(?:BNC?|MNC?|Boardman|Miller)(?: number| no\.?| ?#)?:? *$",
        "",
        before,
    )
    bracketed = re.match(r"\s*\(([^():]{3,30})\)", after)
    before = before.strip(_TITLE_EDGES)
    lead = _REPORT_OF.match(mend_cues(before, REPORT_CUES))
    title = before[lead.end() if lead else 0 :] or (bracketed[1] if bracketed else "")
    fits = 3 <= len(title) <= 45 and not title[0].islower() and re.search(r"[^\W\d]{2}", title)
    return GameName(found.id if found else None, " ".join(title.split()) if fits else None)


def is_numbered(game_id: str) -> bool:
    """Whether an id is a Boardman or Miller number, and so the same in every zine."""
    return bool(re.fullmatch(r"(?:\d\d){1,2}[A-Z][A-Za-z\d]{0,6}", game_id))


def is_miller(game_id: str) -> bool:
    """Miller numbers, given to variants, end in small letters."""
    return bool(re.fullmatch(r"(?:\d\d){1,2}[A-Z]{1,3}[a-z]{1,2}\d{0,2}", game_id))


def in_full(game_id: str) -> str:
    """`76ED` as `1976ED`. Postal play began in 1963."""
    if is_numbered(game_id) and not game_id[2].isdigit():
        return ("19" if game_id[:2] >= "62" else "20") + game_id
    return game_id
