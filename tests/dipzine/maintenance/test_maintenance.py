"""verify, rebuild, backup and restore."""

import hashlib
import io
import shutil

import bagit
import pytest
from typer.testing import CliRunner

from corpus.folder import Folder
from dipzine import Archive, ArchiveError
from dipzine.cli.program import app
from dipzine.server.access import Access
from dipzine.server.inbox import Inbox
from tests.dipzine.helpers import TYPED, exported, write


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    archive = Archive(tmp_path_factory.mktemp("kept") / "archive")
    archive.ingest(TYPED[:3], donor="Ann Lee", terms="loan")
    archive.withhold(issue="Marmalade Gazette 2", note="Asked by the editor")
    archive.correct("Marmalade Gazette 2", 1, was="seed packet", text="seed catalogue")
    return archive


@pytest.fixture
def held(model, tmp_path):
    return Archive(shutil.copytree(model.path, tmp_path / "held"))


def flip(path, at=None):
    data = bytearray(path.read_bytes())
    data[len(data) // 2 if at is None else data.index(at)] ^= 1
    path.write_bytes(data)


def one(archive, pattern):
    return max((path for path in archive.path.glob(pattern) if path.is_file()), key=lambda path: path.stat().st_size)


def flaws(archive):
    return {(flaw.state, flaw.path.split("/")[0]) for flaw in archive.verify().flaws}


def dipzine(archive, *words):
    return CliRunner().invoke(app, ["--archive", str(archive.path), *map(str, words)])


def test_a_sound_archive_passes(held):
    assert held.verify().flaws == ()
    assert dipzine(held, "verify").exit_code == 0


def test_a_flipped_byte_in_an_original_is_named_and_ingesting_the_file_mends_it(held):
    sha256 = hashlib.sha256(TYPED[0].read_bytes()).hexdigest()
    flip(Folder(held.path).originals.path(sha256))
    result = dipzine(held, "verify")
    assert result.exit_code == 1 and TYPED[0].name in result.stdout and sha256 in result.stdout
    held.ingest(TYPED[0])
    assert held.verify().sound


@pytest.mark.parametrize(
    ("harm", "flaw"),
    [
        (lambda a: flip(one(a, "index/*/**/*.seg")), ("altered", "index")),
        (lambda a: shutil.rmtree(a.path / "index"), ("missing", "index")),
        (lambda a: (a.path / "catalogue.sqlite").unlink(), ("missing", "catalogue.sqlite")),
        (lambda a: flip(a.path / "catalogue.sqlite", b"SQLite"), ("altered", "catalogue.sqlite")),
        (lambda a: flip(one(a, "readings/*/*/page-*")), ("missing", "readings")),
    ],
)
def test_damage_to_derived_data_is_found_and_rebuilt(held, model, harm, flaw):
    harm(held)
    assert flaws(held) == {flaw}
    assert held.rebuild().pages_read == (flaw[1] == "readings")
    assert held.verify().flaws == ()
    assert exported(held) == exported(model) and held.search('"seed catalogue"').total == 1


def test_changed_text_in_the_catalogue_is_found(held):
    with Folder(held.path).catalogue() as catalogue, catalogue._db as db:
        db.execute("UPDATE pages SET text = replace(text, 'Vie', 'Ven')")
    assert flaws(held) == {("altered", "catalogue.sqlite")}


def test_a_changed_decision_is_found_even_after_an_ingest(held):
    flip(held.path / "decisions.jsonl", b"Asked")
    held.ingest()
    assert flaws(held) == {("altered", "decisions.jsonl")}
    held.rebuild()
    assert held.verify().sound


def test_lost_decisions_are_damage_and_stop_a_rebuild(held):
    log = held.path / "decisions.jsonl"
    log.write_bytes(b"".join(log.read_bytes().splitlines(keepends=True)[:2]))
    assert flaws(held) == {("altered", "decisions.jsonl"), ("missing", "originals")}
    with pytest.raises(ArchiveError, match="has lost 4 entries"):
        held.rebuild()


def test_missing_and_orphaned_originals(held):
    write(held.path, "originals/ab/abcd", "A stray.")
    assert flaws(held) == {("orphaned", "originals")} and held.verify().sound
    one(held, "originals/*/*").unlink()
    assert ("missing", "originals") in flaws(held) and not held.verify().sound


def test_a_backup_is_a_valid_bag_and_restores_the_same_archive(held, archive, tmp_path):
    Access(held.path).set_password("a few plain words")
    Inbox(Folder(held.path)).receive([("waiting.txt", io.BytesIO(b"Not read yet."))])
    with Folder(held.path).writing(), (held.path / "decisions.jsonl").open("ab") as log:  # As if an ingest were busy.
        log.write(b'{"kind":"acce')
        log.flush()
        made = held.backup(tmp_path / "bag")
    assert (made.originals, made.problems) == (3, ())
    bagit.Bag(made.path).validate()
    assert not [*(tmp_path / "bag").rglob("access*"), *(tmp_path / "bag").rglob("index")]
    report = archive.restore(made.path)
    assert (report.problems, report.pages_read) == ([], 0)
    assert exported(archive) == exported(held)
    assert (archive.changes(), archive.provenance()) == (held.changes(), held.provenance())
    assert [upload.place for upload in Inbox(Folder(archive.path)).uploads()] == [("waiting.txt",)]
    assert archive.verify().flaws == ()


def test_restore_takes_no_index_and_no_stray_path_from_a_bag(held, archive, tmp_path):
    bag = tmp_path / "bag"
    held.backup(bag)
    shutil.copytree(held.path / "index", bag / "data" / "index")
    write(bag, "data/index/foreign", "x")
    bagit.Bag(str(bag)).save(manifests=True)
    (bag / "tagmanifest-sha256.txt").unlink()
    with (bag / "manifest-sha256.txt").open("a") as manifest:
        manifest.write(f"{hashlib.sha256(b'x').hexdigest()}  data/../stray\n")
    write(bag, "stray", "x")
    indexed = []
    archive.restore(
        bag, progress=lambda told: told.stage == "Reading mastheads" and indexed.append(any(archive.path.glob("index")))
    )
    assert indexed and not any(indexed) and not (tmp_path / "stray").exists()
    assert archive.verify().sound


def test_damage_is_reported_on_the_way_in_and_out_of_a_bag(held, archive, tmp_path):
    held.backup(bag := tmp_path / "bag")
    flip(one(Archive(bag), "data/originals/*/*"))
    assert ["damaged in the backup" in problem.cause for problem in archive.restore(bag).problems] == [True]
    assert len(archive.issues()) == 3
    assert dipzine(archive, "backup", tmp_path / "second").exit_code == 1
    flip(bag / "data" / "decisions.jsonl")
    with pytest.raises(ArchiveError, match=r"decisions\.jsonl is missing or damaged"):
        Archive(tmp_path / "third").restore(bag)


def test_nothing_is_overwritten(held, tmp_path):
    held.backup(bag := tmp_path / "bag")
    for words, message in (
        (("backup", bag), "is in use"),
        (("backup", held.path / "bag"), "inside the archive"),
        (("restore", bag), "is in use"),
        (("restore", tmp_path), "not a finished backup"),
    ):
        result = dipzine(held, *words)
        assert result.exit_code and message in result.stderr


def test_a_killed_backup_says_so_and_can_be_run_again(model, archive, tmp_path):
    for name in (".backing-up", "data/decisions.jsonl", "manifest-sha256.txt"):
        write(tmp_path / "bag", name, "")
    with pytest.raises(ArchiveError, match="run `dipzine backup` again"):
        archive.restore(tmp_path / "bag")
    bagit.Bag(model.backup(tmp_path / "bag").path).validate()


def test_a_stopped_restore_can_be_run_again(model, archive, tmp_path):
    def interrupt(progress):
        if progress.done == 4:
            raise KeyboardInterrupt

    model.backup(tmp_path / "bag")
    with pytest.raises(KeyboardInterrupt):
        archive.restore(tmp_path / "bag", progress=interrupt)
    archive.restore(tmp_path / "bag")
    assert exported(archive) == exported(model)
