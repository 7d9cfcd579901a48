"""Commands for the archivist's corrections, reviews and keys."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option, Typer

from dipzine.cli.commands.common import AsJson, Note, OneIssue, opened, show_answer, show_change

if TYPE_CHECKING:
    from dipzine.archive import Archive
    from dipzine.server.access import Access

PageNumber = Annotated[int, Option(min=1, metavar="N", help="The page.")]
AnId = Annotated[str, Argument(metavar="ID", show_default=False)]


def register(app: Typer) -> None:
    for command, summary in (
        (queue, "List what waits for review."),
        (page, "Show a page's text, with its lines numbered."),
        (correct, "Correct an order, a mark or a line of text."),
        (type_page, "Give the whole text of a page."),
        (describe, "Give an issue's title, number or date."),
        (confirm, "Confirm a finding."),
        (dismiss, "Dismiss a finding."),
        (set_aside, "Take an item off the review queue."),
        (withhold, "Keep a page, an issue or a zine from the public."),
        (changes, "List the archivist's changes."),
        (undo, "Undo a change."),
        (password, "Set the password for the archivist's desk."),
        (token, "Make, list or revoke API tokens."),
    ):
        app.command(short_help=summary)(command)


def queue(
    context: Context,
    kind: Annotated[
        str | None,
        Option(
            metavar="WORD",
            help="Only one kind, such as finding, unclear, unread, held-back, record, unidentified or merge.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List findings to review, readings that are unclear, unidentified issues and suggested merges, with their ids.

    Example: dipzine queue --kind unclear
    """
    with opened(context) as archive:
        from dipzine.cli.views import desk_views

        show_answer(archive.queue(kind=kind), as_json, desk_views.show_queue)


def page(
    context: Context,
    issue: OneIssue,
    number: Annotated[int, Argument(metavar="PAGE", min=1)] = 1,
    as_json: AsJson = False,
) -> None:
    """Show a page as it is read and corrected. Underlines are shown as ^^^.

    Example: dipzine page "Marmalade Gazette 3" 1
    """
    with opened(context) as archive:
        from dipzine.cli.views import desk_views

        show_answer(archive.page(issue, number), as_json, desk_views.show_page)


