"""A generated hobby, in which every zine hands a game on to the next, and people share surnames.

A zine's issues are the same however large the hobby is. Each has a game report with its players, and letters that name
the zine's own readers, readers of other zines, and a few people who are known everywhere.
"""

import re
import textwrap
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, product
from pathlib import Path
from random import Random

from extract.records.words import word_list

ISSUES_A_ZINE = 30
_SAMPLE = Path(__file__).parents[1] / "scripts" / "sample_zine"
_TYPED = ("marmalade-gazette-1", "marmalade-gazette-2", "scan-0042", "marmalade-gazette-4", "marmalade-gazette-6")
_SEASONS = [(_SAMPLE / f"{name}.txt").read_text("utf-8").partition("\n1974ZQ")[2] for name in _TYPED]
_PLAYERS = re.findall(r"(?m)^[A-Z]+ \((.*?)\):", _SEASONS[0])
_HANDED_ON_AFTER = 3  # seasons
_READERS, _VISITORS, _KNOWN_EVERYWHERE = 25, 12, 3
_SYLLABLES = ["".join(pair) for pair in product("bcdfglmnprstv", "aeiou")]
_LETTERS = ["".join(pair) for pair in product("ABCDEFGHJKLMNPRSTUVWXYZ", repeat=2)]
_MONTHS = "January February March April May June July August September October November December"
_GIVEN = (
    "John David Robert Michael James Peter Richard Paul Mark Steve Andrew Chris Tom Bill Alan Brian Keith Colin Doug "
    "Frank Gary Eric Larry Fred Ann Kathy Susan Linda Ruth Joan"
)
_EVERYDAY = (
    "the of and to a in that is was it for you with on as have but be not this are my at they from or by so if an all "
    "game issue orders letter stab alliance press deadline convoy rules player draw standby postage"
)
_NOTICE = (
    "The deadline for all of the games is the last Friday of the month, and orders that come by telephone after ten "
    "at night will be taken down in a spirit of malice."
)


def _invented(chance: Random, syllables: int) -> str:
    return "".join(chance.choices(_SYLLABLES, k=syllables))


def _zipf(size: int, start: int) -> list[float]:
    return list(accumulate(1 / rank for rank in range(start, start + size)))


WORDS = [*_EVERYDAY.split(), *(_invented(Random(rank), 2 + rank % 3) for rank in range(30_000))]
_WORD_SHARES = _zipf(len(WORDS), 2)
# One person in a hundred is a Smith, as in life.
_SURNAMES = ["smith", *sorted(word_list("common_surnames")), *(f"{_invented(Random(-at), 3)}n" for at in range(9000))]
_SURNAME_SHARES = _zipf(len(_SURNAMES), 15)


def title(zine: int) -> str:
    chance = Random(f"title {zine}")
    return f"{_invented(chance, 3)} {_invented(chance, 3)}".title()


def reader(zine: int, number: int) -> str:
    chance = Random(f"reader {zine} {number}")
    return f"{chance.choice(_GIVEN.split())} {chance.choices(_SURNAMES, cum_weights=_SURNAME_SHARES)[0].title()}"


@cache
def _circle(zine: int) -> list[str]:
    chance = Random(f"circle {zine}")
    visitors = [reader(chance.randrange(zine + 2), chance.randrange(_READERS)) for _ in range(_VISITORS)]
    return list(dict.fromkeys([*(reader(zine, number) for number in range(_READERS)), *visitors]))


def game_id(zine: int, game: int) -> str:
    return f"{1965 + game + zine // len(_LETTERS) * 10}{_LETTERS[zine % len(_LETTERS)]}"


def _report(zine: int, game: int, season: int) -> str:
    """A season of the sample game. In every third game the players go by their surnames alone."""
    text = _SEASONS[season]
    for sample, name in zip(_PLAYERS, Random(f"game {zine} {game}").sample(_circle(zine), 7), strict=True):
        text = text.replace(sample, name.split()[1] if game % 3 == 1 else name)
    return game_id(zine, game) + text


def _reports(zine: int, number: int) -> Iterator[str]:
    """One game after another. The last of a zine's first issues is finished in the first issues of the next zine."""
    game, season = divmod(number - 1, len(_SEASONS))
    if number <= ISSUES_A_ZINE - len(_SEASONS) + _HANDED_ON_AFTER or number > ISSUES_A_ZINE:
        yield _report(zine, game, season)
    if zine and number <= len(_SEASONS) - _HANDED_ON_AFTER:
        yield _report(zine - 1, ISSUES_A_ZINE // len(_SEASONS) - 1, _HANDED_ON_AFTER + number - 1)


def _letters(zine: int, chance: Random, words: int) -> Iterator[str]:
    for _ in range(max(1, words // 100)):
        known = reader(0, chance.randrange(_KNOWN_EVERYWHERE))
        sentences = [" ".join(chance.choices(WORDS, cum_weights=_WORD_SHARES, k=15)) for _ in range(6)]
        names = [*chance.sample(_circle(zine), 5), known]
        yield textwrap.fill(" ".join(map("I hear from {} that {}.".format, names, sentences)), 76)


def write_issue(folder: Path, zine: int, number: int, words: int) -> Path:
    """An issue with about this many words of letters."""
    chance = Random(f"issue {zine} {number}")
    date = f"{_MONTHS.split()[number % 12]} {1975 + zine // 40 + number // 12}"
    masthead = f"{title(zine).upper()}     No. {number}     {date}\nEdited by {reader(zine, 0)}"
    news = f"We hear that {game_id(chance.randrange(zine + 1), 0)} is late."
    parts = [masthead, textwrap.fill(_NOTICE, 76), news, *_letters(zine, chance, words), *_reports(zine, number)]
    folder.mkdir(parents=True, exist_ok=True)
    (path := folder / f"{title(zine)} {number}.txt").write_text("\n\n".join(parts), "utf-8")
    return path


def write_issues(folder: Path, issues: int, words: int) -> list[Path]:
    return [write_issue(folder, at // ISSUES_A_ZINE, at % ISSUES_A_ZINE + 1, words) for at in range(issues)]
