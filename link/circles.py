"""Parts the archive's statements into circles, each of which can be linked without a look at any other.

A zine's reports are one circle, since any of them may turn out to be of any of its games. Zines that have carried the
same game share one. A game that a zine only speaks of draws that statement into its own circle, and not the zine.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

from extract.source import IssueRef
from extract.statements import GameName, GameStatements, Mention, Report
from link.game_keys import Key, answers, asks, keys_of, other_names

# The names that one statement brings together.
Tie = tuple[Key, ...]


def ties_of(issue: IssueRef, statements: GameStatements) -> list[Tie]:
    return sorted({_tie(issue, each) for part in fields(statements) for each in getattr(statements, part.name)} - {()})


def circles(ties: Mapping[str, Iterable[Tie]], merges: Iterable[tuple[str, str]]) -> list[dict[str, list[Key]]]:
    """From each file's ties, the files of each circle, and for each the first names of its ties that belong there."""
    parents: dict[Key, Key] = {}

    def root(key: Key) -> Key:
        while (parent := parents.setdefault(key, key)) != key:
            parents[key], key = parents[parent], parent
        return key

    def join(keys: Tie) -> None:
        for key in keys:
            parents[root(key)] = root(keys[0])

    for tie in {tie for own in ties.values() for tie in own}:
        join(tie)
    if merged := [asks(one) | asks(other) for one, other in merges]:
        called = defaultdict(list)
        for key in parents:
            for name in answers(key):
                called[name].append(key)
        for names in merged:
            join(tuple(key for name in names for key in called[name]))
    found: dict[Key, dict[str, list[Key]]] = defaultdict(dict)
    for id in sorted(ties):
        for first in sorted({tie[0] for tie in ties[id]}):
            found[root(first)].setdefault(id, []).append(first)
    return list(found.values())


def within(issue: IssueRef, statements: GameStatements, firsts: Container[Key]) -> GameStatements:
    """Those of a file's statements that belong to one circle."""
    kept = {
        part.name: tuple(each for each in getattr(statements, part.name) if _begins(_tie(issue, each), firsts))
        for part in fields(statements)
    }
    return replace(statements, **kept)


def _begins(tie: Tie, firsts: Container[Key]) -> bool:
    return bool(tie) and tie[0] in firsts


def _tie(issue: IssueRef, statement: Any) -> Tie:
    names, zine = [statement.game], []
    if isinstance(statement, Report):
        names += filter(None, [statement.follows])
        zine.append(("zine", issue.zine or ""))
    elif statement.game == GameName():
        zine.append(("zine", issue.zine or ""))
    elif isinstance(statement, Mention):
        names += other_names(statement)
    return (*zine, *(key for name in names for key in keys_of(issue, name)))
