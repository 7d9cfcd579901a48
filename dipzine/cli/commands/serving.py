"""The commands that put an archive on the web."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Context, Option

from dipzine.cli.commands.common import opened
from dipzine.cli.status import Exit
from dipzine.installation import require_own_packages

Title = Annotated[str, Option(envvar="DIPZINE_TITLE", metavar="TEXT", help="The name at the head of every page.")]
_TITLE = "Diplomacy Zine Archive"


def register(app: typer.Typer) -> None:
    app.command(short_help="Open the archive in a browser.")(serve)
    app.command(short_help="Write the archive as a web site for any file host.")(publish)
    app.command(short_help="Put a launcher for the archive on the desktop.")(shortcut)


def serve(
    context: Context,
    host: Annotated[str, Option(metavar="ADDRESS", help="Where to listen; 0.0.0.0 lets others in.")] = "127.0.0.1",
    port: Annotated[
        int | None, Option(min=0, max=65535, metavar="N", help="By default, the first free port from 8000.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="Also answer under this host name. It can be repeated.")
    ] = None,
    title: Title = _TITLE,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
) -> None:
    """Serve the reading room, the archivist's desk and the API, until Ctrl-C. A new archive starts empty.

    Example: dipzine serve --port 8080 --no-browser
    """
    with opened(context) as archive:
        require_own_packages(["api"])
        import threading
        import webbrowser

        from api import serving
        from corpus.folder import Folder
        from corpus.storage import storage_warning
        from dipzine.cli.terminal import caution, say
        from dipzine.cli.views.ingests import progress_bar
        from dipzine.reading_room import ReadingRoom

        def ready(address: str, is_open: bool) -> None:
            say("The archive is at ", (address, "bold"))
            say("Other computers can reach it, without encryption. " if is_open else "", "Ctrl-C stops it.")
            print(end="", flush=True)
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

        if not Folder(archive.path).exists():
            archive.ingest()
        with progress_bar() as progress:  # Damage is reported here, and not to the first reader.
            ReadingRoom(archive).view(progress)
        caution([*filter(None, [storage_warning(archive.path)]), *archive.notices()])
        serving.serve(archive, host, port, allow_host or (), title, ready)


def publish(
    context: Context,
    folder: Annotated[Path, Argument(metavar="DIR", help="A new folder, or one published before.")],
    url: Annotated[
        str | None, Option(metavar="ADDRESS", help="Where the site will be. IIIF manifests need it.")
    ] = None,
    unreviewed: Annotated[bool, Option("--unreviewed", help="Also show findings that nobody has confirmed.")] = False,
    title: Title = _TITLE,
) -> None:
    """Write the researchers' pages as plain files, with search. Only what has changed is written again.

    Example: dipzine publish site --url https://example.org/zines
    """
    with opened(context) as archive:
        require_own_packages(["api"])
        from api import publishing
        from dipzine.cli.terminal import say
        from dipzine.cli.views import ingests
        from dipzine.wording import counted

        with ingests.progress_bar() as progress:
            done = publishing.publish(
                archive, folder, unreviewed=unreviewed, url=url or "", title=title, progress=progress
            )
        say(f"{counted(done.written, 'file')} written, {done.unchanged:,} unchanged and {done.removed:,} removed.")
        if done.left_out:
            say(f"Left out: {counted(done.left_out, 'unreviewed finding')}. Confirm them, or give --unreviewed.")
        say(f"Copy {folder} to your web host, deleting there whatever is no longer in it.")
        if (status := ingests.warn(done.problems, None)) is not Exit.DONE:
            raise typer.Exit(status)


def shortcut(
    context: Context,
    title: Title = _TITLE,
    folder: Annotated[Path | None, Option(metavar="DIR", help="Put it here, and not on the desktop.")] = None,
) -> None:
    """Put a launcher on the desktop. A double click on it serves this archive and opens it in the browser.

    Example: dipzine shortcut --title "Ann's zines"
    """
    with opened(context) as archive:
        from dipzine.cli.terminal import say
        from dipzine.server.launcher import write_launcher

        say(f"Made {write_launcher(archive.path, title, folder)}. Double-click it to open the archive.")
