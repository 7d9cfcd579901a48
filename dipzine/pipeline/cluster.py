"""Has scanned pages read on a Dask cluster. Each page travels alone, so the machines need share no disk."""

import io
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from corpus.errors import ArchiveError, how_to_install
from dipzine.errors import WrongUsage
from dipzine.pipeline.page_jobs import PageJob, read_job, reader_code
from dipzine.pipeline.workers import DIED, Crash, attempt
from ingest.errors import MissingProgram, UnreadableFile
from ingest.formats import Format, identify
from ingest.pages import Page

_PAGES_A_THREAD = 2
_CONNECT_SECONDS, _POLL_SECONDS = 15, 2


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise MissingProgram(f"--scheduler needs Dask. {how_to_install('cluster')}") from None
        if not address.strip():  # Dask would start a cluster of its own.
            raise WrongUsage("Give the scheduler's address, such as tcp://HOST:8786.")
        self._address = address
        try:
            self._client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except ValueError as error:
            raise WrongUsage(f"'{address}' is not a scheduler's address, such as tcp://HOST:8786.") from error
        except OSError as error:
            raise ArchiveError(f"No Dask scheduler answers at {address}. Is `dask scheduler` running?") from error

    def close(self) -> None:
        self._client.close(timeout=_CONNECT_SECONDS)

    def read(self, jobs: Sequence[PageJob], idle: Callable[[], None]) -> Iterator[tuple[PageJob, list[Page] | Crash]]:
        """Each job with its result, as they finish. `idle` is called when the last worker has gone."""
        waiting, flying, had_workers = list(reversed(jobs)), dict[Any, PageJob](), True
        while waiting or flying:
            threads = self._threads()
            if had_workers and not threads:
                idle()
            had_workers = bool(threads)
            while waiting and len(flying) < _PAGES_A_THREAD * max(1, threads):
                job = waiting.pop()
                if isinstance(parcel := attempt(one_page, job), Crash):
                    yield job, parcel
                else:
                    sent = replace(job, path=Path(), numbers=(1,), options=replace(job.options, password=None))
                    flying[self._client.submit(_read_parcel, sent, parcel, reader_code(), pure=False)] = job
            for future in _finished(list(flying)):
                job, result = flying.pop(future), self._result(future)
                yield job, result if isinstance(result, Crash) else [replace(result[0], number=job.numbers[0])]

    def _threads(self) -> int:
        try:
            if self._client.status == "running":
                return sum(self._client.nthreads().values())
        except OSError:
            pass
        raise self._stopped("was lost")

    def _result(self, future: Any) -> list[Page] | Crash:
        from distributed import KilledWorker

        try:
            result: list[Page] | Crash = future.result()
        except KilledWorker:
            return DIED
        except MissingProgram as error:
            raise MissingProgram(f"On a worker of the cluster: {error}") from error
        except Exception as error:  # A page's own faults come back as results, so this one is the cluster's.
            raise self._stopped(f"failed ({type(error).__name__}: {error})") from error
        return result

    def _stopped(self, how: str) -> ArchiveError:
        return ArchiveError(
            f"The cluster at {self._address} {how}. Every finished page is kept: ingest again to go on."
        )


def _finished(futures: list[Any]) -> list[Any]:
    """Wait for some of the futures, but only so long that the caller still sees workers come and go."""
    deadline = time.monotonic() + _POLL_SECONDS
    while not (done := [future for future in futures if future.done()]) and futures and time.monotonic() < deadline:
        time.sleep(0.02)
    return done


def one_page(job: PageJob) -> bytes | Crash:
    """A file of the job's page alone, which looks just as that page does in the original."""
    from ingest.files.images import count_pages
    from ingest.files.rendering import render_page

    try:
        if (format_ := identify(job.path, job.part.name)) is Format.PDF:
            if cut := _cut_from_pdf(job):
                return cut
        elif format_ is Format.IMAGE and count_pages(job.path, job.options.limits) == 1:
            return job.path.read_bytes()
        render_page(job.path, job.numbers[0], job.options).save(picture := io.BytesIO(), "PNG", compress_level=1)
    except UnreadableFile as error:
        return Crash(error.cause, error.transient)
    return picture.getvalue()


def _cut_from_pdf(job: PageJob) -> bytes | None:
    """The page as a PDF of its own, which is far cheaper than drawing it.

    None if the file needs mending, or has layers or forms.
    """
    import pikepdf

    try:
        with pikepdf.open(job.path, password=job.options.password or "", attempt_recovery=False) as whole:
            if "/OCProperties" in whole.Root or "/AcroForm" in whole.Root:
                return None
            with pikepdf.new() as alone:
                alone.pages.append(whole.pages[job.numbers[0] - 1])
                alone.remove_unreferenced_resources()
                alone.save(stream := io.BytesIO())
    except (pikepdf.PdfError, pikepdf.PasswordError, IndexError):
        return None
    return stream.getvalue()


def _read_parcel(job: PageJob, parcel: bytes, code: str) -> list[Page] | Crash:
    from ingest.ocr.tesseract import require

    if code != reader_code():
        raise MissingProgram("it has another release of dipzine. Install the same release on every machine.")
    require(job.options.lang)
    with TemporaryDirectory(prefix="dipzine-") as folder:
        (path := Path(folder, "page")).write_bytes(parcel)
        return attempt(read_job, replace(job, path=path))
