from pathlib import Path

import pytest

from tests.replay.zines import games, orders

ISSUE = Path(__file__).parents[3] / "shared/sets/real/issues/diplomacy-world-12.txt"


@pytest.fixture(scope="module")
def demonstration():
    if not ISSUE.exists():
        pytest.skip("the real issues are not beside this checkout")
    return next(found for found in games(ISSUE.read_text("utf-8"), year=1976) if found.id == "1975A")


def test_liv_and_tyr_are_read_in_both_senses(demonstration):
    assert {"A LVN H", "A TYR S A MUN", "F TYS H"} <= orders(demonstration, "F1915M").keys()
    assert "LVP" in demonstration.phases[-1].position[1].centres


def test_the_one_finding_is_a_misprint(demonstration):
    assert [(f.phase, f.verdict, f.provinces) for f in demonstration.findings] == [
        ("F1913M", "misprint", ("MAO", "PAR", "POR"))
    ]


def test_it_ends_in_a_four_way_draw(demonstration):
    ending = demonstration.ending
    assert (ending.result, ending.powers, ending.year) == ("draw", ("Austria", "England", "Russia", "Turkey"), 1915)
