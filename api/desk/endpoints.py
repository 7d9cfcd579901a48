"""The writing half of the API."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import APIRouter, Depends, File, Form, HTTPException, Path, Query, Request, Response, UploadFile
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from api.desk import uploads
from api.desk.guards import Endpoint, OpenEndpoint
from api.desk.state import TheDesk
from api.desk.views import BOX, read_box
from dipzine import Issue, Manifest
from dipzine.pages.excerpts import picture
from dipzine.pipeline.request import Stated
from dipzine.queries.changes import Change
from dipzine.queries.review_queue import QueueItem, QueueKind
from dipzine.server.access import Token
from ingest.pages import Page

T = TypeVar("T")
PageNumber = Annotated[int, Path(ge=1, le=10**6)]


class Refusal(BaseModel):
    detail: str


class Portion(BaseModel, Generic[T]):
    """Part of a list of `total` items."""

    total: int
    offset: int
    items: list[T]


@dataclass(frozen=True, slots=True)
class Paging:
    limit: Annotated[int, Query(ge=0, le=1000)] = 50
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0

    def of(self, items: Sequence[T]) -> Portion[T]:
        return Portion(total=len(items), offset=self.offset, items=list(items[self.offset :][: self.limit]))


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class TokenRequest(_Body):
    password: str
    name: str = Field(description="What the token is for.")


class NewToken(BaseModel):
    token: Token
    secret: str = Field(description="Send it as `Authorization: Bearer SECRET`. It is not shown again.")


class CorrectionRequest(_Body):
    issue: str = Field(description="Its id, its file's name, or its title and number.")
    page: int
    was: str | None = Field(None, description="The words as they are read now. Without them, all of `line`.")
    text: str | None = Field(None, description="The words as they are printed.")
    line: int | None = None
    offset: int | None = Field(None, description="Where `was` starts in the page's text, if it is repeated.")
    underlined: bool | None = None
    note: str | None = None


class DetailsRequest(_Body):
    zine: str | None = None
    number: str | None = None
    date: str | None = None
    clear: list[Literal["zine", "number", "date"]] = Field([], description="The details that it does not have.")


class ReviewRequest(_Body):
    status: Literal["confirmed", "dismissed"]
    note: str | None = None


class WithholdingRequest(_Body):
    issue: str | None = None
    page: int | None = None
    zine: str | None = None
    note: str | None = None


class PairRequest(_Body):
    what: Literal["person", "zine", "game"]
    name: str
    other: str


ThePaging = Annotated[Paging, Depends()]
_REFUSALS: dict[int | str, dict[str, Any]] = {
    code: {"model": Refusal} for code in (400, 401, 403, 404, 413, 422, 429, 503)
}
outside = APIRouter(route_class=OpenEndpoint, responses=_REFUSALS)
# Endpoint makes the check. This dependency only describes it.
router = APIRouter(route_class=Endpoint, responses=_REFUSALS, dependencies=[Depends(HTTPBearer(auto_error=False))])


@outside.post("/tokens", status_code=201)
def make_token(request: Request, desk: TheDesk, body: TokenRequest) -> NewToken:
    """Exchange the archivist's password for a token, which every other route of the desk needs."""
    if not desk.password_guesses.check(request, lambda: desk.access.is_password(body.password)):
        raise HTTPException(401, "That is not the password.")
    token, secret = desk.access.new_token(body.name)
    return NewToken(token=token, secret=secret)


@router.get("/tokens")
def list_tokens(desk: TheDesk, paging: ThePaging) -> Portion[Token]:
    return paging.of(desk.access.tokens())


@router.delete("/tokens/{id}", status_code=204)
def revoke_token(desk: TheDesk, id: str) -> None:
    desk.access.revoke(id)


@router.post("/uploads", status_code=202)
def upload_files(
    desk: TheDesk,
    files: Annotated[list[UploadFile], File(description="Folders in a name are clues to the title, and no more.")],
    zine: Annotated[str | None, Form(description="The title, instead of the guess.")] = None,
    pages: Annotated[bool, Form(description="The images in each folder are the pages of one issue.")] = False,
    batch: Annotated[str | None, Form(description="The batch's name. A name given before adds to that batch.")] = None,
    lang: Annotated[str | None, Form(description="Tesseract's languages, such as `eng+deu`.")] = None,
    password: Annotated[str | None, Form(description="Opens the batch's locked PDFs. It is not stored.")] = None,
    donor: Annotated[str | None, Form()] = None,
    terms: Annotated[Literal["gift", "loan"] | None, Form()] = None,
    box: Annotated[str | None, Form()] = None,
) -> uploads.Receipt:
    """Add up to 1 GB and 1,000 files at a time. They are read in the background."""
    stated = Stated(zine, lang=lang, donor=donor, terms=terms, box=box)
    return uploads.receive(desk, files, stated, pages, batch, password)


