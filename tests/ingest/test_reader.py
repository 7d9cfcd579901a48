import io
import pickle
import subprocess
import sys

import pikepdf
import pytest
from reportlab.lib.pdfencrypt import StandardEncryption

from ingest.errors import MissingProgram, UnreadableFile
from ingest.options import Limits, ReadOptions
from ingest.pages import Origin
from ingest.reader import read_page, read_pages, survey
from tests.ingest.helpers import OPTIONS, REPORT, SMALL, copy_of, draw, pdf_of, picture, read, save, scan_of

SCAN = scan_of()


def encoded(format_):
    SCAN.save(data := io.BytesIO(), format_)
    return data.getvalue()


def stamped(canvas):
    picture(SCAN)(canvas)
    draw(canvas, "Scanned by a friend", top=10)


def badly_read(canvas):
    picture(SCAN)(canvas)
    text = canvas.beginText(20, 100)
    text.setTextRenderMode(3)
    text.textLines("Frnnce (Ho1t) A Pnr-Bnr A Mnr-Spn\n" * 40)
    canvas.drawText(text)


def test_mixed_pdf(tmp_path):
    path = save(tmp_path, "a.pdf", pdf_of(REPORT, picture(SCAN), "", stamped, badly_read))
    assert survey(path, OPTIONS).scanned == (2, 4, 5)
    pages = read_pages(path, range(1, 6), OPTIONS)
    assert [page.origin is Origin.OCR for page in pages] == [False, True, False, True, True]
    assert [copy_of(page.lines) for page in pages] == [REPORT, REPORT, "", f"{REPORT}\n\nScanned by a friend", REPORT]
    assert pickle.loads(pickle.dumps(pages)) == pages


def test_pdf_that_claims_72_dpi(tmp_path):
    assert read(save(tmp_path, "a.pdf", SCAN, resolution=72)) == REPORT


def test_text_that_maps_to_no_letters_is_read_from_its_picture(tmp_path):
    pdf = pikepdf.open(io.BytesIO(pdf_of(REPORT)))
    cmap = b"begincmap 1 beginbfrange <21> <7E> <E021> endbfrange endcmap"
    for font in pdf.pages[0].Resources.Font.as_dict().values():
        font.ToUnicode = pdf.make_stream(cmap)
    pdf.save(path := tmp_path / "a.pdf")
    assert survey(path, OPTIONS).scanned == (1,)
    assert read(path) == REPORT


@pytest.mark.parametrize("password", [None, "meant for another file"])
def test_owner_password(tmp_path, password):
    path = save(tmp_path, "a.pdf", pdf_of(REPORT, encrypt=StandardEncryption("", "owner", canCopy=0)))
    page = read_page(path, 1, ReadOptions(password=password))
    assert (page.origin, copy_of(page.lines)) == (Origin.TYPESET, REPORT)


def test_user_password(tmp_path):
    path = save(tmp_path, "a.pdf", pdf_of(REPORT, encrypt="secret"))
    with pytest.raises(UnreadableFile, match="give its password with --password"):
        survey(path, OPTIONS)
    with pytest.raises(UnreadableFile, match="--password is wrong"):
        survey(path, ReadOptions(password="guess"))
    assert read(path, options=ReadOptions(password="secret")) == REPORT


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", b"", "empty"),
        ("a.txt", b"\xef\xbb\xbf \n", "empty"),
        ("a.pdf", pdf_of(picture(SCAN))[:3000], "truncated"),
        *((f"a.{kind}", encoded(kind)[:2000], "truncated") for kind in ("png", "jpeg", "tiff", "webp")),
        ("a.jp2", encoded("JPEG2000")[:2000], "truncated"),
        ("a.docx", b"PK\x03\x04 and no more", "truncated"),
        ("a.pdf", b"<html>Not found</html>", "mislabelled.*web page"),
        ("a.png", b"just words", "mislabelled"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "password-protected Word"),
        ("a.txt", bytes(range(256)) * 4, "binary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(tmp_path, name, content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        survey(save(tmp_path, name, content), OPTIONS)


@pytest.mark.parametrize(
    ("limits", "option"),
    [
        (Limits(max_megabytes=0.001), "--max-megabytes"),
        (Limits(max_pages=1), "--max-pages"),
        (Limits(max_megapixels=0.1), "--max-megapixels"),
    ],
)
@pytest.mark.parametrize("name", ["a.pdf", "a.tif"])
def test_limits_name_their_option(tmp_path, name, limits, option):
    path = save(tmp_path, name, SCAN, save_all=True, append_images=[SCAN])
    with pytest.raises(UnreadableFile, match=option):
        survey(path, ReadOptions(limits=limits))


def test_a_slow_page_fails_alone(tmp_path):
    path = save(tmp_path, "a.pdf", pdf_of(picture(SCAN, SMALL), REPORT))
    slow, typeset = read_pages(path, [1, 2], ReadOptions(limits=Limits(ocr_seconds=1e-6)))
    assert "--ocr-seconds" in slow.failure
    assert copy_of(typeset.lines) == REPORT


def test_the_name_as_ingested_decides(tmp_path):
    path = save(tmp_path, "0a1b2c", "*Yes*")
    assert [read_page(path, 1, OPTIONS, name).text for name in ("a.md", "a.txt")] == ["Yes", "*Yes*"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_name_that_is_not_utf8(tmp_path):
    assert read(save(tmp_path, "caf\udce9.PDF", pdf_of(picture(SCAN)))) == REPORT


def test_without_tesseract_only_scans_fail(tmp_path, monkeypatch):
    monkeypatch.setenv("DIPZINE_TESSERACT", str(tmp_path / "absent"))
    path = save(tmp_path, "a.pdf", pdf_of(REPORT, picture(SCAN)))
    assert read(path) == REPORT
    with pytest.raises(MissingProgram, match=r"(?i)install .*tesseract"):
        read_page(path, 2, OPTIONS)


def test_missing_language(tmp_path):
    with pytest.raises(MissingProgram, match=r"'xyz' \(--lang\).*install"):
        read_page(save(tmp_path, "a.png", SCAN), 1, ReadOptions(lang="eng+xyz"))


def test_light_modules_stay_light():
    code = "import sys, ingest.reader, ingest.hyphens; print({'numpy', 'PIL', 'cv2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
