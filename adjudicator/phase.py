"""The game's calendar."""

import re
from dataclasses import dataclass
from enum import IntEnum


class Season(IntEnum):
    SPRING = 1
    FALL = 2
    WINTER = 3


class Stage(IntEnum):
    MOVEMENT = 1
    RETREAT = 2
    ADJUSTMENT = 3


_SEASONS = {season.name[0]: season for season in Season}
_STAGES = {stage.name[0]: stage for stage in Stage}
_NOTATION = re.compile(r"[SF][0-9]{4}[MR]|W[0-9]{4}A")


@dataclass(frozen=True, slots=True, order=True)
class Phase:
    """One step of a game. Phases sort in the order of play."""

    year: int
    season: Season
    stage: Stage

    @classmethod
    def parse(cls, text: str) -> "Phase":
        """Read back what ``str(phase)`` writes, in either case. Raises ValueError for anything else."""
        code = text.strip().upper()
        if not _NOTATION.fullmatch(code):
            raise ValueError(f"{text!r} is not a phase such as S1901M, F1901R or W1901A")
        return cls(int(code[1:-1]), _SEASONS[code[0]], _STAGES[code[-1]])

    @property
    def title(self) -> str:
        return f"{self.season.name.title()} {self.year}{' retreats' if self.stage is Stage.RETREAT else ''}"

    def next_movement(self) -> "Phase":
        """The first movement phase after this one."""
        if self.season is Season.SPRING:
            return Phase(self.year, Season.FALL, Stage.MOVEMENT)
        return Phase(self.year + 1, Season.SPRING, Stage.MOVEMENT)

    def previous_movement(self) -> "Phase":
        """The last movement phase before this one: for retreats, that of the same season."""
        if self.stage is not Stage.MOVEMENT:
            return Phase(self.year, min(self.season, Season.FALL), Stage.MOVEMENT)
        if self.season is Season.SPRING:
            return Phase(self.year - 1, Season.FALL, Stage.MOVEMENT)
        return Phase(self.year, Season.SPRING, Stage.MOVEMENT)

    def __str__(self) -> str:
        return f"{self.season.name[0]}{self.year:04}{self.stage.name[0]}"
