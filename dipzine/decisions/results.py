"""What the archivist says of games: a result entered by hand, or a whole register from a spreadsheet."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from adjudicator.board import Power
from corpus.folder import Folder
from corpus.register_decisions import EnteredResult, RegisterImport
from dipzine.errors import NotFound, WrongUsage, require_choice
from dipzine.queries.register import stored_entries
from dipzine.queries.register_sheets import RegisterImportReport, read_register_sheet, typed_date
from dipzine.register.book import Register
from dipzine.register.entries import RegisterEntry
from dipzine.wording import listed, readable, single_line
from extract.game_facts import GameFacts, Outcome, Tenure
from extract.game_ids import in_full, is_numbered, numbers_variant
from extract.results.terms import power_named
from replay.history import Result


def entered(
    folder: Folder,
    game: str,
    result: str,
    powers: Iterable[str],
    year: int | str | None,
    players: Mapping[str, str],
    note: str | None,
) -> EnteredResult:
    """The entry that gives a game's result."""
    require_choice("result", result, list(Result))
    entry = _entry(folder, game)
    sharing = tuple(sorted({_power(entry, power) for power in powers}))
    _check_sharing(Result(result), sharing, entry)
    try:
        date = typed_date(single_line(str(year or "")))
    except ValueError as error:
        raise WrongUsage(f"{error}.") from None
    named = {_power(entry, power): single_line(name) for power, name in players.items()}
    tenures = tuple(Tenure(power, name) for power, name in named.items() if name)
    facts = GameFacts(tenures=tenures, outcome=Outcome(str(result), sharing, date))
    return EnteredResult(entry.id, facts, single_line(note))


def _entry(folder: Folder, game: str) -> RegisterEntry:
    """The game's entry. A Boardman or Miller number that the register lacks is a new game."""
    with folder.catalogue() as catalogue:
        register = Register(stored_entries(catalogue.facts, folder.decisions.entries()))
    number = in_full(game)
    is_new = is_numbered(game) and not any(number in entry.numbers for entry in register.entries())
    try:
        return RegisterEntry(number, variant=numbers_variant(number)) if is_new else register.entry(game)
    except NotFound as error:
        raise NotFound(f"{error} Only a Boardman or Miller number can start a new entry.") from None


def _power(entry: RegisterEntry, typed: str) -> str:
    """A power's name as the register has it. A variant may have any."""
    name = single_line(typed) or ""
    own = {power.casefold(): power for power in (*entry.seats, *entry.centres)}
    if power := own.get(name.casefold()) or power_named(name) or (name.title() if entry.variant else None):
        return power
    raise WrongUsage(f"'{typed}' is not a power. {entry.id} has {listed([power.value for power in Power])}.")


def _check_sharing(result: Result, powers: tuple[str, ...], entry: RegisterEntry) -> None:
    if result is Result.ABANDONED:
        fault = "An abandoned game has no winner: name no power." if powers else None
    elif result is Result.DRAW:
        fault = "A draw needs two powers or more." if len(powers) < 2 else None
    else:
        is_team = entry.variant and len(powers) > 1
        fault = None if len(powers) == 1 or is_team else f"A {result} needs the one power that won."
    if fault:
        raise WrongUsage(fault)


def imported(path: Path) -> tuple[RegisterImport, RegisterImportReport]:
    """The entry that imports a register, and a report of what was read."""
    rows, report = read_register_sheet(path)
    return RegisterImport(readable(path.name), tuple(rows)), report
