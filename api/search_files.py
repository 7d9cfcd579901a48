"""A published site's search index, as files that static/published-search.js reads.

It has the passages and terms of the live search, so the two find the same.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby
from operator import itemgetter

import msgspec

from api.pages.visit import issue_title
from dipzine.reading_room import View
from dipzine.reading_room.addresses import issue_key
from dipzine.wording import dated
from search.contents import PublicPassage

# Terms are filed by their first two letters, or by three where that would make the files large.
_MANY_WORDS = 5_000_000


class _Issue(msgspec.Struct):
    """`lengths` counts the words of each passage. Passages with the same number in `notices`, if not 0, are one."""

    key: str
    title: str
    zine: str | None
    year: int | None
    date: str
    pages: int
    lengths: list[int]
    notices: list[int]


def search_files(view: View) -> Iterator[tuple[str, str]]:
    """The address and text of each file. Passages are numbered through the whole archive, the oldest first."""
    issues: list[_Issue] = []
    notices: dict[str | None, int] = {None: 0}
    numbered = 0
    # A database with no name is a temporary file: a large archive's places would not fit in memory.
    with closing(sqlite3.connect("")) as places:
        places.execute("CREATE TABLE places (term TEXT, passages INTEGER, list TEXT)")
        for issue, group in groupby(view.passages(), key=itemgetter(0)):
            passages, key = [passage for _, passage in group], issue_key(issue.id)
            yield f"search/passages/{key}.json", _json(list(map(_printed, passages)))
            places.executemany("INSERT INTO places VALUES (?, ?, ?)", _places(passages, numbered))
            numbered += len(passages)
            about = key, issue_title(issue), issue.zine, issue.year, dated(issue.year, issue.month), issue.pages
            own_notices = [notices.setdefault(passage.notice, len(notices)) for passage in passages]
            issues.append(_Issue(*about, [len(passage.terms) for passage in passages], own_notices))
        letters = 2 + (sum(sum(issue.lengths) for issue in issues) > _MANY_WORDS)
        filed = []
        rows = places.execute("SELECT term, list FROM places ORDER BY term, rowid")
        for start, in_file in groupby(rows, key=lambda row: row[0][:letters]):
            filed.append(start)
            yield f"search/terms/{_file_name(start)}.json", _terms(in_file)
        commonest = places.execute("SELECT term FROM places GROUP BY term ORDER BY sum(passages) DESC, term")
        yield "search/words.json", _json([term for (term,) in commonest])
    yield "search/contents.json", _json({"letters": letters, "filed": filed, "issues": issues})


def _printed(passage: PublicPassage) -> tuple[object, ...]:
    """Where a passage is, its text, and the numbers of the words that are masked in it."""
    masked = [at for at, term in enumerate(passage.terms) if not term]
    return passage.page, passage.line, passage.column, passage.heading, passage.text, masked


def _places(passages: Iterable[PublicPassage], first: int) -> Iterator[tuple[str, int, str]]:
    """Each term, with how many of these passages have it, and a list for each: its number, and the term's places."""
    lists = defaultdict(list)
    for number, passage in enumerate(passages, first):
        own: dict[str, list[int]] = {}
        for at, term in enumerate(passage.terms):
            if term:
                own.setdefault(term, [number]).append(at)
        for term, places in own.items():
            lists[term].append(places)
    return ((term, len(own), _json(own)[1:-1]) for term, own in lists.items())


def _terms(rows: Iterable[tuple[str, str]]) -> str:
    by_term = groupby(rows, key=itemgetter(0))
    return _json([[term, msgspec.Raw(f"[{','.join(places for _, places in own)}]")] for term, own in by_term])


def _file_name(start: str) -> str:
    """Its letters as numbers, which any disk can take in a name."""
    return "-".join(f"{ord(letter):x}" for letter in start)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
