"""All 164 cases of the Diplomacy Adjudicator Test Cases 3.0, by Lucas B. Kruijswijk.

Orders are read from the DATC's text. The results are those that its prose prefers, noted here as the units that
move and, after a slash, those dislodged. The text gives adjustment cases in prose, so they are set up here.
"""

import pytest

from adjudicator.adjustments import resolve_adjustments
from adjudicator.movement import is_possible, resolve
from adjudicator.retreats import resolve_retreats
from adjudicator.rules import preset
from tests.adjudicator.datc_text import as_retreats, cases, read_orders
from tests.adjudicator.helpers import names, needs_shared, orders, owners, summary, units

needs_text = needs_shared("datc/DATC_v3_0.html")
PREFERRED = preset("2023").with_switches({"convoy_paradox": "szykman"})

NOTHING_MOVES = """
    A.1 A.2 A.3 A.4 A.6 A.7 A.9 A.10 A.11 A.12 B.1 B.3 B.5 B.7 B.8 B.11 B.13 B.15 C.3 C.7 C.8 C.9
    D.1 D.3 D.4 D.10 D.11 D.12 D.13 D.25 D.26 D.27 D.28 D.29 D.30 D.31 D.32
    E.2 E.3 E.4 E.6 E.7 E.8 E.10 E.12 E.13 E.14 E.15 F.1 F.2 F.16 F.17 F.18 F.19 F.23 G.2 G.7 G.19
"""
SOMETHING_MOVES = """
    A.5 LON / YOR; A.8 VEN / TRI; B.2 GAS; B.4 GAS; B.6 NAO / MAO; B.9 WES; B.10 SPA; B.12 GAS;
    C.1 ANK CON SMY; C.2 ANK CON SMY; C.4 BUL SER TRI; C.5 NAP / ION; C.6 BEL LON;
    D.2 TRI / VEN; D.5 MUN; D.6 BER; D.7 LVN / BAL; D.8 ALB / GRE; D.9 VEN / TRI; D.14 VEN / TRI; D.15 BLA / ANK;
    D.16 BEL / LON; D.17 ANK / CON; D.18 BLA / ANK; D.19 BLA / ANK; D.20 NTH / ENG; D.21 SIL / MUN; D.22 MUN / KIE;
    D.23 LYO / SPA; D.24 WES / LYO; D.33 BUL SER; D.34 BER / PRU;
    E.1 BER KIE / PRU; E.5 NWG / NTH; E.9 NTH NWY; E.11 POR SPA;
    F.3 LON; F.4 LON; F.5 LON; F.6 SKA / NTH; F.7 SKA / NTH; F.8 BEL SKA / NTH; F.9 LON MAO / ENG;
    F.10 LON MAO / ENG; F.11 LON MAO / ENG; F.12 LON MAO / IRI; F.13 DEN LON / NTH; F.14 WAL / ENG;
    F.15 NAF WAL / ENG; F.20 EAS / ION; F.21 MAO NWY / CLY NAO; F.22 EDI PIC / ENG NTH; F.24 EDI / NTH;
    F.25 DEN YOR / HOL NWY;
    G.1 NWY SWE; G.3 BRE PIC / ENG; G.4 BRE PIC / BEL ENG; G.5 APU ROM; G.6 EDI LVP; G.8 HOL NTH; G.9 NWY SWE;
    G.10 NWY / SWE; G.11 NTH / SKA; G.12 EDI LVP; G.13 ALB / TRI; G.14 NWY / SWE; G.15 LON / BEL; G.16 NWY SWE;
    G.17 NWY SWE; G.18 BEL LON; G.20 BRE / ENG;
    H.1 ION TYR / GRE TRI; H.2 FIN LVP RUH / EDI HOL NWY; H.3 RUH / HOL; H.4 RUH / HOL; H.5 BLA / ANK;
    H.6 TRI / VIE; H.7 SIL TRI / BOH VIE; H.8 FIN LVP RUH / EDI HOL NWY; H.9 BER HEL / KIE PRU;
    H.10 BER WAR / KIE PRU; H.11 GAS / MAR; H.12 BRE EDI / ENG LVP; H.13 PAR / PIC; H.14 MAR PAR / BUR PIC;
    H.15 SPA / POR; H.16 TYS / WES
"""
MOVEMENT = dict.fromkeys(NOTHING_MOVES.split(), "") | dict(
    case.strip().split(maxsplit=1) for case in SOMETHING_MOVES.split(";")
)
# Cases whose units do not stand as their orders say.
UNITS = {"A.6": "E: F LON", "B.10": "F: F SPA/SC", "B.11": "F: F SPA/NC"}
# What the text says of each book, where that is not the preferred result.
DEPARTURES = {
    "2023": {"F.17": "BRE / LON"},
    "2000": {"F.17": "BRE / LON"},
    "1982": {
        "F.17": "BRE / LON",
        "F.18": "LON / BEL",
        "F.19": "ROM / TYS",
        "F.20": "",
        "F.21": "NWY / CLY",
    },
    "1971": {
        **dict.fromkeys(["F.9", "F.10", "F.11"], "MAO / ENG"),
        **dict.fromkeys(["G.2", "G.7"], "NWY SWE"),
        "F.17": "BRE / LON",
        "F.19": "ROM / TYS",
        "G.11": "SWE / NWY",
        "G.19": "MAR SPA",
    },
}
# Cases that the text leaves unanswered for a book, or that use a tag which the book does not have.
UNANSWERED = {"1982": {"F.25", "G.8", "G.20"}, "1971": {"F.13", "F.20", "G.8", "G.20", "H.12"}}