def correct(
    context: Context,
    issue: OneIssue,
    page: PageNumber = 1,
    line: Annotated[int | None, Option(min=1, metavar="N", help="The line; all of it, without --was.")] = None,
    was: Annotated[str | None, Option(metavar="WORDS", help="The words as they are read now.")] = None,
    to: Annotated[str | None, Option(metavar="WORDS", help="The words as they are printed.")] = None,
    underlined: Annotated[
        bool | None, Option("--underlined/--not-underlined", help="Correct the mark.", show_default=False)
    ] = None,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Say what a page really prints. The replay and the index follow, and the correction outlasts new OCR.

    Example: dipzine correct "Marmalade Gazette 3" --page 1 --was "A Eud-Ser" --to "A Bud-Ser"
    """
    with opened(context) as archive:
        show_change(
            archive.correct(issue, page, was=was, text=to, line=line, underlined=underlined, note=note), as_json
        )


def type_page(
    context: Context,
    issue: OneIssue,
    file: Annotated[Path, Argument(metavar="FILE", help="A text file with what the page says.", readable=False)],
    page: PageNumber = 1,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Give the whole text of a page that OCR cannot read. Put <u> and </u> round what is underlined.

    Example: dipzine type-page "Marmalade Gazette 3" typed.txt --page 2
    """
    with opened(context) as archive:
        from ingest.encodings import decode

        show_change(archive.type_page(issue, page, decode(file.read_bytes()), note=note), as_json)


def describe(
    context: Context,
    issue: OneIssue,
    zine: Annotated[str | None, Option(metavar="TITLE", help="The zine's title.")] = None,
    number: Annotated[str | None, Option(metavar="N", help="The issue's number: 12, 14/15, III.2.")] = None,
    date: Annotated[str | None, Option("--date", metavar="DATE", help="The issue's date: 1976, 1976-03.")] = None,
    clear: Annotated[
        list[str] | None, Option(metavar="DETAIL", help="It has no zine, number or date. It can be repeated.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Give an issue's title, number or date, in place of the guess.

    Example: dipzine describe scan-0042.pdf --zine "The Marmalade Gazette" --number 3
    """
    with opened(context) as archive:
        show_change(archive.describe(issue, zine=zine, number=number, date=date, clear=clear or ()), as_json)


def confirm(context: Context, id: AnId, note: Note = None, as_json: AsJson = False) -> None:
    """Say that a finding or a doubtful record is right, as the page has it. `dipzine queue` gives its id.

    Example: dipzine confirm 5c1e07a9b2d4
    """
    with opened(context) as archive:
        show_change(archive.review(id, "confirmed", note=note), as_json)


def dismiss(context: Context, id: AnId, note: Note = None, as_json: AsJson = False) -> None:
    """Say that a finding or a doubtful record is wrong. It is then left out of lists, exports and public pages.

    Example: dipzine dismiss 5c1e07a9b2d4 --note "A house rule allowed it"
    """
    with opened(context) as archive:
        show_change(archive.review(id, "dismissed", note=note), as_json)


def set_aside(context: Context, id: AnId, as_json: AsJson = False) -> None:
    """Take an item off the review queue, and leave the archive as it is.

    Example: dipzine set-aside 5c1e07a9b2d4
    """
    with opened(context) as archive:
        show_change(archive.set_aside(id), as_json)


def withhold(
    context: Context,
    issue: Annotated[str | None, Argument(metavar="ISSUE", help="Its file, or its title and number.")] = None,
    page: Annotated[int | None, Option(min=1, metavar="N", help="Only this page of the issue.")] = None,
    zine: Annotated[str | None, Option(metavar="TITLE", help="A whole zine, instead of an issue.")] = None,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Keep a page, an issue or a zine out of the reading room, its API and what you publish. `undo` shows it again.

    Example: dipzine withhold "Marmalade Gazette 3" --page 2 --note "Asked by the author"
    """
    with opened(context) as archive:
        from corpus.folder import Folder
        from dipzine.cli.terminal import caution
        from dipzine.queries.withheld import unsure_copies

        show_change(archive.withhold(issue=issue, page=page, zine=zine, note=note), as_json)
        caution(copy.message for copy in unsure_copies(Folder(archive.path)))


def changes(context: Context, as_json: AsJson = False) -> None:
    """List every correction, review, merge, withholding and batch, newest first.

    Example: dipzine changes
    """
    with opened(context) as archive:
        from dipzine.cli.views import desk_views

        show_answer(archive.changes(batches=True), as_json, desk_views.show_changes)


def undo(context: Context, id: AnId, as_json: AsJson = False) -> None:
    """Undo a change, or take back a batch of files. `dipzine changes` gives its id.

    Example: dipzine undo 9f3b60c41a
    """
    with opened(context) as archive:
        show_change(archive.undo(id), as_json)


def password(context: Context) -> None:
    """Set the desk's password, or replace a forgotten one. It is asked for, or read from standard input.

    Example: dipzine password
    """
    with opened(context) as archive:
        import sys

        from typer import prompt

        from dipzine.cli.terminal import say

        access = _access(archive)
        if sys.stdin.isatty():
            access.set_password(prompt("New password", hide_input=True, confirmation_prompt=True))
        else:
            access.set_password(sys.stdin.readline().rstrip("\r\n"))
        say("The password is set. Anyone who was signed in must sign in again.")


def token(
    context: Context,
    name: Annotated[str | None, Argument(metavar="NAME", help="Make a token with this name.")] = None,
    revoke: Annotated[str | None, Option(metavar="ID", help="End this token.")] = None,
    as_json: AsJson = False,
) -> None:
    """Make a token for a program that uses the API, and print it once. With no NAME, list the tokens.

    Example: dipzine token "scanner script"
    """
    with opened(context) as archive:
        from dipzine.cli.views import desk_views

        access = _access(archive)
        if revoke:
            access.revoke(revoke)
        if name is None:
            show_answer(access.tokens(), as_json, desk_views.show_tokens)
        else:
            made, secret = access.new_token(name)
            show_answer({"token": made, "secret": secret}, as_json, lambda _: print(secret))


def _access(archive: "Archive") -> "Access":
    from corpus.folder import Folder
    from dipzine.server.access import Access

    if not Folder(archive.path).exists():
        archive.ingest()
    return Access(archive.path)
