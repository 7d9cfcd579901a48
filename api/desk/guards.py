"""What every request to the desk passes through. Each route has one of these classes, so none can forget a check.

Who is asking is settled before the body is read, so a stranger cannot make the server take in a large file.
"""

import hmac
import json
import time
from collections.abc import Callable, Coroutine
from typing import Any
from urllib.parse import urlencode, urlsplit

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException
from starlette.types import Message

from api.desk.state import Answered, Login, desk_of
from api.desk.views import came_from, show
from corpus.errors import NotFollowed
from dipzine import ArchiveError, NotFound
from dipzine.errors import WrongUsage
from dipzine.keys import key_of
from dipzine.wording import size

_FORM_LIMIT = 1_000_000
# For the boundaries and names round the files of an upload.
_PACKING = 1.001
_DOUBLE_CLICK_SECONDS = 5

Handler = Callable[[Request], Coroutine[Any, Any, Response]]


class OpenEndpoint(APIRoute):
    """Anyone may ask, though not from another site's page."""

    def get_route_handler(self) -> Handler:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            request = self._bounded(request)
            try:
                if request.method != "GET" and _is_from_elsewhere(request):
                    raise HTTPException(403, "That request came from another site, and was refused.")
                response = await self.admit(request) or await self.answer(request, handle)
            except (HTTPException, RequestValidationError, NotFound, WrongUsage, ArchiveError, OSError) as error:
                failure = _as_http(error)
                response = self.refusal(request, failure)
                response.headers.update(failure.headers or {})
            finally:
                await request.close()
            response.headers.setdefault("Cache-Control", "no-store")
            return response

        return guarded

    async def admit(self, request: Request) -> Response | None:
        """Raises HTTPException, or gives the reply, if the request may not go on."""
        return None

    async def answer(self, request: Request, handle: Handler) -> Response:
        return await handle(request)

    def refusal(self, request: Request, failure: HTTPException) -> Response:
        return Response(json.dumps({"detail": failure.detail}), failure.status_code, media_type="application/json")

    def _bounded(self, request: Request) -> Request:
        limit = desk_of(request).upload_limit if self.path.endswith("/uploads") else _FORM_LIMIT
        declared, received = request.headers.get("content-length", ""), 0

        async def receive() -> Message:
            nonlocal received
            if not declared.isdecimal() or float(declared) <= limit * _PACKING:
                message = await request.receive()
                if (received := received + len(message.get("body", b""))) <= limit * _PACKING:
                    return message
            raise HTTPException(413, f"That is over the limit of {size(limit)} at a time.")

        return Request(request.scope, receive)


class Endpoint(OpenEndpoint):
    """Needs a token. Cookies count for nothing here, so there is no request to forge."""

    async def admit(self, request: Request) -> None:
        desk = desk_of(request)
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not await run_in_threadpool(
            desk.token_guesses.check, request, lambda: desk.access.is_token(secret.strip())
        ):
            raise HTTPException(401, "This needs an archivist's token.", {"WWW-Authenticate": "Bearer"})


class OpenPage(OpenEndpoint):
    def refusal(self, request: Request, failure: HTTPException) -> Response:
        if _wants_json(request):
            return super().refusal(request, failure)
        about = {"saved": isinstance(failure, _Saved), "is_damage": failure.status_code == 503}
        return show(request, "refusal", failure.status_code, message=failure.detail, back=came_from(request), **about)


class Page(OpenPage):
    """Needs a login, and in a form the login's own CSRF token."""

    async def admit(self, request: Request) -> Response | None:
        login = request.state.login = desk_of(request).login(request)
        if not login and _wants_json(request):
            raise HTTPException(401, "You are no longer signed in. Please reload this page.")
        if not login:
            here = f"{request.url.path}?{request.url.query}".rstrip("?")
            query = {"back": here} if request.method == "GET" else {"back": came_from(request), "lost": "true"}
            return RedirectResponse(f"/desk/sign-in?{urlencode(query)}", 303)
        if request.method != "GET":
            given = str((await request.form()).get("csrf", ""))
            if not hmac.compare_digest(given.encode("utf-8", "replace"), login.csrf.encode()):
                raise HTTPException(403, "That form is out of date. Please go back to it, and send it again.")
        return None

    async def answer(self, request: Request, handle: Handler) -> Response:
        """A login's forms take turns, and one that is sent twice running gets the first one's answer."""
        if request.method == "GET" or "/uploads" in self.path:
            return await handle(request)
        login: Login = request.state.login
        form = key_of(request.url.path, [(name, str(value)) for name, value in (await request.form()).multi_items()])
        arrived = time.monotonic()
        await run_in_threadpool(login.turn.acquire)
        try:
            last = login.last_form
            if last and last.form == form and arrived < last.at + _DOUBLE_CLICK_SECONDS:
                login.notice = last.notice
                return last.response
            login.last_form, response = None, await handle(request)
            if response.status_code < 400:
                login.last_form = Answered(form, response, login.notice, time.monotonic())
            return response
        finally:
            login.turn.release()


class _Saved(HTTPException):
    """The change was saved, and then something failed."""


def _wants_json(request: Request) -> bool:
    return request.headers.get("accept") == "application/json"


def _is_from_elsewhere(request: Request) -> bool:
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    try:
        return "origin" in request.headers and urlsplit(request.headers["origin"]).netloc != request.headers.get("host")
    except ValueError:
        return True


def _as_http(error: Exception) -> HTTPException:
    match error:
        case HTTPException():
            return error
        case RequestValidationError():
            return HTTPException(422, " ".join(f"{each['loc'][-1]}: {each['msg']}." for each in error.errors()))
        case NotFollowed():
            return _Saved(503, str(error))
        case NotFound():
            return HTTPException(404, str(error))
        case WrongUsage():
            return HTTPException(400, str(error))
        case OSError():
            return HTTPException(503, f"The archive cannot be written to: {error.strerror or error}.")
    return HTTPException(503, str(error))
