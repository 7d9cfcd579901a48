"""Everything that the archive holds on one game."""

from dataclasses import dataclass

from extract.source import IssueRef
from extract.statements import GameStatements


@dataclass(frozen=True, slots=True)
class Clipping:
    """What one issue says about the game."""

    issue: IssueRef
    statements: GameStatements


@dataclass(frozen=True, slots=True)
class Dossier:
    """A game's clippings, in order of publication."""

    id: str
    names: tuple[str, ...]
    clippings: tuple[Clipping, ...]

    @property
    def zines(self) -> tuple[str, ...]:
        """The zines that carried the game's reports."""
        return tuple(dict.fromkeys(c.issue.zine for c in self.clippings if c.issue.zine and c.statements.reports))


@dataclass(frozen=True, slots=True)
class Share:
    """What one zine says of one game. `keys` are its names there as they are compared, the best first.

    `ids`, `titles` and `mentioned_as` are its names as printed. `captions` stand over its rosters and the like, and
    may be anything, so they count only for a game that nobody reports.
    """

    keys: tuple[tuple[str, ...], ...]
    ids: tuple[str, ...]
    titles: tuple[str, ...]
    captions: tuple[str, ...]
    mentioned_as: tuple[str, ...]
    clippings: tuple[Clipping, ...]

    @property
    def is_reported(self) -> bool:
        return any(clipping.statements.reports for clipping in self.clippings)
