"""Taking a file out of use, dividing it, joining the parts of an issue, and putting pages in order."""

import re
from collections.abc import Iterable

from corpus.changes import Division, Joining, Ordering, Removal
from corpus.folder import Folder
from corpus.pieces import Range
from dipzine.errors import WrongUsage
from dipzine.queries import lookup
from dipzine.queries.issues import all_issues, find_issue
from dipzine.wording import single_line


def removal(folder: Folder, issue: str, note: str | None) -> Removal:
    """The entry that takes a file out of use."""
    held = lookup.issue(issue, all_issues(folder), any_copy=False)
    return Removal(held.id, held.file, held.zine, held.number, single_line(note))


def division(folder: Folder, issue: str, ranges: Iterable[str]) -> Division:
    """The entry that divides a file by page ranges."""
    held = find_issue(folder, issue)
    document = folder.decisions.documents()[held.id]
    if document.pages:
        raise WrongUsage(f"{held.file} is part of a divided file. Undo that division, and divide the whole again.")
    if held.id in folder.decisions.pieces().joinings:
        raise WrongUsage(f"{held.file} is several files that were joined. Undo that first.")
    if len(document.parts) > 1:
        raise WrongUsage(f"{held.file} is a folder of images. Remove it, and ingest a folder for each issue.")
    joined = re.sub(r"\s*[-–]\s*(?=[0-9])", "-", ",".join(ranges)).strip(", ")
    given = [_page_range(text, held.pages) for text in re.split(r"[,\s]+", joined)]
    return Division(held.id, held.file, _covering(given, held.pages))


def joining(folder: Folder, issues: Iterable[str]) -> Joining:
    """The entry that makes several files one issue. An issue that was joined before stands for its files."""
    held, pieces = all_issues(folder), folder.decisions.pieces()
    files: list[tuple[str, str, int]] = []
    for issue in (lookup.issue(name, held, any_copy=False) for name in issues):
        if earlier := pieces.joinings.get(issue.id):
            files += zip(earlier.documents, earlier.names, earlier.pages, strict=True)
        elif issue.id in pieces:
            raise WrongUsage(f"{issue.file} is part of a divided file, and only whole files can be joined.")
        else:
            files.append((issue.id, issue.file, issue.pages))
    if len(files) < 2 or len(set(files)) < len(files):
        raise WrongUsage("Name two or more different files, in the order of their pages.")
    return Joining(*zip(*files, strict=True))


def ordering(folder: Folder, issue: str, pages: Iterable[str]) -> Ordering:
    """The entry that sets a reading order. It must name every page once, whole or as its two halves."""
    held = find_issue(folder, issue)
    words = re.findall(r"[^,\s]+", " ".join(pages).lower())
    if words == ["auto"]:
        return Ordering(held.id)
    names = [name for word in words for name in _pages_named(word, held.pages)]
    for number in range(1, held.pages + 1):
        own = sorted(name for name in names if name.rstrip("ab") == str(number))
        if own not in ([str(number)], [f"{number}a", f"{number}b"]):
            raise WrongUsage(f"Name page {number} once, or its halves {number}a and {number}b once each.")
    return Ordering(held.id, tuple(names))


def _pages_named(word: str, pages: int) -> list[str]:
    """The pages of `3`, `3b`, `3-5` or `5-3`."""
    found = re.fullmatch(r"([0-9]{1,7})(?:([ab])|-([0-9]{1,7}))?", word)
    first, last = (int(found[1]), int(found[3] or found[1])) if found else (0, 0)
    if not (found and 1 <= first <= pages and 1 <= last <= pages):
        raise WrongUsage(f"'{word}' is not among this file's pages, which run 1-{pages}. Give them as in 1b 2a 3-5.")
    step = 1 if first <= last else -1
    return [f"{number}{found[2] or ''}" for number in range(first, last + step, step)]


def _page_range(text: str, pages: int) -> Range:
    """The first and last page of `3`, `3-7` or `3-`."""
    if found := re.fullmatch(r"([0-9]{1,7})(-([0-9]{1,7})?)?", text):
        first = last = int(found[1])
        if found[2]:
            last = int(found[3] or pages)
        if 1 <= first <= last <= pages:
            return first, last
    raise WrongUsage(f"'{text}' is not a range of this file's pages, which run 1-{pages}.")


def _covering(given: Iterable[Range], pages: int) -> tuple[Range, ...]:
    """The ranges in order, with one more for each stretch of pages that they leave out."""
    covering, next_page = [], 1
    for first, last in sorted(given):
        if first < next_page:
            raise WrongUsage(f"Page {first} is in two ranges. A page can belong to only one issue.")
        if first > next_page:
            covering.append((next_page, first - 1))
        covering.append((first, last))
        next_page = last + 1
    if next_page <= pages:
        covering.append((next_page, pages))
    if len(covering) == 1:
        raise WrongUsage("That range is the whole file. Give the pages of each issue, as in 1-12 13-24.")
    return tuple(covering)
