"""The command line's exit statuses."""

from enum import IntEnum


class Exit(IntEnum):
    DONE = 0
    FAILED = 1
    USAGE = 2
    MISSING_PROGRAM = 3
    INTERRUPTED = 130
