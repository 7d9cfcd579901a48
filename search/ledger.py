"""What is known about an index outside its engine: which documents and games it holds, its words and its files."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from search.contents import LineLabel
from search.words import shape

# Each table has an index with all of its columns, so SQLite's own check finds a change to any value.
_SCHEMA = """
    CREATE TABLE documents (id TEXT PRIMARY KEY, key TEXT) WITHOUT ROWID;
    CREATE INDEX documents_by_key ON documents (key);
    CREATE TABLE games (id TEXT PRIMARY KEY, key TEXT) WITHOUT ROWID;
    CREATE INDEX games_by_key ON games (key);
    CREATE TABLE marks (game TEXT, document TEXT, page INTEGER, line INTEGER, field TEXT, value TEXT,
        PRIMARY KEY (game, document, page, line, field, value)) WITHOUT ROWID;
    CREATE INDEX marks_by_document ON marks (document);
    CREATE TABLE words (shape TEXT, term TEXT, PRIMARY KEY (shape, term)) WITHOUT ROWID;
    CREATE INDEX words_by_term ON words (term);
    CREATE TABLE files (name TEXT PRIMARY KEY, size INTEGER, checksum INTEGER) WITHOUT ROWID;
    CREATE INDEX files_by_size ON files (size, checksum);
"""
_PENDING = ""
_AMONG = "IN (SELECT value FROM json_each(?))"


class Ledger:
    """A document is pending from before the engine is changed until after, so a stopped update is taken up again."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        if not create:
            path.stat()  # SQLite would make an empty one.
        self._db = sqlite3.connect(path, timeout=60)
        if create:
            self._db.executescript(f"BEGIN; {_SCHEMA} COMMIT;")

    def close(self) -> None:
        self._db.close()

    def is_sound(self) -> bool:
        return bool(self._db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))

    def size(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM documents").fetchone()[0])

    def keys(self, documents: Collection[str] | None) -> dict[str, str]:
        if documents is None:
            return dict(self._db.execute("SELECT id, key FROM documents"))
        return dict(self._db.execute(f"SELECT id, key FROM documents WHERE id {_AMONG}", (json.dumps([*documents]),)))

    def pending(self) -> list[str]:
        return self._column("SELECT id FROM documents WHERE key = ?", _PENDING)

    def begin(self, documents: Iterable[str]) -> None:
        with self._db:
            self._put(dict.fromkeys(documents, _PENDING))

    def finish(
        self, keys: Mapping[str, str | None], words: Iterable[str], files: Mapping[str, tuple[int, int]]
    ) -> None:
        """Record a finished update. A key of None is of a document that has gone; its words stay, and do no harm."""
        with self._db:
            self._put(keys)
            self._db.execute("DELETE FROM documents WHERE key IS NULL")
            self._db.executemany("INSERT OR IGNORE INTO words VALUES (?, ?)", sorted((shape(w), w) for w in words))
            self._db.execute("DELETE FROM files")
            self._db.executemany("INSERT INTO files VALUES (?, ?, ?)", ((name, *own) for name, own in files.items()))

    def files(self) -> dict[str, tuple[int, int]]:
        """The size and checksum of each of the engine's files."""
        return {name: (size, checksum) for name, size, checksum in self._db.execute("SELECT * FROM files")}

    def game_keys(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT id, key FROM games"))

    def put_games(self, games: Iterable[tuple[str, str | None, set[LineLabel]]]) -> None:
        """Store the labels that games put on lines, and make pending only the documents whose labels differ."""
        with self._db:
            for game, key, labels in games:
                changed = {label.document for label in labels ^ self._labels("game", game)}
                self._db.executemany("UPDATE documents SET key = ? WHERE id = ?", ((_PENDING, id) for id in changed))
                self._db.execute("DELETE FROM marks WHERE game = ?", (game,))
                rows = ((game, *label) for label in labels)
                self._db.executemany("INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?)", rows)
                self._db.execute("INSERT OR REPLACE INTO games VALUES (?, ?)", (game, key))
            self._db.execute("DELETE FROM games WHERE key IS NULL")

    def labels(self, document: str) -> set[LineLabel]:
        return self._labels("document", document)

    def words_shaped(self, shapes: Iterable[str]) -> list[str]:
        return self._column(f"SELECT term FROM words WHERE shape {_AMONG} ORDER BY 1", json.dumps([*shapes]))

    def words_like(self, pattern: str, limit: int) -> list[str]:
        """The shortest of those that fit a pattern of letters, figures, * and ?."""
        return self._column("SELECT term FROM words WHERE term GLOB ? ORDER BY length(term), 1 LIMIT ?", pattern, limit)

    def _put(self, keys: Mapping[str, str | None]) -> None:
        self._db.executemany("INSERT OR REPLACE INTO documents VALUES (?, ?)", keys.items())

    def _labels(self, column: str, value: str) -> set[LineLabel]:
        rows = self._db.execute(f"SELECT document, page, line, field, value FROM marks WHERE {column} = ?", (value,))
        return set(map(LineLabel._make, rows))

    def _column(self, query: str, *values: object) -> list[str]:
        return [value for (value,) in self._db.execute(query, values)]
