import io

import pikepdf
import pytest

from ingest.files.rendering import render_page
from ingest.reader import read_page
from tests.ingest.helpers import OPTIONS, REPORT, draw, pdf_of, read, save, word_box


def test_spacing_and_marks(tmp_path):
    copy = REPORT + " Owns [Mun] Kie."
    assert read(save(tmp_path, "a.pdf", pdf_of(copy))) == copy


@pytest.mark.parametrize("font", ["Times-Roman", "Times-Italic", "Helvetica"])
def test_proportional_type(tmp_path, font):
    copy = "Italy: {A Ven S A Rom}, F Nap-Ion."
    assert read(save(tmp_path, "a.pdf", pdf_of(lambda canvas: draw(canvas, copy, font=font)))) == copy


def test_overtyped_slashes(tmp_path):
    copy = "Owns [Mun], Kie 1/2"
    assert read(save(tmp_path, "a.pdf", pdf_of(lambda canvas: draw(canvas, copy, overtype="/")))) == copy


def test_borders_are_not_underlines(tmp_path):
    def paint(canvas):
        draw(canvas, "A Par-Bur\n\nA Mun-Bur")
        canvas.grid([18, 85], [103, 116])
        canvas.line(10, 78, 350, 78)

    assert read(save(tmp_path, "a.pdf", pdf_of(paint))) == "A Par-Bur\n\nA Mun-Bur"


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_boxes_follow_a_turned_and_cropped_page(tmp_path, degrees):
    pdf = pikepdf.open(io.BytesIO(pdf_of("{Paris}\n\n\n        Rome")))
    pdf.pages[0].Rotate, pdf.pages[0].CropBox = degrees, [10, 30, 200, 125]
    pdf.save(path := tmp_path / "a.pdf")
    assert read(path) == "{Paris}\n\n        Rome"
    box, image = word_box(read_page(path, 1, OPTIONS), "Rome"), render_page(path, 1, OPTIONS).convert("L")
    crop = image.crop(
        (box.left * image.width, box.top * image.height, box.right * image.width, box.bottom * image.height)
    )
    inked = crop.point(lambda level: level < 128).getbbox()
    assert inked[2] - inked[0] > 0.55 * crop.width
    assert inked[3] - inked[1] > 0.55 * crop.height


def test_ocr_takes_a_page_that_pdfplumber_gives_up_on(tmp_path, monkeypatch):
    monkeypatch.setattr("pdfplumber.page.Page.parse_objects", lambda page: 1 / 0)
    assert read(save(tmp_path, "a.pdf", pdf_of(REPORT))) == REPORT
