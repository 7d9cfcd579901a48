"""Searching an archive, and keeping its index in step."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property, lru_cache, partial
from pathlib import Path

from corpus.catalogue import Catalogue
from corpus.folder import Folder
from corpus.overrides import Rulings
from dipzine.keys import code_of, key_of
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.results import NotFound, OnProgress, WrongUsage
from dipzine.pipeline.workers import Workers
from dipzine.queries import lookup
from dipzine.queries.people import People
from dipzine.queries.withheld import Withheld
from ingest.errors import MissingProgram
from ingest.options import ReadOptions
from link.people import Linked
from search import store
from search.conditions import Condition, Either, Label, Phrase, label, phrase
from search.contents import KINDS, name_label, page_label
from search.engine import ENGINES, ORDERS, MissingEngine, require
from search.index import Indexer
from search.results import SearchResults
from search.searcher import Named, Request, find
from search.shelf import Shelf
from search.words import terms

SORTS = ("relevance", *ORDERS)
WHOOSH_PAGES = 10_000
# In a larger archive, joining the spellings of a facet's people would take seconds, so it offers names as printed.
_JOINED_PAGES = 10_000
_LONGEST_NAME = 100
_MOST_SPELLINGS = 30

Known = Callable[[str], Linked | None]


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
    hide: Withheld | None = None,
    mask: bool = False,
    known: Known | None = None,
) -> SearchResults:
    """The pages that match a query and every filter. `year` is one year or a run such as `1970-1975`.

    Pages in `hide` are in no hit, count, facet or suggestion. With `mask`, snippets are cut from text whose addresses
    are already masked. No query is an error: a malformed one gets `help`. An unknown zine or game raises NotFound, and
    a senseless year, kind, sort, limit or offset WrongUsage. A caller that has everyone linked already gives `known`.
    """
    _choose("kind of content", kind, KINDS)
    _choose("sort", sort, SORTS)
    if limit < 0 or offset < 0:
        raise WrongUsage("The limit and the offset cannot be negative.")
    hide = hide or Withheld()
    hidden = (Label("document", hide.documents), label("page", *(page_label(*page) for page in hide.pages)))
    with folder.catalogue() as catalogue:
        people = _Names(folder, catalogue, known)
        filters = [*([label("kind", kind)] if kind else []), *([_years(str(year))] if year not in (None, "") else [])]
        try:
            filters += _places(catalogue, zine and _plain(zine), game and _plain(game))
        except NotFound:
            if hide:  # The nearest titles may be withheld ones.
                raise NotFound("The archive has no such zine or game.") from None
            raise
        player = _plain(player or "")
        named = people.who(player) if player else None
        request = Request(
            text=query,
            filters=(*filters, *([people.pages_of(player)] if player else [])),
            hidden=tuple(each for each in hidden if each.values),
            marked=_phrases([*(named.spellings if named else ()), _plain(game or "")]),
            press=not without_press,
            exact=exact,
            order=sort if sort in ORDERS else None,
            limit=limit,
            offset=offset,
            mask=mask,
            who=people.for_facet() if facets else None,
        )
        return find(folder.index, catalogue, request)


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
    _choose("engine", engine, ENGINES)
    indexer = Indexer(batch.folder.index, catalogue, code_of("index"), partial(batch.tell, "Indexing"))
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
    with folder.writing(lambda: batch.tell("Waiting for another dipzine to finish")), folder.catalogue() as catalogue:
        update_index(batch, catalogue, afresh=True, engine=engine)


def check_index(folder: Folder) -> list[str]:
    """A sentence for each fault of the index, with its cure. Nothing is unpickled. The caller holds the lock."""
    return store.check(folder.index)


def engine_advice(folder: Folder) -> str | None:
    """What to tell the archivist after an ingest, if the archive has outgrown Whoosh."""
    with folder.catalogue() as catalogue:
        if store.engine_in_use(folder.index) != "whoosh" or not Shelf(catalogue).has_more_pages_than(WHOOSH_PAGES):
            return None
    return (
        f"The archive has over {WHOOSH_PAGES:,} pages, and searches would be much quicker with Tantivy. "
        "Install dipzine's `tantivy` extra, and run `dipzine reindex --engine tantivy`."
    )


def _choose(what: str, chosen: str | None, choices: Collection[str]) -> None:
    if chosen and chosen not in choices:
        raise WrongUsage(f"There is no {what} '{_plain(chosen)}'. Choose from {', '.join(choices)}.")


def _plain(name: str) -> str:
    return name[:_LONGEST_NAME].encode(errors="replace").decode().strip()


def _years(text: str) -> Label:
    run = re.fullmatch(r"([12][0-9]{3})(?: ?[-–] ?([12][0-9]{3}))?", text.strip())
    if not run:
        raise WrongUsage(f"'{_plain(text)}' is not a year such as 1975, or a run such as 1970-1975.")
    first, last = sorted((int(run[1]), int(run[2] or run[1])))
    return label("year", *map(str, range(first, last + 1)))


def _places(catalogue: Catalogue, zine: str | None, game: str | None) -> Iterator[Label]:
    if zine:
        issues = Shelf(catalogue).one_of_each_zine()
        yield label("zine", *([zine] if any(issue.zine == zine for issue in issues) else lookup.zines(zine, issues)))
    if game:
        yield label("game", lookup.game(game, catalogue.game_summaries()))


def _phrases(names: Iterable[str]) -> tuple[Phrase, ...]:
    return tuple(dict.fromkeys(phrase(words[:6]) for words in map(terms, names) if words))[:_MOST_SPELLINGS]


class _Names:
    """Who is meant by a name. Linking people is slow, so answers are kept until the archive changes."""

    def __init__(self, folder: Folder, catalogue: Catalogue, known: Known | None) -> None:
        self._folder, self._catalogue, self._linked = folder, catalogue, known

    def who(self, name: str) -> Named | None:
        if self._linked and not self._is_large and (linked := self._linked(name)):
            return _named(linked)
        if name not in self._known:
            try:
                linked = self._people.find(name)
            except NotFound:
                return self._known.setdefault(name, None)
            self._known.update(dict.fromkeys((name, linked.person.id), _named(linked)))
        return self._known[name]

    def for_facet(self) -> Callable[[str], Named | None]:
        if self._is_large:
            return lambda name: Named(name, name, (name,), label("name", name))
        if known := self._linked:
            return lambda name: _named(linked) if (linked := known(name)) else None
        return self.who

    def pages_of(self, player: str) -> Condition:
        """For a person's id, the pages where the archive knows them; for a name, any that print a form of it too."""
        named = self.who(player)
        if named and named.id == player and "-" in player:
            return named.pages
        forms = [*lookup.spellings(player, self._catalogue.player_names())]
        if not named:
            return Either(_phrases(forms))
        return Either((named.pages, *_phrases(forms + [name for name in named.spellings if " " in name])))

    @cached_property
    def _is_large(self) -> bool:
        return Shelf(self._catalogue).has_more_pages_than(_JOINED_PAGES)

    @cached_property
    def _people(self) -> People:
        return People(self._catalogue, Rulings.of(self._folder.decisions.entries()))

    @cached_property
    def _known(self) -> dict[str, Named | None]:
        # Every ingest ends by writing the index's manifest.
        paths = (self._folder.index / "manifest.json", self._folder.decisions.path)
        state = key_of([(s.st_mtime_ns, s.st_ino, s.st_size) for s in (p.stat() for p in paths if p.exists())])
        if len(_answers(self._folder.root, state)) > 20_000:
            _answers.cache_clear()
        return _answers(self._folder.root, state)


def _named(linked: Linked) -> Named:
    person = linked.person
    return Named(person.id, person.name, person.spellings, label("name", *map(name_label, linked.sightings)))


@lru_cache(maxsize=4)
def _answers(archive: Path, state: str) -> dict[str, Named | None]:
    return {}
