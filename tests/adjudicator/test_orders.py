import pytest

from adjudicator.board import Power
from adjudicator.orders import opening_units, parse_order
from tests.adjudicator.helpers import names


@pytest.mark.parametrize(
    "text",
    [
        "F STP/NC H",
        "A BUD - SER",
        "A BEL - HOL VIA",
        "A SIL S A BER",
        "A SIL S BER",
        "F POR S F MAO - SPA/NC",
        "A SIL S BER - PRU",
        "F NTH C A EDI - NWY",
        "A RUM R SER",
        "A PAR B",
        "F KIE D",
    ],
)
def test_notation_reads_back(text):
    order = parse_order(Power.ITALY, text)
    assert str(order) == text
    assert {order} == {parse_order(Power.ITALY, f" {text.lower().replace(' - ', '-')} ")}


@pytest.mark.parametrize("text", ["", "A PAR", "X PAR H", "A PAR - ", "A PAR S", "A PAR - BUR - MUN"])
def test_other_text_is_refused(text):
    with pytest.raises(ValueError, match="is not an order"):
        parse_order(Power.FRANCE, text)


def test_opening_units():
    assert len(opening_units()) == 22
    assert names(unit for unit in opening_units() if unit.power is Power.RUSSIA) == [
        "A MOS",
        "A WAR",
        "F SEV",
        "F STP/SC",
    ]
