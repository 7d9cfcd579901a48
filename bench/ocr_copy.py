"""Invents text for simulated typewriting: orders in several notations, charts, prose and plain noise."""

import random
import re
import string
from functools import cache
from pathlib import Path
from pydoc_data.topics import topics

from ingest.ocr.network import ALPHABET, UPSIDE_DOWN

PROVINCES = """Adr Aeg Alb Ank Apu Arm Bal Bar Bel Ber Bla Boh Bot Bre Bud Bul Bur Cly Con Den Eas Edi Eng Fin Gal Gas
Gre Hel Hol Ion Iri Kie Liv Lon Lpl Lvn Lvp Lyo Mar Mid Mos Mun NAf NAt Naf Nap Nor Nrg Nth Nwg Nwy Par Pic Pie Por Pru
Rom Ruh Rum Ser Sev Sil Ska Smy Spa StP Swe Syr Tri Tun Tus Tyn Tyo Tyr Ukr Ven Vie Wal War Wes Yor ADS AES BAL BAR BLA
EMS ENG GoB GoL HEL IOS IRI MAO NAO NTH NWG SKA TYS WMS""".split()  # noqa: SIM905
POWERS = ("Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey")
_NATIONS = ("AUSTRIAN", "ENGLISH", "FRENCH", "GERMAN", "ITALIAN", "RUSSIAN", "TURKISH")
_HOBBY = """Spring Fall Autumn Winter Builds Removes Retreats Owns Press NMR No. (nso) (imp) (cut) (ret) Holds Stands
Supply centres centers change dislodged annihilated GM Diplomacy zine January February March April May June July August
September October November December I a the to of and in is it you we will my""".split()  # noqa: SIM905


@cache
def _dictionary() -> list[str]:
    return re.findall(r"^[A-Za-z']+$", Path("/usr/share/dict/words").read_text(encoding="utf-8"), re.MULTILINE)


@cache
def _running_words() -> list[str]:
    """Any long English text will do for the frequencies of words; Python ships one."""
    return [word for word in " ".join(topics.values()).split() if re.fullmatch(r"[A-Za-z][a-z']*[.,;:]?", word)]


def order(rng: random.Random, style: int) -> str:
    def province() -> str:
        coast = rng.choice(["(nc)", "(sc)", "(ec)", "-sc", "-nc", "/nc", "/sc", "/ec"]) if rng.random() < 0.04 else ""
        return rng.choice(PROVINCES) + coast

    def unit() -> str:
        return ("{} {}", "{}({})", "{} {}")[style].format(rng.choice("AF"), province())

    dash = rng.choice([" - "] * 4 + [" -> "]) if style == 2 else "-"
    nation = f"{rng.choice(_NATIONS)} " if rng.random() < 0.15 else ""
    move = dash + province()
    return unit() + rng.choice(
        [move, move, move, move, " H", f" S {nation}{unit()}", f" {rng.choice('SSC')} {nation}{unit()}{move}"]
    )


def _prose_word(rng: random.Random) -> str:
    word = rng.choice(rng.choice([_running_words(), _dictionary(), _dictionary(), _HOBBY]))
    word = rng.choice([word] * 6 + [word.capitalize(), word.capitalize(), word.upper()])
    return rng.choice(
        ["{}"] * 22 + ["{},", "{},", "{}.", "{}.", "{}. ", '"{}"', "({})", "{}!", "{}?", "{}:", "{}-"]
    ).format(word)


def _figure(rng: random.Random) -> str:
    year, small = rng.randint(1890, 2030), rng.randint(0, rng.choice([9, 18, 99, 999]))
    letters = "".join(rng.choices(string.ascii_uppercase, k=rng.randint(1, 2)))
    forms = [f"{year}{letters}", f"{year}", f"19{small % 20:02}", f"{small}", f"({small}).", f"= {small}.", f"#{small}"]
    return rng.choice([*forms, f"No. {small}", f"${small}.{year % 100:02}", f"£{small}", f"{small}/{year % 30}", "--"])


def _piece(rng: random.Random, kind: str, style: int, stop: str) -> str:
    if kind == "orders":
        return order(rng, style) + stop
    if kind == "chart":
        power = rng.choice([str, str.upper])(rng.choice(POWERS))
        name = f"({rng.choice(_dictionary()).capitalize()})"
        return rng.choice([power + ":", name + rng.choice(["", ":", ";"]), *[rng.choice(PROVINCES) + ","] * 3])
    if kind == "noise":
        if rng.random() < 0.05:
            return rng.choice(["* ", "*", "- ", "=", "+ ", "-->"]) * rng.randint(1, 6)
        letters = rng.choice([ALPHABET.strip(" " + UPSIDE_DOWN), string.ascii_letters, string.ascii_uppercase])
        return (
            rng.choice(letters + "-=*") * rng.randint(2, 9)
            if rng.random() < 0.05
            else "".join(rng.choices(letters, k=rng.randint(1, 7)))
        )
    return _figure(rng) if kind == "figures" else _prose_word(rng)


def pieces(rng: random.Random, length: int) -> list[str]:
    """Orders or words, to be typed with a space after each."""
    kinds, weights = ("orders", "chart", "prose", "figures", "noise"), (27, 10, 43, 10, 10)
    kind, style, stop = rng.choices(kinds, weights)[0], rng.randrange(3), rng.choice(",;.")
    capitals = rng.random() < 0.06
    result: list[str] = []
    while sum(map(len, result)) + len(result) < length:
        piece = _piece(rng, rng.choices(kinds, weights)[0] if rng.random() < 0.2 else kind, style, stop)
        # Misprints keep the network reading the ink, and not what it expects.
        if rng.random() < 0.2:
            at = rng.randrange(len(piece))
            if piece[at].isalpha():
                typo = rng.choice(string.ascii_lowercase if piece[at].islower() else string.ascii_uppercase)
                piece = piece[:at] + typo + piece[at + 1 :]
        result.append(piece.upper() if capitals else piece)
        if rng.random() < 0.05:
            result.append(" " * rng.randint(1, 12))
    return result
