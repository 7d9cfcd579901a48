"""The stage that reads the pages which the archive has not read yet, storing each as soon as it is done."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import partial

from corpus.catalogue import Catalogue
from corpus.decisions import Document, Part
from corpus.folder import Folder
from corpus.page_store import StoredPage
from dipzine.pages.stored import page_range
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.cluster import Cluster
from dipzine.pipeline.page_jobs import PageJob, read_job, reader_code, survey_part
from dipzine.pipeline.staleness import stale_documents
from dipzine.pipeline.workers import Crash
from dipzine.progress import Problem, Stage
from ingest.errors import UnreadableFile
from ingest.options import READER_VERSION, Limits, ReadOptions
from ingest.pages import Origin, Page

_TYPESET_PAGES_A_JOB = 20
NO_TESSERACT = "it is a scan, and Tesseract or its language is missing"
_PAGES_WORTH_A_POOL = 100
_TRIES = 3


def read_pages(
    batch: Batch,
    catalogue: Catalogue,
    documents: Mapping[str, Document],
    retry: set[str],
    reread: set[str],
    cluster: Cluster | None,
) -> None:
    """Read and store the pages that are due.

    Failed pages are tried again in the documents of `retry`. An older reader's OCR is redone in those of `reread`.
    """
    failed = {document for document, _, _ in catalogue.failed_pages()}
    catalogue.mark_stale((retry & failed) | reread)
    # Two documents may share an original, whose pages are then read once.
    jobs = {
        (job.part.sha256, job.numbers): job
        for document in stale_documents(catalogue, documents)
        for job in _jobs(batch, document, document.id in retry, document.id in reread)
    }
    ready = []
    for job in jobs.values():
        if job.scanned and not batch.can_ocr(job.options):
            _keep(batch, job, Crash(NO_TESSERACT))
        else:
            ready.append(job)
    done, total = 0, sum(len(job.numbers) for job in ready)
    if ready:
        batch.tell(Stage.READING_PAGES, 0, total)
    for job, result in _results(batch, ready, cluster):
        _keep(batch, job, result)
        done += len(job.numbers)
        batch.tell(Stage.READING_PAGES, done, total)


def _results(
    batch: Batch, jobs: Sequence[PageJob], cluster: Cluster | None
) -> Iterator[tuple[PageJob, list[Page] | Crash]]:
    """Each job with its result. Scans go to the cluster if there is one, and all else to the local workers."""
    remote = [job for job in jobs if cluster and job.scanned and not job.other_ocr]
    local = [job for job in jobs if not (cluster and job.scanned) or job.other_ocr]
    many_pages = sum(len(job.numbers) for job in jobs) > _PAGES_WORTH_A_POOL
    yield from batch.workers.run(read_job, local, heavy=many_pages or any(job.scanned for job in local))
    if cluster:
        yield from cluster.read(remote, partial(batch.tell, Stage.WAITING_FOR_WORKER))


def worth_retrying(folder: Folder, catalogue: Catalogue) -> set[str]:
    """The documents with a page whose failure may have been the machine's. Any ingest tries these, a few times."""
    documents = set()
    for document, original, number in catalogue.failed_pages():
        stored = folder.page_store.page(original, number)
        if stored and stored.page.transient and stored.failures < _TRIES:
            documents.add(document)
    return documents


def _jobs(batch: Batch, document: Document, retry: bool, reread: bool) -> Iterator[PageJob]:
    options = _options_for(document, batch.options)
    store = batch.folder.page_store
    for part in document.parts:
        path = batch.folder.originals.path(part.sha256)
        if not (contents := store.contents(part.sha256)):
            try:
                store.keep_contents(part.sha256, contents := survey_part(path, options, part.name))
            except UnreadableFile as error:
                batch.report.problems.append(Problem(part.name, error.cause))
                continue
        due = defaultdict(list)
        for number in page_range(document, contents):
            if _is_due(store.page(part.sha256, number), part, options.lang, retry, reread):
                due[number in contents.scanned].append(number)
        other_ocr = batch.folder.originals.path(part.other_ocr) if part.other_ocr else None
        yield from (PageJob(path, part, (number,), options, True, other_ocr) for number in due[True])
        for at in range(0, len(due[False]), _TYPESET_PAGES_A_JOB):
            yield PageJob(path, part, tuple(due[False][at : at + _TYPESET_PAGES_A_JOB]), options, scanned=False)


def _is_due(kept: StoredPage | None, part: Part, lang: str, retry: bool, reread: bool) -> bool:
    """Whether a page must be read. New code alone never sends a scan to OCR again."""
    if kept is None:
        return True
    if kept.page.failure:
        return retry
    if kept.page.origin is Origin.OCR:
        has_new_reading = part.other_ocr not in (None, kept.other_ocr)
        return kept.lang != lang or has_new_reading or (reread and kept.reader != READER_VERSION)
    return kept.reader != reader_code()


def _options_for(document: Document, given: ReadOptions) -> ReadOptions:
    """The language and raised limits that a document was taken in with, and any limits that are given now."""
    defaults = asdict(Limits())
    changed = {name: value for name, value in asdict(given.limits).items() if value != defaults[name]}
    limits = {name: value for name, value in document.limits.items() if name in defaults} | changed
    return ReadOptions(document.lang or ReadOptions().lang, given.password, Limits(**limits))  # type: ignore[arg-type]


def _keep(batch: Batch, job: PageJob, result: list[Page] | Crash) -> None:
    if isinstance(result, Crash):
        origin = Origin.OCR if job.scanned else Origin.TEXT
        result = [Page(number, origin, failure=result.cause, transient=result.transient) for number in job.numbers]
    for page in result:
        if page.failure:
            _keep_failure(batch, job, page)
        else:
            batch.report.pages_read += 1
            batch.report.pages_scanned += page.origin is Origin.OCR
            _store(batch, job, page, failures=0)
        if page.lost:
            batch.report.lost.append(Problem(job.part.name, f"page {page.number}: {page.lost}"))


def _keep_failure(batch: Batch, job: PageJob, page: Page) -> None:
    """Report a page that failed, and store that, unless the page was read well before."""
    earlier = batch.folder.page_store.page(job.part.sha256, page.number)
    read_before = earlier is not None and not earlier.page.failure
    if read_before and not job.scanned:
        return  # A locked PDF, read once with its password.
    batch.report.problems.append(Problem(job.part.name, f"page {page.number}: {page.failure}"))
    if not read_before:
        _store(batch, job, page, failures=1 + (earlier.failures if earlier else 0))


def _store(batch: Batch, job: PageJob, page: Page, failures: int) -> None:
    reader = READER_VERSION if page.origin is Origin.OCR else reader_code()
    stored = StoredPage(reader, job.options.lang, page, failures, job.part.other_ocr)
    batch.folder.page_store.keep_page(job.part.sha256, stored)
