"""Commands for people, zines, publishers, openings, holdings and statistics."""

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Context, Option

from dipzine.cli.commands.common import AsJson, OneZine, opened, show_answer
from dipzine.cli.commands.core import app

__all__ = ["app"]  # With these commands added to it.

AsCsv = Annotated[bool, Option("--csv", help="Print CSV instead.")]


def _one_format(**chosen: bool) -> None:
    from dipzine.errors import WrongUsage

    if sum(chosen.values()) > 1:
        raise WrongUsage(f"Give only one of {', '.join(f'--{name}' for name, given in chosen.items() if given)}.")


@app.command(short_help="List the people that the zines name.")
def people(
    context: Context,
    query: Annotated[str, Argument(metavar="TEXT", help="Only names with this in them.", show_default=False)] = "",
    suggested: Annotated[bool, Option("--suggested", help="List pairs who may be one person.")] = False,
    as_json: AsJson = False,
) -> None:
    """List players, publishers and authors, each once under all of their spellings.

    Example: dipzine people --suggested
    """
    with opened(context) as archive:
        from dipzine.cli.views import record_views

        if suggested:
            show_answer(archive.suggested_merges(), as_json, record_views.show_suggestions)
        else:
            show_answer(archive.people(query), as_json, record_views.show_people)


@app.command(short_help="Show one person's career.")
def player(
    context: Context,
    name: Annotated[list[str], Argument(metavar="NAME", help="Any spelling of the name.", show_default=False)],
    as_json: AsJson = False,
) -> None:
    """Show the games that a person played and ran, their zines, articles, ratings and mentions, with sources.

    Example: dipzine player "Edith Marlowe"
    """
    with opened(context) as archive:
        from dipzine.cli.views import record_views

        show_answer(archive.player(" ".join(name)), as_json, record_views.show_career)


