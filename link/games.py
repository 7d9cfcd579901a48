"""Decides which reports and mentions, in any issue of any zine, are about the same game."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import chain, count, pairwise
from typing import Any

from extract.dossier import Clipping, Dossier
from extract.game_ids import in_full
from extract.reports.positions import has_moves
from extract.source import IssueRef, Source
from extract.statements import GameName, GameStatements
from link.game_keys import Key, answers, asks, keys_of, other_names, plain, rank
from link.games_evidence import Appearance, Run, half_years, is_in_step, kinship
from link.groups import group_files, name_sets, within
from link.shelf_order import shelf_order

# Kinship at which a report with a doubtful number, or none, joins another run of reports.
_KIN = 3.0


@dataclass(slots=True)
class _Game:
    ids: Counter[str] = field(default_factory=Counter)
    titles: list[str] = field(default_factory=list)
    statements: dict[int, dict[str, list[Any]]] = field(default_factory=lambda: defaultdict(lambda: defaultdict(list)))


def link_games(
    files: Iterable[tuple[IssueRef, GameStatements]],
    merges: Sequence[tuple[str, str]] = (),
    splits: Sequence[tuple[str, str]] = (),
) -> list[Dossier]:
    """One dossier for each game, whatever the order of the files.

    `merges` are pairs of ids or names that an archivist says are one game. `splits` pair a game's id with the hash of
    a file whose statements about it belong to another game.
    """
    held = {str(at): file for at, file in enumerate(files)}
    found: dict[Key, Dossier] = {}
    for group in group_files({at: name_sets(*file) for at, file in held.items()}, merges):
        found |= link_group([(held[at][0], within(*held[at], own)) for at, own in group.items()], merges, splits)
    ids = unique_ids({key: dossier.id for key, dossier in found.items()})
    return sorted((renamed(dossier, ids[key]) for key, dossier in found.items()), key=lambda dossier: dossier.id)


def unique_ids(wanted: Mapping[Key, str]) -> dict[Key, str]:
    """Where games go by the same name, all but one have their zine or a count added to it."""
    ids: dict[Key, str] = {}
    taken: set[str] = set()
    sharing = Counter(wanted.values())
    # Only names that are shared need an order, and those that a shared one might grow into.
    contested = [key for key, name in wanted.items() if sharing[name] > 1 or name.endswith(")")]
    for key in sorted(contested, key=rank):
        name = wanted[key]
        wider = chain([key[1]] if key[0] != "number" else [], map(str, count(2)))
        ids[key] = next(id for id in chain([name], (f"{name} ({more})" for more in wider)) if id not in taken)
        taken.add(ids[key])
    return {**wanted, **ids}


def renamed(dossier: Dossier, id: str) -> Dossier:
    return Dossier(id, tuple(name for name in dossier.names if name != id), dossier.clippings)


def link_group(
    files: Iterable[tuple[IssueRef, GameStatements]],
    merges: Iterable[tuple[str, str]],
    splits: Iterable[tuple[str, str]],
) -> dict[Key, Dossier]:
    """The games of one group, each under the id that it would like. `unique_ids` settles those."""
    ordered = sorted(files, key=lambda file: _publication(*file))
    aliases = _Aliases()
    for issue, statements in ordered:
        aliases.learn(issue, statements)
    appearances = [Appearance(at, issue, report) for at, (issue, s) in enumerate(ordered) for report in s.reports]
    games: dict[Key, _Game] = defaultdict(_Game)
    runs = _runs(appearances, aliases)
    homes: dict[int, list[tuple[Source, Key]]] = defaultdict(list)
    for key, run in runs.items():
        for seen in run.appearances:
            homes[seen.file] += [(section.source, key) for section in seen.report.sections]
    notices = [(at, *notice) for at, file in enumerate(ordered) for notice in _notices(*file, aliases, homes[at])]
    for first, second in merges:
        aliases.merge(first, second)
    apart = set(splits)
    for key, run in runs.items():
        for seen in run.appearances:
            game = games[_split(aliases.root(key), seen.report.source.sha256, apart)]
            game.statements[seen.file]["reports"].append(seen.report)
        _name(games[aliases.root(key)], key, run)
    for at, listing, statement, key in notices:
        game = games[_split(aliases.root(key), statement.source.sha256, apart)]
        game.statements[at][listing].append(statement)
        # A line over an address block may be anything, so where there are reports it is they that name the game.
        if listing == "mentions" or key not in runs:
            game.titles += filter(None, [statement.game.title])
        game.ids.update(filter(None, [statement.game.id]))
    return _dossiers({key: game for key, game in games.items() if _is_attested(game)}, ordered, aliases)


def _is_attested(game: _Game) -> bool:
    """A short number in passing, such as 66B, may as well be a flat."""
    found = [(listing, item) for file in game.statements.values() for listing, items in file.items() for item in items]
    return any(listing != "mentions" or in_full(item.game.id or "") == (item.game.id or "") for listing, item in found)


def _publication(issue: IssueRef, statements: GameStatements) -> tuple[Any, ...]:
    first = next(item for part in fields(statements) for item in getattr(statements, part.name))
    # Files with no number, such as a judge's mail, go by the first season that they report.
    seasons = [turn for report in statements.reports if (turn := half_years(report))]
    return (
        shelf_order(replace(issue, year=None, month=None)),
        min(seasons, default=0) * (not issue.number),
        shelf_order(issue),
        first.source.sha256,
    )


class _Aliases:
    """Which names stand for the same game."""

    def __init__(self) -> None:
        self._parent: dict[Key, Key] = {}
        self.printed: dict[Key, list[str]] = defaultdict(list)
        self.beside: dict[Key, set[Key]] = defaultdict(set)

    def root(self, key: Key) -> Key:
        while (parent := self._parent.setdefault(key, key)) != key:
            key = parent
        return key

    def join(self, first: Key, second: Key) -> None:
        best, other = sorted((self.root(first), self.root(second)), key=rank)
        self._parent[other] = best

    def learn(self, issue: IssueRef, statements: GameStatements) -> None:
        """Take in what an issue says outright: that a game is renamed, or has two numbers."""
        for mention in statements.mentions:
            others = other_names(mention)
            for name in (mention.game, *others):
                for key, text in zip(keys_of(issue, name), filter(None, (name.id, name.title)), strict=True):
                    self.printed[key].append(text)
            own = keys_of(issue, mention.game)
            for key in (key for name in others for key in keys_of(issue, name)) if own else ():
                (self.adopt if key[0] == "title" else self.join)(key, own[0])
            for title in keys_of(issue, GameName(title=mention.also_titled)) if own else ():
                self.beside[title].add(own[0])

    def adopt_beside(self, title: Key) -> None:
        """A title that heads a report is the game's beside whose number alone the zine prints it."""
        if len(games := {self.root(key) for key in self.beside.get(title, ())}) == 1:
            self.adopt(title, games.pop())

    def adopt(self, title: Key, game: Key) -> None:
        """A title printed with a number is that game's, unless another has it already."""
        if self.root(title) == title:
            self.join(title, game)

    def merge(self, first: str, second: str) -> None:
        keys = [key for key in list(self._parent) if any(_answers_to(key, name) for name in (first, second))]
        for key in keys[1:]:
            self.join(keys[0], key)

    def knows(self, key: Key) -> bool:
        return key in self._parent

    def names(self) -> dict[Key, list[str]]:
        found: dict[Key, list[str]] = defaultdict(list)
        for key in sorted(self.printed):
            found[self.root(key)] += self.printed[key]
        return found


