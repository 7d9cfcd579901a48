"""The public's questions, answered from one state of the archive."""

import io
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeVar

from corpus.catalogue import GameSummary, Issue, PageText
from corpus.decisions import Decision, Document
from corpus.folder import Folder
from corpus.overrides import FileNames, Overrides
from dipzine.errors import NotFound
from dipzine.exports.dataset import write_zip
from dipzine.exports.dataset_tables import Contents
from dipzine.pages.scans import Scan, scan_of, suffix_of
from dipzine.queries import searching
from dipzine.queries.finding_ids import FindingIds
from dipzine.queries.issues import in_shelf_order
from dipzine.queries.people import Career, open_people
from dipzine.queries.records import Registers
from dipzine.queries.register import entries_by_surname, game_summaries, lone_entry, opponents_of, register_of, span_of
from dipzine.queries.reviews import reviews
from dipzine.queries.withheld import Withheld
from dipzine.queries.zines import Zine, Zines
from dipzine.reading_room.addresses import KeyTable, game_key
from dipzine.reading_room.cache import ArchiveState, Cache
from dipzine.reading_room.filters import FilteredFacts, PublicFilter, PublicFinding, PublicGame
from dipzine.reading_room.pages import PublicPage, masked, public_page
from dipzine.reading_room.quotes import Quotes
from dipzine.reading_room.records import PeopleByKey, ZineLists, by_surname, zine_lists
from dipzine.register.book import Register
from dipzine.register.entries import RegisterEntry
from dipzine.register.rivals import Opponent
from dipzine.register.statistics import Statistics
from dipzine.register.timeline import TimelineYear, timeline
from dipzine.register.variants import Variant
from extract.records.kinds import Article, Opening, Placing, Publisher, Section
from extract.source import Source
from ingest.pages import Origin
from link.missing import Wanted
from link.people import Person
from replay.history import Finding, Game
from search.contents import PublicPassage, layouts_of, public_passages, ranks
from search.outline import Part
from search.passages import SHORT_PAGE
from search.results import Occurrence, SearchResults
from search.store import labels_from_games

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Original:
    """A file that may be downloaded, and the pages of its issue that it holds."""

    suffix: str
    path: Path
    pages: tuple[int, ...]


