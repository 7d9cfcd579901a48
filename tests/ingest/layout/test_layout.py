"""Each layout is read twice: from the PDF's text, and from a scan of it."""

import pytest

from tests.ingest.helpers import draw, pdf_of, read, rendered, save

SIZE = (620, 170)
PROSE = [
    "The post was late again\nand so the deadline has\nbeen put back by a week\nfor those who live abroad.",
    "Nobody has written to me\nabout the house rules, so\nthey stay as they are\nuntil the autumn issue.",
    "Next time there will be\nroom for letters, and\nperhaps for a new game\nif seven of you ask.",
]


@pytest.fixture(params=["typeset", "scanned"])
def reading(request, tmp_path):
    def read_blocks(*blocks):
        pdf = pdf_of(lambda canvas: [draw(canvas, *block) for block in blocks], size=SIZE)
        return read(
            save(tmp_path, "a.pdf", pdf) if request.param == "typeset" else save(tmp_path, "a.png", rendered(pdf))
        )

    return read_blocks


def test_three_columns_between_full_lines(reading):
    head, foot = (
        "A heading that runs right across all three of the columns below",
        "And a last line that does the same thing again, more or less",
    )
    columns = [(text, 20 + 195 * index, 120 - 4 * index) for index, text in enumerate(PROSE)]
    assert reading((head, 20, 150), *columns, (foot, 20, 40)) == "\n\n".join([head, *PROSE, foot])


def test_masthead_stays_whole_above_two_columns(reading):
    text = reading(("THE ZINE", 20, 150), ("No. 4", 400, 150), (PROSE[0], 20, 115), (PROSE[1], 300, 115))
    assert text.split("\n\n")[0].split() == ["THE", "ZINE", "No.", "4"]
    assert text.split("\n\n")[1:] == PROSE[:2]


def test_orders_stay_with_their_power(reading):
    left, right = (
        "AUSTRIA (Holt)\n{A Vie-Gal}\nA Bud-Ser\nF Tri-Alb",
        "RUSSIA (Dunn)\n{A War-Gal}\nA Mos-Ukr\nF Sev-Rum",
    )
    assert reading((left, 20, 150), (right, 250, 150)) == f"{left}\n\n{right}"


@pytest.mark.parametrize(
    "table",
    [
        "AUSTRIA:              A Vie-Gal, A Bud-Ser, F Tri-Alb, A Gre H,\n"
        "(Arthur Holt)         A Rum-Bul, A Tyr H.\n"
        "ENGLAND:              F Lon-Nth, F Edi-Nwg, A Yor H.\n"
        "(Mary Dunn)\n"
        "FRANCE:               A Par-Bur, A Mar-Spa, F Bre-Mid, A Por H,\n"
        "(Peter Rowe)          A Gas S A Par-Bur.",
        "Austria: Bud, Tri, Vie, Ser, Gre       5    builds two armies\n"
        "England: Edi, Lon, Nwy                 3    removes a fleet\n"
        "France: Bre, Mar, Par, Spa, Por        5    builds two fleets\n"
        "Germany: Ber, Kie, Mun                 3    stays as it was",
        "Arthur Holt and family        12 Mill Lane, Northtown\n"
        "Mary Dunn                     4 The Green, Southtown\n"
        "Peter Rowe the younger        88 High Street, Easttown\n"
        "Susan Marsh                   7 Station Road, Westtown",
    ],
    ids=["margin", "chart", "addresses"],
)
def test_rows_stay_whole(reading, table):
    assert reading((table, 20, 150)) == table
