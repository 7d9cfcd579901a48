"""The program itself, and the commands for issues, games, findings and exports."""

import sys
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Context, Option

from dipzine.cli.commands.common import AsJson, OneZine, Password, WorkerCount, opened, reported, show_answer
from dipzine.cli.status import Exit
from ingest.options import Limits

if TYPE_CHECKING:
    pass


app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
)


class Format(StrEnum):
    JSON = "json"
    CSV = "csv"
    DATASET = "dataset"
    DIPLOMACY = "diplomacy"
    TEXT = "text"
    PDF = "pdf"
    HOCR = "hocr"
    ALTO = "alto"


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"dipzine {version('dipzine')}")
        raise typer.Exit


@app.callback()
def dipzine(
    context: Context,
    archive: Annotated[
        Path | None, Option(metavar="DIR", help="The archive's folder; else $DIPZINE_ARCHIVE, else your data folder.")
    ] = None,
    version: Annotated[bool, Option("--version", callback=_version, is_eager=True, help="Show the version.")] = False,
) -> None:
    """An archive for postal Diplomacy zines: it reads scans, replays the games and finds errors in their results.

    Start with `dipzine demo`, and then `dipzine ingest FOLDER`.
    """
    context.obj = archive


@app.command(short_help="Add files and folders to the archive.")
def ingest(
    context: Context,
    paths: Annotated[
        list[Path] | None,
        Argument(metavar="PATH", help="Files, or folders to walk.", show_default=False, readable=False),
    ] = None,
    zine: Annotated[str | None, Option(metavar="TITLE", help="The zine's title, instead of the guess.")] = None,
    number: Annotated[str | None, Option(metavar="N", help="The issue's number: 12, 14/15, III.2.")] = None,
    date: Annotated[str | None, Option("--date", metavar="DATE", help="The issue's date: 1976, 1976-03.")] = None,
    donor: Annotated[str | None, Option(metavar="NAME", help="Who gave or lent these.")] = None,
    gift: Annotated[bool | None, Option("--gift/--loan", help="On what terms.", show_default=False)] = None,
    box: Annotated[str | None, Option(metavar="LABEL", help="Where the paper is kept.")] = None,
    batch: Annotated[str | None, Option(metavar="NAME", help="Name this batch, or add to one of that name.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the guesses, disk space and time; add nothing.")] = False,
    pages: Annotated[bool, Option("--pages", help="The images in each folder are the pages of one issue.")] = False,
    lang: Annotated[str | None, Option(metavar="CODES", help="Tesseract's languages, such as eng+deu.")] = None,
    password: Password = None,
    retry: Annotated[bool, Option("--retry", help="Try every failed page in the archive again.")] = False,
    reread: Annotated[bool, Option("--reread", help="Redo the OCR that an older release of the reader did.")] = False,
    workers: WorkerCount = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Do the OCR on this Dask cluster.")] = None,
    watch: Annotated[bool, Option("--watch", help="Go on taking files from the folders, once they are whole.")] = False,
    settle: Annotated[float, Option(min=0, metavar="N", help="Seconds that a watched file must stay the same.")] = 10,
    max_megabytes: Annotated[float, Option(min=0, metavar="N", help="The largest file.")] = Limits().max_megabytes,
    max_pages: Annotated[int, Option(min=1, metavar="N", help="The most pages in a file.")] = Limits().max_pages,
    max_megapixels: Annotated[float, Option(min=0, metavar="N", help="The largest page.")] = Limits().max_megapixels,
    max_text_megabytes: Annotated[
        float, Option(min=0, metavar="N", help="The most text in a file, once it is unpacked.")
    ] = Limits().max_text_megabytes,
    ocr_seconds: Annotated[float, Option(min=0, metavar="N", help="The longest OCR a page.")] = Limits().ocr_seconds,
    as_json: AsJson = False,
) -> None:
    """Add files and folders, and bring histories, findings and the index up to date.

    With no PATH it finishes an ingest that was stopped, and applies changes to the archive's settings.toml.

    Example: dipzine ingest scans/ --dry-run
    """
    with opened(context) as archive:
        from dipzine.cli.views import ingests
        from dipzine.errors import WrongUsage

        if not paths and (dry_run or not archive.path.is_dir()):
            raise WrongUsage("Name the files or folders to add: dipzine ingest FOLDER")
        limits = Limits(max_megabytes, max_pages, max_megapixels, ocr_seconds, max_text_megabytes)
        given = ingests.Given(zine=zine, number=number, date=date, pages=pages, password=password, limits=limits)
        terms = None if gift is None else ingests.TERMS[gift]
        how = ingests.Handling(
            lang=lang, donor=donor, terms=terms, box=box, batch=batch, workers=workers, scheduler=scheduler
        )
        if watch:
            if any((number, date, pages, dry_run, retry, reread)):
                raise WrongUsage("--watch cannot go with --number, --date, --pages, --dry-run, --retry or --reread.")
            watching = partial(archive.watch, paths or (), zine=zine, password=password, limits=limits, settle=settle)
            ingests.watch(lambda progress: watching(**how, progress=progress), archive, as_json)
        elif dry_run:
            with ingests.progress_bar() as progress:
                plan = archive.plan(paths or (), **given, workers=workers, progress=progress)
            show_answer(plan, as_json, ingests.show_plan)
            raise typer.Exit(ingests.warn(plan.problems, None))
        else:
            with ingests.progress_bar() as progress:
                report = archive.ingest(paths or (), **given, **how, retry=retry, reread=reread, progress=progress)
            show_answer(report, as_json, lambda report: ingests.show_report(report, archive))
            raise typer.Exit(ingests.conclude(report))


