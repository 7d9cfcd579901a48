"""Takes files in: each is surveyed, copied among the originals and entered in the log, before any page is read."""

import shutil
from collections.abc import Container, Iterable, Iterator
from dataclasses import asdict, astuple, dataclass
from functools import partial

from corpus.catalogue import Catalogue
from corpus.decisions import Accession, DecisionLog, Document, Part, document_id, with_accession
from corpus.errors import ArchiveError
from corpus.originals import sha256_of
from corpus.page_store import Contents
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.inputs import Input, Inputs, readable
from dipzine.pipeline.page_text import NO_TESSERACT, survey_part
from dipzine.pipeline.results import IngestPlan, PlannedFile, Problem, WrongUsage
from dipzine.pipeline.workers import Crash
from extract.masthead_forms import stated_date, stated_number
from extract.masthead_names import guess_from_names
from ingest.errors import UnreadableFile
from ingest.options import Limits, ReadOptions

# For the dry run's estimates: processor seconds a page, and what a page adds beside its original.
_SECONDS_SCANNED, _SECONDS_OTHER, _BYTES_A_PAGE = 3.0, 0.3, 75_000


@dataclass(frozen=True, slots=True)
class Stated:
    """What the archivist says of the files, which overrides all guesses."""

    zine: str | None = None
    number: str | None = None
    date: str | None = None
    lang: str | None = None
    donor: str | None = None
    terms: str | None = None
    box: str | None = None

    def checked(self, inputs: Inputs) -> "Stated":
        try:
            if self.date:
                stated_date(self.date)
        except ValueError as error:
            raise WrongUsage(str(error)) from error
        if self.terms not in (None, "gift", "loan"):
            raise WrongUsage(f"The terms are gift or loan, not '{self.terms}'.")
        if self.number and len(inputs.found) > 1:
            raise WrongUsage(
                f"--number is for one issue, and there are {len(inputs.found)} here. "
                "Name one file, or add --pages if these images are the pages of one issue."
            )
        return Stated(*(" ".join(readable(value or "").split()) or None for value in astuple(self)))


@dataclass(frozen=True, slots=True)
class Examined:
    """`contents` has one entry a part, and is empty for a document that the archive already holds."""

    input: Input
    parts: tuple[Part, ...]
    contents: tuple[Contents, ...] = ()

    @property
    def pages(self) -> int:
        return sum(contents.pages for contents in self.contents)

    @property
    def scanned(self) -> int:
        return sum(len(contents.scanned) for contents in self.contents)


def admit(
    batch: Batch, catalogue: Catalogue, inputs: Inputs, stated: Stated, *, only_finished: bool
) -> tuple[dict[str, Document], set[str]]:
    """Takes the files in. Returns the documents that are in use, and the ids of those that were named."""
    log, held = batch.folder.decisions, catalogue.document_keys().keys()
    require_entries(log, held)
    accessions, finished = log.accessions(), held | log.rearranged()
    named = _take_in(batch, inputs, stated, accessions, finished)
    documents, pieces = log.documents(), log.pieces()
    batch.report.removed = sorted(accessions[id].name for id in named - documents.keys() - pieces.ranges.keys())
    named |= {piece for id in named for piece, _ in pieces.pages_of(id)}
    if only_finished:
        documents = {id: document for id, document in documents.items() if id in finished}
    return documents, named & documents.keys()


def require_entries(log: DecisionLog, held: Iterable[str]) -> None:
    entered = {entry.document for entry in log.history() if isinstance(entry, Accession)}
    if lost := set(held) - entered - log.rearranged():
        raise ArchiveError(
            f"{log.path} has no entry for {len(lost)} of the archive's files. "
            "Restore it from a backup; or delete catalogue.sqlite and ingest those files again."
        )


