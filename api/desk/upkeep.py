"""Pages for backing up, restoring, verifying, rebuilding and publishing. Each is a job that runs in the background."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse
from platformdirs import user_documents_path

from api import publishing
from api.desk.exporting import CSV_FILES
from api.desk.guards import Page
from api.desk.state import Desk, TheDesk
from api.desk.views import Text, done, show
from api.templating import site_title
from corpus.upkeep import read_upkeep
from dipzine import Archive, ArchiveError
from dipzine.errors import WrongUsage
from dipzine.progress import OnProgress, Problem
from dipzine.server.jobs import Outcome
from dipzine.server.launcher import write_launcher
from dipzine.server.places import backups_in, places_for_backups, typed_folder
from dipzine.server.restoring import restore_in_place
from dipzine.wording import counted, size

router = APIRouter(route_class=Page)


def last_copies(desk: Desk) -> dict[str, object]:
    """What the pages say of the last backup and the last publishing. `entries` is None if the log cannot be read."""
    entries = None
    with suppress(ArchiveError):
        entries = len(desk.folder.decisions.history())
    return {"last": read_upkeep(desk.folder), "entries": entries, "job": desk.jobs.latest}


@router.get("/backups")
def backups(request: Request, desk: TheDesk) -> Response:
    last = read_upkeep(desk.folder).backup
    places = list(dict.fromkeys([*([Path(last.path).parent] if last else []), *places_for_backups()]))
    return show(
        request,
        "backups",
        places=places,
        bags=backups_in(places),
        home=desk.archive.path,
        tables=CSV_FILES,
        **last_copies(desk),
    )


@router.get("/publish")
def publish_form(request: Request, desk: TheDesk) -> Response:
    return show(request, "publish", usual=user_documents_path() / "dipzine site", **last_copies(desk))


@router.get("/job")
def job(request: Request, desk: TheDesk) -> Response:
    return show(request, "job", job=desk.jobs.latest)


@router.post("/backups")
def back_up(desk: TheDesk, folder: Text = "") -> Response:
    target = typed_folder(folder) / f"{desk.archive.path.name} {datetime.now():%Y-%m-%d %H.%M.%S}"

    def work(progress: OnProgress) -> Outcome:
        made = desk.archive.backup(target, progress=progress)
        summary = f"Backed up {counted(made.originals, 'original')} to {made.path} ({size(made.size)})."
        return _outcome(f"{summary} It has withheld pages too, so keep it private.", made.problems)

    return _start(desk, "The backup", work)


@router.post("/restore")
def restore(desk: TheDesk, backup: Text = "", folder: Text = "") -> Response:
    bag, target = typed_folder(backup), typed_folder(folder) if folder.strip() else None

    def in_place(progress: OnProgress) -> Outcome:
        report, old = restore_in_place(desk.archive, bag, progress)
        return _outcome(f"Restored {_holding(desk.archive)}. What was here before is kept in {old}.", report.problems)

    def beside(progress: OnProgress) -> Outcome:
        report = (other := Archive(target)).restore(bag, progress=progress)
        launcher = write_launcher(other.path, other.path.name, other.path)
        return _outcome(
            f"Restored {_holding(other)} in {target}. To open it, double-click {launcher}.", report.problems
        )

    return _start(desk, "The restore", beside if target else in_place)


@router.post("/verify")
def verify(desk: TheDesk) -> Response:
    def work(progress: OnProgress) -> Outcome:
        found = desk.archive.verify(progress=progress)
        checked = f"Checked {counted(found.originals, 'original')}, the decisions, the catalogue and the index."
        flaws = [f"{flaw.state.capitalize()}: {flaw.path}. {flaw.message}" for flaw in found.flaws]
        verdict = "There is no damage." if found.sound else "The archive is damaged."
        return Outcome(f"{checked} {verdict}", [*flaws, *found.warnings], found.sound)

    return _start(desk, "The check", work)


@router.post("/rebuild")
def rebuild(desk: TheDesk) -> Response:
    def work(progress: OnProgress) -> Outcome:
        report = desk.archive.rebuild(progress=progress)
        return _outcome(f"Rebuilt {_holding(desk.archive)}.", report.problems)

    return _start(desk, "The rebuild", work)


@router.post("/publish")
def publish(desk: TheDesk, folder: Text = "", url: Text = "", unreviewed: Annotated[bool, Form()] = False) -> Response:
    return _publish(desk, typed_folder(folder), url.strip(), site_title(), unreviewed)


@router.post("/publish/again")
def publish_again(desk: TheDesk) -> Response:
    if not (last := read_upkeep(desk.folder).publication):
        raise WrongUsage("The site has not been published yet.")
    return _publish(desk, Path(last.path), last.url, last.title, last.unreviewed)


@router.post("/launcher")
def launcher(request: Request, desk: TheDesk) -> Response:
    path = write_launcher(desk.archive.path, site_title())
    return done(request, "/desk", f"Made {path}. Double-click it whenever you want to open the archive.")


def _publish(desk: Desk, target: Path, url: str, title: str, unreviewed: bool) -> Response:
    def work(progress: OnProgress) -> Outcome:
        made = publishing.publish(desk.archive, target, unreviewed=unreviewed, url=url, title=title, progress=progress)
        sentences = [
            f"{counted(made.written, 'file')} written, {made.unchanged:,} unchanged, {made.removed:,} removed."
        ]
        if made.left_out:
            sentences.append(f"Left out: {counted(made.left_out, 'unreviewed finding')}.")
        sentences.append(f"Now copy {target} to your web host, deleting there whatever is no longer in it.")
        return _outcome(" ".join(sentences), made.problems)

    return _start(desk, "Publishing", work, "/desk/publish")


def _start(desk: Desk, title: str, work: Callable[[OnProgress], Outcome], page: str = "/desk/backups") -> Response:
    desk.jobs.start(title, work)
    return RedirectResponse(page, 303)


def _outcome(summary: str, problems: Iterable[Problem]) -> Outcome:
    faults = [f"{problem.name}: {problem.cause}." for problem in problems]
    return Outcome(summary, faults, is_good=not faults)


def _holding(archive: Archive) -> str:
    return counted(len(archive.issues()), "issue")
