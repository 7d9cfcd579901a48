import shutil

from dipzine import Archive
from dipzine.reading_room import ReadingRoom


def test_a_review_or_a_merge_of_people_shows_at_once_and_leaves_the_zines_as_they_were_worked_out(gazette, tmp_path):
    archive = Archive(shutil.copytree(gazette.path, tmp_path / "archive"))
    room = ReadingRoom(archive)
    before = room.view()
    zines, findings = before.zines, list(before.findings.entries)
    archive.review(findings[0], "dismissed")
    archive.merge("person", "Odile Marchbank", "Tobias Wrenn")
    after = room.view()
    assert after.zines is zines
    assert list(after.findings.entries) == findings[1:]
    assert after.games.entries["1974ZQ"].findings == len(findings) - 1
    assert after.people.key_of("Tobias Wrenn") == "odile-marchbank"
    archive.mark("Marmalade Gazette", "5", "never-published")
    assert next(iter(room.view().zines.entries.values())).never_published == ("5",)
