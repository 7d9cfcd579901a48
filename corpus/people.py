"""Who is who, as it is stored, and which spellings must be linked again.

Sightings are filed under headings. A *family* is headings that bear on one another, and is linked as a whole.
"""

import sqlite3
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import msgspec

T = TypeVar("T")

# The triggers note a heading in the same transaction as the change to it, so that no crash can lose the note.
SCHEMA = """
    CREATE TABLE stale_headings (heading TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TRIGGER sighting_added AFTER INSERT ON facts WHEN new.kind = 'sightings'
        BEGIN INSERT OR IGNORE INTO stale_headings VALUES (new.heading); END;
    CREATE TRIGGER sighting_removed AFTER DELETE ON facts WHEN old.kind = 'sightings'
        BEGIN INSERT OR IGNORE INTO stale_headings VALUES (old.heading); END;
    CREATE TRIGGER document_retitled AFTER UPDATE OF zine ON documents WHEN old.zine IS NOT new.zine
        BEGIN INSERT OR IGNORE INTO stale_headings
            SELECT heading FROM facts WHERE owner = new.id AND +kind = 'sightings'; END;
    CREATE TABLE families (heading TEXT PRIMARY KEY, family TEXT NOT NULL) WITHOUT ROWID;
    CREATE INDEX headings_by_family ON families (family);
    CREATE TABLE blocks (block TEXT, heading TEXT, PRIMARY KEY (block, heading)) WITHOUT ROWID;
    CREATE INDEX blocks_by_heading ON blocks (heading);
    CREATE TABLE people (
        number INTEGER PRIMARY KEY, family TEXT NOT NULL, id TEXT NOT NULL, surname TEXT NOT NULL,
        listed INTEGER NOT NULL, body TEXT NOT NULL);
    CREATE INDEX people_by_family ON people (family);
    CREATE INDEX people_by_id ON people (id);
    CREATE TABLE careers (person INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE, body BLOB NOT NULL);
    CREATE TABLE printings (
        person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
        name TEXT NOT NULL, game TEXT NOT NULL, file TEXT NOT NULL, slug TEXT NOT NULL, surname TEXT NOT NULL,
        PRIMARY KEY (person, name, game, file)) WITHOUT ROWID;
    CREATE INDEX printings_by_slug ON printings (slug, game);
    CREATE INDEX printings_by_surname ON printings (surname);
"""
_AMONG = "IN (SELECT value FROM json_each(?))"


class Printing(NamedTuple):
    """A person's name as it is printed: in a `game` or not and, if it is a bare surname, in which `file`."""

    name: str
    game: str
    file: str
    slug: str
    surname: str


@dataclass(frozen=True, slots=True)
class FiledPerson:
    """`surname` is the one that they go under. Someone who is only mentioned is not `listed`."""

    id: str
    surname: str
    listed: bool
    person: object
    sightings: Sequence[object]
    printings: Collection[Printing]


