"""What an ingest, or its dry run, returns."""

from dataclasses import dataclass, field

from dipzine.progress import Problem


@dataclass(frozen=True, slots=True)
class ChangedFile:
    """A file that the archive held, and each change to it in words."""

    id: str
    name: str
    changes: tuple[str, ...]


@dataclass(slots=True)
class IngestReport:
    """`added` and `known` hold ids of issues. `missing_program` says what to install if any scan had to wait.

    `removed` names files that were offered again after the archivist took them out of use, and that stay so.
    `changed` has the files that were held already and whose details it changed. `batch` is the id that undoes it all.
    `unpacked` has the issues that were in each container. `lost` has the pages whose ink gave no text, or not all.
    `reordered` has the reading order of each new file that was not scanned in it.
    """

    added: list[str] = field(default_factory=list)
    known: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    pages_read: int = 0
    pages_scanned: int = 0
    games_replayed: int = 0
    missing_program: str | None = None
    removed: list[str] = field(default_factory=list)
    advice: str | None = None
    batch: str | None = None
    changed: list[ChangedFile] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    passed_over_because: dict[str, str] = field(default_factory=dict)
    unpacked: dict[str, list[str]] = field(default_factory=dict)
    lost: list[Problem] = field(default_factory=list)
    reordered: dict[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class PlannedFile:
    """The zine, number and year are guesses from names alone. A `known` file is not opened, and has no pages."""

    path: str
    zine: str | None
    number: str | None
    year: int | None
    size: int
    pages: int
    scanned: int
    known: bool


@dataclass(frozen=True, slots=True)
class IngestPlan:
    """What an ingest would do. Sizes are in bytes; `space` and `seconds` are estimates."""

    files: tuple[PlannedFile, ...]
    passed_over: tuple[str, ...]
    problems: tuple[Problem, ...]
    space: int
    free_space: int
    seconds: float
    workers: int
    passed_over_because: dict[str, str] = field(default_factory=dict)
