import json
import shutil
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from corpus.folder import Folder
from dipzine import Archive, NotFound, finding_id
from dipzine.cli.program import app
from dipzine.queries.reviews import reviews
from dipzine.queries.withheld import withheld
from ingest.pages import Line
from tests.dipzine.helpers import exported, needs_tesseract, write
from tests.dipzine.season import MEANT, MISREAD, REPORT, scan

ISSUE = "Quince Courier 4"


@pytest.fixture
def courier(archive, tmp_path):
    archive.ingest(write(tmp_path, "courier.txt", REPORT))
    assert archive.findings()
    return archive


def munich(archive):
    return next(order for order in archive.game("1975QC").phases[0].orders if "MUN" in order.order)


def reread(archive, change):
    """Stands in for a new reader, which gives other lines for the page."""
    store, id = Folder(archive.path).page_store, archive.issue(ISSUE).id
    kept = store.page(id, 1)
    store.keep_page(id, replace(kept, page=replace(kept.page, lines=tuple(change(kept.page.lines)))))
    (archive.path / "catalogue.sqlite").unlink()
    archive.ingest()


def test_a_correction_reaches_the_replay_the_index_and_the_export_and_can_be_undone(courier):
    before = exported(courier)
    change = courier.correct(ISSUE, 1, was=MISREAD, text="A MUN - BUR", note="Plain on the paper copy")
    assert courier.findings() == []
    assert (munich(courier).order, munich(courier).published) == ("A MUN - BUR", "failed")
    assert courier.search("A Mun-Bur", exact=True).total == 1
    after = exported(courier)
    assert "A MUN - BUR, A Ber-Kie" in after["issues"][0]["pages"][0]["text"]

    undo = courier.undo(change.id)
    assert exported(courier) == before
    assert [(each.kind, each.undone) for each in courier.changes()] == [("undo", False), ("correction", True)]
    with pytest.raises(ValueError, match="undone already"):
        courier.undo(change.id)
    courier.undo(undo.id)
    assert exported(courier) == after


def test_every_kind_of_change_survives_a_rebuild(courier):
    courier.correct(ISSUE, 1, was=MISREAD, underlined=False)
    assert munich(courier).published == "succeeded"
    (left,) = courier.findings()
    courier.review(finding_id(left), "confirmed")
    courier.describe(ISSUE, number="5", date="April 1975")
    before = exported(courier)
    assert (before["issues"][0]["number"], before["issues"][0]["month"]) == ("5", 4)
    (courier.path / "catalogue.sqlite").unlink()
    for derived in ("readings", "index"):
        shutil.rmtree(courier.path / derived)
    courier.ingest()
    assert exported(courier) == before
    assert reviews(Folder(courier.path))[finding_id(left)].status == "confirmed"


def test_a_note_overrides_an_underline(courier):
    courier.correct(ISSUE, 1, was=MISREAD, text=f"{MISREAD} (OK)")
    assert munich(courier).published == "succeeded"


@needs_tesseract
def test_a_correction_outlasts_new_ocr_and_no_second_look_overrules_it(archive, tmp_path):
    archive.ingest(scan(tmp_path / "courier.png"), workers=1)
    assert archive.findings()
    source = munich(archive).source
    archive.correct(ISSUE, 1, was=munich(archive).printed, text=MEANT)
    assert archive.findings() == []

    reread(archive, lambda lines: [Line(""), *(replace(ln, text=ln.text.replace("Ruh", "Sil")) for ln in lines)])
    assert (munich(archive).order, munich(archive).source.line) == ("A MUN - BUR", source.line + 1)
    assert archive.findings() == []

    from dipzine.pipeline.second_looks import StoredLooks

    folder = Folder(archive.path)
    assert StoredLooks(folder, None)([source])[0]
    assert StoredLooks(folder, None, folder.decisions.documents()[source.sha256].corrections)([source]) == [()]


def test_a_correction_that_no_longer_fits_waits_in_the_queue_until_it_does(courier):
    change = courier.correct(ISSUE, 1, was=MISREAD, text=MEANT)
    reread(courier, lambda lines: [replace(line, text=line.text.replace("Ruh", "Sil")) for line in lines])
    item = courier.queue()[0]
    assert (item.id, item.kind) == (change.id, "misfit")
    assert MEANT in item.message
    reread(courier, lambda lines: [replace(line, text=line.text.replace("Sil", "Ruh")) for line in lines])
    assert courier.queue() == []


def test_a_dismissed_finding_leaves_the_lists_and_a_confirmed_one_only_the_queue(courier):
    kept, wrong = courier.findings()
    courier.review(finding_id(kept), "confirmed")
    dismissal = courier.review(finding_id(wrong), "dismissed")
    assert courier.findings() == [kept] == list(courier.game("1975QC").findings)
    export = exported(courier)
    assert len(export["findings"]) == len(export["games"][0]["findings"]) == courier.games()[0].findings == 1
    assert courier.queue() == []
    courier.undo(dismissal.id)
    assert [item.id for item in courier.queue()] == [finding_id(wrong)]


