"""The archive's index: kept in step with the catalogue, from which it can always be made again."""

import errno
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec

from corpus.catalogue import Catalogue, Issue
from corpus.errors import ArchiveError
from corpus.files import write_whole
from extract.records.kinds import Press
from extract.source import Source
from ingest.hyphens import join_broken_words
from search.contents import kinds_by_page, without_press
from search.engine import Clause, Engine, IndexedPage, Selection
from search.queries import any_of, parse, tolerant
from search.snippets import snippet
from search.words import terms

_PAGES_A_COMMIT = 2000
# A page with press is indexed twice: whole, and without the press under minus its number. A query takes one view.
_WHOLE, _NO_PRESS = "view:whole", "view:no-press"


@dataclass(frozen=True, slots=True)
class Hit:
    """A page that was found. `marks` are the matches within `snippet`; `words` are the terms that matched."""

    source: Source
    zine: str | None
    number: str | None
    year: int | None
    snippet: str
    marks: tuple[tuple[int, int], ...]
    words: tuple[str, ...]
    exact: bool


@dataclass(frozen=True, slots=True)
class SearchResults:
    total: int
    hits: tuple[Hit, ...]


@dataclass(frozen=True, slots=True)
class Query:
    """A page must be in one of `zines` and name one of `spellings`, where these are given.

    `kind` is a kind of content that it must have. Without `press`, words in the players' fiction do not count.
    """

    text: str = ""
    zines: tuple[str, ...] = ()
    spellings: tuple[str, ...] = ()
    exact: bool = False
    kind: str | None = None
    press: bool = True


class _Manifest(msgspec.Struct):
    """`documents` has the key and the page count of each. It is written after the engine's own commit."""

    engine: str = "whoosh"
    code: str = ""
    documents: dict[str, tuple[str, int]] = {}


