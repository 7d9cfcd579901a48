import random

import pytest

from adjudicator.board import BOARD, Power, UnitKind
from adjudicator.movement import Reason, is_possible, resolve
from adjudicator.orders import Convoy, Hold, Move, SupportHold, SupportMove, Unit
from adjudicator.rules import preset
from adjudicator.rulings import RULINGS
from tests.adjudicator.helpers import names, orders, play, summary, units

ATTACK = "G: A MUN - BUR, A RUH S A MUN - BUR; F: A BUR H"
BROKEN_CONVOY = "E: A LON - BEL, F NTH C A LON - BEL; G: F HEL - NTH, F SKA S F HEL - NTH"
EXPLANATIONS = [
    ("F: A PAR - BUR", "PAR", "Nothing opposed its move to Burgundy."),
    (ATTACK, "MUN", "It had strength 2, with support from Ruhr, against 1 in Burgundy."),
    (ATTACK, "RUH", "Ruhr's support was given."),
    (ATTACK, "BUR", "It had strength 1 against 2 for the attack from Munich, and was dislodged."),
    (f"{ATTACK}, A PAR S A BUR", "BUR", "It held, having strength 2, with support from Paris, against 2."),
    (f"{ATTACK}, A BEL - RUH", "RUH", "Ruhr's support was cut from Belgium."),
    (
        f"{ATTACK}, A BEL - RUH",
        "MUN",
        "It had strength 1 against 1 for the French army in Burgundy, which stayed there. "
        "Ruhr's support was cut from Belgium.",
    ),
    (
        f"{ATTACK}; I: A MAR - BUR, A GAS S A MAR - BUR",
        "BUR",
        "It held, because the moves to Burgundy stood each other off.",
    ),
    (
        "F: A PAR - BUR, A MAR - BUR; G: A MUN - BUR",
        "MUN",
        "It had strength 1 against 1 for the move to Burgundy from Marseilles and Paris.",
    ),
    (
        "G: A MUN - BUR, A RUH S A MUN - BUR; F: A BUR - MUN",
        "BUR",
        "It had strength 1 against 2 for the German army in Munich, which it met head-on. "
        "It was dislodged from Munich.",
    ),
    (
        "F: A PAR - BUR, A BUR H",
        "PAR",
        "The French army in Burgundy did not get out of the way, and a power cannot dislodge its own unit.",
    ),
    (
        "G: A MUN - BUR; F: A BUR H, A PAR S A MUN - BUR",
        "MUN",
        "It had strength 1 against 1 for the French army in Burgundy, which stayed there. "
        "Support from Paris does not count against a unit of its own power.",
    ),
    (
        "G: A BER - MUN; F: A MUN - BER, A KIE S A MUN - BER, A BUR - MUN",
        "BUR",
        "Nothing opposed its move to Munich. "
        "The move there from Berlin does not count, as that unit was dislodged head-on.",
    ),
    (
        f"{BROKEN_CONVOY}, A RUH - BEL",
        "RUH",
        "Nothing opposed its move to Belgium. The move there from London does not count, as it had no working convoy.",
    ),
    (BROKEN_CONVOY, "LON", "Its convoy was broken by the dislodgement of the English fleet in North Sea."),
    ("E: A LON - BEL, F NTH H", "LON", "No complete chain of fleets was ordered to convoy the army to Belgium."),
    ("F: F BRE - PAR", "BRE", "The French fleet in Brest cannot move to Paris."),
    ("F: F MAO - SPA", "MAO", "The order does not say which coast of Spain is meant."),
    ("F: A PAR - BUR, A PAR - PIC", "PAR", "The French army in Paris was given conflicting orders, so none counts."),
    (
        "F: A PAR S A MAR - BUR, A MAR H",
        "PAR",
        "It was ordered to support a move from Marseilles to Burgundy, but no unit was ordered to make that move.",
    ),
    (
        "F: A PAR S A BUR, A BUR - MAR",
        "PAR",
        "It was ordered to support a hold in Burgundy, but no unit was ordered to stay there.",
    ),
]


@pytest.mark.parametrize(("given", "province", "sentence"), EXPLANATIONS)
def test_explanations(given, province, sentence):
    assert play(given).outcomes[province].explain() == sentence


def test_an_outcome_names_the_units_and_strengths():
    resolution = play(ATTACK)
    won, lost = resolution.outcomes["MUN"], resolution.outcomes["BUR"]
    assert (won.succeeded, won.strength, won.opposition, names(won.supporters)) == (True, 2, 1, ["A RUH"])
    assert (lost.succeeded, lost.reason, names(lost.by)) == (False, Reason.DISLODGED, ["A MUN"])
    assert resolution.dislodged["BUR"].attacker_origin == "MUN"
    assert resolution.dislodged["BUR"].retreats == {"BEL", "GAS", "MAR", "PAR", "PIC"}
    assert names(resolution.units) == ["A BUR", "A RUH"]


def test_a_unit_holds_unless_its_own_power_orders_it():
    resolution = resolve(units("F: A PAR"), orders("G: A PAR - BUR; F: A MAR - BUR"))
    assert {province: str(outcome.order) for province, outcome in resolution.outcomes.items()} == {"PAR": "A PAR H"}


