"""Who gave or lent a file. Several people may each have handed over the same one."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Donation:
    """One donor's handing over of a file. `terms` is `gift` or `loan`, and `box` is where that paper is kept."""

    donor: str | None = None
    terms: str | None = None
    box: str | None = None


def with_donation(known: tuple[Donation, ...], new: Donation) -> tuple[Donation, ...]:
    """The donations, with `new` added if it is another donor's, and otherwise taken as news of the one that it fits."""
    if new == Donation():
        return known
    for place, old in enumerate(known):
        if _fits(old, new):
            amended = replace(old, donor=old.donor or new.donor, terms=new.terms or old.terms, box=new.box or old.box)
            return (*known[:place], amended, *known[place + 1 :])
    return (*known, new)


def _fits(old: Donation, new: Donation) -> bool:
    if not new.donor:
        return True
    if old.donor:
        return old.donor.casefold() == new.donor.casefold()
    return not (old.terms and new.terms and old.terms != new.terms)
