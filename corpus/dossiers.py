"""Linked games in the catalogue, kept by circle, so that a new issue has only its own circles linked again."""

import sqlite3
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

import msgspec

from extract.dossier import Dossier

SCHEMA = """
    CREATE TABLE circles (key TEXT PRIMARY KEY, labels TEXT NOT NULL);
    CREATE TABLE dossiers (
        circle TEXT NOT NULL REFERENCES circles ON DELETE CASCADE, place INTEGER NOT NULL, body BLOB NOT NULL,
        PRIMARY KEY (circle, place));
"""


@dataclass(frozen=True, slots=True)
class Label:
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

    def circles(self) -> set[str]:
        return {key for (key,) in self._db.execute("SELECT key FROM circles")}

    def labels(self) -> dict[str, list[Label]]:
        decoder = msgspec.json.Decoder(list[Label])
        return {key: decoder.decode(labels) for key, labels in self._db.execute("SELECT key, labels FROM circles")}

    def put(self, circle: str, games: list[tuple[Label, bytes]]) -> None:
        labels = msgspec.json.encode([label for label, _ in games]).decode()
        with self._db:
            self._db.execute("INSERT INTO circles VALUES (?, ?)", (circle, labels))
            self._db.executemany(
                "INSERT INTO dossiers VALUES (?, ?, ?)", ((circle, at, body) for at, (_, body) in enumerate(games))
            )

    def remove(self, circles: Iterable[str]) -> None:
        with self._db:
            self._db.executemany("DELETE FROM circles WHERE key = ?", ((key,) for key in circles))

    def get(self, circle: str, place: int) -> Dossier:
        (body,) = self._db.execute("SELECT body FROM dossiers WHERE (circle, place) = (?, ?)", (circle, place))
        return msgspec.json.decode(zlib.decompress(body[0]), type=Dossier)
