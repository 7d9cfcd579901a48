"""An error is tied to its correction by what changed, and no correction is claimed that was not printed."""

import pytest

from tests.replay.zines import FALL, NEXT_FALL, NEXT_SPRING, SEASONS, SPRING, edited, game, orders, played

WRONG = edited(NEXT_SPRING, "A Par-Bur, A Mar", "<u>A Par-Bur</u>, A Mar")


@pytest.mark.parametrize(
    "note",
    [
        "GM notes: I goofed last time. The French army did get to Burgundy, of course.",
        "Oops! A Par-Bur should have succeeded.",
        "Game Notes:\n1) Frost was quick to point out my mistake in Burgundy, and all players were told.",
    ],
)
def test_a_note_corrects_an_error_however_it_is_worded(note):
    (finding,) = game(SPRING, FALL, WRONG, f"{NEXT_FALL}\n{note}\n").findings
    assert (finding.phase, finding.verdict, finding.sequel) == ("S1902M", "error", "corrected")
    assert "It was corrected in The Quill 4" in finding.message


def test_with_no_note_a_wrong_mark_that_the_game_ignored_is_a_misprint():
    (finding,) = game(SPRING, FALL, WRONG, NEXT_FALL).findings
    assert (finding.verdict, finding.correction) == ("misprint", None)


def test_press_corrects_nothing():
    press = "\nPress:\nPARIS to GM: Your mistake in Burgundy will not be forgotten.\n"
    (finding,) = game(SPRING, FALL, WRONG, NEXT_FALL + press).findings
    assert finding.correction is None


def test_a_chart_that_missed_a_capture_and_was_put_right():
    wrong = edited(
        FALL,
        "Bud, Tri, Ser, Gre = 4. Builds A Bud", "Bud, Tri, Vie, Ser, Gre = 5",
        "War, Vie, Rum, Swe = 7. Builds A Mos, A War, A Sev", "War, Rum, Swe = 6",
    )  # fmt: skip
    revised = "1980XY  Winter 1901\n" + FALL[FALL.index("Supply") :] + "\nGM notes: my mistake, Vienna is Russian.\n"
    (finding,) = game(SPRING, wrong, revised, NEXT_SPRING).findings
    assert (finding.phase, finding.verdict, finding.provinces, finding.sequel) == (
        "F1901M",
        "error",
        ("VIE",),
        "corrected",
    )


def test_one_reprinted_order_does_not_replace_the_season():
    correction = "1980XY  Spring 1902 (corrected)\nItaly (Irwin): A Ven-Pie.\n"
    found = game(*SEASONS[:3], correction, edited(NEXT_FALL, "A Ven H", "A Pie H"))
    read = orders(found, "S1902M")
    assert (len(read), "A VEN - PIE" in read, found.findings) == (34, True, ())


def test_a_typists_forgotten_underline_is_no_proof():
    (finding,) = game(edited(SPRING, "<u>F Sev-Bla</u>", "F Sev-Bla")).findings
    assert finding.verdict == "unclear"


def test_an_army_and_a_fleet_that_change_places_are_one_error():
    swap = ("F Nwy H, A Bel H", "A Nwy H, F Bel H")
    (finding,) = played({2: swap, 3: swap}).findings
    assert (finding.verdict, set(finding.provinces)) == ("error", {"NWY", "BEL"})


def test_a_wrong_count_of_builds_that_the_gm_owns_to():
    fall = edited(FALL, "Tun = 4. Builds F Nap.", "Tun (4) Build 2")
    spring = edited(NEXT_SPRING, "(Irwin): ", "(Irwin): Build F Nap.. ") + "\nMy error: Italy had one build, not two.\n"
    (finding,) = game(SPRING, fall, spring).findings
    assert (finding.verdict, finding.sequel) == ("error", "corrected")
