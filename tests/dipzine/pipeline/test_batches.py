import shutil

import pytest
from typer.testing import CliRunner

from corpus.donations import Donation
from dipzine import Archive
from dipzine.cli.program import app
from tests.dipzine.helpers import TYPED, exported, write


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    archive = Archive(tmp_path_factory.mktemp("lent") / "archive")
    archive.ingest(TYPED[:2], donor="Ann Lee", terms="loan", box="4", batch="Ann's attic")
    return archive


@pytest.fixture
def lent(model, tmp_path):
    return Archive(shutil.copytree(model.path, tmp_path / "lent"))


def test_another_donors_copy_leaves_a_loan_a_loan(lent):
    report = lent.ingest(TYPED[0], donor="Bo Roe", terms="gift")
    assert [file.changes for file in report.changed] == [("also given by Bo Roe",)]
    file = lent.provenance()[0]
    assert (file.donor, file.terms, file.box, file.others) == ("Ann Lee", "loan", "4", (Donation("Bo Roe", "gift"),))


def test_a_batch_says_what_it_changed_and_one_undo_takes_it_back(lent, model):
    words = ["--archive", str(lent.path), "ingest", *map(str, TYPED[1:3]), "--zine", "Plum Post", "--batch", "Oops"]
    said = CliRunner().invoke(app, words).stdout
    batch = lent.batch("Oops")
    assert "title “The Marmalade Gazette” to “Plum Post”" in said and f"dipzine undo {batch.id}" in said
    assert {file.path.rpartition("/")[2]: file.new for file in batch.files} == {
        TYPED[1].name: False,
        TYPED[2].name: True,
    }
    assert [change.id for change in lent.changes()] == [batch.id] and len(lent.changes(batches=True)) == 2
    retitled, undo = exported(lent), lent.undo(batch.id)
    assert (exported(lent), lent.provenance()) == (exported(model), model.provenance())
    assert lent.verify().flaws == () and len(list(lent.path.glob("originals/*/*"))) == 3
    lent.undo(undo.id)
    assert exported(lent) == retitled


def test_a_name_given_again_adds_to_its_batch_and_an_idle_ingest_makes_none(lent, tmp_path):
    assert lent.ingest(TYPED[0]).batch is None
    lent.ingest(write(tmp_path, "a.txt", "Words."), batch="Ann's attic")
    assert [(batch.name, len(batch.files)) for batch in lent.batches()] == [("Ann's attic", 3)]


@pytest.mark.parametrize("title", ["marmalade gazette", "The Marmalade Gazete", "The Marmalade Gazette (II)"])
def test_retitling_one_issue_does_not_rename_its_zine(lent, title):
    lent.describe(TYPED[1].name, zine=title)
    assert lent.issue(TYPED[0].name).zine == "The Marmalade Gazette"


def test_a_stray_issue_that_is_given_a_zines_title_does_not_make_two_of_it(lent, tmp_path):
    lent.ingest(write(tmp_path, "stray.txt", "BOWSPRIT No. 1 May 1995\nEdited by Wilfred Osgood"))
    lent.describe("stray.txt", zine="The Marmalade Gazette")
    assert {issue.zine for issue in lent.issues()} == {"The Marmalade Gazette"}
