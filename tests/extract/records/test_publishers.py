import pytest

from extract.records.places import mask_contacts, whereabouts
from tests.extract.records.helpers import issue, records


def publishers(text):
    return [(p.name, p.zine, p.country, p.year, p.month) for p in records(text).publishers]


EXPECTED = {
    "lines": [
        ("Gordon Ellwood", "Perfidious Albatross", "GB", 1977, 6),
        ("Dennis Archibald", "Home of the Knave", "US", 1979, 10),
        ("Ruaridh Strang", "Cold Porridge", "GB", None, None),
        ("Yves Marchand", "Le Canard Boiteux", "FR", 1980, 1),
    ],
    "paragraphs": [
        ("Howard Pruitt", "IRON RATIONS", "US", 1971, 5),
        ("Carol Vandersloot", "THE LAME DUCK", "CA", 1972, 9),
        ("Bruce Tennant", "OVERKILL", "AU", 1973, None),
    ],
    "columns": [
        ("Karl Behrens", "Der Dolch", "DE", 1979, 3),
        ("Sven Dahl", "Norrsken", "SE", 1981, 11),
        ("Luca Ferri", "Il Pugnale", "IT", 1984, 2),
        ("Jan Smeets", "Oranje Boven", "NL", 1986, 7),
    ],
    "tables": [
        ("Tamsin Hale", "Second Breakfast", "GB", 2015, 4),
        ("Greg Paulsen", "Northern Lights", "US", 2009, None),
        ("Mick Donohue", "Drop Bear", "AU", 2018, 2),
    ],
    "sentences": [
        ("Susan Pickering", "Tea Leaves", "US", 1975, 3),
        ("Hal Brandvold", "The Blunt Instrument", "CA", 1976, 6),
        ("Ned Castellano", "Sour Grapes", None, 1977, 1),
    ],
    "stanzas": [
        ("Paul Granger", "NIGHT SOIL", "US", 1978, 2),
        ("Tunde Oyelaran", "TALKING DRUM", "CA", 1978, 10),
        ("Ann Whitlock", "CROSSED WIRES", "US", 1982, 5),
        ("Barry Nuttall", "THE VELVET COSH", "GB", 1983, 4),
        ("Noel Harawira", "KIWI FRUIT", "NZ", 1984, None),
        ("Clive Ormerod", "Stiff Upper Lip", "GB", 1980, 12),
    ],
}


@pytest.mark.parametrize("name", EXPECTED)
def test_every_publisher_of_an_issue_and_nothing_else(name):
    assert publishers(issue(name)) == EXPECTED[name]


def test_a_survey_and_the_same_facts_in_sentences_agree():
    found = [(name, zine.title(), *rest) for name, zine, *rest in publishers(issue("medley"))]
    assert found[0] == ("Toby Harding", "Hot Air", "GB", 1972, 3)
    assert found[7:] == found[:5]


def test_years_that_lead_paragraphs():
    text = (
        "1974: Jim Botham (Hot Air, Leeds, England, March); Ken Dowd (Tickle, Liverpool, England, July).\n"
        "1975: Sue Carver (Cold Comfort, Toronto, Canada, June); Ned Kerr (Tin Hat, Sydney, Australia, Sept)."
    )
    assert [entry[2:] for entry in publishers(text)] == [
        ("GB", 1974, 3),
        ("GB", 1974, 7),
        ("CA", 1975, 6),
        ("AU", 1975, 9),
    ]


def test_breaks_games_rates_and_issues_on_hand():
    first = records(issue("stanzas")).publishers[0]
    assert (first.had_break, first.footnote) == (True, "No issues from June 1980 to May 1981.")
    hot, cold, _ = records(
        "Active zines\n\n"
        "HOT AIR -- Jim Botham, 4 Elm Road, Erie, Pa., 16501; games 1966X, 1966Y; s/10 for $1; g/$2; issues "
        "1-3 on hand.\n\n"
        "Folded zines\n\n"
        "COLD AIR -- Jim Botham, address above; formerly WARM AIR; last issue #28.\n\n"
        "SNAFU -- Tim Norris, Box 4, Boise, Idaho."
    ).publishers
    assert (hot.active, hot.games, hot.subscription, hot.game_fee) == (True, ("1966X", "1966Y"), "10 for $1", "$2")
    assert hot.on_hand == ("1", "2", "3")
    assert (cold.active, cold.last_issue, cold.place) == (False, "28", "Erie")


def test_a_ruined_entry_is_kept_without_its_address():
    (unread,) = records(issue("columns")).unread
    assert unread.text.startswith("4. ~~")
    assert "Hill Road" not in unread.text


def test_subscribers_feed_the_people_index_and_are_no_publishers():
    listed = [(s.name, s.place) for s in records(issue("paragraphs")).sightings if s.role == "listed"]
    assert listed == [("Ray Dombrowski", "Erie"), ("Lois Whitcomb", "Madison"), ("Ted Amundsen", "Fargo")]


@pytest.mark.parametrize(
    ("address", "place", "country"),
    [
        ("3 Elm Street, Santa Fe, New Mexico 87501", "Santa Fe", "US"),
        ("8 Ontario Street, London, Ontario", "London", "CA"),
        ("PO Box 6, Ontario, WI 54651", "Ontario", "US"),
        ("2 Bay Road, Manly, New South Wales", "Manly", "AU"),
        ("9 Mill Lane, Otley LS21 1AB", "Otley", "GB"),
        ("Postfach 9, CH-4024, Basel 24, Schweiz", "Basel", "CH"),
    ],
)
def test_town_and_country(address, place, country):
    where = whereabouts(address)
    assert (where.place, where.country) == (place, country)


@pytest.mark.parametrize(
    "secret",
    [
        "14 Mill Lane",
        "P.O. Box 1467",
        "LS21 1AB",
        "(914) 555-0166",
        "01632 960123",
        "+44 20 7946 0958",
        "a.b@example.org",
        "Kerkstraat 12",
    ],
)
def test_contacts_are_masked_at_the_same_length(secret):
    text = f"Write to Ann, {secret}, soon."
    assert mask_contacts(text) == f"Write to Ann, {' '.join('•' * len(word) for word in secret.split())}, soon."


def test_orders_games_and_numbers_are_not_masked():
    text = "1975A, Spring 1901: A Par-Bur; F Nth C A Lon-Nwy. Hot Air 101-104 costs $2.50, 12 March 1976."
    assert mask_contacts(text) == text