@app.command(short_help="List the issues held.")
def issues(context: Context, zine: OneZine = None, as_json: AsJson = False) -> None:
    """List the issues held, by zine and number.

    Example: dipzine issues --zine "Marmalade Gazette"
    """
    with opened(context) as archive:
        from dipzine.cli.views import lists

        show_answer(archive.issues(zine=zine), as_json, lists.show_issues)


@app.command(short_help="List the games.")
def games(
    context: Context,
    zine: OneZine = None,
    everything: Annotated[bool, Option("--all", help="Include games that are only mentioned.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the games whose moves the archive holds. JSON always includes those that are only mentioned.

    Example: dipzine games --all
    """
    with opened(context) as archive:
        from dipzine.cli.views import lists

        show_answer(archive.games(zine=zine), as_json, lambda found: lists.show_games(found, everything, bool(zine)))


@app.command(short_help="Show one game's history.")
def game(
    context: Context,
    name: Annotated[str, Argument(metavar="ID", help="The game's id, or any other name that it had.")],
    phase: Annotated[
        str | None, Option(metavar="SEASON", help="One season, as printed and as replayed: F1902, 'Fall 1902', 1902.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show a game's players, trail, orders, gaps, ending and findings.

    Example: dipzine game 1974ZQ --phase F1902
    """
    with opened(context) as archive:
        from dipzine.cli.views import histories

        found = archive.game(name)
        if phase:
            show_answer(histories.only_season(found, phase), as_json, histories.show_seasons)
        else:
            show_answer(found, as_json, lambda _: histories.show_game(found, archive.register_entry(found.id)))


@app.command(short_help="List errors and oddities in published results.")
def findings(
    context: Context,
    game: Annotated[str | None, Option(metavar="ID", help="Only this game.")] = None,
    zine: OneZine = None,
    verdict: Annotated[
        str | None, Option(metavar="WORD", help="Only error, rule-difference, misprint or unclear.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the places where a published result and the replay differ.

    Example: dipzine findings --verdict error
    """
    with opened(context) as archive:
        from dipzine.cli.views import lists

        show_answer(archive.findings(game=game, zine=zine, verdict=verdict), as_json, lists.show_findings)


@app.command(short_help="Check one game report, with no archive.")
def adjudicate(
    file: Annotated[Path, Argument(metavar="FILE", help="The report, typed or scanned.", readable=False)],
    rules: Annotated[str | None, Option(metavar="YEAR", help="The rulebook: 1961, 1971, 1982, 2000 or 2023.")] = None,
    after: Annotated[
        list[Path] | None, Option(metavar="FILE", help="An earlier report. Repeat it, oldest first.", readable=False)
    ] = None,
    position: Annotated[
        Path | None, Option(metavar="FILE", help="The units and centres as the moves begin.", readable=False)
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Adjudicate the orders in a report, check its results and print the new position. Exits with 1 on an error.

    Example: dipzine adjudicate fall.txt --after spring.txt --rules 1971
    """
    with reported():
        from dipzine.cli.views import histories
        from dipzine.pipeline import one_report
        from ingest.errors import UnreadableFile
        from replay.history import Verdict

        try:
            games = one_report.adjudicate(file, rules=rules, after=after or (), position=position)
            checked = [game for game in games if game.phases]
        except UnreadableFile as error:
            raise UnreadableFile(f"{file}: {error.cause}.") from error
        if not checked:
            raise UnreadableFile(f"{file}: no game report found. It needs a season, and orders under powers' names.")
        show_answer(checked, as_json, histories.show_checked)
        if any(finding.verdict is Verdict.ERROR for game in checked for finding in game.findings):
            raise typer.Exit(Exit.FAILED)


@app.command(short_help="Write the archive, a game or an issue to a file.")
def export(
    context: Context,
    format_: Annotated[Format, Option("--format", case_sensitive=False, help="What to write.")] = Format.JSON,
    game: Annotated[str | None, Option(metavar="ID", help="The game to write.")] = None,
    issue: Annotated[str | None, Option(metavar="NAME", help="The issue: its file, or its title and number.")] = None,
    records: Annotated[str | None, Option(metavar="KIND", help="For CSV: people, publishers, wanted...")] = None,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write here, not to stdout.")] = None,
    password: Password = None,
) -> None:
    """Write what the archive holds for other programs.

    \b
    json       everything, or one --game
    csv        the findings, those of one --game, or another kind of --records
    dataset    tidy CSV tables and a datapackage.json (needs --output: a folder or .zip)
    diplomacy  a --game, as the diplomacy package's saved-game JSON
    text       a --game, as plain text
    pdf        an --issue, as a searchable PDF (needs --output)
    hocr       an --issue, as words with their boxes
    alto       the same, as ALTO

    Example: dipzine export --format pdf --issue "Marmalade Gazette 3" -o three.pdf
    """
    with opened(context) as archive:
        from dipzine.cli.commands.exporting import run_export

        run_export(archive, format_.value, game, issue, output, password, records)
        sys.stdout.flush()


@app.command(short_help="Try dipzine on a sample zine.")
def demo(
    folder: Annotated[
        Path | None, Option(metavar="DIR", help="Where the demo's archive goes; by default your cache folder.")
    ] = None,
) -> None:
    """Read a few scans of an invented zine, replay its game, and show what turns up. Your own archive is not touched.

    Example: dipzine demo
    """
    with reported():
        from dipzine.cli.commands.tour import run_demo

        raise typer.Exit(run_demo(folder))
