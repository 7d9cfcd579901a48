"""The desk's work, done in a browser. The tests share a server, and each leaves the archive usable by the next."""

# ruff: noqa: F811
import shutil

import pikepdf
import pytest
from PIL import Image
from playwright.sync_api import expect

from api.app import create_app
from dipzine import Archive
from dipzine.server.access import Access
from tests.api.browser import browser, page, serious_faults, serving  # noqa: F401
from tests.dipzine.helpers import needs_tesseract, page_image, typeset_pdf, write
from tests.dipzine.season import REPORT

PASSWORD = "quince and medlar"
LETTER = "Dear Jim,\nThe operation went well. Please do not print this.\nLove,\nHilda"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("desk")
    archive = Archive(folder / "archive")
    issues = {"courier.txt": REPORT, "courier copy.txt": REPORT.replace("Underlined moves fail.", "")}
    issues["courier 9.txt"] = "THE QUINCE COURIER     No. 9     March 1976\n\nNo games this time."
    archive.ingest([write(folder, name, text) for name, text in issues.items()])
    Access(archive.path).set_password(PASSWORD)
    return archive


@pytest.fixture(scope="module")
def site(archive):
    with serving(create_app(archive)) as address:
        yield address


def sign_in(tab):
    tab.get_by_label("Password").fill(PASSWORD)
    tab.get_by_role("button", name="Sign in").click()


@pytest.fixture(scope="module")
def cookies(browser, site):
    with browser.new_context() as context:
        (tab := context.new_page()).goto(f"{site}/desk")
        sign_in(tab)
        tab.wait_for_url("**/desk")
        return context.cookies()


@pytest.fixture
def desk(page, site, cookies):
    """A tab that is signed in."""
    page.set_default_timeout(30_000)
    page.context.add_cookies(cookies)
    page.goto(f"{site}/desk")
    return page


def follow(tab, *links):
    for name in links:
        tab.get_by_role("main").get_by_role("link", name=name).first.click()


def press(tab, button, told):
    tab.get_by_role("button", name=button).first.click()
    expect(tab.get_by_role("main")).to_contain_text(told)


def test_a_donors_folder_has_a_letter_a_locked_pdf_and_a_file_that_is_passed_over(desk, site, archive, tmp_path):
    write(tmp_path / "attic", "to jim.txt", LETTER)
    write(tmp_path / "attic", "talk.mp3", "ID3\0\0\1")
    with pikepdf.open(typeset_pdf(tmp_path / "open.pdf", "PLUM POST     No. 3     May 1980")) as pdf:
        pdf.save(tmp_path / "attic" / "locked.pdf", encryption=pikepdf.Encryption(user="sloe", owner="sloe"))
    follow(desk, "Add scans")
    desk.get_by_text("From a donor?").click()
    desk.get_by_label("Donor").fill("Ann Lee")
    desk.get_by_label("Choose a folder").set_input_files(tmp_path / "attic")
    expect(desk.locator("#progress")).to_contain_text("Some files could not be added")
    desk.reload()
    expect(desk.locator(".passed-over")).to_contain_text("attic/talk.mp3")
    assert serious_faults(desk) == []
    desk.get_by_label("Password for locked.pdf").fill("sloe")
    press(desk, "Open it", "Plum Post 3")
    assert {each.file: each.donor for each in archive.provenance()}["locked.pdf"] == "Ann Lee"
    assert not any(b"sloe" in path.read_bytes() for path in archive.path.rglob("*.json*"))

    assert "Hilda" not in desk.request.get(f"{site}/api/v1/search?q=operation").text()
    assert "to jim.txt" not in [issue.file for issue in archive.issues()]
    follow(desk, "Review it", "Read it")
    expect(desk.locator("pre")).to_contain_text("The operation went well")
    assert serious_faults(desk) == []
    press(desk, "It is a zine: let it in", "Undid: Held back to jim.txt")
    follow(desk, "Issues")
    desk.get_by_role("row", name="to jim.txt").get_by_role("link").click()
    press(desk, "Remove it", "Removed to jim.txt")
    assert archive.search("operation").total == 0


