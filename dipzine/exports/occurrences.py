"""The matches of a search as a table, for CSV."""

from collections.abc import Iterable, Sequence

from dipzine.exports.tables import Table
from search.results import Occurrence

_WHERE = ("zine", "number", "year", "month", "file", "page", "line", "section")
_WHAT = ("before", "match", "after", "near_match", "repeated_notice")


def occurrence_table(occurrences: Iterable[Occurrence]) -> Table:
    return (*_WHERE, *_WHAT), map(_row, occurrences)


def _row(each: Occurrence) -> Sequence[object]:
    source = each.source
    where = each.zine, each.number, each.year, each.month, source.file, source.page, source.line, each.section
    return *where, each.before, each.match, each.after, _yes(not each.exact), _yes(each.repeated)


def _yes(is_so: bool) -> str:
    return "yes" if is_so else "no"
