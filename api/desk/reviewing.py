"""Pages for the review queue, findings and corrections."""

import re
from collections import Counter
from itertools import groupby
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Path, Query, Request, Response
from fastapi.responses import RedirectResponse

from api.desk import upkeep, uploads
from api.desk.guards import Page
from api.desk.state import Desk, TheDesk
from api.desk.views import BOX, Slice, SliceNumber, Text, done, read_box, show, within_site
from dipzine import Finding, NotFound
from dipzine.errors import WrongUsage
from dipzine.pages.anchors import Span
from dipzine.pages.edits import find_words, line_text
from dipzine.pages.excerpts import picture
from dipzine.queries.review_queue import QueueKind
from dipzine.queries.reviews import finding_id, reviews
from ingest.pages import Line, MarkKind
from replay.history import ReadOrder

router = APIRouter(route_class=Page)
_LINES_A_SLICE = 150
# In a game report, orders are parted by commas, by wide gaps, or by a full stop before the next unit.
_PHRASE = re.compile(r"[^\s,;:]+(?:(?:(?<!\.) | (?![AF]\b))[^\s,;:]+)*")


@router.get("")
def overview(request: Request, desk: TheDesk) -> Response:
    waiting, work = (
        Counter(item.kind for item in desk.archive.queue()),
        uploads.work(desk, desk.archive.inbox.uploads()),
    )
    changes = desk.archive.changes(batches=True)[:5]
    context = {"issues": desk.archive.issues(), "changes": changes, **upkeep.last_copies(desk)}
    return show(request, "overview", waiting=waiting, work=work, **context)


@router.get("/queue")
def queue(request: Request, desk: TheDesk, kind: QueueKind | None = None, slice_number: SliceNumber = 1) -> Response:
    items = desk.archive.queue()
    chosen = Slice.of([item for item in items if kind in (None, item.kind)], slice_number, 10)
    issues = {issue.id: issue for issue in desk.archive.issues()}
    return show(request, "queue", waiting=Counter(item.kind for item in items), kind=kind, shown=chosen, issues=issues)


@router.post("/queue/{id}/set-aside")
def set_aside(request: Request, desk: TheDesk, id: str, back: Text = "") -> Response:
    return done(request, back, desk.archive.set_aside(id))


@router.post("/queue/{id}/{status}")
def settle_record(
    request: Request, desk: TheDesk, id: str, status: Literal["confirmed", "dismissed"], back: Text = ""
) -> Response:
    return done(request, back, desk.archive.review(id, status))


@router.post("/people")
def settle_people(request: Request, desk: TheDesk, name: Text, other: Text, same: Text, back: Text = "") -> Response:
    if same == "yes":
        desk.archive.merge("person", name, other)
    else:
        desk.archive.split("person", name, other)
    return done(request, back, desk.archive.changes()[0])


@router.get("/findings/{id}")
def finding(request: Request, desk: TheDesk, id: str, back: str = "/desk/queue") -> Response:
    back = within_site(back)
    try:
        found = desk.archive.finding(id)
    except NotFound:
        return show(request, "finding_gone", 200 if request.state.login.notice else 404, back=back)
    phases = desk.archive.game(found.game).phases
    orders = [order for record in phases if record.phase == found.phase for order in record.orders if order.printed]
    return show(
        request,
        "finding",
        finding=found,
        back=back,
        id=finding_id(found),
        review=reviews(desk.folder).get(finding_id(found)),
        involved=[order for order in orders if _bears_on(order, found)],
        others=[order for order in orders if not _bears_on(order, found)],
    )


@router.post("/findings/{id}")
def review(
    request: Request,
    desk: TheDesk,
    id: str,
    status: Annotated[Literal["confirmed", "dismissed"], Form()],
    note: Text = "",
    back: Text = "/desk/queue",
) -> Response:
    return done(request, back, desk.archive.review(id, status, note=note))


@router.get("/issues/{id}/pages/{number}")
def page(
    request: Request, desk: TheDesk, id: str, number: int, slice_number: SliceNumber = 0, line: int = 1
) -> Response:
    read, slice_number = desk.archive.page(id, number), slice_number or max(0, line - 1) // _LINES_A_SLICE + 1
    lines = Slice.of([(at, _runs(line)) for at, line in enumerate(read.lines, 1)], slice_number, _LINES_A_SLICE)
    return show(request, "page", issue=desk.archive.issue(id), page=read, shown=lines)


@router.get("/issues/{id}/pages/{number}/typing")
def typing_form(request: Request, desk: TheDesk, id: str, number: int, back: str = "") -> Response:
    read, back = desk.archive.page(id, number), back or f"/desk/issues/{id}/pages/{number}"
    lines = ("".join(f"<u>{text}</u>" if marked else text for text, marked in _runs(line)) for line in read.lines)
    return show(
        request, "typing", issue=desk.archive.issue(id), page=read, text="\n".join(lines), back=within_site(back)
    )