def _answers_to(key: Key, name: str) -> bool:
    return not answers(key).isdisjoint(asks(name))


def _runs(appearances: list[Appearance], aliases: _Aliases) -> dict[Key, Run]:
    """Reports grouped by their printed number, then regrouped by players and position where that is doubtful."""
    runs: dict[Key, Run] = defaultdict(Run)
    loose = []
    for seen in appearances:
        if seen.report.game.id:
            runs[aliases.root(keys_of(seen.issue, seen.report.game)[0])].add(seen)
        else:
            loose.append(seen)
    by_zine: dict[str | None, dict[Key, None]] = defaultdict(dict)
    for key, run in runs.items():
        for seen in run.appearances:
            by_zine[seen.issue.zine][key] = None
    for key in sorted(runs, key=lambda key: (len(runs[key].appearances), key)):
        _rehome(key, runs, by_zine)
    for key, run in runs.items():
        for seen in run.appearances:
            for title in keys_of(seen.issue, GameName(title=seen.report.game.title)):
                aliases.adopt(title, key)
    homes = {seen: key for key, run in runs.items() for seen in run.appearances}
    above = {below: seen for seen, below in pairwise(appearances) if seen.file == below.file}
    for seen in loose:
        for title in keys_of(seen.issue, seen.report.game):
            aliases.adopt_beside(title)
        followed = homes.get(above[seen]) if seen.report.follows and seen in above else None
        key = homes[seen] = _home(seen, runs, by_zine[seen.issue.zine], aliases, followed)
        runs[key].add(seen)
        by_zine[seen.issue.zine][key] = None
    kept = {key: run for key, run in runs.items() if run.appearances and (key[0] != "unnamed" or run.stands_alone())}
    return _with_recurring_titles(kept, aliases)


