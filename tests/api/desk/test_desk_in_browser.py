import pytest
from playwright.sync_api import expect

from api.app import create_app
from dipzine import Archive
from dipzine.server.access import Access
from tests.api.browser import browser, page, serving  # noqa: F401
from tests.dipzine.helpers import needs_tesseract, write
from tests.dipzine.season import MEANT, scan

PASSWORD, PATIENCE = "quince and medlar", 120_000


@pytest.fixture
def archive(tmp_path):
    archive = Archive(tmp_path / "archive")
    archive.ingest()
    return archive


@pytest.fixture
def site(archive):
    with serving(create_app(archive)) as address:
        yield address


def choose_password(tab, site, archive):
    tab.set_default_timeout(PATIENCE)
    tab.goto(f"{site}/desk")
    tab.get_by_label("Code").fill(Access(archive.path).code_file.read_text().strip())
    tab.get_by_label("New password").fill(PASSWORD)
    tab.get_by_label("The same again").fill(PASSWORD)
    tab.get_by_role("button", name="Set the password").click()
    tab.get_by_role("link", name="Add scans").first.click()


def drag_in(tab, path):
    hint = tab.get_by_text("Drag scans or whole folders here")
    hint.wait_for()
    box, devtools = hint.bounding_box(), tab.context.new_cdp_session(tab)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": box["x"] + 9, "y": box["y"] + 9, "data": data})


@needs_tesseract
def test_upload_a_scan_correct_a_misread_order_and_see_the_finding_go(page, site, archive, tmp_path):  # noqa: F811
    choose_password(page, site, archive)
    (tmp_path / "box" / "1975").mkdir(parents=True)
    scan(tmp_path / "box" / "1975" / "scan-0001.png")
    drag_in(page, tmp_path / "box")
    expect(page.locator("#progress")).to_contain_text("All done", timeout=PATIENCE)
    expect(page.locator("#progress")).to_contain_text("The Quince Courier 4")

    page.get_by_role("link", name="See what needs review").click()
    page.locator("article", has_text="A MUN - RUH is published").get_by_role("link", name="Check it").click()
    page.locator(".item", has_text="A Mun-Ruh").get_by_role("link", name="Correct this order").click()
    assert page.locator(".crop img").evaluate("image => image.decode().then(() => image.naturalWidth)") > 500
    page.get_by_label("What does the page say?").fill(MEANT)
    page.get_by_role("button", name="Save the correction").click()
    expect(page.get_by_role("heading", name="This finding has gone")).to_be_visible(timeout=PATIENCE)
    assert archive.findings() == []

    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("button", name="Confirm it")).to_be_visible(timeout=PATIENCE)
    assert archive.findings()


def test_files_that_are_lost_on_the_way_are_listed_even_after_a_reload(page, site, archive, tmp_path):  # noqa: F811
    choose_password(page, site, archive)
    page.route("**/desk/uploads", lambda route: route.abort() if route.request.method == "POST" else route.fallback())
    page.get_by_label("Choose files").set_input_files([write(tmp_path, f"{name}.txt", name) for name in "ab"])
    expect(page.locator("#refused li")).to_have_count(2)
    page.reload()
    expect(page.locator(".missing li")).to_have_text(["a.txt", "b.txt"])


def test_a_folder_goes_in_without_javascript(browser, site, archive, tmp_path):  # noqa: F811
    write(tmp_path / "Plum Post", "12.txt", "Nothing here says which zine this is.")
    write(tmp_path / "Plum Post", "Thumbs.db", "x")
    with browser.new_context(java_script_enabled=False) as context:
        choose_password(tab := context.new_page(), site, archive)
        tab.get_by_label("Choose a folder").set_input_files(tmp_path / "Plum Post")
        tab.get_by_role("button", name="Add to the archive").click()
        expect(tab.get_by_role("status").first).to_contain_text("Received 1 document. Passed over")
        while tab.get_by_role("link", name="See how far it has got").count():
            tab.wait_for_timeout(300)
            tab.reload()
        expect(tab.get_by_role("link", name="Plum Post 12")).to_be_visible()
