"""The options that commands share, and how they open the archive, print answers and report failures."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer
from typer import Argument, Context, Option

from dipzine.cli.status import Exit
from dipzine.installation import HiddenPackage

if TYPE_CHECKING:
    from dipzine.archive import Archive
    from dipzine.queries.changes import Change


T = TypeVar("T")
AsJson = Annotated[bool, Option("--json", help="Print JSON instead.")]
OneIssue = Annotated[str, Argument(metavar="ISSUE", help="Its file, or its title and number.", show_default=False)]
Note = Annotated[str | None, Option(metavar="TEXT", help="A note for the log.")]
OneZine = Annotated[str | None, Option(metavar="TITLE", help="Only this zine.")]
Password = Annotated[
    str | None, Option(envvar="DIPZINE_PASSWORD", metavar="TEXT", help="Opens locked PDFs. It is not stored.")
]
WorkerCount = Annotated[int | None, Option(min=1, metavar="N", help="Processes to use; by default one a core.")]


@contextmanager
def reported() -> Iterator[None]:
    """Turns each expected failure into one line and its exit status."""
    from corpus.errors import ArchiveError
    from dipzine.cli.terminal import complain
    from dipzine.errors import NotFound, WrongUsage
    from ingest.errors import MissingProgram, UnreadableFile

    try:
        yield
    except BrokenPipeError:
        raise
    except KeyboardInterrupt:
        complain("Interrupted. Every finished page is kept: run the command again to go on.")
        raise typer.Exit(Exit.INTERRUPTED) from None
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
        raise typer.Exit(Exit.FAILED) from None
    except (ArchiveError, HiddenPackage, NotFound, UnreadableFile, WrongUsage, MissingProgram) as error:
        complain(str(error))
        statuses = {WrongUsage: Exit.USAGE, MissingProgram: Exit.MISSING_PROGRAM}
        raise typer.Exit(statuses.get(type(error), Exit.FAILED)) from None


@contextmanager
def opened(context: Context) -> Iterator["Archive"]:
    """The archive. After the command's answer come the reasons, if any, why it may be incomplete."""
    with reported():
        from dipzine.archive import Archive
        from dipzine.cli.terminal import caution

        archive = Archive(context.obj)
        try:
            yield archive
        except typer.Exit:
            caution(archive.notices())
            raise
        caution(archive.notices())


def show_answer(value: T, as_json: bool, view: Callable[[T], None]) -> None:
    if as_json:
        from dipzine.exports import whole

        print(whole.as_json(value, indent=2))
    else:
        view(value)


def show_change(change: "Change", as_json: bool) -> None:
    from dipzine.cli.terminal import say

    show_answer(change, as_json, lambda _: say(f"{change.summary}. ", (f"To undo it: dipzine undo {change.id}", "dim")))
