"""The clues in the heads and feet of inside pages: TITLE 12, page 3."""

import re
from collections import Counter
from collections.abc import Sequence

from extract.mastheads.clues import Clues, NumberClue
from extract.mastheads.lines import LONGEST_HEAD_LINE, leading_title
from extract.mastheads.numbers import NUMBER, issue_number

_PAGE_NUMBER = re.compile(r"(?i)\b(?:page|pg|p)\.? ?\w{1,3}\b|- ?\d+ ?-")
_UNSIGNED_NUMBER = re.compile(r"(?P<volume>)(?<=[^\W\d] )(?P<value>\d{1,3})\b")


def read_page_headings(clues: Clues, pages: Sequence[Sequence[str]]) -> None:
    """Add the titles and numbers that recur on these pages, or stand beside a page number."""
    for (title, number), count in sorted(_numbered_headings(pages).items()):
        if count > 1:
            clues.add_title(title, min(count, 5))
            clues.numbers.append(NumberClue(number, min(count, 5), running=True))
    for line, count in sorted(Counter(page[0] for page in pages).items()):
        if count > 1 and leading_title(line) == line:
            clues.add_title(line, 1.5)


def _numbered_headings(pages: Sequence[Sequence[str]]) -> Counter[tuple[str, str]]:
    """Count each pair of title and issue number, and again for each page number beside it."""
    counts: Counter[tuple[str, str]] = Counter()
    edges = (line for page in pages for line in {page[0], page[-1]} if len(line) < LONGEST_HEAD_LINE)
    for line in edges:
        rest, page_numbers = _PAGE_NUMBER.subn("  ", line)
        found = NUMBER.search(rest) or _UNSIGNED_NUMBER.search(rest)
        if not found:
            continue
        title = leading_title(rest[: found.start()])
        if not title and page_numbers:  # Left-hand pages mirror the heading, with the title last.
            title = leading_title(rest[found.end() :])
        number = issue_number(found["value"], found["volume"])
        if title and number:
            counts[title, number] += 1 + page_numbers
    return counts
