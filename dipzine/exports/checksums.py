"""The checksum that a saved game gives each position, as its `zobrist_hash`.

The format draws a number for each kind of thing in each place from Python's own generator, seeded by the board, and
combines those of the things in the position. Its readers refuse a position with any other checksum.
"""

from collections.abc import Iterable, Iterator
from functools import cache, reduce
from operator import xor
from random import Random

from adjudicator.board import Board, Power
from replay.history import Holding

_SEED, _LARGEST = 12345, 2**63 - 1

# What a number stands for: a kind of thing, its power or its kind of unit, and its place.
Thing = tuple[str, str, str]


def checksum(board: Board, position: Iterable[Holding]) -> str:
    """The checksum of a position."""
    numbers = _numbers(board)
    return str(reduce(xor, (numbers.get(thing, 0) for each in position for thing in _things(board, each)), 0))


def _things(board: Board, holding: Holding) -> Iterator[Thing]:
    for state, units in (("unit", holding.units), ("dislodged", holding.dislodged)):
        for kind, place in map(str.split, units):
            yield from ((state, kind, place), (state, holding.power, place))
    yield from (("centre", holding.power, place) for place in holding.centres or ())
    yield from (("home", holding.power, place) for place in board.homes(Power(holding.power)))


@cache
def _numbers(board: Board) -> dict[Thing, int]:
    places = sorted(place for code, province in board.provinces.items() for place in (code, *province.coasts))
    powers = sorted(power.value for power in board.powers)
    of_centres = sum(ord(letter) * 7**at for at, letter in enumerate("-".join(sorted(board.centres))))
    draw = Random((_SEED + len(places) + of_centres) % 2**32)
    rows = [(state, owner) for state in ("unit", "dislodged") for owner in ("A", "F", *powers)]
    rows += [(state, power) for state in ("centre", "home") for power in powers]
    return {(state, owner, place): draw.randint(1, _LARGEST) for state, owner in rows for place in places}
