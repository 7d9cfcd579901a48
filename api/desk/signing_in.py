"""Pages for the first password, signing in and out, and tokens."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from api.desk.guards import OpenPage, Page
from api.desk.state import Desk, Notice, TheDesk
from api.desk.views import Text, done, show, within_site
from dipzine.errors import WrongUsage
from dipzine.server.access import SHORTEST_PASSWORD

outside = APIRouter(route_class=OpenPage)
router = APIRouter(route_class=Page)


@outside.get("/sign-in")
def sign_in_form(request: Request, desk: TheDesk, back: str = "/desk", lost: bool = False) -> Response:
    if not desk.access.password_stamp():
        return _first_form(request, desk)
    problem = "You had been signed out, so that is not saved yet. Sign in to go back to it." if lost else None
    return show(request, "sign_in", back=back, problem=problem)


@outside.post("/sign-in")
def sign_in(request: Request, desk: TheDesk, password: Text = "", back: Text = "") -> Response:
    if not desk.password_guesses.check(request, lambda: desk.access.is_password(password)):
        return show(request, "sign_in", 401, back=back, problem="That is not the password.")
    desk.sign_in(request, response := RedirectResponse(within_site(back), 303))
    return response


@outside.post("/first-password")
def first_password(request: Request, desk: TheDesk, code: Text = "", password: Text = "", again: Text = "") -> Response:
    if desk.access.password_stamp():
        return show(request, "sign_in", 403, back="", problem="This archive has a password already.")
    desk.folder.check()
    try:
        if not desk.password_guesses.check(request, lambda: desk.access.is_first_code(code)):
            raise WrongUsage("That is not the code.")
        return _set_password(request, desk, password, again)
    except WrongUsage as error:
        return _first_form(request, desk, code, str(error))


@router.post("/sign-out")
def sign_out(request: Request, desk: TheDesk) -> Response:
    desk.sign_out(request, response := RedirectResponse("/", 303))
    return response


@router.get("/keys")
def keys(request: Request, desk: TheDesk) -> Response:
    return _keys(request, desk)


@router.post("/password")
def change_password(request: Request, desk: TheDesk, old: Text = "", password: Text = "", again: Text = "") -> Response:
    try:
        if not desk.password_guesses.check(request, lambda: desk.access.is_password(old)):
            raise WrongUsage("That is not your present password.")
        return _set_password(request, desk, password, again)
    except WrongUsage as error:
        return _keys(request, desk, problem=str(error))


@router.post("/tokens")
def new_token(request: Request, desk: TheDesk, name: Text = "") -> Response:
    return _keys(request, desk, secret=desk.access.new_token(name)[1])


@router.post("/tokens/{id}/revoke")
def revoke_token(request: Request, desk: TheDesk, id: str) -> Response:
    desk.access.revoke(id)
    return done(request, "/desk/keys", "That token no longer works.")


def _first_form(request: Request, desk: Desk, code: str = "", problem: str | None = None) -> Response:
    if not desk.folder.exists():
        desk.archive.ingest()
    desk.access.first_code()
    file, nearby = desk.access.code_file, request.url.hostname in ("localhost", "127.0.0.1", "::1")
    nearby &= bool(request.client and request.client.host in ("127.0.0.1", "::1"))
    where = {"file": file.name, "folder": file.parent if nearby else None, "shortest": SHORTEST_PASSWORD}
    return show(request, "first_password", 400 if problem else 200, code=code, problem=problem, **where)


def _set_password(request: Request, desk: Desk, password: str, again: str) -> Response:
    if password != again:
        raise WrongUsage("The two passwords differ. Please type them again.")
    desk.access.set_password(password)
    desk.sign_in(request, response := RedirectResponse("/desk", 303), Notice("Your password is set."))
    return response


def _keys(request: Request, desk: Desk, secret: str | None = None, problem: str | None = None) -> Response:
    context = {"tokens": desk.access.tokens(), "secret": secret, "problem": problem, "shortest": SHORTEST_PASSWORD}
    return show(request, "keys", 400 if problem else 200, **context)
