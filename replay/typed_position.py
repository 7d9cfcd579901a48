"""A position as a gamesmaster types it: a line for each power, with its units and then its centres."""

import re
from collections.abc import Iterable

from adjudicator.board import Power, UnitKind, in_play
from adjudicator.orders import Unit
from extract.parsing.vocabulary import Role, vocabulary
from replay.history import Holding
from replay.position import Position

_CENTRES = re.compile(";? *cent(?:re|er)s:?", re.IGNORECASE)
_LINE = re.compile(f"(?P<power>[^:]+):(?P<units>.*?)(?:{_CENTRES.pattern}(?P<centres>.*))?", re.IGNORECASE)
_UNIT = re.compile(r"(?P<kind>a|f|army|fleet) +(?P<place>.+?)(?: *[/(](?P<coast>[nsew]c)\)?)?", re.IGNORECASE)


class PositionError(ValueError):
    """A typed position is faulty. The message says where."""


def position_lines(holdings: Iterable[Holding]) -> list[str]:
    """The lines that `read_position` reads."""
    return [
        f"{held.power}: {', '.join(held.units)}" + (f"; centres: {', '.join(held.centres)}" if held.centres else "")
        for held in holdings
        if held.units or held.centres
    ]


def read_position(text: str) -> Position:
    """Raises PositionError. A power with no line has no units. With no centres given, their owners are unknown."""
    position = Position(known=set(in_play().powers))
    for number, line in _joined_lines(text):
        try:
            _add_line(position, line.rstrip("."))
        except PositionError as error:
            raise PositionError(f"line {number}: {error}") from error
    if not position.units:
        raise PositionError("it has no units")
    if position.owners:
        position.owners = dict.fromkeys(in_play().centres) | position.owners
    return position


def _joined_lines(text: str) -> list[tuple[int, str]]:
    """Each power's line, with its number. One that was wrapped goes on in a line that names no power."""
    lines: list[tuple[int, str]] = []
    for number, line in enumerate(text.splitlines(), 1):
        words = line.partition("#")[0].strip()
        goes_on = ":" not in _CENTRES.sub("", words)
        if words and lines and goes_on:
            lines[-1] = (lines[-1][0], f"{lines[-1][1]} {words}")
        elif words:
            lines.append((number, words))
    return lines


def _add_line(position: Position, line: str) -> None:
    parts = _LINE.fullmatch(line)
    name = parts and vocabulary().best(parts["power"], Role.POWER, 0)
    if not parts or not name:
        raise PositionError('it must start with a power, as in "France: A Par, F Bre; centres: Bre, Mar, Par"')
    for words in _items(parts["units"]):
        unit = _unit(Power(name), words)
        if any(other.province == unit.province for other in position.units):
            raise PositionError(f"two units are in {unit.province}")
        position.units.append(unit)
    for words in _items(parts["centres"] or ""):
        centre = _province(words)
        if centre not in in_play().centres:
            raise PositionError(f"{words!r} is not a supply centre")
        if centre in position.owners:
            raise PositionError(f"{centre} has two owners")
        position.owners[centre] = Power(name)


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _unit(power: Power, words: str) -> Unit:
    parts = _UNIT.fullmatch(words)
    if not parts:
        raise PositionError(f'{words!r} is not a unit, such as "A Par" or "F Spa/sc"')
    kind, province = UnitKind(parts["kind"][0].upper()), _province(parts["place"])
    location = f"{province}/{parts['coast'].upper()}" if parts["coast"] else province
    coasts = in_play().provinces[province].coasts if kind is UnitKind.FLEET else ()
    if coasts and location not in coasts:
        raise PositionError(f"{words!r} needs its coast: {' or '.join(coasts)}")
    if not in_play().can_stand(kind, location):
        raise PositionError(f"{words!r} cannot stand there")
    return Unit(power, kind, location)


def _province(words: str) -> str:
    if words.upper() in in_play().provinces:
        return words.upper()
    if code := vocabulary().best(words, Role.PLACE, 0):
        return code
    raise PositionError(f"{words!r} is not a province")
