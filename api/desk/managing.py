"""Pages for adding scans, an issue's details, withholding, and the log."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from starlette.datastructures import UploadFile

from api.desk import uploads
from api.desk.guards import Page
from api.desk.state import Gate, TheGate
from api.desk.views import Sheet, SheetNumber, Text, done, show
from dipzine import Issue
from dipzine.pipeline.results import WrongUsage
from dipzine.queries.withheld import withheld
from dipzine.server.inbox import UploadState
from dipzine.wording import counted, dated

router = APIRouter(route_class=Page)
_UPLOADS_SHOWN = 100
_STATES = (UploadState.FAILED, UploadState.READING, UploadState.WAITING, UploadState.ADDED, UploadState.KNOWN)


@router.get("/uploads")
def upload_form(request: Request, gate: TheGate) -> Response:
    return _progress(request, gate, "uploads")


@router.get("/progress")
def progress(request: Request, gate: TheGate) -> Response:
    return _progress(request, gate, "progress")


@router.post("/uploads")
async def upload(request: Request, gate: TheGate) -> Response:
    form = await request.form()
    files = [file for file in form.getlist("files") if isinstance(file, UploadFile)]
    receipt = await run_in_threadpool(uploads.receive, gate, files, str(form.get("zine", "")), "pages" in form)
    if request.headers.get("accept") == "application/json":
        return JSONResponse({"passed_over": receipt.passed_over})
    others = f"Passed over, as they are not documents: {', '.join(receipt.passed_over[:10])}."
    received = f"Received {counted(len(receipt.uploads), 'document')}."
    return done(request, "/desk/uploads", received, others if receipt.passed_over else "")


@router.post("/uploads/clear")
def clear_uploads(request: Request, gate: TheGate) -> Response:
    gate.archive.inbox.clear()
    return done(request, "/desk/uploads", "The finished files are off the list. Those that were added stay added.")


@router.post("/retry")
def retry(request: Request, gate: TheGate) -> Response:
    gate.archive.retry()
    return done(request, "/desk/uploads", "Whatever failed is being tried again.")


@router.get("/issues")
def issues(request: Request, gate: TheGate, q: str = "", sheet: SheetNumber = 1) -> Response:
    words = q.casefold().split()
    found = [i for i in gate.archive.issues() if all(word in f"{i.ref} {i.file}".casefold() for word in words)]
    return show(request, "issues", q=q, sheet=Sheet.of(found, sheet, 100), hidden=withheld(gate.folder))


@router.get("/issues/{id}")
def issue(request: Request, gate: TheGate, id: str) -> Response:
    held = gate.archive.issue(id)
    return _issue(request, gate, held, _details(held))


@router.post("/issues/{id}")
def describe(request: Request, gate: TheGate, id: str, zine: Text = "", number: Text = "", date: Text = "") -> Response:
    held, given = gate.archive.issue(id), {"zine": zine, "number": number, "date": date}
    # A guess that was merely left in the form stays a guess, which later issues may better.
    changed = {name: value for name, value in given.items() if value.strip() not in ("", _details(held)[name])}
    try:
        if not changed:
            raise WrongUsage("Nothing was changed. Type over what is wrong; an empty box is left as it was.")
        return done(request, f"/desk/issues/{held.id}", gate.archive.describe(held.id, **changed))
    except WrongUsage as error:
        return _issue(request, gate, held, given, str(error))


@router.get("/withheld")
def withholdings(request: Request, gate: TheGate) -> Response:
    standing = [change for change in gate.archive.changes() if change.kind == "withholding" and not change.undone]
    return show(request, "withheld", changes=standing, titles=_titles(gate))


@router.post("/withheld")
def withhold(
    request: Request,
    gate: TheGate,
    issue: Text = "",
    page: Annotated[int | None, Form()] = None,
    zine: Text = "",
    note: Text = "",
) -> Response:
    change = gate.archive.withhold(issue=issue, page=page, zine=zine, note=note)
    return done(request, "/desk/withheld", change, "If you publish a copy of this site, publish it again now.")


@router.get("/changes")
def changes(request: Request, gate: TheGate, sheet: SheetNumber = 1) -> Response:
    return show(request, "changes", sheet=Sheet.of(gate.archive.changes(), sheet, 50))


@router.post("/changes/{id}/undo")
def undo(request: Request, gate: TheGate, id: str, back: Text = "") -> Response:
    return done(request, back, gate.archive.undo(id))


def _progress(request: Request, gate: Gate, template: str) -> Response:
    every = gate.archive.inbox.uploads()
    shown = [upload for state in _STATES for upload in reversed(every) if upload.state is state][:_UPLOADS_SHOWN]
    held = gate.archive.issues()
    return show(
        request,
        template,
        work=uploads.work(gate, every),
        uploads=list(map(uploads.UploadStatus.of, shown)),
        total=len(every),
        issues={issue.id: issue for issue in held},
        titles=sorted({issue.zine for issue in held if issue.zine}),
        limit=gate.upload_limit,
    )


def _titles(gate: Gate) -> list[str]:
    return list(dict.fromkeys(issue.zine for issue in gate.archive.issues() if issue.zine))


def _details(issue: Issue) -> dict[str, str]:
    return {"zine": issue.zine or "", "number": issue.number or "", "date": dated(issue.year, issue.month)}


def _issue(request: Request, gate: Gate, issue: Issue, given: dict[str, str], problem: str | None = None) -> Response:
    context = {"issue": issue, "given": given, "titles": _titles(gate), "hidden": withheld(gate.folder)}
    return show(request, "issue", 400 if problem else 200, problem=problem, **context)
