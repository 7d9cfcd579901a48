"""What a GM publishes about a season, right or wrong, before it is put into any style."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from adjudicator.adjustments import Owners
from adjudicator.board import Power
from adjudicator.movement import Resolution
from adjudicator.orders import MovementOrder, Unit
from adjudicator.outcomes import Reason
from adjudicator.phase import Phase


class Kind(StrEnum):
    WRONG_MOVE = "wrong-move-result"
    MISSED_DISLODGEMENT = "missed-dislodgement"
    FALSE_DISLODGEMENT = "false-dislodgement"
    ILLEGAL_RETREAT = "illegal-retreat"
    VANISHES = "unit-vanishes"
    APPEARS = "unit-appears"
    CHANGES_TYPE = "unit-changes-type"
    WRONG_OWNER = "wrong-centre-owner"
    WRONG_COUNT = "wrong-centre-count"
    ILLEGAL_BUILD = "illegal-build"
    ILLEGAL_REMOVAL = "illegal-removal"


@dataclass(frozen=True)
class Planted:
    kind: Kind
    phase: Phase
    provinces: frozenset[str]


@dataclass(frozen=True)
class Entry:
    """An order and the GM's ruling on it."""

    order: MovementOrder
    failed: bool = False
    reason: Reason | None = None
    arrives: str | None = None
    dislodged: bool = False
    options: tuple[str, ...] = ()
    """Where the dislodged unit may go."""
    retreat: str | None = None
    """Where it went; None if it left the board."""
    number: int = 1

    @property
    def unit(self) -> Unit:
        return self.order.unit

    @property
    def ends(self) -> str | None:
        """Where the unit stands after the retreats."""
        if self.reason is Reason.NO_SUCH_UNIT:
            return None
        return self.retreat if self.dislodged else self.arrives or self.unit.location


@dataclass(frozen=True)
class Account:
    """One power's line in the centre chart, and its adjustments."""

    power: Power
    centres: tuple[str, ...]
    held: tuple[str, ...]
    """Its centres a year before."""
    count: int
    due: int
    builds: tuple[Unit, ...] = ()
    removals: tuple[Unit, ...] = ()


@dataclass(frozen=True)
class Report:
    phase: Phase
    entries: tuple[Entry, ...]
    nmr: frozenset[Power] = frozenset()
    accounts: tuple[Account, ...] = ()
    error: Planted | None = None


Rulings = Mapping[str, Entry]
"""Entries by the province in which each unit began."""


def rulings_of(resolution: Resolution) -> dict[str, Entry]:
    """The right rulings, with no retreat made yet."""
    dislodged = resolution.dislodged
    return {
        province: Entry(
            outcome.order,  # type: ignore[arg-type]
            failed=not outcome.succeeded,
            reason=outcome.reason,
            arrives=resolution.moved.get(province),
            dislodged=province in dislodged,
            options=tuple(sorted(dislodged[province].retreats)) if province in dislodged else (),
        )
        for province, outcome in resolution.outcomes.items()
    }


def centres_of(power: Power, owners: Owners) -> tuple[str, ...]:
    return tuple(sorted(centre for centre, owner in owners.items() if owner is power))