class View:
    """The public's side of an archive. Each method raises NotFound alike for what is withheld and what never was."""

    def __init__(
        self,
        whole: Folder,
        state: ArchiveState,
        cache: Cache,
        log: Sequence[Decision],
        withheld: Withheld,
        unreviewed: bool,
    ) -> None:
        """Of the `whole` archive, it reads only which issues are held and which findings are true."""
        self._whole, self._folder = whole, whole.public if withheld else whole
        self.state, self._cache, self._overrides = state, cache, Overrides.of(log)
        self._log, self._withheld, self._unreviewed = log, withheld, unreviewed
        self._recent_games = lru_cache(maxsize=8)(self._public_game)
        self.issues = self._lasting("issues", self._issues)

    def _issues(self) -> dict[str, Issue]:
        with self._folder.catalogue() as catalogue:
            return {issue.id: issue for issue in in_shelf_order(catalogue.issues()) if self.page_numbers(issue)}

    @property
    def _filter(self) -> PublicFilter:
        def make() -> PublicFilter:
            ids = self._lasting("finding ids", lambda: FindingIds(self._whole))
            quotes = self._lasting("quotes", lambda: Quotes(self._folder))
            return PublicFilter(self._shows, ids, reviews(self._whole, ids), self._unreviewed, quotes)

        return self._cached("filter", make)

    def _shows(self, source: Source) -> bool:
        """Whether a source is of this state of the archive. A file that arrives in a request waits for the next."""
        return source.sha256 in self.issues and not self._withheld.covers(source)

    @cached_property
    def years(self) -> set[int]:
        """The years of which the archive has an issue."""
        return {issue.year for issue in self.issues.values() if issue.year}

    def page_numbers(self, issue: Issue) -> list[int]:
        return [number for number in range(1, issue.pages + 1) if not self._withheld.covers(issue.id, number)]

    def issue(self, key: str) -> Issue:
        """The issue whose id starts with `key`."""
        fitting = [issue for issue in self._by_start.get(key[:8], ()) if issue.id.startswith(key)]
        if len(fitting) != 1:
            raise NotFound("The archive has no such issue.")
        return fitting[0]

    @cached_property
    def _by_start(self) -> dict[str, list[Issue]]:
        starts: dict[str, list[Issue]] = {}
        for issue in self.issues.values():
            starts.setdefault(issue.id[:8], []).append(issue)
        return starts

    @cached_property
    def moved_pages(self) -> dict[str, dict[int, tuple[str, int]]]:
        """For each file that has since been divided, or made whole again, where its pages are now."""
        decisions = self._folder.decisions
        pieces = decisions.pieces()
        return {
            former: {
                number: (document, page)
                for number, (document, page) in enumerate(pieces.pages_of(former), 1)
                if document in self.issues and not self._withheld.covers(document, page)
            }
            for former in sorted(decisions.rearranged() - self.issues.keys())
        }

    def page(self, issue: Issue, number: int) -> PublicPage:
        return public_page(self._folder, issue, self._documents.get(issue.id), self._page_text(issue, number))

    @cached_property
    def _documents(self) -> Mapping[str, Document]:
        return self._folder.decisions.documents()

    def scan(self, issue: Issue, number: int) -> Scan:
        if not (scan := scan_of(self._folder, self._page_text(issue, number))):
            raise NotFound("That page has no scan.")
        return scan

    def scans(self, issue: Issue) -> dict[int, Scan | None]:
        return {page.number: scan_of(self._folder, page) for page in self._pages(issue)}

    def texts(self, issue: Issue) -> dict[int, str]:
        return {page.number: masked(page.text) for page in self._pages(issue)}

    def originals(self, issue: Issue) -> list[Original]:
        """The files that may be downloaded: page images with no page withheld and no text covered up."""
        parts: dict[str, list[PageText]] = {}
        for page in self._pages(issue):
            parts.setdefault(page.original, []).append(page)
        found = []
        for sha256, pages in parts.items():
            contents, path = self._folder.page_store.contents(sha256), self._folder.originals.path(sha256)
            if contents and contents.pages == len(pages) and all(map(self._is_as_shown, pages)):
                found.append(Original(suffix_of(path), path, tuple(page.number for page in pages)))
        return [original for original in found if original.suffix]

    def _is_as_shown(self, page: PageText) -> bool:
        """Whether the original has no more of a page than its picture shows."""
        if page.origin is Origin.TEXT:
            return False
        stored = self._folder.page_store.page(page.original, page.original_page)
        return not (stored and stored.page.has_covered_text)

    def _pages(self, issue: Issue, number: int | None = None) -> list[PageText]:
        with self._folder.catalogue() as catalogue:
            return [p for p in catalogue.pages(issue.id, number) if not self._withheld.covers(issue.id, p.number)]

    def _page_text(self, issue: Issue, number: int) -> PageText:
        if not (1 <= number <= issue.pages and (pages := self._pages(issue, number))):
            raise NotFound("The archive has no such page.")
        return pages[0]

    def search(self, query: str, **options: Any) -> SearchResults:
        """Search the pages that are shown, with addresses masked. The options are those of `searching.search`."""
        found = self._searched(searching.search, query, options)
        return replace(found, hits=tuple(hit for hit in found.hits if self._shows(hit.source)))

    def occurrences(self, query: str, **options: Any) -> list[Occurrence]:
        """Every match of such a search. The options are those of `searching.occurrences`."""
        return [each for each in self._searched(searching.occurrences, query, options) if self._shows(each.source)]

    def _searched(self, search: Callable[..., T], query: str, options: Mapping[str, Any]) -> T:
        try:
            return search(self._folder, query, hide=self._withheld, mask=True, **options)
        except NotFound as error:
            # Its own message is for the command line.
            raise NotFound("The archive has no such zine, issue or game.") from error

    def passages(self) -> Iterator[tuple[Issue, PublicPassage]]:
        """Every passage that a search can find, the oldest issue's first."""
        with self._folder.catalogue() as catalogue:
            for issue in sorted(self.issues.values(), key=lambda issue: ranks(issue)["oldest"]):
                shown = self.page_numbers(issue)
                passages = public_passages(catalogue, issue, labels_from_games(self._folder.index, issue.id))
                yield from ((issue, each) for each in passages if each.page in shown)

    def contents(self, issue: Issue, number: int) -> list[Part]:
        """A long page's table of contents. A short page has none."""
        text = self._page_text(issue, number).text
        if len(text) <= SHORT_PAGE:
            return []
        with self._folder.catalogue() as catalogue:
            layout = layouts_of(catalogue, issue, labels_from_games(self._folder.index, issue.id))[number]
        return layout.table_of_contents(text, masked(text))

    @property
    def games(self) -> KeyTable[GameSummary]:
        return self._cached("games", lambda: KeyTable("game", ((g, g.id, g.names) for g in self._games()), game_key))

    def _games(self) -> list[GameSummary]:
        games = {id: finding.game for finding in self._stored_findings if (id := self._filter.shown_id(finding))}
        shown = Counter(games.values())
        return [replace(game, findings=shown[game.id]) for game in self._summaries]

    @property
    def game_ids(self) -> KeyTable[str]:
        """The keys of `games`, which are all that a link needs."""
        named = ((game.id, game.id, game.names) for game in self._summaries)
        return self._lasting("game ids", lambda: KeyTable("game", named, game_key))

    @property
    def _summaries(self) -> list[GameSummary]:
        def make() -> list[GameSummary]:
            with self._folder.catalogue() as catalogue:
                return game_summaries(catalogue, self._log)

        return self._lasting("summaries", make)

    def game(self, name: str) -> PublicGame:
        return self._recent_games(self.games.find(name)[1].id)

    def _public_game(self, id: str) -> PublicGame:
        with self._folder.catalogue() as catalogue:
            try:
                game = catalogue.game(id)
            except IndexError:  # It is only in an imported register, or an ingest has just joined it to another.
                summary = self.games.find(id)[1]
                game = Game(id, summary.names, summary.variant)
        return self._filter.game(game)

    @property
    def findings(self) -> KeyTable[PublicFinding]:
        def make() -> KeyTable[PublicFinding]:
            former = defaultdict(list)
            for old, id in self._filter.ids.former.items():
                former[id].append(old)
            return KeyTable("finding", ((each, each.id, former[each.id]) for each in self._findings()))

        return self._cached("findings", make)

    def _findings(self) -> list[PublicFinding]:
        return list({shown.id: shown for shown in map(self._filter.finding, self._stored_findings) if shown}.values())

    @property
    def _stored_findings(self) -> list[Finding]:
        def make() -> list[Finding]:
            with self._folder.catalogue() as catalogue:
                return catalogue.findings()

        return self._lasting("stored findings", make)

    @cached_property
    def people(self) -> KeyTable[Person]:
        return PeopleByKey(self._folder)

    def career(self, person: Person) -> Career:
        with open_people(self._folder) as people:
            career = people.career(person)
        return replace(career, events=tuple(event for event in career.events if self._shows(event.source)))

    def opponents(self, person: Person) -> list[Opponent]:
        def make() -> dict[str, list[RegisterEntry]]:
            with self._facts() as facts:
                return entries_by_surname(facts, self._log)

        with open_people(self._folder) as people:
            return opponents_of(person, self._lasting("entries by surname", make), people)

    def seated(self, game: str, name: str) -> Person | None:
        """Who is meant by a name in a game's reports."""
        with open_people(self._folder) as people:
            return people.seated(game, name)

    @property
    def statistics(self) -> Statistics:
        return self._cached("statistics", lambda: self.register.statistics())

    @property
    def register(self) -> Register:
        def make() -> Register:
            issues = {id: issue.ref for id, issue in self.issues.items()}
            with self._facts() as facts, open_people(self._folder) as people:
                return register_of(facts, self._log, issues, people)

        return self._cached("register", make)

    def entry(self, id: str) -> RegisterEntry:
        """A game's entry. It is bare if an ingest has not yet filed the game."""
        return lone_entry(self._folder, self._log, id) or self.register.get(id) or RegisterEntry(id)

    @property
    def variants(self) -> KeyTable[Variant]:
        def make() -> KeyTable[Variant]:
            return KeyTable("variant", ((each, each.name, each.other_names) for each in self.register.variants()))

        return self._cached("variants", make)

    @property
    def dataset(self) -> bytes:
        """The dataset as a ZIP file, made of what the pages show."""

        def make() -> bytes:
            findings = [(each.id, each, each.review) for each in self.findings.entries.values()]
            people, zines = list(self.people.entries.values()), list(self.zines.entries.values())
            write_zip(
                packed := io.BytesIO(), Contents(self.register.entries(), self._public_game, findings, people, zines)
            )
            return packed.getvalue()

        return self._cached("dataset", make)

    @property
    def timeline(self) -> list[TimelineYear]:
        def make() -> list[TimelineYear]:
            return timeline(self.register.entries(), map(span_of, self.zines.entries.values()))

        return self._cached("timeline", make)

    @property
    def zines(self) -> KeyTable[Zine]:
        return self._zine_lists.zines

    @property
    def wanted(self) -> Sequence[Wanted]:
        return self._zine_lists.wanted

    @property
    def shelves(self) -> Zines:
        """What a collector's list is set beside."""
        return self._zine_lists.shelves

    @property
    def contact(self) -> str | None:
        """Whom a collector should tell. It is the archivist's own word, and is not masked."""
        return self._overrides.contact

    @property
    def _zine_lists(self) -> ZineLists:
        def make() -> ZineLists:
            files = FileNames(self._documents.values())
            with self._whole.catalogue() as catalogue:
                held = [*self.issues.values(), *(issue for issue in catalogue.issues() if issue.id not in self.issues)]
            with self._facts() as facts:
                return zine_lists(facts, self.issues.values(), held, self._overrides, files)

        return self._lasting("zines", make)

    @property
    def publishers(self) -> list[Publisher]:
        def make() -> list[Publisher]:
            with self._facts() as facts:
                return by_surname(self._registers(facts).publishers())

        return self._cached("publishers", make)

    @property
    def openings(self) -> list[Opening]:
        def make() -> list[Opening]:
            with self._facts() as facts:
                return self._registers(facts).openings()

        return self._cached("openings", make)

    @property
    def polls(self) -> list[Placing]:
        def make() -> list[Placing]:
            with self._facts() as facts:
                return self._registers(facts).polls()

        return self._cached("polls", make)

    def _registers(self, facts: FilteredFacts) -> Registers:
        return Registers.of(facts, self.issues.values(), self._overrides)

    def sections(self, issue: Issue, page: PublicPage) -> list[Section]:
        """Those of a page that is shown."""
        with self._facts() as facts:
            return [each for each in facts.of(issue.id, "sections", Section) if each.page == page.number]

    def articles(self, issues: Sequence[Issue]) -> list[Article]:
        with self._facts() as facts:
            return [article for issue in issues for article in facts.of(issue.id, "articles", Article)]

    @contextmanager
    def _facts(self) -> Iterator[FilteredFacts]:
        with self._folder.catalogue() as catalogue:
            yield FilteredFacts(catalogue.facts, self._shows)

    def kept(self, name: str, make: Callable[[], T]) -> T:
        """Something that a page works out from this view alone, kept until the archive changes."""
        return self._cached(f"for a page: {name}", make)

    def _cached(self, name: str, make: Callable[[], T]) -> T:
        return self._cache.get(name, self.state, make)

    def _lasting(self, name: str, make: Callable[[], T]) -> T:
        """For an answer that depends neither on who is who nor on the reviews of findings."""
        return self._cache.get(name, self.state.lasting or self.state, make)
