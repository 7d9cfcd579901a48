"""What a long job reports: how far it has come, and what it could not do."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

T = TypeVar("T")


class Stage(StrEnum):
    """A step of a long job. Its value is the text to show."""

    WAITING_FOR_LOCK = "Waiting for another dipzine to finish"
    WAITING_FOR_WORKER = "Waiting for a worker to join"
    CHECKING_FILES = "Checking files"
    STORING_FILES = "Storing files"
    READING_PAGES = "Reading pages"
    READING_MASTHEADS = "Reading mastheads"
    FINDING_GAMES = "Finding games"
    JOINING_REPORTS = "Joining reports into games"
    REPLAYING_GAMES = "Replaying games"
    FINDING_RECORDS = "Finding people and lists"
    INDEXING = "Indexing"
    CHECKING_ORIGINALS = "Checking originals"
    CHECKING_PAGES = "Checking pages"
    BACKING_UP = "Backing up"
    RESTORING = "Restoring"
    WRITING_PAGES = "Writing pages"


@dataclass(frozen=True, slots=True)
class Problem:
    """A file, or a game, that could not be dealt with, and why."""

    name: str
    cause: str


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a stage has come. `total` is 0 where there is nothing to count."""

    stage: Stage
    done: int
    total: int


OnProgress = Callable[[Progress], None]


def in_turn(stage: Stage, items: Sequence[T], progress: OnProgress | None) -> Iterator[T]:
    """Yield each item, first reporting how many have gone before it."""
    for done, item in enumerate(items):
        if progress:
            progress(Progress(stage, done, len(items)))
        yield item
