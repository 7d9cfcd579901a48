"""Each rule switch, with every outcome that it can give."""

import pytest

from adjudicator.adjustments import default_removals, update_owners, winner
from adjudicator.board import BOARD, Power, UnitKind
from adjudicator.orders import Unit
from adjudicator.phase import Season
from adjudicator.rules import SWITCHES, preset
from adjudicator.rulings import RULINGS
from tests.adjudicator.helpers import names, owners, play, summary, units

SIMPLE_PARADOX = "F: A BRE - LON, F ENG C A BRE - LON; E: F WAL - ENG, F LON S F WAL - ENG"
BETRAYAL = (
    "E: A LON - BEL, F NTH C A LON - BEL, F ENG S A LON - BEL; F: F BEL S F NTH; G: F SKA - NTH, F HEL S F SKA - NTH"
)
# The support is aimed at one of two fleets that could each carry the army.
SPARE_FLEET = "F: A TUN - NAP, F TYS C A TUN - NAP, F ION C A TUN - NAP; I: F ROM - TYS, F NAP S F ROM - TYS"
# The supporter keeps the convoying fleet safe as a beleaguered garrison, and the army could dislodge the supporter.
PANDIN = (
    "E: A CLY - NWY, F NWG C A CLY - NWY, F SKA S A CLY - NWY; R: F NWY S F BAR - NWG, F BAR - NWG; G: F NTH - NWG, "
    "F EDI S F NTH - NWG"
)
KIDNAP = "E: A NWY - SWE; R: F SWE - NWY; G: F SKA C A NWY - SWE"

