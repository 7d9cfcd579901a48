"""Commands that put right what was derived."""

from typing import Annotated, Literal

from typer import Argument, Context, Option, Typer

from dipzine.cli.commands.common import AsJson, Note, OneIssue, opened, show_change

Text = Annotated[str | None, Option(metavar="TEXT")]
Line = Annotated[int | None, Option(min=1, metavar="N", help="The line, as `dipzine page` numbers it.")]


def register(app: Typer) -> None:
    for command, summary in (
        (rename, "List a person, zine or game under a new name."),
        (hide, "Hide a false person, zine, game or record."),
        (add, "Add a record that was missed."),
        (seat, "Correct, remove or add a power's player."),
        (contact, "Say whom collectors should tell."),
    ):
        app.command(short_help=summary)(command)


def rename(
    context: Context,
    what: Annotated[Literal["person", "zine", "game"], Argument(show_default=False)],
    name: Annotated[str, Argument(metavar="NAME", show_default=False)],
    new: Annotated[str, Argument(metavar="NEW", show_default=False)],
    as_json: AsJson = False,
) -> None:
    """List a person, zine or game under a new name. The old one still finds it.

    Example: dipzine rename person "Hilda Quenell" "Hilda Quennell"
    """
    with opened(context) as archive:
        show_change(archive.rename(what, name, new), as_json)


def hide(
    context: Context,
    what: Annotated[
        Literal[
            "person", "zine", "game", "publisher", "opening", "poll", "list", "article", "rating", "winner", "mention"
        ],
        Argument(
            metavar="KIND",
            help="A person, zine, game, publisher, opening, poll, list, article, rating, winner or mention.",
            show_default=False,
        ),
    ],
    name: Annotated[str, Argument(metavar="NAME", help="Its name, or some words of a record.", show_default=False)],
    issue: Annotated[str | None, Option("--issue", metavar="ISSUE", help="The issue that prints the record.")] = None,
    page: Annotated[int | None, Option(min=1, metavar="N", help="The page.")] = None,
    line: Line = None,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Leave something false out of every list and export. The page's text is untouched.

    Example: dipzine hide publisher "Spring Builds" --issue "Marmalade Gazette 3"
    """
    with opened(context) as archive:
        show_change(archive.hide(what, name, issue=issue, page=page, line=line, note=note), as_json)


def add(
    context: Context,
    what: Annotated[Literal["person", "game", "publisher", "opening", "poll", "article"], Argument(show_default=False)],
    issue: OneIssue,
    page: Annotated[int, Option(min=1, metavar="N", help="The page.")] = 1,
    line: Line = None,
    name: Annotated[str | None, Option(metavar="TEXT", help="The person, publisher, author or GM.")] = None,
    zine: Text = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The game, kind of game, poll or article.")] = None,
    place: Text = None,
    country: Text = None,
    year: Annotated[int | None, Option(metavar="N")] = None,
    number: Annotated[int | None, Option(metavar="N", help="The rank, or the players wanted.")] = None,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Add a record that a page prints, and that was missed.

    Example: dipzine add publisher "Marmalade Gazette 3" --name "Ann Lee" --zine "Plum Post"
    """
    with opened(context) as archive:
        details = {"name": name, "zine": zine, "title": title, "place": place, "country": country}
        change = archive.add(what, issue, page=page, line=line, note=note, year=year, number=number, **details)
        show_change(change, as_json)


def seat(
    context: Context,
    game: Annotated[str, Argument(metavar="GAME", show_default=False)],
    power: Annotated[str, Argument(metavar="POWER", show_default=False)],
    name: Annotated[str | None, Argument(metavar="NAME", help="The right player.", show_default=False)] = None,
    was: Annotated[str | None, Option(metavar="NAME", help="The player who is listed, and is wrong.")] = None,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Correct a power's player in every issue at once. With only --was, remove one; with only NAME, add one.

    Example: dipzine seat 1974ZQ Austria "Hilda Quennell" --was "Hilda Duenna"
    """
    with opened(context) as archive:
        show_change(archive.seat(game, power, name, was=was, note=note), as_json)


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
