"""Whatever the order, and wherever it was stopped, an archive ends as a full rebuild would."""

import hashlib
import json
import random
import shutil

import pytest

from corpus.catalogue import Catalogue
from dipzine import Archive, ArchiveError
from dipzine.pipeline import replaying
from replay import game
from tests.dipzine.helpers import TYPED, exported, write


def state(archive):
    return exported(archive), sorted(archive.search("Marchbank").hits, key=lambda hit: hit.source.file)


def another_game(folder):
    text = TYPED[0].read_text().replace("THE MARMALADE GAZETTE", "BOWSPRIT").replace("1974ZQ", "1974ZR")
    return write(folder, "bowsprit-1.txt", text.replace("(", "(Mc").replace("(Mcsc", "(sc"))


@pytest.mark.parametrize("seed", range(4))
def test_any_order_of_ingest_equals_a_full_rebuild(archive, tmp_path, seed):
    files = [*TYPED, another_game(tmp_path), write(tmp_path, "a.txt", TYPED[1].read_text())]
    whole = Archive(tmp_path / "whole")
    whole.ingest(files)
    for file in random.Random(seed).sample(files, len(files)):
        archive.ingest(file)
    assert state(archive) == state(whole)


@pytest.mark.parametrize("lost", [["catalogue.sqlite"], ["index"], ["catalogue.sqlite", "index", "readings"]])
def test_derived_data_comes_back(archive, gazette, lost):
    archive.ingest(TYPED)
    for path in (archive.path / name for name in lost):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert archive.ingest().pages_read == (len(TYPED) if "readings" in lost else 0)
    assert state(archive) == state(gazette)


def test_a_lost_log_is_not_taken_for_an_empty_archive(archive):
    archive.ingest(TYPED[0])
    (archive.path / "decisions.jsonl").unlink()
    with pytest.raises(ArchiveError, match="has lost 2 entries"):
        archive.ingest()


@pytest.mark.parametrize("stage", ["Storing files", "Reading pages", "Reading mastheads", "Finding games", "Indexing"])
def test_an_interrupted_ingest_is_finished_by_the_next(archive, gazette, stage):
    def interrupt(progress):
        if progress.stage == stage and (progress.done == 2 or stage == "Indexing"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        archive.ingest(TYPED, progress=interrupt)
    report = archive.ingest(TYPED)
    assert len(report.added) == {"Storing files": 5, "Reading pages": 5, "Reading mastheads": 3}.get(stage, 0)
    assert report.pages_read == {"Storing files": 5, "Reading pages": 3}.get(stage, 0)
    assert state(archive) == state(gazette)


def work_done(archive, *paths):
    totals = {}
    archive.ingest(paths, progress=lambda progress: totals.update({progress.stage: progress.total}))
    return totals


def test_a_new_file_redoes_only_what_it_touches(archive, tmp_path):
    archive.ingest(TYPED)
    assert work_done(archive) == {}
    assert set(work_done(archive, another_game(tmp_path)).values()) == {1}


def test_a_fault_in_one_game_costs_no_other_and_is_tried_again(archive, tmp_path, monkeypatch):
    replay = replaying._replay
    with monkeypatch.context() as patch:
        patch.setattr(replaying, "_replay", lambda *job: 1 / 0 if job[-1].id == "1974ZR" else replay(*job))
        report = archive.ingest([TYPED[0], another_game(tmp_path)])
    assert [problem.name for problem in report.problems] == ["game 1974ZR"]
    assert [game.id for game in archive.games()] == ["1974ZQ"]
    assert archive.ingest().games_replayed == 1


def test_a_new_issue_leaves_other_zines_unopened(archive, tmp_path, monkeypatch):
    other = another_game(tmp_path)
    archive.ingest([*TYPED[:2], other])
    opened, statement = set(), Catalogue.statement
    monkeypatch.setattr(Catalogue, "statement", lambda self, id, *rest: opened.add(id) or statement(self, id, *rest))
    archive.ingest(TYPED[2])
    assert opened == {issue.id for issue in archive.issues(zine="Marmalade")}


def test_an_archive_of_format_1_is_read_from_its_originals_and_decisions_alone(archive):
    text = "BOWSPRIT No. 1\nThe anchor is lost."
    sha256 = hashlib.sha256(text.encode()).hexdigest()
    entry = {
        "kind": "accession",
        "at": "2026-01-05T10:00:00+00:00",
        "document": sha256,
        "name": "b.txt",
        "parts": [{"sha256": sha256, "name": "b.txt"}],
        "folders": ["zines"],
        "number": "12",
    }
    write(archive.path, "dipzine-archive.json", '{"format": 1}')
    write(archive.path, "decisions.jsonl", json.dumps(entry) + "\n")
    write(archive.path, f"originals/{sha256[:2]}/{sha256}", "").write_bytes(text.encode())
    assert archive.ingest().problems == []
    assert [(hit.zine, hit.number) for hit in archive.search("anchor").hits] == [("Bowsprit", "12")]


def test_a_game_is_replayed_only_from_the_season_before_a_change(archive, gazette, monkeypatch):
    in_order = sorted(TYPED, key=lambda file: gazette.issue(file.name).number)
    archive.ingest(in_order[:3])
    played, play = [], game._play
    monkeypatch.setattr(game, "_play", lambda scene, *rest: played.append(str(scene.turn.phase)) or play(scene, *rest))
    archive.ingest(in_order[3])
    assert played == ["S1902M", "F1902M"]
    archive.ingest(in_order[4])
    assert state(archive) == state(gazette)


def test_a_game_that_is_handed_on_leaves_its_first_zine_unopened(archive, tmp_path, monkeypatch):
    moved = [
        write(tmp_path, f"bowsprit-{n}.txt", f.read_text().replace("THE MARMALADE GAZETTE", "BOWSPRIT"))
        for n, f in enumerate(TYPED[2:4])
    ]
    archive.ingest([*TYPED[:2], moved[0]])
    opened, statement = set(), Catalogue.statement
    monkeypatch.setattr(Catalogue, "statement", lambda self, id, *rest: opened.add(id) or statement(self, id, *rest))
    archive.ingest(moved[1])
    assert opened == {issue.id for issue in archive.issues(zine="Bowsprit")}
    assert archive.games()[0].zines == ("The Marmalade Gazette", "Bowsprit")
