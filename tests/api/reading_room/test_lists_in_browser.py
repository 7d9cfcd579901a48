"""The lists and a collector's own, on a live site and on a published one."""

# ruff: noqa: F811
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from api.app import create_app
from api.publishing import publish
from dipzine import Archive
from tests.api.browser import browser, page, serious_faults, serving  # noqa: F401
from tests.dipzine.helpers import write

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def listed(library, tmp_path_factory):
    archive = Archive(shutil.copytree(library.path, tmp_path_factory.mktemp("listed") / "archive"))
    archive.set_contact("Ann Lee, ann@example.org")
    return archive


@pytest.fixture(scope="module", params=["live", "published"])
def site(request, listed):
    if request.param == "live":
        with serving(create_app(listed)) as address:
            yield f"{address}/"
        return
    publish(listed, listed.path.parent / "zines")
    files = partial(SimpleHTTPRequestHandler, directory=listed.path.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/zines/"
        server.shutdown()


def test_a_list_is_sorted_searched_and_narrowed_and_its_address_keeps_that(page, site):
    page.goto(f"{site}games/")
    games = page.locator("tbody th > a")
    page.get_by_label("Sort by").select_option(label="Newest first")
    expect(games).to_have_text(["1975QK", "1974ZQ"])
    page.get_by_label("Find in this list").fill("Wrénn")
    page.get_by_role("combobox", name="Zine").select_option("The Marmalade Gazette")
    expect(page.locator("#count")).to_have_text("1 of 2 in this list")
    page.reload()
    expect(games).to_have_text(["1974ZQ"])
    expect(page.get_by_label("Find in this list")).to_have_value("Wrénn")
    games.click()
    expect(page.locator("h1")).to_have_text("Game 1974ZQ")
    page.goto(f"{site}people/")
    page.get_by_label("Find in this list").fill("foxg")
    page.keyboard.press("Enter")
    expect(page.locator("tbody th")).to_have_text(["Peregrine Foxglove"])


def test_a_collector_pastes_or_uploads_a_list(page, site, tmp_path):
    page.goto(f"{site}wanted/")
    page.get_by_role("link", name="Check your own list").click()
    page.get_by_label("Paste your list").fill("Plum Post #1-3, 7\nmarmalade gazette: 3-5\n12 boxes in the loft")
    page.get_by_role("button", name="See what is needed").click()
    needed = ["The Marmalade Gazette 5 (5 would complete a game)", "Plum Post 1-3, 7"]
    expect(page.locator("#needed li")).to_have_text(needed)
    expect(page.locator("#needed")).to_contain_text("please tell Ann Lee, ann@example.org")
    expect(page.locator("#spare li")).to_have_text(["The Marmalade Gazette 3-4"])
    expect(page.locator("#unread")).to_contain_text("12 boxes")
    assert serious_faults(page) == []
    page.get_by_label("Or choose a file").set_input_files(write(tmp_path, "a.csv", 'zine,issues\nTin Whistle,"2"\n'))
    page.get_by_role("button", name="See what is needed").click()
    expect(page.get_by_role("heading", name="needs none of these")).to_be_visible()
