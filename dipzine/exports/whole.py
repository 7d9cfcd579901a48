"""The archive as JSON, findings as CSV, and an issue as a searchable PDF or hOCR."""

import csv
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any, TextIO

import msgspec

from corpus.catalogue import Catalogue, Issue
from corpus.errors import ArchiveError
from corpus.folder import Folder
from dipzine.pipeline.page_text import ROOMY, kept_pages
from dipzine.pipeline.results import WrongUsage
from dipzine.queries.reviews import Review, upheld
from ingest.errors import UnreadableFile
from ingest.options import ReadOptions
from replay.history import Finding

_COLUMNS = [
    "game",
    "phase",
    "verdict",
    "fault",
    "provinces",
    "message",
    "rule",
    "sequel",
    "zine",
    "number",
    "year",
    "file",
    "page",
    "line",
]


def as_json(value: object, indent: int | None = None) -> str:
    """Pure ASCII, so that no console's encoding or control codes can spoil it."""
    return json.dumps(msgspec.to_builtins(value), indent=indent).replace("\x7f", "\\u007f")


def write_json(
    stream: TextIO,
    catalogue: Catalogue,
    issues: Sequence[Issue],
    reviews: Mapping[str, Review],
    records: Mapping[str, Iterable[object]],
) -> None:
    """An entry at a time, since a large archive's text does not fit in memory."""

    def with_pages(issue: Issue) -> dict[str, Any]:
        pages = [{"text": p.text, "origin": p.origin, "failure": p.failure} for p in catalogue.pages(issue.id)]
        return {**msgspec.to_builtins(issue), "pages": pages}

    games = map(catalogue.game, sorted(catalogue.game_keys()))
    sections: dict[str, Iterable[object]] = {
        "issues": map(with_pages, issues),
        "games": (replace(game, findings=upheld(game.findings, reviews)) for game in games),
        "findings": upheld(catalogue.findings(), reviews),
        **records,
    }
    for place, (key, entries) in enumerate(sections.items()):
        stream.write(f'{"," if place else "{"}\n"{key}": [')
        for count, entry in enumerate(entries):
            stream.write(f"{',' if count else ''}\n{as_json(entry)}")
        stream.write("\n]")
    stream.write("\n}\n")


def write_findings(stream: TextIO, findings: Iterable[Finding]) -> None:
    writer = csv.writer(stream)
    writer.writerow(_COLUMNS)
    for f in findings:
        about = (f.game, f.phase, f.verdict, f.fault, " ".join(f.provinces), f.message, f.rule, f.sequel)
        where = (f.issue.zine, f.issue.number, f.issue.year, f.source.file, f.source.page, f.source.line)
        writer.writerow(map(cell, (*about, *where)))


def cell(value: object) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    text = "" if value is None else re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(value))
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@＝＋－＠") else text


def write_issue(folder: Folder, issue: Issue, target: Path, password: str | None, *, hocr: bool) -> None:
    from ingest.outputs.writers import Original, write_hocr, write_searchable_pdf

    document, originals = folder.decisions.documents()[issue.id], []
    kept = list(kept_pages(folder, document))
    starts = [at for at, (_, original_page, _) in enumerate(kept) if original_page == 1 or not at]
    for part, (start, end) in zip(document.parts, pairwise([*starts, len(kept)]), strict=True):
        pages = [page and replace(page, number=original_page) for _, original_page, page in kept[start:end]]
        if not all(pages):
            raise ArchiveError(f"{issue.file} has pages that are not read yet. `dipzine ingest` reads them.")
        originals.append(Original(folder.originals.path(part.sha256), [page for page in pages if page], part.name))
    options, target = ReadOptions(password=password, limits=ROOMY), outside(folder.root, target)
    try:
        if hocr:
            write_hocr(originals, target, options, str(issue.ref))
        else:
            write_searchable_pdf(originals, target, options)
    except UnreadableFile as error:
        raise UnreadableFile(f"{issue.file}: {error.cause}.") from error


def outside(archive: Path, target: Path) -> Path:
    """Raises ValueError for a place where an export cannot go, or could overwrite part of the archive."""
    if archive.resolve() in target.resolve().parents:
        raise WrongUsage(f"{target} is inside the archive. Write exports somewhere else.")
    if (target.exists() and not target.is_file()) or not target.resolve().parent.is_dir():
        raise WrongUsage(f"Cannot write {target}: name an ordinary file in a folder that exists.")
    return target.resolve()
