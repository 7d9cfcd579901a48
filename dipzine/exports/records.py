"""The hobby's records as sections of the JSON export, as CSV, and the wanted list as a paragraph."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields
from typing import Any, TextIO

from corpus.folder import Folder
from corpus.overrides import Overrides
from dipzine.errors import WrongUsage
from dipzine.exports.tables import Table, cell, write_table
from dipzine.queries.games import all_games, find_game
from dipzine.queries.people import all_people
from dipzine.queries.records import Registers, open_registers, printed_records
from dipzine.queries.zine_facts import bibliography, repeated
from dipzine.queries.zines import Holdings, Zine, all_holdings, all_wanted, all_zines
from extract.mastheads.titles import title_key
from extract.records.kinds import Article, ListEntry, Opening, Placing, Publisher, Rating, Repeats, Unread, Winner
from extract.records.numbers import as_run, read_run
from extract.source import Source
from link.missing import Wanted
from link.people import Person
from link.people_groups import Join

# Records that are exported field by field.
_PLAIN: dict[str, type] = {
    "publishers": Publisher,
    "openings": Opening,
    "lists": ListEntry,
    "polls": Placing,
    "people": Person,
    "ratings": Rating,
    "winners": Winner,
    "articles": Article,
    "holdings": Holdings,
    "unread": Unread,
}
TABLES = sorted([*_PLAIN, "wanted", "zines", "seats", "catalogue"])
_REGISTERS: dict[str, Callable[[Registers], Sequence[object]]] = {
    "publishers": Registers.publishers,
    "openings": Registers.openings,
    "lists": Registers.lists,
    "polls": Registers.polls,
}
# What the export leaves out of a zine, since other sections have it.
_ELSEWHERE = {"holdings", "wanted", "files", "entries"}
_OF_A_ZINE = {
    "editors": "Edited by",
    "issues": "Issues known",
    "status": "Status",
    "abbreviations": "Abbreviated",
    "hosts": "A subzine of",
    "placings": "In polls",
}
_RUNS = {"issues", "on_hand", "on_paper"}
_SOURCE = ("file", "source_page", "line")


def record_sections(folder: Folder) -> dict[str, Iterable[object]]:
    """The JSON export's sections of records, by their keys."""
    kept = [field.name for field in fields(Zine) if field.name not in _ELSEWHERE]
    zines = ({name: getattr(zine, name) for name in kept} for zine in all_zines(folder))
    return {"wanted": all_wanted(folder), **{name: _listed(folder, name) for name in _PLAIN}, "zines": zines}


def write_csv(stream: TextIO, folder: Folder, records: str) -> None:
    """Write one kind of record, named as in the JSON export."""
    if records in _PLAIN:
        table = _plain(_PLAIN[records], _listed(folder, records))
    elif records == "wanted":
        table = wanted_table(all_wanted(folder))
    elif records == "zines":
        table = _zines(folder)
    elif records == "seats":
        table = _seats(folder)
    elif records == "catalogue":
        table = _catalogue(folder)
    else:
        raise WrongUsage(f"There are no records called '{records}'. Choose from {', '.join(TABLES)}.")
    write_table(stream, table)


def _listed(folder: Folder, records: str) -> Sequence[object]:
    if records == "people":
        return all_people(folder)
    if records == "holdings":
        return all_holdings(folder)
    if records in _REGISTERS:
        with open_registers(folder) as registers:
            return _REGISTERS[records](registers)
    return printed_records(folder, records, _PLAIN[records])


def _run(issues: Iterable[str]) -> str:
    """Issues as a run. `1-3` and `14/15` gain a `#`, or a spreadsheet would take them for dates."""
    run = as_run(issues)
    return f"#{run}" if re.fullmatch(r"\d+[-/]\d+|\d+, ?\d+", run) else run


def _place(source: Source | None) -> tuple[object, ...]:
    return (source.file, source.page, source.line) if source else (None, None, None)


def _plain(record: type, records: Iterable[Any]) -> Table:
    names = [field.name for field in fields(record)]
    columns = [name for name in names if name != "source"]

    def shown(name: str, value: object) -> object:
        if isinstance(value, Repeats):
            return repeated(value)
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
            (_run(run.issues) or reason.issues) if (run := read_run(reason.issues)) else "all",
            "; ".join(reason.games),
            reason.why,
            *_place(reason.source),
        )
        for entry in wanted
        for reason in entry.reasons
    )
    return ("zine", "issues", "closes_gap_in", "why", *_SOURCE), rows


def _zines(folder: Folder) -> Table:
    rows = (
        (
            z.title,
            "; ".join(z.other_titles),
            "; ".join(z.publishers),
            z.first_year,
            z.last_year,
            _run(z.holdings.issues),
            _run(z.wanted.issues) if z.wanted else "",
            *(bibliography(z).get(label, "") for label in _OF_A_ZINE.values()),
        )
        for z in all_zines(folder)
    )
    return ("title", "other_titles", "publishers", "first_year", "last_year", "held", "wanted", *_OF_A_ZINE), rows


def _seats(folder: Folder) -> Table:
    def rows() -> Iterator[Sequence[object]]:
        for summary in all_games(folder):
            for seat in find_game(folder, summary.id).seats:
                yield summary.id, seat.power, seat.name, seat.replacement, seat.standby, seat.team, *_place(seat.source)

    return ("game", "power", "name", "replacement", "standby", "team", *_SOURCE), rows()


def _catalogue(folder: Folder) -> Table:
    """The archivist's imported catalogues, with the columns that dipzine makes no use of."""
    imported = Overrides.of(folder.decisions.entries()).rows()
    others = list(dict.fromkeys(heading for row in imported for heading in row.other))
    rows = ((r.zine, _run(r.issues), r.date, r.file, r.box, *map(r.other.get, others)) for r in imported)
    return ("zine", "issues", "date", "file", "box", *map(cell, others)), rows


def as_paragraph(wanted: Iterable[Wanted]) -> str:
    """The wanted list as running text: `Abacus 8; Lantern 1, 3.`"""
    entries = sorted(wanted, key=lambda entry: title_key(entry.zine))
    # A dash keeps the number at the end of a title apart from the issues.
    parts = (f"{e.zine}{'--' if re.search(r'(?:[0-9]|[ ][IVX]+)$', e.zine) else ' '}{e.ranges}" for e in entries)
    return "; ".join(parts) + "." if entries else ""
