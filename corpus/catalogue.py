"""The SQLite catalogue: everything derived from the stored pages. Deleting it loses nothing.

Each derived row carries a `key`, a hash of its inputs and of the code that made it, which says when to redo it.
"""

import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from corpus import dossiers, people
from corpus.errors import ArchiveError
from corpus.facts import SCHEMA, Facts
from extract.source import IssueRef
from ingest.pages import Origin
from replay.history import Finding, Game

T = TypeVar("T")

# For a version whose rows or index are laid out anew: the stages then run before any question is answered.
_LEAVE_UNFINISHED = "UPDATE stages SET key = 'changing' WHERE name = 'index';"
# One script a version, never edited once released: `PRAGMA user_version` counts those applied.
MIGRATIONS = (
    """
    CREATE TABLE stages (name TEXT PRIMARY KEY, key TEXT NOT NULL);
    CREATE TABLE documents (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, key TEXT, content TEXT NOT NULL,
        zine TEXT, number TEXT, year INTEGER, month INTEGER);
    CREATE TABLE pages (
        document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE, number INTEGER NOT NULL,
        original TEXT NOT NULL, original_page INTEGER NOT NULL, origin TEXT NOT NULL, failure TEXT, text TEXT NOT NULL,
        PRIMARY KEY (document, number));
    CREATE INDEX failed_pages ON pages (document) WHERE failure IS NOT NULL;
    CREATE TABLE statements (
        document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE, kind TEXT NOT NULL,
        key TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (document, kind));
    CREATE TABLE games (id TEXT PRIMARY KEY, key TEXT NOT NULL, summary TEXT NOT NULL, body TEXT NOT NULL);
    CREATE TABLE seats (game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, name TEXT NOT NULL);
    CREATE INDEX seats_by_game ON seats (game);
    CREATE TABLE findings (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, place INTEGER NOT NULL,
        verdict TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (game, place));
    """,
    SCHEMA,
    dossiers.FIRST_SCHEMA
    + """
    ALTER TABLE documents ADD COLUMN copy_of TEXT;
    ALTER TABLE documents ADD COLUMN pages INTEGER NOT NULL DEFAULT 0;
    UPDATE documents SET pages = (SELECT count(*) FROM pages WHERE document = id);
    CREATE INDEX statement_keys ON statements (kind, document, key);
    CREATE INDEX game_keys ON games (id, key);
    """,
    _LEAVE_UNFINISHED,
    f"{people.SCHEMA} DROP TABLE seats; {_LEAVE_UNFINISHED}",
    dossiers.SCHEMA + _LEAVE_UNFINISHED,
)


@dataclass(frozen=True, slots=True)
class PageText:
    """A page of a document, and where it is in the originals."""

    number: int
    original: str
    original_page: int
    origin: Origin
    failure: str | None
    text: str


@dataclass(frozen=True, slots=True)
class Issue:
    """A document, and the issue that it turned out to be. `id` is the `sha256` of the sources that point into it.

    A spare copy names the better one, which is read in its place, as `copy_of`.
    """

    id: str
    file: str
    zine: str | None
    number: str | None
    year: int | None
    month: int | None
    pages: int
    failed_pages: tuple[int, ...]
    copy_of: str | None = None

    @property
    def ref(self) -> IssueRef:
        return IssueRef(self.zine, self.number, self.year, self.month)


class VersionedIssue(NamedTuple):
    """An issue without its failed pages. `version` changes with its text, its records or its notices."""

    issue: Issue
    version: str


@dataclass(frozen=True, slots=True)
class GameSummary:
    """A game in a list. `seasons` counts its Spring and Fall moves, which run from `first` to `last`."""

    id: str
    names: tuple[str, ...]
    zines: tuple[str, ...]
    variant: bool
    seasons: int
    first: str | None
    last: str | None
    gaps: int
    findings: int
    result: str | None


