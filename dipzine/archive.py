"""The one way into an archive. Each method hands its work to a module in one of the folders beside this file."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, TextIO

from corpus.catalogue import GameSummary, Issue
from corpus.curation import Contact
from corpus.decisions import Decision
from corpus.folder import Folder
from dipzine.decisions import (
    appending,
    corrections,
    curating,
    files,
    holdings,
    merging,
    results,
    reviewing,
    withholding,
)
from dipzine.decisions.curating import Addable, Hideable
from dipzine.decisions.holdings import Status
from dipzine.decisions.merging import Subject
from dipzine.errors import WrongUsage
from dipzine.exports.dataset import export_dataset
from dipzine.exports.games import game_text
from dipzine.exports.issues import write_issue
from dipzine.exports.records import write_csv
from dipzine.exports.saved_games import saved_game
from dipzine.exports.tables import write_findings
from dipzine.exports.whole import write_json
from dipzine.maintenance.backups import Backup, back_up, unpack
from dipzine.maintenance.verifying import Verification, verify
from dipzine.pages.order import page_order
from dipzine.pipeline import finishing, indexing, planning, run
from dipzine.pipeline.request import Request, Stated, StrPath, as_paths, checked_request
from dipzine.pipeline.results import IngestPlan, IngestReport
from dipzine.pipeline.watching import ready_batches
from dipzine.progress import OnProgress
from dipzine.queries import searching
from dipzine.queries.batches import Manifest, find_batch, manifests
from dipzine.queries.changes import Change, changes, find_change
from dipzine.queries.donations import ImportReport, Offer, weigh_offer
from dipzine.queries.games import all_findings, all_games, find_finding, find_game
from dipzine.queries.issues import Provenance, all_issues, find_issue, issue_page, provenance
from dipzine.queries.people import Career, all_people, open_people, suggested_merges
from dipzine.queries.records import open_registers, printed_records
from dipzine.queries.register import lone_entry, read_register, span_of
from dipzine.queries.register_sheets import RegisterImportReport
from dipzine.queries.review_queue import QueueItem, QueueKind, review_queue
from dipzine.queries.sections import sections_of
from dipzine.queries.spreadsheets import read_sheet
from dipzine.queries.zines import Holdings, Scope, Zine, all_holdings, all_wanted, all_zines, open_zines
from dipzine.register.book import Register
from dipzine.register.entries import RegisterEntry
from dipzine.register.statistics import Statistics
from dipzine.register.timeline import TimelineYear, timeline
from dipzine.wording import single_line
from extract.records.kinds import (
    Article,
    ListEntry,
    Opening,
    Placing,
    Press,
    Publisher,
    Rating,
    Section,
    Unread,
    Winner,
)
from ingest.options import Limits, ReadOptions
from ingest.pages import Page
from link.missing import Wanted
from link.people import Person
from link.people_groups import Join
from replay.history import Finding, Game, Verdict
from search.results import Occurrence, SearchResults


class Archive:
    """A folder of zines, with the games, findings and index made from them.

    It holds nothing open, so threads may share one. Every method raises ArchiveError if the archive is missing or
    damaged, NotFound for a game, issue or zine that it does not have, and WrongUsage for senseless arguments.
    """

    def __init__(self, path: StrPath | None = None) -> None:
        """The archive at `path`, else at `$DIPZINE_ARCHIVE`, else in the user's data folder."""
        from platformdirs import user_data_path

        path = path or os.environ.get("DIPZINE_ARCHIVE") or user_data_path("dipzine", appauthor=False) / "archive"
        self._stored = Folder(Path(path).expanduser().absolute())

    @property
    def path(self) -> Path:
        return self._stored.root

    @property
    def _folder(self) -> Folder:
        """The archive to answer from, once any work that was stopped has been finished."""
        return finishing.finished(self._stored)

    def notices(self) -> list[str]:
        """Why answers may be incomplete, such as OCR that was stopped, and what to do about it."""
        return list(finishing.notices(self._stored))

    # Taking files in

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
        batch: str | None = None,
        password: str | None = None,
        limits: Limits | None = None,
        retry: bool = False,
        reread: bool = False,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: OnProgress | None = None,
    ) -> IngestReport:
        """Add files and folders, creating the archive if need be, and bring everything in it up to date.

        Files that cannot be read are in the report's `problems`. Raises WrongUsage for options that make no sense.
        With the address of a Dask `scheduler`, its workers do the OCR. The files are one `batch`, for `undo`.
        """
        request = checked_request(
            paths, Stated(zine, number, date, lang, donor, terms, box), password, limits, pages=pages
        )
        request = replace(request, retry=retry, reread=reread, batch=single_line(batch))
        return run.ingest(self._stored, request, workers, scheduler, progress)

    def watch(
        self,
        folders: StrPath | Iterable[StrPath],
        *,
        zine: str | None = None,
        lang: str | None = None,
        donor: str | None = None,
        terms: Literal["gift", "loan"] | None = None,
        box: str | None = None,
        batch: str | None = None,
        password: str | None = None,
        limits: Limits | None = None,
        settle: float = 10,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: OnProgress | None = None,
    ) -> Iterator[IngestReport]:
        """Ingest each file in the folders once it is whole and has not changed for `settle` seconds, without end.

        Yields a report for each lot that is taken. The files are left where they are.
        """
        paths = as_paths(folders)
        if not paths or not all(path.is_dir() for path in paths):
            raise WrongUsage("Name the folders to watch, which must exist: dipzine ingest --watch FOLDER")
        request = checked_request(paths, Stated(zine, None, None, lang, donor, terms, box), password, limits)
        name = single_line(batch)
        for inputs in ready_batches(paths, request.options, settle):
            yield run.ingest(self._stored, replace(request, inputs=inputs, batch=name), workers, scheduler, progress)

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
        request = checked_request(paths, Stated(zine, number, date), password, limits, pages=pages)
        return planning.plan(self._stored, request, workers, progress)

    # Maintenance

    def verify(self, *, progress: OnProgress | None = None) -> Verification:
        """Check the originals, decisions, stored pages, catalogue and index. Damage is reported, and not raised."""
        return verify(self._stored, progress)

    def rebuild(
        self,
        *,
        password: str | None = None,
        workers: int | None = None,
        accept_losses: bool = False,
        progress: OnProgress | None = None,
    ) -> IngestReport:
        """Make the catalogue and the index again. Only pages whose stored text is gone or damaged are read again.

        With `accept_losses`, a log that has lost entries is taken as it is.
        """
        self._stored.check()
        request = Request(options=ReadOptions(password=password), afresh=True, accept_losses=accept_losses)
        return run.ingest(self._stored, request, workers, progress=progress)

    def reindex(self, *, engine: str | None = None, progress: OnProgress | None = None) -> None:
        """Make the search index again from the catalogue. It keeps its engine unless `whoosh` or `tantivy` is named."""
        indexing.reindex(self._stored, engine=engine, progress=progress)

    def backup(self, target: StrPath, *, progress: OnProgress | None = None) -> Backup:
        """Write a BagIt bag in a new or empty folder. The desk's password and tokens are left out."""
        return back_up(self._stored, Path(target).expanduser(), progress)

    def restore(
        self,
        bag: StrPath,
        *,
        password: str | None = None,
        workers: int | None = None,
        progress: OnProgress | None = None,
    ) -> IngestReport:
        """Make this archive, which must not exist yet, from a backup. Damaged files are in the report's `problems`."""
        problems = unpack(Path(bag).expanduser(), self._stored, progress)
        report = self.rebuild(password=password, workers=workers, progress=progress)
        return replace(report, problems=[*problems, *report.problems])

    # Issues, games and searches

    def issues(self, *, zine: str | None = None) -> list[Issue]:
        """Every issue, or those of one zine, in shelf order: by zine, then by number."""
        return all_issues(self._folder, zine)

    def issue(self, name: str) -> Issue:
        """The issue with this file name, title and number (`Lantern 4`), or start of an id."""
        return find_issue(self._folder, name)

    def page(self, issue: str, number: int) -> Page:
        """A page's lines, word boxes and marks, with the corrections made."""
        return issue_page(self._folder, self.issue(issue), number)

    def provenance(self) -> list[Provenance]:
        """Every file that was taken in, in shelf order, with those that are out of use last."""
        return provenance(self._folder)

    def batches(self) -> list[Manifest]:
        """Each ingest that took something in, newest first, with its files and what it changed."""
        return manifests(self._folder.decisions.history())[::-1]

    def batch(self, name: str) -> Manifest:
        """The batch with this name or id."""
        return find_batch(self._folder, name)

    def games(self, *, zine: str | None = None) -> list[GameSummary]:
        """A summary of every game, or of those that one zine carried."""
        return all_games(self._folder, zine)

    def game(self, name: str) -> Game:
        """The history of the game with this id, or with any other name that it has had."""
        return find_game(self._folder, name)

    def findings(
        self, *, game: str | None = None, zine: str | None = None, verdict: Verdict | str | None = None
    ) -> list[Finding]:
        """The findings that meet each filter given, without those that the archivist has dismissed."""
        return all_findings(self._folder, game, zine, verdict)

    def finding(self, id: str) -> Finding:
        """The finding with this id, or the one that has taken its place."""
        return find_finding(self._folder, id)

    def search(
        self,
        query: str = "",
        *,
        zine: str | None = None,
        issue: str | None = None,
        player: str | Sequence[str] | None = None,
        year: int | str | None = None,
        game: str | None = None,
        kind: str | None = None,
        press: bool = True,
        exact: bool = False,
        repeats: bool = False,
        sort: str = "relevance",
        limit: int = 20,
        offset: int = 0,
        facets: bool = False,
    ) -> SearchResults:
        """Passages that match the query and every filter. Unless `exact`, those with OCR's slips of its words follow.

        A passage must name every `player`. `kind` keeps to one kind of content. Without `press`, the players' fiction
        is not searched. A notice that a zine prints again and again is one hit, unless `repeats` are wanted.
        """
        return searching.search(
            self._folder,
            query,
            zine=zine,
            issue=issue,
            player=player,
            year=year,
            game=game,
            kind=kind,
            without_press=not press,
            exact=exact,
            repeats=repeats,
            sort=sort,
            limit=limit,
            offset=offset,
            facets=facets,
        )

    def occurrences(self, query: str = "", *, press: bool = True, **filters: Any) -> list[Occurrence]:
        """Every match of a search, with the words around it. The filters, `exact` and `sort` are as for `search`."""
        return searching.occurrences(self._folder, query, without_press=not press, **filters)

    # People, zines and printed records. None holds a street address, telephone number or e-mail address.

    def people(self, query: str = "") -> list[Person]:
        """Everyone, or those with a spelling that contains `query`, by surname."""
        return all_people(self._folder, query)

    def player(self, name: str) -> Career:
        """A person's dated career, by their id or any spelling of their name."""
        with open_people(self._folder) as people:
            return people.career(people.find(name))

    def suggested_merges(self) -> list[Join]:
        """Pairs of people who may be one. `merge` or `split` settles a pair."""
        return suggested_merges(self.people())

    def stats(self) -> Statistics:
        """Wins and draws by power and by player, and the commonest first moves."""
        return self.register().statistics()

    def register(self) -> Register:
        """The register of games as it stands, with its ratings, opponents, GMs, variants and other games."""
        return read_register(self._folder)

    def register_entry(self, game: str) -> RegisterEntry:
        """One game's entry in the register, by any of its numbers or titles."""
        return lone_entry(self._folder, self._folder.decisions.entries(), game) or self.register().entry(game)

    def timeline(self) -> list[TimelineYear]:
        """The zines and games that started and ended in each year."""
        return timeline(self.register().entries(), map(span_of, self.zines()))

    def zines(self) -> list[Zine]:
        """Every zine that the archive holds or has heard of, by title."""
        return all_zines(self._folder)

    def zine(self, title: str) -> Zine:
        """The zine with this title, or with one that it has had."""
        with open_zines(self._folder) as zines:
            return zines.described([zines.one(title)])[0]

    def wanted(
        self, *, zine: str | None = None, years: str | None = None, countries: Sequence[str] = (), held: bool = False
    ) -> list[Wanted]:
        """What the archive lacks, and why each issue is believed to exist. Gaps in games come first.

        It may be limited to the zines of some `years` (`1970-1979`) or `countries`, or to those that are partly `held`.
        """
        return all_wanted(self._folder, zine, Scope.of(years, countries, held))

    def offer(self, path: StrPath) -> Offer:
        """Which of the issues in a donor's typed list, CSV or XLSX file the archive needs."""
        with open_zines(self._folder) as zines:
            return weigh_offer(read_sheet(Path(path)), zines)

    def holdings(self) -> list[Holdings]:
        """The issues held of each zine, as files and on paper."""
        return all_holdings(self._folder)

    def publishers(self) -> list[Publisher]:
        """The entries of every survey and directory."""
        with open_registers(self._folder) as registers:
            return registers.publishers()

    def openings(self) -> list[Opening]:
        """Every game opening, oldest first. One that names no zine or publisher is of the zine that prints it."""
        with open_registers(self._folder) as registers:
            return registers.openings()

    def lists(self) -> list[ListEntry]:
        """The entries of printed wanted and holdings lists."""
        with open_registers(self._folder) as registers:
            return registers.lists()

    def polls(self) -> list[Placing]:
        """The places of zines and people in polls, and the winners of awards."""
        with open_registers(self._folder) as registers:
            return registers.polls()

    def sections(self, issue: str) -> list[Section]:
        """What each stretch of an issue's lines is: a masthead, a game report, a letter and so on."""
        return sections_of(self._folder, issue)

    def ratings(self) -> list[Rating]:
        """The entries of printed rating lists."""
        return printed_records(self._folder, "ratings", Rating)

    def winners(self) -> list[Winner]:
        """The entries of printed lists of winners."""
        return printed_records(self._folder, "winners", Winner)

    def articles(self, *, issue: str | None = None) -> list[Article]:
        """The articles in every issue, or in one."""
        return printed_records(self._folder, "articles", Article, issue)

    def press(self, issue: str) -> list[Press]:
        """The stretches of an issue's text that are the players' fiction."""
        return printed_records(self._folder, "press", Press, issue)

    def unread(self) -> list[Unread]:
        """Entries of lists that could not be read, as text."""
        return printed_records(self._folder, "unread", Unread)

    # The archivist's decisions. Each is on the disk before anything follows from it.

    def queue(self, *, kind: QueueKind | str | None = None) -> list[QueueItem]:
        """What waits for review, with corrections that no longer fit first."""
        return review_queue(self._folder, kind)

    def changes(self, *, batches: bool = False) -> list[Change]:
        """Everything that the archivist has said, newest first. With `batches`, also ingests that only added files."""
        return changes(self._folder, batches=batches)

    def correct(
        self,
        issue: str,
        page: int,
        *,
        was: str | None = None,
        text: str | None = None,
        line: int | None = None,
        offset: int | None = None,
        underlined: bool | None = None,
        note: str | None = None,
    ) -> Change:
        """Say that the words `was`, or else the whole `line`, should read `text`, and whether they are underlined.

        `line`, and then `offset` into the page's text, choose among repeats of `was`.
        """
        entry = corrections.correction(
            self._folder, issue, page, was=was, text=text, line=line, offset=offset, underlined=underlined, note=note
        )
        return self._decide(entry)

    def type_page(self, issue: str, page: int, text: str, *, note: str | None = None) -> Change:
        """Give a page's whole text, in place of all that was read there. `<u>` and `</u>` enclose an underline."""
        return self._decide(corrections.typed_page(self._folder, issue, page, text, note))

    def describe(
        self,
        issue: str,
        *,
        zine: str | None = None,
        number: str | None = None,
        date: str | None = None,
        clear: Iterable[str] = (),
    ) -> Change:
        """Give an issue's title, number or date, in place of our guess. `clear` names those that it does not have."""
        return self._decide(corrections.details(self._folder, issue, zine, number, date, clear))

    def review(self, finding: str, status: Literal["confirmed", "dismissed"], *, note: str | None = None) -> Change:
        """Confirm or dismiss a finding or a doubtful record. A dismissed one is in no list, export or public page."""
        return self._decide(reviewing.review(self._folder, finding, status, note))

    def set_aside(self, item: str) -> Change:
        """Take an item off the queue, and leave the archive as it is."""
        return self._decide(reviewing.set_aside(self._folder, item))

    def withhold(
        self, *, issue: str | None = None, page: int | None = None, zine: str | None = None, note: str | None = None
    ) -> Change:
        """Keep an issue, one page of it, or a whole zine from the public. `undo` shows it again."""
        return self._decide(withholding.withholding(self._folder, issue, page, zine, note))

    def remove(self, issue: str, *, note: str | None = None) -> Change:
        """Take a file out of use. Its original and its OCR stay, and `undo` brings it back."""
        return self._decide(files.removal(self._folder, issue, note))

    def divide(self, issue: str, ranges: Iterable[str]) -> Change:
        """Split a file into issues by page ranges, such as `1-12`. Pages in no range become issues too.

        The file is not altered, and no page is read again. `undo` makes it whole.
        """
        return self._decide(files.division(self._folder, issue, ranges))

    def page_order(self, issue: str) -> tuple[str, ...]:
        """The order in which an issue's pages are read. `2a` and `2b` are the left and right of its second sheet."""
        return page_order(self._folder, self._folder.decisions.documents()[self.issue(issue).id])

    def set_page_order(self, issue: str, pages: Iterable[str]) -> Change:
        """Say in what order an issue's pages are read, or `auto`. The file and its pages' addresses are not altered."""
        return self._decide(files.ordering(self._folder, issue, pages))

    def join(self, issues: Iterable[str]) -> Change:
        """Make several files one issue, with their pages in this order. No file is altered, and `undo` parts them."""
        return self._decide(files.joining(self._folder, issues))

    def merge(self, what: Subject, name: str, other: str) -> None:
        """Make two people, zines or games one, known by the first name."""
        self._decide(merging.merge(self._folder, what, name, other))

    def split(self, what: Subject, name: str, other: str | None = None, *, issue: str | None = None) -> None:
        """Keep two names apart; or say that in one `issue` the name is of another person, zine or game.

        A zine's issue that is split off takes the title `other`.
        """
        self._decide(merging.split(self._folder, what, name, other, issue))

    def rename(self, what: Subject, name: str, new: str) -> Change:
        """List a person, zine or game under a new name. The old one still finds it."""
        return self._decide(curating.rename(self._folder, what, name, new))

    def hide(
        self,
        what: Hideable,
        name: str,
        *,
        issue: str | None = None,
        page: int | None = None,
        line: int | None = None,
        offset: int | None = None,
        note: str | None = None,
    ) -> Change:
        """Leave a false person, zine, game or record out of every list and export. The page's text is untouched.

        For a record, `name` is some words of it, and the other arguments say where it is printed.
        """
        place = {"page": page, "line": line, "offset": offset}
        return self._decide(curating.hiding(self._folder, what, name, issue, place, note))

    def add(
        self,
        what: Addable,
        issue: str,
        *,
        page: int = 1,
        line: int | None = None,
        note: str | None = None,
        **details: str | int | None,
    ) -> Change:
        """Add a record that was missed. Details are `name`, `zine`, `title`, `place`, `country`, `year`, `number`."""
        return self._decide(curating.addition(self._folder, what, issue, page, line, details, note))

    def seat(
        self, game: str, power: str, name: str | None = None, *, was: str | None = None, note: str | None = None
    ) -> Change:
        """Say that the power's player who `was` read so is `name`, or with none is no player. Or else add `name`."""
        return self._decide(curating.seating(self._folder, game, power, name, was, note))

    def mark(self, zine: str, issues: str, status: Status, *, archive: str | None = None) -> None:
        """Mark a run such as `3, 7-9`, or `all`, or clear the mark. `archive` is the one that holds it `elsewhere`."""
        self._decide(holdings.marking(self._folder, zine, issues, status, archive))

    def set_contact(self, text: str | None) -> Change:
        """Say whom a collector should tell, and how. The wanted list shows it as it is given."""
        return self._decide(Contact(single_line(text)))

    def import_holdings(self, path: StrPath) -> ImportReport:
        """Take the archivist's own CSV or XLSX catalogue over our guesses. It replaces any of the same file name."""
        entry, report = holdings.imported(self._folder, Path(path))
        self._decide(entry)
        return report

    def enter_result(
        self,
        game: str,
        result: str,
        powers: Iterable[str] = (),
        *,
        year: int | str | None = None,
        players: Mapping[str, str] | None = None,
        note: str | None = None,
    ) -> Change:
        """Say that a game was a `win`, `concession` or `draw` for these powers, or was `abandoned`.

        `year` is the game's, such as 1909 or `Fall 1909`. `players` names the last player of any power.
        """
        return self._decide(results.entered(self._folder, game, result, powers, year, players or {}, note))

    def import_register(self, path: StrPath) -> RegisterImportReport:
        """Add a CSV or XLSX register of games to ours. It replaces any of the same file name."""
        entry, report = results.imported(Path(path))
        report.change = self._decide(entry).id
        return report

    def undo(self, change: str) -> Change:
        """Cancel a change or a batch. The log keeps both, and undoing the undo brings the change back."""
        return self._decide(reviewing.undo(self._folder, change))

    # Exports

    def export_json(self, stream: TextIO) -> None:
        """Write the whole archive as one JSON object."""
        write_json(stream, self._folder)

    def export_findings(self, stream: TextIO, *, game: str | None = None) -> None:
        """Write findings as CSV that is safe to open in a spreadsheet."""
        write_findings(stream, self.findings(game=game))

    def export_records(self, stream: TextIO, records: str) -> None:
        """Write one kind of record, named as in the JSON export, as CSV that is safe to open in a spreadsheet."""
        write_csv(stream, self._folder, records)

    def export_dataset(self, target: StrPath) -> None:
        """Write tidy CSV tables and a `datapackage.json` into a folder, or into a file whose name ends in `.zip`."""
        export_dataset(self._folder, Path(target))

    def export_saved_game(self, name: str) -> dict[str, Any]:
        """A game as the `diplomacy` package saves it. Raises WrongUsage for a variant, or a game with no moves."""
        return saved_game(self.game(name))

    def export_game_text(self, name: str) -> str:
        """A game as plain text, in one notation whatever its zines used."""
        return game_text(self.game(name))

    def export_pdf(self, issue: str, target: StrPath, *, password: str | None = None) -> None:
        """Write an issue as a searchable PDF, with its page images untouched."""
        write_issue(self._folder, self.issue(issue), Path(target), password, "pdf")

    def export_hocr(self, issue: str, target: StrPath, *, password: str | None = None) -> None:
        """Write an issue's words and their boxes as hOCR."""
        write_issue(self._folder, self.issue(issue), Path(target), password, "hocr")

    def export_alto(self, issue: str, target: StrPath, *, password: str | None = None) -> None:
        """Write an issue's words and their boxes as ALTO."""
        write_issue(self._folder, self.issue(issue), Path(target), password, "alto")

    def _decide(self, entry: Decision) -> Change:
        """Add an entry to the log, act on it, and return it as `changes` lists it."""
        change = find_change(self._stored, appending.append_once(self._stored, entry))
        with finishing.saying_it_is_saved(change.id):
            self._follow_up()
        return change

    def _follow_up(self) -> None:
        """Bring all that is derived into line with the decisions. A server has another process do most of this."""
        finishing.follow_decisions(self._stored)
