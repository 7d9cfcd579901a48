import random
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from adjudicator.board import BOARD, Power
from api.board import draw_key, draw_phase, draw_position
from api.board.atlas import ATLAS, stand
from api.board.symbols import ALARM, HIGHLIGHT, LIVERIES, PAPER
from replay.history import ChartRow, Holding, PhaseRecord, Published, ReadOrder

GOOD, BAD = Published.SUCCEEDED, Published.FAILED
FRENCH, GERMAN = LIVERIES[Power.FRANCE].ink, LIVERIES[Power.GERMANY].ink


def order(power, text, published=GOOD, replayed=None):
    return ReadOrder(power, text, "as printed", published, None, replayed)


def phase(*orders, position=None, code="S1902M"):
    if position is None:
        position = [Holding(read.power, (" ".join(read.order.split()[:2]),), None) for read in orders]
    return PhaseRecord(code, orders, tuple(position), None, None)


def find(picture, tag, **wanted):
    elements = ElementTree.fromstring(picture).iterfind(f".//{{*}}{tag}")
    return [element for element in elements if wanted.items() <= element.attrib.items()]


def words(picture):
    return [text.text for text in find(picture, "text")]


def description(picture):
    return find(picture, "desc")[0].text


def lines(picture, ink):
    return [path for path in find(picture, "path", stroke=ink) if "fill" not in path.attrib]


def points(path):
    """Points along a chain of relative quadratic curves."""
    numbers = [int(number) for number in re.findall(r"-?\d+", path.get("d"))]
    start, *steps = map(complex, numbers[::2], numbers[1::2])
    found = [start]
    for pull, end in zip(steps[::2], steps[1::2], strict=True):
        found += [found[-1] + 2 * t * (1 - t) * pull + t * t * end for t in (0.25, 0.5, 0.75, 1)]
    return found


def window(picture):
    return [int(side) for side in ElementTree.fromstring(picture).get("viewBox").split()]


def shows(picture, location):
    left, top, width, height = window(picture)
    return left < stand(location).real < left + width and top < stand(location).imag < top + height


BATTLE = phase(
    order("France", "A BUR - MUN", GOOD, BAD),
    order("France", "A RUH S A BUR - MUN", GOOD, BAD),
    order("Germany", "A MUN H", None, GOOD),
    order("Turkey", "A SMY - SYR"),
)
FLIGHT = phase(
    order("Germany", "A MUN R BOH", None),
    position=[Holding("Germany", (), None, ("A MUN",)), Holding("France", ("A MUN", "A RUH"), None)],
    code="S1902R",
)


@pytest.mark.parametrize("picture", [draw_key(), draw_position([]), draw_phase(BATTLE, retreats=FLIGHT, focus=["MUN"])])
def test_a_picture_is_described_and_needs_no_styles_scripts_or_ids(picture):
    elements = list(ElementTree.fromstring(picture).iter())
    tags = {element.tag.removeprefix("{http://www.w3.org/2000/svg}") for element in elements}
    assert tags <= {"svg", "title", "desc", "g", "path", "circle", "rect", "text"}
    assert not {"style", "id", "class", "href"} & {name for element in elements for name in element.attrib}
    assert find(picture, "title")[0].text
    assert description(picture)


@pytest.mark.parametrize(
    ("published", "replayed", "as_replayed", "dashes"),
    [
        (GOOD, BAD, False, None),
        (BAD, GOOD, False, "12 8"),
        (None, BAD, False, "3 4"),
        (GOOD, BAD, True, "12 8"),
        (GOOD, None, True, "3 4"),
        (None, None, False, "3 4"),
    ],
)
def test_a_line_is_solid_broken_or_dotted_by_its_result(published, replayed, as_replayed, dashes):
    picture = draw_phase(phase(order("France", "A PAR - BUR", published, replayed)), as_replayed=as_replayed)
    assert [line.get("stroke-dasharray") for line in lines(picture, FRENCH)] == [dashes]


