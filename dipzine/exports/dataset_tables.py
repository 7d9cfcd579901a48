"""The tables of the dataset: each one's columns and rows. Ids come from content, and so outlast a rebuild."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from dipzine.queries.zines import Zine
from dipzine.register.entries import RegisterEntry, Witness
from extract.game_facts import GameDate
from extract.mastheads.titles import title_key
from extract.source import Source
from link.people import Person, slug
from replay.history import Finding, Game, ReadOrder

Row = Sequence[object]


@dataclass(frozen=True, slots=True)
class Contents:
    """What a dataset is made of. `game` gives a history by its id. Each finding comes with its id and its review."""

    entries: Sequence[RegisterEntry]
    game: Callable[[str], Game]
    findings: Sequence[tuple[str, Finding, str]]
    people: Sequence[Person]
    zines: Sequence[Zine]


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    description: str
    type: str = "string"
    refers_to: str | None = None


@dataclass(frozen=True, slots=True)
class DatasetTable:
    name: str
    description: str
    rows: Callable[[Contents], Iterable[Row]]
    columns: Sequence[Column]


class _Ids:
    """Makes an id of some words. One that has been given already gains a count."""

    def __init__(self) -> None:
        self._given: Counter[str] = Counter()

    def of(self, *words: object) -> str:
        id = "/".join(str(word or "unknown") for word in words)
        self._given[id] += 1
        return id if self._given[id] == 1 else f"{id}/{self._given[id]}"


def _joined(values: Iterable[str | None]) -> str:
    return "; ".join(dict.fromkeys(filter(None, values)))


def _date(date: GameDate | None) -> Row:
    return (date.year, date.season) if date else (None, None)


def _place(source: Source | None) -> Row:
    return (source.sha256, source.file, source.page, source.line) if source else (None,) * 4


def _said(witness: Witness | None) -> Row:
    return (witness.form, *_place(witness.source)) if witness else (None,) * 5


def _games(contents: Contents) -> Iterator[Row]:
    for entry in contents.entries:
        names = entry.id, _joined(entry.numbers), _joined(entry.titles), entry.variant, entry.variant_name
        homes = _joined(entry.zines), _joined(home.gm for home in entry.carriers), entry.orphan
        result = entry.result
        ending = (result.result, _joined(result.powers), *_date(result.date)) if result else (None,) * 4
        counts = entry.seasons, len(entry.disagreements)
        yield *names, *homes, entry.began, entry.ended, *ending, *counts, *_said(entry.result_witness)


def _seats(contents: Contents) -> Iterator[Row]:
    for entry in contents.entries:
        ids = _Ids()
        for each in entry.players:
            who = ids.of(entry.id, each.power), entry.id, each.power, each.name, each.person, each.replacement
            yield *who, each.fate, *_date(each.joined), *_date(each.left), *_said(each.witness)


def _carriers(contents: Contents) -> Iterator[Row]:
    zines = {title_key(title): id for id, zine in _zines_by_id(contents) for title in (*zine.other_titles, zine.title)}
    for entry in contents.entries:
        for turn, home in enumerate(entry.carriers, 1):
            who = home.zine, zines.get(title_key(home.zine or "")), home.gm, home.person
            stay = *_date(home.since), *_date(home.until), home.orphaned, home.rescued
            yield f"{entry.id}/{turn}", entry.id, *who, *stay, *_said(home.witness)


def _centres(contents: Contents) -> Iterator[Row]:
    for entry in contents.entries:
        for power, counts in entry.centres.items():
            yield from ((f"{entry.id}/{power}/{year}", entry.id, power, year, count) for year, count in counts.items())


def _orders(contents: Contents) -> Iterator[Row]:
    for entry in contents.entries:
        ids = _Ids()
        for record in contents.game(entry.id).phases if entry.seasons else ():
            for each in record.orders:
                which = ids.of(entry.id, record.phase, each.power, _unit_place(each)), entry.id, record.phase
                yield *which, each.power, each.order, each.printed, each.published, each.replayed, *_place(each.source)


def _unit_place(order: ReadOrder) -> str | None:
    return next(iter((order.order or "").replace("/", " ").split()[1:]), None)


def _findings(contents: Contents) -> Iterator[Row]:
    for id, each, review in contents.findings:
        what = id, each.game, each.phase, each.verdict, review, each.fault, _joined(each.provinces)
        yield *what, each.message, each.rule, each.sequel, *_place(each.source)


def _people(contents: Contents) -> Iterator[Row]:
    for each in {person.id: person for person in contents.people}.values():
        yield each.id, each.name, _joined(each.spellings), _joined(each.countries), each.games


def _zines_by_id(contents: Contents) -> Iterator[tuple[str, Zine]]:
    ids = _Ids()
    return ((ids.of(slug(zine.title)), zine) for zine in contents.zines)


def _zines(contents: Contents) -> Iterator[Row]:
    for id, zine in _zines_by_id(contents):
        names = id, zine.title, _joined(zine.other_titles), _joined(zine.publishers)
        yield *names, zine.first_year, zine.last_year, zine.status, sum(not issue.copy_of for issue in zine.files)


def _date_columns(name: str, what: str) -> tuple[Column, Column]:
    return Column(f"{name}_year", f"The game year {what}.", "integer"), Column(f"{name}_season", "Its season.")


_GAME = Column("game", "The game's id.", refers_to="games")
_POWER = Column("power", "A standard power, or a variant's own.")
_PHASE = Column("phase", "Such as S1901M, F1901R or W1901A.")
_PLACE = (
    Column("issue", "The SHA-256 of the file that prints it."),
    Column("file", "That file's name."),
    Column("page", "The page of the file.", "integer"),
    Column("line", "The line of the page.", "integer"),
)
_SAID = (Column("source", "The kind of source that the register follows."), *_PLACE)

TABLES = (
    DatasetTable(
        "games",
        "One row for each game in the register. Its source is that of its result.",
        _games,
        (
            Column("id", "Its Boardman or Miller number, or else its title. Capitals matter."),
            Column("numbers", "All of its numbers. Here and in other lists, a semicolon parts the values."),
            Column("titles", "Its other names."),
            Column("is_variant", "Whether it is not the standard game.", "boolean"),
            Column("variant", "The variant's name."),
            Column("zines", "The zines that carried it, in turn."),
            Column("gms", "Its gamesmasters, in turn."),
            Column("orphan", "Whether it was orphaned.", "boolean"),
            Column("began", "The calendar year in which it began.", "integer"),
            Column("ended", "The calendar year in which it ended.", "integer"),
            Column("result", "win, concession, draw or abandoned."),
            Column("winners", "The powers that won or drew."),
            *_date_columns("final", "in which it ended"),
            Column("seasons", "The Spring and Fall moves that the archive holds.", "integer"),
            Column("disagreements", "The points on which its sources differ.", "integer"),
            *_SAID,
        ),
    ),
    DatasetTable(
        "seats",
        "One row for each player's time as one power, in turn.",
        _seats,
        (
            Column("id", "The game and the power, and a count from the second player on."),
            _GAME,
            _POWER,
            Column("player", "The player's name."),
            Column("person", "The player's id.", refers_to="people"),
            Column("replacement", "Whether they took over from another.", "boolean"),
            Column("fate", "won, drew, survived, eliminated, resigned, dropped or replaced."),
            *_date_columns("joined", "in which a replacement joined"),
            *_date_columns("left", "of their fate"),
            *_SAID,
        ),
    ),
    DatasetTable(
        "carriers",
        "One row for each zine and gamesmaster that ran a game, in turn.",
        _carriers,
        (
            Column("id", "The game, and a count."),
            _GAME,
            Column("title", "The zine's title."),
            Column("zine", "The zine's id.", refers_to="zines"),
            Column("gm", "The gamesmaster's name."),
            Column("person", "The gamesmaster's id.", refers_to="people"),
            *_date_columns("since", "from which it ran there"),
            *_date_columns("until", "until which it ran there"),
            Column("orphaned", "Whether the game was orphaned there.", "boolean"),
            Column("rescued", "Whether it came there as an orphan.", "boolean"),
            *_SAID,
        ),
    ),
    DatasetTable(
        "orders",
        "One row for each printed order.",
        _orders,
        (
            Column("id", "The game, the phase, the power and the unit's province."),
            _GAME,
            _PHASE,
            _POWER,
            Column("order", "The order as read, such as A BUD - SER. Empty if it could not be read."),
            Column("printed", "The order as printed."),
            Column("published", "succeeded or failed, as the page marks it."),
            Column("replayed", "succeeded or failed, by the replay."),
            *_PLACE,
        ),
    ),
    DatasetTable(
        "centres",
        "One row for each power's supply centres at the end of each game year.",
        _centres,
        (
            Column("id", "The game, the power and the year."),
            _GAME,
            _POWER,
            Column("year", "The game year.", "integer"),
            Column("centres", "How many it held.", "integer"),
        ),
    ),
    DatasetTable(
        "findings",
        "One row for each place where a published result and the replay differ.",
        _findings,
        (
            Column("id", "As in the finding's web address."),
            _GAME,
            _PHASE,
            Column("verdict", "error, rule-difference, misprint or unclear."),
            Column("review", "confirmed by the archivist, or unreviewed: then it may be a misreading."),
            Column("fault", "What it is about, such as a move or a retreat."),
            Column("provinces", "The provinces concerned."),
            Column("message", "What was published, and what the rules give."),
            Column("rule", "The edition or house rule that would explain it."),
            Column("sequel", "Whether the ruling stood or was corrected."),
            *_PLACE,
        ),
    ),
    DatasetTable(
        "people",
        "One row for each person.",
        _people,
        (
            Column("id", "Made from the name."),
            Column("name", "The fullest spelling."),
            Column("spellings", "Every printed spelling."),
            Column("countries", "ISO codes of the countries that they wrote from."),
            Column("games", "The games in which an issue seats them.", "integer"),
        ),
    ),
    DatasetTable(
        "zines",
        "One row for each zine that is held or named.",
        _zines,
        (
            Column("id", "Made from the title."),
            Column("title", "Its title."),
            Column("other_titles", "Its other titles."),
            Column("publishers", "Who published it."),
            Column("first_year", "The first year in which it is known to have appeared.", "integer"),
            Column("last_year", "The last such year.", "integer"),
            Column("status", "current or folded, by the latest word."),
            Column("files", "The issues that the archive holds.", "integer"),
        ),
    ),
)
