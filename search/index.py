"""Keeps the index in step with the catalogue, from which it can always be made again."""

import shutil
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from corpus.catalogue import Catalogue, VersionedIssue
from search.contents import game_labels, indexed_issue
from search.engine import IndexedIssue
from search.ledger import Ledger
from search.store import BrokenIndex, Generation, engine_in_use, mendable, naming_a_full_disk

_CHARACTERS_A_COMMIT = {"whoosh": 12_000_000, "tantivy": 40_000_000}


@dataclass(frozen=True, slots=True)
class Indexer:
    """`code` stands for the code that indexes. `advance` is told how many documents are done, and of how many."""

    folder: Path
    catalogue: Catalogue
    code: str
    advance: Callable[[int, int], None]

    def update(self, engine: str | None, only: Collection[str] | None) -> None:
        """Index what has changed. An index that is broken, or is of other code or another engine, is made again."""
        with suppress(BrokenIndex), mendable():
            generation = Generation.current(self.folder)
            with generation.ledger() as ledger:
                usable = generation.code == self.code and engine in (None, generation.engine_name)
                if usable and (ledger.pending() or generation.is_whole(ledger)):
                    self._fill(generation, ledger, only)
                    generation.publish()
                    return generation.sweep()
        return self.rebuild(engine)

    @naming_a_full_disk()
    def rebuild(self, engine: str | None) -> None:
        """Make a new index beside the old one, which answers searches meanwhile."""
        generation = Generation.create(self.folder, engine or engine_in_use(self.folder), self.code)
        try:
            with generation.ledger() as ledger:
                self._fill(generation, ledger, None)
        except BaseException:
            shutil.rmtree(generation.folder, ignore_errors=True)
            raise
        generation.publish()
        generation.sweep()

    def _fill(self, generation: Generation, ledger: Ledger, only: Collection[str] | None) -> None:
        self._label_games(ledger)
        asked = None if only is None else {*only, *ledger.pending()}
        held, kept = self.catalogue.versioned_issues(asked), ledger.keys(asked)
        stale = [id for id in sorted({*held, *kept}) if id not in held or kept.get(id) != _key(held[id])]
        batch, size = [], 0
        for done, id in enumerate(stale, 1):
            batch.append(id)
            size += self.catalogue.characters(id)
            if done == len(stale) or size >= _CHARACTERS_A_COMMIT[generation.engine_name]:
                ledger.begin(batch)
                words: set[str] = set()
                with generation.engine() as engine:
                    present = [held[id] for id in batch if id in held]
                    engine.replace(batch, self._issues(present, ledger, words, done - len(batch), len(stale)))
                keys = {id: _key(held[id]) if id in held else None for id in batch}
                ledger.finish(keys, words, generation.checksums(ledger))
                batch, size = [], 0
        # An earlier run may have stopped before its indexing.
        if only is not None and ledger.size() != self.catalogue.count_documents():
            self._fill(generation, ledger, None)

    def _label_games(self, ledger: Ledger) -> None:
        keys, kept = self.catalogue.game_keys(), ledger.game_keys()
        # A game that could not be finished has no key, and may change at any time.
        changed = [id for id, key in keys.items() if not key or kept.get(id) != key]
        ledger.put_games((id, None, set()) for id in kept.keys() - keys.keys())
        ledger.put_games((id, keys[id], game_labels(self.catalogue, id)) for id in changed)

    def _issues(
        self, documents: Sequence[VersionedIssue], ledger: Ledger, words: set[str], before: int, total: int
    ) -> Iterator[IndexedIssue]:
        for done, (issue, _) in enumerate(documents, before):
            self.advance(done, total)
            indexed = indexed_issue(self.catalogue, issue, ledger.labels(issue.id))
            words.update(*(passage.terms for passage in indexed.passages))
            yield indexed


def _key(held: VersionedIssue) -> str:
    issue = held.issue
    return f"{held.version} {(issue.zine, issue.number, issue.year, issue.month)}"
