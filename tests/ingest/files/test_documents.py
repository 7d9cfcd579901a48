"""RTF, ODT, pictures in documents, newer kinds of image, and files that need a converter."""

import io
import shutil
import subprocess
import zipfile

import docx
import pytest
from PIL import Image

from ingest.errors import UnreadableFile
from ingest.files.rendering import render_page
from ingest.options import Limits, ReadOptions
from ingest.reader import read_page, survey
from tests.dipzine.helpers import needs_tesseract
from tests.ingest.helpers import OPTIONS, read, save, scan_of

ODT = """<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
 xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"><office:automatic-styles>
<style:style style:name="U" style:family="text"><style:text-properties style:text-underline-style="solid"/>
</style:style></office:automatic-styles><office:body><office:text>{}</office:text></office:body>
</office:document-content>"""


def odt(body):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        package.writestr("content.xml", ODT.format(body))
    return data.getvalue()


@pytest.mark.parametrize(
    ("body", "copy"),
    [
        (r"{\ul A Par-Bur}, A Mar-Spa\par \ul F Bre\ulnone  holds", "{A Par-Bur}, A Mar-Spa\n{F Bre} holds"),
        (r"{\strike A Mun} Gr\'fcn \u8212? {\v unseen}end", "[A Mun] Grün — end"),
        (r"A Par {\f1\'e0} Bur", "A Par -> Bur"),
    ],
)
def test_rtf(tmp_path, body, copy):
    source = r"{\rtf1\ansi{\fonttbl{\f0 Courier;}{\f1\fcharset2 Wingdings;}}" + body + "}"
    assert read(save(tmp_path, "a.doc", source)) == copy


def test_odt(tmp_path):
    body = '<text:p><text:span text:style-name="U">A Par-Bur</text:span>,<text:s text:c="2"/>F Bre</text:p>'
    assert read(save(tmp_path, "a", odt(body + "<text:p>Grün</text:p>"))) == "{A Par-Bur},  F Bre\nGrün"


def test_an_odt_is_held_to_the_limit_on_text(tmp_path):
    path = save(tmp_path, "a.odt", odt("<text:p>a</text:p>" * 20000))
    with pytest.raises(UnreadableFile, match="--max-text-megabytes"):
        survey(path, ReadOptions(limits=Limits(max_text_megabytes=0.1)))


@needs_tesseract
def test_a_scan_in_a_word_file_is_a_page_after_its_text(tmp_path):
    document = docx.Document()
    document.add_paragraph("The report is pasted below.")
    document.add_picture(str(save(tmp_path, "scan.png", scan_of())))
    document.save(path := tmp_path / "a.docx")
    assert survey(path, OPTIONS).scanned == (2,)
    assert "{A Par-Bur}, A Mar-Spa" in read(path, 2)


@pytest.mark.parametrize("size", [(401, 201), (402, 203), (65, 5)])
def test_jpeg_2000_of_any_size(tmp_path, size):
    path = save(tmp_path, "a.jp2", Image.new("L", size, 200))
    assert survey(path, OPTIONS).pages == 1
    assert render_page(path, 1, OPTIONS).size == size


def test_a_fax_gets_square_pixels(tmp_path):
    path = save(tmp_path, "a.tif", Image.new("1", (408, 98), 1), dpi=(204, 98), compression="group3")
    assert render_page(path, 1, OPTIONS).size == (408, 204)


@pytest.mark.parametrize(("head", "advice"), [(b"\xffWPC", "LibreOffice"), (b"AT&TFORM", "DjVuLibre")])
def test_without_a_converter_the_refusal_says_what_to_do(tmp_path, monkeypatch, head, advice):
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    with pytest.raises(UnreadableFile, match=f"install {advice}"):
        survey(save(tmp_path, "issue", head + bytes(99)), OPTIONS)


@pytest.mark.skipif(not shutil.which("cjb2"), reason="DjVuLibre is not installed")
def test_djvu(tmp_path):
    source = save(tmp_path, "a.pbm", Image.new("1", (300, 200), 1))
    subprocess.run(["cjb2", source, path := tmp_path / "a.djvu"], check=True)
    assert survey(path, OPTIONS).scanned == (1,)
    assert render_page(path, 1, OPTIONS).size == (300, 200)


@needs_tesseract
def test_ink_that_gives_no_text_is_noted_and_a_blank_page_is_not(tmp_path):
    page = Image.new("L", (600, 400), 240)
    assert read_page(save(tmp_path, "blank.png", page), 1, OPTIONS).lost is None
    page.paste(30, (200, 120, 330, 260))
    assert "ink" in read_page(save(tmp_path, "picture.png", page), 1, OPTIONS).lost