def _with_recurring_titles(runs: dict[Key, Run], aliases: _Aliases) -> dict[Key, Run]:
    """A game with no name takes the line that stands over its reports in most issues, and over no other game's."""
    lines = {key: run.recurring_lines() for key, run in runs.items()}
    sharing = Counter(line for own in lines.values() for line in own)
    named = {}
    for key, run in runs.items():
        title = next((line for line in lines[key] if sharing[line] == 1), None)
        if key[0] == "unnamed" and title and not aliases.knows(own := ("title", key[1], plain(title))):
            run.title = title
            aliases.adopt_beside(own)
            key = aliases.root(own) if aliases.root(own) not in runs else own
        named[key] = run
    return named


def _rehome(key: Key, runs: dict[Key, Run], by_zine: dict[str | None, dict[Key, None]]) -> None:
    """Move the reports whose number was misread to the game that they belong to."""
    run = runs[key]
    for seen in list(run.appearances):
        own = kinship(seen, run)
        if own >= _KIN:
            continue
        rivals = [
            other
            for other in by_zine[seen.issue.zine]
            if other != key and len(runs[other].appearances) >= (len(run.appearances) if own >= 0 else 1)
        ]
        best = max(rivals, key=lambda other: kinship(seen, runs[other]), default=None)
        if best and kinship(seen, runs[best]) >= _KIN + 1 + (not _resembles(key, best)):
            run.remove(seen)
            runs[best].add(seen)
            if key[0] == "house" and best[0] == "number":
                runs[best].also.append(seen.report.game.id or "")


def _resembles(first: Key, second: Key) -> bool:
    return sum(a != b for a, b in zip(first[-1], second[-1], strict=False)) + abs(len(first[-1]) - len(second[-1])) <= 2


def _home(seen: Appearance, runs: dict[Key, Run], near: Iterable[Key], aliases: _Aliases, followed: Key | None) -> Key:
    """The game of a report that has no number. `followed` is that of the report above it, under the same heading."""
    report = seen.report
    titled = next(map(aliases.root, keys_of(seen.issue, report.game)), None)
    is_known = titled and (titled in runs or titled[0] != "title")
    if titled and is_known and kinship(seen, runs[titled]) >= 0:
        return titled

    def fit(key: Key) -> float:
        plays_on = key == followed and is_in_step(seen, runs[key])
        return kinship(seen, runs[key]) + (1.0 if has_moves(report) else _KIN) * plays_on

    best = max(near, key=fit, default=None)
    if best and fit(best) >= _KIN:
        return best
    return titled or (
        "unnamed",
        seen.issue.zine or "",
        f"{report.source.sha256[:6]}-{report.source.page}-{report.source.line}",
    )


