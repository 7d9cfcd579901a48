import pytest

from extract.dossier import Clipping, Dossier
from extract.game_facts import Carrier, Form, GameDate, Outcome
from extract.game_ids import find_ids, heading_id
from extract.source import IssueRef, Source
from extract.statements import GameStatements
from replay.accounts import with_accounts
from replay.history import Game, PhaseRecord
from tests.dipzine.register.helpers import accounts_in
from tests.replay.zines import SPRING

SOURCE = Source("a.txt", "a", 1, 1)
END_GAME = """
1983QX  End-game report
Zines: Lantern (to F05); The Quiet Kettle
GMs: Hal Heath (dropped F05); Ivy Irwin
Austria: Ann Abbot (res S03), Al Vine (eli F06)
England: Ben Baker (won F09)
France: Cora Clay (dro F04), Ned North (sur F09)
Germany: Dan Drake (eli F07)
Italy: Eve Ember (sur F09)
Russia: Fred Frost (eli F05)
Turkey: Gail Grove (sur F09)
"""
JUDGE = """
Summary of game heron through F1903M.

  Master:    Hal Heath                 hal@example.org
  Austria:   Ann Abbot                 ann@example.org
   from S1902M:  Al Vine               al@example.org
  England:   Ben Baker                 ben@example.org
  France:    Cora Clay                 cora@example.org

Game Started: Mon Mar  2 10:00:00 1998
The game was declared a draw between England and France.

Historical Supply Center Counts
Power     1900 '01 '02 '03  Player
Austria     3   4   2       Ann Abbot
England     3   5   7   9   Ben Baker
France      3   5   6   8   Cora Clay
"""


def players(account):
    return [(t.power, t.name, t.fate, t.left and str(t.left)) for t in account.facts.tenures]


def test_an_end_game_report_gives_players_homes_and_the_result():
    (account,) = accounts_in(END_GAME)
    assert (account.game.id, account.form) == ("1983QX", Form.END_GAME)
    assert players(account)[:2] == [
        ("Austria", "Ann Abbot", "resigned", "Spring 1903"),
        ("Austria", "Al Vine", "eliminated", "Fall 1906"),
    ]
    assert account.facts.outcome == Outcome("win", ("England",), GameDate(1909, "fall"))
    assert account.facts.carriers == (
        Carrier("Lantern", "Hal Heath", until=GameDate(1905, "fall"), orphaned=True),
        Carrier("The Quiet Kettle", "Ivy Irwin"),
    )


def test_a_judges_summary():
    (account,) = accounts_in(JUDGE)
    assert (account.game.title, account.form, account.facts.began) == ("heron", Form.JUDGE, 1998)
    assert players(account)[:2] == [
        ("Austria", "Ann Abbot", "replaced", "Spring 1902"),
        ("Austria", "Al Vine", None, None),
    ]
    assert account.facts.centres["Austria"] == {1901: 4, 1902: 2, 1903: 0}
    assert account.facts.outcome.powers == ("England", "France")


@pytest.mark.parametrize(
    "chart",
    [
        "      01 02 03\nAUSTRIA 5 2 -\nENGLAND 4 6* 8\nFRANCE 5 5 6",
        "| | 1901 | 1902 | 1903 |\n|--|--|\n| Aus | 5 | 2 | 0 |\n| Eng | 4 | 6 | 8 |\n| Fra | 5 | 5 | 6 |",
        "Year A E F G I\n1901 5 4 5 5 4\n1902 2 6 5 5 4\n1903 0 8 6 5 4",
    ],
)
def test_charts_across_and_down(chart):
    (account,) = accounts_in(f"1983QX\n{chart}")
    assert account.facts.centres["Austria"] == {1901: 5, 1902: 2, 1903: 0}
    assert account.facts.centres["England"] == {1901: 4, 1902: 6, 1903: 8}


def test_a_chart_far_from_any_number_is_of_the_game_that_has_its_players():
    report = """1983QX  Spring 1901
AUSTRIA (Abbot): A Vie-Gal, A Bud-Ser, F Tri-Alb.
ENGLAND (Baker): A Lvp-Yor, F Lon-Nth, F Edi-Nwg.
FRANCE (Clay): A Par-Bur, A Mar-Spa, F Bre-Mid.
GERMANY (Drake): A Ber-Kie, A Mun-Ruh, F Kie-Den.
"""
    names = {"AUSTRIA": "Ann Abbot", "ENGLAND": "Ben Baker", "FRANCE": "Cora Clay", "GERMANY": "Dan Drake"}
    chart = "\n".join(["01 02", *(f"{power} ({name}) 4 5" for power, name in names.items())])
    prose = "\n\nNow for a word on the weather, which was foul all month.\n" * 20
    assert [each.game.id for each in accounts_in(f"{report}\n{SPRING}{prose}\n{chart}")] == ["1983QX"]


