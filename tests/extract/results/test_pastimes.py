import pytest

from extract.games import read_games
from extract.results.reader import read_pastimes
from tests.dipzine.register.helpers import FILE, pages_of
from tests.replay.zines import SPRING


def read(text):
    return read_pastimes(pages_of(text), FILE)


def test_a_variants_rules_give_its_designer_and_code():
    text = "HERON II (hr02)\nby Ann Abbot and Ben Baker\n\n1. The rules of Diplomacy apply, except as follows."
    (notice,) = read(text).variants
    assert (notice.name, notice.code, notice.designers) == ("Heron II", "hr02", ("Ann Abbot", "Ben Baker"))
    assert notice.has_rules


def test_a_key_to_miller_codes_and_a_pointer_to_rules():
    text = "The variant designations are:\na. Three Teams.\nab. Heron II.\n\nMole Diplomacy (rules in issue 4) is full."
    assert [(each.name, each.code, each.rules_number) for each in read(text).variants] == [
        ("Three Teams", "a", None),
        ("Heron II", "ab", None),
        ("Mole Diplomacy", None, "4"),
    ]


def test_an_article_about_the_rules_is_no_variant():
    assert read("Changes to the Rules\nby Ann Abbot\n\nThe 1971 rulebook made changes to convoys.").variants == ()


def test_a_turn_of_another_game_gives_its_kind_title_gm_and_players():
    text = "RAILWAY RIVALS: Puffing Billy, Round 3\nGM: Hal Heath\nGWR (Ann Abbot): 3-4-5\nLMS (Ben Baker): 2-2-6"
    (turn,) = read(text).other_games
    assert (turn.kind, turn.title, turn.gm) == ("Railway Rivals", "Puffing Billy", "Hal Heath")
    assert turn.players == ("Ann Abbot", "Ben Baker")


@pytest.mark.parametrize(
    "text",
    ["RAILWAY RIVALS\nSigned up: Ann Abbot. Orders wanted.", "A Bourse for Beginners\nby Ann Abbot\nEach turn 1 buys."],
)
def test_an_opening_or_an_article_is_no_game(text):
    assert read(text).other_games == ()


def test_the_contents_say_what_a_title_is_and_a_column_who_plays():
    text = """Puffing Billy (Railway Rivals)\tOzone Hole (Outpost)
Ozone Hole, Turn 2
Company\tPlayer\tPoints
Mud Mining\tAnn Abbot\t4
Puffing Billy -- Round 1
GWR (Ben Baker): 3-4-5"""
    assert [(turn.kind, turn.title, turn.players) for turn in read(text).other_games] == [
        ("Outpost", "Ozone Hole", ("Ann Abbot",)),
        ("Railway Rivals", "Puffing Billy", ("Ben Baker",)),
    ]


def test_a_designer_may_be_praised_and_the_contents_are_not_the_rules():
    contents = "Mole Diplomacy II by Ben Baker . . . . 18\nThe rules, and each supply centre"
    rules = "Heron II\n(A Diplomacy variant designed by the great Ann Abbot.)\nThe rules follow."
    assert [(each.name, each.designers, each.has_rules) for each in read(f"{contents}\n{rules}").variants] == [
        ("Mole Diplomacy II", ("Ben Baker",), False),
        ("Heron II", ("Ann Abbot",), True),
    ]


def test_a_bourse_is_known_by_the_game_that_it_follows():
    text = "THE BOURSE (on 1977QB) Spring 1903\nPlayer      Crowns\nAnn Abbot   1000\nNext deadline: May 1"
    assert [(each.kind, each.title, each.players) for each in read(text).other_games] == [
        ("Bourse", "on 1977QB", ("Ann Abbot",))
    ]


def test_a_teams_first_rider_does_not_play_austria():
    teams = "Wheels (Hal Heath)\nA \t \tAnn Abbot \t1 \t5\nB \t \tBen Baker \t4 \t8\n"
    teams += "Spokes (Ivy Irwin)\nA \t \tCora Clay \t2 \t6\nB \t \tDan Drake \t3 \t7\n"
    assert read_games(pages_of(f"{SPRING}\nBreaking Away: Uphill\n{teams}"), FILE).rosters == ()
