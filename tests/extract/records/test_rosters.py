import pytest

from tests.extract.records.helpers import issue, rosters, seats

THREE = ["Austria: Jim Botham", "England: Sue Carver", "France: Tim Norris"]


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("lines", {"1981CF": 7, "BLENHEIM": 7, "1980BX": 3}),
        ("paragraphs", {"1974DK": 7, "1974DL": 7, "1974Ecv": 5}),
        ("columns", {"1988AB": 7, "1988AC": 8, "1989F": 4}),
        ("tables", {"2021AF": 7, "2020B": 3, "2020C": 3}),
        ("sentences", {"1977HM": 7, "1977HN": 3}),
        ("stanzas", {"1985AK": 8, "1985AL": 3}),
        (
            "starts",
            {"1992BQ": 7, "1992BR": 4, "1992BS": 10, "1992BT": 6, "1992BU": 7, "1992BV": 4, "Orthanc": 5, "1992BW": 4},
        ),
    ],
)
def test_every_roster_of_an_issue_and_nothing_else(name, sizes):
    assert {game: len(players) for game, players in seats(issue(name)).items()} == sizes


@pytest.mark.parametrize(
    "cast",
    [
        "AUSTRIA:\tJim Botham, 4 Elm Road, Leeds\nENGLAMD:\tSue Carver, Box 9, Reno, NV 89501\nFRANCE:\tTim Norris",
        "Austria\nJim Botham\n12 Long Road, Leeds\n\nEngland\nSue Carver\n5 Hay Lane, Hull\n\nFrance\nTim Norris",
        "1. Austria: Jim Botham 2. England: Sue Carver 3. France: Tim Norris",
        "Jim Botham - Austria, Sue Carver - England, Tim Norris - France.",
        "Austria Jim Botham, England Sue Carver, France Tim Norris.",
        "A-Jim Botham, E-Sue Carver, F-Tim Norris",
        "Austria....Botham, Jim\nEngland....Carver, Sue\nFrance....Norris, Tim",
        "AUSTRIA (JIM BOTHAM)\nENGLAND (SUE CARVER)\nFRANCE (TIM NORRIS)",
        "Jim Botham plays Austria, Sue Carver has England and Tim Norris drew France.",
        "Austria, England and France go to Jim Botham, Sue Carver and Tim Norris respectively.",
    ],
)
def test_one_cast_in_many_layouts(cast):
    assert seats(f"Game start: 1979KX\n\n{cast}") == {"1979KX": THREE}


def test_the_game_may_be_named_afterwards():
    cast = "Austria   Jim Botham\nEngland   Sue Carver\nFrance    Tim Norris\n\nThat was the line-up for 1976AB."
    assert seats(cast) == {"1976AB": THREE}


def test_replacements_standbys_titles_and_gms():
    start, _, news = rosters(issue("lines"))
    assert (start.game.title, start.gm) == ("Culloden", "Hugh Pennant")
    assert [(seat.name, seat.replacement, seat.standby) for seat in news.seats] == [
        ("Paul Quayle", False, False),
        ("Keith Lorrimer", True, False),
        ("Owen Garside", True, True),
    ]
    assert seats(issue("stanzas"))["1985AK"][1:3] == ["England: Barry Nuttall", "England: Noel Harawira*"]


def test_teams_and_players_of_several_powers():
    (roster,) = rosters(
        "1966Qt (GM: Al Vine) --\nReds -- AUS, ITA: Jim Botham.\nBlues -- ENG: Sue Carver; FRA: Tim Norris."
    )
    assert [(seat.power, seat.team) for seat in roster.seats] == [
        ("Austria", "Reds"),
        ("Italy", "Reds"),
        ("England", "Blues"),
        ("France", "Blues"),
    ]


def test_a_variant_has_its_own_powers():
    assert seats("1976ACcv\n\nGondor     Jim Botham\nMordor     Sue Carver") == {
        "1976ACcv": ["Gondor: Jim Botham", "Mordor: Sue Carver"]
    }


@pytest.mark.parametrize(
    "text",
    [
        "1979KX\nAustria (Jim Botham): A Vie-Gal\nEngland (Sue Carver): F Lon-Nth\nFrance (Tim Norris): A Par-Bur",
        "STAFF\n\nEditor: Jim Botham\nArt: Sue Carver\nProofs: Tim Norris\nTea: Al Vine",
        "In 1979KX I thought that Jim Botham as Austria played well.",
    ],
)
def test_moves_staff_and_remarks_are_no_rosters(text):
    assert seats(text) == {}


def test_a_roster_has_the_nearest_gm_above_it():
    (roster,) = rosters(
        "- 1966Wf (HOT AIR; GM: Jim Botham) --\nAll players anonymous until game ends.\n"
        "- 1966Xv (SNAFU; GM: Sue Carver) --\nENG: Al Vine; FRA: Bob Kray; RUS: Tim Norris; TUR: Ann Roe."
    )
    assert (roster.game.id, roster.gm) == ("1966Xv", "Sue Carver")
