"""The hobby's records as sections of the JSON export, as CSV, and the wanted list as a paragraph."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields
from typing import TYPE_CHECKING, Any, TextIO

from dipzine.exports.whole import cell
from dipzine.pipeline.results import WrongUsage
from dipzine.queries.zines import Holdings
from extract.masthead_forms import title_key
from extract.records.kinds import Article, ListEntry, Opening, Publisher, Rating, Unread, Winner
from extract.records.numbers import as_run, read_run
from extract.source import Source
from link.missing import Wanted
from link.people import Join, Person

if TYPE_CHECKING:
    from dipzine.decisions.merging import HobbyRecords

# Each is also the name of the `Archive` method that lists it.
_PLAIN: dict[str, type] = {
    "publishers": Publisher,
    "openings": Opening,
    "lists": ListEntry,
    "people": Person,
    "ratings": Rating,
    "winners": Winner,
    "articles": Article,
    "holdings": Holdings,
    "unread": Unread,
}
_RUNS = {"issues", "on_hand", "on_paper"}
_SOURCE = ("file", "source_page", "line")
Table = tuple[Sequence[str], Iterable[Sequence[object]]]


def sections(archive: "HobbyRecords") -> dict[str, Iterable[object]]:
    zines = (
        {
            "title": z.title,
            "other_titles": z.other_titles,
            "publishers": z.publishers,
            "first_year": z.first_year,
            "last_year": z.last_year,
            "never_published": z.never_published,
        }
        for z in archive.zines()
    )
    return {"wanted": archive.wanted(), **{name: getattr(archive, name)() for name in _PLAIN}, "zines": zines}


def write_csv(stream: TextIO, archive: "HobbyRecords", records: str) -> None:
    shaped: dict[str, Callable[[], Table]] = {
        "wanted": lambda: wanted_table(archive.wanted()),
        "zines": lambda: _zines(archive),
        "seats": lambda: _seats(archive),
    }
    if records not in _PLAIN and records not in shaped:
        raise WrongUsage(
            f"There are no records called '{records}'. Choose from {', '.join(sorted([*_PLAIN, *shaped]))}."
        )
    write_table(
        stream, shaped[records]() if records in shaped else _plain(_PLAIN[records], getattr(archive, records)())
    )


def write_table(stream: TextIO, table: Table) -> None:
    writer = csv.writer(stream)
    writer.writerow(table[0])
    writer.writerows(map(cell, row) for row in table[1])


def _run(issues: Iterable[str]) -> str:
    """A spreadsheet takes `1-3` and `14/15` for dates, and `#1-3` for text."""
    run = as_run(issues)
    return f"#{run}" if re.fullmatch(r"\d+[-/]\d+|\d+, ?\d+", run) else run


def _place(source: Source | None) -> tuple[object, ...]:
    return (source.file, source.page, source.line) if source else (None, None, None)


def _plain(record: type, records: Iterable[Any]) -> Table:
    names = [field.name for field in fields(record)]
    columns = [name for name in names if name != "source"]

    def shown(name: str, value: object) -> object:
        if not isinstance(value, tuple):
            return value
        items = (f"{item.name} = {item.other}: {item.reason}" if isinstance(item, Join) else item for item in value)
        return _run(value) if name in _RUNS else "; ".join(items)

    sourced = "source" in names
    rows = (
        [*(shown(name, getattr(r, name)) for name in columns), *(_place(r.source) if sourced else ())] for r in records
    )
    return [*columns, *(_SOURCE if sourced else ())], rows


def wanted_table(wanted: Iterable[Wanted]) -> Table:
    rows = (
        (
            entry.zine,
            _run(run.issues) if (run := read_run(reason.issues)) else "all",
            "; ".join(reason.games),
            reason.why,
            *_place(reason.source),
        )
        for entry in wanted
        for reason in entry.reasons
    )
    return ("zine", "issues", "closes_gap_in", "why", *_SOURCE), rows


def _zines(archive: "HobbyRecords") -> Table:
    rows = (
        (
            z.title,
            "; ".join(z.other_titles),
            "; ".join(z.publishers),
            z.first_year,
            z.last_year,
            _run(z.holdings.issues),
            _run(z.wanted.issues) if z.wanted else "",
        )
        for z in archive.zines()
    )
    return ("title", "other_titles", "publishers", "first_year", "last_year", "held", "wanted"), rows


def _seats(archive: "HobbyRecords") -> Table:
    def rows() -> Iterator[Sequence[object]]:
        for summary in archive.games():
            for seat in archive.game(summary.id).seats:
                yield summary.id, seat.power, seat.name, seat.replacement, seat.standby, seat.team, *_place(seat.source)

    return ("game", "power", "name", "replacement", "standby", "team", *_SOURCE), rows()


def as_paragraph(wanted: Iterable[Wanted]) -> str:
    """`Abacus 8; Lantern 1, 3.`"""
    entries = sorted(wanted, key=lambda entry: title_key(entry.zine))
    # A dash keeps the number at the end of a title apart from the issues.
    parts = (f"{e.zine}{'--' if re.search(r'(?:[0-9]|[ ][IVX]+)$', e.zine) else ' '}{e.ranges}" for e in entries)
    return "; ".join(parts) + "." if entries else ""
