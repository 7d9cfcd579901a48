"""Decides which reports and mentions are about the same game: first within each zine, and then across them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import pairwise
from typing import Any

from extract.dossier import Clipping, Dossier, Share
from extract.game_ids import in_full
from extract.reports.positions import has_moves
from extract.source import IssueRef, Source
from extract.statements import GameName, GameStatements
from link.game_keys import Key, keys_of, other_names, plain, rank
from link.games_evidence import Appearance, Run, is_in_step, kinship, publication
from link.groups import group_shares, join_shares, renamed, unique_ids

# Kinship at which a report with a doubtful number, or none, joins another run of reports.
_KIN = 3.0


@dataclass(slots=True)
class _Game:
    ids: list[str] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    captions: list[str] = field(default_factory=list)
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
    zines = defaultdict(list)
    for issue, statements in files:
        zines[issue.zine].append((issue, statements))
    shares = [share for own in zines.values() for share in link_zine(own)]
    found: dict[Key, Dossier] = {}
    for group in group_shares([share.keys for share in shares], merges):
        found |= join_shares([shares[at] for at in group], splits)
    ids = unique_ids({key: dossier.id for key, dossier in found.items()})
    return sorted((renamed(dossier, ids[key]) for key, dossier in found.items()), key=lambda dossier: dossier.id)


def link_zine(files: Iterable[tuple[IssueRef, GameStatements]]) -> list[Share]:
    """One zine's statements, sorted by game."""
    ordered = sorted((file for file in files if file[1] != GameStatements()), key=lambda file: publication(*file))
    aliases = _Aliases()
    for issue, statements in ordered:
        aliases.learn(issue, statements)
    appearances = [Appearance(at, issue, report) for at, (issue, s) in enumerate(ordered) for report in s.reports]
    runs = _runs(appearances, aliases)
    homes: dict[int, list[tuple[Source, Key]]] = defaultdict(list)
    for key, run in runs.items():
        for seen in run.appearances:
            homes[seen.file] += [(section.source, key) for section in seen.report.sections]
    notices = [(at, *notice) for at, file in enumerate(ordered) for notice in _notices(*file, aliases, homes[at])]
    games: dict[Key, _Game] = defaultdict(_Game)
    for key, run in runs.items():
        game = games[aliases.root(key)]
        for seen in run.appearances:
            game.statements[seen.file]["reports"].append(seen.report)
        _name(game, key, run)
    for at, listing, statement, key in notices:
        game = games[aliases.root(key)]
        game.statements[at][listing].append(statement)
        (game.titles if listing == "mentions" else game.captions).extend(filter(None, [statement.game.title]))
        game.ids += filter(None, [statement.game.id])
    return list(_shares(games, [issue for issue, _ in ordered], aliases))


def _shares(games: Mapping[Key, _Game], issues: Sequence[IssueRef], aliases: "_Aliases") -> Iterator[Share]:
    keys = aliases.by_root()
    for root, game in games.items():
        printed = [name for key in sorted(keys[root]) for name in aliases.printed.get(key, ())]
        ids, titles, captions, mentioned_as = (
            tuple(dict.fromkeys(names)) for names in (game.ids, game.titles, game.captions, printed)
        )
        clippings = tuple(
            Clipping(issues[at], replace(GameStatements(), **{listing: tuple(own) for listing, own in said.items()}))
            for at, said in sorted(game.statements.items())
        )
        yield Share(tuple(sorted(keys[root], key=rank)), ids, titles, captions, mentioned_as, clippings)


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

    def knows(self, key: Key) -> bool:
        return key in self._parent

    def by_root(self) -> dict[Key, list[Key]]:
        found = defaultdict(list)
        for key in dict.fromkeys([*self._parent, *self.printed]):
            found[self.root(key)].append(key)
        return found


def _runs(appearances: list[Appearance], aliases: _Aliases) -> dict[Key, Run]:
    """Reports grouped by their printed number, then regrouped by players and position where that is doubtful."""
    runs: dict[Key, Run] = defaultdict(Run)
    loose = []
    for seen in appearances:
        if seen.report.game.id:
            runs[aliases.root(keys_of(seen.issue, seen.report.game)[0])].add(seen)
        else:
            loose.append(seen)
    carried = dict.fromkeys(runs)
    for key in sorted(runs, key=lambda key: (len(runs[key].appearances), key)):
        _rehome(key, runs)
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
        key = homes[seen] = _home(seen, runs, carried, aliases, followed)
        runs[key].add(seen)
        carried[key] = None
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


def _rehome(key: Key, runs: dict[Key, Run]) -> None:
    """Move the reports whose number was misread to the game that they belong to."""
    run = runs[key]
    for seen in list(run.appearances):
        own = kinship(seen, run, enough=_KIN)
        if own >= _KIN:
            continue
        rivals = [
            other
            for other in runs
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
    if titled and is_known and kinship(seen, runs[titled], enough=0) >= 0:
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
    game.ids += [*(r.game.id for r in own if r.game.id), *run.also]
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
