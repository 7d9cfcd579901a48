"""The web application: the reading room's pages, the JSON API and the archivist's desk."""

from collections.abc import Iterable
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from api.safety import Guard
from api.templating import STATIC
from dipzine.archive import Archive


def create_app(archive: Archive, *, hosts: Iterable[str] = ()) -> FastAPI:
    """`hosts` are the names under which it answers, beside localhost."""
    app = FastAPI(
        title="dipzine", version=version("dipzine"), openapi_url="/api/v1/openapi.json", docs_url=None, redoc_url=None
    )
    app.mount("/static", StaticFiles(directory=STATIC))
    if find_spec("api.desk") and hasattr(desk := import_module("api.desk"), "install"):
        desk.install(app, archive)
    app.add_middleware(Guard, hosts=tuple(hosts))
    return app
