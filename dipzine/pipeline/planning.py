"""The dry run: what an ingest would add, and what that would cost."""

import shutil

from corpus.decisions import document_id
from corpus.folder import Folder
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.examining import Examined, examine
from dipzine.pipeline.request import Request, Stated
from dipzine.pipeline.results import IngestPlan, PlannedFile
from dipzine.pipeline.workers import Workers
from dipzine.progress import OnProgress
from dipzine.wording import readable
from extract.mastheads.dates import stated_date
from extract.mastheads.file_names import guess_from_names
from extract.mastheads.numbers import stated_number

# For the dry run's estimates: processor seconds a page, and what a page adds beside its original.
_SECONDS_SCANNED, _SECONDS_OTHER, _BYTES_A_PAGE = 3.0, 0.3, 75_000


def plan(folder: Folder, request: Request, workers: int | None, progress: OnProgress | None) -> IngestPlan:
    """What an ingest of the request would do. Nothing is written, and no page is read."""
    known = set(folder.decisions.accessions()) if folder.exists() else set()
    inputs, planned = request.inputs, []
    with Workers(workers) as pool:
        batch = Batch(folder, request.options, pool, progress)
        for examined in examine(batch, inputs, set(known)):
            id = document_id(examined.parts)
            planned.append((examined.container or examined.input, _planned_file(examined, request.stated, id in known)))
            known.add(id)
    places = {input: at for at, input in enumerate(inputs.found)}
    new = [file for _, file in planned if not file.known]
    seconds = sum(file.scanned * _SECONDS_SCANNED + file.pages * _SECONDS_OTHER for file in new)
    root = folder.root.absolute()
    nearest_folder = next(path for path in (root, *root.parents) if path.exists())
    return IngestPlan(
        files=tuple(file for _, file in sorted(planned, key=lambda pair: places[pair[0]])),
        passed_over=tuple(batch.report.passed_over),
        problems=(*inputs.problems, *batch.report.problems),
        space=sum(file.size + file.pages * _BYTES_A_PAGE for file in new),
        free_space=shutil.disk_usage(nearest_folder).free,
        seconds=seconds / pool.count,
        workers=pool.count,
        passed_over_because=batch.report.passed_over_because,
    )


def _planned_file(examined: Examined, stated: Stated, known: bool) -> PlannedFile:
    guess = guess_from_names(examined.input.place)
    title = f"{guess.title} ({guess.series})" if guess.title and guess.series else guess.title
    return PlannedFile(
        path=readable(examined.input.path),
        zine=stated.zine or title,
        number=stated_number(stated.number) if stated.number else guess.number,
        year=stated_date(stated.date)[0] if stated.date else guess.year,
        size=sum(file.stat().st_size for file in examined.input.files),
        pages=examined.pages,
        scanned=examined.scanned,
        known=known,
    )