class StoredPeople:
    """Readers give the type of the records that they want. People come by surname, and then by id."""

    def __init__(self, db: sqlite3.Connection, *, listed: bool = True) -> None:
        self._db, self._listed = db, listed

    @property
    def unlisted(self) -> "StoredPeople":
        """The same, for finding those who are only mentioned."""
        return StoredPeople(self._db, listed=False)

    def everyone(self, record: type[T]) -> list[T]:
        return self._people(record, "true")

    def with_id(self, record: type[T], id: str) -> list[T]:
        return self._people(record, "id = ?", id)

    def printed_as(self, record: type[T], slug: str) -> list[T]:
        return self._by_printing(record, "slug = ?", slug)

    def printed_with(self, record: type[T], part: str) -> list[T]:
        """Those with a spelling whose slug has this part."""
        return self._by_printing(record, "instr(slug, ?)", part)

    def surnamed(self, record: type[T], surnames: Iterable[str]) -> list[T]:
        return self._by_printing(record, f"surname {_AMONG}", _json([*surnames]))

    def in_game(self, record: type[T], game: str, slug: str, name: str) -> list[T]:
        return self._by_printing(record, "(slug, game, name) = (?, ?, ?)", slug, game, name)

    def surnames(self) -> list[str]:
        return self._column("SELECT DISTINCT surname FROM printings")

    def names_in_games(self, surname: str) -> list[str]:
        return self._column("SELECT DISTINCT name FROM printings WHERE surname = ? AND game != '' ORDER BY 1", surname)

    def printings(self, id: str) -> list[Printing]:
        query = "SELECT name, game, file, slug, p.surname FROM printings p JOIN people ON person = number WHERE id = ?"
        return list(map(Printing._make, self._db.execute(query, (id,))))

    def sightings(self, record: type[T], id: str) -> list[T]:
        query = "SELECT c.body FROM careers c JOIN people ON person = number WHERE id = ? ORDER BY family"
        decoder = msgspec.json.Decoder(record)
        return [seen for (body,) in self._db.execute(query, (id,)) for seen in decoder.decode_lines(body)]

    def _by_printing(self, record: type[T], where: str, *values: str) -> list[T]:
        return self._people(record, f"number IN (SELECT person FROM printings WHERE {where})", *values)

    def _people(self, record: type[T], where: str, *values: str) -> list[T]:
        query = f"SELECT body FROM people WHERE listed = ? AND {where} ORDER BY surname, id, body"
        return list(map(msgspec.json.Decoder(record).decode, self._column(query, self._listed, *values)))

    def stale(self, limit: int) -> list[str]:
        """The first of the headings whose sightings have changed since they were linked."""
        return self._column("SELECT heading FROM stale_headings ORDER BY 1 LIMIT ?", limit)

    def mark_stale(self, headings: Iterable[str]) -> None:
        with self._db:
            self._db.executemany("INSERT OR IGNORE INTO stale_headings VALUES (?)", ((each,) for each in headings))

    def headings_from(self, start: str) -> list[str]:
        """The linked headings that start so."""
        return self._column("SELECT heading FROM families WHERE heading >= ?1 AND heading < ?1 || char(1114111)", start)

    def in_block(self, block: str) -> list[str]:
        return self._column("SELECT heading FROM blocks WHERE block = ?", block)

    def with_their_families(self, headings: Collection[str]) -> set[str]:
        query = f"SELECT heading FROM families WHERE family IN (SELECT family FROM families WHERE heading {_AMONG})"
        return {*headings, *self._column(query, _json([*headings]))}

    def replace(
        self,
        headings: Collection[str],
        families: Iterable[tuple[Collection[str], Iterable[FiledPerson]]],
        blocks: Mapping[str, Collection[str]],
    ) -> None:
        """Put new families in place of those of some headings. Those in `blocks` are no longer stale."""
        old, fresh, run = (_json([*headings]),), (_json([*blocks]),), self._db.execute
        with self._db:
            run(f"DELETE FROM people WHERE family IN (SELECT family FROM families WHERE heading {_AMONG})", old)
            run(f"DELETE FROM families WHERE heading {_AMONG}", old)
            run(f"DELETE FROM blocks WHERE heading {_AMONG}", fresh)
            run(f"DELETE FROM stale_headings WHERE heading {_AMONG}", fresh)
            rows = ((block, heading) for heading, own in blocks.items() for block in own)
            self._db.executemany("INSERT INTO blocks VALUES (?, ?)", rows)
            for members, people in families:
                family = min(members)
                self._db.executemany("INSERT INTO families VALUES (?, ?)", ((each, family) for each in members))
                for person in people:
                    self._add(family, person)

    def _add(self, family: str, filed: FiledPerson) -> None:
        row = family, filed.id, filed.surname, filed.listed, _json(filed.person)
        number = self._db.execute("INSERT INTO people VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
        self._db.execute("INSERT INTO careers VALUES (?, ?)", (number, _ENCODER.encode_lines(filed.sightings)))
        rows = ((number, *printing) for printing in filed.printings)
        self._db.executemany("INSERT INTO printings VALUES (?, ?, ?, ?, ?, ?)", rows)

    def _column(self, query: str, *values: object) -> list[str]:
        return [value for (value,) in self._db.execute(query, values)]


_ENCODER = msgspec.json.Encoder()


def _json(value: object) -> str:
    return _ENCODER.encode(value).decode()
