"""Reads the boards that an archivist has added."""

from pathlib import Path

from adjudicator.board import Board, read_board, shipped_boards
from adjudicator.board_file import BoardError
from corpus.errors import ArchiveError
from corpus.settings import Settings
from ingest.encodings import decode
from ingest.errors import UnreadableFile


def board_texts(settings: Settings, path: Path) -> tuple[str, ...]:
    """The text of each board that the settings at `path` name. Raises ArchiveError for a faulty or missing one."""
    texts = tuple(_checked(path.with_name("boards") / name) for name in settings.boards)
    known = sorted(board.name for board in (*boards_in(texts), *shipped_boards()))
    for game, section in settings.games.items():
        if section.board not in (None, *known):
            raise ArchiveError(f'{path}, under "{game}": there is no board {section.board!r}, only {", ".join(known)}')
    return texts


def boards_in(texts: tuple[str, ...]) -> list[Board]:
    return [read_board(text) for text in texts]


def _checked(path: Path) -> str:
    try:
        text = decode(path.read_bytes())
        read_board(text)
    except OSError as error:
        raise ArchiveError(f"The board {path} cannot be read: {error.strerror}.") from error
    except (BoardError, UnreadableFile) as error:
        raise ArchiveError(f"The board {path} cannot be used: {error}") from error
    return text
