"""The one way into an archive."""

import os
import re
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any, Literal, TextIO

from corpus.catalogue import GameSummary, Issue
from corpus.errors import ArchiveError
from corpus.folder import Folder
from dipzine.decisions.files import SafeKeeping
from dipzine.exports import records, whole
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.inputs import Inputs, find_inputs
from dipzine.pipeline.intake import Stated, admit, plan, require_entries
from dipzine.pipeline.page_text import worth_retrying
from dipzine.pipeline.results import WAITING, IngestPlan, IngestReport, OnProgress, WrongUsage
from dipzine.pipeline.workers import Workers
from dipzine.queries import lookup, searching
from dipzine.queries.changes import rulings_key
from dipzine.queries.reviews import reviews, upheld
from ingest.options import Limits, ReadOptions
from link.shelf_order import shelf_order
from replay.history import Finding, Game, Verdict
from search.results import SearchResults

StrPath = str | os.PathLike[str]


class Archive(SafeKeeping):
    """A folder of zines, with the games, findings and index made from them.

    It holds nothing open, so threads may share one. Every method raises ArchiveError if the archive is missing or
    damaged, and NotFound for a game, issue or zine that it does not have.
    """

    def __init__(self, path: StrPath | None = None) -> None:
        """The archive at `path`, else at `$DIPZINE_ARCHIVE`, else in the user's data folder."""
        from platformdirs import user_data_path

        path = path or os.environ.get("DIPZINE_ARCHIVE") or user_data_path("dipzine", appauthor=False) / "archive"
        self._folder = Folder(Path(path).expanduser().absolute())

    @property
    def path(self) -> Path:
        return self._folder.root

    def ingest(
        self,
        paths: StrPath | Iterable[StrPath] = (),
        *,
        zine: str | None = None,
        number: str | None = None,
        date: str | None = None,
        pages: bool = False,
        lang: str | None = None,
        donor: str | None = None,
        terms: Literal["gift", "loan"] | None = None,
        box: str | None = None,
        password: str | None = None,
        limits: Limits | None = None,
        retry: bool = False,
        reread: bool = False,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: OnProgress | None = None,
    ) -> IngestReport:
        """Add files and folders, creating the archive if need be, and bring everything in it up to date.

        Files that cannot be read are in the report's `problems`. Raises ValueError for options that make no sense.
        With the address of a Dask `scheduler`, its workers do the OCR.
        """
        given = _prepare(paths, pages, Stated(zine, number, date, lang, donor, terms, box), password, limits)
        return self._ingest(*given, retry=retry, reread=reread, workers=workers, scheduler=scheduler, progress=progress)

    def watch(
        self,
        folders: StrPath | Iterable[StrPath],
        *,
        zine: str | None = None,
        lang: str | None = None,
        donor: str | None = None,
        terms: Literal["gift", "loan"] | None = None,
        box: str | None = None,
        password: str | None = None,
        limits: Limits | None = None,
        settle: float = 10,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: OnProgress | None = None,
    ) -> Iterator[IngestReport]:
        """Ingest each file in the folders once it is whole and has not changed for `settle` seconds, without end.

        Yields a report for each batch. The files are left where they are.
        """
        from dipzine.pipeline.watching import Tray

        paths = _paths(folders)
        if not paths or not all(path.is_dir() for path in paths):
            raise WrongUsage("Name the folders to watch, which must exist: dipzine ingest --watch FOLDER")
        _, stated, options = _prepare(paths, False, Stated(zine, None, None, lang, donor, terms, box), password, limits)
        tray = Tray(paths, options, settle)
        while True:
            if (inputs := tray.ready(time.monotonic())).found or inputs.problems:
                yield self._ingest(inputs, stated, options, workers=workers, scheduler=scheduler, progress=progress)
            time.sleep(min(max(settle / 4, 0.05), 5))

    def rebuild(
        self, *, password: str | None = None, workers: int | None = None, progress: OnProgress | None = None
    ) -> IngestReport:
        """Make the catalogue and the index again. Only pages whose readings are gone or damaged are read again."""
        self._folder.check()
        options = ReadOptions(password=password)
        return self._ingest(Inputs(), Stated(), options, afresh=True, workers=workers, progress=progress)

    def plan(
        self,
        paths: StrPath | Iterable[StrPath],
        *,
        zine: str | None = None,
        number: str | None = None,
        date: str | None = None,
        pages: bool = False,
        password: str | None = None,
        limits: Limits | None = None,
        workers: int | None = None,
        progress: OnProgress | None = None,
    ) -> IngestPlan:
        """What `ingest` would do, without OCR and without writing anything."""
        inputs, stated, options = _prepare(paths, pages, Stated(zine, number, date), password, limits)
        with Workers(workers) as pool:
            return plan(Batch(self._folder, options, pool, progress), inputs, stated)

    def reindex(self, *, engine: str | None = None, progress: OnProgress | None = None) -> None:
        """Make the search index again from the catalogue. It keeps its engine unless `whoosh` or `tantivy` is named."""
        searching.reindex(self._folder, engine=engine, progress=progress)

    def issues(self, *, zine: str | None = None) -> list[Issue]:
        """In shelf order: by zine, then by number."""
        with self._folder.catalogue() as catalogue:
            issues = sorted(catalogue.issues(), key=lambda issue: (shelf_order(issue.ref), issue.file))
        zines = lookup.zines(zine, issues) if zine else None
        return [issue for issue in issues if zines is None or issue.zine in zines]

    def issue(self, name: str) -> Issue:
        """By its file's name, by title and number (`Lantern 4`), or by the start of its id."""
        return lookup.issue(name, self.issues())

    def games(self, *, zine: str | None = None) -> list[GameSummary]:
        zines = set(lookup.zines(zine, self.issues())) if zine else None
        with self._folder.catalogue() as catalogue:
            games = [game for game in catalogue.game_summaries() if zines is None or zines.intersection(game.zines)]
            if not (said := reviews(self._folder)):
                return games
            counts = Counter(finding.game for finding in upheld(catalogue.findings(), said))
        return [replace(game, findings=counts[game.id]) for game in games]

    def game(self, name: str) -> Game:
        """By its id, or any other name that it has had."""
        with self._folder.catalogue() as catalogue:
            game = catalogue.game(lookup.game(name, catalogue.game_summaries()))
        return replace(game, findings=upheld(game.findings, reviews(self._folder))) if game.findings else game

    def findings(
        self, *, game: str | None = None, zine: str | None = None, verdict: Verdict | str | None = None
    ) -> list[Finding]:
        """All but those that the archivist has dismissed."""
        if verdict and verdict not in list(Verdict):
            raise WrongUsage(f"There is no verdict '{verdict}'. Choose from {', '.join(Verdict)}.")
        zines = lookup.zines(zine, self.issues()) if zine else None
        with self._folder.catalogue() as catalogue:
            found = self.game(game).findings if game else upheld(catalogue.findings(), reviews(self._folder))
        return [f for f in found if verdict in (None, f.verdict) and (zines is None or f.issue.zine in zines)]

    def search(
        self,
        query: str = "",
        *,
        zine: str | None = None,
        player: str | None = None,
        year: int | str | None = None,
        game: str | None = None,
        kind: str | None = None,
        press: bool = True,
        exact: bool = False,
        sort: str = "relevance",
        limit: int = 20,
        offset: int = 0,
        facets: bool = False,
    ) -> SearchResults:
        """Pages that match the query and every filter. Unless `exact`, pages with OCR's slips of its words follow.

        `kind` keeps to pages with one kind of content. Without `press`, the players' fiction is not searched.
        """
        return searching.search(
            self._folder,
            query,
            zine=zine,
            player=player,
            year=year,
            game=game,
            kind=kind,
            without_press=not press,
            exact=exact,
            sort=sort,
            limit=limit,
            offset=offset,
            facets=facets,
        )

    def export_json(self, stream: TextIO) -> None:
        """Write the whole archive as one JSON object."""
        with self._folder.catalogue() as catalogue:
            whole.write_json(stream, catalogue, self.issues(), reviews(self._folder), records.sections(self))

    def export_findings(self, stream: TextIO, *, game: str | None = None) -> None:
        """Write findings as CSV that is safe to open in a spreadsheet."""
        whole.write_findings(stream, self.findings(game=game))

    def export_saved_game(self, name: str) -> dict[str, Any]:
        """A game as the `diplomacy` package saves it. Raises ValueError for a variant, or a game with no moves."""
        from dipzine.exports.games import saved_game

        return saved_game(self.game(name))

    def export_game_text(self, name: str) -> str:
        """A game as plain text, in one notation whatever its zines used."""
        from dipzine.exports.games import game_text

        return game_text(self.game(name))

    def export_pdf(self, issue: str, target: StrPath, *, password: str | None = None) -> None:
        """Write an issue as a searchable PDF, with its page images untouched."""
        whole.write_issue(self._folder, self.issue(issue), Path(target), password, hocr=False)

    def export_hocr(self, issue: str, target: StrPath, *, password: str | None = None) -> None:
        """Write an issue's words and their boxes as hOCR."""
        whole.write_issue(self._folder, self.issue(issue), Path(target), password, hocr=True)

    def _ingest(
        self,
        inputs: Inputs,
        stated: Stated,
        options: ReadOptions,
        *,
        retry: bool = False,
        reread: bool = False,
        only_finished: bool = False,
        afresh: bool = False,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: OnProgress | None = None,
    ) -> IngestReport:
        from dipzine.pipeline.cluster import Cluster
        from dipzine.pipeline.house_rules import checked_settings
        from dipzine.pipeline.run import Stages

        folder, log = self._folder, self._folder.decisions
        with Workers(workers) as pool, nullcontext() if scheduler is None else closing(Cluster(scheduler)) as cluster:
            batch = Batch(folder, options, pool, progress, cluster)
            batch.report.passed_over, batch.report.problems = inputs.passed_over, inputs.problems
            with self._writing(batch):
                followed = rulings_key(folder)  # Taken first, since decisions may be added while we work.
                settings = checked_settings(folder.settings)
                if afresh:
                    self._clear_derived()
                with folder.catalogue(create=True) as catalogue:
                    documents, named = admit(batch, catalogue, inputs, stated, only_finished=only_finished)
                    again = set() if not reread else named if inputs.found else set(documents)
                    if not only_finished:
                        named |= {id for id, sha, n in catalogue.failed_pages() if worth_retrying(folder, sha, n)}
                    stages = Stages(batch, catalogue, documents, settings)
                    stages.run(set(documents) if retry else named, again, afresh=afresh)
                    catalogue.set_stage_key("decisions", followed)
                    if log.begins_with(catalogue.stage_key("log")):  # A broken seal stays for `verify` to find.
                        catalogue.set_stage_key("log", log.seal())
        batch.report.advice = searching.engine_advice(folder)
        return batch.report

    def _clear_derived(self) -> None:
        """The catalogue may be the only witness to entries that the log has lost, so that is looked at first."""
        held: list[str] = []
        with suppress(ArchiveError), self._folder.catalogue() as catalogue:
            held = [] if catalogue.fault() else list(catalogue.document_keys())
        require_entries(self._folder.decisions, held)
        self._folder.clear_derived()

    def _is_behind(self) -> bool:
        with self._folder.catalogue() as catalogue:
            return rulings_key(self._folder) != (catalogue.stage_key("decisions") or "")

    def _catch_up(self, progress: OnProgress | None = None) -> None:
        """Files whose OCR is unfinished are left for an ingest, since they may take hours."""
        self._ingest(Inputs(), Stated(), ReadOptions(), only_finished=True, progress=progress)

    def _follow_up(self) -> None:
        if self._is_behind():
            self._catch_up()

    def _writing(self, batch: Batch) -> AbstractContextManager[None]:
        return self._folder.writing(waiting=lambda: batch.tell(WAITING))


def _paths(paths: StrPath | Iterable[StrPath]) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]


def _prepare(
    paths: StrPath | Iterable[StrPath], pages: bool, stated: Stated, password: str | None, limits: Limits | None
) -> tuple[Inputs, Stated, ReadOptions]:
    given = _paths(paths)
    if not given and any(astuple(stated)):
        raise WrongUsage("Options such as --zine, --date and --donor describe files: name the files too.")
    if stated.lang and not re.fullmatch(r"\w[\w/-]*(?:\+\w[\w/-]*)*", stated.lang):
        raise WrongUsage(f"'{stated.lang}' is not a list of Tesseract languages, such as eng+deu.")
    inputs = find_inputs(given, pages=pages)
    stated = stated.checked(inputs)
    return inputs, stated, ReadOptions(stated.lang or ReadOptions().lang, password, limits or Limits())
