"""The players that a report of another postal game names."""

import re
from collections.abc import Iterator, Sequence

from extract.records.names import NAME, is_sure_name, tidy

MATCH = re.compile(rf"(?P<one>{NAME})(?: \(\w+\))? (?:vs?\.?|versus) (?P<other>{NAME})")
_LABELLED = re.compile(rf"^(?i:team [#\d]|player|white|black)[^:\n]{{0,50}}: +({NAME})")
_AFTER_TEAM = re.compile(rf"^[^():\n]{{2,50}} \(({NAME})[,/:)]")
_BEFORE_FIGURES = re.compile(rf"^({NAME})(?=,? \d| ?\t+ ?[-$£]?\d| \S+@)")
_CELLS = re.compile(r"\t|\||  +")
_LONGEST_MATCH = 100


def find_players(lines: Sequence[str]) -> list[str]:
    """The players, by the surest sign that a report has. Riders and companies have people's names too."""
    short = [text for text in lines if len(text) <= _LONGEST_MATCH]
    for printed in (
        _in_column(lines),
        _matched(_LABELLED, lines),
        _matched(_AFTER_TEAM, lines),
        _matched(MATCH, short),
        _matched(_BEFORE_FIGURES, lines),
    ):
        if names := list(filter(is_sure_name, map(tidy, printed))):
            return names
    return []


def _matched(pattern: re.Pattern[str], lines: Sequence[str]) -> Iterator[str]:
    return (name for text in lines if (found := pattern.search(text)) for name in found.groups())


def _in_column(lines: Sequence[str]) -> Iterator[str]:
    """The cells of any table that has a column of players."""
    in_table = False
    for text in lines:
        cells = [cell.strip() for cell in _CELLS.split(text)]
        in_table = len(cells) > 1 and (in_table or any(cell.lower() == "player" for cell in cells))
        yield from cells if in_table else ()
