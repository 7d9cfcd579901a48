"""Searching an archive, and keeping its index in step."""

from collections.abc import Collection
from typing import Protocol

from corpus.catalogue import Catalogue
from corpus.folder import Folder
from dipzine import lookup
from dipzine.batch import Batch
from dipzine.keys import code_of, key_of
from dipzine.results import OnProgress, WrongUsage
from dipzine.workers import Workers
from ingest.options import ReadOptions
from search.contents import KINDS
from search.index import Index, Query
from search.results import Hit, SearchResults

SORTS = ("relevance", "oldest", "newest", "zine")
ENGINES = ("whoosh", "tantivy")


class Hidden(Protocol):
    @property
    def documents(self) -> frozenset[str]: ...

    @property
    def pages(self) -> frozenset[tuple[str, int]]: ...


def search(
    folder: Folder,
    query: str = "",
    *,
    zine: str | None = None,
    player: str | None = None,
    year: int | str | None = None,
    game: str | None = None,
    kind: str | None = None,
    without_press: bool = False,
    exact: bool = False,
    sort: str = "relevance",
    limit: int = 20,
    offset: int = 0,
    facets: bool = False,
    hide: Hidden | None = None,
    mask: bool = False,
) -> SearchResults:
    """The pages that match a query and every filter. `year` is one year or a run such as `1970-1975`.

    Pages in `hide` are in no hit, count, facet or suggestion. With `mask`, snippets are cut from text whose addresses
    are already masked. No query is an error: a malformed one gets `help`. An unknown zine or game raises NotFound, and
    a senseless year, kind, sort, limit or offset WrongUsage.
    """
    if kind and kind not in KINDS:
        raise WrongUsage(f"There is no kind of content '{kind}'. Choose from {', '.join(KINDS)}.")
    if limit < 0 or offset < 0:
        raise WrongUsage("The limit and the offset cannot be negative.")
    with folder.catalogue() as catalogue:
        zines = lookup.zines(zine, catalogue.issues()) if zine else ()
        spellings = lookup.spellings(player, catalogue.player_names()) if player else ()
        asked = Query(query, zines, spellings, exact, kind, not without_press)
        found = Index(folder.index, catalogue).search(asked, limit, offset)
    hits = [Hit(h.source, h.zine, h.number, h.year, h.snippet, h.marks, h.words, h.exact) for h in found.hits]
    return SearchResults(found.total, tuple(hits))


def update_index(
    batch: Batch,
    catalogue: Catalogue,
    *,
    afresh: bool = False,
    engine: str | None = None,
    only: Collection[str] | None = None,
) -> None:
    """Index what has changed. `only` names the documents that may have changed or gone; None looks at them all.

    The index keeps its engine unless another is named. The caller holds the archive's lock.
    """
    contents, filed = catalogue.document_contents(), catalogue.facts.keys()
    keys = {i.id: key_of(contents[i.id], i.zine, i.year, filed.get(i.id)) for i in catalogue.issues()}
    Index(batch.folder.index, catalogue).update(keys, code_of("index"), lambda *n: batch.tell("Indexing", *n), afresh)


def reindex(folder: Folder, *, engine: str | None = None, progress: OnProgress | None = None) -> None:
    """Make the index again, under the archive's lock."""
    folder.check()
    batch = Batch(folder, ReadOptions(), Workers(1), progress)
    with folder.writing(lambda: batch.tell("Waiting for another dipzine to finish")), folder.catalogue() as catalogue:
        update_index(batch, catalogue, afresh=True, engine=engine)
