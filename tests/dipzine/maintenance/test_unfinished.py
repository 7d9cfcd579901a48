"""A damaged log, stopped work and a read-only disk never pass for a finished archive."""

import shutil

import pytest
from typer.testing import CliRunner

from api.publishing import publish
from corpus.folder import Folder
from dipzine import Archive, ArchiveError
from dipzine.cli.program import app
from dipzine.pipeline import replaying
from dipzine.reading_room import ReadingRoom
from tests.dipzine.helpers import TYPED, exported, write
from tests.dipzine.season import MEANT, MISREAD, REPORT


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("courier")
    archive = Archive(folder / "archive")
    archive.ingest([write(folder, "courier.txt", REPORT), write(folder, "plum-post-1.txt", "A private zeppelin.")])
    archive.withhold(issue="plum-post-1.txt")
    return archive


@pytest.fixture
def held(model, tmp_path):
    return Archive(shutil.copytree(model.path, tmp_path / "held"))


def dipzine(archive, *words):
    return CliRunner().invoke(app, ["--archive", str(archive.path), *map(str, words)])


def stop_at(stage):
    def progress(told):
        if told.stage == stage:
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        (b'"what":', b'"what"', "line 4, is damaged"),
        (b'00"}', b"00}", "line 4, is damaged"),
        (b'00"}', b'00"', "has lost 1 entry"),
        (b'"withholding"', b'"witholding"', "should probably be 'withholding'"),
    ],
)
def test_a_mistyped_last_line_lifts_nothing_and_is_not_erased(held, right, wrong, said):
    log = held.path / "decisions.jsonl"
    before, _, last = log.read_bytes().rstrip().rpartition(b"\n")
    log.write_bytes(mistyped := before + b"\n" + last.replace(right, wrong))
    for use in (ReadingRoom(held).view, lambda: held.describe("courier.txt", number="5")):
        with pytest.raises(ArchiveError, match=said):
            use()
    assert log.read_bytes() == mistyped and not held.verify().sound


def test_half_a_line_is_set_aside_and_told_of(held):
    with (held.path / "decisions.jsonl").open("ab") as log:
        log.write(b'{"kind":"withholding","wh')
    assert "half a line" in dipzine(held, "issues").stderr
    assert "set aside" in dipzine(held, "describe", "courier.txt", "--number", "5").stderr
    assert (held.path / "decisions-set-aside.txt").read_text() == '{"kind":"withholding","wh\n'


@pytest.mark.parametrize(("lines", "has_tally"), [(0, True), (3, True), (0, False), (2, False)])
def test_a_shortened_log_stops_everything_until_that_is_accepted(held, tmp_path, lines, has_tally):
    log = held.path / "decisions.jsonl"
    log.write_bytes(b"".join(log.read_bytes().splitlines(keepends=True)[:lines]))
    if not has_tally:
        log.with_suffix(".tally").unlink()
    for words in (["backup", tmp_path / "bag"], ["ingest"], ["publish", tmp_path / "site"], ["rebuild"], ["findings"]):
        result = dipzine(held, *words)
        assert result.exit_code == 1 and "has lost" in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["held"]
    assert dipzine(held, "rebuild", "--accept-losses").exit_code == 0
    assert len(held.issues()) == max(0, lines - 1)


def test_a_stopped_rebuild_leaves_the_old_catalogue_in_use(held, model):
    with pytest.raises(KeyboardInterrupt):
        held.rebuild(progress=stop_at("Replaying games"))
    assert "A rebuild was stopped" in dipzine(held, "verify").stdout
    assert exported(held) == exported(model)


def test_the_next_command_finishes_a_stopped_correction(held, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(replaying, "_replay", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
        held.correct("courier.txt", 1, was=MISREAD, text=MEANT)
    assert "work is unfinished" in dipzine(held, "verify").stdout
    assert (held.findings(), held.verify().flaws) == ([], ())


def test_files_that_a_stopped_ingest_left_unread_are_told_of_and_stop_a_publish(held, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        held.ingest(TYPED[0], progress=stop_at("Reading pages"))
    assert "1 file unread. `dipzine ingest`" in dipzine(held, "findings").stderr
    with pytest.raises(ArchiveError, match="1 file unread"):
        publish(held, tmp_path / "site")


def test_an_empty_catalogue_is_damage(held, model, tmp_path):
    (held.path / "catalogue.sqlite").write_bytes(b"")
    for words in (["findings"], ["verify"], ["publish", tmp_path / "site"]):
        result = dipzine(held, *words)
        assert result.exit_code == 1 and "`dipzine rebuild`" in result.output
    held.rebuild()
    assert exported(held) == exported(model)


def test_a_stage_that_fails_is_no_success(held, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(replaying, "_replay", lambda *_: 1 / 0)
        with pytest.raises(ArchiveError, match="old catalogue is still in use"):
            held.rebuild()
        assert held.games()
        result = dipzine(held, "correct", "courier.txt", "--was", MISREAD, "--to", MEANT)
    assert (result.exit_code, result.stdout) == (1, "") and "The change is saved" in result.stderr
    assert "game 1975QC failed" in dipzine(held, "findings").stderr
    assert held.ingest().problems == [] and held.notices() == []


def test_files_that_a_mac_leaves_are_no_damage(held):
    for path in [*held.path.rglob("*")]:
        path.with_name(f"._{path.name}").write_bytes(b"\0\5\26\7")
    assert held.verify().flaws == () and held.search("zeppelin").total == 1


@pytest.mark.parametrize("is_backup", [False, True])
def test_an_archive_that_cannot_be_written_is_still_of_use(held, model, tmp_path, monkeypatch, is_backup):
    archive = Archive(f"{held.backup(tmp_path / 'bag').path}/data") if is_backup else held
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(Folder, "is_writable", lambda folder: folder.stand_in is not None)

    def contents():
        return {path: path.read_bytes() for path in archive.path.rglob("*") if path.is_file()}

    before = contents()
    assert archive.verify().flaws == () and archive.search("zeppelin").total == 1
    assert exported(archive) == exported(model)
    assert [issue.file for issue in ReadingRoom(archive).complete_view().issues.values()] == ["courier.txt"]
    assert contents() == before
