"""Which game a report is of, and what that game is called."""

import re

import pytest

from extract.source import IssueRef
from link.shelf_order import shelf_order
from tests.replay.zines import FALL, NEXT_SPRING, SPRING, edited, game, games

CHAT = "The post was late again, and the cat has been at the stencils, so do bear with me this month.\n\n" * 8
ADDRESSES = """
Country    Player       Address
Austria    Alice        12 Acorn Street
           Abbot        Newtown, NY 55555
England    Bill Eames   3 Beech Road, Oldtown
France     Carl Frost   9 Cedar Lane, Oldtown
Turkey     Dora         Box 44
           Tovey        Coldlake
                        CANADA
"""


def headed(text, heading):
    return text.replace("1980XY  ", heading)


def test_a_heading_far_from_its_report():
    found = game(headed(SPRING, f"HERON: 1980XY, Regular Diplomacy\n\n{CHAT}"))
    assert (found.id, found.names) == ("1980XY", ("HERON",))


def test_the_end_of_an_address_is_no_title_and_a_wrapped_name_is_whole():
    found = game(headed(SPRING, f"Heron (1980XY)\n\n{CHAT}{ADDRESSES}"))
    assert (found.id, found.names) == ("1980XY", ("Heron",))
    assert {seat.name for seat in found.seats if seat.power in ("Austria", "Turkey")} == {"Alice Abbot", "Dora Tovey"}


@pytest.mark.parametrize(
    "line",
    ["THE DUE DATE FOR FALL 1901 IS MAY 3RD", "Addresses of the Players", "Draw Defeated", "TURKEY WINS!!!"],
)
def test_a_deadline_a_section_or_a_result_is_no_title(line):
    assert game(headed(SPRING, f"1980XY\n\n{line}\n")).names == ()


def test_a_headline_that_changes_each_season_is_no_title():
    headlines = ("Fleets Sail", "Armies March", "Kaiser Sulks")
    texts = (
        text.replace("\nAustria (", f"\n{h}\nAustria (")
        for text, h in zip((SPRING, FALL, NEXT_SPRING), headlines, strict=True)
    )
    assert game(*texts).names == ()


def test_a_judges_name_joins_its_number():
    mail = ":: Judge: USXX  Game: heron  Variant: Standard\n:: Deadline: S1901M  Boardman: 1980XY\n\n"
    first = edited(SPRING, "1980XY  Spring 1901", f"{mail}Movement results for Spring of 1901.  (heron.001)")
    second = edited(FALL, "1980XY  Fall 1901", "Movement results for Fall of 1901.  (heron.002)")
    found = game(first, second)
    assert (found.id, found.names, found.variant, found.phases[-1].phase) == ("1980XY", ("heron",), False, "W1901A")


def test_a_judges_standard_game_with_no_number_is_no_variant():
    mail = ":: Judge: USXX  Game: heron  Variant: Standard\n\nMovement results for Spring of 1901.  (heron.001)"
    assert not game(edited(SPRING, "1980XY  Spring 1901", mail)).variant


def test_realpolitiks_turn_code_is_no_number():
    spring = edited(SPRING, "1980XY  Spring 1901", "Movement results for Spring of 1901.  (Heron 01S)")
    fall = edited(FALL, "1980XY  Fall 1901", "Movement results for Fall of 1901.  (Heron 01F)")
    assert game(spring, fall).id == "Heron"


def test_a_variants_edition_is_no_part_of_its_title():
    found = game(headed(SPRING, "Mercator XIV Blue Heron\n\n"))
    assert (found.id, found.variant) == ("Blue Heron", True)


def test_places_that_the_board_lacks_show_a_variant():
    others = "A Ven-Zor, A Rom S A Ven-Zor, A Quv-Xam, F Nap S A Quv-Xam"
    assert game(edited(SPRING, "A Ven H, A Rom-Apu, F Nap-Ion", others)).variant


def test_a_subzine_keeps_its_own_game_and_marks():
    guest = edited(SPRING, "1980XY", "1980ZZ  GM: Gus Guest ").replace("<u>", "").replace("</u>", " (fails)")
    guest = re.sub(r"\(([A-Z][a-z]+)\):", lambda name: f"({name[1][::-1].title()}son):", guest)
    found = {each.id: each for each in games(SPRING + "\nTHE ANNEXE, a subzine\n" + guest)}
    own, others = ([(o.order, o.published) for o in found[id].phases[0].orders] for id in ("1980XY", "1980ZZ"))
    assert own == others


def test_a_second_volume_follows_the_first():
    assert shelf_order(IssueRef("Quill", "I.9")) < shelf_order(IssueRef("Quill", "II.1"))


def test_a_gunboat_game_is_judged_though_it_has_a_miller_number():
    assert not game(SPRING.replace("1980XY", "1999Xrb32")).variant
