"""Pages for the issues: their details and copies, and removing, dividing and joining files."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.concurrency import run_in_threadpool

from api.desk.guards import Page
from api.desk.state import Desk, TheDesk
from api.desk.views import Slice, SliceNumber, Text, done, show, titles_held, within_site
from corpus.errors import ArchiveError
from dipzine import Issue, NotFound
from dipzine.errors import WrongUsage
from dipzine.pages.excerpts import page_texts
from dipzine.queries.review_queue import QueueKind
from dipzine.queries.withheld import withheld
from dipzine.wording import dated, listed

router = APIRouter(route_class=Page)
_MOST_PARTNERS = 500


@router.get("/issues")
def issues(request: Request, desk: TheDesk, q: str = "", slice_number: SliceNumber = 1) -> Response:
    words, held = q.casefold().split(), desk.archive.issues()
    found = [issue for issue in held if all(word in f"{issue.ref} {issue.file}".casefold() for word in words)]
    context = {"hidden": withheld(desk.folder), "with_spares": {issue.copy_of for issue in held}}
    return show(request, "issues", q=q, shown=Slice.of(found, slice_number, 100), **context)


@router.get("/issues/{id}")
def issue(request: Request, desk: TheDesk, id: str, back: str = "") -> Response:
    held = desk.archive.issue(id)
    return _issue(request, desk, held, _details(held), back)


@router.post("/issues/{id}")
async def describe(request: Request, desk: TheDesk, id: str) -> Response:
    # Read as it came, since a box that was emptied differs from one that was not sent.
    form = {name: str(value).strip() for name, value in (await request.form()).items()}
    return await run_in_threadpool(_describe, request, desk, id, form)


def _describe(request: Request, desk: Desk, id: str, form: dict[str, str]) -> Response:
    held, back = desk.archive.issue(id), form.get("back", "")
    given = {name: form.get(name, value) for name, value in _details(held).items()}
    # A guess that was merely left in the form stays a guess, which later issues may better.
    changed = {name: value for name, value in given.items() if value != _details(held)[name]}
    try:
        if not changed:
            raise WrongUsage("Nothing was changed. Type over what is wrong, or empty a box to clear it.")
        change = desk.archive.describe(held.id, **changed, clear=[name for name in changed if not changed[name]])
    except WrongUsage as error:
        return _issue(request, desk, held, given, back, str(error))
    return done(request, back or f"/desk/issues/{held.id}", change)


@router.post("/issues/{id}/remove")
def remove(request: Request, desk: TheDesk, id: str, note: Text = "", back: Text = "") -> Response:
    return done(request, back or "/desk/issues", desk.archive.remove(id, note=note), "Its file is kept.")


@router.post("/issues/{id}/divide")
def divide(request: Request, desk: TheDesk, id: str, ranges: Text = "") -> Response:
    held = desk.archive.issue(id)
    before = {issue.id for issue in desk.archive.issues()}
    try:
        change = desk.archive.divide(held.id, [ranges])
    except WrongUsage as error:
        return _issue(request, desk, held, _details(held), "", str(error), ranges)
    made = [str(issue.ref) if issue.zine else issue.file for issue in desk.archive.issues() if issue.id not in before]
    return done(request, "/desk/issues", change, f"They are taken as {listed(made)}." if made else "")


@router.post("/issues/{id}/order")
def order(request: Request, desk: TheDesk, id: str, pages: Text = "") -> Response:
    held = desk.archive.issue(id)
    try:
        change = desk.archive.set_page_order(held.id, [pages.strip() or "auto"])
    except WrongUsage as error:
        return _issue(request, desk, held, _details(held), "", str(error))
    return done(request, f"/desk/issues/{held.id}", change)


@router.post("/issues/{id}/join")
def join(
    request: Request, desk: TheDesk, id: str, other: Text = "", first: Annotated[bool, Form()] = False
) -> Response:
    """Join another file to this one: after it, or else `first`."""
    before = {issue.id for issue in desk.archive.issues()}
    change = desk.archive.join([other, id] if first else [id, other])
    made = next((issue.id for issue in desk.archive.issues() if issue.id not in before), None)
    return done(request, f"/desk/issues/{made}" if made else "/desk/issues", change)


@router.get("/held-back/{id}")
def held_back(request: Request, desk: TheDesk, id: str, back: str = "/desk/queue") -> Response:
    for item in desk.archive.queue(kind=QueueKind.HELD_BACK):
        if item.id == id:
            pages = page_texts(desk.folder, item.sources[0].sha256)
            return show(request, "held_back", item=item, pages=pages, back=within_site(back))
    raise NotFound("That file no longer waits for review.")


def _details(issue: Issue) -> dict[str, str]:
    return {"zine": issue.zine or "", "number": issue.number or "", "date": dated(issue.year, issue.month)}


def _issue(
    request: Request,
    desk: Desk,
    issue: Issue,
    given: dict[str, str],
    back: str,
    problem: str | None = None,
    ranges: str = "",
) -> Response:
    held, pieces = desk.archive.issues(), desk.folder.decisions.pieces()
    document = desk.folder.decisions.documents().get(issue.id)
    read = issue.copy_of or issue.id
    whole = [each for each in held if each.id not in pieces or each.id in pieces.joinings]
    return show(
        request,
        "issue",
        400 if problem else 200,
        problem=problem,
        issue=issue,
        given=given,
        ranges=ranges,
        back=within_site(back) if back else f"/desk/issues/{issue.id}",
        titles=titles_held(held),
        hidden=withheld(desk.folder),
        document=document,
        copies=[each for each in held if read in (each.id, each.copy_of)],
        can_be_divided=issue.pages > 1 and document and len(document.parts) == 1 and not document.pages,
        order=_order_of(desk, issue),
        partners=_likeliest_partners(issue, whole) if issue in whole else [],
    )


def _order_of(desk: Desk, issue: Issue) -> str:
    """Empty for a single page, and while some page is unread."""
    with suppress(ArchiveError, KeyError):
        return " ".join(desk.archive.page_order(issue.id)) if issue.pages > 1 else ""
    return ""


def _likeliest_partners(issue: Issue, held: list[Issue]) -> list[Issue]:
    """The other files that may be parts of this issue: its namesakes, files with no title or number, and the rest."""

    def distance(other: Issue) -> tuple[bool, bool, bool]:
        is_namesake = (other.zine, other.number) == (issue.zine, issue.number)
        return not is_namesake, bool(other.zine and other.number), other.zine != issue.zine

    return sorted((other for other in held if other.id != issue.id), key=distance)[:_MOST_PARTNERS]
