"""From kept pages to issues, games and the index. Each stage redoes only the rows whose key has changed.

A stage keeps a row together with its key, so a run that is stopped anywhere is finished by the next.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, partial

from corpus.catalogue import Catalogue, PageText
from corpus.decisions import Document
from corpus.folder import Folder
from corpus.overrides import Rulings
from corpus.settings import Settings
from dipzine.keys import code_of, key_of
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.house_rules import zine_settings
from dipzine.pipeline.identifying import identify
from dipzine.pipeline.page_text import kept_pages, read_documents
from dipzine.pipeline.records import file_records
from dipzine.pipeline.replaying import replay_games
from dipzine.pipeline.results import Problem
from dipzine.pipeline.workers import Crash
from dipzine.queries.searching import update_index
from extract.masthead import Masthead, read_masthead
from extract.source import FileRef
from extract.statements import GameStatements
from ingest.pages import Origin, Page


@dataclass(slots=True)
class Stages:
    batch: Batch
    catalogue: Catalogue
    documents: Mapping[str, Document]
    settings: Settings

    def run(self, retry: set[str], reread: set[str], *, afresh: bool = False) -> None:
        """`afresh` makes the index again too."""
        batch, catalogue = self.batch, self.catalogue
        rulings = Rulings.of(batch.folder.decisions.entries())
        catalogue.remove_documents(catalogue.document_keys().keys() - self.documents.keys())
        self._read_pages(retry, reread)
        self._catalogue_pages()
        identify(batch.folder, catalogue, self.documents, rulings)
        self._extract_games()
        replay_games(batch, catalogue, self.documents, self.settings, rulings)
        file_records(batch, catalogue, self.documents)
        catalogue.set_stage_key("index", "changing")  # So that `verify` can tell a stopped update from damage.
        update_index(batch, catalogue, afresh=afresh)
        catalogue.set_stage_key("index", "whole")

    def _stale(self) -> list[Document]:
        kept = self.catalogue.document_keys()
        return [document for id, document in self.documents.items() if kept.get(id) != document_key(document)]

    def _read_pages(self, retry: set[str], reread: set[str]) -> None:
        failed = {document for document, _, _ in self.catalogue.failed_pages()}
        self.catalogue.mark_stale((retry & failed) | reread)
        read_documents(self.batch, self._stale(), retry, reread)

    def _catalogue_pages(self) -> None:
        stale = self._stale()
        results = self.batch.workers.run(partial(_collate, self.batch.folder), stale)
        for document, result in self.batch.counted("Reading mastheads", results, len(stale)):
            if isinstance(result, Crash):
                self.batch.report.problems.append(Problem(document.name, result.cause))
                continue
            pages, content, masthead = result
            self.catalogue.put_document(document.id, document.name, content, pages)
            self.catalogue.put_statements(document.id, "masthead", key_of(masthead, document), masthead)
            self.catalogue.mark_current(document.id, document_key(document))

    def _extract_games(self) -> None:
        kept, contents = self.catalogue.statement_keys("games"), self.catalogue.document_contents()
        jobs, settings_of = [], cache(partial(zine_settings, self.settings))
        for issue in self.catalogue.issues():
            abbreviations = settings_of(issue.zine).abbreviations
            key = key_of(contents[issue.id], issue.file, abbreviations, code_of("statements"))
            if key != kept.get(issue.id):
                jobs.append((self.documents[issue.id], abbreviations, key))
        results = self.batch.workers.run(partial(_extract, self.batch.folder), jobs)
        for (document, _, key), result in self.batch.counted("Finding games", results, len(jobs)):
            if isinstance(result, Crash):
                self.batch.report.problems.append(Problem(document.name, f"its games were not read: {result.cause}"))
                self.catalogue.remove_statements(document.id, "games")
                self.catalogue.mark_stale([document.id])
            else:
                self.catalogue.put_statements(document.id, "games", key, result)


def document_key(document: Document) -> str:
    # The statements' code is here so that, when they must be redone, any page that has gone is read again first.
    return key_of(document, code_of("text"), code_of("masthead"), code_of("statements"))


def _collate(folder: Folder, document: Document) -> tuple[list[PageText], str, Masthead]:
    pages, texts = [], []
    for number, (part, original_page, kept) in enumerate(kept_pages(folder, document), 1):
        pages.append(page := kept or Page(number, Origin.OCR, failure="its original cannot be opened"))
        texts.append(PageText(number, part.sha256, original_page, page.origin, page.failure, page.text))
    content = key_of([key_of(page) for page in pages], document.corrections)
    return texts, content, read_masthead(pages, document.places)


def _extract(folder: Folder, job: tuple[Document, Mapping[str, str], str]) -> GameStatements | Crash:
    from extract.games import read_games

    document, abbreviations, _ = job
    pages = [page for _, _, page in kept_pages(folder, document)]
    if not all(pages):
        return Crash("some of its kept pages are gone; the next `dipzine ingest` reads them again")
    return read_games([page for page in pages if page], FileRef(document.name, document.id), abbreviations)
