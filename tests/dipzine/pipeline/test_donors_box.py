"""Containers, files under any name, other programs' OCR, and what is left out."""

import io
import mailbox
import zipfile
from email.message import EmailMessage
from pathlib import Path
from xml.etree import ElementTree

import pikepdf
import pytest
from PIL import Image

from dipzine import Limits
from dipzine.pipeline.inputs import find_inputs
from tests.dipzine.helpers import exported, needs_tesseract, page_image, run, typeset_pdf, write


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in members.items():
            package.writestr(name, content)
    return data.getvalue()


def put(folder, name, data):
    (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def blank(shade=255):
    Image.new("L", (80, 80), shade).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def texts(archive):
    return {issue["file"]: "\f".join(page["text"] for page in issue["pages"]) for issue in exported(archive)["issues"]}


def message(subject, body):
    mail = EmailMessage()
    mail["From"], mail["Subject"], mail["Message-ID"] = "ann@example.org", subject, "<1@example.org>"
    mail.set_content(body, cte="quoted-printable")
    return mail


def test_files_are_judged_by_content_and_the_rest_are_named(archive, tmp_path):
    box = tmp_path / "box"
    write(box, "BOW1.DOC", "The first issue.")
    write(box, "bowsprit.002", "The second issue.")
    typeset_pdf(box / "third", "The third issue.")
    put(box, "tune.mid", b"MThd" + bytes(200))
    put(box, "old.rar", b"Rar!\x1a" + bytes(200))
    put(box, "Thumbs.db", b"x")
    result = run(archive.path, "ingest", box)
    assert result.returncode == 0
    assert sorted(texts(archive)) == ["BOW1.DOC", "bowsprit.002", "third"]
    assert "(it is a RAR archive; unpack it): old.rar" in " ".join(result.stdout.split())
    left_out = {Path(item.title).name: item.message for item in archive.queue(kind="left-out")}
    assert sorted(left_out) == ["Hidden and system files", "old.rar", "tune.mid"]
    assert "RAR" in left_out["old.rar"]


def test_a_file_leaves_the_queue_once_it_goes_in(archive, tmp_path):
    archive.ingest(path := write(tmp_path, "Bowsprit 1.pdf", "not a PDF"))
    assert "mislabelled" in archive.queue(kind="left-out")[0].message
    archive.ingest(typeset_pdf(path, "Now it is one."))
    assert archive.queue(kind="left-out") == []


def test_a_zip_is_read_as_a_folder(archive, tmp_path):
    inner = zipped({"Bowsprit 2.txt": "Two", "bad.pdf": "no"})
    path = put(tmp_path, "box.zip", zipped({"Bowsprit/1.txt": "One", "../more.zip": inner, "list.csv": "a,b"}))
    assert [Path(file.path).name for file in archive.plan(path).files] == ["1.txt", "Bowsprit 2.txt"]
    report = archive.ingest(path)
    assert sorted(str(issue.ref) for issue in archive.issues()) == ["Bowsprit 1", "Bowsprit 2"]
    assert [problem.name for problem in report.problems] == [str(path / "more.zip" / "bad.pdf")]
    assert report.passed_over == [str(path / "list.csv")]
    assert len(archive.ingest(path).known) == 2


@pytest.mark.parametrize(
    ("name", "members", "planned"),
    [
        ("Bowsprit 8.cbz", ["p10.png", "p9.png"], [("Bowsprit", "8", 2)]),
        ("Bowsprit 8.zip", ["scans/1.png", "scans/2.png"], [("Bowsprit", "8", 2)]),
        ("box.zip", ["Bowsprit 1.png", "Bowsprit 2.png"], [("Bowsprit", "1", 1), ("Bowsprit", "2", 1)]),
        ("Bowsprit.zip", ["3/1.png", "3/2.png", "4/1.png"], [("Bowsprit", "3", 2), ("Bowsprit", "4", 1)]),
    ],
)
def test_packed_images_are_pages_unless_each_is_named_as_an_issue(archive, tmp_path, name, members, planned):
    path = put(tmp_path, name, zipped({member: blank(250 - at) for at, member in enumerate(members)}))
    assert sorted((file.zine, file.number, file.pages) for file in archive.plan(path).files) == planned


def test_what_is_unpacked_is_held_to_the_limits(archive, tmp_path):
    path = put(tmp_path, "a.zip", zipped({"a.txt": "a" * 2_000_000}))
    (problem,) = archive.ingest(path, limits=Limits(max_megabytes=1)).problems
    assert "--max-megabytes" in problem.cause
    data = zipped({"a.txt": "Deep down"})
    for _ in range(10):
        data = zipped({"a.zip": data})
    (problem,) = archive.ingest(put(tmp_path, "deep.zip", data)).problems
    assert "deep; unpack it" in problem.cause


@pytest.mark.parametrize("line_end", [b"\n", b"\r"])
def test_a_mailbox_gives_each_message_and_attachment(archive, tmp_path, line_end):
    first, second = message("Bowsprit 1", "Grün " + "long " * 30 + "line"), message("Fwd", "See attached.")
    second.add_attachment("The second issue.", filename="Bowsprit 2.txt")
    box = mailbox.mbox(tmp_path / "Inbox")
    box.add(first)
    box.add(second)
    box.close()
    put(tmp_path, "Inbox", (tmp_path / "Inbox").read_bytes().replace(b"=\n", b"=  \n").replace(b"\n", line_end))
    assert archive.ingest(tmp_path / "Inbox").problems == []
    read = texts(archive)
    assert sorted(read) == ["Bowsprit 1.eml", "Bowsprit 2.txt", "Fwd.eml"]
    assert "Grün " + "long " * 30 + "line" in read["Bowsprit 1.eml"]


def test_a_portfolio_gives_its_documents(archive, tmp_path):
    inner = typeset_pdf(tmp_path / "inner.pdf", "The report itself.")
    with pikepdf.open(typeset_pdf(tmp_path / "cover.pdf", "Open this portfolio in another viewer.")) as pdf:
        pdf.attachments["Bowsprit 4.pdf"] = inner.read_bytes()
        pdf.Root.Collection = pikepdf.Dictionary()
        pdf.save(path := tmp_path / "box.pdf")
    archive.ingest(path)
    assert ["The report itself." in text for text in texts(archive).values()] == [True]


def test_a_page_that_cannot_be_read_keeps_its_number(tmp_path):
    for name, data in {"p1.png": blank(), "p2.raw": bytes(300), "p3": blank(), "notes.bin": bytes(300)}.items():
        put(tmp_path, name, data)
    inputs = find_inputs([tmp_path], pages=True)
    assert [input.names for input in inputs.found] == [("p1.png", "p2.raw", "p3")]
    assert [Path(each.name).name for each in inputs.passed_over] == ["notes.bin"]


@needs_tesseract
def test_ink_without_text_is_in_the_report_and_the_queue(archive, tmp_path):
    page = Image.new("L", (600, 400), 240)
    page.paste(30, (200, 120, 330, 260))
    page.save(path := tmp_path / "Bowsprit 1.png")
    assert [each.name for each in archive.ingest(path).lost] == ["Bowsprit 1.png"]
    assert [item.title for item in archive.queue(kind="lost-text")] == ["Bowsprit 1.png, page 1"]


@needs_tesseract
def test_ocr_beside_a_scan_is_kept_and_read_and_alto_is_exported(archive, tmp_path):
    scan = page_image(tmp_path / "in" / "Bowsprit 1.png", "The lighthouse keeper writes")
    with Image.open(scan) as image:
        image.paste(0, (80, 300, 300, 335))
        image.save(scan)
    archive.ingest(scan)
    assert "Blotted" not in texts(archive)[scan.name]
    line = '<TextLine><String CONTENT="Blotted" HPOS="80" VPOS="300" WIDTH="220" HEIGHT="35"/></TextLine>'
    write(
        scan.parent,
        "Bowsprit 1.alto.xml",
        f'<alto><Layout><Page WIDTH="1400" HEIGHT="500">{line}</Page></Layout></alto>',
    )
    write(scan.parent, "Bowsprit 9.xml", "<alto/>")
    report = archive.ingest(scan.parent)
    assert [Path(name).name for name in report.passed_over] == ["Bowsprit 9.xml"]
    archive.export_alto("Bowsprit 1", target := tmp_path / "out.xml")
    words = [word.get("CONTENT") for word in ElementTree.parse(target).iterfind(".//{*}String")]
    assert words == ["The", "lighthouse", "keeper", "writes", "Blotted"]
    assert archive.verify().sound
