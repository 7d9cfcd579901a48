"""The zines and GMs that ran a game, in turn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from dipzine.register.entries import Home, RegisterEntry, Testimony
from extract.mastheads.titles import title_key
from extract.records.spellings import may_be_same, spelling
from extract.results.zines import initials, is_same_zine


def homes_of(said: Sequence[Testimony]) -> tuple[Home, ...]:
    """Each zine and GM once. The one that follows a home where the game was orphaned has rescued it."""
    homes: list[Home] = []
    former = 0
    for each in said:
        for carrier in each.facts.carriers:
            home = Home(carrier.zine, carrier.gm, each.witness, carrier.since, carrier.until, carrier.orphaned)
            at = next((at for at, other in enumerate(homes) if _is_same(home, other)), None)
            if at is not None:
                homes[at] = _completed(homes[at], home)
            elif carrier.former:
                homes.insert(former, home)
                former += 1
            else:
                homes.append(home)
    homes = _paired(homes)
    if len(homes) > 1 and any(each.facts.orphan for each in said) and not any(home.orphaned for home in homes):
        homes[-2] = replace(homes[-2], orphaned=True)
    return tuple(replace(home, rescued=at > 0 and homes[at - 1].orphaned) for at, home in enumerate(homes))


def _is_same_gm(one: str, other: str) -> bool:
    return may_be_same(one, other) or spelling(one).surname == spelling(other).surname


def _is_same(one: Home, other: Home) -> bool:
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
