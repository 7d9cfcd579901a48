"""Watched folders, spare copies, provenance, and dividing and removing files."""

import json

import pikepdf
import pytest

from corpus.folder import Folder
from dipzine import Archive, NotFound
from dipzine.pipeline.watching import PATIENCE, WatchedFolders
from dipzine.queries.withheld import withheld
from ingest.options import ReadOptions
from tests.dipzine.helpers import TYPED, exported, page_image, run, typeset_pdf, write


def names(inputs):
    return [input.path.name for input in inputs.found]


@pytest.mark.parametrize("name", ["a.pdf", "a.png"])
def test_a_watched_file_waits_until_it_is_whole_and_still(tmp_path, name):
    path = {"a.pdf": typeset_pdf, "a.png": page_image}[name](tmp_path / name, "BOWSPRIT")
    data, tray = path.read_bytes(), WatchedFolders([tmp_path], ReadOptions(), settle=10)
    path.write_bytes(data[:-30])
    assert [names(tray.ready(now)) for now in (0, 60)] == [[], []]
    path.write_bytes(data)
    assert [names(tray.ready(now)) for now in (61, 70, 71, 90)] == [[], [], [name], []]


def test_a_watched_file_that_stays_broken_is_given_up_once(tmp_path):
    write(tmp_path, "a.pdf", "%PDF-1.4 and no more")
    tray = WatchedFolders([tmp_path], ReadOptions(), settle=10)
    assert [names(tray.ready(now)) for now in (0, 60, PATIENCE, 2 * PATIENCE)] == [[], [], ["a.pdf"], []]


def test_watching_takes_each_file_as_it_comes(archive, tmp_path):
    first = write(tmp_path / "tray", "one.txt", TYPED[0].read_text())
    reports = archive.watch(first.parent, settle=0, box="7")
    assert len(next(reports).added) == 1
    write(first.parent, "two.txt", TYPED[1].read_text())
    report = next(reports)
    assert (len(report.added), report.known) == (1, [])
    assert [file.box for file in archive.provenance()] == ["7", "7"] and first.exists()


def poorer_copy(folder):
    text = TYPED[1].read_text()
    return write(folder, "second-scan.txt", text[: text.index("Press:")].replace("on time", "cn t1me"))


@pytest.mark.parametrize("poorer_first", [True, False])
def test_the_better_copy_is_read_and_nothing_is_doubled(archive, gazette, tmp_path, poorer_first):
    for files in [[poorer_copy(tmp_path)], TYPED][:: 1 if poorer_first else -1]:
        archive.ingest(files)
    better = archive.issue("Marmalade Gazette 2")
    assert (better.file, archive.issue("second-scan").copy_of) == (TYPED[1].name, better.id)
    assert exported(archive) | {"issues": 0, "zines": 0} == exported(gazette) | {"issues": 0, "zines": 0}


def test_a_copy_with_a_page_that_the_better_lacks_is_read_too(archive, tmp_path):
    text, extra = TYPED[1].read_text(), " ".join(f"word{n}" for n in range(60))
    archive.ingest([write(tmp_path, "a.txt", f"{text}\f{extra}"), write(tmp_path, "b.txt", text + "\nAnd more. " * 99)])
    assert [(issue.number, issue.copy_of) for issue in archive.issues()] == [("2", None)] * 2
    assert [record.phase for record in archive.game("1974ZQ").phases].count("F1901M") == 1


def test_a_corrected_copy_stays_the_one_that_is_read(archive, tmp_path):
    archive.ingest(poorer_copy(tmp_path))
    archive.correct("second-scan", 1, was="cn t1me", text="on time")
    archive.ingest(TYPED[1])
    assert archive.issue("Marmalade Gazette 2").file == "second-scan.txt"


def test_another_issue_under_the_same_number_is_no_copy(archive):
    archive.ingest(TYPED[1])
    archive.ingest(TYPED[2], number="2")
    assert [(issue.number, issue.copy_of) for issue in archive.issues()] == [("2", None)] * 2