def _name(game: _Game, key: Key, run: Run) -> None:
    """A headline over one season is not a title; one printed again and again is, or the only one with a number."""
    reports = [seen.report for seen in run.appearances]
    own = [r for r in reports if r.game.id and (key[0] != "number" or in_full(r.game.id) == key[1])]
    game.ids.update([*(r.game.id for r in own if r.game.id), *run.also])
    titles = Counter(report.game.title for report in reports if report.game.title)
    game.titles += filter(None, [run.title])
    numbered = {report.game.title for report in own}
    game.titles += [
        title
        for title, times in titles.most_common()
        if times > max(1, len(reports) / 4)
        or plain(title) == key[-1]
        or (title in numbered and len(set(map(plain, titles))) == 1)
    ]


def _notices(
    issue: IssueRef, statements: GameStatements, aliases: _Aliases, reports: list[tuple[Source, Key]]
) -> Iterator[tuple[str, Any, Key]]:
    """Every statement but the reports, with its game. One that names none is of the file's nearest report."""
    for part in fields(statements):
        for statement in getattr(statements, part.name) if part.name != "reports" else ():
            keys = keys_of(issue, statement.game)
            for title in keys[1:]:
                aliases.adopt(title, keys[0])
            if keys and (
                part.name in ("mentions", "rosters", "accounts") or aliases.knows(keys[0]) or keys[0][0] == "number"
            ):
                yield part.name, statement, aliases.root(keys[0])
            elif not keys and reports:
                yield part.name, statement, aliases.root(_nearest(statement.source, reports))


def _nearest(source: Source, reports: list[tuple[Source, Key]]) -> Key:
    return min(reports, key=lambda other: (abs(other[0].page - source.page), abs(other[0].offset - source.offset)))[1]


def _split(key: Key, sha256: str, apart: set[tuple[str, str]]) -> Key:
    return (*key, "apart") if any(file == sha256 and _answers_to(key, name) for name, file in apart) else key


def _dossiers(
    games: dict[Key, _Game], files: list[tuple[IssueRef, GameStatements]], aliases: _Aliases
) -> dict[Key, Dossier]:
    printed = aliases.names()
    dossiers = {}
    for key, game in games.items():
        names = dict.fromkeys([*game.ids, *game.titles, *printed.get(key, ())])
        order = _in_print_order(sorted(game.statements), files)
        clippings = tuple(
            Clipping(files[at][0], replace(GameStatements(), **{k: tuple(v) for k, v in game.statements[at].items()}))
            for at in order
        )
        dossiers[key] = Dossier(_id(key, game), tuple(names), clippings)
    return dossiers


def _in_print_order(held: list[int], files: list[tuple[IssueRef, GameStatements]]) -> list[int]:
    """Each zine's issues by number, and the zines by when they first spoke of the game."""
    began: dict[str | None, tuple[int, int]] = {}
    for issue in (files[at][0] for at in held):
        date = (issue.year or 9999, issue.month or 0)
        began[issue.zine] = min(date, began.get(issue.zine, date))
    return sorted(held, key=lambda at: (began[files[at][0].zine], at))


def _id(key: Key, game: _Game) -> str:
    if key[0] == "number":
        return key[1]
    if key[0] == "house":
        printed = next(iter(game.ids), key[2].title())
        return f"{key[1]} {printed}".strip() if printed.lower().startswith("game") else printed
    if key[0] == "title":
        return game.titles[0] if game.titles else key[2].title()
    return f"{key[1]} game {key[2]}".strip()
