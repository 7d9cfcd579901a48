"""Centre charts and adjustments: their figures, and what real gamesmasters get wrong in them."""

import pytest

from tests.replay.zines import FALL, NEXT_SPRING, SPRING, edited, game, orders, played, record, verdicts

ITALY = "Nap, Rom, Ven, Tun = 4. Builds F Nap."


@pytest.mark.parametrize(
    "line",
    [
        "NAP,ROM,VEN,tun (has 3, bld 1)",
        "Nap, Rom, Ven, Tun = 4   Build 1",
        "Naples, Rome, Tunis, Venice.\nItaly: 4 Supply centers, 3 Units: Builds 1 unit.",
        "Nap, Rom, Tun, Ven.\nItaly:  Supp  4 Unit  3 Build  1",
        "Nap, Rom, Ven, Tun (has 3 or 4, bld 1 or even)",
        "Nap, Rom, Ven, Tun = 4. Builds F Nap.\nNeutral: none\nTotal: 34",
    ],
)
def test_a_count_of_units_is_not_one_of_centres(line):
    assert not played({1: (ITALY, line)}).findings


def test_a_wrong_count_of_builds_names_the_powers_centres():
    (finding,) = game(SPRING, edited(FALL, ITALY, "Nap, Rom, Ven, Tun (has 2, bld 2)")).findings
    assert (finding.verdict, finding.provinces) == ("error", ("NAP", "ROM", "TUN", "VEN"))
    assert '"Nap, Rom, Ven, Tun (has 2, bld 2)"' in finding.message


def test_a_first_years_chart_is_checked_with_no_spring_report():
    fall = edited(FALL, "F Bot-Swe", "<u>F Bot-Swe</u>", "F Den H", "<u>F Den-Swe</u>")
    assert [(found.verdict, found.provinces) for found in game(fall).findings] == [("error", ("SWE",))]


def test_a_build_that_the_gm_refused_is_no_error():
    found = played({1: ("Builds F Nap.", "Builds F Nap, A Pie (imp).")})
    assert (orders(found, "W1901A")["A PIE B"], found.findings) == ("failed", ())


def test_cells_that_run_onto_a_second_line():
    moves = FALL.partition("Supply")[0]
    chart = """
1980XY  Winter 1901
Austria    Bud, Tri, Ser,      Build A Bud
   4       Gre
England    Edi, Lon, Lvp,      Build F Lon,
   5       Nwy, Bel            F Edi
France     Bre, Mar, Par,      Build
           Spa, Por            F Bre, A Mar
"""
    winter = record(game(SPRING, moves + chart, NEXT_SPRING), "W1901A")
    assert [order.order for order in winter.orders] == ["A BUD B", "F LON B", "F EDI B", "F BRE B", "A MAR B"]
    assert next(h.centres for h in winter.position if h.power == "England") == ("BEL", "EDI", "LON", "LVP", "NWY")


def test_a_removal_needs_no_unit_letter():
    changes = {
        1: (ITALY, "Nap, Rom, Ven, Tun = 4. Builds F Nap. Disband Ion"),
        2: ("F Ion H, ", ""),
        3: ("F Ion H, ", ""),
    }
    found = played(changes)
    assert "F ION D" in orders(found, "W1901A")
    assert "unit" not in {fault for _, _, fault in verdicts(found)}


def test_a_line_that_has_run_into_another_settles_no_owner():
    chart = edited(
        FALL, "Edi, Lon, Lvp, Nwy, Bel = 5", "Edi, Lon = 3", "Ber, Kie, Mun,", "Ber, Kie, Mun, Lvp, Nwy, Bel,"
    )
    assert "error" not in {finding.verdict for finding in game(chart, NEXT_SPRING).findings}


def test_a_whole_chart_vouches_for_a_list_when_the_year_before_is_not_held():
    later = edited(FALL, "1901", "1903", "Rum, Swe = 7", "Rum, Swe = 6", ", A War, A Sev.", ", A War.")
    assert verdicts(game(later)) == [("F1903M", "error", "centre")]
    assert not verdicts(game(edited(later, "Tri, Ser, Gre = 4", "Tri, Ser, Gre, War = 5")))


def test_units_are_not_counted_against_a_chart_whose_fall_is_not_held():
    chart = edited(FALL.partition("1901:\n")[2], ITALY, "Nap, Rom, Ven = 3. Even.")
    units = "Position:\nItaly: has A Ven, A Tun, F Ion, F Nap.\nTurkey: has A Bul, A Con, F Bla.\n"
    assert not game(f"1980XY  Winter 1901\n{chart}\n{units}", NEXT_SPRING).findings
