"""The register of games on the terminal."""

from collections.abc import Iterator, Sequence

from dipzine.cli.terminal import say, table, text
from dipzine.queries.register_sheets import RegisterImportReport
from dipzine.register.entries import RegisterEntry
from dipzine.register.words import result_sentence, stay_words, tenure_words, witness_words, years_words
from dipzine.wording import counted, listed

_YEARS_A_TABLE = 20


def show_entries(entries: Sequence[RegisterEntry]) -> None:
    table(("Game", "Variant", "Zine", "GM", "Result", ">Seasons held"), map(_row, entries))
    if entries:
        say()
    finished = sum(entry.result is not None for entry in entries)
    say(f"{counted(len(entries), 'game')}, {finished:,} with a result.")


def _row(entry: RegisterEntry) -> tuple[object, ...]:
    gms = dict.fromkeys(home.gm for home in entry.carriers if home.gm)
    who = (", ".join(entry.zines), ", ".join(gms))
    return text((entry.id, "bold")), _variant(entry), *who, result_sentence(entry), entry.seasons or None


def _variant(entry: RegisterEntry) -> str | None:
    return entry.variant_name or ("unnamed" if entry.variant else None)


def show_entry(entry: RegisterEntry) -> None:
    say((entry.id, "bold"), f" (also called {', '.join(entry.names)})" if entry.names else "")
    show_particulars(entry)
    say()
    say((f"{result_sentence(entry) or 'No result is known'}.", "bold"))
    say()
    table(("Sources",), ([witness_words(witness)] for witness in entry.witnesses))


def show_particulars(entry: RegisterEntry) -> None:
    """Print an entry's homes, players and centres, and where its sources differ."""
    table(("", ""), (row for row in _facts(entry) if row[1]))
    if entry.carriers:
        say()
        table(("Zine", "Gamesmaster", ""), ((home.zine, home.gm, stay_words(home)) for home in entry.carriers))
    if entry.players:
        say()
        table(("Power", "Player", ""), _player_rows(entry))
    for start in range(0, len(entry.years), _YEARS_A_TABLE):
        years = entry.years[start : start + _YEARS_A_TABLE]
        say()
        rows = ((power, *(counts.get(year) for year in years)) for power, counts in entry.centres.items())
        table(("Centres", *(f">{year}" if year == years[0] else f">{year % 100:02}" for year in years)), rows)
    for disagreement in entry.disagreements:
        say()
        say((f"The sources differ on {_uncapitalised(disagreement.subject)}:", "yellow"))
        table(("", ""), ((each.says, witness_words(each.witness)) for each in disagreement.versions), 2)


def _uncapitalised(subject: str) -> str:
    return subject.replace("The ", "the ", 1)


def _facts(entry: RegisterEntry) -> Iterator[tuple[str, str | None]]:
    yield "Variant", _variant(entry)
    yield "Played", years_words(entry)
    yield "Orphaned", "yes" if entry.orphan else None


def _player_rows(entry: RegisterEntry) -> Iterator[tuple[str | None, ...]]:
    for before, player in zip((None, *entry.players), entry.players, strict=False):
        power = "" if before and before.power == player.power else player.power or "?"
        yield power, player.name or "nobody known", tenure_words(player)


def show_import(report: RegisterImportReport) -> None:
    say(f"Imported {counted(report.games, 'game')}, {report.results:,} with a result. ")
    if report.unknown_columns:
        say((f"Columns not read: {listed(report.unknown_columns)}.", "yellow"))
    for row in report.unread:
        say((f"Left out {row}.", "yellow"))
    say((f"To undo it: dipzine undo {report.change}", "dim"))
