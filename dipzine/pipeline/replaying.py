"""The stages that link reports into games and replay them, a circle of games at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from adjudicator.rules import Rules
from corpus.catalogue import Catalogue
from corpus.changes import Correction
from corpus.decisions import Document
from corpus.dossiers import Label, packed
from corpus.folder import Folder
from corpus.overrides import Rulings
from corpus.settings import Settings
from dipzine.keys import code_of, key_of
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.house_rules import rules_for
from dipzine.pipeline.results import Problem
from dipzine.pipeline.second_looks import KeptLooks
from dipzine.pipeline.workers import Crash
from extract.dossier import Dossier
from extract.source import IssueRef
from extract.statements import GameStatements
from link.circles import Tie, circles, ties_of, within
from link.game_keys import Key
from link.games import link_circle, renamed, unique_ids
from replay.history import Game

Pairs = Sequence[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class _Circle:
    """Each file is there with the first names of those of its ties that belong here."""

    key: str
    files: dict[str, tuple[IssueRef, list[Key]]]
    corrections: list[Correction]


@dataclass(frozen=True, slots=True)
class _Replay:
    id: str
    key: str
    circle: str
    place: int
    rules: Rules | None
    corrections: list[Correction]


def replay_games(
    batch: Batch, catalogue: Catalogue, documents: Mapping[str, Document], settings: Settings, rulings: Rulings
) -> None:
    merges, splits = rulings.merged("game"), rulings.split_off("game")
    wanted = _circles(catalogue, documents, merges, splits)
    kept = catalogue.dossiers.circles()
    catalogue.dossiers.remove(kept - wanted.keys())
    new = [circle for key, circle in wanted.items() if key not in kept]
    linked = batch.workers.run(partial(_link, batch.folder, merges, splits), new)
    whole = True
    for circle, result in batch.counted("Joining reports into games", linked, len(new)):
        if isinstance(result, Crash):
            batch.report.problems.append(Problem(f"the games of {documents[min(circle.files)].name}", result.cause))
            whole = False
        else:
            catalogue.dossiers.put(circle.key, result)
    _replay_changed(batch, catalogue, wanted, settings, prune=whole)


def _circles(
    catalogue: Catalogue, documents: Mapping[str, Document], merges: Pairs, splits: Pairs
) -> dict[str, _Circle]:
    issues = {issue.id: issue.ref for issue in catalogue.issues() if not issue.copy_of}
    code, kept = code_of("games"), catalogue.statement_keys("ties")
    keys = {id: key_of(key, issues[id], code) for id, key in catalogue.statement_keys("games").items() if id in issues}
    stale = [id for id, key in keys.items() if kept.get(id) != key]
    catalogue.put_each(
        "ties", [(id, keys[id], ties_of(issues[id], catalogue.statement(id, "games", GameStatements))) for id in stale]
    )
    found = {}
    for files in circles({id: ties for id, ties in catalogue.statements("ties", list[Tie]) if id in keys}, merges):
        key = key_of(files, [keys[id] for id in files], merges, [split for split in splits if split[1] in files])
        corrections = [correction for id in files for correction in documents[id].corrections]
        found[key] = _Circle(key, {id: (issues[id], firsts) for id, firsts in files.items()}, corrections)
    return found


def _link(folder: Folder, merges: Pairs, splits: Pairs, circle: _Circle) -> list[tuple[Label, bytes]]:
    with folder.catalogue() as catalogue:
        files = [
            (issue, within(issue, catalogue.statement(id, "games", GameStatements), set(firsts)))
            for id, (issue, firsts) in circle.files.items()
        ]
    games = []
    for key, dossier in link_circle(files, merges, splits).items():
        year = next((c.issue.year for c in dossier.clippings if c.issue.year and c.statements.reports), None)
        digest = key_of(dossier, _bearing_on(dossier, circle.corrections))
        games.append((Label(key, dossier.id, dossier.names, dossier.zines, year, digest), packed(dossier)))
    return games


def _bearing_on(dossier: Dossier, corrections: Sequence[Correction]) -> list[Correction]:
    files = {report.source.sha256 for clipping in dossier.clippings for report in clipping.statements.reports}
    return [correction for correction in corrections if correction.document in files]


def _replay_changed(
    batch: Batch, catalogue: Catalogue, wanted: Mapping[str, _Circle], settings: Settings, *, prune: bool
) -> None:
    labels, kept = catalogue.dossiers.labels(), catalogue.game_keys()
    ids = unique_ids({label.key: label.id for own in labels.values() for label in own})
    if prune:
        catalogue.remove_games(kept.keys() - set(ids.values()))
    jobs = []
    for circle, own in labels.items():
        for place, label in enumerate(own):
            id = ids[label.key]
            rules = rules_for(settings, (id, *label.names), label.zines, label.year)
            if (key := key_of(label.digest, id, rules, code_of("games"))) != kept.get(id):
                jobs.append(_Replay(id, key, circle, place, rules, wanted[circle].corrections))
    results = batch.workers.run(partial(_replay, batch.folder, batch.options.password), jobs)
    for job, result in batch.counted("Replaying games", results, len(jobs)):
        if isinstance(result, Crash):
            batch.report.problems.append(Problem(f"game {job.id}", result.cause))
            catalogue.remove_games([job.id])
        else:
            game, complete = result
            catalogue.put_game(job.id, job.key if complete else "", game)
            batch.report.games_replayed += bool(game.phases)


def _replay(folder: Folder, password: str | None, job: _Replay) -> tuple[Game, bool]:
    from replay.game import replay_game

    with folder.catalogue() as catalogue:
        dossier = renamed(catalogue.dossiers.get(job.circle, job.place), job.id)
    looks = KeptLooks(folder, password, _bearing_on(dossier, job.corrections))
    return replay_game(dossier, job.rules, looks), looks.complete
