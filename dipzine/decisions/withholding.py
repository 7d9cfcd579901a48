"""Keeping a page, an issue or a zine from the public."""

from corpus.changes import Withholding
from corpus.folder import Folder
from dipzine.errors import NotFound, WrongUsage
from dipzine.queries import lookup
from dipzine.queries.issues import all_issues, find_issue, require_page
from dipzine.wording import single_line


def withholding(folder: Folder, issue: str | None, page: int | None, zine: str | None, note: str | None) -> Withholding:
    """The entry that withholds a whole zine, an issue, or one page of an issue."""
    if zine and not issue and page is None:
        return _of_zine(folder, zine, note)
    if zine or not issue:
        raise WrongUsage("Name an issue, with a page if you like; or else a zine.")
    held = find_issue(folder, issue)
    if page is not None:
        require_page(held, page)
    return Withholding("page" if page else "issue", (held.id,), held.zine, held.number, page, single_line(note))


def _of_zine(folder: Folder, zine: str, note: str | None) -> Withholding:
    issues = all_issues(folder)
    title, *others = lookup.zines(zine, issues)
    if others:
        raise NotFound(f"'{zine}' fits several zines: {', '.join((title, *others))}.")
    documents = tuple(issue.id for issue in issues if issue.zine == title)
    return Withholding("zine", documents, title, note=single_line(note))
