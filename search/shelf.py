"""The catalogue's documents, read a few at a time."""

import json
from collections.abc import Collection
from typing import NamedTuple

from corpus.catalogue import Catalogue, Issue


class Held(NamedTuple):
    """`version` changes with the document's text or records. The issue's failed pages are left out."""

    issue: Issue
    version: str


class Shelf:
    def __init__(self, catalogue: Catalogue) -> None:
        self._db = catalogue._db

    def held(self, documents: Collection[str] | None) -> dict[str, Held]:
        if documents is None:
            return self._held("")
        return self._held("WHERE d.id IN (SELECT value FROM json_each(?))", json.dumps([*documents]))

    def one_of_each_zine(self) -> list[Issue]:
        return [
            held.issue for held in self._held("WHERE d.id IN (SELECT min(id) FROM documents GROUP BY zine)").values()
        ]

    def documents(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM documents").fetchone()[0])

    def has_more_pages_than(self, pages: int) -> bool:
        return bool(self._db.execute("SELECT 1 FROM pages LIMIT 1 OFFSET ?", (pages,)).fetchone())

    def _held(self, where: str, *values: str) -> dict[str, Held]:
        rows = self._db.execute(
            "SELECT d.id, name, zine, number, year, month, pages, content || coalesce(f.key, '') "
            f"FROM documents d LEFT JOIN fact_owners f ON f.id = d.id {where}",
            values,
        )
        return {
            id: Held(Issue(id, name, zine, number, year, month, pages, ()), version)
            for id, name, zine, number, year, month, pages, version in rows
        }