@router.post("/issues/{id}/pages/{number}/typing")
def type_page(
    request: Request, desk: TheDesk, id: str, number: int, text: Text = "", note: Text = "", back: Text = ""
) -> Response:
    before = set(map(finding_id, desk.archive.findings()))
    change = desk.archive.type_page(id, number, text, note=note)
    return done(request, back or f"/desk/issues/{id}/pages/{number}", change, _sequel(desk, before))


@router.get("/issues/{id}/pages/{number}/picture")
def page_picture(
    desk: TheDesk,
    id: str,
    number: Annotated[int, Path(ge=1, le=10**6)],
    box: Annotated[str | None, Query(pattern=BOX)] = None,
) -> Response:
    try:
        return Response(picture(desk.folder, id, number, read_box(box)), media_type="image/jpeg")
    except NotFound:
        return RedirectResponse("/desk/static/no-picture.svg")


@router.get("/issues/{id}/pages/{number}/lines/{line}")
def correction_form(
    request: Request, desk: TheDesk, id: str, number: int, line: int, was: str = "", offset: int = 0, back: str = ""
) -> Response:
    return _correction_form(request, desk, (id, number, line), was, offset, back)


@router.post("/issues/{id}/pages/{number}/lines/{line}")
def correct(
    request: Request,
    desk: TheDesk,
    id: str,
    number: int,
    line: int,
    text: Text = "",
    was: Text = "",
    seen: Text = "",
    offset: Annotated[int, Form()] = 0,
    mark: Text = "",
    note: Text = "",
    back: Text = "",
) -> Response:
    archive, underlined = desk.archive, {"underlined": True, "plain": False}.get(mark)
    before = set(map(finding_id, archive.findings()))
    try:
        if not was and seen.split() != line_text(archive.page(id, number), line).split():
            raise WrongUsage("This line has changed since you opened it. Please check it, and save again.")
        change = archive.correct(
            id, number, was=was, text=text, line=line, offset=offset, underlined=underlined, note=note
        )
    except WrongUsage as error:
        return _correction_form(request, desk, (id, number, line), was, offset, back, text, str(error))
    return done(request, back or f"/desk/issues/{id}/pages/{number}?line={line}", change, _sequel(desk, before))


def _sequel(desk: Desk, before: set[str]) -> str:
    if desk.archive.is_behind():
        return "It is saved, and the games and the search will follow shortly."
    after = set(map(finding_id, desk.archive.findings()))
    news = [f"Findings {verb}: {len(ids)}." for ids, verb in ((before - after, "gone"), (after - before, "new")) if ids]
    return " ".join(("The games and the search are up to date.", *news))


def _bears_on(order: ReadOrder, finding: Finding) -> bool:
    named = set(re.findall(r"\b[A-Z]{3}\b", order.order or ""))
    quoted = bool(order.order and order.order in finding.message)
    return order.order is None or quoted or order.source == finding.source or bool(named & set(finding.provinces))


def _runs(line: Line, start: int = 0, end: int | None = None) -> list[tuple[str, bool]]:
    """The text in stretches, each with whether it is read as underlined."""
    marks = [mark for mark in line.marks if mark.kind is MarkKind.UNDERLINE and mark.confidence >= 0.5]
    places = range(len(line.text))[start:end]
    stretches = groupby(places, key=lambda at: any(mark.start <= at < mark.end for mark in marks))
    return [("".join(line.text[at] for at in stretch), underlined) for underlined, stretch in stretches]


def _correction_form(
    request: Request,
    desk: Desk,
    place: tuple[str, int, int],
    was: str,
    offset: int,
    back: str,
    typed: str | None = None,
    problem: str | None = None,
) -> Response:
    id, number, line = place
    read = desk.archive.page(id, number)
    whole = line_text(read, line)
    try:
        spans = find_words(read, was, line, offset)
    except NotFound:
        spans, was = [Span(line - 1, len(whole) - len(whole.lstrip()), len(whole))], ""
    return show(
        request,
        "correct",
        400 if problem else 200,
        issue=desk.archive.issue(id),
        page=read,
        line=line,
        stretches=[
            (span.offset(read), span.box(read), _runs(read.lines[span.row], span.start, span.end)) for span in spans
        ],
        was=was,
        seen=whole,
        offset=offset,
        text=(was or whole.strip()) if typed is None else typed,
        phrases=[] if was else [(m[0], Span(line - 1, *m.span()).offset(read)) for m in _PHRASE.finditer(whole)],
        back=within_site(back) if back else f"/desk/issues/{id}/pages/{number}?line={line}",
        problem=problem,
    )
