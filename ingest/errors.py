"""The expected ways in which reading fails. Light enough to import anywhere."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager


class UnreadableFile(Exception):
    """The file is empty, truncated, mislabelled, locked or over a limit. The caller adds the file's name.

    A `transient` failure may be the machine's and not the file's, and is worth another try.
    """

    def __init__(self, cause: str, *, transient: bool = False) -> None:
        super().__init__(cause)
        self.cause = cause
        self.transient = transient


class MissingProgram(Exception):
    """Tesseract, or one of its languages, is not installed. The message has the command that installs it."""


def is_transient(error: Exception) -> bool:
    """Whether the machine ran out of memory or of disk space."""
    return isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOSPC


@contextmanager
def as_unreadable() -> Iterator[None]:
    """Turn whatever a parser raises into UnreadableFile."""
    try:
        yield
    except (UnreadableFile, MissingProgram):
        raise
    except OSError as error:
        raise UnreadableFile(error.strerror or str(error), transient=is_transient(error)) from error
    except Exception as error:
        # Parsers of damaged files raise all sorts, and none of them may cost the rest of the batch.
        raise UnreadableFile(
            f"reading failed ({type(error).__name__}: {error})", transient=is_transient(error)
        ) from error
