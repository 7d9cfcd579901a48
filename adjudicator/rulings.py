"""Every setting of every rule switch: its name in the hobby, its meaning, and when a GM could defend it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from adjudicator.switches import AdjacentConvoy, AttackOrigin, ConvoyParadox, DefaultRemoval, MultiRoute, Victory

# Postal games last for years, so those begun under the 1961 book outlived it.
LAST_YEAR_OF_1961_BOOK = 1974


@dataclass(frozen=True, slots=True)
class Ruling:
    """One setting. Later books never went out of use, and today's rule is never held against a GM of any year."""

    setting: bool | StrEnum
    title: str
    description: str
    lapsed: bool = False
    """Whether it stopped being defensible along with the 1961 book."""
    revived: int | None = None
    """The year in which a later book or guide brought a lapsed ruling back."""

    def defensible_in(self, year: int) -> bool:
        if not self.lapsed or year <= LAST_YEAR_OF_1961_BOOK:
            return True
        return self.revived is not None and year >= self.revived


RULINGS: Mapping[str, tuple[Ruling, ...]] = {
    "koning": (
        Ruling(True, "Koning's Rule", "A unit dislodged head-on has no effect on the province its attacker left."),
        Ruling(
            False,
            "the ruling against Koning's Rule",
            "A unit dislodged head-on still causes a stand-off in the province its attacker left.",
            lapsed=True,
        ),
    ),
    "koning_third_power": (
        Ruling(
            True,
            "Koning's Rule for third powers",
            "A unit of any power may follow into the province left by the winner of a head-on battle.",
        ),
        Ruling(
            False,
            "the narrow reading of Koning's Rule",
            "A unit dislodged head-on still stands off other powers' units in the province its attacker left.",
            lapsed=True,
        ),
    ),
    "wells_extension": (
        Ruling(
            True,
            "the Wells extension",
            "A unit dislodged head-on has no effect on the province its attacker left, even if it had support.",
        ),
        Ruling(
            False,
            "the ruling against the Wells extension",
            "A supported unit dislodged head-on still causes a stand-off in the province its attacker left.",
            lapsed=True,
        ),
    ),
    "miller": (
        Ruling(True, "Miller's Rule", "A dislodged unit gives no support, wherever its attacker came from."),
        Ruling(
            False,
            "the literal reading of Boardman's Dilemma",
            "A unit dislodged from the very province it is supporting into still gives that support.",
            lapsed=True,
        ),
    ),
    "cut_own_support": (
        Ruling(False, "the rule against cutting one's own support", "A power's attack never cuts its own support."),
        Ruling(
            True,
            "the ruling that a power can cut its own support",
            "A move against a unit of the same power cuts that unit's support.",
            lapsed=True,
        ),
    ),
    "beleaguered_garrison": (
        Ruling(True, "the beleaguered garrison rule", "A unit stays when equal attacks on it stand each other off."),
        Ruling(
            False,
            "the ruling against the beleaguered garrison",
            "A unit is dislodged by two equal supported attacks, although neither attacker enters.",
            lapsed=True,
        ),
    ),
    "chalker": (
        Ruling(
            False,
            "Calhamer's ruling on attacking one's own unit",
            "A supported move against one's own unit cannot dislodge it, but still stands off other attackers.",
        ),
        Ruling(
            True,
            "the Chalker ruling",
            "A supported move against one's own unit is void, so it does not stand off another power's attack.",
            lapsed=True,
        ),
    ),
    "misordered_hold_support": (
        Ruling(
            True,
            "hold support for a misordered unit",
            "A unit given an impossible move holds, and can be supported in place.",
        ),
        Ruling(
            False,
            "the house rule against supporting a misordered unit",
            "A unit given an impossible move still counts as moving, so it cannot be supported in place.",
        ),
    ),
    "unordered_hold_support": (
        Ruling(True, "hold support for an unordered unit", "A unit without orders can be supported in place."),
        Ruling(
            False,
            "the ruling against supporting an unordered unit",
            "A unit without orders, as in civil disorder, cannot be supported in place.",
            lapsed=True,
        ),
    ),
    "coastal_crawl": (
        Ruling(False, "the ban on the coastal crawl", "Two fleets cannot change places, even by different coasts."),
        Ruling(True, "the coastal crawl", "Two fleets may change places if they use different coasts.", lapsed=True),
    ),
    "convoy_attack_origin": (
        Ruling(
            AttackOrigin.ARMY,
            "the ruling that a convoyed attack comes from the army's province",
            "A convoyed army does not cut support for an attack on the province that it starts from.",
        ),
        Ruling(
            AttackOrigin.LAST_SEA,
            "Brannan's Rule",
            "A convoyed army attacks from the last sea it crosses, so it cuts support aimed anywhere but there.",
            lapsed=True,
            revived=1982,
        ),
    ),
    "convoyed_swap": (
        Ruling(True, "the exchange of places by convoy", "Two units may change places if either is convoyed."),
        Ruling(
            False,
            "Miller's ban on exchanges by convoy",
            "Two units ordered to each other's provinces meet head-on, even if one is convoyed.",
            lapsed=True,
        ),
    ),
    "multi_route": (
        Ruling(
            MultiRoute.EVERY_ROUTE,
            "the 1982 rule on convoys with several routes",
            "A convoy with several routes gets through as long as one of them is unbroken.",
        ),
        Ruling(
            MultiRoute.ANY_ROUTE,
            "the 1971 rule on convoys with several routes",
            "A convoy with several routes fails if a fleet on any of them is dislodged.",
        ),
    ),
    "convoy_paradox": (
        Ruling(
            ConvoyParadox.NEEDED_FLEET,
            "the 2000 convoy paradox rule",
            "A convoyed army does not cut support for an attack on a fleet that it cannot do without.",
        ),
        Ruling(
            ConvoyParadox.LAST_FLEET,
            "Brannan's convoy paradox rule",
            "A convoyed army does not cut support for an attack on the last fleet of its convoy.",
            lapsed=True,
        ),
        Ruling(
            ConvoyParadox.ANY_FLEET,
            "the 1971 convoy paradox rule",
            "A convoyed army does not cut support for an attack on any of its convoying fleets.",
        ),
        Ruling(
            ConvoyParadox.ANY_CONVOY,
            "the 1982 convoy paradox rule",
            "A convoyed army does not cut support for any action in a sea that holds a convoying fleet.",
            lapsed=True,
            revived=1982,
        ),
        Ruling(ConvoyParadox.SZYKMAN, "the Szykman rule", "The fleets caught in a convoy paradox do not convoy."),
        Ruling(ConvoyParadox.ALL_HOLD, "the All Hold rule", "Every move caught in a convoy paradox fails."),
    ),
    "adjacent_convoy": (
        Ruling(
            AdjacentConvoy.OWN_FLEET_OR_TAG,
            "the 2000 rule on convoys to an adjacent province",
            "An army that could walk goes by sea if its order says so or a fleet of its own power convoys it.",
        ),
        Ruling(
            AdjacentConvoy.WHENEVER_ORDERED,
            "the house rule that an ordered convoy is always used",
            "An army that could walk goes by sea whenever fleets of any power are ordered to carry it.",
        ),
        Ruling(
            AdjacentConvoy.SWAP_ONLY,
            "the 1971 rule on convoys to an adjacent province",
            "An army that could walk goes by sea only to change places, and then with any power's fleets.",
        ),
        Ruling(
            AdjacentConvoy.INTENT,
            "the 1982 rule on convoys to an adjacent province",
            "An army that could walk goes by sea if its own power's orders show that intent.",
            lapsed=True,
            revived=1982,
        ),
        Ruling(
            AdjacentConvoy.TAG_ONLY,
            "the house rule that a convoy to an adjacent province must be stated",
            "An army that could walk goes by sea only if its own order says so.",
            lapsed=True,
            revived=1998,
        ),
    ),
    "implicit_orders": (
        Ruling(False, "the rule against implicit orders", "A unit moves only if it is itself ordered to move."),
        Ruling(
            True,
            "the British practice of implicit orders",
            "Supporting or convoying a move by one's own unordered unit also orders that move.",
        ),
    ),
    "spring_raid": (
        Ruling(False, "the rule that centres change hands in Fall", "Occupying a centre in Spring changes nothing."),
        Ruling(
            True,
            "the Spring raid",
            "Occupying another power's centre in Spring leaves that centre without an owner.",
            lapsed=True,
        ),
    ),
    "default_removal": (
        Ruling(
            DefaultRemoval.OWNED_CENTRE,
            "the 2023 removal rule",
            "A power that orders no removal loses the unit farthest from the centres it owns.",
        ),
        Ruling(
            DefaultRemoval.HOME_CENTRE,
            "the 1971 removal rule",
            "A power that orders no removal loses the unit farthest from its home centres.",
        ),
        Ruling(
            DefaultRemoval.HOME_COUNTRY,
            "the 2000 removal rule",
            "A power that orders no removal loses the unit farthest from its home country.",
            lapsed=True,
            revived=2000,
        ),
    ),
    "victory": (
        Ruling(Victory.EIGHTEEN_CENTRES, "the 18-centre victory", "A power wins when it owns 18 supply centres."),
        Ruling(
            Victory.MOST_UNITS,
            "the 1961 victory rule",
            "A power wins when it has more than half of the units on the board.",
            lapsed=True,
        ),
        Ruling(
            Victory.EIGHTEEN_UNITS,
            "Miller's victory rule",
            "A power wins when it has 18 units after the Winter adjustments.",
            lapsed=True,
        ),
    ),
}
