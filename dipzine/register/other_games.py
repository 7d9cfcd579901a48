"""Postal games other than Diplomacy, each gathered from the issues that report it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from extract.mastheads.titles import title_key
from extract.records.spellings import may_be_same
from extract.results.other_games import OtherGameTurn
from extract.source import IssueRef, Source
from link.shelf_order import shelf_order


@dataclass(frozen=True, slots=True)
class OtherGameReport:
    issue: IssueRef
    source: Source


@dataclass(frozen=True, slots=True)
class OtherGame:
    """A game of chess, a Bourse or the like. `title` is its own name, where it has one."""

    kind: str
    title: str | None
    zine: str | None
    gm: str | None
    players: tuple[str, ...]
    reports: tuple[OtherGameReport, ...]


def other_games(turns: Iterable[OtherGameTurn], issues: Mapping[str, IssueRef]) -> list[OtherGame]:
    """The games by kind, and then by zine and first issue."""
    runs: dict[tuple[str, str], list[list[OtherGameTurn]]] = {}
    for turn in sorted(turns, key=lambda turn: shelf_order(issues[turn.source.sha256])):
        games = runs.setdefault((turn.kind, issues[turn.source.sha256].zine or ""), [])
        if game := next((game for game in reversed(games) if _goes_on(game, turn)), None):
            game.append(turn)
        else:
            games.append([turn])
    return [_game(run, issues) for key in sorted(runs) for run in runs[key]]


def _goes_on(game: Sequence[OtherGameTurn], turn: OtherGameTurn) -> bool:
    """Whether a turn is of this game: by its title, or failing that by most of its players."""
    titles = {title_key(each.title) for each in game if each.title}
    if titles and turn.title:
        return title_key(turn.title) in titles
    known = {name for each in game for name in each.players}
    return not (known and turn.players) or 2 * len(known.intersection(turn.players)) > len(turn.players)


def _game(turns: Sequence[OtherGameTurn], issues: Mapping[str, IssueRef]) -> OtherGame:
    players: list[str] = []
    for name, _ in Counter(name for turn in turns for name in turn.players).most_common():
        if not any(may_be_same(name, other) for other in players):
            players.append(name)
    sources: dict[str, Source] = {}
    for turn in turns:
        sources.setdefault(turn.source.sha256, turn.source)
    reports = tuple(OtherGameReport(issues[id], source) for id, source in sources.items())
    title, gm = _commonest(turn.title for turn in turns), _commonest(turn.gm for turn in turns)
    return OtherGame(turns[0].kind, title, reports[0].issue.zine, gm, tuple(players), reports)


def _commonest(values: Iterable[str | None]) -> str | None:
    return next((value for value, _ in Counter(filter(None, values)).most_common(1)), None)
