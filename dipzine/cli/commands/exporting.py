"""Chooses the export that a format and its options ask for."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

from corpus.files import replacing
from dipzine.archive import Archive
from dipzine.errors import WrongUsage
from dipzine.exports.targets import outside
from dipzine.exports.whole import as_json


def run_export(
    archive: Archive,
    format_: str,
    game: str | None,
    issue: str | None,
    output: Path | None,
    password: str | None,
    records: str | None,
) -> None:
    """Write the export that the options ask for, to `output` or else to standard output."""
    _check_options(format_, game, issue, records)
    if format_ == "dataset":
        if game or not output:
            raise WrongUsage("--format dataset writes every game: give --output, a folder or a .zip, and not --game.")
        archive.export_dataset(output)
        return
    if issue:
        _export_issue(archive, format_, issue, output, password)
        return
    # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
    with _stream(archive, output, "utf-8-sig" if format_ == "csv" else "utf-8") as stream:
        if records and records != "findings":
            archive.export_records(stream, records)
        elif format_ == "csv":
            archive.export_findings(stream, game=game)
        elif not game:
            archive.export_json(stream)
        elif format_ == "text":
            stream.write(archive.export_game_text(game))
        elif format_ == "json":
            stream.write(as_json(archive.game(game)) + "\n")
        else:
            stream.write(as_json(archive.export_saved_game(game)) + "\n")


def _check_options(format_: str, game: str | None, issue: str | None, records: str | None) -> None:
    writes_an_issue, writes_a_game = format_ in ("pdf", "hocr", "alto"), format_ in ("diplomacy", "text")
    if records and (format_ != "csv" or game or issue):
        raise WrongUsage("--records goes with --format csv, and not with --game or --issue.")
    if writes_an_issue and (game or not issue):
        raise WrongUsage(f"--format {format_} writes one issue: give --issue, and not --game.")
    if issue and not writes_an_issue:
        raise WrongUsage("--issue goes with --format pdf, hocr or alto.")
    if writes_a_game and not game:
        raise WrongUsage(f"--format {format_} writes one game: give --game.")


def _export_issue(archive: Archive, format_: str, issue: str, output: Path | None, password: str | None) -> None:
    export = {"pdf": archive.export_pdf, "hocr": archive.export_hocr, "alto": archive.export_alto}[format_]
    if output:
        export(issue, output, password=password)
    elif format_ == "pdf":
        raise WrongUsage("--format pdf needs a file to write: give --output.")
    else:
        with TemporaryDirectory() as scratch:
            export(issue, draft := Path(scratch, "issue"), password=password)
            sys.stdout.write(draft.read_text("utf-8"))


@contextmanager
def _stream(archive: Archive, output: Path | None, encoding: str) -> Iterator[TextIO]:
    if output:
        with replacing(outside(archive.path, output)) as draft, draft.open("w", encoding=encoding, newline="") as file:
            yield file
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="")  # Or Windows would double the CSV's line ends.
        yield sys.stdout
