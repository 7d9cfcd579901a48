"""Failures that an archivist can act on."""


class ArchiveError(Exception):
    """The archive is missing, damaged or cannot be written. The message says what to do next."""
