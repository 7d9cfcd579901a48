import cProfile
import pstats

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adjudicator.board import BOARD, Power, UnitKind
from adjudicator.orders import Hold, Move, SupportHold, SupportMove, Unit
from bench.house_styles import STYLES, print_orders
from extract.statements import GameStatements
from link.games import link_games
from tests.replay.zines import FALL, NEXT_FALL, NEXT_SPRING, SPRING, files, game, games, orders, statements

seeded = settings(derandomize=True, deadline=None, max_examples=40, database=None)
WHOLE = SPRING + FALL + NEXT_SPRING + NEXT_FALL
# Without a history, "Liv" holding could be in either of its senses.
PLAIN = sorted(set(BOARD.provinces) - {"LVP", "LVN", "BAL", "BAR", "NWY", "NWG", "BUL", "SPA", "STP"})


@st.composite
def seasons(draw):
    given_orders = []
    for at, province in enumerate(draw(st.lists(st.sampled_from(PLAIN), min_size=8, max_size=14, unique=True))):
        kind = draw(st.sampled_from([kind for kind in UnitKind if BOARD.can_stand(kind, province)]))
        unit, reach = Unit(list(Power)[at % 7], kind, province), BOARD.reach(kind, province)
        choices = [Hold(unit), *(Move(unit, to) for to in sorted(reach.intersection(PLAIN)))]
        for other in given_orders:
            if isinstance(other, Move) and other.destination in reach:
                choices.append(SupportMove(unit, other.unit.kind, other.unit.province, other.destination))
            elif isinstance(other, Hold) and other.unit.province in reach:
                choices.append(SupportHold(unit, other.unit.kind, other.unit.province))
        given_orders.append(draw(st.sampled_from(choices[::-1])))
    return given_orders


@pytest.mark.parametrize("style", sorted(STYLES))
@settings(seeded, max_examples=4)
@given(seasons())
def test_printing_then_parsing_gives_the_same_orders(style, given_orders):
    found = game(print_orders(STYLES[style], given_orders), year=STYLES[style].year)
    assert set(orders(found, "S1905M")) == set(map(str, given_orders))
    assert not found.findings


HELD = files(SPRING, FALL.replace("1980XY", "1980XV"), NEXT_SPRING.replace("1980XY", ""), NEXT_FALL, "1980XY is over.")


@seeded
@given(st.permutations(HELD))
def test_the_order_of_ingest_changes_nothing(shuffled):
    assert link_games(shuffled) == link_games(HELD)


PIECES = [
    *sorted(set(WHOLE.split())),
    "\n",
    "\n\n",
    "\f",
    "(",
    ")",
    "-",
    "İ",
    "²",
    "٣",
    "Correction:",
    "Retreats:",
    "MS",
    "draw",
]
SOUP = st.lists(st.sampled_from(PIECES) | st.text(st.characters(codec="utf-8"), max_size=3), max_size=80).map(" ".join)


@seeded
@given(SOUP, st.integers(0, len(WHOLE)), st.integers(0, 200))
def test_no_text_makes_the_parser_or_the_replay_crash(soup, at, cut):
    text = WHOLE[:at] + soup + WHOLE[at + cut :]
    found = statements(text)
    assert msgspec.json.decode(msgspec.json.encode(found), type=GameStatements) == found
    assert any(found.phases for found in games(text))


def steps(text):
    """Function calls, which measure work without a clock."""
    statements(text)
    with cProfile.Profile() as profile:
        statements(text)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize(
    "unit",
    [
        "A Par-Bur, ",
        "A Par-Bur\n",
        "France: A Par H\n",
        "France (Frost): ",
        "Spring 1901 ",
        "1980XY ",
        "((",
        "Builds ",
        "x",
        SPRING,
    ],
)
def test_parsing_takes_linear_time(unit):
    count = 1500 // len(unit)
    assert steps(SPRING + unit * count * 4) < 4.6 * steps(SPRING + unit * count)
