"""Units and their orders, as written: an order need not be possible."""

import re
from dataclasses import dataclass

from adjudicator.board import Power, UnitKind, in_play, province_of


@dataclass(frozen=True, slots=True)
class Unit:
    power: Power
    kind: UnitKind
    location: str

    @property
    def province(self) -> str:
        return province_of(self.location)

    def describe(self) -> str:
        """For example, "the French army in Burgundy"."""
        return f"the {self.power.adjective} {self.kind.name.lower()} in {in_play().describe(self.location)}"

    def __str__(self) -> str:
        return f"{self.kind} {self.location}"


def _target(kind: UnitKind | None, location: str) -> str:
    return f"{kind} {location}" if kind else location


@dataclass(frozen=True, slots=True)
class Hold:
    unit: Unit

    def __str__(self) -> str:
        return f"{self.unit} H"


@dataclass(frozen=True, slots=True)
class Move:
    unit: Unit
    destination: str
    via_convoy: bool = False

    def __str__(self) -> str:
        return f"{self.unit} - {self.destination}{' VIA' if self.via_convoy else ''}"


@dataclass(frozen=True, slots=True)
class SupportHold:
    unit: Unit
    target_kind: UnitKind | None
    target: str

    def __str__(self) -> str:
        return f"{self.unit} S {_target(self.target_kind, self.target)}"


@dataclass(frozen=True, slots=True)
class SupportMove:
    unit: Unit
    target_kind: UnitKind | None
    target: str
    destination: str

    def __str__(self) -> str:
        return f"{self.unit} S {_target(self.target_kind, self.target)} - {self.destination}"


@dataclass(frozen=True, slots=True)
class Convoy:
    unit: Unit
    target: str
    destination: str

    def __str__(self) -> str:
        return f"{self.unit} C A {self.target} - {self.destination}"


@dataclass(frozen=True, slots=True)
class Retreat:
    unit: Unit
    destination: str

    def __str__(self) -> str:
        return f"{self.unit} R {self.destination}"


@dataclass(frozen=True, slots=True)
class Disband:
    unit: Unit

    def __str__(self) -> str:
        return f"{self.unit} D"


@dataclass(frozen=True, slots=True)
class Build:
    unit: Unit

    def __str__(self) -> str:
        return f"{self.unit} B"


MovementOrder = Hold | Move | SupportHold | SupportMove | Convoy
Order = MovementOrder | Retreat | Disband | Build

_PLACE = r"[A-Z]{3}(?:/[NSEW]C)?"
_NOTATION = re.compile(
    rf"""(?P<kind>[AF])\ (?P<location>{_PLACE})\ (?:
        (?P<bare>[HDB])
        | -\ (?P<move>{_PLACE})(?P<via>\ VIA)?
        | R\ (?P<retreat>{_PLACE})
        | S\ (?:(?P<target_kind>[AF])\ )?(?P<target>{_PLACE})(?:\ -\ (?P<into>{_PLACE}))?
        | C\ [AF]\ (?P<army>{_PLACE})\ -\ (?P<landing>{_PLACE})
    )""",
    re.VERBOSE,
)
_BARE: dict[str, type[Hold | Disband | Build]] = {"H": Hold, "D": Disband, "B": Build}


def parse_unit(power: str, text: str) -> Unit:
    """A unit from its own notation, such as `F STP/NC`."""
    kind, location = text.split()
    return Unit(Power(power), UnitKind(kind), location)


def parse_order(power: Power, text: str) -> Order:
    """Read back what ``str(order)`` writes, in either case. Raises ValueError for any other notation."""
    found = _NOTATION.fullmatch(" ".join(text.upper().replace("-", " - ").split()))
    if not found:
        raise ValueError(f"{text!r} is not an order such as 'A BUD - SER' or 'A SIL S A BER'")
    unit = Unit(power, UnitKind(found["kind"]), found["location"])
    if found["bare"]:
        return _BARE[found["bare"]](unit)
    if found["move"]:
        return Move(unit, found["move"], via_convoy=bool(found["via"]))
    if found["retreat"]:
        return Retreat(unit, found["retreat"])
    if found["army"]:
        return Convoy(unit, found["army"], found["landing"])
    target_kind = UnitKind(found["target_kind"]) if found["target_kind"] else None
    if found["into"]:
        return SupportMove(unit, target_kind, found["target"], found["into"])
    return SupportHold(unit, target_kind, found["target"])


def opening_units() -> tuple[Unit, ...]:
    """The units with which a game starts."""
    powers = in_play().file.powers
    return tuple(parse_unit(name, unit) for name in powers for unit in powers[name].units)
