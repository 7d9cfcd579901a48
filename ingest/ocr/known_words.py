"""Finds the hobby's own words in a line, so that their letters can serve as labelled samples of a page's type."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ingest.ocr.letters import Letter
from ingest.ocr.network import ALPHABET

_PROVINCES = """Adr Aeg Alb Ank Apu Arm Bal Bar Bel Ber Bla Boh Bot Bre Bud Bul Bur Cly Con Den Eas Edi Eng Fin Gal Gas
Gre Hel Hol Ion Iri Kie Liv Lon Lpl Lvn Lvp Lyo Mar Mid Mos Mun NAf NAt Naf Nap Nor Nrg Nth Nwg Nwy Par Pic Pie Por Pru
Rom Ruh Rum Ser Sev Sil Ska Smy Spa StP Swe Syr Tri Tun Tus Tyn Tyo Tyr Ukr Ven Vie Wal War Wes Yor GoB GoL MAO NAO"""
_OTHERS = """Austria England France Germany Italy Russia Turkey Austrian English French German Italian Russian Turkish
Spring Fall Autumn Winter Builds Removes Retreats Underlined Press Supply Centre Center Chart Owns Deadline Diplomacy
moves orders annihilated dislodged failed"""
# The least chance that any letter is given, since the network can be sure of a strange shape and wrong.
_FLOOR = 0.004
# The chance, for each letter, of a word that is not on the list; and the share that a word needs to count as settled.
_UNLISTED, _SETTLED = 0.05, 0.9
_UNITS = [ALPHABET.index(char) for char in "AF"]


@cache
def _words(length: int) -> NDArray[np.int64]:
    forms = {form for word in f"{_PROVINCES} {_OTHERS}".split() for form in (word, word.upper()) if len(form) == length}
    return np.array([[ALPHABET.index(char) for char in form] for form in sorted(forms)], int).reshape(-1, length)


def settled_letters(letters: Sequence[Letter]) -> Iterator[tuple[int, str]]:
    """The place and the true character of each letter of a known word, and of the unit before a province."""
    text = "".join(letter.char for letter in letters)
    for word in re.finditer(r"[A-Za-z0-9]{3,}", text):
        if not (spelt := _settled(letters[word.start() : word.end()])):
            continue
        yield from enumerate(spelt, word.start())
        unit = re.search(r"(?<!\S)[A-Za-z0-9](?=[ (]$)", text[: word.start()])
        if unit and len(spelt) == 3 and text[word.end() :].lstrip(") ").startswith("-"):
            army, _ = letters[unit.start()].chances[_UNITS]
            yield unit.start(), "A" if army > 0.1 else "F"


def _settled(letters: Sequence[Letter]) -> str | None:
    if not len(words := _words(len(letters))):
        return None
    chances = np.array([letter.chances for letter in letters]) + _FLOOR
    fits = chances[np.arange(len(letters)), words].prod(1)
    unlisted = chances.max(1).prod() * _UNLISTED ** (len(letters) - 1)
    best = int(fits.argmax())
    return (
        "".join(ALPHABET[index] for index in words[best]) if fits[best] > _SETTLED * (fits.sum() + unlisted) else None
    )
