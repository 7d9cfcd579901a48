"""What the steps of one ingest share."""

from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from corpus.folder import Folder
from dipzine.pipeline.results import IngestReport, OnProgress, Progress
from dipzine.pipeline.workers import Workers
from ingest.errors import MissingProgram
from ingest.options import ReadOptions

if TYPE_CHECKING:
    from dipzine.pipeline.cluster import Cluster

T = TypeVar("T")


@dataclass(slots=True)
class Batch:
    folder: Folder
    options: ReadOptions
    workers: Workers
    on_progress: OnProgress | None = None
    cluster: "Cluster | None" = None
    report: IngestReport = field(default_factory=IngestReport)
    _languages: dict[str, bool] = field(default_factory=dict)

    def tell(self, stage: str, done: int = 0, total: int = 0) -> None:
        if self.on_progress:
            self.on_progress(Progress(stage, done, total))

    def counted(self, stage: str, items: Iterable[T], total: int = 0) -> Iterator[T]:
        total = len(items) if isinstance(items, Sized) else total
        if total:
            self.tell(stage, 0, total)
        for done, item in enumerate(items, 1):
            yield item
            self.tell(stage, done, total)

    def can_ocr(self, options: ReadOptions) -> bool:
        """If not, the report gets the command that installs what is missing."""
        if self.cluster:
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