def test_opposed_arrows_keep_apart():
    picture = draw_phase(phase(order("France", "A BUR - MUN", BAD), order("Germany", "A MUN - BUR", BAD)))
    there, back = (points(lines(picture, ink)[0]) for ink in (FRENCH, GERMAN))
    assert min(abs(a - b) for a in there for b in back) > 20


def test_a_convoyed_move_passes_its_fleets():
    fleets = [order("Germany", f"F {sea} C A BRE - TUN") for sea in ("MAO", "WES")]
    route = points(lines(draw_phase(phase(order("France", "A BRE - TUN"), *fleets)), FRENCH)[0])
    assert all(min(abs(point - stand(sea)) for point in route) < 20 for sea in ("MAO", "WES"))


def test_a_fleet_that_names_no_coast_makes_for_the_only_one_that_it_can_reach():
    assert "F GAS - SPA/NC succeeded" in description(draw_phase(phase(order("France", "F GAS - SPA"))))
    assert "F MAO - SPA succeeded" in description(draw_phase(phase(order("France", "F MAO - SPA"))))


@pytest.mark.parametrize(
    ("support", "given", "is_void"),
    [
        ("A MAR S A PAR - BUR", "A PAR - BUR", False),
        ("A MAR S A PAR - BUR", "A PAR - PIC", True),
        ("A MAR S A PAR - BUR", "A PAR H", True),
        ("A MAR S A PAR - BUR", "A BRE H", False),
        ("A BUR S A PAR", "A PAR - PIC", True),
        ("A BUR S A PAR", "A PAR H", False),
    ],
)
def test_a_support_is_queried_only_if_the_other_unit_was_ordered_otherwise(support, given, is_void):
    assert ("?" in words(draw_phase(phase(order("France", support, BAD), order("France", given))))) == is_void


@pytest.mark.parametrize("retreats", [None, FLIGHT])
def test_a_dislodgement_follows_the_results_that_are_drawn(retreats):
    published, replayed = (draw_phase(BATTLE, retreats=retreats, as_replayed=flag) for flag in (False, True))
    assert "army in Munich (dislodged)" in description(published)
    assert len(find(published, "path", stroke=ALARM)) == 1
    assert bool(lines(published, GERMAN)) == bool(retreats)
    assert not find(replayed, "path", stroke=ALARM)
    assert not lines(replayed, GERMAN)


def test_a_unit_whose_order_is_unread_is_not_called_dislodged():
    position = [Holding("France", ("A BUR",), None), Holding("Germany", ("A MUN",), None)]
    picture = draw_phase(phase(order("France", "A BUR - MUN"), order("Germany", None), position=position))
    assert "dislodged" not in description(picture)
    assert "could not be drawn: 1" in description(picture)


def test_a_build_on_an_occupied_centre_shows_both_units():
    picture = draw_phase(phase(order("France", "A PAR B"), code="W1901A"))
    assert len({figure.get("transform") for figure in find(picture, "g", fill=FRENCH)}) == 2


def test_a_removal_is_crossed_out():
    assert len(lines(draw_phase(phase(order("France", "A PAR D"), code="W1901A")), ALARM)) == 1


def test_an_ordered_unit_that_the_position_lacks_is_hollow():
    assert len(find(draw_phase(phase(order("France", "A PAR H"), position=[])), "g", fill=PAPER, stroke=FRENCH)) == 1


def test_only_known_owners_tint_a_centre():
    picture = draw_position([Holding("France", ("A PAR",), ("MUN",)), Holding("Italy", ("A ROM",), None)])
    assert find(picture, "path", fill=LIVERIES[Power.FRANCE].tint)[0].get("d") == ATLAS.places["MUN"].outline
    assert not find(picture, "path", fill=LIVERIES[Power.ITALY].tint)


