"""A run of issues for each house style, and the key to what they print."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from adjudicator.adjustments import winner
from adjudicator.board import province_of
from adjudicator.orders import Convoy, Hold, Move
from adjudicator.outcomes import Reason
from adjudicator.phase import Stage
from bench.house_styles import prose
from bench.house_styles.charts import wrap
from bench.house_styles.game import Game, Record
from bench.house_styles.records import Entry, Kind, Report
from bench.house_styles.reports import Billing, print_aftermath, print_report, printed_entries
from bench.house_styles.styles import STYLES, Retreats, Style

ISSUES = 9
_LETTERS = "ABCDEFGHJKLMNPRSTUVWXYZ"
_GAME_NAMES = """Avocet Bittern Curlew Dunlin Egret Fulmar Gannet Heron Ibis Jackdaw Kestrel Lapwing Merlin Nightjar
Oriole Plover Quail Redshank Siskin Teal Ptarmigan Vulture Wigeon Yellowhammer Albatross Bullfinch Cormorant Dotterel
Fieldfare Goshawk Hoopoe Kittiwake Linnet Moorhen Nuthatch Pintail"""
TARGETS = {"issues.recall": 100, "orders.recall": 99, "orders.precision": 99, "orders.marks.recall": 99}
TARGETS |= {"orders.games": 100, "errors.recall": 95, "errors.false": 1}


@dataclass(frozen=True)
class Printed:
    """One season of one game, in an issue that the set holds."""

    file: str
    next_file: str
    game: str
    style: Style
    report: Report


@dataclass(frozen=True)
class Issue:
    file: str
    zine: str
    number: int
    year: int
    text: str
    seasons: tuple[Printed, ...]


class _Table:
    """A game in a zine."""

    def __init__(self, style: Style, billing: Billing, game: Game, played: int, rng: Random) -> None:
        self.style, self.billing, self.game, self.rng = style, billing, game, rng
        earlier = [game.play() for _ in range(played)]
        self.last = earlier[-1] if earlier else None
        self.won = False

    def play(self, planted: Counter[Kind] | None) -> Report:
        """The next season; with ``planted``, it has the rarest kind of error so far that it offers."""
        # An error is shown up by the seasons on either side, so those are clean, and the game must not be about to end.
        leader = max(Counter(self.game.owners.values()).values())
        if planted is not None and self.last and not self.last.error and leader < 13 and self.rng.random() < 0.6:
            for kind in sorted(Kind, key=lambda kind: (planted[kind], self.rng.random())):
                trial = deepcopy(self.game, {id(self.game.record): self.game.record})
                report = trial.play(kind)
                if _is_firm(report, trial):
                    self.game = trial
                    planted[kind] += 1
                    return report
        return self.game.play()

    def section(self, report: Report, christened: bool) -> Iterator[str]:
        style, billing, last = self.style, self.billing, self.last
        if last:
            yield print_aftermath(style, billing, last)
        news = []
        for power in sorted(last.nmr if last else ()):
            if self.rng.random() < 0.6 and any(entry.unit.power is power for entry in report.entries):
                standby = prose.person(self.rng)
                news.append(f"{standby} takes over {power} from {billing.players[power]}, who has dropped out.")
                self.billing = billing = replace(billing, players={**billing.players, power: standby})
        yield print_report(style, billing, report).rstrip()
        if christened and "{id}" not in style.heading and "{short}" not in style.heading:
            news.append(
                f"The Boardman Number has come: {billing.name} will from now on be referred to as {billing.id}."
            )
            self.style = replace(style, heading="{id}    {season} {year}")
        if report.accounts and (victor := winner(self.game.units, self.game.owners, self.game.rules)):
            news.append(f"{victor} wins. Congratulations to {billing.players[victor]}.")
            self.won = True
        else:
            coming = self.game.phase.title.replace("Fall", "Autumn" if style.british else "Fall")
            news.append(f"The deadline for {coming} orders is three weeks from Friday.")
        yield wrap(style, " ".join(news))
        yield prose.press(style, report, self.rng)
        self.last = report


def _is_firm(report: Report, game: Game) -> bool:
    """Whether the season has an error that nothing but a wrong ruling could explain."""
    error = report.error
    if error is None:
        return False
    if error.kind in (Kind.APPEARS, Kind.CHANGES_TYPE):
        # A unit that is printed only once may be a misprint.
        [entry] = [entry for entry in report.entries if entry.unit.province in error.provinces]
        return entry.ends is not None and replace(entry.unit, location=entry.ends) in game.units
    if error.kind is Kind.WRONG_OWNER:
        # Some early GMs did not let a retreat take a centre.
        return not any(province_of(entry.retreat) in error.provinces for entry in report.entries if entry.retreat)
    return True


def _tables(style: Style, rng: Random, records: Sequence[Record]) -> list[_Table]:
    """A new game, and one joined in mid-play. With records, one of the two is a game that people played."""
    at = list(STYLES).index(style.name)
    recorded = rng.randrange(2)
    tables = []
    for seat, played in enumerate([0, rng.randint(4, 9)]):
        year = style.year - seat
        # The first letter keeps the ids of different zines apart, and the second those within one.
        game_id = f"{year}{_LETTERS[at]}{rng.choice(_LETTERS[seat::2])}"
        billing = Billing(game_id, _GAME_NAMES.split()[2 * at + seat], prose.players(rng))
        game = Game(year, Random(rng.random()), rng.choice(records) if records and seat == recorded else None)
        tables.append(_Table(STYLES[style.guest] if seat and style.guest else style, billing, game, played, rng))
    return tables


def publish(
    style: Style, seed: int, planted: Counter[Kind], records: Sequence[Record] = (), slips: bool = False
) -> list[Issue]:
    """The issues of the style's zine that the archive holds. ``planted`` counts the errors made so far, by kind."""
    rng = Random(f"{seed} {style.name}")
    tables = _tables(style, rng, records)
    editor, guest = prose.person(rng), prose.person(rng)
    first, start = rng.randint(3, 80), rng.randrange(12)
    held = set(range(ISSUES)) - ({rng.randint(4, ISSUES - 3)} if rng.random() < 0.5 else set())
    issues = []
    for at in range(ISSUES):
        number, (years, month) = first + at, divmod(start + at, 12)
        file, next_file = f"{style.name}-{number}", f"{style.name}-{number + 1}"
        parts, seasons = [], []
        for table in [table for table in tables if not table.won]:
            report = table.play(planted if {at - 1, at, at + 1} <= held else None)
            seasons.append(Printed(file, next_file, table.billing.id, table.style, report))
            parts.append("-" * 60)
            if table.style.name != style.name:
                parts.append(f"Guest GM: {guest}")
            parts += filter(None, table.section(report, christened=at == 3))
        body = "\n\n".join([prose.chat(style, seasons[0].report, rng), *parts])
        body = prose.misread(body, Random(f"{seed} {file}")) if slips else body
        text = f"{prose.masthead(style, editor, number, month + 1, style.year + years)}\n\n{body}\n"
        if at in held:
            issues.append(Issue(file, style.title, number, style.year + years, text, tuple(seasons)))
    return issues


