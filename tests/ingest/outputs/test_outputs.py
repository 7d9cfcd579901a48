import io
from xml.etree import ElementTree

import numpy as np
import pikepdf
import pypdfium2
import pytest
from PIL import Image

from ingest.errors import UnreadableFile
from ingest.files.rendering import render_page
from ingest.outputs.writers import Original, write_hocr, write_searchable_pdf
from ingest.pages import Box, Line, Origin, Page, Word
from ingest.reader import read_pages, survey
from tests.ingest.helpers import OPTIONS, REPORT, pdf_of, picture, save, scan_of, word_box

SCAN = scan_of()


def original(path):
    return Original(path, read_pages(path, range(1, survey(path, OPTIONS).pages + 1), OPTIONS))


def texts(path):
    with pypdfium2.PdfDocument(path) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def image_data(path):
    with pikepdf.open(path) as pdf:
        return [item.read_raw_bytes() for item in pdf.objects if isinstance(item, pikepdf.Stream) and "/Width" in item]


def write(writer, originals, out, **options):
    with out.open("wb") as file:
        writer(originals, file, OPTIONS, **options)


def test_searchable_pdf_keeps_images_and_replaces_old_ocr(tmp_path):
    def badly_read(canvas):
        picture(SCAN)(canvas)
        canvas.drawString(20, 100, "Frnnce", mode=3)

    source = save(tmp_path, "a.pdf", SCAN)
    write(write_searchable_pdf, [original(source)], out := tmp_path / "out.pdf")
    assert image_data(out) == image_data(source)
    source = save(tmp_path, "b.pdf", pdf_of(badly_read, REPORT))
    write(write_searchable_pdf, [original(source)], out)
    assert texts(out) == [" ".join(REPORT.replace("{", "").replace("}", "").split())] * 2


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_words_lie_over_their_ink(tmp_path, degrees):
    pdf = pikepdf.open(io.BytesIO(pdf_of(picture(SCAN))))
    pdf.pages[0].Rotate = degrees
    pdf.save(source := tmp_path / "a.pdf")
    write(write_searchable_pdf, [original(source)], out := tmp_path / "out.pdf")
    with pypdfium2.PdfDocument(out) as document:
        assert document[0].get_textpage().get_text_bounded(20, 104, 61, 112).strip() == "1971XY"


def test_issue_of_several_images(tmp_path):
    exif = Image.Exif()
    exif[274] = 6
    photo = save(tmp_path, "1.jpg", SCAN.rotate(90, expand=True).convert("CMYK"), exif=exif)
    plate = save(tmp_path, "2.png", scan_of("The second page"))
    write(write_searchable_pdf, [original(photo), original(plate)], out := tmp_path / "out.pdf")
    assert texts(out)[1] == "The second page"
    assert photo.read_bytes() in image_data(out)
    shown = render_page(out, 1, OPTIONS).convert("L").resize(SCAN.size)
    assert np.abs(np.asarray(shown, float) - np.asarray(SCAN)).mean() < 45
    assert np.corrcoef(np.ravel(shown), np.ravel(SCAN))[0, 1] > 0.8


def test_any_script_is_searchable(tmp_path):
    text = "Łódź" + "".join(map(chr, range(0x4E00, 0x4EF0)))
    page = Page(1, Origin.OCR, (Line(text, (Word(0, len(text), Box(0.05, 0.1, 0.95, 0.12)),)),))
    write(write_searchable_pdf, [Original(save(tmp_path, "a.png", SCAN), [page])], out := tmp_path / "out.pdf")
    assert texts(out) == [text]


def test_hocr(tmp_path):
    source = original(save(tmp_path, "a&b.png", SCAN))
    write(write_hocr, [source], out := tmp_path / "out.hocr", title="<Zine>")
    root = ElementTree.parse(out).getroot()
    words = {"".join(node.itertext()): node for node in root.iter() if node.get("class") == "ocrx_word"}
    assert list(words)[:3] == ["1971XY", "Spring", "1902"]
    assert words["Par-Bur,"].findtext("{*}u") == "Par-Bur"
    left = round(word_box(source.pages[0], "Spring").left * SCAN.width)
    assert words["Spring"].get("title").startswith(f"bbox {left} ")
    assert root.findtext(".//{*}title") == "<Zine>"


@pytest.mark.parametrize("writer", [write_searchable_pdf, write_hocr])
def test_a_typed_file_is_refused(tmp_path, writer):
    with pytest.raises(UnreadableFile, match="no page images"):
        write(writer, [original(save(tmp_path, "a.txt", "words"))], tmp_path / "out")