@app.command(short_help="List the zines.")
def zines(
    context: Context,
    everything: Annotated[bool, Option("--all", help="Include zines that are only named.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the zines of which the archive holds issues. JSON always includes those that are only named.

    Example: dipzine zines --all
    """
    with opened(context) as archive:
        from dipzine.cli.views import zine_views

        show_answer(archive.zines(), as_json, lambda found: zine_views.show_zines(found, everything))


@app.command(short_help="Show one zine.")
def zine(
    context: Context,
    title: Annotated[list[str], Argument(metavar="TITLE", help="Any title that it had.", show_default=False)],
    as_json: AsJson = False,
) -> None:
    """Show a zine's publishers, the issues held and wanted, its games and articles, and what directories say of it.

    Example: dipzine zine "Marmalade Gazette"
    """
    with opened(context) as archive:
        from dipzine.cli.views import zine_views

        show_answer(archive.zine(" ".join(title)), as_json, lambda found: zine_views.show_zine(found, archive))


@app.command(short_help="List the entries of publisher surveys and zine directories.")
def publishers(context: Context, as_json: AsJson = False) -> None:
    """List who published what, where and since when, as surveys and directories print it.

    Example: dipzine publishers
    """
    with opened(context) as archive:
        from dipzine.cli.views import record_views

        show_answer(archive.publishers(), as_json, lambda found: record_views.show_publishers(found, archive))


@app.command(short_help="List game openings and waiting lists.")
def openings(context: Context, as_json: AsJson = False) -> None:
    """List the game openings and waiting lists that the zines print, oldest first.

    Example: dipzine openings
    """
    with opened(context) as archive:
        from dipzine.cli.views import record_views

        show_answer(archive.openings(), as_json, lambda found: record_views.show_openings(found, archive))


@app.command(short_help="List the results of polls and awards.")
def polls(context: Context, as_json: AsJson = False) -> None:
    """List the places of zines and people in the hobby's polls, and the winners of its awards.

    Example: dipzine polls
    """
    with opened(context) as archive:
        from dipzine.cli.views import record_views

        show_answer(archive.polls(), as_json, lambda found: record_views.show_polls(found, archive))


@app.command(short_help="Show results by power and player, and first moves.")
def stats(context: Context, as_json: AsJson = False) -> None:
    """Show wins and draws by power, the Calhamer Point Count, and Spring 1901 openings, from the register.

    Example: dipzine stats
    """
    with opened(context) as archive:
        from dipzine.cli.views import record_views

        show_answer(archive.stats(), as_json, record_views.show_stats)


@app.command(short_help="List the issues that the archive lacks.")
def wanted(
    context: Context,
    zine: OneZine = None,
    why: Annotated[bool, Option("--why", help="Say why each issue is believed to exist.")] = False,
    paragraph: Annotated[bool, Option("--paragraph", help="Print a paragraph, ready for a zine.")] = False,
    offer: Annotated[
        Path | None, Option(metavar="FILE", help="A donor's list: say which of it is needed.", readable=False)
    ] = None,
    years: Annotated[str | None, Option(metavar="SPAN", help="Only zines of these years, such as 1970-1979.")] = None,
    country: Annotated[list[str] | None, Option(metavar="NAME", help="Only zines of this country. Repeatable.")] = None,
    held: Annotated[bool, Option("--held", help="Only zines of which the archive holds something.")] = False,
    as_csv: AsCsv = False,
    as_json: AsJson = False,
) -> None:
    """List the issues that are known to exist and are not held. Those that would close a gap in a game come first.

    Example: dipzine wanted --offer attic.xlsx
    """
    with opened(context) as archive:
        from dipzine.cli import terminal
        from dipzine.cli.views import zine_views
        from dipzine.exports.records import as_paragraph, wanted_table
        from dipzine.exports.tables import write_table

        _one_format(paragraph=paragraph, csv=as_csv, json=as_json)
        _one_format(offer=bool(offer), paragraph=paragraph, csv=as_csv)
        _one_format(offer=bool(offer), zine=bool(zine))
        _one_format(offer=bool(offer), **{"years, --country or --held": bool(years or country or held)})
        if offer:
            return show_answer(archive.offer(offer), as_json, zine_views.show_offer)
        found = archive.wanted(zine=zine, years=years, countries=country or (), held=held)
        if as_csv:
            sys.stdout.reconfigure(newline="")  # type: ignore[union-attr]
            return write_table(sys.stdout, wanted_table(found))
        if paragraph:
            return print(terminal.text(as_paragraph(found)).plain)
        return show_answer(found, as_json, lambda each: zine_views.show_wanted(each, why or bool(zine)))


@app.command(short_help="List what is held, or import your own catalogue.")
def holdings(
    context: Context,
    catalogue: Annotated[
        Path | None, Option("--import", metavar="FILE", help="Your CSV or XLSX catalogue.", readable=False)
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the issues held of each zine, as files and on paper.

    --import reads columns named zine, issues, date, file and box. A row that names a file overrides the guesses for
    it; any other row is held on paper. Importing a file of the same name again replaces its rows.

    Example: dipzine holdings --import catalogue.xlsx
    """
    with opened(context) as archive:
        from dipzine.cli.views import zine_views

        if catalogue:
            show_answer(archive.import_holdings(catalogue), as_json, zine_views.show_import)
        else:
            show_answer(archive.holdings(), as_json, zine_views.show_holdings)


@app.command(short_help="Put issues on the wanted list, or take them off.")
def mark(
    context: Context,
    zine: Annotated[str, Argument(metavar="ZINE", show_default=False)],
    issues: Annotated[str, Argument(metavar="ISSUES", help="A run such as '3, 7-9', or all.", show_default=False)],
    status: Annotated[
        Literal["never-published", "paper", "elsewhere", "wanted", "clear"], Argument(show_default=False)
    ],
    held_by: Annotated[str | None, Option(metavar="NAME", help="The archive that holds them elsewhere.")] = None,
) -> None:
    """Take issues off the wanted list, as never published, held on paper only, or held elsewhere by another archive.

    `wanted` puts issues on the list by hand, even of a zine that no issue names. `clear` removes any mark.

    Example: dipzine mark "Marmalade Gazette" 4 never-published
    """
    with opened(context) as archive:
        from dipzine.cli import terminal

        archive.mark(zine, issues, status, archive=held_by)
        left = archive.wanted(zine=zine)
        terminal.say(f"Marked. Still wanted: {left[0].ranges if left else 'nothing'}.")


@app.command(short_help="Make two people, zines or games one.")
def merge(
    context: Context,
    what: Annotated[Literal["person", "zine", "game"], Argument(show_default=False)],
    name: Annotated[str, Argument(metavar="NAME", help="The name to keep.", show_default=False)],
    other: Annotated[str, Argument(metavar="OTHER", show_default=False)],
) -> None:
    """Make two people, zines or games one. It is kept with the archive's decisions, and `split` undoes it.

    Example: dipzine merge person "Edith Marlowe" "E. Marlow"
    """
    with opened(context) as archive:
        from dipzine.cli import terminal

        archive.merge(what, name, other)
        terminal.say(f"{name} and {other} are now one {what}.")


@app.command(short_help="Keep two people, zines or games apart.")
def split(
    context: Context,
    what: Annotated[Literal["person", "zine", "game"], Argument(show_default=False)],
    name: Annotated[str, Argument(metavar="NAME", show_default=False)],
    other: Annotated[str | None, Argument(metavar="OTHER", show_default=False)] = None,
    issue: Annotated[
        str | None, Option(metavar="NAME", help="The issue in which NAME is another person, zine or game.")
    ] = None,
) -> None:
    """Keep two names apart, or split off one --issue from its namesake. A zine's issue takes the title OTHER.

    Example: dipzine split person "Edith Marlowe" --issue "Marmalade Gazette 3"
    """
    with opened(context) as archive:
        from dipzine.cli import terminal

        archive.split(what, name, other, issue=issue)
        terminal.say(f"In {issue}, {name} is now another {what}." if issue else f"{name} and {other} are now apart.")
