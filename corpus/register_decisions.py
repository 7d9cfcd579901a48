"""The log's entries for the register of games: a result entered by hand, and an imported register."""

from dataclasses import replace

import msgspec

from corpus.changes import Decision
from extract.game_facts import GameFacts


class EnteredResult(Decision, frozen=True, tag="result"):
    """How a game ended, and who played the powers named. It replaces any earlier one for the same `game`."""

    game: str
    facts: GameFacts
    note: str | None = None


class RegisterRow(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a spreadsheet says of one game, from its `row` on. Each of the `counts` is a power, a year and centres."""

    game: str
    row: int
    facts: GameFacts
    counts: tuple[tuple[str, int, int], ...] = ()

    @property
    def with_centres(self) -> GameFacts:
        centres: dict[str, dict[int, int]] = {}
        for power, year, count in self.counts:
            centres.setdefault(power, {})[year] = count
        return replace(self.facts, centres=centres)


class RegisterImport(Decision, frozen=True, tag="register"):
    """A register of games from a spreadsheet, which replaces any earlier one of the same `name`."""

    name: str
    rows: tuple[RegisterRow, ...]
