"""The names that a game can go by, in a form that can be compared."""

import re

from extract.game_ids import in_full, is_miller, is_numbered
from extract.source import IssueRef
from extract.statements import GameName, Mention

Key = tuple[str, ...]


def keys_of(issue: IssueRef, game: GameName) -> list[Key]:
    """Boardman and Miller numbers hold in every zine; house numbers and titles only in their own."""
    keys: list[Key] = []
    if game.id:
        keys.append(
            ("number", in_full(game.id)) if is_numbered(game.id) else ("house", issue.zine or "", game.id.lower())
        )
    if game.title:
        keys.append(("title", issue.zine or "", plain(game.title)))
    return keys


def other_names(mention: Mention) -> list[GameName]:
    return [GameName(id=other) for other in mention.also] + [GameName(title=mention.renamed_from)]


def plain(title: str) -> str:
    return re.sub(r"^the|game$", "", re.sub(r"\W", "", title.lower()))


def answers(key: Key) -> set[Key]:
    """What an archivist may call the game, in the form that `asks` gives."""
    if key[0] == "number":
        return {key[:2]}
    return {("name", plain(name)) for name in (key[-1], f"{key[1]} {key[-1]}", f"{key[-1]} {key[1]}")}


def asks(name: str) -> set[Key]:
    return {("number", in_full(name)), ("name", plain(name))}


def rank(key: Key) -> tuple[int, bool, int, Key]:
    """The name that a game goes by. A game with both numbers is a variant, and goes by its Miller number.

    Of two numbers of one kind the shorter comes first, since a zine's own series starts far on in the alphabet.
    """
    number = key[1] if key[0] == "number" else ""
    return ["number", "house", "title", "unnamed"].index(key[0]), not is_miller(number), len(number), key
