"""Corrections to a page's text, and to an issue's title, number or date."""

from corpus.changes import Correction, Details
from corpus.folder import Folder
from dipzine.errors import WrongUsage
from dipzine.pages.edits import find_words, line_text, retyped, reworded
from dipzine.queries.issues import find_issue, issue_page
from dipzine.wording import single_line
from extract.mastheads.dates import stated_date


def correction(
    folder: Folder,
    issue: str,
    page: int,
    *,
    was: str | None,
    text: str | None,
    line: int | None,
    offset: int | None,
    underlined: bool | None,
    note: str | None,
) -> Correction:
    """The entry that makes the words `was`, or else a whole line, read `text`."""
    if text is None and underlined is None:
        raise WrongUsage("Give the words as they should read, or say whether they are underlined.")
    held = find_issue(folder, issue)
    current = issue_page(folder, held, page)
    if text:
        text = single_line(text) or ""
    if was:
        edits = reworded(current, find_words(current, was, line, offset), text)
    elif line is None:
        raise WrongUsage("Quote the words that are wrong, or give their line.")
    elif underlined is None:
        edits = retyped(current, line, text or "")
    else:
        edits = reworded(current, find_words(current, line_text(current, line), line), text)
    return Correction(held.id, page, tuple(edits), underlined, single_line(note))


def details(folder: Folder, issue: str, zine: str | None, number: str | None, date: str | None) -> Details:
    """The entry that gives an issue's title, number or date."""
    zine, number, date = map(_squeezed, (zine, number, date))
    if not (zine or number or date):
        raise WrongUsage("Give a title, a number or a date.")
    try:
        if date:
            stated_date(date)
    except ValueError as error:
        raise WrongUsage(str(error)) from error
    return Details(find_issue(folder, issue).id, zine, number, date)


def _squeezed(text: str | None) -> str | None:
    words = (single_line(text) or "").split()
    return " ".join(words) or None
