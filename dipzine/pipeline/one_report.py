"""Checks one report with no archive, as a gamesmaster would before printing it."""

import os
from pathlib import Path

from adjudicator.rules import preset
from corpus.originals import sha256_of
from dipzine.errors import WrongUsage
from dipzine.wording import readable
from extract.games import read_games
from extract.source import FileRef
from ingest.errors import UnreadableFile
from ingest.options import ReadOptions
from ingest.reader import read_pages, survey
from replay.game import check_reports
from replay.history import Game


def adjudicate(path: str | os.PathLike[str], *, rules: str | None = None) -> list[Game]:
    """The games reported in a file, replayed under the rulebook of the year `rules`.

    Raises UnreadableFile, MissingProgram for a scan without Tesseract, and ValueError for an unknown rulebook.
    """
    try:
        rulebook = preset(rules) if rules else None
    except ValueError as error:
        raise WrongUsage(f"--rules: {error}.") from error
    file, options = Path(path), ReadOptions()
    pages = read_pages(file, range(1, survey(file, options).pages + 1), options)
    for page in pages:
        if page.failure:
            raise UnreadableFile(f"page {page.number}: {page.failure}")
    return check_reports(read_games(pages, FileRef(readable(file.name), sha256_of(file)), all_reports=True), rulebook)