def test_a_centre_whose_owner_is_unknown_is_not_drawn_as_neutral_or_as_its_home_countrys():
    def unknown(picture):
        return len(find(picture, "circle", **{"stroke-dasharray": "4 4.6"}))

    blank = phase(position=[Holding("Italy", ("A ROM",), None)], code="W1905A")
    assert unknown(draw_phase(blank)) == 34 and LIVERIES[Power.ITALY].wash not in draw_phase(blank)
    assert unknown(draw_phase(replace(blank, chart=(ChartRow("Italy", "Rom, Tun", ("ROM", "TUN"), None),)))) == 32
    assert unknown(draw_position([Holding("Italy", (), ("ROM",))])) == 0


def test_a_retreat_that_was_only_inferred_is_not_drawn_as_published():
    inferred = replace(FLIGHT, orders=(replace(FLIGHT.orders[0], printed="", replayed=GOOD),))
    assert "A MUN retreats to BOH result unknown" in description(draw_phase(inferred))
    assert "A MUN retreats to BOH succeeded" in description(draw_phase(FLIGHT))


def test_powers_differ_by_more_than_colour():
    assert {power[:2] for power in Power} <= set(words(draw_key()))
    assert len({livery.emblem for livery in LIVERIES.values()}) == len(Power)


def test_focus_crops_to_the_provinces_and_the_orders_about_them():
    picture = draw_phase(BATTLE, focus=["MUN"])
    assert [code for code in ("MUN", "BUR", "RUH", "SMY") if shows(picture, code)] == ["MUN", "BUR", "RUH"]
    assert find(picture, "path", stroke=HIGHLIGHT)[0].get("d") == ATLAS.places["MUN"].outline
    assert find(picture, "title")[0].text == "Map of Spring 1902: Munich"
    assert "Smyrna" not in description(picture)


@pytest.mark.parametrize("focus", [["BAR", "NAF"], ["POR", "SYR"], ["STP/NC"], ["NAO"]])
def test_a_crop_holds_its_provinces_and_stays_on_the_sheet(focus):
    picture = draw_phase(phase(), focus=focus)
    left, top, width, height = window(picture)
    assert all(shows(picture, location) for location in focus)
    assert 0 <= left <= ATLAS.width - width
    assert 0 <= top <= ATLAS.height - height


def test_a_full_board_is_small():
    holdings = [Holding(power, (), tuple(BOARD.homes(power))) for power in Power]
    moves = [order("France", f"A {code} - {min(BOARD.reach('A', code))}", BAD) for code in sorted(BOARD.centres)]
    assert len(draw_phase(phase(*moves, position=[*holdings, *phase(*moves).position]))) < 80_000


def test_what_is_not_on_the_board_is_left_out():
    position = [Holding("Mordor", ("A PAR",), ("PAR",)), Holding("France", ("A XYZ", "<b>", "F BRE/NC"), ("XYZ",))]
    orders = [order("France", "F BRE - XYZ"), order(None, "A ROM H"), order("France", "<b>"), order(None, "F BRE H")]
    picture = draw_phase(phase(*orders, position=position, code="<b>"), focus=["XYZ"])
    assert window(picture) == [0, 0, ATLAS.width, ATLAS.height]
    assert description(picture) == (
        "French units: fleet in Brest. French orders: F BRE H succeeded. Orders that could not be drawn: 3."
    )


def test_any_order_in_the_notation_is_drawn_however_impossible():
    chance = random.Random(1)
    forms = ["H", "B", "D", "- {}", "R {}", "S A {}", "S {} - {}", "C A {} - {}"]
    for _ in range(150):
        places = [*chance.sample(sorted(BOARD.provinces), 3), "SPA/SC"]
        texts = [f"{chance.choice('AF')} {{}} {chance.choice(forms)}" for _ in range(8)]
        orders = [
            order(chance.choice(list(Power)), text.format(*chance.choices(places, k=3)), chance.choice([GOOD, BAD]))
            for text in texts
        ]
        said = description(draw_phase(phase(*orders)))
        assert said.count("succeeded") + said.count("failed") == len(orders)
