import pytest

from extract.games import read_games
from extract.page_order.orders import reading_order
from extract.source import FileRef
from ingest.pages import Box, Line, Origin, Page, Word

PROSE = "The stencils came late again this month, so forgive us."
MASTHEAD = "BOWSPRIT   No. 4   May 1984"
WEST = "AUSTRIA: A Vie-Gal, A Bud-Ser, F Tri-Alb.\nENGLAND: F Lon-Nth, F Edi-Nwg, A Lvp-Yor."
EAST = "FRANCE: A Par-Bur, A Mar-Spa, F Bre-Mid.\nGERMANY: A Mun-Ruh, A Ber-Kie, F Kie-Den."


def lines(text, left, right, turned):
    for row, words in enumerate(text.splitlines()):
        spans = [(left, left + 0.01), (right - 0.01, right)]
        edges = [(start, row / 20, end, (row + 1) / 20) for start, end in spans]
        boxes = [Box(y0, 1 - x1, y1, 1 - x0) if turned else Box(x0, y0, x1, y1) for x0, y0, x1, y1 in edges]
        yield Line(words, (Word(0, 1, boxes[0]), Word(len(words) - 1, len(words), boxes[1])))


def scan(texts, sheets, turned=False):
    """Each sheet is a printed page's number, or two of them."""
    pages = []
    for number, sheet in enumerate(sheets, 1):
        places = (
            zip(sheet, ((0.05, 0.45), (0.55, 0.95)), strict=True) if isinstance(sheet, tuple) else [(sheet, (0.1, 0.9))]
        )
        printed = [line for page, span in places for line in lines(texts[page - 1], *span, turned)]
        pages.append(Page(number, Origin.OCR, tuple(printed)))
    return pages


def numbered(count, form="- {} -"):
    return [f"{MASTHEAD}\n{PROSE}", *(f"{form.format(number)}\n{PROSE} {number}" for number in range(2, count + 1))]


def texts_in_order(pages, stated=()):
    return [page.text for page in reading_order(pages, stated).pages]


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(
    "sheets",
    [
        [(8, 1), (2, 7), (6, 3), (4, 5)],
        [(8, 1), (6, 3), (4, 5), (2, 7)],
        [(8, 1), (2, 3), (4, 5), (6, 7)],
        [(4, 1), (2, 3)],
        [1, 3, 5, 6, 4, 2],
        [1, 3, 5, 4, 2],
        [1, 3, 2, 4],
        [1, 2, 5, 3, 4, 6],
    ],
)
def test_printed_numbers_give_the_order(sheets, turned):
    texts = numbered(len(sheets) * (2 if isinstance(sheets[0], tuple) else 1))
    assert texts_in_order(scan(texts, sheets, turned)) == texts


def test_numbers_in_running_heads_and_numbers_that_are_lost():
    texts = numbered(8, "Bowsprit 4     page {}")
    texts[2], texts[5] = PROSE, f"{PROSE} Again."
    assert texts_in_order(scan(texts, [1, 3, 5, 7, 8, 6, 4, 2])) == texts


def test_running_text_alone_gives_the_order():
    broken = "We have room for two more players in the next game, and the"
    texts = [f"{PROSE}\n1984AB Spring 1901\n{WEST}", f"{EAST}\n{PROSE}", f"{PROSE}\n{broken}", "fee is as before."]
    assert texts_in_order(scan(texts, [1, 3, 4, 2])) == texts


@pytest.mark.parametrize(
    ("texts", "sheets"),
    [
        (numbered(6), range(1, 7)),
        (numbered(3) * 2, range(1, 7)),
        ([PROSE] * 4, range(1, 5)),
        (numbered(6), [(1, 2), (3, 4), (5, 6)]),
    ],
)
def test_pages_that_are_in_order_stay_so(texts, sheets):
    pages = scan(texts, sheets)
    assert reading_order(pages).pages == pages


def test_an_order_is_unsure_where_two_fit():
    order = reading_order(scan([f"{MASTHEAD}\n{PROSE}", *[PROSE] * 7], [(8, 1), (2, 7), (6, 3), (4, 5)]))
    assert (order.names[0], order.sure) == ("1b", False)


def test_a_report_is_read_across_sheets_and_its_sources_stay():
    texts = numbered(8)
    texts[1], texts[2] = f"- 2 -\n1984AB Spring 1901\n{WEST}", EAST
    pages = scan(texts, [(8, 1), (2, 7), (6, 3), (4, 5)])
    (report,) = read_games(pages, FileRef("a", "b"), leaves=reading_order(pages).leaves).reports
    source = report.sections[2].orders[0].source
    assert [section.power for section in report.sections] == ["Austria", "England", "France", "Germany"]
    assert (source.page, source.line, pages[2].text[source.offset :][:9]) == (3, 3, "A Par-Bur")
