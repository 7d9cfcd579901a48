"""Finds the game seasons that head a report, as against deadlines and seasons named in passing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from adjudicator.board import in_play
from extract.game_ids import heading_id
from extract.parsing.flow import Row
from extract.parsing.slips import as_digits, mend_cues
from extract.parsing.vocabulary import Role, Vocabulary, squeeze
from extract.reports.lattice import WORD
from extract.reports.looks import zone_named

# "Of" may have a slip: a heading that is missed gives its orders to the game before.
_SEASON = re.compile(
    r"(?<![^\W_])(?P<season>[A-Za-z$][A-Za-z1|]{1,6})\.?(?: ?(?:[/&-]|and) ?"
    r"(?P<second>[A-Z][A-Za-z]{2,6}))?,? {0,3}(?:(?:[oO]\w|\w[fF]) )?['’]?"
    r"(?P<year>(?=\w{0,2}\d)\w{2,4})(?![\w/]\w)(?!\w)"
)
_SHORT_SEASON = re.compile(r"(?<!\w)(?P<season>[SFAW])\.? ?'?(?P<year>[12]\d{3}|[01]\d)[MRAB]?(?!\w|/\d)")
_RUINED_SEASON = re.compile(
    r"\W{0,4}(?=\S*\d\S*\d)\S{3,8}(?: \S{1,4})?\s+(?P<season>[^\W\d]?\S{1,7}?"
    r"(?: ?[a-z]{1,5})?)\W{0,2}(?P<year>(?=\S*\d)\S{3,5})\W{0,3}"
)
_INITIALS = {"S": "spring", "F": "fall", "A": "autumn", "W": "winter"}
_LOOKS_AHEAD = re.compile(r"(?i)\b(?:deadline|due|next)\b[^.]*$")
_IN_SENTENCE = re.compile(r"(?:^|\s)[a-z]+,? +$|\([^)]*$")
_PREPOSITION = re.compile(r"(?i)\b(?:in|by|for|since|until|till|after|before|from|to|of|the|and|your|my) +$")
_ANNOUNCES = re.compile(r"(?i)\b(?:orders|moves|results|report|adjudication|replay) (?:for|of) +$")
_ANNOUNCED_AFTER = re.compile(r"(?i) (?:moves|results|report|adjudication)\b")
_OPENS_HEADING = re.compile(r"(?:^|\W )\s*(?:The|THE) $")
_SHORT_ROW = 72
_LONGEST_GAME = 60
REPORT_CUES = ("orders", "moves", "results", "report", "adjudication", "replay", "for", "of")


@dataclass(frozen=True, slots=True)
class SeasonHeading:
    start: int
    end: int
    season: str | None
    year: int | None


def without_seasons(text: str, words: Vocabulary) -> str:
    """The text with a colon in place of each game season."""
    text = re.sub(r"(?<=\d\d)/(?=[A-Z][a-z]{3,5} \d)", " ", text)
    spans = [(season.start, season.end) for season in seasons_in(text, words)]
    spans = spans or [short.span() for short in _short_forms(text)]
    for start, end in reversed(spans):
        text = f"{text[:start]} : {text[end:]}"
    return text


def seasons_in(text: str, words: Vocabulary) -> Iterator[SeasonHeading]:
    """Every game season named in a text."""
    at = 0
    while match := _SEASON.search(text, at):
        word, year = match["season"], game_year(match["year"])
        season = words.best(word, Role.SEASON, 0 if len(word) < 4 or word[0].islower() else len(word) * 0.9)
        # A real date, such as Summer 1976, is no season of a game.
        real = match["year"].isdecimal() and len(match["year"]) == 4 and year is None and int(match["year"]) < 2100
        if season and not real and (year or len(word) > 3):
            yield SeasonHeading(match.start(), match.end(), season, year)
            at = match.end()
        else:
            at = match.end("season")


def game_year(printed: str) -> int | None:
    digits = as_digits(printed)
    if not digits.isdecimal() or len(digits) == 3:
        return None
    start = in_play().file.first_year - 1
    year = start + (int(digits) - start) % 100 if len(digits) == 2 else int(digits)
    return year if start <= year < start + _LONGEST_GAME else None


def season_headings(row: Row, words: Vocabulary) -> Iterator[SeasonHeading]:
    text = row.line.text
    found = list(seasons_in(text, words)) or _short_seasons(text) or list(_ruined_season(text, words))
    for heading in found:
        if _heads_something(text, heading, words):
            yield replace(heading, start=row.start + heading.start, end=row.start + heading.end)


def _short_forms(text: str) -> list[re.Match[str]]:
    return [short for short in _SHORT_SEASON.finditer(text) if game_year(short["year"])]


def _short_seasons(text: str) -> list[SeasonHeading]:
    """`S1902M`, or `F 07` after a game's name. Elsewhere that is what is left of an order."""
    is_short = len(text) < 200 and len(text.split()) <= 10
    found = _short_forms(text) if is_short else []
    if not found or text[found[-1].end() :].strip(" .:)") or (" " in found[-1].group() and not heading_id(text)):
        return []
    return [SeasonHeading(*short.span(), _INITIALS[short["season"]], game_year(short["year"])) for short in found]


def _heads_something(text: str, heading: SeasonHeading, words: Vocabulary) -> bool:
    before, after = text[max(0, heading.start - 60) : heading.start], text[heading.end : heading.end + 30]
    is_deadline = _LOOKS_AHEAD.search(before) or re.match(r"(?i)[^.]*\b(?:due|deadline)\b", after)
    names_game = re.match(r" (?:of|in|for) (?:the )?(?:\w+ )?game\b", after)
    runs_on = re.match(r",? [a-z]+ [a-z]+ [a-z]", after) and not names_game
    if is_deadline or runs_on:
        return False
    is_short = len(" ".join(text[:400].split())) <= _SHORT_ROW
    is_led_in = _ANNOUNCES.search(mend_cues(before, REPORT_CUES)) or zone_named(before, words)
    if is_short and (is_led_in or (_ANNOUNCED_AFTER.match(after) and _OPENS_HEADING.search(before))):
        return True
    ends_line = is_short and len(WORD.findall(after)) <= 1
    return not _PREPOSITION.search(before) and (ends_line or not _IN_SENTENCE.search(before))


def _ruined_season(text: str, words: Vocabulary) -> Iterator[SeasonHeading]:
    """A game's number followed by a season and a year, of which OCR may have spared only one."""
    if len(text) < 80 and (match := _RUINED_SEASON.fullmatch(text)):
        season = words.best(match["season"], Role.SEASON, 1.5 * len(squeeze(match["season"])))
        year = game_year(squeeze(match["year"]))
        if (season and len(squeeze(match["season"])) > 2) or year:
            yield SeasonHeading(match.start("season"), match.end(), season, year)
