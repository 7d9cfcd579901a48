from collections import Counter

import pytest

from adjudicator.board import BOARD, Power, Terrain, UnitKind

LOCATIONS = [location for code, province in BOARD.provinces.items() for location in province.coasts or [code]]


def test_the_map_has_the_standard_provinces_and_centres():
    terrain = Counter(province.terrain for province in BOARD.provinces.values())
    assert terrain == {Terrain.LAND: 14, Terrain.COAST: 42, Terrain.SEA: 19}
    assert len(BOARD.centres) == 34
    assert [len(BOARD.homes(power)) for power in Power] == [3, 3, 3, 3, 3, 4, 3]
    assert (BOARD.provinces["APU"].home, BOARD.provinces["APU"].country) == (None, Power.ITALY)


@pytest.mark.parametrize(("kind", "places"), [(UnitKind.ARMY, BOARD.provinces), (UnitKind.FLEET, LOCATIONS)])
def test_every_border_can_be_crossed_both_ways(kind, places):
    borders = {(here, there) for here in places for there in BOARD.neighbours(kind, here)}
    assert len(borders) > 200
    assert borders == {(there, here) for here, there in borders}


def test_a_fleet_on_an_unknown_coast_reaches_what_either_coast_does():
    assert BOARD.neighbours(UnitKind.FLEET, "STP") == {"BAR", "NWY", "BOT", "FIN", "LVN"}
    assert BOARD.neighbours(UnitKind.FLEET, "POR") == {"MAO", "SPA/NC", "SPA/SC"}
    assert BOARD.reach(UnitKind.FLEET, "POR") == {"MAO", "SPA"}


@pytest.mark.parametrize(
    ("origin", "destination", "fleets", "exists"),
    [
        ("LON", "TUN", ["ENG", "MAO", "WES"], True),
        ("LON", "TUN", ["ENG", "WES"], False),
        ("LON", "SPA/NC", ["ENG", "MAO"], True),
        ("GRE", "SEV", ["AEG", "CON", "BLA"], False),
        ("LON", "LON", ["NTH"], False),
        ("LON", "ENG", ["NTH"], False),
        ("LON", "XXX", ["NTH"], False),
    ],
)
def test_convoy_routes(origin, destination, fleets, exists):
    assert BOARD.convoy_route_exists(origin, destination, fleets) == exists


def test_places_off_the_map_get_empty_answers():
    assert not BOARD.can_stand(UnitKind.ARMY, "SWI")
    assert not BOARD.neighbours(UnitKind.FLEET, "MUN")
    assert BOARD.describe("SWI") == "SWI"


def test_describe():
    assert [BOARD.describe(place) for place in ("SPA/SC", "LYO")] == ["Spain (south coast)", "Gulf of Lyon"]
