"""Reads the pages that the archive has not read yet, keeping each as soon as it is done."""

import errno
import os
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from itertools import chain, islice
from pathlib import Path

from corpus.decisions import Document, Part
from corpus.folder import Folder
from corpus.page_store import Contents, Reading
from dipzine.keys import code_of
from dipzine.pages.anchors import corrected
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.results import Problem
from dipzine.pipeline.workers import DIED, Crash
from ingest.errors import UnreadableFile
from ingest.options import READER_VERSION, Limits, ReadOptions
from ingest.pages import Origin, Page

_TYPESET_PAGES_A_JOB = 20
NO_TESSERACT = "it is a scan, and Tesseract or its language is missing"
# Failures that may be the machine's, and not the page's. Any ingest tries such a page again, a few times.
_PASSING, _TRIES = ("Tesseract failed", DIED, os.strerror(errno.ENOSPC), "MemoryError"), 3
# For opening a file again: it was taken in, so no limit should stop that.
ROOMY = Limits(max_megabytes=1e6, max_pages=1_000_000, max_megapixels=1e4)


@dataclass(frozen=True, slots=True)
class PageJob:
    path: Path
    part: Part
    numbers: tuple[int, ...]
    options: ReadOptions
    scanned: bool


def survey_part(path: Path, options: ReadOptions, name: str | None = None) -> Contents:
    from ingest.reader import survey

    found = survey(path, options, name)
    return Contents(found.pages, found.scanned)


def read_documents(batch: Batch, documents: Iterable[Document], retry: Container[str], reread: Container[str]) -> None:
    """Failed pages are tried again in the documents of `retry`. An older reader's OCR is redone in `reread`."""
    jobs: dict[tuple[str, tuple[int, ...]], PageJob] = {}
    for document in documents:
        for job in _jobs(batch, document, document.id in retry, document.id in reread):
            jobs[job.part.sha256, job.numbers] = job
    ready = []
    for job in jobs.values():
        if job.scanned and not batch.can_ocr(job.options):
            _keep(batch, job, Crash(NO_TESSERACT))
        else:
            ready.append(job)
    done, total = 0, sum(len(job.numbers) for job in ready)
    if ready:
        batch.tell("Reading pages", 0, total)
    local = [job for job in ready if not (batch.cluster and job.scanned)]
    results = batch.workers.run(read_job, local, heavy=total > 100 or any(job.scanned for job in local))
    if batch.cluster:
        scans = [job for job in ready if job.scanned]
        results = chain(results, batch.cluster.read(scans, lambda: batch.tell("Waiting for a worker to join")))
    for job, result in results:
        _keep(batch, job, result)
        batch.tell("Reading pages", done := done + len(job.numbers), total)


def worth_retrying(folder: Folder, original: str, page: int) -> bool:
    kept = folder.readings.page(original, page)
    return bool(kept and kept.failures < _TRIES and any(cause in (kept.page.failure or "") for cause in _PASSING))


def kept_pages(folder: Folder, document: Document) -> Iterator[tuple[Part, int, Page | None]]:
    """Each page's original, its number there, and its corrected reading under its number in the document."""
    for number, (part, original_page) in enumerate(_places(folder, document), 1):
        yield part, original_page, _corrected(_kept(folder, part, original_page, number), document)


def kept_page(folder: Folder, document: Document, number: int) -> Page | None:
    """One page as it was read, without corrections."""
    place = next(islice(_places(folder, document), number - 1, None), None)
    return _kept(folder, *place, number) if place else None


def corrected_page(folder: Folder, document: Document, number: int) -> Page | None:
    return _corrected(kept_page(folder, document, number), document)


def _places(folder: Folder, document: Document) -> Iterator[tuple[Part, int]]:
    for part in document.parts:
        contents = folder.readings.contents(part.sha256)
        yield from ((part, original_page) for original_page in _span(document, contents))


def _span(document: Document, contents: Contents | None) -> range:
    first, last = document.pages or (1, contents.pages if contents else 1)
    return range(first, last + 1)


def _kept(folder: Folder, part: Part, original_page: int, number: int) -> Page | None:
    reading = folder.readings.page(part.sha256, original_page)
    return replace(reading.page, number=number) if reading else None


def _corrected(page: Page | None, document: Document) -> Page | None:
    return corrected(page, (each for each in document.corrections if each.page == page.number))[0] if page else None


def _jobs(batch: Batch, document: Document, retry: bool, reread: bool) -> Iterator[PageJob]:
    options = _options_for(document, batch.options)
    readings = batch.folder.readings
    for part in document.parts:
        path = batch.folder.originals.path(part.sha256)
        if not (contents := readings.contents(part.sha256)):
            try:
                readings.keep_contents(part.sha256, contents := survey_part(path, options, part.name))
            except UnreadableFile as error:
                batch.report.problems.append(Problem(part.name, error.cause))
                continue
        due = defaultdict(list)
        for number in _span(document, contents):
            if _is_due(readings.page(part.sha256, number), options.lang, retry, reread):
                due[number in contents.scanned].append(number)
        yield from (PageJob(path, part, (number,), options, scanned=True) for number in due[True])
        for at in range(0, len(due[False]), _TYPESET_PAGES_A_JOB):
            yield PageJob(path, part, tuple(due[False][at : at + _TYPESET_PAGES_A_JOB]), options, scanned=False)


def _is_due(kept: Reading | None, lang: str, retry: bool, reread: bool) -> bool:
    if kept is None:
        return True
    if kept.page.failure:
        return retry
    if kept.page.origin is Origin.OCR:
        return kept.lang != lang or (reread and kept.reader != READER_VERSION)
    return kept.reader != code_of("text")


def _options_for(document: Document, given: ReadOptions) -> ReadOptions:
    """An ingest that is taken up again keeps its language and raised limits, unless told otherwise."""
    defaults = asdict(Limits())
    changed = {name: value for name, value in asdict(given.limits).items() if value != defaults[name]}
    limits = {name: value for name, value in document.limits.items() if name in defaults} | changed
    return ReadOptions(document.lang or ReadOptions().lang, given.password, Limits(**limits))  # type: ignore[arg-type]


def read_job(job: PageJob) -> list[Page]:
    from ingest.reader import read_pages

    return read_pages(job.path, job.numbers, job.options, job.part.name)


def _keep(batch: Batch, job: PageJob, result: list[Page] | Crash) -> None:
    readings = batch.folder.readings
    origin = Origin.OCR if job.scanned else Origin.TEXT
    for page in [Page(n, origin, failure=result.cause) for n in job.numbers] if isinstance(result, Crash) else result:
        failures = 0
        if page.failure:
            earlier = readings.page(job.part.sha256, page.number)
            if earlier and not earlier.page.failure and not job.scanned:
                continue  # A locked PDF, read once with its password.
            batch.report.problems.append(Problem(job.part.name, f"page {page.number}: {page.failure}"))
            if earlier and not earlier.page.failure:
                continue  # A failure never replaces a good reading.
            failures = 1 + (earlier.failures if earlier else 0)
        else:
            batch.report.pages_read += 1
            batch.report.pages_scanned += page.origin is Origin.OCR
        reader = READER_VERSION if page.origin is Origin.OCR else code_of("text")
        readings.keep_page(job.part.sha256, Reading(reader, job.options.lang, page, failures))
