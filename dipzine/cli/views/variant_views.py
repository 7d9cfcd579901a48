"""Variants and other postal games on the terminal."""

from collections.abc import Sequence

from dipzine.cli.terminal import say, table, text
from dipzine.cli.views.register_views import show_entries
from dipzine.register.book import Register
from dipzine.register.other_games import OtherGame
from dipzine.register.variants import RulesPrinting, Variant
from dipzine.wording import counted, listed
from extract.records.numbers import as_run


def show_variants(variants: Sequence[Variant]) -> None:
    table(("Variant", "Code", "Designer", "Rules in", ">Games"), map(_variant_row, variants))
    if variants:
        say()
    say(f"{counted(len(variants), 'variant')}.")


def _variant_row(variant: Variant) -> tuple[object, ...]:
    rules = ", ".join(str(printing.issue) for printing in variant.rules)
    name = text((variant.name, "bold"))
    return name, ", ".join(variant.codes), listed(variant.designers), rules, len(variant.games) or None


def show_variant(variant: Variant, register: Register) -> None:
    say((variant.name, "bold"))
    facts = [
        ("Also called", ", ".join(variant.other_names)),
        ("Miller code", ", ".join(variant.codes)),
        ("Designed by", listed(variant.designers)),
        *(("Rules in", _printing(printing)) for printing in variant.rules),
    ]
    table(("", ""), (row for row in facts if row[1]))
    say()
    show_entries([register.entry(id) for id in variant.games])


def _printing(printing: RulesPrinting) -> str:
    place = f"page {printing.source.page}, line {printing.source.line}"
    return f"{printing.issue}, {place}" if printing.held else f"{printing.issue} (says {printing.source.file}, {place})"


def show_other_games(games: Sequence[OtherGame]) -> None:
    table(("Kind", "Title", "Zine", "Issues", "GM", "Players"), map(_other_row, games))
    if games:
        say()
    say(f"{counted(len(games), 'game')} other than Diplomacy.")


def _other_row(game: OtherGame) -> tuple[object, ...]:
    issues = as_run(report.issue.number for report in game.reports if report.issue.number)
    return game.kind, game.title, game.zine, issues, game.gm, ", ".join(game.players)
