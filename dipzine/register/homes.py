"""The zines and GMs that ran a game, in turn."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from dipzine.register.entries import Home, RegisterEntry, Testimony
from extract.game_facts import Carrier
from extract.mastheads.titles import title_key
from extract.records.spellings import may_be_same, spelling
from extract.results.zines import initials, is_same_zine


def homes_of(said: Sequence[Testimony]) -> tuple[Home, ...]:
    """Each zine and GM once. The one that follows a home where the game was orphaned has rescued it."""
    carriers = [(carrier, each.witness) for each in said for carrier in each.facts.carriers]
    printed = (Home(c.zine, c.gm, witness, c.since, c.until, c.orphaned) for c, witness in carriers)
    # A zine alone and a GM alone are known to be one home only once a third source has joined them.
    homes = _paired(_once_each(_once_each(printed)))
    homes.sort(key=lambda home: _earliness(home, [carrier for carrier, _ in carriers]))
    if len(homes) > 1 and any(each.facts.orphan for each in said) and not any(home.orphaned for home in homes):
        homes[-2] = replace(homes[-2], orphaned=True)
    return tuple(replace(home, rescued=at > 0 and homes[at - 1].orphaned) for at, home in enumerate(homes))


def _once_each(printed: Iterable[Home]) -> list[Home]:
    homes: list[Home] = []
    for home in printed:
        at = next((at for at, other in enumerate(homes) if _is_same(home, other)), None)
        if at is None:
            homes.append(home)
        else:
            homes[at] = _completed(homes[at], home)
    return homes


def _earliness(home: Home, carriers: Sequence[Carrier]) -> tuple[bool, bool]:
    """Where the game began comes first, and then any home that it is said to have left."""
    own = [each for each in carriers if _is_same(home, each)]
    return not any(each.first for each in own), not any(each.former for each in own)


def _is_same_gm(one: str, other: str) -> bool:
    return may_be_same(one, other) or spelling(one).surname == spelling(other).surname


def _is_same(one: Home, other: Home | Carrier) -> bool:
    """Whether two homes agree in all that both give, and both give something."""
    zines = [is_same_zine(one.zine, other.zine)] if one.zine and other.zine else []
    gms = [_is_same_gm(one.gm, other.gm)] if one.gm and other.gm else []
    return bool(zines or gms) and all((*zines, *gms))


def _completed(home: Home, other: Home) -> Home:
    is_abbreviated = other.zine and title_key(home.zine or "") == initials(other.zine)
    return replace(
        home,
        zine=other.zine if is_abbreviated else home.zine or other.zine,
        gm=home.gm or other.gm,
        since=home.since or other.since,
        until=home.until or other.until,
        orphaned=home.orphaned or other.orphaned,
    )


def _paired(homes: list[Home]) -> list[Home]:
    """The homes, with a lone zine given to the GMs who have none."""
    zines = [home for home in homes if home.zine]
    if len(zines) != 1 or zines[0].gm or len(homes) != 2:
        return homes
    gm = next(home for home in homes if not home.zine)
    return [_completed(gm, zines[0])]


def with_full_titles(entries: Sequence[RegisterEntry]) -> Iterator[RegisterEntry]:
    """The entries, with a zine's initials written out where just one zine in the register has them."""
    titles = {zine for entry in entries for zine in entry.zines}
    shared = Counter(map(initials, titles))
    in_full = {initials(title): title for title in titles if initials(title) and shared[initials(title)] == 1}
    short = {title: in_full[title_key(title)] for title in titles if title_key(title) in in_full}
    for entry in entries:
        if short.keys().isdisjoint(entry.zines):
            yield entry
        else:
            homes = (replace(home, zine=short.get(home.zine or "", home.zine)) for home in entry.carriers)
            yield replace(entry, carriers=tuple(homes))
