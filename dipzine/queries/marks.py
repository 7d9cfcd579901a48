"""What the archivist has said of one zine's issues."""

from collections.abc import Iterable
from dataclasses import dataclass, field

ALL = "all"
NEVER, PAPER, ELSEWHERE, WANTED, CLEAR = "never-published", "paper", "elsewhere", "wanted", "clear"


@dataclass(slots=True)
class Marks:
    """The latest mark on each issue. One on `ALL` replaces those before it, and holds for issues with none."""

    statuses: dict[str, str] = field(default_factory=dict)
    archives: set[str] = field(default_factory=set)

    def add(self, issues: Iterable[str], status: str, archive: str | None = None) -> None:
        labels = list(issues)
        if ALL in labels:
            self.statuses, self.archives = {}, set()
        self.statuses |= dict.fromkeys(labels, status)
        self.archives.update([archive] if archive else [])

    @property
    def whole(self) -> str | None:
        """The mark on the whole zine."""
        return self.statuses.get(ALL)

    def marked(self, *statuses: str) -> set[str]:
        return {label for label, status in self.statuses.items() if status in statuses and label != ALL}
