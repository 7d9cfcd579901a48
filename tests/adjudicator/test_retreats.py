import pytest

from adjudicator.retreats import resolve_retreats
from tests.adjudicator.helpers import names, orders, play

BATTLE = (
    "G: A MUN - BUR, A RUH S A MUN - BUR, A BEL - PIC; F: A BUR H, A PAR - PIC, A MAR H; "
    "E: F ENG - MAO, F IRI S F ENG - MAO; I: F MAO H"
)


@pytest.mark.parametrize(
    ("given", "moved", "sentence"),
    [
        ("F: A BUR R GAS", {"BUR": "GAS"}, "Gascony was free, and no other unit retreated there."),
        ("F: A BUR R MUN, A BUR R GAS", {"BUR": "GAS"}, "Gascony was free, and no other unit retreated there."),
        ("F: A BUR R MAR", {}, "Marseilles was occupied."),
        ("F: A BUR R MUN", {}, "A unit cannot retreat to Munich, where its attacker came from."),
        ("F: A BUR R PIC", {}, "A unit cannot retreat to Picardy, which was left empty by a stand-off."),
        ("F: A BUR R BRE", {}, "The French army in Burgundy cannot retreat to Brest."),
        ("F: A BUR D", {}, "The French army in Burgundy was removed as ordered."),
        ("G: A BUR R GAS", {}, "The French army in Burgundy had no retreat ordered, and was removed."),
        (
            "F: A BUR R GAS; I: F MAO R GAS",
            {},
            "The Italian fleet in Mid-Atlantic Ocean also retreated to Gascony, so each was removed.",
        ),
    ],
)
def test_retreat(given, moved, sentence):
    result = resolve_retreats(play(BATTLE), orders(given))
    assert result.moved == moved
    assert result.outcomes["BUR"].explain() == sentence
    assert ("A BUR" in names(result.removed)) == (not moved)
    assert ("A GAS" in names(result.units)) == bool(moved)


def test_a_fleet_must_choose_between_two_coasts():
    assert resolve_retreats(play(BATTLE), orders("I: F MAO R SPA/SC")).moved == {"MAO": "SPA/SC"}
    unclear = resolve_retreats(play(BATTLE), orders("I: F MAO R SPA"))
    assert unclear.outcomes["MAO"].explain() == "The order does not say which coast of Spain is meant."


def test_a_unit_that_was_not_dislodged_stays():
    result = resolve_retreats(play(BATTLE), orders("F: A MAR R GAS"))
    assert [outcome.explain() for outcome in result.ignored] == ["France had no dislodged unit in Marseilles."]
    assert "A MAR" in names(result.units)


def test_a_unit_with_nowhere_to_go_is_removed():
    result = resolve_retreats(play("F: A SPA - POR, F MAO S A SPA - POR; E: F POR H"), [])
    assert (
        result.outcomes["POR"].explain() == "The English fleet in Portugal had nowhere to retreat to, and was removed."
    )
