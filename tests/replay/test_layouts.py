"""A Spring and a Winter, as gamesmasters of different schools would print it."""

from pathlib import Path

import pytest

from tests.replay.zines import FALL, NEXT_SPRING, SPRING, edited, game, orders

PRINTINGS = sorted((Path(__file__).parent / "openings").glob("*.txt"))
WINTERS = sorted((Path(__file__).parent / "winters").glob("*.txt"))


def moves(found):
    return {order: published for order, published in orders(found, "S1901M").items() if " - " in order}


@pytest.mark.parametrize("path", PRINTINGS, ids=lambda path: path.stem)
def test_each_reads_as_the_same_moves_and_marks(path):
    found = game(path.read_text("utf-8"))
    assert moves(found) == moves(game(SPRING))
    assert len(found.seats) == (0 if path.stem == "judge" else 7)
    assert not found.findings


@pytest.mark.parametrize("path", WINTERS, ids=lambda path: path.stem)
def test_each_reads_as_the_same_builds(path):
    found = game(SPRING, FALL.partition("Supply")[0] + path.read_text("utf-8"), NEXT_SPRING)
    assert orders(found, "W1901A") == orders(game(SPRING, FALL, NEXT_SPRING), "W1901A")
    assert not found.findings


def test_a_supported_fleet_at_the_start_of_a_line_is_not_france():
    wrapped = edited(SPRING, "A Mun-Bur</u>, A Ber-Kie, F Kie-Den", "A Mun-Bur</u>; A(Ber) s\nF(Kie); F(Kie) - Den")
    found = game(wrapped)
    assert {"A BER S F KIE", "F KIE - DEN", "A CON - BUL"} <= orders(found, "S1901M").keys()
