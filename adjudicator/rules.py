"""Rule switches, the rulebooks as bundles of them, and the years in which each ruling was defensible."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from enum import StrEnum
from functools import lru_cache
from typing import Any

from adjudicator.rulings import RULINGS
from adjudicator.switches import AdjacentConvoy, AttackOrigin, ConvoyParadox, DefaultRemoval, MultiRoute, Victory


@dataclass(frozen=True, slots=True)
class Rules:
    """How each disputed point is ruled; ``rulings.py`` says what every setting means. The defaults are 2023's."""

    edition: str = "2023"
    koning: bool = True
    koning_third_power: bool = True
    wells_extension: bool = True
    miller: bool = True
    cut_own_support: bool = False
    beleaguered_garrison: bool = True
    chalker: bool = False
    misordered_hold_support: bool = True
    unordered_hold_support: bool = True
    coastal_crawl: bool = False
    convoy_attack_origin: AttackOrigin = AttackOrigin.ARMY
    convoyed_swap: bool = True
    multi_route: MultiRoute = MultiRoute.EVERY_ROUTE
    convoy_paradox: ConvoyParadox = ConvoyParadox.NEEDED_FLEET
    adjacent_convoy: AdjacentConvoy = AdjacentConvoy.OWN_FLEET_OR_TAG
    implicit_orders: bool = False
    spring_raid: bool = False
    default_removal: DefaultRemoval = DefaultRemoval.OWNED_CENTRE
    victory: Victory = Victory.EIGHTEEN_CENTRES

    def with_switches(self, switches: Mapping[str, object]) -> "Rules":
        """These rules with some switches changed, as a settings file gives them: booleans, or names of options.

        Raises ValueError, with the choices, for an unknown switch or setting.
        """
        changes: dict[str, Any] = {name: _read_setting(name, value) for name, value in switches.items()}
        return replace(self, **changes)


SWITCHES = tuple(field.name for field in fields(Rules) if field.name != "edition")
LATEST = Rules()

_PRESETS = {
    # Where the 1961 book is open, the preset follows most GMs of the day, and failing that the later books.
    "1961": Rules(
        edition="1961",
        miller=False,
        coastal_crawl=True,
        convoy_attack_origin=AttackOrigin.LAST_SEA,
        convoy_paradox=ConvoyParadox.LAST_FLEET,
        adjacent_convoy=AdjacentConvoy.SWAP_ONLY,
        default_removal=DefaultRemoval.HOME_CENTRE,
        victory=Victory.MOST_UNITS,
    ),
    "1971": Rules(
        edition="1971",
        multi_route=MultiRoute.ANY_ROUTE,
        convoy_paradox=ConvoyParadox.ANY_FLEET,
        adjacent_convoy=AdjacentConvoy.SWAP_ONLY,
        default_removal=DefaultRemoval.HOME_CENTRE,
    ),
    "1982": Rules(
        edition="1982",
        convoy_paradox=ConvoyParadox.ANY_CONVOY,
        adjacent_convoy=AdjacentConvoy.INTENT,
        default_removal=DefaultRemoval.HOME_CENTRE,
    ),
    "2000": Rules(edition="2000", default_removal=DefaultRemoval.HOME_COUNTRY),
    "2023": LATEST,
}
EDITIONS = tuple(_PRESETS)


def preset(edition: str) -> Rules:
    """The rules of one of ``EDITIONS``. Raises ValueError for any other."""
    if edition not in _PRESETS:
        raise ValueError(f"there is no {edition!r} rulebook; choose from {', '.join(EDITIONS)}")
    return _PRESETS[edition]


def edition_of(year: int) -> str:
    """The newest rulebook in that calendar year."""
    return max((edition for edition in EDITIONS if int(edition) <= year), default=EDITIONS[0])


def _read_setting(switch: str, value: object) -> bool | StrEnum:
    if switch not in SWITCHES:
        near = get_close_matches(str(switch), SWITCHES, n=1)
        hint = f"did you mean {near[0]}?" if near else f"choose from {', '.join(SWITCHES)}"
        raise ValueError(f"there is no rule switch {switch!r}; {hint}")
    choices = {str(ruling.setting).lower(): ruling.setting for ruling in RULINGS[switch]}
    name = str(value).strip().lower().replace("-", "_")
    if name not in choices:
        raise ValueError(f"the rule switch {switch} cannot be {value!r}; choose from {', '.join(choices)}")
    return choices[name]


@dataclass(frozen=True, slots=True)
class Alternative:
    """A set of rules that differs from a game's own in one switch."""

    switch: str
    rules: Rules
    title: str
    description: str


@lru_cache(maxsize=256)
def alternatives(rules: Rules, year: int | None) -> tuple[Alternative, ...]:
    """Each single departure from ``rules`` that a GM could defend in that calendar year, or (None) in any year."""
    return tuple(
        Alternative(switch, rules.with_switches({switch: ruling.setting}), ruling.title, ruling.description)
        for switch in SWITCHES
        for ruling in RULINGS[switch]
        if ruling.setting != getattr(rules, switch) and (year is None or ruling.defensible_in(year))
    )
