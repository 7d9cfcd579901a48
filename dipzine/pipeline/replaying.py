"""The stage that replays the games whose statements, corrections or rules have changed."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from adjudicator.rules import Rules
from corpus.catalogue import Catalogue
from corpus.changes import Correction
from corpus.decisions import Document
from corpus.dossiers import packed
from corpus.folder import Folder
from corpus.overrides import Overrides
from corpus.settings import Settings
from dipzine.keys import key_of
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.code_hashes import code_of
from dipzine.pipeline.curated_games import GameCuration, curated, curations
from dipzine.pipeline.house_rules import rules_for
from dipzine.pipeline.linking import Group, LinkedGames, bearing_on
from dipzine.pipeline.own_boards import board_texts, boards_in
from dipzine.pipeline.second_looks import StoredLooks
from dipzine.pipeline.workers import Crash
from dipzine.progress import Stage
from link.game_keys import Key
from link.groups import renamed
from replay.history import Game


@dataclass(frozen=True, slots=True)
class _Replay:
    """`own_key` picks the game out of its group."""

    curation: GameCuration
    key: str
    group: Group
    own_key: Key
    rules: Rules | None
    corrections: list[Correction]

    @property
    def id(self) -> str:
        return self.curation.id


def replay_games(
    batch: Batch,
    catalogue: Catalogue,
    documents: Mapping[str, Document],
    settings: Settings,
    linked: LinkedGames,
    overrides: Overrides,
) -> None:
    """Replay each game whose dossier, rules or code have changed, and drop those that have gone."""
    kept, said = catalogue.game_keys(), curations([summary for _, summary in linked.games], overrides)
    if linked.is_whole or batch.folder.is_public:
        catalogue.remove_games(kept.keys() - {each.id for each in said.values()})
    corrected: dict[str | None, list[Correction]] = defaultdict(list)
    for id, zine in catalogue.zines_of_documents().items():
        corrected[zine] += documents[id].corrections
    boards = board_texts(settings, batch.folder.settings)
    jobs = []
    for group, summary in linked.games:
        if not (curation := said.get(summary.key)):
            continue
        id = curation.id
        rules = rules_for(settings, (id, curation.printed, *summary.names), summary.zines, summary.year)
        if (key := key_of(group, summary.key, curation, rules, boards, code_of(__name__))) != kept.get(id):
            corrections = [correction for zine in (*summary.zines, None) for correction in corrected[zine]]
            jobs.append(_Replay(curation, key, group, summary.key, rules, corrections))
    results = batch.workers.run(partial(_replay, batch.folder, batch.options.password, boards), jobs)
    for job, result in batch.counted(Stage.REPLAYING_GAMES, results, len(jobs)):
        if isinstance(result, Crash):
            batch.fail(f"game {job.id}", result.cause)
            catalogue.remove_games([job.id])
        else:
            game, seasons = result
            catalogue.put_game(job.id, job.key if seasons else "", game)
            if seasons:
                catalogue.dossiers.put_seasons(job.id, seasons)
            batch.report.games_replayed += bool(game.phases)


def _replay(folder: Folder, password: str | None, boards: tuple[str, ...], job: _Replay) -> tuple[Game, bytes | None]:
    """The game's history, and its seasons to remember, packed. Those are None if some second look could not be had."""
    from replay.game import replay_game
    from replay.memory import Memory

    with folder.catalogue() as catalogue:
        dossier = renamed(job.group.dossiers(catalogue)[job.own_key], job.id)
        earlier = catalogue.dossiers.seasons(job.id)
    corrections = bearing_on(dossier.clippings, job.corrections)

    def unseen(files: set[str]) -> object:
        return code_of(__name__), boards, [correction for correction in corrections if correction.document in files]

    looks, memory = StoredLooks(folder, password, corrections), Memory(earlier, unseen)
    game = replay_game(dossier, job.rules, looks, boards_in(boards), memory)
    with folder.catalogue() as catalogue:
        game = curated(game, job.curation, catalogue)
    return game, packed(memory.kept) if looks.complete else None
