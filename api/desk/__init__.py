"""The archivist's desk: the pages and API routes that change the archive."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from fastapi import APIRouter, FastAPI
from fastapi.staticfiles import StaticFiles

from api.desk import adding, curating, endpoints, exporting, holdings, issues, managing, reviewing, signing_in, upkeep
from api.desk.state import Desk
from dipzine import Archive, ArchiveError

# The pages that need a login.
PAGES = tuple(
    each.router for each in (adding, curating, exporting, holdings, issues, managing, reviewing, signing_in, upkeep)
)


def install(app: FastAPI, archive: Archive) -> None:
    """Add the desk's routes: pages under /desk, and the writing half of the API under /api/v1/desk."""
    desk = app.state.desk = Desk(archive.path)

    @asynccontextmanager
    async def running(_: FastAPI) -> AsyncIterator[None]:
        # An archive that can only be read is still served.
        with suppress(OSError, ArchiveError):
            if desk.folder.exists() and not desk.access.password_stamp():
                code = desk.access.first_code()
                print(f"To choose a password at the archivist's desk, you will need this code: {code}", file=sys.stderr)
        desk.archive.resume()
        yield
        desk.archive.stop()

    app.mount("/desk/static", StaticFiles(directory=Path(__file__).parent / "static"))
    app.include_router(APIRouter(lifespan=running))
    for pages in (signing_in.outside, *PAGES):
        app.include_router(pages, prefix="/desk", include_in_schema=False)
    for routes in (endpoints.outside, endpoints.router):
        app.include_router(routes, prefix="/api/v1/desk", tags=["Archivist's desk"])
