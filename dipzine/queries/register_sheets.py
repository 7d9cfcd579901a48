"""A register of games in a spreadsheet: a row for each game with a column for each power, or a row for each player."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from adjudicator.board import BOARD, Power
from corpus.register_decisions import RegisterRow
from dipzine.queries.spreadsheets import read_cells
from extract.game_facts import Carrier, Fate, GameDate, GameFacts, Outcome, Tenure
from extract.game_ids import in_full, is_numbered
from extract.results.charts import power_title
from extract.results.outcomes import read_outcome
from extract.results.particulars import calendar_year
from extract.results.tenures import handed_on, outcome_of, read_tenures
from extract.results.terms import DATE, Kind, date_of, power_named, terms
from ingest.errors import UnreadableFile

_COLUMNS = {
    "game": r"(?:boardman|game)(?: (?:number|no|id))?|number|id|bn",
    "names": r"miller(?: (?:number|no))?|(?:other )?(?:numbers|names)|titles?|(?:game )?name",
    "variant": r"variant(?: name)?",
    "zine": r"(?:fan|maga)?zines?",
    "gm": r"gms?|games?masters?",
    "began": r"began|start(?:ed)?(?: date)?",
    "ended": r"ended|finished|end(?: date)?",
    "result": r"result|outcome|ending",
    "winners": r"winners?|won by|(?:result )?powers",
    "year": r"(?:last|final|game|result) (?:year|season|date)",
    "power": r"power|country",
    "player": r"player(?: name)?",
    "fate": r"fate|finish|status",
    "joined": r"joined|from",
    "left": r"left|until",
    "centres": r"(?:final |supply )?cent(?:re|er)s|scs?",
}
_OF_A_SEAT = ("power", "player", "fate", "joined", "left", "centres")
_FIRST_YEAR = BOARD.file.first_year


@dataclass(slots=True)
class RegisterImportReport:
    """`games` counts those read, of which some have `results`. `unread` has each row that was left out, and why."""

    games: int = 0
    results: int = 0
    unread: list[str] = field(default_factory=list)
    unknown_columns: list[str] = field(default_factory=list)
    change: str | None = None


@dataclass(slots=True)
class _Game:
    """A game's rows so far. `centres` are each power's counts as typed: one for every year, or only the last."""

    row: int
    cells: dict[str, str] = field(default_factory=dict)
    tenures: list[Tenure] = field(default_factory=list)
    centres: dict[str, list[int]] = field(default_factory=dict)


def read_register_sheet(path: Path) -> tuple[list[RegisterRow], RegisterImportReport]:
    """The games in a CSV or XLSX file. Raises UnreadableFile, naming the file, if it has none."""
    report, games = RegisterImportReport(), dict[str, _Game]()
    name = ""
    for number, cells in _rows(read_cells(path), report):
        # A number is often typed once, above its players.
        name = in_full(_game_name(cells.get("game", ""))) or (name if "power" in cells else "")
        try:
            if not name:
                raise ValueError("it names no game")
            _add_row(games, name, number, cells)
        except ValueError as error:
            report.unread.append(f"row {number}: {error}")
    rows = []
    for name, game in games.items():
        try:
            rows.append(_finished(name, game))
        except ValueError as error:
            report.unread.append(f"row {game.row}: {error}")
    if not rows:
        cause = report.unread[0] if report.unread else "give a column named game, and others such as zine and result"
        raise UnreadableFile(f"{path}: no games found: {cause}.")
    report.games, report.results = len(rows), sum(row.facts.outcome is not None for row in rows)
    return rows, report


def _game_name(cell: str) -> str:
    """A number without the hyphen or space that some registers put after the year."""
    return re.sub(r"^(\d{4})[ -](?=[A-Z]{1,3}(?:[a-z]{1,2}\d*)?$)", r"\1", cell)


def _rows(table: Sequence[Sequence[str]], report: RegisterImportReport) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row under the headings, with its number and its filled cells by their columns' names."""
    columns: list[str | None] = []
    for number, row in enumerate(table, 1):
        named = [_column(cell) for cell in row] if not columns or _column(row[0] if row else "") else []
        if "game" in named and len(set(named) - {None}) > 1:
            columns = named
            report.unknown_columns += [cell for cell, name in zip(row, named, strict=True) if cell and not name]
        elif cells := _filled(columns, row):
            yield number, cells


def _filled(columns: Sequence[str | None], row: Sequence[str]) -> dict[str, str]:
    cells: dict[str, str] = {}
    for name, cell in zip(columns, row, strict=False):
        if name and cell:
            cells[name] = f"{cells[name]}; {cell}" if name == "names" and name in cells else cells.get(name, cell)
    return cells


def _column(heading: str) -> str | None:
    words = " ".join(re.findall(r"[^\W_]+", heading.lower()))
    named = next((name for name, form in _COLUMNS.items() if re.fullmatch(form, words)), None)
    return named or (power_named(heading) if words else None)


def _add_row(games: dict[str, _Game], name: str, number: int, cells: Mapping[str, str]) -> None:
    """Add a row to its game. Raises ValueError, before anything is added, if a cell cannot be read."""
    tenures = [tenure for power in Power if power in cells for tenure in _in_words(power.value, cells[power])]
    power = power_title(cells["power"]) if "power" in cells else None
    if "player" in cells:
        tenures.append(_in_columns(power, cells))
    if not re.fullmatch(r"[\d\s,;/]*", cells.get("centres", "")):
        raise ValueError(f"'{cells['centres']}' is not a count of centres, or a list of them")
    game = games.setdefault(name, _Game(number))
    game.tenures += tenures
    game.cells = {**cells, **game.cells}
    if power and "centres" in cells:
        game.centres[power] = [int(count) for count in re.findall(r"\d+", cells["centres"])]


