import pytest

from adjudicator.adjustments import adjustments_due, opening_owners, resolve_adjustments, update_owners, winner
from adjudicator.orders import opening_units
from adjudicator.phase import Season
from tests.adjudicator.helpers import names, orders, owners, units


def test_the_opening_position_is_in_balance():
    assert set(adjustments_due(opening_units(), opening_owners()).values()) == {0}
    assert winner(opening_units(), opening_owners()) is None


def test_centres_change_hands_in_fall_only():
    before, on_board = owners("F: PAR; G: MUN"), units("F: A MUN, F SPA/NC, A BUR")
    assert update_owners(before, on_board, Season.SPRING) == before
    assert update_owners(before, on_board, Season.FALL) == owners("F: PAR MUN SPA")


@pytest.mark.parametrize(
    ("given", "built", "sentence"),
    [
        ("A MOS B", ["A MOS"], "Russia had a build due, and Moscow was an empty home centre that it owned."),
        ("A STP/NC B", ["A STP"], "Russia had a build due, and St Petersburg was an empty home centre that it owned."),
        ("F MOS B", [], "A fleet cannot be built in Moscow, which has no coast."),
        ("F STP B", [], "The order does not say which coast of St Petersburg is meant."),
        ("A SEV B", [], "Russia did not own Sevastopol."),
        ("A WAR B", [], "Warsaw was occupied."),
        ("A RUM B", [], "Rumania is not a home centre of Russia."),
        ("A XXX B", [], "XXX is not a home centre of Russia."),
        ("F STP/SC B, A MOS B", ["F STP/SC"], "Russia had no build left to make."),
        ("A WAR D", [], "Russia had no removal left to make."),
        ("A SIL D", [], "Russia had no unit in Silesia."),
        ("A WAR - SIL", [], "That kind of order cannot be given in this phase."),
    ],
)
def test_builds(given, built, sentence):
    result = resolve_adjustments(units("R: A WAR, A UKR, A GAL"), owners("R: MOS STP WAR RUM"), orders(f"R: {given}"))
    assert (names(result.built), result.removed) == (built, ())
    assert result.outcomes[-1].explain() == sentence


def test_a_removal_that_is_not_ordered_is_made_and_explained():
    result = resolve_adjustments(units("F: A PAR, A PIC, A MOS"), owners("F: PAR"), orders("F: A PAR D"))
    assert names(result.units) == ["A PIC"]
    assert result.outcomes[-1].explain() == (
        "France ordered too few removals, and the French army in Moscow was the farthest away."
    )


def test_a_power_without_centres_loses_every_unit():
    assert resolve_adjustments(units("F: A PAR, F MAO"), {}, []).units == ()
