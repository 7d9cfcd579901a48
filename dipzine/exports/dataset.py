"""The archive as tidy CSV tables with a `datapackage.json`, in a folder or a ZIP file."""

import io
import json
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, Any

from corpus.files import replacing
from corpus.folder import Folder
from dipzine.errors import WrongUsage
from dipzine.exports.dataset_tables import TABLES, Column, Contents, DatasetTable
from dipzine.exports.tables import write_table
from dipzine.exports.targets import outside
from dipzine.queries.finding_ids import finding_id
from dipzine.queries.games import all_findings
from dipzine.queries.people import all_people
from dipzine.queries.register import read_register
from dipzine.queries.reviews import reviews
from dipzine.queries.zines import all_zines
from replay.history import Game

DESCRIPTOR = "datapackage.json"


def export_dataset(folder: Folder, target: Path) -> None:
    """Write all of the archive, withheld pages included, into a folder or a file whose name ends in `.zip`."""
    if target.suffix.lower() == ".zip":
        with replacing(outside(folder.root, target)) as draft, draft.open("wb") as file:
            write_zip(file, _contents(folder))
        return
    if folder.root.resolve() in (target.resolve(), *target.resolve().parents):
        raise WrongUsage(f"{target} is inside the archive. Write exports somewhere else.")
    if target.is_file() or (any(target.glob("*.csv")) and not (target / DESCRIPTOR).exists()):
        raise WrongUsage(f"{target} is in use. Give a new folder, an earlier dataset's, or a name that ends in .zip.")
    contents = _contents(folder)
    target.mkdir(parents=True, exist_ok=True)
    for name, write in _files(contents):
        with replacing(target / name) as draft, draft.open("wb") as file:
            write(file)


def _contents(folder: Folder) -> Contents:
    def game(id: str) -> Game:
        with folder.catalogue() as catalogue:
            return replace(catalogue.game(id), findings=())

    reviewed = reviews(folder)
    findings = {finding_id(finding): finding for finding in all_findings(folder, None, None, None)}
    listed = [(id, finding, "confirmed" if id in reviewed else "unreviewed") for id, finding in findings.items()]
    return Contents(read_register(folder).entries(), game, listed, all_people(folder), all_zines(folder))


def write_zip(stream: IO[bytes], contents: Contents) -> None:
    """Write the dataset as a ZIP file. It has no dates, so the same archive gives the same bytes."""
    with zipfile.ZipFile(stream, "w") as packed:
        for name, write in _files(contents):
            member = zipfile.ZipInfo(name)
            member.compress_type, member.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
            with packed.open(member, "w") as file:
                write(file)


def _files(contents: Contents) -> Iterator[tuple[str, Callable[[IO[bytes]], object]]]:
    """Each file's name, and a function that writes it."""
    yield DESCRIPTOR, lambda file: file.write(json.dumps(descriptor(), indent=2).encode() + b"\n")
    for table in TABLES:
        yield f"{table.name}.csv", partial(_write_csv, table, contents)


def _write_csv(table: DatasetTable, contents: Contents, file: IO[bytes]) -> None:
    text = io.TextIOWrapper(file, "utf-8", errors="replace", newline="")
    rows = ([str(value).lower() if isinstance(value, bool) else value for value in row] for row in table.rows(contents))
    write_table(text, ([column.name for column in table.columns], rows))
    text.detach()


def descriptor() -> dict[str, Any]:
    """The dataset's description, as a Frictionless tabular data package."""
    return {
        "profile": "tabular-data-package",
        "name": "postal-diplomacy-games",
        "title": "Postal Diplomacy games, their players and their orders",
        "description": "Read from zines by dipzine. A cell that starts like a formula has a leading apostrophe.",
        "resources": [_resource(table) for table in TABLES],
    }


def _resource(table: DatasetTable) -> dict[str, Any]:
    keys = [
        {"fields": column.name, "reference": {"resource": column.refers_to, "fields": "id"}}
        for column in table.columns
        if column.refers_to
    ]
    schema = {"fields": [_field(column) for column in table.columns], "primaryKey": "id"}
    return {
        "profile": "tabular-data-resource",
        "name": table.name,
        "description": table.description,
        "path": f"{table.name}.csv",
        "format": "csv",
        "mediatype": "text/csv",
        "encoding": "utf-8",
        "schema": schema | ({"foreignKeys": keys} if keys else {}),
    }


def _field(column: Column) -> dict[str, str]:
    return {"name": column.name, "type": column.type, "description": column.description}
