"""Serves the researchers' pages, and turns the archive's refusals into replies."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import quote

from fastapi import FastAPI, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.exception_handlers import http_exception_handler
from fastapi.responses import FileResponse, RedirectResponse, Response
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException

from api.desk.state import desk_of
from api.pages import ROUTES, collectors
from api.pages.visit import Moved, Reply, Visit
from api.templating import render
from corpus.errors import ArchiveError
from dipzine.errors import NotFound, WrongUsage
from dipzine.reading_room import ReadingRoom
from dipzine.wording import size
from ingest.errors import UnreadableFile

_log = logging.getLogger(__name__)
# IIIF viewers at other libraries fetch these. Only a server that is meant for the public lets them.
_SHARED = ("manifest.json", "scan.jpg", "thumbnail.jpg")


def install(app: FastAPI, room: ReadingRoom, title: str, shared: bool) -> None:
    def endpoint(page: Callable[..., Reply]) -> Callable[[Request], Response]:
        def answer(request: Request) -> Response:
            address = request.scope["path"].removeprefix("/")
            login = desk_of(request).login(request)
            visit = Visit(room.view(), address, title, str(request.base_url), query=request.query_params, login=login)
            try:
                response = _response(page(visit, **request.path_params), request)
            except Moved as moved:
                query = request.url.query
                return RedirectResponse(f"/{quote(moved.address)}{'?' * bool(query)}{query}", 301)
            if login and response.media_type == "text/html":
                response.headers["Cache-Control"] = "no-store"
            if shared and address.endswith(_SHARED):
                response.headers["Access-Control-Allow-Origin"] = "*"
            return response

        return answer

    async def check_list(request: Request) -> Response:
        """A collector's list, which is the one thing that a reader may send. Lists are read one at a time."""
        length = request.headers.get("content-length", "")
        if not length.isdecimal() or float(length) > 2 * collectors.LARGEST_LIST:
            raise HTTPException(413, f"Please send the list in parts of under {size(collectors.LARGEST_LIST)}.")
        async with request.form(max_files=1) as form:
            sent, typed = form.get("file"), str(form.get("typed", ""))
            file = (sent.filename, await sent.read()) if isinstance(sent, UploadFile) and sent.filename else None
        async with reading_a_list:
            return await run_in_threadpool(endpoint(partial(collectors.check, typed=typed, file=file)), request)

    reading_a_list = asyncio.Lock()
    app.add_route(f"/{collectors.CHECK}", check_list, methods=["POST"], include_in_schema=False)
    for pattern, page in ROUTES:
        app.add_route(f"/{pattern}", endpoint(page), include_in_schema=False)
    for kind in (HTTPException, NotFound, WrongUsage, UnreadableFile, ArchiveError):
        app.add_exception_handler(kind, _refusal)


def _response(reply: Reply, request: Request) -> Response:
    headers = {"ETag": f'"{reply.key}"'} if reply.key else {}
    if reply.key and request.headers.get("If-None-Match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    if reply.download:
        headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(reply.download)}"
    if isinstance(reply.body, Path):
        return FileResponse(reply.body, headers=headers, media_type=reply.media_type)
    return Response(reply.body() if callable(reply.body) else reply.body, headers=headers, media_type=reply.media_type)


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, ArchiveError):
        _log.error("%s", error)  # It names folders on this computer, which are not the reader's business.
        error = HTTPException(503, "The archive cannot be read just now. The server's log says why, and what to do.")
    elif isinstance(error, UnreadableFile):
        error = HTTPException(404, "This scan cannot be shown: its file is locked, missing or damaged.")
    elif not isinstance(error, HTTPException):
        error = HTTPException(404 if isinstance(error, NotFound) else 400, str(error))
    if request.scope["path"].startswith("/api/") or error.status_code < 400:
        return await http_exception_handler(request, error)
    response = render("refusal.html", error.status_code, status=error.status_code, detail=error.detail)
    response.headers.update(error.headers or {})
    return response