class Catalogue:
    """A connection to the catalogue. Every write is one transaction, and readers need no lock."""

    def __init__(self, path: Path) -> None:
        self._db = _connect(path)
        try:
            self._db.execute("PRAGMA foreign_keys = ON")
            self._db.execute("PRAGMA synchronous = NORMAL")
            self._migrate(path)
        except BaseException:
            self._db.close()
            raise

    @property
    def facts(self) -> Facts:
        return Facts(self._db)

    @property
    def dossiers(self) -> dossiers.Dossiers:
        return dossiers.Dossiers(self._db)

    @property
    def people(self) -> people.StoredPeople:
        return people.StoredPeople(self._db)

    def fault(self) -> str | None:
        """What is wrong with the file itself, if anything."""
        (verdict,) = self._db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            return " ".join(verdict.split())
        if self._db.execute("PRAGMA foreign_key_check").fetchone():
            return "it has rows that belong to nothing"
        for table in ("statements", "games", "findings", "facts", "people"):
            if self._db.execute(f"SELECT 1 FROM {table} WHERE NOT json_valid(body)").fetchone():
                return f"some of its {table} cannot be read"
        return None

    def take(self, other: "Catalogue") -> None:
        """Become a copy of another catalogue in one step, which readers in other processes survive."""
        other._db.backup(self._db)

    def close(self) -> None:
        self._db.close()

    def _migrate(self, path: Path) -> None:
        while (version := self._db.execute("PRAGMA user_version").fetchone()[0]) < len(MIGRATIONS):
            self._db.execute("PRAGMA journal_mode = WAL")
            try:
                self._db.executescript(
                    f"BEGIN IMMEDIATE; {MIGRATIONS[version]} PRAGMA user_version = {version + 1}; COMMIT;"
                )
            except sqlite3.OperationalError:
                self._db.rollback()
                if self._db.execute("PRAGMA user_version").fetchone()[0] == version:
                    raise  # Otherwise another process has just done this step.
        if version > len(MIGRATIONS):
            raise ArchiveError(f"{path} was written by a newer dipzine: upgrade dipzine to use this archive.")

    def _pairs(self, query: str, *values: object) -> dict[str, Any]:
        return dict(self._db.execute(query, values).fetchall())

    def stage_key(self, name: str) -> str | None:
        return self._pairs("SELECT name, key FROM stages WHERE name = ?", name).get(name)

    def set_stage_key(self, name: str, key: str | None) -> None:
        with self._db:
            self._db.execute("INSERT OR REPLACE INTO stages VALUES (?, ?)", (name, key or ""))

    def document_keys(self) -> dict[str, str | None]:
        return self._pairs("SELECT id, key FROM documents")

    def document_contents(self) -> dict[str, str]:
        """A hash of each document's pages, which the later stages' keys build on."""
        return self._pairs("SELECT id, content FROM documents")

    def zines_of_documents(self) -> dict[str, str | None]:
        return self._pairs("SELECT id, zine FROM documents")

    def mark_stale(self, documents: Iterable[str]) -> None:
        with self._db:
            self._db.executemany("UPDATE documents SET key = NULL WHERE id = ?", ((id,) for id in documents))

    def mark_current(self, document: str, key: str) -> None:
        with self._db:
            self._db.execute("UPDATE documents SET key = ? WHERE id = ?", (key, document))

    def put_document(self, id: str, name: str, content: str, pages: Sequence[PageText]) -> None:
        """Store a document's pages. It stays stale until it is marked current."""
        with self._db:
            self._db.execute(
                "INSERT INTO documents (id, name, content, pages) VALUES (?, ?, ?, ?) ON CONFLICT (id) "
                "DO UPDATE SET name = excluded.name, key = NULL, content = excluded.content, pages = excluded.pages",
                (id, name, content, len(pages)),
            )
            self._db.execute("DELETE FROM pages WHERE document = ?", (id,))
            self._db.executemany(
                "INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?)",
                ((id, p.number, p.original, p.original_page, p.origin.value, p.failure, p.text) for p in pages),
            )

    def remove_documents(self, documents: Iterable[str]) -> None:
        with self._db:
            for id in documents:
                self._db.execute("DELETE FROM documents WHERE id = ?", (id,))
                self._db.execute("DELETE FROM fact_owners WHERE id = ?", (id,))

    def identify(self, issues: Mapping[str, IssueRef], spare: Mapping[str, str]) -> None:
        with self._db:
            self._db.executemany(
                "UPDATE documents SET zine = ?1, number = ?2, year = ?3, month = ?4, copy_of = ?5 "
                "WHERE id = ?6 AND (zine, number, year, month, copy_of) IS NOT (?1, ?2, ?3, ?4, ?5)",
                ((ref.zine, ref.number, ref.year, ref.month, spare.get(id), id) for id, ref in issues.items()),
            )

    def issues(self) -> list[Issue]:
        failed: dict[str, list[int]] = {}
        for id, number in self._db.execute("SELECT document, number FROM pages WHERE failure IS NOT NULL"):
            failed.setdefault(id, []).append(number)
        rows = self._db.execute("SELECT id, name, zine, number, year, month, pages, copy_of FROM documents ORDER BY id")
        return [
            Issue(id, name, zine, number, year, month, pages, tuple(sorted(failed.get(id, ()))), copy_of)
            for id, name, zine, number, year, month, pages, copy_of in rows
        ]

    def versioned_issues(self, documents: Collection[str] | None) -> dict[str, VersionedIssue]:
        """These documents, or all, by id. Unlike `issues`, it reads no more rows than it is asked for."""
        if documents is None:
            return self._versioned("")
        return self._versioned("WHERE d.id IN (SELECT value FROM json_each(?))", _json([*documents]))

    def one_issue_of_each_zine(self) -> list[Issue]:
        found = self._versioned("WHERE d.id IN (SELECT min(id) FROM documents GROUP BY zine)")
        return [each.issue for each in found.values()]

    def _versioned(self, where: str, *values: str) -> dict[str, VersionedIssue]:
        rows = self._db.execute(
            "SELECT d.id, name, zine, number, year, month, pages, content || coalesce(f.key, '') || coalesce(body, '') "
            "FROM documents d LEFT JOIN fact_owners f ON f.id = d.id "
            f"LEFT JOIN statements ON (document, kind) = (d.id, 'notices') {where}",
            values,
        )
        return {
            id: VersionedIssue(Issue(id, name, zine, number, year, month, pages, ()), version)
            for id, name, zine, number, year, month, pages, version in rows
        }

    def count_documents(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM documents").fetchone()[0])

    def characters(self, document: str) -> int:
        query = "SELECT total(length(text)) FROM pages WHERE document = ?"
        return int(self._db.execute(query, (document,)).fetchone()[0])

    def has_more_pages_than(self, pages: int) -> bool:
        return bool(self._db.execute("SELECT 1 FROM pages LIMIT 1 OFFSET ?", (pages,)).fetchone())

    def failed_pages(self) -> list[tuple[str, str, int]]:
        """Each page that could not be read, as its document, its original and its number there."""
        query = "SELECT document, original, original_page FROM pages WHERE failure IS NOT NULL"
        return self._db.execute(query).fetchall()

    def pages(self, document: str, number: int | None = None) -> list[PageText]:
        rows = self._db.execute(
            "SELECT number, original, original_page, origin, failure, text FROM pages "
            "WHERE document = ?1 AND (?2 IS NULL OR number = ?2) ORDER BY number",
            (document, number),
        )
        return [PageText(n, sha, page, Origin(origin), failure, text) for n, sha, page, origin, failure, text in rows]

    def statement_keys(self, kind: str) -> dict[str, str]:
        return self._pairs("SELECT document, key FROM statements WHERE kind = ? ORDER BY 1", kind)

    def put_statements(self, document: str, kind: str, key: str, statements: object) -> None:
        self.put_each(kind, [(document, key, statements)])

    def put_each(self, kind: str, rows: Iterable[tuple[str, str, object]]) -> None:
        """Store statements of one kind, each row being a document, a key and its statements."""
        with self._db:
            self._db.executemany(
                "INSERT OR REPLACE INTO statements VALUES (?, ?, ?, ?)",
                ((document, kind, key, _json(statements)) for document, key, statements in rows),
            )

    def statement(self, document: str, kind: str, record: type[T]) -> T:
        return self._records(record, "SELECT body FROM statements WHERE (document, kind) = (?, ?)", document, kind)[0]

    def notices(self, document: str) -> set[int]:
        """The digests of a document's paragraphs that its zine repeats."""
        query = "SELECT body FROM statements WHERE (document, kind) = (?, 'notices')"
        return set().union(*self._records(list[int], query, document))

    def remove_statements(self, document: str, kind: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM statements WHERE document = ? AND kind = ?", (document, kind))

    def statements(self, kind: str, record: type[T]) -> Iterator[tuple[str, T]]:
        decoder = msgspec.json.Decoder(record)
        for id, body in self._db.execute("SELECT document, body FROM statements WHERE kind = ? ORDER BY 1", (kind,)):
            yield id, decoder.decode(body)

    def game_keys(self) -> dict[str, str]:
        return self._pairs("SELECT id, key FROM games")

    def remove_games(self, games: Iterable[str]) -> None:
        with self._db:
            self._db.executemany("DELETE FROM games WHERE id = ?", ((id,) for id in games))

    def put_game(self, id: str, key: str, game: Game) -> None:
        with self._db:
            self._db.execute("DELETE FROM games WHERE id = ?", (id,))
            self._db.execute("INSERT INTO games VALUES (?, ?, ?, ?)", (id, key, _json(summary_of(game)), _json(game)))
            self._db.executemany(
                "INSERT INTO findings VALUES (?, ?, ?, ?)",
                ((id, place, found.verdict.value, _json(found)) for place, found in enumerate(game.findings)),
            )

    def game_summaries(self) -> list[GameSummary]:
        return self._records(GameSummary, "SELECT summary FROM games ORDER BY id")

    def games_spelt_with(self, word: str) -> list[GameSummary]:
        """The games that have a word somewhere in their summary, whatever its case."""
        return self._records(GameSummary, "SELECT summary FROM games WHERE instr(lower(summary), ?) ORDER BY id", word)

    def game(self, id: str) -> Game:
        return self._records(Game, "SELECT body FROM games WHERE id = ?", id)[0]

    def games_with_unread_orders(self) -> list[Game]:
        return self._records(Game, """SELECT body FROM games WHERE instr(body, '"order":null') ORDER BY id""")

    def findings(self) -> list[Finding]:
        return self._records(Finding, "SELECT body FROM findings ORDER BY game, place")

    def _records(self, record: type[T], query: str, *values: object) -> list[T]:
        try:
            return [msgspec.json.decode(body, type=record) for (body,) in self._db.execute(query, values)]
        except msgspec.DecodeError as error:
            raise ArchiveError(
                "The catalogue is out of date: run `dipzine ingest`, or else `dipzine rebuild`."
            ) from error


def _connect(path: Path) -> sqlite3.Connection:
    """Open the file. SQLite needs two more beside it even to read, so on a read-only or full disk it is told not to."""
    db = sqlite3.connect(path, timeout=60)
    try:
        db.execute("PRAGMA user_version")
    except sqlite3.DatabaseError as error:
        db.close()
        cannot_write = error.sqlite_errorname.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_IOERR_SHM"))
        journal = path.with_name(f"{path.name}-wal")
        if not cannot_write or (journal.exists() and journal.stat().st_size):
            raise
        return sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)
    return db


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def summary_of(game: Game) -> GameSummary:
    moves = [record.phase for record in game.phases if record.phase.endswith("M")]
    carried = [record.issue.zine for record in game.phases] + [stop.zine for stop in game.trail if stop.carried]
    return GameSummary(
        id=game.id,
        names=game.names,
        zines=tuple(dict.fromkeys(zine for zine in carried if zine)),
        variant=game.variant,
        seasons=len(moves),
        first=moves[0] if moves else None,
        last=moves[-1] if moves else None,
        gaps=len(game.gaps),
        findings=len(game.findings),
        result=game.ending.result.value if game.ending else None,
    )