RETREATS = {
    **{number: {} for number in ["H.1", "H.2", "H.3", "H.7", "H.8", "H.14"]},
    "H.4": {"HOL": "BEL"},
    "H.10": {"PRU": "BER"},
}
WAYS_OUT = {
    "F.7": ("NTH", "HOL", True),
    "H.5": ("ANK", "BLA", False),
    "H.6": ("VIE", "BOH", False),
    "H.9": ("KIE", "BER", True),
    "H.11": ("MAR", "GAS", True),
    "H.12": ("LVP", "EDI", True),
    "H.13": ("PIC", "LON", False),
    "H.15": ("POR", "SPA/NC", False),
    "H.16": ("WES", "SPA/SC", False),
}
# Units, centres, orders, and the units that are built or removed.
ADJUSTMENTS = {
    "B.14": ("", "R: STP", "R: F STP B", []),
    "I.1": ("G: A RUH, A SIL", "G: BER KIE MUN", "G: A WAR B, A KIE B, A MUN B", ["A KIE"]),
    "I.2": ("", "R: MOS", "R: F MOS B", []),
    "I.3": ("G: A BER", "G: BER KIE", "G: A BER B", []),
    "I.4": ("R: F STP/SC", "R: STP MOS", "R: A STP/NC B", []),
    "I.5": ("R: A PRU", "G: KIE; R: BER", "G: A BER B", []),
    "I.6": ("", "G: WAR", "G: A WAR B", []),
    "I.7": ("", "R: MOS WAR", "R: A MOS B, A MOS B", ["A MOS"]),
    "J.1": ("F: A PAR, A PIC", "F: PAR", "F: F LYO D, A PIC D, A PAR D", ["A PIC"]),
    "J.2": ("F: A PAR, A PIC, F LYO", "F: PAR", "F: A PAR D, A PAR D", ["A PAR", "F LYO"]),
    "J.3": ("R: A LVN, A SWE", "R: STP", "", ["A SWE"]),
    "J.4": ("R: A LVN, A UKR", "R: MOS", "", ["A LVN"]),
    "J.5": ("R: F SKA, F BER", "R: STP", "", ["F BER"]),
    "J.6": ("R: F BOT, F NTH", "R: MUN", "", ["F BOT"]),
    "J.7": ("R: A BOH, F SKA, F NTH", "R: STP WAR", "", ["F NTH"]),
    "J.8": ("R: A TYR, F BAL", "R: WAR", "", ["A TYR"]),
    "J.9": ("R: A GRE, A SEV, F BAL", "R: STP SEV", "", ["A GRE"]),
    "J.9 again": ("R: A GRE, A SEV, F SKA", "R: STP SEV", "", ["A GRE"]),
    "J.10": ("I: A GRE, A PIE", "I: NAP", "", ["A PIE"]),
    "J.11": ("I: A WAR, A TUS", "I: WAR", "", ["A TUS"]),
}


def resolve_case(number, rules=PREFERRED):
    given = read_orders(cases()[number][0])
    return resolve(units(UNITS[number]) if number in UNITS else [order.unit for order in given], given, rules)


@needs_text
def test_every_case_in_the_text_is_covered():
    assert len(cases()) == 164
    assert {number.split()[0] for number in MOVEMENT | ADJUSTMENTS} == set(cases())
    assert {number for number in MOVEMENT if number.startswith("H")} <= set(RETREATS | WAYS_OUT)


@needs_text
@pytest.mark.parametrize("number", MOVEMENT)
def test_movement(number):
    resolution = resolve_case(number)
    assert summary(resolution) == MOVEMENT[number]
    assert all(outcome.explain().endswith(".") for outcome in resolution.outcomes.values())


@needs_text
@pytest.mark.parametrize("edition", DEPARTURES)
def test_each_book_departs_from_the_preferred_results_only_where_the_text_says(edition):
    answered = [number for number in MOVEMENT if number not in UNANSWERED.get(edition, ())]
    results = {number: summary(resolve_case(number, preset(edition))) for number in answered}
    assert {number: result for number, result in results.items() if result != MOVEMENT[number]} == DEPARTURES[edition]


@needs_text
def test_b2_infers_the_only_coast():
    assert resolve_case("B.2").moved == {"GAS": "SPA/NC"}


@needs_text
def test_d31_support_is_impossible_from_the_only_fleet_that_could_convoy():
    move, support = read_orders(cases()["D.31"][0])
    assert is_possible(move, ["BLA"])
    assert not is_possible(support, ["BLA"])


@needs_text
@pytest.mark.parametrize("number", RETREATS)
def test_retreats(number):
    resolution = resolve_case(number)
    retreats = resolve_retreats(resolution, as_retreats(read_orders(cases()[number][1])))
    assert retreats.moved == RETREATS[number]
    assert {unit.province for unit in retreats.removed} == set(resolution.dislodged) - set(RETREATS[number])
    assert set(resolution.units) <= set(retreats.units)


@needs_text
@pytest.mark.parametrize("number", WAYS_OUT)
def test_where_a_unit_may_retreat(number):
    province, destination, allowed = WAYS_OUT[number]
    assert (destination in resolve_case(number).dislodged[province].retreats) == allowed


@pytest.mark.parametrize("number", ADJUSTMENTS)
def test_adjustments(number):
    on_board, centres, given, changed = ADJUSTMENTS[number]
    result = resolve_adjustments(units(on_board), owners(centres), orders(given), PREFERRED)
    assert names(result.built + result.removed) == changed
