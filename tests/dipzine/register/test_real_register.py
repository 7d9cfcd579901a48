"""Entries and ratings that were compared with the pages of two real issues."""

from pathlib import Path

import pytest

from dipzine.register.book import Register
from dipzine.register.histories import file_of
from dipzine.register.merging import entry_of
from dipzine.register.words import result_sentence, tenure_words
from tests.replay.zines import games

ISSUES = Path(__file__).parents[4] / "shared/sets/real/issues"


def register_of(name):
    if not ISSUES.exists():
        pytest.skip("the real issues are not beside this checkout")
    return Register(entry_of(file_of(game, {})) for game in games((ISSUES / name).read_text("utf-8")))


@pytest.fixture(scope="module")
def directory():
    return register_of("diplomania-14-15.txt")


def test_every_result_in_the_directory_counts(directory):
    stats = directory.statistics()
    assert (stats.results, stats.finished_games, stats.finished_variants) == (17, 12, 5)
    assert (stats.players[0].name, stats.players[0].wins) == ("John Smythe", 3)


@pytest.mark.parametrize(
    ("name", "zines", "result"),
    [
        ("1964A", ("Graustark",), "Won by Turkey (James MacKenzie) in Fall 1911"),
        ("1965L", ("Graustark",), "Drawn between Germany (Frank Clark) and Russia (John Koning) in Fall 1909"),
        ("1966D", ("Barad-Dur",), "Won by England (Huff) in Fall 1907"),
        ("1966W", ("Bolverk",), "Won by England (Karl Thompson) in Fall 1913"),
        ("1965KJ", ("Wild 'n Wooly",), "Won by Italy (John Smythe) in Spring 1911"),
        ("1966G", ("Graustark",), "Won by Italy (Donald Berman) in Fall 1907"),
        ("1966ADt", ("Stab",), "Won by Austria, England and Russia (all Jim Latimer) in Fall 1908"),
        ("1966M", ("T.S.", "Costaguana", "Armageddonia"), ""),
    ],
)
def test_entries(directory, name, zines, result):
    entry = directory.entry(name)
    assert (entry.zines, result_sentence(entry), entry.disagreements) == (zines, result, ())


def test_a_replacement_is_dated(directory):
    assert list(map(tenure_words, directory.entry("1965Dc").seats["England"])) == [
        "replaced Fall 1904",
        "from Fall 1904",
    ]


def test_a_whole_games_chart_and_its_oddmod():
    register = register_of("diplomacy-world-12.txt")
    assert register.entry("1975A").years == list(range(1901, 1916))
    # Each of the four who drew ties with three and beats three. The others went out in 1913, 1908 and 1906.
    assert [line.score - 600 for line in register.standings("oddmod").players] == [225] * 4 + [-100, -200, -300]
