"""Permanent names for web addresses. Each comes from content, and is also a safe file name on any system."""

import hashlib
import re
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from dipzine.errors import NotFound
from link.people import slug

T = TypeVar("T")

ISSUE_KEY_LENGTH = 16
_LONGEST = 60
# Windows' devices, and the words that the site's lists use for paging.
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d|page|letter|")


def issue_key(document: str) -> str:
    return document[:ISSUE_KEY_LENGTH]


def name_key(name: str) -> str:
    words = slug(name)
    return _hashed(name) if len(words) > _LONGEST or _RESERVED.fullmatch(words) else words


def game_key(id: str) -> str:
    """A game's name in an address. A Boardman number stands as it is.

    Others gain a hash, since 1966Ad is not 1966AD and a disk may not know.
    """
    return id if re.fullmatch(r"[0-9]{4}[A-Z]{1,4}", id) else _hashed(id)


def is_hashed(key: str) -> bool:
    """Whether a key may end in a hash, and so cannot be worked back to a name."""
    return bool(re.search(r"(?:^|-)[0-9a-f]{6}$", key))


def _hashed(name: str) -> str:
    return f"{slug(name)[:_LONGEST]}-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:6]}".lstrip("-")


class KeyTable(Generic[T]):
    """Things by their keys. `former` leads from the keys that they had, or would have had, under other names."""

    def __init__(
        self, kind: str, named: Iterable[tuple[T, str, Iterable[str]]], key: Callable[[str], str] = name_key
    ) -> None:
        self._kind, self._key = kind, key
        self.entries: dict[str, T] = {}
        self._keys: dict[str, str] = {}
        claims: dict[str, set[str]] = {}
        for thing, name, others in named:
            own = _hashed(name) if key(name) in self.entries else key(name)
            self.entries[own], self._keys[name] = thing, own
            for other in others:
                claims.setdefault(key(other), set()).add(own)
        self.former = {old: keys.pop() for old, keys in claims.items() if len(keys) == 1 and old not in self.entries}

    def key_of(self, name: str | None) -> str | None:
        """The key of whatever has this name, key or former key, if just one thing has."""
        if not name:
            return None
        known = self._keys.get(name) or next((key for key in (name, self._key(name)) if key in self.entries), None)
        return known or self.former.get(name) or self.former.get(self._key(name))

    def find(self, name: str) -> tuple[str, T]:
        if not (key := self.key_of(name)):
            raise NotFound(f"The archive has no such {self._kind}.")
        return key, self.entries[key]
