"""What is kept from the public."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import msgspec

from corpus.catalogue import Catalogue, Issue
from corpus.changes import Removal, SetAside, Withholding
from corpus.decisions import Document
from corpus.errors import ArchiveError
from corpus.folder import Folder
from corpus.overrides import Overrides
from corpus.pieces import Pieces
from dipzine.keys import key_of
from dipzine.pages.stored import stored_pages
from dipzine.queries.copies import Phrases, Phrasing, is_poor_copy, is_within, pages_in_copy, stock_phrases
from extract.mastheads.titles import title_key
from extract.source import IssueRef, Source


@dataclass(frozen=True, slots=True)
class UnsureCopy:
    """A file that is withheld whole, because the withheld pages of its `source` could not be found in it."""

    document: str
    file: str
    source: str

    @property
    def id(self) -> str:
        return key_of("unsure copy", self.document)[:12]

    @property
    def message(self) -> str:
        return (
            f"All of {self.file} is withheld. It is a copy of {self.source}, whose withheld pages were not found "
            "in it. Withhold the right pages of this copy, and the rest is shown."
        )


@dataclass(frozen=True, slots=True)
class Withheld:
    """Whole documents, and single pages of others. The `unsure` copies are among the documents."""

    documents: frozenset[str] = frozenset()
    pages: frozenset[tuple[str, int]] = frozenset()
    unsure: tuple[UnsureCopy, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.documents or self.pages)

    def covers(self, what: Source | str, page: int | None = None) -> bool:
        """Whether a source is withheld; or a document's page; or, with no page, the whole document."""
        document, page = (what, page) if isinstance(what, str) else (what.sha256, what.page)
        return document in self.documents or (document, page) in self.pages


def withheld(folder: Folder) -> Withheld:
    """What is withheld now, with the later issues of a withheld zine and the other copies of a withheld issue."""
    if not withholdings_key(folder):
        return Withheld()
    if (hidden := applied(folder)) is not None:
        return hidden
    with folder.catalogue() as catalogue:
        issues = catalogue.issues()
    return work_out(folder, issues)


def unsure_copies(folder: Folder) -> list[UnsureCopy]:
    """The copies that are withheld whole for want of certainty, but for those that the archivist has set aside."""
    settled = {entry.item for entry in folder.decisions.entries() if isinstance(entry, SetAside)}
    return [copy for copy in withheld(folder).unsure if copy.id not in settled]


def withholdings_key(folder: Folder) -> str:
    """A hash of the withholdings that stand. Empty if there are none."""
    entries = [entry for entry in folder.decisions.entries() if isinstance(entry, Withholding)]
    return key_of(entries) if entries else ""


def applied(folder: Folder) -> Withheld | None:
    """What the public's catalogue leaves out, or None unless it has followed every withholding."""
    with suppress(ArchiveError, msgspec.DecodeError), folder.public.catalogue() as catalogue:
        key, hidden = msgspec.json.decode(catalogue.stage_key("withheld") or "", type=tuple[str, Withheld])
        return hidden if key == withholdings_key(folder) else None
    return None


def note_applied(catalogue: Catalogue, key: str, hidden: Withheld) -> None:
    catalogue.set_stage_key("withheld", msgspec.json.encode((key, hidden), order="sorted").decode())


def work_out(folder: Folder, issues: Sequence[Issue]) -> Withheld:
    """What the withholdings cover among these issues."""
    log = folder.decisions.entries()
    entries, overrides = [entry for entry in log if isinstance(entry, Withholding)], Overrides.of(log)
    documents = {id for entry in entries if entry.page is None for id in entry.documents}
    for entry in entries:
        if entry.what == "zine":
            documents.update(issue.id for issue in _of_zine(entry, issues, overrides))
    pages = {(id, entry.page) for entry in entries if entry.page for id in entry.documents}
    named = _across(folder.decisions.pieces(), documents, pages, issues)
    # A withheld file that is out of use must not bring its spare copy into view.
    former = {id: IssueRef(entry.zine, entry.number) for entry in entries for id in entry.documents}
    former |= {entry.document: IssueRef(entry.zine, entry.number) for entry in log if isinstance(entry, Removal)}
    return _Copies(folder, issues, former).widened(named)


def _across(pieces: Pieces, documents: set[str], pages: set[tuple[str, int]], issues: Sequence[Issue]) -> Withheld:
    """Carry what was withheld over to the pieces of a divided file, or to the file made whole again."""
    moved = {place for document in documents for place in pieces.pages_of(document)}
    counts = Counter(document for document, _ in moved)
    unmoved = {document for document in documents if not pieces.pages_of(document) or document in counts}
    whole = unmoved | {issue.id for issue in issues if 0 < issue.pages <= counts[issue.id]}
    pages = {pieces.now(*page) for page in pages} | {page for page in moved if page[0] not in whole}
    return Withheld(frozenset(whole), frozenset(pages))


