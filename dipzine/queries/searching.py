"""Turns a search, with its filters, into a request to the index."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path

from corpus.catalogue import Catalogue
from corpus.folder import Folder
from corpus.overrides import Overrides
from dipzine.errors import NotFound, WrongUsage, require_choice
from dipzine.keys import key_of
from dipzine.queries import lookup
from dipzine.queries.people import People
from dipzine.queries.withheld import Withheld
from link.people import Linked
from search.conditions import Condition, Either, Label, Phrase, label, phrase
from search.contents import KINDS, name_label, page_label
from search.engine import ORDERS
from search.results import SearchResults
from search.searcher import Named, Request, find
from search.words import terms

SORTS = ("relevance", *ORDERS)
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

    Pages in `hide` are in no hit, count, facet or suggestion. With `mask`, addresses are neither searched nor
    shown. No query is an error: a malformed one gets `help`. An unknown zine or game raises NotFound, and
    a senseless year, kind, sort, limit or offset WrongUsage. A caller that has everyone linked already gives `known`.
    """
    require_choice("kind of content", kind, KINDS)
    require_choice("sort", sort, SORTS)
    if limit < 0 or offset < 0:
        raise WrongUsage("The limit and the offset cannot be negative.")
    hide = hide or Withheld()
    player, game = _plain(player or ""), game and _plain(game)
    with folder.catalogue() as catalogue:
        people = _Names(folder, catalogue, known)
        filters: list[Condition] = [*_kind_and_years(kind, year), *_places(catalogue, zine, game, hide)]
        marked: list[str] = []
        if player:
            filters.append(people.pages_of(player))
            marked += people.spellings_of(player)
        request = Request(
            text=query,
            filters=tuple(filters),
            hidden=_hidden(hide),
            marked=_phrases([*marked, game or ""]),
            press=not without_press,
            exact=exact,
            order=sort if sort in ORDERS else None,
            limit=limit,
            offset=offset,
            mask=mask,
            who=people.for_facet() if facets else None,
        )
        return find(folder.index, catalogue, request)


def _plain(name: str) -> str:
    return name[:_LONGEST_NAME].encode(errors="replace").decode().strip()


def _years(text: str) -> Label:
    run = re.fullmatch(r"([12][0-9]{3})(?: ?[-–] ?([12][0-9]{3}))?", text.strip())
    if not run:
        raise WrongUsage(f"'{_plain(text)}' is not a year such as 1975, or a run such as 1970-1975.")
    first, last = sorted((int(run[1]), int(run[2] or run[1])))
    return label("year", *map(str, range(first, last + 1)))


def _kind_and_years(kind: str | None, year: int | str | None) -> Iterator[Label]:
    if kind:
        yield label("kind", kind)
    if year not in (None, ""):
        yield _years(str(year))


def _places(catalogue: Catalogue, zine: str | None, game: str | None, hide: Withheld) -> Iterator[Label]:
    """The filters for a typed zine and game. Raises NotFound for one that the archive lacks."""
    try:
        if zine := _plain(zine or ""):
            issues = catalogue.one_issue_of_each_zine()
            is_exact = any(issue.zine == zine for issue in issues)
            yield label("zine", *([zine] if is_exact else lookup.zines(zine, issues)))
        if game:
            yield label("game", lookup.game(game, catalogue.game_summaries()))
    except NotFound:
        if hide:  # The nearest titles may be withheld ones.
            raise NotFound("The archive has no such zine or game.") from None
        raise


def _hidden(hide: Withheld) -> tuple[Label, ...]:
    labels = (Label("document", hide.documents), label("page", *(page_label(*page) for page in hide.pages)))
    return tuple(each for each in labels if each.values)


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

    def spellings_of(self, name: str) -> tuple[str, ...]:
        named = self.who(name)
        return named.spellings if named else ()

    def for_facet(self) -> Callable[[str], Named | None]:
        if self._is_large:
            return lambda name: Named(name, name, (name,), label("name", name))
        if known := self._linked:
            return lambda name: _named(linked) if (linked := known(name)) else None
        return self.who

    def pages_of(self, player: str) -> Condition:
        """The filter for a player. An id finds the pages where they are recognised; a name also any form of it."""
        named = self.who(player)
        if named and named.id == player and "-" in player:
            return named.pages
        forms = [*lookup.spellings(player, self._catalogue.player_names())]
        if not named:
            return Either(_phrases(forms))
        return Either((named.pages, *_phrases(forms + [name for name in named.spellings if " " in name])))

    @cached_property
    def _is_large(self) -> bool:
        return self._catalogue.has_more_pages_than(_JOINED_PAGES)

    @cached_property
    def _people(self) -> People:
        return People(self._catalogue, Overrides.of(self._folder.decisions.entries()))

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
