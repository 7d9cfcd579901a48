"""Pages for adding scans, and for what became of them."""

from typing import Annotated

from fastapi import APIRouter, File, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from starlette.datastructures import UploadFile

from api.desk import uploads
from api.desk.guards import Page
from api.desk.state import Desk, TheDesk
from api.desk.views import Text, done, show, titles_held
from corpus.changes import Removal
from dipzine.pipeline.request import Stated
from dipzine.server.inbox import UploadState
from dipzine.server.passed_over import by_advice
from dipzine.wording import counted, language_name

router = APIRouter(route_class=Page)
_UPLOADS_SHOWN = 100
_STATES = (UploadState.FAILED, UploadState.READING, UploadState.WAITING, UploadState.ADDED, UploadState.KNOWN)


@router.get("/uploads")
def upload_form(request: Request, desk: TheDesk) -> Response:
    languages = {code: language_name(code) for code in uploads.languages()}
    return _progress(request, desk, "uploads", languages=languages)


@router.get("/progress")
def progress(request: Request, desk: TheDesk) -> Response:
    return _progress(request, desk, "progress")


@router.post("/uploads")
async def upload(request: Request, desk: TheDesk) -> Response:
    form = await request.form()
    files = [file for file in form.getlist("files") if isinstance(file, UploadFile)]
    said = {name: value for name, value in form.items() if isinstance(value, str) and value}
    stated = Stated(**{name: said.get(name) for name in ("zine", "lang", "donor", "terms", "box")})
    options = "pages" in form, said.get("batch"), said.get("password")
    receipt = await run_in_threadpool(uploads.receive, desk, files, stated, *options)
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


@router.post("/uploads/forget-passed-over")
def forget_passed_over(request: Request, desk: TheDesk) -> Response:
    desk.archive.inbox.forget_passed_over()
    return done(request, "/desk/uploads", "The files that were passed over are off the list.")


@router.post("/uploads/{id}/password")
def unlock(request: Request, desk: TheDesk, id: str, password: Text = "") -> Response:
    desk.archive.retry_locked(id, password)
    return done(request, "/desk/uploads", "It is being tried with that password.")


@router.post("/uploads/clear")
def clear_uploads(request: Request, desk: TheDesk) -> Response:
    desk.archive.inbox.clear()
    return done(request, "/desk/uploads", "The finished files are off the list. Those that were added stay added.")


@router.post("/retry")
def retry(request: Request, desk: TheDesk) -> Response:
    desk.archive.retry()
    return done(request, "/desk/uploads", "Whatever failed is being tried again.")


def _progress(request: Request, desk: Desk, template: str, **context: object) -> Response:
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
        titles=titles_held(held),
        limit=desk.upload_limit,
        locked={upload.id for upload in shown if upload.is_locked},
        held_back={e.document for e in desk.folder.decisions.entries() if isinstance(e, Removal) and e.doubt},
        passed_over=by_advice(desk.archive.inbox.passed_over()),
        **context,
    )
