"""Made-up names, words and numbers, so that the models learn where a field stands and not what it says."""

import random
import string
from collections.abc import Callable
from functools import cache

from extract.records.tagging.words import cues
from extract.records.words import table, word_list

_ONSETS = "b br c ch cl d dr f fl g gr h j k l m n p pr qu r s sch sh st t th tr v w wh z"
_VOWELS = "a e i o u a e i o ea ie ou oo y"
_CODAS = "ck d ff ld ll m n nd ng nt r rd rn rt s sh st t tt x ton son ley man er ing ski ard wood well by ett"
_FUNCTION_WORDS = """the the the the a a an of of of to to to and and in in that is is was it for on with as at by
but be this have has had not are were from or so if my his her their we you they he she will would can just all more
some about out up what when there than very only also still now one two three other which who been no"""

_HOBBY_WORDS = """game game games players player Diplomacy Diplomacy variant regular GM zine issue list need want
open start first place orders England Russia play"""


def word(rng: random.Random) -> str:
    onsets, vowels, codas = (letters.split() for letters in (_ONSETS, _VOWELS, _CODAS))
    return "".join(rng.choice(onsets) + rng.choice(vowels) for _ in range(rng.choice((1, 1, 2)))) + rng.choice(codas)


@cache
def _sorted(name: str) -> list[str]:
    return sorted(word_list(name))


def _given(rng: random.Random) -> str:
    familiar = rng.choice(rng.choice(table()["nicknames"]).split())
    return rng.choice([familiar] * 4 + [rng.choice(_sorted("given"))] * 7 + [word(rng)]).title()


def _surname(rng: random.Random) -> str:
    known = [rng.choice(_sorted(name)) for name in ("common_surnames", "common_surnames", "given", "also_surnames")]
    return rng.choice([word(rng)] * 14 + known).title()


def _place(kind: str, *countries: str) -> Callable[[random.Random], str]:
    def make(rng: random.Random) -> str:
        names = table()[kind][rng.choice(countries or sorted(table()[kind]))]
        name = rng.choice(names.split(",")).strip()
        if len(name) == 2 or name in ("usa", "nsw"):
            return name.upper()
        return name.title() + "." * (kind == "regions" and len(name) < 6 and rng.random() < 0.6)

    return make


def _number(low: int, high: int) -> Callable[[random.Random], str]:
    return lambda rng: str(rng.randint(low, high))


def _chatter(rng: random.Random) -> str:
    """A few words that mean nothing, as most words do to a model."""
    return " ".join(any_word(rng) for _ in range(rng.randint(2, 7)))


def any_word(rng: random.Random) -> str:
    """Cues turn up among the rest, since a zine's prose is full of players, games and lists that are no records."""
    pools = (_FUNCTION_WORDS.split(), [word(rng)], _HOBBY_WORDS.split(), _every_cue())
    return rng.choice(rng.choices(pools, (53, 34, 7, 6))[0])


@cache
def _every_cue() -> list[str]:
    return sorted(cues())


MAKERS: dict[str, Callable[[random.Random], str]] = {
    "word": word,
    "proper": lambda rng: word(rng).title(),
    "chatter": _chatter,
    "given": _given,
    "surname": _surname,
    "capital": lambda rng: rng.choice(string.ascii_uppercase),
    "state": _place("regions", "US"),
    "county": _place("regions", "GB"),
    "province": _place("regions", "CA", "CA", "AU"),
    "country": _place("countries"),
    "city": _place("cities"),
    "email": lambda rng: f"{word(rng)}@{word(rng)}.{rng.choice(('com', 'org', 'net', 'co.uk'))}",
    "bar": lambda _: "|",
    "digit": _number(1, 9),
    "day": _number(1, 28),
    "dozen": _number(1, 12),
    "tens": _number(10, 99),
    "hundreds": _number(100, 999),
    "thousands": _number(1000, 9999),
    "year": _number(1963, 2024),
    "short_year": _number(63, 99),
    "game_year": _number(1901, 1915),
}
