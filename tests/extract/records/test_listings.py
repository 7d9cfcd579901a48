"""Lists that are read by their shape, and what only has that shape."""

import pytest

from tests.extract.records.helpers import records
from tests.replay.zines import SPRING

ENTRIES = [
    ("Gallows Humour", "Trevor Pask", "Stroud, Glos.", "May 1978"),
    ("minor power", "Moira Quennell", "Erie, Pa.", "June 1980"),
    ("Wet Blanket", "Zoltan Varga", "Cork, Ireland", "March 1981"),
    ("Nil Desperandum", "Sean Tierney", "Regina, Sask.", "April 1976"),
]


def listed(heading, layout):
    return records(f"{heading}\n\n" + "\n".join(layout.format(*entry) for entry in ENTRIES))


@pytest.mark.parametrize("layout", ["{0} / {1} / {2} / {3}", "{3} | {1} | {0} | {2}", '"{0}"\n{1}\n{2}\n({3})\n'])
def test_a_directory_in_any_order_of_fields(layout):
    found = [(each.zine, each.name, each.country, each.year) for each in listed("CURRENT ZINES", layout).publishers]
    homes = ("GB", "US", "IE", "CA")
    assert found == [(*entry[:2], home, int(entry[3][-4:])) for entry, home in zip(ENTRIES, homes, strict=True)]


@pytest.mark.parametrize("heading", ["ALBUMS OF THE YEAR", "CONVENTIONS", "FOOTBALL TEAMS"])
def test_the_same_shape_under_another_heading_is_no_directory(heading):
    found = listed(heading, "{0} / {1} / {2} / {3}")
    assert (found.publishers, found.namings) == ((), ())


def test_letters_are_no_directory():
    writers = ("Pete Duxford", "Mark Strand", "Nick Parrish")
    letters = (f"{name} (Tue, 24 Mar 1998 02:00:19 PST)\n\nThanks for the zine.\n\nBest regards" for name in writers)
    found = records("LETTERS TO THE EDITOR\n\n" + "\n\n".join(letters))
    assert (found.publishers, found.namings) == ((), ())


def test_a_roster_of_readers_with_surnames_first():
    readers = ("Alder, Daniel J.", "Bounds, Ronald W.", "Chalk, Jack L.", "Dobson, Michael E.")
    lines = (f"- {name}, {at}1 Day St., Tujunga, Cal., 91042 (P,F,DW{at})." for at, name in enumerate(readers, 1))
    found = records("SEXTANT ROSTER\n\n" + "\n".join(lines))
    assert (found.publishers, found.namings) == ((), ())
    assert [seen.name for seen in found.sightings if seen.role == "listed"][:2] == [
        "Daniel J. Alder",
        "Ronald W. Bounds",
    ]


def test_the_players_of_a_game_that_has_started_are_not_waiting():
    found = records(
        "GAME OPENINGS\n\nDiplomacy: Signed up: Sam Okada, Roy Tillman\n\nGAME START: Heron\n\n"
        "Ellen Voss, Norm Eckert, Walt Renner, Gail Hutchins"
    )
    assert [(each.game_type, each.signed_up) for each in found.openings] == [
        ("Diplomacy", ("Sam Okada", "Roy Tillman"))
    ]


@pytest.mark.parametrize(
    ("sentence", "titles"),
    [
        ("I had a sample copy of Walt Renner's Iron Rations, and it is a fine zine.", ["Iron Rations"]),
        ("You can see more of this in Tom's zine off-the-rack at his web site.", ["off-the-rack"]),
        ("It is the best little zine in Rhode Island, or so they tell me.", []),
        ("The zine is late as I was listening to Walt Renner's Iron Rations, a fine album.", []),
    ],
)
def test_prose_names_a_zine_only_where_it_calls_it_one(sentence, titles):
    assert [naming.zine for naming in records(f"EDITORIAL\n\n{sentence}").namings] == titles


def test_joint_winners_share_their_year():
    found = records("Quill Award Winners: 1986 - Sam Okada; 1987 - Roy Tillman and Ellen Voss; 1988 - Norm Eckert.")
    assert [(each.poll, each.year, each.name) for each in found.polls][1:3] == [
        ("Quill Award", 1987, "Roy Tillman"),
        ("Quill Award", 1987, "Ellen Voss"),
    ]


def test_standbys_are_of_the_hobby():
    found = records("The standby list presently includes Sam Okada, Roy Tillman and Ellen Voss.")
    assert [seen.name for seen in found.sightings if seen.role == "standby"] == [
        "Sam Okada",
        "Roy Tillman",
        "Ellen Voss",
    ]


def test_the_author_of_a_motto_is_not_the_editor():
    found = records(
        "Liberty is a fine thing. - James Marlowe, 1788\n\n"
        "Welcome to Hot Air #63, produced by Jim Botham, 4 Elm Road, Erie, PA 16501."
    )
    assert [seen.name for seen in found.sightings if seen.detail == "editor"] == ["Jim Botham"]


def test_a_rating_is_the_total_and_not_one_rounds_score():
    rounds = ("Sam Okada\t10\t70\t80", "Roy Tillman\t50\t20\t70", "Ellen Voss\t5\t55\t60", "Norm Eckert\t40\t10\t50")
    found = records("Tournament Ratings\n\n" + "\n".join(f"{at}\t{row}" for at, row in enumerate(rounds, 1)))
    assert [rating.score for rating in found.ratings] == [80, 70, 60, 50]


def test_a_college_in_an_address_is_no_title():
    names = ("Sam Okada", "Roy Tillman", "Ellen Voss", "Norm Eckert", "Walt Renner", "Gail Hutchins", "Tom Ashby")
    lines = [f"{at}. Feb {at} {name}, {at}4 Elm Road, Erie, Pa. 16501" for at, name in enumerate(names, 1)]
    lines.append("8. Sep Greg Haynes, Corpus Regis College, Oxford, OX1 4JF, Great Britain")
    found = records("PUBLISHERS SURVEY\n\n1974\n\n" + "\n".join(lines))
    assert ([each.zine for each in found.publishers], found.namings) == ([None] * 8, ())


def test_a_pages_foot_is_no_part_of_the_entry_that_it_cuts():
    foot = "The Zine Ledger #29 August 2000 - Page {}"
    entries = (
        f"{title}\n{name}\n{home}\n\n{foot.format(at)}\n\fFirst issue: {date}\n\n"
        for at, (title, name, home, date) in enumerate(ENTRIES, 1)
    )
    found = records("CURRENT ZINES\n\n" + "".join(entries)).publishers
    assert [(each.zine, each.year) for each in found][:3] == [(entry[0], int(entry[3][-4:])) for entry in ENTRIES[:3]]


def test_a_game_report_is_no_directory_of_zines():
    report = "\n".join(line for line in SPRING.replace("<u>", "").replace("</u>", "").splitlines() if ":" in line)
    for surname, name in zip(("Abbot", "Eames", "Frost", "Gould"), (entry[1] for entry in ENTRIES), strict=True):
        report = report.replace(surname, name)
    found = records(f"A postal Diplomacy zine, published monthly by its editor.\n\n{report}")
    assert not found.publishers
