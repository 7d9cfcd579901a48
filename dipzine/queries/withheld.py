"""What is kept from the public."""

import re
from collections import Counter
from dataclasses import dataclass

from corpus.catalogue import Issue
from corpus.changes import Removal, Withholding
from corpus.folder import Folder
from corpus.overrides import Overrides
from corpus.pieces import Pieces
from extract.mastheads.titles import title_key
from extract.source import IssueRef, Source


@dataclass(frozen=True, slots=True)
class Withheld:
    """Whole documents, and single pages of others."""

    documents: frozenset[str] = frozenset()
    pages: frozenset[tuple[str, int]] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.documents or self.pages)

    def covers(self, what: Source | str, page: int | None = None) -> bool:
        """Whether a source is withheld; or a document's page; or, with no page, the whole document."""
        document, page = (what, page) if isinstance(what, str) else (what.sha256, what.page)
        return document in self.documents or (document, page) in self.pages


def withheld(folder: Folder) -> Withheld:
    """What is withheld now, with the later issues of a withheld zine and the other copies of a withheld issue."""
    log = folder.decisions.entries()
    entries = [entry for entry in log if isinstance(entry, Withholding)]
    if not entries:
        return Withheld()
    with folder.catalogue() as catalogue:
        issues = catalogue.issues()
    overrides = Overrides.of(log)
    # Removing a withheld file must not bring its spare copy into view.
    issues += [Issue(e.document, e.name, e.zine, e.number, None, None, 0, ()) for e in log if isinstance(e, Removal)]
    documents: set[str] = set()
    pages: set[tuple[str, int]] = set()
    for entry in entries:
        meant = {*entry.documents, *(issue.id for issue in _alike(entry, issues, overrides))}
        if entry.page is None:
            documents |= meant
        else:
            pages |= {(document, entry.page) for document in meant}
    return _across(folder.decisions.pieces(), documents, pages, issues)


def _across(pieces: Pieces, documents: set[str], pages: set[tuple[str, int]], issues: list[Issue]) -> Withheld:
    """Carry what was withheld over to the pieces of a divided file, or to the file made whole again."""
    moved = {place for document in documents for place in pieces.pages_of(document)}
    counts = Counter(document for document, _ in moved)
    whole = documents | {issue.id for issue in issues if 0 < issue.pages <= counts[issue.id]}
    pages = pages | {pieces.now(*page) for page in pages} | {page for page in moved if page[0] not in whole}
    return Withheld(frozenset(whole), frozenset(pages))


def _alike(entry: Withholding, issues: list[Issue], overrides: Overrides) -> list[Issue]:
    """The issues that an entry covers today: all of its zine, or the other copies of its issue."""
    if entry.what == "zine":
        return _of_zine(entry.zine, issues, overrides)
    named = {(i.zine, i.number) for i in issues if i.id in entry.documents and i.zine and i.number}
    return [issue for issue in issues if (issue.zine, issue.number) in named]


def _of_zine(zine: str | None, issues: list[Issue], overrides: Overrides) -> list[Issue]:
    merged = overrides.retitled({"": IssueRef(zine)})[""].zine
    keys = {title_key(title) for title in (zine, merged) if title}

    def is_meant(title: str) -> bool:
        # A title gains a suffix, as in Title (II), when a second zine turns out to share it.
        return title_key(title) in keys or title_key(re.sub(r" \([IVX]+\)$", "", title)) in keys

    titles = set(filter(is_meant, {issue.zine for issue in issues if issue.zine}))
    return [issue for issue in issues if issue.zine in titles]
