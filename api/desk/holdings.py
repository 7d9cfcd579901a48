"""Pages for what the archive holds on paper or will never hold, and for the archivist's own spreadsheets."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Annotated, get_args

from fastapi import APIRouter, Form, Request, Response, UploadFile

from api.desk.guards import Page
from api.desk.state import TheDesk
from api.desk.views import Text, done, show
from corpus.overrides import Overrides
from dipzine.decisions import results
from dipzine.decisions.holdings import Status, imported
from dipzine.errors import WrongUsage
from dipzine.register.words import outcome_words
from dipzine.wording import single_line
from extract.records.numbers import as_run
from ingest.errors import UnreadableFile

router = APIRouter(route_class=Page)
_LARGEST_SHEET = 100_000_000
_LONGEST_NAME = 100


@router.get("/holdings")
def holdings(request: Request, desk: TheDesk, zine: str = "", back: str = "") -> Response:
    said = [
        each for each in desk.archive.changes() if each.kind in ("marking", "holdings", "register") and not each.undone
    ]
    context: dict[str, object] = {
        "holdings": desk.archive.holdings(),
        "titles": [each.title for each in desk.archive.zines()],
    }
    context["contact"] = Overrides.of(desk.folder.decisions.entries()).contact or ""
    return show(
        request, "holdings", zine=zine, back=back, statuses=get_args(Status), changes=said, run=as_run, **context
    )


@router.post("/holdings")
def mark(
    request: Request,
    desk: TheDesk,
    status: Annotated[Status, Form()],
    zine: Text = "",
    issues: Text = "",
    archive: Text = "",
    back: Text = "",
) -> Response:
    desk.archive.mark(zine, issues, status, archive=archive.strip() or None)
    return done(request, back or "/desk/holdings", desk.archive.changes()[0])


@router.post("/holdings/contact")
def set_contact(request: Request, desk: TheDesk, contact: Text = "") -> Response:
    return done(request, "/desk/holdings", desk.archive.set_contact(contact))


@router.post("/holdings/uploads")
def preview(request: Request, desk: TheDesk, sheet: UploadFile) -> Response:
    with _previewed(request, sheet) as path:
        entry, report = imported(desk.folder, path)
    return show(request, "sheet", name=path.name, rows=entry.rows, report=report, run=as_run)


@router.post("/holdings/import")
def import_sheet(request: Request, desk: TheDesk, name: Text = "") -> Response:
    with _agreed(request, name) as path:
        desk.archive.import_holdings(path)
    return done(request, "/desk/holdings", desk.archive.changes()[0])


@router.post("/register/uploads")
def preview_register(request: Request, sheet: UploadFile) -> Response:
    with _previewed(request, sheet) as path:
        entry, report = results.imported(path)
    return show(request, "register_sheet", name=path.name, rows=entry.rows, report=report, outcome_words=outcome_words)


@router.post("/register/import")
def import_register(request: Request, desk: TheDesk, name: Text = "") -> Response:
    with _agreed(request, name) as path:
        desk.archive.import_register(path)
    return done(request, "/desk/holdings", desk.archive.changes()[0])


@contextmanager
def _previewed(request: Request, sheet: UploadFile) -> Iterator[Path]:
    """A spreadsheet as a file. If it can be read, it is kept with the login until the archivist agrees to it."""
    name = single_line(PurePath((sheet.filename or "").replace("\\", "/")).name[-_LONGEST_NAME:])
    if not name or not name.strip("."):
        raise WrongUsage("Choose a spreadsheet first.")
    data = sheet.file.read(_LARGEST_SHEET + 1)
    with _as_file(name, data) as path:
        yield path
    request.state.login.sheet = name, data


@contextmanager
def _agreed(request: Request, name: str) -> Iterator[Path]:
    sheet = request.state.login.sheet
    if not sheet or sheet[0] != name:
        raise WrongUsage("That preview is out of date. Please choose the spreadsheet again.")
    with _as_file(*sheet) as path:
        yield path
    request.state.login.sheet = None


@contextmanager
def _as_file(name: str, data: bytes) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        (path := Path(folder, name)).write_bytes(data)
        try:
            yield path
        except UnreadableFile as error:
            raise WrongUsage(str(error).replace(str(path), name)) from error
