"""Pages for adding scans, an issue's details, withholding, and the log."""

from typing import Annotated

from fastapi import APIRouter, File, Form, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from starlette.datastructures import UploadFile

from api.desk import uploads
from api.desk.guards import Page
from api.desk.state import Desk, TheDesk
from api.desk.views import Slice, SliceNumber, Text, done, show
from dipzine import Issue
from dipzine.errors import WrongUsage
from dipzine.queries.withheld import unsure_copies, withheld
from dipzine.server.inbox import UploadState
from dipzine.wording import counted, dated

router = APIRouter(route_class=Page)
_UPLOADS_SHOWN = 100
_STATES = (UploadState.FAILED, UploadState.READING, UploadState.WAITING, UploadState.ADDED, UploadState.KNOWN)


@router.get("/uploads")
def upload_form(request: Request, desk: TheDesk) -> Response:
    return _progress(request, desk, "uploads")


@router.get("/progress")
def progress(request: Request, desk: TheDesk) -> Response:
    return _progress(request, desk, "progress")


@router.post("/uploads")
async def upload(request: Request, desk: TheDesk) -> Response:
    form = await request.form()
    files = [file for file in form.getlist("files") if isinstance(file, UploadFile)]
    zine, batch = str(form.get("zine", "")), str(form.get("batch", ""))
    receipt = await run_in_threadpool(uploads.receive, desk, files, zine, "pages" in form, batch)
    if request.headers.get("accept") == "application/json":
        return JSONResponse({"passed_over": receipt.passed_over})
    others = f"Passed over, as they are not documents: {', '.join(receipt.passed_over[:10])}."
    received = f"Received {counted(len(receipt.uploads), 'document')}."
    return done(request, "/desk/uploads", received, others if receipt.passed_over else "")


@router.post("/announced/uploads")
def announce(desk: TheDesk, names: Annotated[bytes, File()]) -> Response:
    desk.archive.inbox.expect(names.decode(errors="replace").split("\n"))
    return JSONResponse({"batch": uploads.new_batch_name()})


@router.post("/uploads/forget")
def forget_missing(request: Request, desk: TheDesk) -> Response:
    desk.archive.inbox.forget_missing()
    return done(request, "/desk/uploads", "The files that did not arrive are off the list.")


@router.post("/uploads/clear")
def clear_uploads(request: Request, desk: TheDesk) -> Response:
    desk.archive.inbox.clear()
    return done(request, "/desk/uploads", "The finished files are off the list. Those that were added stay added.")


@router.post("/retry")
def retry(request: Request, desk: TheDesk) -> Response:
    desk.archive.retry()
    return done(request, "/desk/uploads", "Whatever failed is being tried again.")


@router.get("/issues")
def issues(request: Request, desk: TheDesk, q: str = "", slice_number: SliceNumber = 1) -> Response:
    words = q.casefold().split()
    found = [i for i in desk.archive.issues() if all(word in f"{i.ref} {i.file}".casefold() for word in words)]
    return show(request, "issues", q=q, shown=Slice.of(found, slice_number, 100), hidden=withheld(desk.folder))


@router.get("/issues/{id}")
def issue(request: Request, desk: TheDesk, id: str) -> Response:
    held = desk.archive.issue(id)
    return _issue(request, desk, held, _details(held))


@router.post("/issues/{id}")
def describe(request: Request, desk: TheDesk, id: str, zine: Text = "", number: Text = "", date: Text = "") -> Response:
    held, given = desk.archive.issue(id), {"zine": zine, "number": number, "date": date}
    # A guess that was merely left in the form stays a guess, which later issues may better.
    changed = {name: value for name, value in given.items() if value.strip() not in ("", _details(held)[name])}
    try:
        if not changed:
            raise WrongUsage("Nothing was changed. Type over what is wrong; an empty box is left as it was.")
        return done(request, f"/desk/issues/{held.id}", desk.archive.describe(held.id, **changed))
    except WrongUsage as error:
        return _issue(request, desk, held, given, str(error))


@router.get("/withheld")
def withholdings(request: Request, desk: TheDesk) -> Response:
    standing = [change for change in desk.archive.changes() if change.kind == "withholding" and not change.undone]
    return show(request, "withheld", changes=standing, unsure=unsure_copies(desk.folder), titles=_titles(desk))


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
    return done(request, "/desk/withheld", change, "If you publish a copy of this site, publish it again now.")


@router.get("/changes")
def changes(request: Request, desk: TheDesk, slice_number: SliceNumber = 1) -> Response:
    return show(request, "changes", shown=Slice.of(desk.archive.changes(batches=True), slice_number, 50))


@router.post("/changes/{id}/undo")
def undo(request: Request, desk: TheDesk, id: str, back: Text = "") -> Response:
    return done(request, back, desk.archive.undo(id))


def _progress(request: Request, desk: Desk, template: str) -> Response:
    every = desk.archive.inbox.uploads()
    shown = [upload for state in _STATES for upload in reversed(every) if upload.state is state][:_UPLOADS_SHOWN]
    held = desk.archive.issues()
    return show(
        request,
        template,
        work=uploads.work(desk, every),
        uploads=uploads.statuses(desk, shown),
        total=len(every),
        issues={issue.id: issue for issue in held},
        titles=sorted({issue.zine for issue in held if issue.zine}),
        limit=desk.upload_limit,
    )


def _titles(desk: Desk) -> list[str]:
    return list(dict.fromkeys(issue.zine for issue in desk.archive.issues() if issue.zine))


def _details(issue: Issue) -> dict[str, str]:
    return {"zine": issue.zine or "", "number": issue.number or "", "date": dated(issue.year, issue.month)}


def _issue(request: Request, desk: Desk, issue: Issue, given: dict[str, str], problem: str | None = None) -> Response:
    context = {"issue": issue, "given": given, "titles": _titles(desk), "hidden": withheld(desk.folder)}
    return show(request, "issue", 400 if problem else 200, problem=problem, **context)
