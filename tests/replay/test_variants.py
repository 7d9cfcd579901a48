import pytest

from adjudicator.board import BOARD, in_play
from replay.history import reproduced
from tests.replay.zines import SPRING, edited, game, orders, verdicts

COLONIAL = """
Teal (Colonial Diplomacy)  Spring 1901
Britain (Ames): F Ade-Red, F Bom H, A Del-Pun, F Hon H, A Mad-Hyd, F Sin-Mal.
China (Bell): A Can H, <u>A Mac-Seo</u>, A Pek-Mon, A Sha H, A Sik-Kag.
France (Cole): F Ann H, A Coc-Cam, A Ton-May.
Holland (Dunn): A Bor H, F Jav H, F Sum H.
Japan (Egan): A Kyo H, F Kyu-Yel, F Ota H, F Tok H.
Russia (Fry): A Mos H, F Ode H, A Oms H, F Por H, <u>A Vla-Seo</u>.
Turkey (Gray): A Ang H, F Bag H, F Con H.
"""
COLONIAL_FALL = """
Teal (Colonial Diplomacy)  Fall 1901
Britain (Ames): F Red H, F Bom H, A Pun H, F Hon H, A Hyd H, F Mal H.
China (Bell): A Can H, A Mac H, A Mon H, A Sha H, A Kag H.
France (Cole): F Ann H, A Cam H, A May H.
Holland (Dunn): A Bor H, F Jav H, F Sum H.
Japan (Egan): A Kyo H, F Yel H, F Ota H, F Tok H.
Russia (Fry): A Mos H, F Ode H, A Oms H, F Por H, A Vla H.
Turkey (Gray): A Ang H, F Bag H, F Con H.
"""
CHAT = (
    "It is a long way to go, but I see a chance to win here. Would you roll a six-sided die for a tiny prize, friends?"
)
JOKES = "F Tri-Moon, A Ser-Nowhere, A Tyr-Bedtime, A Boh-Lunch, A Gal-Jupiter, F Alb-Atlantis, F Adr-Xanadu"
UNMAPPED = """
Kestrel 1980Bcv  Spring 1801
Zembla (Ames): A Quxley-Wibble, A Zogton S A Quxley-Wibble, F Kepler Sea C A Jixby-Yigg, A Jixby-Yigg.
Oz (Bell): <u>A Wibble H</u>, <u>A Vugg-Marsh</u>, A Emerald H.
Lilliput (Cole): <u>A Mildendo-Marsh</u>, F Blefuscu H, A Belfaborac-Quorn.
Erewhon (Dunn): A Zubrow H, <u>A Nosnibor-Zubrow</u>, A Yram-Arowhena.
"""


def test_a_named_board_is_played_on_and_put_away():
    found = game(COLONIAL, COLONIAL_FALL)
    assert (found.variant, found.board, found.findings) == (True, "Colonial", ())
    assert orders(found, "S1901M")["A VLA - SEO"] == "failed"
    assert "A KAG" in next(held.units for held in found.final_position if held.power == "China")
    assert in_play() is BOARD


def test_a_wrong_result_on_a_board_is_an_error():
    found = game(
        edited(COLONIAL, "A Ton-May", "A Ton-Cam", "A Coc-Cam", "<u>A Coc-Cam</u>"),
        edited(COLONIAL_FALL, "A May H", "A Coc H"),
    )
    assert verdicts(found) == [("S1901M", "error", "move")]
    assert "Cambodia" in found.findings[0].message


def test_what_the_railway_could_explain_is_no_error():
    found = game(edited(COLONIAL, "A Oms H", "A Oms-Irk"), edited(COLONIAL_FALL, "A Oms H", "A Irk H"))
    assert "A OMS - IRK" in orders(found, "S1901M")
    assert "error" not in {finding.verdict for finding in found.findings}


def test_a_standard_game_may_have_a_boards_name_for_its_title():
    found = game(edited(SPRING, "1980XY", "1980XY Colonial Diplomacy"))
    assert (found.variant, found.board) == (False, None)


def test_a_variant_is_replayed_in_its_own_names():
    found = game(UNMAPPED)
    agreed, compared = reproduced(found.phases)
    assert agreed == compared >= 7
    assert orders(found, "S1801M")["A VUGG - MARSH"] == "failed"
    assert (found.board, found.findings) == (None, ())


def test_without_a_board_a_difference_is_only_unclear():
    found = game(edited(UNMAPPED, "<u>A Vugg-Marsh</u>", "A Vugg-Marsh"))
    assert verdicts(found) == [("S1801M", "unclear", "move")]


@pytest.mark.parametrize("own_order", ["F Tri-Alb, Nukes Rom and Nap", "F Tri-Alb", f"F Tri-Alb.\n{CHAT}", JOKES])
def test_a_variant_on_the_standard_map_keeps_its_orders_unjudged(own_order):
    found = game(edited(SPRING, "1980XY", "1980Bcv", "<u>A Par-Bur</u>", "A Par-Bur", "F Tri-Alb", own_order))
    assert orders(found, "S1901M")["A PAR - BUR"] == "succeeded"
    assert reproduced(found.phases) == (0, 0)
    assert not found.findings
