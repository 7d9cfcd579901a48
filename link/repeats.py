"""A notice that a zine prints again and again is one record, with the span of issues that print it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from extract.mastheads.titles import title_key
from extract.records.kinds import Opening, Placing, Publisher, Repeats
from extract.records.spellings import spelling
from extract.source import IssueRef
from link.shelf_order import number_order

T = TypeVar("T", Publisher, Opening, Placing)

# Printed this often, it is a standing notice. Less often, each printing is news, unless the issues are neighbours.
STANDING = 4
_NEIGHBOURS = 2


def publishers_once(publishers: Iterable[Publisher], issues: Mapping[str, IssueRef]) -> list[Publisher]:
    """Each edition of a survey is a record of its own day, so only standing notices and bare credits are joined."""

    def is_a_credit(entry: Publisher) -> bool:
        is_its_own = title_key(entry.zine or "") == title_key(issues[entry.source.sha256].zine or "?")
        return is_its_own or not (entry.country or entry.year or entry.last_issue)

    def credited(entry: Publisher) -> Hashable:
        return spelling(entry.name or ""), title_key(entry.zine or "")

    def said(entry: Publisher) -> Hashable:
        return spelling(entry.name or ""), title_key(entry.zine or ""), entry.year, entry.active, entry.last_issue

    listed = list(publishers)
    credits = _once((each for each in listed if is_a_credit(each)), issues, credited, _NEIGHBOURS)
    entries = _once((each for each in listed if not is_a_credit(each)), issues, said, 0)
    places = {each.source: at for at, each in enumerate(listed)}
    return sorted([*credits, *entries], key=lambda each: places[each.source])


def openings_once(openings: Iterable[Opening], issues: Mapping[str, IssueRef]) -> list[Opening]:
    def said(opening: Opening) -> Hashable:
        game = title_key(opening.game_type or "")
        return opening.name, opening.zine, game, opening.wanted, frozenset(opening.signed_up)

    return _once(openings, issues, said, _NEIGHBOURS)


def placings_once(placings: Iterable[Placing], issues: Mapping[str, IssueRef]) -> list[Placing]:
    return _once(placings, issues, lambda p: (p.poll, p.year, p.rank, p.zine, p.name), _NEIGHBOURS)


def _once(records: Iterable[T], issues: Mapping[str, IssueRef], said: Callable[[T], Hashable], reach: int) -> list[T]:
    """The records in their own order, each that is repeated only at its first printing."""
    listed = list(records)
    alike: dict[Hashable, list[int]] = defaultdict(list)
    for at, record in enumerate(listed):
        alike[issues[record.source.sha256].zine or record.source.sha256, said(record)].append(at)
    kept = {}
    for places in alike.values():
        printed = {at: issues[listed[at].source.sha256] for at in places}
        for run in _runs(printed, reach):
            count = len({listed[at].source.sha256 for at in run})
            repeats = Repeats(count, printed[run[0]], printed[run[-1]]) if count > 1 else None
            kept[run[0]] = replace(listed[run[0]], repeats=repeats)
    return [kept[at] for at in sorted(kept)]


def _runs(printed: Mapping[int, IssueRef], reach: int) -> Iterator[list[int]]:
    def number(at: int) -> int:
        return sum(number_order(printed[at].number)[-1:])

    places = sorted(printed, key=lambda at: (printed[at].year or 9999, printed[at].month or 0, number(at), at))
    is_standing = len(set(printed.values())) >= STANDING
    run: list[int] = []
    for at in places:
        if run and not is_standing and abs(number(at) - number(run[-1])) > reach:
            yield run
            run = []
        run.append(at)
    yield run
