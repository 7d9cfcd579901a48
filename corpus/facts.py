"""The hobby's records in the catalogue, a row each, so that one name or one zine can be read without the rest."""

import sqlite3
from collections.abc import Iterable
from typing import TypeVar

import msgspec

from corpus.errors import ArchiveError

T = TypeVar("T")

# An owner is a document's id, or `game:` and a game's. A heading is the spelling that a fact is filed under.
SCHEMA = """
    CREATE TABLE fact_owners (id TEXT PRIMARY KEY, key TEXT NOT NULL);
    CREATE TABLE facts (
        owner TEXT NOT NULL REFERENCES fact_owners ON DELETE CASCADE, place INTEGER NOT NULL,
        kind TEXT NOT NULL, heading TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (owner, place));
    CREATE INDEX facts_by_heading ON facts (kind, heading);
"""


class Facts:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def keys(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT id, key FROM fact_owners").fetchall())

    def put(self, owner: str, key: str, facts: Iterable[tuple[str, str, object]]) -> None:
        """Replace an owner's facts, each given as its kind, its heading and the record."""
        rows = [
            (owner, at, kind, heading, msgspec.json.encode(fact).decode())
            for at, (kind, heading, fact) in enumerate(facts)
        ]
        with self._db:
            self._db.execute("DELETE FROM fact_owners WHERE id = ?", (owner,))
            self._db.execute("INSERT INTO fact_owners VALUES (?, ?)", (owner, key))
            self._db.executemany("INSERT INTO facts VALUES (?, ?, ?, ?, ?)", rows)

    def remove(self, owners: Iterable[str]) -> None:
        with self._db:
            self._db.executemany("DELETE FROM fact_owners WHERE id = ?", ((owner,) for owner in owners))

    def headings(self, kind: str) -> list[str]:
        return [row[0] for row in self._db.execute("SELECT DISTINCT heading FROM facts WHERE kind = ?", (kind,))]

    def read(self, kind: str, record: type[T], headings: Iterable[str] | None = None) -> list[T]:
        """Every fact of a kind, or those under some headings."""
        if headings is None:
            return self._decoded(record, "kind = ?", kind)
        return [
            fact for each in sorted(headings) for fact in self._decoded(record, "kind = ? AND heading = ?", kind, each)
        ]

    def of(self, owner: str, kind: str, record: type[T]) -> list[T]:
        return self._decoded(record, "owner = ? AND +kind = ?", owner, kind)

    def _decoded(self, record: type[T], where: str, *values: str) -> list[T]:
        rows = self._db.execute(f"SELECT body FROM facts WHERE {where} ORDER BY owner, place", values)
        try:
            return [msgspec.json.decode(body, type=record) for (body,) in rows]
        except msgspec.DecodeError as error:
            raise ArchiveError("The catalogue is out of date: run `dipzine ingest` to bring it up to date.") from error
