"""Positions written as orders: ``"F: A PAR - BUR, A MAR H; G: A MUN - BUR"``, with each power's initial."""

from pathlib import Path

import pytest

from adjudicator.board import Power
from adjudicator.movement import resolve
from adjudicator.orders import parse_order
from adjudicator.rules import preset

SHARED = Path(__file__).resolve().parents[3] / "shared"
POWERS = {power[0]: power for power in Power}


def needs_shared(name):
    return pytest.mark.skipif(not (SHARED / name).exists(), reason=f"needs ../shared/{name} beside the checkout")


def _entries(text):
    for block in filter(str.strip, text.split(";")):
        initial, entries = block.split(":")
        for entry in entries.split(","):
            yield POWERS[initial.strip()], entry.strip()


def orders(text):
    return [parse_order(power, entry) for power, entry in _entries(text)]


def units(text):
    return [parse_order(power, f"{entry} H").unit for power, entry in _entries(text)]


def owners(text):
    return {centre: power for power, entry in _entries(text) for centre in entry.split()}


def play(text, unordered="", edition="2023", **switches):
    given = orders(text)
    rules = preset(edition).with_switches(switches)
    return resolve([order.unit for order in given] + units(unordered), given, rules)


def summary(resolution):
    """The units that moved and, after a slash, those that were dislodged, by where they began."""
    moved, dislodged = " ".join(sorted(resolution.moved)), " ".join(sorted(resolution.dislodged))
    return f"{moved} / {dislodged}".strip() if dislodged else moved


def names(some_units):
    return sorted(map(str, some_units))
