"""Marks the readers against the model-labelled keys of the invented issues in `whole/`.

A key has a line for each record, or for each game's seats. `?` marks what may be found or left out, `*` a replacement.
Run this module to print the figures and each miss.
"""

import re
import sys
from collections import Counter
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path

from extract.dossier import Clipping, Dossier
from extract.games import read_games
from extract.statements import GameStatements
from ingest.markup import read_text
from replay.seats import seats
from tests.extract.records.helpers import FILE, records

WHOLE = Path(__file__).parent / "whole"


def alike(one, other, least=0.85):
    one, other = (re.sub(r"^the |[^\w ]", "", (text or "").lower()) for text in (one, other))
    return bool(one and other) and SequenceMatcher(None, one, other).ratio() >= least


def seated(text):
    said = read_games(read_text(text, True), FILE)
    for game in {part.game.id or part.game.title for part in (*said.rosters, *said.reports)} - {None}:
        rosters, reports = (
            tuple(part for part in parts if game == (part.game.id or part.game.title))
            for parts in (said.rosters, said.reports)
        )
        clipping = Clipping(None, replace(GameStatements(), rosters=rosters, reports=reports))
        yield from ((game, seat) for seat in seats(Dossier(game, (), (clipping,))))


def is_seat(found, game, player):
    (named, seat), (power, name) = found, player.split(": ")
    return (
        named.upper().replace(" ", "").endswith(game.upper().replace(" ", ""))
        and alike(seat.power, power)
        and any(alike(name, printed) for printed in (seat.name, *seat.also_printed))
        and (seat.replacement or "*" not in name)
    )


def is_publisher(found, name, zine="", country="", month="", year=""):
    facts = zip((country, month, year), (found.country, found.month, found.year), strict=True)
    return (
        alike(name, found.name)
        and (not zine or alike(zine, found.zine))
        and all(fact in ("", str(read)) for fact, read in facts)
    )


def is_news(found, name, zine, game=""):
    return alike(name, found.name, 0.7) or alike(zine, found.zine, 0.7) or alike(game, found.game_type, 0.7)


def is_waiting(found, game, wanted, players):
    names = players.split(", ") if players else []
    return (
        alike(game, found.game_type, 0.7)
        and wanted == str(found.wanted or "")
        and len(names) == len(found.signed_up)
        and all(map(alike, names, found.signed_up))
    )


def is_entry(found, kind, zine, numbers):
    labels = set()
    for number in numbers.split():
        ends = re.fullmatch(r"(\d+)-(\d+)", number)
        labels |= {str(n) for n in range(int(ends[1]), int(ends[2]) + 1)} if ends else {number}
    read = {*found.issues, *([f"{found.open_from}+"] if found.open_from else []), *["all"] * found.all}
    return found.kind == kind and alike(zine, found.zine) and labels == read


def rows(key):
    """Each record of a key: its kind, whether it is optional, its test and that test's arguments."""
    for line in key.splitlines():
        word, _, rest = line.partition(" ")
        fields, optional, word = [field.strip() for field in rest.split("|")], "?" in word, word.rstrip("?")
        if word == "seats":
            yield from (("seats", optional or "?" in seat, is_seat, (fields[0], seat)) for seat in fields[1:])
        elif word == "listed":
            yield from (("openings", optional, is_news, (name, "")) for name in fields)
        elif word in ("news", "waiting"):
            yield "openings", optional, is_news if word == "news" else is_waiting, fields
        elif word == "publisher":
            yield "publishers", optional, is_publisher, fields
        else:
            yield "lists", optional, is_entry, (word, *fields)


def marked(path):
    """A kind, a verdict (found, missed or false) and a description, for each record."""
    text, key = path.read_text("utf-8"), list(rows(path.with_suffix(".key").read_text("utf-8")))
    for kind in ("seats", "publishers", "openings", "lists"):
        found = list(seated(text)) if kind == "seats" else getattr(records(text), kind)
        wanted = [row[1:] for row in key if row[0] == kind]
        for optional, same, fields in wanted:
            if not optional:
                yield kind, "found" if any(same(one, *fields) for one in found) else "missed", " | ".join(fields)
        for one in found:
            if not any(same(one, *fields) for _, same, fields in wanted):
                yield kind, "false", re.sub(r"(source=Source|issues=)\(.*?\)|\w+=(None|False|\(\))(, )?", "", str(one))


if __name__ == "__main__":
    tally = Counter()
    for path in map(Path, sys.argv[1:]) if sys.argv[1:] else sorted(WHOLE.glob("*.txt")):
        for kind, verdict, what in marked(path):
            tally[kind, verdict] += 1
            if verdict != "found":
                print(path.stem, kind, verdict, what)
    for kind in dict.fromkeys(kind for kind, _ in tally):
        found, missed, false = (tally[kind, verdict] for verdict in ("found", "missed", "false"))
        print(f"{kind}: {found} of {found + missed} found, {false} false")
