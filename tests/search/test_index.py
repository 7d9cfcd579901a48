import shutil
import sqlite3
from contextlib import closing

import pytest

from corpus.errors import ArchiveError
from dipzine.pipeline import indexing
from dipzine.pipeline.indexing import check_index, engine_advice, reindex
from dipzine.queries.searching import search
from ingest.errors import MissingProgram
from search.ledger import Ledger
from tests.search.helpers import found, indexed, put, update

PAGES = {"bowsprit-1": "anchor and chain\fanchor aweigh", "bowsprit-2": "rudder"}


@pytest.fixture
def folder(tmp_path, engine):
    return indexed(tmp_path, engine, PAGES)


def files(folder):
    return [path for path in sorted(folder.index.rglob("*")) if path.is_file() and path.stat().st_size]


def test_changes_are_followed(folder):
    put(folder, "bowsprit-1", "capstan")
    put(folder, "mizzen-1", "anchor")
    with closing(sqlite3.connect(folder.root / "catalogue.sqlite")) as catalogue, catalogue:
        catalogue.execute("DELETE FROM documents WHERE id = 'bowsprit-2'")
    update(folder, only=["bowsprit-1", "bowsprit-2", "mizzen-1"])
    assert (found(folder, "anchor"), found(folder, "capstan")) == (["mizzen-1"], ["bowsprit-1"])
    assert search(folder, "rudder").total == 0
    assert check_index(folder) == []


def test_an_update_reads_only_what_it_is_told_of(folder):
    put(folder, "bowsprit-1", "capstan")
    put(folder, "bowsprit-2", "capstan")
    update(folder, only=["bowsprit-2"])
    assert found(folder, "capstan") == ["bowsprit-2"]
    told = []
    update(folder, told.append)
    assert [progress.total for progress in told] == [1]
    assert search(folder, "capstan").total == 2


def test_many_small_updates_lose_and_double_nothing(folder):
    generation = set(folder.index.iterdir())
    for number in range(7):
        put(folder, f"mizzen-{number % 5}", f"anchor chain {number}")
        update(folder, only=[f"mizzen-{number % 5}"])
        assert search(folder, '"anchor chain"').total == min(number + 1, 5)
    assert set(folder.index.iterdir()) == generation, "it was made again"
    assert check_index(folder) == []


def test_a_stopped_update_is_finished_by_the_next(folder, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    put(folder, "bowsprit-2", "capstan")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Ledger, "finish", stop)
        update(folder)
    assert "not finished" in check_index(folder)[0]
    put(folder, "mizzen-1", "capstan")
    update(folder, only=[])
    assert sorted(found(folder, "capst*")) == ["bowsprit-2", "mizzen-1"]
    assert check_index(folder) == []


@pytest.mark.parametrize("change", [reindex, update])
def test_a_full_disk_is_named_and_costs_nothing_of_the_index(folder, monkeypatch, change):
    def fail(*_):
        with closing(sqlite3.connect(":memory:")) as full:
            full.executescript("PRAGMA max_page_count = 1; CREATE TABLE one (too_many);")

    put(folder, "mizzen-1", "capstan")
    monkeypatch.setattr(Ledger, "begin", fail)
    with pytest.raises(OSError, match="space"):
        change(folder)
    assert search(folder, "anchor").total == 2
    assert len(list(folder.index.iterdir())) == 2


def test_searches_go_on_while_the_index_is_made_again(folder):
    totals = []
    reindex(folder, progress=lambda _: totals.append(search(folder, "anchor").total))
    assert totals == [2, 2]
    assert len(list(folder.index.iterdir())) == 2


@pytest.mark.parametrize(("part", "mend"), [("*.json", reindex), ("*/ledger.sqlite", update), ("*/engine/*", update)])
def test_a_broken_index_names_the_command_that_mends_it(folder, engine, part, mend):
    for file in folder.index.glob(part):
        file.write_bytes(b"junk" * 40)
    with pytest.raises(ArchiveError, match="dipzine reindex"):
        search(folder, "anchor")
    assert "dipzine reindex" in check_index(folder)[0]
    mend(folder)
    assert search(folder, "anchor").total == 2
    assert len(list(folder.index.glob(f"{engine}-*"))) == 1


def test_a_flipped_byte_in_any_file_is_caught_without_unpickling(folder, monkeypatch):
    for loader in ("whoosh.index.open_dir", "pickle.load", "pickle.loads"):
        monkeypatch.setattr(loader, lambda *_: pytest.fail("the index was loaded"))
    for file in files(folder):
        sound = file.read_bytes()
        for at in range(0, len(sound), len(sound) // 7 + 1):
            file.write_bytes(sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :])
            assert check_index(folder), (file.name, at)
        file.write_bytes(sound)
    assert check_index(folder) == []


def test_a_changed_word_is_caught_in_a_large_ledger_even_after_an_update(folder, monkeypatch):
    monkeypatch.setattr("search.store._SEALED_BYTES", 0)
    (ledger,) = folder.index.glob("*/ledger.sqlite")
    ledger.write_bytes(ledger.read_bytes().replace(b"aweigh", b"aweigg", 1))
    update(folder)
    assert "ledger is altered" in check_index(folder)[0]


def test_missing_and_foreign_files_are_named(folder):
    victim = max(folder.index.glob("*/engine/*"), key=lambda path: path.stat().st_size)
    victim.rename(victim.with_name("stranger"))
    faults = " ".join(check_index(folder))
    assert f"{victim.name} is missing" in faults
    assert "stranger does not belong" in faults
    shutil.rmtree(folder.index)
    assert "missing" in check_index(folder)[0]


def test_a_large_archive_is_advised_to_switch_and_can_switch_back(tmp_path, monkeypatch):
    pytest.importorskip("tantivy")
    folder = indexed(tmp_path, None, PAGES)
    monkeypatch.setattr(indexing, "WHOOSH_PAGES", 3)
    assert engine_advice(folder) is None
    put(folder, "mizzen-1", "anchor")
    assert "dipzine reindex --engine tantivy" in engine_advice(folder)
    reindex(folder, engine="tantivy")
    assert engine_advice(folder) is None

    monkeypatch.setattr("search.opening.find_spec", lambda name: name != "tantivy")
    with pytest.raises(ArchiveError, match="--engine whoosh"):
        search(folder, "anchor")
    with pytest.raises(MissingProgram, match="not installed"):
        update(folder)
    reindex(folder, engine="whoosh")
    assert search(folder, "anchor").total == 3
