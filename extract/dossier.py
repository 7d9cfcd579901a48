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
