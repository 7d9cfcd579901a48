"""Parts the archive's statements into groups, each of which can be linked without a look at any other.

A zine's reports are one group, since any of them may turn out to be of any of its games. Zines that have carried the
same game share one. A game that a zine only speaks of draws that statement into its own group, and not the zine.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

from extract.source import IssueRef
from extract.statements import GameName, GameStatements, Mention, Report
from link.game_keys import Key, answers, asks, keys_of, other_names

# The names that one statement brings together.
NameSet = tuple[Key, ...]


def name_sets(issue: IssueRef, statements: GameStatements) -> list[NameSet]:
    return sorted(
        {_names(issue, each) for part in fields(statements) for each in getattr(statements, part.name)} - {()}
    )


def group_files(
    name_sets_by_file: Mapping[str, Iterable[NameSet]], merges: Iterable[tuple[str, str]]
) -> list[dict[str, list[Key]]]:
    """Group the files by the names that they share.

    A file may be in several groups. Each group maps it to the leading names of its statements there, for `within`.
    """
    parents: dict[Key, Key] = {}

    def root(key: Key) -> Key:
        while (parent := parents.setdefault(key, key)) != key:
            parents[key], key = parents[parent], parent
        return key

    def join(keys: NameSet) -> None:
        for key in keys:
            parents[root(key)] = root(keys[0])

    for names in {names for own in name_sets_by_file.values() for names in own}:
        join(names)
    if merged := [asks(one) | asks(other) for one, other in merges]:
        called = defaultdict(list)
        for key in parents:
            for name in answers(key):
                called[name].append(key)
        for asked in merged:
            join(tuple(key for name in asked for key in called[name]))
    found: dict[Key, dict[str, list[Key]]] = defaultdict(dict)
    for id in sorted(name_sets_by_file):
        for first in sorted({names[0] for names in name_sets_by_file[id]}):
            found[root(first)].setdefault(id, []).append(first)
    return list(found.values())


def within(issue: IssueRef, statements: GameStatements, firsts: Container[Key]) -> GameStatements:
    """Those of a file's statements that belong to one group."""
    kept = {
        part.name: tuple(each for each in getattr(statements, part.name) if _begins(_names(issue, each), firsts))
        for part in fields(statements)
    }
    return replace(statements, **kept)


def _begins(names: NameSet, firsts: Container[Key]) -> bool:
    return bool(names) and names[0] in firsts


def _names(issue: IssueRef, statement: Any) -> NameSet:
    names, zine = [statement.game], []
    if isinstance(statement, Report):
        names += filter(None, [statement.follows])
        zine.append(("zine", issue.zine or ""))
    elif statement.game == GameName():
        zine.append(("zine", issue.zine or ""))
    elif isinstance(statement, Mention):
        names += [*other_names(statement), GameName(title=statement.also_titled)]
    return (*zine, *(key for name in names for key in keys_of(issue, name)))
