"""Read the recorded Droidippy games: each phase's position, and the orders given in it."""

import tarfile
from dataclasses import dataclass, field

from adjudicator.board import Power, UnitKind, province_of
from adjudicator.orders import Build, Convoy, Disband, Hold, Move, Retreat, SupportHold, SupportMove, Unit
from adjudicator.phase import Phase, Season, Stage

_CODES = {"gol": "LYO", "mid": "MAO", "nat": "NAO", "nrg": "NWG"}


@dataclass
class Turn:
    phase: Phase
    units: list = field(default_factory=list)
    dislodged: list = field(default_factory=list)
    owners: dict = field(default_factory=dict)
    orders: list = field(default_factory=list)


def read_games(path):
    """Each game's name and turns."""
    with tarfile.open(path) as archive:
        for member in archive:
            if member.isfile():
                yield member.name, _read_turns(archive.extractfile(member).read().decode())


def _place(word):
    return _CODES.get(word, word.upper())


def _read_turns(text):
    turns = []
    for words in map(str.split, text.splitlines()):
        match words:
            case ["PHASE", year, season, stage]:
                season = "Winter" if stage == "Adjustment" else season
                turns.append(Turn(Phase(int(year), Season[season.upper()], Stage[stage.upper()])))
            case [power, "supply", centre]:
                turns[-1].owners[_place(centre)] = Power(power[:-1])
            case [power, kind, place] if power.endswith(":"):
                unit = Unit(Power(power[:-1]), UnitKind(kind[0].upper()), _place(place))
                (turns[-1].dislodged if kind.endswith("/dislodged") else turns[-1].units).append(unit)
            case [_, _, *_] if order := _read_order(words, turns[-1]):
                turns[-1].orders.append(order)
    return turns


def _read_order(words, turn):
    """None for an order to a unit that is not there."""
    if words[0] == "build":
        place = _place(words[2])
        return Build(Unit(turn.owners[province_of(place)], UnitKind(words[1][0]), place))
    retreating = turn.phase.stage is Stage.RETREAT
    province = province_of(_place(words[words[0] == "remove"]))
    unit = next((unit for unit in (turn.dislodged if retreating else turn.units) if unit.province == province), None)
    if unit is None:
        return None
    match words[1:]:
        case ["hold"]:
            return Hold(unit)
        case ["move", destination, *tag]:
            return Retreat(unit, _place(destination)) if retreating else Move(unit, _place(destination), bool(tag))
        case ["support", target]:
            return SupportHold(unit, None, _place(target))
        case ["support", target, "move", destination]:
            return SupportMove(unit, None, _place(target), _place(destination))
        case ["convoy", target, "move", destination]:
            return Convoy(unit, _place(target), _place(destination))
        case _:
            return Disband(unit)
