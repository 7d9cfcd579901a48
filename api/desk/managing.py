"""Pages for withholding, and for the log."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from api.desk.guards import Page
from api.desk.state import TheDesk
from api.desk.views import Slice, SliceNumber, Text, done, show, titles_held
from dipzine.queries.withheld import unsure_copies

router = APIRouter(route_class=Page)


@router.get("/withheld")
def withholdings(request: Request, desk: TheDesk) -> Response:
    standing = [change for change in desk.archive.changes() if change.kind == "withholding" and not change.undone]
    titles = titles_held(desk.archive.issues())
    return show(request, "withheld", changes=standing, unsure=unsure_copies(desk.folder), titles=titles)


@router.post("/withheld")
def withhold(
    request: Request,
    desk: TheDesk,
    issue: Text = "",
    page: Annotated[int | None, Form()] = None,
    zine: Text = "",
    note: Text = "",
) -> Response:
    change = desk.archive.withhold(issue=issue, page=page, zine=zine, note=note)
    return done(request, "/desk/withheld", change)


@router.get("/changes")
def changes(request: Request, desk: TheDesk, slice_number: SliceNumber = 1) -> Response:
    return show(request, "changes", shown=Slice.of(desk.archive.changes(batches=True), slice_number, 50))


@router.post("/changes/{id}/undo")
def undo(request: Request, desk: TheDesk, id: str, back: Text = "") -> Response:
    return done(request, back, desk.archive.undo(id))
