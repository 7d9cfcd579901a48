import hashlib
import os
import sys
import threading

import pytest

from corpus.folder import Folder
from dipzine import Archive, ArchiveError, Limits
from tests.dipzine.helpers import SCANS, TYPED, needs_tesseract, page_image, run, typeset_pdf, write


def held(archive):
    return [(issue.zine, issue.number) for issue in archive.issues()]


def test_the_original_is_kept_under_its_hash(archive):
    archive.ingest(TYPED[0])
    sha256 = hashlib.sha256(TYPED[0].read_bytes()).hexdigest()
    assert (archive.path / "originals" / sha256[:2] / sha256).read_bytes() == TYPED[0].read_bytes()


def test_a_file_seen_before_is_not_read_again(archive, tmp_path):
    archive.ingest(TYPED)
    copy = write(tmp_path, "another name for the first issue.txt", TYPED[0].read_text())
    report = archive.ingest([*TYPED, copy])
    assert (report.added, len(report.known), report.pages_read, report.games_replayed) == ([], 6, 0, 0)
    assert archive.issues()[0].file == TYPED[0].name


def test_bad_files_are_named_and_the_others_go_in(archive, tmp_path):
    box = tmp_path / "box"
    write(box, "bowsprit-1.txt", "BOWSPRIT No. 1")
    write(box, "empty.txt", "")
    write(box, "mislabelled.pdf", "<html><body>Not found</body></html>")
    write(box, "Thumbs.db", "x")
    (box / "truncated.pdf").write_bytes(SCANS[0].read_bytes()[:5000])
    done = run(archive.path, "ingest", box, tmp_path / "absent.pdf")
    assert done.returncode == 1
    assert held(archive) == [("Bowsprit", "1")]
    lines = done.stderr.splitlines()
    for name, cause in [("empty.txt", "is empty"), ("mislabelled.pdf", "web page"), ("absent.pdf", "no such file")]:
        assert any(name in line and cause in line for line in lines)
    assert "truncated.pdf" in done.stderr
    assert "Thumbs.db" in done.stdout
    assert "Thumbs.db" not in done.stderr


def test_a_dry_run_guesses_and_writes_nothing(archive):
    plan = archive.plan(SCANS[:2])
    assert [(f.zine, f.number, f.scanned) for f in plan.files] == [("Marmalade Gazette", n, 1) for n in "12"]
    assert plan.space > sum(scan.stat().st_size for scan in SCANS[:2])
    done = run(archive.path, "ingest", *SCANS[:2], "--dry-run")
    assert "2 pages, of which 2 need OCR" in done.stdout
    assert not archive.path.exists()


def test_overrides_can_be_given_later_and_last(archive):
    archive.ingest(TYPED[0])
    archive.ingest(TYPED[0], zine="Bowsprit", number="14-15")
    archive.ingest(TYPED[0], date="1980-02")
    archive.ingest(TYPED[0])
    (issue,) = archive.issues()
    assert (issue.zine, issue.number, issue.year, issue.month) == ("Bowsprit", "14/15", 1980, 2)
    assert archive.search("pantry", zine="Bowsprit").total == 1


@pytest.mark.parametrize("words", [("--number", "3"), ("--date", "soon"), ("--lang", "eng; rm")])
def test_wrong_usage_adds_nothing(archive, words):
    assert run(archive.path, "ingest", *TYPED, *words).returncode == 2
    assert not archive.path.exists()


def test_an_archive_inside_the_folder_is_not_input(tmp_path):
    write(tmp_path, "bowsprit-1.txt", "BOWSPRIT No. 1")
    archive = Archive(tmp_path / "archive")
    archive.ingest(tmp_path)
    assert archive.ingest(tmp_path).added == []


def test_a_folder_of_other_things_is_not_made_an_archive(tmp_path):
    file = write(tmp_path, "bowsprit-1.txt", "BOWSPRIT No. 1")
    with pytest.raises(ArchiveError, match="holds other files"):
        Archive(tmp_path).ingest(file)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf8(archive, tmp_path):
    archive.ingest(write(tmp_path, os.fsdecode(b"caf\xe9-cr\xe8me-3.TXT"), "Some prose."))
    assert (archive.issues()[0].file, *held(archive)) == ("café-crème-3.TXT", ("Café Crème", "3"))


def test_a_limit_names_its_option(archive, tmp_path):
    pdf = typeset_pdf(tmp_path / "bowsprit-1.pdf", "one", "two")
    (problem,) = archive.ingest(pdf, limits=Limits(max_pages=1)).problems
    assert "--max-pages" in problem.cause
    assert archive.ingest(pdf).pages_read == 2


def test_a_password_opens_a_pdf_and_is_not_kept(archive, tmp_path):
    pdf = typeset_pdf(tmp_path / "bowsprit-1.pdf", "BOWSPRIT No. 1", encrypt="swordfish")
    assert "--password" in archive.ingest(pdf).problems[0].cause
    assert archive.ingest(pdf, password="swordfish").problems == []
    (archive.path / "catalogue.sqlite").unlink()
    assert archive.ingest().problems == []
    assert archive.search("bowsprit").total == 1
    assert not any(b"swordfish" in path.read_bytes() for path in archive.path.rglob("*") if path.is_file())


def test_without_tesseract_only_scans_wait(archive, tmp_path):
    pdf = typeset_pdf(tmp_path / "bowsprit-1.pdf", "BOWSPRIT No. 1")
    done = run(archive.path, "ingest", pdf, TYPED[0], SCANS[1], DIPZINE_TESSERACT="no-such-program")
    assert done.returncode == 3
    assert SCANS[1].name in done.stderr
    assert "install" in done.stderr
    assert held(archive) == [("Bowsprit", "1"), ("The Marmalade Gazette", "1")]
    assert run(archive.path, "ingest", TYPED[1], DIPZINE_TESSERACT="no-such-program").returncode == 0


@needs_tesseract
def test_a_folder_of_images_is_one_issue_and_a_bad_one_costs_only_its_page(archive, tmp_path):
    folder = tmp_path / "Bowsprit 7"
    page_image(folder / "page2.png", "lighthouse")
    page_image(folder / "page10.png", "harbour")
    (folder / "page3.png").write_bytes(b"")
    report = archive.ingest(folder, pages=True)
    (issue,) = archive.issues()
    assert (issue.file, issue.zine, issue.number, issue.failed_pages) == ("Bowsprit 7", "Bowsprit", "7", (2,))
    assert [problem.name for problem in report.problems] == ["page3.png"]
    assert [archive.search(word).hits[0].source.page for word in ("lighthouse", "harbour")] == [1, 3]


@needs_tesseract
def test_a_failed_page_is_recorded_and_can_be_retried(archive, tmp_path):
    scan = page_image(tmp_path / "bowsprit-1.png", "lighthouse")
    (problem,) = archive.ingest(scan, limits=Limits(ocr_seconds=1e-6)).problems
    assert "--ocr-seconds" in problem.cause
    assert archive.ingest().pages_read == 0
    assert archive.issues()[0].failed_pages == (1,)
    assert archive.ingest(retry=True).problems == []
    assert archive.search("lighthouse").total == 1


def test_writers_take_turns(archive):
    waiting = threading.Event()
    second = threading.Thread(target=lambda: archive.ingest(TYPED[0], progress=lambda _: waiting.set()))
    with Folder(archive.path).writing():
        second.start()
        assert waiting.wait(60)
        assert not Folder(archive.path).decisions.entries()
    second.join()
    assert held(archive) == [("The Marmalade Gazette", "1")]
