"""The `search` and `reindex` commands."""

from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Context, Option

from dipzine.cli.commands.core import AsJson, OneZine, _opened, _show

if TYPE_CHECKING:
    from search.results import SearchResults


def register(app: typer.Typer) -> None:
    app.command(short_help="Search the text of every page.")(search)
    app.command(short_help="Make the search index again.")(reindex)


def search(
    context: Context,
    query: Annotated[list[str] | None, Argument(metavar="QUERY", help="Words and phrases.", show_default=False)] = None,
    zine: OneZine = None,
    player: Annotated[str | None, Option(metavar="NAME", help="Only pages that name this person.")] = None,
    year: Annotated[str | None, Option(metavar="YEARS", help="Only issues of 1975, or of 1970-1975.")] = None,
    game: Annotated[str | None, Option(metavar="ID", help="Only pages about this game.")] = None,
    kind: Annotated[str | None, Option(metavar="WORD", help="Only pages with a report, roster, article...")] = None,
    no_press: Annotated[bool, Option("--no-press", help="Leave out the players' fiction.")] = False,
    exact: Annotated[bool, Option("--exact", help="Leave out words that OCR may have misread.")] = False,
    sort: Annotated[str, Option(metavar="WORD", help="By relevance, oldest, newest or zine.")] = "relevance",
    limit: Annotated[int, Option(min=0, metavar="N", help="The most pages to show, up to 1000.")] = 20,
    offset: Annotated[int, Option(min=0, metavar="N", help="Skip this many pages first.")] = 0,
    facets: Annotated[bool, Option("--facets", help="Count the pages by zine, year, player, game and kind.")] = False,
    as_json: AsJson = False,
) -> None:
    """Find the pages that have every word and "quoted phrase". Likely misreadings follow the exact hits.

    A query may have OR, NOT, (brackets), NEAR/5 and the wildcards * and ?.

    Example: dipzine search 'Calhamer ("house rules" OR rulebook) NOT convoy*'
    """
    with _opened(context) as archive:
        from dipzine.pipeline.results import WrongUsage

        if not (query or zine or player or year or game or kind):
            raise WrongUsage("Say what to search for: dipzine search WORDS, or dipzine search --player NAME")
        found = archive.search(
            " ".join(query or ()),
            zine=zine,
            player=player,
            year=year,
            game=game,
            kind=kind,
            press=not no_press,
            exact=exact,
            sort=sort,
            limit=limit,
            offset=offset,
            facets=facets,
        )
        _show(found, as_json, lambda found: show_results(found, offset))


def reindex(
    context: Context,
    engine: Annotated[
        str | None, Option(metavar="NAME", help="Switch to whoosh, or to tantivy for a large archive.")
    ] = None,
) -> None:
    """Make the search index again from the catalogue. Searches use the old one until it is done.

    Example: dipzine reindex --engine tantivy
    """
    with _opened(context) as archive:
        from dipzine.cli import terminal
        from dipzine.cli.views import ingests

        with ingests.progress_bar() as progress:
            archive.reindex(engine=engine, progress=progress)
        terminal.say("The search index is up to date.")


def show_results(results: "SearchResults", offset: int = 0) -> None:
    from dataclasses import fields

    from dipzine.cli.terminal import complain, packed, paragraph, say, table, text
    from dipzine.wording import counted
    from extract.source import IssueRef

    if results.help:
        complain(results.help)
    for hit in results.hits:
        place = f"page {hit.source.page}, line {hit.source.line}"
        issue = f"{IssueRef(hit.zine, hit.number)}" if hit.zine else hit.source.file
        file = f"  {hit.source.file}" if hit.zine else ""
        say((issue, "bold"), f", {place}", "" if hit.exact else " (near match)", (file, "dim"))
        snippet = text(hit.snippet)
        for start, end in hit.marks:
            snippet.stylize("bold yellow", start, end)
        paragraph(snippet, indent=2)
        say()
    if not results.total:
        say("No page matches.")
    elif results.hits and len(results.hits) < results.total:
        last = offset + len(results.hits)
        more = f" For the next: --offset {last}" if last < results.total else ""
        say(f"{offset + 1} to {last} of {counted(results.total, 'page')}.", (more, "dim"))
    else:
        say(f"{counted(results.total, 'page')} found.")
    if results.suggestions:
        say(f"Did you mean: {'; '.join(results.suggestions)}")
    counts = {field.name: getattr(results.facets, field.name) for field in fields(results.facets)}
    rows = [
        (name, packed((text(f"{v.label} ({v.count:,})") for v in each), 12)) for name, each in counts.items() if each
    ]
    table(("", ""), rows, indent=2)
