"""The web application: the reading room's pages, the JSON API and the archivist's desk."""

import mimetypes
from collections.abc import Iterable
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from api import desk, public_routes, reference, register_routes, site
from api.safety import Guard
from api.templating import STATIC, TITLE, Titled
from dipzine.archive import Archive
from dipzine.reading_room import ReadingRoom

# Python takes these from Windows' registry, where other programs often spoil them, and a browser then refuses the file.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(archive: Archive, *, hosts: Iterable[str] = (), title: str = TITLE) -> FastAPI:
    """The whole web application. `hosts` are the names under which it answers, beside localhost."""
    hosts = tuple(hosts)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = FastAPI(
        title="dipzine", version=version("dipzine"), openapi_url="/api/v1/openapi.json", docs_url=None, redoc_url=None
    )
    app.state.reading_room = room = ReadingRoom(archive)
    app.mount("/static", StaticFiles(directory=STATIC))
    site.install(app, room, title, shared=bool(hosts))
    app.include_router(public_routes.router)
    app.include_router(register_routes.router)
    app.include_router(reference.router)
    desk.install(app, archive)
    app.add_middleware(Guard, hosts=hosts)
    app.add_middleware(Titled, title=title)
    return app
