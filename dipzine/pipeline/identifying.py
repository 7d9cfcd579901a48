"""The stage that says which issue each document is. Only the runs of the titles that a change touches are redone."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace

from corpus.catalogue import Catalogue
from corpus.decisions import Document
from corpus.folder import Folder
from corpus.overrides import Overrides
from dipzine.keys import key_of
from dipzine.pages.stored import stored_pages
from dipzine.pipeline.code_hashes import code_of
from extract.mastheads.clues import Masthead
from extract.mastheads.titles import title_key
from extract.source import IssueRef
from link.copies import Copy, spare_copies
from link.issues import by_title, identify_run
from link.issues_evidence import Evidence
from link.title_candidates import Nomination, nominate
from link.titles import choose_titles


def identify(
    folder: Folder,
    catalogue: Catalogue,
    documents: Mapping[str, Document],
    overrides: Overrides,
    known: Mapping[str, IssueRef],
) -> None:
    """Give each document its zine, number and date, and mark the spare copies.

    `known` is what fuller evidence has shown. It holds for each document whose title these documents bear out.
    """
    stated, code = overrides.stated(documents), code_of(__name__)
    keys = {
        id: key_of(key, stated[id].zine, stated[id].number, stated[id].date, code)
        for id, key in catalogue.statement_keys("masthead").items()
    }

    def evidence(id: str) -> Evidence:
        said = stated[id]
        return Evidence(catalogue.statement(id, "masthead", Masthead), said.places, said.zine, said.number, said.date)

    kept = catalogue.statement_keys("titles")
    catalogue.put_each("titles", [(id, key, nominate(evidence(id))) for id, key in keys.items() if kept.get(id) != key])
    kept = catalogue.statement_keys("issue")
    for title, titles in by_title(choose_titles(dict(catalogue.statements("titles", Nomination)))).items():
        # Files with no title have no bearing on one another.
        for run in [titles] if title else [{id: None} for id in titles]:
            key = key_of(run, [keys[id] for id in run])
            if any(kept.get(id) != key for id in run):
                found = identify_run(title, run, {id: evidence(id) for id in run})
                catalogue.put_each("issue", [(id, key, issue) for id, issue in found.items()])
    issues = overrides.retitled(dict(catalogue.statements("issue", IssueRef)))
    titles_seen = {_bare_title(issue) for issue in issues.values()} if known else set()
    issues |= {id: issue for id, issue in known.items() if id in issues and _bare_title(issue) in titles_seen}
    issues = {id: _cleared(issue, stated[id].cleared) if id in stated else issue for id, issue in issues.items()}
    catalogue.identify(issues, _spare_copies(folder, catalogue, documents, issues))


def _cleared(issue: IssueRef, details: Collection[str]) -> IssueRef:
    """The issue without the details that the archivist says it does not have."""
    if "zine" in details:
        issue = replace(issue, zine=None)
    if "number" in details:
        issue = replace(issue, number=None)
    return replace(issue, year=None, month=None) if "date" in details else issue


def _bare_title(issue: IssueRef) -> str:
    """The key of a title, without the (II) that tells it from a namesake."""
    return title_key(re.sub(r" \([IVX]+\)$", "", issue.zine or ""))


def _spare_copies(
    folder: Folder, catalogue: Catalogue, documents: Mapping[str, Document], issues: Mapping[str, IssueRef]
) -> dict[str, str]:
    """For each document that is a poorer copy of another, the id of the better one."""
    namesakes = defaultdict(list)
    for id, issue in issues.items():
        if issue.zine and issue.number:
            namesakes[issue.zine, issue.number].append(id)
    contents, kept = catalogue.document_contents(), catalogue.statement_keys("copy")
    spare: dict[str, str] = {}
    for ids in (ids for ids in namesakes.values() if len(ids) > 1):
        key = key_of([(id, contents[id], issues[id]) for id in ids], code_of(__name__))
        if any(kept.get(id) != key for id in ids):
            found = spare_copies({id: _copy(folder, documents[id], issues[id]) for id in ids})
            catalogue.put_each("copy", [(id, key, found.get(id, "")) for id in ids])
        spare |= {id: better for id in ids if (better := catalogue.statement(id, "copy", str))}
    return spare


def _copy(folder: Folder, document: Document, issue: IssueRef) -> Copy:
    return Copy.of(issue, [page for _, _, page in stored_pages(folder, document) if page], bool(document.corrections))
