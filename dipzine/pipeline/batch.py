"""What the steps of one ingest share."""

from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from corpus.folder import Folder
from dipzine.pipeline.inputs import Input, place_of
from dipzine.pipeline.results import IngestReport
from dipzine.pipeline.workers import Workers
from dipzine.progress import OnProgress, Problem, Progress, Stage
from dipzine.wording import readable
from ingest.errors import MissingProgram
from ingest.options import ReadOptions

T = TypeVar("T")


@dataclass(slots=True)
class Batch:
    folder: Folder
    options: ReadOptions
    workers: Workers
    on_progress: OnProgress | None = None
    ocr_on_cluster: bool = False
    report: IngestReport = field(default_factory=IngestReport)
    # The problems that left the games or the records short, as against a file or a page that cannot be read.
    failures: list[Problem] = field(default_factory=list)
    # By their places: why files did not go in, and those that did.
    left_out: dict[str, str] = field(default_factory=dict)
    taken: set[str] = field(default_factory=set)
    _languages: dict[str, bool] = field(default_factory=dict)

    def tell(self, stage: Stage, done: int = 0, total: int = 0) -> None:
        """Report progress to the caller."""
        if self.on_progress:
            self.on_progress(Progress(stage, done, total))

    def fail(self, name: str, cause: str) -> None:
        """Report a job of a stage that failed. The next ingest tries it again."""
        self.failures.append(Problem(name, cause))
        self.report.problems.append(Problem(name, cause))

    def refuse(self, input: Input, cause: str) -> None:
        """Report a document that cannot be taken in."""
        self.report.problems.append(Problem(readable(input.path), cause))
        self.left_out["/".join(input.place)] = cause

    def pass_over(self, problem: Problem) -> None:
        """Report a file that is no document."""
        self.report.passed_over.append(problem.name)
        self.report.passed_over_because[problem.name] = problem.cause
        self.left_out["/".join(place_of(Path(problem.name)))] = problem.cause

    def mended(self, input: Input) -> None:
        """Note a file that was read, since an earlier ingest may have left it out."""
        self.taken |= {"/".join(input.place), "/".join(place_of(input.path))}

    def counted(self, stage: Stage, items: Iterable[T], total: int = 0) -> Iterator[T]:
        """Yield each item, and report it as done when the next is asked for."""
        total = len(items) if isinstance(items, Sized) else total
        if total:
            self.tell(stage, 0, total)
        for done, item in enumerate(items, 1):
            yield item
            self.tell(stage, done, total)

    def can_ocr(self, options: ReadOptions) -> bool:
        """Whether scans in this language can be read. If not, the report gets the command that mends that."""
        if self.ocr_on_cluster:
            return True
        if options.lang not in self._languages:
            from ingest.ocr.tesseract import require

            try:
                require(options.lang)
                self._languages[options.lang] = True
            except MissingProgram as error:
                self._languages[options.lang] = False
                self.report.missing_program = str(error)
        return self._languages[options.lang]
