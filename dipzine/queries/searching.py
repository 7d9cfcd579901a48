"""Turns a search, with its filters, into a request to the index."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from corpus.catalogue import Catalogue
from corpus.folder import Folder
from dipzine.errors import NotFound, WrongUsage, require_choice
from dipzine.queries import lookup
from dipzine.queries.people import People
from dipzine.queries.subjects import subjects
from dipzine.queries.withheld import Withheld
from extract.records.spellings import spelling
from search import searcher
from search.conditions import Condition, Either, Label, Phrase, label, phrase
from search.contents import KINDS, name_label, page_label
from search.engine import ORDERS
from search.results import Occurrence, SearchResults
from search.searcher import Named, Request
from search.words import terms

SORTS = ("relevance", *ORDERS)
_LONGEST_NAME = 100
_MOST_SPELLINGS = 30
_MOST_PLAYERS = 7


@dataclass(frozen=True, slots=True)
class Asked:
    """What a search has beside its query. `year` is one year or a run such as `1970-1975`.

    A passage must name every `player`. With `repeats`, each printing of a notice is a hit. Pages in `hide` are in no
    hit, count, facet or suggestion. With `mask`, addresses are neither searched nor shown.
    """

    zine: str | None = None
    issue: str | None = None
    player: str | Sequence[str] | None = None
    year: int | str | None = None
    game: str | None = None
    kind: str | None = None
    without_press: bool = False
    exact: bool = False
    repeats: bool = False
    sort: str = "relevance"
    hide: Withheld | None = None
    mask: bool = False


def search(
    folder: Folder, query: str = "", *, limit: int = 20, offset: int = 0, facets: bool = False, **options: Any
) -> SearchResults:
    """The passages that match a query and every filter. The `options` are those of `Asked`.

    No query is an error: a malformed one gets `help`. An unknown zine, issue or game raises NotFound, and a senseless
    year, kind, sort, limit or offset WrongUsage.
    """
    if limit < 0 or offset < 0:
        raise WrongUsage("The limit and the offset cannot be negative.")
    with folder.catalogue() as catalogue:
        people = _Names(catalogue)
        request = _request(catalogue, people, query, Asked(**options))
        found = searcher.find(folder.index, catalogue, request, limit, offset, people.printed_as if facets else None)
        return replace(found, subjects=subjects(catalogue, _plain(query)))


def occurrences(
    folder: Folder, query: str = "", *, most_passages: int | None = None, **options: Any
) -> list[Occurrence]:
    """Every match of a search in its context, with each printing of a notice."""
    with folder.catalogue() as catalogue:
        request = _request(catalogue, _Names(catalogue), query, replace(Asked(**options), repeats=True))
        return list(searcher.occurrences(folder.index, catalogue, request, most_passages))


def _request(catalogue: Catalogue, people: "_Names", query: str, asked: Asked) -> Request:
    require_choice("kind of content", asked.kind, KINDS)
    require_choice("sort", asked.sort, SORTS)
    typed = [asked.player] if isinstance(asked.player, str) else asked.player or ()
    players = list(dict.fromkeys(filter(None, map(_plain, typed))))
    if len(players) > _MOST_PLAYERS:
        raise WrongUsage(f"A search may name at most {_MOST_PLAYERS} players.")
    filters = (*_kind_and_years(asked.kind, asked.year), *_places(catalogue, asked), *map(people.passages_of, players))
    marked = [phrase for player in players for phrase in _phrases(people.spellings_of(player))]
    return Request(
        text=query,
        filters=filters,
        hidden=_hidden(asked.hide or Withheld()),
        marked=(*marked, *_phrases([_plain(asked.game or "")])),
        press=not asked.without_press,
        exact=asked.exact,
        order=asked.sort if asked.sort in ORDERS else None,
        repeats=asked.repeats,
        mask=asked.mask,
    )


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


def _places(catalogue: Catalogue, asked: Asked) -> Iterator[Label]:
    """The filters for a typed zine, issue and game. Raises NotFound for one that the archive lacks."""
    try:
        if zine := _plain(asked.zine or ""):
            issues = catalogue.one_issue_of_each_zine()
            is_exact = any(issue.zine == zine for issue in issues)
            yield label("zine", *([zine] if is_exact else lookup.zines(zine, issues)))
        if issue := _plain(asked.issue or ""):
            yield label("document", lookup.issue(issue, catalogue.issues(), any_copy=False).id)
        if game := _plain(asked.game or ""):
            yield label("game", lookup.game(game, catalogue.game_summaries()))
    except NotFound:
        if asked.hide:  # The nearest titles may be withheld ones.
            raise NotFound("The archive has no such zine, issue or game.") from None
        raise


def _hidden(hide: Withheld) -> tuple[Label, ...]:
    labels = (Label("document", hide.documents), label("page", *(page_label(*page) for page in hide.pages)))
    return tuple(each for each in labels if each.values)


def _phrases(names: Iterable[str]) -> tuple[Phrase, ...]:
    return tuple(dict.fromkeys(phrase(words[:6]) for words in map(terms, names) if words))[:_MOST_SPELLINGS]


class _Names:
    """Who is meant by a name, and which passages name them."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._stored, self._people = catalogue.people, People(catalogue)
        self.who = cache(self._who)

    def _who(self, name: str) -> Named | None:
        people = self._people.called(name)
        try:
            person = people[0] if len(people) == 1 and not name.isalpha() else self._people.find(name)
        except NotFound:
            return None
        labels = (name_label(each.name, each.file) for each in self._stored.printings(person.id))
        return Named(person.id, person.name, person.spellings, label("name", *labels))

    def printed_as(self, name: str) -> Named | None:
        """The one person who is printed under this very name."""
        return self.who(name) if len(self._people.called(name)) == 1 else None

    def spellings_of(self, name: str) -> tuple[str, ...]:
        named = self.who(name)
        return named.spellings if named else ()

    def passages_of(self, player: str) -> Condition:
        """The filter for a player. An id finds the passages where they are recognised; a name also any form of it."""
        named = self.who(player)
        if named and named.id == player and "-" in player:
            return named.passages
        surname = spelling(player.partition(",")[0]).surname
        forms = [*lookup.spellings(player, self._stored.names_in_games(surname))]
        if not named:
            return Either(_phrases(forms))
        return Either((named.passages, *_phrases(forms + [name for name in named.spellings if " " in name])))
