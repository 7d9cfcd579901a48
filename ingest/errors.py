"""The expected ways in which reading fails. Light enough to import anywhere."""

from collections.abc import Iterator
from contextlib import contextmanager


class UnreadableFile(Exception):
    """The file is empty, truncated, mislabelled, locked or over a limit. The caller adds the file's name."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


class MissingProgram(Exception):
    """Tesseract, or one of its languages, is not installed. The message has the command that installs it."""


@contextmanager
def as_unreadable() -> Iterator[None]:
    try:
        yield
    except (UnreadableFile, MissingProgram):
        raise
    except OSError as error:
        raise UnreadableFile(error.strerror or str(error)) from error
    except Exception as error:
        # Parsers of damaged files raise all sorts, and none of them may cost the rest of the batch.
        raise UnreadableFile(f"reading failed ({type(error).__name__}: {error})") from error
