"""From kept pages to issues, games and the index. Each stage redoes only the rows whose key has changed.

A stage keeps a row together with its key, so a run that is stopped anywhere is finished by the next.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from adjudicator.rules import Rules
from corpus.catalogue import Catalogue, PageText
from corpus.changes import Correction
from corpus.decisions import Document
from corpus.folder import Folder
from corpus.rulings import Rulings
from corpus.settings import Settings
from dipzine.batch import Batch
from dipzine.filing import file_records
from dipzine.house_rules import rules_for, zine_settings
from dipzine.keys import code_of, key_of
from dipzine.looks import KeptLooks
from dipzine.reading import kept_pages, read_documents
from dipzine.results import Problem
from dipzine.searching import update_index
from dipzine.workers import Crash, attempt
from extract.dossier import Dossier
from extract.masthead import Masthead, read_masthead
from extract.source import FileRef, IssueRef
from extract.statements import GameStatements
from ingest.pages import Origin, Page
from link.issues import identify_issues
from link.titles import Evidence
from replay.history import Game


@dataclass(slots=True)
class Stages:
    batch: Batch
    catalogue: Catalogue
    documents: Mapping[str, Document]
    settings: Settings

    @property
    def _rulings(self) -> Rulings:
        return Rulings.of(self.batch.folder.decisions.entries())

    def run(self, retry: set[str], reread: set[str]) -> None:
        self._read_pages(retry, reread)
        self._catalogue_pages()
        self._identify_issues()
        self._extract_games()
        self._replay_games()
        file_records(self.batch, self.catalogue, self.documents)
        update_index(self.batch, self.catalogue)

    def _stale(self) -> list[Document]:
        kept = self.catalogue.document_keys()
        return [document for id, document in self.documents.items() if kept.get(id) != _document_key(document)]

    def _read_pages(self, retry: set[str], reread: set[str]) -> None:
        failed = {issue.id for issue in self.catalogue.issues() if issue.failed_pages}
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
            self.catalogue.mark_current(document.id, _document_key(document))

    def _identify_issues(self) -> None:
        rulings = self._rulings
        key = key_of(self.catalogue.statement_keys("masthead"), rulings, code_of("issues"))
        if key == self.catalogue.stage_key("issues"):
            return
        files, stated = {}, rulings.stated(self.documents)
        for id, masthead in self.catalogue.statements("masthead", Masthead):
            document = stated[id]
            files[id] = Evidence(masthead, document.places, document.zine, document.number, document.date)
        self.catalogue.set_stage_key("issues", None)
        self.catalogue.identify(rulings.retitled(identify_issues(files)))
        self.catalogue.set_stage_key("issues", key)

    def _extract_games(self) -> None:
        kept, contents = self.catalogue.statement_keys("games"), self.catalogue.document_contents()
        jobs = []
        for issue in self.catalogue.issues():
            abbreviations = zine_settings(self.settings, issue.zine).abbreviations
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

    def _replay_games(self) -> None:
        issues = {issue.id: issue.ref for issue in self.catalogue.issues()}
        rulings = self._rulings
        said = (rulings.merged("game"), rulings.split_off("game"))
        stage_key = key_of(self.catalogue.statement_keys("games"), issues, self.settings, said, code_of("games"))
        if stage_key == self.catalogue.stage_key("games"):
            return
        self.catalogue.set_stage_key("games", None)
        files = [(issues[id], s) for id, s in self.catalogue.statements("games", GameStatements)]
        dossiers = attempt(partial(_link, *said), files)
        if isinstance(dossiers, Crash):
            self.batch.report.problems.append(Problem("joining reports into games", dossiers.cause))
            return
        kept = self.catalogue.game_keys()
        self.catalogue.remove_games(kept.keys() - {dossier.id for dossier in dossiers})
        jobs = []
        for dossier in dossiers:
            rules, corrections = rules_for(self.settings, dossier), self._corrections(dossier)
            if (key := key_of(dossier, rules, corrections, code_of("games"))) != kept.get(dossier.id):
                jobs.append((dossier, rules, corrections, key))
        finished = True
        results = self.batch.workers.run(partial(_replay, self.batch.folder, self.batch.options.password), jobs)
        for (dossier, _, _, key), result in self.batch.counted("Replaying games", results, len(jobs)):
            if isinstance(result, Crash):
                self.batch.report.problems.append(Problem(f"game {dossier.id}", result.cause))
                self.catalogue.remove_games([dossier.id])
                finished = False
            else:
                game, complete = result
                self.catalogue.put_game(dossier.id, key if complete else "", game)
                self.batch.report.games_replayed += bool(game.phases)
                finished &= complete
        self.catalogue.set_stage_key("games", stage_key if finished else None)

    def _corrections(self, dossier: Dossier) -> list[Correction]:
        files = {report.source.sha256 for clipping in dossier.clippings for report in clipping.statements.reports}
        return [correction for id in sorted(files) for correction in self.documents[id].corrections]


def _document_key(document: Document) -> str:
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


def _link(
    merges: list[tuple[str, str]], splits: list[tuple[str, str]], files: list[tuple[IssueRef, GameStatements]]
) -> list[Dossier]:
    from link.games import link_games

    return link_games(files, merges, splits)


def _replay(
    folder: Folder, password: str | None, job: tuple[Dossier, Rules | None, list[Correction], str]
) -> tuple[Game, bool]:
    from replay.game import replay_game

    looks = KeptLooks(folder, password, job[2])
    return replay_game(job[0], job[1], looks), looks.complete
