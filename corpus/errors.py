"""Failures that an archivist can act on."""

import sys
from importlib.util import find_spec


class ArchiveError(Exception):
    """The archive is missing, damaged or cannot be written. The message says what to do next."""


class NotFollowed(ArchiveError):
    """A change is in the log, but the work that should follow from it failed."""


def how_to_install(extra: str) -> str:
    """A sentence with the command that adds an extra to the running copy of dipzine, which is not on PyPI."""
    if find_spec("pip"):
        installer = f'"{sys.executable}" -m pip install'
    else:
        installer = f'uv pip install --python "{sys.executable}"'
    return f'In your clone of dipzine, run `{installer} ".[{extra}]"`.'
