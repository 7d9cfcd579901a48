"""Puts names, numbers and records into an archivist's words, and cleans the text that comes in."""

import calendar
import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from adjudicator.phase import Phase
from adjudicator.rules import LATEST
from adjudicator.rulings import RULINGS
from dipzine.errors import WrongUsage
from extract.mastheads.titles import alike, title_key
from extract.records.words import table
from replay.history import Ending, Game, Gap, Result, Seat, reproduced

# Terminal control codes, and the marks that reverse the direction of text.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LANGUAGES = {
    "dan": "Danish",
    "deu": "German",
    "eng": "English",
    "fin": "Finnish",
    "fra": "French",
    "ita": "Italian",
    "nld": "Dutch",
    "nor": "Norwegian",
    "por": "Portuguese",
    "spa": "Spanish",
    "swe": "Swedish",
}


def printable(text: str) -> str:
    """The text with control codes replaced one for one, so that offsets into it still hold."""
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "?", text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def dated(year: int | None, month: int | None) -> str:
    return f"{calendar.month_abbr[month or 0]} {year}".strip() if year else ""


def local_time(stamp: str) -> str:
    try:
        moment = datetime.fromisoformat(stamp).astimezone()
    except ValueError:
        return stamp
    return f"{moment.day} {moment:%b %Y, %H:%M}"


def phase_title(phase: str) -> str:
    try:
        return Phase.parse(phase).title
    except ValueError:
        return phase


def order_words(order: str) -> str:
    """An order with words for the letters that mean a build, a disbanding and a retreat."""
    match order.split():
        case [kind, place, "B"]:
            return f"Build {kind} {place}"
        case [kind, place, "D"]:
            return f"Disband {kind} {place}"
        case [kind, place, "R", destination]:
            return f"{kind} {place} retreats to {destination}"
    return order


def rule_sentence(switch: str) -> str:
    """What today's rulebook says on the point that a rule switch stands for."""
    today = (each for each in RULINGS.get(switch, ()) if each.setting == getattr(LATEST, switch))
    return next((f"Today’s rulebook follows {each.title}. {each.description}" for each in today), "")


def gap_sentence(gap: Gap) -> str:
    return f"{' to '.join(dict.fromkeys(map(phase_title, (gap.first, gap.last))))}: not in the archive."


def ending_sentence(ending: Ending) -> str:
    when, powers = f" in {ending.year}" if ending.year else "", listed(ending.powers)
    verb, link = {
        Result.WIN: ("Won", "by"),
        Result.DRAW: ("Drawn", "between"),
        Result.CONCESSION: ("Conceded", "to"),
        Result.ABANDONED: ("Abandoned", "by"),
    }[ending.result]
    return f"{verb}{when}{f' {link} {powers}' if powers else ''}."


def variant_standing(game: Game) -> str:
    """How far a variant is judged."""
    if game.board:
        return f"a variant, judged on the {game.board} board"
    agreed, compared = reproduced(game.phases)
    if compared:
        return f"a variant, replayed without a board, which gives {agreed:,} of its {compared:,} published results"
    return "a variant, kept but not judged"


def players(seats: Sequence[Seat]) -> dict[str, str]:
    """Each power's players in turn, each once, in the commonest spelling of their name."""
    powers: dict[str, list[list[Seat]]] = defaultdict(list)
    for seat in seats:
        same = (p for p in powers[seat.power] if alike(_surname(p[0].name), _surname(seat.name)))
        if (person := next(same, None)) is None:
            powers[seat.power].append(person := [])
        person.append(seat)

    def named(person: list[Seat]) -> str:
        name = max(Counter(seat.name for seat in person).items(), key=lambda form: (" " in form[0], form[1]))[0]
        return f"{name} (replacement)" if person[0].replacement else name

    return {power: ", ".join(map(named, powers[power])) for power in sorted(powers)}


def _surname(name: str) -> str:
    return title_key(name.rpartition(" ")[2])


def size(count: float) -> str:
    for unit, worth in (("TB", 1e12), ("GB", 1e9), ("MB", 1e6)):
        if count >= worth:
            return f"{count / worth:.1f} {unit}"
    return f"{count / 1e3:.0f} kB" if count >= 1e3 else f"{count:.0f} bytes"


def duration(seconds: float) -> str:
    if seconds >= 5400:
        return f"{seconds / 3600:,.1f} hours"
    return counted(round(seconds / 60), "minute") if seconds >= 90 else counted(max(1, round(seconds)), "second")


def readable(name: str | Path) -> str:
    """A name as text, even if its bytes are not UTF-8, and with accents the same on every system."""
    raw = os.fsencode(name)
    try:
        return unicodedata.normalize("NFC", raw.decode("utf-8"))
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")


_LONGEST = 20_000


def single_line(text: str | None) -> str | None:
    """One line of plain text, or None for none."""
    if len(text or "") > _LONGEST:
        raise WrongUsage(f"That is too long: keep to {_LONGEST:,} characters.")
    plain = re.sub("\r\n|[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]", " ", text or "")
    return unicodedata.normalize("NFC", plain).strip() or None


def country_name(code: str | None) -> str:
    """A country in words, from its ISO code."""
    names = {**table()["countries"], "GB": "united kingdom", "US": "united states"}.get(code or "")
    return names.partition(",")[0].title() if names else code or ""


def language_name(code: str) -> str:
    """The name of one of Tesseract's languages, if it is one in which zines were printed. Otherwise its code."""
    return _LANGUAGES.get(code, code)
