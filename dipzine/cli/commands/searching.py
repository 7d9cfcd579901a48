"""The `search` and `reindex` commands."""

from typing import Annotated, Any

import typer
from typer import Argument, Context, Option

from dipzine.cli.commands.common import AsJson, OneZine, opened, show_answer


def register(app: typer.Typer) -> None:
    app.command(short_help="Search the text of every page.")(search)
    app.command(short_help="Make the search index again.")(reindex)


def search(
    context: Context,
    query: Annotated[list[str] | None, Argument(metavar="QUERY", help="Words and phrases.", show_default=False)] = None,
    zine: OneZine = None,
    issue: Annotated[str | None, Option(metavar="NAME", help="Only this issue.")] = None,
    player: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only passages that name this person. Give it twice for both.")
    ] = None,
    year: Annotated[str | None, Option(metavar="YEARS", help="Only issues of 1975, or of 1970-1975.")] = None,
    game: Annotated[str | None, Option(metavar="ID", help="Only passages about this game.")] = None,
    kind: Annotated[str | None, Option(metavar="WORD", help="Only a report, roster, article, letter...")] = None,
    no_press: Annotated[bool, Option("--no-press", help="Leave out the players' fiction.")] = False,
    exact: Annotated[bool, Option("--exact", help="Leave out words that OCR may have misread.")] = False,
    repeats: Annotated[bool, Option("--repeats", help="Show each printing of a notice that a zine repeats.")] = False,
    sort: Annotated[str, Option(metavar="WORD", help="By relevance, oldest, newest or zine.")] = "relevance",
    limit: Annotated[int, Option(min=0, metavar="N", help="The most passages to show, up to 1000.")] = 20,
    offset: Annotated[int, Option(min=0, metavar="N", help="Skip this many passages first.")] = 0,
    facets: Annotated[bool, Option("--facets", help="Count the hits by zine, year, player, game and kind.")] = False,
    as_csv: Annotated[bool, Option("--csv", help="Print every occurrence in its context as CSV.")] = False,
    as_json: AsJson = False,
) -> None:
    """Find the passages that have every word and "quoted phrase". Likely misreadings follow the exact hits.

    A query may have OR, NOT, (brackets), NEAR/5 and the wildcards * and ?.

    Example: dipzine search 'Calhamer ("house rules" OR rulebook) NOT convoy*'
    """
    with opened(context) as archive:
        from dipzine.cli.views.hits import show_occurrences, show_results
        from dipzine.errors import WrongUsage

        filters: dict[str, Any] = {"zine": zine, "issue": issue, "year": year}
        filters |= {"player": player, "game": game, "kind": kind}
        if not (query or any(filters.values())):
            raise WrongUsage("Say what to search for: dipzine search WORDS, or dipzine search --player NAME")
        if as_csv and as_json:
            raise WrongUsage("Choose one of --csv and --json.")
        words = " ".join(query or ())
        asked: dict[str, Any] = {**filters, "press": not no_press, "exact": exact, "sort": sort}
        if as_csv:
            show_occurrences(archive.occurrences(words, **asked))
        else:
            found = archive.search(words, **asked, repeats=repeats, limit=limit, offset=offset, facets=facets)
            show_answer(found, as_json, lambda found: show_results(found, offset, by_relevance=sort == "relevance"))


def reindex(
    context: Context,
    engine: Annotated[
        str | None, Option(metavar="NAME", help="Switch to whoosh, or to tantivy for a large archive.")
    ] = None,
) -> None:
    """Make the search index again from the catalogue. Searches use the old one until it is done.

    Example: dipzine reindex --engine tantivy
    """
    with opened(context) as archive:
        from dipzine.cli import terminal
        from dipzine.cli.views import ingests

        with ingests.progress_bar() as progress:
            archive.reindex(engine=engine, progress=progress)
        terminal.say("The search index is up to date.")
