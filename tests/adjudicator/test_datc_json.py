"""The order-by-order results in Ted Driggs's JSON edition of the DATC, as a second opinion on ``test_datc.py``."""

import json
import re

from adjudicator.adjustments import opening_owners, resolve_adjustments, update_owners
from adjudicator.board import Power
from adjudicator.movement import resolve
from adjudicator.orders import parse_order
from adjudicator.outcomes import Reason
from adjudicator.phase import Season
from adjudicator.retreats import resolve_retreats
from adjudicator.rules import preset
from tests.adjudicator.datc_text import as_retreats
from tests.adjudicator.helpers import SHARED, needs_shared

POWERS = {power[:3].upper(): power for power in Power}
WORDS = {"->": "-", "supports": "S", "convoys": "C A", "hold": "H", "holds": "H", "build": "B", "disband": "D"}
RULES = {
    None: preset("2023").with_switches({"convoy_paradox": "szykman"}),
    "dptg": preset("2023").with_switches({"adjacent_convoy": "tag_only"}),
    **{edition: preset(edition) for edition in ["1971", "1982", "2023"]},
}
# Where the JSON's expectation is not the result that the text gives.
DISAGREEMENTS = {
    ("A.5", "A LVP S A YOR - YOR"),  # Support for an illegal move is itself illegal.
    ("B.2", "F GAS - SPA"),  # The only coast in reach is inferred.
    ("B.10", "F SPA/NC - LYO"),  # The unit's own coast is overlooked.
    ("B.12", "A GAS - SPA/NC"),  # So is a coast in an army's move.
    ("B.15", "F MAO - SPA/NC"),  # The two fleets stand each other off.
    ("G.11", "A SWE - NWY"),  # Since version 3.0 an army does not fall back on the land route,
    ("G.11", "F NTH - SKA"),  # so the support in Norway is not cut.
    ("H.1", "F GRE R ALB"),  # Both retreating fleets are disbanded.
    ("J.9", "F SKA"),  # The fleet is two steps from St Petersburg, so the army goes.
}


def read_order(text):
    power, _, order = text.partition(": ")
    order = re.sub(r"\((..)\)", r"/\1", order.lower().replace("via convoy", "via"))
    return parse_order(POWERS[power], " ".join(WORDS.get(word, word) for word in order.split()))


def read_units(phase):
    stated = [read_order(f"{unit} hold").unit for unit in phase.get("starting_state", [])]
    return stated or [read_order(order).unit for order in phase["orders"]]


def judge_movement(phase, rules):
    resolution = resolve(read_units(phase), map(read_order, phase["orders"]), rules)
    return resolution, list(resolution.outcomes.values())


def judge_adjustments(case, rules):
    given = [read_order(order) for order in case["orders"]]
    units = read_units(case) if "starting_state" in case else []
    occupiers = {centre.upper(): POWERS[power] for centre, power in case.get("occupiers", {}).items()}
    owners = update_owners({**opening_owners(), **occupiers}, units, Season.FALL)
    return resolve_adjustments(units, owners, given, rules).outcomes


def disagreements(case):
    rules = RULES[case.get("edition")]
    given = [read_order(order) for order in case["orders"]]
    if case["phase"] == "Main":
        _, outcomes = judge_movement(case, rules)
    elif case["phase"] == "Retreat":
        given = as_retreats(given)
        outcomes = resolve_retreats(judge_movement(case["preceding_main_phase"], rules)[0], given).outcomes.values()
    else:
        outcomes = judge_adjustments(case, rules)
    succeeded = {outcome.order for outcome in outcomes if outcome.succeeded}
    for order, expected in zip(given, case["orders"].values(), strict=True):
        if expected and (order in succeeded) != (expected == "Succeeds"):
            yield str(order)
    if "civil_disorder" in case:
        removed = {outcome.order.unit for outcome in outcomes if outcome.reason is Reason.REMOVED_BY_DEFAULT}
        yield from map(str, {read_order(f"{unit} hold").unit for unit in case["civil_disorder"]} - removed)


@needs_shared("datc/datc_v3.0.json")
def test_the_json_agrees_except_where_it_departs_from_the_text():
    cases = json.loads((SHARED / "datc" / "datc_v3.0.json").read_text(encoding="utf-8"))["cases"]
    assert len(cases) == 171
    found = {(case["url"].partition("#6.")[2], order) for case in cases for order in disagreements(case)}
    assert found == DISAGREEMENTS
