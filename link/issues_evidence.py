"""What one file's pages, paths and archivist say of its number and date."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from extract.mastheads.abbreviations import has_letters_of
from extract.mastheads.clues import DateClue, Masthead
from extract.mastheads.dates import stated_date
from extract.mastheads.file_names import NameClues, guess_from_names, read_file_name
from extract.mastheads.numbers import stated_number
from extract.mastheads.titles import alike, title_key

_BARE_NAME, _TITLED_NAME = 2.0, 3.2  # The weights of the number in 12.pdf and in wooden-walls-12.pdf.
_DATE_IN_NAME = 2.0  # It may be the day of the scanning, so a legible masthead beats it.


@dataclass(frozen=True, slots=True)
class Evidence:
    """All that is known of one file. `places` are its paths; the last three are what the archivist said."""

    masthead: Masthead
    places: tuple[tuple[str, ...], ...]
    zine: str | None = None
    number: str | None = None
    date: str | None = None


def best_number(evidence: Evidence, key: str) -> tuple[str | None, bool]:
    """The file's likeliest number as an issue of the title with this key, and whether that number is sure."""
    if evidence.number:
        return stated_number(evidence.number), True
    named = _named_numbers(evidence, key)
    printed = _printed_numbers(evidence.masthead, key, named)
    weights = {number: printed.get(number, 0) + named.get(number, 0) for number in {*printed, *named}}
    for number, weight in named.items():
        for other in printed.keys() - {number}:
            if _includes(other, number):
                weights[other] += weight + 1
            elif evidence.masthead.scanned and weight == _TITLED_NAME and Levenshtein.distance(number, other) <= 1:
                weights[number] += printed[other]  # The likelier slip is OCR's.
    best = _weightiest(weights)
    return best, best in printed and best in named


def _includes(printed: str, named: str) -> bool:
    """Whether a name's number is short for a printed one: a file called 14 holds 14/15, and one called 7 holds 7a."""
    return named in printed.split("/") or re.sub(r"\D+", "/", printed).strip("/") == named


def _weightiest(weights: Mapping[str, float]) -> str | None:
    """The number with the most weight, or else a well attested whole number in place of one within a volume."""
    best = max(sorted(weights), key=weights.__getitem__, default=None)
    if not best or not re.match(r"[IVXL]+\.", best):
        return best
    within_volume = best.partition(".")[2]
    whole = [number for number in sorted(weights) if number[0].isdecimal() and number != within_volume]
    return max((number for number in whole if weights[number] >= 3), key=weights.__getitem__, default=best)


def _printed_numbers(masthead: Masthead, key: str, named: Mapping[str, float]) -> dict[str, float]:
    weights: dict[str, float] = defaultdict(float)
    for clue in masthead.numbers:
        # An editor who starts from the last issue's file may forget its page headings.
        stale = clue.running and clue.text.isdecimal() and str(int(clue.text) + 1) in named
        of_this_zine = clue.of is None or alike(clue.of, key)
        if of_this_zine and not stale:
            weights[clue.text] += clue.weight
    return weights


def _named_numbers(evidence: Evidence, key: str) -> dict[str, float]:
    printed = {clue.text for clue in evidence.masthead.numbers}
    weights: dict[str, float] = {}
    for place in evidence.places:
        name = read_file_name(place[-1])
        if name.number and _could_name(name, key):
            number = name.by_volume if name.by_volume and name.by_volume in printed else name.number
            weights[number] = max(weights.get(number, 0), _BARE_NAME if name.bare else _TITLED_NAME)
    return weights


def _could_name(name: NameClues, key: str) -> bool:
    """Whether a file's name fits the title. The 3 of batch-3 says nothing about a zine with another name."""
    if name.bare:
        return bool(key)
    own = title_key(name.title or "")
    is_part = len(own) > 3 and own in key
    return not own or is_part or alike(own, key) or has_letters_of(own, key)


def best_date(evidence: Evidence) -> tuple[int | None, int | None, bool]:
    """The file's likeliest year and month, and whether that year is sure."""
    if evidence.date:
        return *stated_date(evidence.date), True
    printed = evidence.masthead.dates
    names = (guess_from_names(place) for place in evidence.places)
    named = [DateClue(name.year, name.month, _DATE_IN_NAME) for name in names if name.year]
    clues = sorted([*printed, *named], key=lambda clue: -clue.weight)
    year = next((clue.year for clue in clues if clue.year), None)
    month = next((clue.month for clue in clues if clue.month and clue.year in (year, None)), None)
    sure = any(clue.year == year for clue in printed) and any(clue.year == year for clue in named)
    return year, month, sure