def write_set(folder: Path, issues: Sequence[Issue]) -> None:
    """Write the issues and their key, in place of any that an earlier run left there."""
    for part in ("issues", "key"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for name in STYLES:
        for stale in (folder / "issues").glob(f"{name}-*.txt"):
            stale.unlink()
    for issue in issues:
        (folder / "issues" / f"{issue.file}.txt").write_text(issue.text, encoding="utf-8")
    seasons = [season for issue in issues for season in issue.seasons]
    keys = {
        "issues": [{"file": i.file, "zine": i.zine, "number": str(i.number), "year": i.year} for i in issues],
        "orders": [row for season in seasons for row in _order_rows(season)],
        "errors": [row for season in seasons for row in _error_rows(season)],
    }
    for name, rows in keys.items():
        (folder / "key" / f"{name}.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")
    (folder / "targets.json").write_text(json.dumps(TARGETS, indent=2) + "\n", encoding="utf-8")


def _order_rows(season: Printed) -> Iterator[dict[str, object]]:
    style, report = season.style, season.report
    entries = printed_entries(style, report)
    # No mark means success only where the report shows that the GM marks that kind of order.
    marked = {type(entry.order) for entry in entries if _is_marked(style, entry)}
    for entry in entries:
        row: dict[str, object] = {"file": season.file, "game": season.game, "phase": str(report.phase)}
        row |= {"power": entry.unit.power, "order": str(entry.order), "style": style.name}
        if entry.reason is Reason.NO_SUCH_UNIT:
            row["doubt"] = "no such unit"
        elif _is_marked(style, entry) or (not entry.failed and type(entry.order) in marked):
            row["published"] = "failed" if entry.failed else "succeeded"
        yield row


def _is_marked(style: Style, entry: Entry) -> bool:
    """Whether the page plainly marks the order as failed, and not merely with a note."""
    if not entry.failed or not style.marks_survive or isinstance(entry.order, Hold | Convoy):
        return False
    by_note = style.failed.startswith("{} ") and (entry.reason in style.notes or entry.dislodged)
    return not by_note and (isinstance(entry.order, Move) or not style.moves_only)


def _error_rows(season: Printed) -> Iterator[dict[str, object]]:
    if error := season.report.error:
        later = season.style.retreats is Retreats.NEXT_ISSUE and error.phase.stage is not Stage.MOVEMENT
        yield {
            "file": season.next_file if later else season.file,
            "game": season.game,
            "phase": str(error.phase),
            "kind": error.kind,
            "provinces": sorted(error.provinces),
            "style": season.style.name,
        }
