"""Boardman numbers (1966AD), Miller numbers (1966Ad), their short forms (66AD), and house numbers (69/1)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from extract.parsing.slips import as_digits
from extract.years import full_year

_NUMBER = re.compile(
    r"(?<![\w$£/.#])(?<![\dA-Z]-)(?P<year>19[6-9]\d|20[0-4]\d|\d\d)-?"
    r"(?P<letters>[A-Z]{1,3}(?:[a-z]{1,2}\d{0,3})?)(?![\w/])"
)
# In a heading, slips and a space are allowed, since nothing else there looks like this.
_IN_HEADING = re.compile(
    r"(?<![\w$£/.#-])(?P<year>[1lI][9g][6-9SBG][\dOlISB]|2[0O][0-4O]\d)"
    r"(?:[ -](?=[A-Z]{1,2}(?:[a-z]|[a-z]{2}\d{2,3})?\b))?"
    r"(?P<letters>[A-Z]{1,2}[a-z]{2}\d{2,3}|[A-Za-z][A-Za-z\d]{0,3})(?!\w|/(?![A-Z][a-z]))"
)
_A_YEAR_IN_WORDS = re.compile(r" (?i:is|in|at|by|of|on|to|as|it|or|an) +\w")
_HOUSE = re.compile(
    r"(?:(?<![\w/])(?!(?i:numbers?|issues?|nos?|pages?) )(?P<zine>[A-Z][A-Za-z]+) (?P<number>\d\d/\d{1,2})(?![\w/])"
    r"|\b(?i:game) (?:(?i:no)\.? ?|#)?(?P<plain>\d{1,4})\b)"
)
_GUNBOAT = "rb32"
_NOT_LETTERS = {"AM", "PM", "TH", "ST", "ND", "RD", "MM", "CM", "KM", "KB", "MB"}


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
        is_decade = letters == "s" and match["year"].endswith("0")
        if not (is_decade or _A_YEAR_IN_WORDS.match(text, match.end("year"))):
            return FoundId(
                as_digits(match["year"]) + (letters.upper() if letters[0].islower() else letters), *match.span()
            )
    if found := next(find_ids(text, heading=True), None):
        return found
    if house := _HOUSE.search(text):
        name = f"{house['zine'].title()} {house['number']}" if house["zine"] else f"Game {house['plain']}"
        return FoundId(name, *house.span())
    return None


def is_numbered(game_id: str) -> bool:
    """Whether an id is a Boardman or Miller number, and so the same in every zine."""
    return bool(re.fullmatch(r"(?:\d\d){1,2}[A-Z][A-Za-z\d]{0,6}", game_id))


def is_miller(game_id: str) -> bool:
    """Miller numbers, given to variants, end in small letters."""
    return bool(re.fullmatch(r"(?:\d\d){1,2}[A-Z]{1,3}[a-z]{1,2}\d{0,3}", game_id))


def numbers_variant(game_id: str) -> bool:
    """Whether an id is that of a game with other rules. Gunboat has Miller numbers, but only hides the players."""
    return is_miller(game_id) and not game_id.endswith(_GUNBOAT)


def year_of(game_id: str) -> int | None:
    """The year in which a game began, where its number says: `1976ED`, `76ED`, `Quill 69/1`."""
    if is_numbered(game_id):
        return int(in_full(game_id)[:4])
    house = re.fullmatch(r"[A-Z][A-Za-z]+ ([6-9]\d|[0-2]\d)/\d{1,2}", game_id)
    return full_year(int(house[1])) if house else None


def in_full(game_id: str) -> str:
    """`76ED` as `1976ED`."""
    if is_numbered(game_id) and not game_id[2].isdigit():
        return f"{full_year(int(game_id[:2]))}{game_id[2:]}"
    return game_id
