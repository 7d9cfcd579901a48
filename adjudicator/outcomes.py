"""What became of an order, and why, in words that a player can check."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto

from adjudicator.board import in_play, province_of
from adjudicator.orders import Convoy, Move, Order, Retreat, SupportHold, SupportMove, Unit


class Reason(StrEnum):
    # Successes.
    HELD = auto()
    BELEAGUERED = auto()
    MOVED = auto()
    SUPPORTED = auto()
    CONVOYED = auto()
    RETREATED = auto()
    DISBANDED = auto()
    BUILT = auto()
    NO_RETREAT_ORDERED = auto()
    NOWHERE_TO_RETREAT = auto()
    REMOVED_BY_DEFAULT = auto()
    # Faults in the order itself.
    IMPOSSIBLE = auto()
    COAST_NEEDED = auto()
    CONFLICTING_ORDERS = auto()
    NO_SUCH_UNIT = auto()
    WRONG_PHASE = auto()
    VOID = auto()
    # Movement.
    STANDOFF = auto()
    REPELLED = auto()
    HEAD_ON = auto()
    OWN_UNIT = auto()
    CUT = auto()
    DISLODGED = auto()
    UNSUPPORTABLE = auto()
    NO_CONVOY = auto()
    CONVOY_DISRUPTED = auto()
    CONVOY_UNUSED = auto()
    PARADOX = auto()
    # Retreats.
    NOT_DISLODGED = auto()
    OCCUPIED = auto()
    ATTACKERS_ORIGIN = auto()
    LEFT_BY_STANDOFF = auto()
    RETREAT_CLASH = auto()
    # Adjustments.
    NOT_HOME_CENTRE = auto()
    NOT_OWNED = auto()
    INLAND = auto()
    NO_BUILD_DUE = auto()
    NO_REMOVAL_DUE = auto()


_SENTENCES = {
    Reason.HELD: "It held{against_attack}.",
    Reason.BELEAGUERED: "It held, because the moves to {here} stood each other off.",
    Reason.MOVED: "It had {force} against {opposition} in {there}.",
    Reason.SUPPORTED: "{here}'s support was given.",
    Reason.CONVOYED: "The fleet in {here} was not dislodged, so its convoy stood.",
    Reason.RETREATED: "{there} was free, and no other unit retreated there.",
    Reason.DISBANDED: "{unit} was removed as ordered.",
    Reason.BUILT: "{power} had a build due, and {here} was an empty home centre that it owned.",
    Reason.NO_RETREAT_ORDERED: "{unit} had no retreat ordered, and was removed.",
    Reason.NOWHERE_TO_RETREAT: "{unit} had nowhere to retreat to, and was removed.",
    Reason.REMOVED_BY_DEFAULT: "{power} ordered too few removals, and {unit} was the farthest away.",
    Reason.IMPOSSIBLE: "{unit} cannot {deed}.",
    Reason.COAST_NEEDED: "The order does not say which coast of {there} is meant.",
    Reason.CONFLICTING_ORDERS: "{unit} was given conflicting orders, so none counts.",
    Reason.NO_SUCH_UNIT: "{power} had no unit in {here}.",
    Reason.WRONG_PHASE: "That kind of order cannot be given in this phase.",
    Reason.VOID: "It was ordered to {deed}, but no unit was ordered to {counterpart}.",
    Reason.STANDOFF: "It had {force} against {opposition} for the move to {there} from {by_places}.",
    Reason.REPELLED: "It had {force} against {opposition} for {by}, which stayed there.",
    Reason.HEAD_ON: "It had {force} against {opposition} for {by}, which it met head-on.",
    Reason.OWN_UNIT: "{by} did not get out of the way, and a power cannot dislodge its own unit.",
    Reason.CUT: "{here}'s support was cut from {by_places}.",
    Reason.DISLODGED: "It had {force} against {opposition} for the attack from {by_places}, and was dislodged.",
    Reason.UNSUPPORTABLE: "Under these rules {by} cannot be supported in place, as it had no order to stay.",
    Reason.NO_CONVOY: "No complete chain of fleets was ordered to convoy the army to {there}.",
    Reason.CONVOY_DISRUPTED: "Its convoy was broken by the dislodgement of {by}.",
    Reason.CONVOY_UNUSED: "The army took the land route to {there}, so the convoy was not used.",
    Reason.PARADOX: "It was caught in a paradox, where its result would depend on itself, and so failed.",
    Reason.NOT_DISLODGED: "{power} had no dislodged unit in {here}.",
    Reason.OCCUPIED: "{there} was occupied.",
    Reason.ATTACKERS_ORIGIN: "A unit cannot retreat to {there}, where its attacker came from.",
    Reason.LEFT_BY_STANDOFF: "A unit cannot retreat to {there}, which was left empty by a stand-off.",
    Reason.RETREAT_CLASH: "{by} also retreated to {there}, so each was removed.",
    Reason.NOT_HOME_CENTRE: "{there} is not a home centre of {power}.",
    Reason.NOT_OWNED: "{power} did not own {there}.",
    Reason.INLAND: "A fleet cannot be built in {there}, which has no coast.",
    Reason.NO_BUILD_DUE: "{power} had no build left to make.",
    Reason.NO_REMOVAL_DUE: "{power} had no removal left to make.",
}
_DISCOUNTS = {
    Reason.NO_CONVOY: "it had no working convoy",
    Reason.HEAD_ON: "that unit was dislodged head-on",
    Reason.OWN_UNIT: "it was aimed at a unit of its own power",
}


@dataclass(frozen=True, slots=True)
class Outcome:
    order: Order
    """The order as it was given; a hold for a unit that had none."""
    succeeded: bool
    reason: Reason
    by: tuple[Unit, ...] = ()
    """The units that made it fail, where they began the phase."""
    strength: int = 0
    opposition: int = 0
    """The strength that decided the matter against it, or the greatest that it overcame."""
    supporters: tuple[Unit, ...] = ()
    """The units whose support is counted in ``strength``."""
    lost_supports: tuple["Outcome", ...] = ()
    """The supports for this order that were cut."""
    barred_supporters: tuple[Unit, ...] = ()
    """The supporters not counted because they would have helped to dislodge a unit of their own power."""
    discounted: tuple[tuple[Unit, Reason], ...] = ()
    """The other moves to the same province that had no effect there, and why not."""
    dislodged_by: tuple[Unit, ...] = ()
    """The attackers that dislodged the unit, whatever became of its order."""

    def explain(self) -> str:
        sentences = [self._verdict(), *(support._verdict() for support in self.lost_supports)]
        if self.barred_supporters:
            sentences.append(
                f"Support from {_places(self.barred_supporters)} does not count against a unit of its own power."
            )
        for rival, why in self.discounted:
            sentences.append(f"The move there from {_places([rival])} does not count, as {_DISCOUNTS[why]}.")
        if self.dislodged_by and self.reason is not Reason.DISLODGED:
            sentences.append(f"It was dislodged from {_places(self.dislodged_by)}.")
        return " ".join(sentences)

    def _verdict(self) -> str:
        unit = self.order.unit
        there = getattr(self.order, "destination", unit.location)
        if self.reason is Reason.MOVED and not self.opposition:
            return f"Nothing opposed its move to {in_play().describe(there)}."
        force = f"strength {self.strength}"
        if self.supporters:
            force += f", with support from {_places(self.supporters)},"
        sentence = _SENTENCES[self.reason].format(
            unit=unit.describe(),
            power=unit.power,
            here=in_play().describe(unit.province),
            there=in_play().describe(province_of(there)),
            deed=_deed(self.order),
            counterpart="stay there" if isinstance(self.order, SupportHold) else "make that move",
            force=force,
            opposition=self.opposition,
            against_attack=f", having {force} against {self.opposition}" if self.opposition else "",
            by=_listed(other.describe() for other in self.by),
            by_places=_places(self.by),
        )
        return sentence[0].upper() + sentence[1:]


def _deed(order: Order) -> str:
    name = in_play().describe
    match order:
        case Move():
            return f"move to {name(order.destination)}"
        case Retreat():
            return f"retreat to {name(order.destination)}"
        case SupportHold():
            return f"support a hold in {name(order.target)}"
        case SupportMove():
            return f"support a move from {name(order.target)} to {name(order.destination)}"
        case Convoy():
            return f"convoy an army from {name(order.target)} to {name(order.destination)}"
        case _:
            return "stand there"


def _listed(names: Iterable[str]) -> str:
    *others, last = list(names) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def _places(units: Iterable[Unit]) -> str:
    return _listed(in_play().describe(unit.province) for unit in units)
