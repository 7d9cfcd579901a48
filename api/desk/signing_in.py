"""Pages for the first password, signing in and out, and tokens."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from api.desk.guards import OpenPage, Page
from api.desk.state import Gate, Notice, TheGate
from api.desk.views import Text, done, show, within_desk
from dipzine.pipeline.results import WrongUsage
from dipzine.server.access import SHORTEST_PASSWORD

outside = APIRouter(route_class=OpenPage)
router = APIRouter(route_class=Page)


@outside.get("/sign-in")
def sign_in_form(request: Request, gate: TheGate, back: str = "/desk", lost: bool = False) -> Response:
    if not gate.access.password_stamp():
        return _first_form(request, gate)
    problem = "You had been signed out, so that was not saved. Please sign in and do it again." if lost else None
    return show(request, "sign_in", back=back, problem=problem)


@outside.post("/sign-in")
def sign_in(request: Request, gate: TheGate, password: Text = "", back: Text = "") -> Response:
    if not gate.password_guesses.check(request, lambda: gate.access.is_password(password)):
        return show(request, "sign_in", 401, back=back, problem="That is not the password.")
    gate.sign_in(request, response := RedirectResponse(within_desk(back), 303))
    return response


@outside.post("/first-password")
def first_password(request: Request, gate: TheGate, code: Text = "", password: Text = "", again: Text = "") -> Response:
    if gate.access.password_stamp():
        return show(request, "sign_in", 403, back="", problem="This archive has a password already.")
    gate.folder.check()
    try:
        if not gate.password_guesses.check(request, lambda: gate.access.is_first_code(code)):
            raise WrongUsage("That is not the code.")
        return _set_password(request, gate, password, again)
    except WrongUsage as error:
        return _first_form(request, gate, code, str(error))


@router.post("/sign-out")
def sign_out(request: Request, gate: TheGate) -> Response:
    gate.sign_out(request, response := RedirectResponse("/", 303))
    return response


@router.get("/keys")
def keys(request: Request, gate: TheGate) -> Response:
    return _keys(request, gate)


@router.post("/password")
def change_password(request: Request, gate: TheGate, old: Text = "", password: Text = "", again: Text = "") -> Response:
    try:
        if not gate.password_guesses.check(request, lambda: gate.access.is_password(old)):
            raise WrongUsage("That is not your present password.")
        return _set_password(request, gate, password, again)
    except WrongUsage as error:
        return _keys(request, gate, problem=str(error))


@router.post("/tokens")
def new_token(request: Request, gate: TheGate, name: Text = "") -> Response:
    return _keys(request, gate, secret=gate.access.new_token(name)[1])


@router.post("/tokens/{id}/revoke")
def revoke_token(request: Request, gate: TheGate, id: str) -> Response:
    gate.access.revoke(id)
    return done(request, "/desk/keys", "That token no longer works.")


def _first_form(request: Request, gate: Gate, code: str = "", problem: str | None = None) -> Response:
    if not gate.folder.exists():
        gate.archive.ingest()
    gate.access.first_code()
    file, nearby = gate.access.code_file, request.url.hostname in ("localhost", "127.0.0.1", "::1")
    nearby &= bool(request.client and request.client.host in ("127.0.0.1", "::1"))
    where = {"file": file.name, "folder": file.parent if nearby else None, "shortest": SHORTEST_PASSWORD}
    return show(request, "first_password", 400 if problem else 200, code=code, problem=problem, **where)


def _set_password(request: Request, gate: Gate, password: str, again: str) -> Response:
    if password != again:
        raise WrongUsage("The two passwords differ. Please type them again.")
    gate.access.set_password(password)
    gate.sign_in(request, response := RedirectResponse("/desk", 303), Notice("Your password is set."))
    return response


def _keys(request: Request, gate: Gate, secret: str | None = None, problem: str | None = None) -> Response:
    context = {"tokens": gate.access.tokens(), "secret": secret, "problem": problem, "shortest": SHORTEST_PASSWORD}
    return show(request, "keys", 400 if problem else 200, **context)
