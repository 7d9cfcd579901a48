"""Commands for the register of games, its ratings, and the catalogue of variants and other games."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Context, Option, Typer

from dipzine.cli.commands.common import AsJson, Note, OneZine, opened, show_answer, show_change

AnyName = Annotated[list[str] | None, Argument(metavar="NAME", help="Only this one, in full.", show_default=False)]


def register(app: Typer) -> None:
    """Add these commands to the program."""
    app.command("register", short_help="List every game known, or import a register.")(register_of_games)
    app.command(short_help="Enter a game's result by hand.")(result)
    app.command(short_help="Recompute one of the hobby's rating lists.")(standings)
    app.command(short_help="Show a person's record against each opponent.")(opponents)
    app.command(short_help="List the gamesmasters and their games.")(gms)
    app.command(short_help="Show the zines and games that started and ended each year.")(timeline)
    app.command(short_help="List the variants, or show one.")(variants)
    app.command(short_help="List the postal games that are not Diplomacy.")(other_games)


def register_of_games(
    context: Context,
    game: Annotated[str | None, Argument(metavar="ID", help="Show this game's entry.", show_default=False)] = None,
    zine: OneZine = None,
    player: Annotated[str | None, Option(metavar="NAME", help="Only this player's games.")] = None,
    gm: Annotated[str | None, Option(metavar="NAME", help="Only this GM's games.")] = None,
    variant: Annotated[str | None, Option(metavar="NAME", help="Only games of this variant.")] = None,
    finished: Annotated[
        bool | None, Option("--finished/--unfinished", help="Only games with a known result, or without.")
    ] = None,
    sheet: Annotated[
        Path | None, Option("--import", metavar="FILE", help="A CSV or XLSX register to add.", readable=False)
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List every game with its zines, GMs and result, or show one entry with its players, centres and sources.

    --import reads columns named game, zine, gm, result and so on, with a column for each power or a row for each
    player. Importing a file of the same name again replaces its rows.

    Example: dipzine register --zine "Marmalade Gazette" --finished
    """
    with opened(context) as archive:
        from dipzine.cli.views import register_views
        from dipzine.errors import WrongUsage

        is_filtered = any((zine, player, gm, variant)) or finished is not None
        if bool(game) + bool(sheet) + is_filtered > 1:
            raise WrongUsage("Give only one of a game, --import and the filters.")
        if sheet:
            show_answer(archive.import_register(sheet), as_json, register_views.show_import)
        elif game:
            show_answer(archive.register_entry(game), as_json, register_views.show_entry)
        else:
            entries = archive.register().entries(zine=zine, player=player, gm=gm, variant=variant, finished=finished)
            show_answer(entries, as_json, register_views.show_entries)


def result(
    context: Context,
    game: Annotated[str, Argument(metavar="ID", help="The game, or a new Boardman or Miller number.")],
    ending: Annotated[Literal["win", "concession", "draw", "abandoned"], Argument(show_default=False)],
    powers: Annotated[
        list[str] | None, Argument(metavar="POWER", help="The winner, or those who drew.", show_default=False)
    ] = None,
    year: Annotated[str | None, Option(metavar="DATE", help="When in the game: 1909, 'Fall 1909'.")] = None,
    player: Annotated[
        list[str] | None, Option(metavar="POWER=NAME", help="A power's last player. It may be repeated.")
    ] = None,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Put a result in the register. It outranks every printed one, and any that differs is shown beside it.

    Example: dipzine result 1974ZQ draw England Turkey --year 1909 --player "England=Edith Marlowe"
    """
    with opened(context) as archive:
        from dipzine.errors import WrongUsage

        pairs = [each.partition("=") for each in player or ()]
        if not all(name.strip() for _, _, name in pairs):
            raise WrongUsage('Write --player as POWER=NAME, such as "England=Edith Marlowe".')
        players = {power: name for power, _, name in pairs}
        show_change(archive.enter_result(game, ending, powers or (), year=year, players=players, note=note), as_json)


def standings(
    context: Context,
    system: Annotated[Literal["calhamer", "oddmod", "short-game"], Argument()] = "calhamer",
    games: Annotated[int, Option(min=1, metavar="N", help="Only players with this many rated games.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Rate the register's finished games by the Calhamer Point Count, ODDMOD or the Short Game Winner.

    Each list says how many games it rests on, and which it left out and why.

    Example: dipzine standings oddmod --games 5
    """
    with opened(context) as archive:
        from dataclasses import replace

        from dipzine.cli.views import standing_views

        found = archive.register().standings(system)
        listed = replace(found, players=tuple(player for player in found.players if player.games >= games))
        show_answer(listed, as_json, standing_views.show_standings)


def opponents(
    context: Context,
    name: Annotated[list[str], Argument(metavar="NAME", help="A player.", show_default=False)],
    as_json: AsJson = False,
) -> None:
    """List whom a person played against, in which games, and how often they finished ahead, level or behind.

    Example: dipzine opponents "Edith Marlowe"
    """
    with opened(context) as archive:
        from dipzine.cli.views import standing_views

        show_answer(archive.register().opponents(" ".join(name)), as_json, standing_views.show_opponents)


def gms(context: Context, name: AnyName = None, as_json: AsJson = False) -> None:
    """List the gamesmasters, with the games that each ran, finished, orphaned and rescued.

    Example: dipzine gms
    """
    with opened(context) as archive:
        from dipzine.cli.views import register_views, standing_views

        book = archive.register()
        if name:
            gm = book.gamesmaster(" ".join(name))
            show_answer(gm, as_json, lambda _: register_views.show_entries([book.entry(id) for id in gm.games]))
        else:
            show_answer(book.gamesmasters(), as_json, standing_views.show_gamesmasters)


def timeline(context: Context, as_json: AsJson = False) -> None:
    """Show, year by year, the zines that began and folded and the games that began and ended.

    Example: dipzine timeline
    """
    with opened(context) as archive:
        from dipzine.cli.views import standing_views

        show_answer(archive.timeline(), as_json, standing_views.show_timeline)


def variants(context: Context, name: AnyName = None, as_json: AsJson = False) -> None:
    """List the variants with their Miller codes, designers, printed rules and games. NAME may be a code.

    Example: dipzine variants Youngstown
    """
    with opened(context) as archive:
        from dipzine.cli.views import variant_views

        book = archive.register()
        if name:
            variant = book.variant(" ".join(name))
            show_answer(variant, as_json, lambda _: variant_views.show_variant(variant, book))
        else:
            show_answer(book.variants(), as_json, variant_views.show_variants)


def other_games(context: Context, as_json: AsJson = False) -> None:
    """List the games of chess, Railway Rivals and the like that the zines ran, with their players, GMs and issues.

    Example: dipzine other-games
    """
    with opened(context) as archive:
        from dipzine.cli.views import variant_views

        show_answer(archive.register().other_games(), as_json, variant_views.show_other_games)
