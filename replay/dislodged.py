"""Gathers what is printed about each dislodged unit: the retreats on offer, the one taken, or that it is gone."""

from dataclasses import dataclass

from adjudicator.orders import Unit
from extract.costs import FIRM_DAMAGE, ILLEGIBLE, NOTICE
from extract.statements import REMOVED, Note, Place, PrintedOrder
from replay.case import Case
from replay.table import Table

_REFUSALS = {Note.IMPOSSIBLE, Note.FAILED, Note.VOID}


@dataclass(frozen=True, slots=True)
class Notice:
    """One statement about a dislodged unit. `places` are the provinces that it names for the retreat."""

    printed: PrintedOrder
    places: tuple[Place, ...]

    @property
    def choice(self) -> Place | None:
        """The retreat that was made, as against one on offer."""
        is_made = len(self.places) == 1 and not self.printed.offered and not self.was_refused
        return self.places[0] if is_made else None

    @property
    def was_refused(self) -> bool:
        """Whether this is a player's retreat that the GM did not allow."""
        is_own_order = self.printed.verb == "move" and bool(self.places) and not self.printed.retreats
        return is_own_order and not _REFUSALS.isdisjoint(self.printed.notes)

    @property
    def is_removal(self) -> bool:
        return (not self.places or self.was_refused) and bool(REMOVED.intersection(self.printed.notes))

    @property
    def quote(self) -> str:
        printed = self.printed
        return f"{printed.text} ... {printed.retreat_text}" if printed.retreat_text else printed.text


def notices(case: Case, table: Table) -> dict[str, list[Notice]]:
    """The statements about each unit that is said to be dislodged, in order of print, by its province."""
    found = {
        province: [Notice(entry.printed, entry.printed.retreats)]
        for province, entry in table.entries().items()
        if {Note.DISLODGED, *REMOVED}.intersection(entry.printed.notes)
    }
    units = table.units()
    attacked = set(table.scene().entrants)
    for printed in (retreat for section in case.sections for retreat in section.retreats):

        def cost(unit: Unit, printed: PrintedOrder = printed) -> float:
            ink = printed.origin.costs.get(unit.province, ILLEGIBLE) + printed.kinds.get(unit.kind, 0.0) / 2
            return ink + NOTICE * (unit.province not in attacked)

        if units and cost(best := min(units, key=cost)) <= FIRM_DAMAGE:
            places = printed.retreats or ((printed.destination,) if printed.destination else ())
            found.setdefault(best.province, []).append(Notice(printed, places))
    return found
