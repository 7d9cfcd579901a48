"""Takes the forms that a signed-in archivist has on the readers' own pages."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.concurrency import run_in_threadpool

from api.desk.guards import Page
from api.desk.state import Desk, TheDesk
from api.desk.views import Text, done
from api.templating import templates
from dipzine.decisions.curating import DETAILS, Addable, Hideable
from dipzine.decisions.merging import Subject
from dipzine.queries.changes import Change

router = APIRouter(route_class=Page, prefix="/curating")
templates.globals["record_details"] = DETAILS
# A choice in a menu that is its own label.
templates.filters["twice"] = lambda value: (value, value)

What = Annotated[Subject, Form()]
Number = Annotated[int | None, Form(ge=0, le=10**9)]


@router.post("/rename")
def rename(request: Request, desk: TheDesk, what: What, name: Text, new: Text = "", back: Text = "") -> Response:
    return _done(request, desk, back, desk.archive.rename(what, name, new))


@router.post("/merge")
def merge(
    request: Request, desk: TheDesk, what: What, name: Text, other: Text, keep: Text = "", back: Text = ""
) -> Response:
    """The two are known by this one's name, unless the archivist would `keep` the other's."""
    desk.archive.merge(what, *((other, name) if keep == "other" else (name, other)))
    return _done(request, desk, back, desk.archive.changes()[0])


@router.post("/part")
def part(
    request: Request, desk: TheDesk, what: What, name: Text, other: Text = "", issue: Text = "", back: Text = ""
) -> Response:
    desk.archive.split(what, name, other.strip() or None, issue=issue or None)
    return _done(request, desk, back, desk.archive.changes()[0])


@router.post("/hide")
def hide(
    request: Request,
    desk: TheDesk,
    what: Annotated[Hideable, Form()],
    name: Text = "",
    issue: Text = "",
    page: Number = None,
    offset: Number = None,
    note: Text = "",
    back: Text = "",
) -> Response:
    change = desk.archive.hide(what, name, issue=issue or None, page=page, offset=offset, note=note)
    return _done(request, desk, back, change)


@router.post("/add")
async def add(
    request: Request,
    desk: TheDesk,
    what: Annotated[Addable, Form()],
    issue: Text,
    page: Number = None,
    line: Number = None,
    back: Text = "",
) -> Response:
    form = await request.form()
    details = {name: str(form.get(name, "")) for name in DETAILS[what]}

    def added() -> Response:
        return _done(
            request, desk, back, desk.archive.add(what, issue, page=page or 1, line=line, note=None, **details)
        )

    return await run_in_threadpool(added)


@router.post("/seat")
def seat(request: Request, desk: TheDesk, game: Text, seat: Text, name: Text = "", back: Text = "") -> Response:
    """`seat` is a power, and after a bar the player who is wrong."""
    power, _, was = seat.partition("|")
    return _done(request, desk, back, desk.archive.seat(game, power, name, was=was or None))


@router.post("/result")
def result(
    request: Request,
    desk: TheDesk,
    game: Text,
    result: Text,
    powers: Annotated[list[str] | None, Form()] = None,
    year: Text = "",
    back: Text = "",
) -> Response:
    return _done(request, desk, back, desk.archive.enter_result(game, result, powers or (), year=year))


def _done(request: Request, desk: Desk, back: str, change: Change) -> Response:
    later = "The pages will follow in a little while." if desk.archive.is_behind() else ""
    return done(request, back, change, later)