# Switch, orders, units without orders, and the result under each setting.
MOVEMENT = [
    (
        "koning",
        "G: A BER - MUN; F: A MUN - BER, A KIE S A MUN - BER, A BUR - MUN",
        "",
        {True: "BUR MUN / BER", False: "MUN / BER"},
    ),
    (
        "koning_third_power",
        "G: A BER - MUN; F: A MUN - BER, A KIE S A MUN - BER; I: A BUR - MUN",
        "",
        {True: "BUR MUN / BER", False: "MUN / BER"},
    ),
    (
        "koning_third_power",
        "G: A BER - MUN; F: A MUN - BER, A KIE S A MUN - BER, A BUR - MUN",
        "",
        {False: "BUR MUN / BER"},
    ),
    (
        "wells_extension",
        "R: A RUM - BUL, F BLA S A RUM - BUL; A: A BUL - RUM, A BUD S A BUL - RUM, A SER S A BUL - RUM, A CON - BUL",
        "",
        {True: "BUL CON / RUM", False: "BUL / RUM"},
    ),
    (
        "wells_extension",
        "R: A RUM - BUL; A: A BUL - RUM, A BUD S A BUL - RUM, A CON - BUL",
        "",
        {False: "BUL CON / RUM"},
    ),
    (
        "miller",
        "G: A BER - MUN, A RUH S A BER - MUN; I: A MUN - RUH, A BUR S A MUN - RUH, A TYR - MUN",
        "",
        {True: "MUN / RUH", False: "BER MUN / RUH"},
    ),
    (
        "cut_own_support",
        "F: A BUR H, A PAR S A BUR, A PIC - PAR; G: A MUN - BUR, A RUH S A MUN - BUR",
        "",
        {False: "", True: "MUN / BUR"},
    ),
    (
        "beleaguered_garrison",
        "G: A MUN H; F: A RUH - MUN, A BUR S A RUH - MUN; I: A TYR - MUN, A BOH S A TYR - MUN",
        "",
        {True: "", False: "/ MUN"},
    ),
    ("beleaguered_garrison", "G: A MUN H; F: A RUH - MUN; I: A TYR - MUN", "", {False: ""}),
    (
        "chalker",
        "E: F DEN - KIE, F NTH - DEN, F HEL S F NTH - DEN; R: A BER - KIE, F SKA - DEN, F BAL S F SKA - DEN",
        "",
        {False: "", True: "SKA / DEN"},
    ),
    ("chalker", "E: F DEN - KIE, F NTH - DEN, F HEL S F NTH - DEN; R: F SKA - DEN", "", {True: "DEN NTH"}),
    (
        "misordered_hold_support",
        "G: A BER - TYR, A KIE S A BER; R: A PRU - BER, A SIL S A PRU - BER",
        "",
        {True: "", False: "PRU / BER"},
    ),
    (
        "unordered_hold_support",
        "G: A KIE S A BER; R: A PRU - BER, A SIL S A PRU - BER",
        "G: A BER",
        {True: "", False: "PRU / BER"},
    ),
    ("coastal_crawl", "F: F SPA/NC - POR, F POR - SPA/SC", "", {False: "", True: "POR SPA"}),
    ("coastal_crawl", "F: F SPA/NC - POR, F POR - SPA/NC", "", {True: ""}),
    ("coastal_crawl", "F: F SPA/NC - POR, A POR - SPA", "", {True: ""}),
    (
        "convoy_attack_origin",
        "F: A GAS - BRE, F MAO C A GAS - BRE; G: A BUR - GAS, A BRE S A BUR - GAS",
        "",
        {"army": "BUR / GAS", "last_sea": ""},
    ),
    ("convoyed_swap", "F: A GAS - BRE, F MAO C A GAS - BRE, A BRE - GAS", "", {True: "BRE GAS", False: ""}),
    (
        "multi_route",
        "E: A LON - BEL, F NTH C A LON - BEL, F ENG C A LON - BEL; F: F BRE - ENG, F MAO S F BRE - ENG",
        "",
        {"any_route": "BRE / ENG", "every_route": "BRE LON / ENG"},
    ),
    (
        "convoy_paradox",
        SIMPLE_PARADOX,
        "",
        dict.fromkeys(["last_fleet", "any_fleet", "any_convoy", "needed_fleet", "szykman"], "WAL / ENG")
        | {"all_hold": ""},
    ),
    ("convoy_paradox", BETRAYAL, "", {"any_convoy": "LON / BEL", "needed_fleet": "", "szykman": "", "all_hold": ""}),
    ("convoy_paradox", SPARE_FLEET, "", {"any_fleet": "ROM / TYS", "needed_fleet": "", "last_fleet": ""}),
    ("convoy_paradox", PANDIN, "", {"last_fleet": "CLY / NWY", "needed_fleet": "CLY / NWY", "szykman": ""}),
    (
        "adjacent_convoy",
        KIDNAP,
        "",
        {"whenever_ordered": "NWY SWE", "swap_only": "NWY SWE", "intent": "", "own_fleet_or_tag": "", "tag_only": ""},
    ),
    (
        "adjacent_convoy",
        "E: A NWY - SWE, F SKA C A NWY - SWE; R: F SWE - NWY",
        "",
        {"intent": "NWY SWE", "own_fleet_or_tag": "NWY SWE", "tag_only": ""},
    ),
    (
        "adjacent_convoy",
        "E: A NWY - SWE; G: F SKA C A NWY - SWE; R: F DEN - SKA, F NTH S F DEN - SKA",
        "",
        {"whenever_ordered": "DEN / SKA", "swap_only": "DEN NWY / SKA"},
    ),
    ("adjacent_convoy", "F: A BEL - HOL VIA", "", {"intent": "BEL", "own_fleet_or_tag": "", "tag_only": ""}),
    ("implicit_orders", "A: A BOH S A VIE - TYR", "A: A VIE", {False: "", True: "VIE"}),
    ("implicit_orders", "E: F NTH C A LON - BEL", "E: A LON", {False: "", True: "LON"}),
    ("implicit_orders", "A: A BOH S A VIE - TYR, A VIE H", "", {True: ""}),
    ("implicit_orders", "G: A BOH S A VIE - TYR", "A: A VIE", {True: ""}),
]