def test_a_directory_gives_a_zines_games_with_their_results_and_other_names():
    entry = (
        "LANTERN -- Hal Heath, address above; games 1964Q (won F11, Al Vine, Turkey), 1965Q (Draw, F09, Ann Abbot, "
        "Germany, and Ben Baker, Russia), 1965Qa (Boardman designation 1965Z), 1966Q (Propaganda only); subs 10/$1."
    )
    won, drawn, variant = accounts_in(entry)
    assert (won.facts.carriers, players(won)) == ((Carrier("Lantern"),), [("Turkey", "Al Vine", "won", None)])
    assert drawn.facts.outcome == Outcome("draw", ("Germany", "Russia"), GameDate(1909, "fall"), 2)
    assert variant.facts.other_names == ("1965Z",)


def test_an_orphan_and_its_rescuer():
    (account,) = accounts_in("I hear that 1975QB, orphaned by Lantern, has been rescued by Ann Abbot in Tin Whistle.")
    assert account.facts.orphan
    assert [(each.zine, each.gm, each.orphaned) for each in account.facts.carriers] == [
        ("Lantern", None, True),
        ("Tin Whistle", "Ann Abbot", False),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "If 1975QB is won by Italy, I shall eat my hat.",
        "1975QB: a draw between England and France has been proposed.",
        "1975QB won the award for the best press.",
        "Poll of 1975QB\n 01 02 03\nLantern 5 2 1\nKettle 4 6 8\nWhistle 5 5 6",
    ],
)
def test_what_only_looks_like_a_result_is_none(text):
    assert [each for each in accounts_in(text) if each.facts.outcome or each.facts.centres] == []


def test_no_part_of_an_address_is_a_player_or_a_date():
    roster = """1983QX
AUSTRIA: Ann Abbot, 1922 Quail Circle, Dayton, OH 45402 (res S03)
ENGLAND: Ben Baker (dro F04), Al Vine, 1907 Fords Lane, Dayton, OH 45402
FRANCE: Cora Clay, 5555 Larkspur Avenue, Dayton, OH 45402
"""
    names = {tenure.name for account in accounts_in(roster) for tenure in account.facts.tenures}
    assert names <= {"Ann Abbot", "Ben Baker", "Al Vine", "Cora Clay"}


@pytest.mark.parametrize("heading", ["THE DUE DATE FOR SPRING 2010 IS MAY 1", "War, 1992 By Ann Abbot", "Number 14/15"])
def test_a_year_or_an_issue_is_no_games_number(heading):
    assert heading_id(heading) is None


def test_a_zines_own_series_is_no_boardman_number():
    assert [found.id for found in find_ids("1965S (GB-1965-B), 1966-D")] == ["1965S", "1966D"]


def test_a_variants_chart_is_in_its_own_century():
    moves = Game("1998Ax", variant=True, phases=(PhaseRecord("S1998M", (), (), SOURCE, IssueRef()),))
    statements = GameStatements(accounts=accounts_in("1998Ax\n 00 01\nAUSTRIA 5 2\nENGLAND 4 6\nFRANCE 5 5"))
    (account,) = with_accounts(moves, Dossier("1998Ax", (), (Clipping(IssueRef(), statements),))).accounts
    assert account.facts.centres["France"] == {2000: 5, 2001: 5}


def test_an_indented_cast_keeps_its_first_power():
    cast = "1965Qc --\n ENG: Ben Baker (Repl. by Al Vine, Fall, 1904); FRA: Cora Clay;\n GER: Dan Drake."
    assert players(accounts_in(cast)[0])[0] == ("England", "Ben Baker", "replaced", "Fall 1904")


def test_a_custodians_report_with_short_years():
    text = """1991QC  Tin Whistle (Hal Heath)
Result: E/F draw, W'08
AUS: Ann Abbot (out '04)
ENG: Ben Baker (draw)
FRA: Cora Clay (dro 03), Al Vine (draw)"""
    (account,) = accounts_in(text)
    assert [left for *_, left in players(account)] == ["1904", None, "1903", None]
    assert account.facts.carriers == (Carrier("Tin Whistle", "Hal Heath"),)
    assert account.facts.outcome == Outcome("draw", ("England", "France"), GameDate(1908, "winter"))


def test_a_table_of_results_whose_gm_is_no_winner():
    text = """1972QB  Lantern   Hal Heath   Won by Italy (Al Vine), F09
1972QD  Tin Whistle   Draw: England (Ben Baker), Turkey (Gail Grove)"""
    assert [[name for _, name, *_ in players(each)] for each in accounts_in(text)] == [
        ["Al Vine"],
        ["Ben Baker", "Gail Grove"],
    ]


def test_a_bare_chart_is_of_the_report_over_it_and_takes_no_heading_for_a_player():
    chart = "Coming Soon\n\n 01 02\nAustria 4 3\nEngland 5 6\nTurkey 5 4\n\nTHE GRAND SCOREBOARD\n"
    (account,) = accounts_in(SPRING + "\nNow for a word on the weather, which was foul all month.\n" * 150 + chart)
    assert (account.game.id, account.facts.tenures) == ("1980XY", ())
