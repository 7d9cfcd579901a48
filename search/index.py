"""Keeps the index in step with the catalogue, from which it can always be made again."""

import shutil
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from corpus.catalogue import Catalogue
from search.contents import game_marks, indexed_pages
from search.engine import IndexedPage
from search.ledger import Ledger
from search.shelf import Held, Shelf
from search.store import BrokenIndex, Edition, engine_in_use, mendable, naming_a_full_disk

_PAGES_A_COMMIT = {"whoosh": 2000, "tantivy": 10_000}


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
            edition = Edition.current(self.folder)
            with edition.ledger() as ledger:
                usable = edition.code == self.code and engine in (None, edition.engine_name)
                if usable and (ledger.pending() or edition.is_whole(ledger)):
                    self._fill(edition, ledger, only)
                    edition.publish()
                    return edition.sweep()
        return self.rebuild(engine)

    @naming_a_full_disk()
    def rebuild(self, engine: str | None) -> None:
        """Beside the old index, which answers searches meanwhile."""
        edition = Edition.create(self.folder, engine or engine_in_use(self.folder), self.code)
        try:
            with edition.ledger() as ledger:
                self._fill(edition, ledger, None)
        except BaseException:
            shutil.rmtree(edition.folder, ignore_errors=True)
            raise
        edition.publish()
        edition.sweep()

    def _fill(self, edition: Edition, ledger: Ledger, only: Collection[str] | None) -> None:
        self._mark_games(ledger)
        shelf = Shelf(self.catalogue)
        asked = None if only is None else {*only, *ledger.pending()}
        held, kept = shelf.held(asked), ledger.keys(asked)
        stale = [id for id in sorted({*held, *kept}) if id not in held or kept.get(id) != _key(held[id])]
        batch, pages = [], 0
        for done, id in enumerate(stale, 1):
            batch.append(id)
            pages += held[id].issue.pages if id in held else 0
            if done == len(stale) or pages >= _PAGES_A_COMMIT[edition.engine_name]:
                ledger.begin(batch)
                words: set[str] = set()
                with edition.engine() as engine:
                    present = [held[id] for id in batch if id in held]
                    engine.replace(batch, self._pages(present, ledger, words, done - len(batch), len(stale)))
                keys = {id: _key(held[id]) if id in held else None for id in batch}
                ledger.finish(keys, words, edition.checksums(ledger))
                batch, pages = [], 0
        if only is not None and ledger.size() != shelf.documents():  # An earlier run stopped before its indexing.
            self._fill(edition, ledger, None)

    def _mark_games(self, ledger: Ledger) -> None:
        keys, kept = self.catalogue.game_keys(), ledger.game_keys()
        # A game that could not be finished has no key, and may change at any time.
        changed = [id for id, key in keys.items() if not key or kept.get(id) != key]
        ledger.put_games((id, None, set()) for id in kept.keys() - keys.keys())
        ledger.put_games((id, keys[id], game_marks(self.catalogue, id)) for id in changed)

    def _pages(
        self, documents: Sequence[Held], ledger: Ledger, words: set[str], before: int, total: int
    ) -> Iterator[IndexedPage]:
        for done, (issue, _) in enumerate(documents, before):
            self.advance(done, total)
            for page in indexed_pages(self.catalogue, issue, ledger.marks(issue.id)):
                words.update(page.terms)
                yield page


def _key(held: Held) -> str:
    issue = held.issue
    return f"{held.version} {(issue.zine, issue.number, issue.year, issue.month)}"
