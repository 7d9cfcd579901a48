"""Commands that put right what was derived."""

from typing import Annotated

from typer import Argument, Context, Typer

from dipzine.cli.commands.common import AsJson, opened, show_change


def register(app: Typer) -> None:
    for command, summary in ((contact, "Say whom collectors should tell."),):
        app.command(short_help=summary)(command)


def contact(
    context: Context,
    text: Annotated[str, Argument(metavar="TEXT", help="A name and an address, or nothing.", show_default=False)],
    as_json: AsJson = False,
) -> None:
    """Say whom a collector should tell. The site's wanted list shows it to everyone, unmasked.

    Example: dipzine contact "Ann Lee, ann@example.org"
    """
    with opened(context) as archive:
        show_change(archive.set_contact(text), as_json)
