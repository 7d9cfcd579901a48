"""Long jobs that the archivist starts at the desk, such as a backup. One runs at a time, in a thread of the server."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from corpus.errors import ArchiveError
from dipzine.errors import NotFound, WrongUsage
from dipzine.progress import OnProgress, Progress
from ingest.errors import MissingProgram

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a job ended, in sentences. `faults` name what it found wrong, or could not do."""

    summary: str
    faults: Sequence[str] = ()
    is_good: bool = True


@dataclass(slots=True)
class Job:
    """It is running until it has an `outcome`."""

    title: str
    progress: Progress | None = None
    outcome: Outcome | None = None

    def tell(self, progress: Progress) -> None:
        self.progress = progress


class Jobs:
    def __init__(self) -> None:
        self.latest: Job | None = None
        self._lock = threading.Lock()

    def start(self, title: str, work: Callable[[OnProgress], Outcome]) -> None:
        """Begin a job. Raises WrongUsage while another is running."""
        with self._lock:
            if self.latest and not self.latest.outcome:
                raise WrongUsage(f"{self.latest.title} has not finished. Please wait for it, and then try again.")
            self.latest = Job(title)
            threading.Thread(target=_run, args=(self.latest, work), daemon=True).start()


def _run(job: Job, work: Callable[[OnProgress], Outcome]) -> None:
    try:
        job.outcome = work(job.tell)
    except (ArchiveError, MissingProgram, NotFound, WrongUsage) as error:
        job.outcome = Outcome(str(error), is_good=False)
    except OSError as error:
        cause = ": ".join(filter(None, (error.filename and str(error.filename), error.strerror or str(error))))
        job.outcome = Outcome(f"{cause}.", is_good=False)
    except Exception:
        _log.exception("%s failed", job.title)
        job.outcome = Outcome("dipzine itself failed. The window where it was started says how.", is_good=False)
