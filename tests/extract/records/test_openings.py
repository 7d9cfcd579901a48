from collections import Counter

import pytest

from tests.extract.records.helpers import issue, records

EXPECTED = {
    "lines": [("Regular", 4, 3), ("Youngstown", 8, 2), ("Gunboat", 3, 0), ("Abstraction II", None, 2)],
    "paragraphs": [("Regular Diplomacy", 4, 3), ("Middle Earth IV", 4, 2), ("Anarchy", 34, 0)],
    "columns": [("Karl Behrens", 3, 0), ("Sven Dahl", 5, 0), ("Jan Smeets", 1, 0)],
    "tables": [("Regular Diplomacy", 5, 2), ("Colonial", 6, 1), ("Chaos", 34, 0)],
    "sentences": [("Regular Diplomacy", 2, 5), ("Youngstown", None, 0), ("Cline Nine", None, 0)],
    "stanzas": [],
    "medley": [
        ("Toby Harding", 2, 0),
        ("Vick Hallam", 5, 0),
        ("Guy Thomson", 1, 0),
        ("DIPLOMACY", 4, 3),
        ("Intimate Diplomacy", 1, 1),
        ("Railway Rivals", 3, 2),
        ("Mercator XIV", 11, 2),
        ("Stab", 2, 3),
        ("Youngstown", 8, 2),
    ],
}


def openings(text):
    return [(o.game_type or o.name, o.wanted, len(o.signed_up)) for o in records(text).openings]


@pytest.mark.parametrize("name", EXPECTED)
def test_every_opening_of_an_issue_and_nothing_else(name):
    assert Counter(openings(issue(name))) == Counter(EXPECTED[name])


@pytest.mark.parametrize(
    "line",
    [
        "Gunboat: Gamefee $5. Signed up: Jim Botham, Sue Carver. Need 5 more.",
        "Gunboat (Black Press): Signed up: Jim Botham, Sue Carver, need five more to fill.",
        "Gunboat. Have Jim Botham, Sue Carver. Wanted: 5",
        "Gunboat [5 wanted] Jim Botham, Sue Carver",
        "Gunboat Jim Botham, Sue Carver (only 5 wanted!)",
        "Waiting lists\n\nGunboat (5): Botham, Carver",
        "The waiting list for Gunboat stands at Jim Botham and Sue Carver, so five more are needed.",
    ],
)
def test_one_waiting_list_in_many_layouts(line):
    assert openings(line) == [("Gunboat", 5, 2)]


def test_publishers_with_openings_in_a_sentence():
    found = records("These GMs have openings: Jim Botham (Hot Air), Sue Carver (Cold Comfort) and Al Vine (Snafu).")
    assert [(o.name, o.zine) for o in found.openings] == [
        ("Jim Botham", "Hot Air"),
        ("Sue Carver", "Cold Comfort"),
        ("Al Vine", "Snafu"),
    ]
    assert found.publishers == ()


def test_a_news_item_gives_the_publisher_and_the_fee():
    (opening,) = records("4. HOT AIR. Jim Botham (4 Elm Road, Leeds) has a game open at $6. Subs are 8/$2.").openings
    assert (opening.name, opening.zine, opening.fee) == ("Jim Botham", "HOT AIR", "$6")


@pytest.mark.parametrize(
    "text", ["Hot Air has no openings.", "The best openings for Italy are dull.", "Russia needs two more centres."]
)
def test_other_talk_of_openings_and_needs(text):
    assert openings(text) == []
