import pytest

from dipzine import WrongUsage
from dipzine.register.finish import Place, Tier
from dipzine.register.oddmod import gain, score_against
from extract.game_facts import Fate, Form, Outcome, Tenure
from tests.dipzine.register.helpers import DRAWN, WON, end_game, entry, register, said

AHEAD, BEHIND = Place(Tier.SURVIVED, 9), Place(Tier.SURVIVED, 2)


def changes(*games):
    players = register(*games).standings("oddmod").players
    return {player.name: round(player.adjustments[-1].change, 1) for player in players}


def test_the_articles_pairs():
    assert (score_against(AHEAD, 700, BEHIND, 500), score_against(BEHIND, 500, AHEAD, 700)) == (30, -30)
    assert (score_against(AHEAD, 500, BEHIND, 700), score_against(BEHIND, 700, AHEAD, 500)) == (70, -70)
    assert gain(1101, 600) == 0
    assert (score_against(AHEAD, 700, AHEAD, 500), score_against(AHEAD, 500, AHEAD, 700)) == (15, 35)


def test_the_articles_basic_adjustments_run_from_300_to_minus_300():
    assert list(changes(end_game("1975A", **WON)).values()) == [300, 200, 100, 0, -100, -200, -300]


def test_a_second_game_is_weighted_by_the_ratings_from_the_first():
    # The winner, at 900, beats 800, 700, 600, 500, 400 and 300: 40 + 30 + 20 + 10 + 0 + 0.
    assert changes(end_game("1975A", **WON), end_game("1976A", **WON))["Ann Abbot"] == 100


def test_a_voted_draw_stands_whatever_the_centres():
    found = changes(end_game("1975A", **DRAWN))
    assert (found["Ann Abbot"], found["Ben Baker"], found["Cora Clay"]) == (275, 275, 100)


@pytest.mark.parametrize(
    ("power", "players", "leaver", "successor"),
    [
        # After 1902 Austria leads, and its first player had four of the six moves.
        ("Austria", "Hal Heath (res S03), Ann Abbot (won F03)", 200, 100),
        # Out in 1903, he has outlasted only Turkey. A loss is not scaled, but the replacement's score is.
        ("Austria", "Hal Heath (dro S03), Ann Abbot (won F03)", -200, 100),
        # Italy is level with Germany and ahead only of Turkey: 25 + 50 - 200.
        ("Italy", "Hal Heath (res S03), Eve Ember (sur F03)", -125, -33.3),
    ],
)
def test_those_who_play_part_of_a_game(power, players, leaver, successor):
    found = changes(end_game("1975A", **{**WON, power: (WON[power][0], players)}))
    assert (found["Hal Heath"], found[players.split(", ")[1].partition(" (")[0]]) == (leaver, successor)


def test_each_list_says_what_it_rests_on_and_what_it_left_out():
    listed = said(Form.LISTING, tenures=(Tenure("Italy", "Al Vine", Fate.WON),), outcome=Outcome("win", ("Italy",)))
    games = register(
        end_game("1975A", **WON),
        end_game("1975B", **{**WON, "Turkey": ("4 0", "Ann Abbot (eli F02)")}),
        entry("1975C", listed),
        entry("1975Dx", listed, variant=True),
        entry("1975E", said(outcome=Outcome("abandoned"))),
        entry("1975F"),
    )
    oddmod, calhamer = games.standings("oddmod"), games.standings("calhamer")
    assert (oddmod.games, oddmod.unfinished) == (("1975A",), 1)
    assert {each.reason: each.games for each in oddmod.left_out} == {
        "one person played two powers": ("1975B",),
        "not all of its players are known": ("1975C",),
        "it is a variant": ("1975Dx",),
        "it was abandoned": ("1975E",),
    }
    assert calhamer.games == ("1975A", "1975B", "1975C")
    assert [(each.name, each.score) for each in calhamer.players[:2]] == [("Ann Abbot", 2), ("Al Vine", 1)]
    with pytest.raises(WrongUsage, match="short-game"):
        games.standings("elo")


def test_the_largest_power_wins_a_halted_game_and_every_survivor_draws():
    tied = {**DRAWN, "France": ("5 5 12", "sur F03")}
    games = register(end_game("1975A", **WON), end_game("1975B", **DRAWN), end_game("1975C", **tied))
    lines = {p.name: (p.wins, p.short_wins, p.draws, p.eliminations) for p in games.standings("short-game").players}
    assert lines["Ann Abbot"] == (1, 1, 1, 0)
    assert lines["Eve Ember"] == (0, 0, 2, 0)
    assert lines["Gail Grove"] == (0, 0, 0, 3)


def test_a_record_against_each_opponent():
    handed_on = {**DRAWN, "England": ("4 5 7", "Hal Heath (res S02), Ben Baker (drew F03)")}
    games = register(end_game("1975A", **WON), end_game("1975B", **handed_on))
    record = {each.name: (len(each.games), each.ahead, each.level, each.behind) for each in games.opponents("Baker")}
    assert record["Ann Abbot"] == (2, 0, 1, 1)
    assert record["Gail Grove"] == (2, 2, 0, 0)
    assert "Hal Heath" not in record
