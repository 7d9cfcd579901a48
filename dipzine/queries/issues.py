"""The issues that an archive holds, their pages, and where each came from."""

from collections.abc import Iterable
from dataclasses import dataclass

from corpus.catalogue import Issue
from corpus.donations import Donation
from corpus.folder import Folder
from dipzine.errors import NotFound
from dipzine.pages.stored import corrected_page
from dipzine.queries import lookup
from ingest.pages import Page
from link.shelf_order import shelf_order


@dataclass(frozen=True, slots=True)
class Provenance:
    """Where a file came from. `terms` is `gift` or `loan`. `use` is `read`, `spare copy`, `removed` or `unread`.

    `donor`, `terms` and `box` are those of its first donor. `others` handed over the same file later.
    """

    id: str
    file: str
    zine: str | None
    number: str | None
    use: str
    donor: str | None
    terms: str | None
    box: str | None
    others: tuple[Donation, ...] = ()


def in_shelf_order(issues: Iterable[Issue]) -> list[Issue]:
    """The issues by zine and number. Copies of one issue go by their files' names."""
    return sorted(issues, key=lambda issue: (shelf_order(issue.ref), issue.file))


def all_issues(folder: Folder, zine: str | None = None) -> list[Issue]:
    """Every issue, or those of one zine, in shelf order."""
    with folder.catalogue() as catalogue:
        issues = in_shelf_order(catalogue.issues())
    if not zine:
        return issues
    titles = lookup.zines(zine, issues)
    return [issue for issue in issues if issue.zine in titles]


def find_issue(folder: Folder, name: str) -> Issue:
    """The issue with this file name, title and number, or start of an id."""
    return lookup.issue(name, all_issues(folder))


def require_page(issue: Issue, number: int) -> None:
    """Raise NotFound unless the issue has this page."""
    if not 1 <= number <= issue.pages:
        raise NotFound(f"{issue.file} has no page {number}: it has {issue.pages}.")


def issue_page(folder: Folder, issue: Issue, number: int) -> Page:
    """One page of an issue, with its corrections made."""
    require_page(issue, number)
    document = folder.decisions.documents().get(issue.id)
    page = corrected_page(folder, document, number) if document else None
    if not page:
        raise NotFound(f"Page {number} of {issue.file} has not been read. `dipzine ingest` reads it.")
    return page


def provenance(folder: Folder) -> list[Provenance]:
    """Every file that was taken in: those that are read in shelf order, and then the others."""
    documents, in_use = folder.decisions.documents(removed=True), folder.decisions.documents()
    issues = {issue.id: issue for issue in all_issues(folder) if issue.id in in_use}
    found = []
    for id in [*issues, *(id for id in documents if id not in issues)]:
        file = documents[id]
        if issue := issues.get(id):
            zine, number = issue.zine, issue.number
            use = "spare copy" if issue.copy_of else "read"
        else:
            zine, number = file.zine, file.number
            use = "unread" if id in in_use else "removed"
        first, *others = file.donations or [Donation()]
        found.append(Provenance(id, file.name, zine, number, use, first.donor, first.terms, first.box, tuple(others)))
    return found
