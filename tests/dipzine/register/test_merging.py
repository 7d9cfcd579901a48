from dipzine.register.words import result_sentence
from extract.game_facts import Carrier, Fate, Form, GameDate, Outcome, Tenure
from tests.dipzine.register.helpers import CAST, entry, register, said

WHOLE_CAST = tuple(Tenure(power, name) for power, name in CAST.items())


def test_sources_that_agree_complete_each_other():
    game = entry(
        "1975A",
        said(Form.LISTING, tenures=(Tenure("Italy", "Ember", Fate.WON),), outcome=Outcome("win", date=GameDate(1909))),
        said(Form.ROSTER, tenures=WHOLE_CAST),
        said(Form.REPORTS, outcome=Outcome("concession", ("Italy",))),
    )
    assert result_sentence(game) == "Conceded to Italy (Eve Ember) in 1909"
    assert (len(game.players), game.disagreements) == (7, ())


def test_where_sources_differ_the_most_trusted_is_followed_and_both_are_shown():
    game = entry(
        "1975A",
        said(Form.LISTING, tenures=(Tenure("Italy", "Al Vine", Fate.WON),), outcome=Outcome("win", ("Italy",))),
        said(Form.CHART, centres={"Italy": {1901: 5}}),
        said(tenures=WHOLE_CAST, centres={"Italy": {1901: 4}}, outcome=Outcome("draw", ("France", "Italy"))),
    )
    assert [player.name for player in game.winners] == ["Cora Clay", "Eve Ember"]
    assert {each.subject: [version.says for version in each.versions] for each in game.disagreements} == {
        "The result": ["Drawn between France and Italy in 1901", "Won by Italy"],
        "Italy's players": ["Eve Ember", "Al Vine"],
        "The centres in 1901": ["Italy 4", "Italy 5"],
    }


def test_a_power_first_seen_with_no_centres_went_out_at_an_unknown_date():
    centres = {"Italy": {1912: 0, 1913: 0}, "France": {1912: 1, 1913: 0}}
    seats = entry("1975A", said(Form.CHART, tenures=WHOLE_CAST, centres=centres)).seats
    assert [(seats[power][0].fate, seats[power][0].left) for power in centres] == [
        (Fate.ELIMINATED, None),
        (Fate.ELIMINATED, GameDate(1913, "fall")),
    ]


def test_an_orphan_is_rescued_by_its_next_gm_and_like_titles_stay_two_zines():
    moved = (Carrier("Lanternia", "Hal Heath", orphaned=True, former=True), Carrier("TQK", "Ivy Irwin"))
    games = register(
        entry("1975A", said(Form.NOTICE, carriers=moved), said(Form.LISTING, carriers=(Carrier("Lanterlia"),))),
        entry("1975B", said(carriers=(Carrier("The Quiet Kettle", "Ivy Irwin"),), outcome=Outcome("abandoned"))),
        entry("1975C", said(Form.NOTICE, carriers=moved)),
    )
    assert games.entry("75a").zines == ("Lanternia", "Lanterlia", "The Quiet Kettle")
    assert [(gm.name, len(gm.games), gm.finished, gm.orphaned, gm.rescued) for gm in games.gamesmasters()] == [
        ("Ivy Irwin", 3, 1, 0, 1),
        ("Hal Heath", 2, 0, 2, 0),
    ]
    assert [each.id for each in games.entries(zine="quiet kettle", finished=False)] == ["1975A", "1975C"]


def test_each_home_comes_once_and_the_first_comes_first():
    homes = [Carrier(gm="Hal Heath"), Carrier("Lantern"), Carrier("Kettle", former=True)]
    homes += [Carrier("Lantern", "Hal Heath"), Carrier("Whistle", former=True, first=True)]
    game = entry("1975A", *(said(Form.LISTING, carriers=(each,)) for each in homes))
    assert [(each.zine, each.gm) for each in game.carriers] == [
        ("Whistle", None),
        ("Kettle", None),
        ("Lantern", "Hal Heath"),
    ]
