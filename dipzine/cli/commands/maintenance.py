"""Commands that keep the archive safe, and that say which of its files are in use."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Context, Option, Typer

from dipzine.cli.commands.common import AsJson, Note, OneIssue, Password, WorkerCount, opened, show_answer, show_change
from dipzine.cli.status import Exit

if TYPE_CHECKING:
    from dipzine.archive import Archive
    from dipzine.maintenance.backups import Backup
    from dipzine.maintenance.verifying import Verification
    from dipzine.pipeline.results import IngestReport
    from dipzine.queries.issues import Provenance

Bag = Annotated[Path, Argument(metavar="DIR", help="The backup's folder.", show_default=False, readable=False)]


def register(app: Typer) -> None:
    for command, summary in (
        (verify, "Check the archive for damage."),
        (rebuild, "Make the catalogue and index again."),
        (backup, "Copy the archive into a BagIt bag."),
        (restore, "Make an archive from a backup."),
        (provenance, "List each file's donor, terms and box."),
        (batches, "List the ingests, or the files of one."),
        (divide, "Split a file into issues by page range."),
        (join, "Make several files one issue."),
        (order, "Show or set the order in which an issue's pages are read."),
        (remove, "Take an issue out of use."),
    ):
        app.command(short_help=summary)(command)


def verify(context: Context, as_json: AsJson = False) -> None:
    """Check every original's hash, the decisions, the OCR, the catalogue and the index. Exits with 1 on damage.

    Example: dipzine verify
    """
    with opened(context) as archive:
        from dipzine.cli.terminal import caution
        from dipzine.cli.views.ingests import progress_bar

        with progress_bar() as progress:
            found = archive.verify(progress=progress)
        show_answer(found, as_json, _show_verification)
        caution(found.warnings)
        raise typer.Exit(Exit.DONE if found.sound else Exit.FAILED)


def rebuild(
    context: Context,
    password: Password = None,
    workers: WorkerCount = None,
    accept_losses: Annotated[bool, Option("--accept-losses", help="Go on though decisions have been lost.")] = False,
    as_json: AsJson = False,
) -> None:
    """Make everything again from the originals and the decisions. No OCR that the archive still has is repeated.

    Example: dipzine rebuild
    """
    with opened(context) as archive:
        from dipzine.cli.views.ingests import progress_bar

        with progress_bar() as progress:
            report = archive.rebuild(password=password, workers=workers, accept_losses=accept_losses, progress=progress)
        _finish("Rebuilt", report, archive, as_json)


def backup(context: Context, folder: Bag, as_json: AsJson = False) -> None:
    """Copy the originals, decisions and OCR into a new BagIt bag. The archive may be in use meanwhile.

    Example: dipzine backup /media/usb/zines-january
    """
    with opened(context) as archive:
        from dipzine.cli.views.ingests import progress_bar, warn

        with progress_bar() as progress:
            made = archive.backup(folder, progress=progress)
        show_answer(made, as_json, _show_backup)
        raise typer.Exit(warn(made.problems, None))


def restore(
    context: Context, folder: Bag, password: Password = None, workers: WorkerCount = None, as_json: AsJson = False
) -> None:
    """Check a backup, and make a new archive from it. An archive that exists is never overwritten.

    Example: dipzine --archive restored restore /media/usb/zines-january
    """
    with opened(context) as archive:
        from dipzine.cli.views.ingests import progress_bar

        with progress_bar() as progress:
            report = archive.restore(folder, password=password, workers=workers, progress=progress)
        _finish("Restored", report, archive, as_json, "The desk has no password or tokens yet: dipzine password")


def provenance(context: Context, as_json: AsJson = False) -> None:
    """List every file with its donor, terms and box, and whether it is read, a spare copy or removed.

    Example: dipzine provenance
    """
    with opened(context) as archive:
        show_answer(archive.provenance(), as_json, _show_provenance)


def batches(
    context: Context,
    name: Annotated[str | None, Argument(metavar="BATCH", help="Its name or id.", show_default=False)] = None,
    as_json: AsJson = False,
) -> None:
    """List each ingest's batch, or show the manifest of one. `dipzine undo` takes a batch back.

    Example: dipzine batches "Ann's attic"
    """
    with opened(context) as archive:
        from dipzine.cli.views import desk_views

        if name:
            show_answer(archive.batch(name), as_json, desk_views.show_manifest)
        else:
            show_answer(archive.batches(), as_json, desk_views.show_batches)


def divide(
    context: Context,
    issue: OneIssue,
    ranges: Annotated[list[str], Argument(metavar="RANGE", help="Each issue's pages.", show_default=False)],
    as_json: AsJson = False,
) -> None:
    """Split a file that holds several issues. The file is not altered, and `dipzine undo` makes it whole.

    Example: dipzine divide bound-volume.pdf 1-12 13-24 25-
    """
    with opened(context) as archive:
        from dipzine.cli.views.lists import issue_table

        before = {each.id for each in archive.issues()}
        change = archive.divide(issue, ranges)
        if not as_json:
            issue_table(each for each in archive.issues() if each.id not in before)
        show_change(change, as_json)


def order(
    context: Context,
    issue: OneIssue,
    pages: Annotated[list[str] | None, Argument(metavar="[PAGE]...", help="Every page in order, or auto.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show the order in which an issue's pages are read, or set it. 2a and 2b are the halves of the second sheet.

    Example: dipzine order booklet.pdf 1b 2a 2b 1a
    """
    with opened(context) as archive:
        if pages:
            show_change(archive.set_page_order(issue, pages), as_json)
        else:
            show_answer(archive.page_order(issue), as_json, lambda names: print(*names))


