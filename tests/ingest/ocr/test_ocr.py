import numpy as np
import pytest
from PIL import Image, ImageOps

from ingest.reader import read_page
from tests.ingest.helpers import OPTIONS, REPORT, draw, duplicated, read, save, scan_of, word_box


@pytest.fixture(scope="module")
def scan():
    return scan_of()


@pytest.mark.parametrize("degrees", [0, 90, 180, 270, 4, -11, 93])
def test_any_way_up(tmp_path, scan, degrees):
    turned = scan.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    assert read(save(tmp_path, "a.png", turned)) == REPORT


def test_boxes_refer_to_the_page_as_given(tmp_path, scan):
    page = read_page(save(tmp_path, "a.png", scan.rotate(90, expand=True)), 1, OPTIONS)
    box = word_box(page, "1971XY")
    assert (box.left, box.top, box.right, box.bottom) == pytest.approx((0.13, 0.834, 0.21, 0.944), abs=0.015)


@pytest.mark.parametrize("dpi", [100, 900])
def test_small_and_huge(tmp_path, dpi):
    assert read(save(tmp_path, "a.png", scan_of(dpi=dpi))) == REPORT


@pytest.mark.parametrize(
    "spoil",
    [
        duplicated,
        ImageOps.invert,
        lambda scan: scan.point(lambda level: 195 + level // 6),
        lambda scan: ImageOps.expand(scan, 120, 10),
        lambda scan: Image.fromarray((np.asarray(scan) * np.linspace(0.45, 1, scan.width)).astype(np.uint8)),
    ],
    ids=["spirit", "negative", "faint", "black-border", "shadow"],
)
def test_spoiled_pages(tmp_path, scan, spoil):
    assert read(save(tmp_path, "a.png", spoil(scan))) == REPORT


@pytest.mark.parametrize("overtype", ["/", None])
def test_strike_outs(tmp_path, overtype):
    copy = "Germany: Ber, [Mun], Kie, [Hol], Den\nand/or 1/2 of {the rest}"
    assert read(save(tmp_path, "a.png", scan_of(lambda canvas: draw(canvas, copy, overtype=overtype)))) == copy


def test_headline_and_printed_type(tmp_path):
    body = "The alliance finally fell apart in the spring, little\nto the surprise of {all seven players} in this game."

    def paint(canvas):
        draw(canvas, "The Bugle 12", top=90, font="Helvetica-Bold", size=36)
        draw(canvas, body, top=50, font="Times-Roman")

    assert read(save(tmp_path, "a.png", scan_of(paint, dpi=300))) == f"The Bugle 12\n\n{body}"


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (800, 1000)])
@pytest.mark.parametrize("level", [0, 255])
def test_blank_pages(tmp_path, size, level):
    assert read(save(tmp_path, "a.png", Image.new("L", size, level))) == ""


def test_blank_back_of_a_page(tmp_path, scan):
    assert read(save(tmp_path, "a.png", ImageOps.mirror(scan).point(lambda level: 190 + level // 5))) == ""


def test_specks_alone(tmp_path):
    specks = np.random.default_rng(0).random((300, 400)) < 0.002
    assert read(save(tmp_path, "a.png", Image.fromarray(~specks).resize((1200, 900)))) == ""


def test_a_broken_letter_is_doubted(tmp_path, scan):
    broken = scan.copy()
    broken.paste(255, (569, 110, 587, 133))  # the head of the M of Mar
    line = read_page(save(tmp_path, "a.png", broken), 1, OPTIONS).lines[2]
    doubted = min(line.words, key=lambda word: word.confidence)
    assert line.text[doubted.start : doubted.end].endswith("ar-Spa,")
    assert doubted.confidence < 0.95
    assert len(doubted.choices) == doubted.end - doubted.start
    assert doubted.choices[0]


def test_two_pages_on_one_sheet(tmp_path, scan):
    second = "Moves\n\nItaly (Rowe): {A Rom-Ven}, F Nap-Ion.\nTurkey (Marsh): A Con-Bul,\n     F Ank-Bla."
    sheet = Image.new("L", (2 * scan.width, scan.height), 255)
    sheet.paste(scan)
    sheet.paste(scan_of(second).rotate(1.5, Image.Resampling.BICUBIC, fillcolor=255), (scan.width, 14))
    assert read(save(tmp_path, "a.png", sheet)) == f"{REPORT}\n\n{second}"


def test_untouched_page_wins_when_the_treated_one_reads_badly(tmp_path, scan, monkeypatch):
    monkeypatch.setattr("ingest.ocr.scans._merge", lambda *_: [])
    page = read_page(save(tmp_path, "a.png", scan.rotate(90, expand=True)), 1, OPTIONS)
    assert "Spring 1902" in page.text
    assert word_box(page, "Spring").left == pytest.approx(0.13, abs=0.03)
    assert any(line.marks for line in page.lines)


def test_a_picture_gives_no_words(tmp_path, scan):
    sheet = Image.new("L", (scan.width, 900), 255)
    sheet.paste(scan)
    sheet.paste(Image.linear_gradient("L").resize((300, 200)).convert("1").resize((600, 400)), (100, 420))
    assert read(save(tmp_path, "a.png", sheet)) == REPORT


def test_lines_that_are_set_very_close(tmp_path):
    orders = ["A(Bel) S A(Bre)-Pic; F(Lpl)-Edi; A(Tyr)-Pie;", "F(Gre)-Bul; A(Spa) S F(Lyo)-Mar; A(Kie)-Hol;"] * 3

    def paint(canvas):
        for row, line in enumerate(orders):
            draw(canvas, line, top=105 - row * 8.6, font="Courier-Bold")

    assert [line.count("-") for line in read(save(tmp_path, "a.png", scan_of(paint))).splitlines()] == [3] * 6


def test_a_printers_separate_dots(tmp_path):
    ink = np.asarray(scan_of(lambda canvas: draw(canvas, REPORT, font="Courier-Bold"), dpi=300)) < 140
    rows, columns = np.indices(ink.shape)
    dots = (
        np.kron(ink[1::3, 1::3], np.ones((3, 3), bool))[: len(ink), : ink.shape[1]] & (rows % 3 < 2) & (columns % 3 < 2)
    )
    assert "A Mar-Spa" in read(save(tmp_path, "a.png", Image.fromarray(~dots)))