def _take_in(
    batch: Batch, inputs: Inputs, stated: Stated, documents: dict[str, Document], finished: Container[str]
) -> set[str]:
    """Adds to `documents`, and returns the ids of all that were named. One that was never `finished` counts as new."""
    named = set()
    limits = {name: value for name, value in asdict(batch.options.limits).items() if value > getattr(Limits(), name)}
    for examined in _examine(batch, inputs, set(documents)):
        id, path = document_id(examined.parts), readable(examined.input.path)
        if id not in documents and examined.scanned == examined.pages and not batch.can_ocr(batch.options):
            batch.report.problems.append(Problem(path, NO_TESSERACT))
            continue
        try:
            for file, part in zip(examined.input.files, examined.parts, strict=True):
                batch.folder.originals.keep(file, part.sha256)
        except OSError as error:
            batch.report.problems.append(Problem(path, f"it could not be copied: {error.strerror or error}"))
            continue
        for part, contents in zip(examined.parts, examined.contents, strict=False):
            batch.folder.readings.keep_contents(part.sha256, contents)
        *folders, name = examined.input.place
        entry = Accession(id, name, examined.parts, tuple(folders), **asdict(stated), limits=limits)
        (batch.report.known if id in finished or id in named else batch.report.added).append(id)
        if (document := with_accession(documents.get(id), entry)) != documents.get(id):
            batch.folder.decisions.append(entry)
            documents[id] = document
        named.add(id)
    return named


def plan(batch: Batch, inputs: Inputs, stated: Stated) -> IngestPlan:
    """Writes nothing."""
    known = set(batch.folder.decisions.accessions()) if batch.folder.exists() else set()
    planned = {}
    for examined in _examine(batch, inputs, set(known)):
        id, guess = document_id(examined.parts), guess_from_names(examined.input.place)
        planned[examined.input] = PlannedFile(
            path=readable(examined.input.path),
            zine=stated.zine or (f"{guess.title} ({guess.series})" if guess.title and guess.series else guess.title),
            number=stated_number(stated.number) if stated.number else guess.number,
            year=stated_date(stated.date)[0] if stated.date else guess.year,
            size=sum(file.stat().st_size for file in examined.input.files),
            pages=examined.pages,
            scanned=examined.scanned,
            known=id in known,
        )
        known.add(id)
    new = [file for file in planned.values() if not file.known]
    seconds = sum(file.scanned * _SECONDS_SCANNED + file.pages * _SECONDS_OTHER for file in new)
    root = batch.folder.root.absolute()
    return IngestPlan(
        files=tuple(planned[input] for input in inputs.found if input in planned),
        passed_over=tuple(inputs.passed_over),
        problems=(*inputs.problems, *batch.report.problems),
        space=sum(file.size + file.pages * _BYTES_A_PAGE for file in new),
        free_space=shutil.disk_usage(next(path for path in (root, *root.parents) if path.exists())).free,
        seconds=seconds / batch.workers.count,
        workers=batch.workers.count,
    )


def _examine(batch: Batch, inputs: Inputs, known: Container[str]) -> Iterator[Examined]:
    """Those that cannot be read are left out, and go among the batch's problems."""
    new = []
    for input in batch.counted("Checking files", inputs.found):
        try:
            if input.path.is_file() and input.path.stat().st_size > batch.options.limits.max_megabytes * 1e6:
                survey_part(input.path, batch.options)  # Refused at once, without hashing it all.
            parts = tuple(Part(sha256_of(file), name) for file, name in zip(input.files, input.names, strict=True))
        except (OSError, UnreadableFile) as error:
            batch.report.problems.append(Problem(readable(input.path), getattr(error, "strerror", None) or str(error)))
            continue
        if document_id(parts) in known:
            yield Examined(input, parts)
        else:
            new.append(Examined(input, parts))
    surveys = batch.workers.run(partial(_survey, batch.options), new)
    for examined, result in batch.counted("Storing files", surveys, len(new)):
        if isinstance(result, Crash):
            batch.report.problems.append(Problem(readable(examined.input.path), result.cause))
        else:
            yield result


def _survey(options: ReadOptions, examined: Examined) -> Examined | Crash:
    found: list[Contents] = []
    refusals = []
    for file, part in zip(examined.input.files, examined.parts, strict=True):
        try:
            found.append(survey_part(file, options, part.name))
        except UnreadableFile as error:
            # One bad image among the pages of an issue becomes a failed page.
            found.append(Contents(1, (1,)))
            refusals.append(error.cause)
    if len(refusals) == len(found):
        return Crash(refusals[0])
    return Examined(examined.input, examined.parts, tuple(found))