@needs_tesseract
def test_a_scan_of_several_pages_is_divided_and_its_blank_page_typed_in_and_joined(desk, archive, tmp_path):
    first, second = (
        Image.open(page_image(tmp_path / "p.png", f"MEDLAR MAIL   No. {n}   May 1981")).copy() for n in "12"
    )
    first.save(
        tmp_path / "bound.tif", save_all=True, append_images=[Image.new("L", first.size, 255), second], dpi=(300, 300)
    )
    follow(desk, "Add scans")
    desk.get_by_label("Choose files").set_input_files([tmp_path / "bound.tif"])
    desk.locator("#progress li", has_text="bound.tif").get_by_role("link").click()
    follow(desk, "Page 2", "Type it in")
    desk.get_by_label("What does the page say?").fill("Written in <u>faint pencil</u>.")
    assert serious_faults(desk) == []
    press(desk, "Save the page", "Typed in")
    expect(desk.locator(".lines u")).to_have_text("faint pencil")
    follow(desk, "The issue")
    desk.get_by_label("The pages of each issue").fill("1-2, 3")
    press(desk, "Divide the file", "They are taken as Medlar Mail 1 and Medlar Mail 2")
    assert [(hit.number, hit.source.page) for hit in archive.search("pencil").hits] == [("1", 2)]


def test_the_parts_of_an_issue_are_joined(desk, archive, tmp_path):
    archive.ingest([write(tmp_path, "sloe 1.txt", "SLOE LANE   No. 1   May 1982"), write(tmp_path, "end.txt", "End.")])
    follow(desk, "Issues", "Sloe Lane 1")
    desk.get_by_label("The other part").select_option(archive.issue("end.txt").id)
    press(desk, "Join them", "Joined sloe 1.txt and end.txt")
    assert archive.page("Sloe Lane 1", 2).text == "End."


def test_holdings_are_marked_and_a_spreadsheet_is_previewed_before_it_is_imported(desk, archive, tmp_path):
    follow(desk, "Holdings")
    desk.get_by_label("Zine", exact=True).fill("The Quince Courier")
    desk.get_by_label("Issues").fill("5-6")
    desk.get_by_label("never published").check()
    press(desk, "Mark them", "Marked The Quince Courier 5-6")
    sheet = write(tmp_path, "mine.csv", "zine,issues,box\nThe Quince Courier,1-3,B\nPlum Post,soon,B\n")
    desk.get_by_label("Spreadsheet").set_input_files(sheet)
    press(desk, "Preview it", "Lines that will be left out")
    assert archive.wanted(zine="Quince Courier")[0].ranges == "1-3, 7-8"
    press(desk, "Import it", "Imported 1 row")
    assert archive.wanted(zine="Quince Courier")[0].ranges == "7-8"
    desk.get_by_label("Register").set_input_files(
        write(tmp_path, "games.csv", "game,result,winner\n1966ZZ,win,Italy\n")
    )
    press(desk, "Preview the register", "Won by Italy")
    press(desk, "Import it", "games.csv")
    assert archive.register().entry("1966ZZ").result.powers == ("Italy",)


def test_reviewing_keeps_its_place_and_a_form_outlasts_being_signed_out(desk, site):
    follow(desk, "Review", "Findings to check")
    desk.get_by_role("link", name="Check it").nth(1).click()
    desk.get_by_label("Note").fill("Checked twice")
    desk.context.clear_cookies()
    press(desk, "Confirm it", "You had been signed out")
    sign_in(desk)
    expect(desk.get_by_label("Note")).to_have_value("Checked twice")
    press(desk, "Confirm it", "Confirmed the finding")
    assert desk.url == f"{site}/desk/queue?kind=finding#item-2"


def test_details_are_refused_or_cleared_and_the_copy_that_is_read_is_shown(desk, archive):
    follow(desk, "Issues")
    expect(desk.get_by_role("row", name="courier copy.txt")).to_contain_text("Spare copy")
    expect(desk.get_by_role("row", name="courier.txt")).to_contain_text("The copy that is read")
    follow(desk, "The Quince Courier 9")
    desk.get_by_label("Date").fill("30 February 1976")
    press(desk, "Save the details", "that month has no such day")
    desk.get_by_label("Date").fill("")
    press(desk, "Save the details", "no date")
    assert archive.issue("Quince Courier 9").year is None


