"""The work on one file that a worker does: counting its pages, and reading some of them."""

from dataclasses import dataclass
from pathlib import Path

from corpus.decisions import Part
from corpus.page_store import Contents
from dipzine.pipeline.code_hashes import code_of
from ingest.options import ReadOptions
from ingest.pages import Page


@dataclass(frozen=True, slots=True)
class PageJob:
    path: Path
    part: Part
    numbers: tuple[int, ...]
    options: ReadOptions
    scanned: bool
    other_ocr: Path | None = None


def survey_part(path: Path, options: ReadOptions, name: str | None = None) -> Contents:
    """Count a file's pages, and find those that need OCR."""
    from ingest.reader import survey

    found = survey(path, options, name)
    return Contents(found.pages, found.scanned)


def read_job(job: PageJob) -> list[Page]:
    """Read the job's pages."""
    from ingest.reader import read_pages

    return read_pages(job.path, job.numbers, job.options, job.part.name, job.other_ocr)


def reader_code() -> str:
    """The hash of the file readers' code, which is stored with each page that needed no OCR."""
    return code_of("ingest.reader")
