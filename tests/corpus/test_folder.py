import sqlite3
from contextlib import closing

import pytest

from corpus import catalogue
from corpus.decisions import Accession, Part
from corpus.errors import ArchiveError
from corpus.folder import MARKER, Folder
from corpus.page_store import StoredPage
from ingest.pages import Line, Origin, Page


@pytest.fixture
def folder(tmp_path):
    folder = Folder(tmp_path / "archive")
    with folder.writing(), folder.catalogue(create=True):
        return folder


def accession(id):
    return Accession(id, f"{id}.txt", (Part(id, f"{id}.txt"),))


@pytest.mark.parametrize(("cut", "kept"), [(1, ["a", "b", "c"]), (20, ["a", "c"])])
def test_a_log_cut_short_by_a_crash_loses_no_whole_entry(folder, cut, kept):
    log = folder.decisions
    log.append(accession("a"))
    log.append(accession("b"))
    log.path.write_bytes(log.path.read_bytes()[:-cut])
    assert list(log.documents()) == kept[:-1]
    log.append(accession("c"))
    assert list(log.documents()) == kept


@pytest.mark.parametrize(("line", "said"), [(b"{oops\n", "line 2, is damaged"), (b'{"kind": "x"}\n', "newer dipzine")])
def test_an_entry_that_cannot_be_read_is_never_passed_over(folder, line, said):
    folder.decisions.append(accession("a"))
    folder.decisions.path.write_bytes(folder.decisions.path.read_bytes() + line)
    with pytest.raises(ArchiveError, match=said):
        folder.decisions.entries()


def test_a_copy_with_the_wrong_hash_is_not_kept(folder, tmp_path):
    (source := tmp_path / "scan.pdf").write_bytes(b"still being written")
    with pytest.raises(OSError, match="changed"):
        folder.originals.keep(source, "0" * 64)
    assert not [path for path in folder.originals.folder.rglob("*") if path.is_file()]


def test_a_damaged_reading_is_simply_absent(folder):
    reading = StoredPage("1", "eng", Page(1, Origin.OCR, (Line("A Par-Bur"),)))
    folder.page_store.keep_page("abc", reading)
    assert folder.page_store.page("abc", 1) == reading
    (kept,) = folder.page_store.folder.rglob("*.gz")
    kept.write_bytes(kept.read_bytes()[:-9])
    assert folder.page_store.page("abc", 1) is None


def test_a_newer_format_is_refused(folder):
    (folder.root / MARKER).write_text('{"format": 99}')
    with pytest.raises(ArchiveError, match="format 99"), folder.writing():
        pass


def test_an_older_catalogue_migrates_and_a_newer_one_is_refused(folder, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(catalogue, "MIGRATIONS", (*catalogue.MIGRATIONS, "CREATE TABLE later (x);"))
        with folder.catalogue(), closing(sqlite3.connect(folder.root / "catalogue.sqlite")) as db:
            assert db.execute("SELECT * FROM later").fetchall() == []
    with pytest.raises(ArchiveError, match="newer"), folder.catalogue():
        pass


def test_a_damaged_catalogue_says_how_to_mend_it(folder):
    (folder.root / "catalogue.sqlite").write_bytes(b"junk" * 1000)
    with pytest.raises(ArchiveError, match="dipzine rebuild"), folder.catalogue():
        pass
