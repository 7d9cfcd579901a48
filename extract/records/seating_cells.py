"""Mends the seats of a typeset table in which a player's name runs onto a second line of its cell."""

import re
from dataclasses import replace

from extract.records.seating import Found

_SURNAME = re.compile(r"(?P<indent> {3,})(?P<name>[A-Z][a-z][\w'’-]+)(?= {2}| *$)", re.MULTILINE)
# Proportional type sets a cell's lines a little out of true.
_SLACK = 2


def with_wrapped_names(text: str, seats: list[Found]) -> list[Found]:
    """The seats, with each lone given name joined to the surname under it. That surname is no variant's power."""
    mended: list[Found] = []
    taken = range(0)
    for seat in seats:
        if seat.start in taken:
            continue
        if " " not in seat.name and (surname := _surname_below(text, seat)):
            seat = replace(seat, name=f"{seat.name} {surname['name']}")
            taken = range(surname.start(), surname.end())
        mended.append(seat)
    return mended


def _surname_below(text: str, seat: Found) -> re.Match[str] | None:
    column = seat.end - len(seat.name) - text.rfind("\n", 0, seat.end) - 1
    found = _SURNAME.match(text, text.find("\n", seat.end) + 1)
    return found if found and found.start() > seat.end and abs(len(found["indent"]) - column) <= _SLACK else None
