"""Linked games in the catalogue: each zine's shares of them, the groups that those make, and their seasons."""

import sqlite3
import zlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

import msgspec

from extract.dossier import Share

# A released schema is never edited, though a later one drops it.
FIRST_SCHEMA = """
    CREATE TABLE circles (key TEXT PRIMARY KEY, labels TEXT NOT NULL);
    CREATE TABLE dossiers (
        circle TEXT NOT NULL REFERENCES circles ON DELETE CASCADE, place INTEGER NOT NULL, body BLOB NOT NULL,
        PRIMARY KEY (circle, place));
"""
SCHEMA = """
    DROP TABLE dossiers;
    DROP TABLE circles;
    DELETE FROM statements WHERE kind = 'ties';
    CREATE TABLE linked_zines (key TEXT PRIMARY KEY, body TEXT NOT NULL);
    CREATE TABLE shares (digest TEXT PRIMARY KEY, body BLOB NOT NULL);
    CREATE TABLE seasons (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, body BLOB NOT NULL);
    CREATE TABLE groups (key TEXT PRIMARY KEY, body TEXT NOT NULL);
"""


class ShareSummary(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """`digest` changes whenever a share or its corrections do."""

    keys: tuple[tuple[str, ...], ...]
    digest: str


@dataclass(frozen=True, slots=True)
class DossierSummary:
    """What is needed of a dossier without opening it."""

    key: tuple[str, ...]
    id: str
    names: tuple[str, ...]
    zines: tuple[str, ...]
    year: int | None


def packed(record: Share | Mapping[str, bytes]) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(record), 1)


class Dossiers:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def zines(self) -> dict[str, list[ShareSummary]]:
        decoder = msgspec.json.Decoder(list[ShareSummary])
        return {key: decoder.decode(body) for key, body in self._db.execute("SELECT * FROM linked_zines")}

    def put_zine(self, key: str, summaries: list[ShareSummary], new_shares: Mapping[str, bytes]) -> None:
        with self._db:
            self._db.execute("INSERT INTO linked_zines VALUES (?, ?)", (key, msgspec.json.encode(summaries).decode()))
            self._db.executemany("INSERT OR REPLACE INTO shares VALUES (?, ?)", new_shares.items())

    def keep_only(self, zines: Collection[str], shares: Collection[str]) -> None:
        with self._db:
            self._keep("linked_zines", "key", zines)
            self._keep("shares", "digest", shares)

    def has_share(self, digest: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM shares WHERE digest = ?", (digest,)).fetchone())

    def share(self, digest: str) -> Share:
        (body,) = self._db.execute("SELECT body FROM shares WHERE digest = ?", (digest,)).fetchone()
        return msgspec.msgpack.decode(zlib.decompress(body), type=Share)

    def seasons(self, game: str) -> dict[str, bytes]:
        """What the last replay of a game left to be remembered."""
        row = self._db.execute("SELECT body FROM seasons WHERE game = ?", (game,)).fetchone()
        return msgspec.msgpack.decode(zlib.decompress(row[0]), type=dict[str, bytes]) if row else {}

    def put_seasons(self, game: str, seasons: bytes) -> None:
        with self._db:
            self._db.execute("INSERT OR REPLACE INTO seasons VALUES (?, ?)", (game, seasons))

    def groups(self) -> dict[str, list[DossierSummary]]:
        decoder = msgspec.json.Decoder(list[DossierSummary])
        return {key: decoder.decode(body) for key, body in self._db.execute("SELECT * FROM groups")}

    def put_groups(self, new: Iterable[tuple[str, list[DossierSummary]]], wanted: Collection[str]) -> None:
        """Add some groups, and drop those that are not `wanted`."""
        rows = [(key, msgspec.json.encode(summaries).decode()) for key, summaries in new]
        with self._db:
            self._db.executemany("INSERT INTO groups VALUES (?, ?)", rows)
            self._keep("groups", "key", wanted)

    def _keep(self, table: str, column: str, wanted: Collection[str]) -> None:
        gone = [row for row in self._db.execute(f"SELECT {column} FROM {table}") if row[0] not in wanted]
        self._db.executemany(f"DELETE FROM {table} WHERE {column} = ?", gone)
