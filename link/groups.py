"""Joins the zines' shares of each game. A group is the shares that have a name in common, or that are merged."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from itertools import chain, count
from typing import Any

from extract.dossier import Clipping, Dossier, Share
from extract.game_ids import in_full
from extract.records.names import is_sure_name
from extract.source import IssueRef
from extract.statements import GameStatements
from link.disjoint_sets import DisjointSets
from link.game_keys import Key, answers, asks, rank
from link.games_evidence import publication
from link.shelf_order import shelf_order


def group_shares(keys_of_shares: Sequence[Sequence[Key]], merges: Iterable[tuple[str, str]]) -> list[list[int]]:
    """For each game, the places of its shares."""
    same = DisjointSets[Key]()
    for keys in keys_of_shares:
        same.join(*keys)
    if merged := [asks(one) | asks(other) for one, other in merges]:
        called = defaultdict(list)
        for key in same:
            for name in answers(key):
                called[name].append(key)
        for asked in merged:
            same.join(*(key for name in asked for key in called[name]))
    groups = defaultdict(list)
    for at, keys in enumerate(keys_of_shares):
        groups[same.root(keys[0])].append(at)
    return list(groups.values())


def join_shares(shares: Iterable[Share], splits: Iterable[tuple[str, str]]) -> dict[Key, Dossier]:
    """A group's game, and the one that is split from it if any, each under the id that it would like."""
    ordered = sorted(shares, key=lambda share: (_shelf(share.clippings[0].issue), rank(share.keys[0])))
    key = min((share.keys[0] for share in ordered), key=rank)
    apart = {file for name, file in splits if not answers(key).isdisjoint(asks(name))}
    clippings = _in_print_order(ordered)
    kept = tuple(clipping for clipping in clippings if _file(clipping) not in apart)
    parted = tuple(clipping for clipping in clippings if _file(clipping) in apart)
    dossiers = {key: _dossier(key, ordered, kept), (*key, "apart"): _dossier(key, [_named_by_notices(parted)], parted)}
    return {key: dossier for key, dossier in dossiers.items() if _is_attested(dossier)}


def unique_ids(wanted: Mapping[Key, str]) -> dict[Key, str]:
    """Where games go by the same name, all but one have their zine or a count added to it."""
    ids: dict[Key, str] = {}
    taken: set[str] = set()
    sharing = Counter(wanted.values())
    # Only names that are shared need an order, and those that a shared one might grow into.
    contested = [key for key, name in wanted.items() if sharing[name] > 1 or name.endswith(")")]
    for key in sorted(contested, key=rank):
        name = wanted[key]
        wider = chain([key[1]] if key[0] != "number" else [], map(str, count(2)))
        ids[key] = next(id for id in chain([name], (f"{name} ({more})" for more in wider)) if id not in taken)
        taken.add(ids[key])
    return {**wanted, **ids}


def renamed(dossier: Dossier, id: str) -> Dossier:
    return Dossier(id, tuple(name for name in dossier.names if name != id), dossier.clippings)


def _shelf(issue: IssueRef) -> tuple[Any, ...]:
    return shelf_order(IssueRef(issue.zine)), issue.zine or ""


def _in_print_order(shares: Sequence[Share]) -> list[Clipping]:
    """Each zine's issues in its own order, and the zines by when they first spoke of the game."""
    by_zine = defaultdict(list)
    for share in shares:
        by_zine[share.clippings[0].issue.zine].append(share.clippings)
    runs = [own[0] if len(own) == 1 else _interleaved(chain(*own)) for own in by_zine.values()]
    runs.sort(key=lambda run: min((clipping.issue.year or 9999, clipping.issue.month or 0) for clipping in run))
    return list(chain(*runs))


def _interleaved(clippings: Iterable[Clipping]) -> tuple[Clipping, ...]:
    """The clippings of games that a zine took for two, with one for each file."""
    by_file: dict[str, Clipping] = {}
    for clipping in clippings:
        earlier = by_file.get(_file(clipping))
        by_file[_file(clipping)] = _joined(earlier, clipping) if earlier else clipping
    return tuple(sorted(by_file.values(), key=lambda clipping: publication(clipping.issue, clipping.statements)))


def _joined(one: Clipping, other: Clipping) -> Clipping:
    listings = (part.name for part in fields(GameStatements))
    both = (getattr(one.statements, listing) + getattr(other.statements, listing) for listing in listings)
    return Clipping(one.issue, GameStatements(*both))


def _statements(clipping: Clipping) -> Iterator[tuple[str, Any]]:
    return ((part.name, each) for part in fields(GameStatements) for each in getattr(clipping.statements, part.name))


def _file(clipping: Clipping) -> str:
    return str(next(_statements(clipping))[1].source.sha256)


def _named_by_notices(clippings: tuple[Clipping, ...]) -> Share:
    """What is split from a game leaves the names over its reports behind."""
    notices = [(listing, each.game) for own in clippings for listing, each in _statements(own) if listing != "reports"]
    titles = tuple(game.title for listing, game in notices if game.title and listing == "mentions")
    return Share((), tuple(game.id for _, game in notices if game.id), titles, (), (), clippings)


def _dossier(key: Key, shares: Sequence[Share], clippings: tuple[Clipping, ...]) -> Dossier:
    carriers_first = sorted(shares, key=lambda share: not share.is_reported)
    ids = [id for share in carriers_first for id in share.ids]
    titles = [title for share in carriers_first for title in share.titles]
    if not carriers_first[0].is_reported:
        titles += [title for share in shares for title in share.captions]
    names = dict.fromkeys([*ids, *titles, *(name for share in shares for name in share.mentioned_as)])
    return Dossier(_id(key, ids, titles), tuple(names), clippings)


def _is_attested(dossier: Dossier) -> bool:
    """A short number in passing, such as 66B, may as well be a flat. A person's name over a roster is no title."""
    found = [each for clipping in dossier.clippings for each in _statements(clipping)]
    if is_sure_name(dossier.id) and all(listing == "rosters" for listing, _ in found):
        return False
    return any(listing != "mentions" or in_full(item.game.id or "") == (item.game.id or "") for listing, item in found)


def _id(key: Key, ids: Sequence[str], titles: Sequence[str]) -> str:
    if key[0] == "number":
        return key[1]
    if key[0] == "house":
        printed = next(iter(ids), key[2].title())
        return f"{key[1]} {printed}".strip() if printed.lower().startswith("game") else printed
    if key[0] == "title":
        return titles[0] if titles else key[2].title()
    return f"{key[1]} game {key[2]}".strip()