def test_a_game_a_person_and_a_record_are_put_right_on_the_readers_pages(desk, site, archive):
    def fill(form, **fields):
        for label, text in fields.items():
            desk.get_by_role("form", name=form).get_by_label(label.replace("_", " ")).fill(text)

    desk.goto(f"{site}/games/1975QC/")
    desk.get_by_text("Put this game right").click()
    assert serious_faults(desk) == []
    desk.get_by_label("This player is wrong").select_option(label="Italy: Rosalind Pell")
    fill("Correct a seat", The_right_player="Rosamund Bell")
    press(desk, "Correct the seat", "Seated Rosamund Bell as Italy in 1975QC")
    follow(desk, "Rosamund Bell")
    desk.get_by_text("Put this person right").click()
    fill("Merge", The_same_person_as="Nobody Atall")
    press(desk, "Merge them", "nobody called")
    follow(desk, "Go back")
    expect(desk.get_by_label("The same person as")).to_have_value("Nobody Atall")
    fill("Merge", The_same_person_as="Imogen Sallow")
    press(desk, "Merge them", "Played Turkey in 1975QC")
    press(desk, "Undo", "Undid: Made Rosamund Bell and Imogen Sallow one")

    desk.goto(f"{site}/issues/{archive.issue('courier.txt').id[:16]}/1/#line-3")
    desk.get_by_text("Add a record that was missed").click()
    fill("A missing publisher", Name="Ann Lee", Country="UK")
    press(desk, "Add the publisher", "Added the publisher Ann Lee")
    desk.goto(f"{site}/publishers/?q=united")
    expect(desk.get_by_role("row", name="Ann Lee")).to_contain_text(
        "United Kingdom Mar 1975 The Quince Courier 4, line 3"
    )
    assert "Hide as false" not in desk.context.browser.new_context().request.get(desk.url).text()
    press(desk, "Hide as false", "Hid the record “Ann Lee published")
    assert archive.publishers() == []


def test_the_exports_are_downloaded(desk, site, archive, tmp_path):
    follow(desk, "Backups")
    with desk.expect_download() as seats:
        follow(desk, "seats")
    assert "Hilda Quennell" in seats.value.path().read_text("utf-8-sig")
    archive.ingest(typeset_pdf(tmp_path / "damson.pdf", "DAMSON DAYS     No. 2     May 1980"), workers=1)
    follow(desk, "Issues", "Damson Days 2")
    with desk.expect_download() as pdf:
        follow(desk, "searchable PDF")
    assert pdf.value.suggested_filename == "damson-days-2.pdf" and pdf.value.path().read_bytes().startswith(b"%PDF")


def test_publishing_is_offered_again_after_a_withholding(desk, archive, tmp_path):
    follow(desk, "Publish")
    desk.get_by_label("Write them in this folder").fill(str(tmp_path / "site"))
    press(desk, "Publish", "Publishing has ended")
    published = tmp_path / "site" / "issues" / archive.issue("Quince Courier 9").id[:16]
    assert published.exists()
    follow(desk, "Issues", "The Quince Courier 9")
    press(desk, "Withhold", "still shows what you have withheld")
    press(desk, "Publish again", "Publishing has ended")
    expect(desk.get_by_role("button", name="Publish again")).to_have_count(0)
    assert not published.exists()
    archive.undo(archive.changes()[0].id)


def test_a_backup_is_dated_and_is_restored_on_a_new_computer_but_never_over_later_work(desk, archive, tmp_path):
    follow(desk, "Backups")
    press(desk, "Verify the archive", "There is no damage")
    desk.get_by_label("Put it in this folder").fill(str(tmp_path / "usb"))
    press(desk, "Back up now", "Nothing has changed since")
    (bag,) = (tmp_path / "usb").iterdir()
    expect(desk.get_by_label("The backup’s folder")).to_have_value(str(bag))
    archive.mark("Quince Courier", "20", "paper")
    press(desk, "Restore", "changes that the backup lacks")

    (new := Archive(tmp_path / "new")).ingest()
    shutil.copy(archive.path / "access.json", new.path)
    with serving(create_app(new)) as address:
        desk.goto(f"{address}/search?q=Quennell")
        desk.goto(f"{address}/desk/backups")
        sign_in(desk)
        desk.get_by_label("The backup’s folder").fill(str(bag))
        press(desk, "Restore", f"Restored {len(archive.issues())} issues")
        desk.goto(f"{address}/search?q=Quennell")
        expect(desk.get_by_role("main")).to_contain_text("The Quince Courier 4")
