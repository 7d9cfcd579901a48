"""Corrections to a page's text, and to an issue's title, number or date."""

import re
import unicodedata
from calendar import monthrange
from collections.abc import Iterable
from datetime import datetime

from corpus.changes import Correction, Details
from corpus.folder import Folder
from dipzine.errors import WrongUsage
from dipzine.pages.edits import find_words, line_text, retyped, reworded
from dipzine.queries.issues import find_issue, issue_page, require_page
from dipzine.wording import printable, single_line
from extract.mastheads.dates import stated_date
from extract.years import FIRST_YEAR

_DETAILS = ("zine", "number", "date")
_LONGEST_PAGE = 100_000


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


def typed_page(folder: Folder, issue: str, page: int, text: str, note: str | None) -> Correction:
    """The entry that gives a page's whole text."""
    held = find_issue(folder, issue)
    require_page(held, page)
    if len(text) > _LONGEST_PAGE:
        raise WrongUsage(f"That is too long for one page: keep to {_LONGEST_PAGE:,} characters.")
    lines = (printable(line.expandtabs()).rstrip() for line in unicodedata.normalize("NFC", text).splitlines())
    if not (typed := "\n".join(lines).strip("\n")):
        raise WrongUsage("Type what the page says.")
    return Correction(held.id, page, (), note=single_line(note), typed=typed)


def details(
    folder: Folder, issue: str, zine: str | None, number: str | None, date: str | None, clear: Iterable[str] = ()
) -> Details:
    """The entry that gives an issue's title, number or date, or says that it has none."""
    given = dict(zip(_DETAILS, map(_squeezed, (zine, number, date)), strict=True))
    cleared = tuple(sorted(set(clear)))
    for name in cleared:
        if name not in given:
            raise WrongUsage(f"Cannot clear '{name}'. Choose from zine, number and date.")
        if given[name]:
            raise WrongUsage(f"Give the {name} or clear it, but not both.")
    if not (cleared or any(given.values())):
        raise WrongUsage("Give a title, a number or a date.")
    if given["date"]:
        _require_possible(given["date"])
    return Details(find_issue(folder, issue).id, given["zine"], given["number"], given["date"], cleared)


def _require_possible(date: str) -> None:
    """Raise WrongUsage unless an issue can bear this date."""
    try:
        year, month = stated_date(date)
    except ValueError as error:
        raise WrongUsage(str(error)) from error
    next_year = datetime.now().year + 1
    if not FIRST_YEAR <= year <= next_year:
        raise WrongUsage(f"'{date}' cannot be a zine's date. Give a year from {FIRST_YEAR} to {next_year}.")
    figures = [int(figure) for figure in re.findall(r"(?<![0-9'’])[0-9]{1,2}(?![0-9])", date)]
    days = [figure for figure in figures if figure != year % 100]
    if month and max(days, default=1) > monthrange(year, month)[1]:
        raise WrongUsage(f"'{date}' is not a date: that month has no such day.")


def _squeezed(text: str | None) -> str | None:
    words = (single_line(text) or "").split()
    return " ".join(words) or None
