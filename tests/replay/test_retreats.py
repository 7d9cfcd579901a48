"""What real gamesmasters get wrong in retreats, and the ways in which they print them."""

import pytest

from tests.replay.zines import NEXT_FALL, SEASONS, edited, game, orders, played, verdicts

# The Russian army in Vienna is dislodged from Trieste. Bohemia, Galicia and Tyrolia are open to it.
ALL_OPEN = "(retreat to Boh or Gal or Tyl or OTB)"


def offered(words, **changes):
    return played({2: ("(ret-Gal)", words), **{int(at[-1]): change for at, change in changes.items()}})


def test_a_right_offer_is_no_finding():
    assert not offered(ALL_OPEN).findings


def test_an_offer_that_lacks_an_open_province():
    (finding,) = offered("(retreat to Gal or Tyl or OTB)").findings
    assert (finding.phase, finding.verdict, finding.provinces) == ("S1902R", "error", ("VIE", "BOH"))
    assert "retreat to Gal or Tyl or OTB" in finding.message


def test_an_offer_of_a_closed_province():
    (finding,) = offered("(retreat to Boh or Bud or Gal or Tyl or OTB)").findings
    assert (finding.verdict, finding.provinces) == ("error", ("VIE", "BUD"))
    assert "it was occupied" in finding.message


def test_an_annihilation_with_a_retreat_open():
    # The offer in Fall shows that this GM says "annihilated" only where he sees no retreat.
    fall = edited(
        NEXT_FALL,
        "A Gal H, ", "", "A Bur H, A Mar H", "A Bur-Mun, A Mar H", "A Ven H", "A Ven H",
        "A Mun H", "<u>A Mun H</u> (retreat to Ber or Boh or Kie or Ruh or Tyl or OTB)",
        "A Sil H", "A Sil S French A Bur-Mun",
    )  # fmt: skip
    found = game(*SEASONS[:2], edited(SEASONS[2], "(ret-Gal)", "(annihilated)"), fall)
    assert ("S1902R", "error", "retreat") in verdicts(found)


def test_a_gm_who_offers_no_retreats_may_mean_that_none_was_ordered():
    assert not played({2: ("(ret-Gal)", "(annihilated)"), 3: ("A Gal H, ", "")}).findings


@pytest.mark.parametrize(
    "later",
    [
        "1980XY  Summer 1902\nRussia: A Vie-Gal.\n",
        "1980XY  Summer 1902\nRussia (Rudge): R a vie-GAL; has a UKR, a GAL, f RUM, f SWE, a MOS, a WAR, a SEV.\n",
        "1980XY  Summer 1902\nRussia retreats A Vie-Gal.\n",
    ],
)
def test_a_retreat_in_an_issue_of_its_own_adds_to_the_season(later):
    found = game(*SEASONS[:2], edited(SEASONS[2], "(ret-Gal)", ALL_OPEN), later, NEXT_FALL)
    assert (len(orders(found, "S1902M")), orders(found, "S1902R")) == (34, {"A VIE R GAL": None})
    assert not found.findings


def test_a_retreat_that_the_gm_refused_is_no_error():
    later = "1980XY  Summer 1902\nRussia: A Vie-Tri (imp).\n"
    found = game(*SEASONS[:2], edited(SEASONS[2], "(ret-Gal)", ALL_OPEN), later, edited(NEXT_FALL, "A Gal H, ", ""))
    assert not found.findings


def test_a_unit_that_is_disbanded_ahead_of_the_next_moves():
    found = played({2: ("(ret-Gal)", ALL_OPEN), 3: ("A Ukr H, A Gal H", "NMR! Disband A Vie.. A Ukr H")})
    assert (orders(found, "S1902R"), found.findings) == ({"A VIE D": None}, ())


def test_each_retreat_ahead_of_the_moves_may_have_its_own_keyword():
    spring = ("A Ven H", "A Ven H", "A Bul H, A Con H, F Bla H", "A Bul-Rum, A Con H, F Bla S A Bul-Rum")
    spring += ("(ret-Gal)", "(dislodged)", "F Rum H", "<u>F Rum H</u> (dislodged)", "A Sev H", "A Sev-Arm")
    fall = ("(Rudge): ", "(Rudge): Retreat A Vie - Gal.. Retreat F Rum - Sev.. ", "F Rum H", "F Sev H")
    fall += ("A Sev H", "A Arm H", "A Bul H", "A Rum H")
    found = played({2: spring, 3: fall})
    assert (set(orders(found, "S1902R")), found.findings) == ({"A VIE R GAL", "F RUM R SEV"}, ())
