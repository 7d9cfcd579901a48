"""The archivist's desk: the pages and API routes that change the archive."""

from fastapi import FastAPI

from dipzine import Archive


def install(app: FastAPI, archive: Archive) -> None:
    """Add the desk's routes: pages under /desk, and the writing half of /api/v1."""
