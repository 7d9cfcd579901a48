"""The drawn shapes against the adjudicator's board."""

import re
from itertools import accumulate, combinations, pairwise

import pytest

from adjudicator.board import BOARD, UnitKind, province_of
from api.board.atlas import ATLAS, stand


def edges(outline):
    found = set()
    for ring in outline.split("z")[:-1]:
        numbers = [int(number) for number in re.findall(r"-?\d+", ring)]
        corners = list(accumulate(map(complex, numbers[::2], numbers[1::2])))
        found |= set(map(frozenset, pairwise([*corners, corners[0]])))
    return found


EDGES = {code: edges(ATLAS.places[code].outline) for code in BOARD.provinces}
EDGES["DEN"] ^= edges(ATLAS.belts)
COASTS = [coast for province in BOARD.provinces.values() for coast in province.coasts]


def contains(code, point):
    crossings = [
        a.real + (b.real - a.real) * (point.imag - a.imag) / (b.imag - a.imag)
        for a, b in EDGES[code]
        if (a.imag > point.imag) != (b.imag > point.imag)
    ]
    return sum(x > point.real for x in crossings) % 2 == 1


def corners(code):
    return set().union(*EDGES[code])


def neighbours(code):
    return BOARD.reach(UnitKind.ARMY, code) | BOARD.reach(UnitKind.FLEET, code)


@pytest.mark.parametrize("code", BOARD.provinces)
def test_a_province_touches_its_neighbours_and_no_other(code):
    assert {other for other in EDGES if other != code and corners(code) & corners(other)} == neighbours(code)


@pytest.mark.parametrize("code", BOARD.provinces)
def test_every_shared_border_is_long_enough_to_see(code):
    lengths = {other: sum(abs(a - b) for a, b in EDGES[code] & EDGES[other]) for other in neighbours(code)}
    assert {other: length for other, length in lengths.items() if length < 15} == {}


def test_a_land_border_reaches_the_sea_only_where_fleets_can_cross_it():
    shore = set().union(*map(corners, BOARD.seas))
    for a, b in combinations(BOARD.provinces.keys() - BOARD.seas, 2):
        assert bool(corners(a) & corners(b) & shore) == (b in BOARD.reach(UnitKind.FLEET, a)), (a, b)


@pytest.mark.parametrize("code", BOARD.provinces)
def test_units_and_supply_centres_are_in_their_provinces(code):
    centre = ATLAS.places[code].centre
    assert contains(code, stand(code))
    assert bool(centre and contains(code, complex(*centre))) == BOARD.provinces[code].is_centre


@pytest.mark.parametrize("coast", COASTS)
def test_a_fleet_on_a_split_coast_stands_by_a_sea_that_it_can_enter(coast):
    nearest = min(BOARD.seas, key=lambda sea: min(abs(corner - stand(coast)) for corner in corners(sea)))
    assert nearest in BOARD.reach(UnitKind.FLEET, coast)
    assert contains(province_of(coast), stand(coast))


def test_no_two_units_overlap():
    for a, b in combinations(ATLAS.places, 2):
        assert province_of(a) == province_of(b) or abs(stand(a) - stand(b)) > 60, (a, b)