@pytest.mark.parametrize(
    "given", ["F GAS - SPA, F GAS - SPA/NC", "F GAS - PAR, F GAS - SPA", "F GAS - SPA, F GAS - PAR"]
)
def test_a_repeated_or_impossible_second_order_is_no_conflict(given):
    assert play(f"F: {given}").moved == {"GAS": "SPA/NC"}


def test_a_fleet_on_an_unknown_coast_may_leave_by_either():
    assert [summary(play(f"F: F SPA - {place}")) for place in ("GAS", "LYO", "BRE")] == ["SPA", "SPA", ""]


def test_only_a_real_stand_off_closes_a_province():
    assert play("F: A PAR - BUR; G: A MUN - BUR").standoffs == {"BUR"}
    assert not play(BROKEN_CONVOY).standoffs
    assert not play("G: A MUN - BUR, A RUH S A MUN - BUR; F: A BUR - MUN").standoffs


@pytest.mark.parametrize(
    ("order", "fleets", "possible"),
    [
        ("A LON - BEL", ["NTH"], True),
        ("A LON - BEL", ["IRI"], False),
        ("F LON - BEL", ["NTH"], False),
        ("F MAO - SPA", [], False),
        ("A PAR S A MUN", [], False),
        ("A PAR S MUN - BUR", [], True),
        ("A PAR S F BRE - BUR", [], False),
        ("A PAR S A LON - PIC", ["ENG"], True),
        ("F NTH C A LON - BEL", [], True),
        ("F IRI C A LON - BEL", ["ENG", "IRI"], False),
        ("F CON C A ANK - BUL", ["CON"], False),
        ("A NTH H", [], False),
    ],
)
def test_is_possible(order, fleets, possible):
    assert is_possible(orders(f"F: {order}")[0], fleets) == possible


CROWDED_CORNER = "LON WAL YOR EDI BRE PIC BEL HOL NWY GAS POR SPA/NC ENG NTH IRI MAO NWG HEL"


def random_season(dice):
    """Orders that mostly fit together, in a corner of the map where convoys and paradoxes are common."""
    on_board = [
        Unit(dice.choice(list(Power)[:3]), UnitKind(kind), place)
        for place in CROWDED_CORNER.split()
        if dice.random() < 0.9
        for kind in [dice.choice([kind for kind in UnitKind if BOARD.can_stand(kind, place)])]
    ]
    given = []
    for unit in dice.sample(on_board, len(on_board)):
        reach = BOARD.reach(unit.kind, unit.location)
        moves = [order for order in given if isinstance(order, Move)]
        options = [Hold(unit), *(Move(unit, place) for place in sorted(BOARD.neighbours(unit.kind, unit.location))[:4])]
        for other in on_board:
            options += [Move(unit, other.province, dice.random() < 0.2)] * (unit.kind is UnitKind.ARMY)
            options += [SupportHold(unit, None, other.province)] * (other.province in reach)
        for move in moves:
            options += [SupportMove(unit, None, move.unit.province, move.destination)] * 8 * (move.destination in reach)
            convoy = Convoy(unit, move.unit.province, move.destination)
            options += [convoy] * 15 * (move.unit.kind is UnitKind.ARMY and is_possible(convoy, []))
        given.append(dice.choice(options))
    return on_board, given


def random_rules(dice):
    return preset("2023").with_switches({switch: dice.choice(RULINGS[switch]).setting for switch in RULINGS})


def check_season(seed):
    dice = random.Random(seed)
    on_board, given = random_season(dice)
    rules = random_rules(dice)
    resolution = resolve(on_board, given, rules)
    assert len({unit.province for unit in resolution.units}) + len(resolution.dislodged) == len(on_board)
    for province, outcome in resolution.outcomes.items():
        assert outcome.explain()
        assert (outcome.reason is Reason.MOVED) == (province in resolution.moved)
        assert bool(outcome.dislodged_by) == (province in resolution.dislodged)
        assert all(attacker.power != outcome.order.unit.power for attacker in outcome.dislodged_by)
        if isinstance(outcome.order, Move):
            assert outcome.succeeded == (outcome.reason is Reason.MOVED)
    shuffled = resolve(dice.sample(on_board, len(on_board)), dice.sample(given, len(given)), rules)
    assert shuffled.moved == resolution.moved
    assert shuffled.dislodged == resolution.dislodged


def test_any_switches_give_a_sound_position_whatever_the_order_of_the_orders():
    for seed in range(400):
        check_season(seed)


def test_nonsense_never_raises():
    dice = random.Random(1)
    places = ["SPA", "SPA/NC", "SPA/WC", "MAO", "MAO/NC", "POR", "GAS", "GAS/SC", "PAR", "XXX", "XXX/NC", ""]
    for _ in range(1500):
        on_board = [Unit(Power.FRANCE, dice.choice(list(UnitKind)), place) for place in dice.sample(places, 5)]
        given = []
        for unit in dice.choices(on_board, k=7):
            here, there = dice.choices(places, k=2)
            forms = [Move(unit, there), SupportHold(unit, None, here), SupportMove(unit, None, here, there)]
            given.append(dice.choice([*forms, Convoy(unit, here, there)]))
        resolution = resolve(on_board, given, random_rules(dice))
        assert all(outcome.explain() for outcome in resolution.outcomes.values())
        assert len(resolution.units) == len({unit.province for unit in on_board})