def test_a_review_follows_its_game_to_a_new_name(archive, tmp_path):
    archive.ingest(write(tmp_path, "courier.txt", REPORT.replace("1975QC", 'Game "Medlar"')))
    old = finding_id(archive.findings()[0])
    archive.review(old, "confirmed")
    archive.correct(ISSUE, 1, was='Game "Medlar"', text='1975QC "Medlar"')
    new = finding_id(archive.finding(old))
    assert new != old
    assert reviews(Folder(archive.path))[new].status == "confirmed"


def test_the_queue_holds_unread_orders_and_unidentified_issues(archive, tmp_path):
    write(tmp_path / "in", "courier.txt", REPORT.replace(MISREAD, MEANT).replace("A Rom-Apu", "A Xqz-Wwk"))
    write(tmp_path / "in", "scans/scans/scans/0001.txt", "a loose page with nothing to say where it is from")
    archive.ingest(tmp_path / "in")
    unread, loose = archive.queue()
    assert (unread.kind, unread.words, loose.kind) == ("unread", ("A Xqz-Wwk",), "unidentified")
    archive.set_aside(unread.id)
    archive.describe("0001.txt", zine="The Quince Courier", number="5")
    assert archive.queue() == []


def test_withholding_covers_later_issues_of_a_zine_and_other_copies_of_an_issue(courier, tmp_path):
    folder, first = Folder(courier.path), courier.issue(ISSUE).id
    page = courier.withhold(issue=ISSUE, page=1)
    assert withheld(folder).covers(first, 1) and not withheld(folder).covers(first)
    courier.undo(page.id)
    assert not withheld(folder)
    courier.withhold(issue=ISSUE)
    courier.ingest([write(tmp_path, "copy.txt", f"{REPORT}\nFin"), write(tmp_path, "quince-courier-5.txt", "Late.")])
    assert withheld(folder).documents == {first, courier.issue("copy.txt").id}
    courier.withhold(zine="Quince")
    courier.ingest(write(tmp_path, "quince-courier-6.txt", "Later still."))
    assert withheld(folder).documents == {issue.id for issue in courier.issues()}


def test_a_decision_does_not_wait_for_an_ingest(courier):
    with Folder(courier.path).writing():
        Archive(courier.path).withhold(issue=ISSUE)
    assert withheld(Folder(courier.path))


def test_a_correction_that_makes_no_sense_is_refused_and_not_logged(courier):
    for given, error, words in (
        ({"was": "A Mun-Tyr", "text": MEANT}, NotFound, "does not have"),
        ({"was": "-Gal", "text": "-Boh"}, ValueError, "2 times. Give the line: 5, 10"),
        ({"was": MISREAD}, ValueError, "as they should read"),
        ({"line": 99, "text": "x"}, NotFound, "no line 99"),
        ({"line": 2, "text": "x"}, ValueError, "is blank"),
        ({"line": 14, "text": "Underlined moves fail."}, ValueError, "already"),
    ):
        with pytest.raises(error, match=words):
            courier.correct(ISSUE, 1, **given)
    assert courier.changes() == []


def test_the_same_from_the_command_line(courier):
    def dipzine(*words, status=0, **options):
        result = CliRunner().invoke(app, ["--archive", str(courier.path), *words], **options)
        assert result.exit_code == status, result.output
        return result.stdout

    first, second = (item["id"] for item in json.loads(dipzine("queue", "--json")))
    assert first in dipzine("queue")
    assert "Confirmed" in dipzine("confirm", first) and "Dismissed" in dipzine("dismiss", second)
    assert "^^^^^^^^^" in dipzine("page", ISSUE)
    change = json.loads(dipzine("correct", ISSUE, "--was", MISREAD, "--to", MEANT, "--json"))
    assert "No findings" in dipzine("findings")
    assert "Undid" in dipzine("undo", change["id"])
    assert "(undone) Corrected" in dipzine("changes")
    assert "page 1" in dipzine("withhold", ISSUE, "--page", "1")
    assert "“9”" in dipzine("describe", ISSUE, "--number", "9")
    dipzine("describe", "courier.txt", "--date", "soon", status=2)
    dipzine("set-aside", "nothing", status=1)
    dipzine("password", input="short\n", status=2)
    dipzine("password", input="quince and medlar\n")
    secret = dipzine("token", "scanner").strip()
    kept = (courier.path / "access.json").read_text()
    assert "scanner" in dipzine("token") and secret not in kept and "medlar" not in kept
