"""The stage that finds what each document states about games."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache, partial
from itertools import chain, groupby
from operator import attrgetter

from corpus.catalogue import Catalogue
from corpus.decisions import Document
from corpus.folder import Folder
from corpus.settings import Settings
from dipzine.keys import key_of
from dipzine.pages.stored import PAGES_GONE, all_pages
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.code_hashes import code_of
from dipzine.pipeline.curated_records import added_games, mentions_added
from dipzine.pipeline.house_rules import zine_settings
from dipzine.pipeline.own_boards import board_texts, boards_in
from dipzine.pipeline.workers import Crash
from dipzine.progress import Stage
from extract.page_order.orders import reading_order
from extract.source import FileRef
from extract.statements import GameStatements


@dataclass(frozen=True, slots=True)
class _Job:
    document: Document
    abbreviations: Mapping[str, str]
    key: str
    boards: tuple[str, ...]
    board_of_game: Mapping[str, str]


def extract_statements(
    batch: Batch, catalogue: Catalogue, documents: Mapping[str, Document], settings: Settings
) -> None:
    """Read the game reports of each document whose text, zine's abbreviations or boards have changed."""
    kept, contents = catalogue.statement_keys("games"), catalogue.document_contents()
    settings_of = cache(partial(zine_settings, settings))
    boards = board_texts(settings, batch.folder.settings)
    board_of_game = {game: section.board for game, section in settings.games.items() if section.board}
    jobs = []
    for issue in catalogue.issues():
        abbreviations = settings_of(issue.zine).abbreviations
        added = added_games(documents[issue.id])
        key = key_of(contents[issue.id], issue.file, added, abbreviations, boards, board_of_game, code_of(__name__))
        if key != kept.get(issue.id):
            jobs.append(_Job(documents[issue.id], abbreviations, key, boards, board_of_game))
    results = batch.workers.run(partial(_extract, batch.folder), jobs)
    for job, result in batch.counted(Stage.FINDING_GAMES, results, len(jobs)):
        document = job.document
        if isinstance(result, Crash):
            batch.fail(document.name, f"its games were not read: {result.cause}")
            catalogue.remove_statements(document.id, "games")
            catalogue.mark_stale([document.id])
        else:
            catalogue.put_statements(document.id, "games", job.key, result)


def _extract(folder: Folder, job: _Job) -> GameStatements | Crash:
    from extract.games import read_games

    pages = all_pages(folder, job.document)
    if pages is None:
        return Crash(PAGES_GONE)
    file, withheld = FileRef(job.document.name, job.document.id), job.document.withheld
    order = reading_order(pages, job.document.order)
    # No report runs on across a withheld page, nor into one that may not be the next: another game may have begun.
    runs = [list(run) for hidden, run in groupby(order.leaves, lambda leaf: leaf.page.number in withheld) if not hidden]
    read = partial(read_games, boards=boards_in(job.boards), board_of_game=job.board_of_game)
    if order.is_as_scanned:
        found = [read([leaf.page for leaf in run], file, job.abbreviations) for run in runs]
    else:
        runs = runs if order.sure else [[leaf] for run in runs for leaf in run]
        found = [read(pages, file, job.abbreviations, leaves=run) for run in runs]
    found.append(GameStatements(mentions=tuple(mentions_added(pages, job.document))))
    kinds = (field.name for field in fields(GameStatements))
    return GameStatements(**{kind: tuple(chain.from_iterable(map(attrgetter(kind), found))) for kind in kinds})
