"""A typeset PDF is read as a viewer shows it."""

import io

import pikepdf
from PIL import Image
from reportlab.lib.utils import ImageReader

from ingest.files.rendering import render_page
from ingest.outputs.writers import Original, write_searchable_pdf
from ingest.pages import Origin, Page
from ingest.reader import read_page
from tests.dipzine.helpers import needs_tesseract
from tests.ingest.helpers import OPTIONS, draw, pdf_of, picture, read, save, scan_of

ORDERS = "A Mar-Spa, A Par-\nBur, F Bre-Mid"


def annotated(tmp_path, **note):
    with pikepdf.open(io.BytesIO(pdf_of(ORDERS))) as pdf:
        pdf.pages[0].Annots = [pdf.make_indirect(pikepdf.Dictionary(**note))]
        pdf.save(path := tmp_path / "a.pdf")
    return path


def test_an_underline_annotation_follows_its_quadrilaterals(tmp_path):
    corners = [92, 114, 132, 114, 92, 102, 132, 102, 20, 101, 40, 101, 20, 90, 40, 90]
    path = annotated(tmp_path, Subtype=pikepdf.Name.Underline, Rect=[20, 90, 132, 114], QuadPoints=corners)
    assert read(path) == "A Mar-Spa, {A Par-}\n{Bur}, F Bre-Mid"


def test_a_typed_note_and_a_filled_field_are_read(tmp_path):
    place = [20, 40, 200, 55]
    assert "Late orders" in read(annotated(tmp_path, Subtype=pikepdf.Name.FreeText, Rect=place, Contents="Late orders"))
    field = {"Subtype": pikepdf.Name.Widget, "FT": pikepdf.Name.Tx, "Rect": place, "V": "Ann Holt"}
    assert "Ann Holt" in read(annotated(tmp_path, **field))


def test_a_watermark_is_dropped_and_overprinted_bold_is_read_once(tmp_path):
    def paint(canvas):
        for shift in (0, 0.4):
            draw(canvas, ORDERS, x=20 + shift)
        canvas.rotate(30)
        canvas.setFillGray(0.8)
        draw(canvas, "DRAFT", x=40, top=10, size=40)

    assert read(save(tmp_path, "a.pdf", pdf_of(paint))) == ORDERS


def test_a_separate_accent_joins_its_letter_and_a_symbol_is_an_arrow(tmp_path):
    def paint(canvas):
        draw(canvas, "Grun: A Par   Bur")
        draw(canvas, "  ¨")
        draw(canvas, "→", x=96, font="Symbol")

    assert read(save(tmp_path, "a.pdf", pdf_of(paint))).split() == ["Grün:", "A", "Par", "->", "Bur"]


@needs_tesseract
def test_a_pasted_picture_is_read_in_its_place(tmp_path):
    def paint(canvas):
        draw(canvas, "The gamesmaster sent this by post.", top=760)
        canvas.drawImage(ImageReader(scan_of()), 20, 600, 360, 130)
        draw(canvas, "The deadline is the ninth.", top=560)

    text = read(save(tmp_path, "a.pdf", pdf_of(paint, size=(612, 792))))
    assert text.index("by post") < text.index("{A Par-Bur}, A Mar-Spa") < text.index("deadline")


def test_a_layered_scan_is_drawn_as_finely_as_its_mask(tmp_path):
    with pikepdf.open(io.BytesIO(pdf_of(picture(Image.new("L", (180, 65)))))) as pdf:
        (ink,) = pdf.pages[0].images.values()
        shape = {"Subtype": pikepdf.Name.Image, "Width": 1440, "Height": 520, "ImageMask": True, "BitsPerComponent": 1}
        ink.Mask = pdf.make_stream(b"\xf0" * (180 * 520), **shape)
        pdf.save(path := tmp_path / "a.pdf")
    assert render_page(path, 1, OPTIONS).size == (1440, 520)


def test_the_searchable_pdf_keeps_bookmarks_and_title(tmp_path):
    def paint(canvas):
        draw(canvas, ORDERS)
        canvas.setTitle("Bowsprit")
        canvas.bookmarkPage("games")
        canvas.addOutlineEntry("The games", "games")

    path = save(tmp_path, "a.pdf", pdf_of(paint))
    assert read_page(path, 1, OPTIONS).origin is Origin.TYPESET
    write_searchable_pdf([Original(path, [Page(1, Origin.TYPESET)])], copy := io.BytesIO(), OPTIONS, "Other")
    with pikepdf.open(copy) as pdf, pdf.open_outline() as outline:
        assert (pdf.docinfo.Title, [item.title for item in outline.root]) == ("Bowsprit", ["The games"])