def join(
    context: Context,
    issues: Annotated[list[str], Argument(metavar="FILE", help="The parts, in order.", show_default=False)],
    as_json: AsJson = False,
) -> None:
    """Make the parts of an issue one. No file is altered, and `dipzine undo` parts them again.

    Example: dipzine join gazette-7-front.pdf gazette-7-back.pdf
    """
    with opened(context) as archive:
        show_change(archive.join(issues), as_json)


def remove(context: Context, issue: OneIssue, note: Note = None, as_json: AsJson = False) -> None:
    """Take an issue out of the lists, games and searches. Its original is kept, and `dipzine undo` brings it back.

    Example: dipzine remove "Marmalade Gazette 3" --note "Not ours to keep"
    """
    with opened(context) as archive:
        show_change(archive.remove(issue, note=note), as_json)


def _finish(verb: str, report: "IngestReport", archive: "Archive", as_json: bool, *notes: str) -> None:
    from dipzine.cli.terminal import say
    from dipzine.cli.views.ingests import conclude
    from dipzine.cli.views.lists import holdings_sentence
    from dipzine.wording import counted

    def view(report: "IngestReport") -> None:
        ocr = f"{counted(report.pages_scanned, 'page')} needed OCR" if report.pages_scanned else "No page needed OCR"
        say((f"{verb} {holdings_sentence(archive.issues())}.", "bold"), f" {ocr}.")
        for note in notes:
            say((note, "dim"))

    show_answer(report, as_json, view)
    raise typer.Exit(conclude(report))


def _show_verification(found: "Verification") -> None:
    from dipzine.cli.terminal import say
    from dipzine.wording import counted

    for flaw in found.flaws:
        say((f"{flaw.state.capitalize()}: ", "bold"), flaw.path)
        say(flaw.message, indent=2)
    verdict = ("There is no damage.", "bold") if found.sound else ("The archive is damaged.", "bold red")
    if found.sound and any(flaw.state == "unfinished" for flaw in found.flaws):
        verdict = ("Nothing is lost, but work is unfinished.", "bold yellow")
    say(f"Checked {counted(found.originals, 'original')}, the decisions, the catalogue and the index. ", verdict)


def _show_backup(made: "Backup") -> None:
    from dipzine.cli.terminal import say
    from dipzine.wording import counted, size

    say(f"Backed up {counted(made.originals, 'original')}, with decisions and OCR, to {made.path} ({size(made.size)}).")
    say(("The desk's password and tokens are left out. Withheld pages are not: keep the backup private.", "dim"))


def _show_provenance(files: list["Provenance"]) -> None:
    from dipzine.cli.terminal import say, table

    rows: list[tuple[str | None, ...]] = []
    for file in files:
        rows.append((file.zine, file.number, file.file, file.use, file.donor, file.terms, file.box))
        rows += [(None, None, None, "the same file", each.donor, each.terms, each.box) for each in file.others]
    table(("Zine", ">No.", "File", "Use", "Donor", "Terms", "Box"), rows)
    if not files:
        say("The archive holds no files yet.")
