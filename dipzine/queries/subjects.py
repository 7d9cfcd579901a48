"""The people, games and zines that a query names, whose own pages a search offers first."""

import re
from collections.abc import Iterable, Iterator

from corpus.catalogue import Catalogue, GameSummary
from dipzine.queries import lookup
from dipzine.queries.people import People
from extract.mastheads.titles import title_key
from search.results import Subject
from search.words import terms

_MOST_OF_A_KIND = 3
_OPERATOR = re.compile(r"[*?()]|\b(?:AND|OR|NOT|NEAR)\b|(?<!\S)-")


def subjects(catalogue: Catalogue, query: str) -> tuple[Subject, ...]:
    """What the whole query is a name of."""
    name = query.replace('"', " ").strip()
    if not terms(name) or _OPERATOR.search(name):
        return ()
    games = lookup.games_called(name, catalogue.games_spelt_with(max(terms(name), key=len)))
    # A game that is only spoken of may be no game, so it follows the zine and the people.
    played, spoken_of = (_games(game for game in games if bool(game.seasons) is has) for has in (True, False))
    kinds = (played, _zines(catalogue, name), _people(People(catalogue), name), spoken_of)
    return tuple(subject for kind in kinds for subject in list(kind)[:_MOST_OF_A_KIND])


def _games(games: Iterable[GameSummary]) -> list[Subject]:
    return [Subject("game", game.id, game.id) for game in games]


def _zines(catalogue: Catalogue, name: str) -> Iterator[Subject]:
    for title in sorted({issue.zine for issue in catalogue.one_issue_of_each_zine() if issue.zine}):
        if title_key(title) == title_key(name):
            yield Subject("zine", title, title)


def _people(people: People, name: str) -> Iterator[Subject]:
    """A surname alone stands for its best-known bearers."""
    is_surname = " " not in name and name.isalpha()
    found = people.surnamed(name) if is_surname else people.called(" ".join(reversed(name.split(",", 1))))
    named_in_full = [person for person in found if " " in person.name]
    for person in sorted(named_in_full or found, key=lambda person: -person.appearances):
        yield Subject("person", person.id, person.name)
