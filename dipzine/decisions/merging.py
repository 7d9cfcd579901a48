"""Making two people, zines or games one, and keeping them apart."""

from typing import Literal

from corpus.decisions import Merge, Split
from corpus.folder import Folder
from corpus.overrides import Overrides
from dipzine.errors import NotFound, WrongUsage
from dipzine.queries.games import find_game
from dipzine.queries.issues import find_issue
from dipzine.queries.people import open_people
from dipzine.queries.zines import open_zines
from link.people import slug

Subject = Literal["person", "zine", "game"]


def merge(folder: Folder, what: Subject, name: str, other: str) -> Merge:
    """The entry that makes two names one."""
    one, two = known_as(folder, what, name), known_as(folder, what, other)
    was_split_off = one in dict(_overrides(folder).split_off(what))
    if one == two and not was_split_off:
        raise WrongUsage(f"'{name}' and '{other}' are already one {what}.")
    return Merge(what, one, two)


def split(folder: Folder, what: Subject, name: str, other: str | None, issue: str | None) -> Split:
    """The entry that keeps two names apart, or that parts one issue's use of a name from the rest."""
    _check_split(what, other, issue)
    known = known_as(folder, what, name)
    document = find_issue(folder, issue).id if issue else None
    if what == "zine":
        known = name
    elif what == "person":
        known = _printed(folder, name, document)
        other = other and _printed(folder, other, None)
    if other and not issue and slug(other) == slug(name):
        raise WrongUsage("Give two different names.")
    if what == "game" and other and not _were_merged(folder, known, other):
        raise WrongUsage(f"You have not merged {known} and {other}. To part a game's issues, give the issue.")
    return Split(what, known, other, document)


def _check_split(what: Subject, other: str | None, issue: str | None) -> None:
    retitles_an_issue = what == "zine" and issue
    if bool(other) == bool(issue) and not retitles_an_issue:
        raise WrongUsage("Give either a second name to keep apart, or the issue in which the name is another's.")
    if what == "zine" and not other:
        raise WrongUsage("Give the title of the other zine too.")


def _were_merged(folder: Folder, game: str, other: str) -> bool:
    return any({game, other} <= set(pair) for pair in _overrides(folder).merged("game"))


def known_as(folder: Folder, what: str, name: str) -> str:
    """The name under which the archive lists a person, a game or a zine."""
    if what == "person":
        with open_people(folder) as people:
            return people.find(name).name
    if what == "game":
        return find_game(folder, name).id
    if what == "zine":
        with open_zines(folder) as zines:
            return zines.one(name)
    raise WrongUsage(f"Cannot merge, split or rename a '{what}'. Choose from person, zine and game.")


def _printed(folder: Folder, name: str, document: str | None) -> str:
    """The spelling that was asked for, as against the one that its person is listed under."""
    with open_people(folder) as people:
        person = people.find(name)
        printed = [seen.name for seen in people.sightings(person) if document in (None, seen.source.sha256)]
    if not printed:
        raise NotFound(f"That issue does not name {person.name}.")
    for spelling in printed:
        if slug(spelling) == slug(name):
            return spelling
    return printed[0] if document else person.name


def _overrides(folder: Folder) -> Overrides:
    return Overrides.of(folder.decisions.entries())
