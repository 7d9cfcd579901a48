"""What a board's file holds, and the checks that it makes sense."""

import re
from collections.abc import Iterator
from typing import Literal

import msgspec


class BoardError(ValueError):
    """A board's file is faulty. The message says where."""


class PowerEntry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The first of the `adjectives` is the one that findings use. `units` are those that the power starts with."""

    adjectives: tuple[str, ...]
    units: tuple[str, ...]
    spellings: tuple[str, ...] = ()
    initials: tuple[str, ...] = ()


class ProvinceEntry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`army` has the neighbours by land, and `fleet` those by sea, for the province or for each of its coasts."""

    name: str
    spellings: tuple[str, ...] = ()
    centre: bool = False
    country: str | None = None
    army: str | None = None
    fleet: dict[str, str] = {}


class SpecialRule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A rule of the variant's own: the results that it can change, where, and for which power if not for all."""

    affects: Literal["moves", "centres"]
    provinces: tuple[str, ...]
    power: str | None = None


class BoardFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    first_year: int
    victory: int
    powers: dict[str, PowerEntry]
    provinces: dict[str, ProvinceEntry]
    # Spellings with several meanings, likeliest first.
    ambiguous: dict[str, tuple[str, ...]] = {}
    # Spellings that look like English words or slips, and are taken only when nothing else fits.
    rare: dict[str, str] = {}
    special_rules: dict[str, SpecialRule] = {}
    ignored_words: tuple[str, ...] = ()


def parse_board(text: str) -> BoardFile:
    """Raises BoardError for the first fault in the file."""
    try:
        board = msgspec.json.decode(text, type=BoardFile)
    except msgspec.DecodeError as error:
        raise BoardError(str(error)) from error
    for check in (_province_faults, _border_faults, _power_faults, _other_faults):
        if fault := next(check(board), None):
            raise BoardError(fault)
    return board


def _province_faults(board: BoardFile) -> Iterator[str]:
    for code, province in board.provinces.items():
        if not re.fullmatch("[A-Z]{3}", code):
            yield f"the province code {code!r} must be three capital letters"
        if province.army is None and not province.fleet:
            yield f"{code} needs `army` or `fleet`, to say what it borders"
        if province.country not in (None, *board.powers):
            yield f"{code} lies in {province.country}, which is not one of the powers"
        has_coasts = all(re.fullmatch(f"{code}/[NSEW]C", coast) for coast in province.fleet)
        if list(province.fleet) != [code] and not has_coasts:
            yield f"the `fleet` of {code} must be under {code}, or under coasts such as {code}/NC"


def _border_faults(board: BoardFile) -> Iterator[str]:
    by_land = {code: each.army for code, each in board.provinces.items() if each.army is not None}
    by_sea = {spot: near for each in board.provinces.values() for spot, near in each.fleet.items()}
    for kind, borders in (("army", by_land), ("fleet", by_sea)):
        for here, neighbours in borders.items():
            for there in neighbours.split():
                if there not in borders:
                    yield f"{here} borders {there}, which is no place for {'an' if kind == 'army' else 'a'} {kind}"
                elif here not in borders[there].split():
                    yield f"{here} borders {there} for `{kind}`, but {there} does not border {here}"


def _power_faults(board: BoardFile) -> Iterator[str]:
    for name, power in board.powers.items():
        if not power.adjectives:
            yield f"{name} needs an adjective"
        for unit in power.units:
            kind, _, location = unit.partition(" ")
            province = board.provinces.get(location[:3])
            is_army = kind == "A" and location in board.provinces and province and province.army is not None
            if not is_army and not (kind == "F" and province and location in province.fleet):
                yield f"{name} starts with {unit!r}, but no such unit can stand there"


def _other_faults(board: BoardFile) -> Iterator[str]:
    centres = sum(province.centre for province in board.provinces.values())
    if not 0 < board.victory <= centres:
        yield f"`victory` is {board.victory}, but the board has {centres} centres"
    if not 1 <= board.first_year <= 9000:
        yield f"`first_year` is {board.first_year}, and must be from 1 to 9000"
    rules = board.special_rules.values()
    yield from (
        f"{rule.power} has a special rule, but is no power" for rule in rules if rule.power not in (None, *board.powers)
    )
    listed = (*board.ambiguous.values(), board.rare.values(), *(rule.provinces for rule in rules))
    yield from (
        f"{code} is named, but is no province" for codes in listed for code in codes if code not in board.provinces
    )
