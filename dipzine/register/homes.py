"""The zines and GMs that ran a game, in turn."""

from collections.abc import Sequence
from dataclasses import replace

from dipzine.register.entries import Home, Testimony
from extract.mastheads.titles import alike, title_key, title_words
from extract.records.spellings import may_be_same, spelling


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


def is_same_zine(one: str, other: str) -> bool:
    """Whether two titles are one zine's: as printed, misread, or as its initials."""
    keys = title_key(one), title_key(other)
    return alike(*keys) or _initials(one) == keys[1] or _initials(other) == keys[0]


def _initials(title: str) -> str | None:
    words = title_words(title)
    return "".join(word[0] for word in words) if len(words) > 2 else None


def _is_same_gm(one: str, other: str) -> bool:
    return may_be_same(one, other) or spelling(one).surname == spelling(other).surname


def _is_same(one: Home, other: Home) -> bool:
    """Whether two homes agree in all that both give, and both give something."""
    zines = [is_same_zine(one.zine, other.zine)] if one.zine and other.zine else []
    gms = [_is_same_gm(one.gm, other.gm)] if one.gm and other.gm else []
    return bool(zines or gms) and all((*zines, *gms))


def _completed(home: Home, other: Home) -> Home:
    is_abbreviated = other.zine and title_key(home.zine or "") == _initials(other.zine)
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
