"""The options of those rule switches that are more than on or off. ``rulings.py`` describes each."""

from enum import StrEnum, auto


class AttackOrigin(StrEnum):
    ARMY = auto()
    LAST_SEA = auto()


class MultiRoute(StrEnum):
    ANY_ROUTE = auto()
    EVERY_ROUTE = auto()


class ConvoyParadox(StrEnum):
    LAST_FLEET = auto()
    ANY_FLEET = auto()
    ANY_CONVOY = auto()
    NEEDED_FLEET = auto()
    SZYKMAN = auto()
    ALL_HOLD = auto()


class AdjacentConvoy(StrEnum):
    WHENEVER_ORDERED = auto()
    SWAP_ONLY = auto()
    INTENT = auto()
    OWN_FLEET_OR_TAG = auto()
    TAG_ONLY = auto()


class DefaultRemoval(StrEnum):
    HOME_CENTRE = auto()
    HOME_COUNTRY = auto()
    OWNED_CENTRE = auto()


class Victory(StrEnum):
    MOST_UNITS = auto()
    EIGHTEEN_UNITS = auto()
    EIGHTEEN_CENTRES = auto()