def test_removing_the_better_copy_brings_in_the_spare_still_withheld(archive, tmp_path):
    archive.ingest([TYPED[1], poorer_copy(tmp_path)])
    archive.withhold(issue="Marmalade Gazette 2")
    with pytest.raises(NotFound, match="several files"):
        archive.remove("Marmalade Gazette 2")
    archive.remove(TYPED[1].name)
    (left,) = archive.issues()
    assert left.copy_of is None and withheld(Folder(archive.path)).covers(left.id)
    assert archive.game("1974ZQ").phases


def test_a_removed_issue_is_out_of_use_until_that_is_undone(archive, gazette, tmp_path):
    archive.ingest(TYPED)
    change = archive.remove(TYPED[1].name)
    without = Archive(tmp_path / "without")
    without.ingest([TYPED[0], *TYPED[2:]])
    assert exported(archive) == exported(without) and archive.search('"seed packet"').total == 0
    assert archive.ingest(TYPED[1]).removed == [TYPED[1].name]
    assert archive.provenance()[-1].use == "removed" and archive.verify().flaws == ()
    archive.undo(change.id)
    assert exported(archive) == exported(gazette) and archive.search('"seed packet"').total == 1


def test_provenance_from_the_command_line(archive):
    assert run(archive.path, "ingest", TYPED[0], "--donor", "Ann Lee", "--loan", "--box", "B4").returncode == 0
    archive.ingest(TYPED[0], terms="gift")
    (file,) = json.loads(run(archive.path, "provenance", "--json").stdout)
    assert (file["donor"], file["terms"], file["box"]) == ("Ann Lee", "gift", "B4")
    assert archive.holdings()[0].boxes == ("B4",)
    assert "Ann Lee" not in json.dumps(exported(archive))


@pytest.fixture
def volume(archive, tmp_path):
    pages = ["BOWSPRIT No. 7 May 1975", "The anchor is lost.", "BOWSPRIT No. 8 June 1975", "The anchr is found."]
    archive.ingest(path := typeset_pdf(tmp_path / "bowsprit-7.pdf", *pages))
    return path


def test_a_divided_file_is_several_issues_and_is_not_altered(archive, volume, tmp_path):
    whole = exported(archive)
    change = archive.divide(volume.name, ["3-"])
    assert [(i.zine, i.number, i.pages) for i in archive.issues()] == [("Bowsprit", "7", 2), ("Bowsprit", "8", 2)]
    assert [(hit.number, hit.source.page) for hit in archive.search("found", exact=True).hits] == [("8", 2)]
    archive.export_pdf("Bowsprit 8", tmp_path / "eight.pdf")
    with pikepdf.open(tmp_path / "eight.pdf") as eight:
        assert len(eight.pages) == 2
    assert [path.read_bytes() for path in archive.path.glob("originals/*/*")] == [volume.read_bytes()]
    assert (archive.ingest(volume).added, archive.rebuild().pages_read, archive.verify().flaws) == ([], 0, ())
    archive.undo(change.id)
    assert exported(archive) == whole


def test_corrections_and_withholding_follow_their_pages(archive, volume):
    folder, whole = Folder(archive.path), archive.issue(volume.name).id
    archive.correct(volume.name, 4, was="anchr", text="anchor")
    archive.withhold(issue=volume.name, page=4)
    change = archive.divide(volume.name, ["1-2", "3-4"])
    eight = archive.issue("Bowsprit 8").id
    assert "anchor is found" in archive.page(eight, 2).text
    assert [withheld(folder).covers(eight, page) for page in (1, 2)] == [False, True]
    archive.correct(eight, 2, was="found", text="weighed")
    archive.withhold(issue="Bowsprit 7")
    archive.undo(change.id)
    assert "anchor is weighed" in archive.page(whole, 4).text
    assert [withheld(folder).covers(whole, page) for page in (1, 2, 3, 4)] == [True, True, False, True]


def test_senseless_ranges_are_refused(archive, volume):
    for ranges in (["1-4"], ["1-3", "3-4"], ["0-2"], ["2-9"], ["3-2"], ["two"], []):
        with pytest.raises(ValueError, match="range"):
            archive.divide(volume.name, ranges)
