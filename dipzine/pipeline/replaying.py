"""The stages that link reports into games and replay them, a group of games at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from adjudicator.rules import Rules
from corpus.catalogue import Catalogue
from corpus.changes import Correction
from corpus.decisions import Document
from corpus.dossiers import DossierSummary, packed
from corpus.folder import Folder
from corpus.overrides import Overrides
from corpus.settings import Settings
from dipzine.keys import key_of
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.code_hashes import code_of
from dipzine.pipeline.house_rules import rules_for
from dipzine.pipeline.own_boards import board_texts, boards_in
from dipzine.pipeline.second_looks import StoredLooks
from dipzine.pipeline.workers import Crash
from dipzine.progress import Stage
from extract.dossier import Dossier
from extract.source import IssueRef
from extract.statements import GameStatements
from link.game_keys import Key
from link.games import link_group, renamed, unique_ids
from link.groups import NameSet, group_files, name_sets, within
from replay.history import Game

Pairs = Sequence[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class _Group:
    """Games that can be linked with no look at any others, and the files that speak of them.

    `files` gives each file's issue, and the names of games by which to pick out its statements about this group.
    """

    key: str
    files: dict[str, tuple[IssueRef, list[Key]]]
    corrections: list[Correction]


@dataclass(frozen=True, slots=True)
class _Replay:
    id: str
    key: str
    group: str
    place: int
    rules: Rules | None
    corrections: list[Correction]


def replay_games(
    batch: Batch, catalogue: Catalogue, documents: Mapping[str, Document], settings: Settings, overrides: Overrides
) -> None:
    """Link the reports of each changed group into games, and replay the games that have changed."""
    merges, splits = overrides.merged("game"), overrides.split_off("game")
    wanted = _groups(catalogue, documents, merges, splits)
    kept = catalogue.dossiers.groups()
    catalogue.dossiers.remove(kept - wanted.keys())
    new = [group for key, group in wanted.items() if key not in kept]
    linked = batch.workers.run(partial(_link, batch.folder, merges, splits), new)
    whole = True
    for group, result in batch.counted(Stage.JOINING_REPORTS, linked, len(new)):
        if isinstance(result, Crash):
            batch.fail(f"the games of {documents[min(group.files)].name}", result.cause)
            whole = False
        else:
            catalogue.dossiers.put(group.key, result)
    _replay_changed(batch, catalogue, wanted, settings, prune=whole or batch.folder.is_public)


def _groups(catalogue: Catalogue, documents: Mapping[str, Document], merges: Pairs, splits: Pairs) -> dict[str, _Group]:
    """The groups into which the archive's statements fall, by their keys."""
    issues = {issue.id: issue.ref for issue in catalogue.issues() if not issue.copy_of}
    keys = _update_game_names(catalogue, issues)
    names = {id: own for id, own in catalogue.statements("ties", list[NameSet]) if id in keys}
    groups = {}
    for files in group_files(names, merges):
        own_splits = [split for split in splits if split[1] in files]
        key = key_of(files, [keys[id] for id in files], merges, own_splits)
        corrections = [correction for id in files for correction in documents[id].corrections]
        groups[key] = _Group(key, {id: (issues[id], firsts) for id, firsts in files.items()}, corrections)
    return groups


def _update_game_names(catalogue: Catalogue, issues: Mapping[str, IssueRef]) -> dict[str, str]:
    """Store the names that each changed document gives to games, and return every document's key."""
    code, kept = code_of(__name__), catalogue.statement_keys("ties")
    keys = {id: key_of(key, issues[id], code) for id, key in catalogue.statement_keys("games").items() if id in issues}
    stale = [id for id, key in keys.items() if kept.get(id) != key]
    rows = [(id, keys[id], name_sets(issues[id], catalogue.statement(id, "games", GameStatements))) for id in stale]
    catalogue.put_each("ties", rows)
    return keys


def _link(folder: Folder, merges: Pairs, splits: Pairs, group: _Group) -> list[tuple[DossierSummary, bytes]]:
    """Link one group's statements into games, and pack each game's dossier beside its summary."""
    with folder.catalogue() as catalogue:
        files = [
            (issue, within(issue, catalogue.statement(id, "games", GameStatements), set(firsts)))
            for id, (issue, firsts) in group.files.items()
        ]
    games = []
    for key, dossier in link_group(files, merges, splits).items():
        year = next((c.issue.year for c in dossier.clippings if c.issue.year and c.statements.reports), None)
        digest = key_of(dossier, _bearing_on(dossier, group.corrections))
        games.append((DossierSummary(key, dossier.id, dossier.names, dossier.zines, year, digest), packed(dossier)))
    return games


def _bearing_on(dossier: Dossier, corrections: Sequence[Correction]) -> list[Correction]:
    """The corrections to the files that report this game."""
    files = {report.source.sha256 for clipping in dossier.clippings for report in clipping.statements.reports}
    return [correction for correction in corrections if correction.document in files]


def _replay_changed(
    batch: Batch, catalogue: Catalogue, wanted: Mapping[str, _Group], settings: Settings, *, prune: bool
) -> None:
    """Replay each game whose dossier, rules or code have changed. With `prune`, drop the games that have gone."""
    summaries, kept = catalogue.dossiers.summaries(), catalogue.game_keys()
    ids = unique_ids({summary.key: summary.id for own in summaries.values() for summary in own})
    if prune:
        catalogue.remove_games(kept.keys() - set(ids.values()))
    boards = board_texts(settings, batch.folder.settings)
    jobs = []
    for group, own in summaries.items():
        for place, summary in enumerate(own):
            id = ids[summary.key]
            rules = rules_for(settings, (id, *summary.names), summary.zines, summary.year)
            if (key := key_of(summary.digest, id, rules, boards, code_of(__name__))) != kept.get(id):
                jobs.append(_Replay(id, key, group, place, rules, wanted[group].corrections))
    results = batch.workers.run(partial(_replay, batch.folder, batch.options.password, boards), jobs)
    for job, result in batch.counted(Stage.REPLAYING_GAMES, results, len(jobs)):
        if isinstance(result, Crash):
            batch.fail(f"game {job.id}", result.cause)
            catalogue.remove_games([job.id])
        else:
            game, complete = result
            catalogue.put_game(job.id, job.key if complete else "", game)
            batch.report.games_replayed += bool(game.phases)


def _replay(folder: Folder, password: str | None, boards: tuple[str, ...], job: _Replay) -> tuple[Game, bool]:
    """The game's history, and whether it got every second look that it asked for."""
    from replay.game import replay_game

    with folder.catalogue() as catalogue:
        dossier = renamed(catalogue.dossiers.get(job.group, job.place), job.id)
    looks = StoredLooks(folder, password, _bearing_on(dossier, job.corrections))
    return replay_game(dossier, job.rules, looks, boards_in(boards)), looks.complete
