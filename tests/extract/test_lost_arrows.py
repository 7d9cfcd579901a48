import pytest

from extract.games import read_games
from extract.source import FileRef
from ingest.markup import read_text

REPORT = """1975ZY   Spring 1901

FRANCE (who would rather not be named): A Par-Bur, A Mar-Spa, F Bre-Mid.
GERMANY (who would rather not be named): A Mun-Ruh, A Ber-Kie, F Kie-Den.
ITALY (who would rather not be named): A Ven-Tyr, A Rom-Apu, F Nap-Ion.
"""


def orders(text):
    (report,) = read_games(read_text(text, markdown=False), FileRef("a", "b")).reports
    return [(order.verb, order.places) for section in report.sections for order in section.orders]


@pytest.mark.parametrize("arrow", [" à ", "à", " è "])
def test_words_arrow_is_a_move_even_as_a_letter(arrow):
    assert len(orders(REPORT)) == 9
    assert orders(REPORT.replace("-", arrow)) == orders(REPORT)
