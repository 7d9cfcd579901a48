"""What an issue's own pages say of its title, number, date and editor.

Any of them can be missing or garbled, so each reading is a weighted clue, and `link.issues` decides.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from extract.mastheads.lines import leading_title

MASTHEAD_WEIGHT = 4.0  # A title printed with its number weighs this much at least; a heading weighs less.


@dataclass(frozen=True, slots=True)
class TitleClue:
    """`mentions` counts this very spelling in the text, and `near` those that OCR may have made of it."""

    text: str
    weight: float
    mentions: int
    near: int


@dataclass(frozen=True, slots=True)
class NumberClue:
    """`of` is the key of the title that the running text gives this number to; a masthead's number needs none.

    `running` marks a number from the heading or foot of an inside page.
    """

    text: str
    weight: float
    of: str | None = None
    running: bool = False


@dataclass(frozen=True, slots=True)
class DateClue:
    year: int | None
    month: int | None
    weight: float


@dataclass(frozen=True, slots=True)
class Masthead:
    """`titles` includes, at no weight, those in the file and folder names. `games` are the Boardman numbers played."""

    titles: tuple[TitleClue, ...] = ()
    numbers: tuple[NumberClue, ...] = ()
    dates: tuple[DateClue, ...] = ()
    editor: str | None = None
    games: tuple[str, ...] = ()
    scanned: bool = False


@dataclass(slots=True)
class Clues:
    """The clues found so far in one file. `titles` has the weight of each spelling."""

    titles: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    numbers: list[NumberClue] = field(default_factory=list)
    dates: list[DateClue] = field(default_factory=list)

    def add_title(self, text: str, weight: float) -> None:
        """Add weight to the title that the text starts with, if it starts with one."""
        if title := leading_title(text):
            self.titles[title] += weight

    def has_masthead(self) -> bool:
        return any(weight >= MASTHEAD_WEIGHT for weight in self.titles.values())
