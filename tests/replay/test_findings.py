import pytest

from adjudicator.rules import preset
from extract.reports.crops import Line
from replay.game import check_reports
from tests.replay.zines import (
    FALL,
    NEXT_FALL,
    NEXT_SPRING,
    SEASONS,
    SPRING,
    edited,
    game,
    orders,
    played,
    statements,
    verdicts,
)


def test_a_clean_game_has_no_findings():
    found = game(*SEASONS)
    assert [record.phase for record in found.phases] == ["S1901M", "F1901M", "W1901A", "S1902M", "S1902R", "F1902M"]
    assert not found.findings


OVERLOOKED_SUPPORT = {2: ("A Par-Bur, A Mar", "<u>A Par-Bur</u>, A Mar"), 3: ("A Bur H", "A Par H")}


def test_an_overlooked_support_is_one_finding_with_its_cause():
    (finding,) = played(OVERLOOKED_SUPPORT).findings
    assert (finding.phase, finding.verdict, finding.provinces, finding.sequel) == (
        "S1902M",
        "error",
        ("PAR", "BUR"),
        "stood",
    )
    assert finding.message == (
        "French A PAR - BUR is published as having failed. By the 1971 rules it succeeds. It had strength 2, with "
        "support from Marseilles, against 1 in Burgundy. The GM seems to have overlooked A MAR S A PAR - BUR. "
        'The page has "A Par-Bur". The ruling stood.'
    )
    assert (finding.issue.number, finding.source.line) == ("3", 5)


def test_one_look_alike_letter_accuses_nobody():
    # F Kie-Hol would rightly have failed.
    changes = {2: ("F Kie-Bal", "<u>F Kie-Hel</u>"), 3: ("F Bal H", "F Kie H")}
    (finding,) = played(changes).findings
    assert finding.verdict == "unclear"
    assert "may be F KIE - HOL" in finding.message


def test_a_name_is_not_mended_into_a_province_where_another_power_stands():
    season = edited(NEXT_SPRING, "A Ven H", "A Trl H")
    assert "A TYR H" in orders(game(season), "S1902M")


def test_a_unit_from_nowhere_is_found_in_its_first_season_though_it_is_dislodged():
    changes = {
        2: ("A Ser H, F Gre H.", "A Ser H, F Gre H, <u>A Apu H</u> (ret-Rom).", "A Ven H, A Tun H, F Ion H, F Nap-Tys",
            "A Ven-Apu, A Tun H, F Ion H, F Nap S A Ven-Apu"),
        3: ("F Gre H.", "F Gre H, A Rom H.", "A Ven H", "A Apu H", "F Tys H", "F Nap H"),
    }  # fmt: skip
    assert [(found.phase, found.provinces) for found in played(changes).findings] == [("S1902M", ("APU",))]


def test_a_retreat_that_we_mended_does_not_make_a_build_illegal():
    # The attacker came from Bul, so Bud is the likelier reading.
    fall = edited(
        FALL,
        "A Tri H, A Ser S F Alb-Gre, F Alb-Gre", "A Tri H, <u>A Ser H</u> (ret-Bul), F Alb-Gre",
        "A Ukr S F Sev-Rum, A Gal-Vie, F Sev-Rum", "A Ukr H, A Rum S Turkish A Bul-Ser, F Sev H",
        "<u>A Bul-Gre</u>, <u>A Con-Bul</u>", "A Bul-Ser, A Con-Bul",
    )  # fmt: skip
    assert not [found for found in game(fall).findings if found.fault == "build" and "BUD" in found.provinces]


def test_without_the_next_issue_the_sequel_is_unknown():
    (finding,) = game(SPRING, FALL, edited(NEXT_SPRING, *OVERLOOKED_SUPPORT[2])).findings
    assert (finding.verdict, finding.sequel) == ("error", "unknown")


def test_where_marks_are_lost_the_ruling_is_inferred_and_said_to_be():
    texts = [
        text.replace("<u>", "").replace("</u>", "") for text in (*SEASONS[:3], edited(NEXT_FALL, "A Bur H", "A Par H"))
    ]
    (finding,) = game(*texts).findings
    assert finding.verdict == "error"
    assert "to judge by where the units stand afterwards" in finding.message