class Index:
    def __init__(self, folder: Path, catalogue: Catalogue) -> None:
        self._folder, self._catalogue = folder, catalogue

    def update(self, keys: Mapping[str, str], code: str, advance: Callable[[int, int], None], afresh: bool) -> None:
        """Index the documents whose key has changed. A broken index, or one made by other code, is made again."""
        if not afresh:
            try:
                with self._open() as (manifest, engine):
                    if manifest.code == code and engine.size() == sum(n for _, n in manifest.documents.values()):
                        return self._add(manifest, engine, keys, advance)
            except ArchiveError:
                pass
        shutil.rmtree(self._folder, ignore_errors=True)
        manifest = _Manifest(code=code)
        with closing(self._engine(manifest, create=True)) as engine:
            self._save(manifest, set())
            return self._add(manifest, engine, keys, advance)

    def search(self, query: Query, limit: int, offset: int) -> SearchResults:
        """Pages with the very words come first, and then those with what OCR may have made of them."""
        names = [words for spelling in query.spellings if (words := terms(spelling))]
        exact: tuple[Clause, ...] = (*parse(query.text), *([any_of(names)] if names else []))
        if not exact:
            return SearchResults(0, ())
        facets: tuple[frozenset[str], ...] = (frozenset(map(_zine_facet, query.zines)),) if query.zines else ()
        facets += (frozenset([f"kind:{query.kind}"]),) if query.kind else ()
        facets += (frozenset([_WHOLE if query.press else _NO_PRESS]),)
        with self._open() as (_, engine):
            vocabulary = [] if query.exact else self._vocabulary()
            loose = tuple(tolerant(clause, vocabulary, engine.frequency) for clause in exact)
            selections = [Selection(exact, facets), *([Selection(loose, facets, exact)] if loose != exact else [])]
            tiers = [engine.find(selection, max(1, offset + limit)) for selection in selections]
        issues = {issue.id: issue for issue in self._catalogue.issues()}
        ranked = [(id, number, tier is tiers[0]) for tier in tiers for id, number in tier.pages if id in issues]
        hits = []
        for id, number, is_exact in ranked[offset : offset + limit]:
            issue = issues[id]
            press = self._catalogue.facts.of(id, "press", Press) if number < 0 else []
            for page in self._catalogue.pages(id, abs(number)):
                shown = snippet(without_press(page.text, page.number, press), exact, loose)
                line_start = sum(len(line) + 1 for line in page.text.split("\n")[: shown.line - 1])
                source = Source(issue.file, id, page.number, shown.line, line_start)
                hits.append(
                    Hit(source, issue.zine, issue.number, issue.year, shown.text, shown.marks, shown.words, is_exact)
                )
        return SearchResults(sum(tier.total for tier in tiers), tuple(hits))

    def _add(
        self, manifest: _Manifest, engine: Engine, keys: Mapping[str, str], advance: Callable[[int, int], None]
    ) -> None:
        if gone := manifest.documents.keys() - keys.keys():
            engine.replace(gone, ())
            manifest.documents = {id: entry for id, entry in manifest.documents.items() if id not in gone}
            self._save(manifest, None)
        stale = [i for i in self._catalogue.issues() if manifest.documents.get(i.id, ("",))[0] != keys[i.id]]
        vocabulary = set(self._vocabulary()) if stale else set()
        batch: list[Issue] = []
        for done, issue in enumerate(stale, 1):
            batch.append(issue)
            if done == len(stale) or sum(issue.pages for issue in batch) >= _PAGES_A_COMMIT:
                advance(done - len(batch), len(stale))
                engine.replace([issue.id for issue in batch], self._pages(batch, vocabulary))
                manifest.documents |= {issue.id: (keys[issue.id], self._size(issue)) for issue in batch}
                self._save(manifest, vocabulary)
                batch = []

    def _pages(self, issues: Sequence[Issue], vocabulary: set[str]) -> Iterator[IndexedPage]:
        for issue in issues:
            facets = [*([_zine_facet(issue.zine)] if issue.zine else []), f"year:{issue.year or ''}"]
            kinds = kinds_by_page(self._catalogue, issue.id)
            press = self._catalogue.facts.of(issue.id, "press", Press)
            for page in self._catalogue.pages(issue.id):
                words = terms(join_broken_words(page.text))
                vocabulary.update(word for word in words if len(word) > 3 and not word.isdecimal())
                own = [*facets, *(f"kind:{kind}" for kind in sorted(kinds[page.number]))]
                if any(span.page == page.number for span in press):
                    rest = terms(join_broken_words(without_press(page.text, page.number, press)))
                    yield IndexedPage(issue.id, -page.number, rest, [*own, _NO_PRESS])
                else:
                    own.append(_NO_PRESS)
                yield IndexedPage(issue.id, page.number, words, [*own, _WHOLE])

    def _size(self, issue: Issue) -> int:
        return issue.pages + len({span.page for span in self._catalogue.facts.of(issue.id, "press", Press)})

    def _vocabulary(self) -> list[str]:
        """Kept beside the engine, since a plain list loads many times faster than an engine's own."""
        return (self._folder / "vocabulary.txt").read_text("utf-8").split()

    def _save(self, manifest: _Manifest, vocabulary: set[str] | None) -> None:
        if vocabulary is not None:
            write_whole(self._folder / "vocabulary.txt", "\n".join(sorted(vocabulary)).encode())
        write_whole(self._folder / "manifest.json", msgspec.json.encode(manifest))

    def _engine(self, manifest: _Manifest, *, create: bool = False) -> Engine:
        from search.whoosh_engine import WhooshEngine

        engines = {"whoosh": WhooshEngine}
        return engines[manifest.engine](self._folder / manifest.engine, create=create)

    @contextmanager
    def _open(self) -> Iterator[tuple[_Manifest, Engine]]:
        try:
            manifest = msgspec.json.decode((self._folder / "manifest.json").read_bytes(), type=_Manifest)
            with closing(self._engine(manifest)) as engine:
                yield manifest, engine
        except Exception as error:  # A damaged index can raise anything.
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EACCES, errno.EROFS):
                raise  # The disk is at fault, and making the index again would not help.
            raise ArchiveError(
                f"The search index is missing or damaged ({type(error).__name__}). `dipzine reindex` makes it again."
            ) from error


def _zine_facet(zine: str) -> str:
    return "zine:" + "-".join(terms(zine))
