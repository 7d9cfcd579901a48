"""Archives of every format open. Each format-N.zip was written by the release of that format: never remake one."""

import shutil
from pathlib import Path

import pytest

from corpus import folder, upgrades
from corpus.folder import FORMAT, Folder
from dipzine import Archive, ArchiveError
from dipzine.queries.withheld import withheld


def kept(version, tmp_path):
    shutil.unpack_archive(Path(__file__).with_name(f"format-{version}.zip"), tmp_path / "archive")
    return Archive(tmp_path / "archive")


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_an_archive_of_each_format_opens_whole(version, tmp_path):
    archive = kept(version, tmp_path)
    assert len(archive.issues()) == 6
    report = archive.ingest()
    assert (report.problems, report.pages_scanned, archive.verify().flaws) == ([], 0, ())
    assert [(issue.zine, issue.number) for issue in archive.issues()] == [
        *(("Bowsprit", number) for number in ("7", "8", "9a")),
        *(("The Marmalade Gazette", number) for number in "123"),
    ]
    assert [hit.number for hit in archive.search('"anchor is weighed"').hits] == ["9a"]
    assert [record.phase for record in archive.game("1974ZQ").phases][:2] == ["S1901M", "F1901M"]
    assert withheld(Folder(archive.path)).pages == {(archive.issue("Bowsprit 8").id, 1)}
    assert {(file.donor, file.use) for file in archive.provenance()} >= {("Ann Lee", "read"), ("Ann Lee", "removed")}
    kinds = "correction details division holdings marking merge removal review set-aside split undo withholding"
    assert {change.kind for change in archive.changes()} == set(kinds.split())


def test_a_newer_format_is_refused_and_left_alone(tmp_path):
    archive = kept(1, tmp_path)
    upgrades.write_marker(archive.path, FORMAT + 1)
    before = sorted(archive.path.rglob("*"))
    for use in (archive.issues, archive.ingest, archive.rebuild, archive.verify):
        with pytest.raises(ArchiveError, match=f"has format {FORMAT + 1}"):
            use()
    assert sorted(archive.path.rglob("*")) == before


def test_an_older_format_migrates_after_a_safety_copy_even_if_it_is_stopped(tmp_path, monkeypatch):
    archive, tries = kept(FORMAT, tmp_path), []
    log = archive.path / "decisions.jsonl"
    old = log.read_bytes()

    def step(root):
        log.write_bytes(log.read_bytes() + b"\n")
        tries.append(root)
        if len(tries) == 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(folder, "FORMAT", FORMAT + 1)
    monkeypatch.setitem(upgrades.STEPS, FORMAT, step)
    with pytest.raises(KeyboardInterrupt):
        archive.issues()
    assert archive.issues() and archive.issues()
    assert (len(tries), log.read_bytes(), Folder(archive.path).format()) == (2, old + b"\n", FORMAT + 1)
    assert (archive.path / f"format-{FORMAT}-copy" / "decisions.jsonl").read_bytes() == old