def _in_words(power: str, cell: str) -> list[Tenure]:
    """A power's players from a cell such as `Ann Lee (dro S03), Al Vine (won F09)`, or from any bare name."""
    if not re.search(r"[(,;]", cell):
        return [Tenure(power, cell)]
    if any(term.kind is Kind.UNKNOWN for term in terms(cell)):
        raise ValueError(f"{power}'s players, '{cell}', are not in the form 'Ann Lee (dro S03), Al Vine (won F09)'")
    return read_tenures(power, cell)


def _in_columns(power: str | None, cells: Mapping[str, str]) -> Tenure:
    found = list(terms(cells.get("fate", "").lower()))
    fate = next((Fate(term.word) for term in found if term.kind is Kind.FATE), None)
    if found and not fate:
        raise ValueError(f"'{cells['fate']}' is not one of {', '.join(Fate)}")
    left = typed_date(cells.get("left")) or next(
        (term.date for term in terms(cells.get("fate", "")) if term.date), None
    )
    return Tenure(power, cells["player"], fate, typed_date(cells.get("joined")), left)


def typed_date(cell: str | None) -> GameDate | None:
    """A date in the game, such as `Fall 1909`, `F09` or `1909`. Raises ValueError for anything else."""
    if not cell:
        return None
    if re.fullmatch(r"[0-9]{3,4}", cell):
        return GameDate(int(cell))
    if found := DATE.fullmatch(cell[0].upper() + cell[1:]):
        return date_of(found)
    raise ValueError(f"'{cell}' is not a date in the game, such as Fall 1909")


def _finished(name: str, game: _Game) -> RegisterRow:
    cells = game.cells
    powers = dict.fromkeys(tenure.power for tenure in game.tenures)
    tenures = [each for power in powers for each in _in_turn(power, game.tenures)]
    said = _result(cells)
    outcome = said.outcome or outcome_of(tenures)
    if outcome and not outcome.powers and (by_fates := outcome_of(tenures)):
        outcome = replace(outcome, powers=by_fates.powers, date=outcome.date or by_fates.date)
    if outcome:
        outcome = replace(outcome, date=typed_date(cells.get("year")) or outcome.date)
    variant = cells.get("variant", "")
    facts = GameFacts(
        other_names=tuple(map(_game_name, _parts(cells.get("names", "")))),
        variant=None if variant.lower() in ("", "standard", "regular", "no", "none", "false") else variant,
        carriers=_carriers(_parts(cells.get("zine", "")), _parts(cells.get("gm", ""))),
        tenures=tuple(tenures or said.tenures),
        outcome=outcome,
        began=_year(cells.get("began", "")),
        ended=_year(cells.get("ended", "")),
    )
    if not is_numbered(name) and not (facts.carriers or facts.tenures or facts.outcome):
        raise ValueError(f"'{name}' is no game's number, and has no zine, GM, player or result")
    return RegisterRow(name, game.row, facts, tuple(_counts(game.centres, outcome)))


def _year(cell: str) -> int | None:
    """The calendar year in a cell. Raises ValueError for figures that are none."""
    year = calendar_year(cell)
    if not year and re.search(r"\d", cell):
        raise ValueError(f"'{cell}' has no year of four figures")
    return year


def _in_turn(power: str | None, tenures: Sequence[Tenure]) -> list[Tenure]:
    own = [tenure for tenure in tenures if tenure.power == power]
    return handed_on(own) if power else own


def _parts(cell: str) -> list[str]:
    return [part.strip() for part in cell.split(";") if part.strip()]


def _carriers(zines: Sequence[str], gms: Sequence[str]) -> tuple[Carrier, ...]:
    if len(zines) == len(gms):
        return tuple(map(Carrier, zines, gms))
    if 1 in (len(zines), len(gms)) and zines and gms:
        return tuple(Carrier(zine, gm) for zine in zines for gm in gms)
    return (*(Carrier(zine=zine) for zine in zines), *(Carrier(gm=gm) for gm in gms))


def _result(cells: Mapping[str, str]) -> GameFacts:
    """The result, from its own column and that of the winners."""
    result, winners = cells.get("result", ""), cells.get("winners", "")
    if not winners and re.fullmatch(r"(?i)|-+|\?|unknown|unfinished|in progress|playing|ongoing", result):
        return GameFacts()
    if said := read_outcome(f"{result} {winners}", is_labelled=True, implied=None if result else "win"):
        return said
    if result.lower() in ("win", "concession", "draw"):
        # The powers may be a variant's own, or be given by the players' fates.
        return GameFacts(outcome=Outcome(result.lower(), tuple(sorted(map(power_title, _parts(winners))))))
    raise ValueError(f"'{f'{result} {winners}'.strip()}' is not a result such as 'won by Italy' or 'A/E/T draw'")


def _counts(centres: Mapping[str, Sequence[int]], outcome: Outcome | None) -> Iterator[tuple[str, int, int]]:
    """Each count with its year. A list runs from 1901, and a lone count is of the last year."""
    for power, counts in centres.items():
        if len(counts) > 1:
            yield from ((power, year, count) for year, count in enumerate(counts, _FIRST_YEAR))
        elif any(counts) and outcome and outcome.date:
            yield power, outcome.date.year, counts[0]
