"""The stage that keeps the search index in step with the catalogue."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from corpus.catalogue import Catalogue
from corpus.errors import how_to_install
from corpus.folder import Folder
from dipzine.errors import require_choice
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.code_hashes import code_of
from dipzine.pipeline.workers import Workers
from dipzine.progress import OnProgress, Stage
from ingest.errors import MissingProgram
from ingest.options import ReadOptions
from search import store
from search.engine import ENGINES
from search.index import Indexer
from search.opening import MissingEngine, require

WHOOSH_PAGES = 10_000


def update_index(
    batch: Batch,
    catalogue: Catalogue,
    *,
    afresh: bool = False,
    engine: str | None = None,
    only: Collection[str] | None = None,
) -> None:
    """Index what has changed. `only` names the documents that may have changed or gone; None looks at them all.

    Those whose games have changed are found without being named. The index keeps its engine unless another is given.
    The caller holds the archive's lock.
    """
    require_choice("engine", engine, ENGINES)
    indexer = Indexer(batch.folder.index, catalogue, code_of(__name__), partial(batch.tell, Stage.INDEXING))
    try:
        require(engine or store.engine_in_use(batch.folder.index))
    except MissingEngine as error:
        raise MissingProgram(str(error)) from None
    if afresh:
        indexer.rebuild(engine)
    else:
        indexer.update(engine, only)


def reindex(folder: Folder, *, engine: str | None = None, progress: OnProgress | None = None) -> None:
    """Make the index again, under the archive's lock."""
    folder.check()
    batch = Batch(folder, ReadOptions(), Workers(1), progress)
    with folder.writing(lambda: batch.tell(Stage.WAITING_FOR_LOCK)), folder.catalogue() as catalogue:
        update_index(batch, catalogue, afresh=True, engine=engine)
        with folder.public.writing():
            if folder.public.has_catalogue():
                with folder.public.catalogue() as public:
                    in_use = store.engine_in_use(folder.index)
                    update_index(replace(batch, folder=folder.public), public, afresh=True, engine=in_use)


def check_index(folder: Folder) -> list[str]:
    """A sentence for each fault of the index, with its cure. Nothing is unpickled. The caller holds the lock."""
    return store.check(folder.index)


def engine_advice(folder: Folder) -> str | None:
    """What to tell the archivist after an ingest, if the archive has outgrown Whoosh."""
    with folder.catalogue() as catalogue:
        if store.engine_in_use(folder.index) != "whoosh" or not catalogue.has_more_pages_than(WHOOSH_PAGES):
            return None
    return (
        f"The archive has over {WHOOSH_PAGES:,} pages, and searches would be much quicker with Tantivy. "
        f"{how_to_install('tantivy')} Then run `dipzine reindex --engine tantivy`."
    )
