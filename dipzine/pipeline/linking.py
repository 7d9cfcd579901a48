"""The stage that links statements into games: within each changed zine, and then across the zines of each game."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from corpus.catalogue import Catalogue
from corpus.changes import Correction
from corpus.decisions import Document
from corpus.dossiers import DossierSummary, ShareSummary, packed
from corpus.folder import Folder
from corpus.overrides import Overrides
from dipzine.keys import key_of
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.code_hashes import code_of
from dipzine.pipeline.workers import Crash
from dipzine.progress import Stage
from extract.dossier import Clipping, Dossier
from extract.source import IssueRef
from extract.statements import GameStatements
from link.game_keys import Key, answers, asks
from link.games import link_zine
from link.groups import group_shares, join_shares


@dataclass(frozen=True, slots=True)
class Group:
    """The digests of one game's shares, and the files that the archivist has split from it."""

    shares: tuple[str, ...]
    splits: tuple[tuple[str, str], ...]

    def dossiers(self, catalogue: Catalogue) -> dict[Key, Dossier]:
        return join_shares(map(catalogue.dossiers.share, self.shares), self.splits)


@dataclass(frozen=True, slots=True)
class LinkedGames:
    """`is_whole` is false if some zine could not be linked, so that its games are missing."""

    games: list[tuple[Group, DossierSummary]]
    is_whole: bool


@dataclass(frozen=True, slots=True)
class _Zine:
    key: str
    files: dict[str, IssueRef]
    corrections: list[Correction]


def link_changed_games(
    batch: Batch, catalogue: Catalogue, documents: Mapping[str, Document], overrides: Overrides
) -> LinkedGames:
    """Link each zine that has a changed issue, and join the shares of each game that has a changed share."""
    zines, linked = _zines(catalogue, documents), catalogue.dossiers.zines()
    new = [zine for zine in zines if zine.key not in linked]
    results = batch.workers.run(partial(_link, batch.folder), new)
    for zine, result in batch.counted(Stage.JOINING_REPORTS, results, len(new)):
        if isinstance(result, Crash):
            batch.fail(f"the games of {documents[min(zine.files)].name}", result.cause)
        else:
            linked[zine.key] = result[0]
            catalogue.dossiers.put_zine(zine.key, *result)
    shares = [share for zine in zines for share in linked.get(zine.key, ())]
    catalogue.dossiers.keep_only({zine.key for zine in zines}, {share.digest for share in shares})
    return LinkedGames(_games(catalogue, shares, overrides), all(zine.key in linked for zine in zines))


def bearing_on(clippings: Iterable[Clipping], corrections: Iterable[Correction]) -> list[Correction]:
    """The corrections to the files that have reports among these clippings."""
    files = {report.source.sha256 for clipping in clippings for report in clipping.statements.reports}
    return [correction for correction in corrections if correction.document in files]


def _zines(catalogue: Catalogue, documents: Mapping[str, Document]) -> list[_Zine]:
    keys, runs = catalogue.statement_keys("games"), defaultdict[str | None, dict[str, IssueRef]](dict)
    for issue in catalogue.issues():
        if not issue.copy_of and issue.id in keys:
            runs[issue.zine][issue.id] = issue.ref
    zines = []
    for files in runs.values():
        corrections = [correction for id in files for correction in documents[id].corrections]
        zines.append(_Zine(key_of(files, [keys[id] for id in files], code_of(__name__)), files, corrections))
    return zines


def _link(folder: Folder, zine: _Zine) -> tuple[list[ShareSummary], dict[str, bytes]]:
    """The summaries of a zine's shares, and those shares that are not stored yet, packed."""
    summaries, new = [], {}
    with folder.catalogue() as catalogue:
        files = [(issue, catalogue.statement(id, "games", GameStatements)) for id, issue in zine.files.items()]
        for share in link_zine(files):
            digest = key_of(share, bearing_on(share.clippings, zine.corrections), code_of(__name__))
            summaries.append(ShareSummary(share.keys, digest))
            if not catalogue.dossiers.has_share(digest):
                new[digest] = packed(share)
    return summaries, new


def _games(
    catalogue: Catalogue, shares: Sequence[ShareSummary], overrides: Overrides
) -> list[tuple[Group, DossierSummary]]:
    splits = overrides.split_off("game")
    groups = {}
    for places in group_shares([share.keys for share in shares], overrides.merged("game")):
        names = {name for at in places for name in answers(shares[at].keys[0])} if splits else set()
        own_splits = tuple(split for split in splits if names & asks(split[0]))
        group = Group(tuple(sorted(shares[at].digest for at in places)), own_splits)
        groups[key_of(group)] = group
    kept = catalogue.dossiers.groups()
    new = {key: _summaries(group.dossiers(catalogue)) for key, group in groups.items() if key not in kept}
    catalogue.dossiers.put_groups(new.items(), groups)
    summaries = kept | new
    return [(group, summary) for key, group in groups.items() for summary in summaries[key]]


def _summaries(dossiers: Mapping[Key, Dossier]) -> list[DossierSummary]:
    def year(dossier: Dossier) -> int | None:
        return next(filter(None, (each.issue.year for each in dossier.clippings if each.statements.reports)), None)

    return [DossierSummary(key, own.id, own.names, own.zines, year(own)) for key, own in dossiers.items()]
