"""What the top and foot of a printed page say about its place: its number, and the text that runs on."""

import re
from dataclasses import dataclass

from ingest.pages import Page

_SPELT = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBER = rf"(\d{{1,3}}|{'|'.join(_SPELT)})"
_FOLIO = re.compile(
    rf"(?i)^\W*{_NUMBER}\W*$|(?<!on )(?<!see )(?<!from )\b(?:page|pg\.?|p\.) ?{_NUMBER}\b"
    r"|(?:^|  )[-–(] ?(\d{1,3}) ?[-–)](?:  |$)|^(\d{1,3})   |   (\d{1,3})$"
)
_ISSUE = re.compile(r"(?i)(?:#|\b(?:no|issue|number)\b\.?) ?\d")
_YEAR = re.compile(r"\b(?:19[6-9]|20\d)\d\b")
_POWERS = ("austria", "england", "france", "germany", "italy", "russia", "turkey")
_POWER = re.compile(rf"(?i)\W*({'|'.join(_POWERS)})\b.{{0,40}}?(?:[:(]|  )")
_SEASON = re.compile(r"(?i)\b(?:spring|fall|autumn|winter),? (?:19)?[01]\d\b")
_EDGE_LINES, _HEAD_LINES, _PARAGRAPH = 2, 6, 7
_LONGEST_HEADING, _FULL_LINE = 8, 30  # in words, and in characters


@dataclass(frozen=True, slots=True)
class Edges:
    """`numbers` may each be the page's own. The powers, counted from Austria's 0, are those that open and close it."""

    numbers: frozenset[int] = frozenset()
    has_masthead: bool = False
    starts_in_a_sentence: bool = False
    ends_in_a_sentence: bool = False
    first_power: int | None = None
    last_power: int | None = None
    is_blank: bool = False


def edges_of(page: Page) -> Edges:
    lines = [text for line in page.lines if (text := line.text.strip())]
    outer = {*lines[:_EDGE_LINES], *lines[-_EDGE_LINES:]}
    numbered = {line: numbers for line in outer if (numbers := _numbers(line))}
    body = [line for line in lines if line not in numbered]
    head = " ".join(lines[:_HEAD_LINES])
    return Edges(
        numbers=frozenset(number for numbers in numbered.values() for number in numbers),
        has_masthead=bool(_ISSUE.search(head) and _YEAR.search(head)),
        starts_in_a_sentence=bool(body and re.match(r"[a-z]{2}", body[0])),
        ends_in_a_sentence=bool(body and len(body[-1]) > _FULL_LINE and re.search(r"[a-z][,-]?$", body[-1])),
        first_power=_nearest_power(body[:_PARAGRAPH]),
        last_power=_nearest_power(body[: -_PARAGRAPH - 1 : -1]),
        is_blank=not body,
    )


def _numbers(line: str) -> list[int]:
    if len(line.split()) > _LONGEST_HEADING or _POWER.match(line):
        return []
    printed = (group.lower() for found in _FOLIO.finditer(line) for group in found.groups() if group)
    return [int(number) if number.isdigit() else _SPELT.index(number) + 1 for number in printed]


def _nearest_power(lines: list[str]) -> int | None:
    """The first power to head one of the lines, unless a season's heading comes before it."""
    for line in lines:
        if found := _POWER.match(line):
            return _POWERS.index(found[1].lower())
        if _SEASON.search(line):
            break
    return None


def join(before: Edges, after: Edges) -> float:
    """The evidence that one page follows another, or that it does not."""
    evidence = 0.0
    if after.starts_in_a_sentence:
        evidence += 1 if before.ends_in_a_sentence else -0.5
    if after.first_power and before.last_power is None:
        evidence -= 1
    elif after.first_power and after.first_power - 1 == before.last_power:
        evidence += 2
    return evidence