def _of_zine(entry: Withholding, issues: Sequence[Issue], overrides: Overrides) -> list[Issue]:
    merged = overrides.retitled({"": IssueRef(entry.zine)})[""].zine
    keys = {title_key(title) for title in (entry.zine, merged) if title}

    def is_meant(title: str) -> bool:
        # A title gains a suffix, as in Title (II), when a second zine turns out to share it.
        return title_key(title) in keys or title_key(re.sub(r" \([IVX]+\)$", "", title)) in keys

    titles = set(filter(is_meant, {issue.zine for issue in issues if issue.zine}))
    # The title that it was withheld under may since have been given up, by a rename or the undoing of one.
    now = {issue.zine for issue in issues if issue.zine and issue.id in entry.documents}
    titles = titles or (now if len(now) == 1 else set())
    return [issue for issue in issues if issue.zine in titles]


class _Copies:
    """Finds the other copies of withheld files. `former` says which issue a file was, in case it is out of use."""

    def __init__(self, folder: Folder, issues: Sequence[Issue], former: Mapping[str, IssueRef]) -> None:
        self._folder, self._issues = folder, {issue.id: issue for issue in issues}
        self._refs = {**former, **{issue.id: issue.ref for issue in issues}}
        self._sizes = Counter(issue.zine for issue in issues)
        self._stocks: dict[str | None, Phrases] = {}
        self._phrasings: dict[str, Phrasing] = {}

    def widened(self, named: Withheld) -> Withheld:
        """What is withheld, with the same issues and pages in other files."""
        documents, pages, unsure = set(named.documents), set(named.pages), {}
        by_file: dict[str, set[int]] = defaultdict(set)
        for id, page in named.pages:
            by_file[id].add(page)
        for source in sorted(named.documents | by_file.keys()):
            for copy in self._copies_of(source, named.documents):
                is_whole = source in named.documents
                if is_whole and (self._is_namesake(copy, source) or not self._holds_more(copy, source)):
                    documents.add(copy.id)
                    continue
                numbers = self._phrasing(source).pages.keys() if is_whole else by_file[source]
                found, sure = pages_in_copy(self._phrasing(source), numbers, self._phrasing(copy.id))
                pages.update((copy.id, page) for page in found)
                is_settled_by_hand = len(by_file.get(copy.id, ())) >= len(numbers)
                if not (sure or is_settled_by_hand):
                    unsure[copy.id] = UnsureCopy(copy.id, copy.file, str(self._refs[source]))
        told = tuple(copy for id, copy in sorted(unsure.items()) if id not in documents)
        return Withheld(frozenset(documents | unsure.keys()), frozenset(pages), told)

    def _copies_of(self, source: str, passed_over: frozenset[str]) -> Iterator[Issue]:
        """The files with the source's title and number, and those of its zine or of a doubtful one with its words."""
        if not (ref := self._refs.get(source)):
            return
        for issue in self._near(ref.zine):
            if issue.id == source or issue.id in passed_over:
                continue
            if self._is_namesake(issue, source):
                yield issue
                continue
            pair = self._phrasing(source), self._phrasing(issue.id)
            are_numbered_apart = issue.zine and issue.number and ref.number and issue.number != ref.number
            if is_within(*pair) or (not are_numbered_apart and is_poor_copy(*pair, self._stock(ref.zine))):
                yield issue

    def _near(self, zine: str | None) -> list[Issue]:
        return [issue for issue in self._issues.values() if not zine or issue.zine == zine or self._is_doubtful(issue)]

    def _stock(self, zine: str | None) -> Phrases:
        """What a zine's issues repeat, which says nothing of whether two are copies."""
        if zine not in self._stocks:
            copies = defaultdict(list)
            for issue in self._near(zine):
                copies[(issue.zine, issue.number) if issue.number else issue.id].append(self._phrasing(issue.id))
            self._stocks[zine] = stock_phrases(copies.values())
        return self._stocks[zine]

    def _is_namesake(self, issue: Issue, source: str) -> bool:
        ref = self._refs[source]
        return bool(ref.zine and ref.number) and (issue.zine, issue.number) == (ref.zine, ref.number)

    def _is_doubtful(self, issue: Issue) -> bool:
        """Whether a cover or a bad scan may have hidden which issue this is, or have given it a title of its own."""
        return not (issue.zine and issue.number) or self._sizes[issue.zine] == 1

    def _holds_more(self, copy: Issue, source: str) -> bool:
        """Whether a file is much longer than the source, as a bound volume is."""
        return 0 < 2 * len(self._phrasing(source).prose) < len(self._phrasing(copy.id).prose)

    def _phrasing(self, id: str) -> Phrasing:
        if id not in self._phrasings:
            self._phrasings[id] = Phrasing(self._texts(id))
        return self._phrasings[id]

    def _texts(self, id: str) -> list[str]:
        if id in self._issues:
            with self._folder.catalogue() as catalogue:
                return [page.text for page in catalogue.pages(id)]
        document = self._out_of_use.get(id)
        return [page.text if page else "" for _, _, page in stored_pages(self._folder, document)] if document else []

    @cached_property
    def _out_of_use(self) -> Mapping[str, Document]:
        return self._folder.decisions.ever_taken() | self._folder.decisions.documents(removed=True)