def from_1902(old, new):
    return {2: (old, new), 3: (old, new)}


NO_NAPLES_BUILD = {2: (", F Nap-Tys", ""), 3: (", F Tys H", "")}
SLIPS = {
    "missed dislodgement": (
        {
            2: ("A Tri-Vie, A Bud", "<u>A Tri-Vie</u>, A Bud", " (ret-Gal)", ""),
            3: ("A Vie H", "A Tri H", "A Gal H", "A Vie H"),
        },
        "S1902M",
        "dislodgement",
    ),
    "false dislodgement": ({2: ("A Hol H", "A Hol H (ret-Ruh)"), 3: ("A Hol H", "A Ruh H")}, "S1902M", "dislodgement"),
    "illegal retreat": ({2: ("ret-Gal", "ret-Tri"), 3: ("A Gal H", "A Tri H")}, "S1902R", "retreat"),
    "vanishes": (from_1902("A Tun H, ", ""), "S1902M", "unit"),
    "appears": (from_1902("A Tun H", "A Tun H, A Pie H"), "S1902M", "unit"),
    "changes type": (from_1902("A Tun H", "F Tun H"), "S1902M", "unit"),
    "wrong owner": ({1: ("Ven, Tun = 4. Builds F Nap", "Ven = 3. No change")} | NO_NAPLES_BUILD, "F1901M", "centre"),
    "wrong count": ({1: ("Tun = 4. Builds F Nap", "Tun = 3. No change")} | NO_NAPLES_BUILD, "F1901M", "centre"),
    "extra build": (
        {1: ("Builds F Nap", "Builds F Nap, A Rom")} | from_1902("A Tun H", "A Tun H, A Rom H"),
        "W1901A",
        "build",
    ),
    "build away from home": (
        {1: ("A War, A Sev", "A War, A Fin")} | from_1902("A Sev H", "A Fin H"),
        "W1901A",
        "build",
    ),
    "needless removal": (
        {
            1: ("Builds F Nap", "Removes A Ven"),
            2: (", F Nap-Tys", "", "A Ven H, ", ""),
            3: (", F Tys H", "", "A Ven H, ", ""),
        },
        "W1901A",
        "removal",
    ),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_each_kind_of_slip_is_one_error(slip):
    changes, phase, fault = SLIPS[slip]
    assert verdicts(played(changes)) == [(phase, "error", fault)]


def test_a_plain_misprint():
    found = played({1: ("F Mid-Por", "F Mid-Par")})
    assert verdicts(found) == [("F1901M", "misprint", "order")]
    assert "F MAO - POR" in orders(found, "F1901M")


def test_a_mended_slip_is_a_note_and_no_finding():
    found = played({0: ("A Bud-Ser", "A Eud-Ser", "A Mar-Spa", "A War-Spa")})
    assert not found.findings
    assert [(o.printed, o.order, o.note) for o in found.phases[0].orders if o.note] == [
        ("A Eud-Ser", "A BUD - SER", '"Eud" read as Budapest'),
        ("A War-Spa", "A MAR - SPA", '"War" read as Marseilles'),
    ]


@pytest.mark.parametrize(
    "changes",
    [
        {2: ("<u>A Mun-Bur</u>", "A Mun-Bur")},
        {2: ("A Tun H, ", "")},
        {2: ("A Tun H", "A Tun H, <u>A Pie-Tyr</u> (nsu)")},
        {2: ("A Ven H", "<u>A Ven-Mun</u>")},
        {2: ("A Ven H, A Tun H, F Ion H, F Nap-Tys", "NMR"), 3: ("F Tys", "F Nap")},
        {2: (" (ret-Gal)", "")},
        {1: (FALL[FALL.index("Supply") :], "")},
        {1: ("Bre, Mar, Par", "Bre, War, Pax")},
    ],
    ids=[
        "lost underline",
        "unordered unit",
        "no such unit",
        "impossible order",
        "NMR",
        "unprinted retreat",
        "unprinted winter",
        "slips in the chart",
    ],
)
def test_innocent_oddities_are_no_findings(changes):
    assert not played(changes).findings


def test_a_ruined_order_that_could_explain_a_ruling_makes_it_unclear():
    changes = {2: (*OVERLOOKED_SUPPORT[2], "A Mar S A Par-Bur", "A Mar ;:x#q"), 3: OVERLOOKED_SUPPORT[3]}
    assert "error" not in {finding.verdict for finding in played(changes).findings}


def test_a_lost_paragraph_accuses_no_one():
    germany = "Germany (Gould): <u>A Mun-Bur</u>, A Kie-Hol, F Den H.\n"
    assert "error" not in {finding.verdict for finding in played({1: (germany, "")}).findings}


def test_a_repair_does_not_tidy_a_confirmed_error_away():
    changes = {2: (*OVERLOOKED_SUPPORT[2], "A Mar S A Par-Bur", "A Max S A Pax-Bnr"), 3: OVERLOOKED_SUPPORT[3]}
    assert verdicts(played(changes)) == [("S1902M", "error", "move")]


GILLILAND = """
{}Q Spring 1905
England (Eames): <u>F Den-Kie</u> (annihilated), <u>F Nth-Den</u>, F Hel S F Nth-Den
Russia (Rudge): <u>A Ber-Kie</u>, F Ska-Den, F Bal S F Ska-Den
"""


def test_the_chalker_ruling_was_defensible_in_1966():
    (finding,) = game(GILLILAND.format(1966), year=1966).findings
    assert (finding.verdict, finding.rule) == ("rule-difference", "chalker")


def test_the_chalker_ruling_is_an_error_in_1985():
    assert verdicts(game(GILLILAND.format(1985), year=1985)) == [("S1905M", "error", "dislodgement")]


def test_a_games_own_rules_hold():
    rules = preset("1982").with_switches({"chalker": True})
    assert not game(GILLILAND.format(1985), year=1985, rules=rules).findings


def test_moving_an_unordered_unit_by_its_support_is_a_house_rule():
    (finding,) = played({2: ("A Par-Bur, A Mar", "A Mar")}).findings
    assert (finding.verdict, finding.rule) == ("rule-difference", "implicit_orders")


def test_one_report_is_checked_without_a_game_number():
    text = "Spring 1905\nFrance: A Par-Bur, A Mar S A Par-Bur\nGermany: A Mun-Bur (FAILED), A Ber-Kie (FAILED)"
    (found,) = check_reports(statements(text, all_reports=True))
    assert [finding.provinces for finding in found.findings] == [("BER", "KIE")]


def test_a_second_look_clears_a_misread_order():
    texts = (
        SPRING,
        FALL,
        edited(NEXT_SPRING, *OVERLOOKED_SUPPORT[2]),
    )
    asked = []

    def look(sources):
        asked.extend(sources)
        support = [source for source in sources if source.line == 5][-1]
        return [[Line("A Mar S A Spa-Gas")] * 3 if source is support else [] for source in sources]

    assert verdicts(game(*texts, scanned=True)) == [("S1902M", "error", "move")]
    found = game(*texts, scanned=True, second_look=look)
    assert {source.line for source in asked} == {5, 6}
    assert "error" not in {finding.verdict for finding in found.findings}


@pytest.mark.parametrize(
    "orders_given",
    [
        "<u>A Par-Bur</u>, A Mar S GERMAN A Par-Bur",
        "<u>A Par-Bur</u>, A Mar S F Par-Bur",
        "<u>A Par-Bur</u>, A Mar S A Par-Bur (nso)",
        "<u>A Par-Bur</u>, A Mar S A Par-Bur, A Mar-Pie",
    ],
    ids=["wrong nation", "wrong unit", "called void", "two orders"],
)
def test_a_strict_gm_is_not_accused(orders_given):
    found = played({2: ("A Par-Bur, A Mar S A Par-Bur", orders_given), 3: OVERLOOKED_SUPPORT[3]})
    assert "error" not in {finding.verdict for finding in found.findings}


def test_a_retreat_on_offer_may_be_declined():
    assert not played({3: ("A Gal H, ", "")}).findings


def test_a_retreat_that_opens_the_next_seasons_paragraph():
    found = played(
        {2: ("(ret-Gal)", "(dislodged)"), 3: ("(Rudge): ", "(Rudge): Retreat A Vie-Gal.. A Sev-Arm, ", ", A Sev H", "")}
    )
    assert not found.findings
    assert [order.printed for order in found.phases[4].orders] == ["A Vie-Gal"]
    assert "A SEV - ARM" in orders(found, "F1902M")


def test_a_chart_printed_before_a_retreat_is_not_wrong():
    fall = """1980XY Fall 1905
        Austria (Abbot): A Bud-Rum, A Gal S A Bud-Rum. Owns: Bud, Ser, Rum (3).
        Russia (Rudge): A Rum H (dislodged), A Mos H. Owns: Mos, Sev (2)."""
    assert not game(fall, "1980XY Autumn 1905\nRussia: A Rum retreats to Ser").findings


def test_units_of_a_silent_power_may_stand_in_the_way():
    report = (
        "1980XY Spring 1905\nFrance (Frost): <u>A Par-Bur</u>, A Mar H\nGermany (Gould): NMR\nItaly (Irwin): A Ven H"
    )
    assert verdicts(game(report)) == [("S1905M", "unclear", "move")]


def test_a_unit_vanishes_though_a_comrade_takes_its_place():
    found = played({2: ("A Bul H, A Con H", "A Con-Bul"), 3: ("A Con H, ", "")})
    (finding,) = found.findings
    assert (finding.phase, finding.verdict, finding.provinces) == ("S1902M", "error", ("BUL",))


def test_a_slip_does_not_take_the_unit_that_another_order_names():
    spring = edited(SPRING, "A Vie-Tri, A Bud-Ser", "A Vie-Trl, A Bud-Tri")
    fall = edited(FALL.partition("Supply")[0], "A Tri H, A Ser S F Alb-Gre", "A Trl-Boh, A Tri S A Ven")
    assert {"A TYR - BOH", "A TRI S A VEN"} <= orders(game(spring, fall), "F1901M").keys()


def test_a_rare_abbreviation_used_twice_is_no_slip():
    spring = edited(SPRING, "A Ven H", "A Ven-Trl", "A Vie-Tri", "<u>A Vie-Trl</u>", "A Ven-Trl", "<u>A Ven-Trl</u>")
    found = game(spring)
    assert {"A VEN - TYR", "A VIE - TYR"} <= orders(found, "S1901M").keys()
    assert not found.findings


def test_a_unit_disbands_after_a_full_stop_that_shortens_its_province():
    found = played({2: (" (ret-Gal)", "", "F Smy-Aeg.", "F Smy-Aeg.\nRetreats: Russian A Vie. disbands.")})
    assert "A VIE D" in orders(found, "S1902R")


def test_an_unread_retreat_to_a_closed_province_accuses_nobody():
    found = played({2: (" (ret-Gal)", ""), 3: ("A Gal H", "A Tri H")})
    assert "error" not in [finding.verdict for finding in found.findings]


def test_an_order_that_suits_two_units_takes_the_one_that_is_left():
    before = (
        "1980XY  Spring 1904\nEngland (Eames): A Lvp H, A StP-Lvn.\nFrance (Frost): A Par H.\nItaly (Irwin): A Rom H."
    )
    after = edited(before, "Spring", "Fall", "A Lvp H, A StP-Lvn", "A Liv H, A Liv-Edi")
    assert {"A LVN H", "A LVP - EDI"} <= orders(game(before, after), "F1904M").keys()


def test_a_build_behind_an_unmarked_move_is_no_accusation():
    fall = edited(FALL, "<u>A Bul-Gre</u>, <u>A Con-Bul</u>", "A Con-Bul", "Builds F Smy", "Builds A Con")
    found = game(SPRING, fall.replace("<u>", "").replace("</u>", ""))
    assert not found.findings


def test_a_support_that_names_the_wrong_unit_may_be_the_typists():
    changes = ("A Tri-Vie, A Bud S A Tri-Vie, A Ser H", "A Tri-Vie, A Bud S A Ser-Vie, A Ser H")
    unsupported = ("A Tri-Vie, A Bud S A Tri-Vie, A Ser H", "A Tri-Vie, A Bud H, A Ser H")
    assert "error" not in {finding.verdict for finding in played({2: changes}).findings}
    assert "error" in {finding.verdict for finding in played({2: unsupported}).findings}
