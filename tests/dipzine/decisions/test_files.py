import pytest

from dipzine import Archive, WrongUsage
from dipzine.reading_room import ReadingRoom
from tests.dipzine.helpers import exported, run, write
from tests.dipzine.season import MEANT, MISREAD, REPORT

BACK = "Letters, page two.\fA secret about quinces, which is on page three."


@pytest.fixture
def parts(archive, tmp_path):
    archive.ingest([write(tmp_path, "front.txt", REPORT), write(tmp_path, "back.txt", BACK)], batch="both")
    return archive


def public_texts(archive):
    view = ReadingRoom(archive).view()
    return [text for issue in view.issues.values() for text in view.texts(issue).values()]


def test_what_was_said_of_a_page_follows_it_into_a_joined_issue_and_out_again(parts):
    parts.correct("front.txt", 1, was=MISREAD, text=MEANT)
    parts.withhold(issue="back.txt", page=2)
    back = parts.issue("back.txt")
    joining = parts.join(["front.txt", "back.txt"])
    (issue,) = parts.issues()
    assert (str(issue.ref), issue.pages, parts.findings()) == ("The Quince Courier 4", 3, [])
    assert len(public_texts(parts)) == 2 and "secret" not in "".join(public_texts(parts))
    assert ReadingRoom(parts).view().moved_pages[back.id] == {1: (issue.id, 2)}
    parts.correct(issue.id, 2, was="Letters", text="Postbag")
    before = exported(parts)
    parts.rebuild()
    assert exported(parts) == before and parts.verify().flaws == ()
    parts.undo(joining.id)
    assert parts.page("back.txt", 1).text == "Postbag, page two."
    assert "secret" not in "".join(public_texts(parts))


def test_a_third_part_joins_the_first_two_and_a_part_that_is_taken_back_parts_them(parts, tmp_path):
    batch = parts.ingest(write(tmp_path, "cover.txt", "A picture of a quince.")).batch
    parts.join(["front.txt", "back.txt"])
    with pytest.raises(WrongUsage, match="different files"):
        parts.join(["cover.txt", "cover.txt"])
    parts.join(["cover.txt", "Quince Courier 4"])
    assert [issue.pages for issue in parts.issues()] == [4]
    assert parts.ingest(tmp_path / "back.txt").removed == []
    parts.undo(batch)
    assert [issue.pages for issue in parts.issues()] == [3]


def test_a_typed_page_is_read_like_any_other_and_can_be_corrected(archive, tmp_path):
    archive.ingest(write(tmp_path, "smudge.txt", "#### ####"))
    typing = run(archive.path, "type-page", "smudge.txt", write(tmp_path, "typed.txt", REPORT.replace("\n", "\r\n")))
    assert typing.stdout.startswith("Typed in smudge.txt, page 1.")
    assert (str(archive.issues()[0].ref), len(archive.findings())) == ("The Quince Courier 4", 2)
    archive.correct("smudge.txt", 1, was=MISREAD, text=MEANT)
    assert Archive(archive.path).findings() == []


def test_details_are_cleared_and_given_again(parts):
    cleared = parts.describe("front.txt", clear=["date", "number"])
    assert cleared.summary.endswith("no date and no number")
    assert (parts.issue("front.txt").number, parts.issue("front.txt").year) == (None, None)
    parts.describe("front.txt", number="4a")
    assert (parts.issue("front.txt").number, parts.issue("front.txt").year) == ("4a", None)


@pytest.mark.parametrize("date", ["1066", "2999-01", "1975-02-30", "31 June 1975", "soon"])
def test_a_date_that_no_issue_can_bear_is_refused(gazette, date):
    with pytest.raises(WrongUsage, match=date):
        gazette.describe("Marmalade Gazette 3", date=date)
