"""Linked games in the catalogue, stored by group, so that a new issue has only its own groups linked again."""

import sqlite3
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

import msgspec

from extract.dossier import Dossier

# A released schema is never edited, so the groups are `circles` here and their summaries `labels`.
SCHEMA = """
    CREATE TABLE circles (key TEXT PRIMARY KEY, labels TEXT NOT NULL);
    CREATE TABLE dossiers (
        circle TEXT NOT NULL REFERENCES circles ON DELETE CASCADE, place INTEGER NOT NULL, body BLOB NOT NULL,
        PRIMARY KEY (circle, place));
"""


@dataclass(frozen=True, slots=True)
class DossierSummary:
    """What is needed of a dossier without opening it. `digest` changes whenever it or its corrections do."""

    key: tuple[str, ...]
    id: str
    names: tuple[str, ...]
    zines: tuple[str, ...]
    year: int | None
    digest: str


def packed(dossier: Dossier) -> bytes:
    return zlib.compress(msgspec.json.encode(dossier), 1)


class Dossiers:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def groups(self) -> set[str]:
        return {key for (key,) in self._db.execute("SELECT key FROM circles")}

    def summaries(self) -> dict[str, list[DossierSummary]]:
        decoder = msgspec.json.Decoder(list[DossierSummary])
        return {key: decoder.decode(body) for key, body in self._db.execute("SELECT key, labels FROM circles")}

    def put(self, group: str, games: list[tuple[DossierSummary, bytes]]) -> None:
        summaries = msgspec.json.encode([summary for summary, _ in games]).decode()
        with self._db:
            self._db.execute("INSERT INTO circles VALUES (?, ?)", (group, summaries))
            self._db.executemany(
                "INSERT INTO dossiers VALUES (?, ?, ?)", ((group, at, body) for at, (_, body) in enumerate(games))
            )

    def remove(self, groups: Iterable[str]) -> None:
        with self._db:
            self._db.executemany("DELETE FROM circles WHERE key = ?", ((key,) for key in groups))

    def get(self, group: str, place: int) -> Dossier:
        (body,) = self._db.execute("SELECT body FROM dossiers WHERE (circle, place) = (?, ?)", (group, place))
        return msgspec.json.decode(zlib.decompress(body[0]), type=Dossier)
