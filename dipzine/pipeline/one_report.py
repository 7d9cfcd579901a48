"""Checks one report with no archive, as a gamesmaster would before printing it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from adjudicator.rules import preset
from corpus.originals import sha256_of
from dipzine.errors import WrongUsage
from dipzine.pipeline.request import StrPath
from dipzine.wording import readable
from extract.games import read_games
from extract.source import FileRef
from extract.statements import GameStatements
from ingest.encodings import decode
from ingest.errors import UnreadableFile
from ingest.options import ReadOptions
from ingest.reader import read_pages, survey
from replay.game import check_reports
from replay.history import Game
from replay.typed_position import PositionError


def adjudicate(
    path: StrPath, *, rules: str | None = None, after: Sequence[StrPath] = (), position: StrPath | None = None
) -> list[Game]:
    """The games reported in a file, replayed under the rulebook of the year `rules`.

    `after` are the files of earlier reports, oldest first. `position` is a file of the units as the first moves begin.
    Raises UnreadableFile, MissingProgram for a scan without Tesseract, and ValueError for an unknown rulebook.
    """
    try:
        rulebook = preset(rules) if rules else None
    except ValueError as error:
        raise WrongUsage(f"--rules: {error}.") from error
    earlier = []
    for each in after:
        with _named(each):
            earlier.append(_statements(Path(each)))
            if not earlier[-1].reports:
                raise UnreadableFile("no game report found")
    with _named(position):
        typed = decode(Path(position).read_bytes()) if position else None
    statements = _statements(Path(path))
    try:
        return check_reports(statements, rulebook, earlier, typed)
    except PositionError as error:
        raise WrongUsage(f"{position}: {error}.") from error


@contextmanager
def _named(path: StrPath | None) -> Iterator[None]:
    """Says which of the other files is at fault."""
    try:
        yield
    except (OSError, UnreadableFile) as error:
        raise WrongUsage(f"{path}: {error.strerror if isinstance(error, OSError) else error.cause}.") from error


def _statements(file: Path) -> GameStatements:
    options = ReadOptions()
    pages = read_pages(file, range(1, survey(file, options).pages + 1), options)
    for page in pages:
        if page.failure:
            raise UnreadableFile(f"page {page.number}: {page.failure}")
    return read_games(pages, FileRef(readable(file.name), sha256_of(file)), all_reports=True)
