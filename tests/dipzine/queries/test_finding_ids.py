"""Reviews and addresses outlast a better copy, an improved reader, and the first release's kind of id."""

import json
from dataclasses import replace

import pytest

from corpus.changes import Review
from corpus.folder import Folder
from dipzine import NotFound, Verdict, finding_id
from dipzine.keys import key_of
from dipzine.pipeline import replaying
from dipzine.reading_room import ReadingRoom
from tests.dipzine.helpers import write
from tests.dipzine.season import REPORT


@pytest.fixture
def ids(archive, tmp_path):
    """Those of a confirmed finding and of a dismissed one."""
    archive.ingest(write(tmp_path, "courier.txt", REPORT))
    confirmed, dismissed = map(finding_id, archive.findings())
    archive.review(confirmed, "confirmed")
    archive.review(dismissed, "dismissed")
    return confirmed, dismissed


def read_anew(archive, monkeypatch, change):
    """Rebuild with a replay that changes each finding, or drops it."""
    replay = replaying._replay

    def improved(*job):
        game, complete = replay(*job)
        return replace(game, findings=tuple(filter(None, map(change, game.findings)))), complete

    monkeypatch.setattr(replaying, "_replay", improved)
    archive.rebuild()


def shown(archive, id):
    findings = ReadingRoom(archive).view().findings
    assert len(findings.entries) == len(archive.findings()) == 1
    return findings.find(id)[1]


def test_a_better_copy_changes_no_id_and_no_review(archive, ids, tmp_path):
    head, _, rest = REPORT.partition("\n")
    archive.ingest(write(tmp_path, "better.txt", f"{head}\nWith the letters that the other copy lacks.\f{rest}"))
    finding = shown(archive, ids[0])
    assert (finding.id, finding.review, finding.source.file) == (ids[0], "confirmed", "better.txt")


def test_an_improved_reader_keeps_reviews_and_addresses(archive, ids, monkeypatch):
    read_anew(archive, monkeypatch, lambda f: replace(f, provinces=(*f.provinces, "BEL"), message="In other words."))
    finding = shown(archive, ids[0])
    assert finding.id != ids[0] and finding.review == "confirmed" and archive.queue() == []


def test_a_new_verdict_must_be_confirmed_again(archive, ids, monkeypatch):
    read_anew(archive, monkeypatch, lambda finding: replace(finding, verdict=Verdict.MISPRINT))
    assert shown(archive, ids[0]).review == "unreviewed"


def test_a_finding_does_not_inherit_from_one_that_stood_beside_it(archive, tmp_path, monkeypatch):
    archive.ingest(write(tmp_path, "courier.txt", REPORT))
    read_anew(archive, monkeypatch, lambda finding: replace(finding, provinces=(*finding.provinces, "BEL")))
    gone, kept = archive.findings()
    archive.review(finding_id(gone), "dismissed")
    read_anew(archive, monkeypatch, lambda finding: finding if finding == kept else None)
    assert archive.findings() == [kept]
    with pytest.raises(NotFound):
        archive.finding(finding_id(gone))


def test_ids_of_the_first_release_outlast_the_upgrade_and_a_better_copy(archive, tmp_path, monkeypatch):
    archive.ingest(write(tmp_path, "courier.txt", REPORT))
    log = Folder(archive.path).decisions
    accession = json.loads(log.path.read_text().splitlines()[1])
    log.path.write_text(json.dumps({name: accession[name] for name in accession.keys() - {"batch"}}).ljust(999) + "\n")
    for name in ("finding-ids.json", "decisions.tally"):
        (archive.path / name).unlink()
    old = [
        key_of(f.source.sha256, f.source.page, f.game, f.phase, f.verdict, f.fault, sorted(f.provinces))[:12]
        for f in archive.findings()
    ]
    for id, status in zip(old, ("confirmed", "dismissed"), strict=True):
        log.append(Review(id, status, "1975QC, Spring 1901"))
    read_anew(archive, monkeypatch, lambda finding: replace(finding, provinces=(*finding.provinces, "BEL")))
    archive.ingest(write(tmp_path, "better.txt", f"{REPORT}\nWith the letters that the other copy lacks."))
    assert (shown(archive, old[0]).review, shown(archive, old[0]).source.file) == ("confirmed", "better.txt")