@router.get("/uploads")
def list_uploads(desk: TheDesk, paging: ThePaging) -> Portion[uploads.UploadStatus]:
    """Every upload and how it is getting on, newest first."""
    return paging.of(uploads.statuses(desk, desk.archive.inbox.uploads()[::-1]))


@router.delete("/uploads", status_code=204)
def clear_finished_uploads(desk: TheDesk) -> None:
    desk.archive.inbox.clear()


@router.get("/work")
def background_work(desk: TheDesk) -> uploads.Work:
    return uploads.work(desk, desk.archive.inbox.uploads())


@router.post("/retry", status_code=202)
def retry_failures(desk: TheDesk) -> uploads.Work:
    """Try failed pages and failed uploads again, in the background."""
    desk.archive.retry()
    return background_work(desk)


@router.get("/queue")
def review_queue(desk: TheDesk, paging: ThePaging, kind: QueueKind | None = None) -> Portion[QueueItem]:
    return paging.of(desk.archive.queue(kind=kind))


@router.post("/queue/{id}/set-aside", status_code=201)
def set_aside(desk: TheDesk, id: str) -> Change:
    """Take an item off the queue, and leave the archive as it is."""
    return desk.archive.set_aside(id)


@router.get("/issues")
def list_all_issues(desk: TheDesk, paging: ThePaging) -> Portion[Issue]:
    """Every issue, withheld ones too."""
    return paging.of(desk.archive.issues())


@router.patch("/issues/{id}")
def describe_issue(desk: TheDesk, id: str, body: DetailsRequest) -> Change:
    """Give an issue's title, number or date, in place of the guess."""
    return desk.archive.describe(id, **body.model_dump())


@router.get("/issues/{id}/pages/{number}")
def page_as_read(desk: TheDesk, id: str, number: PageNumber) -> Page:
    """Its lines, word boxes and marks, with corrections made and nothing masked."""
    return desk.archive.page(id, number)


@router.get(
    "/issues/{id}/pages/{number}/picture", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}}
)
def page_picture(
    desk: TheDesk,
    id: str,
    number: PageNumber,
    box: Annotated[str | None, Query(pattern=BOX, description="left,top,right,bottom in fractions.")] = None,
) -> Response:
    """The whole page, or the crop round a source's box."""
    return Response(picture(desk.folder, desk.archive.issue(id).id, number, read_box(box)), media_type="image/jpeg")


@router.post("/corrections", status_code=201)
def correct(desk: TheDesk, body: CorrectionRequest) -> Change:
    """Correct an order, a mark or a line. The reply waits up to 20 seconds for the replay; then see `/work`."""
    return desk.archive.correct(**body.model_dump())


@router.post("/findings/{id}/review", status_code=201)
def review_finding(desk: TheDesk, id: str, body: ReviewRequest) -> Change:
    return desk.archive.review(id, body.status, note=body.note)


@router.post("/withholdings", status_code=201)
def withhold(desk: TheDesk, body: WithholdingRequest) -> Change:
    """Keep an `issue`, one `page` of it, or a `zine` from the public. Undo the change to show it again."""
    return desk.archive.withhold(**body.model_dump())


@router.post("/merges", status_code=201)
def merge(desk: TheDesk, body: PairRequest) -> Change:
    """Make two people, zines or games one, known by `name`."""
    desk.archive.merge(body.what, body.name, body.other)
    return desk.archive.changes()[0]


@router.post("/splits", status_code=201)
def keep_apart(desk: TheDesk, body: PairRequest) -> Change:
    desk.archive.split(body.what, body.name, body.other)
    return desk.archive.changes()[0]


@router.get("/changes")
def list_changes(desk: TheDesk, paging: ThePaging) -> Portion[Change]:
    """Every change that the archivist has made, newest first."""
    return paging.of(desk.archive.changes())


@router.get("/batches")
def list_batches(desk: TheDesk, paging: ThePaging) -> Portion[Manifest]:
    """Each ingest with its files, newest first. A batch is undone as a change is."""
    return paging.of(desk.archive.batches())


@router.post("/changes/{id}/undo", status_code=201)
def undo_change(desk: TheDesk, id: str) -> Change:
    return desk.archive.undo(id)
