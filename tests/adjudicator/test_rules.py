import pytest

from adjudicator.rules import EDITIONS, SWITCHES, alternatives, edition_of, preset
from adjudicator.rulings import RULINGS
from adjudicator.switches import MultiRoute


def titles(year, edition=None):
    return {alternative.title for alternative in alternatives(preset(edition or edition_of(year)), year)}


def test_there_are_five_books_and_nineteen_switches():
    assert EDITIONS == ("1961", "1971", "1982", "2000", "2023")
    assert [preset(edition).edition for edition in EDITIONS] == list(EDITIONS)
    assert len(SWITCHES) == 19
    assert set(SWITCHES) == set(RULINGS)


@pytest.mark.parametrize(
    ("year", "edition"),
    [(1959, "1961"), (1970, "1961"), (1971, "1971"), (1999, "1982"), (2000, "2000"), (2031, "2023")],
)
def test_edition_of(year, edition):
    assert edition_of(year) == edition


def test_the_chalker_ruling_is_defensible_in_1966_but_not_in_1985():
    assert "the Chalker ruling" in titles(1966)
    assert "the Chalker ruling" not in titles(1985)
    assert "the Chalker ruling" in titles(None, "2023")


@pytest.mark.parametrize("year", [1966, 1978, 1985, 2007, 2024])
def test_lasting_house_rules_are_defensible_in_any_year(year):
    assert {"the British practice of implicit orders", "the house rule against supporting a misordered unit"} <= titles(
        year
    )


def test_an_older_book_stays_in_use():
    assert "the 1971 rule on convoys with several routes" in titles(2007)


def test_a_ruling_can_lapse_and_come_back():
    assert ["Brannan's Rule" in titles(year) for year in (1972, 1978, 1985)] == [True, False, True]


@pytest.mark.parametrize("edition", EDITIONS)
def test_each_alternative_departs_in_one_switch_and_todays_rule_is_always_one(edition):
    rules, today = preset(edition), preset("2023")
    found = alternatives(rules, 1978)
    for alternative in found:
        changed = [switch for switch in SWITCHES if getattr(alternative.rules, switch) != getattr(rules, switch)]
        assert changed == [alternative.switch]
    for switch in SWITCHES:
        assert any(getattr(each, switch) == getattr(today, switch) for each in [rules, *(one.rules for one in found)])


def test_switches_are_read_as_a_settings_file_gives_them():
    rules = preset("1982").with_switches({"chalker": True, "koning": "False", "multi_route": "Any-Route"})
    assert (rules.edition, rules.chalker, rules.koning) == ("1982", True, False)
    assert rules.multi_route is MultiRoute.ANY_ROUTE


@pytest.mark.parametrize(
    ("switches", "message"),
    [
        ({"chalkr": True}, "no rule switch 'chalkr'; did you mean chalker?"),
        ({"edition": "1971"}, "no rule switch 'edition'"),
        ({"chalker": "perhaps"}, "chalker cannot be 'perhaps'; choose from false, true"),
        ({"multi_route": True}, "choose from every_route, any_route"),
    ],
)
def test_a_bad_switch_is_refused_with_the_choices(switches, message):
    with pytest.raises(ValueError, match=message):
        preset("1971").with_switches(switches)


def test_an_unknown_edition_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="no '1975' rulebook; choose from 1961, 1971"):
        preset("1975")
