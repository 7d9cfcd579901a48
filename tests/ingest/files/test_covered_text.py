import zipfile

import pikepdf
import pytest

from ingest.errors import UnreadableFile
from ingest.files.text_ink import scan_hides_text
from ingest.options import Limits, ReadOptions
from ingest.reader import read_page, survey
from tests.ingest.helpers import OPTIONS, draw, pdf_of, picture, save, scan_of


def box(canvas, grey):
    canvas.setFillGray(grey)
    canvas.rect(60, 45, 100, 14, stroke=0, fill=1)


def secret(canvas, grey=0):
    canvas.setFillGray(grey)
    draw(canvas, "Quennell", x=70, top=49)


def label(canvas, grey):
    canvas.setFillGray(grey)
    draw(canvas, "withdrawn", x=68, top=49)


def invisible(canvas):
    text = canvas.beginText(20, 105)
    text.setTextRenderMode(3)
    text.textLine("Quennell")
    canvas.drawText(text)


@pytest.mark.parametrize(
    ("paint", "also_shown"),
    [
        (lambda c: (secret(c), box(c, 0)), ""),
        (lambda c: (box(c, 0), secret(c)), ""),
        (lambda c: secret(c, 1), ""),
        (invisible, ""),
        (lambda c: (secret(c), box(c, 1), label(c, 0)), "withdrawn"),
        (lambda c: (secret(c), box(c, 0), label(c, 1)), "withdrawn"),
    ],
)
def test_text_that_cannot_be_seen_is_not_read(tmp_path, paint, also_shown):
    data = pdf_of(lambda canvas: (draw(canvas, "Edited by Ann, at no. 7."), paint(canvas)))
    page = read_page(save(tmp_path, "a.pdf", data), 1, OPTIONS)
    assert (page.text.split(), page.has_covered_text) == (f"Edited by Ann, at no. 7. {also_shown}".split(), True)


def test_text_on_a_tint_is_read(tmp_path):
    page = read_page(save(tmp_path, "a.pdf", pdf_of(lambda c: (box(c, 0.7), secret(c)))), 1, OPTIONS)
    assert (page.text.strip(), page.has_covered_text) == ("Quennell", False)


@pytest.mark.parametrize("turn", [0, 90, 180])
def test_text_outside_the_crop_box_is_not_read(tmp_path, turn):
    def paint(canvas):
        draw(canvas, "Inside the box", x=40, top=80)
        draw(canvas, "Quennell", x=250, top=20)
        canvas.setFillGray(1)
        draw(canvas, "Marchbank", x=40, top=80)

    with pikepdf.open(save(tmp_path, "a.pdf", pdf_of(paint))) as pdf:
        pdf.pages[0].MediaBox, pdf.pages[0].CropBox = [10, 5, 360, 130], [30, 50, 200, 120]
        pdf.pages[0].Rotate = turn
        pdf.save(tmp_path / "b.pdf")
    assert read_page(tmp_path / "b.pdf", 1, OPTIONS).text.strip() == "Inside the box"


def test_a_box_over_a_scan_is_noticed(tmp_path):
    scan = picture(scan_of(dpi=40))
    path = save(tmp_path, "a.pdf", pdf_of(scan, lambda canvas: (scan(canvas), box(canvas, 0))))
    assert [scan_hides_text(path, number, OPTIONS) for number in (1, 2)] == [False, True]


def test_the_limit_on_text_holds_for_what_a_file_unpacks_to(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("word/document.xml", "<document>" + "<p/>" * 500_000 + "</document>")
    with pikepdf.new() as pdf:
        pdf.add_blank_page().Contents = pdf.make_stream(b"q Q " * 500_000)
        pdf.save(tmp_path / "a.pdf")
    for path in (tmp_path / "a.docx", tmp_path / "a.pdf", save(tmp_path, "a.txt", "word " * 400_000)):
        with pytest.raises(UnreadableFile, match=r"2\.0 MB, over the limit of 1; raise --max-text-megabytes"):
            survey(path, ReadOptions(limits=Limits(max_text_megabytes=1)))