def rules(**switches):
    return preset("2023").with_switches(switches)


@pytest.mark.parametrize(
    ("switch", "setting", "orders", "unordered", "expected"),
    [
        pytest.param(switch, setting, orders, unordered, expected, id=f"{switch}={setting}")
        for switch, orders, unordered, results in MOVEMENT
        for setting, expected in results.items()
    ],
)
def test_movement_switch(switch, setting, orders, unordered, expected):
    assert summary(play(orders, unordered, **{switch: setting})) == expected


def test_every_setting_of_every_movement_switch_has_an_example():
    shown = {(switch, setting) for switch, _, _, results in MOVEMENT for setting in results}
    for_movement = set(SWITCHES) - {"spring_raid", "default_removal", "victory"}
    assert shown == {(switch, ruling.setting) for switch in for_movement for ruling in RULINGS[switch]}


def test_a_ring_that_the_chalker_ruling_leaves_without_an_answer_fails_wherever_it_is_entered():
    # If Sweden leaves, Denmark stands Norway off; if Sweden stays, Denmark's move is void and Norway gets in.
    blocks = ["E: A NWY - SWE, F SKA C A NWY - SWE, F FIN S A NWY - SWE", "R: A SWE - NWY, F DEN - SWE"]
    support = "I: F BAL S F DEN - SWE"
    assert {summary(play("; ".join([*each, support]), chalker=True)) for each in (blocks, blocks[::-1])} == {""}


def test_a_garrison_dislodged_by_two_attacks_may_retreat_to_neither_origin():
    orders = "G: A MUN H; F: A RUH - MUN, A BUR S A RUH - MUN; I: A TYR - MUN, A BOH S A TYR - MUN"
    resolution = play(orders, beleaguered_garrison=False)
    assert resolution.dislodged["MUN"].retreats == {"BER", "KIE", "SIL"}
    assert resolution.standoffs == {"MUN"}


@pytest.mark.parametrize(("raid", "left"), [(False, "F: PAR; G: BER MUN"), (True, "F: PAR; G: BER")])
def test_spring_raid(raid, left):
    after = update_owners(
        owners("F: PAR; G: BER MUN"), units("F: A MUN, A PAR"), Season.SPRING, rules(spring_raid=raid)
    )
    assert after == owners(left)


@pytest.mark.parametrize(
    ("setting", "on_board", "removed"),
    [
        ("home_centre", "I: A WAR, A TUS", "A WAR"),
        ("home_country", "I: A WAR, A TUS", "A WAR"),
        ("owned_centre", "I: A WAR, A TUS", "A TUS"),
        ("home_centre", "I: A MAR, A BOH", "A BOH"),
        ("home_centre", "I: A TRI, A APU", "A APU"),
        ("home_country", "I: A TRI, A APU", "A TRI"),
    ],
)
def test_default_removal(setting, on_board, removed):
    lost = default_removals(units(on_board), owners("I: WAR"), Power.ITALY, 1, rules(default_removal=setting))
    assert names(lost) == [removed]


@pytest.mark.parametrize(
    ("centres", "armies", "all_armies", "wins_under"),
    [
        (17, 17, 32, {"most_units"}),
        (17, 16, 32, set()),
        (18, 16, 32, {"eighteen_centres"}),
        (18, 18, 34, {"most_units", "eighteen_units", "eighteen_centres"}),
    ],
)
def test_victory(centres, armies, all_armies, wins_under):
    def power(index, french):
        return Power.FRANCE if index < french else (Power.ITALY, Power.TURKEY)[index % 2]

    places = sorted(BOARD.centres)
    held = {centre: power(index, centres) for index, centre in enumerate(places)}
    on_board = [Unit(power(index, armies), UnitKind.ARMY, place) for index, place in enumerate(places[:all_armies])]
    for ruling in RULINGS["victory"]:
        expected = Power.FRANCE if ruling.setting in wins_under else None
        assert winner(on_board, held, rules(victory=ruling.setting)) == expected
